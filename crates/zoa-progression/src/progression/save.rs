//! Saving, and making a build legal again after its rules or its levels have changed.

use std::cmp::Reverse;
use std::collections::HashMap;

use zoa_stats::{EventSink, IdMap};

use super::{Progression, Xp};
use crate::build::{Build, Lack};
use crate::{
    NodeId, NodeRank, ProgressionEvent, ProgressionHolder, ProgressionRefusal, ProgressionRules,
    kind,
};

/// A [`Progression`] by id, so that it outlives a change of the rules.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ProgressionSave {
    xp: IdMap<kind::Track, Xp>,
    given: IdMap<kind::Currency, i64>,
    /// A node once for each rank, in the order bought.
    purchases: Vec<NodeId>,
}

/// A rank that a repair could not buy again.
#[derive(Debug, Clone, PartialEq)]
pub struct LeftOver {
    /// Which.
    pub rank: NodeRank,
    /// Why.
    pub why: ProgressionRefusal,
}

impl Progression {
    /// Saves it.
    pub fn save(&self) -> ProgressionSave {
        let tables = &self.rules.0;
        ProgressionSave {
            xp: self.xp.iter().map(|(track, xp)| (tables.tracks.at(*track).0, *xp)).collect(),
            given: self
                .given
                .iter()
                .map(|(currency, given)| (tables.currencies.at(*currency).0, *given))
                .collect(),
            purchases: self.purchases().map(|purchase| purchase.node).collect(),
        }
    }

    /// Loads a save against rules that may have changed, for a holder that has had no progression yet.
    ///
    /// It buys the saved ranks again in their order, and returns those that are left over, newest
    /// first. Tracks and currencies that the rules no longer have are passed over.
    pub fn load(
        rules: &ProgressionRules,
        save: &ProgressionSave,
        holder: &mut impl ProgressionHolder,
    ) -> (Self, Vec<LeftOver>) {
        let (tables, mut loaded) = (&rules.0, Self::new(rules, &mut ()));
        for (track, xp) in
            save.xp.iter().filter_map(|(id, xp)| Some((tables.tracks.position(id)?, xp)))
        {
            let fraction = if (0.0..1.0).contains(&xp.fraction) { xp.fraction } else { 0.0 };
            loaded.move_to(track, Xp { fraction, ..*xp }, &mut (), &mut ());
        }
        loaded.given = save
            .given
            .iter()
            .filter_map(|(id, given)| Some((tables.currencies.position(id)?, *given)))
            .collect();

        let (mut ranks, mut unknown) = (HashMap::<&NodeId, u32>::new(), Vec::new());
        let mut turns = HashMap::new();
        for (turn, id) in save.purchases.iter().enumerate() {
            let rank = *ranks.entry(id).and_modify(|rank| *rank += 1).or_insert(1);
            turns.insert((id, rank), turn);
            match tables.nodes.position(id) {
                Some(node) => loaded.purchases.push((node, rank)),
                None => unknown.push(LeftOver {
                    rank: NodeRank { node: id.clone(), rank },
                    why: ProgressionRefusal::unknown::<kind::Node>(id),
                }),
            }
        }
        let mut left_over = loaded.repair(&mut (), &mut ());
        left_over.extend(unknown);
        left_over.sort_by_key(|it| Reverse(turns.get(&(&it.rank.node, it.rank.rank)).copied()));
        loaded.contribute_all(holder);
        (loaded, left_over)
    }

    pub(super) fn repair(
        &mut self,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Vec<LeftOver> {
        let (rules, means) = (self.rules.clone(), self.means());
        let mut build = Build::new(&rules.0, &means);
        let lost: Vec<_> = build
            .replay(&self.purchases)
            .into_iter()
            .rev()
            .map(|position| self.purchases[position])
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
