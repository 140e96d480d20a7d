//! What the targets `delta` and `command`, and their seeds, have in common.
#![allow(dead_code, reason = "each uses a part")]

use std::sync::LazyLock;

use zoa_content::Pack;
use zoa_content::world::{ActorId, Command, Feed, Rules, Spawn, World};

pub const HERO: ActorId = ActorId(0);
pub const FOE: ActorId = ActorId(1);
pub const PACKET_SIZE: usize = 600;

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let pack = include_str!("../../../crates/zoa-content/tests/network/pack.toml");
    Pack::from_strings([("pack.toml", pack)]).expect("the pack loads").rules().clone()
});

/// The client owns the hero.
pub fn server() -> (World, Feed) {
    let mut world = World::new(&RULES, 1);
    let fighter = Spawn::unit("hero").with_xp("hero", 30).with_item("band");
    for _ in [HERO, FOE] {
        world.spawn(&fighter, &mut Vec::new()).expect("the pack has these");
    }
    let mut feed = Feed::new(1).with_packet_size(PACKET_SIZE).expect("that is enough");
    feed.own(HERO);
    (world, feed)
}

/// One of a player's commands, in turn.
pub fn command(turn: usize) -> Command {
    let abilities: Vec<_> = RULES.abilities().keys().collect();
    let ability = abilities[turn % abilities.len()].clone();
    match turn % 7 {
        0 => Command::Repeat { ability, target: Some(FOE) },
        1 => Command::Buy("brawn".into()),
        2 => Command::Stop(ability),
        _ => Command::Activate { ability, target: Some(FOE) },
    }
}

/// An input is packets in a row, as bare `postcard`: no change would get past their checksums.
pub fn packets<T: serde::de::DeserializeOwned>(mut bytes: &[u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let (packet, rest) = postcard::take_from_bytes(bytes).ok()?;
        bytes = rest;
        Some(packet)
    })
}
