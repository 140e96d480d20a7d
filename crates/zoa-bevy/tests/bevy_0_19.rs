//! The plugin in a real app of Bevy 0.19.

mod suite;

use zoa_bevy as plugin;

mod bevy {
    pub(crate) use ::{bevy_app, bevy_asset, bevy_ecs, bevy_time};
}
