//! A table whose keys are ids.

use zoa_world::stats::SourceId;
use zoa_world::stats::fault::{PathStep, Severity};
use zoa_world::units::DataType;

use super::list::removals_and_moves;
use super::{At, Builder, Built, change, swaps};
use crate::Section;
use crate::editor::form::layout::Layout;
use crate::editor::{Change, Edit, Field, Input, Kind, Row, Table, Value};
use crate::keys::Description;

/// A row that has both an id and a value.
struct Entry {
    /// Among those that the file has.
    place: Option<usize>,
    id: String,
    value: Value,
    /// Of its value.
    changes: Vec<Change>,
}

/// How the file has it.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Table,
    /// As `[["a", 1], ["b", 2]]`, whose order no formatter changes.
    Pairs,
    /// As anything else, which is a fault.
    Stray,
}

impl Builder<'_> {
    pub(super) fn by_id(&self, at: &At<'_>, ids: Description, each: Description) -> Built {
        let (before, spelling) = entries_of(at.old);
        let mut rows = Vec::new();
        let mut entries: Vec<Entry> = Vec::new();
        for (label, place) in self.typed.rows(&at.name, before.len()) {
            let old = place.map(|place| before[place]);
            let row = at.below(&label, old.map(|(id, _)| PathStep::Key(id.into())), None);
            let old_id = old.map(|(id, _)| Value::from(id));
            let id_at = At { path: Vec::new(), ..row.below("id", None, old_id.as_ref()) };
            let mut id = self.laid_out(&id_at, Layout::Line(Kind::Text.into()), ids);
            let key = id.value.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
            let mut built =
                self.row_value(&row.below("value", None, old.map(|it| it.1)), &key, each);

            let is_as_written = place.is_some() && id.changes.is_empty();
            let is_taken = |other: &Entry| {
                other.id == key || (!is_as_written && SourceId::new(&other.id) == key)
            };
            let fault = |field: &mut Field, why: String| field.faults.push((Severity::Error, why));
            match built.value.take() {
                None if key.is_empty() || built.field.has_error() => {}
                None => fault(&mut built.field, "give it a value, or remove the row".into()),
                Some(_) if key.is_empty() && !is_as_written => {
                    fault(&mut id.field, "give it a name".into());
                }
                Some(_) if spelling != Spelling::Pairs && entries.iter().any(is_taken) => {
                    fault(&mut id.field, format!("`{key}` is given twice"));
                }
                Some(value) => {
                    built.field.step = Some(match spelling {
                        Spelling::Pairs => PathStep::Index(entries.len()),
                        _ => PathStep::Key(key.clone()),
                    });
                    entries.push(Entry { place, id: key, value, changes: built.changes });
                }
            }
            let id = Field {
                key: "id".into(),
                is_required: true,
                names: ids.kind_of_id().and_then(Section::defining),
                kind_of_id: ids.kind_of_id(),
                ..id.field
            };
            let value = Field { key: "value".into(), is_required: true, ..built.field };
            rows.push(Row { label, id: Some(id), value, is_on_page: true });
        }

        let (value, changes) = match spelling {
            Spelling::Pairs => as_pairs(&before, entries),
            _ => as_table(&before, entries),
        };
        Built::holding(Input::Rows(rows), at.old, value, changes)
    }

    /// A unit's value has the type of its attribute.
    fn row_value(&self, at: &At<'_>, id: &str, described: Description) -> Built {
        let by_former_name =
            || self.attributes.values().find(|it| it.was.iter().any(|was| was == id));
        let Some(attribute) = self.attributes.get(id).or_else(by_former_name) else {
            return self.field(at, described);
        };
        let kind = match attribute.data_type {
            DataType::Int => Kind::Whole,
            DataType::Float => Kind::Number,
            DataType::Bool => Kind::Flag,
            DataType::Text => Kind::Text,
        };
        let mut built = self.laid_out(at, Layout::Line(kind.into()), described);
        if attribute.data_type == DataType::Text && built.value.is_none() {
            let empty = Built::replacing(Input::default(), at.old, Some("".into()));
            built = Built { field: built.field, ..empty };
        }
        built.field.about.clone_from(&attribute.about);
        built
    }
}

fn entries_of(old: Option<&Value>) -> (Vec<(&str, &Value)>, Spelling) {
    fn pair(item: &Value) -> Option<(&str, &Value)> {
        let [id, value] = item.as_array()?.as_slice() else { return None };
        Some((id.as_str()?, value))
    }
    let pairs = old.and_then(Value::as_array).and_then(|items| items.iter().map(pair).collect());
    match (old, pairs) {
        (None, _) => (Vec::new(), Spelling::Table),
        (Some(Value::Table(table)), _) => {
            (table.iter().map(|(id, value)| (id.as_str(), value)).collect(), Spelling::Table)
        }
        (Some(Value::Array(items)), _) if items.is_empty() => (Vec::new(), Spelling::Stray),
        (_, Some(pairs)) => (pairs, Spelling::Pairs),
        (Some(stray), None) => (vec![("", stray)], Spelling::Stray),
    }
}

fn as_table(before: &[(&str, &Value)], entries: Vec<Entry>) -> (Option<Value>, Vec<Change>) {
    let key = |id: &str| PathStep::Key(id.into());
    let mut table = Table::new();
    let mut changes = Vec::new();
    // As the file will have them, before any is moved.
    let mut written: Vec<Option<String>> = vec![None; before.len()];
    for Entry { place, id, value, changes: own } in entries {
        let holder = before.iter().position(|(other, _)| *other == id);
        match (place, holder) {
            (Some(place), None) => {
                changes.push(change(key(before[place].0), Edit::Rename(id.clone())));
                changes.extend(own.into_iter().map(|it| within(&[key(&id)], it)));
                written[place] = Some(id.clone());
            }
            (Some(place), Some(holder)) if place == holder => {
                changes.extend(own.into_iter().map(|it| within(&[key(&id)], it)));
                written[place] = Some(id.clone());
            }
            _ => {
                changes.push(change(key(&id), Edit::Set(value.clone())));
                match holder.filter(|holder| written[*holder].is_none()) {
                    Some(holder) => written[holder] = Some(id.clone()),
                    None => written.push(Some(id.clone())),
                }
            }
        }
        table.insert(id, value);
    }
    let gone = before.iter().zip(&written).filter(|(_, kept)| kept.is_none());
    changes.extend(gone.map(|((id, _), _)| change(key(id), Edit::Remove)));
    let wanted: Vec<_> = table.keys().cloned().collect();
    changes.extend(swaps(written.into_iter().flatten().collect(), &wanted, |_, id| key(id)));
    ((!table.is_empty()).then(|| table.into()), changes)
}

fn as_pairs(before: &[(&str, &Value)], entries: Vec<Entry>) -> (Option<Value>, Vec<Change>) {
    let mut pairs = Vec::new();
    let mut changes = Vec::new();
    let mut indices = Vec::new();
    let mut next = before.len();
    for Entry { place, id, value, changes: own } in entries {
        let pair = Value::from(vec![Value::from(id.as_str()), value]);
        let index = place.unwrap_or(next);
        let part = |part| [PathStep::Index(index), PathStep::Index(part)];
        match place {
            Some(place) => {
                if before[place].0 != id {
                    changes.push(Change { path: part(0).into(), edit: Edit::Set(id.into()) });
                }
                changes.extend(own.into_iter().map(|it| within(&part(1), it)));
            }
            None => {
                changes.push(change(PathStep::Index(index), Edit::Set(pair.clone())));
                next += 1;
            }
        }
        indices.push(index);
        pairs.push(pair);
    }
    changes.extend(removals_and_moves(before.len(), &indices));
    ((!pairs.is_empty()).then(|| pairs.into()), changes)
}

fn within(steps: &[PathStep], change: Change) -> Change {
    Change { path: [steps, &change.path].concat(), ..change }
}
