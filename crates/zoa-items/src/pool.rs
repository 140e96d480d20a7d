//! The affixes that an item can still roll. Every pick is defined by this list, and the odds are worked
//! out from it.

use smallvec::SmallVec;
use zoa_loot::pick_by_scan;

use crate::catalog::{CompiledAffix, CompiledItem};
use crate::picker::Candidates;
use crate::{ItemCatalog, Rarity};

/// For each kind, how many more affixes an item may have, if its rarity says.
pub(crate) type Room = SmallVec<[Option<u32>; 4]>;

/// An affix with weight on some item.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Candidate {
    /// These three are positions in the catalog's tables.
    pub(crate) affix: usize,
    pub(crate) group: usize,
    pub(crate) kind: Option<usize>,
    pub(crate) weight: f64,
    /// The item levels that it rolls on.
    pub(crate) level: u32,
    pub(crate) max_level: u32,
}

impl Candidate {
    #[inline]
    pub(crate) fn weight_at(&self, level: u32) -> f64 {
        if (self.level..=self.max_level).contains(&level) { self.weight } else { 0.0 }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Pool {
    /// In the order of their ids.
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) room: Room,
    /// Kept for its capacity.
    weights: Vec<f64>,
}

impl ItemCatalog {
    /// What an item of this level and rarity can roll beside the affixes at these positions.
    pub(crate) fn pool(
        &self,
        item: &CompiledItem,
        level: u32,
        rarity: Option<&Rarity>,
        present: &[usize],
    ) -> Pool {
        let candidates = self.candidates(item).all.iter();
        let mut pool = Pool {
            candidates: candidates.filter(|it| it.weight_at(level) > 0.0).copied().collect(),
            room: self.room(rarity),
            weights: Vec::new(),
        };
        pool.drop_full_kinds();
        for (_, affix) in present.iter().map(|position| self.0.affixes.at(*position)) {
            pool.take(affix.group, affix.kind);
        }
        pool
    }

    /// Of an item with no affixes.
    pub(crate) fn room(&self, rarity: Option<&Rarity>) -> Room {
        self.0.kinds.keys().map(|kind| rarity?.limits.get(kind).copied()).collect()
    }

    pub(crate) fn candidates<'a>(&self, item: &'a CompiledItem) -> &'a Candidates {
        item.candidates.get_or_init(|| Candidates::new(self.find_candidates(item)))
    }

    fn find_candidates(&self, item: &CompiledItem) -> Vec<Candidate> {
        let all = self.0.affixes.values().enumerate().map(|(position, affix)| Candidate {
            affix: position,
            group: affix.group,
            kind: affix.kind,
            weight: weight_on(item, affix),
            level: affix.definition.level,
            max_level: affix.definition.max_level.unwrap_or(u32::MAX),
        });
        all.filter(|candidate| candidate.weight > 0.0).collect()
    }
}

fn weight_on(item: &CompiledItem, affix: &CompiledAffix) -> f64 {
    let Some(weights) = &affix.definition.weights else {
        return affix.definition.weight.unwrap_or(1.0);
    };
    let first = weights.iter().find(|(name, _)| item.names.contains(name));
    first.map_or(0.0, |(_, weight)| *weight)
}

impl Pool {
    /// Picks an affix by weight, and takes out all that it rules out.
    pub(crate) fn pick(&mut self, bits: u64) -> Option<Candidate> {
        self.weights.clear();
        self.weights.extend(self.candidates.iter().map(|candidate| candidate.weight));
        let picked = self.candidates[pick_by_scan(&self.weights, bits)?];
        self.take(picked.group, picked.kind);
        Some(picked)
    }

    fn take(&mut self, group: usize, kind: Option<usize>) {
        self.candidates.retain(|candidate| candidate.group != group);
        if let Some(room) = kind.and_then(|kind| self.room[kind].as_mut()) {
            *room = room.saturating_sub(1);
            self.drop_full_kinds();
        }
    }

    fn drop_full_kinds(&mut self) {
        let room = &self.room;
        self.candidates.retain(|candidate| candidate.kind.is_none_or(|it| room[it] != Some(0)));
    }
}
