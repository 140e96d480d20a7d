//! What a delta is made of, from the top down.
//!
//! An actor or an event becomes a [`Value`], with numbers for its ids. A [`Patch`] holds what differs
//! from the last value that was sent, and is written in bits. Only the first step needs the rules.

mod bits;
mod coding;
mod dictionary;
mod from_value;
mod patch;
mod to_value;
mod value;

pub(super) use bits::{BitReader, BitWriter, Unreadable};
pub(crate) use dictionary::Dictionary;
pub(super) use patch::Patch;
pub(super) use value::Value;
