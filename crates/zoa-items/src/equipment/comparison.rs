use std::fmt;

use zoa_stats::amount::Plain;
use zoa_stats::{AsId, StatId, StatSheet, kind};

use crate::Place;

/// What putting an item on, or taking one off, would do: for a tooltip that compares.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// Where the item would go, or come from.
    pub place: Place,
    /// The places whose items would come off.
    pub displaced: Vec<Place>,
    /// Every stat, by id.
    pub stats: Vec<StatChange>,
}

/// One stat of a [`Comparison`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct StatChange {
    /// Which.
    pub stat: StatId,
    /// Its value now.
    pub before: f64,
    /// Its value then.
    pub after: f64,
}

/// Such as `armor 12 to 15.5`, with two decimals at most.
impl fmt::Display for StatChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:.2} to {:.2}", self.stat, Plain(self.before), Plain(self.after))
    }
}

impl Comparison {
    #[doc(hidden)]
    pub fn new(place: Place, displaced: Vec<Place>, before: &StatSheet, after: &StatSheet) -> Self {
        let mut ids: Vec<_> = before.stats().chain(after.stats()).map(|(id, _)| id).collect();
        ids.sort();
        ids.dedup();
        let stats = ids.into_iter().map(|stat| StatChange {
            stat: stat.clone(),
            before: before.value(stat).unwrap_or(0.0),
            after: after.value(stat).unwrap_or(0.0),
        });
        Self { place, displaced, stats: stats.collect() }
    }

    /// The stats that would change.
    pub fn changes(&self) -> impl Iterator<Item = &StatChange> {
        self.stats.iter().filter(|it| !zoa_stats::amount::equal(it.before, it.after))
    }

    /// One stat, whether it would change or not.
    pub fn of(&self, stat: impl AsId<kind::Stat>) -> Option<&StatChange> {
        self.stats.iter().find(|change| change.stat == stat)
    }
}
