use zoa_conditions::InstanceId;
use zoa_stats::{EventSink, StatId};

use crate::{AbilityDefinition, AbilityEvent, AbilityInstance};

/// What the machine asks of the world around it. The defaults are those of a bare instance.
pub(crate) trait Ties {
    fn raise(&mut self, event: AbilityEvent);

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

    fn take_effect(&mut self, _ability: &AbilityInstance) {}
}

pub(super) struct Bare<'a, S>(pub(super) &'a mut S);

impl<S: EventSink<AbilityEvent>> Ties for Bare<'_, S> {
    fn raise(&mut self, event: AbilityEvent) {
        self.0.raise(event);
    }
}
