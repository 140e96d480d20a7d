//! Which definitions name which.

use zoa_world::stats::SourceId;

use super::{Definition, PackEditor, Value};
use crate::Section::{
    self, Abilities, Attributes, Conditions, Loot, Nodes, Resources, Tracks, Units,
};

/// What one definition does with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// The section of a key, the key, the section that it names, what that means, and whether a tag will do.
const LINKS: [(Section, &str, Section, Relation, bool); 26] = {
    use Relation::*;
    [
        (Abilities, "applied_conditions", Conditions, Applies, false),
        (Abilities, "held_conditions", Conditions, Applies, false),
        (Abilities, "target_conditions", Conditions, Applies, false),
        (Conditions, "overflow", Conditions, Applies, false),
        (Resources, "on_empty", Conditions, Applies, false),
        (Units, "conditions", Conditions, Applies, false),
        (Conditions, "immune_to", Conditions, Blocks, true),
        (Conditions, "removes", Conditions, Removes, true),
        (Abilities, "required_conditions", Conditions, Needs, true),
        (Abilities, "target_required", Conditions, Needs, true),
        (Conditions, "requires", Conditions, Needs, true),
        (Abilities, "blocking_conditions", Conditions, IsStoppedBy, true),
        (Abilities, "target_blocking", Conditions, IsStoppedBy, true),
        (Conditions, "suppressed_by", Conditions, IsStoppedBy, true),
        (Conditions, "grants", Abilities, Grants, false),
        (Tracks, "rewards.grants", Abilities, Grants, false),
        (Nodes, "grants", Abilities, Grants, false),
        (Units, "abilities", Abilities, Grants, false),
        (Loot, "entries.table", Loot, Rolls, false),
        (Units, "loot", Loot, Rolls, false),
        (Units, "like", Units, IsLike, false),
        (Units, "attributes", Attributes, Sets, false),
        (Nodes, "requires", Nodes, Needs, false),
        (Nodes, "requires_any", Nodes, Needs, false),
        (Nodes, "excludes", Nodes, IsStoppedBy, false),
        (Nodes, "links", Nodes, IsLinkedTo, false),
    ]
};

impl PackEditor {
    /// What names an ability, a condition, a loot table, a unit, an attribute or a node, in order of
    /// relation. A condition's suppressors are among those that block it.
    pub fn references<'a>(&'a self, to: &'a Definition) -> Vec<Reference<'a>> {
        let mut found = Vec::new();
        for (section, key, _, relation, by_tag) in
            LINKS.into_iter().filter(|link| link.2 == to.section)
        {
            let answers = names_of(to, by_tag);
            for from in self.definitions().filter(|it| it.section == section) {
                let name =
                    written(from, key).into_iter().find(|name| answers.iter().any(|it| it == name));
                found.extend(name.map(|name| Reference { from, relation, key, name }));
            }
        }
        for name in written(to, "suppressed_by") {
            let suppresses = |it: &&Definition| {
                it.section == Conditions
                    && it.id != to.id
                    && names_of(it, true).iter().any(|it| it == name)
            };
            let reference =
                |from| Reference { from, relation: Relation::Blocks, key: "suppressed_by", name };
            found.extend(self.definitions().filter(suppresses).map(reference));
        }
        found.sort_by_key(|reference| reference.relation);
        found
    }
}

/// Its id, and perhaps its tags with their parents.
fn names_of(definition: &Definition, by_tag: bool) -> Vec<SourceId> {
    let tags = written(definition, "tags").into_iter().filter(|_| by_tag);
    let tags = tags.flat_map(|tag| tag.match_indices('.').map(|(dot, _)| &tag[..dot]).chain([tag]));
    tags.chain([definition.id.as_str()]).map(SourceId::new).collect()
}

/// The names under a key, or under a key of each of its rows.
fn written<'a>(definition: &'a Definition, key: &str) -> Vec<&'a str> {
    let items =
        |value: &'a Value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let (key, inner) = key.split_once('.').unwrap_or((key, "id"));
    match definition.keys.get(key) {
        Some(Value::Table(ranks)) => ranks.keys().map(String::as_str).collect(),
        value => value
            .into_iter()
            .flat_map(items)
            .flat_map(|row| items(row.get(inner).unwrap_or(row)))
            .filter_map(Value::as_str)
            .collect(),
    }
}
