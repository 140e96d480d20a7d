use zoa_loot::InvalidLuck;

use crate::RarityId;

/// What the game knows of an item that is about to be made: its level, and the finder's luck.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct ItemContext {
    pub(crate) level: u32,
    pub(crate) luck: f64,
    pub(crate) rarity: Option<RarityId>,
}

impl ItemContext {
    /// For items of this level, which decides the affixes that they can roll. The default is 0.
    pub fn at_level(level: u32) -> Self {
        Self { level, ..Self::default() }
    }

    /// Sets the luck, which each rarity's own `luck` multiplies.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn with_luck(self, luck: f64) -> Result<Self, InvalidLuck> {
        if luck.is_finite() { Ok(Self { luck, ..self }) } else { Err(InvalidLuck(luck)) }
    }

    /// Gives this rarity to items that would roll one: those that have a slot, and name none themselves.
    pub fn with_rarity(self, rarity: impl Into<RarityId>) -> Self {
        Self { rarity: Some(rarity.into()), ..self }
    }

    /// The item level.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The luck.
    pub fn luck(&self) -> f64 {
        self.luck
    }

    /// The rarity that is asked for.
    pub fn rarity(&self) -> Option<&RarityId> {
        self.rarity.as_ref()
    }
}
