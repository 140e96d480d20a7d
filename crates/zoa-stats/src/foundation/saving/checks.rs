//! What reading a save requires of it.

use std::mem::discriminant;

use serde::de::Error;

use super::Format;
use crate::Faults;
use crate::fault::{Review, Severity};

/// The first error that a review finds.
pub fn check<E: Error>(review: impl FnOnce(&Review<'_>)) -> Result<(), E> {
    let faults = Faults::collect(review).err();
    let mut faults = faults.iter().flat_map(|faults| faults.iter());
    match faults.find(|fault| fault.severity == Severity::Error) {
        Some(fault) => Err(E::custom(fault)),
        None => Ok(()),
    }
}

/// Requires a list of sections in just the formats that have one, with each at most once.
pub fn review_sections<const NEWEST: u32, S>(
    format: Format<NEWEST>,
    sections: Option<&[S]>,
    review: &Review<'_>,
) {
    let review = review.key("sections");
    match sections {
        None if format == Format::FIRST => {}
        None => review.error("is missing, and only format 1 does without"),
        Some(_) if format == Format::FIRST => review.error("format 1 has none"),
        Some(sections) => review.no_repeats(sections.iter().map(discriminant)),
    }
}

/// Requires a running count to be far from overflowing. No game counts that far.
pub fn review_count(count: u64, review: &Review<'_>) {
    review.require(count <= 1 << 62, "at most 2^62", count as f64);
}

/// Requires a number to come after `last` and not past `most`, and makes it the last.
pub fn review_serial(serial: u64, last: &mut u64, most: u64, review: &Review<'_>) {
    if serial <= *last || serial > most {
        review.error(format!("must be above {last} and at most {most}, not {serial}"));
    }
    *last = serial;
}
