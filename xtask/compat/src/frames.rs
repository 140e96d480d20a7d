//! Plays the arena for the benchmark: `frames PACK FIGHTERS`.
//!
//! For each count that it reads, it plays so many frames, and prints their nanoseconds and their events.

mod arena;

use std::time::Instant;
use std::{env, io};

use arena::{Arena, Outcome};

fn main() -> Outcome<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    let [pack, fighters] = args.as_slice() else { return Err("give a pack and a count".into()) };
    let mut arena = Arena::new(pack.as_ref(), fighters.parse()?)?;
    for line in io::stdin().lines() {
        let frames: u64 = line?.parse()?;
        let (start, mut events) = (Instant::now(), 0);
        for _ in 0..frames {
            events += arena.fight();
            arena.replace_the_dead()?;
        }
        println!("{} {events}", start.elapsed().as_nanos());
    }
    Ok(())
}
