//! Gives a server a client's packets. Whatever they hold, the client can do only what a player may.

#![no_main]

mod duel;

use duel::{FOE, HERO};
use zoa_content::world::{ClientPacket, EventKind, Time};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = ClientPacket::from_bytes(bytes);
    let (mut world, mut feed) = duel::server();
    let mut events = Vec::new();
    for (turn, packet) in duel::packets::<ClientPacket>(bytes).enumerate() {
        let delta = feed.delta_with_events(&world, [FOE], &events);
        assert!(delta.to_bytes().len() <= duel::PACKET_SIZE);
        events.clear();
        feed.receive(&packet);
        let tick = if turn % 5 == 4 { Time::ZERO } else { Time::from_millis(150) };
        world.serve(tick, [&mut feed], &mut events);

        for event in &events {
            match &event.kind {
                EventKind::Ability(..) | EventKind::Progression(_) => assert_eq!(event.actor, HERO),
                EventKind::Damaged(report) => assert!(report.raw.cause.id().is_some()),
                _ => {}
            }
        }
        let hero = world.actor(HERO).expect("no command despawns");
        assert_eq!(hero.progression().standing("hero").map(|it| it.level), Some(4));
        assert_eq!((hero.abilities().iter().count(), hero.equipment().count("band")), (11, 1));
    }
});
