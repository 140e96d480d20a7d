#![doc = include_str!("../README.md")]

mod foundation;
mod stats;

#[doc(hidden)]
pub use foundation::anchoring::Anchoring;
#[doc(hidden)]
pub use foundation::checksum::Checksum;
#[doc(hidden)]
pub use foundation::clock::{Clock, Since};
pub use foundation::event::EventSink;
pub use foundation::fault::{Fault, Faults};
pub use foundation::id::{AsId, Id, IdKind, IdRef};
pub use foundation::id_map::IdMap;
#[cfg(feature = "schemars")]
#[doc(hidden)]
pub use foundation::keys;
pub use foundation::kind::{GroupId, ResourceId, SourceId, StatId};
pub use foundation::ranked::{MAX_RANKS, Ranked};
#[doc(hidden)]
pub use foundation::rare_map::RareMap;
pub use foundation::renames::Renames;
pub use foundation::repair::{Repair, Repaired};
#[doc(hidden)]
pub use foundation::saving;
#[doc(hidden)]
pub use foundation::schedule::Schedule;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use foundation::shorthand;
pub use foundation::source::{ActorId, AffixSource, Source};
#[doc(hidden)]
pub use foundation::tags;
pub use foundation::time::{InvalidTime, Time};
pub use foundation::{amount, fault, kind};

pub use stats::binding::{FieldBindings, StatField};
pub use stats::block::{StatBlock, StatModifierSource};
pub use stats::bounds::Bounds;
pub use stats::error::StatError;
pub use stats::explanation::{Explanation, ExplanationLine, Ignored, Reason};
pub use stats::formula::{ModifierTotals, ScaledModifier};
pub use stats::modifier::{Change, StatModifier};
pub use stats::resource::{Emptied, OnMaxChange, Resource, ResourceState};
pub use stats::schema::{StatSchema, StatSchemaBuilder};
pub use stats::sheet::{ActiveModifier, Contribution, Layer, ModifierHandle, StatSave, StatSheet};
pub use stats::stat::{Rounding, Stat};
