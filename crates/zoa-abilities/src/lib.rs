#![doc = include_str!("../README.md")]

mod cancel;
mod condition_row;
mod cost;
mod defaults;
mod definition;
mod event;
mod host;
mod input;
mod instance;
pub mod kind;
#[doc(hidden)]
pub mod numbers;
mod options;
mod refusal;
mod set;
mod timer;
mod timing;
mod tracker;

pub use cancel::{AbilityCancelPolicy, CancelCause};
pub use condition_row::ConditionRow;
pub use cost::{AbilityCost, AbilityResourceProvider};
pub use defaults::{AbilityRole, DefaultAbilities};
pub use definition::{AbilityDefinition, AbilityDefinitionBuilder};
pub use event::{AbilityEvent, AbilityEventKind};
pub use host::{AbilityHost, AbilityUser};
pub use input::{AbilityInputBinding, ButtonBinding, InputCall, InputRouter};
pub use instance::{AbilityInstance, AbilityInstanceSave};
pub use kind::{AbilityId, LockId, SharedCooldownId, ValueId};
pub use options::{AbilityCategory, AbilityPhase, Commit, CooldownFrom, Recharge};
pub use refusal::AbilityRefusal;
#[doc(hidden)]
pub use set::AbilityView;
pub use set::{AbilitySave, AbilitySet, Target};
pub use timing::AbilityTiming;
pub use tracker::{AbilityTracker, TrackerEvent, TrackerEventKind, TrackerSave};
pub use zoa_stats::{MAX_RANKS, Ranked};
pub use {zoa_conditions as conditions, zoa_stats as stats};
