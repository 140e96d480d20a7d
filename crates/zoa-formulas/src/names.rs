//! What a formula asks of the game: what its names mean, and what they are worth.

use std::fmt;
use std::ops::Range;

use zoa_stats::{AsId, SourceId, kind};

use crate::FormulaFault;
use crate::functions::Function;

/// A word of a formula, without any backticks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word<'a> {
    /// As it was spelled.
    pub text: &'a str,
    /// Its bytes in the formula.
    pub span: Range<usize>,
}

impl Word<'_> {
    /// Whether it is this word, compared as ids are: without regard to case.
    pub fn is(&self, word: &str) -> bool {
        AsId::<kind::Source>::as_id(self.text) == word.as_id()
    }
}

/// All that the language itself does not define: `armor`, `target.health` or `stacks(venom, mine)`.
///
/// It displays in one spelling, whatever spaces and backticks it was written with.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name<'a> {
    /// What stands before its dot.
    pub prefix: Option<Word<'a>>,
    /// The name itself.
    pub word: Word<'a>,
    /// The words in its brackets, if it has brackets. Such a word may hold dots.
    pub arguments: Option<Vec<Word<'a>>>,
    /// The bytes of all of it.
    pub span: Range<usize>,
}

impl Name<'_> {
    /// The fault for a function that is neither the language's nor one of the game's `own`.
    pub fn unknown_function<'a>(&self, own: impl IntoIterator<Item = &'a str>) -> FormulaFault {
        let built_in = Function::ALL.into_iter().map(|function| -> &'a str { function.name() });
        FormulaFault::unknown("function", &self.word, built_in.chain(own))
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(prefix) = &self.prefix {
            write!(f, "{}.", prefix.text)?;
        }
        f.write_str(self.word.text)?;
        if let Some(arguments) = &self.arguments {
            let arguments: Vec<_> = arguments.iter().map(|word| word.text).collect();
            write!(f, "({})", arguments.join(", "))?;
        }
        Ok(())
    }
}

/// Says what the names of a formula mean, once, as it is compiled.
///
/// An array or a slice of `&str` is one: it binds each name to its position.
pub trait Names {
    /// What a name is bound to, such as an index or an enum of the game's own.
    type Bound;

    /// Binds one name.
    ///
    /// # Errors
    /// If it means nothing, or cannot be read here.
    fn bind(&mut self, name: &Name<'_>) -> Result<Self::Bound, FormulaFault>;

    /// Whether dice and `random` may stand here. By default they may not: allow them if your
    /// [`Values`] have a generator.
    ///
    /// # Errors
    /// The reason why not.
    fn check_dice(&self) -> Result<(), String> {
        Err("nothing is rolled here".into())
    }
}

/// Gives the values of bound names, each time that a formula is worked out.
///
/// An array or a slice of `f64` is one, for names that are bound to positions.
pub trait Values<Bound> {
    /// What a name is worth now. NaN counts as 0, and an infinity as the largest number.
    fn value(&mut self, name: &Bound) -> f64;

    /// The rank, from 1, that picks from a list such as `[80, 140, 200]`.
    fn rank(&self) -> u32 {
        1
    }

    /// The next random number, from 0 up to but never reaching 1. Each die takes one, and so does
    /// `random`.
    fn random(&mut self) -> f64 {
        0.5
    }
}

impl Names for &[&str] {
    type Bound = usize;

    fn bind(&mut self, name: &Name<'_>) -> Result<usize, FormulaFault> {
        let text = name.to_string();
        let id = SourceId::new(&text);
        if let Some(position) = self.iter().position(|known| id == *known) {
            return Ok(position);
        }
        if name.arguments.is_some() {
            return Err(name.unknown_function([]));
        }
        let whole = Word { text: &text, span: name.span.clone() };
        Err(FormulaFault::unknown("name", &whole, self.iter().copied()))
    }
}

impl<const N: usize> Names for &[&str; N] {
    type Bound = usize;

    fn bind(&mut self, name: &Name<'_>) -> Result<usize, FormulaFault> {
        self.as_slice().bind(name)
    }
}

/// A position past its end reads as 0.
impl Values<usize> for &[f64] {
    #[inline]
    fn value(&mut self, position: &usize) -> f64 {
        self.get(*position).copied().unwrap_or(0.0)
    }
}

impl<const N: usize> Values<usize> for [f64; N] {
    #[inline]
    fn value(&mut self, position: &usize) -> f64 {
        self.as_slice().value(position)
    }
}
