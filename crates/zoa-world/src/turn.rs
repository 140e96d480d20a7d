//! What an actor has around it while it does something, and where the results go.

mod line;
mod queue;
mod ticks;

pub(crate) use line::WaitingLine;
pub(crate) use queue::Queue;
pub(crate) use ticks::WaitingTick;
use zoa_abilities::{AbilityEvent, AbilityEventKind, AbilityId};
use zoa_conditions::{ConditionEvent, ConditionEventKind, ConditionId, InstanceId, Removal};
use zoa_stats::kind::Resource;
use zoa_stats::{ActorId, AsId, Emptied, EventSink, Time};

use crate::mechanics::{CarrierId, On};
use crate::plans::Plans;
use crate::runtime::{ConditionChange, Note, Pending};
use crate::{ActorLookup, Event, EventKind};

/// One actor's turn to change. The rule crates raise their events into it: it writes each to the
/// caller's buffer, and queues the work that the event calls for.
pub(crate) struct Turn<'a> {
    actor: ActorId,
    pub(crate) others: &'a dyn ActorLookup,
    /// `None` under rules that have no mechanics.
    pub(crate) plans: Option<&'a Plans>,
    pub(crate) queue: &'a mut Queue,
    /// Private, so that no rule can depend on what the buffer holds.
    events: &'a mut Vec<Event>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(crate) fn new(
        actor: ActorId,
        others: &'a dyn ActorLookup,
        plans: Option<&'a Plans>,
        queue: &'a mut Queue,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self { actor, others, plans, queue, events }
    }

    #[inline]
    pub(crate) fn pending(&mut self) -> &mut Pending {
        self.queue.pending.get_or_insert_default()
    }

    /// Leaves a note for the actor's mechanics, if the rules have any.
    #[inline]
    pub(crate) fn note(&mut self, note: impl FnOnce() -> Note) {
        if self.plans.is_some() {
            self.pending().notes.push_back(note());
        }
    }

    /// Notes that damage, a cost or restoring changes a pool, in case a modifier reads it.
    #[inline]
    pub(crate) fn note_write(&mut self, resource: &impl AsId<Resource>) {
        if let Some(plans) = self.plans.filter(|plans| !plans.watched.is_empty())
            && let Some(position) = plans.resources.get(resource).and_then(|plan| plan.watch)
        {
            self.note(|| Note::Written(position));
        }
    }

    /// While it is deaf, no trigger hears anything.
    pub(crate) fn set_deaf(&mut self, is_deaf: bool) {
        if self.plans.is_some() {
            self.pending().is_deaf = is_deaf;
        }
    }

    /// A count that moves whenever a trigger is tested at once.
    pub(crate) fn triggers_tested(&self) -> u32 {
        self.queue.pending.as_ref().map_or(0, |pending| pending.tested_at_once)
    }

    /// Once for each first cause, however much of it is dropped.
    pub(crate) fn report_runaway(&mut self, at: Time, carrier: CarrierId, on: Option<On>) {
        if self.pending().causes.is_first_runaway() {
            self.write(at, || EventKind::Runaway { carrier, on });
        }
    }

    #[inline(never)]
    fn note_ability(&mut self, ability: &AbilityId, on: On, power: f64) {
        self.note(|| Note::Ability(ability.clone(), on, power));
    }

    fn note_condition(
        &mut self,
        condition: &ConditionId,
        instance: InstanceId,
        kind: &ConditionEventKind,
    ) {
        let stacks = self.pending().brought;
        let change = match kind {
            ConditionEventKind::Applied { .. } => ConditionChange::Applied { stacks, is_new: true },
            ConditionEventKind::Reapplied { .. } => {
                ConditionChange::Applied { stacks, is_new: false }
            }
            ConditionEventKind::Ticked(_) => ConditionChange::Ticked,
            ConditionEventKind::Suppressed => ConditionChange::Suppressed,
            ConditionEventKind::Resumed => ConditionChange::Resumed,
            ConditionEventKind::Removed(why) => {
                ConditionChange::Removed { has_expired: *why == Removal::Expired }
            }
            _ => ConditionChange::Other,
        };
        self.note(|| Note::Condition(condition.clone(), instance, change));
    }

    /// Raises what has been put among the queue's `untold`.
    #[inline]
    pub(crate) fn tell_of_emptied_pools(&mut self) {
        while !self.queue.untold.is_empty() {
            let emptied = self.queue.untold.remove(0);
            self.raise(emptied);
        }
    }

    /// Writes an event of this actor.
    #[inline(always)]
    pub(crate) fn write(&mut self, at: Time, kind: impl FnOnce() -> EventKind) {
        // With room known to be there, the event is built in place. Otherwise it is built on the
        // stack in case growing fails, and copying it from there costs more than all the rest.
        if self.events.len() < self.events.capacity() {
            self.events.push(Event { at, actor: self.actor, kind: kind() });
        } else {
            grow(self.events, Event { at, actor: self.actor, kind: kind() });
        }
    }
}

#[cold]
fn grow(events: &mut Vec<Event>, event: Event) {
    events.push(event);
}

/// What triggers hear of an ability's event, with its power.
#[inline(always)]
fn as_heard(kind: AbilityEventKind) -> Option<(On, f64)> {
    match kind {
        AbilityEventKind::Activated => Some((On::Used, 1.0)),
        AbilityEventKind::Fired { power } => Some((On::Fired, power)),
        AbilityEventKind::Cancelled(_) => Some((On::Cancelled, 1.0)),
        _ => None,
    }
}

impl EventSink<AbilityEvent> for Turn<'_> {
    #[inline(always)]
    fn raise(&mut self, AbilityEvent { at, ability, kind, .. }: AbilityEvent) {
        if let Some(plans) = self.plans
            && let Some((on, power)) = as_heard(kind)
            && plans.hears(on)
        {
            self.note_ability(&ability, on, power);
        }
        self.write(
            at,
            #[inline(always)]
            || EventKind::Ability(ability, kind),
        );
    }
}

impl EventSink<ConditionEvent> for Turn<'_> {
    #[inline(always)]
    fn raise(&mut self, ConditionEvent { at, condition, instance, kind, .. }: ConditionEvent) {
        if self.plans.is_some() {
            self.note_condition(&condition, instance, &kind);
        }
        match &kind {
            ConditionEventKind::Ticked(tick) => {
                self.queue.push_tick(self.actor, &condition, instance, tick)
            }
            _ => self.queue.push_grants(),
        }
        self.write(
            at,
            #[inline(always)]
            || EventKind::Condition(condition, instance, kind),
        );
    }
}

/// For [`AbilityHost::conditions_mut`](zoa_abilities::AbilityHost), which hands a sink over by value.
impl EventSink<ConditionEvent> for &mut Turn<'_> {
    #[inline]
    fn raise(&mut self, event: ConditionEvent) {
        Turn::raise(self, event);
    }
}

impl EventSink<Emptied> for Turn<'_> {
    fn raise(&mut self, Emptied { at, resource }: Emptied) {
        self.queue.push_emptied(&resource);
        self.note_write(&resource);
        self.note(|| Note::Emptied(resource.clone()));
        self.write(at, || EventKind::Emptied(resource));
    }
}
