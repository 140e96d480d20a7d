//! Today's crates beside the release's. Each plays the arena in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use zoa_bench::ARENA;
use zoa_bench::work::{Done, Work};

use crate::table::{Proof, Side, Table};

/// The two must raise just as many events, or keep just as many actors.
const SAME_TALLY: Proof = Proof { repeats: 20, tolerance: 0.0 };

pub fn arena(table: &mut Table, today: &Path, released: Option<&Path>) -> Result<()> {
    for (row, fighters, work, target) in [
        ("a frame of the arena, with 1,000", 1000, "frames", 2.0),
        ("a frame of the arena, with 100,000", 100_000, "frames", 2.0),
        ("a snapshot and a checksum of the arena, with 1,000", 1000, "snapshots", 3.0),
    ] {
        if let Some(released) = released {
            let sides: [Side<'_>; 2] = [
                ("ZOA", &|| playing(today, fighters, work)),
                ("the release", &|| playing(released, fighters, work)),
            ];
            table.race(row, &sides, SAME_TALLY, 1, target)?;
            if work == "frames" {
                let least: Side<'_> = ("that part", &|| playing(today, fighters, "events"));
                let row = format!("{row}: only its events");
                table.bound(&row, [least, sides[1]], Some(SAME_TALLY), 1)?;
            }
        } else if table.wants(row) {
            let target = format!("{target}×");
            table.add([row, "", "the release is not in this repository", "", &target], false);
        }
    }
    Ok(())
}

/// The process ends when its input does, as the work is dropped.
fn playing(program: &Path, fighters: usize, work: &str) -> Result<Work> {
    let mut command = Command::new(program);
    command.args([ARENA, &fighters.to_string(), work]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn()?;
    let mut requests = child.stdin.take().context("no input")?;
    let mut replies = BufReader::new(child.stdout.take().context("no output")?).lines();
    Ok(Box::new(move |times| {
        writeln!(requests, "{times}")?;
        let reply = replies.next().context("the arena has stopped")??;
        let (nanoseconds, tally) = reply.split_once(' ').context("an unknown reply")?;
        let took = Duration::from_nanos(nanoseconds.parse()?);
        Ok(Done { took, result: tally.parse::<f64>()? / times as f64 })
    }))
}
