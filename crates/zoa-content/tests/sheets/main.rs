//! Sheets as people save them.

mod files;
mod ids;
mod rows;
mod types;
mod workbooks;

use std::error::Error;

use zoa_content::world::units::Value;
use zoa_content::{Diagnostic, Diagnostics, Pack};

type Outcome = Result<(), Box<dyn Error>>;

const CLEAN: &str = "name,max_health,speed,flies\nbog imp,1200,1.5,false\nwisp,15,,true\n";

fn load(sheet: &str, toml: &str) -> Result<Pack, Diagnostics> {
    Pack::from_strings([("beasts.csv", sheet), ("pack.toml", toml)])
}

fn units(pack: &Pack) -> Vec<(String, String, Value)> {
    let cells = pack.rules().units().iter().flat_map(|unit| {
        unit.attributes().map(|it| (unit.id().to_string(), it.id.to_string(), it.value.clone()))
    });
    cells.collect()
}

fn said(result: Result<Pack, Diagnostics>) -> (bool, String) {
    let text = |all: &[Diagnostic]| all.iter().map(|it| it.message() + "\n").collect();
    result.map_or_else(|faults| (false, text(&faults)), |pack| (true, text(pack.warnings())))
}

/// Loads a sheet with these keys in its entry of `[[sheets]]`.
fn load_with(sheet: &str, keys: &str) -> Result<Pack, Diagnostics> {
    load(sheet, &format!("[[sheets]]\nfile = 'beasts.csv'\n{keys}"))
}

/// Each unit as `id: attribute=value ...`, with text in quotes.
fn summary(pack: &Pack) -> Vec<String> {
    let mut lines = Vec::new();
    for unit in pack.rules().units().iter() {
        let mut line = format!("{}:", unit.id());
        for attribute in unit.attributes() {
            line += &match attribute.value {
                Value::Text(text) => format!(" {}={text:?}", attribute.id),
                other => format!(" {}={other}", attribute.id),
            };
        }
        lines.push(line);
    }
    lines
}

/// The summary of a pack that has nothing to say.
fn clean(result: Result<Pack, Diagnostics>) -> Vec<String> {
    let messages = said(result.clone()).1;
    assert_eq!(messages, "");
    result.as_ref().map(summary).unwrap_or_default()
}

/// The one error or warning.
fn only_message(result: Result<Pack, Diagnostics>) -> String {
    let messages = said(result).1;
    assert_eq!(messages.lines().count(), 1, "{messages}");
    messages.trim_end().into()
}

/// The key that a message advises, to be pasted into the entry.
fn advised<'a>(message: &'a str, key: &str) -> &'a str {
    message.split('`').find(|part| part.starts_with(&format!("{key} = "))).unwrap_or("no advice")
}
