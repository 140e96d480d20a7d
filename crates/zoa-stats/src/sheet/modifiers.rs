//! The modifiers that a sheet owns: adding, removing and expiring them.

use super::{Layer, StatSheet};
use crate::{AsId, ScaledModifier, Source, StatError, StatModifier, Time, kind};

/// Takes one modifier off the sheet that gave it out, off a clone, or off a new sheet that has loaded
/// its save. On any other sheet it may name another. Dropping it leaves the modifier on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ModifierHandle {
    stat_hash: u64,
    serial: u64,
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

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Held {
    pub(super) modifier: StatModifier,
    /// `None` for the sheet's own, which it expires and removes itself.
    pub(super) layer: Option<Layer>,
    pub(super) serial: u64,
    pub(super) scale: f64,
    pub(super) count: u32,
    pub(super) ends: Time,
}

impl Held {
    pub(super) fn scaled(&self) -> ScaledModifier<'_> {
        ScaledModifier { modifier: &self.modifier, scale: self.scale, count: self.count }
    }

    pub(super) fn same_order(&self, other: &Self) -> bool {
        self.modifier.order == other.modifier.order
    }

    fn place(&self) -> (i32, u8, u64) {
        (self.modifier.order, Layer::rank(self.layer), self.serial)
    }

    /// Goes in after everything that counts as added before it, or with it.
    pub(super) fn insert_into(self, modifiers: &mut Vec<Held>) {
        if modifiers.len() < 4 {
            // Most stats never have more, and these are large.
            modifiers.reserve_exact(1);
        }
        modifiers.insert(modifiers.partition_point(|other| other.place() <= self.place()), self);
    }
}

impl StatSheet {
    /// Adds a modifier. On a stat that the sheet lacks, it starts that stat at base 0.
    ///
    /// # Errors
    /// As [`StatModifier::check`].
    pub fn add_modifier(&mut self, modifier: StatModifier) -> Result<ModifierHandle, StatError> {
        modifier.check()?;
        let lasts = modifier.seconds.map_or(Time::FOREVER, Time::saturating_from_secs);

        self.modifiers_added = self.modifiers_added.saturating_add(1);
        let (serial, ends) = (self.modifiers_added, self.now() + lasts);
        let handle = ModifierHandle { stat_hash: modifier.stat.as_id().stable_hash(), serial };
        let index = self.hold(modifier, serial, ends);
        self.refresh(index);
        if ends < self.next_expiry.unwrap_or(Time::FOREVER) {
            self.next_expiry = Some(ends);
            self.reschedule();
        }
        Ok(handle)
    }

    /// Puts one of its own modifiers in place, and gives the entry that is left to refresh.
    pub(super) fn hold(&mut self, modifier: StatModifier, serial: u64, ends: Time) -> usize {
        let index = self.entry_index(&modifier.stat);
        let held = Held { modifier, layer: None, serial, scale: 1.0, count: 1, ends };
        held.insert_into(&mut self.entries.at_mut(index).modifiers);
        index
    }

    /// Removes one modifier, and returns it if it was still there.
    pub fn remove_modifier(&mut self, handle: ModifierHandle) -> Option<StatModifier> {
        let is_it = |held: &Held| held.layer.is_none() && held.serial == handle.serial;
        let index = self.entries.search(handle.stat_hash, |id, entry| {
            id.as_id().stable_hash() == handle.stat_hash && entry.modifiers.iter().any(is_it)
        })?;
        let modifiers = &mut self.entries.at_mut(index).modifiers;
        let held = modifiers.remove(modifiers.iter().position(is_it)?);
        self.refresh(index);
        if Some(held.ends) == self.next_expiry {
            self.find_next_expiry();
        }
        Some(held.modifier)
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
        let modifiers = self.entries.get(stat).map_or(&[][..], |entry| &entry.modifiers);
        modifiers.iter().map(move |held| ActiveModifier {
            modifier: &held.modifier,
            scale: held.scale,
            count: held.count,
            time_left: held.ends - now,
        })
    }

    /// Drops the modifiers that end at this instant: one step of [`advance`](Self::advance), for
    /// code that runs the sheet on one clock with other rules.
    pub fn settle_expiries(&mut self) {
        let now = self.now();
        if self.next_expiry.is_some_and(|ends| ends <= now) {
            self.remove_own(|held| held.ends <= now);
        }
    }

    pub(super) fn own_modifiers(&self) -> impl Iterator<Item = &Held> {
        self.entries.values().flat_map(|entry| &entry.modifiers).filter(|held| held.layer.is_none())
    }

    pub(super) fn remove_own(&mut self, goes: impl Fn(&Held) -> bool) -> usize {
        let mut removed = 0;
        // Refreshing may add entries, which only ever moves the others up: none is missed.
        let mut index = 0;
        while index < self.entries.len() {
            let modifiers = &mut self.entries.at_mut(index).modifiers;
            let before = modifiers.len();
            modifiers.retain(|held| held.layer.is_some() || !goes(held));
            if modifiers.len() < before {
                removed += before - modifiers.len();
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
        self.next_expiry = self.own_modifiers().filter_map(|held| held.ends.finite()).min();
        self.reschedule();
    }
}
