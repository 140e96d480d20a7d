use crate::{Count, LootEntry};

/// Entries, and how to roll them. It is plain data until a [`LootRoller`](crate::LootRoller) takes
/// it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct LootTable<I> {
    /// What one roll does.
    #[cfg_attr(feature = "schemars", schemars(extend("x-group" = "The table", "x-shown" = true)))]
    pub mode: LootTableMode,
    /// How many rolls there are each time the table is entered: a number, or `[min, max]`.
    #[cfg_attr(feature = "schemars", schemars(extend("x-group" = "The table", "x-shown" = true)))]
    pub rolls: Count,
    /// Whether an entry can win again within one visit to the table. `nothing` always can.
    #[cfg_attr(feature = "schemars", schemars(extend("x-group" = "The table", "x-shown" = true)))]
    pub duplicates: bool,
    /// A note for designers.
    #[cfg_attr(feature = "schemars", schemars(extend("x-group" = "The table", "x-shown" = true)))]
    pub about: String,
    /// What it can give.
    pub entries: Vec<LootEntry<I>>,
}

/// What one roll of a table does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum LootTableMode {
    /// It picks one entry by relative weight.
    #[default]
    Weighted,
    /// It tests every entry against its own chance.
    Independent,
    /// It awards the first entry whose chance passes.
    First,
    /// It draws from a bag that holds each entry as often as its weight, and refills when it is
    /// empty.
    Bag,
}

impl LootTableMode {
    /// Whether entries have weights, and not chances.
    pub fn uses_weights(self) -> bool {
        matches!(self, Self::Weighted | Self::Bag)
    }
}

impl<I> LootTable<I> {
    /// A table of one roll.
    pub fn new(mode: LootTableMode, entries: impl IntoIterator<Item = LootEntry<I>>) -> Self {
        let entries = entries.into_iter().collect();
        Self { mode, rolls: Count::default(), duplicates: true, about: String::new(), entries }
    }

    /// Picks one entry by relative weight.
    pub fn weighted(entries: impl IntoIterator<Item = LootEntry<I>>) -> Self {
        Self::new(LootTableMode::Weighted, entries)
    }

    /// Tests every entry against its own chance.
    pub fn independent(entries: impl IntoIterator<Item = LootEntry<I>>) -> Self {
        Self::new(LootTableMode::Independent, entries)
    }

    /// Awards the first entry whose chance passes.
    pub fn first(entries: impl IntoIterator<Item = LootEntry<I>>) -> Self {
        Self::new(LootTableMode::First, entries)
    }

    /// Draws from a bag, which a [`LootMemory`](crate::LootMemory) keeps from roll to roll.
    pub fn bag(entries: impl IntoIterator<Item = LootEntry<I>>) -> Self {
        Self::new(LootTableMode::Bag, entries)
    }

    /// Sets [`rolls`](Self::rolls).
    pub fn with_rolls(self, rolls: impl Into<Count>) -> Self {
        Self { rolls: rolls.into(), ..self }
    }

    /// Turns [`duplicates`](Self::duplicates) off.
    pub fn without_duplicates(self) -> Self {
        Self { duplicates: false, ..self }
    }

    /// Sets [`about`](Self::about).
    pub fn with_about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }
}

impl<I> Default for LootTable<I> {
    fn default() -> Self {
        Self::weighted([])
    }
}
