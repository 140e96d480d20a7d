//! What a step expects, and holding that against an actor.

use std::fmt;

use zoa_world::abilities::{self, AbilityId, AbilityPhase};
use zoa_world::mechanics::CarrierId;
use zoa_world::stats::amount::Plain;
use zoa_world::stats::{IdKind, SourceId, kind};
use zoa_world::{
    AbilityDump, Actor, ConditionDump, Rules, StatDump, TrackDump, conditions, items, progression,
};

use crate::diagnostic::Place;
use crate::pack::CARRIER;

/// The kinds of event that a scenario could count in the first release. Its type cannot grow.
#[doc(hidden)]
pub const EVENT_KINDS: [&str; 21] = {
    let mut kinds = [""; 21];
    let mut index = 0;
    while index < kinds.len() {
        kinds[index] = COUNTED_EVENTS[index].0;
        index += 1;
    }
    kinds
};

/// Each kind of event that a scenario can count, with what its id names.
pub(super) const COUNTED_EVENTS: [(&str, Part); 26] = [
    ("applied", Part::Conditions),
    ("reapplied", Part::Conditions),
    ("ticked", Part::Conditions),
    ("stack_lost", Part::Conditions),
    ("suppressed", Part::Conditions),
    ("resumed", Part::Conditions),
    ("removed", Part::Conditions),
    ("activated", Part::Abilities),
    ("phase_changed", Part::Abilities),
    ("fired", Part::Abilities),
    ("pulsed", Part::Abilities),
    ("cancelled", Part::Abilities),
    ("completed", Part::Abilities),
    ("cooldown_ready", Part::Abilities),
    ("recharged", Part::Abilities),
    ("damaged", Part::Resources),
    ("emptied", Part::Resources),
    ("level_gained", Part::Tracks),
    ("level_lost", Part::Tracks),
    ("bought", Part::Nodes),
    ("refunded", Part::Nodes),
    ("triggered", Part::Carriers),
    ("prevented", Part::Carriers),
    ("signalled", Part::Signals),
    ("equipped", Part::Items),
    ("unequipped", Part::Items),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Part {
    Stats,
    Resources,
    Conditions,
    Abilities,
    Tracks,
    Points,
    Nodes,
    Items,
    /// Only events are about these.
    Carriers,
    Signals,
}

/// Whether the rules have anything with this id that can have triggers.
pub(super) fn is_carrier(rules: &Rules, id: &str) -> bool {
    rules.abilities().contains(id)
        || rules.conditions().get(id).is_some()
        || rules.progression().node(id).is_some()
        || rules.mechanics().carriers.contains_key(&CarrierId::Always(id.into()))
        || rules.items().item(id).is_some()
        || rules.items().affix(id).is_some()
        || rules.items().set(id).is_some()
}

impl Part {
    pub(super) const ALL: [(&str, Self); 8] = [
        ("stats", Self::Stats),
        ("resources", Self::Resources),
        ("conditions", Self::Conditions),
        ("abilities", Self::Abilities),
        ("tracks", Self::Tracks),
        ("points", Self::Points),
        ("nodes", Self::Nodes),
        ("items", Self::Items),
    ];

    /// In the order of [`read`](Self::read). A bare value means the first.
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Stats => &["value", "base", "min", "max", "modifiers"],
            Self::Resources => &["value", "max", "regen"],
            Self::Conditions => &["stacks", "active", "left", "instances"],
            Self::Abilities => {
                &["phase", "left", "progress", "charges", "recharge_left", "rank", "tooltip"]
            }
            Self::Tracks => &["level", "xp"],
            Self::Points => &["value"],
            Self::Nodes => &["rank"],
            Self::Items => &["worn"],
            Self::Carriers | Self::Signals => &[],
        }
    }

    fn read(self, actor: &Actor, id: &str) -> Vec<Reading> {
        use Reading::{Flag, Number, Phase, Text};
        match self {
            Self::Stats => {
                let StatDump { value, base, min, max, modifiers, .. } = StatDump::of(actor, id);
                [value, base, min, max, modifiers as f64].map(Number).into()
            }
            Self::Resources => actor
                .resource(id)
                .iter()
                .flat_map(|it| [it.value, it.max, it.regen])
                .map(Number)
                .collect(),
            Self::Conditions => {
                let ConditionDump { stacks, active, left, instances, .. } =
                    ConditionDump::of(actor, id);
                vec![Number(stacks as f64), Flag(active), Number(left), Number(instances as f64)]
            }
            Self::Abilities => {
                let AbilityDump { phase, left, progress, charges, recharge_left, rank, .. } =
                    AbilityDump::of(actor, id);
                let numbers =
                    [left, progress, charges.into(), recharge_left, rank.into()].map(Number);
                [Phase(phase.map_or("none", AbilityPhase::name))]
                    .into_iter()
                    .chain(numbers)
                    .chain([Text(actor.tooltip(AbilityId::new(id)).unwrap_or_default())])
                    .collect()
            }
            Self::Tracks => {
                let TrackDump { level, xp, .. } = TrackDump::of(actor, id);
                vec![Number(level.into()), Number(xp as f64)]
            }
            Self::Points => vec![Number(actor.progression().points(id) as f64)],
            Self::Nodes => vec![Number(actor.progression().rank(id).into())],
            Self::Items => vec![Number(actor.equipment().count(id) as f64)],
            Self::Carriers | Self::Signals => Vec::new(),
        }
    }

    /// The name of its kind of id.
    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Stats => kind::Stat::NAME,
            Self::Resources => kind::Resource::NAME,
            Self::Conditions => conditions::kind::Condition::NAME,
            Self::Abilities => abilities::kind::Ability::NAME,
            Self::Tracks => progression::kind::Track::NAME,
            Self::Points => progression::kind::Currency::NAME,
            Self::Nodes => progression::kind::Node::NAME,
            Self::Items => items::kind::Item::NAME,
            Self::Carriers => CARRIER,
            Self::Signals => zoa_world::kind::Signal::NAME,
        }
    }

    /// Whether the rules have this id.
    pub(super) fn has(self, rules: &Rules, id: &str) -> bool {
        match self {
            Self::Stats => rules.stats().stat(id).is_some(),
            Self::Resources => rules.stats().resource(id).is_some(),
            Self::Conditions => rules.conditions().get(id).is_some(),
            Self::Abilities => rules.abilities().contains(id),
            Self::Tracks => rules.progression().track(id).is_some(),
            Self::Points => rules.progression().has_currency(id),
            Self::Nodes => rules.progression().node(id).is_some(),
            Self::Items => rules.items().item(id).is_some(),
            Self::Carriers => is_carrier(rules, id),
            // A signal exists by being used.
            Self::Signals => true,
        }
    }

    /// The schema of a table by its ids.
    #[cfg(feature = "editor")]
    pub(super) fn describe_by_id(self, about: &str, each: &serde_json::Value) -> serde_json::Value {
        serde_json::json!({
            "description": about,
            "type": "object",
            "propertyNames": { "type": "string", "x-names": self.kind() },
            "additionalProperties": each,
        })
    }
}

#[derive(Debug, Clone)]
pub(super) enum Reading {
    Number(f64),
    /// Only as what is expected. Both ends are included.
    Range(f64, f64),
    Flag(bool),
    Phase(&'static str),
    Text(String),
}

pub(super) const TOLERANCE: f64 = 1e-6;

impl Reading {
    fn matches(&self, expected: &Self) -> bool {
        match (self, expected) {
            (Self::Number(a), Self::Number(b)) => a == b || (a - b).abs() <= TOLERANCE,
            (Self::Number(number), Self::Range(low, high)) => {
                (low - TOLERANCE..=high + TOLERANCE).contains(number)
            }
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Phase(a), Self::Phase(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{:.7}", Plain(*number)),
            Self::Range(low, high) => write!(f, "from {:.7} to {:.7}", Plain(*low), Plain(*high)),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Phase(phase) => f.write_str(phase),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Subject {
    /// A part of the dump, and the position of one of its fields.
    Dump(Part, usize),
    Events(&'static str),
}

#[derive(Debug, Clone)]
pub(super) struct Expectation {
    pub(super) name: String,
    pub(super) subject: Subject,
    pub(super) id: SourceId,
    pub(super) expected: Reading,
    pub(super) place: Place,
}

impl Expectation {
    /// Says how the actor differs, if it does.
    pub(super) fn hold(
        &self,
        actor: &Actor,
        count: impl Fn(&'static str, &SourceId) -> u64,
    ) -> Option<String> {
        let found = match self.subject {
            Subject::Dump(part, field) => part.read(actor, self.id.as_str()).swap_remove(field),
            Subject::Events(kind) => Reading::Number(count(kind, &self.id) as f64),
        };
        (!found.matches(&self.expected))
            .then(|| format!("{} is {found}, not {}", self.name, self.expected))
    }
}
