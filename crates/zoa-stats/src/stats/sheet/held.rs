//! The modifiers of one stat, in the order that the formula takes them.

use super::Layer;
use crate::stats::formula;
use crate::stats::groups::Groups;
use crate::{Change, Ignored, ModifierTotals, ScaledModifier, StatModifier, Time};

#[derive(Debug, Clone)]
pub(super) struct Held {
    pub(super) modifier: StatModifier,
    pub(super) terms: Terms,
    /// The totals of it and all before it, if they are pooled, at one order and in no group. Then a
    /// change sums only those after it again.
    sums: Option<ModifierTotals>,
}

/// On what terms a modifier is held.
#[derive(Debug, Clone, Copy)]
pub(super) struct Terms {
    /// `None` for the sheet's own, which it expires and removes itself.
    pub(super) layer: Option<Layer>,
    pub(super) serial: u64,
    pub(super) scale: f64,
    pub(super) count: u32,
    pub(super) ends: Time,
}

impl Held {
    #[inline]
    pub(super) fn scaled(&self) -> ScaledModifier<'_> {
        ScaledModifier {
            modifier: &self.modifier,
            scale: self.terms.scale,
            count: self.terms.count,
        }
    }

    #[inline]
    pub(super) fn is_own(&self) -> bool {
        self.terms.layer.is_none()
    }
}

#[inline]
fn place(modifier: &StatModifier, terms: &Terms) -> (i32, u8, u64) {
    (modifier.order, Layer::rank(terms.layer), terms.serial)
}

/// By order, and within one, as they count as added.
#[derive(Debug, Default)]
pub(super) struct HeldList(Vec<Held>);

impl Clone for HeldList {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl std::ops::Deref for HeldList {
    type Target = [Held];

    #[inline]
    fn deref(&self) -> &[Held] {
        &self.0
    }
}

impl HeldList {
    /// It goes in after everything that counts as added before it, or with it.
    #[inline(always)]
    pub(super) fn insert(&mut self, modifier: StatModifier, terms: Terms) {
        let (own, mut index) = (place(&modifier, &terms), self.len());
        let comes_before = |other: &Held| place(&other.modifier, &other.terms) <= own;
        let held = |modifier| Held { modifier, terms, sums: None };
        if self.last().is_some_and(comes_before) && index < self.0.capacity() {
            self.0.push(held(modifier));
        } else {
            index = self.partition_point(comes_before);
            self.insert_at(index, held(modifier));
        }
        self.sum_from(index);
    }

    #[inline(never)]
    fn insert_at(&mut self, index: usize, held: Held) {
        if self.len() < 4 {
            // Most stats never have more, and these are large.
            self.0.reserve_exact(1);
        }
        self.0.insert(index, held);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, index: usize) -> Option<Held> {
        if index + 1 < self.len() {
            self.move_to_end(index);
        }
        self.0.pop()
    }

    #[inline(never)]
    fn move_to_end(&mut self, index: usize) {
        let held = self.0.remove(index);
        self.sum_from(index);
        self.0.push(held);
    }

    /// Says how many went.
    pub(super) fn remove_where(&mut self, goes: impl Fn(&Held) -> bool) -> usize {
        let (Some(first), before) = (self.iter().position(&goes), self.len()) else { return 0 };
        self.0.retain(|held| !goes(held));
        self.sum_from(first);
        before - self.len()
    }

    #[inline]
    fn sum_from(&mut self, first: usize) {
        let Some(order) = self.first().map(|held| held.modifier.order) else { return };
        let mut sums =
            first.checked_sub(1).map_or(Some(ModifierTotals::new()), |index| self[index].sums);
        for held in &mut self.0[first..] {
            match (&held.modifier.change, &mut sums) {
                (&Change::Pooled { flat, percent, more, group: None }, Some(sums))
                    if held.modifier.order == order =>
                {
                    sums.join([flat, percent, more], held.terms.scale, held.terms.count);
                }
                _ => sums = None,
            }
            held.sums = sums;
        }
    }

    /// The formula's result.
    #[inline]
    pub(super) fn apply(&self, start: f64) -> f64 {
        match self.last() {
            Some(Held { sums: Some(sums), .. }) => sums.apply(start) + 0.0,
            _ => self.apply_unsummed(start),
        }
    }

    #[inline(never)]
    fn apply_unsummed(&self, start: f64) -> f64 {
        formula::apply_plain(start, self.iter().map(Held::scaled))
            .unwrap_or_else(|| self.trace(start, |_, _, _| {}))
    }

    /// The same, step by step: `watch` gets each modifier, the running value, and why it did not count.
    pub(super) fn trace(
        &self,
        start: f64,
        mut watch: impl FnMut(&Held, f64, Option<Ignored>),
    ) -> f64 {
        let orders = self.chunk_by(|a, b| a.modifier.order == b.modifier.order);
        let apply = |value, held: &[Held]| {
            let (mut groups, order) = (Groups::default(), held.iter().map(Held::scaled));
            let counted = |index, own| groups.counted(index, own, order.clone());
            formula::apply_order(value, order.clone(), counted, |index, value, ignored| {
                watch(&held[index], value, ignored)
            })
        };
        orders.fold(start, apply) + 0.0
    }
}
