//! What one change costs among many, beside what it costs among few.

use anyhow::Result;
use zoa_bench::crowds;
use zoa_bench::piles::{self, Grouping, SHEETS};
use zoa_bench::work::FRAMES;

use crate::alone::{at_most, times};
use crate::table::{Proof, Side, Table};
use crate::timing::shown;

/// The first removal leaves the numbers that the bare loop sums.
const SAME_VALUE: Proof = Proof { repeats: 1, tolerance: 0.0 };

fn at_most_4(table: &mut Table, row: &str, [among_10, among_1000]: [f64; 2]) {
    let shown = (shown(among_1000), format!("among 10: {}", shown(among_10)));
    at_most(table, row, shown, among_1000 / among_10, 4.0);
}

fn for_the_record(table: &mut Table, row: &str, few: &str, [among_few, among_many]: [f64; 2]) {
    let (against, ratio) = (format!("among {few}: {}", shown(among_few)), among_many / among_few);
    table.add([row, &shown(among_many), &against, &format!("{ratio:.2}×"), ""], true);
}

pub fn on_one_actor(table: &mut Table) -> Result<()> {
    for (row, grouping) in [
        ("add a modifier among 1,000", Grouping::None),
        ("add a modifier among 1,000 in 10 groups", Grouping::Rising),
    ] {
        if table.wants(row) {
            let times = times(row, [10, 1000], |count| piles::adding(count, grouping))?;
            at_most_4(table, row, times.map(|time| time / SHEETS as f64));
        }
    }
    let row = "add one that outdoes the oldest among 1,000 in 10 groups";
    if table.wants(row) {
        for_the_record(table, row, "10", times(row, [10, 1000], piles::outdoing_the_oldest)?);
    }
    for (row, grouping) in [
        ("remove the oldest modifier among 1,000", Grouping::None),
        ("remove a group's strongest among 1,000 in 10 groups", Grouping::Falling),
    ] {
        let sides: [Side<'_>; 2] = [
            ("ZOA", &|| piles::removing(1000, grouping)),
            ("a bare loop", &|| piles::bare_loop(1000, grouping)),
        ];
        table.overhead(row, sides, SAME_VALUE, 2.0)?;
    }
    let each = |[of_10, of_1000]: [f64; 2]| [of_10 / 10.0, of_1000 / 1000.0];
    let row = "a second of a ticking instance among 1,000";
    if table.wants(row) {
        let times = times(row, [10, 1000], |count| crowds::instances(count as u32, &[]))?;
        at_most_4(table, row, each(times));
    }
    let row = "a second of a ticking instance among 1,000 that can be suppressed";
    if table.wants(row) {
        let times = times(row, [10, 1000], |count| crowds::instances(count as u32, &["calm"]))?;
        for_the_record(table, row, "10", each(times));
    }
    Ok(())
}

pub fn of_a_crowd(table: &mut Table) -> Result<()> {
    let row = "an actor's frame among 1,000,000";
    if table.wants(row) {
        let [small, large] = times(row, [1000, 1_000_000], crowds::crowd)?;
        let each = [small / f64::from(FRAMES) / 1e3, large / f64::from(FRAMES) / 1e6];
        for_the_record(table, row, "1,000", each);
    }
    Ok(())
}
