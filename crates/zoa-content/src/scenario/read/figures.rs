//! A fight's table `expect`, as a file writes it.

use zoa_sim::{Fight, FighterId, Figure, Measure};

use super::ScenarioReader;
use super::expect::{ExpectReader, range};
use crate::node::{Field, Node, Value};
use crate::scenario::FightExpectation;
use crate::scenario::expect::Part;
use crate::suggest::choose_from;

const OF_THE_FIGHT: [&str; 4] = ["wins", "draws", "length", "actors"];

const PLAIN: [(&str, Measure); 5] = [
    ("dps", Measure::Dps),
    ("dealt", Measure::Dealt),
    ("taken", Measure::Taken),
    ("healed", Measure::Healed),
    ("survives", Measure::Survives),
];

/// A measure that has a figure for each id.
struct ById {
    key: &'static str,
    /// What its ids name.
    part: Part,
    measure: fn(&str) -> Measure,
}

const BY_ID: [ById; 6] = [
    ById { key: "damage", part: Part::Carriers, measure: |id| Measure::Damage(id.into()) },
    ById { key: "blows", part: Part::Carriers, measure: |id| Measure::Blows(id.into()) },
    ById { key: "crits", part: Part::Carriers, measure: |id| Measure::Crits(id.into()) },
    ById { key: "uses", part: Part::Abilities, measure: |id| Measure::Uses(id.into()) },
    ById { key: "triggers", part: Part::Carriers, measure: |id| Measure::Triggers(id.into()) },
    ById { key: "uptime", part: Part::Conditions, measure: |id| Measure::Uptime(id.into()) },
];

impl ScenarioReader<'_> {
    /// A name that is unknown is an error, or its figure would be a 0 that nobody meant.
    pub(super) fn expected_figures(
        &mut self,
        mut node: Node,
        fight: &Fight,
    ) -> Vec<FightExpectation> {
        let (span, reported) = (node.span.clone(), self.reader.found.len());
        let mut figures = Vec::new();
        self.reader.check_keys("expect", &mut node, &OF_THE_FIGHT);
        for Field { key, node, .. } in self.reader.table("expect", node) {
            match key.as_str() {
                "wins" => {
                    let teams: Vec<_> = fight.teams().iter().map(|team| team.as_str()).collect();
                    let of_teams = self.among("expect.wins", "team", &teams, node).into_iter();
                    figures.extend(of_teams.map(|it| (Figure::Wins(it.key.into()), it.node)));
                }
                "draws" => figures.push((Figure::Draws, node)),
                "length" => figures.push((Figure::Length, node)),
                _ => {
                    let actors: Vec<_> = fight.actors().map(|name| name.as_str()).collect();
                    for actor in self.among("expect.actors", "actor", &actors, node) {
                        let name = FighterId::new(&actor.key);
                        let with_name =
                            |(measure, node)| (Figure::Actor(name.clone(), measure), node);
                        figures.extend(self.measures(actor).into_iter().map(with_name));
                    }
                }
            }
        }
        if figures.is_empty() && self.reader.found.len() == reported {
            self.reader.warn(&span, "tests-nothing", "expect", "expects nothing: give it a range");
        }
        figures.into_iter().filter_map(|(figure, node)| self.expectation(figure, node)).collect()
    }

    /// The fields of a table that name one of the fight's teams, or actors.
    fn among(&mut self, within: &str, kind: &str, names: &[&str], node: Node) -> Vec<Field> {
        let mut fields = self.reader.table(within, node);
        fields.retain(|Field { key, key_span, .. }| {
            let is_known = names.iter().any(|name| FighterId::new(key) == *name);
            if !is_known && !names.is_empty() {
                let what = format!("the fight has no {kind} `{key}`");
                self.reader.error_with_help(key_span, within, what, choose_from(key, names));
            }
            is_known
        });
        fields
    }

    fn measures(&mut self, Field { key: actor, mut node, .. }: Field) -> Vec<(Measure, Node)> {
        let within = format!("expect.actors.{actor}");
        let keys = [&PLAIN.map(|(key, _)| key)[..], &BY_ID.map(|it| it.key)].concat();
        self.reader.check_keys(&within, &mut node, &keys);

        let mut measures = Vec::new();
        for Field { key, node, .. } in self.reader.table(&within, node) {
            if let Some((_, measure)) = PLAIN.into_iter().find(|(other, _)| *other == key) {
                measures.push((measure, node));
            } else if let Some(by_id) = BY_ID.iter().find(|it| it.key == key) {
                let mut ids =
                    ExpectReader { reader: &mut self.reader, rules: self.rules, names: self.names };
                let known = ids.known_ids(&format!("actors.{actor}.{key}"), by_id.part, node);
                measures.extend(known.into_iter().map(|it| ((by_id.measure)(&it.key), it.node)));
            }
        }
        measures
    }

    fn expectation(&mut self, figure: Figure, mut node: Node) -> Option<FightExpectation> {
        let within = format!("expect.{figure}");
        let as_share = "is a share, from 0 to 1: for 55%, write 0.55";
        if figure.is_share() && has_text(&node) {
            self.reader.error(&node.span, &within, as_share);
            return None;
        }
        let (low, high) = match node.value {
            Value::Integer(exact) => (exact as f64, exact as f64),
            Value::Float(exact) if exact.is_finite() => (exact, exact),
            _ => range(&mut self.reader, &within, &mut node)?,
        };
        if figure.is_share() && (low < 0.0 || high > 1.0) {
            self.reader.error(&node.span, &within, as_share);
        } else if figure.is_share() && (low, high) == (0.0, 1.0) {
            self.reader.warn(
                &node.span,
                "tests-nothing",
                &within,
                "holds for any share: narrow it",
            );
        }
        Some(FightExpectation { figure, low, high, place: self.reader.place(&node.span) })
    }
}

fn has_text(node: &Node) -> bool {
    match &node.value {
        Value::List(items) => items.iter().any(has_text),
        other => matches!(other, Value::Text(_)),
    }
}

/// Its keys are no struct's fields: they are the figures of a report.
#[cfg(feature = "editor")]
pub(super) fn describe(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    use serde_json::{Map, Value, json};

    let range_of = |number: Value| {
        let ends = json!({ "type": "array", "items": number, "minItems": 2, "maxItems": 2 });
        json!({ "description": "`[low, high]`, or one number.", "anyOf": [number, ends] })
    };
    let amount = range_of(json!({ "type": "number" }));
    let share = range_of(json!({ "type": "number", "minimum": 0, "maximum": 1 }));
    let range =
        |measure| if Figure::Actor("".into(), measure).is_share() { &share } else { &amount };
    let by_id = |about: &str, each: &Value| json!({ "description": about, "type": "object", "additionalProperties": each });

    let plain = PLAIN.map(|(key, measure)| (key.to_owned(), range(measure).clone()));
    let with_ids = BY_ID.map(|ById { key, part, measure }| {
        (key.to_owned(), part.describe_by_id(&format!("By {}.", part.kind()), range(measure(""))))
    });
    let measures: Map<_, _> = plain.into_iter().chain(with_ids).collect();
    let actor = json!({ "type": "object", "additionalProperties": false, "properties": measures });
    schemars::json_schema!({
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "wins": by_id("By team: its share of the wins.", &share),
            "draws": share,
            "length": amount,
            "actors": by_id("By name: an actor's figures.", &actor),
        },
    })
}
