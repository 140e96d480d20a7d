//! Picks a new item's affixes just as its [`Pool`](crate::pool::Pool) would, without summing every weight for each pick.
//!
//! The tiers of a group mostly lie side by side, and are ruled out together. So this keeps one sum for
//! each such run. Its sums round differently from the pool's, which matters only to a draw that falls
//! within a hair of the edge between two affixes. For such a draw it gives no answer, and the pool decides.

use std::collections::BTreeSet;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::catalog::CompiledItem;
use crate::pool::{Candidate, Room};
use crate::{ItemCatalog, Rarity};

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
    spans: OnceLock<Vec<Span>>,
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
        let bands = starts.into_iter().map(|starts| Band { starts, spans: OnceLock::new() });
        Self { all, runs, bands: bands.collect() }
    }

    /// With none ruled out.
    fn spans_at(&self, level: u32) -> &[Span] {
        let band = &self.bands[self.bands.partition_point(|band| band.starts <= level) - 1];
        let mut end = 0.0;
        let span = |run: &Run| {
            let weight = self.all[run.members.clone()].iter().map(|it| it.weight_at(level)).sum();
            end += weight;
            Span { weight, end }
        };
        band.spans.get_or_init(|| self.runs.iter().map(span).collect())
    }
}

pub(crate) struct Picker<'a> {
    candidates: &'a Candidates,
    level: u32,
    /// One for each run.
    spans: SmallVec<[Span; 32]>,
    room: Room,
}

/// The part of all draws that falls to a run.
#[derive(Clone, Copy)]
struct Span {
    /// 0 once it is ruled out.
    weight: f64,
    /// The sum of the weights so far, with its own.
    end: f64,
}

impl ItemCatalog {
    /// For an item of this level and rarity, beside the affixes at these positions.
    #[inline(always)]
    pub(crate) fn picker<'a>(
        &self,
        item: &'a CompiledItem,
        level: u32,
        rarity: Option<&Rarity>,
        present: &[usize],
    ) -> Picker<'a> {
        let (candidates, room) = (self.candidates(item), self.room(rarity));
        let mut picker = Picker { candidates, level, spans: SmallVec::new(), room };
        picker.spans.extend_from_slice(candidates.spans_at(level));
        for kind in 0..picker.room.len() {
            if picker.room[kind] == Some(0) {
                picker.rule_out(|run| run.kind == Some(kind));
            }
        }
        for (_, affix) in present.iter().map(|position| self.0.affixes.at(*position)) {
            picker.take(affix.group, affix.kind);
        }
        picker
    }
}

impl Picker<'_> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.total() <= 0.0
    }

    #[inline]
    fn total(&self) -> f64 {
        self.spans.last().map_or(0.0, |span| span.end)
    }

    /// The affix that a draw picks, unless that is too close to call.
    #[inline]
    pub(crate) fn pick(&self, bits: u64) -> Option<Candidate> {
        // Many times what rounding can add up to, in its own sums and the pool's together.
        let hair = self.total() * 1e-14 * (self.candidates.all.len() + 1) as f64;
        if !hair.is_normal() {
            return None;
        }
        let point = zoa_loot::fraction(bits) * self.total();
        let run = self.spans.partition_point(|span| span.end <= point);
        let span = self.spans.get(run)?;
        let mut rest = point - (span.end - span.weight);
        for candidate in &self.candidates.all[self.candidates.runs[run].members.clone()] {
            let weight = candidate.weight_at(self.level);
            if rest < weight {
                return (rest > hair && rest < weight - hair).then_some(*candidate);
            }
            rest -= weight;
        }
        None
    }

    /// Rules out what an affix of this group and kind does.
    #[inline]
    pub(crate) fn take(&mut self, group: usize, kind: Option<usize>) {
        let room = kind.and_then(|kind| self.room[kind].as_mut());
        let is_full = room.is_some_and(|room| {
            *room = room.saturating_sub(1);
            *room == 0
        });
        if is_full {
            self.rule_out(|run| run.group == group || run.kind == kind);
        } else {
            self.rule_out(|run| run.group == group);
        }
    }

    #[inline]
    fn rule_out(&mut self, goes: impl Fn(&Run) -> bool) {
        let mut end = 0.0;
        for (run, span) in self.candidates.runs.iter().zip(&mut self.spans) {
            // As bits, since a choice between floats becomes a branch, which no processor can foresee.
            let weight = f64::from_bits(select_unpredictable(goes(run), 0, span.weight.to_bits()));
            end += weight;
            *span = Span { weight, end };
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
                picker.take(picked.group, picked.kind);
            }
        }
    }

    #[test]
    fn a_draw_on_the_edge_between_two_affixes_is_left_to_the_pool() {
        let catalog = catalog(&[(1.0, 0, 0), (1.0, 1, 0)]).unwrap();
        let picker = catalog.picker(catalog.find_item("ring").unwrap().1, 0, None, &[]);
        let half = 1 << 63;
        let picks = [half - (1 << 40), half, half + (1 << 40)]
            .map(|bits| picker.pick(bits).map(|it| it.affix));
        assert_eq!(picks, [Some(0), None, Some(1)]);
    }
}
