use zoa_abilities::{AbilityEventKind, AbilityPhase};

use crate::mechanics::CarrierId;
use crate::{Event, EventKind};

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
}

/// An event as any client gets it. The rows of a hit hold the seed of its rolls, and all that they have
/// read of its maker.
pub(super) fn for_owner(event: &Event) -> Event {
    let mut event = event.clone();
    if let EventKind::Hit(hit) = &mut event.kind {
        hit.rest = None;
    }
    event
}

/// `None` for one that would only give away what is held back.
pub(super) fn for_onlooker(event: &Event, held_back: &[Detail]) -> Option<Event> {
    use AbilityEventKind::{Completed, CooldownReady, PhaseChanged, Recharged};

    let hides = |detail| held_back.contains(&detail);
    let mut event = for_owner(event);
    match &mut event.kind {
        EventKind::Ability(_, kind) if hides(Detail::Cooldowns) => match kind {
            Completed | CooldownReady | Recharged { .. } => return None,
            PhaseChanged { from: AbilityPhase::Cooldown, .. } => return None,
            PhaseChanged { to: to @ AbilityPhase::Cooldown, .. } => *to = AbilityPhase::Idle,
            _ => {}
        },
        EventKind::Progression(_) if hides(Detail::Progression) => return None,
        EventKind::Triggered { carrier, .. }
        | EventKind::Prevented { carrier, .. }
        | EventKind::Runaway { carrier, .. } => match carrier {
            CarrierId::Ability(_) if hides(Detail::IdleAbilities) => return None,
            CarrierId::Node(_) if hides(Detail::Progression) => return None,
            CarrierId::Affix(_) if hides(Detail::ItemRolls) => return None,
            _ => {}
        },
        EventKind::Why(_) if !held_back.is_empty() => return None,
        _ => {}
    }
    Some(event)
}
