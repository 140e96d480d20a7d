//! A table with keys of its own.

use zoa_world::stats::fault::{PathStep, Severity};

use super::{At, Builder, Built, change};
use crate::editor::form::layout::{Layout, Short};
use crate::editor::{Change, Edit, Field, Formulas, Input, Kind, Table, Value};
use crate::keys::Description;
use crate::{Section, nearest};

const UNKNOWN_KEY: &str =
    "Not a key that ZOA knows here. Choose the one that was meant, or empty it.";

/// The step to a key, by its place among those described, unless the file has none there.
type Steps = fn(usize, &str) -> Option<PathStep>;

pub(super) fn by_key(_: usize, key: &str) -> Option<PathStep> {
    Some(PathStep::Key(key.into()))
}

fn first_is_bare(position: usize, key: &str) -> Option<PathStep> {
    by_key(position, key).filter(|_| position > 0)
}

fn by_position(position: usize, _: &str) -> Option<PathStep> {
    Some(PathStep::Index(position))
}

/// The table that a value stands in place of. That is the first key which can have it.
pub(super) fn meant_by(stray: &Value, described: Description) -> Table {
    if let Some([Value::Table(only)]) = stray.as_array().map(Vec::as_slice) {
        return only.clone();
    }
    let can_have = |(_, own): &(_, Description)| match Layout::of(*own, None) {
        Layout::Line(line) => line.show(stray).is_some(),
        _ => false,
    };
    let key = described.keys().find(can_have).or(described.keys().next());
    key.map(|(key, _)| (key.to_owned(), stray.clone())).into_iter().collect()
}

impl Builder<'_> {
    pub(super) fn group(
        &self,
        at: &At<'_>,
        described: Description,
        short: Option<Short>,
        is_nested: bool,
    ) -> Built {
        let names = || described.keys().map(|(key, _)| key.to_owned());
        let (before, spelled) = match (at.old, short) {
            (None, _) => (Table::new(), short),
            (Some(Value::Table(table)), _) => (table.clone(), None),
            (Some(Value::Array(pair)), Some(Short::Pair)) if pair.len() == 2 => {
                (names().zip(pair.iter().cloned()).collect(), short)
            }
            (Some(bare), Some(Short::FirstKey)) => (names().zip([bare.clone()]).collect(), short),
            (Some(stray), _) => (meant_by(stray, described), None),
        };
        let steps = match spelled {
            Some(Short::FirstKey) => first_is_bare,
            Some(Short::Pair) => by_position,
            None => by_key,
        };
        let (mut fields, table, changes) = self.keys(at, described, &before, steps);
        for (field, (_, own)) in fields.iter_mut().zip(described.keys()) {
            field.applies &= !is_nested || own.can_be_nested();
        }
        if short == Some(Short::FirstKey)
            && let Some(first) = fields.first_mut()
        {
            first.is_required = true;
        }

        let count = if spelled == Some(Short::Pair) { 2 } else { 1 };
        let leading: Vec<_> =
            names().take(count).filter_map(|key| table.get(&key).cloned()).collect();
        let stays_short = spelled.filter(|_| leading.len() == count && table.len() == count);
        let value = match stays_short {
            Some(Short::FirstKey) => leading.into_iter().next(),
            Some(Short::Pair) => Some(leading.into()),
            None => (!table.is_empty()).then(|| table.into()),
        };
        let changes = match stays_short {
            Some(_) => {
                for (position, field) in fields.iter_mut().take(count).enumerate() {
                    field.step = steps(position, &field.key);
                    field.stands_for_parent = field.step.is_none();
                }
                changes.into_iter().map(|it| respelled(it, described, steps)).collect()
            }
            None => changes,
        };
        let input = Input::Group(fields);
        let is_stray = spelled.is_none() && at.old.is_some_and(|old| !old.is_table());
        let mut built = Built::holding(input, at.old, value.clone(), changes);
        if is_stray {
            built = self.mended(at, built, value);
        }
        built.field.value.clone_from(&built.value);
        built
    }

    pub(super) fn keys(
        &self,
        at: &At<'_>,
        described: Description,
        old: &Table,
        steps: Steps,
    ) -> (Vec<Field>, Table, Vec<Change>) {
        let mut fields = Vec::new();
        let mut table = old.clone();
        let mut changes = Vec::new();
        let known: Vec<_> = described.keys().filter(|(_, own)| own.has_field()).collect();
        for (position, &(key, own)) in known.iter().enumerate() {
            let built = self.field(&at.below(key, steps(position, key), old.get(key)), own);
            let field = keep(key, built, &mut table, &mut changes);
            let kind_of_id = kind_of_id(own);
            fields.push(Field {
                about: own.about().unwrap_or_default(),
                is_required: described.requires(key),
                group: own.group(),
                is_shown: own.is_shown(),
                is_share: own.is_share() || own.is_chance(),
                is_ordered: field.is_ordered || own.is_in_order(),
                formulas: if own.is_template() { Formulas::InBraces } else { field.formulas },
                names: own.kind_of_id().and_then(Section::defining),
                kind_of_id,
                ..field
            });
        }
        for (field, (_, own)) in fields.iter_mut().zip(&known) {
            field.applies = own.applies_beside(&table);
        }
        for key in old.keys().filter(|key| !described.has_key(key)) {
            let unknown = self.unknown_key(at, key, old, &mut fields, &mut table, &mut changes);
            fields.push(unknown);
        }
        (fields, table, changes)
    }

    fn unknown_key(
        &self,
        at: &At<'_>,
        key: &str,
        old: &Table,
        known: &mut [Field],
        table: &mut Table,
        changes: &mut Vec<Change>,
    ) -> Field {
        // The mark keeps a stray key such as `id` apart from whatever else a page sends.
        let own = at.below(&format!("?{key}"), by_key(0, key), old.get(key));
        let mut field = keep(key, self.field(&own, Description::UNKNOWN), table, changes);
        field.about = UNKNOWN_KEY.into();

        let free = known.iter().filter(|it| it.meant_key.is_none() && !old.contains_key(&it.key));
        let mut free: Vec<_> = free.map(|it| it.key.clone()).collect();
        let likeliest = nearest(key, free.iter().map(String::as_str)).map(String::from);
        free.sort_by_key(|other| Some(other) != likeliest.as_ref());
        let name = at.below(&format!("={key}"), None, None).name;
        let meant = self.typed.get(&name).unwrap_or_default().trim().to_owned();
        let mut choice = Field { key: "key".into(), name, ..Field::default() };
        if table.contains_key(&meant) {
            choice.faults.push((Severity::Error, format!("`{meant}` is given twice")));
        } else if free.contains(&meant)
            && let Some(value) = table.remove(key)
        {
            table.insert(meant.clone(), value);
            changes.push(change(PathStep::Key(key.into()), Edit::Rename(meant.clone())));
            // Its faults are to be shown where its value is.
            for other in known.iter_mut().filter(|other| other.key == meant) {
                field.step = other.step.take();
            }
        }
        choice.input = Input::Value(Kind::Word(free), meant);
        Field { meant_key: Some(Box::new(choice)), ..field }
    }
}

/// Puts what was built for a key into its table.
fn keep(key: &str, mut built: Built, table: &mut Table, changes: &mut Vec<Change>) -> Field {
    let step = PathStep::Key(key.into());
    changes.extend(built.changes_at(&step));
    match built.value {
        Some(value) => table.insert(key.into(), value),
        None => table.remove(key),
    };
    Field { key: key.into(), step: Some(step), applies: true, ..built.field }
}

/// The same change, for a table that is written without its keys.
fn respelled(mut change: Change, described: Description, steps: Steps) -> Change {
    if let PathStep::Key(key) = change.path.remove(0) {
        let position = described.keys().position(|(other, _)| other == key).unwrap_or_default();
        change.path.splice(0..0, steps(position, &key));
    }
    change
}

/// Of a name, or of each name in a list.
fn kind_of_id(described: Description) -> Option<&'static str> {
    described.spellings().into_iter().find_map(|spelling| match spelling.shape() {
        crate::keys::Shape::List(item) => item.kind_of_id(),
        _ => spelling.kind_of_id(),
    })
}
