use std::fmt;

use crate::amount::Plain;
use crate::{InvalidTime, ResourceId};

/// Why a change to a stat or a resource was refused. Nothing has changed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum StatError {
    /// The stat's id has no text.
    EmptyId,
    /// A number was NaN or infinite.
    NotFinite(f64),
    /// A modifier's `seconds` were not a time.
    InvalidTime(InvalidTime),
    /// There is no such resource.
    UnknownResource(ResourceId),
    /// The pool holds too little.
    NotEnough {
        /// Which pool.
        resource: ResourceId,
        /// What was asked for.
        need: f64,
        /// What it holds.
        have: f64,
    },
    /// A stat's lower bound would lie above its upper one.
    CrossedBounds {
        /// The lower one.
        min: f64,
        /// The upper one.
        max: f64,
    },
}

impl StatError {
    /// Passes a finite number through, and refuses any other.
    ///
    /// # Errors
    /// [`NotFinite`](Self::NotFinite).
    #[inline]
    #[doc(hidden)]
    pub fn check_finite(number: f64) -> Result<f64, Self> {
        if number.is_finite() { Ok(number) } else { Err(Self::NotFinite(number)) }
    }
}

impl fmt::Display for StatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyId => f.write_str("a stat's id must not be empty"),
            Self::NotFinite(number) => write!(f, "needs a finite number, not {number}"),
            Self::InvalidTime(time) => time.fmt(f),
            Self::UnknownResource(id) => write!(f, "there is no resource `{id}`"),
            Self::NotEnough { resource, need, have } => {
                write!(f, "needs {} {resource}, has {}", Plain(*need), Plain(*have))
            }
            Self::CrossedBounds { min, max } => {
                write!(f, "needs a min of at most its max, {}, not {}", Plain(*max), Plain(*min))
            }
        }
    }
}

impl std::error::Error for StatError {}
