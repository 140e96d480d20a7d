//! Finds a pack's files. Bevy's own loading of a folder fails on any that has no loader, such as the schema.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy_asset::{AssetPath, AssetServer, Handle};
use bevy_ecs::prelude::*;
use bevy_tasks::IoTaskPool;
use bevy_tasks::futures_lite::StreamExt;
use bevy_time::{Real, Time};

use super::PackFile;

/// How often it looks for files that have come or gone, if Bevy is watching for changes.
const PERIOD: Duration = Duration::from_secs(1);

type Found = Result<Vec<AssetPath<'static>>, String>;

/// It is marked as changed only when its files do.
#[derive(Resource)]
pub(super) struct Listing {
    pub(super) roots: Vec<AssetPath<'static>>,
    pub(super) files: Vec<Handle<PackFile>>,
    last: Option<Found>,
    search: Option<Arc<OnceLock<Found>>>,
    next: Duration,
}

impl Listing {
    pub(super) fn new(roots: &[AssetPath<'static>]) -> Self {
        Self {
            roots: roots.into(),
            files: Vec::new(),
            last: None,
            search: None,
            next: Duration::ZERO,
        }
    }
}

pub(super) fn list(mut listing: ResMut<Listing>, server: Res<AssetServer>, time: Res<Time<Real>>) {
    let quiet = listing.bypass_change_detection();
    if time.elapsed() >= quiet.next {
        let (search, server, roots) =
            (Arc::clone(quiet.search.insert(Arc::default())), server.clone(), quiet.roots.clone());
        IoTaskPool::get().spawn(async move { _ = search.set(find(&server, roots).await) }).detach();
        quiet.next = Duration::MAX;
    }
    let Some(found) = quiet
        .search
        .take_if(|search| search.get().is_some())
        .and_then(|search| search.get().cloned())
    else {
        return;
    };
    if server.watching_for_changes() {
        quiet.next = time.elapsed() + PERIOD;
    }
    if quiet.last.replace(found.clone()).as_ref() != Some(&found) {
        match found {
            Ok(paths) => listing.files = paths.into_iter().map(|path| server.load(path)).collect(),
            Err(why) => tracing::error!("{why}"),
        }
    }
}

async fn find(server: &AssetServer, mut waiting: Vec<AssetPath<'static>>) -> Found {
    let is_wanted = |path: &Path| {
        path.extension().is_some_and(|own| {
            ["toml", "csv", "tsv", "txt", "xlsx", "xlsm"]
                .iter()
                .any(|it| own.eq_ignore_ascii_case(it))
        })
    };
    // Excel keeps a locked `~$` file beside an open workbook.
    let is_hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|name| [".", "~$"].iter().any(|it| name.to_string_lossy().starts_with(it)))
    };
    let mut found = Vec::new();
    while let Some(at) = waiting.pop() {
        if is_wanted(at.path()) {
            found.push(at);
            continue;
        }
        let failed =
            |why: &dyn std::fmt::Display| format!("the pack's folder `{at}` cannot be read: {why}");
        let reader = server.get_source(at.source()).map_err(|why| failed(&why))?.reader();
        let mut children = reader.read_directory(at.path()).await.map_err(|why| failed(&why))?;
        while let Some(child) = children.next().await {
            if !is_hidden(&child)
                && (is_wanted(&child) || reader.is_directory(&child).await.unwrap_or(false))
            {
                waiting.push(AssetPath::from(child).with_source(at.source().clone_owned()));
            }
        }
    }
    found.sort_by_cached_key(ToString::to_string);
    found.dedup();
    if found.is_empty() { Err("the pack's folder holds no `.toml` file".into()) } else { Ok(found) }
}
