//! Adds a run's events up as they come, so that none need be kept.

use zoa_world::abilities::AbilityEventKind;
use zoa_world::abilities::kind::Ability;
use zoa_world::conditions::kind::Condition;
use zoa_world::conditions::{ConditionEventKind, ConditionId};
use zoa_world::kind::AnyName;
use zoa_world::stats::amount::add;
use zoa_world::stats::{AsId, Id, IdMap};
use zoa_world::{Cause, DamageReport, Event, EventKind, Time, World};

use super::{Member, find};
use crate::Fight;

#[derive(Debug, Clone)]
pub(super) struct Tally {
    /// For each entrant, over all its copies.
    pub(super) sums: Vec<Sums>,
    /// For each member.
    spells: Vec<Spell>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Sums {
    pub(super) taken: f64,
    pub(super) healed: f64,
    pub(super) damage: IdMap<AnyName, Blows>,
    pub(super) uses: IdMap<Ability, u32>,
    pub(super) triggers: IdMap<AnyName, u32>,
    pub(super) in_force: IdMap<Condition, Time>,
    /// For each row of its plan.
    pub(super) is_row_used: Vec<bool>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Blows {
    pub(super) total: f64,
    pub(super) count: u32,
    pub(super) crits: u32,
}

/// A stretch of time in which the same conditions are in force on an actor.
#[derive(Debug, Clone, Default)]
struct Spell {
    since: Time,
    conditions: Vec<ConditionId>,
    has_ended: bool,
}

impl Tally {
    pub(super) fn new(fight: &Fight, members: usize) -> Self {
        let sums = fight.sides.entrants.iter().map(|entrant| Sums {
            is_row_used: vec![false; entrant.plan.rows().len()],
            ..Sums::default()
        });
        Self { sums: sums.collect(), spells: vec![Spell::default(); members] }
    }

    pub(super) fn note_row(&mut self, member: Member, row: usize) {
        self.sums[member.entrant].is_row_used[row] = true;
    }

    pub(super) fn count(&mut self, events: &[Event], members: &[Member]) {
        for event in events.iter().filter(|event| is_counted(&event.kind)) {
            let Some(member) = find(members, event.actor) else { continue };
            let sums = &mut self.sums[member.entrant];
            match &event.kind {
                EventKind::Ability(ability, AbilityEventKind::Activated) => {
                    update(&mut sums.uses, ability, |uses| *uses += 1);
                }
                EventKind::Triggered { carrier, .. } => {
                    update(&mut sums.triggers, carrier.name(), |runs| *runs += 1);
                }
                EventKind::Damaged(blow) => self.count_blow(blow, member, members),
                EventKind::Credited { giver, healed } => {
                    if let Some(giver) = find(members, *giver) {
                        let sums = &mut self.sums[giver.entrant];
                        sums.healed = add(sums.healed, *healed);
                    }
                }
                EventKind::Condition(..) => self.spells[member.position].has_ended = true,
                _ => {}
            }
        }
    }

    fn count_blow(&mut self, blow: &DamageReport, victim: Member, members: &[Member]) {
        let amount = add(blow.absorbed, blow.dealt);
        // All of a blow on the dead is excess.
        if amount == 0.0 {
            return;
        }
        let taken = &mut self.sums[victim.entrant].taken;
        *taken = add(*taken, amount);

        let attacker = blow.raw.attacker.filter(|id| *id != victim.id);
        let Some(attacker) = attacker.and_then(|id| find(members, id)) else { return };
        let cause = match &blow.raw.cause {
            Cause::Ability(id) => id.cast(),
            Cause::Condition(id) => id.cast(),
            Cause::Trigger(carrier) => carrier.name(),
            // Only a damage rule can make the game a blow's cause.
            _ => Id::new("game"),
        };
        update(&mut self.sums[attacker.entrant].damage, cause, |blows| {
            blows.total = add(blows.total, amount);
            blows.count += 1;
            blows.crits += u32::from(blow.raw.is_crit);
        });
    }

    /// Counts what is in force in the world as being so from this moment on.
    pub(super) fn follow_conditions(&mut self, world: &World, members: &[Member], from: Time) {
        for member in members {
            if !self.spells[member.position].has_ended {
                continue;
            }
            self.end_spell(*member, from);
            let Ok(actor) = world.actor(member.id) else { continue };
            let conditions = &mut self.spells[member.position].conditions;
            for instance in actor.conditions().iter().filter(|it| it.is_in_force()) {
                if !conditions.contains(instance.condition()) {
                    conditions.push(instance.condition().clone());
                }
            }
        }
    }

    pub(super) fn end_spell(&mut self, member: Member, at: Time) {
        let spell = &mut self.spells[member.position];
        for condition in spell.conditions.drain(..) {
            update(&mut self.sums[member.entrant].in_force, condition, |time| {
                *time += at - spell.since;
            });
        }
        spell.since = at;
        spell.has_ended = false;
    }
}

/// Most events are an ability's phases and a condition's ticks, which count for nothing.
fn is_counted(event: &EventKind) -> bool {
    match event {
        EventKind::Ability(_, kind) => matches!(kind, AbilityEventKind::Activated),
        EventKind::Condition(_, _, kind) => !matches!(kind, ConditionEventKind::Ticked(_)),
        _ => true,
    }
}

fn update<K, V: Default>(map: &mut IdMap<K, V>, id: impl AsId<K>, change: impl FnOnce(&mut V)) {
    if let Some(value) = map.get_mut(&id) {
        return change(value);
    }
    let mut value = V::default();
    change(&mut value);
    map.insert(id.to_id(), value);
}
