//! What can be wrong with one entry.

use super::is_backwards;
use crate::compiled::{Compiled, Outcome};
use crate::{Count, LootEntry, LootEntryKind, LootId, LootProblem, LootTable, LootTableMode};

pub(super) fn check<I>(
    compiled: &Compiled<I>,
    index: usize,
    mut report: impl FnMut(&'static str, LootProblem),
) {
    let (mode, entry, outcome) =
        (compiled.table.mode, &compiled.table.entries[index], compiled.rows[index].outcome);
    match (&entry.kind, outcome) {
        (LootEntryKind::Table(id), Outcome::Broken) if !LootId::is_empty(id) => {
            report("table", LootProblem::UnknownTable(id.clone()));
        }
        (LootEntryKind::Table(_), Outcome::Broken) => report("table", LootProblem::EmptyId),
        (LootEntryKind::Item(_), Outcome::Broken) => report("item", LootProblem::EmptyId),
        (LootEntryKind::Currency(_), Outcome::Broken) => report("currency", LootProblem::EmptyId),
        _ => {}
    }
    if is_backwards(entry.quantity) {
        report("quantity", LootProblem::Backwards(entry.quantity));
    } else if entry.quantity == Count::Exactly(0) && outcome != Outcome::Nothing {
        report("quantity", LootProblem::ZeroQuantity);
    } else if entry.quantity == Count::Between(0, 0) && outcome != Outcome::Nothing {
        report("quantity", LootProblem::EmptyQuantity);
    }
    if entry.pity.is_some() && entry.pseudo_random {
        report("pseudo_random", LootProblem::TwoStreaks);
    }

    let mut faulty = Vec::new();
    for (key, value, is_sound, range) in ranges(entry, mode) {
        if !is_sound {
            faulty.push(key);
            report(key, LootProblem::OutOfRange { range, value });
        }
    }
    let (read, unread) = match mode.uses_weights() {
        true => (
            "weight",
            vec![
                ("chance", entry.chance != 1.0),
                ("pity", entry.pity.is_some()),
                ("pseudo_random", entry.pseudo_random),
            ],
        ),
        false => ("chance", vec![("weight", entry.weight != 1.0)]),
    };
    for (key, _) in unread.into_iter().filter(|(key, is_set)| *is_set && !faulty.contains(key)) {
        report(key, LootProblem::Unused(read));
    }
}

/// Each number's key, its value, whether that is sound, and what would be.
fn ranges<I>(
    entry: &LootEntry<I>,
    mode: LootTableMode,
) -> [(&'static str, f64, bool, &'static str); 6] {
    let (weight, pity) = (entry.weight, entry.pity.unwrap_or_default());
    let (after, sure) = (f64::from(pity.after), f64::from(pity.sure.unwrap_or(1)));
    let has_luck = entry.luck.abs() > 0.0;
    let is_weight = weight.is_finite() && (weight >= 0.0 || has_luck);
    [
        match mode {
            _ if weight < 0.0 && !has_luck => {
                ("weight", weight, false, "from 0 up, unless it has `luck` to lift it")
            }
            LootTableMode::Bag => {
                ("weight", weight, is_weight && weight.fract() == 0.0, "a whole number, in a bag")
            }
            _ => ("weight", weight, is_weight, "a finite number"),
        },
        ("chance", entry.chance, (0.0..=1.0).contains(&entry.chance), "from 0 to 1"),
        ("luck", entry.luck, entry.luck.is_finite(), "a finite number"),
        // These three bound the sum that gives the mean number of tries.
        ("pity", after, after <= 1e6, "an `after` within the limit of 1,000,000"),
        ("pity", sure, (1.0..=1e6).contains(&sure), "a `sure` from 1 to the limit of 1,000,000"),
        (
            "pity",
            pity.step,
            pity.step == 0.0 || (1e-12..=1.0).contains(&pity.step),
            "a `step` of 0, or from 1e-12 to 1",
        ),
    ]
}

type Hopeless = (Option<&'static str>, &'static str);

/// For each entry that can never win, whatever the luck and the flags: the key to blame, and why.
pub(super) fn why_never<I>(table: &LootTable<I>) -> impl Iterator<Item = Option<Hopeless>> {
    let weighs = table.mode.uses_weights();
    // Without duplicates, each roll can get past one more entry that is certain.
    let passable = if table.duplicates { 0 } else { table.rolls.bounds().1.saturating_sub(1) };
    table.entries.iter().scan(0_u64, move |certain, entry| {
        let has_pity = entry.pity.is_some_and(|pity| pity.step > 0.0 || pity.sure.is_some());
        let why = if entry.limit == Some(0) {
            Some((Some("limit"), "its `limit` is 0"))
        } else if entry.when.iter().any(|flag| entry.unless.contains(flag)) {
            Some((Some("unless"), "a flag is under both `when` and `unless`"))
        } else if weighs && entry.weight == 0.0 && entry.luck == 0.0 {
            Some((Some("weight"), "its `weight` is 0, in this `mode`"))
        } else if !weighs && entry.chance == 0.0 && entry.luck == 0.0 && !has_pity {
            Some((Some("chance"), "its `chance` is 0, in this `mode`"))
        } else {
            (*certain > passable)
                .then_some((None, "an entry before it is certain, and the `mode` is first"))
        };
        if table.mode == LootTableMode::First
            && entry.chance == 1.0
            && entry.luck == 0.0
            && entry.is_always_there()
        {
            let wins_again = matches!(entry.kind, LootEntryKind::Nothing);
            *certain = certain.saturating_add(if wins_again { u64::MAX } else { 1 });
        }
        Some(why)
    })
}
