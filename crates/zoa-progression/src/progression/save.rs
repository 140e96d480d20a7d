//! Saving, and making a build legal again after its rules or its levels have changed.

mod format_1;

use std::cmp::Reverse;
use std::collections::HashMap;

use format_1::{SavedPoints, SavedTrack};
use zoa_stats::saving::Format;
use zoa_stats::{EventSink, Renames, Repair, Repaired};

use super::experience::raise_levels;
use super::{Progression, Xp};
use crate::build::{Build, Lack};
use crate::{
    CurrencyId, NodeId, NodeRank, ProgressionEvent, ProgressionHolder, ProgressionRefusal,
    ProgressionRules, kind,
};

/// A [`Progression`] by id, so that it outlives a change of the rules. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct ProgressionSave(format_1::ProgressionSave);

impl ProgressionSave {
    /// Gives its tracks, currencies and nodes the ids that they have after a patch.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        renames.rename_keys(&mut self.0.tracks);
        renames.rename_keys(&mut self.0.points);
        for node in &mut self.0.purchases {
            renames.rename(node);
        }
        self
    }

    /// The number of its format, for a save that holds it.
    #[doc(hidden)]
    pub fn format(&self) -> u32 {
        self.0.format.number()
    }
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(ProgressionSave);

/// A rank that a repair could not buy again.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LeftOver {
    /// Which.
    pub rank: NodeRank,
    /// Why.
    pub why: ProgressionRefusal,
}

impl Progression {
    /// Adds what [`save`](Self::save) would hold.
    #[doc(hidden)]
    pub fn add_to(&self, sum: &mut zoa_stats::Checksum) {
        sum.add_each(&self.record.xp, |sum, (track, xp)| {
            sum.add((track, xp.total));
            sum.add_amounts([xp.fraction]);
        });
        sum.add(&self.record.given);
        sum.add(&self.record.purchases);
    }

    /// Saves it.
    pub fn save(&self) -> ProgressionSave {
        let track = |(&track, xp): (&usize, &Xp)| {
            let saved =
                SavedTrack { xp: xp.total, fraction: xp.fraction, level: self.level_at(track) };
            (self.rules.0.tracks.at(track).0, saved)
        };
        ProgressionSave(format_1::ProgressionSave {
            format: Format::FIRST,
            tracks: self.record.xp.iter().map(track).collect(),
            points: self
                .saved_points()
                .into_iter()
                .filter(|(_, it)| *it != SavedPoints::default())
                .collect(),
            purchases: self.purchases().map(|purchase| purchase.node).collect(),
        })
    }

    /// Loads a save against rules that may have changed, for a holder that has had no progression
    /// yet, and reports what no longer fitted. With the same rules, it raises no event.
    ///
    /// Experience stays, and levels follow it. The saved ranks are bought again in their order, and
    /// those that are left over are refunded, newest first.
    pub fn load(
        rules: &ProgressionRules,
        save: &ProgressionSave,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> (Self, Vec<Repair>) {
        let (mut loaded, mut repairs) = (Self::new(rules, &mut ()), Vec::new());
        for (id, saved) in &save.0.tracks {
            let Some(track) = rules.0.tracks.position(id) else {
                repairs.push(Repair::new(id, Repaired::Dropped));
                continue;
            };
            loaded.move_to(
                track,
                Xp { total: saved.xp, fraction: saved.fraction },
                &mut (),
                &mut (),
            );
            let (xp, level) = (loaded.xp_at(track).total, loaded.level_at(track));
            repairs.extend(Repair::changed(id, "experience", saved.xp as f64, xp as f64));
            repairs.extend(Repair::changed(id, "level", saved.level, level));
            raise_levels(id, saved.level, level, events);
        }
        for (id, saved) in &save.0.points {
            match rules.0.currencies.position(id) {
                Some(currency) => loaded
                    .record
                    .given
                    .extend((saved.given != 0).then_some((currency, saved.given))),
                None => repairs.push(Repair::new(id, Repaired::Dropped)),
            }
        }
        for LeftOver { rank: NodeRank { node, rank }, why } in loaded.buy_again(&save.0.purchases) {
            let refunded = Repaired::Refunded { rank, reason: why.reason(), why: why.to_string() };
            repairs.push(Repair::new(&node, refunded));
            events.raise(ProgressionEvent::Refunded(node, rank));
        }
        for (id, now) in loaded.saved_points() {
            let saved = save.0.points.get(id).map_or(0, |saved| saved.unspent);
            repairs.extend(Repair::changed(id, "unspent points", saved as f64, now.unspent as f64));
        }
        loaded.contribute_all(holder);
        (loaded, repairs)
    }

    fn saved_points(&self) -> Vec<(&CurrencyId, SavedPoints)> {
        let means = self.means();
        let build = Build::holding(&self.rules.0, &means, &self.record.purchases);
        let points = |(currency, id)| {
            let given = self.record.given.get(&currency).copied().unwrap_or(0);
            (id, SavedPoints { given, unspent: build.unspent(currency) })
        };
        self.rules.0.currencies.keys().enumerate().map(points).collect()
    }

    /// Returns the ranks that are left over, newest first.
    fn buy_again(&mut self, purchases: &[NodeId]) -> Vec<LeftOver> {
        let (mut ranks, mut unknown) = (HashMap::<&NodeId, u32>::new(), Vec::new());
        let mut turns = HashMap::new();
        for (turn, id) in purchases.iter().enumerate() {
            let rank = *ranks.entry(id).and_modify(|rank| *rank += 1).or_insert(1);
            turns.insert((id, rank), turn);
            match self.rules.0.nodes.position(id) {
                Some(node) => self.record.purchases.push((node, rank)),
                None => unknown.push(LeftOver {
                    rank: NodeRank { node: id.clone(), rank },
                    why: ProgressionRefusal::unknown::<kind::Node>(id),
                }),
            }
        }
        let mut left_over = self.repair(&mut (), &mut ());
        left_over.extend(unknown);
        left_over.sort_by_key(|it| Reverse(turns.get(&(&it.rank.node, it.rank.rank)).copied()));
        left_over
    }

    pub(super) fn repair(
        &mut self,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Vec<LeftOver> {
        let (rules, means) = (self.rules.clone(), self.means());
        let mut build = Build::new(&rules.0, &means);
        let lost: Vec<_> = build
            .replay(&self.record.purchases)
            .into_iter()
            .rev()
            .map(|position| self.record.purchases[position])
            .collect();
        let why = |node| build.check(node).err().unwrap_or(Lack::Maxed).explain(&build, node);
        let ranks = self.give_back(&lost, holder, events);
        ranks
            .into_iter()
            .zip(&lost)
            .map(|(rank, (node, _))| LeftOver { rank, why: why(*node) })
            .collect()
    }
}
