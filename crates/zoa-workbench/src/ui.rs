//! The parts that pages are made of.

pub(crate) mod fields;
mod frame;
mod link;
mod listing;
mod names;
mod parts;

pub(crate) use frame::Frame;
pub(crate) use link::Link;
pub(crate) use listing::Listing;
pub(crate) use names::{label, noun, title};
pub(crate) use parts::*;
