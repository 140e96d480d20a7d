//! Reads the input as a save, plays on from it, and requires what it then saves to be sound.

#![no_main]

use std::hint::black_box;
use std::sync::LazyLock;

use zoa_content::Pack;
use zoa_content::world::{Rules, Time, World, WorldSave};

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let pack = include_str!("../../../crates/zoa-content/tests/saves/format_1/pack.toml");
    Pack::from_strings([("pack.toml", pack)]).expect("the stored pack loads").rules().clone()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Bare `postcard` too, since no change would get past the checksum of the binary form.
    let Some(save) = WorldSave::from_bytes(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok())
    else {
        return;
    };
    let events = &mut Vec::new();
    let (mut world, report) = World::load(&RULES, &save, events);
    black_box(report.to_string());
    for id in save.actors() {
        for (ability, target) in RULES.abilities().keys().zip(save.actors().cycle()) {
            _ = world.act(id, events).activate_on(ability, target);
        }
        world.advance(Time::from_millis(700), events);
        black_box(world.actor(id).map(|actor| (actor.dump(), actor.explain("might"))).ok());
    }
    let again =
        WorldSave::from_bytes(world.save().to_bytes()).expect("a world's own save is sound");
    black_box(World::load(&RULES, &again, events));
});
