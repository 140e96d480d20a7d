use crate::Count;

/// One row of a [`LootTable`](crate::LootTable).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct LootEntry<I> {
    /// What it gives.
    pub kind: LootEntryKind<I>,
    /// Its share of a weighted table: any finite number from 0. Weights are relative.
    pub weight: f64,
    /// Its chance from 0 to 1, in a table that tests its entries.
    pub chance: f64,
    /// How many it gives; for a table, how many times that is entered. A plain 0 gives 1.
    pub quantity: Count,
    /// Added to its weight or chance for each point of the context's luck.
    pub luck: f64,
}

/// What an entry gives.
#[derive(Debug, Clone, PartialEq)]
pub enum LootEntryKind<I> {
    /// An item.
    Item(I),
    /// An amount of a currency.
    Currency(I),
    /// Whatever the table with this id gives.
    Table(String),
    /// No drop, on purpose.
    Nothing,
}

impl<I> LootEntry<I> {
    /// An entry with weight 1, chance 1 and quantity 1.
    pub fn new(kind: LootEntryKind<I>) -> Self {
        Self { kind, weight: 1.0, chance: 1.0, quantity: Count::default(), luck: 0.0 }
    }

    /// Gives an item.
    pub fn item(id: I) -> Self {
        Self::new(LootEntryKind::Item(id))
    }

    /// Gives a currency.
    pub fn currency(id: I) -> Self {
        Self::new(LootEntryKind::Currency(id))
    }

    /// Rolls another table.
    pub fn table(id: impl Into<String>) -> Self {
        Self::new(LootEntryKind::Table(id.into()))
    }

    /// Gives nothing, in silence.
    pub fn nothing() -> Self {
        Self::new(LootEntryKind::Nothing)
    }

    /// Sets [`weight`](Self::weight).
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Sets [`chance`](Self::chance).
    pub fn with_chance(self, chance: f64) -> Self {
        Self { chance, ..self }
    }

    /// Sets [`quantity`](Self::quantity).
    pub fn with_quantity(self, quantity: impl Into<Count>) -> Self {
        Self { quantity: quantity.into(), ..self }
    }

    /// Sets [`luck`](Self::luck).
    pub fn with_luck(self, luck: f64) -> Self {
        Self { luck, ..self }
    }

    /// The least and the most that it gives. A row left at 0 does something visible.
    pub(crate) fn quantity_bounds(&self) -> (u64, u64) {
        if self.quantity == Count::Exactly(0) { (1, 1) } else { self.quantity.bounds() }
    }
}
