use zoa_conditions::ConditionEvent;
use zoa_stats::{Emptied, EventSink, Time};

use crate::AbilityEvent;

/// Something that happened to an entity of an [`AbilityTracker`](crate::AbilityTracker).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TrackerEvent<E> {
    /// To whom.
    pub entity: E,
    /// What happened.
    pub kind: TrackerEventKind,
}

/// What happened in a [`TrackerEvent`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum TrackerEventKind {
    /// Something happened to one of its abilities.
    Ability(AbilityEvent),
    /// Something happened to one of its conditions.
    Condition(ConditionEvent),
    /// A resource of its own stats ran out.
    Emptied(Emptied),
}

impl<E> TrackerEvent<E> {
    /// Exactly when.
    pub fn at(&self) -> Time {
        match &self.kind {
            TrackerEventKind::Ability(event) => event.at,
            TrackerEventKind::Condition(event) => event.at,
            TrackerEventKind::Emptied(event) => event.at,
        }
    }
}

/// Adds the entity to each event on its way into the caller's buffer.
pub(super) struct Tagged<'a, E, S>(pub(super) &'a E, pub(super) &'a mut S);

macro_rules! tag {
    ($($variant:ident($event:ty)),+) => {$(
        impl<E: Clone, S: EventSink<TrackerEvent<E>>> EventSink<$event> for Tagged<'_, E, S> {
            fn raise(&mut self, event: $event) {
                let kind = TrackerEventKind::$variant(event);
                self.1.raise(TrackerEvent { entity: self.0.clone(), kind });
            }
        }
    )+};
}

tag!(Ability(AbilityEvent), Condition(ConditionEvent), Emptied(Emptied));
