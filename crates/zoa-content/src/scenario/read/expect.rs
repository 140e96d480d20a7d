//! The table `expect`, as a file writes it.

use zoa_world::abilities::AbilityPhase;
use zoa_world::{HEALTH, Rules};

use crate::node::{Field, Node, Value};
use crate::pack::Names;
use crate::reader::Reader;
use crate::scenario::expect::{COUNTED_EVENTS, Expectation, Part, Reading, Subject};
use crate::suggest::choose_from;

pub(super) struct ExpectReader<'a, 'r> {
    pub(super) reader: &'a mut Reader<'r>,
    pub(super) rules: &'a Rules,
    pub(super) names: &'a Names,
}

impl ExpectReader<'_, '_> {
    pub(super) fn expectations(&mut self, mut node: Node) -> Vec<Expectation> {
        let mut found = Vec::new();
        let span = node.span.clone();
        let reported = self.reader.found.len();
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
            self.reader.check_keys(
                "expect.events",
                &mut node,
                &COUNTED_EVENTS.map(|(kind, _)| kind),
            );
            for Field { key, node, .. } in self.reader.table("expect.events", node) {
                let Some((kind, part)) = COUNTED_EVENTS.into_iter().find(|(kind, _)| *kind == key)
                else {
                    continue;
                };
                for Field { key: id, key_span, node } in
                    self.known_ids(&format!("events.{key}"), part, node)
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
                        Subject::Events(kind),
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
    pub(super) fn known_ids(&mut self, name: &str, part: Part, node: Node) -> Vec<Field> {
        let mut fields = self.reader.table(&format!("expect.{name}"), node);
        fields.retain(|Field { key, key_span, .. }| {
            let (kind, is_known) = (part.kind(), part.has(self.rules, key));
            if !is_known {
                let help = self.names.help_for(kind, key).unwrap_or_default();
                self.reader.error_with_help(
                    key_span,
                    &format!("expect.{name}"),
                    format!("there is no {kind} `{key}`"),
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
            "tooltip" => Reading::Text(self.reader.read(&within, &mut node)?),
            "phase" => {
                let word: String = self.reader.read(&within, &mut node)?;
                let phases = phases();
                let phase = phases.iter().find(|phase| phase.eq_ignore_ascii_case(word.trim()));
                if phase.is_none() {
                    self.reader.error_with_help(
                        &node.span,
                        &within,
                        format!("unknown phase `{word}`"),
                        choose_from(&word, &phases),
                    );
                }
                Reading::Phase(phase?)
            }
            _ if matches!(node.value, Value::List(_)) => {
                let (low, high) = range(self.reader, &within, &mut node)?;
                Reading::Range(low, high)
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

/// Reads `[low, high]`.
pub(super) fn range(reader: &mut Reader<'_>, name: &str, node: &mut Node) -> Option<(f64, f64)> {
    let ends: Vec<f64> = reader.read(name, node)?;
    match ends[..] {
        [low, high] if low <= high => return Some((low, high)),
        // One of its ends has been reported.
        _ if !node.cut.is_empty() => {}
        _ => {
            let what = "a range is two numbers, the lower first: write `[low, high]`";
            reader.error(&node.span, name, what);
        }
    }
    None
}

fn phases() -> Vec<&'static str> {
    AbilityPhase::ALL.map(AbilityPhase::name).into_iter().chain(["none"]).collect()
}

/// Its keys are no struct's fields: they are the parts of a dump, and the kinds of event.
#[cfg(feature = "editor")]
pub(super) fn describe(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    use serde_json::{Map, json};

    let table = |keys: Map<_, _>| json!({ "type": "object", "additionalProperties": false, "properties": keys });
    let range =
        json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 });
    let number_or_range = json!([{ "type": "number" }, range]);
    let field = |name: &str| match name {
        "active" => {
            json!({ "description": "Whether any instance is in force.", "type": "boolean" })
        }
        "phase" => json!({ "description": "It is `none` if not granted.", "enum": phases() }),
        "tooltip" => json!({ "description": "Its text, as the actor has it.", "type": "string" }),
        _ => json!({ "description": "Numbers match within 1e-6.", "anyOf": number_or_range }),
    };

    let mut parts = Map::new();
    for (key, part) in Part::ALL {
        let fields = part.fields().iter().map(|name| ((*name).into(), field(name)));
        let each = json!({ "anyOf": [field(part.fields()[0]), table(fields.collect())] });
        let about = "By id: a table of fields, or the first one's value.";
        parts.insert(key.into(), part.describe_by_id(about, &each));
    }
    let count = json!({ "anyOf": number_or_range });
    let of_kind = |(kind, part): (&str, Part)| {
        (kind.into(), part.describe_by_id("By id: how many so far.", &count))
    };
    let mut events = table(COUNTED_EVENTS.into_iter().map(of_kind).collect());
    events["description"] = json!("How many events the actor has had, by kind.");
    parts.insert("events".into(), events);
    schemars::json_schema!({ "type": "object", "additionalProperties": false, "properties": parts })
}
