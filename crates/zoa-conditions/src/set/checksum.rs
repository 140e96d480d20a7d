//! Adds a set to a checksum.

use zoa_stats::Checksum;

use super::ConditionSet;

impl ConditionSet {
    /// Adds what [`save`](Self::save) would hold.
    #[doc(hidden)]
    pub fn add_to(&self, sum: &mut Checksum) {
        let now = self.now();
        sum.add(self.made);
        sum.add_each(self.instances.iter(), |sum, it| {
            sum.add((&it.known.id, it.id, &it.sources[..], it.stacks, it.held, it.in_force));
            sum.add((it.ends, it.length, it.duration, it.first_beat_from(now)));
            sum.add_amounts([it.magnitude]);
            if it.definition().absorb.is_some() {
                sum.add_amounts([it.shield]);
            }
            if !it.held {
                sum.add(it.defined);
            }
            if let Some(period) = it.period.finite() {
                sum.add((period, it.beat_length_at(now)));
            }
        });
        let counts = self.counts.iter().filter(|(_, count)| count.landed > 0);
        sum.add_each(counts, |sum, (id, count)| sum.add((id, count.landed, count.resets)));
    }
}
