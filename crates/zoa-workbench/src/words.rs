//! What happens in plays and fights, in words. The command shares them, so that both say the same.

pub mod estimates;
pub mod fights;
pub mod log;
