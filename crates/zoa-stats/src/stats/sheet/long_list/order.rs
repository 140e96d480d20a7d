//! The modifiers of one order of a long list, with their running totals.

use std::ops::Range;

use super::group::Group;
use crate::stats::formula::{Share, apply_unpooled};
use crate::stats::groups::{Leaders, SCANNED};
use crate::stats::sheet::{Held, Owner};
use crate::{Change, IdMap, ModifierTotals, StatModifier, Time, kind};

#[derive(Debug)]
pub(super) struct Order {
    number: i32,
    /// By owner. One that has gone leaves a gap with no copies, so that the rest need not move.
    held: Vec<Held>,
    /// One for each of those.
    summands: Vec<Summand>,
    gaps: usize,
    /// The positions of the steps and the overrides, lowest first.
    unpooled: Vec<usize>,
    groups: IdMap<kind::Group, Group>,
    /// The totals from this position on are out of date. Between calls, none is.
    stale_from: usize,
}

crate::clone_reusing_buffers!(Order { number, held, summands, gaps, unpooled, groups, stale_from });

#[derive(Debug, Clone, Copy)]
struct Summand {
    share: Share,
    /// Of this and all before it.
    totals: ModifierTotals,
}

impl Order {
    pub(super) fn new(number: i32) -> Self {
        Self {
            number,
            held: Vec::new(),
            summands: Vec::new(),
            gaps: 0,
            unpooled: Vec::new(),
            groups: IdMap::new(),
            stale_from: usize::MAX,
        }
    }

    pub(super) fn number(&self) -> i32 {
        self.number
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Held> + Clone {
        self.held.iter().filter(|held| !is_gap(held))
    }

    pub(super) fn of_owner(&self, owner: Owner) -> impl Iterator<Item = &Held> {
        self.held[self.positions_of(owner)].iter().filter(|held| !is_gap(held))
    }

    fn positions_of(&self, owner: Owner) -> Range<usize> {
        let end = self.position_after(owner);
        let own = self.held[..end].iter().rev().take_while(|held| held.owner() == owner);
        end - own.count()..end
    }

    fn position_after(&self, owner: Owner) -> usize {
        if self.held.last().is_none_or(|last| last.owner() <= owner) {
            return self.held.len();
        }
        self.held.partition_point(|held| held.owner() <= owner)
    }

    pub(super) fn apply(&self, start: f64) -> f64 {
        let value = self.summands.last().map_or(start, |last| last.totals.apply(start));
        let unpooled = self.unpooled.iter().map(|position| self.held[*position].scaled());
        apply_unpooled(value, unpooled, |_, _, _| {})
    }

    pub(super) fn insert(&mut self, held: Held) {
        let share = match held.modifier.change {
            Change::Pooled { flat, percent, more, group: None } => {
                Share::new([flat, percent, more], held.terms.scale, held.terms.count)
            }
            _ => Share::NONE,
        };
        let position = self.place(held, Summand { share, totals: ModifierTotals::new() });
        self.stale_from = position;
        if !is_pooled(&self.held[position]) {
            self.unpooled.insert(self.unpooled.partition_point(|it| *it < position), position);
        }

        if let Some((id, parts)) = self.held[position].scaled().grouped() {
            let index = self.groups.position(id);
            let index =
                index.unwrap_or_else(|| self.groups.insert_new(id.clone(), Group::default()));
            let group = self.groups.at_mut(index);
            let before = group.leaders;
            group.add(position, parts);
            let after = group.leaders;
            if after != before {
                for member in before.positions().chain([position]) {
                    self.set_share(member, &after);
                }
            }
        }
        self.sum_again();
    }

    /// Gives the position that it took.
    fn place(&mut self, held: Held, summand: Summand) -> usize {
        let position = self.position_after(held.owner());
        if let Some(gap) = position.checked_sub(1).filter(|before| is_gap(&self.held[*before])) {
            self.held[gap] = held;
            self.summands[gap] = summand;
            self.gaps -= 1;
            return gap;
        }
        if position < self.held.len() {
            for (_, group) in self.groups.iter_mut() {
                group.make_room_at(position);
            }
            for later in self.unpooled.iter_mut().filter(|it| **it >= position) {
                *later += 1;
            }
        }
        self.held.insert(position, held);
        self.summands.insert(position, summand);
        position
    }

    /// Lets a member of a group count for the parts in which it leads.
    fn set_share(&mut self, position: usize, leaders: &Leaders) {
        let share = Share::new(leaders.parts_of(position), 1.0, 1);
        if self.summands[position].share != share {
            self.summands[position].share = share;
            self.stale_from = self.stale_from.min(position);
        }
    }

    /// Takes out the last modifier of an owner, and gives it with its end.
    pub(super) fn take(&mut self, owner: Owner) -> Option<(StatModifier, Time)> {
        let position = self.positions_of(owner).rfind(|it| !is_gap(&self.held[*it]))?;
        let ends = self.held[position].terms.ends;
        let modifier = self.leave_gap(position);
        self.end_removals();
        Some((modifier, ends))
    }

    /// Says how many went.
    pub(super) fn remove_where(&mut self, goes: impl Fn(&Held) -> bool) -> usize {
        let mut removed = 0;
        for position in 0..self.held.len() {
            if !is_gap(&self.held[position]) && goes(&self.held[position]) {
                _ = self.leave_gap(position);
                removed += 1;
            }
        }
        if removed > 0 {
            self.end_removals();
        }
        removed
    }

    fn leave_gap(&mut self, position: usize) -> StatModifier {
        if let Some((id, _)) = self.held[position].scaled().grouped()
            && let Some(group) = self.groups.get_mut(id)
        {
            group.remove(position);
        }
        let summand = &mut self.summands[position];
        if summand.share != Share::NONE {
            summand.share = Share::NONE;
            self.stale_from = self.stale_from.min(position);
        }
        if let Ok(index) = self.unpooled.binary_search(&position) {
            self.unpooled.remove(index);
        }
        let held = &mut self.held[position];
        self.gaps += 1;
        held.terms.count = 0;
        std::mem::take(&mut held.modifier)
    }

    fn end_removals(&mut self) {
        while self.held.pop_if(|last| is_gap(last)).is_some() {
            self.summands.pop();
            self.gaps -= 1;
        }
        // Taking a member out never costs another its lead, so only the new leaders' shares change.
        for index in 0..self.groups.len() {
            if self.groups.at_mut(index).fill_vacancies() {
                let leaders = self.groups.at(index).1.leaders;
                for position in leaders.positions() {
                    self.set_share(position, &leaders);
                }
            }
        }
        if self.gaps * 4 > self.held.len() || self.groups.len() > 2 * self.held.len() + SCANNED {
            self.close_gaps();
        }
        self.sum_again();
    }

    fn close_gaps(&mut self) {
        let mut held = self.held.iter();
        self.summands.retain(|_| held.next().is_some_and(|held| !is_gap(held)));
        self.held.retain(|held| !is_gap(held));
        self.gaps = 0;
        self.stale_from = 0;

        // Or else a game that makes up the names of groups would fill the table.
        if self.groups.len() > 2 * self.held.len() {
            let groups = std::mem::take(&mut self.groups).into_iter();
            self.groups = groups.filter(|(_, group)| !group.is_empty()).collect();
        }
        for (_, group) in self.groups.iter_mut() {
            group.clear();
        }
        self.unpooled.clear();
        for (position, held) in self.held.iter().enumerate() {
            if !is_pooled(held) {
                self.unpooled.push(position);
            }
            if let Some((id, parts)) = held.scaled().grouped()
                && let Some(group) = self.groups.get_mut(id)
            {
                group.add(position, parts);
            }
        }
    }

    fn sum_again(&mut self) {
        let first = self.stale_from.min(self.summands.len());
        let (fresh, stale) = self.summands.split_at_mut(first);
        let mut totals = fresh.last().map_or(ModifierTotals::new(), |last| last.totals);
        for summand in stale {
            totals = summand.share.added_to(totals);
            summand.totals = totals;
        }
        self.stale_from = usize::MAX;
    }
}

fn is_gap(held: &Held) -> bool {
    held.terms.count == 0
}

fn is_pooled(held: &Held) -> bool {
    matches!(held.modifier.change, Change::Pooled { .. })
}
