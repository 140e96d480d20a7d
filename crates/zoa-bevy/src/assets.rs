//! A pack's files as assets, and the pack that they make.

mod listing;

use std::io;

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, Assets, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use listing::Listing;
use zoa_content::{Diagnostics, Pack};
use zoa_world::LoadReport;

use crate::plugin::Finish;
use crate::{Actors, ZoaSystems};

/// One TOML file or sheet of a pack.
#[derive(Asset, TypePath, Debug, Clone, PartialEq, Eq)]
pub struct PackFile {
    name: String,
    bytes: Vec<u8>,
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
    /// It has errors, and the rules stay as they were.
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
        context: &mut LoadContext<'_>,
    ) -> io::Result<PackFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(PackFile { name: context.path().path().display().to_string(), bytes })
    }
}

#[derive(Resource)]
struct Source {
    finish: Finish,
    /// As last tried, since one edit can raise several events.
    files: Option<Vec<PackFile>>,
}

pub(crate) fn add(app: &mut App, paths: &[AssetPath<'static>], finish: Finish) {
    let is_touched = on_message::<AssetEvent<PackFile>>.or_eager(resource_changed::<Listing>);
    app.init_asset::<PackFile>()
        .register_asset_loader(Loader)
        .add_message::<PackEvent>()
        .insert_resource(Listing::new(paths))
        .insert_resource(Source { finish, files: None })
        .add_systems(
            PreUpdate,
            (listing::list, reload.run_if(is_touched)).chain().in_set(ZoaSystems::Reload),
        );
}

fn reload(
    mut source: ResMut<Source>,
    listing: Res<Listing>,
    assets: Res<Assets<PackFile>>,
    mut actors: ResMut<Actors>,
    mut messages: MessageWriter<PackEvent>,
    mut commands: Commands,
) {
    // Not while any file is still on its way.
    let files: Option<Vec<_>> =
        listing.files.iter().map(|handle| assets.get(handle).cloned()).collect();
    let Some(files) =
        files.filter(|files| !files.is_empty() && source.files.as_ref() != Some(files))
    else {
        return;
    };
    let folders = listing.roots.iter().map(AssetPath::path);
    match Pack::from_folders(folders, files.iter().map(|file| (&file.name, &file.bytes))) {
        Ok(pack) => {
            pack.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
            let report = actors.reload(&(source.finish)(pack.rules()));
            tracing::info!(
                "the pack has loaded{}{report}",
                if report.is_empty() { "" } else { ", with repairs:\n" }
            );
            commands.insert_resource(LoadedPack(pack));
            messages.write(PackEvent::Loaded(report));
        }
        Err(faults) => {
            tracing::error!("the pack has errors, so the rules stay as they were:\n{faults}");
            messages.write(PackEvent::Faulty(faults));
        }
    }
    source.files = Some(files);
}
