//! The rules of a table that span a whole visit to it. Games have stored tables and pity by position,
//! so these stand beside them.

use std::collections::BTreeMap;

use crate::{LootEntryKind, LootId, LootRollerBuilder};

/// What holds within one visit to a table, at any depth.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TableRules<I> {
    /// Whether an item that has been won is not there for the visit's later picks.
    pub unique: bool,
    /// By the position of an entry that has [`Pity`](crate::Pity).
    pub pities: BTreeMap<usize, PityRules<I>>,
}

/// What starts an entry's count of tries again, beside its own win.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PityRules<I> {
    /// A win of any of these, in its table or below.
    pub reset_by: Vec<LootEntryKind<I>>,
    /// Whether each visit to its table does.
    pub per_visit: bool,
}

impl<I> Default for TableRules<I> {
    fn default() -> Self {
        Self { unique: false, pities: BTreeMap::new() }
    }
}

impl<I> Default for PityRules<I> {
    fn default() -> Self {
        Self { reset_by: Vec::new(), per_visit: false }
    }
}

impl<I: LootId> LootRollerBuilder<I> {
    /// Lets one visit to a table win each item only once, however deep it lies. Currencies can repeat.
    pub fn unique(mut self, table: impl Into<String>) -> Self {
        self.rules.entry(table.into()).or_default().unique = true;
        self
    }

    /// Lets another award of a table start an entry's pity again, as a five-star pull does the count
    /// towards a four-star one. `entry` is a position in the table, from 0.
    ///
    /// ```
    /// use zoa_loot::{LootEntry, LootEntryKind, LootRoller, LootTable, Pity};
    ///
    /// let banner = LootTable::first([
    ///     LootEntry::item("five_star").with_chance(0.006),
    ///     LootEntry::item("four_star").with_chance(0.051).with_pity(Pity::sure_at(10)),
    /// ]);
    /// let roller = LootRoller::builder()
    ///     .table("banner", banner)
    ///     .pity_reset_by("banner", 1, LootEntryKind::Item("five_star"))
    ///     .build()?;
    /// # Ok::<(), zoa_loot::LootFaults>(())
    /// ```
    pub fn pity_reset_by(
        mut self,
        table: impl Into<String>,
        entry: usize,
        by: LootEntryKind<I>,
    ) -> Self {
        self.pity_rules(table.into(), entry).reset_by.push(by);
        self
    }

    /// Lets an entry's pity start again with each visit to its table, as the guarantee of a ten-pull does.
    pub fn pity_per_visit(mut self, table: impl Into<String>, entry: usize) -> Self {
        self.pity_rules(table.into(), entry).per_visit = true;
        self
    }

    fn pity_rules(&mut self, table: String, entry: usize) -> &mut PityRules<I> {
        self.rules.entry(table).or_default().pities.entry(entry).or_default()
    }
}
