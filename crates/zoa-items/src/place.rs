use std::fmt;

use crate::SlotId;

/// One place of a slot: `("ring", 2)`, or a slot alone for its first. They sort as worn items act.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Place {
    /// The slot.
    pub slot: SlotId,
    /// Which of its places, from 1.
    pub number: u32,
}

/// Where an item is asked to go: a slot such as `"ring"`, or a place such as `("ring", 2)`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Placement {
    /// The first free place that it fits, or else the first that it fits.
    #[default]
    Anywhere,
    /// The first free place of this slot, or else its first.
    Slot(SlotId),
    /// This place, free or not.
    Place(Place),
}

impl<S: Into<SlotId>> From<(S, u32)> for Place {
    fn from((slot, number): (S, u32)) -> Self {
        Self { slot: slot.into(), number }
    }
}

impl From<&str> for Place {
    fn from(slot: &str) -> Self {
        (slot, 1).into()
    }
}

impl From<&Place> for Place {
    fn from(place: &Place) -> Self {
        place.clone()
    }
}

impl<S: Into<SlotId>> From<(S, u32)> for Placement {
    fn from(place: (S, u32)) -> Self {
        Self::Place(place.into())
    }
}

impl From<Place> for Placement {
    fn from(place: Place) -> Self {
        Self::Place(place)
    }
}

impl From<&str> for Placement {
    fn from(slot: &str) -> Self {
        Self::Slot(slot.into())
    }
}

impl From<SlotId> for Placement {
    fn from(slot: SlotId) -> Self {
        Self::Slot(slot)
    }
}

/// `head`, or `ring 2`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            1 => write!(f, "{}", self.slot),
            number => write!(f, "{} {number}", self.slot),
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("any slot"),
            Self::Slot(slot) => slot.fmt(f),
            Self::Place(Place { slot, number }) => write!(f, "place {number} of {slot}"),
        }
    }
}
