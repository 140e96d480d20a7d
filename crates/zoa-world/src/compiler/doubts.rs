//! Warns of mechanics that are sound, and almost surely not what their writer meant.

use zoa_formulas::{Formula, Number, slashed_ranks};
use zoa_stats::amount::Plain;
use zoa_stats::fault::Review;

use super::Range;
use crate::HEALTH;
use crate::mechanics::{AbilityMechanics, Recipient};
use crate::plans::{Fact, Reading, Var};

pub(super) fn review_formula(formula: &Formula<Var>, range: Range, at: &Review<'_>) {
    let text = formula.text();
    if let Some(slashed) = slashed_ranks(text) {
        let list = slashed.split('/').map(str::trim).collect::<Vec<_>>().join(", ");
        let message = format!("`{slashed}` divides: for a number for each rank, write `[{list}]`");
        at.warn("doubtful-number", message);
    }
    for (name, span) in formula.names() {
        if let Reading::Of(_, Fact::Pool(pool)) = &name.reading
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

/// Beside damage, a row that heals and names nobody is nearly always meant for the user.
pub(super) fn review_healing(ability: &AbilityMechanics, at: &Review<'_>) {
    let mut on_target = ability
        .effects
        .iter()
        .filter(|row| row.to.is_none_or(|to| to == Recipient::Target) && row.test.is_none());
    if ability.damage.is_none() && on_target.all(|row| row.damage.is_none()) {
        return;
    }
    let message = "heals the victim, and not the user: to say whom it is for, \
                   give it a row under `effects` with `to = \"self\"` or `to = \"target\"`";
    if ability.restore.get(HEALTH).is_some_and(|it| !is_taken(&it.amount)) {
        at.key("restore").key(HEALTH.as_str()).warn("heals-victim", message);
    }
    at.each("effects", &ability.effects, |at, row| {
        let heals = row.restore.get(HEALTH).is_some_and(|it| !is_taken(&it.amount));
        if heals && row.to.is_none() && row.test.is_none() {
            at.key("restore").key(HEALTH.as_str()).warn("heals-victim", message);
        }
    });
}

fn is_taken(amount: &Number) -> bool {
    amount.to_string().trim_start_matches(['[', ' ']).starts_with('-')
}
