//! Making a list of effects on its owner: rows for self happen, and the others become hits.

use rand_core::Rng;
use smallvec::SmallVec;
use zoa_abilities::AbilityId;
use zoa_stats::ActorId;
use zoa_stats::amount::equal;
use zoa_stats::fault::MAX_COUNT;

use super::doing::{Pace, Run};
use super::parcel::{Cast, Contents, Maker, Parcel, Rows};
use super::scope::This;
use crate::compiler::MAX_REPEAT;
use crate::mechanics::{CarrierId, Recipient};
use crate::plans::{Group, List, Plans, Row};
use crate::turn::Turn;
use crate::{Actor, Cause, Delivery, EventKind};

/// The rows of one list that have the same address are one hit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Address {
    Direct { repeat: u32, recipient: ActorId },
    Manual { repeat: u32, to: Recipient },
}

/// The hits that a list has made so far.
#[derive(Default)]
struct Made {
    /// Sorted, each with its position in the queue or among `manual`.
    addresses: SmallVec<[(Address, usize); 4]>,
    manual: Vec<Parcel>,
}

impl Actor {
    /// Makes the effects of an ability that has just fired or ticked, if one has, and lets it go on.
    #[inline]
    pub(crate) fn make_firing(&mut self, turn: &mut Turn<'_>) {
        if let Some(plans) = turn.plans
            && let Some(ability) = turn.pending().firing.take()
        {
            self.fire(&ability, plans, turn);
        }
    }

    fn fire(&mut self, ability: &AbilityId, plans: &Plans, turn: &mut Turn<'_>) {
        self.catch_up(turn);
        let Some((instance, plan)) = self.ability(ability).zip(plans.abilities.get(ability)) else {
            return;
        };
        let this = This { power: instance.power(), ..This::at_rank(instance.rank()) };
        let ticks = instance.definition().ticks();
        let cause = Cause::Ability(ability.clone());
        let aimed_at = self.targets.get(ability).copied();
        let mut run = Run {
            target: aimed_at.or(Some(self.id())),
            aimed_at,
            pace: Pace::Firing,
            ..Run::new(self.id(), &cause, &plan.names, this, plans)
        };
        self.make_ability(ability, &plan.effects, &mut run, turn);
        if !ticks {
            let (abilities, mut host) = self.abilities_and_host(turn);
            abilities.end_firing(ability, &mut host);
        }
    }

    /// Makes an ability's effects on a recipient, with no gate, cost or phase.
    pub(super) fn cast(
        &mut self,
        ability: &AbilityId,
        recipient: ActorId,
        cast: &Cast,
        pace: Pace,
        turn: &mut Turn<'_>,
    ) {
        let Some(plans) = turn.plans else { return };
        let Some((ability, plan)) = plans.abilities.get_key_value(ability) else { return };
        let causes = &mut turn.pending().causes;
        let line = causes.line;
        if !causes.may_go_deeper() {
            return turn.report_runaway(self.now(), ability.clone().into(), None);
        }
        causes.go_deeper(None);

        let cause = Cause::Ability(ability.clone());
        let names = cast.names.with(&plan.names);
        let this = This::at_rank(self.rank_or_first(ability));
        let mut run = Run {
            credit: cast.credit,
            target: Some(recipient),
            aimed_at: Some(recipient),
            is_triggered: cast.is_triggered,
            pace,
            ..Run::new(self.id(), &cause, &names, this, plans)
        };
        self.make_ability(ability, &plan.effects, &mut run, turn);
        turn.pending().causes.line = line;
    }

    fn make_ability(
        &mut self,
        ability: &AbilityId,
        effects: &List,
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) {
        let mut made = Made::default();
        if let Some(definition) = self.rules.hits().get(ability) {
            let (address, target) = match (self.rules.delivery(definition.delivery), run.target) {
                (Delivery::Direct, Some(recipient)) => {
                    (Address::Direct { repeat: 0, recipient }, Some(recipient))
                }
                _ => (Address::Manual { repeat: 0, to: Recipient::Target }, run.aimed_at),
            };
            let mut parcel = self.parcel(address, target, run, turn);
            let Parcel { hit, contents, .. } = &mut *parcel;
            let This { rank, power, .. } = run.this;
            if self.rules.is_predicting() {
                hit.foresee(definition, rank, &self.stats);
            } else if let Contents::Rows(rows) = contents {
                let crit = hit.roll(definition, rank, power, &self.stats, &mut self.rng);
                rows.maker.crit = crit.filter(|_| run.plans.adjusts_crits);
            }
            made.add(address, parcel, turn);
        }
        self.make_rows(effects, &mut made, run, turn);
    }

    #[inline]
    pub(super) fn make_list(&mut self, list: &List, run: &mut Run<'_>, turn: &mut Turn<'_>) {
        self.make_rows(list, &mut Made::default(), run, turn);
    }

    /// `made` may already have an ability's `damage`, `restore` and `target_conditions`, as far as they
    /// are plain.
    fn make_rows(&mut self, list: &List, made: &mut Made, run: &mut Run<'_>, turn: &mut Turn<'_>) {
        run.make_room_for_lets(list.lets);
        for position in list.rows.clone() {
            if self.make_row(position, made, run, turn).is_none() {
                turn.report_runaway(self.now(), run.carrier(), run.on);
                break;
            }
        }
        if !made.manual.is_empty() {
            for (number, parcel) in (0..).zip(made.manual.drain(..)) {
                self.hand_over(parcel, number, turn);
            }
        }
    }

    /// `None` if its first cause may make no more.
    fn make_row(
        &mut self,
        position: usize,
        made: &mut Made,
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) -> Option<()> {
        let plans = run.plans;
        let row = &plans.rows[position];
        if row.repeat.is_some() || row.first.is_some() || row.lowest.is_some() {
            self.work_out_lets(&row.body, run, turn);
        }
        let counts = [&row.repeat, &row.first, &row.lowest];
        if self.cannot_foresee(run, turn, |scope| scope.rolls_any(counts)) {
            return Some(());
        }
        let repeats = match &row.repeat {
            Some(times) => self.work_out(run, turn, |scope| times.count(MAX_REPEAT, scope)),
            None => 1,
        };
        for repeat in 0..repeats {
            if row.to == Recipient::Owner {
                turn.pending().causes.may_make().then_some(())?;
                self.do_row(&row.body, run, turn);
                self.after_row(run.pace, turn);
            } else if row.is_manual && !self.rules.is_simulating() {
                let aimed_at = match row.to {
                    Recipient::Target if run.target.is_none() => continue,
                    Recipient::Target => run.aimed_at,
                    Recipient::Source => Some(self.work_out(run, turn, |scope| scope.source())),
                    _ => None,
                };
                let address = Address::Manual { repeat, to: row.to };
                self.add_to_hit(position, address, aimed_at, made, run, turn)?;
            } else if row.to == Recipient::Target {
                let Some(recipient) = run.target else { continue };
                let address = Address::Direct { repeat, recipient };
                self.add_to_hit(position, address, Some(recipient), made, run, turn)?;
            } else {
                for recipient in self.recipients(row, run, turn) {
                    let address = Address::Direct { repeat, recipient };
                    self.add_to_hit(position, address, Some(recipient), made, run, turn)?;
                }
            }
        }
        Some(())
    }

    #[inline(never)]
    fn recipients(
        &mut self,
        row: &Row,
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) -> SmallVec<[ActorId; 4]> {
        let group = match row.to {
            Recipient::Enemies => Group::Enemies,
            Recipient::Allies => Group::Allies,
            Recipient::Source => {
                return [self.work_out(run, turn, |it| it.source())].into_iter().collect();
            }
            _ => return run.target.into_iter().collect(),
        };
        self.work_out(run, turn, |scope| {
            let sight = scope.sight;
            let most = row.first.as_ref().map_or(MAX_COUNT, |first| first.count(MAX_COUNT, scope));
            let mut members = SmallVec::<[(f64, u64, ActorId); 8]>::new();
            sight.for_each_in(group, &sight.me, |id| {
                members.push((0.0, sight.others.spawn_order(id), id))
            });
            members.sort_unstable_by_key(|(_, spawned, _)| *spawned);
            if let Some(lowest) = &row.lowest {
                for (value, _, id) in &mut members {
                    scope.target = Some(*id);
                    *value = lowest.value(scope);
                }
                members.sort_by(|a, b| a.0.total_cmp(&b.0));
                for tied in members.chunk_by_mut(|a, b| equal(a.0, b.0)) {
                    tied.sort_unstable_by_key(|(_, spawned, _)| *spawned);
                }
            }
            members.iter().take(most as usize).map(|(_, _, id)| *id).collect()
        })
    }

    fn add_to_hit(
        &mut self,
        position: usize,
        address: Address,
        target: Option<ActorId>,
        made: &mut Made,
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) -> Option<()> {
        turn.pending().causes.may_make().then_some(())?;
        let row = &run.plans.rows[position];
        let place = match made.find(address) {
            Some(place) => place,
            None => {
                let parcel = self.parcel(address, target, run, turn);
                made.add(address, parcel, turn)
            }
        };

        let (sight, chances) = self.sight_and_chances(turn.others, run.plans);
        let parcel = match address {
            Address::Direct { .. } => &mut turn.pending().parcels[place],
            Address::Manual { .. } => &mut made.manual[place],
        };
        if let Contents::Rows(rows) = &mut parcel.contents {
            if rows.rows.is_empty() {
                let seed = chances.rng.next_u64();
                rows.maker.seed = [seed as u32, (seed >> 32) as u32];
            }
            if row.reads_teams {
                rows.maker.team = sight.me.frame.team().cloned();
            }
            let scope = run.scope(&sight, &mut chances.rng);
            for (_, reading) in &row.keeps {
                rows.kept.push(scope.read(reading));
            }
            rows.rows.push(position);
        }
        Some(())
    }

    /// A hit with no parts yet.
    fn parcel(
        &self,
        address: Address,
        target: Option<ActorId>,
        run: &Run<'_>,
        turn: &mut Turn<'_>,
    ) -> Box<Parcel> {
        let delivery = match address {
            Address::Direct { .. } => Delivery::Direct,
            Address::Manual { .. } => Delivery::Manual,
        };
        let pending = turn.pending();
        let mut parcel = pending.parcels.spare(Parcel::blank);
        parcel.hit.reuse(run.credit, run.cause.as_ability(), target, delivery);
        parcel.line = pending.causes.line;
        parcel.contents = Contents::Rows(Rows {
            maker: Maker {
                owner: self.id(),
                team: None,
                cause: run.cause.clone(),
                rank: run.this.rank,
                power: run.this.power,
                is_triggered: run.is_triggered,
                seed: [0; 2],
                crit: None,
            },
            names: run.names.clone(),
            rows: SmallVec::new(),
            kept: SmallVec::new(),
            own: None,
        });
        parcel
    }

    /// Gives the game a hit to deliver. `number` is its place among the manual hits of its list.
    pub(crate) fn hand_over(&self, parcel: Parcel, number: u32, turn: &mut Turn<'_>) {
        let hit = parcel.into_hit(number, &self.rules, &turn.pending().causes);
        turn.write(self.now(), || EventKind::Hit(Box::new(hit)));
    }
}

impl Made {
    fn find(&self, address: Address) -> Option<usize> {
        let found = self.addresses.binary_search_by_key(&address, |(other, _)| *other);
        found.ok().map(|position| self.addresses[position].1)
    }

    /// A direct hit takes its place in the queue at once. Nothing lands until the list is made, so
    /// later rows find it there.
    #[inline]
    fn add(&mut self, address: Address, parcel: Box<Parcel>, turn: &mut Turn<'_>) -> usize {
        let place = match address {
            Address::Direct { .. } => {
                let parcels = &mut turn.pending().parcels;
                parcels.push(parcel);
                parcels.len() - 1
            }
            Address::Manual { .. } => {
                self.manual.push(*parcel);
                self.manual.len() - 1
            }
        };
        if self.addresses.last().is_none_or(|(last, _)| *last < address) {
            self.addresses.push((address, place));
        } else {
            let position = self.addresses.partition_point(|(other, _)| *other < address);
            self.addresses.insert(position, (address, place));
        }
        place
    }
}

impl Run<'_> {
    /// The ability or the carrier whose list it is.
    pub(super) fn carrier(&self) -> CarrierId {
        match self.cause {
            Cause::Trigger(carrier) => carrier.clone(),
            other => other.as_ability().into(),
        }
    }
}
