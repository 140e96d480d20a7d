use std::ops::Range;

use zoa_stats::amount::Plain;

use crate::arithmetic::{finite, is_true};
use crate::parser::Parser;
use crate::tree::Tree;
use crate::{FormulaFault, FormulaFaults, Names, Values};

/// The longest text of a formula.
pub const MAX_BYTES: usize = 4096;
/// How deep brackets, signs, powers and `not` may nest.
pub const MAX_DEPTH: usize = 64;
/// The most dice in one throw.
pub const MAX_DICE: u32 = 1000;

/// A formula that has been checked, with each name bound to a `Bound`.
#[derive(Debug, Clone, PartialEq)]
pub struct Formula<Bound> {
    text: Box<str>,
    tree: Tree,
    /// From left to right. The tree refers to them by position.
    names: Box<[Bound]>,
    spans: Box<[Range<usize>]>,
    ranks: u32,
}

impl<Bound> Formula<Bound> {
    /// Parses a text, and binds its names.
    ///
    /// # Errors
    /// Each name that `names` refuses, and the first syntax error.
    pub fn compile(
        text: &str,
        names: &mut impl Names<Bound = Bound>,
    ) -> Result<Self, FormulaFaults> {
        if text.len() > MAX_BYTES {
            let message = format!("has {} bytes, past the limit of 4,096: shorten it", text.len());
            return Err(FormulaFaults(vec![FormulaFault::new(0..text.len(), message)]));
        }
        let parsed = Parser::parse(text, names)?;
        let (names, spans): (Vec<_>, Vec<_>) = parsed.names.into_iter().unzip();
        Ok(Self {
            text: text.into(),
            tree: parsed.tree,
            names: names.into(),
            spans: spans.into(),
            ranks: parsed.ranks,
        })
    }

    /// Works it out. The result is always finite.
    #[inline]
    pub fn evaluate(&self, values: &mut impl Values<Bound>) -> f64 {
        // Adding 0 turns -0 into 0.
        self.tree.operand(&self.names, values) + 0.0
    }

    /// Works it out as a test: 0 is false, and any other number true.
    #[inline]
    pub fn holds(&self, values: &mut impl Values<Bound>) -> bool {
        is_true(self.evaluate(values))
    }

    /// The text that it was compiled from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text with each name's value in that name's place, to explain a number. Nothing is rolled.
    pub fn with_values(&self, values: &mut impl Values<Bound>) -> String {
        let mut shown = String::new();
        let mut copied = 0;
        for (name, span) in self.names() {
            let value = finite(values.value(name));
            shown += &self.text[copied..span.start];
            if value < 0.0 {
                shown += &format!("({})", Plain(value));
            } else {
                shown += &Plain(value).to_string();
            }
            copied = span.end;
        }
        shown + &self.text[copied..]
    }

    /// The names that it reads, from left to right, each with its bytes in the text.
    pub fn names(&self) -> impl ExactSizeIterator<Item = (&Bound, Range<usize>)> {
        self.names.iter().zip(self.spans.iter().cloned())
    }

    /// The length of its longest list by rank, or 1.
    pub fn ranks(&self) -> u32 {
        self.ranks
    }

    /// Whether it has dice or `random` anywhere in it.
    pub fn is_rolled(&self) -> bool {
        self.tree.is_rolled()
    }

    /// Its value, if that depends on no name, rank or roll.
    pub fn constant(&self) -> Option<f64> {
        match self.tree {
            Tree::Number(value) => Some(value + 0.0),
            _ => None,
        }
    }
}
