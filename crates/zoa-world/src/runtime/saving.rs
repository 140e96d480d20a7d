//! Saves what an actor keeps for its mechanics, and builds it again under rules that may have changed.

use zoa_abilities::AbilityHost;
use zoa_stats::kind::Resource;
use zoa_stats::{Checksum, IdKind, IdMap, Repair, Repaired, ResourceId, StatSave, Time};

use super::applying::as_period;
use super::carried::Holding;
use super::lending::lend_all;
use super::notes::Note;
use super::orders::{Order, OrderKind};
use super::pools::Watch;
use super::scope::{Instance, Scope, This};
use super::sight::Frame;
use super::trigger_memory::Memories;
use crate::plans::Plans;
use crate::saves::sections::{ActorSection, SavedOrder, SavedWatch};
use crate::turn::Turn;
use crate::{Actor, ActorRng};

impl Actor {
    pub(crate) fn sections(&self) -> Vec<ActorSection> {
        let Some(state) = &self.state else { return Vec::new() };
        let now = self.now();
        let mut sections = Vec::new();
        sections.extend(state.standing.own_team.clone().map(ActorSection::Team));
        if let Some(plans) = self.rules.plans() {
            sections.push(ActorSection::Rng(state.chances.rng.save()));
            let watches = state.standing.pools.watches.iter();
            let watches = watches.map(|it| SavedWatch {
                seen: it.seen,
                from: it.from,
                rests: it.rests - now,
            });
            if !plans.watched.is_empty() {
                sections.push(ActorSection::Pools(plans.watched.iter().zip(watches).collect()));
            }
            let triggers = state.chances.memories.save(plans, now);
            if !triggers.is_empty() {
                sections.push(ActorSection::Triggers(triggers));
            }
        }
        if !state.orders.list.is_empty() {
            let orders = state.orders.list.iter().map(|order| order.save(now));
            sections.push(ActorSection::Orders(orders.collect()));
        }
        if !self.equipment().is_empty() {
            sections.push(ActorSection::Equipment(self.equipment().save()));
        }
        sections
    }

    /// Adds what its [`sections`](Self::sections) would hold.
    pub(crate) fn add_sections_to(&self, sum: &mut Checksum) {
        let now = self.now();
        sum.add(self.state.as_ref().and_then(|state| state.standing.own_team.as_ref()));
        if let Some(state) = self.state.as_ref().filter(|_| self.rules.plans().is_some()) {
            state.chances.rng.add_to(sum);
            for watch in &state.standing.pools.watches {
                sum.add_amounts([watch.seen, watch.from]);
                sum.add(watch.rests - now);
            }
            state.chances.memories.add_to(now, sum);
        }
        sum.add_each(self.orders(), |sum, order| sum.add(order.save(now)));
        self.equipment().add_to(sum);
    }

    /// The last step of a load: its stats, with every formula worked out before the pools come back.
    pub(crate) fn load_stats(
        &mut self,
        saved: &StatSave,
        sections: &[ActorSection],
        turn: &mut Turn<'_>,
    ) -> Vec<Repair> {
        let mut later = Vec::new();
        let watches = self.load_sections(sections, turn.plans, &mut later);
        let Some(plans) = turn.plans else {
            let mut repairs = self.stats.load_declared(saved, |_| {});
            repairs.extend(later);
            return repairs;
        };

        self.carry_anew(plans, turn);
        let now = self.now();
        let watch = |id: &ResourceId| {
            let mut watch = Watch::new(self.stats.resource(id)?);
            let held = saved.held(id).unwrap_or(watch.seen);
            let own = watches.get(id).copied();
            let own = own.unwrap_or(SavedWatch { seen: held, from: held, rests: Time::ZERO });
            watch.seen = own.seen;
            watch.from = own.from;
            watch.rests = now + own.rests.min(Time::MILLISECOND);
            Some(watch)
        };
        let watches = plans.watched.iter().filter_map(watch).collect();
        self.state_mut().standing.pools.watches = watches;

        let frame = Frame {
            id: self.id(),
            rules: &self.rules,
            conditions: &self.conditions,
            abilities: self.abilities.view(),
            progression: &self.progression,
            unit: self.unit.as_ref(),
            standing: Frame::standing_of(&self.state),
        };
        let mut repairs = self.stats.load_declared(saved, |stats| lend_all(frame, stats, plans));
        self.resume_watches(saved, &repairs, plans);
        self.catch_up(turn);
        repairs.extend(later);
        repairs
    }

    fn load_sections(
        &mut self,
        sections: &[ActorSection],
        plans: Option<&Plans>,
        repairs: &mut Vec<Repair>,
    ) -> IdMap<Resource, SavedWatch> {
        let now = self.now();
        let mut watches = IdMap::new();
        for section in sections {
            match section {
                ActorSection::Team(team) => self.state_mut().standing.own_team = Some(team.clone()),
                ActorSection::Rng(words) if plans.is_some() => {
                    self.state_mut().chances.rng = ActorRng::load(*words);
                }
                ActorSection::Rng(_) => {}
                ActorSection::Pools(saved) => watches = saved.clone(),
                ActorSection::Triggers(saved) => {
                    self.state_mut().chances.memories = Memories::load(saved, plans, now, repairs);
                }
                ActorSection::Orders(saved) => self.load_orders(saved, repairs),
                // It is on already, since abilities rest on it.
                ActorSection::Equipment(_) => {}
            }
        }
        watches
    }

    fn load_orders(&mut self, saved: &[SavedOrder], repairs: &mut Vec<Repair>) {
        let now = self.now();
        for order in saved {
            match self.rules.abilities().get_key_value(&order.ability) {
                Some((ability, _)) => {
                    let order = Order::load(order, ability.clone(), now);
                    self.state_mut().orders.give(order);
                }
                None => {
                    // It may have had an order of each kind.
                    let repair = Repair::new(&order.ability, Repaired::OrderEnded);
                    if !repairs.contains(&repair) {
                        repairs.push(repair);
                    }
                }
            }
        }
        self.state_mut().orders.reschedule();
    }

    /// Puts in force each carrier that it has. None hears its `start`, since a load is deaf.
    fn carry_anew(&mut self, plans: &Plans, turn: &mut Turn<'_>) {
        let mut notes = vec![Note::Spawned];
        for (place, ability) in self.abilities.view().places() {
            notes.push(Note::Granted {
                ability: ability.id().clone(),
                place,
                rank: Some(ability.rank()),
            });
        }
        let bought = self.progression.purchases();
        notes.extend(
            bought.map(|it| {
                Note::Progress(zoa_progression::ProgressionEvent::Bought(it.node, it.rank))
            }),
        );
        notes.extend(self.follow_equipment(plans));

        let (abilities, mut host) = self.abilities_and_host(turn);
        let Some((mut upkeep, conditions)) = host.upkeep(abilities.view()) else { return };
        for note in notes {
            upkeep.take_note(note, conditions);
        }
        for instance in conditions.iter().filter(|it| it.is_in_force()) {
            if let Some(carrier) =
                plans.conditions.get(instance.condition()).and_then(|it| it.carrier)
            {
                upkeep
                    .state
                    .standing
                    .carried
                    .add(Holding::of_instance(instance.id(), carrier), plans);
            }
        }
    }

    /// A pool that a patch has changed, or brought, is seen exactly. The others go on as they were.
    fn resume_watches(&mut self, saved: &StatSave, repairs: &[Repair], plans: &Plans) {
        let standing = &mut self.state.get_or_insert_default().standing;
        for (watch, id) in standing.pools.watches.iter_mut().zip(&plans.watched) {
            let Some(pool) = self.stats.resource(id) else { continue };
            let is_repaired = repairs.iter().any(|it| it.kind == Resource::NAME && *id == it.id);
            watch.cap = pool.max;
            watch.rate = pool.regen;
            if is_repaired || saved.held(id).is_none() || watch.from > pool.max {
                watch.see(pool);
            }
        }
        standing.is_stale = true;
    }

    /// What a patch has left to work out, now that its stats are whole. It adds to `repairs`.
    pub(crate) fn fit_to_mechanics(&mut self, repairs: &mut Vec<Repair>, turn: &mut Turn<'_>) {
        if let Some(plans) = turn.plans {
            self.give_missing_periods(plans, turn);
            self.renew_held_magnitudes(repairs, turn);
            self.follow_max_charges(repairs, turn);
        }
        if !repairs.is_empty() {
            // Its gates may be open now, with no action to come that would try them.
            let soon = self.now() + Time::MILLISECOND;
            if let Some(state) = &mut self.state {
                for order in &mut state.orders.list {
                    order.wakes = order.wakes.min(soon);
                }
                state.orders.reschedule();
            }
        }
    }

    /// For instances whose `tick_every` has become a formula.
    fn give_missing_periods(&mut self, plans: &Plans, turn: &Turn<'_>) {
        let sight = self.sight(turn.others, plans);
        let lacking = self.conditions.iter().filter(|it| it.tick_every().is_none());
        let periods = lacking.filter_map(|instance| {
            let formula = plans.conditions.get(instance.condition())?.tick_every.as_ref()?;
            let this = This::of_instance(Instance::Held(instance.id()));
            Some((instance.id(), as_period(formula.value(&mut Scope::new(&sight, this)))))
        });
        for (instance, period) in periods.collect::<Vec<_>>() {
            self.conditions.set_period(instance, period);
        }
    }

    /// Conditions that the load has put on anew were held before any formula could be worked out.
    fn renew_held_magnitudes(&mut self, repairs: &[Repair], turn: &mut Turn<'_>) {
        let anew = repairs
            .iter()
            .filter(|it| matches!(it.outcome, Repaired::HeldAnew | Repaired::Granted(_)));
        for repair in anew {
            let (abilities, mut host) = self.abilities_and_host(turn);
            abilities.follow_held_magnitudes(repair.id.as_str(), &mut host);
            host.catch_up(abilities.view());
        }
    }

    fn follow_max_charges(&mut self, repairs: &mut Vec<Repair>, turn: &mut Turn<'_>) {
        let before: Vec<_> = self.abilities.iter().map(|ability| ability.charges()).collect();
        let (abilities, mut host) = self.abilities_and_host(turn);
        abilities.follow_speeds(&mut host);
        for (ability, before) in self.abilities.iter().zip(before) {
            repairs.extend(Repair::changed(ability.id(), "charges", before, ability.charges()));
        }
    }
}

impl Order {
    fn save(&self, now: Time) -> SavedOrder {
        SavedOrder {
            ability: self.ability.clone(),
            target: self.target,
            lapses_in: match self.kind {
                OrderKind::Queued { until } => Some(until - now),
                OrderKind::Repeating => None,
            },
            rests: self.rests - now,
            wakes_in: (self.wakes - now).finite(),
        }
    }

    fn load(saved: &SavedOrder, ability: zoa_abilities::AbilityId, now: Time) -> Self {
        let kind = saved
            .lapses_in
            .map_or(OrderKind::Repeating, |it| OrderKind::Queued { until: now + it });
        Self {
            rests: now + saved.rests.min(Time::MILLISECOND),
            wakes: now.after(saved.wakes_in).min(now.after(saved.lapses_in)),
            ..Self::new(ability, saved.target, kind)
        }
    }
}
