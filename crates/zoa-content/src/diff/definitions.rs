//! Which definitions came, went or changed.

use std::collections::BTreeSet;

use serde::Serialize;

use super::keys::{Difference, differences};
use super::spelling::real_differences;
use crate::node::Node;
use crate::pack::Tables;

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

impl KeyChange {
    fn of(Difference { path, old, new }: Difference<'_>) -> Self {
        Self { key: path.join("."), old: old.map(Node::to_toml), new: new.map(Node::to_toml) }
    }
}
