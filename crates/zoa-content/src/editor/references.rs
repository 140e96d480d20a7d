//! Which definitions name which.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Deserialize;
use zoa_world::conditions::kind::Name;
use zoa_world::items::kind::{ItemOrTag, SlotOrItem};
use zoa_world::stats::{IdKind, SourceId};

use super::{Definition, PackEditor, Value};
use crate::Section;
use crate::keys::{Description, Shape};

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

/// A place in the definitions of one section where ids are written.
#[derive(Clone)]
struct Link {
    from: Section,
    path: Vec<Step>,
    /// The keys of the path, with dots between them.
    key: String,
    /// The name of the ids' kind.
    kind: &'static str,
    role: Role,
}

#[derive(Clone, Copy)]
enum Step {
    Key(&'static str),
    EachItem,
    EachValue,
    EachId,
}

/// What the ids under a key are there for.
#[derive(Clone, Copy)]
struct Role {
    relation: Relation,
    /// What those that are named do in turn.
    inverse: Option<Relation>,
    are_own_names: bool,
}

static LINKS: LazyLock<Vec<Link>> = LazyLock::new(|| {
    let mut sections = [Section::TOP_LEVEL, &[Section::Nodes]].concat();
    sections.sort_by_key(|section| section.key());
    let mut links = Vec::new();
    for from in sections {
        let role = Role { relation: Relation::Names, inverse: None, are_own_names: false };
        let top = Link { from, path: Vec::new(), key: String::new(), kind: "", role };
        top.find_below(Description::of(from), &mut links);
    }
    links
});

impl Link {
    /// Adds a link for each place at or below this one that holds an id.
    fn find_below(&self, description: Description, links: &mut Vec<Self>) {
        match description.shape() {
            Shape::Text => {
                links.extend(description.kind_of_id().map(|kind| Self { kind, ..self.clone() }));
            }
            Shape::List(item) => self.then(Step::EachItem).find_below(item, links),
            Shape::ById { id, value } => {
                self.then(Step::EachId).find_below(id, links);
                self.then(Step::EachValue).find_below(value, links);
            }
            Shape::Either(spellings) => {
                for spelling in spellings {
                    self.find_below(spelling, links);
                }
            }
            Shape::Table => {
                for (key, own) in description.keys().filter(|(key, _)| *key != Section::Nodes.key())
                {
                    self.under(key, own).find_below(own, links);
                }
            }
            _ => {}
        }
    }

    fn then(&self, step: Step) -> Self {
        Self { path: [&self.path[..], &[step]].concat(), ..self.clone() }
    }

    fn under(&self, key: &'static str, own: Description) -> Self {
        let mut link = self.then(Step::Key(key));
        // A row's `id` is what the row itself stands for.
        if key == "id" {
            return link;
        }
        link.key = if self.key.is_empty() { key.into() } else { format!("{}.{key}", self.key) };
        link.role = Role {
            relation: own.relation().map_or(Relation::Names, Relation::called),
            inverse: own.inverse().map(Relation::called),
            are_own_names: own.holds_own_names(),
        };
        link
    }

    /// The ids that a definition has there, as they are written.
    fn ids_in<'a>(&self, definition: &'a Definition) -> Vec<&'a str> {
        let mut ids = Vec::new();
        if let [Step::Key(key), below @ ..] = self.path.as_slice()
            && let Some(value) = definition.keys.get(*key)
        {
            collect_ids(value, below, &mut ids);
        }
        ids
    }

    /// The first of those ids that one of `names` is.
    fn find_name<'a>(&self, definition: &'a Definition, names: &[SourceId]) -> Option<&'a str> {
        self.ids_in(definition).into_iter().find(|id| names.iter().any(|name| name == id))
    }

    /// Whether a tag will do there, as well as an id.
    fn takes_tags(&self) -> bool {
        [Name::NAME, ItemOrTag::NAME, SlotOrItem::NAME].contains(&self.kind)
    }

    fn can_name(&self, section: Section) -> bool {
        match self.kind {
            ItemOrTag::NAME => section == Section::Items,
            SlotOrItem::NAME => [Section::Slots, Section::Items].contains(&section),
            kind => Section::defining(kind) == Some(section),
        }
    }
}

impl Relation {
    fn called(word: &str) -> Self {
        Value::from(word).try_into().expect("a test reads every relation that a key has")
    }
}

impl PackEditor {
    /// What names a definition, in order of relation. A condition's suppressors are among those that
    /// block it.
    pub fn references<'a>(&'a self, to: &'a Definition) -> Vec<Reference<'a>> {
        let mut found = Vec::new();
        let links = LINKS.iter().filter(|link| !link.role.are_own_names);
        for link in links.clone().filter(|link| link.can_name(to.section)) {
            let names = names_of(to, link);
            for from in self.definitions().filter(|it| it.section == link.from) {
                if let Some(name) = link.find_name(from, &names) {
                    found.push(Reference {
                        from,
                        relation: link.role.relation,
                        key: &link.key,
                        name,
                    });
                }
            }
        }
        for link in links.filter(|link| link.from == to.section) {
            let Some(relation) = link.role.inverse else { continue };
            let section = Section::defining(link.kind);
            for name in link.ids_in(to) {
                for from in self.definitions().filter(|it| Some(it.section) == section) {
                    if from.id != to.id && names_of(from, link).iter().any(|own| own == name) {
                        found.push(Reference { from, relation, key: &link.key, name });
                    }
                }
            }
        }
        // A key that has two spellings has a link for each.
        let mut seen = HashSet::new();
        found.retain(|it| seen.insert((std::ptr::from_ref(it.from), it.relation, it.key)));
        found.sort_by_key(|reference| reference.relation);
        found
    }
}

/// What a link may call a definition: its id, and perhaps its tags with their parents.
fn names_of(definition: &Definition, link: &Link) -> Vec<SourceId> {
    let mut names = vec![SourceId::new(&definition.id)];
    if link.takes_tags() {
        let is_tags =
            |it: &&Link| it.from == definition.section && it.role.are_own_names && it.takes_tags();
        for tag in LINKS.iter().filter(is_tags).flat_map(|tags| tags.ids_in(definition)) {
            names.extend(tag.match_indices('.').map(|(dot, _)| SourceId::new(&tag[..dot])));
            names.push(SourceId::new(tag));
        }
    }
    names
}

fn collect_ids<'a>(value: &'a Value, path: &[Step], ids: &mut Vec<&'a str>) {
    let Some((step, below)) = path.split_first() else { return ids.extend(value.as_str()) };
    match (step, value) {
        (Step::Key(key), _) => {
            if let Some(value) = value.get(key) {
                collect_ids(value, below, ids);
            }
        }
        (Step::EachItem, Value::Array(items)) => {
            for item in items {
                collect_ids(item, below, ids);
            }
        }
        // Its brackets were forgotten, which is a fault, but what it means is clear.
        (Step::EachItem, _) => collect_ids(value, below, ids),
        (Step::EachValue, Value::Table(table)) => {
            for value in table.values() {
                collect_ids(value, below, ids);
            }
        }
        (Step::EachId, Value::Table(table)) => ids.extend(table.keys().map(String::as_str)),
        (Step::EachValue | Step::EachId, _) => {}
    }
}
