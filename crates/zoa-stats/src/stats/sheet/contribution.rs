//! Modifiers that something else owns, and lends to a sheet.

use super::{StatSheet, Terms};
use crate::{ScaledModifier, StatModifier, Time};

/// Where lent modifiers count as added, beside the sheet's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
// A smaller one leaves padding beside it, which stalls the copying of each new modifier.
#[repr(u32)]
pub enum Layer {
    /// Before the sheet's own: what an entity has earned for good.
    Permanent,
    /// After the sheet's own: what its conditions give.
    Conditions,
}

impl Layer {
    #[inline]
    pub(super) fn rank(layer: Option<Self>) -> u8 {
        match layer {
            Some(Self::Permanent) => 0,
            None => 1,
            Some(Self::Conditions) => 2,
        }
    }
}

/// A list of modifiers that its owner lends to a sheet, as a condition does.
///
/// The sheet never expires them, saves them or removes them by source: the owner does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contribution<'a> {
    /// The kind of owner.
    pub layer: Layer,
    /// Which owner of that layer. Lower numbers count as added first.
    pub serial: u64,
    /// The modifiers: the same list at every call for this owner.
    pub modifiers: &'a [StatModifier],
    /// Their magnitude.
    pub scale: f64,
    /// The number of copies of each. 0 takes them off.
    pub count: u32,
    /// When the owner means to take them off, for tooltips.
    pub ends: Time,
}

impl StatSheet {
    /// Lays an owner's modifiers on the sheet, in place of what it last contributed.
    pub fn contribute(&mut self, contribution: Contribution<'_>) {
        let Contribution { layer, serial, modifiers, scale, count, ends } = contribution;
        let layer = Some(layer);
        // Off, on and only then worked out, so that an equal replacement is no change.
        for modifier in modifiers {
            if let Some(entry) = self.entries.get_mut(&modifier.stat) {
                entry
                    .modifiers
                    .remove_where(|held| (held.terms.serial, held.terms.layer) == (serial, layer));
            }
        }
        for modifier in modifiers {
            if (ScaledModifier { modifier, scale, count }).is_sound() {
                let index = self.entry_index(&modifier.stat);
                self.entries
                    .at_mut(index)
                    .modifiers
                    .insert(modifier.clone(), Terms { layer, serial, scale, count, ends });
            }
        }
        for modifier in modifiers {
            if let Some(index) = self.entries.position(&modifier.stat) {
                self.refresh(index);
            }
        }
    }
}
