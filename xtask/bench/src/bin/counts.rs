//! Prints the rows that count memory. They have a program of their own, since a counting allocator
//! would slow down whichever side allocates more.

use std::fs;
use std::path::Path;

use allocation_counter::{AllocationInfo, measure};
use anyhow::{Result, anyhow, ensure};
use zoa_bench::arena::Arena;
use zoa_bench::work::Work;
use zoa_bench::{ARENA, content, crowds, hits, loot, stats};
use zoa_world::{Actor, ActorId};

fn counted(work: &mut Work, times: u64) -> Result<AllocationInfo> {
    let mut done = Ok(());
    let info = measure(|| done = work(times).map(drop));
    done.map(|()| info)
}

fn actor_bytes(stats: usize) -> Result<i64> {
    let ((rules, spawn), mut actor) = (crowds::typical(stats)?, None);
    let info = measure(|| {
        actor = Some(Actor::spawn(&rules, ActorId(0), &spawn, &mut Vec::new()).map(Box::new))
    });
    actor.transpose()?;
    Ok(info.bytes_current)
}

/// In ten seconds of an arena, after so many more frames. Replacing its dead is not counted.
fn in_arena(pack: &Path, frames_before: usize) -> Result<u64> {
    let mut arena = Arena::new(pack, 1000).map_err(|error| anyhow!(error))?;
    let mut allocations = 0;
    for frame in 0..frames_before + 200 {
        let counted = measure(|| _ = arena.fight()).count_total;
        allocations += if frame < frames_before { 0 } else { counted };
        arena.replace_the_dead().map_err(|error| anyhow!(error))?;
    }
    Ok(allocations)
}

/// In the arena, in one whose fighters have lived for an hour, and in a thousand hits.
fn in_combat() -> Result<[u64; 3]> {
    let (mortal, folder) = (fs::read_to_string(ARENA)?, tempfile::tempdir()?);
    let immortal = mortal.replace("health = { max = 100,", "health = { max = 1e9,");
    ensure!(immortal != mortal, "the arena's health is not where it was");
    let immortal_pack = folder.path().join("pack.toml");
    fs::write(&immortal_pack, immortal)?;

    let mut hit = hits::as_content()?;
    hit(10)?;
    let in_hits = counted(&mut hit, 1000)?.count_total;
    Ok([in_arena(ARENA.as_ref(), 0)?, in_arena(&immortal_pack, 3600 * 20)?, in_hits])
}

fn main() -> Result<()> {
    let mut allocations = 0;
    for (mut work, times) in
        [(crowds::crowd(100_000)?, 5), (stats::read()?, 1000), (loot::nested()?, 1000)]
    {
        // Once first, for buffers to reach their size.
        work(times)?;
        allocations += counted(&mut work, times)?.count_total;
    }
    println!("{allocations}\n{}\n{}", actor_bytes(500)?, actor_bytes(20)?);
    in_combat()?.iter().for_each(|count| println!("{count}"));
    for make in [content::loading, content::odds, content::saving] {
        for size in [1, 10] {
            println!("{}", counted(&mut make(size)?, 1)?.bytes_max);
        }
    }
    Ok(())
}
