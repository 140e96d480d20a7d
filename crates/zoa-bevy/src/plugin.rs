use std::fmt;
use std::sync::Arc;

use bevy_app::{App, FixedUpdate, Plugin, PostUpdate};
use bevy_asset::AssetPath;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use zoa_world::{DamageRule, Rules};

use crate::{ActorEvent, Actors, ItemReturned, actors, assets, component};

/// Puts the game's own damage rule into rules, each time that they are loaded.
pub(crate) type Finish = Arc<dyn Fn(&Rules) -> Rules + Send + Sync>;

/// Runs ZOA's actors in an app. It needs Bevy's `TimePlugin`.
#[must_use]
pub struct ZoaPlugin {
    content: Content,
    schedule: InternedScheduleLabel,
    seed: u64,
    finish: Finish,
}

#[derive(Debug)]
enum Content {
    Rules(Rules),
    Assets(Vec<AssetPath<'static>>),
}

/// The plugin's systems, in their order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ZoaSystems {
    /// In `PreUpdate`: a pack that has loaded or changed comes into force.
    Reload,
    /// In the plugin's schedule: time passes.
    Advance,
    /// After that, and again in `PostUpdate`: events become messages, and components are marked changed.
    Publish,
    /// After each of those: stats are written to the fields that they are bound to.
    Bind,
}

/// Where `Publish` and `Bind` run.
#[derive(Resource)]
pub(crate) struct Schedules(pub(crate) Vec<InternedScheduleLabel>);

impl ZoaPlugin {
    /// With rules that are at hand.
    pub fn new(rules: &Rules) -> Self {
        Self::of(Content::Rules(rules.clone()))
    }

    /// With a pack that is made of these folders and files among the assets. It needs Bevy's `AssetPlugin`.
    pub fn from_assets(paths: impl IntoIterator<Item = impl Into<AssetPath<'static>>>) -> Self {
        Self::of(Content::Assets(paths.into_iter().map(Into::into).collect()))
    }

    fn of(content: Content) -> Self {
        Self { content, schedule: FixedUpdate.intern(), seed: 0, finish: Arc::new(Rules::clone) }
    }

    /// Lets time pass in this schedule, and not in `FixedUpdate`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Seeds the rolls. It is 0 by default, so every run is alike.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// As [`Rules::with_damage_rule`]. It outlasts a reload of the pack.
    pub fn with_damage_rule(self, rule: impl DamageRule + Clone) -> Self {
        Self { finish: Arc::new(move |rules| rules.with_damage_rule(rule.clone())), ..self }
    }
}

impl Plugin for ZoaPlugin {
    fn build(&self, app: &mut App) {
        let mut actors = Actors::new(self.seed);
        match &self.content {
            Content::Rules(rules) => _ = actors.reload(&(self.finish)(rules)),
            Content::Assets(paths) => assets::add(app, paths, Arc::clone(&self.finish)),
        }
        let mut schedules = vec![self.schedule, PostUpdate.intern()];
        schedules.dedup();
        for schedule in &schedules {
            app.configure_sets(
                *schedule,
                (ZoaSystems::Advance, ZoaSystems::Publish, ZoaSystems::Bind).chain(),
            )
            .add_systems(*schedule, actors::publish.in_set(ZoaSystems::Publish));
        }
        app.insert_resource(actors)
            .insert_resource(Schedules(schedules))
            .add_message::<ActorEvent>()
            .add_message::<ItemReturned>()
            .add_observer(component::spawn)
            .add_observer(component::despawn)
            .add_systems(self.schedule, actors::advance.in_set(ZoaSystems::Advance));
    }
}

impl fmt::Debug for ZoaPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { content, schedule, seed, .. } = self;
        f.debug_struct("ZoaPlugin")
            .field("content", content)
            .field("schedule", schedule)
            .field("seed", seed)
            .finish_non_exhaustive()
    }
}
