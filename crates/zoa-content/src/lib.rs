#![doc = include_str!("../README.md")]

mod deserializer;
mod diagnostic;
#[cfg(feature = "editor")]
pub mod diff;
#[cfg(feature = "editor")]
pub mod editor;
mod files;
mod folder;
mod grid;
#[cfg(feature = "editor")]
mod keys;
mod node;
mod overrides;
mod pack;
mod reader;
mod replace;
mod scenario;
mod sheet;
mod suggest;
mod syntax;
mod warning;

pub use diagnostic::{Diagnostic, Diagnostics};
#[doc(hidden)]
pub use files::{is_content_file, without_dots};
pub use files::{is_scenario_file, is_sheet_file};
pub use folder::scenario_files;
pub use grid::{Grid, Variation};
#[cfg(feature = "editor")]
pub use keys::{json_schema, keys_and_words};
pub use overrides::{Override, OverrideError};
pub use pack::{Pack, Section};
pub use replace::replace_file;
pub use scenario::{
    Action, EVENT_KINDS, Entry, FaultyFight, FaultyScenario, FightDefinition, FightExpectation,
    Pace, Play, Scenario, ScenarioFile,
};
pub use sheet::{DecimalMark, SheetOptions};
pub use suggest::nearest;
pub use zoa_sim as sim;
pub use zoa_world as world;

/// The manual's programs run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/balance.md")]
#[doc = include_str!("../../../docs/cookbook.md")]
#[doc = include_str!("../../../docs/items.md")]
#[doc = include_str!("../../../docs/mechanics.md")]
#[doc = include_str!("../../../docs/network.md")]
#[doc = include_str!("../../../docs/saves.md")]
struct Manual;
