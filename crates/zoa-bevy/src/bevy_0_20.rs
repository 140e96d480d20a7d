//! The plugin for Bevy 0.20. It has all that the top of this crate has for 0.19, under the same names.

#[path = "shared/mod.rs"]
#[expect(clippy::duplicate_mod, reason = "one source serves both versions")]
mod shared;

pub use shared::*;

/// Its crates, and what differs between the versions.
mod bevy {
    use self::bevy_ecs::lifecycle::Discard;
    use self::bevy_ecs::observer::On;
    pub(super) use {
        bevy_app_0_20 as bevy_app, bevy_asset_0_20 as bevy_asset, bevy_ecs_0_20 as bevy_ecs,
        bevy_reflect_0_20 as bevy_reflect, bevy_tasks_0_20 as bevy_tasks,
        bevy_time_0_20 as bevy_time,
    };

    pub(super) type OnDiscard<'w, 't, C> = On<'w, 't, Discard<C>>;
}
