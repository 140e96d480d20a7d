//! How a number came about, and why a trigger did not run, for rules that explain themselves.

use std::fmt;

use serde::{Deserialize, Serialize};
use zoa_stats::amount::Plain;

use crate::mechanics::{CarrierId, On};

/// What [`Rules::explaining`](crate::Rules::explaining) adds to the events.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Why {
    /// How a blow came to its amount. It follows the blow's `damaged`, unless nothing was left.
    Blow(Vec<Term>),
    /// A trigger heard an event, and did not run.
    #[non_exhaustive]
    Passed {
        /// Whose trigger.
        carrier: CarrierId,
        /// Which event.
        on: On,
        /// The first of its filters that stopped it, in words.
        reason: String,
    },
}

/// One step on the way to a number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// What happens here, such as `+20%`.
    pub change: String,
    /// Where that comes from, with any formula and its values.
    pub origin: String,
    /// The running value after it.
    pub value: f64,
}

impl Term {
    /// Terms as lines, in columns.
    pub fn lines(terms: &[Self]) -> Vec<String> {
        let values: Vec<_> = terms.iter().map(|term| format!("{:.4}", Plain(term.value))).collect();
        let change_width = terms.iter().map(|term| term.change.chars().count()).max().unwrap_or(0);
        let value_width = values.iter().map(String::len).max().unwrap_or(0);
        let line = |(term, value): (&Self, String)| {
            let Self { change, origin, .. } = term;
            format!("{change:<change_width$}  {value:>value_width$}  {origin}").trim_end().into()
        };
        terms.iter().zip(values).map(line).collect()
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blow(terms) => f.write_str(&Term::lines(terms).join("\n")),
            Self::Passed { carrier, on, reason } => {
                write!(f, "{carrier} does not run on {on}: {reason}")
            }
        }
    }
}

/// Collects terms, or for rules that explain nothing costs a comparison.
pub(crate) struct Working(Option<Vec<Term>>);

impl Working {
    #[inline]
    pub(crate) fn new(is_on: bool) -> Self {
        Self(is_on.then(Vec::new))
    }

    #[inline]
    pub(crate) fn off() -> Self {
        Self(None)
    }

    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// The first term, unless there is one already.
    #[inline]
    pub(crate) fn start(&mut self, value: f64, formula: impl FnOnce() -> Option<String>) {
        if self.0.as_ref().is_some_and(Vec::is_empty) {
            self.note(value, || ("base".into(), formula().unwrap_or_default()));
        }
    }

    /// `words` gives the change and its origin.
    #[inline]
    pub(crate) fn note(&mut self, value: f64, words: impl FnOnce() -> (String, String)) {
        if let Some(terms) = &mut self.0 {
            push_term(terms, value, words);
        }
    }

    /// Takes over the terms of another number, on which the next step rests.
    #[inline]
    pub(crate) fn aside(&mut self, value: f64, number: &str, other: &mut Self) {
        for term in other.0.iter_mut().flat_map(std::mem::take) {
            self.note(value, || (format!("{number} {}", term.change), term.origin));
        }
    }

    /// A step that multiplied the value, if it changed it.
    #[inline]
    pub(crate) fn scaled(&mut self, from: f64, to: f64, origin: impl FnOnce() -> String) {
        if self.is_on() && from != to {
            let change = || {
                if from == 0.0 { "changed".into() } else { format!("×{:.4}", Plain(to / from)) }
            };
            self.note(to, || (change(), origin()));
        }
    }

    /// A step that took from the value, if it took anything.
    #[inline]
    pub(crate) fn less(&mut self, from: f64, to: f64, origin: &str) {
        if self.is_on() && from != to {
            self.note(to, || (format!("{:.4}", Plain(to - from)), origin.into()));
        }
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> Option<Vec<Term>> {
        self.0.take()
    }
}

/// Apart, so that the code for the words is not in the way of every blow.
#[cold]
#[inline(never)]
fn push_term(terms: &mut Vec<Term>, value: f64, words: impl FnOnce() -> (String, String)) {
    let (change, origin) = words();
    terms.push(Term { change, origin, value });
}
