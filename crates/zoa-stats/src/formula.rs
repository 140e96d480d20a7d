//! The one formula, which blocks, sheets and explanations all run.

use crate::amount::{add, mul};
use crate::{Change, GroupId, Ignored, StatModifier};

/// A modifier with a magnitude and a number of copies, so that 1,000 stacks are one value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScaledModifier<'a> {
    /// The modifier as it was defined.
    pub modifier: &'a StatModifier,
    /// Multiplies its `flat`, `percent`, `more` and `add`.
    pub scale: f64,
    /// How many copies there are.
    pub count: u32,
}

impl<'a> From<&'a StatModifier> for ScaledModifier<'a> {
    fn from(modifier: &'a StatModifier) -> Self {
        Self { modifier, scale: 1.0, count: 1 }
    }
}

impl ScaledModifier<'_> {
    /// Whether it can take part. Only a sheet can refuse one that cannot; a block passes over it.
    pub(crate) fn is_sound(&self) -> bool {
        self.count > 0 && self.scale.is_finite() && self.modifier.change.is_finite()
    }

    /// Its flat, percent and more, if it is pooled.
    fn pooled(&self) -> Option<([f64; 3], Option<&GroupId>)> {
        match &self.modifier.change {
            Change::Pooled { flat, percent, more, group } => {
                Some(([flat, percent, more].map(|part| mul(*part, self.scale)), group.as_ref()))
            }
            _ => None,
        }
    }
}

/// The sums of pooled modifiers, for code that lays several lists on a number of its own.
///
/// ```
/// use zoa_stats::{ModifierTotals, StatModifier};
///
/// let mut totals = ModifierTotals::new();
/// totals.add(&[StatModifier::flat("damage", 2.0)]);
/// totals.add(&[StatModifier::percent("damage", 0.5)]);
/// assert_eq!(totals.apply(10.0), 18.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ModifierTotals {
    /// The sum of the flats.
    pub flat: f64,
    /// The sum of the percents.
    pub percent: f64,
    /// The product of each `1 + more`.
    pub more: f64,
}

impl ModifierTotals {
    /// Totals that change nothing.
    pub const fn new() -> Self {
        Self { flat: 0.0, percent: 0.0, more: 1.0 }
    }

    /// Starts a new sum.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Adds a list's pooled modifiers, whatever their stat and order. Groups hold within the list.
    pub fn add<'a, M: Into<ScaledModifier<'a>>>(
        &mut self,
        modifiers: impl IntoIterator<Item = M, IntoIter: Clone>,
    ) {
        let modifiers = modifiers.into_iter().map(Into::into).filter(ScaledModifier::is_sound);
        self.pool(&modifiers, |_, _, _| {});
    }

    /// `(number + flat) × (1 + percent) × more`.
    pub fn apply(&self, number: f64) -> f64 {
        mul(mul(add(number, self.flat), 1.0 + self.percent), self.more)
    }

    fn pool<'a>(
        &mut self,
        modifiers: &(impl Iterator<Item = ScaledModifier<'a>> + Clone),
        mut watch: impl FnMut(usize, &Self, Option<Ignored>),
    ) {
        for (index, modifier) in modifiers.clone().enumerate() {
            let Some((written, group)) = modifier.pooled() else { continue };
            let (parts, count) = match group {
                // Copies tie with each other, so one counts.
                Some(group) => (best_of_group(index, written, group, modifiers), 1),
                None => (written, modifier.count),
            };
            let [flat, percent, more] = parts;
            self.flat = add(self.flat, mul(flat, count.into()));
            self.percent = add(self.percent, mul(percent, count.into()));
            self.more = repeat_step(self.more, 0.0, 1.0 + more, count);
            let outdone = group.filter(|_| parts != written).cloned();
            let ignored =
                outdone.map(|group| Ignored::Outdone { group, partly: parts != [0.0; 3] });
            watch(index, self, ignored);
        }
    }
}

impl Default for ModifierTotals {
    fn default() -> Self {
        Self::new()
    }
}

/// Zeroes each part of the modifier at `index` that another of its group outdoes. The older wins a tie.
fn best_of_group<'a>(
    index: usize,
    parts: [f64; 3],
    group: &GroupId,
    modifiers: &(impl Iterator<Item = ScaledModifier<'a>> + Clone),
) -> [f64; 3] {
    std::array::from_fn(|part| {
        let own = parts[part];
        let outdoes = |(other_index, other): (usize, ScaledModifier<'_>)| {
            other.pooled().is_some_and(|(rival, rival_group)| {
                let rival = rival[part] * own.signum();
                let larger = rival > own.abs() || (rival == own.abs() && other_index < index);
                larger && rival_group == Some(group)
            })
        };
        if own == 0.0 || modifiers.clone().enumerate().any(outdoes) { 0.0 } else { own }
    })
}

/// `(value + addend) × factor`, `count` times over, in a number of steps that grows with its logarithm.
fn repeat_step(mut value: f64, addend: f64, factor: f64, count: u32) -> f64 {
    value = mul(add(value, addend), factor);
    let (mut slope, mut offset) = (factor, mul(addend, factor));
    let mut left = count - 1;
    while left > 0 {
        if left & 1 == 1 {
            value = add(mul(value, slope), offset);
        }
        (slope, offset) = (mul(slope, slope), add(mul(offset, slope), offset));
        left >>= 1;
    }
    value
}

/// Works out one order, whose modifiers come oldest first.
///
/// `watch` gets each one's position, the running value, and why it did not count if it did not.
pub(crate) fn apply_order<'a>(
    start: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
    mut watch: impl FnMut(usize, f64, Option<Ignored>),
) -> f64 {
    let mut totals = ModifierTotals::new();
    totals.pool(&modifiers, |index, totals, ignored| watch(index, totals.apply(start), ignored));
    let mut value = totals.apply(start);

    let mut newest_override = None;
    for (index, scaled) in modifiers.clone().enumerate() {
        match scaled.modifier.change {
            Change::Pooled { .. } => {}
            Change::Step { add, multiply } => {
                let factor = if multiply == 0.0 { 1.0 } else { multiply };
                value = repeat_step(value, mul(add, scaled.scale), factor, scaled.count);
                watch(index, value, (multiply == 0.0).then_some(Ignored::ZeroMultiply));
            }
            Change::Override(set) => newest_override = Some((index, set)),
        }
    }

    let Some((newest, set)) = newest_override else { return value };
    for (index, scaled) in modifiers.enumerate().take(newest) {
        if matches!(scaled.modifier.change, Change::Override(_)) {
            watch(index, value, Some(Ignored::OlderOverride));
        }
    }
    watch(newest, set, None);
    set
}

/// Works out every order of modifiers that come in any order, without sorting or allocating.
pub(crate) fn evaluate<'a>(
    base: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
) -> f64 {
    let orders = || modifiers.clone().map(|scaled| scaled.modifier.order);
    let (mut value, mut next) = (base, orders().min());
    while let Some(order) = next {
        let of_order = modifiers.clone().filter(|scaled| scaled.modifier.order == order);
        value = apply_order(value, of_order, |_, _, _| {});
        next = orders().filter(|&other| other > order).min();
    }
    // Adding 0 turns -0 into 0, which a HUD would otherwise show with its sign.
    value + 0.0
}
