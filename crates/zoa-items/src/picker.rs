//! Picks a new item's affixes just as its [`Pool`](crate::pool::Pool) would, without summing every weight for each pick.
//!
//! The tiers of a group mostly lie side by side, and are ruled out together. So this keeps one sum for
//! each such run. Its sums round differently from the pool's, which matters only to a draw that falls
//! within a hair of the edge between two affixes. For such a draw it gives no answer, and the pool decides.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

use crate::catalog::CompiledItem;
use crate::pool::Candidate;
use crate::{Affix, ItemCatalog, Rarity};

/// The affixes that have weight on one item, in the order of their ids.
pub(crate) struct Candidates {
    pub(crate) all: Vec<Candidate>,
    runs: Vec<Run>,
    /// Lowest first. The first starts at level 0.
    bands: Vec<Band>,
}

/// Neighbours of one group and one kind.
struct Run {
    group: usize,
    kind: Option<usize>,
    members: Range<usize>,
}

/// Item levels at which the same affixes can roll.
struct Band {
    starts: u32,
    /// Of each run. Summed at the first roll, since a game uses few levels at a time.
    weights: OnceLock<Vec<f64>>,
}

impl Candidates {
    pub(crate) fn new(all: Vec<Candidate>) -> Self {
        let (mut runs, mut start) = (Vec::new(), 0);
        for members in all.chunk_by(|a, b| (a.group, a.kind) == (b.group, b.kind)) {
            let Candidate { group, kind, .. } = members[0];
            runs.push(Run { group, kind, members: start..start + members.len() });
            start += members.len();
        }
        let edges = all.iter().flat_map(|it| [it.level, it.max_level.saturating_add(1)]);
        let starts: BTreeSet<_> = edges.chain([0]).collect();
        let bands = starts.into_iter().map(|starts| Band { starts, weights: OnceLock::new() });
        Self { all, runs, bands: bands.collect() }
    }

    /// Of each run.
    fn weights_at(&self, level: u32) -> &[f64] {
        let band = &self.bands[self.bands.partition_point(|band| band.starts <= level) - 1];
        let sum =
            |run: &Run| self.all[run.members.clone()].iter().map(|it| it.weight_at(level)).sum();
        band.weights.get_or_init(|| self.runs.iter().map(sum).collect())
    }
}

pub(crate) struct Picker<'a> {
    candidates: &'a Candidates,
    level: u32,
    /// For each run, or 0 once it is ruled out.
    weights: Vec<f64>,
    total: f64,
    /// For each kind, how many more the item may have, if its rarity says.
    room: Vec<Option<u32>>,
}

impl ItemCatalog {
    /// For an item of this level and rarity, beside the affixes that it has.
    pub(crate) fn picker<'a>(
        &self,
        item: &'a CompiledItem,
        level: u32,
        rarity: Option<&Rarity>,
        present: &[Affix],
    ) -> Picker<'a> {
        let (candidates, room) = (self.candidates(item), self.room(rarity));
        let mut weights = candidates.weights_at(level).to_vec();
        if room.contains(&Some(0)) {
            for (run, weight) in candidates.runs.iter().zip(&mut weights) {
                if run.kind.is_some_and(|kind| room[kind] == Some(0)) {
                    *weight = 0.0;
                }
            }
        }
        let mut picker = Picker { candidates, level, total: weights.iter().sum(), weights, room };
        for affix in present.iter().filter_map(|affix| self.0.affixes.get(affix.id())) {
            picker.take(affix.group, affix.kind);
        }
        picker
    }
}

impl Picker<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.total <= 0.0
    }

    /// The affix that a draw picks, by its position in the catalog, unless that is too close to call.
    pub(crate) fn pick(&self, bits: u64) -> Option<usize> {
        // Many times what rounding can add up to, in its own sums and the pool's together.
        let hair = self.total * 1e-14 * (self.candidates.all.len() + 1) as f64;
        if !hair.is_normal() {
            return None;
        }
        let mut rest = zoa_loot::fraction(bits) * self.total;
        let mut runs = self.candidates.runs.iter().zip(&self.weights);
        let run = loop {
            let (run, weight) = runs.next()?;
            if rest < *weight {
                break run;
            }
            rest -= weight;
        };
        for candidate in &self.candidates.all[run.members.clone()] {
            let weight = candidate.weight_at(self.level);
            if rest < weight {
                return (rest > hair && rest < weight - hair).then_some(candidate.affix);
            }
            rest -= weight;
        }
        None
    }

    /// Rules out what an affix of this group and kind does.
    pub(crate) fn take(&mut self, group: usize, kind: Option<usize>) {
        let room = kind.and_then(|kind| self.room[kind].as_mut());
        let is_full = room.is_some_and(|room| {
            *room = room.saturating_sub(1);
            *room == 0
        });
        self.total = 0.0;
        for (run, weight) in self.candidates.runs.iter().zip(&mut self.weights) {
            if run.group == group || (is_full && run.kind == kind) {
                *weight = 0.0;
            }
            self.total += *weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use zoa_stats::Faults;

    use crate::{AffixDefinition, ItemCatalog, ItemDefinition, Rarity, Slot};

    /// Each affix's weight, group and level. Its group decides its kind.
    fn catalog(affixes: &[(f64, u8, u32)]) -> Result<ItemCatalog, Faults> {
        let mut builder = ItemCatalog::builder()
            .slot("hand", Slot::default())
            .item("ring", ItemDefinition::new("Ring").in_slot("hand"));
        for (number, &(weight, group, level)) in affixes.iter().enumerate() {
            let mut affix =
                AffixDefinition::new().of_kind(if group % 2 == 0 { "prefix" } else { "suffix" });
            affix.group = Some(format!("g{group}").into());
            affix.weight = Some(weight);
            affix.level = level;
            builder = builder.affix(format!("a{number:02}"), affix);
        }
        builder.build()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_picker_that_answers_picks_what_the_pool_does(
            affixes in prop::collection::vec(
                (prop_oneof![4 => 0.0..1000.0, 1 => 1e29..1e30], 0..6_u8, 0..4_u32),
                1..40,
            ),
            draws in prop::collection::vec(any::<u64>(), 6),
            level in 0..4_u32,
        ) {
            let catalog = catalog(&affixes).unwrap();
            let (_, ring) = catalog.find_item("ring").unwrap();
            let mut rarity = Rarity::new(1.0);
            rarity.limits.insert("prefix", 2);
            let mut pool = catalog.pool(ring, level, Some(&rarity), &[]);
            let mut picker = catalog.picker(ring, level, Some(&rarity), &[]);
            for bits in draws {
                prop_assert_eq!(picker.is_empty(), pool.candidates.is_empty());
                let Some(picked) = pool.pick(bits) else { break };
                prop_assert!(picker.pick(bits).is_none_or(|own| own == picked));
                let affix = catalog.0.affixes.at(picked).1;
                picker.take(affix.group, affix.kind);
            }
        }
    }

    #[test]
    fn a_draw_on_the_edge_between_two_affixes_is_left_to_the_pool() {
        let catalog = catalog(&[(1.0, 0, 0), (1.0, 1, 0)]).unwrap();
        let picker = catalog.picker(catalog.find_item("ring").unwrap().1, 0, None, &[]);
        let half = 1 << 63;
        let picks = [half - (1 << 40), half, half + (1 << 40)].map(|bits| picker.pick(bits));
        assert_eq!(picks, [Some(0), None, Some(1)]);
    }
}
