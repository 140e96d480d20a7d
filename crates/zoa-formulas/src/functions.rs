//! The functions of the language itself.

use std::ops::RangeInclusive;

use zoa_stats::amount::{ceil, floor, max, min, round};

use crate::arithmetic::{finite, is_true, modulo};
use crate::tree::Tree;
use crate::{Values, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Clamp,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Round,
    Mod,
    If,
    Random,
}

/// For tools that complete them.
pub fn function_names() -> [&'static str; 11] {
    Function::ALL.map(Function::name)
}

impl Function {
    pub(crate) const ALL: [Self; 11] = [
        Self::Min,
        Self::Max,
        Self::Clamp,
        Self::Abs,
        Self::Sqrt,
        Self::Floor,
        Self::Ceil,
        Self::Round,
        Self::Mod,
        Self::If,
        Self::Random,
    ];

    pub(crate) fn called(word: &Word<'_>) -> Option<Self> {
        Self::ALL.into_iter().find(|function| word.is(function.name()))
    }

    /// How it is written, for a message.
    pub(crate) fn form(self) -> &'static str {
        match self {
            Self::Min => "min(a, b, ...)",
            Self::Max => "max(a, b, ...)",
            Self::Clamp => "clamp(x, low, high)",
            Self::Abs => "abs(x)",
            Self::Sqrt => "sqrt(x)",
            Self::Floor => "floor(x)",
            Self::Ceil => "ceil(x)",
            Self::Round => "round(x)",
            Self::Mod => "mod(a, b)",
            Self::If => "if(test, a, b)",
            Self::Random => "random(a, b)",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.form().split('(').next().unwrap_or_default()
    }

    /// How many arguments it takes.
    pub(crate) fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Abs | Self::Sqrt | Self::Floor | Self::Ceil | Self::Round => 1..=1,
            Self::Mod | Self::Random => 2..=2,
            Self::Clamp | Self::If => 3..=3,
            Self::Min | Self::Max => 2..=usize::MAX,
        }
    }

    /// The arguments are as many as it takes, and are worked out from left to right.
    pub(crate) fn call<B>(
        self,
        arguments: &[Tree],
        names: &[B],
        values: &mut impl Values<B>,
    ) -> f64 {
        let mut argument = |position: usize| arguments[position].operand(names, values);
        let first = argument(0);
        match self {
            Self::Min => (1..arguments.len()).map(argument).fold(first, min),
            Self::Max => (1..arguments.len()).map(argument).fold(first, max),
            Self::Clamp => {
                let low = argument(1);
                let high = argument(2);
                max(min(first, high), low)
            }
            Self::Abs => first.abs(),
            Self::Sqrt => max(first, 0.0).sqrt(),
            Self::Floor => floor(first),
            Self::Ceil => ceil(first),
            Self::Round => round(first),
            Self::Mod => modulo(first, argument(1)),
            Self::If => argument(if is_true(first) { 1 } else { 2 }),
            Self::Random => {
                let span = finite(argument(1) - first);
                finite(first + span * values.random())
            }
        }
    }
}
