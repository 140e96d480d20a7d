//! Who hears an event, and whether each of them runs.

use smallvec::SmallVec;
use zoa_conditions::{ConditionSet, InstanceId};
use zoa_loot::pseudo_random_constant;
use zoa_stats::amount::at_least;
use zoa_stats::fault::MAX_COUNT;
use zoa_stats::{ActorId, Time};

use super::carried::Holding;
use super::causes::Line;
use super::pending::Pending;
use super::scope::{Facts, Scope, This};
use super::sight::{Frame, Sight};
use super::state::Chances;
use super::trigger_memory::Memory;
use super::working::Why;
use crate::mechanics::{CarrierId, On};
use crate::plans::{NameSet, Plans, TriggerPlan};
use crate::turn::Turn;
use crate::{Actor, EventKind};

/// An event, as triggers see it.
#[derive(Debug, Clone)]
pub(crate) struct Happening {
    pub(crate) on: On,
    pub(crate) facts: Facts,
    /// `None` after a blow with no attacker, or on oneself: rows for the target then go nowhere.
    pub(crate) target: Option<ActorId>,
    /// The instance that it is about, which does not hear it as others do.
    pub(crate) about: Option<InstanceId>,
}

impl Happening {
    #[inline]
    pub(crate) fn new(on: On, facts: Facts, target: impl Into<Option<ActorId>>) -> Self {
        Self { on, facts, target: target.into(), about: None }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Listener {
    pub(crate) trigger: usize,
    pub(crate) holding: Holding,
    /// Once it has passed its tests: the stacks that it will consume.
    pub(crate) consumes: Option<u32>,
}

pub(crate) type Listeners = SmallVec<[Listener; 2]>;

/// An event that waits for its answer.
#[derive(Debug, Clone)]
pub(crate) struct Heard {
    pub(crate) happening: Happening,
    pub(crate) line: Line,
    pub(crate) listeners: Listeners,
}

impl Heard {
    fn blank() -> Self {
        let happening = Happening::new(On::Start, Facts::default(), None);
        Self { happening, line: Line::default(), listeners: Listeners::new() }
    }
}

impl Sight<'_> {
    #[inline]
    pub(crate) fn listens_for(&self, on: On) -> bool {
        self.me.frame.standing.carried.triggers.has(on as u32)
    }

    #[inline]
    pub(crate) fn listeners(&self, on: On, names: &NameSet, but: Option<InstanceId>) -> Listeners {
        let mut listeners = Listeners::new();
        self.me.frame.find_listeners(on, names, but, self.plans, &mut listeners);
        listeners
    }
}

impl Frame<'_> {
    /// The triggers in force for an event with these names. Rules that explain themselves keep
    /// those that ask for other names too, to say so.
    #[inline(always)]
    fn find_listeners(
        &self,
        on: On,
        names: &NameSet,
        but: Option<InstanceId>,
        plans: &Plans,
        listeners: &mut Listeners,
    ) {
        for entry in self.standing.carried.triggers.under(on as u32) {
            let is_asked = plans.triggers[entry.plan].with.admits(names);
            let is_itself = but.is_some() && entry.holding.instance == but;
            if !is_itself && (is_asked || self.rules.is_explaining()) {
                listeners.push(Listener {
                    trigger: entry.plan,
                    holding: entry.holding,
                    consumes: None,
                });
            }
        }
    }
}

/// Shows an event to the triggers that are in force now. They answer once the action is over.
#[inline]
pub(crate) fn hear(happening: Happening, sight: &Sight<'_>, turn: &mut Turn<'_>) {
    if sight.listens_for(happening.on) {
        let listeners = sight.listeners(happening.on, &happening.facts.names, happening.about);
        turn.pending().push_heard(happening, listeners);
    }
}

/// The same for `start`, `tick` and `end`, which only their own carrier hears, in force or not.
pub(crate) fn hear_own(
    happening: Happening,
    holding: &Holding,
    sight: &Sight<'_>,
    turn: &mut Turn<'_>,
) {
    let triggers = &sight.plans.triggers;
    let own = sight.plans.carriers[holding.carrier].triggers.clone();
    let own = own.filter(|trigger| triggers[*trigger].on == happening.on);
    let mut listeners: Listeners =
        own.map(|trigger| Listener { trigger, holding: *holding, consumes: None }).collect();
    listeners.sort_by_key(|listener| triggers[listener.trigger].order);
    turn.pending().push_heard(happening, listeners);
}

/// Tests the triggers of `incoming`, `gaining` or `dying`, and lets their effects wait. Gives the
/// carrier that prevents it, if one does.
pub(crate) fn hear_at_once<'a>(
    happening: Happening,
    mut listeners: Listeners,
    sight: &Sight<'a>,
    chances: &mut Chances,
    turn: &mut Turn<'_>,
) -> Option<&'a CarrierId> {
    let pending = turn.pending();
    if pending.is_deaf || listeners.is_empty() {
        return None;
    }
    pending.tested_at_once = pending.tested_at_once.wrapping_add(1);
    let mut preventer = None;
    for listener in &mut listeners {
        let plan = &sight.plans.triggers[listener.trigger];
        listener.consumes = try_to_run(listener, &happening, sight, chances, turn);
        let Some(stacks) = listener.consumes else { continue };
        if let Some(instance) = listener.holding.instance.filter(|_| stacks > 0) {
            turn.pending().reserved.push((instance, stacks));
        }
        if plan.prevents {
            turn.write(sight.now(), || EventKind::Prevented {
                carrier: plan.carrier.clone(),
                on: plan.on,
            });
            preventer = Some(&plan.carrier);
            break;
        }
    }
    listeners.retain(|listener| listener.consumes.is_some());
    turn.pending().push_heard(happening, listeners);
    preventer
}

impl Pending {
    /// As [`hear`], for a whole actor and an event that is about no instance. Each blow comes this way,
    /// so nothing is copied unless a trigger listens.
    #[inline(always)]
    pub(crate) fn hear(
        &mut self,
        on: On,
        facts: &Facts,
        target: Option<ActorId>,
        actor: &Actor,
        plans: &Plans,
    ) {
        if Frame::standing_of(&actor.state).carried.triggers.has(on as u32) && !self.is_deaf {
            self.let_listeners_wait(on, facts, target, actor, plans);
        }
    }

    fn let_listeners_wait(
        &mut self,
        on: On,
        facts: &Facts,
        target: Option<ActorId>,
        actor: &Actor,
        plans: &Plans,
    ) {
        let mut heard = self.heard.spare(Heard::blank);
        heard.listeners.clear();
        actor.view().frame.find_listeners(on, &facts.names, None, plans, &mut heard.listeners);
        if heard.listeners.is_empty() {
            return self.heard.recycle(heard);
        }
        heard.happening = Happening::new(on, facts.clone(), target);
        heard.line = self.causes.line;
        self.heard.push(heard);
    }

    pub(crate) fn push_heard(&mut self, happening: Happening, listeners: Listeners) {
        if !listeners.is_empty() && !self.is_deaf {
            let mut heard = self.heard.spare(Heard::blank);
            *heard = Heard { happening, line: self.causes.line, listeners };
            self.heard.push(heard);
        }
    }

    /// The stacks of an instance that no trigger has reserved.
    pub(super) fn unreserved(
        &self,
        instance: InstanceId,
        conditions: &ConditionSet,
    ) -> Option<u32> {
        let stacks = conditions.recall(instance)?.stacks();
        let own = self.reserved.iter().filter(|(other, _)| *other == instance);
        Some(own.fold(stacks, |left, (_, reserved)| left.saturating_sub(*reserved)))
    }
}

/// The filter that has stopped a trigger.
enum Stop {
    With,
    OwnDoing,
    Reserved,
    Test,
    Cooldown(Time),
    Every { count: u32, of: u32 },
    Chance(f64),
    Runaway,
}

/// Takes a trigger through its filters. If it runs, this raises `triggered`, starts its cooldown and
/// gives the stacks that it will consume.
pub(super) fn try_to_run(
    listener: &Listener,
    happening: &Happening,
    sight: &Sight<'_>,
    chances: &mut Chances,
    turn: &mut Turn<'_>,
) -> Option<u32> {
    let plan = &sight.plans.triggers[listener.trigger];
    let mut scope = Scope {
        target: happening.target.or(Some(sight.id())),
        facts: Some(&happening.facts),
        rng: Some(&mut chances.rng),
        ..Scope::new(sight, This::of(&listener.holding))
    };
    if scope.cannot_foresee(|scope| scope.rolls_for_trigger(plan)) {
        return None;
    }
    let before = chances.memories.get(listener.trigger);
    let mut memory = before;
    let verdict = filter(listener, happening, &mut memory, &mut scope, turn.pending());
    if memory != before {
        chances.memories.set(listener.trigger, memory);
    }

    let (now, on) = (sight.now(), plan.on);
    let carrier = || plan.carrier.clone();
    match verdict {
        Ok(()) => {
            turn.write(now, || EventKind::Triggered { carrier: carrier(), on });
            return Some(plan.consume.as_ref().map_or(0, |it| it.count(MAX_COUNT, &mut scope)));
        }
        Err(Stop::Runaway) => turn.report_runaway(now, carrier(), Some(on)),
        Err(stop) if sight.me.frame.rules.is_explaining() => {
            let why =
                Why::Passed { carrier: carrier(), on, reason: in_words(stop, plan, &mut scope) };
            turn.write(now, || EventKind::Why(Box::new(why)));
        }
        Err(_) => {}
    }
    None
}

#[inline]
fn filter(
    listener: &Listener,
    happening: &Happening,
    memory: &mut Memory,
    scope: &mut Scope<'_>,
    pending: &mut Pending,
) -> Result<(), Stop> {
    let sight = scope.sight;
    let plan = &sight.plans.triggers[listener.trigger];
    let now = sight.now();
    if !plan.with.admits(&happening.facts.names) {
        return Err(Stop::With);
    }
    let times_run = pending.causes.times_run(listener.trigger);
    if times_run > 0
        && times_run > plan.chains.as_ref().map_or(0, |it| it.count(MAX_COUNT, scope)) as usize
    {
        return Err(Stop::OwnDoing);
    }
    let is_at_once = matches!(plan.on, On::Incoming | On::Gaining | On::Dying);
    let needs_a_stack = is_at_once || plan.consume.is_some();
    if needs_a_stack
        && listener
            .holding
            .instance
            .is_some_and(|it| pending.unreserved(it, sight.me.frame.conditions) == Some(0))
    {
        return Err(Stop::Reserved);
    }
    if plan.test.as_ref().is_some_and(|test| !test.holds(scope)) {
        return Err(Stop::Test);
    }
    if memory.ready > now {
        return Err(Stop::Cooldown(memory.ready - now));
    }
    if let Some(every) = &plan.every {
        let of = every.count(MAX_COUNT, scope);
        memory.count += 1;
        if memory.count < of {
            return Err(Stop::Every { count: memory.count, of });
        }
        memory.count = 0;
    }
    roll(plan, memory, scope)?;
    if !pending.causes.may_go_deeper() {
        return Err(Stop::Runaway);
    }
    if let Some(cooldown) = &plan.cooldown {
        memory.ready = now + Time::saturating_from_secs(cooldown.value(scope)).min(Time::LIMIT);
    }
    Ok(())
}

fn roll(plan: &TriggerPlan, memory: &mut Memory, scope: &mut Scope<'_>) -> Result<(), Stop> {
    use zoa_formulas::Values;

    let Some(rate) = &plan.chance else { return Ok(()) };
    let mut chance = rate.value(scope);
    if plan.is_pseudo_random {
        let step = plan.step.unwrap_or_else(|| pseudo_random_constant(chance));
        chance = step * (f64::from(memory.misses) + 1.0);
    }
    // It draws even at 0 and at 1, so that tuning one chance shifts no later roll.
    if scope.random() < chance || at_least(chance, 1.0) {
        memory.misses = 0;
        return Ok(());
    }
    if plan.is_pseudo_random && chance > 0.0 {
        memory.misses = memory.misses.saturating_add(1);
    }
    Err(Stop::Chance(chance))
}

fn in_words(stop: Stop, plan: &TriggerPlan, scope: &mut Scope<'_>) -> String {
    match stop {
        Stop::With => {
            let names = scope.sight.plans.names.spell(&plan.with);
            let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
            format!("it hears only {}", names.join(" or "))
        }
        Stop::OwnDoing => "it caused this itself".into(),
        Stop::Reserved => "all its stacks are spoken for".into(),
        Stop::Test => {
            let test = plan.test.as_ref().and_then(|test| test.explained(scope));
            format!("its `if` is false{}", test.map(|it| format!(": {it}")).unwrap_or_default())
        }
        Stop::Cooldown(left) => format!("it is on cooldown for {left}"),
        Stop::Every { count, of } => format!("this is only {count} of every {of}"),
        Stop::Chance(chance) => {
            format!("it missed its chance of {:.2}%", zoa_stats::amount::Plain(chance * 100.0))
        }
        Stop::Runaway => "its chain has run away".into(),
    }
}
