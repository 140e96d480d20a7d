//! How much work one question may take, however many tables it is about.
//!
//! The unit is looking at one entry in one state. Work is counted and never timed, so the same tables
//! always give the same figures.

/// For one figure: some tenths of a second.
pub(super) const FOR_ONE: u64 = 60_000_000;
/// Even the last of thousands of tables gets some milliseconds, which is enough for most.
const LEAST: u64 = 600_000;

pub(super) struct Budget {
    left: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { left: 5 * FOR_ONE }
    }
}

impl Budget {
    /// Does one task, which counts down what it is allowed: `most`, or less once much has been spent.
    pub(super) fn allow<T>(&mut self, most: u64, task: impl FnOnce(&mut u64) -> T) -> T {
        let given = (self.left / 2).clamp(LEAST, most);
        let mut allowance = given;
        let outcome = task(&mut allowance);
        self.left = self.left.saturating_sub(given - allowance);
        outcome
    }
}
