use zoa_stats::{Contribution, StatId, StatSheet};

/// The stats of whoever has a [`Progression`](crate::Progression). Pass the same one to each call.
///
/// A [`StatSheet`] is kept up to date with what levels and nodes give. `()` has no stats: collect the
/// modifiers yourself, through [`StatModifierSource`](zoa_stats::StatModifierSource).
pub trait ProgressionHolder {
    /// The value of an `xp_stat`, or `None` if the holder lacks it.
    fn stat(&self, _stat: &StatId) -> Option<f64> {
        None
    }

    /// Takes note of what one track, reward or node now gives.
    fn contribute(&mut self, _contribution: Contribution<'_>) {}
}

impl ProgressionHolder for StatSheet {
    fn stat(&self, stat: &StatId) -> Option<f64> {
        self.value(stat)
    }

    fn contribute(&mut self, contribution: Contribution<'_>) {
        StatSheet::contribute(self, contribution);
    }
}

impl ProgressionHolder for () {}
