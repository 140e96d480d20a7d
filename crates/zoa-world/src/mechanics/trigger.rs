mod keys;

use std::fmt;

use serde::{Deserialize, Serialize};
use zoa_formulas::Number;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

use super::Effect;
use crate::Name;

/// When something happens to its owner, it makes effects. Its filters are tested in the order of
/// its fields.
///
/// ```
/// use zoa_world::mechanics::{Effect, On, Trigger};
///
/// let thorns = Trigger::new(On::Taken)
///     .with_name("attack")
///     .with_effect(Effect::on_target().with_damage("25% * event.dealt"));
/// let cheat_death = Trigger::new(On::Dying).with_cooldown(300).preventing();
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(deny_unknown_fields, transform = keys::add_those_of_a_row))]
#[non_exhaustive]
#[must_use]
pub struct Trigger {
    /// What it hears.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("When")))]
    pub on: On,
    /// The event must answer to one of these names.
    #[cfg_attr(feature = "schemars", schemars(with = "Option<super::spelling::OneOrList<Name>>"))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When")))]
    pub with: Vec<Name>,
    /// It runs only if this holds.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<super::spelling::Test>"))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When")))]
    pub test: Option<Number>,
    /// The seconds after it has run, before it can again.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When").seconds().default(0)))]
    pub cooldown: Option<Number>,
    /// It goes on only each nth time that it gets this far.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When").count().default(1)))]
    pub every: Option<Number>,
    /// The chance that it runs.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When").between(0.0, 1.0).default(1)))]
    pub chance: Option<Number>,
    /// Evens its chance out, so that long runs of either luck are rare.
    #[cfg_attr(feature = "schemars", schemars(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When").needs("chance")))]
    pub pseudo_random: bool,
    /// For `incoming`, `gaining` and `dying`: it stops that from happening.
    #[cfg_attr(feature = "schemars", schemars(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does").needs_word("on", "incoming").needs_word("on", "gaining").needs_word("on", "dying")))]
    pub prevent: bool,
    /// In a condition: takes so many stacks off this instance, after its rows are made.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does").between(0.0, 1e6).default(0)))]
    pub consume: Option<Number>,
    /// How many times in one line of causes it may hear what it caused.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How").between(0.0, 1e6).default(0)))]
    pub chains: Option<Number>,
    /// Lower orders hear an event first.
    #[cfg_attr(feature = "schemars", schemars(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How")))]
    pub order: i32,
    /// Who is credited. Left out, the source for a condition's `start`, `tick` and `end`, and else the owner.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How")))]
    pub by: Option<Credit>,
    /// Its rows, if it has several.
    #[cfg_attr(feature = "schemars", schemars(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it does")))]
    pub effects: Vec<Effect>,
    /// Whether a file gave its one row among its own keys, and so has that row's faults there.
    #[serde(skip)]
    pub(crate) is_row_inline: bool,
}

/// What a [`Trigger`] hears of its owner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum On {
    /// An ability of its passes the gate.
    Used,
    /// An ability of its fires.
    Fired,
    /// An ability of its is cancelled.
    Cancelled,
    /// It pays a cost.
    Spent,
    /// It is about to receive a hit from another actor.
    Incoming,
    /// It is about to gain a condition, other than a held one.
    Gaining,
    /// A hit of its has landed on another actor.
    Landed,
    /// A hit of its was prevented.
    Missed,
    /// It is about to lose the last of its health to a blow.
    Dying,
    /// It has taken a blow.
    Taken,
    /// It has dealt a blow to another actor.
    Dealt,
    /// A blow has emptied its health.
    Death,
    /// A blow of its has emptied another's health.
    Kill,
    /// It is restored by a hit, a tick or the game, even when full.
    Restored,
    /// A resource of its runs out.
    Emptied,
    /// It gains a condition, or gains it again.
    Applied,
    /// It loses a condition.
    Removed,
    /// It is signalled.
    Signal,
    /// It gains this carrier.
    Start,
    /// This condition ticks.
    Tick,
    /// It loses this carrier.
    End,
}

impl On {
    /// Its name, as files write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Used => "used",
            Self::Fired => "fired",
            Self::Cancelled => "cancelled",
            Self::Spent => "spent",
            Self::Incoming => "incoming",
            Self::Gaining => "gaining",
            Self::Landed => "landed",
            Self::Missed => "missed",
            Self::Dying => "dying",
            Self::Taken => "taken",
            Self::Dealt => "dealt",
            Self::Death => "death",
            Self::Kill => "kill",
            Self::Restored => "restored",
            Self::Emptied => "emptied",
            Self::Applied => "applied",
            Self::Removed => "removed",
            Self::Signal => "signal",
            Self::Start => "start",
            Self::Tick => "tick",
            Self::End => "end",
        }
    }

    /// Whether only the carrier that it happens to hears it.
    pub(crate) fn is_of_own_carrier(self) -> bool {
        matches!(self, Self::Start | Self::Tick | Self::End)
    }

    /// Its place in a set of them.
    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl fmt::Display for On {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Who is credited with what a [`Trigger`] does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Credit {
    /// The holder of its carrier. A file writes `self`.
    #[serde(rename = "self")]
    Owner,
    /// The actor that last applied its condition.
    Source,
}

impl Trigger {
    /// One that hears every such event, and does nothing yet.
    pub fn new(on: On) -> Self {
        Self {
            on,
            with: Vec::new(),
            test: None,
            cooldown: None,
            every: None,
            chance: None,
            pseudo_random: false,
            prevent: false,
            consume: None,
            chains: None,
            order: 0,
            by: None,
            effects: Vec::new(),
            is_row_inline: false,
        }
    }

    /// Lets it hear only events that answer to this name, or to another that it is given.
    pub fn with_name(mut self, name: impl Into<Name>) -> Self {
        self.with.push(name.into());
        self
    }

    /// Lets it run only if a formula holds.
    pub fn only_if(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Lets it wait so many seconds after it has run. Taking its carrier off resets nothing.
    pub fn with_cooldown(self, seconds: impl Into<Number>) -> Self {
        Self { cooldown: Some(seconds.into()), ..self }
    }

    /// Lets it go on only each nth time.
    pub fn every(self, nth: impl Into<Number>) -> Self {
        Self { every: Some(nth.into()), ..self }
    }

    /// Lets it run only so often, from 0 to 1.
    pub fn with_chance(self, chance: impl Into<Number>) -> Self {
        Self { chance: Some(chance.into()), ..self }
    }

    /// The same, evened out so that long runs of either luck are rare.
    pub fn with_pseudo_random_chance(self, chance: impl Into<Number>) -> Self {
        Self { pseudo_random: true, ..self.with_chance(chance) }
    }

    /// Lets it stop the hit, the condition or the death that it hears of.
    pub fn preventing(self) -> Self {
        Self { prevent: true, ..self }
    }

    /// Lets it take stacks off its own instance each time that it runs.
    pub fn consuming(self, stacks: impl Into<Number>) -> Self {
        Self { consume: Some(stacks.into()), ..self }
    }

    /// Lets it hear what it caused so many times in one line, as an exploding corpse does.
    pub fn with_chains(self, times: impl Into<Number>) -> Self {
        Self { chains: Some(times.into()), ..self }
    }

    /// Moves it before the triggers of higher orders. The default is 0.
    pub fn at_order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Says who is credited with what it does.
    pub fn credited_to(self, credit: Credit) -> Self {
        Self { by: Some(credit), ..self }
    }

    /// Adds a row to what it does. The row must say whom it is for.
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        Self { is_row_inline: false, ..self }
    }
}
