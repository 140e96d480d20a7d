//! What the phase machine asks of whatever runs it: a host, or a caller who only takes events.

use smallvec::SmallVec;
use zoa_conditions::InstanceId;
use zoa_stats::{EventSink, StatId, Time};

use crate::numbers::AbilityNumber;
use crate::{AbilityEvent, AbilityInstance};

/// `Hosted` makes one of any [`AbilityHost`](crate::AbilityHost). The defaults are for [`EventsOnly`].
pub(crate) trait Context: EventSink<AbilityEvent> {
    fn speed(&self, _stat: Option<&StatId>) -> f64 {
        1.0
    }

    fn can_pay(&self, _ability: &AbilityInstance, _per_tick: bool) -> bool {
        true
    }

    /// How long a timer would run if it started now, at its plain speed.
    #[inline(always)]
    fn time(&self, number: AbilityNumber<'_>, ability: &AbilityInstance) -> Time {
        ability.definition.written_time(number, ability.rank)
    }

    fn max_charges(&self, ability: &AbilityInstance) -> u32 {
        ability.schedule().max_charges
    }

    /// What each bill comes to. All are priced before any is paid, as the gate saw them.
    fn price(&self, _ability: &AbilityInstance, _per_tick: bool) -> SmallVec<[f64; 2]> {
        SmallVec::new()
    }

    fn pay(&mut self, _ability: &AbilityInstance, _per_tick: bool, _amounts: &[f64]) {}

    fn apply_conditions(&mut self, _ability: &AbilityInstance) {}

    fn hold(&mut self, _ability: &AbilityInstance) -> Box<[Option<InstanceId>]> {
        Box::default()
    }

    fn follow_rank(&mut self, _ability: &AbilityInstance, _held: &[Option<InstanceId>]) {}

    fn let_go(&mut self, _ability: &AbilityInstance) {}

    fn make_effect(&mut self, _ability: &AbilityInstance) {}
}

/// The context of an instance that stands alone: all is free, and runs at its plain speed.
pub(super) struct EventsOnly<'a, S>(pub(super) &'a mut S);

impl<S: EventSink<AbilityEvent>> EventSink<AbilityEvent> for EventsOnly<'_, S> {
    #[inline(always)]
    fn raise(&mut self, event: AbilityEvent) {
        self.0.raise(event);
    }

    #[inline(always)]
    fn is_listening(&self) -> bool {
        self.0.is_listening()
    }
}

impl<S: EventSink<AbilityEvent>> Context for EventsOnly<'_, S> {}
