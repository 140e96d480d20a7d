#![doc = include_str!("../README.md")]

mod build;
mod builder;
mod curve;
mod event;
mod holder;
#[cfg(feature = "serde")]
mod keyed;
pub mod kind;
mod openings;
mod path;
mod progression;
mod refusal;
mod requirements;
mod rules;
mod tables;
mod track;
mod tree;

pub use builder::ProgressionRulesBuilder;
pub use curve::Curve;
pub use event::ProgressionEvent;
pub use holder::ProgressionHolder;
pub use kind::{AbilityName, CurrencyId, NodeId, TrackId, TreeId};
pub use path::Path;
pub use progression::{Cascade, LeftOver, Progression, ProgressionSave, Standing};
pub use refusal::{NodeRank, ProgressionRefusal};
pub use requirements::Requirements;
pub use rules::ProgressionRules;
pub use track::{AtCap, Reward, Track};
pub use tree::{Node, Tree};
pub use zoa_stats as stats;
