//! Finding faults without rolling.

mod entries;
mod nesting;
mod table_rules;

use std::collections::HashSet;

use crate::compiled::Compiled;
use crate::{Count, LootFault, LootId, LootProblem, LootWarning};

const DEPTH_LIMIT: usize = 64;

/// Every fault, and for each table the first cycle or limit that a roll of it can run into.
pub(crate) fn check<I: LootId>(
    tables: &[Compiled<I>],
    max_depth: usize,
) -> (Vec<LootFault>, Vec<Option<LootWarning>>) {
    let mut faults = Vec::new();
    if max_depth > DEPTH_LIMIT {
        let problem =
            LootProblem::OutOfRange { range: "within the limit of 64", value: max_depth as f64 };
        faults.push(LootFault { table: None, entry: None, key: Some("max_depth"), problem });
    }
    let mut seen = HashSet::new();
    for compiled in tables {
        let mut report = |entry, key, problem| faults.push(fault(compiled, entry, key, problem));
        if !seen.insert(&compiled.id) {
            report(None, None, LootProblem::DefinedTwice);
        }
        if is_backwards(compiled.table.rolls) {
            report(None, Some("rolls"), LootProblem::Backwards(compiled.table.rolls));
        }
        for (index, hopeless) in entries::why_never(&compiled.table).enumerate() {
            entries::check(compiled, index, |key, problem| report(Some(index), Some(key), problem));
            if let Some((key, why)) = hopeless {
                report(Some(index), key, LootProblem::NeverWins(why));
            }
        }
    }
    table_rules::check(tables, &mut faults);
    let troubles = nesting::check(tables, max_depth.min(DEPTH_LIMIT), &mut faults);
    (faults, troubles)
}

fn fault<I>(
    at: &Compiled<I>,
    entry: Option<usize>,
    key: Option<&'static str>,
    problem: LootProblem,
) -> LootFault {
    LootFault { table: Some(at.id.to_string()), entry, key, problem }
}

fn is_backwards(count: Count) -> bool {
    count.bounds().0 > count.bounds().1
}
