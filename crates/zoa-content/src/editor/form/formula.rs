//! Tells a formula from a number that was mistyped.

use zoa_world::formulas::{Formula, FormulaFault, Name, Names, slashed_ranks};

/// Whether its grammar is sound. Only the pack's check knows what it may read.
pub(super) fn parses(text: &str) -> bool {
    // Lists show ranks with strokes between them, which typed back would divide.
    Formula::compile(text, &mut AnyNames).is_ok() && slashed_ranks(text).is_none()
}

struct AnyNames;

impl Names for AnyNames {
    type Bound = ();

    fn bind(&mut self, _: &Name<'_>) -> Result<(), FormulaFault> {
        Ok(())
    }

    fn check_dice(&self) -> Result<(), String> {
        Ok(())
    }
}
