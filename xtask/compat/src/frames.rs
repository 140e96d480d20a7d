//! Plays the arena for the benchmark: `frames PACK FIGHTERS WORK`.
//!
//! For each count that it reads, it does the work so many times, and prints the nanoseconds and a tally.

#[path = "../../../crates/zoa-content/tests/arena/fighters.rs"]
mod arena;

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, io};

use arena::{Arena, Outcome};
use zoa_world::HEALTH;

fn main() -> Outcome<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    let [pack, fighters, work] = args.as_slice() else {
        return Err("give a pack, a count and the work".into());
    };
    let work = match work.as_str() {
        "frames" => frames,
        "events" => events,
        "snapshots" => snapshots,
        _ => return Err("the work is `frames`, `events` or `snapshots`".into()),
    };
    let mut arena = Arena::new(pack.as_ref(), fighters.parse()?)?;
    for line in io::stdin().lines() {
        let (took, tally) = work(&mut arena, line?.parse()?)?;
        println!("{} {tally}", took.as_nanos());
    }
    Ok(())
}

/// It tallies their events.
fn frames(arena: &mut Arena, count: u64) -> Outcome<(Duration, usize)> {
    let (start, mut events) = (Instant::now(), 0);
    for _ in 0..count {
        events += arena.fight();
        arena.replace_the_dead()?;
    }
    Ok((start.elapsed(), events))
}

/// Only a part of a frame: writing its events, and reading the health of each actor that they are
/// about. The frame itself is not timed, and the reading is done in a copy of the world, which that has
/// not brought near. It tallies the same events.
fn events(arena: &mut Arena, count: u64) -> Outcome<(Duration, usize)> {
    let copy = arena.world.clone();
    // The low half of an id is its place, which passes from each fighter to the next.
    let by_place: Vec<_> = copy.actors().map(|actor| actor.id()).collect();
    let (mut copies, mut took, mut events) = (Vec::new(), Duration::ZERO, 0);
    let mut actors = Vec::new();
    for _ in 0..count {
        events += arena.fight();
        let start = Instant::now();
        copies.clear();
        // In batches, and a part of each actor at a time, so that many wait for memory together.
        for batch in arena.events.chunks(128) {
            actors.clear();
            for of_one_actor in batch.chunk_by(|a, b| a.actor == b.actor) {
                let place = of_one_actor[0].actor.0 as u32;
                actors.push(copy.actor(by_place[place as usize])?);
            }
            for actor in &actors {
                black_box(actor.resource(HEALTH));
            }
            copies.extend_from_slice(batch);
        }
        black_box(&copies);
        took += start.elapsed();
        arena.replace_the_dead()?;
    }
    Ok((took, events))
}

/// Each is taken over the last, after a frame that is not timed. It tallies their actors.
fn snapshots(arena: &mut Arena, count: u64) -> Outcome<(Duration, usize)> {
    let (mut snapshot, mut took, mut actors) = (arena.world.clone(), Duration::ZERO, 0);
    for _ in 0..count {
        frames(arena, 1)?;
        let start = Instant::now();
        snapshot.clone_from(&arena.world);
        black_box(arena.world.checksum());
        took += start.elapsed();
        actors += snapshot.actors().count();
    }
    Ok((took, actors))
}
