#![doc = include_str!("../README.md")]

mod charts;
#[doc(hidden)]
pub mod figures;
mod game;
mod guard;
mod history;
mod jobs;
mod pages;
mod plays;
mod server;
mod site;
mod ui;
mod visit;
#[doc(hidden)]
pub mod words;

pub use game::Inspector;
pub use server::Workbench;
