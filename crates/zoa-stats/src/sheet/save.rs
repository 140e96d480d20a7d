//! Saving a sheet, and laying a save on one.

use std::collections::HashSet;

use super::StatSheet;
use crate::pool::Pool;
use crate::{IdMap, StatError, StatModifier, Time, kind};

/// What a sheet has that its declarations do not give: bases that were set, its own modifiers and
/// its pools. It holds no resolved value, so a balance patch reaches old saves.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StatSave {
    bases: IdMap<kind::Stat, f64>,
    /// Oldest first, each with its time left.
    modifiers: Vec<(StatModifier, Option<Time>)>,
    /// On a clock that reads 0.
    pools: IdMap<kind::Resource, Pool>,
}

impl StatSave {
    /// Leaves the timed modifiers out, so that a load brings no buff back.
    #[must_use]
    pub fn lasting_only(mut self) -> Self {
        self.modifiers.retain(|(_, left)| left.is_none());
        self
    }

    /// The dry run of [`StatSheet::load`].
    ///
    /// # Errors
    /// If the save was edited to hold something that a sheet would refuse.
    pub fn check(&self) -> Result<(), StatError> {
        if self.bases.contains("") {
            return Err(StatError::EmptyId);
        }
        let unsound = self.pools.values().filter_map(Pool::unsound_number);
        for number in self.bases.values().copied().chain(unsound) {
            StatError::check_finite(number)?;
        }
        self.modifiers.iter().try_for_each(|(modifier, _)| modifier.check())
    }
}

impl StatSheet {
    /// Saves the sheet whole. See [`StatSave::lasting_only`].
    pub fn save(&self) -> StatSave {
        let now = self.now();
        let mut own: Vec<_> = self.own_modifiers().collect();
        own.sort_by_key(|held| held.serial);
        let resources = self.schema.0.resources.keys().enumerate();
        StatSave {
            bases: self.entries.iter().filter_map(|(id, entry)| Some((id, entry.base?))).collect(),
            modifiers: own
                .iter()
                .map(|held| (held.modifier.clone(), (held.ends - now).finite()))
                .collect(),
            pools: resources
                .map(|(index, id)| (id, self.pool(index).moved(now, Time::ZERO)))
                .collect(),
        }
    }

    /// Lays a save on a sheet whose stats and resources are declared.
    ///
    /// Each source in the save replaces that source's modifiers here, so worn items never count
    /// twice. Loaded modifiers have no handles: remove them by source. A saved pool that the sheet
    /// does not declare is passed over.
    ///
    /// # Errors
    /// As [`StatSave::check`].
    pub fn load(&mut self, save: &StatSave) -> Result<(), StatError> {
        save.check()?;
        for (stat, base) in &save.bases {
            self.set_base(stat, *base)?;
        }
        let sources: HashSet<_> = save.modifiers.iter().map(|(saved, _)| &saved.source).collect();
        self.remove_own(|held| sources.contains(&held.modifier.source));
        for (modifier, left) in &save.modifiers {
            self.hold(modifier.clone(), left.unwrap_or(Time::FOREVER));
        }
        for (id, pool) in &save.pools {
            if let Some(resource) = self.schema.0.resources.position(id) {
                let (index, now) = (self.pool_index(resource), self.now());
                *self.pools.at_mut(index) = pool.moved(Time::ZERO, now);
                self.mark_stale(resource);
            }
        }
        Ok(())
    }
}
