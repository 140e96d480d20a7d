#![doc = include_str!("../README.md")]

mod arithmetic;
mod fault;
mod formula;
mod functions;
mod modifier;
mod names;
mod number;
mod parser;
mod power;
mod slashes;
mod suggest;
mod template;
#[cfg(feature = "serde")]
mod test_key;
mod tokens;
mod tree;

pub use arithmetic::is_true;
pub use fault::{FormulaFault, FormulaFaults};
pub use formula::{Formula, MAX_BYTES, MAX_DEPTH, MAX_DICE};
#[doc(hidden)]
pub use functions::function_names;
pub use modifier::Modifier;
pub use names::{Name, Names, Values, Word};
pub use number::Number;
pub use slashes::slashed_ranks;
#[doc(hidden)]
pub use suggest::nearest;
pub use template::Template;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use test_key::{Test, test};
pub use zoa_stats as stats;
