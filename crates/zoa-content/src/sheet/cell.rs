//! What one cell holds.

use std::fmt;

use super::number;

/// How the tools that export tables to games name a column's type, before any size or brackets.
const TYPE_WORDS: [&str; 26] = [
    "array", "bool", "boolean", "byte", "char", "decimal", "double", "enum", "f", "float", "i",
    "int", "integer", "json", "list", "long", "number", "real", "short", "str", "string", "text",
    "u", "uint", "ulong", "ushort",
];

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
            text if is_error_value(text) => Some(Self::error(text)),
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

    /// Such as `string`, `int32` or `float[]`.
    pub(super) fn is_type_word(&self) -> bool {
        let text = self.as_text().unwrap_or_default().to_lowercase();
        let base = text.split(['[', '<', '(', '?']).next().unwrap_or_default();
        let word = base.trim_end_matches(|it: char| it.is_ascii_digit());
        // `i32` is a type, and `i` is not.
        TYPE_WORDS.contains(&word) && base.len() > 1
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

/// What a spreadsheet shows for a formula that failed. It goes by their shape, since each program
/// and each language has its own: `#REF!`, `#¿NOMBRE?`, `#N/A`, `Err:502`.
fn is_error_value(text: &str) -> bool {
    if let Some(number) = text.strip_prefix("Err:") {
        return number.len() == 3 && number.bytes().all(|byte| byte.is_ascii_digit());
    }
    let Some(name) = text.strip_prefix('#') else { return false };
    let is_shouted = name.contains(char::is_uppercase)
        && !name.contains(|it: char| it.is_lowercase() || it.is_whitespace());
    let is_initials = matches!(name.chars().collect::<Vec<_>>()[..], [_, '/', _]);
    is_shouted
        && (name.ends_with(['!', '?']) || is_initials || ["NV", "GETTING_DATA"].contains(&name))
}
