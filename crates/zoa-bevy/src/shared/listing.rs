//! Finds a pack's files, and notices the changes to them that Bevy's watcher misses.
//!
//! Bevy's own loading of a folder fails on any file that has no loader, such as the schema. Its watcher
//! reloads no file that is renamed over another, as many editors save, and none that is removed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy_asset::{AssetPath, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_tasks::IoTaskPool;
use bevy_tasks::futures_lite::StreamExt;
use bevy_time::{Real, Time};
use zoa_content::{Diagnostic, is_content_file, is_sheet_file, without_dots};

use super::PackFile;
use super::bevy::{bevy_asset, bevy_ecs, bevy_tasks, bevy_time};

/// How often it looks at the files, if Bevy is watching for changes.
const PERIOD: Duration = Duration::from_secs(1);

type Found = Result<Vec<AssetPath<'static>>, Diagnostic>;
type Files = Vec<(AssetPath<'static>, Handle<PackFile>)>;

/// It is marked as changed only when its files do.
#[derive(Resource)]
pub(super) struct Listing {
    pub(super) roots: Vec<AssetPath<'static>>,
    /// `None` until the first search has ended.
    pub(super) found: Option<Found>,
    /// What that found.
    pub(super) content: Files,
    /// What the content has asked for.
    pub(super) sheets: Files,
    search: Option<Arc<OnceLock<Search>>>,
    next: Duration,
}

struct Search {
    found: Found,
    /// Of each file that was known as it began, what that holds now.
    bytes: Vec<(Handle<PackFile>, Option<Vec<u8>>)>,
}

impl Listing {
    pub(super) fn new(roots: &[AssetPath<'static>]) -> Self {
        let roots = roots.iter().map(|root| beside(root, without_dots(root.path())));
        Self {
            roots: roots.collect(),
            found: None,
            content: Vec::new(),
            sheets: Vec::new(),
            search: None,
            next: Duration::ZERO,
        }
    }

    /// Starts loading the sheets that these faults miss, and says whether any is new.
    pub(super) fn add_missing_sheets(
        &mut self,
        faults: &[Diagnostic],
        server: &AssetServer,
    ) -> bool {
        let known = self.sheets.len();
        for fault in faults {
            let mut content = self.content.iter().map(|(path, _)| path);
            let asker = content.find(|path| path.path() == Path::new(fault.file()));
            let Some((asker, sheet)) = asker.zip(fault.missing_file()) else { continue };
            let sheet = beside(asker, sheet.into());
            if self.sheets.iter().all(|(other, _)| *other != sheet) {
                self.sheets.push((sheet.clone(), server.load(sheet)));
            }
        }
        self.sheets.len() > known
    }

    fn start_search(&mut self, server: &AssetServer) {
        let search = Arc::clone(self.search.insert(Arc::default()));
        let (server, roots) = (server.clone(), self.roots.clone());
        let known: Vec<_> =
            self.content.iter().chain(&self.sheets).map(|(_, it)| it.clone()).collect();
        let task = async move {
            let mut bytes = Vec::new();
            for handle in known {
                let now = read(&server, &handle).await;
                bytes.push((handle, now));
            }
            // Nothing else sets it.
            _ = search.set(Search { found: find(&server, roots).await, bytes });
        };
        IoTaskPool::get().spawn(task).detach();
        self.next = Duration::MAX;
    }
}

/// A path in the same source as another.
fn beside(other: &AssetPath<'_>, path: PathBuf) -> AssetPath<'static> {
    AssetPath::from(path).with_source(other.source().clone_owned())
}

pub(super) fn list(
    mut listing: ResMut<Listing>,
    server: Res<AssetServer>,
    assets: Res<Assets<PackFile>>,
    time: Res<Time<Real>>,
) {
    let quiet = listing.bypass_change_detection();
    if time.elapsed() >= quiet.next {
        quiet.start_search(&server);
    }
    let search = quiet.search.take_if(|search| search.get().is_some());
    let Some(Search { found, bytes }) = search.as_deref().and_then(OnceLock::get) else { return };
    if server.watching_for_changes() {
        quiet.next = time.elapsed() + PERIOD;
    }

    if quiet.found.as_ref() != Some(found) {
        let paths = found.iter().flatten();
        listing.content = paths.map(|path| (path.clone(), server.load(path))).collect();
        listing.found = Some(found.clone());
    }
    let is_listed =
        |handle| listing.content.iter().chain(&listing.sheets).any(|(_, it)| it == handle);
    for (handle, bytes) in bytes {
        let loaded = assets.get(handle).filter(|_| !server.load_state(handle).is_failed());
        if let Some(path) = handle.path()
            && loaded.map(|file| &file.bytes) != bytes.as_ref()
            && is_listed(handle)
        {
            server.reload(path);
        }
    }
}

async fn read(server: &AssetServer, handle: &Handle<PackFile>) -> Option<Vec<u8>> {
    let path = handle.path()?;
    let mut file = server.get_source(path.source()).ok()?.reader().read(path.path()).await.ok()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).await.ok()?;
    Some(bytes)
}

async fn find(server: &AssetServer, roots: Vec<AssetPath<'static>>) -> Found {
    // Not by asking, since on the web nothing can be asked of a path.
    let is_file = |path: &Path| {
        let is_text = ["toml", "txt"]
            .iter()
            .any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)));
        is_text || is_sheet_file(path)
    };
    let mut found = Vec::new();
    for root in &roots {
        if is_file(root.path()) {
            found.push(root.clone());
        } else {
            found.extend(content_below(server, root.clone()).await?);
        }
    }
    if found.is_empty() {
        let folders: Vec<_> = roots.iter().map(ToString::to_string).collect();
        return Err(Diagnostic::of_file(folders.join(", "), "the folder holds no content"));
    }
    found.sort_by_cached_key(ToString::to_string);
    found.dedup();
    Ok(found)
}

async fn content_below(server: &AssetServer, root: AssetPath<'static>) -> Found {
    let mut found = Vec::new();
    let mut folders = vec![root];
    while let Some(folder) = folders.pop() {
        let failed = |why: &dyn std::fmt::Display| {
            Diagnostic::of_file(folder.to_string(), format!("the folder cannot be read: {why}"))
        };
        let reader = server.get_source(folder.source()).map_err(|why| failed(&why))?.reader();
        let mut children =
            reader.read_directory(folder.path()).await.map_err(|why| failed(&why))?;
        while let Some(child) = children.next().await {
            if child.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')) {
                continue;
            }
            if reader.is_directory(&child).await.unwrap_or(false) {
                folders.push(beside(&folder, child));
            } else if is_content_file(&child) {
                found.push(beside(&folder, child));
            }
        }
    }
    Ok(found)
}
