//! Which definitions came, went or changed.

use std::collections::BTreeSet;

use serde::Serialize;

use super::keys::{Difference, differences};
use crate::Section;
use crate::files::SourceFile;
use crate::node::{Node, Value};
use crate::pack::{Tables, read_alone};
use crate::reader::Reader;

/// How many values may be read again for one definition, to tell changes from other spellings.
const MAX_REREAD: usize = 1_000_000;

/// One definition that differs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DefinitionChange {
    /// Its section's key, or `settings`.
    pub section: &'static str,
    /// Its id. The settings have none.
    pub id: String,
    /// What became of it.
    pub change: Change,
    /// If it changed, how. What an ability or a condition inherits by `like` counts as its own.
    pub keys: Vec<KeyChange>,
}

/// What became of a definition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Only the new pack has it.
    Added,
    /// Only the old one has.
    Removed,
    /// Both have, with other values.
    Changed,
}

/// One key of a definition that differs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KeyChange {
    /// A dotted path, with rows numbered from 0, such as `entries.0.weight`.
    pub key: String,
    /// What the old pack writes there, if anything.
    pub old: Option<toml::Value>,
    /// What the new one does.
    pub new: Option<toml::Value>,
}

pub(super) fn changes(old: &Tables, new: &Tables) -> Vec<DefinitionChange> {
    let mut changes = Vec::new();
    let mut note = |section, id: &str, change, found: Vec<Difference<'_>>| {
        if change != Change::Changed || !found.is_empty() {
            let keys = found.into_iter().map(KeyChange::of).collect();
            changes.push(DefinitionChange { section, id: id.into(), change, keys });
        }
    };
    // The new pack's spelling of an id comes first, and stays.
    let mut all: BTreeSet<_> = new.definitions.keys().collect();
    all.extend(old.definitions.keys());
    for key @ (section, id) in all {
        let (change, found) = match (old.definitions.get(key), new.definitions.get(key)) {
            (Some(old), Some(new)) => {
                (Change::Changed, real_differences(*section, id.as_str(), old, new))
            }
            (None, _) => (Change::Added, Vec::new()),
            (_, None) => (Change::Removed, Vec::new()),
        };
        note(section.key(), id.as_str(), change, found);
    }
    note("settings", "", Change::Changed, differences(&old.settings, &new.settings));
    changes
}

/// Leaves out what only spells the same thing in another way, as `damage = { amount = 5 }` does
/// `damage = 5`, or as a default does when it is written out.
fn real_differences<'a>(
    section: Section,
    id: &str,
    old: &'a Node,
    new: &'a Node,
) -> Vec<Difference<'a>> {
    let mut found = differences(old, new);
    if found.is_empty() || found.len() * old.size() > MAX_REREAD {
        return found;
    }
    let file = &SourceFile::empty(String::new());
    let meaning = |mut table: Node| {
        table.move_to(&(0..0));
        number_rows(&mut table);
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
    !is_description && path[0] != "like" && !path.iter().any(|key| key == "extra")
}

/// The loader tells rows apart by where they start, and these may come from two files.
fn number_rows(table: &mut Node) {
    let Value::Table(fields) = &mut table.value else { return };
    for field in fields {
        if let Value::List(rows) = &mut field.node.value {
            for (row, number) in rows.iter_mut().zip(0..) {
                row.span = number..number;
            }
        }
    }
}

impl KeyChange {
    fn of(Difference { path, old, new }: Difference<'_>) -> Self {
        Self { key: path.join("."), old: old.map(Node::to_toml), new: new.map(Node::to_toml) }
    }
}
