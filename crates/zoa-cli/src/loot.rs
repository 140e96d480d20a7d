//! What `zoa roll` and `zoa odds` share.

use std::sync::Arc;

use indicatif::HumanCount;
use zoa_world::Rules;
use zoa_world::loot::{
    AwardOdds, LootContext, LootEntryKind, LootWarning, RollableTable, StreakOdds,
};
use zoa_world::stats::amount::Plain;

use crate::failure::{Failure, Outcome};
use crate::output::{BAD, NOTE, complain, plain};

pub(crate) type Id = Arc<str>;

#[derive(clap::Args)]
pub(crate) struct ContextArgs {
    /// The player's luck
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    luck: f64,
    /// A flag that holds, for entries with `when` or `unless`. It may be given several times
    #[arg(long = "flag", value_name = "FLAG")]
    flags: Vec<String>,
}

impl ContextArgs {
    pub(crate) fn context(&self, rules: &Rules) -> Outcome<LootContext> {
        for flag in self.flags.iter().filter(|flag| !rules.loot_flags().any(|known| known == *flag))
        {
            let near = zoa_content::nearest(flag, rules.loot_flags().map(|known| known.as_str()));
            let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            complain(format!(
                "{NOTE}warning{NOTE:#}: {}",
                plain(&format!("no entry tests the flag `{flag}`{help}"))
            ));
        }
        rules
            .loot_context(&self.flags)
            .with_luck(self.luck)
            .map_err(|why| Failure::WrongCall(why.to_string()))
    }
}

pub(crate) fn table<'a>(rules: &'a Rules, id: &str) -> Outcome<RollableTable<'a, Id>> {
    rules.loot_table(id).map_err(|_| {
        Failure::unknown("loot table", id, rules.loot().tables().map(RollableTable::id))
    })
}

impl From<LootWarning> for Failure {
    fn from(warning: LootWarning) -> Self {
        complain(format!("{BAD}error{BAD:#}: {}", plain(&warning.to_string())));
        Self::Reported
    }
}

/// Four significant digits, however small the number is.
pub(crate) fn significant(number: f64) -> String {
    if number != 0.0 && number < 1e-6 {
        return format!("{number:.3e}").replace(".000e", "e");
    }
    let zeros = std::iter::successors(Some(number), |it| Some(it * 10.0))
        .take(12)
        .take_while(|it| *it < 1000.0);
    match zeros.count() {
        0 if number < 1e15 => HumanCount(number.round() as u64).to_string(),
        decimals => format!("{:.decimals$}", Plain(number)),
    }
}

/// A chance that is nearly certain must not read as 100%.
pub(crate) fn percent(chance: f64) -> String {
    if (0.99995..1.0 - 1e-12).contains(&chance) {
        ">99.99%".into()
    } else {
        format!("{}%", significant(chance * 100.0))
    }
}

/// A chance as a percentage, with its error if it is an estimate.
pub(crate) fn percent_of(award: &AwardOdds<'_, Id>) -> String {
    match award.error {
        Some(error) => format!("~{} ±{:.4}", percent(award.chance), Plain(error * 100.0)),
        None => percent(award.chance),
    }
}

pub(crate) fn streak_award<'a>(streak: &StreakOdds<'a, Id>) -> &'a str {
    match &streak.entry.kind {
        LootEntryKind::Item(id) | LootEntryKind::Currency(id) => id,
        LootEntryKind::Table(id) => id,
        LootEntryKind::Nothing => "nothing",
    }
}

pub(crate) fn describe_streak(streak: &StreakOdds<'_, Id>) -> String {
    let kind = if streak.entry.pseudo_random { "is pseudo-random" } else { "has pity" };
    let worst =
        streak.worst_tries.map(|tries| format!(", and at most {tries}")).unwrap_or_default();
    let rate = match streak.entry.limit {
        Some(limit) => format!("up to its limit of {limit}"),
        None => format!("{:.4}% of tries in the long run", Plain(streak.rate * 100.0)),
    };
    let (award, mean) = (streak_award(streak), Plain(streak.mean_tries));
    plain(&format!(
        "{award} in {} {kind}: it wins {rate}, once in {mean:.3} on average{worst}.",
        streak.table
    ))
}
