use zoa_abilities::{AbilityEventKind, AbilityPhase};

use crate::EventKind;

/// What a [`Feed`](crate::Feed) can [hold back](crate::Feed::holding_back) of the actors that its client
/// sees and does not own. Their stats come out the same all the same, bit for bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The client learns of an ability only while that is in use or cooling down.
    IdleAbilities,
    /// An ability that is not in use looks ready, with all its charges.
    Cooldowns,
    /// Every track looks to be at level 1, with nothing bought.
    Progression,
    /// A worn item has its id, level and rarity, and no affix or roll.
    ItemRolls,
}

impl Detail {
    /// Each of them.
    pub const ALL: &[Self] =
        &[Self::IdleAbilities, Self::Cooldowns, Self::Progression, Self::ItemRolls];

    /// Whether an event would give it away.
    pub(super) fn is_told_by(self, event: &EventKind) -> bool {
        use AbilityEventKind::{Completed, CooldownReady, PhaseChanged, Recharged};

        match (self, event) {
            (Self::Cooldowns, EventKind::Ability(_, kind)) => matches!(
                kind,
                Completed
                    | CooldownReady
                    | Recharged { .. }
                    | PhaseChanged { from: AbilityPhase::Cooldown, .. }
            ),
            (Self::Progression, EventKind::Progression(_)) => true,
            _ => false,
        }
    }
}
