#![doc = include_str!("../README.md")]

mod deserializer;
mod diagnostic;
pub mod editor;
mod files;
mod node;
mod pack;
mod reader;
mod replace;
mod scenario;
mod schema;
mod sheet;
mod suggest;
mod syntax;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use files::{is_scenario_file, scenario_files};
pub use pack::{Pack, Section};
pub use replace::replace_file;
pub use scenario::{
    Action, EVENT_KINDS, Entry, FaultyScenario, Pace, Play, Scenario, ScenarioFile,
};
pub use schema::json_schema;
pub use suggest::nearest;
pub use zoa_world as world;

/// The manual's programs run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/cookbook.md")]
#[doc = include_str!("../../../docs/saves.md")]
struct Manual;
