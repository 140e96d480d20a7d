#![doc = include_str!("../README.md")]

pub mod amount;
mod binding;
mod block;
mod clock;
mod error;
mod event;
mod explanation;
pub mod fault;
mod formula;
mod groups;
mod id;
mod id_map;
pub mod kind;
mod modifier;
#[cfg(feature = "serde")]
mod modifier_keys;
mod pool;
mod ranked;
mod repair;
mod resource;
#[doc(hidden)]
pub mod saving;
mod schema;
mod sheet;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod shorthand;
mod source;
mod stat;
mod time;

pub use binding::{FieldBindings, StatField};
pub use block::{StatBlock, StatModifierSource};
#[doc(hidden)]
pub use clock::{Clock, Since};
pub use error::StatError;
pub use event::{Emptied, EventSink};
pub use explanation::{Explanation, ExplanationLine, Ignored, Reason};
pub use fault::{Fault, Faults};
pub use formula::{ModifierTotals, ScaledModifier};
pub use id::{AsId, Id, IdKind, IdRef};
pub use id_map::IdMap;
pub use kind::{GroupId, ResourceId, SourceId, StatId};
pub use modifier::{Change, StatModifier};
pub use ranked::{MAX_RANKS, Ranked};
pub use repair::{Repair, Repaired};
pub use resource::{OnMaxChange, Resource, ResourceState};
pub use schema::{StatSchema, StatSchemaBuilder};
pub use sheet::{ActiveModifier, Contribution, Layer, ModifierHandle, StatSave, StatSheet};
pub use source::{ActorId, Source};
pub use stat::{Rounding, Stat};
pub use time::{InvalidTime, Time};
