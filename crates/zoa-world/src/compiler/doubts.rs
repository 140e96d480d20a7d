//! Warns of formulas that are sound, and almost surely not what their writer meant.

use zoa_formulas::{Formula, slashed_ranks};
use zoa_stats::amount::Plain;
use zoa_stats::fault::Review;

use super::Range;
use crate::plans::Fact;

/// `fact_of` gives what a name reads of an actor, if it reads anything.
pub(super) fn review_formula<Bound>(
    formula: &Formula<Bound>,
    fact_of: fn(&Bound) -> Option<&Fact>,
    range: Range,
    at: &Review<'_>,
) {
    let text = formula.text();
    if let Some(slashed) = slashed_ranks(text) {
        let list = slashed.split('/').map(str::trim).collect::<Vec<_>>().join(", ");
        let message = format!("`{slashed}` divides: for a number for each rank, write `[{list}]`");
        at.warn("doubtful-number", message);
    }
    for (name, span) in formula.names() {
        if let Some(Fact::Pool(pool)) = fact_of(name)
            && text[..span.start].trim_end().chars().next_back().is_none_or(starts_an_operand)
            && let Some(percentage) = bare_percentage(&text[span.end..])
        {
            let message = format!(
                "compares an amount of {pool} with {percentage} of 1: \
                 multiply that by the cap, as in `{percentage} * max_{pool}`"
            );
            at.warn("doubtful-number", message);
        }
    }
    if let (Range::Chance, Some(chance)) = (range, formula.constant())
        && chance > 1.0
    {
        let chance = Plain(chance);
        at.warn("doubtful-number", format!("a chance of {chance} is certain: 1 is 100%"));
    }
}

/// How to write a range in each kind of place.
pub(super) const WITH_DICE: &str = "for a range, use dice or `random`, where those can be rolled";
pub(super) const WITH_A_ROLL: &str =
    "for a range, write it under `rolls`, and read it here as `this.NAME`";

/// For a text that is only a range, as people write one: `3-7`.
pub(super) fn review_dash(text: &str, remedy: &str, at: &Review<'_>) {
    if let Some((low, high)) = text.split_once('-')
        && let [Ok(low), Ok(high)] = [low, high].map(|end| end.trim().parse::<f64>())
        && low < high
    {
        let (text, result) = (text.trim(), Plain(low - high));
        at.warn("doubtful-number", format!("`{text}` subtracts, and gives {result}: {remedy}"));
    }
}

/// Whether what follows this stands alone on its side of a comparison.
fn starts_an_operand(before: char) -> bool {
    before.is_alphabetic() || "(,".contains(before)
}

/// The `35%` of a text that starts with `< 35%`, unless that is multiplied.
fn bare_percentage(text: &str) -> Option<&str> {
    let other_side = text.trim_start().strip_prefix(['<', '>'])?.trim_start_matches(['=', ' ']);
    let (number, rest) = other_side.split_once('%')?;
    let is_bare = number.parse::<f64>().is_ok() && !rest.trim_start().starts_with('*');
    is_bare.then(|| &other_side[..=number.len()])
}
