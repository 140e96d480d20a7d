//! Every place where a name is written: as a value, as a key, or inside a formula.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use zoa_world::formulas::{Formula, FormulaFault, Name, Names, Template};
use zoa_world::kind::{AnyName, Quantity};
use zoa_world::stats::fault::PathStep;
use zoa_world::stats::kind::Resource;
use zoa_world::stats::{IdKind, SourceId};
use zoa_world::vocabulary::ACTOR_FUNCTIONS;

use super::target::Target;
use super::{Relation, Table, Value};
use crate::Section;
use crate::keys::{Description, Shape};

#[derive(Debug, Clone)]
pub(super) struct Mention {
    pub(super) name: SourceId,
    pub(super) path: Vec<PathStep>,
    pub(super) spot: Spot,
    /// The name of its kind of id.
    pub(super) kind: &'static str,
    pub(super) target: Target,
    pub(super) role: Role,
}

/// Which part of what lies at a path is the name.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Spot {
    Key,
    /// These bytes of the key.
    InKey(Range<usize>),
    /// These bytes of a formula, with any backticks.
    InFormula(Range<usize>),
    /// These bytes of a text.
    InText(Range<usize>),
}

/// What the names under a key are there for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Role {
    /// The keys that lead there, with dots between them.
    pub(super) key: &'static str,
    pub(super) relation: Relation,
    /// What those that are named do in turn.
    pub(super) inverse: Option<Relation>,
    pub(super) are_own_names: bool,
}

pub(super) fn find(keys: &Table, described: Description) -> Vec<Mention> {
    let mut walk = Walk { path: Vec::new(), found: Vec::new(), subject: None };
    let role = Role { key: "", relation: Relation::Names, inverse: None, are_own_names: false };
    walk.table(keys, described, role);
    walk.found
}

struct Walk {
    path: Vec<PathStep>,
    found: Vec<Mention>,
    /// What the trigger or the adjustment that it is in can be about.
    subject: Option<Target>,
}

impl Walk {
    fn value(&mut self, value: &Value, described: Description, role: Role) {
        if let Value::String(text) = value {
            return self.text(text, described, role);
        }
        for spelling in described.spellings() {
            match (spelling.shape(), value) {
                (Shape::List(item), Value::Array(items)) => {
                    for (index, value) in items.iter().enumerate() {
                        self.below(PathStep::Index(index), |walk| walk.value(value, item, role));
                    }
                    return;
                }
                (Shape::ById { id, value: each }, Value::Table(table)) => {
                    return self.by_id(table, id, each, role);
                }
                (Shape::Table, Value::Table(table)) => return self.table(table, spelling, role),
                _ => {}
            }
        }
        self.without_brackets(value, described, role);
    }

    /// That is a fault, but what it means is clear.
    fn without_brackets(&mut self, value: &Value, described: Description, role: Role) {
        if let Shape::List(item) = described.shape() {
            self.value(value, item, role);
        }
    }

    fn table(&mut self, table: &Table, described: Description, role: Role) {
        let is_about_something = described.has_key("on") || described.has_key("what");
        if is_about_something {
            self.subject = Target::of_subject(table);
        }
        // A former id names nothing that is there.
        for (key, value) in table.iter().filter(|(key, _)| *key != "was") {
            let Some((key, own)) = described.key(key) else { continue };
            let role = role.under(key, own);
            self.below(PathStep::Key(key.into()), |walk| walk.value(value, own, role));
        }
        if is_about_something {
            self.subject = None;
        }
    }

    fn by_id(&mut self, table: &Table, id: Description, each: Description, role: Role) {
        for (key, value) in table {
            self.below(PathStep::Key(key.clone()), |walk| {
                if let Some(kind) = id.kind_of_id() {
                    walk.add(key, Spot::Key, kind, role);
                }
                walk.value(value, each, role);
            });
        }
    }

    fn text(&mut self, text: &str, described: Description, role: Role) {
        if described.is_template() {
            return self.template(text, role);
        }
        if described.takes_formula() {
            return self.formula(text, 0, role);
        }
        for spelling in described.spellings() {
            if let Some(kind) = spelling.kind_of_id() {
                return self.add(text, Spot::InText(0..text.len()), kind, role);
            }
            if let Some((word, id)) = text.split_once('.') {
                let mut words = spelling.dotted_words().filter(|(_, id)| *id == "RESOURCE");
                if words.any(|(known, _)| known.eq_ignore_ascii_case(word.trim())) {
                    let spot = Spot::InText(word.len() + 1..text.len());
                    return self.add(id, spot, Resource::NAME, role);
                }
            }
        }
        self.without_brackets(&text.into(), described, role);
    }

    fn template(&mut self, text: &str, role: Role) {
        let Ok(template) = Template::compile(text, &mut NamesRead(Vec::new())) else { return };
        // A doubled brace starts no formula.
        let text = text.replace("{{", "  ");
        let mut rest = 0;
        for formula in template.formulas() {
            let Some(found) = text[rest..].find(&format!("{{{}}}", formula.text())) else { return };
            self.formula(formula.text(), rest + found + 1, role);
            rest += found + 1 + formula.text().len();
        }
    }

    /// `start` is where it starts in its text.
    fn formula(&mut self, text: &str, start: usize, role: Role) {
        let mut read = NamesRead(Vec::new());
        // What comes before a slip still counts.
        _ = Formula::compile(text, &mut read);
        let role = Role { relation: Relation::Reads, inverse: None, ..role };
        for (name, span, kind) in read.0 {
            self.add(&name, Spot::InFormula(start + span.start..start + span.end), kind, role);
        }
    }

    fn add(&mut self, name: &str, spot: Spot, kind: &'static str, role: Role) {
        let last_key = role.key.rsplit('.').next().unwrap_or_default();
        let picks_subject =
            matches!(spot, Spot::InFormula(_)) || ["with", "of"].contains(&last_key);
        let target = match &self.subject {
            _ if kind != AnyName::NAME => Target::of_kind(kind),
            Some(subject) if picks_subject => subject.clone(),
            _ if role.key.contains("reduce_cooldown") || last_key == "interrupt" => {
                Target::any(&[Section::Abilities])
            }
            _ => Target::of_kind(kind),
        };
        let path = self.path.clone();
        self.found.push(Mention { name: name.into(), path, spot, kind, target, role });
    }

    fn below(&mut self, step: PathStep, walk: impl FnOnce(&mut Self)) {
        self.path.push(step);
        walk(self);
        self.path.pop();
    }
}

impl Role {
    fn under(self, key: &'static str, own: Description) -> Self {
        // A row's `id` or `name` is what the row itself stands for.
        if ["id", "name"].contains(&key) {
            return self;
        }
        let is_nested = ["effects", "else"].contains(&key) && self.key.contains("effects");
        Self {
            key: match self.key {
                "" => key,
                above if is_nested => above,
                above => interned(format!("{above}.{key}")),
            },
            relation: own.relation().map_or(Relation::Names, Relation::called),
            inverse: own.inverse().map(Relation::called),
            are_own_names: own.holds_own_names(),
        }
    }
}

/// There are only as many as the descriptions have paths.
fn interned(key: String) -> &'static str {
    static KEYS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut keys = KEYS.lock().unwrap_or_else(PoisonError::into_inner);
    keys.get(key.as_str()).copied().unwrap_or_else(|| {
        let key: &'static str = key.leak();
        keys.insert(key);
        key
    })
}

/// Takes any name, and notes each id with its bytes and its kind.
pub(super) struct NamesRead(pub(super) Vec<(String, Range<usize>, &'static str)>);

impl Names for NamesRead {
    type Bound = ();

    fn bind(&mut self, name: &Name<'_>) -> Result<(), FormulaFault> {
        let is_under = |prefix| name.prefix.as_ref().is_some_and(|word| word.is(prefix));
        let id = match name.arguments.as_deref() {
            _ if is_under("this") => None,
            Some([first, ..]) if is_under("event") => Some((first, AnyName::NAME)),
            _ if is_under("event") || is_under("fight") => None,
            None => Some((&name.word, Quantity::NAME)),
            Some(arguments) => {
                let function = ACTOR_FUNCTIONS.iter().find(|function| name.word.is(function.name));
                arguments.first().zip(function.and_then(|function| function.argument))
            }
        };
        self.0.extend(id.map(|(word, kind)| (word.text.into(), word.span.clone(), kind)));
        Ok(())
    }

    fn check_dice(&self) -> Result<(), String> {
        Ok(())
    }
}
