#![doc = include_str!("../README.md")]

mod application;
mod catalog;
mod definition;
mod diminishing;
mod event;
mod holder;
mod instance;
pub mod kind;
mod list;
mod options;
mod set;
#[doc(hidden)]
pub mod terms;

pub use application::{Application, ConditionRefusal};
pub use catalog::{ConditionCatalog, ConditionCatalogBuilder};
pub use definition::ConditionDefinition;
pub use diminishing::Diminishing;
pub use event::{ConditionEvent, ConditionEventKind, Removal, Tick};
pub use holder::ConditionHolder;
pub use instance::{ConditionInstance, InstanceId};
pub use kind::{ConditionId, ConditionName, DiminishingId};
pub use options::{Expire, Instances, KeepMagnitude, Reapply};
pub use set::{ConditionSave, ConditionSet};
pub use zoa_stats as stats;
