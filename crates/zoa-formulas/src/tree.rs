//! A parsed formula, and working it out.

use crate::Values;
use crate::arithmetic::{Comparison, Operator, finite, is_true, truth};
use crate::functions::Function;
use crate::power::power;

/// A run of operators is one node, so that only brackets make it deep.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Tree {
    Number(f64),
    /// A position among the formula's names.
    Name(usize),
    Dice {
        count: u32,
        sides: u32,
    },
    /// Never empty.
    ByRank(Box<[Tree]>),
    Negative(Box<Tree>),
    Not(Box<Tree>),
    /// From left to right.
    Chain(Box<Tree>, Box<[(Operator, Tree)]>),
    Power(Box<[Tree; 2]>),
    Compare(Comparison, Box<[Tree; 2]>),
    All(Box<[Tree]>),
    Any(Box<[Tree]>),
    Call(Function, Box<[Tree]>),
}

impl Tree {
    /// Its value. Most operands are numbers and names, which cost no call this way.
    #[inline(always)]
    pub(crate) fn operand<B>(&self, names: &[B], values: &mut impl Values<B>) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(position) => finite(values.value(&names[*position])),
            Self::Chain(first, rest) => chain(first, rest, names, values),
            _ => self.evaluate(names, values),
        }
    }

    #[inline(never)]
    fn evaluate<B>(&self, names: &[B], values: &mut impl Values<B>) -> f64 {
        match self {
            Self::Number(_) | Self::Name(_) | Self::Chain(..) => self.operand(names, values),
            Self::Dice { count, sides } => {
                let sides = f64::from(*sides);
                let die = |_| finite(values.random() * sides).trunc().clamp(0.0, sides - 1.0) + 1.0;
                (0..*count).map(die).sum()
            }
            Self::ByRank(list) => {
                let position = values.rank().saturating_sub(1) as usize;
                list[position.min(list.len() - 1)].operand(names, values)
            }
            Self::Negative(inner) => -inner.operand(names, values),
            Self::Not(inner) => truth(!is_true(inner.operand(names, values))),
            Self::Power(pair) => {
                power(pair[0].operand(names, values), pair[1].operand(names, values))
            }
            Self::Compare(comparison, pair) => {
                let left = pair[0].operand(names, values);
                truth(comparison.holds(left, pair[1].operand(names, values)))
            }
            Self::All(tests) => truth(tests.iter().all(|it| is_true(it.operand(names, values)))),
            Self::Any(tests) => truth(tests.iter().any(|it| is_true(it.operand(names, values)))),
            Self::Call(function, arguments) => function.call(arguments, names, values),
        }
    }

    pub(crate) fn is_rolled(&self) -> bool {
        match self {
            Self::Number(_) | Self::Name(_) => false,
            Self::Dice { .. } | Self::Call(Function::Random, _) => true,
            Self::Negative(inner) | Self::Not(inner) => inner.is_rolled(),
            Self::Chain(first, rest) => {
                first.is_rolled() || rest.iter().any(|(_, operand)| operand.is_rolled())
            }
            Self::Power(pair) | Self::Compare(_, pair) => pair.iter().any(Self::is_rolled),
            Self::ByRank(list) | Self::All(list) | Self::Any(list) | Self::Call(_, list) => {
                list.iter().any(Self::is_rolled)
            }
        }
    }

    /// Its value as a number, if all its operands are numbers; otherwise itself.
    pub(crate) fn folded(self) -> Self {
        let is_number = |tree: &Self| matches!(tree, Self::Number(_));
        let is_constant = match &self {
            Self::Number(_) | Self::Name(_) | Self::Dice { .. } | Self::ByRank(_) => false,
            Self::Call(Function::Random, _) => false,
            Self::Negative(inner) | Self::Not(inner) => is_number(inner),
            Self::Chain(first, rest) => {
                is_number(first) && rest.iter().all(|(_, operand)| is_number(operand))
            }
            Self::Power(pair) | Self::Compare(_, pair) => pair.iter().all(is_number),
            Self::All(list) | Self::Any(list) | Self::Call(_, list) => list.iter().all(is_number),
        };
        if is_constant { Self::Number(self.operand(&[], &mut [])) } else { self }
    }
}

fn chain<B>(
    first: &Tree,
    rest: &[(Operator, Tree)],
    names: &[B],
    values: &mut impl Values<B>,
) -> f64 {
    let mut value = first.operand(names, values);
    for (operator, operand) in rest {
        value = operator.apply(value, operand.operand(names, values));
    }
    value
}
