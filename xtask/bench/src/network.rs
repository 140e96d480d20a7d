//! What it takes to show the arena to a client. The link is simulated, so every run gives the same figures.

#[path = "../../../crates/zoa-content/tests/arena/bandwidth.rs"]
mod bandwidth;
#[path = "../../../crates/zoa-world/tests/promises/link.rs"]
mod link;

use anyhow::{Result, anyhow};
use zoa_bench::{ARENA, arena as fighters};
use zoa_world::{Detail, Time};

use crate::table::Table;

const SECONDS: u64 = 60;

pub fn bandwidth(table: &mut Table) -> Result<()> {
    let measure = |held_back: &[Detail]| {
        bandwidth::measure(ARENA.as_ref(), SECONDS, held_back).map_err(|error| anyhow!(error))
    };
    if !table.wants("network") {
        return Ok(());
    }
    let (all, less) = (measure(&[])?, measure(Detail::ALL)?);
    let mut add = |work: &str, found: String, target: &str, is_met: bool| {
        table.add([&format!("network: {work}"), &found, "", "", target], is_met);
    };
    let rate = |bytes: usize| format!("{:.1} kB/s", bytes as f64 / 1000.0);
    let (bytes, largest) = (all.bytes_a_second, all.largest_packet);
    add("100 fighters, to a client", rate(bytes), "at most 20 kB/s", bytes <= 20_000);
    add("the same, with every detail held back", rate(less.bytes_a_second), "", true);
    add("from the client", rate(all.bytes_back_a_second), "", true);
    add("the largest packet", format!("{largest} B"), "at most 1200 B", largest <= 1200);
    let missed = format!("{} of {}", all.events_missed, all.events);
    add("events missed", missed, "0", all.events_missed == 0);
    for (work, delay) in
        [("99% of events within", all.events_within), ("99% of changes within", all.changes_within)]
    {
        let shown = format!("{:.0} ms", delay.as_secs() * 1000.0);
        add(work, shown, "at most 400 ms", delay <= Time::from_millis(400));
    }
    Ok(())
}
