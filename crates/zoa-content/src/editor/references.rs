//! Which definitions name which.

use std::collections::HashSet;

use serde::Deserialize;
use zoa_world::stats::SourceId;

use super::mentions::Mention;
use super::{Definition, PackEditor, Value};
use crate::Section;

/// What one definition does with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relation {
    /// It puts the condition on someone.
    Applies,
    /// It keeps the condition off, or out of force.
    Blocks,
    /// It takes the condition off.
    Removes,
    /// It needs the condition, or the node.
    Needs,
    /// The condition stops it, or the node rules it out.
    IsStoppedBy,
    /// It gives the ability.
    Grants,
    /// It rolls the loot table.
    Rolls,
    /// It starts from the unit.
    IsLike,
    /// It has a value for the attribute.
    Sets,
    /// It is the node's neighbour.
    IsLinkedTo,
    /// It names the other in any other way, as a modifier does its stat.
    Names,
    /// A formula of its reads the other.
    Reads,
}

/// One definition that names another.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Reference<'a> {
    /// The one that it comes from.
    pub from: &'a Definition,
    /// What that does with the other.
    pub relation: Relation,
    /// The key that says so.
    pub key: &'static str,
    /// What is written there: the id, or a tag.
    pub name: &'a str,
}

impl Relation {
    pub(super) fn called(word: &str) -> Self {
        Value::from(word).try_into().expect("a test reads every relation that a key has")
    }
}

impl PackEditor {
    /// What names a definition, in order of relation. A condition's suppressors are among those that
    /// block it.
    pub fn references<'a>(&'a self, to: &'a Definition) -> Vec<Reference<'a>> {
        let id = SourceId::new(&to.id);
        let tags = to.tags();
        let mut found = Vec::new();
        let mut inverses = Vec::new();
        for (from, mention) in self.mentions().filter(|(_, it)| !it.role.are_own_names) {
            let Mention { name, target, role, .. } = mention;
            let reference =
                |from, relation| Reference { from, relation, key: role.key, name: name.as_str() };
            let is_named = *name == id || (target.takes_tags && tags.contains(name));
            if is_named && self.can_mean(mention, to.section) && !is_own_group(mention, to) {
                found.push(reference(from, role.relation));
            }
            if let Some(inverse) = role.inverse.filter(|_| from.is_at(to)) {
                let named = self.definitions().filter(|it| !it.is_at(to) && it.answers_to(mention));
                inverses.extend(named.map(|other| reference(other, inverse)));
            }
        }
        found.append(&mut inverses);
        let mut seen = HashSet::new();
        found.retain(|it| seen.insert((std::ptr::from_ref(it.from), it.relation, it.key)));
        found.sort_by_key(|it| (it.relation, it.from.section.key()));
        found
    }

    pub(super) fn mentions(&self) -> impl Iterator<Item = (&Definition, &Mention)> {
        self.files.iter().flat_map(|file| file.mentions())
    }

    /// Whether a name is looked for in this section, and no earlier one has it.
    pub(super) fn can_mean(&self, mention: &Mention, section: Section) -> bool {
        let sections = &mention.target.sections;
        let Some(position) = sections.iter().position(|other| *other == section) else {
            return false;
        };
        let has_it = |earlier: &Section| self.has_id(*earlier, mention.name.as_str());
        !mention.target.stops_at_first || !sections[..position].iter().any(has_it)
    }
}

/// A group that is named after an affix is another thing, unless that affix has no group of its own.
pub(super) fn is_own_group(mention: &Mention, to: &Definition) -> bool {
    mention.role.key.ends_with("group") && to.keys.contains_key("group")
}

impl Definition {
    /// Each tag, and what comes before each of its dots.
    pub(super) fn tags(&self) -> Vec<SourceId> {
        let tags = self.keys.get("tags").and_then(Value::as_array).into_iter().flatten();
        let tags = tags.filter_map(Value::as_str).flat_map(zoa_world::stats::tags::with_parents);
        tags.map(SourceId::new).collect()
    }

    pub(super) fn answers_to(&self, Mention { name, target, .. }: &Mention) -> bool {
        target.sections.contains(&self.section)
            && (*name == self.id || (target.takes_tags && self.tags().contains(name)))
    }
}
