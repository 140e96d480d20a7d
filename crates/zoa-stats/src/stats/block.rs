use super::{format_1, formula};
use crate::{AsId, ScaledModifier, StatError, StatId, StatModifier, kind};

/// Base values and nothing else: the caller owns the modifiers, and passes them to each read.
///
/// ```
/// use zoa_stats::{StatBlock, StatModifier};
///
/// let mut rifle = StatBlock::new();
/// rifle.set_base("recoil", 4.0)?;
/// let attachments = [StatModifier::step("recoil", -1.0, 0.5)];
/// assert_eq!(rifle.evaluate("recoil", &attachments), 1.5);
/// # Ok::<(), zoa_stats::StatError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StatBlock(format_1::StatBlock);

impl StatBlock {
    /// A block with no bases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a stat's base.
    ///
    /// # Errors
    /// If the id is empty or the base is not finite.
    pub fn set_base(&mut self, stat: impl Into<StatId>, base: f64) -> Result<(), StatError> {
        let stat = stat.into();
        if stat.is_empty() {
            return Err(StatError::EmptyId);
        }
        self.0.bases.insert(stat, StatError::check_finite(base)?);
        Ok(())
    }

    /// A stat's base, if it has one.
    pub fn base(&self, stat: impl AsId<kind::Stat>) -> Option<f64> {
        self.0.bases.get(stat).copied()
    }

    /// Every base, by id.
    pub fn bases(&self) -> impl Iterator<Item = (&StatId, f64)> {
        self.0.bases.iter().map(|(stat, base)| (stat, *base))
    }

    /// Runs the formula from the stat's base, or from 0 if it has none. It allocates nothing.
    ///
    /// It passes over modifiers of other stats, so one list can serve every read, and over any
    /// whose numbers are not finite.
    pub fn evaluate<'a, M: Into<ScaledModifier<'a>>>(
        &self,
        stat: impl AsId<kind::Stat>,
        modifiers: impl IntoIterator<Item = M, IntoIter: Clone>,
    ) -> f64 {
        let stat = stat.as_id();
        let modifiers = modifiers.into_iter().map(Into::into);
        let matching = modifiers.filter(|scaled| scaled.modifier.stat == stat && scaled.is_sound());
        formula::evaluate(self.base(stat).unwrap_or(0.0), matching)
    }
}

#[cfg(feature = "serde")]
crate::checked_serde!(StatBlock);

/// Anything that contributes modifiers: an item, a set of conditions, a difficulty.
///
/// ```
/// use zoa_stats::{ScaledModifier, StatBlock, StatModifier, StatModifierSource};
///
/// struct Scope(StatModifier);
///
/// impl StatModifierSource for Scope {
///     fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>) {
///         list.push((&self.0).into());
///     }
/// }
///
/// let scope = Scope(StatModifier::flat("range", 30.0));
/// let perks = vec![StatModifier::percent("range", 0.5)];
///
/// let mut list = Vec::new();
/// for source in [&scope as &dyn StatModifierSource, &perks] {
///     source.stat_modifiers(&mut list);
/// }
/// assert_eq!(StatBlock::new().evaluate("range", &list), 45.0);
/// ```
pub trait StatModifierSource {
    /// Appends the modifiers that it gives now, oldest first.
    fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>);
}

impl StatModifierSource for [StatModifier] {
    fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>) {
        list.extend(self.iter().map(ScaledModifier::from));
    }
}

impl StatModifierSource for Vec<StatModifier> {
    fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>) {
        self.as_slice().stat_modifiers(list);
    }
}

impl<'a> From<&ScaledModifier<'a>> for ScaledModifier<'a> {
    #[inline]
    fn from(scaled: &ScaledModifier<'a>) -> Self {
        *scaled
    }
}
