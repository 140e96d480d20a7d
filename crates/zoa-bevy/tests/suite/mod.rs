//! Every test of the plugin, for whichever version of Bevy the module above has chosen.

mod assets;
mod binding;
mod common;
mod entities;
mod network;
mod saves;
mod time;
#[cfg(feature = "reflect")]
mod view;
#[cfg(feature = "workbench")]
mod workbench;

use super::{bevy, plugin};
