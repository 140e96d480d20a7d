//! Finding faults without rolling.

use std::collections::HashSet;

use crate::compiled::{Compiled, Outcome};
use crate::{Count, LootEntry, LootEntryKind, LootFault, LootId, LootProblem, MAX_STEPS};

const DEPTH_LIMIT: usize = 64;

pub(crate) fn faults<I: LootId>(tables: &[Compiled<I>], max_depth: usize) -> Vec<LootFault> {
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
        for (index, (entry, outcome)) in
            compiled.table.entries.iter().zip(&compiled.outcomes).enumerate()
        {
            let weighs = compiled.table.mode.uses_weights();
            check_entry(entry, *outcome, weighs, |key, problem| {
                report(Some(index), Some(key), problem)
            });
        }
    }
    Nesting::new(tables, max_depth, &mut faults).check();
    faults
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

fn check_entry<I>(
    entry: &LootEntry<I>,
    outcome: Outcome,
    weighs: bool,
    mut report: impl FnMut(&'static str, LootProblem),
) {
    match (&entry.kind, outcome) {
        (LootEntryKind::Table(id), Outcome::Broken) if !LootId::is_empty(id) => {
            report("table", LootProblem::UnknownTable(id.clone()));
        }
        (LootEntryKind::Table(_), Outcome::Broken) => report("table", LootProblem::EmptyId),
        (LootEntryKind::Item(_), Outcome::Broken) => report("item", LootProblem::EmptyId),
        (LootEntryKind::Currency(_), Outcome::Broken) => report("currency", LootProblem::EmptyId),
        _ => {}
    }
    for (key, value, allowed, range) in [
        ("weight", entry.weight, 0.0..=f64::MAX, "a finite number from 0 up"),
        ("chance", entry.chance, 0.0..=1.0, "from 0 to 1"),
        ("luck", entry.luck, f64::MIN..=f64::MAX, "a finite number"),
    ] {
        if !allowed.contains(&value) {
            report(key, LootProblem::OutOfRange { range, value });
        } else if value != 1.0 && key == if weighs { "chance" } else { "weight" } {
            report(key, LootProblem::Unused(if weighs { "weight" } else { "chance" }));
        }
    }
    if is_backwards(entry.quantity) {
        report("quantity", LootProblem::Backwards(entry.quantity));
    } else if entry.quantity == Count::Exactly(0) && outcome != Outcome::Nothing {
        report("quantity", LootProblem::ZeroQuantity);
    }
}

#[derive(Clone, Copy)]
enum Mark {
    New,
    /// At this position of the stack.
    Open(usize),
    /// How many tables lie below it, and the most steps that one visit takes.
    Done {
        depth: usize,
        steps: u64,
    },
}

/// A walk through the tables, each once, with its own stack because a faulty chain may be very deep.
struct Nesting<'a, I> {
    tables: &'a [Compiled<I>],
    max_depth: usize,
    marks: Vec<Mark>,
    faults: &'a mut Vec<LootFault>,
}

impl<'a, I> Nesting<'a, I> {
    fn new(tables: &'a [Compiled<I>], max_depth: usize, faults: &'a mut Vec<LootFault>) -> Self {
        Self {
            tables,
            max_depth: max_depth.min(DEPTH_LIMIT),
            marks: vec![Mark::New; tables.len()],
            faults,
        }
    }

    fn check(mut self) {
        let (tables, mut stack) = (self.tables, Vec::new());
        for root in 0..tables.len() {
            if let Mark::New = self.marks[root] {
                self.marks[root] = Mark::Open(0);
                stack.push((root, 0));
            }
            while let Some((table, next)) = stack.last_mut() {
                let (table, entry) = (*table, *next);
                *next += 1;
                match tables[table].outcomes.get(entry) {
                    None => {
                        self.finish(table);
                        stack.pop();
                    }
                    Some(&Outcome::Table(below)) => match self.marks[below] {
                        Mark::New => {
                            self.marks[below] = Mark::Open(stack.len());
                            stack.push((below, 0));
                        }
                        Mark::Open(start) => {
                            let round =
                                stack[start..].iter().map(|(table, _)| *table).take(DEPTH_LIMIT);
                            let way = [table]
                                .into_iter()
                                .chain(round)
                                .map(|it| tables[it].id.to_string());
                            let problem = LootProblem::Cycle(way.collect());
                            self.faults.push(fault(
                                &tables[table],
                                Some(entry),
                                Some("table"),
                                problem,
                            ));
                        }
                        Mark::Done { .. } => {}
                    },
                    Some(_) => {}
                }
            }
        }
    }

    /// Measures a table whose nested ones are measured. A limit is reported where it is first passed.
    fn finish(&mut self, index: usize) {
        let compiled = &self.tables[index];
        let (table, mut depth, mut costs) = (&compiled.table, 0, Vec::new());
        for (entry, outcome) in table.entries.iter().zip(&compiled.outcomes) {
            if let Outcome::Table(below) = outcome
                && let Mark::Done { depth: deeper, steps } = self.marks[*below]
            {
                depth = depth.max(deeper + 1);
                costs.push(steps.saturating_mul(entry.quantity_bounds().1));
            }
        }
        let (mut rolls, entries) = (table.rolls.bounds().1, table.entries.len() as u64);
        let weighs = table.mode.uses_weights();
        if weighs && !table.duplicates && !compiled.outcomes.contains(&Outcome::Nothing) {
            rolls = rolls.min(entries + 1);
        }
        let all = costs.iter().copied().fold(0, u64::saturating_add);
        let each_roll = if weighs { costs.into_iter().max().unwrap_or(0) } else { all };
        let nested =
            rolls.saturating_mul(each_roll).min(if table.duplicates { u64::MAX } else { all });
        let own = rolls.saturating_mul(if weighs { entries.min(1) } else { entries });
        let mut steps = own.saturating_add(nested).max(1);

        if depth == self.max_depth + 1 {
            self.faults.push(fault(compiled, None, None, LootProblem::TooDeep(self.max_depth)));
        }
        if steps > MAX_STEPS {
            self.faults.push(fault(
                compiled,
                None,
                (own > MAX_STEPS).then_some("rolls"),
                LootProblem::TooLong,
            ));
            steps = 1;
        }
        self.marks[index] = Mark::Done { depth, steps };
    }
}
