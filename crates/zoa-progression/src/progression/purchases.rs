//! Buying ranks, and giving them back.

use std::collections::BTreeSet;

use zoa_stats::{AsId, EventSink};

use super::Progression;
use crate::build::{Build, Purchase};
use crate::tables::find;
use crate::{NodeRank, Path, ProgressionEvent, ProgressionHolder, ProgressionRefusal, kind};

/// What a refund does about the ranks that cannot stand without it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Cascade {
    /// It is refused if there are any.
    #[default]
    No,
    /// It refunds them too.
    Yes,
}

type Ranks = Result<Vec<NodeRank>, ProgressionRefusal>;

impl Progression {
    /// The dry run of [`buy`](Self::buy).
    ///
    /// # Errors
    /// The first reason that applies, in the order of [`ProgressionRefusal`].
    pub fn check_buy(&self, node: impl AsId<kind::Node>) -> Result<(), ProgressionRefusal> {
        let (node, means) = (find(&self.rules.0.nodes, node)?, self.means());
        let build = Build::holding(&self.rules.0, &means, &self.record.purchases);
        build.check(node).map_err(|lack| lack.explain(&build, node))
    }

    /// Buys the next rank of a node.
    ///
    /// # Errors
    /// As [`check_buy`](Self::check_buy).
    pub fn buy(
        &mut self,
        node: impl AsId<kind::Node>,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Result<(), ProgressionRefusal> {
        self.check_buy(&node)?;
        let node = find(&self.rules.0.nodes, node)?;
        let rank = self.rank_at(node) + 1;
        self.record.purchases.push((node, rank));
        holder.contribute(self.of_node(node, rank));
        events.raise(ProgressionEvent::Bought(self.rules.0.nodes.at(node).0.clone(), rank));
        Ok(())
    }

    /// The dry run of [`refund`](Self::refund): the ranks that it would give back, newest first.
    ///
    /// # Errors
    /// If the node is not held, or other ranks need it and it does not cascade.
    pub fn check_refund(&self, node: impl AsId<kind::Node>, cascade: Cascade) -> Ranks {
        self.lost_by_refund(node, cascade).map(|lost| self.named(&lost))
    }

    /// Gives back the last rank of a node, and returns the ranks that went, newest first.
    ///
    /// # Errors
    /// As [`check_refund`](Self::check_refund).
    pub fn refund(
        &mut self,
        node: impl AsId<kind::Node>,
        cascade: Cascade,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Ranks {
        self.lost_by_refund(node, cascade).map(|lost| self.give_back(&lost, holder, events))
    }

    /// The dry run of [`respec`](Self::respec): the ranks that it would give back, newest first.
    ///
    /// # Errors
    /// If another tree leans on this one, and it does not cascade.
    pub fn check_respec(&self, tree: impl AsId<kind::Tree>, cascade: Cascade) -> Ranks {
        self.lost_by_respec(tree, cascade).map(|lost| self.named(&lost))
    }

    /// Gives back a whole tree, and returns the ranks that went, newest first.
    ///
    /// # Errors
    /// As [`check_respec`](Self::check_respec).
    pub fn respec(
        &mut self,
        tree: impl AsId<kind::Tree>,
        cascade: Cascade,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Ranks {
        self.lost_by_respec(tree, cascade).map(|lost| self.give_back(&lost, holder, events))
    }

    /// The purchases that lead from its build to a node, whatever its points and levels. They are
    /// the cheapest, unless a tree has more than just `requires` or just `links`.
    ///
    /// # Errors
    /// If the node is unknown, one that is held excludes the way, or no path is found.
    pub fn path_to(&self, node: impl AsId<kind::Node>) -> Result<Path, ProgressionRefusal> {
        self.rules.path(&self.record.purchases, BTreeSet::new(), node)
    }

    fn lost_by_refund(
        &self,
        node: impl AsId<kind::Node>,
        cascade: Cascade,
    ) -> Result<Vec<Purchase>, ProgressionRefusal> {
        let node = find(&self.rules.0.nodes, node)?;
        match self.rank_at(node) {
            0 => Err(ProgressionRefusal::NotOwned),
            rank => self.lost_without(|purchase| purchase == (node, rank), cascade),
        }
    }

    fn lost_by_respec(
        &self,
        tree: impl AsId<kind::Tree>,
        cascade: Cascade,
    ) -> Result<Vec<Purchase>, ProgressionRefusal> {
        let tree = find(&self.rules.0.trees, tree)?;
        self.lost_without(|(node, _)| self.rules.0.node(node).tree == tree, cascade)
    }

    /// The ranks that go, and those that no order of purchases reaches without them, newest first.
    ///
    /// Holding more never shuts a rank of a legal build out, so buying greedily finds an order if
    /// there is one.
    fn lost_without(
        &self,
        goes: impl Fn(Purchase) -> bool,
        cascade: Cascade,
    ) -> Result<Vec<Purchase>, ProgressionRefusal> {
        let rest: Vec<_> = self.record.purchases.iter().copied().filter(|it| !goes(*it)).collect();
        let means = self.means();
        let mut build = Build::new(&self.rules.0, &means);
        let stranded: Vec<_> =
            build.replay(&rest).into_iter().rev().map(|position| rest[position]).collect();
        if cascade == Cascade::No && !stranded.is_empty() {
            return Err(ProgressionRefusal::Needed { by: self.named(&stranded) });
        }
        Ok(self
            .record
            .purchases
            .iter()
            .rev()
            .copied()
            .filter(|(node, rank)| build.rank(*node) < *rank)
            .collect())
    }

    /// Takes these off, which come newest first.
    pub(super) fn give_back(
        &mut self,
        lost: &[Purchase],
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Vec<NodeRank> {
        let gone: BTreeSet<_> = lost.iter().collect();
        self.record.purchases.retain(|purchase| !gone.contains(purchase));
        for &(node, rank) in lost {
            holder.contribute(self.of_node(node, rank - 1));
            events.raise(ProgressionEvent::Refunded(self.rules.0.nodes.at(node).0.clone(), rank));
        }
        self.named(lost)
    }

    fn named(&self, purchases: &[Purchase]) -> Vec<NodeRank> {
        purchases.iter().map(|purchase| self.rules.0.named(*purchase)).collect()
    }
}
