//! The scenarios, fights and saves that lie with a pack, and all that is worked out from the files as they
//! are. Each is read when it is first wanted.

mod log;
mod recording;
mod timeline;
mod verdicts;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

pub(crate) use log::{Detail, Line, Log};
pub(crate) use recording::{Recorded, Recording, Subject};
pub(crate) use timeline::{Stretch, Timeline};
pub(crate) use verdicts::{Tested, Verdict};
use walkdir::WalkDir;
use zoa_content::editor::PackEditor;
use zoa_content::{Diagnostics, ScenarioFile};
use zoa_world::{ReadError, WorldSave};

use crate::charts::layout::Point;
use crate::jobs::Jobs;
use crate::pages::OddsByLevel;

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

/// Dropping it stops all of its work.
pub(crate) struct Plays {
    editor: Arc<PackEditor>,
    stamps: Vec<Stamp>,
    pub(crate) files: Vec<Arc<PlayFile>>,
    saves: OnceLock<Vec<(PathBuf, Result<WorldSave, String>)>>,
    testing: Jobs<()>,
    pub(crate) recordings: Jobs<Option<Recorded>>,
    pub(crate) affix_odds: Jobs<OddsByLevel>,
    /// By tree.
    pub(crate) layouts: Mutex<HashMap<String, Arc<[Point]>>>,
}

pub(crate) struct PlayFile {
    pub(crate) path: PathBuf,
    /// With the stamps of its content, which may lie outside the pack.
    loaded: OnceLock<(Result<ScenarioFile, Diagnostics>, Vec<Stamp>)>,
    /// Those so far.
    verdicts: Mutex<Vec<Verdict>>,
}

impl Plays {
    pub(crate) fn find(editor: &Arc<PackEditor>) -> Self {
        let file =
            |path| Arc::new(PlayFile { path, loaded: OnceLock::new(), verdicts: Mutex::default() });
        Self {
            editor: Arc::clone(editor),
            stamps: stamps(editor),
            files: editor.scenario_files().into_iter().map(file).collect(),
            saves: OnceLock::new(),
            testing: Jobs::default(),
            recordings: Jobs::default(),
            affix_odds: Jobs::default(),
            layouts: Mutex::default(),
        }
    }

    pub(crate) fn is_stale(&self, editor: &Arc<PackEditor>) -> bool {
        let mut content =
            self.files.iter().filter_map(|file| file.loaded.get()).flat_map(|(_, stamps)| stamps);
        !Arc::ptr_eq(&self.editor, editor)
            || stamps(editor) != self.stamps
            || content.any(|was| stamp(&was.0) != *was)
    }

    pub(crate) fn saves(&self) -> &[(PathBuf, Result<WorldSave, String>)] {
        self.saves.get_or_init(|| {
            let paths = self.stamps.iter().map(|(path, _)| path).filter(|path| may_be_save(path));
            let read = |path: &PathBuf| match WorldSave::from_bytes(fs::read(path).ok()?) {
                Err(ReadError::WrongKind(_)) => None,
                read => Some((path.clone(), read.map_err(|why| why.to_string()))),
            };
            paths.filter_map(read).collect()
        })
    }
}

impl PlayFile {
    pub(crate) fn load(&self) -> &Result<ScenarioFile, Diagnostics> {
        let load = || {
            let loaded = ScenarioFile::load(&self.path);
            let stamps = match &loaded {
                Ok(file) => file.pack.files().iter().map(|path| stamp(path)).collect(),
                Err(faults) => faults.iter().map(|fault| stamp(Path::new(fault.file()))).collect(),
            };
            (loaded, stamps)
        };
        &self.loaded.get_or_init(load).0
    }
}

/// Of its scenarios, and of what may be saves: below a pack that is a folder, and beside one that is a file.
fn stamps(editor: &PackEditor) -> Vec<Stamp> {
    let depth = if editor.root().is_file() { 1 } else { usize::MAX };
    let walk =
        WalkDir::new(editor.folder()).max_depth(depth).follow_links(true).sort_by_file_name();
    let shown = walk
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.'));
    let files = shown.flatten().filter(|it| it.file_type().is_file());
    files
        .filter(|it| zoa_content::is_scenario_file(it.path()) || may_be_save(it.path()))
        .map(|it| stamp(it.path()))
        .collect()
}

fn may_be_save(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("bin"))
}

fn stamp(path: &Path) -> Stamp {
    (path.into(), path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len()))))
}
