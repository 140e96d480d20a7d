//! From buttons to calls, without knowing any input library.

use crate::{AbilityDefinition, AbilityId, AbilityInstance};

/// One input that uses one ability, as it stands in this frame.
///
/// Implement it over your engine's input, or feed a [`ButtonBinding`].
pub trait AbilityInputBinding {
    /// The input action or interaction verb that it watches.
    fn binding_key(&self) -> &str;

    /// The ability that it uses.
    fn ability(&self) -> &AbilityId;

    /// Whether it is down now.
    fn is_held(&self) -> bool;

    /// Whether it went down in this frame.
    fn was_pressed(&self) -> bool;

    /// Whether it came up in this frame.
    fn was_released(&self) -> bool;
}

/// A binding that finds its own presses and releases, from whether its button is down.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ButtonBinding {
    key: String,
    ability: AbilityId,
    was_down: bool,
    is_down: bool,
}

impl ButtonBinding {
    /// Binds a key to an ability.
    pub fn new(key: impl Into<String>, ability: impl Into<AbilityId>) -> Self {
        Self { key: key.into(), ability: ability.into(), was_down: false, is_down: false }
    }

    /// The bindings that a definition names: its input action, and its interaction verb.
    pub fn of(definition: &AbilityDefinition) -> impl Iterator<Item = Self> {
        let keys = definition.input_action.iter().chain(&definition.interaction_verb);
        keys.map(|key| Self::new(key, &definition.id))
    }

    /// Starts a new frame, in which its button is down or not.
    pub fn update(&mut self, is_down: bool) {
        (self.was_down, self.is_down) = (self.is_down, is_down);
    }
}

impl AbilityInputBinding for ButtonBinding {
    fn binding_key(&self) -> &str {
        &self.key
    }

    fn ability(&self) -> &AbilityId {
        &self.ability
    }

    fn is_held(&self) -> bool {
        self.is_down
    }

    fn was_pressed(&self) -> bool {
        self.is_down && !self.was_down
    }

    fn was_released(&self) -> bool {
        self.was_down && !self.is_down
    }
}

/// What a binding asks of its ability.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum InputCall {
    /// Its button went down.
    Activate,
    /// Its button came up while it was charging.
    Release,
}

/// Makes the calls that the bindings ask for. Pressing uses an ability; letting go fires a charged one.
pub trait InputRouter {
    /// Why a call can be refused.
    type Refusal;

    /// An ability of the entity that the input controls.
    fn routed_ability(&self, ability: &AbilityId) -> Option<&AbilityInstance>;

    /// Makes one call.
    ///
    /// # Errors
    /// If it is refused.
    fn call(&mut self, ability: &AbilityId, call: InputCall) -> Result<(), Self::Refusal>;

    /// Makes this frame's calls, and returns those that were refused, for a HUD to show.
    fn route<'a, B: AbilityInputBinding + ?Sized + 'a>(
        &mut self,
        bindings: impl IntoIterator<Item = &'a B>,
    ) -> Vec<(AbilityId, Self::Refusal)> {
        let mut refused = Vec::new();
        for binding in bindings {
            let ability = binding.ability();
            let mut edges = [
                (binding.was_pressed(), InputCall::Activate),
                (binding.was_released(), InputCall::Release),
            ];
            // With both edges in one frame, a button that ends it down came up first.
            if binding.is_held() {
                edges.reverse();
            }
            for (_, call) in edges.into_iter().filter(|(happened, _)| *happened) {
                let is_charging =
                    self.routed_ability(ability).is_some_and(|it| it.check_release().is_ok());
                if (call == InputCall::Activate || is_charging)
                    && let Err(refusal) = self.call(ability, call)
                {
                    refused.push((ability.clone(), refusal));
                }
            }
        }
        refused
    }
}
