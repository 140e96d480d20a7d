//! What is wrong with a formula, and where in its text.

use std::fmt;
use std::ops::Range;

use zoa_stats::IdKind;
use zoa_stats::fault::Review;

use crate::{Word, nearest};

/// One thing that is wrong with a formula.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormulaFault {
    /// The bytes of the text to underline.
    pub span: Range<usize>,
    /// What is wrong, and what would be right.
    pub message: String,
    /// The kind and the text of an id that names nothing, so that a tool can suggest a near one.
    pub undefined: Option<(&'static str, String)>,
}

impl FormulaFault {
    /// A fault at these bytes of the text.
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), undefined: None }
    }

    /// A word that is none of `known`, with the one that was probably meant. `what` is such as
    /// `"function"`.
    pub fn unknown<'a>(
        what: &str,
        word: &Word<'_>,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut message = format!("unknown {what} `{}`", word.text);
        if let Some(meant) = nearest(word.text, known) {
            message += &format!(": did you mean `{meant}`?");
        }
        Self::new(word.span.clone(), message)
    }

    /// A word that should be the id of something of kind `K`, and is not.
    pub fn undefined<K: IdKind>(word: &Word<'_>) -> Self {
        Self {
            span: word.span.clone(),
            message: format!("there is no {} `{}`", K::NAME, word.text),
            undefined: Some((K::NAME, word.text.into())),
        }
    }

    /// The same fault in a longer text, where the formula starts at `start`.
    pub(crate) fn moved_to(mut self, start: usize) -> Self {
        self.span = self.span.start + start..self.span.end + start;
        self
    }
}

impl fmt::Display for FormulaFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FormulaFault {}

/// Every fault of a formula, from left to right. Nothing after a syntax error is read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FormulaFaults(pub(crate) Vec<FormulaFault>);

impl std::ops::Deref for FormulaFaults {
    type Target = [FormulaFault];

    fn deref(&self) -> &[FormulaFault] {
        &self.0
    }
}

impl IntoIterator for FormulaFaults {
    type Item = FormulaFault;
    type IntoIter = std::vec::IntoIter<FormulaFault>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for FormulaFaults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.iter().map(|fault| fault.message.as_str()).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for FormulaFaults {}

impl FormulaFaults {
    /// Records each as a fault of the definition whose formula stands at this place.
    #[doc(hidden)]
    pub fn record(self, at: &Review<'_>) {
        for found in self {
            let mut fault = at.fault(found.message);
            fault.within = Some(found.span);
            fault.undefined = found.undefined;
            at.record(fault);
        }
    }
}
