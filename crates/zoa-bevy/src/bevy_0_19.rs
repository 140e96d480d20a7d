//! The plugin for Bevy 0.19.

#[path = "shared/mod.rs"]
mod shared;

pub use shared::*;

/// Its crates, and what differs between the versions.
mod bevy {
    use self::bevy_ecs::lifecycle::Discard;
    use self::bevy_ecs::observer::On;
    pub(super) use ::{bevy_app, bevy_asset, bevy_ecs, bevy_reflect, bevy_tasks, bevy_time};

    pub(super) type OnDiscard<'w, 't, C> = On<'w, 't, Discard, C>;
}
