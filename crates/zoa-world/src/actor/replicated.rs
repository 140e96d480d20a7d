//! The actors of a replica, which have a generator that tells nothing of the real one.

use zoa_items::Equipment;
use zoa_stats::{StatSheet, Time};

use super::Actor;
use crate::saves::PublicState;
use crate::saves::sections::ActorSection;
use crate::turn::{Queue, Turn};
use crate::{ActorRng, Rules};

impl Actor {
    /// From all of its state. The rules are the server's, so there is nothing to repair, tell of or
    /// follow up.
    pub(crate) fn from_replicated(
        state: &PublicState,
        sections: &[ActorSection],
        rules: &Rules,
        now: Time,
    ) -> Self {
        let mut actor = Self::blank(rules, state.id, ActorRng::load([0; 4]), now);
        let mut queue = Queue::default();
        let mut events = Vec::new();
        let turn = &mut Turn::new(state.id, &(), rules.plans(), &mut queue, &mut events);
        turn.set_deaf(true);
        _ = actor.load_equipment(sections, turn);
        actor.load_public(rules, state, sections, turn);
        actor
    }

    /// From a state with parts held back. Nothing is worked out from that: `lend` gives its sheet all
    /// that the real one was lent.
    pub(crate) fn from_outline(
        state: &PublicState,
        sections: &[ActorSection],
        rules: &Rules,
        now: Time,
        lend: impl FnOnce(&mut StatSheet),
    ) -> Self {
        let mut actor = Self::blank(rules, state.id, ActorRng::load([0; 4]), now);
        let mut queue = Queue::default();
        let mut events = Vec::new();
        let turn = &mut Turn::new(state.id, &(), None, &mut queue, &mut events);
        actor.load_lenders(rules, state, turn);
        for section in sections {
            match section {
                ActorSection::Team(team) => {
                    actor.state_mut().standing.own_team = Some(team.clone())
                }
                ActorSection::Equipment(worn) => {
                    *actor.equipment_mut() = Equipment::load_unrepaired(rules.items(), worn);
                }
                _ => {}
            }
        }
        actor.stats = StatSheet::starting_at(rules.stats(), now);
        actor.preset_bases();
        actor.stats.load_declared(&state.stats, lend);
        actor
    }
}
