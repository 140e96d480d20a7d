//! Reads the input as a delta, applies it, and looks at every actor as time passes.

#![no_main]

use std::hint::black_box;
use std::sync::LazyLock;

use zoa_content::Pack;
use zoa_content::world::{Delta, Replica, Rules, Time};

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let pack = include_str!("../../../crates/zoa-content/tests/saves/format_1/pack.toml");
    Pack::from_strings([("pack.toml", pack)]).expect("the stored pack loads").rules().clone()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Bare `postcard` too, since no change would get past the checksum of the binary form.
    let Some(delta) = Delta::from_bytes(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok())
    else {
        return;
    };
    let mut replica = Replica::new(&RULES);
    _ = replica.apply(&delta);
    for span in [Time::from_millis(300), Time::FOREVER] {
        replica.advance(span);
        for actor in replica.actors() {
            black_box((actor.dump(), actor.explain("might"), actor.check_activate("dash").ok()));
        }
    }
});
