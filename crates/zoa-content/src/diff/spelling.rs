//! Tells a change from another way of writing the same thing.

use zoa_world::stats::SourceId;

use super::keys::{Difference, differences};
use crate::Section;
use crate::files::SourceFile;
use crate::keys::Description;
use crate::node::{Node, Value};
use crate::pack::read_alone;
use crate::reader::Reader;

/// How many values may be read again for one definition, to tell changes from other spellings.
const MAX_REREAD: usize = 1_000_000;

/// Under these, text reaches the game or its players as it is written. Any other is an id, a word or a formula.
const VERBATIM: [&str; 8] =
    ["name", "about", "tooltip", "extra", "attributes", "item", "currency", "input_action"];

/// Leaves out what only spells the same thing in another way, as `damage = { amount = 5 }` does
/// `damage = 5`, or as a default does when it is written out.
pub(super) fn real_differences<'a>(
    section: Section,
    id: &str,
    old: &'a Node,
    new: &'a Node,
) -> Vec<Difference<'a>> {
    let mut found = differences(old, new);
    found.retain(|it| !is_written_default(section, it) && !is_same_text(section, it));
    if found.is_empty() || found.len() * old.size() > MAX_REREAD {
        return found;
    }
    let file = &SourceFile::empty(String::new());
    let meaning = |mut table: Node| {
        table.move_to(&(0..0));
        let mut faults = Vec::new();
        let meaning = read_alone(section, id, &mut table, &mut Reader { file, found: &mut faults });
        faults.is_empty().then_some(meaning)
    };
    let before = meaning(old.clone());
    found.retain(|difference| {
        !is_kept_by_rules(section, &difference.path)
            || before.is_none()
            || difference.applied_to(old).and_then(meaning) != before
    });
    found
}

/// A change in any other key would never show in the rules.
fn is_kept_by_rules(section: Section, path: &[String]) -> bool {
    let is_description =
        section == Section::Always && ["name", "about"].contains(&path[0].as_str());
    let is_for_the_game = |key: &String| ["extra", "position"].contains(&key.as_str());
    !is_description && path[0] != "like" && !path.iter().any(is_for_the_game)
}

fn is_written_default(section: Section, Difference { path, old, new }: &Difference<'_>) -> bool {
    let ((Some(written), None) | (None, Some(written))) = (old, new) else { return false };
    let Some(default) = Description::of(section).default_at(path) else { return false };
    match &written.value {
        Value::Flag(flag) => default.as_bool() == Some(*flag),
        other => number_in(other).is_some_and(|number| default.as_f64() == Some(number)),
    }
}

fn is_same_text(section: Section, Difference { path, old, new }: &Difference<'_>) -> bool {
    let (Some(old), Some(new)) = (old, new) else { return false };
    if section == Section::Attributes || path.iter().any(|key| VERBATIM.contains(&key.as_str())) {
        return false;
    }
    match (&old.value, &new.value) {
        (Value::Text(old), Value::Text(new)) => tokens(old) == tokens(new),
        (old, new) => number_in(old).is_some() && number_in(old) == number_in(new),
    }
}

fn number_in(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(number) => Some(*number as f64),
        Value::Float(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// Its words and signs, without their case or the spaces between them.
fn tokens(text: &str) -> Vec<SourceId> {
    let is_sign = |letter: char| "+-*/^(),<>=![]".contains(letter);
    let spaced: String = text
        .chars()
        .flat_map(|it| if is_sign(it) { vec![' ', it, ' '] } else { vec![it] })
        .collect();
    spaced.split_whitespace().map(SourceId::new).collect()
}
