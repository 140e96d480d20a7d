//! Designers' tests: reading them, playing them, and holding them to what they expect.

mod action;
mod cast;
mod definition;
mod expect;
mod file;
mod pace;
mod play;
mod read;
mod step;
mod testing;

pub use action::Action;
pub use definition::Scenario;
pub use expect::EVENT_KINDS;
pub use file::{FaultyScenario, ScenarioFile};
pub use pace::Pace;
pub use play::{Entry, Play};
#[cfg(feature = "editor")]
pub(crate) use read::ScenarioKeys;
