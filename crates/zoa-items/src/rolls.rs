//! The rolled numbers of one item or one affix, and the ranges that they are rolled in.

use std::fmt;

use rand_core::Rng;
use smallvec::SmallVec;
use zoa_loot::between;
use zoa_stats::IdMap;

use crate::{NumberId, RollRange, kind};

/// Up to so many rolls are looked through one by one.
const SCANNED: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Roll {
    pub(crate) value: f64,
    /// From 0 to 1, in the range that it was rolled in. No patch changes it, so none wears it down.
    pub(crate) place: f64,
}

impl Roll {
    pub(crate) fn at(range: &RollRange, index: u64) -> Self {
        Self::among(range, index, range.steps())
    }

    pub(crate) fn middle(range: &RollRange) -> Self {
        Self::at(range, range.index_at(0.5))
    }

    #[inline]
    fn among(range: &RollRange, index: u64, steps: u64) -> Self {
        // An only number counts as the middle, in case a patch widens its range.
        let place = if steps == 0 { 0.5 } else { index as f64 / steps as f64 };
        Self { value: range.value_among(index, steps), place }
    }
}

/// In the order of their names. Nearly every affix has one or two, which need no allocation.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Rolls(SmallVec<[(NumberId, Roll); 2]>);

impl Rolls {
    pub(crate) fn get(&self, name: &NumberId) -> Option<&Roll> {
        self.position(name).map(|position| &self.0[position].1)
    }

    pub(crate) fn get_mut(&mut self, name: &NumberId) -> Option<&mut Roll> {
        self.position(name).map(|position| &mut self.0[position].1)
    }

    fn position(&self, name: &NumberId) -> Option<usize> {
        // Telling two ids apart is much quicker than ordering them.
        if self.0.len() <= SCANNED {
            return self.0.iter().position(|(own, _)| own == name);
        }
        self.0.binary_search_by(|(own, _)| own.cmp(name)).ok()
    }

    pub(crate) fn insert(&mut self, name: &NumberId, roll: Roll) {
        match self.0.binary_search_by(|(own, _)| own.cmp(name)) {
            Ok(position) => self.0[position].1 = roll,
            Err(position) => self.0.insert(position, (name.clone(), roll)),
        }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&NumberId, &Roll)> {
        self.0.iter().map(|(name, roll)| (name, roll))
    }
}

impl fmt::Debug for Rolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The `rolls` of a definition, ready to roll.
pub(crate) struct Ranges(Vec<Range>);

struct Range {
    name: NumberId,
    range: RollRange,
    /// Kept, since it takes longer to work out than a roll does.
    steps: u64,
}

impl Ranges {
    pub(crate) fn new(ranges: &IdMap<kind::Number, RollRange>) -> Self {
        let ready = |(name, range): (&NumberId, &RollRange)| Range {
            name: name.clone(),
            range: *range,
            steps: range.steps(),
        };
        Self(ranges.iter().map(ready).collect())
    }

    pub(crate) fn middles(&self) -> Rolls {
        Rolls(self.0.iter().map(|it| (it.name.clone(), Roll::middle(&it.range))).collect())
    }

    /// Rolls each into `rolls`. Any other roll there stays, in case a patch brings it back.
    #[inline]
    pub(crate) fn roll(&self, rolls: &mut Rolls, rng: &mut (impl Rng + ?Sized)) {
        // The ranges are in order, so new rolls need no search for their places.
        let is_new = rolls.0.is_empty();
        for Range { name, range, steps } in &self.0 {
            let roll = Roll::among(range, between((0, *steps), rng.next_u64()), *steps);
            if is_new {
                rolls.0.push((name.clone(), roll));
            } else {
                rolls.insert(name, roll);
            }
        }
    }
}

/// Stored as a table by name.
#[cfg(feature = "serde")]
mod storing {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use zoa_stats::IdMap;

    use super::Rolls;

    impl Serialize for Rolls {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.iter())
        }
    }

    impl<'de> Deserialize<'de> for Rolls {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(Self(IdMap::deserialize(deserializer)?.into_iter().collect()))
        }
    }
}
