//! A definition as fields of text, for a page or a command line to fill in.

mod build;
mod field;
mod kind;
mod layout;
mod line;
mod typed;
mod worked;

pub use field::{Field, Formulas, Input, Row};
pub use kind::Kind;
pub use typed::Typed;
pub use worked::{Outcome, Worked};
use zoa_world::stats::fault::Severity;

use super::{Change, Definition, Draft, EditError, PackEditor, PlacedFault, Table};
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
    /// For a node that is new.
    tree: Option<Definition>,
    /// Its own faults are those that belong to no field.
    root: Field,
    id_fault: Option<String>,
    keys: Table,
    changes: Vec<Change>,
}

impl Form {
    /// For a definition that is not there yet.
    pub fn creating(editor: &PackEditor, section: Section, id: &str, typed: &Typed) -> Self {
        Self::new(editor, section, id.trim(), None, typed)
    }

    /// For a node that is not there yet.
    pub fn creating_node(editor: &PackEditor, tree: &Definition, id: &str, typed: &Typed) -> Self {
        Self { tree: Some(tree.clone()), ..Self::creating(editor, Section::Nodes, id, typed) }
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
        let (root, keys, changes) = build::build(editor, section, definition, typed);
        Self {
            section,
            id: id.into(),
            definition: definition.cloned(),
            tree: None,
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

    /// The field that a fault of its definition belongs beside.
    pub fn field_of(&self, fault: &PlacedFault) -> &Field {
        self.root.way_to(fault).1
    }

    /// Its definition, as a draft of it has that.
    pub fn definition_in<'a>(&self, draft: &'a Draft) -> Option<&'a Definition> {
        match &self.definition {
            Some(own) => draft.after().definitions().find(|it| it.is_at(own)),
            None => draft.after().definition(self.section, &self.id),
        }
    }

    /// Checks it against the whole pack, and puts each fault beside its field. Call it once.
    ///
    /// # Errors
    /// If a field cannot be read, or as [`PackEditor::create`] and [`PackEditor::change`]. Errors that
    /// it would add to the pack are in the draft, which then cannot be saved.
    pub fn draft(&mut self, editor: &PackEditor) -> Result<Draft, EditError> {
        let mut unread = Vec::new();
        for field in self.root.all() {
            unread.extend(field.faults.iter().map(|(_, why)| format!("{}: {why}", field.name)));
        }
        if self.definition.is_none() {
            self.id_fault = editor.new_id(self.section, &self.id).err().map(|why| why.to_string());
            unread.extend(self.id_fault.clone());
        }
        let draft = match (&self.definition, &self.tree) {
            (Some(definition), _) => editor.change(definition, &self.changes),
            (None, Some(tree)) => editor.create_node(tree, &self.id, &self.keys),
            (None, None) => editor.create(self.section, &self.id, &self.keys),
        };
        // Those of the file as it is, if the edit cannot even be tried.
        let (own, faults) = match &draft {
            Ok(draft) => (self.definition_in(draft).cloned(), draft.after().faults()),
            Err(_) => (self.definition.clone(), editor.faults()),
        };
        let is_own = |fault: &PlacedFault| own.as_ref().is_some_and(|own| fault.lies_in(own));
        for fault in faults.iter().filter(|fault| is_own(fault)) {
            self.root.place(fault);
        }
        let elsewhere = draft.iter().flat_map(Draft::new_errors).filter(|fault| !is_own(fault));
        self.root.faults.extend(elsewhere.map(|it| (Severity::Error, it.diagnostic.message())));
        if unread.is_empty() { draft } else { Err(EditError::Faulty(unread)) }
    }
}
