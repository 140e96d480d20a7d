//! The edits that can be made to one file.

use std::sync::Arc;

use zoa_world::stats::SourceId;
use zoa_world::stats::fault::PathStep;

use super::definition::{File, keys_path};
use super::{Definition, Draft, EditError, PackEditor, Table, Value};
use crate::Section;

/// What happens to one key or item of a definition.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// From the definition down.
    pub path: Vec<PathStep>,
    /// What is done there.
    pub edit: Edit,
}

/// What a [`Change`] does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives it a value. The index after a list's last adds an item.
    Set(Value),
    /// Puts an item before it, in a list that is written in brackets.
    Insert(Value),
    /// Gives a key another name, that its table does not have yet.
    Rename(String),
    /// Takes it out, with the comment at the end of its line.
    Remove,
    /// Has it change places with this other key or item of its table or list. Each takes its comments.
    Swap(PathStep),
}

impl PackEditor {
    /// Adds a definition to the file that holds most of its section, or else to a file named after
    /// the section.
    ///
    /// # Errors
    /// If the id is empty or taken, or that file is not valid TOML. A node is added with
    /// [`create_node`](Self::create_node).
    pub fn create(&self, section: Section, id: &str, keys: &Table) -> Result<Draft, EditError> {
        let id = self.new_id(section, id)?;
        if section == Section::Nodes {
            return Err(EditError::Faulty(vec!["a node must be written under its tree".into()]));
        }
        let count =
            |file: &&Arc<File>| file.definitions.iter().filter(|it| it.section == section).count();
        let path = match self.files.iter().rev().max_by_key(count).filter(|file| count(file) > 0) {
            Some(file) => file.path.clone(),
            None if self.root().is_dir() => self.root().join(format!("{section}.toml")),
            None => self.root().into(),
        };
        self.draft(&path, |text| text.create(&keys_path([section.key(), id]), keys))
    }

    /// Adds a node to a tree, after its others.
    ///
    /// # Errors
    /// If the id is empty or taken, or the tree's file is not valid TOML.
    pub fn create_node(
        &self,
        tree: &Definition,
        id: &str,
        keys: &Table,
    ) -> Result<Draft, EditError> {
        let path =
            [&tree.path[..], &keys_path(["nodes", self.new_id(Section::Nodes, id)?])].concat();
        self.draft_in(tree, |text| text.create_within(&path, keys))
    }

    /// Makes changes to a definition, in order.
    ///
    /// # Errors
    /// If its file is not valid TOML.
    pub fn change(&self, definition: &Definition, changes: &[Change]) -> Result<Draft, EditError> {
        self.draft_in(definition, |text| {
            changes.iter().try_for_each(|Change { path, edit }| {
                let path = [&definition.path[..], path].concat();
                match edit {
                    Edit::Set(value) => text.set(&path, value),
                    Edit::Insert(value) => text.insert(&path, value),
                    Edit::Rename(key) => text.rename(&path, key),
                    Edit::Swap(other) => text.swap(&path, other),
                    Edit::Remove => text.remove_key(&path, &definition.path),
                }
            })
        })
    }

    /// Copies a definition under another id, beside it and with its comments. The copy has no `was`,
    /// since an old id loads as only one definition.
    ///
    /// # Errors
    /// If the id is empty or taken, or the file is not valid TOML.
    pub fn duplicate(&self, definition: &Definition, id: &str) -> Result<Draft, EditError> {
        let id = self.new_id(definition.section, id)?;
        self.draft_in(definition, |text| {
            text.duplicate(&definition.path, id)?;
            if !definition.keys.contains_key("was") {
                return Ok(());
            }
            let beside = &definition.path[..definition.path.len() - 1];
            let copy = [beside, &keys_path([id])].concat();
            let was = [beside, &keys_path([id, "was"])].concat();
            text.remove_key(&was, &copy)
        })
    }

    /// Removes a definition, with the comments in it and just above it.
    ///
    /// # Errors
    /// If its file is not valid TOML.
    pub fn delete(&self, definition: &Definition) -> Result<Draft, EditError> {
        self.draft_in(definition, |text| text.remove_definition(&definition.path))
    }

    /// Gives a file another text, for what no form reaches. The lines that stay keep their ends.
    ///
    /// # Errors
    /// If the pack has no file of that name.
    pub fn rewrite(&self, file: &str, text: &str) -> Result<Draft, EditError> {
        self.draft_of_file(file, |old| {
            old.rewrite(text);
            Ok(())
        })
    }

    /// Gives one of a file's [unknown tables](Self::unknown_tables) the key of a section.
    ///
    /// # Errors
    /// If the pack has no file of that name, or that is not valid TOML.
    pub fn rename_table(&self, file: &str, key: &str, to: Section) -> Result<Draft, EditError> {
        self.draft_of_file(file, |text| text.rename(&keys_path([key]), to.key()))
    }

    pub(super) fn new_id<'a>(&self, section: Section, id: &'a str) -> Result<&'a str, EditError> {
        let fault = match self.definition(section, id) {
            _ if id.trim().is_empty() => "give it an id".into(),
            Some(taken) => format!(
                "`{}` is already in {}, line {}: choose another id",
                taken.id,
                taken.file(),
                taken.line
            ),
            None => match self.once_called(section, id) {
                Some(renamed) => {
                    format!("old saves know `{}` as `{}`: choose another id", renamed.id, id.trim())
                }
                None => return Ok(id.trim()),
            },
        };
        Err(EditError::Faulty(vec![fault]))
    }

    /// The definition that lists an id under `was`. An attribute's `was` has nothing to do with saves.
    pub(super) fn once_called(&self, section: Section, id: &str) -> Option<&Definition> {
        if section == Section::Attributes {
            return None;
        }
        let id = SourceId::new(id);
        self.definitions().filter(|it| it.section == section).find(|definition| {
            let former = definition.keys.get("was").and_then(Value::as_array);
            former.into_iter().flatten().filter_map(Value::as_str).any(|old| id == old)
        })
    }
}
