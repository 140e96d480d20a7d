//! The parts that pages are made of.

mod diff;
mod faults;
pub(crate) mod fields;
mod frame;
mod inputs;
mod link;
mod listing;
mod names;
mod parts;
pub(crate) mod sentences;
mod side;

pub(crate) use diff::diff;
pub(crate) use faults::*;
pub(crate) use frame::Frame;
pub(crate) use inputs::*;
pub(crate) use link::Link;
pub(crate) use listing::Listing;
pub(crate) use names::{label, noun, sentence, title};
pub(crate) use parts::*;
pub(crate) use side::health;
