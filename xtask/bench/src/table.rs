//! The rows that have been measured.

use anyhow::{Result, ensure};
use zoa_bench::work::Work;

use crate::timing::{fastest, shown};

/// Makes one side of a row afresh.
pub type Side<'a> = (&'a str, &'a dyn Fn() -> Result<Work>);

/// How two sides are shown to compute the same thing.
#[derive(Clone, Copy)]
pub struct Proof {
    pub repeats: u64,
    /// How far their results may lie apart, as a part of ZOA's.
    pub tolerance: f64,
}

/// Its work, ZOA's figure, the other side's, their ratio, its target and its verdict.
pub type Row = [String; 6];

pub struct Table {
    filter: String,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn new(filter: String) -> Self {
        Self { filter, rows: Vec::new() }
    }

    pub fn wants(&self, row: &str) -> bool {
        row.contains(&self.filter)
    }

    /// A row with an empty target is only for the record.
    pub fn add(&mut self, [work, ours, against, ratio, target]: [&str; 5], is_met: bool) {
        let verdict = if target.is_empty() {
            ""
        } else if is_met {
            "met"
        } else {
            "MISSED"
        };
        self.rows.push([work, ours, against, ratio, target, verdict].map(String::from));
    }

    /// Holds ZOA, which is the first side, against the fastest of the others. Times are shown for one
    /// of the `parts` of a piece of work.
    pub fn race(
        &mut self,
        row: &str,
        sides: &[Side<'_>],
        proof: Proof,
        parts: usize,
        target: f64,
    ) -> Result<()> {
        if !self.wants(row) {
            return Ok(());
        }
        let times: Vec<_> = proven_times(row, sides, Some(proof))?
            .into_iter()
            .map(|time| time / parts as f64)
            .collect();
        let peer = (1..sides.len()).min_by(|a, b| times[*a].total_cmp(&times[*b])).unwrap_or(0);
        let (ratio, against) =
            (times[peer] / times[0], format!("{}: {}", sides[peer].0, shown(times[peer])));
        self.add(
            [row, &shown(times[0]), &against, &format!("{ratio:.2}×"), &format!("{target}×")],
            ratio >= target,
        );
        Ok(())
    }

    /// A row with no target, for some work with a part of its cost left out.
    pub fn bound(
        &mut self,
        row: &str,
        sides: [Side<'_>; 2],
        proof: Option<Proof>,
        parts: usize,
    ) -> Result<()> {
        if !self.wants(row) {
            return Ok(());
        }
        let times = proven_times(row, &sides, proof)?;
        let [least, peer] = [times[0], times[1]].map(|time| time / parts as f64);
        let (ratio, against) = (peer / least, format!("{}: {}", sides[1].0, shown(peer)));
        self.add([&format!("*{row}*"), &shown(least), &against, &format!("{ratio:.2}×"), ""], true);
        Ok(())
    }

    /// Holds the first side's time to at most so many times the second's.
    pub fn overhead(
        &mut self,
        row: &str,
        sides: [Side<'_>; 2],
        proof: Proof,
        most: f64,
    ) -> Result<()> {
        if !self.wants(row) {
            return Ok(());
        }
        let times = proven_times(row, &sides, Some(proof))?;
        let (ratio, against) =
            (times[0] / times[1], format!("{}: {}", sides[1].0, shown(times[1])));
        let target = format!("at most {most}×");
        self.add(
            [row, &shown(times[0]), &against, &format!("{ratio:.2}×"), &target],
            ratio <= most,
        );
        Ok(())
    }

    /// As [`bound`](Self::bound), for a row whose target says "at most".
    pub fn least_overhead(&mut self, row: &str, sides: [Side<'_>; 2], proof: Proof) -> Result<()> {
        if !self.wants(row) {
            return Ok(());
        }
        let times = proven_times(row, &sides, Some(proof))?;
        let against = format!("{}: {}", sides[1].0, shown(times[1]));
        let ratio = format!("{:.2}×", times[0] / times[1]);
        self.add([&format!("*{row}*"), &shown(times[0]), &against, &ratio, ""], true);
        Ok(())
    }

    /// Prints it as Markdown, and says whether every target was met.
    pub fn print(&self) -> bool {
        let heading = ["Work", "ZOA", "Against", "Ratio", "Target", ""].map(String::from);
        let width = |column: usize| {
            let cells = self.rows.iter().chain([&heading]).map(|row| &row[column]);
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let rule = [0, 1, 2, 3, 4, 5].map(|column| "-".repeat(width(column)));
        println!();
        for row in [&heading, &rule].into_iter().chain(&self.rows) {
            let cells: Vec<_> =
                (0..6).map(|column| format!("{:1$}", row[column], width(column))).collect();
            println!("| {} |", cells.join(" | "));
        }
        let count = |verdict| self.rows.iter().filter(|[.., own]| own == verdict).count();
        let (met, missed) = (count("met"), count("MISSED"));
        println!("\n{met} of {} targets met", met + missed);
        missed == 0
    }
}

/// Each side's seconds for one piece of work, once all have computed the same, if they should.
fn proven_times(row: &str, sides: &[Side<'_>], proof: Option<Proof>) -> Result<Vec<f64>> {
    let (mut works, mut expected) = (Vec::new(), None);
    for (name, make) in sides {
        let mut work = make()?;
        if let Some(proof) = proof {
            let found = work(proof.repeats)?.result;
            let expected: f64 = *expected.get_or_insert(found);
            let agrees = found != 0.0 && (found - expected).abs() <= proof.tolerance * expected;
            ensure!(agrees, "{row}: {name} computed {found}, and ZOA {expected}");
        }
        works.push((*name, work));
    }
    fastest(row, &mut works)
}
