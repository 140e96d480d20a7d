//! Which entries can make a difference to one award or entry, so that no others need be followed.

use std::collections::{BTreeMap, BTreeSet};

use crate::compiled::{Outcome, outcomes_below};
use crate::{AwardKind, LootRoller, LootTableMode};

/// What a walk counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Award(usize),
    /// A table, and a position in it.
    Entry(usize, usize),
    /// Every item, below a table that gives each at most once.
    UniqueItems,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    /// What it gives matters.
    pub(super) leads: bool,
    /// Whether it wins matters, if only because another then does not.
    pub(super) is_followed: bool,
}

pub(super) struct Focus {
    /// For each entry of each table that has one which leads.
    pub(super) roles: BTreeMap<usize, Vec<Role>>,
    /// What finding those has cost.
    pub(super) work: u64,
}

impl Focus {
    /// It recurses no deeper than the depth limit, since a table with trouble never gets here.
    pub(super) fn new<I>(roller: &LootRoller<I>, root: usize, target: Target) -> Self {
        let is_item = |outcome: &Outcome| matches!(outcome, Outcome::Award(it) if roller.awards[*it].0 == AwardKind::Item);
        let items_below = |table| outcomes_below(&roller.tables, table).into_iter().filter(is_item);
        let mut wanted: BTreeSet<_> = match target {
            Target::Award(award) => [Outcome::Award(award)].into(),
            Target::Entry(..) => BTreeSet::new(),
            Target::UniqueItems => items_below(root).collect(),
        };
        let mut work = 0;
        loop {
            let mut search = Search { roller, target, wanted: &wanted, roles: BTreeMap::new() };
            search.leads(root);
            work += search.roles.keys().map(|it| roller.tables[*it].rows.len() as u64).sum::<u64>();
            let roles: BTreeMap<_, _> =
                search.roles.into_iter().filter_map(|(table, it)| Some((table, it?))).collect();

            // What starts a followed count again matters too, and so does all that a unique table gives.
            let known = wanted.len();
            for (&table, roles) in &roles {
                let compiled = &roller.tables[table];
                let resets = compiled.resets.iter().filter(|reset| roles[reset.entry].is_followed);
                wanted.extend(resets.filter_map(|reset| reset.by));
                if compiled.rules.unique {
                    wanted.extend(items_below(table));
                }
            }
            if wanted.len() == known {
                return Self { roles, work };
            }
        }
    }
}

struct Search<'a, I> {
    roller: &'a LootRoller<I>,
    target: Target,
    wanted: &'a BTreeSet<Outcome>,
    /// `None` for a table in which nothing leads.
    roles: BTreeMap<usize, Option<Vec<Role>>>,
}

impl<I> Search<'_, I> {
    fn leads(&mut self, table: usize) -> bool {
        if let Some(known) = self.roles.get(&table) {
            return known.is_some();
        }
        let compiled = &self.roller.tables[table];
        let mut leading = Vec::new();
        for (entry, row) in compiled.rows.iter().enumerate() {
            let leads_below = matches!(row.outcome, Outcome::Table(below) if self.leads(below));
            let is_target = self.target == Target::Entry(table, entry);
            leading.push(leads_below || is_target || self.wanted.contains(&row.outcome));
        }
        let last = leading.iter().rposition(|leads| *leads);
        let roles = last.map(|last| {
            let role = |(entry, leads): (usize, &bool)| {
                let gets_in_the_way = match compiled.table.mode {
                    LootTableMode::Independent => false,
                    LootTableMode::First => entry < last,
                    _ => compiled.rows[entry].key.is_some() || !compiled.table.duplicates,
                };
                Role { leads: *leads, is_followed: *leads || gets_in_the_way }
            };
            leading.iter().enumerate().map(role).collect()
        });
        self.roles.insert(table, roles);
        last.is_some()
    }
}
