//! Keeps an actor's carriers and formulas in step with it, even in the middle of an ability's use.

use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityHost, AbilityView};
use zoa_conditions::ConditionSet;
use zoa_progression::Progression;
use zoa_stats::{ActorId, IdMap, StatSheet};
use zoa_units::UnitId;

use super::lending::lend_all;
use super::pools::Watch;
use super::sight::{Frame, Sight};
use super::state::{Chances, State};
use crate::plans::Plans;
use crate::turn::Turn;
use crate::{Actor, Rules};

/// An actor without its conditions, which are passed beside it, and with its abilities only to read.
/// Both of those call back into it while they are being changed.
pub(crate) struct Upkeep<'a, 'turn> {
    pub(crate) id: ActorId,
    pub(crate) rules: &'a Rules,
    pub(crate) plans: &'turn Plans,
    pub(crate) stats: &'a mut StatSheet,
    pub(crate) abilities: AbilityView<'a>,
    pub(crate) progression: &'a Progression,
    pub(crate) unit: Option<&'a UnitId>,
    pub(crate) targets: &'a IdMap<Ability, ActorId>,
    pub(crate) state: &'a mut State,
    pub(crate) turn: &'a mut Turn<'turn>,
}

impl<'turn> Upkeep<'_, 'turn> {
    /// What it can see, what it rolls with, and where its events go.
    #[inline]
    pub(super) fn split<'s>(
        &'s mut self,
        conditions: &'s ConditionSet,
    ) -> (Sight<'s>, &'s mut Chances, &'s mut Turn<'turn>) {
        let frame = Frame {
            id: self.id,
            rules: self.rules,
            conditions,
            abilities: self.abilities,
            progression: self.progression,
            unit: self.unit,
            standing: &self.state.standing,
        };
        let sight = frame.sight(self.stats, self.turn.others, self.plans);
        (sight, &mut self.state.chances, self.turn)
    }

    /// Takes in what has been noted, and works out each formula that may have changed.
    #[inline]
    pub(crate) fn catch_up(&mut self, conditions: &ConditionSet) {
        if self.turn.queue.has_notes() {
            self.take_notes(conditions);
        }
        if self.state.standing.is_behind(self.stats) {
            self.follow_formulas(conditions);
        }
    }

    #[inline(never)]
    fn take_notes(&mut self, conditions: &ConditionSet) {
        while let Some(note) = self.turn.pending().notes.pop_front() {
            self.take_note(note, conditions);
        }
    }

    #[inline(never)]
    fn follow_formulas(&mut self, conditions: &ConditionSet) {
        let watched = &self.plans.watched;
        loop {
            let frame = Frame {
                id: self.id,
                rules: self.rules,
                conditions,
                abilities: self.abilities,
                progression: self.progression,
                unit: self.unit,
                standing: &self.state.standing,
            };
            lend_all(frame, self.stats, self.plans);
            // A cap that has changed shows its pool anew, and stats may rest on that.
            let standing = &mut self.state.standing;
            if watched.is_empty()
                || !standing.pools.look(
                    watched,
                    standing.carried.pools_read(self.plans),
                    self.stats,
                )
            {
                break;
            }
        }
        if let Some(gear) = &mut self.state.standing.gear {
            gear.is_unlent = false;
        }
        self.state.standing.is_stale = false;
        self.state.standing.revision = self.stats.revision();
    }
}

impl super::state::Standing {
    #[inline]
    fn is_behind(&self, stats: &StatSheet) -> bool {
        self.is_stale || self.revision != stats.revision() || self.pools.next_look <= stats.now()
    }
}

impl Actor {
    /// As [`Upkeep::catch_up`]. Call it after any change, before a formula or a trigger looks.
    #[inline]
    pub(crate) fn catch_up(&mut self, turn: &mut Turn<'_>) {
        if turn.plans.is_some()
            && (turn.queue.has_notes() || Frame::standing_of(&self.state).is_behind(&self.stats))
        {
            self.catch_up_mechanics(turn);
        }
    }

    #[inline(never)]
    fn catch_up_mechanics(&mut self, turn: &mut Turn<'_>) {
        let (abilities, mut host) = self.abilities_and_host(turn);
        host.catch_up(abilities.view());
    }

    /// Fills its pools, as on spawning. A cap may rest on what another pool starts with.
    pub(crate) fn fill_pools(&mut self, turn: &mut Turn<'_>) {
        self.catch_up(turn);
        self.stats.refill();
        let Some(plans) = turn.plans else { return };
        for _ in &plans.watched {
            self.watch_pools_afresh(plans);
            self.catch_up(turn);
            self.stats.refill();
        }
        self.watch_pools_afresh(plans);
    }

    pub(super) fn watch_pools_afresh(&mut self, plans: &Plans) {
        let pools = plans.watched.iter().filter_map(|id| self.stats.resource(id));
        let watches = pools.map(Watch::new).collect();
        let standing = &mut self.state_mut().standing;
        standing.pools.watches = watches;
        standing.is_stale = true;
    }
}
