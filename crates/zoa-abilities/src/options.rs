//! The phases, and the choices that a definition makes about them.

use std::fmt;

/// Where an ability is: Idle → Casting → Active → Recovery → Cooldown → Idle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum AbilityPhase {
    /// Waiting to be used.
    #[default]
    Idle,
    /// Winding up, or charging.
    Casting,
    /// It has fired. Firing always enters this phase, even for no time.
    Active,
    /// Its effect is over, and its user is still committed.
    Recovery,
    /// Waiting until it can be used again.
    Cooldown,
}

impl AbilityPhase {
    /// The five, in order.
    pub const ALL: [Self; 5] =
        [Self::Idle, Self::Casting, Self::Active, Self::Recovery, Self::Cooldown];

    /// Whether it is Casting, Active or Recovery.
    #[inline]
    pub fn is_busy(self) -> bool {
        matches!(self, Self::Casting | Self::Active | Self::Recovery)
    }

    /// Its name, as files write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Casting => "casting",
            Self::Active => "active",
            Self::Recovery => "recovery",
            Self::Cooldown => "cooldown",
        }
    }
}

impl fmt::Display for AbilityPhase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How an ability is used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum AbilityCategory {
    /// It is used once, and walks whichever phases it has.
    #[default]
    Instant,
    /// The same machine, for an ability whose point is its time in Active.
    Channeled,
    /// Casting is a charge-up, which a release ends early for less power.
    Charged,
    /// It stays Active until it is used again.
    Toggle,
    /// It is never activated, and holds its conditions while it is granted.
    Passive,
}

/// When spent charges come back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Recharge {
    /// Only while it is Idle. Leaving Idle throws the progress away.
    #[default]
    Idle,
    /// Without a break, whatever the ability is doing.
    Always,
    /// Only a reset brings them back.
    Manual,
}

/// What a cooldown is measured from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum CooldownFrom {
    /// The end of the phase before it.
    #[default]
    End,
    /// The firing: the time since then is taken off its length.
    Fire,
}

/// The moment that a use is paid for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Commit {
    /// As it is activated.
    #[default]
    Activation,
    /// As it fires, so that a cancelled cast costs nothing.
    Fire,
}
