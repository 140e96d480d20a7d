//! Designers' tests: reading them, playing them, and holding them to what they expect.

mod action;
mod cast;
mod definition;
mod expect;
mod fight;
mod file;
mod pace;
mod play;
mod read;
mod source;
mod step;
mod testing;

pub use action::Action;
pub use definition::Scenario;
pub use expect::EVENT_KINDS;
pub use fight::{FaultyFight, FightDefinition, FightExpectation};
pub use file::{FaultyScenario, ScenarioFile};
pub use pace::Pace;
pub use play::{Entry, Play};
#[cfg(feature = "editor")]
pub(crate) use read::{FightKeys, FightTables, ScenarioKeys};
pub(crate) use source::{Changes, Source};
