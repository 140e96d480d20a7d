//! The rows that have no peer.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use zoa_bench::crowds;
use zoa_bench::work::{FRAMES, Work, repeated};

use crate::table::Table;
use crate::timing::{fastest, shown};

/// The seconds of one piece of work at each size.
pub fn times(
    row: &str,
    sizes: [usize; 2],
    make: impl Fn(usize) -> Result<Work>,
) -> Result<[f64; 2]> {
    let names = sizes.map(|size| size.to_string());
    let times = fastest(row, &mut [(&names[0], make(sizes[0])?), (&names[1], make(sizes[1])?)])?;
    Ok([times[0], times[1]])
}

pub fn at_most(
    table: &mut Table,
    row: &str,
    (ours, against): (String, String),
    ratio: f64,
    most: f64,
) {
    table.add(
        [row, &ours, &against, &format!("{ratio:.2}×"), &format!("at most {most}×")],
        ratio <= most,
    );
}

pub fn under(table: &mut Table, row: &str, time: f64, most: f64) {
    table.add([row, &shown(time), "", "", &format!("under {} ms", most * 1e3)], time < most);
}

pub fn crowd(table: &mut Table) -> Result<()> {
    if table.wants("crowd") {
        let seconds = times("crowd", [10_000, 100_000], crowds::crowd)?;
        let frames = seconds.map(|second| second / f64::from(FRAMES));
        under(table, "a frame of a crowd of 100,000", frames[1], 0.002);
        let (small, large) = (frames[0] / 1e4, frames[1] / 1e5);
        at_most(
            table,
            "an actor's frame in that crowd",
            (shown(large), format!("in 10,000: {}", shown(small))),
            large / small,
            2.0,
        );
    }
    Ok(())
}

pub fn clone(table: &mut Table) -> Result<()> {
    let row = "clone a world of 1,000";
    if table.wants(row) {
        under(table, row, fastest(row, &mut [("ZOA", crowds::clone()?)])?[0], 0.0005);
    }
    Ok(())
}

pub fn commands(table: &mut Table, zoa: &Path, paths: &[PathBuf]) -> Result<()> {
    for verb in ["check", "odds"]
        .into_iter()
        .filter(|verb| table.wants(&format!("zoa {verb}")))
        .collect::<Vec<_>>()
    {
        let names: Vec<_> = paths
            .iter()
            .map(|path| path.file_stem().unwrap_or_default().to_string_lossy())
            .collect();
        let works = names
            .iter()
            .zip(paths)
            .map(|(name, path)| Ok((&**name, running(zoa, verb, path.clone())?)));
        let times = fastest(verb, &mut works.collect::<Result<Vec<_>>>()?)?;
        let (name, time) =
            names.iter().zip(times).max_by(|a, b| a.1.total_cmp(&b.1)).context("no pack")?;
        under(
            table,
            &format!("zoa {verb}, on the slowest of {} packs ({name})", paths.len()),
            time,
            0.2,
        );
    }
    Ok(())
}

fn running(zoa: &Path, verb: &str, pack: PathBuf) -> Result<Work> {
    let mut command = Command::new(zoa);
    command.arg(verb).arg(&pack).stdout(Stdio::null()).stderr(Stdio::null());
    repeated(move |_| {
        // Reporting a pack's faults is work too, and ends with 1.
        ensure!(matches!(command.status()?.code(), Some(0 | 1)), "{command:?} failed");
        Ok(1.0)
    })
}

pub fn ten_times(table: &mut Table, name: &str, make: fn(usize) -> Result<Work>) -> Result<()> {
    let row = format!("{name} at ten times the size");
    if table.wants(&row) {
        let [small, large] = times(name, [1, 10], make)?;
        at_most(
            table,
            &row,
            (shown(large), format!("once: {}", shown(small))),
            large / small,
            12.0,
        );
    }
    Ok(())
}

pub fn memory(table: &mut Table) -> Result<()> {
    if !table.wants("memory") {
        return Ok(());
    }
    let counts = env::current_exe()?.with_file_name(format!("counts{}", env::consts::EXE_SUFFIX));
    let printed =
        String::from_utf8(Command::new(counts).stderr(Stdio::inherit()).output()?.stdout)?;
    let numbers = printed.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let ([allocations, of_500, of_20, in_arena, of_immortals, in_hits], peaks) =
        numbers.split_first_chunk().filter(|it| it.1.len() == 6).context("counting failed")?;

    for (work, count) in [
        ("a crowd's frames, reads and rolls", allocations),
        ("200 frames of the arena, with 1,000", in_arena),
        ("1,000 hits with mechanics", in_hits),
    ] {
        let row = format!("memory allocations in {work}");
        table.add([&row, &count.to_string(), "", "", "0"], *count == 0.0);
    }
    let row = "*memory allocations in those 200 frames, if nobody has died for an hour*";
    table.add([row, &of_immortals.to_string(), "", "", ""], true);
    let (ours, against) = (format!("{of_500} B"), format!("with 20: {of_20} B"));
    table.add(
        ["memory of an actor, with 500 stats", &ours, &against, "", "the same, under 1536 B"],
        of_500 == of_20 && *of_500 < 1536.0,
    );
    for (name, peak) in ["loading", "odds", "saving"].iter().zip(peaks.chunks(2)) {
        let sizes = (format!("{:.1} MB", peak[1] / 1e6), format!("once: {:.1} MB", peak[0] / 1e6));
        at_most(
            table,
            &format!("memory of {name} at ten times the size"),
            sizes,
            peak[1] / peak[0],
            12.0,
        );
    }
    Ok(())
}
