//! Each of the manual's tables of keys is held against the description of just those keys.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::Path;

use serde_json::Value;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A table of a file, by its dotted keys, and the page and the heading under which it is explained.
/// Any other table is explained along with the one that it stands in.
const PLACES: [(&str, &str, &str); 35] = [
    ("", "content.md", "Packs"),
    ("settings", "content.md", "Settings"),
    ("scenario", "content.md", "A scenario"),
    ("scenario.steps", "content.md", "A step"),
    ("scenario.steps.expect", "content.md", "What it expects"),
    ("fight", "balance.md", "A fight"),
    ("fight.actors", "balance.md", "An actor"),
    ("fight.expect", "balance.md", "The figures"),
    ("plan", "balance.md", "A plan"),
    ("stats", "stats.md", "A stat"),
    ("resources", "stats.md", "A resource"),
    ("conditions", "conditions.md", "Keys"),
    ("diminishing", "conditions.md", "Diminishing returns"),
    ("abilities", "abilities.md", "Keys"),
    ("abilities.damage", "damage.md", "An amount"),
    ("abilities.restore", "damage.md", "An amount"),
    ("damage_types", "damage.md", "A damage type"),
    ("loot", "loot.md", "A table"),
    ("loot.entries", "loot.md", "An entry"),
    ("slots", "items.md", "A slot"),
    ("items", "items.md", "An item"),
    ("affixes", "items.md", "An affix"),
    ("rarities", "items.md", "A rarity"),
    ("sets", "items.md", "A set"),
    ("tracks", "progression.md", "A track"),
    ("trees", "progression.md", "A tree"),
    ("trees.nodes", "progression.md", "A node"),
    ("attributes", "units.md", "An attribute"),
    ("units", "units.md", "A unit"),
    ("sheets", "units.md", "Sheets"),
    ("modifiers", "stats.md", "A modifier"),
    ("always", "mechanics.md", "Carriers"),
    ("effects", "mechanics.md", "Effects"),
    ("triggers", "mechanics.md", "Triggers"),
    ("adjusts", "mechanics.md", "Adjustments"),
];

/// The manual explains these once, for every kind of definition.
const SHARED_KEYS: [&str; 2] = ["was", "extra"];

/// The text under one heading, and the rows of its tables of keys.
struct Part {
    text: String,
    rows: Vec<Row>,
}

struct Row {
    keys: Vec<String>,
    /// The cell, if its table has a column of defaults.
    default: Option<String>,
}

impl Part {
    fn of(page: &str, heading: &str) -> Outcome<Self> {
        let page = fs::read_to_string(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page),
        )?;
        Self::find(&page, heading).ok_or_else(|| format!("there is no heading `{heading}`").into())
    }

    fn find(page: &str, heading: &str) -> Option<Self> {
        let (_, text) = page.split_once(&format!("# {heading}\n"))?;
        let text = text.split("\n##").next()?;
        let mut rows = Vec::new();
        for table in text.trim().split("\n\n") {
            let mut lines =
                table.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
            let Some(header) = lines.next() else { continue };
            if !header.get(1).is_some_and(|it| ["Key", "Table", "Action", "Part"].contains(it)) {
                continue;
            }
            for cells in lines.skip(1) {
                let names = cells[1].split('`').skip(1).step_by(2);
                // The options of an action are keys too. What follows one in brackets is its default.
                let options =
                    header.iter().position(|it| *it == "Options").map_or("", |at| cells[at]);
                let names = names.chain(options.split(", ").filter_map(|it| it.split('`').nth(1)));
                rows.push(Row {
                    keys: names
                        .filter_map(|name| name.split('.').next())
                        .map(String::from)
                        .collect(),
                    default: (header[2] == "Default").then(|| cells[2].into()),
                });
            }
        }
        Some(Self { text: text.into(), rows })
    }

    /// A key of the table that the heading is about has a row, which gives its default.
    fn lacks_row(&self, key: &str, own: &Value) -> Option<String> {
        let Some(row) = self.rows.iter().find(|row| row.keys.iter().any(|it| it == key)) else {
            return Some("has no row".into());
        };
        let expected = match &own["default"] {
            Value::Null => return None,
            Value::Number(number) => number.as_f64()?.to_string(),
            Value::String(word) => word.clone(),
            other => other.to_string(),
        };
        let cell = row.default.as_ref()?;
        let is_given = cell.split(',').any(|it| it.trim_matches([' ', '`', '"']) == expected);
        (!is_given).then(|| format!("has the default {expected}, not `{cell}`"))
    }

    fn mentions(&self, key: &str) -> bool {
        self.text.contains(&format!("`{key}`"))
    }
}

/// Each table of the schema, with its dotted keys. A modifier or a plan has the same keys wherever it stands.
fn find_tables<'a>(schema: &'a Value, path: &str, found: &mut Vec<(String, &'a Value)>) {
    if let Some(keys) = schema["properties"].as_object() {
        found.push((path.into(), schema));
        for (key, own) in keys {
            let below = match key.as_str() {
                "modifiers" | "modify" => "modifiers".into(),
                "plan" => "plan".into(),
                // A trigger has the keys of a row too.
                _ if path == "triggers" => format!("effects.{key}"),
                _ => format!("{path}.{key}").trim_start_matches('.').to_owned(),
            };
            find_tables(own, &below, found);
        }
    }
    let spellings = schema["anyOf"].as_array().into_iter().flatten();
    for inner in spellings.chain(schema.get("items")).chain(schema.get("additionalProperties")) {
        find_tables(inner, path, found);
    }
}

#[test]
fn each_table_of_keys_lists_exactly_the_keys_that_are_described_with_their_defaults() -> Outcome {
    let schema: Value = serde_json::from_str(&zoa_content::json_schema())?;
    let mut tables = Vec::new();
    find_tables(&schema, "", &mut tables);
    for (path, name) in [("effects", "Effect"), ("triggers", "Trigger"), ("adjusts", "Adjustment")]
    {
        find_tables(&schema["definitions"][name], path, &mut tables);
    }

    let mut faults = BTreeSet::new();
    let mut described = BTreeSet::new();
    for (path, table) in &tables {
        let holds = |place: &str| path == place || path.starts_with(&format!("{place}."));
        let nearest = PLACES.iter().filter(|(place, ..)| holds(place)).max_by_key(|it| it.0.len());
        let (place, page, heading) =
            nearest.ok_or(format!("`{path}` has no place in the manual"))?;
        let part = Part::of(page, heading)?;
        for (key, own) in table["properties"].as_object().into_iter().flatten() {
            described.insert((*page, *heading, key.as_str()));
            let fault = if SHARED_KEYS.contains(&key.as_str()) {
                None
            } else if place == path {
                part.lacks_row(key, own)
            } else {
                (!part.mentions(key)).then(|| "is not mentioned".into())
            };
            faults.extend(fault.map(|fault| format!("{page}, {heading}: {path}.{key} {fault}")));
        }
    }
    for (_, page, heading) in PLACES {
        for key in Part::of(page, heading)?.rows.iter().flat_map(|row| &row.keys) {
            if !described.contains(&(page, heading, key.as_str())) {
                faults.insert(format!("{page}, {heading}: there is no key `{key}`"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    let packs = Part::of("content.md", "Packs")?;
    assert!(SHARED_KEYS.iter().all(|key| packs.mentions(key)));
    Ok(())
}

#[test]
fn a_missing_row_and_a_wrong_default_are_each_caught() -> Outcome {
    let page =
        "## Keys\n\n| Key | Default | Meaning |\n|---|---|---|\n| `a`, `b` | 1, 2 | as `c` |\n";
    let part = Part::find(page, "Keys").ok_or("no heading")?;
    let with_default = |number: f64| serde_json::json!({ "default": number });

    assert_eq!(part.lacks_row("b", &with_default(2.0)), None);
    assert_eq!(
        part.lacks_row("b", &with_default(3.0)).as_deref(),
        Some("has the default 3, not `1, 2`")
    );
    assert_eq!(part.lacks_row("c", &Value::Null).as_deref(), Some("has no row"));
    Ok(())
}
