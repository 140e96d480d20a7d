use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zoa_world::stats::{IdMap, SourceId};
use zoa_world::units::{Attribute, DataType, kind};

use super::definition::{File, hash};
use super::{Definition, PlacedFault, Value};
use crate::files::{MAX_BYTES, SourceFile, is_scenario_file, is_sheet_file};
use crate::folder::content_files;
use crate::keys::Description;
use crate::pack::Loader;
use crate::{Diagnostic, Pack, Section, nearest, scenario_files};

/// A pack's files as they were at one moment, to look at and to make [`Draft`](super::Draft)s from.
///
/// It opens whatever state they are in. It never changes: open it again when it [is stale](Self::is_stale).
#[derive(Debug, Clone, Default)]
pub struct PackEditor {
    root: PathBuf,
    pub(super) files: Vec<Arc<File>>,
    /// About files and folders that could not be read at all.
    unread: Vec<Diagnostic>,
    pack: Option<Pack>,
    faults: Vec<PlacedFault>,
    listed: Vec<PathBuf>,
    stamps: Vec<(PathBuf, Option<u64>)>,
}

impl PackEditor {
    /// Reads a TOML file, a folder of them, or a sheet.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        let root = path.into();
        let (mut files, mut unread, mut stamps, mut seen) =
            (Vec::new(), Vec::new(), Vec::new(), HashSet::new());
        let listed = content_files(&root).map_err(|fault| unread.push(fault)).unwrap_or_default();
        for path in listed.iter().filter(|path| {
            !is_sheet_file(path) && seen.insert(path.canonicalize().unwrap_or_else(|_| path.into()))
        }) {
            // Before the reading, so that a change in between counts as one.
            stamps.push((path.clone(), stamp(path)));
            match SourceFile::read(path) {
                Ok(source) => files.push(Arc::new(File::new(path.clone(), source))),
                Err(fault) => unread.push(fault),
            }
        }
        Self { root, files, unread, pack: None, faults: Vec::new(), listed, stamps }.loaded()
    }

    /// The same pack, if these files were different or new.
    pub(super) fn with_files(&self, changed: impl IntoIterator<Item = Arc<File>>) -> Self {
        let mut files = self.files.clone();
        for file in changed {
            files.retain(|it| it.path != file.path);
            files.insert(files.partition_point(|it| it.path < file.path), file);
        }
        // A folder that held no content does now.
        let unread = if self.listed.is_empty() && self.root.is_dir() {
            Vec::new()
        } else {
            self.unread.clone()
        };
        Self {
            root: self.root.clone(),
            files,
            unread,
            pack: None,
            faults: Vec::new(),
            listed: Vec::new(),
            stamps: Vec::new(),
        }
        .loaded()
    }

    fn loaded(mut self) -> Self {
        let mut loader = Loader::default();
        if self.root.is_dir() {
            loader.add_top_folder(&self.root);
        }
        for file in &self.files {
            loader.add_parsed(&file.source, || (file.root.clone(), file.broken.clone()));
        }
        self.unread.iter().for_each(|fault| loader.add_file(Err(fault.clone())));
        self.listed
            .iter()
            .filter(|path| is_sheet_file(path))
            .for_each(|sheet| loader.add_path(sheet));
        self.stamps.extend(loader.files().into_iter().map(|sheet| (sheet.clone(), stamp(&sheet))));
        let loaded = loader.finish();
        let found =
            loaded.as_ref().map_or_else(|faults| &faults[..], Pack::warnings).iter().cloned();
        self.faults = found
            .map(|diagnostic| PlacedFault {
                diagnostic,
                definition: None,
                path: Vec::new(),
                holder: Vec::new(),
            })
            .collect();
        self.files.iter().for_each(|file| file.place(&mut self.faults));
        Self { pack: loaded.ok(), ..self }
    }

    /// Whether a file has changed, come or gone since it was opened.
    pub fn is_stale(&self) -> bool {
        content_files(&self.root).unwrap_or_default() != self.listed
            || self.stamps.iter().any(|(path, was)| stamp(path) != *was)
    }

    /// The path that it was opened by.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The content, unless it has an error.
    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }

    /// Every error and warning, in the order of the files.
    pub fn faults(&self) -> &[PlacedFault] {
        &self.faults
    }

    /// Every definition that is written in TOML, in the order of the files.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> + Clone {
        self.files.iter().flat_map(|file| &file.definitions)
    }

    /// The definition with this id. Of two that differ only in case, it is the one spelled so.
    pub fn definition(&self, section: Section, id: &str) -> Option<&Definition> {
        let (mut own, folded) =
            (self.definitions().filter(|it| it.section == section), SourceId::new(id));
        own.clone().find(|it| it.id == id).or_else(|| own.find(|it| folded == it.id))
    }

    /// The definition that a fault lies in.
    pub fn definition_of(&self, fault: &PlacedFault) -> Option<&Definition> {
        let file = self.file(fault.diagnostic.file())?;
        file.definitions.iter().find(|definition| fault.lies_in(definition))
    }

    /// The name and the text of each TOML file, as messages name it.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.source.name.as_str(), file.source.text.as_str()))
    }

    /// The keys at the top of a file that are no section, each with the section that it is nearest to.
    pub fn unknown_tables(&self, file: &str) -> Vec<(&str, Option<Section>)> {
        let tables = self.file(file).into_iter().flat_map(|file| file.root.fields());
        let unknown =
            tables.map(|it| it.key.as_str()).filter(|it| !Description::of_file().has_key(it));
        let sections = || Section::TOP_LEVEL.iter().map(|section| section.key());
        unknown.map(|key| (key, nearest(key, sections()).and_then(Section::from_key))).collect()
    }

    /// The files of scenarios that lie with it: below a pack that is a folder, and beside one that is a file.
    pub fn scenario_files(&self) -> Vec<PathBuf> {
        if !self.root.is_file() {
            return scenario_files(&self.root).unwrap_or_default();
        }
        let beside = self.folder().read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let mut files: Vec<_> = beside.filter(|it| is_scenario_file(it) && it.is_file()).collect();
        files.sort();
        files
    }

    /// The pack itself, or the folder that it lies in if it is one file.
    pub fn folder(&self) -> &Path {
        match self.root.parent() {
            _ if !self.root.is_file() => &self.root,
            Some(folder) if !folder.as_os_str().is_empty() => folder,
            _ => Path::new("."),
        }
    }

    pub(super) fn file(&self, name: &str) -> Option<&File> {
        self.files.iter().map(Arc::as_ref).find(|file| file.source.name == name)
    }

    /// The schema of unit data: as loaded or, in a pack with errors, as far as it is written well.
    pub fn attributes(&self) -> IdMap<kind::Attribute, Attribute> {
        if let Some(pack) = &self.pack {
            return pack.rules().units().attributes().clone();
        }
        let attribute = |it: &Definition| {
            let text = |key| it.keys.get(key).and_then(Value::as_str);
            let data_type: DataType = Value::from(text("type")?.to_lowercase()).try_into().ok()?;
            Some((it.id.clone(), Attribute::new(data_type, text("about").unwrap_or_default())))
        };
        self.definitions()
            .filter(|it| it.section == Section::Attributes)
            .filter_map(attribute)
            .collect()
    }
}

/// By content, since an edit within one tick of the file system's clock leaves the time alone.
fn stamp(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_BYTES)?;
    fs::read(path).ok().map(|bytes| hash(&bytes))
}
