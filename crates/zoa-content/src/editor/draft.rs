//! An edit that has been made in memory and checked, and can be saved.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml_edit::TomlError;

use super::definition::File;
use super::splice::Text;
use super::{Definition, FileEdit, PackEditor, Patch, PlacedFault};
use crate::files::{SourceFile, is_scenario_file, is_sheet_file};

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
    #[error("`{}` is not valid TOML: mend that first", .0.display())]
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
    patch: Patch,
    pub(super) notes: Vec<String>,
}

impl PackEditor {
    pub(super) fn draft_in(
        &self,
        definition: &Definition,
        edit: impl FnOnce(&mut Text) -> Result<(), TomlError>,
    ) -> Result<Draft, EditError> {
        self.draft(&self.file_of(definition)?.path, edit)
    }

    /// A definition from an editor that was opened earlier may no longer be what is there.
    pub(super) fn file_of(&self, definition: &Definition) -> Result<&File, EditError> {
        let file = self.file(definition.file());
        file.filter(|file| file.source.text == definition.file.text)
            .ok_or_else(|| EditError::Changed(definition.file().into()))
    }

    pub(super) fn draft_of_file(
        &self,
        name: &str,
        edit: impl FnOnce(&mut Text) -> Result<(), TomlError>,
    ) -> Result<Draft, EditError> {
        let file = self.file(name).ok_or_else(|| EditError::Changed(name.into()))?;
        let mut draft = self.draft(&file.path, edit)?;
        let is_outside_definitions = |fault: &PlacedFault| fault.definition.is_none();
        let breaks_file = |fault: &PlacedFault| {
            fault.diagnostic.is_error()
                && fault.diagnostic.file() == name
                && is_outside_definitions(fault)
        };
        // Such a fault hides others, and mending it must not be refused for bringing them to light.
        if self.faults().iter().any(breaks_file) {
            draft.new_faults.retain(is_outside_definitions);
        }
        Ok(draft)
    }

    pub(super) fn draft(
        &self,
        path: &Path,
        edit: impl FnOnce(&mut Text) -> Result<(), TomlError>,
    ) -> Result<Draft, EditError> {
        if is_sheet_file(path) {
            return Err(EditError::ReadOnly(path.into()));
        }
        let old = self.file_at(path).map(Arc::as_ref);
        Ok(self.draft_of(vec![edited(path, old, edit)?], str::to_owned))
    }

    /// `gist` gives what must be alike in two messages, for them to count as one fault.
    pub(super) fn draft_of(&self, files: Vec<FileEdit>, gist: impl Fn(&str) -> String) -> Draft {
        let is_content = |it: &&FileEdit| !is_scenario_file(&it.path) || it.path == self.root();
        let content = files.iter().filter(is_content);
        let after = self.with_files(content.map(|edit| self.file_after(edit)));

        let key = |fault: &PlacedFault| {
            (fault.diagnostic.file().to_owned(), gist(fault.diagnostic.headline()))
        };
        let mut known = HashMap::<_, i64>::new();
        for fault in self.faults() {
            *known.entry(key(fault)).or_default() += 1;
        }
        let is_new = |fault: &&PlacedFault| {
            let unmatched = known.entry(key(fault)).or_default();
            *unmatched -= 1;
            *unmatched < 0
        };
        let mut new_faults: Vec<_> = after.faults().iter().filter(is_new).cloned().collect();
        new_faults.sort_by_key(|fault| !fault.diagnostic.is_error());
        let patch = Patch { root: self.root().into(), folder: self.folder().into(), files };
        Draft { after, new_faults, patch, notes: Vec::new() }
    }

    /// A form that has only been opened changes nothing, and then its file is not parsed again.
    fn file_after(&self, FileEdit { path, new, .. }: &FileEdit) -> Arc<File> {
        match self.file_at(path) {
            Some(old) if old.source.text == new.text => Arc::clone(old),
            _ => Arc::new(File::new(path.clone(), Arc::clone(new))),
        }
    }

    fn file_at(&self, path: &Path) -> Option<&Arc<File>> {
        self.files.iter().find(|file| file.path == path)
    }
}

/// `old` is `None` for a file that is new.
pub(super) fn edited(
    path: &Path,
    old: Option<&File>,
    edit: impl FnOnce(&mut Text) -> Result<(), TomlError>,
) -> Result<FileEdit, EditError> {
    let mut text = match old {
        Some(old) => Text::of_file(old),
        None => Text::new(&first_line(path)),
    };
    edit(&mut text).map_err(|_| EditError::NotToml(path.into()))?;
    let new = SourceFile::checked(path, text.into_string(), true)
        .map_err(|fault| EditError::Faulty(vec![fault.message()]))?;
    Ok(FileEdit { path: path.into(), old: old.map(|old| Arc::clone(&old.source)), new })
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

    /// What else its maker should know before saving it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The file of the definition that it is about. Only a rename changes others too.
    pub fn file(&self) -> &Path {
        self.patch.files[0].path()
    }

    /// The whole of that file, as it would be.
    pub fn text(&self) -> &str {
        self.patch.files[0].after()
    }

    /// What it does to each file. Keep this to undo it.
    pub fn patch(&self) -> &Patch {
        &self.patch
    }

    /// Writes its files, all of them whole or none at all.
    ///
    /// # Errors
    /// If it would add an error, if a file has changed since the pack was opened, or if one may not
    /// or cannot be written.
    pub fn save(&self) -> Result<(), EditError> {
        if !self.new_errors().is_empty() {
            return Err(EditError::Faulty(
                self.new_errors().iter().map(|it| it.diagnostic.message()).collect(),
            ));
        }
        self.patch.apply()
    }
}
