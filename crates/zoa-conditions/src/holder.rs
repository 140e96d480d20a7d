use zoa_stats::{Contribution, StatBlock, StatId, StatModifierSource, StatSheet};

use crate::ConditionSet;

/// The stats of whoever holds a [`ConditionSet`]. Pass the same one to each of its calls.
///
/// - A [`StatSheet`] is kept up to date with the modifiers that are in force.
/// - A [`StatBlock`] is only read: the caller collects the modifiers from the set.
/// - `()` is a holder with no stats.
pub trait ConditionHolder {
    /// The value of a `duration_stat`, or `None` if the holder lacks that stat.
    fn stat(&self, stat: &StatId, conditions: &ConditionSet) -> Option<f64>;

    /// Takes note of what one instance now contributes.
    fn contribute(&mut self, _contribution: Contribution<'_>) {}
}

impl ConditionHolder for StatSheet {
    fn stat(&self, stat: &StatId, _: &ConditionSet) -> Option<f64> {
        self.value(stat)
    }

    fn contribute(&mut self, contribution: Contribution<'_>) {
        StatSheet::contribute(self, contribution);
    }
}

impl ConditionHolder for StatBlock {
    fn stat(&self, stat: &StatId, conditions: &ConditionSet) -> Option<f64> {
        let mut modifiers = Vec::new();
        conditions.stat_modifiers(&mut modifiers);
        self.base(stat).map(|_| self.evaluate(stat, &modifiers))
    }
}

impl ConditionHolder for () {
    fn stat(&self, _: &StatId, _: &ConditionSet) -> Option<f64> {
        None
    }
}
