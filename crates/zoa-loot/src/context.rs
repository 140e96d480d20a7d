/// What the game knows of one roll, such as the player's luck.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LootContext {
    luck: f64,
}

/// Luck that is NaN or infinite.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("luck must be a finite number, not {0}")]
pub struct InvalidLuck(pub f64);

impl LootContext {
    /// No luck.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the luck, which each entry's own `luck` multiplies.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn with_luck(mut self, luck: f64) -> Result<Self, InvalidLuck> {
        self.luck = luck;
        if luck.is_finite() { Ok(self) } else { Err(InvalidLuck(luck)) }
    }

    /// The luck.
    pub fn luck(&self) -> f64 {
        self.luck
    }
}
