//! What the phase machine asks of whatever runs it: a host, or a caller who only takes events.

use zoa_conditions::InstanceId;
use zoa_stats::{EventSink, StatId};

use crate::{AbilityDefinition, AbilityEvent, AbilityInstance};

/// Every [`AbilityHost`](crate::AbilityHost) is one. The defaults are for [`EventsOnly`].
pub(crate) trait Context: EventSink<AbilityEvent> {
    fn speed(&self, _stat: Option<&StatId>) -> f64 {
        1.0
    }

    fn can_pay(&self, _ability: &AbilityInstance, _per_tick: bool) -> bool {
        true
    }

    fn pay(&mut self, _ability: &AbilityInstance, _per_tick: bool) {}

    fn apply_conditions(&mut self, _definition: &AbilityDefinition, _rank: u32) {}

    fn hold(&mut self, _definition: &AbilityDefinition, _rank: u32) -> Box<[Option<InstanceId>]> {
        Box::default()
    }

    fn follow_rank(
        &mut self,
        _definition: &AbilityDefinition,
        _rank: u32,
        _held: &[Option<InstanceId>],
    ) {
    }

    fn let_go(&mut self, _definition: &AbilityDefinition) {}

    fn make_effect(&mut self, _ability: &AbilityInstance) {}
}

/// The context of an instance that stands alone: all is free, and runs at its plain speed.
pub(super) struct EventsOnly<'a, S>(pub(super) &'a mut S);

impl<S: EventSink<AbilityEvent>> EventSink<AbilityEvent> for EventsOnly<'_, S> {
    fn raise(&mut self, event: AbilityEvent) {
        self.0.raise(event);
    }
}

impl<S: EventSink<AbilityEvent>> Context for EventsOnly<'_, S> {}
