//! Plots, timelines and diagrams, as SVG. Their colours are in the style sheet.

mod axis;
mod curve;
mod diagrams;
pub(crate) mod layout;
mod phases;
mod plots;
mod timeline;

pub(crate) use axis::{clipped, round_step};
pub(crate) use curve::curve;
pub(crate) use diagrams::{crate_graph, phase_diagram};
pub(crate) use phases::phases;
pub(crate) use plots::{by_level, histogram, plot, spark};
pub(crate) use timeline::timeline;
