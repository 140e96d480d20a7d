//! The several ways in which a file may spell a key.

mod count;
mod modifier;
mod range;
mod weights;

#[cfg(feature = "schemars")]
pub(super) use weights::Weights;
pub(super) use weights::weights;
