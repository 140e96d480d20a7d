//! The one formula, which blocks, sheets and explanations all run.

use crate::amount::{add, mul};
use crate::stats::groups::counted_by_scan;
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
    #[inline]
    fn from(modifier: &'a StatModifier) -> Self {
        Self { modifier, scale: 1.0, count: 1 }
    }
}

impl<'a> ScaledModifier<'a> {
    /// Whether it can take part. Only a sheet can refuse one that cannot; a block passes over it.
    #[inline]
    pub(crate) fn is_sound(&self) -> bool {
        self.count > 0 && self.scale.is_finite() && self.modifier.change.is_finite()
    }

    /// Its group with its flat, percent and more, if it has a group.
    pub(crate) fn grouped(&self) -> Option<(&'a GroupId, [f64; 3])> {
        match &self.modifier.change {
            Change::Pooled { flat, percent, more, group: Some(group) } => {
                Some((group, [flat, percent, more].map(|part| mul(*part, self.scale))))
            }
            _ => None,
        }
    }
}

/// Running totals of pooled modifiers, to apply to a number that no sheet holds.
///
/// ```
/// use zoa_stats::{ModifierTotals, StatModifier};
///
/// let mut totals = ModifierTotals::new();
/// totals.add_modifiers(&[StatModifier::flat("damage", 2.0)]);
/// totals.add_modifiers(&[StatModifier::percent("damage", 0.5)]);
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
    pub fn add_modifiers<'a, M: Into<ScaledModifier<'a>>>(
        &mut self,
        modifiers: impl IntoIterator<Item = M, IntoIter: Clone>,
    ) {
        let modifiers = modifiers.into_iter().map(Into::into).filter(ScaledModifier::is_sound);
        for (index, scaled) in modifiers.clone().enumerate() {
            self.pool(scaled, || counted_by_scan(index, scaled, modifiers.clone()));
        }
    }

    /// `(number + flat) × (1 + percent) × more`.
    #[inline]
    pub fn apply(&self, number: f64) -> f64 {
        // An overflow anywhere leaves an infinity or a NaN, and only then is saturating worth its time.
        match (number + self.flat) * (1.0 + self.percent) * self.more {
            value if value.is_finite() => value,
            _ => self.apply_saturating(number),
        }
    }

    #[cold]
    fn apply_saturating(&self, number: f64) -> f64 {
        mul(mul(add(number, self.flat), 1.0 + self.percent), self.more)
    }

    /// Adds one modifier, if it is pooled. `counted` gives the parts that its group leaves it.
    #[inline]
    fn pool(
        &mut self,
        scaled: ScaledModifier<'_>,
        counted: impl FnOnce() -> [f64; 3],
    ) -> Option<Ignored> {
        match scaled.modifier.change {
            Change::Pooled { flat, percent, more, group: None } => {
                self.join([flat, percent, more], scaled.scale, scaled.count);
                None
            }
            _ => {
                let ((group, written), parts) = (scaled.grouped()?, counted());
                // Copies tie with each other, so one counts.
                self.join(parts, 1.0, 1);
                (parts != written)
                    .then(|| Ignored::Outdone { group: group.clone(), partly: parts != [0.0; 3] })
            }
        }
    }

    /// Adds `count` copies of a flat, a percent and a more, at a magnitude. `count` is at least 1.
    #[doc(hidden)]
    #[inline]
    pub fn join(&mut self, parts: [f64; 3], scale: f64, count: u32) {
        // Turns -0 into 0, as the step of a factor does.
        self.more += 0.0;
        *self = Share::new(parts, scale, count).added_to(*self);
    }
}

/// What one pooled modifier, with all its copies, brings to the totals.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Share {
    flat: f64,
    percent: f64,
    factor: f64,
    /// How many times the factor counts.
    times: u32,
}

impl Share {
    pub(crate) const NONE: Self = Self { flat: 0.0, percent: 0.0, factor: 1.0, times: 1 };

    #[inline(always)]
    pub(crate) fn new([flat, percent, more]: [f64; 3], scale: f64, count: u32) -> Self {
        if scale == 1.0 && count == 1 {
            return Self { flat, percent, factor: 1.0 + more, times: 1 };
        }
        Self {
            flat: mul(mul(flat, scale), count.into()),
            percent: mul(mul(percent, scale), count.into()),
            factor: 1.0 + mul(more, scale),
            times: if more == 0.0 { 1 } else { count },
        }
    }

    #[inline(always)]
    pub(crate) fn added_to(self, totals: ModifierTotals) -> ModifierTotals {
        let flat = totals.flat + self.flat;
        let percent = totals.percent + self.percent;
        let more = totals.more * self.factor;
        // Saturating each step would triple the time of a long sum, and only an overflow needs it.
        if self.times == 1 && (flat + percent + more).is_finite() {
            return ModifierTotals { flat, percent, more };
        }
        let more = repeat_step(totals.more, 0.0, self.factor, self.times);
        ModifierTotals {
            flat: add(totals.flat, self.flat),
            percent: add(totals.percent, self.percent),
            more,
        }
    }
}

impl Default for ModifierTotals {
    fn default() -> Self {
        Self::new()
    }
}

/// `(value + addend) × factor`, `count` times over, in a number of steps that grows with its logarithm.
#[inline]
fn repeat_step(mut value: f64, addend: f64, factor: f64, count: u32) -> f64 {
    value = mul(add(value, addend), factor);
    let mut left = count - 1;
    let (mut slope, mut offset) = (factor, mul(addend, factor));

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
/// `counted` gives the parts that count of a modifier in a group, by its position. `watch` gets each
/// one's position, the running value, and why it did not count if it did not.
pub(crate) fn apply_order<'a>(
    start: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
    mut counted: impl FnMut(usize, ScaledModifier<'a>) -> [f64; 3],
    mut watch: impl FnMut(usize, f64, Option<Ignored>),
) -> f64 {
    let mut totals = ModifierTotals::new();
    for (index, scaled) in modifiers.clone().enumerate() {
        if matches!(scaled.modifier.change, Change::Pooled { .. }) {
            let ignored = totals.pool(scaled, || counted(index, scaled));
            watch(index, totals.apply(start), ignored);
        }
    }
    apply_unpooled(totals.apply(start), modifiers, watch)
}

/// The rest of that: the steps of an order, and then its newest override.
pub(crate) fn apply_unpooled<'a>(
    mut value: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
    mut watch: impl FnMut(usize, f64, Option<Ignored>),
) -> f64 {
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

/// Works out the usual modifiers in one pass, if they come by order and then oldest first.
///
/// It gives the very bits that [`apply_order`] would, or else `None`: for a group or an override, for
/// copies that multiply, and where a number would have had to saturate.
#[inline]
pub(crate) fn apply_plain<'a>(
    mut value: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>>,
) -> Option<f64> {
    let close = |value: f64, totals: &mut ModifierTotals| {
        let ModifierTotals { flat, percent, more } = std::mem::take(totals);
        (value + flat) * (1.0 + percent) * more
    };
    let (mut totals, mut pooling, mut last_step) = (ModifierTotals::new(), None, None);
    for ScaledModifier { modifier, scale, count } in modifiers {
        let order = Some(modifier.order);
        match modifier.change {
            Change::Pooled { flat, percent, more, group: None } if count == 1 || more == 0.0 => {
                if pooling != order {
                    if last_step == order {
                        return None;
                    }
                    value = pooling
                        .replace(modifier.order)
                        .map_or(value, |_| close(value, &mut totals));
                }
                totals.flat += flat * scale * f64::from(count);
                totals.percent += percent * scale * f64::from(count);
                totals.more *= 1.0 + more * scale;
            }
            Change::Step { add, multiply } if count == 1 => {
                value = pooling.take().map_or(value, |_| close(value, &mut totals));
                value = (value + add * scale) * if multiply == 0.0 { 1.0 } else { multiply };
                last_step = order;
            }
            _ => return None,
        }
    }
    // An overflow anywhere leaves an infinity or a NaN here.
    Some(close(value, &mut totals) + 0.0).filter(|value| value.is_finite())
}

/// How many modifiers are sorted on the stack. More take one pass over the list for each order.
const SORTED: usize = 16;

/// Works out every order of modifiers that come in any order, without allocating.
#[inline]
pub(crate) fn evaluate<'a>(
    base: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
) -> f64 {
    let mut rest = modifiers.clone();
    let Some(first) = rest.next() else { return base + 0.0 };
    let (mut sorted, mut length) = ([first; SORTED], 1);
    for scaled in rest {
        if length == SORTED {
            return evaluate_in_passes(base, modifiers);
        }
        let mut place = length;
        while place > 0 && sorted[place - 1].modifier.order > scaled.modifier.order {
            (sorted[place], place) = (sorted[place - 1], place - 1);
        }
        (sorted[place], length) = (scaled, length + 1);
    }
    let sorted = sorted[..length].iter().copied();
    apply_plain(base, sorted.clone()).unwrap_or_else(|| evaluate_in_passes(base, sorted))
}

#[inline(never)]
fn evaluate_in_passes<'a>(
    base: f64,
    modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
) -> f64 {
    let orders = || modifiers.clone().map(|scaled| scaled.modifier.order);
    let (mut value, mut next) = (base, orders().min());
    while let Some(order) = next {
        value = apply_scanning(
            value,
            modifiers.clone().filter(|scaled| scaled.modifier.order == order),
        );
        next = orders().filter(|&other| other > order).min();
    }
    // Adding 0 turns -0 into 0, which a HUD would otherwise show with its sign.
    value + 0.0
}

fn apply_scanning<'a>(start: f64, order: impl Iterator<Item = ScaledModifier<'a>> + Clone) -> f64 {
    apply_order(
        start,
        order.clone(),
        |index, scaled| counted_by_scan(index, scaled, order.clone()),
        |_, _, _| {},
    )
}
