//! What a formula may read, by where it stands.

use crate::mechanics::{Adjusted, On};
use crate::plans::EventField;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// What stands there, for messages.
    pub(super) what: &'static str,
    pub(super) has_target: bool,
    pub(super) has_source: bool,
    pub(super) has_dice: bool,
    /// `None` where there is no event at all.
    pub(super) event: Option<EventFields>,
    /// Whether `event.is` may name a signal, which nothing need define.
    pub(super) hears_signals: bool,
    /// Whether it must stay current, and so can read only what changes by an action.
    pub(super) stays_current: bool,
    /// Whether `zoa-items` works it out, and asks the actor only for its names with no prefix.
    pub(super) is_of_catalog: bool,
}

pub(super) type EventFields = &'static [(&'static str, EventField)];

const fn owner_alone(what: &'static str) -> Place {
    Place {
        what,
        has_target: false,
        has_source: false,
        has_dice: false,
        event: None,
        hears_signals: false,
        stays_current: false,
        is_of_catalog: false,
    }
}

const fn everything(what: &'static str, event: Option<EventFields>) -> Place {
    Place { has_target: true, has_source: true, has_dice: true, event, ..owner_alone(what) }
}

pub(super) const ABILITY_EFFECT: Place = everything("an ability's effect", None);
pub(super) const ABILITY_NUMBER: Place = owner_alone("an ability's own number");
pub(super) const GATE: Place = Place { has_target: true, ..owner_alone("an ability's `if`") };
pub(super) const TOOLTIP: Place = owner_alone("a tooltip");
pub(super) const MODIFIER: Place = Place { stays_current: true, ..owner_alone("a modifier") };
pub(super) const STAT: Place = Place { stays_current: true, ..owner_alone("a stat's formula") };
pub(super) const ITEM_TOOLTIP: Place = Place { is_of_catalog: true, ..TOOLTIP };
pub(super) const ITEM_TEST: Place = Place { is_of_catalog: true, ..owner_alone("an item's `if`") };
pub(super) const ITEM_VALUE: Place =
    Place { is_of_catalog: true, stays_current: true, ..owner_alone("an item's value") };
pub(super) const CONDITION_NUMBER: Place =
    Place { has_source: true, ..owner_alone("a condition's time or shield") };
pub(super) const TICK: Place = Place { has_source: true, has_dice: true, ..owner_alone("a tick") };
pub(super) const ABSORB_IF: Place =
    Place { has_target: true, event: Some(BLOW_ON_ITS_WAY), ..owner_alone("`absorb_if`") };

const AMOUNT: EventFields = &[("amount", EventField::Amount)];

/// Its parts are not known until it has been shared out.
const BLOW_ON_ITS_WAY: EventFields = BLOW.split_at(5).0;

const BLOW: EventFields = &[
    ("amount", EventField::Amount),
    ("raw", EventField::Raw),
    ("crit", EventField::Crit),
    ("tick", EventField::Tick),
    ("triggered", EventField::Triggered),
    ("absorbed", EventField::Absorbed),
    ("dealt", EventField::Dealt),
    ("excess", EventField::Excess),
];

pub(super) fn of_trigger(on: On) -> Place {
    let fields: EventFields = match on {
        On::Used | On::Fired | On::Cancelled => &[("power", EventField::Amount)],
        On::Spent => AMOUNT,
        On::Incoming | On::Landed | On::Missed | On::Emptied => &[],
        On::Gaining => &[("stacks", EventField::Amount)],
        On::Dying | On::Taken | On::Dealt | On::Death | On::Kill => BLOW,
        On::Restored => &[("amount", EventField::Amount), ("excess", EventField::Excess)],
        On::Applied | On::Removed => {
            &[("stacks", EventField::Amount), ("expired", EventField::Expired)]
        }
        On::Signal => &[("value", EventField::Amount)],
        On::Start | On::Tick | On::End => &[("expired", EventField::Expired)],
    };
    Place { hears_signals: on == On::Signal, ..everything("this trigger", Some(fields)) }
}

pub(super) fn of_adjustment(what: &Adjusted) -> Place {
    match what {
        Adjusted::CritChance
        | Adjusted::CritDamage
        | Adjusted::DamageDealt
        | Adjusted::DamageTaken => everything("an adjustment of a blow", Some(BLOW_ON_ITS_WAY)),
        Adjusted::Duration
        | Adjusted::Magnitude
        | Adjusted::TickEvery
        | Adjusted::DurationTaken
        | Adjusted::RestoreGiven(_)
        | Adjusted::RestoreTaken(_) => everything("this adjustment", Some(AMOUNT)),
        Adjusted::MaxCharges => Place {
            event: Some(AMOUNT),
            stays_current: true,
            ..owner_alone("an adjustment of `max_charges`")
        },
        _ => Place { event: Some(AMOUNT), ..owner_alone("an adjustment of an ability") },
    }
}
