//! The modifiers that a sheet owns: adding, removing and expiring them.

use super::{Held, Owner, StatSheet, Terms};
use crate::{AsId, Renames, ScaledModifier, Source, StatError, StatModifier, Time, kind};

/// Takes one modifier off the sheet that gave it out, off a clone, or off a new sheet that has loaded
/// its save. On any other sheet it may name another. Dropping it leaves the modifier on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ModifierHandle {
    stat_hash: u32,
    serial: u64,
}

impl ModifierHandle {
    /// The same handle under each id that its stat may have after a patch. It keeps only a hash of
    /// the old one, which another may share.
    #[doc(hidden)]
    pub fn renamed(self, renames: &Renames) -> impl Iterator<Item = Self> {
        let stats = renames.of_kind::<kind::Stat>();
        stats
            .filter(move |(old, _)| old.as_id().quick_hash() == self.stat_hash)
            .map(move |(_, new)| Self { stat_hash: new.as_id().quick_hash(), ..self })
    }
}

/// A modifier that is on a sheet now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ActiveModifier<'a> {
    /// The modifier as it was added.
    pub modifier: &'a StatModifier,
    /// Its magnitude.
    pub scale: f64,
    /// How many copies there are.
    pub count: u32,
    /// [`Time::FOREVER`] if it has no end.
    pub time_left: Time,
}

impl<'a> From<ActiveModifier<'a>> for ScaledModifier<'a> {
    fn from(ActiveModifier { modifier, scale, count, .. }: ActiveModifier<'a>) -> Self {
        Self { modifier, scale, count }
    }
}

impl StatSheet {
    /// Adds a modifier. On a stat that the sheet lacks, it starts that stat at base 0.
    ///
    /// # Errors
    /// As [`StatModifier::check`].
    #[inline(always)]
    pub fn add_modifier(&mut self, modifier: StatModifier) -> Result<ModifierHandle, StatError> {
        modifier.check()?;
        let lasts = modifier.seconds.map_or(Time::FOREVER, Time::saturating_from_secs);

        self.modifiers_added = self.modifiers_added.saturating_add(1);
        let (serial, ends) = (self.modifiers_added, self.now() + lasts);
        let handle = ModifierHandle { stat_hash: modifier.stat.as_id().quick_hash(), serial };
        let index = self.hold(modifier, serial, ends);
        self.refresh(index);
        if ends < self.next_expiry {
            self.next_expiry = ends;
            self.reschedule();
        }
        Ok(handle)
    }

    /// Puts one of its own modifiers in place, and gives the entry that is left to refresh.
    #[inline(always)]
    pub(super) fn hold(&mut self, modifier: StatModifier, serial: u64, ends: Time) -> usize {
        let index = self.entry_index(&modifier.stat);
        let terms = Terms { layer: None, serial, scale: 1.0, count: 1, ends };
        self.entries.at_mut(index).modifiers.insert(modifier, terms);
        index
    }

    /// Removes one modifier, and returns it if it was still there.
    #[inline(always)]
    pub fn remove_modifier(&mut self, handle: ModifierHandle) -> Option<StatModifier> {
        let owner = Owner::new(None, handle.serial);
        let index = self.entries.search(handle.stat_hash, |id, entry| {
            id.quick_hash() == handle.stat_hash && entry.modifiers.has(owner)
        })?;
        let (modifier, ends) = self.entries.at_mut(index).modifiers.take(owner)?;
        self.refresh(index);
        if Some(ends) == self.next_expiry.finite() {
            self.find_next_expiry();
        }
        Some(modifier)
    }

    /// Removes every modifier that a source added, on every stat, and says how many there were.
    pub fn remove_source(&mut self, source: impl Into<Source>) -> usize {
        let source = source.into();
        self.remove_own(|held| held.modifier.source == source)
    }

    /// The modifiers on a stat, by order and then as they count as added.
    pub fn modifiers(
        &self,
        stat: impl AsId<kind::Stat>,
    ) -> impl Iterator<Item = ActiveModifier<'_>> + Clone {
        let now = self.now();
        let modifiers = self.entries.get(stat).into_iter().flat_map(|entry| entry.modifiers.iter());
        modifiers.map(move |held| ActiveModifier {
            modifier: &held.modifier,
            scale: held.terms.scale,
            count: held.terms.count,
            time_left: held.terms.ends - now,
        })
    }

    /// Drops the modifiers that end at this instant: one step of [`advance`](Self::advance), for
    /// code that runs the sheet on one clock with other rules.
    #[inline]
    pub fn settle_expiries(&mut self) {
        let now = self.now();
        if self.next_expiry <= now {
            self.remove_own(|held| held.terms.ends <= now);
        }
    }

    pub(super) fn own_modifiers(&self) -> impl Iterator<Item = &Held> {
        self.entries.values().flat_map(|entry| entry.modifiers.iter()).filter(|held| held.is_own())
    }

    pub(super) fn remove_own(&mut self, goes: impl Fn(&Held) -> bool) -> usize {
        let mut removed = 0;
        // Refreshing may add entries, which only ever moves the others up: none is missed.
        let mut index = 0;
        while index < self.entries.len() {
            let went = self
                .entries
                .at_mut(index)
                .modifiers
                .remove_where(|held| held.is_own() && goes(held));
            if went > 0 {
                removed += went;
                self.refresh(index);
            }
            index += 1;
        }
        if removed > 0 {
            self.find_next_expiry();
        }
        removed
    }

    pub(super) fn find_next_expiry(&mut self) {
        self.next_expiry =
            self.own_modifiers().fold(Time::FOREVER, |first, held| first.min(held.terms.ends));
        self.reschedule();
    }
}
