//! What an actor has around it while it does something, and where the results go.

mod queue;
mod work;

pub(crate) use queue::Queue;
pub(crate) use work::Work;
use zoa_abilities::AbilityEvent;
use zoa_conditions::{ConditionEvent, ConditionEventKind};
use zoa_stats::{ActorId, Emptied, EventSink, Time};

use crate::{ActorLookup, Event, EventKind};

/// One actor's turn to change. The rule crates raise their events into it: it writes each to the
/// caller's buffer, and queues the work that the event calls for.
pub(crate) struct Turn<'a> {
    actor: ActorId,
    pub(crate) others: &'a dyn ActorLookup,
    pub(crate) queue: &'a mut Queue,
    /// Private, so that no rule can depend on what the buffer holds.
    events: &'a mut Vec<Event>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(crate) fn new(
        actor: ActorId,
        others: &'a dyn ActorLookup,
        queue: &'a mut Queue,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self { actor, others, queue, events }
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

impl EventSink<AbilityEvent> for Turn<'_> {
    #[inline(always)]
    fn raise(&mut self, AbilityEvent { at, ability, kind, .. }: AbilityEvent) {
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
        match &kind {
            ConditionEventKind::Ticked(tick) => self.queue.push_tick(&condition, tick),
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
        self.write(at, || EventKind::Emptied(resource));
    }
}
