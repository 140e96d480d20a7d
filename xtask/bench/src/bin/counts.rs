//! Prints the rows that count memory. They have a program of their own, since a counting allocator
//! would slow down whichever side allocates more.

use allocation_counter::{AllocationInfo, measure};
use anyhow::Result;
use zoa_bench::work::Work;
use zoa_bench::{content, crowds, loot, stats};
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
    for make in [content::loading, content::odds, content::saving] {
        for size in [1, 10] {
            println!("{}", counted(&mut make(size)?, 1)?.bytes_max);
        }
    }
    Ok(())
}
