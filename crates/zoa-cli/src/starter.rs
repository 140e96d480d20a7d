//! The small game that `zoa demo` plays and `zoa init` writes.

pub(crate) const SCENARIOS: (&str, &str) =
    ("marsh.scenario.toml", include_str!("../starter/marsh.scenario.toml"));

pub(crate) const FIGHTS: (&str, &str) =
    ("skirmish.scenario.toml", include_str!("../starter/skirmish.scenario.toml"));

pub(crate) const CONTENT: [(&str, &str); 7] = [
    ("stats.toml", include_str!("../starter/stats.toml")),
    ("conditions.toml", include_str!("../starter/conditions.toml")),
    ("abilities.toml", include_str!("../starter/abilities.toml")),
    ("loot.toml", include_str!("../starter/loot.toml")),
    ("items.toml", include_str!("../starter/items.toml")),
    ("progression.toml", include_str!("../starter/progression.toml")),
    ("units.toml", include_str!("../starter/units.toml")),
];
