use std::fmt;
use std::str::FromStr;

use crate::ActorRng;

/// Dice to throw and add up, written as `2d6`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, Hash)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    count: u32,
    sides: u32,
}

/// Text or numbers that make no [`Dice`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidDice {
    /// The text is not of the form `2d6`.
    #[error("dice are written like `2d6`, not `{0}`; a bonus goes in `amount`")]
    Form(String),
    /// There are no dice, or too many.
    #[error("must be from 1 to the limit of 1,000 dice, not {0}")]
    Count(u32),
    /// The dice have no sides.
    #[error("a die needs at least one side")]
    NoSides,
}

impl Dice {
    /// `count` dice with `sides` sides each.
    ///
    /// # Errors
    /// Unless there are 1 to 1,000 of them, with at least one side.
    pub fn new(count: u32, sides: u32) -> Result<Self, InvalidDice> {
        match (count, sides) {
            (_, 0) => Err(InvalidDice::NoSides),
            (1..=1000, _) => Ok(Self { count, sides }),
            _ => Err(InvalidDice::Count(count)),
        }
    }

    /// Throws them, with one draw each.
    pub fn roll(self, rng: &mut ActorRng) -> f64 {
        (0..self.count).map(|_| f64::from(rng.die(self.sides))).sum()
    }

    pub(crate) fn highest(self) -> f64 {
        f64::from(self.count) * f64::from(self.sides)
    }
}

impl FromStr for Dice {
    type Err = InvalidDice;

    fn from_str(text: &str) -> Result<Self, InvalidDice> {
        let number = |digits: &str| digits.trim().parse().ok();
        let numbers = text.trim().split_once(['d', 'D']).and_then(|(count, sides)| {
            Some((if count.is_empty() { 1 } else { number(count)? }, number(sides)?))
        });
        let (count, sides) = numbers.ok_or_else(|| InvalidDice::Form(text.into()))?;
        Self::new(count, sides)
    }
}

impl TryFrom<String> for Dice {
    type Error = InvalidDice;

    fn try_from(text: String) -> Result<Self, InvalidDice> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}
