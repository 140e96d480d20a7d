use std::fmt;

use crate::AbilityPhase;

bitflags::bitflags! {
    /// What may cancel an ability. With no flags, once it starts it finishes.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct AbilityCancelPolicy: u8 {
        /// The player may back out while it is Casting.
        const DURING_CAST = 1;
        /// The player may back out while it is Active.
        const DURING_ACTIVE = 1 << 1;
        /// Damage to its user breaks it.
        const ON_DAMAGE = 1 << 2;
        /// Moving breaks it.
        const ON_MOVE = 1 << 3;
        /// Activating another ability breaks it.
        const ON_OTHER_ABILITY = 1 << 4;
        /// Switching weapons breaks it.
        const ON_WEAPON_SWITCH = 1 << 5;
        /// One of its blocking conditions breaks it, as a stun breaks a cast.
        const ON_BLOCKED = 1 << 6;
        /// The player may back out while it is Casting or Active.
        const FREELY_CANCELLABLE = Self::DURING_CAST.bits() | Self::DURING_ACTIVE.bits();
        /// Freely cancellable, and broken by damage and by moving.
        const FRAGILE = Self::FREELY_CANCELLABLE.bits() | Self::ON_DAMAGE.bits() | Self::ON_MOVE.bits();
    }
}

impl AbilityCancelPolicy {
    /// Whether a cancel for this cause succeeds in this phase.
    #[inline]
    pub fn allows(self, cause: CancelCause, phase: AbilityPhase) -> bool {
        let needs = match (cause, phase) {
            (CancelCause::Player, AbilityPhase::Casting) => Self::DURING_CAST,
            (CancelCause::Player, AbilityPhase::Active) => Self::DURING_ACTIVE,
            (CancelCause::Player, _) => return false,
            (CancelCause::Damage, _) => Self::ON_DAMAGE,
            (CancelCause::Move, _) => Self::ON_MOVE,
            (CancelCause::OtherAbility, _) => Self::ON_OTHER_ABILITY,
            (CancelCause::WeaponSwitch, _) => Self::ON_WEAPON_SWITCH,
            (CancelCause::Blocked, _) => Self::ON_BLOCKED,
            (CancelCause::Forced | CancelCause::Exhausted, _) => Self::empty(),
        };
        phase.is_busy() && self.contains(needs)
    }
}

/// Why an ability is cancelled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum CancelCause {
    /// The player backs out.
    #[default]
    Player,
    /// Its user was damaged.
    Damage,
    /// Its user moved.
    Move,
    /// Its user activated another ability.
    OtherAbility,
    /// Its user switched weapons.
    WeaponSwitch,
    /// One of its blocking conditions came into force.
    Blocked,
    /// The game insists, whatever the policy says.
    Forced,
    /// A cost could not be paid.
    Exhausted,
}

impl fmt::Display for CancelCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Player => "player",
            Self::Damage => "damage",
            Self::Move => "move",
            Self::OtherAbility => "other_ability",
            Self::WeaponSwitch => "weapon_switch",
            Self::Blocked => "blocked",
            Self::Forced => "forced",
            Self::Exhausted => "exhausted",
        })
    }
}

/// Files write a policy as a list of words.
#[cfg(feature = "serde")]
mod serde_impls {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::AbilityCancelPolicy as Policy;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    enum Word {
        DuringCast,
        DuringActive,
        OnDamage,
        OnMove,
        OnOtherAbility,
        OnWeaponSwitch,
        OnBlocked,
        FreelyCancellable,
        Fragile,
    }

    /// In the order of `Word`.
    const WORDS: [(Word, Policy); 9] = [
        (Word::DuringCast, Policy::DURING_CAST),
        (Word::DuringActive, Policy::DURING_ACTIVE),
        (Word::OnDamage, Policy::ON_DAMAGE),
        (Word::OnMove, Policy::ON_MOVE),
        (Word::OnOtherAbility, Policy::ON_OTHER_ABILITY),
        (Word::OnWeaponSwitch, Policy::ON_WEAPON_SWITCH),
        (Word::OnBlocked, Policy::ON_BLOCKED),
        (Word::FreelyCancellable, Policy::FREELY_CANCELLABLE),
        (Word::Fragile, Policy::FRAGILE),
    ];

    #[cfg(feature = "schemars")]
    zoa_stats::described_as!(Policy => Vec<Word>);

    impl Serialize for Policy {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let flags = WORDS
                .iter()
                .filter(|(_, flag)| flag.bits().is_power_of_two() && self.contains(*flag));
            flags.map(|(word, _)| word).collect::<Vec<_>>().serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Policy {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let words = Vec::<Word>::deserialize(deserializer)?;
            Ok(words.into_iter().map(|word| WORDS[word as usize].1).collect())
        }
    }
}
