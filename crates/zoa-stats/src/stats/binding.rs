use std::fmt;

use crate::{StatError, StatId, StatSheet, amount};

/// Ties stats to numeric fields of the game's own struct, once, so that one call writes them all.
///
/// ```
/// use zoa_stats::{FieldBindings, StatModifier, StatSheet};
///
/// struct Movement {
///     speed: f32,
/// }
///
/// let bindings = FieldBindings::new().bind("move_speed", |it: &mut Movement| &mut it.speed);
/// let (mut sheet, mut movement) = (StatSheet::new(), Movement { speed: 5.0 });
///
/// bindings.declare(&mut sheet, &mut movement)?;
/// sheet.add_modifier(StatModifier::percent("move_speed", 0.2))?;
/// bindings.write(&sheet, &mut movement);
/// assert_eq!(movement.speed, 6.0);
/// # Ok::<(), zoa_stats::StatError>(())
/// ```
#[must_use]
pub struct FieldBindings<T> {
    fields: Vec<(StatId, Accessor<T>)>,
}

type Accessor<T> = Box<dyn Fn(&mut T) -> &mut (dyn StatField) + Send + Sync>;

/// A numeric field that a stat can be written to.
pub trait StatField {
    /// The field as a stat's value.
    fn get(&self) -> f64;

    /// Sets the field. A whole-number field takes the nearest value that it can hold.
    fn set(&mut self, value: f64);
}

macro_rules! stat_fields {
    ($convert:expr => $($number:ty),+) => {$(
        impl StatField for $number {
            fn get(&self) -> f64 {
                *self as f64
            }

            fn set(&mut self, value: f64) {
                *self = $convert(value).clamp(Self::MIN as f64, Self::MAX as f64) as Self;
            }
        }
    )+};
}

stat_fields!(std::convert::identity => f32, f64);
stat_fields!(amount::round => i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl<T: 'static> FieldBindings<T> {
    /// No bindings yet.
    pub fn new() -> Self {
        Self { fields: Vec::new() }
    }

    /// Ties a stat to a field.
    pub fn bind<F: StatField + 'static>(
        mut self,
        stat: impl Into<StatId>,
        field: fn(&mut T) -> &mut F,
    ) -> Self {
        self.fields.push((stat.into(), Box::new(move |target| field(target))));
        self
    }

    /// The stats that are bound.
    pub fn stats(&self) -> impl Iterator<Item = &StatId> {
        self.fields.iter().map(|(stat, _)| stat)
    }

    /// What each field holds, in the order of [`stats`](Self::stats).
    #[doc(hidden)]
    pub fn values(&self, target: &mut T) -> impl Iterator<Item = f64> {
        self.fields.iter().map(move |(_, field)| field(target).get())
    }

    /// Starts each bound stat from what its field holds now, unless it has a base or a `from`. A bonus
    /// would otherwise scale a base of 0. Calling it again changes nothing.
    ///
    /// # Errors
    /// If such a field is not finite, or its stat's id is empty.
    pub fn declare(&self, sheet: &mut StatSheet, target: &mut T) -> Result<(), StatError> {
        let mut declared = sheet.clone();
        for (stat, field) in self.fields.iter().filter(|(stat, _)| sheet.lacks_base(stat)) {
            declared.set_base(stat, field(target).get())?;
        }
        *sheet = declared;
        Ok(())
    }

    /// Writes each stat's value to its field. A stat that the sheet lacks leaves its field alone.
    /// Says whether any field changed.
    pub fn write(&self, sheet: &StatSheet, target: &mut T) -> bool {
        let mut is_changed = false;
        for (stat, field) in &self.fields {
            if let Some(value) = sheet.value(stat) {
                let (before, field) = (field(target).get(), field(target));
                field.set(value);
                is_changed |= field.get() != before;
            }
        }
        is_changed
    }
}

impl StatSheet {
    /// Whether a stat has neither a base nor a `from`, so that a bound field gives it its base.
    #[doc(hidden)]
    pub fn lacks_base(&self, stat: &StatId) -> bool {
        let is_derived = self.schema().stat(stat).is_some_and(|it| !it.from.is_empty());
        self.given_base(stat).is_none() && !is_derived
    }
}

impl<T: 'static> Default for FieldBindings<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: 'static> fmt::Debug for FieldBindings<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.stats()).finish()
    }
}
