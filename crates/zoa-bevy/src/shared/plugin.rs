use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bevy_app::{App, FixedUpdate, Plugin, PostUpdate, PreUpdate};
use bevy_asset::AssetPath;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::common_conditions::{on_real_timer, paused};
use zoa_world::{DamageRule, Rules};

use super::bevy::{bevy_app, bevy_asset, bevy_ecs, bevy_time};
use super::{
    ActorEvent, Actors, ClientEvent, DeltaReady, DeltaReceived, ItemReturned, PacketReady,
    PacketReceived, RemotePlayer, assets, client, publishing, server, stepping,
};

const TICK_OF_A_PAUSE: Duration = Duration::from_millis(50);

/// Puts the game's own damage rule into rules, each time that they are loaded.
pub(super) type Finish = Arc<dyn Fn(&Rules) -> Rules + Send + Sync>;

/// Runs ZOA's actors in an app. It needs Bevy's `TimePlugin`.
#[must_use]
pub struct ZoaPlugin {
    content: Content,
    /// `None` if the game lets time pass itself.
    schedule: Option<InternedScheduleLabel>,
    seed: u64,
    is_client: bool,
    finish: Finish,
}

#[derive(Debug)]
enum Content {
    Rules(Rules),
    Assets(Vec<AssetPath<'static>>),
}

/// The plugin's systems.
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
    /// In `PreUpdate`, after `Reload`: the packets that the game has received are taken in.
    Receive,
    /// Packets are made for the game to send. On a server that is after each `Advance`. On a client, in a
    /// pause and where time passes by hand, it is in `PostUpdate`.
    Send,
}

/// Where `Publish` and `Bind` run.
#[derive(Resource)]
pub(super) struct Schedules(pub(super) Vec<InternedScheduleLabel>);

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
        let schedule = Some(FixedUpdate.intern());
        Self { content, schedule, seed: 0, is_client: false, finish: Arc::new(Rules::clone) }
    }

    /// Lets time pass in this schedule, and not in `FixedUpdate`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: Some(schedule.intern()), ..self }
    }

    /// Lets no time pass but by [`Actors::advance`] or [`Actors::serve`]: for a game of turns.
    pub fn advanced_by_hand(self) -> Self {
        Self { schedule: None, ..self }
    }

    /// Makes the app show a server's actors, and have none of its own.
    ///
    /// Each actor that comes into sight gets a new entity with a [`ZoaActor`](super::ZoaActor). When it
    /// goes, that entity loses the component, and is despawned a frame later. One that the game despawns
    /// sooner comes back as a new entity, so hide it instead.
    pub fn as_client(self) -> Self {
        Self { is_client: true, ..self }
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
        let mut actors = Actors::new(self.seed, self.is_client);
        match &self.content {
            Content::Rules(rules) => _ = actors.reload(&(self.finish)(rules)),
            Content::Assets(paths) => assets::add(app, paths, Arc::clone(&self.finish)),
        }
        app.insert_resource(actors).add_message::<ActorEvent>().add_message::<ItemReturned>();
        if let Some(schedule) = self.schedule {
            app.add_systems(schedule, stepping::advance.in_set(ZoaSystems::Advance));
        }

        let schedules = self.publishing_schedules();
        app.configure_sets(
            PreUpdate,
            (ZoaSystems::Reload, ZoaSystems::Receive, ZoaSystems::Advance).chain(),
        );
        for schedule in &schedules {
            let order =
                (ZoaSystems::Advance, ZoaSystems::Publish, ZoaSystems::Bind, ZoaSystems::Send);
            app.configure_sets(*schedule, order.chain())
                .add_systems(*schedule, publishing::publish.in_set(ZoaSystems::Publish));
        }
        if self.is_client {
            add_client(app, &schedules);
        } else {
            add_server(app, self.schedule.unwrap_or(PostUpdate.intern()));
        }
        app.insert_resource(Schedules(schedules));
    }
}

impl ZoaPlugin {
    fn publishing_schedules(&self) -> Vec<InternedScheduleLabel> {
        let mut schedules = vec![PostUpdate.intern()];
        // A client's game hears of a delta in the frame that it arrives.
        let of_client = self.is_client.then(|| PreUpdate.intern());
        for schedule in self.schedule.into_iter().chain(of_client) {
            if !schedules.contains(&schedule) {
                schedules.push(schedule);
            }
        }
        schedules
    }
}

fn add_server(app: &mut App, each_tick: InternedScheduleLabel) {
    // A change that just misses one delta is in the next, so no game need order itself against these.
    let send = || server::send.in_set(ZoaSystems::Send).ambiguous_with_all();
    app.add_message::<PacketReceived>()
        .add_message::<DeltaReady>()
        .add_systems(PreUpdate, server::receive.in_set(ZoaSystems::Receive))
        .add_systems(each_tick, send());

    // `FixedUpdate` does not run in a paused game, whose players may still join, buy and refund.
    if each_tick == FixedUpdate.intern() {
        let serve = server::serve_paused.in_set(ZoaSystems::Advance).ambiguous_with_all();
        let is_due = any_with_component::<RemotePlayer>
            .and_then(paused)
            .and_then(on_real_timer(TICK_OF_A_PAUSE));
        app.add_systems(PostUpdate, (serve, send()).run_if(is_due));
    }
}

fn add_client(app: &mut App, schedules: &[InternedScheduleLabel]) {
    app.add_message::<DeltaReceived>()
        .add_message::<PacketReady>()
        .add_message::<ClientEvent>()
        .init_resource::<client::Leaving>()
        .add_systems(PreUpdate, client::receive.in_set(ZoaSystems::Receive))
        .add_systems(PostUpdate, client::send.in_set(ZoaSystems::Send));
    for schedule in schedules {
        let first = client::follow_notices.before(publishing::publish);
        app.add_systems(*schedule, first.in_set(ZoaSystems::Publish));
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
