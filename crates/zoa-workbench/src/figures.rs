//! Odds in words. The command shares them, so that both print the same figure.

use std::sync::Arc;

use zoa_world::loot::{LootEntryKind, StreakOdds};
use zoa_world::stats::amount::Plain;

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count and its noun.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Four significant digits, however small the number is.
pub fn significant(number: f64) -> String {
    if number != 0.0 && number < 1e-6 {
        return format!("{number:.3e}").replace(".000e", "e");
    }
    let zeros = std::iter::successors(Some(number), |it| Some(it * 10.0))
        .take(12)
        .take_while(|it| *it < 1000.0);
    match zeros.count() {
        0 if number < 1e15 => grouped(number.round() as u64),
        decimals => format!("{:.decimals$}", Plain(number)),
    }
}

/// A chance as a percentage, with its error if it is an estimate.
pub fn percent(chance: f64, error: Option<f64>) -> String {
    match error {
        Some(error) => format!("~{} ±{:.4}", percent(chance, None), Plain(error * 100.0)),
        // A chance that is nearly certain must not read as 100%.
        None if (0.99995..1.0 - 1e-12).contains(&chance) => ">99.99%".into(),
        None => format!("{}%", significant(chance * 100.0)),
    }
}

/// `None` for a chance of 0.
pub fn one_in(chance: f64) -> Option<String> {
    (chance > 0.0).then(|| format!("1 in {}", significant(1.0 / chance)))
}

/// What an entry gives or rolls.
pub fn award_name(kind: &LootEntryKind<Arc<str>>) -> &str {
    match kind {
        LootEntryKind::Item(id) | LootEntryKind::Currency(id) => id,
        LootEntryKind::Table(id) => id,
        LootEntryKind::Nothing => "nothing",
    }
}

/// An entry with pity or a pseudo-random chance, as a sentence.
pub fn describe_streak(streak: &StreakOdds<'_, Arc<str>>) -> String {
    let kind = if streak.entry.pseudo_random { "is pseudo-random" } else { "has pity" };
    let worst =
        streak.worst_tries.map(|tries| format!(", and at most {tries}")).unwrap_or_default();
    let rate = match streak.entry.limit {
        Some(limit) => format!("up to its limit of {limit}"),
        None => format!("{:.4}% of tries in the long run", Plain(streak.rate * 100.0)),
    };
    let (award, mean) = (award_name(&streak.entry.kind), Plain(streak.mean_tries));
    format!(
        "{award} in {} {kind}: it wins {rate}, once in {mean:.3} on average{worst}.",
        streak.table
    )
}
