//! One of the two packs, and how to play a file of scenarios under either.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use zoa_world::stats::SourceId;

use super::keys::differences;
use crate::files::SourceFile;
use crate::pack::{Loader, Names, Tables};
use crate::scenario::{Changes, Source};
use crate::{Diagnostics, Pack, ScenarioFile, Section, is_scenario_file, scenario_files, syntax};

pub(super) struct Version {
    path: PathBuf,
    pub(super) pack: Pack,
    names: Names,
    pub(super) tables: Tables,
    /// If it is a file of scenarios.
    source: Option<Source>,
}

pub(super) type Loaded = Result<ScenarioFile, Diagnostics>;

impl Version {
    pub(super) fn load(path: &Path) -> Result<Self, Diagnostics> {
        let mut loader = Loader::default();
        let source = add_content(path, &mut loader)?;
        let (pack, names, tables) = loader.finish_with_tables()?;
        Ok(Self { path: path.into(), pack, names, tables, source })
    }

    /// Those that may use it.
    pub(super) fn scenario_files(&self) -> Result<Vec<PathBuf>, Diagnostics> {
        if self.path.is_dir() || self.source.is_some() {
            return scenario_files(&self.path);
        }
        let folder = self.path.parent().filter(|it| it.is_dir()).unwrap_or(Path::new("."));
        let beside = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = beside.filter(|path| is_scenario_file(path)).collect();
        files.sort();
        Ok(files)
    }

    /// One of its files of scenarios, under the old pack and then under itself. `None` if that file
    /// uses nothing of it.
    pub(super) fn load_under_both(&self, file: &Path, old: &Self) -> Option<[Loaded; 2]> {
        if let Some(source) = &self.source {
            let under =
                |it: &Self| source.clone().read(it.pack.clone(), &it.names, Changes::default());
            return Some([Ok(under(old)), Ok(under(self))]);
        }
        let mut loader = Loader::default();
        let source = Source::open(file, &mut loader);
        let used = loader.files();
        let under_new =
            source.map_err(Into::into).and_then(|source| source.finish(loader, Changes::default()));
        if !self.pack.files().iter().any(|own| used.contains(own)) {
            return under_new.is_err().then(|| [under_new.clone(), under_new]);
        }

        // A file may name only a part of the pack. It gets the same definitions of the old one, wherever
        // they stand there, and those that have gone since, unless they do not fit with that part.
        let paths: BTreeSet<_> = self.tables.files.values().collect();
        let is_unused = |path: &&PathBuf| !path.canonicalize().is_ok_and(|it| used.contains(&it));
        let unused: BTreeSet<_> = paths.into_iter().filter(is_unused).collect();
        let others =
            self.tables.files.iter().filter(|(_, path)| unused.contains(path)).map(|it| it.0);
        let gone = old.tables.files.keys().filter(|key| !self.tables.definitions.contains_key(key));
        let under_old =
            self.load_with(old, others.clone().cloned().collect(), file).or_else(|faults| {
                self.load_with(old, others.chain(gone).cloned().collect(), file).map_err(|_| faults)
            });
        Some([under_old, under_new])
    }

    /// Loads a file of scenarios with the old pack in place of this one, but for some definitions.
    fn load_with(&self, old: &Self, without: HashSet<(Section, SourceId)>, file: &Path) -> Loaded {
        let mut loader = Loader::default();
        loader.pass_over(without);
        add_content(&old.path, &mut loader)?;
        loader.pass_over(HashSet::new());
        loader.leave_out(self.pack.files());
        Source::open(file, &mut loader)?.finish(loader, Changes::default())
    }

    /// Whether the old pack has one of its files of scenarios too, with other values in it.
    pub(super) fn has_edited(&self, file: &Path, old: &Self) -> bool {
        let before = match file.strip_prefix(&self.path) {
            Ok(below) if self.path.is_dir() => old.path.join(below),
            _ if self.source.is_some() && old.source.is_some() => old.path.clone(),
            _ => return false,
        };
        let parsed = |path: &Path| {
            let mut root = syntax::parse(&SourceFile::read(path).ok()?).0;
            root.take("content");
            if self.source.is_some() {
                // Its definitions have been compared.
                root = root.split_off(&["scenario", "fight"]);
            }
            Some(root)
        };
        parsed(&before)
            .zip(parsed(file))
            .is_some_and(|(old, new)| !differences(&old, &new).is_empty())
    }
}

/// Gives the loader a pack, or the content of a file of scenarios.
fn add_content(path: &Path, loader: &mut Loader) -> Result<Option<Source>, Diagnostics> {
    if is_scenario_file(path) {
        return Ok(Some(Source::open(path, loader)?));
    }
    loader.add_path(path);
    Ok(None)
}
