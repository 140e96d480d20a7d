//! The plugin in a real app of Bevy 0.19.

mod suite;

use zoa_bevy as plugin;

mod bevy {
    use self::bevy_ecs::lifecycle::Discard;
    use self::bevy_ecs::observer::On;
    pub(crate) use ::{bevy_app, bevy_asset, bevy_ecs, bevy_time};

    pub(crate) type OnDiscard<'w, 't, C> = On<'w, 't, Discard, C>;
}
