//! Carries out the plans of mechanics on an actor. Rules that have none never come here, but for
//! teams, orders and equipment.
//!
//! | To follow | Read |
//! |---|---|
//! | what an actor carries, and its formulas staying current | `notes`, `carried`, `gear`, `lending`, `pools` |
//! | a number | `sight`, `scope`, `adjusting`, `ability_numbers` |
//! | an effect | `making`, `parcel`, `arriving`, `doing`, `blows`, `applying`, `ticks` |
//! | a trigger | `hearing`, `answering`, `causes` |
//! | what a client's prediction leaves out | `foresight` |

mod ability_numbers;
mod actor_formula;
mod adjusting;
mod answering;
mod applying;
mod arriving;
mod blows;
mod carried;
mod causes;
mod doing;
mod explaining;
mod foresight;
mod gear;
mod hearing;
mod lending;
mod making;
mod notes;
mod orders;
mod parcel;
mod pending;
mod pools;
mod saving;
mod scope;
mod sight;
mod state;
mod stored_hit;
mod ticks;
mod trigger_memory;
mod upkeep;
mod working;

pub use ability_numbers::AbilityNumbers;
pub(crate) use actor_formula::Operand;
pub use actor_formula::{ActorFormula, Asking};
pub(crate) use applying::DryRun;
pub(crate) use blows::Blow;
pub(crate) use doing::Pace;
pub(crate) use explaining::is_before_rounding;
pub(crate) use notes::{ConditionChange, Note};
pub use orders::{Order, OrderKind};
pub(crate) use parcel::{CritDraw, Parcel};
pub(crate) use pending::Pending;
pub(crate) use sight::{Frame, Sight, giver_of};
pub(crate) use state::State;
pub(crate) use stored_hit::{Rest, StoredRest};
pub(crate) use upkeep::Upkeep;
pub(crate) use working::Working;
pub use working::{Term, Why};
