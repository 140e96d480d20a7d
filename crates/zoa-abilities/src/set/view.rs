//! A look at all of a set's abilities, even while one of them is being changed.

use zoa_stats::{AsId, Time};

use super::{AbilitySet, Slot};
use crate::{AbilityInstance, kind};

/// An entity's abilities, to read.
#[derive(Debug, Clone, Copy, Default)]
#[doc(hidden)]
pub struct AbilityView<'a> {
    before: &'a [Slot],
    /// The one that is being changed, which lies between the two.
    current: Option<&'a AbilityInstance>,
    after: &'a [Slot],
    now: Time,
}

impl AbilitySet {
    #[doc(hidden)]
    #[inline]
    pub fn view(&self) -> AbilityView<'_> {
        AbilityView::around(&self.slots, &[], self.now())
    }
}

#[doc(hidden)]
impl<'a> AbilityView<'a> {
    /// With a gap between the two.
    #[inline]
    pub(super) fn around(before: &'a [Slot], after: &'a [Slot], now: Time) -> Self {
        Self { before, current: None, after, now }
    }

    /// With the gap filled.
    #[inline]
    pub(crate) fn with(self, current: &'a AbilityInstance) -> Self {
        Self { current: Some(current), ..self }
    }

    /// The granted ones, each with its place in the order first granted.
    pub fn places(self) -> impl Iterator<Item = (usize, &'a AbilityInstance)> {
        let before = self.before.iter().map(|slot| &slot.instance);
        let all = before.chain(self.current).chain(self.after.iter().map(|slot| &slot.instance));
        all.enumerate().filter(|(_, it)| !it.silent).inspect(move |(_, it)| it.clock.show(self.now))
    }

    pub fn iter(self) -> impl Iterator<Item = &'a AbilityInstance> {
        self.places().map(|(_, instance)| instance)
    }

    pub fn get(self, ability: impl AsId<kind::Ability>) -> Option<&'a AbilityInstance> {
        let ability = ability.as_id();
        self.iter().find(|instance| *instance.id() == ability)
    }
}
