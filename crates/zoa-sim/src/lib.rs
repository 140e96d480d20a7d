#![doc = include_str!("../README.md")]

mod batches;
mod comparison;
mod estimate;
mod fight;
mod figure;
pub mod kind;
mod plan;
mod replay;
mod report;
mod run;
mod seeds;

pub use comparison::{Comparison, Shift, WeighingError};
pub use estimate::{Estimate, Spread};
pub use fight::{Fight, FightBuilder, Fighter, MAX_ACTORS, MAX_RUNS};
pub use figure::{Figure, Measure};
pub use kind::FighterId;
pub use plan::{Bout, Choice, Group, Plan, PlanRow};
pub use replay::{Entry, Replay};
pub use report::{ActorReport, Bin, DamageFigures, Note, Report, WhyUnused};
pub use run::{Outcome, RunError, RunFault};
pub use zoa_world as world;
