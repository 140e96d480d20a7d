//! What one cell holds.

use std::fmt;

use super::{number, words};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Cell {
    /// From a text file, which does not say what is a number.
    Written(String),
    /// Stored as text by a workbook.
    Text(String),
    /// Stored as a number, so free of any country's way of writing it.
    Number(f64),
    /// With what it holds, in words, and what to do about that.
    Unusable { what: String, advice: &'static str },
}

impl Cell {
    pub(super) fn written(text: &str) -> Option<Self> {
        Self::of(text, Self::Written)
    }

    pub(super) fn text(text: &str) -> Option<Self> {
        Self::of(text, Self::Text)
    }

    fn of(text: &str, kind: fn(String) -> Self) -> Option<Self> {
        let is_blank = |it: char| it.is_whitespace() || ['\u{200b}', '\u{feff}'].contains(&it);
        match text.trim_matches(is_blank) {
            "" => None,
            text if words::is_error_value(text) => Some(Self::error(text)),
            text => Some(kind(text.into())),
        }
    }

    pub(super) fn error(value: impl fmt::Display) -> Self {
        Self::Unusable { what: format!("the error {value}"), advice: "replace it" }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Written(text) | Self::Text(text) => Some(text),
            Self::Number(_) | Self::Unusable { .. } => None,
        }
    }

    /// Whether it can be read as a number, whatever its column makes of it.
    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_)) || self.as_text().is_some_and(number::is_number)
    }

    /// Whether it is text that is no number.
    pub(super) fn is_words(&self) -> bool {
        self.as_text().is_some_and(|text| !number::is_number(text))
    }

    pub(super) fn is_type_word(&self) -> bool {
        self.as_text().is_some_and(words::is_type)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Written(text) | Self::Text(text) | Self::Unusable { what: text, .. } => {
                text.fmt(f)
            }
            Self::Number(number) => number.fmt(f),
        }
    }
}
