use serde::{Deserialize, Serialize};
use zoa_abilities::{AbilityId, ValueId};
use zoa_conditions::ConditionName;
use zoa_formulas::Number;
use zoa_progression::TrackId;
use zoa_progression::kind::Track;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::kind::Resource;
use zoa_stats::{IdMap, ResourceId};

use super::spelling;
use super::{Apply, EffectAmount, EffectDamage, Extend, Interrupt, ReduceCooldown, Remove, Signal};
use crate::{Delivery, Name, SignalId};

/// One row of effects: what happens, and to whom. Its parts happen in the order of its fields.
///
/// ```
/// use zoa_world::mechanics::{Effect, Recipient};
///
/// let finisher = Effect::on_target().with_damage("12 * stacks(combo)");
/// let spend = Effect::on_self().removing("combo");
/// let triage = Effect::on(Recipient::Allies).first(1).lowest("target.health").with_restore("health", 40);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Effect {
    /// The damage that it deals.
    #[serde(deserialize_with = "spelling::optional")]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub damage: Option<EffectDamage>,
    /// What it restores. A negative amount takes, and is not damage.
    #[serde(deserialize_with = "spelling::by_id")]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub restore: IdMap<Resource, EffectAmount>,
    /// The conditions that it takes off.
    #[serde(deserialize_with = "spelling::one_or_list")]
    #[cfg_attr(feature = "schemars", schemars(with = "spelling::OneOrList<Remove>", transform = key().folded_in("What it does").relation("removes")))]
    pub remove: Vec<Remove>,
    /// The conditions that it puts on, with the owner as their source.
    #[serde(deserialize_with = "spelling::one_or_list")]
    #[cfg_attr(feature = "schemars", schemars(with = "spelling::OneOrList<Apply>", transform = key().folded_in("What it does").relation("applies")))]
    pub apply: Vec<Apply>,
    /// Adds time to conditions, or takes it off.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub extend: Option<Extend>,
    /// Shortens or resets cooldowns.
    #[serde(deserialize_with = "spelling::optional")]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub reduce_cooldown: Option<ReduceCooldown>,
    /// Cancels by force what is Casting or Active: `true` for all, or a name.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub interrupt: Option<Interrupt>,
    /// The experience that it gives, by track.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub xp: IdMap<Track, Number>,
    /// An ability whose effects the owner makes on the recipient, with no gate, cost or phase.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub cast: Option<AbilityId>,
    /// Tells the game, and the recipient's triggers.
    #[serde(deserialize_with = "spelling::optional")]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub signal: Option<Signal>,
    /// Further rows, for the same recipient and part of the same hit.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub effects: Vec<Effect>,

    /// Whom it is for. Left out, an ability's row is for its target; a trigger's must say.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("To whom").not_nested()))]
    pub to: Option<Recipient>,
    /// Of a group, only so many.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("To whom").needs_word("to", "allies").needs_word("to", "enemies").not_nested().between(0.0, 1e6)))]
    pub first: Option<Number>,
    /// Of a group, those for whom this is lowest come first.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("To whom").needs_word("to", "allies").needs_word("to", "enemies").not_nested()))]
    pub lowest: Option<Number>,
    /// So many times, each picking and rolling anew.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How").not_nested().between(0.0, 1000.0).default(1)))]
    pub repeat: Option<Number>,
    /// Numbers that are worked out once, in order, for this row and later ones to read as `this.NAME`.
    #[serde(rename = "let", with = "spelling::in_order")]
    #[cfg_attr(feature = "schemars", schemars(with = "IdMap<zoa_abilities::kind::Value, Number>"))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().in_order().folded_in("How")))]
    pub lets: Vec<(ValueId, Number)>,
    /// It happens only if this holds.
    #[serde(rename = "if", deserialize_with = "spelling::test")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<spelling::Test>"))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When")))]
    pub test: Option<Number>,
    /// The chance that it happens.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When").between(0.0, 1.0).default(1)))]
    pub chance: Option<Number>,
    /// Rows that happen instead, if `if` or `chance` fails.
    #[serde(rename = "else")]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When").needs("if").needs("chance")))]
    pub otherwise: Vec<Effect>,
    /// Further names of its hit.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How").own_names()))]
    pub tags: Vec<Name>,
    /// Whether its hit lands at once, or the game carries it. Left out, as its ability says.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How").not_nested()))]
    pub delivery: Option<Delivery>,
}

/// Whom a row of effects is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Recipient {
    /// The ability's target, or who is at the other end of the event.
    Target,
    /// The owner, there and then. A file writes `self`.
    #[serde(rename = "self")]
    Owner,
    /// The actor that last applied the condition, or else the owner.
    Source,
    /// Each living actor that is not on the owner's team.
    Enemies,
    /// Each living actor on the owner's team, and the owner too.
    Allies,
}

impl Effect {
    /// A row that names no recipient: one inside another, or one with only a `let`.
    pub fn new() -> Self {
        Self::default()
    }

    /// A row for this recipient, that does nothing yet.
    pub fn on(recipient: Recipient) -> Self {
        Self { to: Some(recipient), ..Self::default() }
    }

    /// A row for the ability's target, or who is at the other end of the event.
    pub fn on_target() -> Self {
        Self::on(Recipient::Target)
    }

    /// A row for the owner.
    pub fn on_self() -> Self {
        Self::on(Recipient::Owner)
    }

    /// Lets it deal damage.
    pub fn with_damage(self, damage: impl Into<EffectDamage>) -> Self {
        Self { damage: Some(damage.into()), ..self }
    }

    /// Lets it restore a resource, or with a negative amount take from it.
    pub fn with_restore(
        mut self,
        resource: impl Into<ResourceId>,
        amount: impl Into<EffectAmount>,
    ) -> Self {
        self.restore.insert(resource, amount.into());
        self
    }

    /// Lets it take conditions off.
    pub fn removing(mut self, remove: impl Into<Remove>) -> Self {
        self.remove.push(remove.into());
        self
    }

    /// Lets it put a condition on.
    pub fn applying(mut self, apply: impl Into<Apply>) -> Self {
        self.apply.push(apply.into());
        self
    }

    /// Lets it add seconds, which may be negative, to the conditions that answer to a name.
    pub fn extending(self, name: impl Into<ConditionName>, seconds: impl Into<Number>) -> Self {
        Self { extend: Some(Extend { name: name.into(), by: seconds.into() }), ..self }
    }

    /// Lets it take seconds off the cooldowns of the abilities that answer to a name.
    pub fn reducing_cooldown(self, name: impl Into<Name>, seconds: impl Into<Number>) -> Self {
        let reduce = ReduceCooldown { name: name.into(), by: Some(seconds.into()) };
        Self { reduce_cooldown: Some(reduce), ..self }
    }

    /// Lets it end those cooldowns, and fill their charges.
    pub fn resetting_cooldown(self, name: impl Into<Name>) -> Self {
        Self { reduce_cooldown: Some(name.into().into()), ..self }
    }

    /// Lets it cancel by force what is Casting or Active.
    pub fn interrupting(self, which: Interrupt) -> Self {
        Self { interrupt: Some(which), ..self }
    }

    /// Lets it give experience.
    pub fn with_xp(mut self, track: impl Into<TrackId>, amount: impl Into<Number>) -> Self {
        self.xp.insert(track, amount.into());
        self
    }

    /// Lets the owner make an ability's effects on the recipient, with no gate, cost or phase.
    pub fn casting(self, ability: impl Into<AbilityId>) -> Self {
        Self { cast: Some(ability.into()), ..self }
    }

    /// Lets it send a signal.
    pub fn signalling(self, name: impl Into<SignalId>, value: impl Into<Number>) -> Self {
        Self { signal: Some(Signal { name: name.into(), value: value.into() }), ..self }
    }

    /// Adds a further row, for the same recipient and part of the same hit.
    pub fn with_effect(mut self, effect: Self) -> Self {
        self.effects.push(effect);
        self
    }

    /// Cuts its group to so many.
    pub fn first(self, count: impl Into<Number>) -> Self {
        Self { first: Some(count.into()), ..self }
    }

    /// Orders its group by a formula, in place of the order of spawning.
    pub fn lowest(self, formula: impl Into<Number>) -> Self {
        Self { lowest: Some(formula.into()), ..self }
    }

    /// Makes it so many times, each picking and rolling anew.
    pub fn repeated(self, times: impl Into<Number>) -> Self {
        Self { repeat: Some(times.into()), ..self }
    }

    /// Works a number out once, for this row and later ones to read as `this.NAME`.
    pub fn with_let(mut self, name: impl Into<ValueId>, formula: impl Into<Number>) -> Self {
        self.lets.push((name.into(), formula.into()));
        self
    }

    /// Lets it happen only if a formula holds.
    pub fn only_if(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Lets it happen only so often, from 0 to 1.
    pub fn with_chance(self, chance: impl Into<Number>) -> Self {
        Self { chance: Some(chance.into()), ..self }
    }

    /// Adds a row that happens instead, if its test or its chance fails.
    pub fn or_else(mut self, effect: Self) -> Self {
        self.otherwise.push(effect);
        self
    }

    /// Gives its hit a further name.
    pub fn with_tag(mut self, tag: impl Into<Name>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Says whether its hit lands at once, or is handed to the game.
    pub fn with_delivery(self, delivery: Delivery) -> Self {
        Self { delivery: Some(delivery), ..self }
    }

    /// Whether it has nothing but `let`.
    pub(crate) fn is_only_lets(&self) -> bool {
        !self.lets.is_empty() && *self == Self { lets: self.lets.clone(), ..Self::default() }
    }
}
