//! Lays what was typed over what is written, key by key, as they are described.

use std::collections::HashSet;

use zoa_world::stats::fault::{PathStep, Severity};
use zoa_world::stats::{IdMap, SourceId};
use zoa_world::units::{Attribute, DataType, kind};

use super::layout::Layout;
use super::{Field, Input, Kind, Row, Typed, formula};
use crate::Section;
use crate::editor::{Change, Edit, PackEditor, Table, Value};
use crate::keys::Description;

const UNKNOWN_KEY: &str = "Not a key that ZOA knows here. Empty it to remove it.";

/// A field, the value that it comes to, and the changes that lead there from the old one.
struct Built {
    field: Field,
    value: Option<Value>,
    changes: Vec<Change>,
}

impl Built {
    /// One whose old value gives way whole, if at all.
    fn replacing(input: Input, old: Option<&Value>, value: Option<Value>) -> Self {
        let changes = (old != value.as_ref()).then(|| Change {
            path: Vec::new(),
            edit: value.clone().map_or(Edit::Remove, Edit::Set),
        });
        Self {
            field: Field { input, ..Field::default() },
            value,
            changes: changes.into_iter().collect(),
        }
    }

    /// A table or a list, which is changed from inside if it is one before and after.
    fn holding(
        input: Input,
        old: Option<&Value>,
        value: Option<Value>,
        changes: Vec<Change>,
    ) -> Self {
        match (old, &value) {
            _ if changes.is_empty() => {
                Self { value: old.cloned(), ..Self::replacing(input, None, None) }
            }
            (Some(old), Some(new)) if old.same_type(new) && (old.is_table() || old.is_array()) => {
                Self { changes, ..Self::replacing(input, None, value) }
            }
            _ => Self::replacing(input, old, value),
        }
    }

    fn changes_at(&mut self, step: &PathStep) -> impl Iterator<Item = Change> {
        self.changes.drain(..).map(move |change| Change {
            path: [std::slice::from_ref(step), &change.path].concat(),
            ..change
        })
    }
}

fn change(step: PathStep, edit: Edit) -> Change {
    Change { path: vec![step], edit }
}

pub(super) struct Builder<'a> {
    section: Section,
    typed: &'a Typed,
    attributes: IdMap<kind::Attribute, Attribute>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(editor: &PackEditor, section: Section, typed: &'a Typed) -> Self {
        Self {
            section,
            typed,
            attributes: if section == Section::Units { editor.attributes() } else { IdMap::new() },
        }
    }

    pub(super) fn definition(&self, old: Option<&Table>) -> (Field, Table, Vec<Change>) {
        let table = Description::of(self.section);
        let (fields, keys, changes) = self.keys("", table, old.unwrap_or(&Table::new()));
        (Field { input: Input::Group(fields), ..Field::default() }, keys, changes)
    }

    fn build(&self, name: &str, layout: Layout, old: Option<&Value>) -> Built {
        let mut built = match (layout, old) {
            (Layout::Value(kind), _) => self.value(name, kind, old),
            (Layout::OrFormula(kind), _) => self.value_or_formula(name, kind, old),
            (Layout::Group { table, has_short_form }, _)
                if has_short_form || old.is_none_or(Value::is_table) =>
            {
                self.group(name, table, has_short_form, old)
            }
            (Layout::List(item), None | Some(Value::Array(_))) => self.list(name, item, old),
            (Layout::ById { id, value }, None | Some(Value::Table(_))) => {
                self.by_id(name, id, value, old)
            }
            _ => self.value(name, Kind::Toml, old),
        };
        built.field.name = name.into();
        built
    }

    fn value_or_formula(&self, name: &str, kind: Kind, old: Option<&Value>) -> Built {
        let is_formula = |text: &str| kind.read(text.trim()).is_err() && formula::parses(text);
        match self.typed.get(name) {
            Some(text) if is_formula(text) => self.value_as(name, Kind::Text, &kind, old),
            None if old.is_some_and(Value::is_str) => self.value(name, Kind::Text, old),
            _ => self.value_as(name, kind.clone(), &kind, old),
        }
    }

    /// Reads what was typed as `kind`, where the file may have a formula or else a `plain` value.
    fn value_as(&self, name: &str, kind: Kind, plain: &Kind, old: Option<&Value>) -> Built {
        let shown_as = if old.is_some_and(Value::is_str) { &Kind::Text } else { plain };
        match old.map_or(Some(String::new()), |old| shown_as.show(old)) {
            Some(shown) => self.value_over(name, kind, shown, old),
            None => self.value(name, Kind::Toml, old),
        }
    }

    fn value(&self, name: &str, kind: Kind, old: Option<&Value>) -> Built {
        let Some(shown) = old.map_or(Some(String::new()), |old| kind.show(old)) else {
            return self.value(name, Kind::Toml, old);
        };
        self.value_over(name, kind, shown, old)
    }

    /// `shown` is the old value as its field showed it.
    fn value_over(&self, name: &str, kind: Kind, shown: String, old: Option<&Value>) -> Built {
        let text = match (&kind, self.typed.get(name)) {
            (_, None) => shown.clone(),
            (Kind::Words(_), _) => ticked(self.typed.get_all(name).collect(), &shown),
            (_, Some(text)) => text.replace("\r\n", "\n"),
        };
        // A page cannot show these, and so cannot send them back.
        let seen = |text: &str| text.trim().replace(['\r', '\0', '\u{fffd}'], "");
        let read = match text.trim() {
            _ if seen(&text) == seen(&shown) => Ok(old.cloned()),
            "" => Ok(None),
            text => kind.read(text).map(Some),
        };
        let (input, value) =
            (Input::Value(kind, text), read.clone().unwrap_or_else(|_| old.cloned()));
        let mut built = match (old, &value) {
            // A NaN differs from itself.
            _ if old.map(Value::to_string) == value.as_ref().map(Value::to_string) => {
                Built::holding(input, old, None, Vec::new())
            }
            (Some(Value::Array(before)), Some(Value::Array(after))) => {
                Built::holding(input, old, value.clone(), item_changes(before, after))
            }
            _ => Built::replacing(input, old, value),
        };
        built.field.faults.extend(read.err().map(|why| (Severity::Error, why)));
        built
    }

    fn keys(
        &self,
        name: &str,
        described: Description,
        old: &Table,
    ) -> (Vec<Field>, Table, Vec<Change>) {
        let start = if name.is_empty() { String::new() } else { format!("{name}.") };
        let known = described.keys().filter(|(_, own)| own.has_field());
        let known = known.map(|(key, own)| (key, format!("{start}{key}"), own));
        // The mark keeps a stray key such as `id` apart from whatever else a page sends.
        let unknown = old.keys().filter(|key| !described.has_key(key));
        let unknown =
            unknown.map(|key| (key.as_str(), format!("{start}?{key}"), Description::UNKNOWN));

        let mut fields = Vec::new();
        let mut table = old.clone();
        let mut changes = Vec::new();
        for (key, name, own) in known.collect::<Vec<_>>().into_iter().chain(unknown) {
            let mut built = self.build(&name, Layout::of(own, old.get(key)), old.get(key));
            let step = PathStep::Key(key.into());
            changes.extend(built.changes_at(&step));
            match built.value {
                Some(value) => table.insert(key.into(), value),
                None => table.remove(key),
            };
            fields.push(Field {
                key: key.into(),
                about: own.about().unwrap_or_else(|| UNKNOWN_KEY.into()),
                is_required: described.requires(key),
                group: own.group(),
                is_shown: own.is_shown(),
                names: own.kind_of_id().and_then(Section::defining),
                step: Some(step),
                ..built.field
            });
        }
        (fields, table, changes)
    }

    fn group(
        &self,
        name: &str,
        described: Description,
        is_short: bool,
        old: Option<&Value>,
    ) -> Built {
        let first = described.keys().next().map_or("", |(key, _)| key).to_owned();
        let before = match old {
            Some(Value::Table(table)) => table.clone(),
            _ => old.map(|bare| (first.clone(), bare.clone())).into_iter().collect(),
        };
        let (mut fields, table, changes) = self.keys(name, described, &before);
        if is_short && let Some(first) = fields.first_mut() {
            first.is_required = true;
        }
        let value = match table.get(&first) {
            Some(bare) if is_short && table.len() == 1 && !old.is_some_and(Value::is_table) => {
                // No key lies between, so its changes are this field's own.
                let changes = changes
                    .into_iter()
                    .map(|change| Change { path: change.path[1..].into(), ..change })
                    .collect();
                return Built::holding(Input::Group(fields), old, Some(bare.clone()), changes);
            }
            _ => (!table.is_empty()).then(|| table.into()),
        };
        Built::holding(Input::Group(fields), old, value, changes)
    }

    /// Each row's label and its place in the file, with those that have one first.
    fn rows(&self, name: &str, written: usize) -> Vec<(String, Option<usize>)> {
        let labels: Vec<String> = match self.typed.has(name) {
            true => self.typed.get_all(name).map(String::from).collect(),
            false => (0..written)
                .map(|it| it.to_string())
                .chain(self.typed.below(name).map(String::from))
                .collect(),
        };
        let (place, mut seen) = (
            |label: &str| {
                label.parse().ok().filter(|at: &usize| *at < written && at.to_string() == label)
            },
            HashSet::new(),
        );
        let mut rows: Vec<_> = labels
            .into_iter()
            .filter(|label| seen.insert(label.clone()))
            .map(|label| (label.clone(), place(&label)))
            .collect();
        rows.sort_by_key(|(label, place)| (place.is_none(), label.parse().unwrap_or(usize::MAX)));
        rows
    }

    fn list(&self, name: &str, described: Description, old: Option<&Value>) -> Built {
        let before = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let (mut rows, mut items, mut changes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut is_kept, mut next) = (vec![false; before.len()], before.len());
        for (label, place) in self.rows(name, before.len()) {
            let mut built = self.build(
                &format!("{name}.{label}"),
                Layout::of(described, None),
                place.map(|at| &before[at]),
            );
            // A new loot entry starts with no weight or chance, and is nothing until it has more.
            let is_blank = |value: &Value| {
                place.is_none()
                    && self.section == Section::Loot
                    && value
                        .as_table()
                        .is_some_and(|keys| keys.values().all(|it| it.as_integer() == Some(0)))
            };
            if let Some(value) = built.value.take().filter(|value| !is_blank(value)) {
                changes.extend(built.changes_at(&PathStep::Index(place.unwrap_or(next))));
                match place {
                    Some(at) => is_kept[at] = true,
                    None => next += 1,
                }
                built.field.step = Some(PathStep::Index(items.len()));
                items.push(value);
            }
            rows.push(Row { label, id: None, value: built.field });
        }
        changes.extend(
            (0..before.len())
                .rev()
                .filter(|at| !is_kept[*at])
                .map(|at| change(PathStep::Index(at), Edit::Remove)),
        );
        Built::holding(Input::Rows(rows), old, (!items.is_empty()).then(|| items.into()), changes)
    }

    fn by_id(
        &self,
        name: &str,
        ids: Description,
        described: Description,
        old: Option<&Value>,
    ) -> Built {
        let before: Vec<_> = old.and_then(Value::as_table).into_iter().flatten().collect();
        let (mut rows, mut table, mut changes, mut kept) =
            (Vec::new(), Table::new(), Vec::new(), HashSet::new());
        for (label, place) in self.rows(name, before.len()) {
            let (old_id, old_value) =
                place.map(|at| (Value::from(before[at].0.as_str()), before[at].1)).unzip();
            let mut id = self.build(
                &format!("{name}.{label}.id"),
                Layout::Value(Kind::Text),
                old_id.as_ref(),
            );
            let key = id.value.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
            let mut built =
                self.row_value(&format!("{name}.{label}.value"), &key, described, old_value);
            let (step, is_same) =
                (PathStep::Key(key.clone()), id.changes.is_empty() && place.is_some());
            match built.value.take() {
                None if key.is_empty() || built.field.has_error() => {}
                None => built
                    .field
                    .faults
                    .push((Severity::Error, "give it a value, or remove the row".into())),
                Some(_) if key.is_empty() && !is_same => {
                    id.field.faults.push((Severity::Error, "give it a name".into()))
                }
                Some(_)
                    if !is_same && table.keys().any(|other| SourceId::new(other) == key)
                        || table.contains_key(&key) =>
                {
                    id.field.faults.push((Severity::Error, format!("`{key}` is given twice")));
                }
                Some(value) => {
                    let is_free = || before.iter().all(|(other, _)| **other != key);
                    match place.map(|at| before[at].0).filter(|_| is_same || is_free()) {
                        Some(old) => {
                            changes.extend((!is_same).then(|| {
                                change(PathStep::Key(old.clone()), Edit::Rename(key.clone()))
                            }));
                            changes.extend(built.changes_at(&step));
                            kept.insert(old.clone());
                        }
                        None => changes.push(change(step.clone(), Edit::Set(value.clone()))),
                    }
                    kept.insert(key.clone());
                    table.insert(key, value);
                    built.field.step = Some(step);
                }
            }
            rows.push(Row {
                label,
                id: Some(Field {
                    key: "id".into(),
                    is_required: true,
                    names: ids.kind_of_id().and_then(Section::defining),
                    ..id.field
                }),
                value: Field { key: "value".into(), is_required: true, ..built.field },
            });
        }
        changes.extend(
            before
                .iter()
                .filter(|(id, _)| !kept.contains(*id))
                .map(|(id, _)| change(PathStep::Key((*id).clone()), Edit::Remove)),
        );
        Built::holding(Input::Rows(rows), old, (!table.is_empty()).then(|| table.into()), changes)
    }

    /// A unit's value has the type of its attribute.
    fn row_value(
        &self,
        name: &str,
        id: &str,
        described: Description,
        old: Option<&Value>,
    ) -> Built {
        let by_former_name =
            || self.attributes.values().find(|it| it.was.iter().any(|was| was == id));
        let Some(attribute) = self.attributes.get(id).or_else(by_former_name) else {
            return self.build(name, Layout::of(described, old), old);
        };
        let kind = match attribute.data_type {
            DataType::Int => Kind::Whole,
            DataType::Float => Kind::Number,
            DataType::Bool => Kind::Flag,
            DataType::Text => Kind::Text,
        };
        let mut built = self.build(name, Layout::Value(kind), old);
        if attribute.data_type == DataType::Text && built.value.is_none() {
            built = Built {
                field: built.field,
                ..Built::replacing(Input::default(), old, Some("".into()))
            };
        }
        built.field.about.clone_from(&attribute.about);
        built
    }
}

/// The words that were there keep their order and spelling, whatever order the boxes have.
fn ticked(typed: Vec<&str>, shown: &str) -> String {
    let typed: Vec<_> = typed.iter().flat_map(|text| text.split(',')).map(str::trim).collect();
    let has =
        |words: &[&str], word: &str| words.iter().any(|other| other.eq_ignore_ascii_case(word));
    let kept: Vec<_> = shown.split(", ").filter(|word| has(&typed, word)).collect();
    kept.iter()
        .chain(typed.iter().filter(|word| !has(&kept, word)))
        .copied()
        .collect::<Vec<_>>()
        .join(", ")
}

/// Item by item, so that a list keeps its lines and its comments.
fn item_changes(before: &[Value], after: &[Value]) -> Vec<Change> {
    // The items that stay are found in order, and those between them are paired off.
    let is_later =
        |items: &[Value], item: &Value| items.iter().take(100).any(|other| other == item);
    let (mut changes, mut rest) = (Vec::new(), before);
    let mut edit = |at, edit| changes.push(change(PathStep::Index(at), edit));
    for (at, item) in after.iter().enumerate() {
        let wanted = &after[at..];
        while rest.len() > wanted.len() && rest[0] != *item && is_later(rest, item) {
            edit(at, Edit::Remove);
            rest = &rest[1..];
        }
        match rest.first() {
            Some(old) if old == item => {}
            Some(old) if rest.len() < wanted.len() && is_later(wanted, old) => {
                edit(at, Edit::Insert(item.clone()));
                continue;
            }
            _ => edit(at, Edit::Set(item.clone())),
        }
        rest = rest.get(1..).unwrap_or_default();
    }
    rest.iter().for_each(|_| edit(after.len(), Edit::Remove));
    changes
}
