use zoa_abilities::{AbilityEvent, AbilityEventKind, AbilityId};
use zoa_conditions::{ConditionEvent, ConditionEventKind, ConditionId, InstanceId};
use zoa_progression::ProgressionEvent;
use zoa_stats::{ActorId, Emptied, EventSink, ResourceId, Time};

use crate::{Cause, DamageReport, Hit};

/// Something that happened to an actor.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Exactly when, on that actor's clock.
    pub at: Time,
    /// To whom.
    pub actor: ActorId,
    /// What happened.
    pub kind: EventKind,
}

impl Event {
    /// The hit that it hands to the game, if it is [`EventKind::Hit`].
    pub fn hit(&self) -> Option<&Hit> {
        if let EventKind::Hit(hit) = &self.kind { Some(hit) } else { None }
    }
}

/// What happened in an [`Event`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// Something happened to one of its abilities.
    Ability(AbilityId, AbilityEventKind),
    /// Something happened to an instance of one of its conditions.
    Condition(ConditionId, InstanceId, ConditionEventKind),
    /// It gained or lost a level or a rank of a node.
    Progression(ProgressionEvent),
    /// It took damage, even if all of that was absorbed.
    Damaged(DamageReport),
    /// A hit, a tick or the game changed a resource, other than by damage or a cost.
    Restored {
        /// Which.
        resource: ResourceId,
        /// By how much it really changed. Negative if it was taken.
        amount: f64,
        /// What did it.
        cause: Cause,
    },
    /// A resource fell to 0 from above.
    Emptied(ResourceId),
    /// It made a hit that is the game's to deliver: a manual one or, outside a
    /// [`World`](crate::World), any that is aimed at someone else.
    Hit(Box<Hit>),
}

impl EventKind {
    /// Its name, as scenarios write it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ability(_, kind) => kind.name(),
            Self::Condition(_, _, kind) => kind.name(),
            Self::Progression(event) => event.name(),
            Self::Damaged(_) => "damaged",
            Self::Restored { .. } => "restored",
            Self::Emptied(_) => "emptied",
            Self::Hit(_) => "hit",
        }
    }

    /// The id of the ability, condition, resource, track or node that it is about.
    pub fn id(&self) -> &str {
        match self {
            Self::Ability(id, _) => id.as_str(),
            Self::Condition(id, ..) => id.as_str(),
            Self::Progression(event) => event.id(),
            Self::Damaged(_) => "health",
            Self::Restored { resource, .. } | Self::Emptied(resource) => resource.as_str(),
            Self::Hit(hit) => hit.ability.as_str(),
        }
    }
}

/// Puts the rule crates' events into the caller's buffer, as those of one actor.
pub(crate) struct Log<'a>(pub(crate) ActorId, pub(crate) &'a mut Vec<Event>);

impl Log<'_> {
    #[inline(always)]
    pub(crate) fn push(&mut self, at: Time, kind: impl FnOnce() -> EventKind) {
        // With room known to be there, the event is built in place. Otherwise it is built on the
        // stack in case growing fails, and copying it from there costs more than all the rest.
        if self.1.len() < self.1.capacity() {
            self.1.push(Event { at, actor: self.0, kind: kind() });
        } else {
            grow(self.1, Event { at, actor: self.0, kind: kind() });
        }
    }
}

#[cold]
fn grow(events: &mut Vec<Event>, event: Event) {
    events.push(event);
}

impl EventSink<AbilityEvent> for Log<'_> {
    #[inline(always)]
    fn raise(&mut self, AbilityEvent { at, ability, kind, .. }: AbilityEvent) {
        self.push(
            at,
            #[inline(always)]
            || EventKind::Ability(ability, kind),
        );
    }
}

impl EventSink<ConditionEvent> for Log<'_> {
    #[inline(always)]
    fn raise(&mut self, ConditionEvent { at, condition, instance, kind, .. }: ConditionEvent) {
        self.push(
            at,
            #[inline(always)]
            || EventKind::Condition(condition, instance, kind),
        );
    }
}

impl EventSink<Emptied> for Log<'_> {
    #[inline]
    fn raise(&mut self, Emptied { at, resource }: Emptied) {
        self.push(at, || EventKind::Emptied(resource));
    }
}
