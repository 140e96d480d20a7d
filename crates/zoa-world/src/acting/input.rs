//! From input bindings to uses and orders.

use zoa_abilities::{AbilityId, AbilityInputBinding, AbilityInstance, InputCall, InputRouter};
use zoa_stats::{ActorId, Time};

use super::Acting;
use crate::Refusal;

/// What pressing a bound input does, in [`Acting::route_input`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    /// It uses the ability now, or is refused.
    Use,
    /// It [queues](Acting::queue) a use, so that a press this much too early still counts.
    Queue(Time),
    /// It [repeats](Acting::repeat) the ability until the input comes up.
    Repeat,
}

impl Acting<'_> {
    /// As [`route`](InputRouter::route), with a target, and perhaps with orders in place of uses.
    ///
    /// Letting go of an input still fires a charged ability.
    pub fn route_input<'b, B: AbilityInputBinding + ?Sized + 'b>(
        &mut self,
        bindings: impl IntoIterator<Item = &'b B>,
        press: Press,
        target: impl Into<Option<ActorId>>,
    ) -> Vec<(AbilityId, Refusal)> {
        let mut router = Router { acting: self, press, target: target.into() };
        let mut refused = Vec::new();
        for binding in bindings {
            // First, or a charged ability would start again as soon as it is released.
            let stops = press == Press::Repeat && binding.was_released() && !binding.is_held();
            if stops && !binding.was_pressed() {
                _ = router.acting.stop(binding.ability());
            }
            refused.extend(router.route([binding]));
            if stops && binding.was_pressed() {
                _ = router.acting.stop(binding.ability());
            }
        }
        refused
    }
}

struct Router<'r, 'a> {
    acting: &'r mut Acting<'a>,
    press: Press,
    target: Option<ActorId>,
}

impl InputRouter for Router<'_, '_> {
    type Refusal = Refusal;

    fn routed_ability(&self, ability: &AbilityId) -> Option<&AbilityInstance> {
        self.acting.routed_ability(ability)
    }

    fn call(&mut self, ability: &AbilityId, call: InputCall) -> Result<(), Refusal> {
        match (call, self.press, self.target) {
            (InputCall::Release, ..) => self.acting.release(ability),
            (_, Press::Use, None) => self.acting.activate(ability),
            (_, Press::Use, Some(target)) => self.acting.activate_on(ability, target),
            (_, Press::Queue(within), target) => self.acting.queue(ability, target, within),
            (_, Press::Repeat, target) => self.acting.repeat(ability, target),
        }
    }
}

impl InputRouter for Acting<'_> {
    type Refusal = Refusal;

    fn routed_ability(&self, ability: &AbilityId) -> Option<&AbilityInstance> {
        self.actor().ok()?.ability(ability)
    }

    fn call(&mut self, ability: &AbilityId, call: InputCall) -> Result<(), Refusal> {
        match call {
            InputCall::Activate => self.activate(ability),
            InputCall::Release => self.release(ability),
        }
    }
}
