//! A change to a stat that has many modifiers. Putting the stat back as it was is not timed.

use std::collections::VecDeque;
use std::hint::black_box;

use anyhow::{Context, Result};
use zoa_world::stats::{ModifierHandle, ModifierTotals, StatId, StatModifier, StatSheet};

use crate::work::{Work, in_parts, repeated};

/// A piece of work changes so many sheets, so that reading the clock counts for little.
pub const SHEETS: usize = 32;

const BASE: f64 = 10.0;
const GROUPS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    None,
    /// In ten groups. Each modifier is stronger than those before it, and takes its group's lead.
    Rising,
    /// In ten groups. Each is weaker than those before it, so the oldest has a lead to hand on.
    Falling,
}

struct Pile {
    sheet: StatSheet,
    stat: StatId,
    grouping: Grouping,
    /// Oldest first.
    handles: VecDeque<ModifierHandle>,
    added: usize,
}

fn percent(number: usize, grouping: Grouping) -> f64 {
    match grouping {
        Grouping::None => (number % 100) as f64 / 1e3,
        Grouping::Rising => number as f64 / 1e3,
        Grouping::Falling => 1.0 / (number + 1) as f64,
    }
}

impl Pile {
    fn new(count: usize, grouping: Grouping) -> Result<Self> {
        let (mut sheet, stat) = (StatSheet::new(), StatId::new("armor"));
        sheet.set_base(&stat, BASE)?;
        let mut pile = Self { sheet, stat, grouping, handles: VecDeque::new(), added: 0 };
        for _ in 0..count {
            pile.add()?;
        }
        Ok(pile)
    }

    fn next_modifier(&self) -> StatModifier {
        let modifier = StatModifier::percent(&self.stat, percent(self.added, self.grouping));
        match self.grouping {
            Grouping::None => modifier,
            _ => modifier.in_group(format!("group_{}", self.added % GROUPS)),
        }
    }

    fn add(&mut self) -> Result<()> {
        self.handles.push_back(self.sheet.add_modifier(self.next_modifier())?);
        self.added += 1;
        Ok(())
    }

    fn remove_oldest(&mut self) -> Result<f64> {
        let handle = self.handles.pop_front().context("no modifier")?;
        _ = self.sheet.remove_modifier(handle).context("it had gone")?;
        self.value()
    }

    fn value(&self) -> Result<f64> {
        self.sheet.value(&self.stat).context("no stat")
    }
}

pub fn adding(count: usize, grouping: Grouping) -> Result<Work> {
    let mut piles: Vec<_> =
        (0..SHEETS).map(|_| Pile::new(count, grouping)).collect::<Result<_>>()?;
    let modifier = piles[0].next_modifier();
    in_parts(move |stopwatch| {
        stopwatch.time(|| {
            for pile in &mut piles {
                pile.handles.push_back(pile.sheet.add_modifier(modifier.clone())?);
            }
            anyhow::Ok(())
        })?;
        let value = piles[0].value();
        for pile in &mut piles {
            pile.sheet.remove_modifier(pile.handles.pop_back().context("no modifier")?);
        }
        value
    })
}

/// It outdoes the oldest in its group, which is the dearest: all the others are summed again.
pub fn outdoing_the_oldest(count: usize) -> Result<Work> {
    let mut pile = Pile::new(count, Grouping::Falling)?;
    let stronger = StatModifier::percent(&pile.stat, 2.0).in_group("group_0");
    in_parts(move |stopwatch| {
        let handle = stopwatch.time(|| pile.sheet.add_modifier(stronger.clone()))?;
        let value = pile.value();
        pile.sheet.remove_modifier(handle);
        value
    })
}

/// The oldest goes, which is the dearest: all the others are summed again. It gives the stat's value.
pub fn removing(count: usize, grouping: Grouping) -> Result<Work> {
    let mut pile = Pile::new(count + 1, grouping)?;
    in_parts(move |stopwatch| {
        let value = stopwatch.time(|| pile.remove_oldest());
        pile.add()?;
        value
    })
}

/// Sums as many flats, percents and mores in a row, and does nothing else. It gives the same value as the
/// first removal.
pub fn bare_loop(count: usize, grouping: Grouping) -> Result<Work> {
    let counts = |number: usize| grouping == Grouping::None || number <= GROUPS;
    let percent = |number| if counts(number) { percent(number, grouping) } else { 0.0 };
    let numbers: Vec<_> = (1..=count).map(|number| [0.0, percent(number), 1.0]).collect();
    repeated(move |_| {
        let mut totals = ModifierTotals::new();
        for [flat, percent, factor] in black_box(&numbers) {
            totals.flat += flat;
            totals.percent += percent;
            totals.more *= factor;
        }
        Ok(totals.apply(BASE))
    })
}
