use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use smallvec::SmallVec;
use zoa_stats::IdMap;
use zoa_stats::amount::{add, mul, not_negative};

use crate::{AffixKindId, kind};

/// How rare an item is, which decides how many affixes it has.
///
/// ```
/// use zoa_items::Rarity;
///
/// let magic = Rarity::new(20.0).with_affixes(1..=2).with_limit("prefix", 1).with_limit("suffix", 1);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Rarity {
    /// What players see it called.
    pub name: String,
    /// A note for designers.
    pub about: String,
    /// Its share of the items whose rarity is rolled. One below 0 counts as 0 until luck lifts it.
    pub weight: f64,
    /// Added to its weight for each point of luck.
    pub luck: f64,
    /// How many affixes an item has: a number, `[min, max]`, or a table from number to weight.
    pub affixes: AffixCount,
    /// The most affixes of each kind. A kind that is not listed has no limit.
    pub limits: IdMap<kind::AffixKind, u32>,
}

impl Rarity {
    /// A rarity with this weight, and no affixes.
    pub fn new(weight: f64) -> Self {
        Self { weight, ..Self::default() }
    }

    /// Adds so much to its weight for each point of luck.
    pub fn with_luck(self, luck: f64) -> Self {
        Self { luck, ..self }
    }

    /// Says how many affixes an item has: `2`, `1..=3`, or `[(4, 8.0), (5, 3.0)]` by weight.
    pub fn with_affixes(self, count: impl Into<AffixCount>) -> Self {
        Self { affixes: count.into(), ..self }
    }

    /// Allows only so many affixes of a kind.
    pub fn with_limit(mut self, kind: impl Into<AffixKindId>, most: u32) -> Self {
        self.limits.insert(kind, most);
        self
    }

    pub(crate) fn weight_at(&self, luck: f64) -> f64 {
        not_negative(add(self.weight, mul(self.luck, luck)))
    }
}

impl Default for Rarity {
    fn default() -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            weight: 1.0,
            luck: 0.0,
            affixes: AffixCount::Exactly(0),
            limits: IdMap::new(),
        }
    }
}

/// How many affixes the items of a [`Rarity`] have, those that they always have included.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum AffixCount {
    /// Always this many.
    Exactly(u32),
    /// From the first to the second, both included, and each as likely.
    Between(u32, u32),
    /// Each of these numbers, by its weight.
    Weighted(BTreeMap<u32, f64>),
}

impl AffixCount {
    /// The most affixes that a rarity may ask for.
    pub const MAX: u32 = 1000;

    /// Each number that can come up, lowest first, and the weight of each.
    #[inline]
    pub(crate) fn weights(&self) -> (SmallVec<[u32; 8]>, SmallVec<[f64; 8]>) {
        let (mut counts, mut weights) = (SmallVec::new(), SmallVec::new());
        let mut add = |count, weight| {
            if weight > 0.0 {
                counts.push(count);
                weights.push(weight);
            }
        };
        match self {
            Self::Exactly(count) => add(*count, 1.0),
            Self::Between(min, max) => (*min..=*max).for_each(|count| add(count, 1.0)),
            Self::Weighted(all) => all.iter().for_each(|(count, weight)| add(*count, *weight)),
        }
        (counts, weights)
    }

    /// The highest number that can come up.
    pub fn most(&self) -> u32 {
        match self {
            Self::Exactly(most) | Self::Between(_, most) => *most,
            Self::Weighted(weights) => {
                let mut possible = weights.iter().filter(|(_, weight)| **weight > 0.0);
                possible.next_back().map_or(0, |(count, _)| *count)
            }
        }
    }
}

impl From<u32> for AffixCount {
    fn from(count: u32) -> Self {
        Self::Exactly(count)
    }
}

impl From<RangeInclusive<u32>> for AffixCount {
    fn from(range: RangeInclusive<u32>) -> Self {
        Self::Between(*range.start(), *range.end())
    }
}

impl<const N: usize> From<[(u32, f64); N]> for AffixCount {
    fn from(weights: [(u32, f64); N]) -> Self {
        Self::Weighted(weights.into())
    }
}
