//! The scenarios and saves that lie with a pack. Each is read when it is first wanted.

mod recording;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

pub(crate) use recording::{Lane, Recording};
use walkdir::WalkDir;
use zoa_content::editor::PackEditor;
use zoa_content::{Diagnostics, Scenario, ScenarioFile, is_scenario_file};
use zoa_world::{ReadError, Time, WorldSave};

use crate::site::lock;

/// A folder of a game's assets may hold any amount of JSON.
const MAX_SAVES: usize = 100;

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

pub(crate) struct Plays {
    editor: Arc<PackEditor>,
    stamps: Vec<Stamp>,
    pub(crate) files: Vec<PlayFile>,
    saves: OnceLock<Vec<(PathBuf, Result<WorldSave, String>)>>,
    testing: Once,
    recording: Mutex<Option<(String, Arc<Recording>)>>,
}

pub(crate) struct PlayFile {
    pub(crate) path: PathBuf,
    /// With the stamps of its content, which may lie outside the pack.
    loaded: OnceLock<(Result<ScenarioFile, Diagnostics>, Vec<Stamp>)>,
    /// For each scenario, its name and its failures.
    pub(crate) results: OnceLock<Vec<(String, Result<(), Diagnostics>)>>,
}

impl Plays {
    pub(crate) fn find(editor: &Arc<PackEditor>) -> Self {
        let stamps = candidates(editor.root());
        let paths =
            stamps.iter().map(|(path, _)| path.clone()).filter(|path| is_scenario_file(path));
        let files = paths
            .map(|path| PlayFile { path, loaded: OnceLock::new(), results: OnceLock::new() })
            .collect();
        Self {
            editor: Arc::clone(editor),
            stamps,
            files,
            saves: OnceLock::new(),
            testing: Once::new(),
            recording: Mutex::new(None),
        }
    }

    pub(crate) fn is_stale(&self, editor: &Arc<PackEditor>) -> bool {
        let mut content =
            self.files.iter().filter_map(|file| file.loaded.get()).flat_map(|(_, stamps)| stamps);
        !Arc::ptr_eq(&self.editor, editor)
            || candidates(editor.root()) != self.stamps
            || content.any(|was| stamp(&was.0) != *was)
    }

    pub(crate) fn saves(&self) -> &[(PathBuf, Result<WorldSave, String>)] {
        self.saves.get_or_init(|| {
            let paths =
                self.stamps.iter().map(|(path, _)| path).filter(|path| !is_scenario_file(path));
            let read = |path: &PathBuf| match WorldSave::from_bytes(fs::read(path).ok()?) {
                Err(ReadError::WrongKind(_)) => None,
                read => Some((path.clone(), read.map_err(|why| why.to_string()))),
            };
            paths.take(MAX_SAVES).filter_map(read).collect()
        })
    }

    /// Starts testing every scenario, and says whether that is over within a moment.
    pub(crate) fn test(self: &Arc<Self>) -> bool {
        self.testing.call_once(|| {
            let plays = Arc::clone(self);
            // Alone with them, it knows that they are stale.
            thread::spawn(move || {
                plays
                    .files
                    .iter()
                    .take_while(|_| Arc::strong_count(&plays) > 1)
                    .for_each(PlayFile::test)
            });
        });
        let (start, is_over) =
            (Instant::now(), || self.files.iter().all(|file| file.results.get().is_some()));
        while !is_over() && start.elapsed() < Duration::from_millis(60) {
            thread::sleep(Duration::from_millis(2));
        }
        is_over()
    }

    /// Keeps the last one, which scrubbing asks for again and again.
    pub(crate) fn recording(
        &self,
        source: &str,
        scenario: &Scenario,
        actor: &str,
        span: Time,
    ) -> Arc<Recording> {
        let (key, mut last) =
            (format!("{:?}", (source, actor, span.as_units())), lock(&self.recording));
        last.take_if(|(other, _)| *other != key);
        Arc::clone(
            &last.get_or_insert_with(|| (key, Arc::new(Recording::of(scenario, actor, span)))).1,
        )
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

    fn test(&self) {
        self.results.get_or_init(|| match self.load() {
            Err(faults) => vec![("The file does not load".into(), Err(faults.clone()))],
            Ok(file) => {
                let results = file.scenarios.iter().map(|scenario| match scenario {
                    Ok(scenario) => (scenario.name().into(), scenario.test()),
                    Err(faulty) => (faulty.name.clone(), Err(faulty.faults.clone())),
                });
                results.collect()
            }
        });
    }
}

/// Below a pack that is a folder, and beside one that is a file.
fn candidates(root: &Path) -> Vec<Stamp> {
    let walk = match root.parent() {
        Some(folder) if root.is_file() => WalkDir::new(Path::new(".").join(folder)).max_depth(1),
        _ => WalkDir::new(root),
    };
    let shown =
        walk.follow_links(true).sort_by_file_name().into_iter().filter_entry(|it| {
            it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')
        });
    let may_be_save = |path: &Path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("bin"))
    };
    let files = shown.flatten().filter(|it| it.file_type().is_file());
    files
        .filter(|it| is_scenario_file(it.path()) || may_be_save(it.path()))
        .map(|it| stamp(it.path()))
        .collect()
}

fn stamp(path: &Path) -> Stamp {
    (path.into(), path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len()))))
}
