//! Runs the formula once more, and writes down each step.

use super::StatSheet;
use crate::amount::{add, mul};
use crate::{AsId, Explanation, ExplanationLine, Reason, kind};

impl StatSheet {
    /// How a stat's value came about, or `None` if the sheet lacks it.
    pub fn explain(&self, stat: impl AsId<kind::Stat>) -> Option<Explanation> {
        let key = stat.as_id();
        let mut value = self.base(key)?;
        let entry = self.entries.get_key_value(key);
        let declared = self.schema.0.stats.get_key_value(key);
        let id = entry.map(|(id, _)| id).or(declared.map(|(id, _)| id))?;
        let definition = self.schema.stat(key);

        let mut lines = Vec::new();
        let mut note =
            |reason, value: f64| lines.push(ExplanationLine { reason, value: value + 0.0 });
        note(Reason::Base, value);
        for (input, &coefficient) in definition.into_iter().flat_map(|stat| &stat.from) {
            let input_value = self.value(input).unwrap_or(0.0);
            value = add(value, mul(coefficient, input_value));
            note(Reason::Derived { stat: input.clone(), coefficient, input: input_value }, value);
        }
        if let Some((_, entry)) = entry {
            if let Some(amount) = entry.formula_part.get() {
                value = add(value, amount);
                note(Reason::Formula { amount, formula: None }, value);
            }
            value = entry.modifiers.trace(value, |held, value, ignored| {
                note(Reason::modifier(held.scaled(), held.terms.ends - self.now(), ignored), value);
            });
        }
        if let Some(stat) = definition
            && let Some(rounding) = stat.round
        {
            value = stat.rounded(value);
            note(Reason::Rounded(rounding), value);
        }
        let clamped = self.bounds(key).clamp(value);
        if clamped != value {
            let own = self.own_bounds(key).unwrap_or_default();
            let is_own = own.min == Some(clamped) || own.max == Some(clamped);
            let reason = match (clamped > value, is_own) {
                (true, true) => Reason::OwnMin,
                (true, false) => Reason::Min,
                (false, true) => Reason::OwnMax,
                (false, false) => Reason::Max,
            };
            note(reason, clamped);
            value = clamped;
        }
        Some(Explanation { stat: id.clone(), value: value + 0.0, lines })
    }
}
