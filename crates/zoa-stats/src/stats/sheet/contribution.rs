//! Modifiers that something else owns, and lends to a sheet.

use super::{Owner, StatSheet, Terms};
use crate::{ScaledModifier, StatId, StatModifier, Time};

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
    /// First of all: what the rules give everyone.
    Always,
    /// After those, and before what is earned: what its abilities give while they are granted.
    Abilities,
    /// After what is earned, and before the sheet's own: what it wears.
    Items,
}

impl Layer {
    #[inline]
    pub(super) fn rank(layer: Option<Self>) -> u8 {
        match layer {
            Some(Self::Always) => 0,
            Some(Self::Abilities) => 1,
            Some(Self::Permanent) => 2,
            Some(Self::Items) => 3,
            None => 4,
            Some(Self::Conditions) => 5,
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
    /// As [`contribute`](Self::contribute) for one stat, where each modifier has a magnitude and
    /// copies of its own. Lending what is already there costs only the comparison.
    #[doc(hidden)]
    pub fn lend<'a>(
        &mut self,
        stat: &StatId,
        (layer, serial): (Layer, u64),
        modifiers: impl Iterator<Item = ScaledModifier<'a>> + Clone,
        ends: Time,
    ) {
        let layer = Some(layer);
        let owner = Owner::new(layer, serial);
        let modifiers = modifiers.filter(ScaledModifier::is_sound);
        let index = self.entry_index(stat);
        let list = &mut self.entries.at_mut(index).modifiers;

        let present = list.of_owner(owner).map(|held| (held.scaled(), held.terms.ends));
        if present.eq(modifiers.clone().map(|scaled| (scaled, ends))) {
            return;
        }
        list.remove_owner(owner);
        for ScaledModifier { modifier, scale, count } in modifiers {
            list.insert(modifier.clone(), Terms { layer, serial, scale, count, ends });
        }
        self.refresh(index);
    }

    /// Each modifier that has been lent to it, with its layer and its end, in the order that they count.
    #[doc(hidden)]
    pub fn lent(&self) -> impl Iterator<Item = (Layer, ScaledModifier<'_>, Time)> {
        let all = self.entries.values().flat_map(|entry| entry.modifiers.iter());
        all.filter_map(|held| Some((held.terms.layer?, held.scaled(), held.terms.ends)))
    }

    /// What the `formula` of each stat that has one last came to.
    #[doc(hidden)]
    pub fn formula_parts(&self) -> impl Iterator<Item = (&StatId, f64)> {
        self.entries.iter().filter_map(|(id, entry)| Some((id, entry.formula_part.get()?)))
    }

    /// Lays an owner's modifiers on the sheet, in place of what it last contributed.
    pub fn contribute(&mut self, contribution: Contribution<'_>) {
        let Contribution { layer, serial, modifiers, scale, count, ends } = contribution;
        let layer = Some(layer);
        // Off, on and only then worked out, so that an equal replacement is no change.
        for modifier in modifiers {
            if let Some(entry) = self.entries.get_mut(&modifier.stat) {
                entry.modifiers.remove_owner(Owner::new(layer, serial));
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
