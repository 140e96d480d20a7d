//! Gives a client deltas, and lets it command, predict and look at every actor between them.

#![no_main]

mod duel;

use std::hint::black_box;

use zoa_content::world::{Client, Delta, Time};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Delta::from_bytes(bytes);
    let mut client = Client::new(&duel::RULES);
    let mut notices = Vec::new();
    for (turn, delta) in duel::packets::<Delta>(bytes).enumerate() {
        assert_eq!(Delta::from_bytes(delta.to_bytes()).as_ref(), Ok(&delta));
        _ = client.apply(&delta, &mut notices);
        _ = client.command(duel::HERO, duel::command(turn), &mut notices);
        black_box(client.packet());
        client.advance(Time::from_millis(150), &mut notices);
    }
    for span in [Time::ZERO, Time::FOREVER] {
        client.advance(span, &mut notices);
        for actor in client.actors() {
            black_box((actor.dump(), actor.explain("power"), actor.check_activate("dash").ok()));
        }
    }
});
