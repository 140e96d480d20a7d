//! Adds a sheet to a checksum.

use super::{Base, StatSheet};
use crate::{Change, Checksum, StatModifier};

impl StatSheet {
    /// Adds what [`save`](Self::save) would hold.
    #[doc(hidden)]
    pub fn add_to(&self, sum: &mut Checksum) {
        let bases = self.entries.iter().filter_map(|(id, entry)| {
            Some((id, entry.base.own()?, matches!(entry.base, Base::Set(_))))
        });
        sum.add_each(bases, |sum, (id, base, is_set)| {
            sum.add((id, is_set));
            sum.add_amounts([base]);
        });
        sum.add_each(self.own_modifiers(), |sum, held| {
            sum.add((held.terms.serial, held.terms.ends));
            add_modifier(&held.modifier, sum);
        });
        sum.add(self.modifiers_added);
        sum.add_each(self.own_bounds.iter().flat_map(|all| all.iter()), |sum, (id, bounds)| {
            sum.add(id);
            for bound in [bounds.min, bounds.max] {
                sum.add_each(bound, |sum, bound| sum.add_amounts([bound]));
            }
        });
        for resource in 0..self.schema.0.resources.len() {
            self.pool(resource).add_to(self.now(), sum);
        }
    }
}

fn add_modifier(modifier: &StatModifier, sum: &mut Checksum) {
    let StatModifier { stat, change, order, source, seconds } = modifier;
    sum.add((stat, order, source, std::mem::discriminant(change)));
    sum.add_each(*seconds, |sum, seconds| sum.add_amounts([seconds]));
    match change {
        Change::Pooled { flat, percent, more, group } => {
            sum.add_amounts([*flat, *percent, *more]);
            sum.add(group);
        }
        Change::Step { add, multiply } => sum.add_amounts([*add, *multiply]),
        Change::Override(value) => sum.add_amounts([*value]),
    }
}
