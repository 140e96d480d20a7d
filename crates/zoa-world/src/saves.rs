//! Saves as data, and as JSON and bytes. An actor and a world each load themselves from these.

mod actor;
pub(crate) mod encoding;
mod report;
mod world;

pub use actor::ActorSave;
pub(crate) use actor::{PublicState, SavedActor};
pub use encoding::ReadError;
pub use report::LoadReport;
pub use world::WorldSave;
