use std::collections::BTreeSet;

/// What the game knows of one roll, such as the player's luck and the flags that hold.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LootContext {
    luck: f64,
    flags: BTreeSet<String>,
}

/// Luck that is NaN or infinite.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("luck must be a finite number, not {0}")]
pub struct InvalidLuck(pub f64);

impl LootContext {
    /// No luck, and no flags.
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

    /// Adds a flag, which entries test with `when` and `unless`. Flags are compared exactly.
    #[must_use]
    pub fn with_flag(mut self, flag: impl Into<String>) -> Self {
        self.flags.insert(flag.into());
        self
    }

    /// Whether it has a flag.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.contains(flag)
    }

    /// The luck.
    #[inline]
    pub fn luck(&self) -> f64 {
        self.luck
    }
}
