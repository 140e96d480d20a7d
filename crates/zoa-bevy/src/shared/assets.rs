//! A pack's files as assets, and the pack that they make.

use std::io;
use std::path::PathBuf;

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoadFailedEvent, AssetLoader, AssetPath, AssetServer, Assets,
    Handle, LoadContext, LoadState,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use zoa_content::{Diagnostic, Diagnostics, Pack};
use zoa_world::LoadReport;

use super::bevy::{bevy_app, bevy_asset, bevy_ecs, bevy_reflect};
use super::listing::{self, Listing};
use super::plugin::Finish;
use super::{Actors, ZoaSystems, world_save};

/// One TOML file or sheet of a pack.
#[derive(Asset, TypePath, Debug, Clone, PartialEq, Eq)]
pub struct PackFile {
    pub(super) bytes: Vec<u8>,
}

/// The pack that is in force, for its `extra` tables. It is there once one has loaded from the assets.
#[derive(Resource, Debug, Clone)]
pub struct LoadedPack(pub Pack);

/// What came of loading the pack from the assets. It is also logged.
#[derive(Message, Debug, Clone)]
#[non_exhaustive]
pub enum PackEvent {
    /// It is in force, after these repairs to the actors.
    Loaded(LoadReport),
    /// It has errors, or a file or a folder cannot be read. The rules stay as they were.
    Faulty(Diagnostics),
}

/// It claims no extension, so that a game can have another loader of TOML.
#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = PackFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<PackFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(PackFile { bytes })
    }
}

/// Each file with its bytes, or with why it cannot be read.
type Files = Vec<(PathBuf, Result<Vec<u8>, Diagnostic>)>;

#[derive(Resource)]
struct Source {
    finish: Finish,
    /// As last tried, since one edit can raise several events.
    tried: Option<Result<Files, Diagnostic>>,
}

pub(super) fn add(app: &mut App, paths: &[AssetPath<'static>], finish: Finish) {
    let is_touched = on_message::<AssetEvent<PackFile>>
        .or_eager(on_message::<AssetLoadFailedEvent<PackFile>>)
        .or_eager(resource_changed::<Listing>);
    let systems = (listing::list, reload.run_if(is_touched), world_save::load_if_waiting).chain();
    app.init_asset::<PackFile>()
        .register_asset_loader(Loader)
        .add_message::<PackEvent>()
        .insert_resource(Listing::new(paths))
        .insert_resource(Source { finish, tried: None })
        .add_systems(PreUpdate, systems.in_set(ZoaSystems::Reload));
}

fn reload(
    mut source: ResMut<Source>,
    mut listing: ResMut<Listing>,
    (server, assets): (Res<AssetServer>, Res<Assets<PackFile>>),
    mut actors: ResMut<Actors>,
    mut messages: MessageWriter<PackEvent>,
    mut commands: Commands,
) {
    let loaded = loop {
        let Some(files) = gather(&listing, &server, &assets) else { return };
        if source.tried.as_ref() == Some(&files) {
            return;
        }
        let loaded = match source.tried.insert(files) {
            Ok(files) => load(files, &listing),
            Err(fault) => Err(fault.clone().into()),
        };
        // Only the content tells which sheets it needs.
        match &loaded {
            Err(faults) if listing.add_missing_sheets(faults, &server) => {}
            _ => break loaded,
        }
    };
    match loaded {
        Ok(pack) => {
            for warning in pack.warnings() {
                tracing::warn!("{warning}");
            }
            let report = actors.reload(&(source.finish)(pack.rules()));
            let repairs = if report.is_empty() { "" } else { ", with repairs:\n" };
            tracing::info!("the pack has loaded{repairs}{report}");
            commands.insert_resource(LoadedPack(pack));
            messages.write(PackEvent::Loaded(report));
        }
        Err(faults) => {
            tracing::error!("the pack has errors, so it has not loaded:\n{faults}");
            messages.write(PackEvent::Faulty(faults));
        }
    }
}

/// `None` while anything is still on its way.
fn gather(
    listing: &Listing,
    server: &AssetServer,
    assets: &Assets<PackFile>,
) -> Option<Result<Files, Diagnostic>> {
    if let Err(fault) = listing.found.as_ref()? {
        return Some(Err(fault.clone()));
    }
    let mut files = Files::new();
    for (path, handle) in listing.content.iter().chain(&listing.sheets) {
        let bytes = bytes_of(handle, server, assets)?.map_err(|why| {
            Diagnostic::of_file(path.to_string(), format!("the file cannot be read: {why}"))
        });
        files.push((path.path().to_owned(), bytes));
    }
    Some(Ok(files))
}

fn bytes_of(
    handle: &Handle<PackFile>,
    server: &AssetServer,
    assets: &Assets<PackFile>,
) -> Option<Result<Vec<u8>, String>> {
    if handle.path().is_none() {
        return Some(Err(
            "it lies outside the assets, and `unapproved_path_mode` forbids that".into()
        ));
    }
    match server.load_state(handle) {
        LoadState::Failed(why) => Some(Err(why.to_string())),
        _ => assets.get(handle).map(|file| Ok(file.bytes.clone())),
    }
}

fn load(files: &Files, listing: &Listing) -> Result<Pack, Diagnostics> {
    let (content, sheets) = files.split_at(listing.content.len());
    if let Some(unread) = content.iter().find_map(|(_, bytes)| bytes.as_ref().err()) {
        return Err(unread.clone().into());
    }
    let read = files.iter().filter_map(|(path, bytes)| Some((path, bytes.as_ref().ok()?)));
    Pack::from_folders(listing.roots.iter().map(AssetPath::path), read).map_err(|faults| {
        // A sheet that is no longer listed may be gone, and that is no fault.
        let is_wanted = |path: &PathBuf| faults.iter().any(|it| it.missing_file() == Some(path));
        let wanted = sheets.iter().filter(|(path, _)| is_wanted(path));
        let causes: Vec<_> = wanted.filter_map(|(_, bytes)| bytes.clone().err()).collect();
        faults.into_iter().chain(causes).collect()
    })
}
