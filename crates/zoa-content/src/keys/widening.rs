//! One description for a key that two types read: a plain one, and one that also takes formulas.
//!
//! The plain one's meaning, range and place in a form stay. It gains the other's further spellings.

use serde_json::{Value, json};

/// The note under which the wider description waits, until both have been fitted to TOML.
pub(super) const WIDER: &str = "x-wider";

/// Gives a table the keys of another.
pub(super) fn add_keys(table: &mut Value, more: &Value) {
    for (key, wider) in more["properties"].as_object().into_iter().flatten() {
        match table["properties"].get_mut(key) {
            Some(own) => own[WIDER] = wider.clone(),
            None => table["properties"][key] = wider.clone(),
        }
    }
}

/// Lets `plain` take the formulas and the keys that `wide` does, at any depth.
pub(super) fn widen(plain: &mut Value, wide: &Value) {
    if let Some(spellings) = wide["anyOf"].as_array() {
        return spellings.iter().for_each(|spelling| widen(plain, spelling));
    }
    let Some(own) = spelling_of_type(plain, &wide["type"]) else {
        // Only formulas take such a spelling, so a form needs no other kind of field for it.
        let mut further = wide.clone();
        further["x-formula"] = true.into();
        copy_range(plain, &mut further);
        return add_spelling(plain, further);
    };
    if wide["x-formula"] == true
        && let Some(dice) = own.as_object_mut()
    {
        dice.shift_remove("pattern");
    }
    for (key, wider) in wide["properties"].as_object().into_iter().flatten() {
        match own["properties"].get_mut(key) {
            Some(known) => widen(known, wider),
            None => own["properties"][key] = wider.clone(),
        }
    }
    for inner in ["items", "additionalProperties"] {
        if let Some(known) = own.get_mut(inner).filter(|_| wide[inner].is_object()) {
            widen(known, &wide[inner]);
        }
    }
}

/// Each plain number has the same range, in whichever spelling.
fn copy_range(plain: &Value, further: &mut Value) {
    let mut number = plain;
    while let Some(first) = number["anyOf"].get(0) {
        number = first;
    }
    let numbers = match further["type"].as_str() {
        Some("number") => further,
        Some("array") => &mut further["items"],
        _ => return,
    };
    for side in ["minimum", "maximum"] {
        if let Some(bound) = number.get(side) {
            numbers[side] = bound.clone();
        }
    }
}

fn spelling_of_type<'a>(schema: &'a mut Value, wanted: &Value) -> Option<&'a mut Value> {
    if schema.get("type") == Some(wanted) {
        return Some(schema);
    }
    let spellings = schema.get_mut("anyOf")?.as_array_mut()?;
    spellings.iter_mut().find_map(|spelling| spelling_of_type(spelling, wanted))
}

fn add_spelling(schema: &mut Value, spelling: Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    if let Some(Value::Array(spellings)) = schema.get_mut("anyOf") {
        return spellings.push(spelling);
    }
    let mut own = json!({});
    for part in ["type", "items", "minimum", "maximum"] {
        if let Some(value) = schema.shift_remove(part) {
            own[part] = value;
        }
    }
    schema.insert("anyOf".into(), json!([own, spelling]));
}
