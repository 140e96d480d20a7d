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

/// An entry with pity or a pseudo-random chance, in a sentence or two.
pub fn describe_streak(streak: &StreakOdds<'_, Arc<str>>) -> String {
    let kind = if streak.entry.pseudo_random { "is pseudo-random" } else { "has pity" };
    let award = award_name(&streak.entry.kind);
    let subject = format!("{award} in {} {kind}{}", streak.table, describe_resets(streak));
    if streak.mean_tries.is_infinite() {
        let never = if streak.is_exact { "never wins" } else { "was not seen to win" };
        return format!("{subject}: in the long run it {never}.");
    }
    let (unit, reason) = match streak.tries_differ {
        Some(reason) => ("tries", format!(" Its tries are not rolls, since {reason}.")),
        None => ("rolls", String::new()),
    };
    let about = if streak.is_exact { "" } else { "~" };
    let mean = Plain(streak.mean_tries);
    let wins = match streak.entry.limit {
        Some(limit) => format!("up to its limit of {limit}, once in {about}{mean:.3} {unit}"),
        None => {
            let rate = Plain(streak.rate * 100.0);
            format!("{about}{rate:.4}% of {unit} in the long run, once in {about}{mean:.3}")
        }
    };
    let worst =
        streak.worst_tries.map(|tries| format!(", and at most {tries}")).unwrap_or_default();
    format!("{subject}: it wins {wins} on average{worst}.{reason}")
}

fn describe_resets(streak: &StreakOdds<'_, Arc<str>>) -> String {
    let Some(rules) = streak.rules else { return String::new() };
    let awards = rules.reset_by.iter().map(award_name);
    let causes: Vec<_> =
        rules.per_visit.then_some("each visit").into_iter().chain(awards).collect();
    format!(", which starts again with {}", causes.join(" or "))
}
