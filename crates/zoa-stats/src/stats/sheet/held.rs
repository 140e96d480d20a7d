//! The modifiers of one stat, in the order that the formula takes them.

use super::Layer;
use super::long_list::LongList;
use crate::stats::formula;
use crate::stats::groups::{Groups, SCANNED};
use crate::{Change, Ignored, ModifierTotals, ScaledModifier, StatModifier, Time};

#[derive(Debug, Clone)]
pub(super) struct Held {
    pub(super) modifier: StatModifier,
    pub(super) terms: Terms,
    /// In a short list: the totals of it and all before it, if they are pooled, at one order and in no
    /// group. Then a change sums only those after it again.
    sums: ModifierTotals,
}

/// Stands for the sums of all other modifiers. Real ones are finite.
const UNSUMMED: ModifierTotals = ModifierTotals { flat: f64::NAN, percent: 0.0, more: 1.0 };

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

/// Who has put a modifier on. Within an order, modifiers count as added in the order of their owners.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Owner {
    rank: u8,
    serial: u64,
}

impl Owner {
    #[inline]
    pub(super) fn new(layer: Option<Layer>, serial: u64) -> Self {
        Self { rank: Layer::rank(layer), serial }
    }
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

    #[inline]
    pub(super) fn owner(&self) -> Owner {
        Owner::new(self.terms.layer, self.terms.serial)
    }

    #[inline]
    fn is_of(&self, owner: Owner) -> bool {
        self.terms.serial == owner.serial && self.owner() == owner
    }
}

/// By order, and within one, as they count as added.
#[derive(Debug)]
pub(super) enum HeldList {
    Short(Vec<Held>),
    /// Once there have been too many to scan.
    Long(Box<LongList>),
}

impl Default for HeldList {
    fn default() -> Self {
        Self::Short(Vec::new())
    }
}

impl Clone for HeldList {
    fn clone(&self) -> Self {
        match self {
            Self::Short(list) => Self::Short(list.clone()),
            Self::Long(list) => Self::Long(list.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Short(list), Self::Short(source)) => list.clone_from(source),
            (Self::Long(list), Self::Long(source)) => list.clone_from(source),
            (list, source) => *list = source.clone(),
        }
    }
}

impl HeldList {
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &Held> + Clone {
        let (short, long) = self.split();
        short.iter().chain(long.into_iter().flat_map(LongList::iter))
    }

    #[inline]
    pub(super) fn of_owner(&self, owner: Owner) -> impl Iterator<Item = &Held> {
        let (short, long) = self.split();
        let of_long = long.into_iter().flat_map(move |list| list.of_owner(owner));
        short.iter().filter(move |held| held.is_of(owner)).chain(of_long)
    }

    #[inline]
    fn split(&self) -> (&[Held], Option<&LongList>) {
        match self {
            Self::Short(list) => (list, None),
            Self::Long(list) => (&[], Some(list)),
        }
    }

    #[inline]
    pub(super) fn has(&self, owner: Owner) -> bool {
        match self {
            Self::Short(list) => list.iter().rev().any(|held| held.is_of(owner)),
            Self::Long(list) => list.of_owner(owner).next().is_some(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// It goes in after everything that counts as added before it, or with it.
    #[inline(always)]
    pub(super) fn insert(&mut self, modifier: StatModifier, terms: Terms) {
        let place = (modifier.order, Owner::new(terms.layer, terms.serial));
        let comes_before = |other: &Held| (other.modifier.order, other.owner()) <= place;
        match self {
            Self::Short(list)
                if list.len() < list.capacity()
                    && list.len() < longest_short_list(&modifier)
                    && list.last().is_none_or(comes_before) =>
            {
                list.push(Held { modifier, terms, sums: UNSUMMED });
                let last = list.len() - 1;
                sum_from(list, last);
            }
            _ => self.insert_anywhere(Held { modifier, terms, sums: UNSUMMED }),
        }
    }

    #[inline(never)]
    fn insert_anywhere(&mut self, held: Held) {
        if let Self::Short(list) = self
            && list.len() >= longest_short_list(&held.modifier)
        {
            *self = Self::Long(Box::new(list.drain(..).collect()));
        }
        match self {
            Self::Short(list) => {
                if list.len() < 4 {
                    // Most stats never have more, and these are large.
                    list.reserve_exact(1);
                }
                let place = |held: &Held| (held.modifier.order, held.owner());
                let index = list.partition_point(|other| place(other) <= place(&held));
                list.insert(index, held);
                sum_from(list, index);
            }
            Self::Long(list) => list.insert(held),
        }
    }

    /// Takes out the last modifier of an owner, and gives it with its end.
    #[inline(always)]
    pub(super) fn take(&mut self, owner: Owner) -> Option<(StatModifier, Time)> {
        let list = match self {
            Self::Short(list) => list,
            Self::Long(list) => return list.take(owner),
        };
        let index = list.iter().rposition(|held| held.is_of(owner))?;
        if index + 1 < list.len() {
            move_to_end(list, index);
        }
        list.pop().map(|held| (held.modifier, held.terms.ends))
    }

    /// Takes out all of them.
    #[inline]
    pub(super) fn remove_owner(&mut self, owner: Owner) {
        match self {
            Self::Short(list) => _ = remove_where(list, |held| held.is_of(owner)),
            Self::Long(list) => while list.take(owner).is_some() {},
        }
    }

    /// Says how many went.
    pub(super) fn remove_where(&mut self, goes: impl Fn(&Held) -> bool) -> usize {
        match self {
            Self::Short(list) => remove_where(list, goes),
            Self::Long(list) => list.remove_where(goes),
        }
    }

    /// The formula's result.
    #[inline]
    pub(super) fn apply(&self, start: f64) -> f64 {
        match self.split().0.last() {
            Some(Held { sums, .. }) if !sums.flat.is_nan() => sums.apply(start) + 0.0,
            _ => self.apply_unsummed(start),
        }
    }

    #[inline(never)]
    fn apply_unsummed(&self, start: f64) -> f64 {
        match self {
            Self::Short(list) => formula::apply_plain(start, list.iter().map(Held::scaled))
                .unwrap_or_else(|| trace(list, start, |_, _, _| {})),
            Self::Long(list) => list.apply(start),
        }
    }

    /// The same, step by step: `watch` gets each modifier, the running value, and why it did not count.
    pub(super) fn trace(&self, start: f64, watch: impl FnMut(&Held, f64, Option<Ignored>)) -> f64 {
        match self {
            Self::Short(list) => trace(list, start, watch),
            Self::Long(list) => trace(&list.iter().cloned().collect::<Vec<_>>(), start, watch),
        }
    }
}

/// A short list looks through all its modifiers for each that is in a group.
#[inline(always)]
fn longest_short_list(next: &StatModifier) -> usize {
    if matches!(next.change, Change::Pooled { group: Some(_), .. }) { 4 } else { SCANNED }
}

#[inline(never)]
fn move_to_end(list: &mut [Held], index: usize) {
    list[index..].rotate_left(1);
    let rest = list.len() - 1;
    sum_from(&mut list[..rest], index);
}

#[inline]
fn remove_where(list: &mut Vec<Held>, goes: impl Fn(&Held) -> bool) -> usize {
    let Some(first) = list.iter().position(&goes) else { return 0 };
    let before = list.len();
    list.retain(|held| !goes(held));
    sum_from(list, first);
    before - list.len()
}

#[inline(always)]
fn sum_from(list: &mut [Held], first: usize) {
    let Some(order) = list.first().map(|held| held.modifier.order) else { return };
    let mut sums = first.checked_sub(1).map_or(ModifierTotals::new(), |index| list[index].sums);
    for held in &mut list[first..] {
        match held.modifier.change {
            Change::Pooled { flat, percent, more, group: None }
                if held.modifier.order == order && !sums.flat.is_nan() =>
            {
                sums.join([flat, percent, more], held.terms.scale, held.terms.count);
            }
            _ => sums = UNSUMMED,
        }
        held.sums = sums;
    }
}

fn trace(list: &[Held], start: f64, mut watch: impl FnMut(&Held, f64, Option<Ignored>)) -> f64 {
    let orders = list.chunk_by(|a, b| a.modifier.order == b.modifier.order);
    let apply = |value, held: &[Held]| {
        let (mut groups, order) = (Groups::default(), held.iter().map(Held::scaled));
        let counted = |index, own| groups.counted(index, own, order.clone());
        formula::apply_order(value, order.clone(), counted, |index, value, ignored| {
            watch(&held[index], value, ignored)
        })
    };
    orders.fold(start, apply) + 0.0
}
