//! What can be wrong with tables inside tables. Each is visited once, with a stack of our own,
//! because a faulty chain may be very deep.

use super::{DEPTH_LIMIT, entries, fault};
use crate::compiled::{Compiled, Outcome};
use crate::{LootFault, LootProblem, LootTableMode, LootWarning, MAX_STEPS};

#[derive(Clone)]
enum Mark {
    New,
    /// At this position of the stack.
    Open(usize),
    Done(Measure),
}

#[derive(Clone, Default)]
struct Measure {
    /// How many tables lie below it.
    depth: usize,
    /// The most picks and tests that one visit takes.
    steps: u64,
    may_award: bool,
    trouble: Option<LootWarning>,
}

pub(super) fn check<I>(
    tables: &[Compiled<I>],
    max_depth: usize,
    faults: &mut Vec<LootFault>,
) -> Vec<Option<LootWarning>> {
    let (mut marks, mut stack) = (vec![Mark::New; tables.len()], Vec::new());
    for root in 0..tables.len() {
        if let Mark::New = marks[root] {
            marks[root] = Mark::Open(0);
            stack.push((root, 0));
        }
        while let Some((table, next)) = stack.last_mut() {
            let (table, entry) = (*table, *next);
            *next += 1;
            let Some(row) = tables[table].rows.get(entry) else {
                marks[table] = Mark::Done(measure(tables, table, &marks, max_depth, faults));
                stack.pop();
                continue;
            };
            let Outcome::Table(below) = row.outcome else { continue };
            match marks[below] {
                Mark::New => {
                    marks[below] = Mark::Open(stack.len());
                    stack.push((below, 0));
                }
                Mark::Open(start) => {
                    let round = stack[start..].iter().map(|(table, _)| *table).take(DEPTH_LIMIT);
                    let way = [table].into_iter().chain(round).map(|it| tables[it].id.to_string());
                    faults.push(fault(
                        &tables[table],
                        Some(entry),
                        Some("table"),
                        LootProblem::Cycle(way.collect()),
                    ));
                }
                Mark::Done(_) => {}
            }
        }
    }
    marks
        .into_iter()
        .map(|mark| if let Mark::Done(measure) = mark { measure.trouble } else { None })
        .collect()
}

/// Measures a table whose nested ones are measured. A limit is reported where it is first passed.
fn measure<I>(
    tables: &[Compiled<I>],
    index: usize,
    marks: &[Mark],
    max_depth: usize,
    faults: &mut Vec<LootFault>,
) -> Measure {
    let (compiled, mut own, mut costs) = (&tables[index], Measure::default(), Vec::new());
    let table = &compiled.table;
    for ((entry, row), hopeless) in
        table.entries.iter().zip(&compiled.rows).zip(entries::why_never(table))
    {
        let most = entry.quantity_bounds().1;
        // What is reported as broken gets the benefit of the doubt.
        let mut may_award = row.outcome != Outcome::Nothing;
        if let Outcome::Table(below) = row.outcome {
            if let Mark::Done(measure) = &marks[below] {
                own.depth = own.depth.max(measure.depth + 1);
                own.trouble = own.trouble.or_else(|| measure.trouble.clone());
                may_award = measure.may_award;
                costs.push(measure.steps.saturating_mul(most));
            } else {
                own.trouble = Some(LootWarning::Cycle(tables[below].id.clone()));
            }
        }
        own.may_award |= may_award && hopeless.is_none() && most > 0 && table.rolls.bounds().1 > 0;
    }
    let (direct, nested) = steps(compiled, &costs);
    own.steps = direct.saturating_add(nested).max(1);

    if !own.may_award {
        faults.push(fault(compiled, None, None, LootProblem::NeverAwards));
    }
    if own.depth == max_depth + 1 {
        faults.push(fault(compiled, None, None, LootProblem::TooDeep(max_depth)));
        own.trouble = own.trouble.or_else(|| Some(LootWarning::TooDeep(compiled.id.clone())));
    }
    if own.steps > MAX_STEPS {
        faults.push(fault(
            compiled,
            None,
            (direct > MAX_STEPS).then_some("rolls"),
            LootProblem::TooLong,
        ));
        own.trouble = own.trouble.or_else(|| Some(LootWarning::TooLong(compiled.id.clone())));
        own.steps = 1;
    }
    own
}

/// The most steps of one visit: the table's own, and those of the tables that cost so much each.
fn steps<I>(compiled: &Compiled<I>, costs: &[u64]) -> (u64, u64) {
    let table = &compiled.table;
    let (mut rolls, entries, weighs) =
        (table.rolls.bounds().1, table.entries.len() as u64, table.mode.uses_weights());
    if weighs
        && !table.duplicates
        && compiled.rows.iter().all(|row| row.outcome != Outcome::Nothing)
    {
        rolls = rolls.min(entries + 1);
    }
    let all = costs.iter().copied().fold(0, u64::saturating_add);
    let each_roll = if table.mode == LootTableMode::Independent {
        all
    } else {
        costs.iter().copied().max().unwrap_or(0)
    };
    let nested = rolls.saturating_mul(each_roll).min(if table.duplicates { u64::MAX } else { all });
    (rolls.saturating_mul(if weighs { entries.min(1) } else { entries }), nested)
}
