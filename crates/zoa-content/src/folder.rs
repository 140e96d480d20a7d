//! Which files of a folder belong to its pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glob::{MatchOptions, Pattern, PatternError};
use walkdir::WalkDir;

use crate::files::{SourceFile, is_content_file, is_scenario_file};
use crate::node::Value;
use crate::{Diagnostic, Diagnostics, syntax};

/// The path itself if it is a file, or else every `*.scenario.toml` below it, in order of name.
/// Hidden files are left out, and so is what the folder's `settings.ignore` lists.
///
/// # Errors
/// If the path, or a folder below it, cannot be read.
pub fn scenario_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
    Ok(walk(path, is_scenario_file)?)
}

/// The path itself if it is a file, or else the content files below it.
pub(crate) fn content_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let files = walk(path, is_content_file)?;
    if files.is_empty() {
        let empty = Diagnostic::of_file(path.display().to_string(), "the folder holds no content");
        if !walk(path, is_scenario_file)?.is_empty() {
            return Err(empty
                .with_help("it has only scenarios: name one of those files, or use `zoa test`"));
        }
        return Err(empty.with_help("a pack is a `.toml` file, a folder of them, or one sheet"));
    }
    Ok(files)
}

fn walk(root: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Diagnostic> {
    let ignored = Ignored::of(root, &top_files(root));
    let is_left_out = |path: &Path| path != root && (is_hidden(path) || ignored.contains(path));
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| !is_left_out(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.depth() == 0 => files.push(entry.into_path()),
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                files.push(entry.into_path());
            }
            Ok(_) => {}
            // A link that leads nowhere is an error before the filter has seen it.
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let is_stray_link =
                    path != root && path.is_symlink() && !path.exists() && !is_wanted(path);
                if !is_left_out(path) && !is_stray_link {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    let message = format!("cannot be read: {cause}");
                    return Err(Diagnostic::of_file(path.display().to_string(), message));
                }
            }
        }
    }
    Ok(files)
}

/// Hidden files are other tools' settings, locks and metadata, as a shell's `*` also assumes.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

/// The content files in the folder itself. One that cannot be read is reported when it is loaded.
fn top_files(folder: &Path) -> Vec<Arc<SourceFile>> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| is_content_file(path) && !is_hidden(path) && path.is_file())
        .filter_map(|path| SourceFile::read(&path).ok())
        .collect()
}

/// What a folder's `settings.ignore` leaves out.
pub(crate) struct Ignored {
    folder: PathBuf,
    patterns: Vec<Pattern>,
}

impl Ignored {
    /// Reads the lists in a folder's own files. Their faults are reported when the files are loaded.
    pub(crate) fn of(folder: &Path, top_files: &[Arc<SourceFile>]) -> Self {
        let own_list = |file| Self { folder: folder.into(), patterns: patterns_in(file) };
        let mut lists: Vec<_> = top_files.iter().map(|file| (&file.path, own_list(file))).collect();
        lists.retain(|(_, list)| !list.patterns.is_empty());

        let mut patterns = Vec::new();
        for (path, list) in &lists {
            // A game's own file may have such a key too, and mean something else by it.
            if !lists.iter().any(|(other, list)| other != path && list.contains(path)) {
                patterns.extend_from_slice(&list.patterns);
            }
        }
        Self { folder: folder.into(), patterns }
    }

    /// Whether a pattern matches the path, or a folder that it lies in.
    pub(crate) fn contains(&self, path: &Path) -> bool {
        let Ok(below) = path.strip_prefix(&self.folder) else { return false };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut parts = below.ancestors().filter(|part| !part.as_os_str().is_empty());
        parts.any(|part| {
            let part = part.to_string_lossy();
            self.patterns.iter().any(|pattern| pattern.matches_with(&part, options))
        })
    }
}

/// Takes `./target`, `/target` and `target/` for `target`, as lists of this kind are often written.
pub(crate) fn pattern(text: &str) -> Result<Pattern, PatternError> {
    let parts = text.trim().split(['/', '\\']).filter(|part| !["", "."].contains(part));
    Pattern::new(&parts.collect::<Vec<_>>().join("/"))
}

fn patterns_in(file: &Arc<SourceFile>) -> Vec<Pattern> {
    // So that a large pack is not parsed twice.
    if !file.text.contains("ignore") {
        return Vec::new();
    }
    let (mut root, _) = syntax::parse(file);
    let list = root.take("settings").and_then(|mut settings| settings.node.take("ignore"));
    let Some(Value::List(items)) = list.map(|list| list.node.value) else { return Vec::new() };
    let patterns = items.iter().filter_map(|item| match &item.value {
        Value::Text(text) => pattern(text).ok(),
        _ => None,
    });
    patterns.collect()
}
