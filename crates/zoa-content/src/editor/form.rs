//! A definition as fields of text, for a page or a command line to fill in.

mod build;
mod kind;
mod typed;

use build::Builder;
pub use kind::Kind;
pub use typed::Typed;
use zoa_world::stats::fault::{PathStep, Severity};

use super::{Change, Definition, Draft, EditError, PackEditor, Table};
use crate::Section;

/// The fields of one definition, with what has been typed into them.
///
/// A field that is left as it was changes nothing in the file, and one that is emptied removes its key.
#[derive(Debug, Clone)]
pub struct Form {
    section: Section,
    id: String,
    /// `None` for one that is new.
    definition: Option<Definition>,
    /// Its own faults are those that belong to no field.
    root: Field,
    id_fault: Option<String>,
    keys: Table,
    changes: Vec<Change>,
}

/// One key of a [`Form`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its key in the file.
    pub key: String,
    /// Its name in [`Typed`], such as `costs.0.amount`.
    pub name: String,
    /// What it means.
    pub about: String,
    /// Whether it must be given.
    pub is_required: bool,
    /// What it holds.
    pub input: Input,
    /// What is wrong with it.
    pub faults: Vec<(Severity, String)>,
    /// Where it will lie below the field above it.
    step: Option<PathStep>,
}

/// What a [`Field`] holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// One line of text.
    Value(Kind, String),
    /// A table with keys of its own.
    Group(Vec<Field>),
    /// A list of tables, or a table by id.
    Rows(Vec<Row>),
}

impl Default for Input {
    fn default() -> Self {
        Self::Group(Vec::new())
    }
}

/// One of several rows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// What stands for it in [`Typed`].
    pub label: String,
    /// In a table by id, the id.
    pub id: Option<Field>,
    /// The rest.
    pub value: Field,
}

impl Field {
    /// Its text, if it holds one.
    pub fn text(&self) -> &str {
        if let Input::Value(_, text) = &self.input { text } else { "" }
    }

    /// The fields just below it.
    pub fn fields(&self) -> Vec<&Self> {
        match &self.input {
            Input::Value(..) => Vec::new(),
            Input::Group(fields) => fields.iter().collect(),
            Input::Rows(rows) => {
                rows.iter().flat_map(|row| row.id.iter().chain([&row.value])).collect()
            }
        }
    }

    /// Itself, and every field below it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.fields().into_iter().flat_map(Self::all)).collect()
    }

    /// Whether it or a field below it has an error.
    pub fn has_error(&self) -> bool {
        self.all()
            .iter()
            .flat_map(|field| &field.faults)
            .any(|(severity, _)| *severity == Severity::Error)
    }

    /// The deepest field on a path.
    fn nearest(&mut self, path: &[PathStep]) -> &mut Self {
        let is_next = |field: &Self| field.step.is_some() && field.step.as_ref() == path.first();
        if !self.fields().into_iter().any(is_next) {
            return self;
        }
        let next = match &mut self.input {
            Input::Group(fields) => fields.iter_mut().find(|it| is_next(it)),
            Input::Rows(rows) => rows.iter_mut().map(|row| &mut row.value).find(|it| is_next(it)),
            Input::Value(..) => None,
        };
        next.expect("it was found above").nearest(&path[1..])
    }
}

impl Form {
    /// For a definition that is not there yet.
    pub fn creating(editor: &PackEditor, section: Section, id: &str, typed: &Typed) -> Self {
        Self::new(editor, section, id.trim(), None, typed)
    }

    /// For one that is.
    pub fn editing(editor: &PackEditor, definition: &Definition, typed: &Typed) -> Self {
        Self::new(editor, definition.section, &definition.id, Some(definition), typed)
    }

    fn new(
        editor: &PackEditor,
        section: Section,
        id: &str,
        definition: Option<&Definition>,
        typed: &Typed,
    ) -> Self {
        let (root, keys, changes) =
            Builder::new(editor, section, typed).definition(definition.map(|it| &it.keys));
        Self {
            section,
            id: id.into(),
            definition: definition.cloned(),
            root,
            id_fault: None,
            keys,
            changes,
        }
    }

    /// Its section.
    pub fn section(&self) -> Section {
        self.section
    }

    /// The id of its definition.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Why a new definition cannot have that id, once a [draft](Self::draft) has been tried.
    pub fn id_fault(&self) -> Option<&str> {
        self.id_fault.as_deref()
    }

    /// The group of all its fields. The faults of the group itself belong to none of them.
    pub fn root(&self) -> &Field {
        &self.root
    }

    /// The field with this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.root.all().into_iter().find(|field| field.name == name)
    }

    /// The keys that it comes to. A field that cannot be read counts as it was.
    pub fn keys(&self) -> &Table {
        &self.keys
    }

    /// Whether saving it would change anything.
    pub fn is_changed(&self) -> bool {
        self.definition.is_none() || !self.changes.is_empty()
    }

    /// Checks it against the whole pack, and puts each fault beside its field. Call it once.
    ///
    /// # Errors
    /// If a field cannot be read, or as [`PackEditor::create`] and [`PackEditor::change`]. Errors that
    /// it would add to the pack are in the draft, which then cannot be saved.
    pub fn draft(&mut self, editor: &PackEditor) -> Result<Draft, EditError> {
        let unread =
            self.root.all().into_iter().flat_map(|field| {
                field.faults.iter().map(|(_, why)| format!("{}: {why}", field.name))
            });
        let mut unread: Vec<_> = unread.collect();
        let draft = match &self.definition {
            Some(definition) => editor.change(definition, &self.changes),
            None => {
                self.id_fault =
                    editor.new_id(self.section, &self.id).err().map(|why| why.to_string());
                unread.extend(self.id_fault.clone());
                editor.create(self.section, &self.id, &self.keys)
            }
        };
        // Those of the file as it is, if the edit cannot even be tried.
        let faults = draft.as_ref().map_or(editor, Draft::after).faults().iter();
        for fault in faults.filter(|it| it.is_in(self.section, &self.id) && self.id_fault.is_none())
        {
            let (field, message) = (self.root.nearest(&fault.path), fault.diagnostic.message());
            // Beside its field, a message need not say where it is.
            let bare =
                message.split_once(self.id.as_str()).and_then(|(_, rest)| rest.split_once(": "));
            let severity =
                if fault.diagnostic.is_error() { Severity::Error } else { Severity::Warning };
            field.faults.push((severity, bare.map_or(&*message, |(_, bare)| bare).into()));
        }
        let elsewhere =
            draft.iter().flat_map(Draft::new_errors).filter(|it| !it.is_in(self.section, &self.id));
        self.root.faults.extend(elsewhere.map(|it| (Severity::Error, it.diagnostic.message())));
        if unread.is_empty() { draft } else { Err(EditError::Faulty(unread)) }
    }
}
