//! Prints the rows that count memory. They have a program of their own, since a counting allocator
//! would slow down whichever side allocates more.

use allocation_counter::{AllocationInfo, measure};
use anyhow::{Result, anyhow};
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

/// In ten seconds of the arena, but for replacing its dead, and in a thousand hits.
fn in_combat() -> Result<[u64; 2]> {
    let mut arena = Arena::new(ARENA.as_ref(), 1000).map_err(|error| anyhow!(error))?;
    let mut in_arena = 0;
    for _ in 0..200 {
        in_arena += measure(|| _ = arena.fight()).count_total;
        arena.replace_the_dead().map_err(|error| anyhow!(error))?;
    }
    let mut hit = hits::as_content()?;
    hit(10)?;
    Ok([in_arena, counted(&mut hit, 1000)?.count_total])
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
