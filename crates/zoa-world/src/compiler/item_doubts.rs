//! Warns of the slips that people make with an item's rolls, and that still give a sound formula.

use zoa_formulas::Formula;
use zoa_items::{NumberId, RollRange};
use zoa_stats::amount::Plain;
use zoa_stats::fault::Review;

use super::doubts::{WITH_A_ROLL, review_dash};
use super::{Compiler, Range};
use crate::plans::Var;

/// From here up, a rolled share is far more often a percentage that lacks its `/ 100`.
const HUGE_SHARE: f64 = 5.0;

/// The rolls that the formulas of one item or affix have named.
#[derive(Default)]
pub(super) struct NamedRolls {
    with_this: Vec<NumberId>,
    /// These read the wearer, and not the roll.
    bare: Vec<NumberId>,
}

impl Compiler<'_> {
    fn roll_called(&self, name: &str) -> Option<(NumberId, RollRange)> {
        let (rolls, _) = self.numbers_in_sight()?;
        rolls.get_key_value(name).map(|(id, range)| (id.clone(), *range))
    }

    fn roll_read_by(&self, text: &str) -> Option<(NumberId, RollRange)> {
        let (owner, name) = text.split_once('.')?;
        self.roll_called(name).filter(|_| owner.trim().eq_ignore_ascii_case("this"))
    }

    pub(super) fn note_named_roll(&mut self, name: &str) {
        if let Some((roll, _)) = self.roll_read_by(name) {
            self.context.named_rolls.with_this.push(roll);
        } else if let Some((roll, _)) = self.roll_called(name) {
            self.context.named_rolls.bare.push(roll);
        }
    }

    /// Of the formulas since the last call, which `what` stands for.
    pub(super) fn review_named_rolls(&mut self, what: &str, at: &Review<'_>) {
        let NamedRolls { with_this, mut bare } = std::mem::take(&mut self.context.named_rolls);
        bare.sort();
        bare.dedup();
        for roll in bare.iter().filter(|roll| !with_this.contains(roll)) {
            let message = format!(
                "is not read by {what}, where `{roll}` is the wearer's: for this roll, write `this.{roll}`"
            );
            at.key("rolls").key(roll).warn("doubtful-number", message);
        }
    }

    pub(super) fn review_worn_formula(
        &self,
        formula: &Formula<Var>,
        range: Range,
        at: &Review<'_>,
    ) {
        review_dash(formula.text(), WITH_A_ROLL, at);
        if formula.ranks() > 1 {
            let message = format!("a list goes by rank, which nothing worn has: {WITH_A_ROLL}");
            at.warn("doubtful-number", message);
        }
        let Some((roll, rolled)) = self.roll_read_by(formula.text().trim_start_matches(['-', ' ']))
        else {
            return;
        };
        let is_doubtful = match range {
            Range::Chance => rolled.high > 1.0,
            Range::Share => rolled.high >= HUGE_SHARE,
            _ => false,
        };
        if is_doubtful {
            let message = format!(
                "goes up to {}%, since 1 is 100%: for a roll in percent, write `this.{roll} / 100`",
                Plain(rolled.high * 100.0)
            );
            at.warn("doubtful-number", message);
        }
    }
}
