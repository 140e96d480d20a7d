//! Lays what was typed over what is written, key by key, as they are described.

mod by_id;
mod group;
mod list;
mod value;

use zoa_world::stats::IdMap;
use zoa_world::stats::fault::PathStep;
use zoa_world::units::{Attribute, kind};

use super::layout::Layout;
use super::{Field, Input, Kind, Typed};
use crate::Section;
use crate::editor::{Change, Definition, Edit, PackEditor, Table, Value};
use crate::keys::Description;

/// Deeper than any row may lie. Below that, a value is typed as TOML.
const MAX_DEPTH: usize = 48;

/// Where a field is, in the form and in the file.
#[derive(Clone)]
struct At<'a> {
    name: String,
    /// What the file has there.
    old: Option<&'a Value>,
    /// From the definition down to that.
    path: Vec<PathStep>,
    depth: usize,
}

impl At<'_> {
    /// With no step, the file has nothing between the two.
    fn below<'a>(&self, name: &str, step: Option<PathStep>, old: Option<&'a Value>) -> At<'a> {
        At {
            name: if self.name.is_empty() { name.into() } else { format!("{}.{name}", self.name) },
            old,
            path: self.path.iter().cloned().chain(step).collect(),
            depth: self.depth + 1,
        }
    }
}

/// A field, the value that it comes to, and the changes that lead there from the old one.
struct Built {
    field: Field,
    value: Option<Value>,
    changes: Vec<Change>,
}

impl Built {
    fn unchanged(input: Input, old: Option<&Value>) -> Self {
        Self {
            field: Field { input, ..Field::default() },
            value: old.cloned(),
            changes: Vec::new(),
        }
    }

    /// One whose old value gives way whole, if at all.
    fn replacing(input: Input, old: Option<&Value>, value: Option<Value>) -> Self {
        let edit = value.clone().map_or(Edit::Remove, Edit::Set);
        let changes = (old != value.as_ref()).then(|| Change { path: Vec::new(), edit });
        Self { value, changes: changes.into_iter().collect(), ..Self::unchanged(input, None) }
    }

    /// A table or a list, which is changed from inside if it is one before and after.
    fn holding(
        input: Input,
        old: Option<&Value>,
        value: Option<Value>,
        changes: Vec<Change>,
    ) -> Self {
        match (old, &value) {
            _ if changes.is_empty() => Self::unchanged(input, old),
            (Some(old), Some(new)) if old.same_type(new) && (old.is_table() || old.is_array()) => {
                Self { value, changes, ..Self::unchanged(input, None) }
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

/// The swaps that put what is in one order into another.
fn swaps<T: PartialEq>(
    mut now: Vec<T>,
    wanted: &[T],
    step: impl Fn(usize, &T) -> PathStep,
) -> Vec<Change> {
    let mut changes = Vec::new();
    for (position, item) in wanted.iter().enumerate() {
        let found = now.iter().skip(position).position(|other| other == item);
        if let Some(other) = found.filter(|ahead| *ahead > 0).map(|ahead| position + ahead) {
            changes.push(change(step(position, &now[position]), Edit::Swap(step(other, item))));
            now.swap(position, other);
        }
    }
    changes
}

#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    editor: &'a PackEditor,
    section: Section,
    typed: &'a Typed,
    attributes: &'a IdMap<kind::Attribute, Attribute>,
    /// The paths of the errors that the definition has in its file.
    errors: &'a [&'a [PathStep]],
}

/// The group of all fields, the keys that they come to, and the changes that lead there.
pub(super) fn build(
    editor: &PackEditor,
    section: Section,
    definition: Option<&Definition>,
    typed: &Typed,
) -> (Field, Table, Vec<Change>) {
    let attributes = if section == Section::Units { editor.attributes() } else { IdMap::new() };
    let errors = editor.faults().iter().filter(|fault| {
        fault.diagnostic.is_error() && definition.is_some_and(|it| fault.lies_in(it))
    });
    let errors: Vec<_> = errors.map(|fault| fault.path.as_slice()).collect();
    Builder { editor, section, typed, attributes: &attributes, errors: &errors }
        .definition(definition)
}

impl Builder<'_> {
    fn definition(&self, definition: Option<&Definition>) -> (Field, Table, Vec<Change>) {
        let described = Description::of(self.section);
        let top = At { name: String::new(), old: None, path: Vec::new(), depth: 0 };
        let stray = definition.and_then(|it| it.stray.as_ref());
        let before = match (stray, definition) {
            (Some(stray), _) => group::meant_by(stray, described),
            (_, Some(definition)) => definition.keys.clone(),
            _ => Table::new(),
        };
        let (fields, keys, mut changes) = self.keys(&top, described, &before, group::by_key);
        // The file has no table to change, so saving writes one.
        if stray.is_some() && self.typed.has_fields() {
            changes = vec![Change { path: Vec::new(), edit: Edit::Set(keys.clone().into()) }];
        }
        (Field { input: Input::Group(fields), ..Field::default() }, keys, changes)
    }

    fn field(&self, at: &At<'_>, described: Description) -> Built {
        self.laid_out(at, Layout::of(described, at.old), described)
    }

    fn laid_out(&self, at: &At<'_>, layout: Layout, described: Description) -> Built {
        if self.typed.is_cleared(&at.name) {
            let blank = Builder { typed: &Typed::default(), ..*self };
            let Built { field, .. } =
                blank.laid_out(&At { old: None, ..at.clone() }, layout, described);
            return Built { field, ..Built::replacing(Input::default(), at.old, None) };
        }
        let mut built = match layout {
            _ if at.depth > MAX_DEPTH => self.value(at, Kind::Toml.into()),
            Layout::Line(line) => self.value(at, self.with_dotted_words(line, described)),
            Layout::Group { table, short } => {
                self.group(at, table, short, described.holds_its_like())
            }
            Layout::List { item, may_be_bare } => self.list(at, item, may_be_bare),
            Layout::ById { id, value } => self.by_id(at, id, value),
        };
        // Its fields have nothing left to empty, so sending them back blank must take it out.
        let is_blank = match at.old {
            Some(Value::Array(items)) => items.is_empty(),
            Some(Value::Table(keys)) => keys.is_empty(),
            Some(Value::String(text)) => text.trim().is_empty(),
            _ => false,
        };
        if is_blank
            && built.changes.is_empty()
            && self.is_faulty(at)
            && self.typed.reaches(&at.name)
        {
            built =
                Built { field: built.field, ..Built::replacing(Input::default(), at.old, None) };
        }
        built.field.name.clone_from(&at.name);
        built.field.is_open = self.typed.reaches(&at.name);
        built.field.is_changed = !built.changes.is_empty();
        built
    }

    fn is_faulty(&self, at: &At<'_>) -> bool {
        at.old.is_some() && self.errors.contains(&at.path.as_slice())
    }

    /// For a value whose shape is not its field's: writes it as the field shows it, if that is asked for.
    fn mended(&self, at: &At<'_>, mut built: Built, shown: Option<Value>) -> Built {
        if !self.is_faulty(at) || !built.changes.is_empty() {
            return built;
        }
        if self.typed.is_mended(&at.name) {
            built =
                Built { field: built.field, ..Built::replacing(Input::default(), at.old, shown) };
        }
        built.field.is_mistyped = true;
        built
    }
}
