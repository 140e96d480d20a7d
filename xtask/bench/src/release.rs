//! Today's crates beside the release's. Each plays the arena in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use zoa_bench::ARENA;
use zoa_bench::work::{Done, Work};

use crate::table::{Proof, Side, Table};

/// The two must raise just as many events.
const SAME_EVENTS: Proof = Proof { repeats: 20, tolerance: 0.0 };

pub fn arena(table: &mut Table, today: &Path, released: Option<&Path>) -> Result<()> {
    for (fighters, count) in [(1000, "1,000"), (100_000, "100,000")] {
        let row = format!("a frame of the arena, with {count}");
        if let Some(released) = released {
            let sides: [Side<'_>; 2] = [
                ("ZOA", &|| frames(today, fighters)),
                ("the release", &|| frames(released, fighters)),
            ];
            table.race(&row, &sides, SAME_EVENTS, 1, 2.0)?;
        } else if table.wants(&row) {
            table.add([&row, "", "the release is not in this repository", "", "2×"], false);
        }
    }
    Ok(())
}

/// The process ends when its input does, as the work is dropped.
fn frames(program: &Path, fighters: usize) -> Result<Work> {
    let mut command = Command::new(program);
    command.args([ARENA, &fighters.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn()?;
    let mut requests = child.stdin.take().context("no input")?;
    let mut replies = BufReader::new(child.stdout.take().context("no output")?).lines();
    Ok(Box::new(move |times| {
        writeln!(requests, "{times}")?;
        let reply = replies.next().context("the arena has stopped")??;
        let (nanoseconds, events) = reply.split_once(' ').context("an unknown reply")?;
        let took = Duration::from_nanos(nanoseconds.parse()?);
        Ok(Done { took, result: events.parse::<f64>()? / times as f64 })
    }))
}
