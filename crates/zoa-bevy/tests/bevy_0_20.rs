//! The plugin in a real app of Bevy 0.20.

mod suite;

use zoa_bevy::bevy_0_20 as plugin;

mod bevy {
    use self::bevy_ecs::lifecycle::Discard;
    use self::bevy_ecs::observer::On;
    pub(crate) use {
        bevy_app_0_20 as bevy_app, bevy_asset_0_20 as bevy_asset, bevy_ecs_0_20 as bevy_ecs,
        bevy_time_0_20 as bevy_time,
    };

    pub(crate) type OnDiscard<'w, 't, C> = On<'w, 't, Discard<C>>;
}
