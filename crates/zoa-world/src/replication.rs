//! Keeping clients in step with a server's world, over any transport.

mod delta;
mod feed;
mod replica;

pub use delta::{Ack, Delta};
pub use feed::Feed;
pub(crate) use feed::Lineage;
pub use replica::{DeltaRefusal, Replica};
