//! The JSON Schema: what `schemars` derives, fitted to TOML and to what the loader takes.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::files::{FileKeys, generator};
use super::widening::{WIDER, widen};

type Schema = Map<String, Value>;

/// With the notes of `zoa_stats::keys`, whose names start with `x-`, and with each word in one spelling.
pub(super) static DESCRIBED: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = generator().into_root_schema_for::<FileKeys>().to_value();
    fit(&mut schema, "");
    // A row of effects holds rows, and so is described once and referred to.
    if let Some(Value::Object(shared)) = schema.get_mut("definitions") {
        shared.values_mut().for_each(|row| fit(row, "effects"));
    }
    schema["title"] = json!("ZOA content and scenarios");
    schema
});

/// A JSON Schema for the files of packs and scenarios. An editor finds it through a first line such
/// as `#:schema zoa.schema.json`.
pub fn json_schema() -> String {
    let mut schema = DESCRIBED.clone();
    let mut shared = schema["definitions"].take();
    share(&mut schema, &mut shared);
    schema["definitions"] = shared;
    publish(&mut schema);
    format!("{schema:#}\n")
}

/// `key` is the nearest one that it stands under.
fn fit(schema: &mut Value, key: &str) {
    let wider = schema.as_object_mut().and_then(|schema| schema.shift_remove(WIDER));
    if let Some(schema) = schema.as_object_mut() {
        fit_alone(schema, key);
    }
    if let Some(mut wider) = wider {
        fit(&mut wider, key);
        widen(schema, &wider);
    }
}

fn fit_alone(schema: &mut Schema, key: &str) {
    drop_null(schema);
    list_words(schema);
    pass_range_down(schema);
    schema.shift_remove("format");
    if schema.get("default").is_some_and(is_nothing) {
        schema.shift_remove("default");
    }

    if let Some(Value::Object(keys)) = schema.get_mut("properties") {
        keys.retain(|_, own| {
            let allowed = own["x-allowed-under"].as_array();
            let is_allowed = allowed.is_none_or(|under| under.iter().any(|it| it["key"] == key));
            own["x-refused-under"] != key && is_allowed
        });
        for (key, own) in keys {
            fit(own, key);
        }
    }
    for part in parts(schema) {
        fit(part, key);
        // That of a Rust type, and not of a key.
        if let Some(part) = part.as_object_mut() {
            part.shift_remove("description");
        }
    }
    if let Some(Value::String(about)) = schema.get_mut("description") {
        *about = about.replace('\n', " ");
    }
}

/// The schemas of its spellings, its items and its values by id.
fn parts(schema: &mut Schema) -> Vec<&mut Value> {
    let mut parts = Vec::new();
    for (name, value) in schema {
        match (name.as_str(), value) {
            ("anyOf", Value::Array(spellings)) => parts.extend(spellings),
            ("items" | "additionalProperties", part) if part.is_object() => parts.push(part),
            _ => {}
        }
    }
    parts
}

/// TOML has no null: an `Option` is a key that may be left out.
fn drop_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_slice() {
            schema["type"] = only.clone();
        }
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    let Some(Value::Array(spellings)) = schema.get_mut("anyOf") else { return };
    spellings.retain(|spelling| spelling["type"] != "null");
    if let [Value::Object(only)] = spellings.as_slice() {
        let only = only.clone();
        schema.shift_remove("anyOf");
        for (name, value) in only {
            schema.entry(name).or_insert(value);
        }
    }
}

/// An enum with doc comments is derived as one schema for each variant.
fn list_words(schema: &mut Schema) {
    if let Some(Value::Array(variants)) = schema.shift_remove("oneOf") {
        let words = variants.iter().map(|variant| variant["const"].clone());
        schema.insert("enum".into(), words.collect());
    }
}

/// A key's range is that of each number in it, be that in a list by rank or a table by id.
fn pass_range_down(schema: &mut Schema) {
    if parts(schema).is_empty() {
        return;
    }
    for side in ["minimum", "maximum"] {
        let Some(bound) = schema.shift_remove(side) else { continue };
        for part in parts(schema) {
            part[side] = bound.clone();
        }
    }
}

fn is_nothing(default: &Value) -> bool {
    [json!(null), json!(""), json!([]), json!({})].contains(default)
}

/// Every carrier has the same large tables, so each is written once and referred to.
fn share(schema: &mut Value, shared: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    for (key, own) in
        schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten()
    {
        share(own, shared);
        let name = match key.as_str() {
            "effects" | "else" => "Effect",
            "triggers" => "Trigger",
            "adjusts" => "Adjustment",
            _ => continue,
        };
        let reference = json!({ "$ref": format!("#/definitions/{name}") });
        let table = std::mem::replace(&mut own["items"], reference);
        if shared.get(name).is_none() {
            shared[name] = table;
        }
    }
    for part in parts(schema) {
        share(part, shared);
    }
}

/// Leaves our own notes out, and takes a word in any case and with spaces round it, as the loader does.
fn publish(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|name, _| !name.starts_with("x-") && name != "propertyNames");
    for table in ["properties", "definitions"] {
        if let Some(Value::Object(keys)) = schema.get_mut(table) {
            keys.values_mut().for_each(publish);
        }
    }
    parts(schema).into_iter().for_each(publish);

    if let Some(Value::Array(words)) = schema.shift_remove("enum") {
        let patterns: Vec<_> = words.iter().filter_map(Value::as_str).map(in_any_case).collect();
        let pattern = format!("^\\s*({})\\s*$", patterns.join("|"));
        // An editor completes from the list.
        schema.insert(
            "anyOf".into(),
            json!([{ "enum": words }, { "type": "string", "pattern": pattern }]),
        );
    }
}

/// The patterns of JSON Schema have no flag for this.
fn in_any_case(word: &str) -> String {
    let either_case = |letter: char| match letter {
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        _ => format!("[{letter}]"),
    };
    word.chars().map(either_case).collect()
}
