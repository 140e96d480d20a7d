use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use crate::compiled::Outcome;
use crate::{AwardKind, LootEntryKind, LootMemory};

/// What a roll won. It is a description: nobody has been given anything.
///
/// Awards of one id are added up, in the order first won. Pass a result to
/// [`roll_into`](crate::RollableTable::roll_into) again, and rolling allocates nothing.
#[derive(Clone)]
pub struct LootResult<I> {
    pub(crate) tally: Tally<I>,
    /// What a roll with no memory remembers until it ends.
    pub(crate) memory: LootMemory<I>,
}

#[derive(Debug, Clone)]
pub(crate) struct Tally<I> {
    items: Vec<LootItemGrant<I>>,
    currencies: Vec<LootCurrencyGrant<I>>,
    warnings: Vec<LootWarning>,
    /// For each award of the roller, its position in `items` or `currencies`, plus 1.
    places: Vec<usize>,
    /// The awards that have a place.
    won: Vec<usize>,
    /// The award that came first, which is in neither of those.
    first: Option<usize>,
    /// For each table being rolled without duplicates, which entries have won.
    pub(crate) taken: Vec<bool>,
    /// The last pseudo-random constants that luck called for, by rate, since solving one is slow.
    pub(crate) constants: Vec<(f64, f64)>,
    /// For each award of the roller, whether this visit to a unique table has given it.
    is_used_up: Vec<bool>,
    /// The awards for which that is so.
    used_up: Vec<usize>,
    /// Only while odds are estimated.
    pub(crate) trace: Option<Vec<Traced>>,
}

/// Something that happened to the entry `at` a table and a position.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Traced {
    /// Only of an entry that has something to remember.
    Tried { at: (usize, usize), has_passed: bool },
    /// It won, with a quantity above 0.
    Gave { at: (usize, usize) },
}

/// An item that was won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LootItemGrant<I> {
    /// Which.
    pub id: I,
    /// How many, in all.
    pub quantity: u64,
}

/// A currency that was won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LootCurrencyGrant<I> {
    /// Which.
    pub id: I,
    /// How much, in all.
    pub amount: u64,
}

/// A fault of the tables that a roll ran into, and would otherwise look like bad luck.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LootWarning {
    /// An entry of this table has an empty id, so its win gave nothing.
    #[error("an entry of the table `{0}` has an empty id, and gave nothing")]
    EmptyId(Arc<str>),
    /// This table reached itself, and gave nothing the second time.
    #[error("the table `{0}` reaches itself, and gives nothing there")]
    Cycle(Arc<str>),
    /// This table lies, or nests others, deeper than the roller's `max_depth`.
    #[error("the nesting passes the depth limit at the table `{0}`, and gives nothing there")]
    TooDeep(Arc<str>),
    /// The roll stopped in this table, after [`MAX_STEPS`](crate::MAX_STEPS) picks and tests.
    #[error(
        "the roll passes the limit of 1,000,000 picks and tests in the table `{0}`, and stops there"
    )]
    TooLong(Arc<str>),
}

impl<I> LootResult<I> {
    /// An empty result.
    pub fn new() -> Self {
        let tally = Tally {
            items: vec![],
            currencies: vec![],
            warnings: vec![],
            places: vec![],
            won: vec![],
            first: None,
            taken: vec![],
            constants: vec![],
            is_used_up: vec![],
            used_up: vec![],
            trace: None,
        };
        Self { tally, memory: LootMemory::new() }
    }

    /// The items.
    pub fn items(&self) -> &[LootItemGrant<I>] {
        &self.tally.items
    }

    /// The currencies.
    pub fn currencies(&self) -> &[LootCurrencyGrant<I>] {
        &self.tally.currencies
    }

    /// The items and then the currencies, each with its kind and how many.
    pub fn awards(&self) -> impl Iterator<Item = (AwardKind, &I, u64)> {
        let items = self.tally.items.iter().map(|it| (AwardKind::Item, &it.id, it.quantity));
        items.chain(self.tally.currencies.iter().map(|it| (AwardKind::Currency, &it.id, it.amount)))
    }

    /// The faults that the roll ran into, each once.
    pub fn warnings(&self) -> &[LootWarning] {
        &self.tally.warnings
    }

    /// Whether nothing was won.
    pub fn is_empty(&self) -> bool {
        self.tally.first.is_none()
    }

    /// How much was won of the item, or else the currency, with this id.
    pub fn quantity<Q: PartialEq + ?Sized>(&self, id: &Q) -> u64
    where
        I: Borrow<Q>,
    {
        self.awards().find(|(_, own, _)| (*own).borrow() == id).map_or(0, |(.., quantity)| quantity)
    }
}

impl<I: fmt::Debug> fmt::Debug for LootResult<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { items, currencies, warnings, .. } = &self.tally;
        f.debug_struct("LootResult")
            .field("items", items)
            .field("currencies", currencies)
            .field("warnings", warnings)
            .finish()
    }
}

impl<I> Tally<I> {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.won.iter().for_each(|award| self.places[*award] = 0);
        self.won.clear();
        self.first = None;
        self.items.clear();
        self.currencies.clear();
        self.warnings.clear();
        self.taken.clear();
    }

    pub(crate) fn is_used_up(&self, outcome: Outcome) -> bool {
        matches!(outcome, Outcome::Award(award) if self.is_used_up.get(award) == Some(&true))
    }

    pub(crate) fn use_up(&mut self, award: usize) {
        if self.is_used_up.len() <= award {
            self.is_used_up.resize(award + 1, false);
        }
        self.is_used_up[award] = true;
        self.used_up.push(award);
    }

    /// Call it as the outermost unique table is left.
    pub(crate) fn restock(&mut self) {
        for award in self.used_up.drain(..) {
            self.is_used_up[award] = false;
        }
    }

    #[cold]
    pub(crate) fn warn(&mut self, warning: LootWarning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

impl<I: Clone> Tally<I> {
    #[inline(always)]
    pub(crate) fn award(&mut self, award: usize, kind: &LootEntryKind<I>, quantity: u64) {
        // Most rolls have one award, which needs no search.
        if self.first.is_some() {
            return self.award_further(award, kind, quantity);
        }
        self.first = Some(award);
        self.list(kind, quantity);
    }

    #[inline(never)]
    fn award_further(&mut self, award: usize, kind: &LootEntryKind<I>, quantity: u64) {
        if self.places.len() <= award {
            self.places.resize(award + 1, 0);
        }
        let place = if self.first == Some(award) { 1 } else { self.places[award] };
        let total = match kind {
            _ if place == 0 => {
                self.won.push(award);
                self.places[award] = self.list(kind, quantity);
                return;
            }
            LootEntryKind::Item(_) => &mut self.items[place - 1].quantity,
            _ => &mut self.currencies[place - 1].amount,
        };
        *total = total.saturating_add(quantity);
    }

    /// Gives its place in its list, from 1.
    #[inline(always)]
    fn list(&mut self, kind: &LootEntryKind<I>, quantity: u64) -> usize {
        match kind {
            LootEntryKind::Item(id) => {
                self.items.push(LootItemGrant { id: id.clone(), quantity });
                self.items.len()
            }
            LootEntryKind::Currency(id) => {
                self.currencies.push(LootCurrencyGrant { id: id.clone(), amount: quantity });
                self.currencies.len()
            }
            LootEntryKind::Table(_) | LootEntryKind::Nothing => 0,
        }
    }
}

impl<I> Default for LootResult<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: PartialEq> PartialEq for LootResult<I> {
    fn eq(&self, other: &Self) -> bool {
        (self.items(), self.currencies(), self.warnings())
            == (other.items(), other.currencies(), other.warnings())
    }
}
