//! Saving an actor, and loading it against rules that may have changed.

use std::collections::BTreeSet;

use zoa_abilities::{AbilityId, AbilityInstance, AbilityPhase, AbilitySet, CancelCause};
use zoa_conditions::{ConditionId, ConditionSet};
use zoa_progression::Progression;
use zoa_stats::saving::Format;
use zoa_stats::{Repair, Repaired, Source, Time};

use super::{Actor, Body, Turn};
use crate::event::Log;
use crate::saves::{PublicState, SavedActor, encoding};
use crate::{ActorRng, ActorSave, Event, EventKind, HitDefinition, LoadReport, Rules};

impl Actor {
    /// Saves it.
    pub fn save(&self) -> ActorSave {
        ActorSave { format: Format, now: self.now(), actor: self.saved() }
    }

    /// Loads an actor that stands alone, under rules that may have changed. Under the same rules it
    /// raises no event, and goes on exactly as the saved one would have.
    pub fn load(rules: &Rules, save: &ActorSave, events: &mut Vec<Event>) -> (Self, LoadReport) {
        let (mut hits, mut report) = (Vec::new(), LoadReport::default());
        let (mut actor, repairs) =
            save.actor.load(rules, save.now, &mut Turn::new(events, &mut hits, &()));
        actor.advance(Time::ZERO, events);
        report.add(actor.id(), repairs);
        (actor, report)
    }

    /// Goes on under other rules, as if saved and loaded. Its [`DamageRule`](crate::DamageRule)
    /// stays, unless the new rules have one.
    pub fn reload(&mut self, rules: &Rules, events: &mut Vec<Event>) -> LoadReport {
        let rules = rules.replacing(self.rules());
        let (mut loaded, report) = Self::load(&rules, &self.save(), events);
        loaded.succeed(self);
        *self = loaded;
        report
    }

    /// A number that differs if any of its state does, and is the same on every platform.
    pub fn checksum(&self) -> u64 {
        encoding::hash(&self.save())
    }

    /// Takes the place of an earlier state of itself, so that a HUD still finds what has changed.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        self.body.stats.succeed(earlier.stats());
    }

    pub(crate) fn saved(&self) -> SavedActor {
        let Body { rng, loot_memory, aims, .. } = &self.body;
        SavedActor {
            public: self.public(),
            rng: rng.save(),
            loot_memory: loot_memory.clone(),
            targets: aims.clone(),
        }
    }

    /// Without the resolved values that a save keeps for patches.
    pub(crate) fn replicated(&self) -> PublicState {
        let public = self.public();
        PublicState { stats: public.stats.unresolved(), ..public }
    }

    fn public(&self) -> PublicState {
        PublicState {
            id: self.id(),
            unit: self.body.unit.clone(),
            stats: self.stats().save(),
            conditions: self.conditions().save(),
            abilities: self.abilities.save(),
            progression: self.progression().save(),
        }
    }

    /// All that lends modifiers comes back before the pools do, so that no cap dips on the way.
    fn take_on(&mut self, saved: &PublicState, turn: &mut Turn<'_>) -> Vec<Repair> {
        let (rules, now, mut repairs) = (self.rules().clone(), self.now(), Vec::new());
        self.take_on_unit(saved, &mut repairs);

        let (mut raised, mut log) = (Vec::new(), Log(self.id(), turn.events));
        let Body { stats, conditions, progression, .. } = &mut self.body;
        let mut keep = |more: Vec<Repair>| repairs.extend(more);
        let loaded = Progression::load(rules.progression(), &saved.progression, stats, &mut raised);
        *progression = loaded.0;
        keep(loaded.1);
        raised.into_iter().for_each(|event| log.push(now, || EventKind::Progression(event)));
        let loaded =
            ConditionSet::load(rules.conditions(), &saved.conditions, now, stats, &mut log);
        *conditions = loaded.0;
        keep(loaded.1);
        let loaded = AbilitySet::load(
            |id| rules.abilities().get(id),
            &saved.abilities,
            &mut self.split(turn).1,
        );
        self.abilities = loaded.0;
        keep(loaded.1);

        keep(self.let_go_of_strays(turn));
        keep(self.repair_grants(turn));
        keep(self.body.stats.load_declared(&saved.stats));
        repairs
    }

    fn take_on_unit(&mut self, saved: &PublicState, repairs: &mut Vec<Repair>) {
        let unit = saved.unit.as_ref().and_then(|unit| self.rules().units().get(unit));
        self.body.unit = unit.map(|unit| unit.id().clone());
        self.preset_bases();
        if let Some(gone) = saved.unit.as_ref().filter(|_| self.body.unit.is_none()) {
            repairs.push(Repair::new(gone, Repaired::Dropped));
            // Its numbers become the actor's own. A stat that is gone too is reported later.
            for (stat, base) in saved.stats.presets() {
                if self.check_set_base(stat, *base).is_ok() {
                    _ = self.body.stats.set_base(stat, *base);
                }
            }
        }
    }

    /// Only an edited save has a held condition that no ability holds, and nothing would ever end it.
    fn let_go_of_strays(&mut self, turn: &mut Turn<'_>) -> Vec<Repair> {
        let held: BTreeSet<_> = self.abilities.iter().flat_map(AbilityInstance::held).collect();
        let strays = self.conditions().iter().filter(|it| it.is_held() && !held.contains(&it.id()));
        let strays: Vec<_> =
            strays.map(|it| (it.condition().clone(), it.sources()[0].clone())).collect();
        let (conditions, stats, mut log) = self.body.parts(turn);
        let let_go = |(condition, source): (ConditionId, Source)| {
            Repair::changed(
                &condition,
                "held instances",
                conditions.let_go(source, stats, &mut log) as f64,
                0,
            )
        };
        strays.into_iter().filter_map(let_go).collect()
    }

    /// Brings what conditions, levels and nodes grant in line with the rules.
    fn repair_grants(&mut self, turn: &mut Turn<'_>) -> Vec<Repair> {
        let grants = |actor: &Self| -> BTreeSet<(AbilityId, Source)> {
            actor
                .abilities
                .grants()
                .map(|(ability, source, _)| (ability.clone(), source.clone()))
                .collect()
        };
        let (before, rules) = (grants(self), self.rules().clone());
        for (ability, source) in &before {
            if matches!(source, Source::Condition(id) if !rules.tables.condition_wiring.contains(id.as_str()))
            {
                let (abilities, mut host) = self.split(turn);
                _ = abilities.revoke(ability, source, &mut host);
            }
        }
        self.follow_earned_grants(turn);
        while self.follow_one_grant(turn) {}

        let after = grants(self);
        let lost = before
            .difference(&after)
            .map(|(id, source)| Repair::new(id, Repaired::Revoked(source.clone())));
        let gained = after
            .difference(&before)
            .map(|(id, source)| Repair::new(id, Repaired::Granted(source.clone())));
        lost.chain(gained).collect()
    }

    /// An ability that was started with no target, and now needs one, would hit its own user.
    fn stop_the_unaimed(&mut self, turn: &mut Turn<'_>) -> Vec<Repair> {
        let unaimed = self.abilities.iter().filter(|it| {
            matches!(it.phase(), AbilityPhase::Casting | AbilityPhase::Active)
                && self.rules().hits().get(it.id()).is_some_and(HitDefinition::needs_target)
                && !self.body.aims.contains(it.id())
        });
        let unaimed: Vec<_> = unaimed.map(|it| it.id().clone()).collect();
        let (abilities, mut host) = self.split(turn);
        unaimed.iter().for_each(|id| _ = abilities.cancel(id, CancelCause::Forced, &mut host));
        unaimed.iter().map(|id| Repair::new(id, Repaired::Stopped)).collect()
    }
}

impl SavedActor {
    /// What the repairs have made due is left to settle.
    pub(crate) fn load(
        &self,
        rules: &Rules,
        now: Time,
        turn: &mut Turn<'_>,
    ) -> (Actor, Vec<Repair>) {
        let (mut actor, first) =
            (Actor::blank(rules, self.public.id, ActorRng::load(self.rng), now), turn.events.len());
        let targets = self.targets.iter().filter(|(ability, _)| rules.hits().contains(ability));
        actor.body.aims = targets.map(|(ability, target)| (ability, *target)).collect();
        actor.body.loot_memory = self.loot_memory.clone();
        rules.respell_memory(&mut actor.body.loot_memory);

        let mut repairs = actor.take_on(&self.public, turn);
        repairs.extend(actor.stop_the_unaimed(turn));
        actor.follow_up(first, turn);
        (actor, repairs)
    }
}

impl PublicState {
    /// An actor to look at, with a generator that tells nothing of the real one.
    pub(crate) fn resolve(&self, rules: &Rules, now: Time) -> Actor {
        let mut actor = Actor::blank(rules, self.id, ActorRng::load([0; 4]), now);
        actor.take_on(self, &mut Turn::new(&mut Vec::new(), &mut Vec::new(), &()));
        actor
    }
}
