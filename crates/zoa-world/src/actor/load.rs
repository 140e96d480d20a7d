//! Saving an actor, and loading it against rules that may have changed.

use std::collections::BTreeSet;
use std::hash::Hasher;

use zoa_abilities::{AbilityId, AbilityInstance, AbilityPhase, AbilitySet, CancelCause};
use zoa_conditions::ConditionSet;
use zoa_progression::Progression;
use zoa_stats::saving::Format;
use zoa_stats::{Checksum, Repair, Repaired, Source, Time};

use super::Actor;
use crate::saves::sections::{self, ActorSection};
use crate::saves::{PublicState, SavedActor, format_1};
use crate::turn::{Queue, Turn};
use crate::{ActorRng, ActorSave, Event, EventKind, LoadReport, Rules};

impl Actor {
    /// Saves it.
    pub fn save(&self) -> ActorSave {
        let actor = self.saved();
        let sections = self.sections();
        let own_format = (!sections.is_empty()).then_some(sections::FORMAT);
        let format = Format::holding(actor.public.formats().into_iter().chain(own_format));
        let sections = format.sections(sections);
        ActorSave(format_1::ActorSave { format, now: self.now(), actor, sections })
    }

    /// Loads an actor that stands alone, under rules that may have changed. Under the same rules it
    /// raises no event, and goes on exactly as the saved one would have.
    pub fn load(rules: &Rules, save: &ActorSave, events: &mut Vec<Event>) -> (Self, LoadReport) {
        let mut queue = Queue::default();
        let turn = &mut Turn::new(save.id(), &(), rules.plans(), &mut queue, events);
        let mut report = LoadReport::default();
        let mut actor =
            Self::from_saved(rules, &save.0.actor, save.sections(), save.0.now, &mut report, turn);
        actor.settle_alone(turn);
        (actor, report)
    }

    /// Goes on under other rules, as if saved and loaded. Its [`DamageRule`](crate::DamageRule)
    /// stays, unless the new rules have one.
    pub fn reload(&mut self, rules: &Rules, events: &mut Vec<Event>) -> LoadReport {
        let rules = rules.replacing(self.rules());
        let (mut loaded, report) = Self::load(&rules, &self.save(), events);
        loaded.continue_revisions(self);
        *self = loaded;
        report
    }

    /// A number that differs if any of its state does, and is the same on every platform.
    pub fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        self.add_to(&mut sum);
        sum.finish()
    }

    /// Adds what its save would hold.
    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { id, unit, stats, conditions, abilities, progression, .. } = self;
        sum.add((id, unit, self.now()));
        stats.add_to(sum);
        conditions.add_to(sum);
        abilities.add_to(sum);
        progression.add_to(sum);
        self.rng.add_to(sum);
        self.loot_memory.add_to(sum);
        sum.add_each(&self.targets, Checksum::add);
        self.add_sections_to(sum);
    }

    /// Counts its changes on from an earlier state of itself, so that a HUD still finds what has changed.
    pub(crate) fn continue_revisions(&mut self, earlier: &Self) {
        self.stats.continue_revisions(earlier.stats());
    }

    pub(crate) fn saved(&self) -> SavedActor {
        SavedActor {
            public: self.public(),
            rng: self.rng.save(),
            loot_memory: self.loot_memory.clone(),
            targets: self.targets.clone(),
        }
    }

    fn public(&self) -> PublicState {
        PublicState {
            id: self.id(),
            unit: self.unit.clone(),
            stats: self.stats().save(),
            conditions: self.conditions().save(),
            abilities: self.abilities.save(),
            progression: self.progression().save(),
        }
    }

    /// What the repairs have made due is left to settle.
    pub(crate) fn from_saved(
        rules: &Rules,
        saved: &SavedActor,
        sections: &[ActorSection],
        now: Time,
        report: &mut LoadReport,
        turn: &mut Turn<'_>,
    ) -> Self {
        let saved = rules.renamed(saved);
        let mut sections = sections.to_vec();
        for section in &mut sections {
            section.rename(rules.renames());
        }
        let mut actor = Self::blank(rules, saved.public.id, ActorRng::load(saved.rng), now);
        let targets = saved.targets.iter().filter(|(ability, _)| rules.keeps_target_of(ability));
        actor.targets = targets.map(|(ability, target)| (ability, *target)).collect();
        actor.loot_memory = saved.loot_memory.clone();
        rules.rename_loot_memory(&mut actor.loot_memory);

        turn.set_deaf(true);
        let worn = actor.load_equipment(&sections, turn);
        let mut repairs = worn.repairs;
        repairs.extend(actor.load_public(rules, &saved.public, &sections, turn));
        repairs.extend(actor.stop_the_unaimed(turn));
        actor.fit_to_mechanics(&mut repairs, turn);
        actor.follow_up(turn);
        turn.set_deaf(false);
        report.add(actor.id(), repairs, worn.returned.into_iter().map(|(_, item)| item));
        actor
    }

    /// All that lends modifiers comes back before the pools do, so that no cap dips on the way.
    pub(super) fn load_public(
        &mut self,
        rules: &Rules,
        saved: &PublicState,
        sections: &[ActorSection],
        turn: &mut Turn<'_>,
    ) -> Vec<Repair> {
        // No formula is worked out on half an actor.
        let plans = turn.plans.take();
        let mut repairs = self.load_lenders(rules, saved, turn);
        repairs.extend(self.let_go_of_strays(turn));
        repairs.extend(self.repair_grants(turn));
        turn.plans = plans;
        repairs.extend(self.load_stats(&saved.stats, sections, turn));
        repairs
    }

    /// Its unit, progression, conditions and abilities.
    pub(super) fn load_lenders(
        &mut self,
        rules: &Rules,
        saved: &PublicState,
        turn: &mut Turn<'_>,
    ) -> Vec<Repair> {
        let now = self.now();
        let mut repairs = Vec::new();
        self.load_unit(saved, &mut repairs);

        let mut raised = Vec::new();
        let (progression, more) = Progression::load(
            rules.progression(),
            &saved.progression,
            &mut self.stats,
            &mut raised,
        );
        self.progression = progression;
        repairs.extend(more);
        for event in raised {
            turn.write(now, || EventKind::Progression(event));
        }

        let (conditions, more) =
            ConditionSet::load(rules.conditions(), &saved.conditions, now, &mut self.stats, turn);
        self.conditions = conditions;
        if rules.plans().is_some() {
            self.conditions.keep_departed();
        }
        repairs.extend(more);

        let (_, mut host) = self.abilities_and_host(turn);
        let (abilities, more) =
            AbilitySet::load(|id| rules.abilities().get(id), &saved.abilities, &mut host);
        self.abilities = abilities;
        repairs.extend(more);
        repairs
    }

    fn load_unit(&mut self, saved: &PublicState, repairs: &mut Vec<Repair>) {
        let unit = saved.unit.as_ref().and_then(|unit| self.rules().units().get(unit));
        self.unit = unit.map(|unit| unit.id().clone());
        self.preset_bases();
        if let Some(gone) = saved.unit.as_ref().filter(|_| self.unit.is_none()) {
            repairs.push(Repair::new(gone, Repaired::Dropped));
            // Its numbers become the actor's own. A stat that is gone too is reported later.
            for (stat, base) in saved.stats.presets() {
                if self.check_set_base(stat, *base).is_ok() {
                    _ = self.stats.set_base(stat, *base);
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
        let mut repairs = Vec::new();
        for (condition, source) in strays {
            let removed = self.conditions.let_go(source, &mut self.stats, turn);
            repairs.extend(Repair::changed(&condition, "held instances", removed as f64, 0));
        }
        repairs
    }

    /// Brings what conditions, items, levels and nodes grant in line with the rules.
    fn repair_grants(&mut self, turn: &mut Turn<'_>) -> Vec<Repair> {
        let grants = |actor: &Self| -> BTreeSet<(AbilityId, Source)> {
            actor
                .abilities
                .grants()
                .map(|(ability, source, _)| (ability.clone(), source.clone()))
                .collect()
        };
        let before = grants(self);
        self.revoke_orphaned_grants(turn);
        self.follow_earned_grants(turn);
        self.follow_worn_grants(turn);
        self.follow_condition_grants(turn);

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
                && self.rules().effect_needs_target(it.id())
                && !self.targets.contains(it.id())
        });
        let unaimed: Vec<_> = unaimed.map(|it| it.id().clone()).collect();
        let (abilities, mut host) = self.abilities_and_host(turn);
        let mut repairs = Vec::new();
        for id in &unaimed {
            // It is busy, and no policy stops a forced cancel.
            _ = abilities.cancel(id, CancelCause::Forced, &mut host);
            repairs.push(Repair::new(id, Repaired::Stopped));
        }
        repairs
    }
}
