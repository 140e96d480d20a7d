//! `like` on abilities, conditions, items and affixes: a table that starts from the keys of another.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use zoa_world::stats::fault::PathStep;
use zoa_world::stats::{Fault, SourceId};

use super::{Loader, Written};
use crate::node::{Field, Node, Value};
use crate::pack::Section;
use crate::pack::loaded::Key;
use crate::reader::Reader;
use crate::suggest::{did_you_mean, nearest};

/// Each heir copies what it inherits, so a small file could otherwise ask for gigabytes.
const MAX_INHERITED: usize = 5_000_000;

/// The definitions that are like another, which may be in a file that is yet to come.
#[derive(Default)]
pub(super) struct Heirs {
    waiting: BTreeMap<Key, Written>,
    /// For each that has been read: whom it is like, and the keys that it has from there.
    inherited: BTreeMap<Key, (SourceId, Vec<String>)>,
    copied: usize,
}

impl Heirs {
    pub(super) fn waiting(&self, key: &Key) -> Option<&Written> {
        self.waiting.get(key)
    }

    pub(super) fn wait(&mut self, key: Key, written: Written) {
        self.waiting.insert(key, written);
    }

    /// Drops each fault in an inherited key that is also reported where the key is written.
    pub(super) fn drop_repeats(&self, faults: &mut Vec<&Fault>) {
        if self.inherited.is_empty() {
            return;
        }
        let identity = |id: &str, fault: &Fault| {
            let (section, below) = (fault.path.first(), fault.path.get(2..));
            format!("{section:?} {} {below:?} {}", SourceId::new(id), fault.message)
        };
        let id_of = |fault: &Fault| match fault.path.get(1) {
            Some(PathStep::Key(id)) => id.clone(),
            _ => String::new(),
        };
        let all: HashSet<_> = faults.iter().map(|fault| identity(&id_of(fault), fault)).collect();
        faults.retain(|fault| {
            let parent = self.giver_of(&fault.path);
            parent.is_none_or(|parent| !all.contains(&identity(parent.as_str(), fault)))
        });
    }

    /// The definition from which the key at a path is inherited, if it is.
    fn giver_of(&self, path: &[PathStep]) -> Option<&SourceId> {
        let [PathStep::Key(section), PathStep::Key(id), PathStep::Key(key), ..] = path else {
            return None;
        };
        let (parent, keys) =
            self.inherited.get(&(Section::from_key(section)?, SourceId::new(id)))?;
        keys.contains(key).then_some(parent)
    }
}

/// Whom a definition is like, if it is of a kind that the loader copies.
pub(super) fn parent_of(section: Section, table: &Node) -> Option<Key> {
    noun_of_heir(section)?;
    match &table.get("like")?.value {
        Value::Text(id) => Some((section, SourceId::new(id))),
        _ => None,
    }
}

/// `None` for the kinds that the loader does not copy.
fn noun_of_heir(section: Section) -> Option<&'static str> {
    match section {
        Section::Abilities => Some("ability"),
        Section::Conditions => Some("condition"),
        Section::Items => Some("item"),
        Section::Affixes => Some("affix"),
        _ => None,
    }
}

impl Loader {
    /// Reads each definition that has waited, after the one that it is like.
    pub(super) fn read_heirs(&mut self) {
        let mut found = std::mem::take(&mut self.found);
        while let Some(first) = self.heirs.waiting.pop_first() {
            let mut line = vec![first];
            while let Some(((section, _), heir)) = line.last()
                && let Some(parent) = parent_of(*section, &heir.field.node)
                && let Some(next) = self.heirs.waiting.remove_entry(&parent)
            {
                line.push(next);
            }
            while let Some((key, Written { file, mut field })) = line.pop() {
                let reader = &mut Reader { file: &Arc::clone(&file), found: &mut found };
                self.inherit(&key, &mut field.node, &line, reader);
                self.read_definition(key, field, reader);
            }
        }
        self.found = found;
    }

    /// `heirs` are those that wait for this one, the nearest last.
    fn inherit(
        &mut self,
        key: &Key,
        table: &mut Node,
        heirs: &[(Key, Written)],
        reader: &mut Reader<'_>,
    ) {
        let (Some(parent), Some(like)) = (parent_of(key.0, table), table.get("like")) else {
            return;
        };
        let (span, name) = (like.span.clone(), format!("{}.{}.like", key.0, key.1));
        let Some(written) = self.definitions.get(&parent) else {
            return self.report_missing_parent(key, &parent, heirs, (&span, &name), reader);
        };
        let given = &written.field.node;
        self.heirs.copied += given.size();
        if self.heirs.copied > MAX_INHERITED {
            let what = "all the `like`s together copy past the limit of 5,000,000 values";
            return reader.error(&span, &name, what);
        }

        let mut copy = given.clone();
        copy.split_off(&["like", "was"]);
        copy.cut.retain(|cut| table.get(cut).is_none());
        for own in table.fields() {
            copy.take(&own.key);
        }
        // An affix has one in place of the other.
        if table.get("weight").or(table.get("weights")).is_some() {
            copy.split_off(&["weight", "weights"]);
        }
        // Its text may be in another file, so whatever is wrong with it is shown at the `like`.
        copy.move_to(&span);
        let keys = copy.fields().iter().map(|Field { key, .. }| key.clone()).collect();
        table.rejoin(copy);
        if let Some(extra) = self.extras.get(&parent).cloned() {
            self.extras.insert(key.clone(), extra);
        }
        self.heirs.inherited.insert(key.clone(), (parent.1, keys));
    }

    /// The id of the same section that may have been meant.
    pub(super) fn nearest_definition(&self, (section, id): &Key) -> Option<&str> {
        let others = self.definitions.keys().chain(self.heirs.waiting.keys());
        let mut ids: Vec<_> =
            others.filter(|other| other.0 == *section).map(|other| other.1.as_str()).collect();
        ids.sort_unstable();
        nearest(id.as_str(), ids)
    }

    fn report_missing_parent(
        &self,
        key: &Key,
        parent: &Key,
        heirs: &[(Key, Written)],
        (span, name): (&std::ops::Range<usize>, &str),
        reader: &mut Reader<'_>,
    ) {
        let start = heirs.iter().position(|(heir, _)| heir == parent);
        if let Some(start) = start.or((parent == key).then_some(heirs.len())) {
            let between = heirs[start..].iter().take(20).map(|((_, id), _)| id.as_str());
            let circle: Vec<_> =
                [key.1.as_str()].into_iter().chain(between).chain([key.1.as_str()]).collect();
            let what = format!("these are like each other in a circle: {}", circle.join(" -> "));
            return reader.error_with_help(span, name, what, "take one `like` out".into());
        }
        let (section, id) = parent;
        if self.is_incomplete || self.is_lost(id.as_str()) {
            return;
        }
        let help = self
            .nearest_definition(parent)
            .map_or_else(|| format!("define it under `[{section}]`"), did_you_mean);
        let kind = noun_of_heir(*section).unwrap_or_default();
        reader.error_with_help(span, name, format!("there is no {kind} `{id}`"), help);
    }
}
