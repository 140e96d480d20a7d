#![doc = include_str!("../README.md")]

mod charts;
#[doc(hidden)]
pub mod figures;
mod guard;
mod pages;
mod plays;
mod server;
mod site;
mod ui;
mod visit;

pub use server::Workbench;
