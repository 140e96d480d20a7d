//! What a row does to the actor whose turn it is.

use smallvec::SmallVec;
use zoa_abilities::{AbilityId, AbilityInstance, AbilityPhase, CancelCause};
use zoa_conditions::{Application, ConditionInstance, ConditionName};
use zoa_formulas::Values;
use zoa_stats::amount::{Plain, add, mul};
use zoa_stats::fault::MAX_COUNT;
use zoa_stats::{ActorId, ResourceId, Source, Time};

use super::foresight::UNKNOWN;
use super::hearing::{Happening, hear};
use super::parcel::{Cast, Contents};
use super::scope::{Facts, Kept, Scope, This};
use super::sight::{Sight, is_from};
use crate::mechanics::On;
use crate::plans::{ApplyPlan, Body, NameSet, Num, Part, Plans, Sum};
use crate::turn::Turn;
use crate::{Actor, ActorRng, Cause, EventKind, SignalId};

/// What counts as one action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Of a landing hit.
    EachPart,
    /// Of a trigger. Its events join the end of the line that is being answered.
    EachRow,
    /// All of an ability's rows for self, though caps follow each.
    Firing,
    /// All that the game does together.
    Batch,
}

/// A list that is being made, or a hit that is landing.
pub(super) struct Run<'a> {
    pub(super) plans: &'a Plans,
    pub(super) owner: ActorId,
    /// Who counts as the attacker, the giver or the sender.
    pub(super) credit: ActorId,
    pub(super) cause: &'a Cause,
    pub(super) names: &'a NameSet,
    pub(super) this: This,
    /// What its trigger heard, if it has one.
    pub(super) on: Option<On>,
    pub(super) facts: Option<&'a Facts>,
    /// `None` if rows for the target go nowhere. `target.` then reads the owner.
    pub(super) target: Option<ActorId>,
    /// What the game is told of the target, with a manual hit.
    pub(super) aimed_at: Option<ActorId>,
    pub(super) is_triggered: bool,
    pub(super) pace: Pace,
    pub(super) lets: SmallVec<[f64; 4]>,
    /// These two are a landing hit's. A list reads its owner, and rolls from the owner's stream.
    pub(super) kept: Option<Kept<'a>>,
    pub(super) rng: Option<ActorRng>,
}

impl<'a> Run<'a> {
    #[inline]
    pub(super) fn new(
        owner: ActorId,
        cause: &'a Cause,
        names: &'a NameSet,
        this: This,
        plans: &'a Plans,
    ) -> Self {
        Self {
            plans,
            owner,
            credit: owner,
            cause,
            names,
            this,
            on: None,
            facts: None,
            target: None,
            aimed_at: None,
            is_triggered: false,
            pace: Pace::EachPart,
            lets: SmallVec::new(),
            kept: None,
            rng: None,
        }
    }

    #[inline(always)]
    pub(super) fn make_room_for_lets(&mut self, count: usize) {
        if self.lets.len() != count {
            self.lets.resize(count, 0.0);
        }
    }

    #[inline]
    pub(super) fn scope<'s>(
        &'s mut self,
        sight: &'s Sight<'s>,
        stream: &'s mut ActorRng,
    ) -> Scope<'s> {
        Scope {
            owner: self.owner,
            target: self.target.or(Some(self.owner)),
            facts: self.facts,
            lets: &self.lets,
            kept: self.kept,
            rng: Some(self.rng.as_mut().unwrap_or(stream)),
            ..Scope::new(sight, self.this)
        }
    }
}

impl Actor {
    /// Reads formulas as things stand now.
    #[inline]
    pub(super) fn work_out<T>(
        &mut self,
        run: &mut Run<'_>,
        turn: &Turn<'_>,
        read: impl FnOnce(&mut Scope<'_>) -> T,
    ) -> T {
        let (sight, chances) = self.sight_and_chances(turn.others, run.plans);
        read(&mut run.scope(&sight, &mut chances.rng))
    }

    pub(super) fn work_out_lets(&mut self, body: &Body, run: &mut Run<'_>, turn: &Turn<'_>) {
        for (position, number) in &body.lets {
            run.lets[*position] = self.work_out(run, turn, |scope| {
                if scope.cannot_foresee(|scope| scope.rolls(number)) {
                    UNKNOWN
                } else {
                    number.value(scope)
                }
            });
        }
    }

    /// Whether this is a prediction, and `is_rolled` says so.
    #[inline]
    pub(super) fn cannot_foresee(
        &mut self,
        run: &mut Run<'_>,
        turn: &Turn<'_>,
        is_rolled: impl FnOnce(&Scope<'_>) -> bool,
    ) -> bool {
        self.rules.is_predicting() && self.work_out(run, turn, |scope| is_rolled(scope))
    }

    pub(super) fn do_row(&mut self, body: &Body, run: &mut Run<'_>, turn: &mut Turn<'_>) {
        if !body.lets.is_empty() {
            self.work_out_lets(body, run, turn);
        }
        if self.cannot_foresee(run, turn, |scope| scope.rolls_for_row(body)) {
            return;
        }
        let is_sure = body.test.is_none() && body.chance.is_none();
        let happens = is_sure
            || self.work_out(run, turn, |scope| {
                body.test.as_ref().is_none_or(|test| test.holds(scope))
                    && comes_up(&body.chance, scope)
            });
        if !happens {
            for other in &body.otherwise {
                self.do_row(other, run, turn);
            }
            return;
        }
        for part in &body.parts {
            if self.cannot_foresee(run, turn, |scope| scope.rolls_for_part(part)) {
                continue;
            }
            self.do_part(part, &body.names, run, turn);
            self.after_part(run.pace, run.plans, turn);
        }
        for nested in &body.effects {
            self.do_row(nested, run, turn);
        }
    }

    #[inline]
    pub(super) fn after_part(&mut self, pace: Pace, plans: &Plans, turn: &mut Turn<'_>) {
        if pace == Pace::EachPart {
            let line = turn.pending().causes.line;
            self.rest_and_answer(plans, turn);
            turn.pending().causes.line = line;
        } else {
            self.catch_up(turn);
        }
    }

    #[inline]
    pub(super) fn after_row(&mut self, pace: Pace, turn: &mut Turn<'_>) {
        match pace {
            Pace::EachRow => self.rest(turn),
            Pace::Firing => {
                self.stats.settle_pools(turn);
                self.catch_up(turn);
            }
            Pace::EachPart | Pace::Batch => {}
        }
    }

    /// All the numbers of a part are read before any of it happens.
    fn do_part(&mut self, part: &Part, tags: &NameSet, run: &mut Run<'_>, turn: &mut Turn<'_>) {
        match part {
            Part::Damage { amount, damage_type, crit } => {
                self.deal(amount, damage_type.as_ref(), crit.as_ref(), tags, run, turn);
            }
            Part::Restore(amounts) => self.do_restore(amounts, tags, run, turn),
            Part::Remove(removals) => self.do_remove(removals, run, turn),
            Part::Apply(rows) => {
                self.do_apply(rows, run, turn);
            }
            Part::Extend { name, by } => {
                let seconds = self.work_out(run, turn, |scope| by.value(scope));
                self.conditions.extend(name, seconds, &mut self.stats, turn);
                self.mark_formulas_stale();
            }
            Part::ReduceCooldown { abilities, by } => {
                let by = self.work_out(run, turn, |scope| by.as_ref().map(|by| by.value(scope)));
                self.do_reduce_cooldown(abilities, by, turn);
            }
            Part::Interrupt(only) => self.do_interrupt(only.as_deref(), turn),
            Part::Xp(amounts) => {
                let values: SmallVec<[_; 2]> = self.work_out(run, turn, |scope| {
                    amounts.iter().map(|(_, it)| it.value(scope)).collect()
                });
                for ((track, _), amount) in amounts.iter().zip(values) {
                    // The rules define the track, and the amount is finite.
                    _ = self.progress(turn, |it, stats, raised| {
                        it.gain_xp(track, amount, stats, raised)
                    });
                }
            }
            Part::Cast(ability) => self.do_cast(ability, tags, run, turn),
            Part::Signal { name, value } => {
                let value = self.work_out(run, turn, |scope| value.value(scope));
                self.signal(name, value, Some(run.credit), turn);
            }
        }
    }

    #[inline(never)]
    fn do_apply(&mut self, rows: &[ApplyPlan], run: &mut Run<'_>, turn: &mut Turn<'_>) {
        let source = Source::Actor(run.credit);
        let mut applications = SmallVec::<[_; 2]>::new();
        self.work_out(run, turn, |scope| {
            for row in rows {
                if let Some(application) = row.application(&source, scope) {
                    applications.push(application);
                }
            }
        });
        self.apply_each(&applications, turn);
    }

    #[inline(never)]
    fn do_restore(
        &mut self,
        amounts: &[(ResourceId, Sum)],
        tags: &NameSet,
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) {
        let mut values = SmallVec::<[_; 4]>::new();
        self.work_out(run, turn, |scope| {
            for (_, sum) in amounts {
                values.push(sum.value(scope));
            }
        });
        let names = run.names.with(tags);
        for ((resource, _), amount) in amounts.iter().zip(&values) {
            self.restore_from(Some(run.credit), &names, resource, *amount, run.cause, turn);
        }
    }

    #[inline(never)]
    fn do_remove(
        &mut self,
        removals: &[(ConditionName, Option<Num>, bool)],
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) {
        let counts: SmallVec<[_; 2]> = self.work_out(run, turn, |scope| {
            let count = |stacks: &Option<Num>| stacks.as_ref().map(|it| it.count(u32::MAX, scope));
            removals.iter().map(|(_, stacks, _)| stacks).map(count).collect()
        });
        let (owner, holder) = (run.owner, self.id());
        for ((name, _, only_mine), stacks) in removals.iter().zip(counts) {
            let goes = |it: ConditionInstance<'_>| {
                it.matches(name) && (!only_mine || is_from(it, owner, holder))
            };
            let Self { conditions, stats, .. } = self;
            match stacks {
                Some(stacks) => _ = conditions.remove_stacks_where(goes, stacks, stats, turn),
                None => _ = conditions.dispel_where(goes, None, stats, turn),
            }
        }
    }

    #[inline(never)]
    fn do_reduce_cooldown(&mut self, named: &[AbilityId], by: Option<f64>, turn: &mut Turn<'_>) {
        let granted = self.granted_where(|ability| named.contains(ability.id()));
        let (abilities, mut host) = self.abilities_and_host(turn);
        for ability in &granted {
            // It is granted, so this is never refused.
            _ = match by {
                Some(by) => {
                    let by = Time::saturating_from_secs(by).min(Time::LIMIT);
                    abilities.reduce_cooldown(ability, by, &mut host)
                }
                None => abilities.reset_cooldown(ability, &mut host),
            };
        }
    }

    #[inline(never)]
    fn do_interrupt(&mut self, only: Option<&[AbilityId]>, turn: &mut Turn<'_>) {
        let going = self.granted_where(|ability| {
            matches!(ability.phase(), AbilityPhase::Casting | AbilityPhase::Active)
                && only.is_none_or(|only| only.contains(ability.id()))
        });
        let (abilities, mut host) = self.abilities_and_host(turn);
        for ability in &going {
            // It is busy, and no policy stops a forced cancel.
            _ = abilities.cancel(ability, CancelCause::Forced, &mut host);
        }
    }

    fn granted_where(
        &self,
        is_wanted: impl Fn(&AbilityInstance) -> bool,
    ) -> SmallVec<[AbilityId; 2]> {
        self.abilities.iter().filter(|it| is_wanted(it)).map(|it| it.id().clone()).collect()
    }

    #[inline(never)]
    fn do_cast(&mut self, ability: &AbilityId, tags: &NameSet, run: &Run<'_>, turn: &mut Turn<'_>) {
        let cast = Cast {
            names: run.names.with(tags),
            credit: run.credit,
            is_triggered: run.is_triggered,
        };
        if run.owner == self.id() {
            let pace = if run.pace == Pace::EachPart { Pace::EachRow } else { run.pace };
            self.cast(ability, self.id(), &cast, pace, turn);
        } else {
            turn.pending()
                .send_word(self.id(), run.owner, ability.clone(), || Contents::Cast(cast));
        }
    }

    #[inline(never)]
    pub(crate) fn signal(
        &mut self,
        name: &SignalId,
        value: f64,
        from: Option<ActorId>,
        turn: &mut Turn<'_>,
    ) {
        turn.write(self.now(), || EventKind::Signalled { name: name.clone(), value, from });
        let Some(plans) = turn.plans else { return };
        let sight = self.sight(turn.others, plans);
        if sight.listens_for(On::Signal) {
            let facts = Facts::new(plans.names.find([name.cast()]), value);
            hear(Happening::new(On::Signal, facts, from.unwrap_or(self.id())), &sight, turn);
        }
    }
}

/// It draws even at 0 and at 1, so that tuning one chance shifts no later roll.
fn comes_up(chance: &Option<Num>, scope: &mut Scope<'_>) -> bool {
    chance.as_ref().is_none_or(|chance| chance.value(scope) > scope.random())
}

impl Sum {
    #[inline]
    pub(super) fn value(&self, scope: &mut Scope<'_>) -> f64 {
        let mut sum = self.amount.value(scope);
        if let Some(most) = &self.up_to {
            sum = add(sum, mul(add(most.value(scope), -sum), scope.random()));
        }
        if let Some((dice, rng)) = self.dice.zip(scope.rng.as_mut()) {
            sum = add(sum, dice.roll(rng));
        }
        for (coefficient, stat) in &self.from {
            sum = add(sum, mul(*coefficient, scope.value(stat)));
        }
        self.scale_by.as_ref().map_or(sum, |stat| mul(sum, scope.value(stat)))
    }

    /// Its terms with their values put in, unless it is one plain number.
    pub(super) fn explained(&self, scope: &mut Scope<'_>) -> Option<String> {
        let mut shown = |number: &Num| {
            number.explained(scope).unwrap_or_else(|| Plain(number.value(scope)).to_string())
        };
        let mut text = shown(&self.amount);
        if let Some(most) = &self.up_to {
            text += &format!(" to {}", shown(most));
        }
        if let Some(dice) = self.dice {
            text += &format!(", plus {dice}");
        }
        for (coefficient, stat) in &self.from {
            let value = Plain(scope.value(stat));
            text += &format!(", plus {} × {} {value}", Plain(*coefficient), stat.stat_name());
        }
        if let Some(stat) = &self.scale_by {
            text += &format!(", times {} {}", stat.stat_name(), Plain(scope.value(stat)));
        }
        text.parse::<f64>().is_err().then_some(text)
    }
}

impl ApplyPlan {
    /// `None` if its chance fails, or it brings less than a stack.
    pub(super) fn application(
        &self,
        source: &Source,
        scope: &mut Scope<'_>,
    ) -> Option<Application> {
        if scope.cannot_foresee(|scope| scope.rolls_for_application(self))
            || !comes_up(&self.chance, scope)
        {
            return None;
        }
        let stacks = self.stacks.as_ref().map_or(1, |stacks| stacks.count(MAX_COUNT, scope));
        let magnitude = self.magnitude.as_ref().map_or(1.0, |magnitude| magnitude.value(scope));
        let scale = self.scale_by.as_ref().map_or(1.0, |stat| scope.value(stat));
        let mut application = Application::new(&self.condition)
            .with_source(source)
            .with_stacks(stacks)
            .with_magnitude(mul(magnitude, scale));
        let seconds = self.duration.as_ref().map(|seconds| seconds.value(scope));
        application.duration = seconds.map(|seconds| seconds.clamp(0.0, Time::LIMIT.as_secs()));
        (stacks > 0).then_some(application)
    }
}
