//! Saves that must open for ever, and what patches do to them.

mod format_1;
mod format_2;
mod former_ids;
mod items;
mod mechanics;
mod patches;
mod samples;
mod scenarios;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
