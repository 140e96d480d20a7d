//! An entity to test with.
#![allow(dead_code, reason = "each test file uses a part")]

use std::error::Error;

use zoa_progression::stats::StatSheet;
use zoa_progression::stats::fault::Severity;
use zoa_progression::{
    Cascade, LeftOver, NodeRank, Progression, ProgressionEvent, ProgressionRefusal,
    ProgressionRulesBuilder,
};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Answer<T = ()> = Result<T, ProgressionRefusal>;

/// A progression with its stats and its events. Its main track is `rank`.
pub(crate) struct Hero {
    pub(crate) it: Progression,
    pub(crate) stats: StatSheet,
    pub(crate) events: Vec<ProgressionEvent>,
}

impl Hero {
    pub(crate) fn new(rules: ProgressionRulesBuilder) -> Outcome<Self> {
        let mut stats = StatSheet::new();
        stats.set_base("might", 0.0)?;
        Ok(Self { it: Progression::new(&rules.build()?, &mut stats), stats, events: Vec::new() })
    }

    /// Its save as loaded under these rules, and what was left over.
    pub(crate) fn reloaded(&self, rules: ProgressionRulesBuilder) -> Outcome<(Self, String)> {
        let mut stats = StatSheet::new();
        stats.set_base("might", 0.0)?;
        let mut events = Vec::new();
        let (it, repairs) =
            Progression::load(&rules.build()?, &self.it.save(), &mut stats, &mut events);
        let refunded = repairs.iter().filter_map(|it| match it.outcome {
            zoa_progression::stats::Repaired::Refunded { rank, reason, .. } => {
                Some(format!("{}{rank} {reason}", it.id))
            }
            _ => None,
        });
        Ok((Self { it, stats, events }, refunded.collect::<Vec<_>>().join(", ")))
    }

    pub(crate) fn gain(&mut self, amount: f64) -> Answer {
        self.it.gain_xp("rank", amount, &mut self.stats, &mut self.events)
    }

    pub(crate) fn set(&mut self, total: u64) -> Answer<String> {
        self.it.set_xp("rank", total, &mut self.stats, &mut self.events).map(|it| left_over(&it))
    }

    /// Buys a rank for each word.
    pub(crate) fn buy(&mut self, nodes: &str) -> Answer {
        nodes.split(' ').try_for_each(|it| self.it.buy(it, &mut self.stats, &mut self.events))
    }

    pub(crate) fn refund(&mut self, node: &str, cascade: Cascade) -> Answer<String> {
        self.it.refund(node, cascade, &mut self.stats, &mut self.events).map(listed)
    }

    pub(crate) fn respec(&mut self, tree: &str, cascade: Cascade) -> Answer<String> {
        self.it.respec(tree, cascade, &mut self.stats, &mut self.events).map(listed)
    }

    pub(crate) fn level_and_xp(&self) -> (u32, u64) {
        self.it.standing("rank").map_or((0, 0), |it| (it.level, it.xp))
    }

    pub(crate) fn might(&self) -> f64 {
        self.stats.value("might").unwrap_or(f64::NAN)
    }

    pub(crate) fn abilities(&self) -> Vec<(&str, u32)> {
        self.it.abilities().map(|(id, _, rank)| (id.as_str(), rank)).collect()
    }

    /// The events since the last call, in short.
    pub(crate) fn log(&mut self) -> String {
        use ProgressionEvent::{Bought, LevelGained, LevelLost, Refunded};
        let told = self.events.drain(..).map(|event| match &event {
            LevelGained(_, n) | LevelLost(_, n) | Bought(_, n) | Refunded(_, n) => {
                format!("{} {} {n}", event.name(), event.id())
            }
            other => format!("{other:?}"),
        });
        told.collect::<Vec<_>>().join(", ")
    }
}

/// Ranks in short, as `a1 a2 b1`.
pub(crate) fn listed(ranks: impl IntoIterator<Item = NodeRank>) -> String {
    ranks.into_iter().map(|it| format!("{}{}", it.node, it.rank)).collect::<Vec<_>>().join(" ")
}

fn left_over(left: &[LeftOver]) -> String {
    let told =
        left.iter().map(|it| format!("{}{} {}", it.rank.node, it.rank.rank, it.why.reason()));
    told.collect::<Vec<_>>().join(", ")
}

/// Where each error is, of rules that must not build.
pub(crate) fn errors(rules: ProgressionRulesBuilder) -> Vec<String> {
    let faults = rules.build().err().map(Vec::from).unwrap_or_default();
    faults.iter().filter(|it| it.severity == Severity::Error).map(|it| it.place()).collect()
}
