//! The JSON Schema that gives editors completion and tooltips.
//!
//! `zoa-stats` may depend on nothing, so this cannot be derived from the types. A test holds its
//! keys against the loader's.

mod growth;
mod pack;
mod scenario;

use serde_json::{Map, Value, json};

/// A JSON Schema for the files of packs and scenarios. An editor finds it through a first line such
/// as `#:schema zoa.schema.json`.
pub fn json_schema() -> String {
    format!("{:#}\n", schema())
}

pub(crate) fn schema() -> Value {
    let mut schema =
        table(pack::sections().into_iter().chain(growth::sections()).chain(scenario::top_level()));
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("ZOA content and scenarios");
    schema
}

/// A key, its shape, and its tooltip.
type Key = (&'static str, Value, &'static str);

fn table(keys: impl IntoIterator<Item = Key>) -> Value {
    let described = keys.into_iter().map(|(key, mut shape, about)| {
        shape["description"] = json!(about);
        (key.to_owned(), shape)
    });
    json!({ "type": "object", "additionalProperties": false, "properties": described.collect::<Map<_, _>>() })
}

fn requiring(keys: &[&str], mut table: Value) -> Value {
    table["required"] = json!(keys);
    table
}

fn by_id(shape: Value) -> Value {
    json!({ "type": "object", "additionalProperties": shape })
}

fn list(shape: Value) -> Value {
    json!({ "type": "array", "items": shape })
}

fn either(a: Value, b: Value) -> Value {
    json!({ "anyOf": [a, b] })
}

fn ranked(shape: Value) -> Value {
    either(shape.clone(), list(shape))
}

fn word(words: &[&str]) -> Value {
    json!({ "enum": words })
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn flag() -> Value {
    json!({ "type": "boolean" })
}

fn number() -> Value {
    json!({ "type": "number" })
}

fn at_least(least: f64) -> Value {
    json!({ "type": "number", "minimum": least })
}

fn whole() -> Value {
    json!({ "type": "integer" })
}

fn count(least: u32) -> Value {
    json!({ "type": "integer", "minimum": least })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ScenarioFile;

    /// Writes a stranger into each table and word of the schema, and holds what the loader then
    /// offers against what the schema lists.
    fn compare(shape: &Value, wrap: &dyn Fn(&str) -> String, compared: &mut usize) {
        let mut offered = |stranger: &str, expected: Vec<&str>| {
            let content = "stats.x = {}\nresources.x.max = 1\nconditions.x = {}\nabilities.x = {}\ntracks.x = { xp = [0, 1], points.x = 1 }\ntrees.x = { currency = 'x', nodes.x = {} }";
            let text = wrap(stranger);
            let content = text.starts_with("scenario").then_some(("content", content));
            let faults = match ScenarioFile::from_strings(("probe", &text), content) {
                Ok(file) => file.scenarios[0].clone().unwrap_err().faults,
                Err(faults) => faults,
            };
            let message = faults
                .iter()
                .map(|fault| fault.message())
                .find(|it| it.contains("`zzzzzzzz`"))
                .unwrap();
            let mut listed: Vec<_> = message.split('`').skip(3).step_by(2).collect();
            let mut expected = expected;
            listed.sort_unstable();
            expected.sort_unstable();
            assert_eq!(listed, expected, "{text}");
            *compared += 1;
        };
        if let Some(words) = shape["enum"].as_array() {
            offered("'zzzzzzzz'", words.iter().filter_map(Value::as_str).collect());
        } else if let Some(keys) = shape["properties"].as_object() {
            offered("{ zzzzzzzz = 1 }", keys.keys().map(String::as_str).collect());
            for (key, shape) in keys {
                compare(shape, &|inner| wrap(&format!("{{ {key} = {inner} }}")), compared);
            }
        } else if shape["additionalProperties"].is_object() {
            compare(
                &shape["additionalProperties"],
                &|inner| wrap(&format!("{{ x = {inner} }}")),
                compared,
            );
        } else if shape["items"].is_object() {
            compare(&shape["items"], &|inner| wrap(&format!("[{inner}]")), compared);
        }
        shape["anyOf"]
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|shape| compare(shape, wrap, compared));
    }

    #[test]
    fn the_schema_lists_exactly_the_keys_and_words_that_the_loader_takes() {
        let mut compared = 0;
        compare(
            &schema(),
            &|table| table.trim_start_matches("{ ").strip_suffix(" }").unwrap().into(),
            &mut compared,
        );
        assert!(compared > 40, "only {compared} tables and words were compared");
    }
}
