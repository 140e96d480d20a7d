//! Saves as data, and as JSON and bytes. An actor and a world each load themselves from these.

mod actor;
pub(crate) mod encoding;
pub(crate) mod format_1;
mod report;
pub(crate) mod sections;
mod world;

pub use actor::ActorSave;
pub use encoding::ReadError;
pub(crate) use format_1::{PublicState, SavedActor};
pub use report::LoadReport;
pub use world::WorldSave;
