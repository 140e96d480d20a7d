//! A list of tables.

use std::slice;

use zoa_world::stats::fault::PathStep;

use super::{At, Builder, Built, change, swaps};
use crate::Section;
use crate::editor::{Change, Edit, Field, Input, Row, Value};
use crate::keys::Description;

impl Builder<'_> {
    pub(super) fn list(&self, at: &At<'_>, item: Description, may_be_bare: bool) -> Built {
        let is_listed = at.old.is_some_and(Value::is_array);
        let before = match at.old {
            Some(Value::Array(items)) => items.as_slice(),
            other => other.map(slice::from_ref).unwrap_or_default(),
        };
        let labelled = self.typed.rows(&at.name, before.len());
        let page = self.typed.page(&at.name, labelled.len());

        let mut rows = Vec::new();
        let mut items = Vec::new();
        let mut changes = Vec::new();
        // For each item, its index before any is taken out or moved.
        let mut indices = Vec::new();
        let mut next = before.len();
        for (position, (label, place)) in labelled.into_iter().enumerate() {
            let step = place.filter(|_| is_listed).map(PathStep::Index);
            let own = at.below(&label, step, place.map(|place| &before[place]));
            let is_on_page = page.contains(&position);
            let mut built = match is_on_page || self.typed.reaches(&own.name) {
                true => self.field(&own, item),
                false => Built::unchanged(Input::default(), own.old),
            };
            if let Some(value) =
                built.value.take().filter(|it| place.is_some() || !self.is_nothing_yet(it))
            {
                let index = place.unwrap_or(next);
                next += usize::from(place.is_none());
                changes.extend(built.changes_at(&PathStep::Index(index)));
                built.field.step = Some(PathStep::Index(items.len()));
                indices.push(index);
                items.push(value);
            }
            let value = Field { name: own.name, ..built.field };
            rows.push(Row { label, id: None, value, is_on_page });
        }

        let is_bare = may_be_bare && !is_listed && items.len() == 1;
        if is_bare {
            return bare(at, rows, items.pop(), indices == [0], changes);
        }
        changes.extend(removals_and_moves(before.len(), &indices));
        let value = (!items.is_empty()).then(|| Value::from(items));
        let mut built = Built::holding(Input::Rows(rows), at.old, value.clone(), changes);
        if !is_listed && at.old.is_some() {
            built = self.mended(at, built, value);
        }
        built.field.is_ordered = true;
        built
    }

    /// A new loot entry starts with no weight or chance, and is nothing until it has more.
    fn is_nothing_yet(&self, row: &Value) -> bool {
        let is_zero = |value: &Value| value.as_integer() == Some(0);
        self.section == Section::Loot
            && row.as_table().is_some_and(|keys| keys.values().all(is_zero))
    }
}

/// One row, which is written without the brackets of a list.
fn bare(
    at: &At<'_>,
    mut rows: Vec<Row>,
    value: Option<Value>,
    is_same_row: bool,
    changes: Vec<Change>,
) -> Built {
    for row in &mut rows {
        row.value.stands_for_parent = row.value.step.take().is_some();
    }
    let input = Input::Rows(rows);
    if !is_same_row {
        return Built::replacing(input, at.old, value);
    }
    let changes = changes.into_iter().map(|it| Change { path: it.path[1..].into(), ..it });
    Built::holding(input, at.old, value, changes.collect())
}

/// What is left to do to a list of so many, once its items are edited and the new ones added at its end.
pub(super) fn removals_and_moves(written: usize, indices: &[usize]) -> Vec<Change> {
    let mut as_written = indices.to_vec();
    as_written.sort_unstable();
    let gone = (0..written).rev().filter(|index| as_written.binary_search(index).is_err());
    let mut changes: Vec<_> =
        gone.map(|index| change(PathStep::Index(index), Edit::Remove)).collect();
    changes.extend(swaps(as_written, indices, |position, _| PathStep::Index(position)));
    changes
}
