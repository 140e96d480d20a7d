//! Calls on an actor's levels, points and nodes. Their dry runs are on [`Actor::progression`](crate::Actor::progression).

use zoa_progression::kind::{Currency, Node, Track, Tree};
use zoa_progression::{
    Cascade, LeftOver, NodeRank, Progression, ProgressionEvent, ProgressionRefusal,
};
use zoa_stats::{AsId, StatSheet};

use super::Acting;
use crate::Refusal;

impl Acting<'_> {
    /// As [`Progression::gain_xp`].
    ///
    /// # Errors
    /// If the rules lack the track, or the amount is not finite.
    pub fn gain_xp(&mut self, track: impl AsId<Track>, amount: f64) -> Result<(), Refusal> {
        self.progress(&track, |it, stats, events| it.gain_xp(&track, amount, stats, events))
    }

    /// As [`Progression::set_xp`].
    ///
    /// # Errors
    /// If the rules lack the track.
    pub fn set_xp(
        &mut self,
        track: impl AsId<Track>,
        total: u64,
    ) -> Result<Vec<LeftOver>, Refusal> {
        self.progress(&track, |it, stats, events| it.set_xp(&track, total, stats, events))
    }

    /// As [`Progression::give_points`].
    ///
    /// # Errors
    /// As [`Progression::check_give_points`].
    pub fn give_points(
        &mut self,
        currency: impl AsId<Currency>,
        amount: i64,
    ) -> Result<(), Refusal> {
        self.progress(&currency, |it, _, _| it.give_points(&currency, amount))
    }

    /// As [`Progression::buy`].
    ///
    /// # Errors
    /// As [`Progression::check_buy`].
    pub fn buy(&mut self, node: impl AsId<Node>) -> Result<(), Refusal> {
        self.progress(&node, |it, stats, events| it.buy(&node, stats, events))
    }

    /// As [`Progression::refund`].
    ///
    /// # Errors
    /// As [`Progression::check_refund`].
    pub fn refund(
        &mut self,
        node: impl AsId<Node>,
        cascade: Cascade,
    ) -> Result<Vec<NodeRank>, Refusal> {
        self.progress(&node, |it, stats, events| it.refund(&node, cascade, stats, events))
    }

    /// As [`Progression::respec`].
    ///
    /// # Errors
    /// As [`Progression::check_respec`].
    pub fn respec(
        &mut self,
        tree: impl AsId<Tree>,
        cascade: Cascade,
    ) -> Result<Vec<NodeRank>, Refusal> {
        self.progress(&tree, |it, stats, events| it.respec(&tree, cascade, stats, events))
    }

    fn progress<K, T>(
        &mut self,
        id: &impl AsId<K>,
        call: impl FnOnce(
            &mut Progression,
            &mut StatSheet,
            &mut Vec<ProgressionEvent>,
        ) -> Result<T, ProgressionRefusal>,
    ) -> Result<T, Refusal> {
        self.action(|actor, turn| Refusal::of_progression(id, actor.progress(turn, call)))
    }
}
