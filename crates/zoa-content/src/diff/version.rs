//! One of the two packs, and how to play a file of scenarios under either.

use std::path::{Path, PathBuf};

use crate::pack::{Loader, Names, Tables};
use crate::scenario::{Changes, Source};
use crate::{Diagnostics, Pack, ScenarioFile, is_scenario_file, scenario_files};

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
        let source = match is_scenario_file(path) {
            true => Some(Source::open(path, &mut loader, |content| content)?),
            false => {
                loader.add_path(path);
                None
            }
        };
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
        let source = Source::open(file, &mut loader, |content| content);
        let used = loader.files();
        let is_used = |own: &PathBuf| used.contains(own);
        if source.is_ok() && !self.pack.files().iter().any(is_used) {
            return None;
        }
        let under_old = match self.pack.files().iter().all(is_used) {
            true => self.load_with_all_of(old, file),
            false => self.load_with_parts_of(old, file),
        };
        Some([under_old, source.map_err(Into::into).and_then(|source| finish(source, loader))])
    }

    /// The old pack takes the place of this one whole, however its files are arranged.
    fn load_with_all_of(&self, old: &Self, file: &Path) -> Loaded {
        let mut loader = Loader::default();
        match old.source {
            Some(_) => _ = Source::open(&old.path, &mut loader, |content| content)?,
            None => loader.add_path(&old.path),
        }
        loader.leave_out(self.pack.files());
        finish(Source::open(file, &mut loader, |content| content)?, loader)
    }

    /// Each file that it names comes from the same place in the old pack.
    fn load_with_parts_of(&self, old: &Self, file: &Path) -> Loaded {
        let mirrored = |content: &Path| {
            let (content, top) = (content.canonicalize().ok()?, self.path.canonicalize().ok()?);
            Some(old.path.join(content.strip_prefix(top).ok()?))
        };
        let mut loader = Loader::default();
        let source = Source::open(file, &mut loader, |it| mirrored(&it).unwrap_or(it))?;
        finish(source, loader)
    }
}

fn finish(source: Source, loader: Loader) -> Loaded {
    let (pack, names) = loader.finish_with_names()?;
    Ok(source.read(pack, &names, Changes::default()))
}
