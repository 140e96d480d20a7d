//! The numbers of an ability that its user works out at the time, by formula or adjustment.

use zoa_stats::ResourceId;

use crate::SharedCooldownId;

bitflags::bitflags! {
    /// What an ability leaves to its user. For all else, its definition is all that is read.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct LeftToUser: u16 {
        const CAST_TIME = 1;
        const ACTIVE_DURATION = 1 << 1;
        const RECOVERY_TIME = 1 << 2;
        const COOLDOWN = 1 << 3;
        const CHARGE_REGEN_TIME = 1 << 4;
        const TICK_EVERY = 1 << 5;
        const MAX_CHARGES = 1 << 6;
        const SHARED_COOLDOWNS = 1 << 7;
        const COSTS = 1 << 8;
        /// A last test in the gate.
        const GATE = 1 << 9;
        /// Its effect needs the whole entity, so it stays Active until `AbilitySet::end_firing`.
        const FIRING = 1 << 10;
    }
}

/// One number of an ability. Times are in seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AbilityNumber<'a> {
    CastTime,
    ActiveDuration,
    RecoveryTime,
    Cooldown,
    ChargeRegenTime,
    TickEvery,
    MaxCharges,
    SharedCooldown(&'a SharedCooldownId),
    /// The sum of the rows of one resource.
    Cost {
        resource: &'a ResourceId,
        per_tick: bool,
    },
}

impl AbilityNumber<'_> {
    #[inline(always)]
    pub fn flag(self) -> LeftToUser {
        match self {
            Self::CastTime => LeftToUser::CAST_TIME,
            Self::ActiveDuration => LeftToUser::ACTIVE_DURATION,
            Self::RecoveryTime => LeftToUser::RECOVERY_TIME,
            Self::Cooldown => LeftToUser::COOLDOWN,
            Self::ChargeRegenTime => LeftToUser::CHARGE_REGEN_TIME,
            Self::TickEvery => LeftToUser::TICK_EVERY,
            Self::MaxCharges => LeftToUser::MAX_CHARGES,
            Self::SharedCooldown(_) => LeftToUser::SHARED_COOLDOWNS,
            Self::Cost { .. } => LeftToUser::COSTS,
        }
    }
}
