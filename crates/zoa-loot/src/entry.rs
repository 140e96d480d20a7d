use crate::{Count, LootContext, Pity};

/// One row of a [`LootTable`](crate::LootTable).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct LootEntry<I> {
    /// What it gives.
    pub kind: LootEntryKind<I>,
    /// Its share of a weighted table: any finite number from 0. In a bag, how many of it there are.
    /// With [`luck`](Self::luck) it may be below 0, and counts as 0 until that lifts it.
    pub weight: f64,
    /// Its chance from 0 to 1, in a table that tests its entries.
    pub chance: f64,
    /// How many it gives; for a table, how many times that is entered. A plain 0 gives 1.
    pub quantity: Count,
    /// Its weight or chance gains this times the context's luck.
    pub luck: f64,
    /// It is there only if the context has all of these flags.
    pub when: Vec<String>,
    /// It is there only if the context has none of these flags.
    pub unless: Vec<String>,
    /// How many times it can ever win, for each [`LootMemory`](crate::LootMemory).
    pub limit: Option<u64>,
    /// Lets its chance grow after a run of bad luck.
    pub pity: Option<Pity>,
    /// Evens its wins out: the chance starts low and grows with each miss, for the same long-run
    /// rate.
    pub pseudo_random: bool,
}

/// What an entry gives.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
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
        Self {
            kind,
            weight: 1.0,
            chance: 1.0,
            quantity: Count::default(),
            luck: 0.0,
            when: Vec::new(),
            unless: Vec::new(),
            limit: None,
            pity: None,
            pseudo_random: false,
        }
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

    /// Adds to [`when`](Self::when).
    pub fn when(mut self, flag: impl Into<String>) -> Self {
        self.when.push(flag.into());
        self
    }

    /// Adds to [`unless`](Self::unless).
    pub fn unless(mut self, flag: impl Into<String>) -> Self {
        self.unless.push(flag.into());
        self
    }

    /// Sets [`limit`](Self::limit).
    pub fn with_limit(self, wins: u64) -> Self {
        Self { limit: Some(wins), ..self }
    }

    /// Sets [`pity`](Self::pity).
    pub fn with_pity(self, pity: Pity) -> Self {
        Self { pity: Some(pity), ..self }
    }

    /// Turns [`pseudo_random`](Self::pseudo_random) on.
    pub fn with_pseudo_random(self) -> Self {
        Self { pseudo_random: true, ..self }
    }

    /// Whether it has pity or a pseudo-random chance, so that its misses raise its chance.
    pub fn has_streak(&self) -> bool {
        self.pity.is_some() || self.pseudo_random
    }

    pub(crate) fn is_always_there(&self) -> bool {
        self.when.is_empty() && self.unless.is_empty() && self.limit.is_none()
    }

    /// Its chance with luck, before any streak.
    pub(crate) fn chance_in(&self, context: &LootContext) -> f64 {
        (self.chance + self.luck * context.luck()).clamp(0.0, 1.0)
    }

    /// Its chance at this try since its last win. `constant` solves a pseudo-random chance.
    pub(crate) fn chance_at(
        &self,
        tries: u64,
        context: &LootContext,
        constant: impl FnOnce(f64) -> f64,
    ) -> f64 {
        let base = self.chance_in(context);
        match self.pity {
            Some(pity) => pity.chance(base, tries),
            None if self.pseudo_random => {
                crate::streak::pseudo_random_chance(constant(base), tries)
            }
            None => base,
        }
    }

    /// The least and the most that it gives. A row left at 0 does something visible.
    pub(crate) fn quantity_bounds(&self) -> (u64, u64) {
        if self.quantity == Count::Exactly(0) { (1, 1) } else { self.quantity.bounds() }
    }
}
