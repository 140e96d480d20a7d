//! Which definitions a name of each kind can mean.

use zoa_world::items::kind::{AffixGroup, ItemOrTag, SlotOrItem};
use zoa_world::kind::{AbilityOrNode, AbilityOrTag, AnyName, Quantity};
use zoa_world::mechanics::{Adjusted, On};
use zoa_world::stats::IdKind;

use super::{Table, Value};
use crate::Section::{self, *};
use crate::keys::kind::AwardOrTable;
use crate::pack::CARRIER;

const CARRIERS: &[Section] = &[Abilities, Conditions, Nodes, Always, Items, Affixes, Sets];
/// What a hit or a blow is named after.
const CAUSES: &[Section] =
    &[Abilities, Conditions, Nodes, Always, Items, Affixes, Sets, DamageTypes];
const RESTORING: &[Section] =
    &[Resources, Abilities, Conditions, Nodes, Always, Items, Affixes, Sets];

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Target {
    pub(super) sections: Vec<Section>,
    /// Whether a tag will do, as well as an id.
    pub(super) takes_tags: bool,
    /// Whether it means only the first of its sections that has the id, and not every one.
    pub(super) stops_at_first: bool,
}

impl Target {
    /// By the [`IdKind::NAME`]. A kind that no section defines has none.
    pub(super) fn of_kind(kind: &str) -> Self {
        match kind {
            zoa_world::conditions::kind::Name::NAME => Self::any(&[Conditions]),
            AbilityOrTag::NAME => Self::any(&[Abilities]),
            ItemOrTag::NAME => Self::any(&[Items]),
            AnyName::NAME => Self::any(CAUSES),
            CARRIER => Self { takes_tags: false, ..Self::any(CARRIERS) },
            AwardOrTable::NAME => Self { takes_tags: false, ..Self::any(&[Items, Loot]) },
            SlotOrItem::NAME => Self { takes_tags: true, ..Self::first(&[Slots, Items]) },
            Quantity::NAME => Self::first(&[Stats, Resources, Attributes]),
            AbilityOrNode::NAME => Self::first(&[Abilities, Nodes]),
            // An affix with no group is a group of its own.
            AffixGroup::NAME => Self::first(&[Affixes]),
            kind => Self::first(Section::defining(kind).as_slice()),
        }
    }

    /// For a name that picks among events or numbers: what those can be about, in this trigger or
    /// adjustment.
    pub(super) fn of_subject(row: &Table) -> Option<Self> {
        let word = |key| row.get(key).and_then(Value::as_str);
        if let Some(on) = word("on") {
            let on: On = Value::from(on.trim().to_lowercase()).try_into().ok()?;
            return Some(Self::any(match on {
                On::Used | On::Fired | On::Cancelled => &[Abilities],
                On::Gaining | On::Applied | On::Removed => &[Conditions],
                On::Spent => &[Resources, Abilities],
                On::Emptied => &[Resources],
                On::Restored => RESTORING,
                On::Signal => &[],
                _ => CAUSES,
            }));
        }
        Some(Self::any(match Adjusted::from_word(word("what")?)? {
            Adjusted::Duration | Adjusted::DurationTaken => &[Conditions],
            Adjusted::Magnitude | Adjusted::TickEvery => &[Conditions],
            Adjusted::CritChance | Adjusted::CritDamage => CAUSES,
            Adjusted::DamageDealt | Adjusted::DamageTaken => CAUSES,
            Adjusted::RestoreGiven(_) | Adjusted::RestoreTaken(_) => RESTORING,
            _ => &[Abilities],
        }))
    }

    /// Whether it picks among hits, which also answer to the tags of their rows.
    pub(super) fn picks_hits(&self) -> bool {
        self.takes_tags && [CAUSES, RESTORING].contains(&&self.sections[..])
    }

    pub(super) fn any(sections: &[Section]) -> Self {
        Self { sections: sections.into(), takes_tags: true, stops_at_first: false }
    }

    fn first(sections: &[Section]) -> Self {
        Self { sections: sections.into(), takes_tags: false, stops_at_first: true }
    }
}
