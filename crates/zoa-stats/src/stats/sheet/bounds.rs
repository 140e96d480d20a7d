//! The bounds that one sheet has in place of the declared ones.

use super::StatSheet;
use crate::{AsId, Bounds, Stat, StatError, kind};

impl StatSheet {
    /// The bounds that a stat has now: its own, and the declared ones where it has none.
    pub fn bounds(&self, stat: impl AsId<kind::Stat>) -> Bounds {
        let declared = self.schema.stat(&stat).map(Stat::bounds).unwrap_or_default();
        self.own_bounds(stat).map_or(declared, |own| own.over(declared))
    }

    /// Gives a stat bounds on this sheet alone, in place of any that it was given before. They win
    /// over the declared ones, and are saved.
    ///
    /// ```
    /// use zoa_stats::{Stat, StatSheet};
    ///
    /// let mut sheet = StatSheet::new();
    /// sheet.declare("speed", Stat::new(9.0).with_max(6.0))?;
    ///
    /// sheet.set_bounds("speed", ..=8.0)?;
    /// assert_eq!(sheet.value("speed"), Some(8.0));
    /// sheet.set_bounds("speed", ..)?;
    /// assert_eq!(sheet.value("speed"), Some(6.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the id is empty, or as [`Bounds::check`].
    pub fn set_bounds(
        &mut self,
        stat: impl AsId<kind::Stat>,
        bounds: impl Into<Bounds>,
    ) -> Result<(), StatError> {
        let bounds = bounds.into();
        bounds.check()?;
        if stat.as_id().is_empty() {
            return Err(StatError::EmptyId);
        }
        let index = self.put_bounds(stat, bounds);
        self.refresh(index);
        Ok(())
    }

    /// Gives the entry that is left to refresh.
    pub(super) fn put_bounds(&mut self, stat: impl AsId<kind::Stat>, bounds: Bounds) -> usize {
        let index = self.entry_index(stat);
        let stat = self.entries.at(index).0;
        let own = self.own_bounds.get_or_insert_default();
        if bounds == Bounds::default() {
            own.remove(stat);
        } else {
            own.insert(stat, bounds);
        }
        if own.is_empty() {
            self.own_bounds = None;
        }
        index
    }

    pub(super) fn own_bounds(&self, stat: impl AsId<kind::Stat>) -> Option<Bounds> {
        self.own_bounds.as_ref()?.get(stat).copied()
    }
}
