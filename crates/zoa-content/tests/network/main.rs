//! A server and its clients, with rules that are written as content.

#[path = "../arena/bandwidth.rs"]
#[expect(unreachable_pub, reason = "the benchmark shares it")]
mod bandwidth;
mod commands;
mod duel;
mod events;
#[path = "../arena/fighters.rs"]
#[expect(unreachable_pub, reason = "the benchmark shares it")]
mod fighters;
mod fingerprints;
mod holding_back;
#[path = "../../../zoa-world/tests/promises/link.rs"]
mod link;
mod packets;
mod prediction;

use link::Sent;
use zoa_world::Time;

const ARENA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/pack.toml");

#[test]
fn a_hundred_fighters_and_their_events_fit_20_kb_a_second_over_a_lossy_link() -> Sent {
    let measured = bandwidth::measure(ARENA.as_ref(), 60, &[])?;
    assert!(measured.bytes_a_second <= 20_000, "{} B/s", measured.bytes_a_second);
    assert!(measured.bytes_back_a_second <= 1_000, "{} B/s", measured.bytes_back_a_second);
    assert!(measured.largest_packet <= 1200, "{} B", measured.largest_packet);
    assert!(measured.events > 30_000, "{} events", measured.events);
    assert_eq!(measured.events_missed, 0);
    for delay in [measured.events_within, measured.changes_within] {
        assert!(delay <= Time::from_millis(400), "{delay}");
    }
    Ok(())
}
