//! The JSON Schema and the loader agree on what a file may hold.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;

use serde_json::{Value, json};
use zoa_content::{Diagnostics, ScenarioFile, json_schema, keys_and_words};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// One sound table of every kind that the schema has.
const EVERY_TABLE: &str = include_str!("schema/every_table.toml");

/// What a schema cannot see, since it depends on other keys, other definitions or other files.
const NEEDS_CONTEXT: [&str; 35] = [
    "nothing answers to",
    "only a condition has stacks",
    "heard in time to prevent",
    "has no rank",
    "only an ability takes a list",
    "is both a stat and a resource",
    "cannot be rolled",
    "in a circle",
    "the lower first",
    "steps.by: must be a number",
    "there is no ",
    "there is none",
    "is still defined",
    "is still in use",
    "is the id that the",
    "already loads as",
    "exactly one",
    "needs either",
    "keep one",
    "at most one action",
    "goes only with",
    "move it inside",
    "with the smaller first",
    "the total for level",
    "but `ranks` is",
    "must be a rank from",
    "only an xlsx file has worksheets",
    "is no row of a sheet",
    "is no award of this table",
    "`luck` to lift it",
    "write it under `rolls`",
    "its lower end first",
    "does not divide the range",
    "is also a roll",
    "each key is a number of affixes",
];

struct Judges {
    schema: Value,
    compiled: boon::Schemas,
    index: boon::SchemaIndex,
    file: Value,
}

/// A table of the file, by its JSON pointer, with its schema.
type Table<'a> = (String, &'a Value);

impl Judges {
    fn new() -> Outcome<Self> {
        let mut schema: Value = serde_json::from_str(&json_schema())?;
        let mut compiler = boon::Compiler::new();
        let mut compiled = boon::Schemas::new();
        compiler.add_resource("zoa.schema.json", schema.clone())?;
        let index = compiler.compile("zoa.schema.json", &mut compiled)?;
        put_shared_tables_in_place(&mut schema);
        Ok(Self { schema, compiled, index, file: toml::from_str(EVERY_TABLE)? })
    }

    fn is_valid(&self, file: &Value) -> bool {
        self.compiled.validate(file, self.index).is_ok()
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let mut tables = Vec::new();
        find_tables(&self.file, &self.schema, String::new(), &mut tables);
        tables
    }

    /// Whether the schema takes the file with one key set, and the loader's errors.
    fn judge(&self, table: &str, key: &str, value: &Value) -> Outcome<(bool, Vec<String>)> {
        let mut file = self.file.clone();
        file.pointer_mut(table).ok_or("no such table")?[key] = value.clone();
        Ok((self.is_valid(&file), errors(&toml::to_string(&file)?)))
    }
}

/// Each stands under one of the keys that refer to it, so that it is found and probed once.
fn put_shared_tables_in_place(schema: &mut Value) {
    let mut shared = schema["definitions"].take();
    let ability = &mut schema["properties"]["abilities"]["additionalProperties"]["properties"];
    for (key, name) in [("effects", "Effect"), ("triggers", "Trigger"), ("adjusts", "Adjustment")] {
        ability[key]["items"] = shared[name].take();
    }
}

fn errors(text: &str) -> Vec<String> {
    let messages = |faults: &Diagnostics| {
        let errors = faults.iter().filter(|fault| fault.is_error());
        errors.map(|fault| fault.message()).collect::<Vec<_>>()
    };
    match ScenarioFile::from_strings(("probe", text), [("x.csv", "name\nimp")]) {
        Ok(file) => {
            let scenarios = file.scenarios.iter().filter_map(|it| Some(&it.as_ref().err()?.faults));
            let fights = file.fights.iter().filter_map(|it| Some(&it.as_ref().err()?.faults));
            scenarios.chain(fights).flat_map(messages).collect()
        }
        Err(faults) => messages(&faults),
    }
}

fn find_tables<'a>(value: &Value, schema: &'a Value, at: String, found: &mut Vec<Table<'a>>) {
    for spelling in schema["anyOf"].as_array().into_iter().flatten() {
        find_tables(value, spelling, at.clone(), found);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        find_tables(item, &schema["items"], format!("{at}/{index}"), found);
    }
    let Some(table) = value.as_object() else { return };
    if schema["properties"].is_object() {
        found.push((at.clone(), schema));
        for (key, inner) in table {
            find_tables(inner, &schema["properties"][key], format!("{at}/{key}"), found);
        }
    } else if let Some((id, inner)) = table.iter().next() {
        find_tables(inner, &schema["additionalProperties"], format!("{at}/{id}"), found);
    }
}

fn count_tables(schema: &Value) -> usize {
    let inside = match schema {
        Value::Object(parts) => parts.values().map(count_tables).sum(),
        Value::Array(parts) => parts.iter().map(count_tables).sum(),
        _ => 0,
    };
    inside + usize::from(schema["properties"].is_object())
}

fn keys(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table["properties"].as_object().into_iter().flatten()
}

/// Values of every shape, and each of a key's words as people also type it.
fn probes(key: &Value) -> Vec<Value> {
    let mut probes = vec![json!("x"), json!("1/8"), json!("2d6"), json!(true), json!({})];
    for number in [json!(-1), json!(0), json!(0.5), json!(1), json!(2.0), json!(20_000)] {
        probes.extend([json!([number]), json!([number, 3]), json!({ "x": number }), number]);
    }
    probes.extend([json!([]), json!(["x"]), json!({ "x": "x" }), json!({ "x": ["old"] })]);
    for words in [&key["anyOf"][0]["enum"], &key["items"]["anyOf"][0]["enum"]] {
        for word in words.as_array().into_iter().flatten().filter_map(Value::as_str) {
            for typed in [word.into(), format!(" {} ", word.to_uppercase())] {
                probes.extend([json!([typed]), json!(typed)]);
            }
        }
    }
    probes
}

#[test]
fn the_file_of_these_tests_is_sound_and_has_every_table() -> Outcome {
    let judges = Judges::new()?;
    assert_eq!(errors(EVERY_TABLE), [""; 0]);
    assert!(judges.is_valid(&judges.file));
    let reached: BTreeSet<_> =
        judges.tables().iter().map(|(_, it)| std::ptr::from_ref(*it)).collect();
    assert_eq!(reached.len(), count_tables(&judges.schema));
    Ok(())
}

#[test]
fn the_schema_takes_each_value_that_the_loader_does_and_few_others() -> Outcome {
    let judges = Judges::new()?;
    let mut disputes = BTreeSet::new();
    let mut tables = judges.tables();
    let mut seen = HashSet::new();
    tables.retain(|(_, schema)| seen.insert(*schema));
    for (table, schema) in tables {
        for (key, own) in keys(schema) {
            for value in probes(own) {
                let (is_valid, errors) = judges.judge(&table, key, &value)?;
                let is_plain = |error: &&String| !NEEDS_CONTEXT.iter().any(|it| error.contains(it));
                if !is_valid && errors.is_empty() {
                    disputes.insert(format!("only the schema refuses {table}/{key} = {value}"));
                } else if is_valid && let Some(error) = errors.iter().find(is_plain) {
                    disputes.insert(format!(
                        "only the loader refuses {table}/{key} = {value}: {error}"
                    ));
                }
            }
        }
    }
    assert!(disputes.is_empty(), "{disputes:#?}");
    Ok(())
}

#[test]
fn the_loader_takes_no_key_where_the_schema_lacks_it() -> Outcome {
    let judges = Judges::new()?;
    for (table, schema) in judges.tables() {
        // Without a near key, the loader lists all that it would take there.
        let (is_valid, errors) = judges.judge(&table, "zzzzzzzz", &json!(1))?;
        let listed = errors.iter().find(|error| error.contains("`zzzzzzzz`")).ok_or("no error")?;
        assert!(!is_valid, "{table}");
        for key in listed.split('`').skip(3).step_by(2) {
            assert!(keys_and_words().contains(key), "{table}/{key} is not described");
            if schema["properties"].get(key).is_none() {
                for value in [json!(1), json!("x"), json!(true)] {
                    let (_, errors) = judges.judge(&table, key, &value)?;
                    assert!(!errors.is_empty(), "the loader takes {table}/{key} = {value}");
                }
            }
        }
    }
    Ok(())
}

#[test]
fn every_key_says_what_it_means_in_plain_text() -> Outcome {
    let judges = Judges::new()?;
    for (table, schema) in judges.tables() {
        for (key, own) in keys(schema) {
            let about = own["description"].as_str().unwrap_or_default();
            assert!(about.ends_with('.') && !about.contains("[`"), "{table}/{key}: {about}");
        }
    }
    Ok(())
}
