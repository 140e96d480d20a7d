//! An edit that has been made in memory and checked, and can be saved.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use zoa_world::stats::SourceId;
use zoa_world::stats::fault::PathStep;

use super::definition::{File, keys_path};
use super::splice::Text;
use super::{Definition, PackEditor, PlacedFault, Table, Value};
use crate::files::{SourceFile, is_sheet_file};
use crate::{Section, replace_file};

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
}

/// Why an edit was not made. No file has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// It would add these errors to the pack, or they are in what was typed.
    #[error("{}", .0.join("\n"))]
    Faulty(Vec<String>),
    /// The file is no longer what the edit was made to.
    #[error("`{}` has changed on the disk", .0.display())]
    Changed(PathBuf),
    /// The file has a slip that must be mended by hand.
    #[error("`{}` is not valid TOML: mend it in a text editor first", .0.display())]
    NotToml(PathBuf),
    /// A link leads out of the pack.
    #[error("`{}` leads to a file outside the pack, so it is not written", .0.display())]
    Outside(PathBuf),
    /// The file is marked so, as by version control, or it is a sheet.
    #[error("`{}` is read-only", .0.display())]
    ReadOnly(PathBuf),
    /// The disk refused.
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
}

/// A pack as it would be after one edit. Nothing is written until it is [saved](Self::save).
#[derive(Debug, Clone)]
#[must_use = "nothing is written until it is saved"]
pub struct Draft {
    after: PackEditor,
    /// The errors first.
    new_faults: Vec<PlacedFault>,
    path: PathBuf,
    /// `None` for a file that is new.
    old: Option<Arc<SourceFile>>,
    new: Arc<SourceFile>,
}

impl PackEditor {
    /// Adds a definition to the file that holds most of its section, or else to a file named after
    /// the section.
    ///
    /// # Errors
    /// If the id is empty or taken, or that file is not valid TOML. Nodes cannot be added this way.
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
    fn once_called(&self, section: Section, id: &str) -> Option<&Definition> {
        if section == Section::Attributes {
            return None;
        }
        let id = SourceId::new(id);
        self.definitions().filter(|it| it.section == section).find(|definition| {
            let former = definition.keys.get("was").and_then(Value::as_array);
            former.into_iter().flatten().filter_map(Value::as_str).any(|old| id == old)
        })
    }

    fn draft_in(
        &self,
        definition: &Definition,
        edit: impl FnOnce(&mut Text) -> Result<(), toml_edit::TomlError>,
    ) -> Result<Draft, EditError> {
        // A definition from an editor that was opened earlier may no longer be what is there.
        let is_its = |file: &&Arc<File>| {
            file.source.name == definition.file.name && file.source.text == definition.file.text
        };
        let file = self
            .files
            .iter()
            .find(is_its)
            .ok_or_else(|| EditError::Changed(definition.file().into()))?;
        self.draft(&file.path, edit)
    }

    fn draft(
        &self,
        path: &Path,
        edit: impl FnOnce(&mut Text) -> Result<(), toml_edit::TomlError>,
    ) -> Result<Draft, EditError> {
        if is_sheet_file(path) {
            return Err(EditError::ReadOnly(path.into()));
        }
        let old =
            self.files.iter().find(|file| file.path == path).map(|file| Arc::clone(&file.source));
        let mut text = match &old {
            Some(old) => Text::new(&old.text),
            None => Text::new(&first_line(path)),
        };
        edit(&mut text).map_err(|_| EditError::NotToml(path.into()))?;
        let new = SourceFile::checked(path, text.into_string(), true)
            .map_err(|fault| EditError::Faulty(vec![fault.message()]))?;
        let after = self.with_file(File::new(path.into(), Arc::clone(&new)));

        let key = |fault: &PlacedFault| {
            (fault.diagnostic.file().to_owned(), fault.diagnostic.headline().to_owned())
        };
        let mut known = HashMap::<_, i64>::new();
        self.faults().iter().for_each(|fault| *known.entry(key(fault)).or_default() += 1);
        let is_new = |fault: &&PlacedFault| {
            let unmatched = known.entry(key(fault)).or_default();
            *unmatched -= 1;
            *unmatched < 0
        };
        let mut new_faults: Vec<_> = after.faults().iter().filter(is_new).cloned().collect();
        new_faults.sort_by_key(|fault| !fault.diagnostic.is_error());
        Ok(Draft { after, new_faults, path: path.into(), old, new })
    }
}

/// Points a new file at the nearest schema, in its folder or above it. Without one, it is empty.
fn first_line(file: &Path) -> String {
    const SCHEMA: &str = "zoa.schema.json";
    let folder = std::path::absolute(file).ok().and_then(|file| file.parent()?.canonicalize().ok());
    let mut folders = folder.iter().flat_map(|folder| folder.ancestors());
    match folders.position(|folder| folder.join(SCHEMA).is_file()) {
        Some(steps_up) => format!("#:schema {}{SCHEMA}\n", "../".repeat(steps_up)),
        None => String::new(),
    }
}

impl Draft {
    /// The whole pack as it would be.
    pub fn after(&self) -> &PackEditor {
        &self.after
    }

    /// The errors that the pack does not have now. With any, it cannot be saved.
    pub fn new_errors(&self) -> &[PlacedFault] {
        &self.new_faults[..self.new_faults.partition_point(|fault| fault.diagnostic.is_error())]
    }

    /// Those, and then the warnings that the pack does not have now.
    pub fn new_faults(&self) -> &[PlacedFault] {
        &self.new_faults
    }

    /// The one file that it changes.
    pub fn file(&self) -> &Path {
        &self.path
    }

    /// The whole of that file, as it would be.
    pub fn text(&self) -> &str {
        &self.new.text
    }

    /// Writes that file, whole or not at all.
    ///
    /// # Errors
    /// If it would add an error, if the file has changed since the pack was opened, or if it may not
    /// or cannot be written.
    pub fn save(&self) -> Result<(), EditError> {
        // Two threads must not both find the file unchanged.
        static WRITING: Mutex<()> = Mutex::new(());

        if !self.new_errors().is_empty() {
            return Err(EditError::Faulty(
                self.new_errors().iter().map(|it| it.diagnostic.message()).collect(),
            ));
        }
        let (path, _writing) = (&self.path, WRITING.lock().unwrap_or_else(PoisonError::into_inner));
        let failed = |error| EditError::Io(path.clone(), error);
        match &self.old {
            None if path.symlink_metadata().is_ok() => {
                return Err(EditError::Changed(path.clone()));
            }
            None => {}
            Some(old) if fs::read(path).ok().is_none_or(|now| now != old.text.as_bytes()) => {
                return Err(EditError::Changed(path.clone()));
            }
            Some(old) if old.text == self.new.text => return Ok(()),
            Some(_) => {
                if !path
                    .canonicalize()
                    .map_err(failed)?
                    .starts_with(self.after.root().canonicalize().map_err(failed)?)
                {
                    return Err(EditError::Outside(path.clone()));
                }
                if path.metadata().map_err(failed)?.permissions().readonly() {
                    return Err(EditError::ReadOnly(path.clone()));
                }
            }
        }
        replace_file(path, self.new.text.as_bytes()).map_err(failed)
    }
}
