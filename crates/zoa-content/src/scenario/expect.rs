//! What a step expects, and holding that against an actor.

use std::fmt;

use zoa_world::abilities::{self, AbilityPhase};
use zoa_world::stats::amount::Plain;
use zoa_world::stats::{IdKind, SourceId, kind};
use zoa_world::{
    AbilityDump, Actor, ConditionDump, HEALTH, Rules, StatDump, TrackDump, conditions, progression,
};

use super::read::ScenarioReader;
use crate::diagnostic::Place;
use crate::node::{Field, Node, Value};
use crate::suggest::choose_from;

/// The kinds of event that a scenario can count.
#[doc(hidden)]
pub const EVENT_KINDS: [&str; 21] = [
    "applied",
    "reapplied",
    "ticked",
    "stack_lost",
    "suppressed",
    "resumed",
    "removed",
    "activated",
    "phase_changed",
    "fired",
    "pulsed",
    "cancelled",
    "completed",
    "cooldown_ready",
    "recharged",
    "damaged",
    "emptied",
    "level_gained",
    "level_lost",
    "bought",
    "refunded",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Stats,
    Resources,
    Conditions,
    Abilities,
    Tracks,
    Points,
    Nodes,
}

impl Part {
    pub(crate) const ALL: [(&str, Self); 7] = [
        ("stats", Self::Stats),
        ("resources", Self::Resources),
        ("conditions", Self::Conditions),
        ("abilities", Self::Abilities),
        ("tracks", Self::Tracks),
        ("points", Self::Points),
        ("nodes", Self::Nodes),
    ];

    /// In the order of [`read`](Self::read). A bare value means the first.
    pub(crate) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Stats => &["value", "base", "min", "max", "modifiers"],
            Self::Resources => &["value", "max", "regen"],
            Self::Conditions => &["stacks", "active", "left", "instances"],
            Self::Abilities => &["phase", "left", "progress", "charges", "recharge_left", "rank"],
            Self::Tracks => &["level", "xp"],
            Self::Points => &["value"],
            Self::Nodes => &["rank"],
        }
    }

    fn read(self, actor: &Actor, id: &str) -> Vec<Reading> {
        use Reading::{Flag, Number, Phase};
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
                    .collect()
            }
            Self::Tracks => {
                let TrackDump { level, xp, .. } = TrackDump::of(actor, id);
                vec![Number(level.into()), Number(xp as f64)]
            }
            Self::Points => vec![Number(actor.progression().points(id) as f64)],
            Self::Nodes => vec![Number(actor.progression().rank(id).into())],
        }
    }

    /// The name of its kind of id, and whether the rules have this one.
    fn find(self, rules: &Rules, id: &str) -> (&'static str, bool) {
        match self {
            Self::Stats => (kind::Stat::NAME, rules.stats().stat(id).is_some()),
            Self::Resources => (kind::Resource::NAME, rules.stats().resource(id).is_some()),
            Self::Conditions => {
                (conditions::kind::Condition::NAME, rules.conditions().get(id).is_some())
            }
            Self::Abilities => (abilities::kind::Ability::NAME, rules.abilities().contains(id)),
            Self::Tracks => {
                (progression::kind::Track::NAME, rules.progression().track(id).is_some())
            }
            Self::Points => {
                (progression::kind::Currency::NAME, rules.progression().has_currency(id))
            }
            Self::Nodes => (progression::kind::Node::NAME, rules.progression().node(id).is_some()),
        }
    }

    /// What the id of a kind of event names, by its position in [`EVENT_KINDS`].
    fn of_event(position: usize) -> Self {
        match position {
            0..7 => Self::Conditions,
            7..15 => Self::Abilities,
            15..17 => Self::Resources,
            17..19 => Self::Tracks,
            _ => Self::Nodes,
        }
    }
}

#[derive(Debug, Clone, Copy)]
enum Reading {
    Number(f64),
    Flag(bool),
    Phase(&'static str),
}

impl Reading {
    fn matches(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a == b || (a - b).abs() <= 1e-6,
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Phase(a), Self::Phase(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{:.7}", Plain(*number)),
            Self::Flag(flag) => flag.fmt(f),
            Self::Phase(phase) => f.write_str(phase),
        }
    }
}

#[derive(Debug, Clone, Copy)]
enum Subject {
    /// A part of the dump, and the position of one of its fields.
    Dump(Part, usize),
    Events(&'static str),
}

#[derive(Debug, Clone)]
pub(super) struct Expectation {
    name: String,
    subject: Subject,
    id: SourceId,
    expected: Reading,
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
            Subject::Dump(part, field) => part.read(actor, self.id.as_str())[field],
            Subject::Events(kind) => Reading::Number(count(kind, &self.id) as f64),
        };
        (!found.matches(self.expected))
            .then(|| format!("{} is {found}, not {}", self.name, self.expected))
    }
}

impl ScenarioReader<'_> {
    pub(super) fn expectations(&mut self, mut node: Node) -> Vec<Expectation> {
        let (mut found, span, reported) = (Vec::new(), node.span.clone(), self.reader.found.len());
        self.reader.check_keys(
            "expect",
            &mut node,
            &[&Part::ALL.map(|(key, _)| key)[..], &["events"]].concat(),
        );
        for Field { key, mut node, .. } in self.reader.table("expect", node) {
            if let Some((_, part)) = Part::ALL.into_iter().find(|(name, _)| *name == key) {
                for field in self.known_ids(&key, part, node) {
                    self.expect_fields(&key, part, field, &mut found);
                }
                continue;
            }
            self.reader.check_keys("expect.events", &mut node, &EVENT_KINDS);
            for Field { key, node, .. } in self.reader.table("expect.events", node) {
                let Some(kind) = EVENT_KINDS.iter().position(|kind| *kind == key) else { continue };
                for Field { key: id, key_span, node } in
                    self.known_ids(&format!("events.{key}"), Part::of_event(kind), node)
                {
                    if key == "damaged" && HEALTH != id.as_str() {
                        let what = format!(
                            "is always 0, since every blow counts under `health`, whatever \
                             absorbs it: expect `resources.{id}` instead"
                        );
                        let name = format!("expect.events.damaged.{id}");
                        self.reader.warn(&key_span, "tests-nothing", &name, &what);
                    }
                    found.extend(self.expect(
                        format!("events.{key}.{id}"),
                        Subject::Events(EVENT_KINDS[kind]),
                        &id,
                        node,
                    ));
                }
            }
        }
        if found.is_empty() && self.reader.found.len() == reported {
            let what = "expects nothing: give it a value to match";
            self.reader.warn(&span, "tests-nothing", "expect", what);
        }
        found
    }

    /// The fields of a table keyed by id. Unknown ids are reported, or a misspelt one would always hold.
    fn known_ids(&mut self, name: &str, part: Part, node: Node) -> Vec<Field> {
        let mut fields = self.reader.table(&format!("expect.{name}"), node);
        fields.retain(|Field { key, key_span, .. }| {
            let (kind, is_known) = part.find(self.rules, key);
            if !is_known {
                let help = self.names.help_for(kind, key).unwrap_or_default();
                self.reader.error_with_help(
                    key_span,
                    format!("expect.{name}: there is no {kind} `{key}`"),
                    help,
                );
            }
            is_known
        });
        fields
    }

    fn expect_fields(
        &mut self,
        name: &str,
        part: Part,
        Field { key: id, mut node, .. }: Field,
        found: &mut Vec<Expectation>,
    ) {
        let name = format!("{name}.{id}");
        self.reader.check_keys(&format!("expect.{name}"), &mut node, part.fields());
        let Value::Table(fields) = node.value else {
            return found.extend(self.expect(name, Subject::Dump(part, 0), &id, node));
        };
        for Field { key, node, .. } in fields {
            let field = part.fields().iter().position(|field| *field == key).unwrap_or(0);
            found.extend(self.expect(
                format!("{name}.{key}"),
                Subject::Dump(part, field),
                &id,
                node,
            ));
        }
    }

    fn expect(
        &mut self,
        name: String,
        subject: Subject,
        id: &str,
        mut node: Node,
    ) -> Option<Expectation> {
        let within = format!("expect.{name}");
        let field =
            if let Subject::Dump(part, field) = subject { part.fields()[field] } else { "count" };
        let expected = match field {
            "active" => Reading::Flag(self.reader.read(&within, &mut node)?),
            "phase" => {
                let word: String = self.reader.read(&within, &mut node)?;
                let phases = [&AbilityPhase::ALL.map(AbilityPhase::name)[..], &["none"]].concat();
                let phase = phases.iter().find(|phase| phase.eq_ignore_ascii_case(word.trim()));
                if phase.is_none() {
                    self.reader.error_with_help(
                        &node.span,
                        format!("{within}: unknown phase `{word}`"),
                        choose_from(&word, &phases),
                    );
                }
                Reading::Phase(phase?)
            }
            _ => Reading::Number(self.reader.read(&within, &mut node)?),
        };
        Some(Expectation {
            name,
            subject,
            id: id.into(),
            expected,
            place: self.reader.place(&node.span),
        })
    }
}
