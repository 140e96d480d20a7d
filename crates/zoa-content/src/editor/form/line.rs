//! One line of text, with all the spellings that its key allows.

use std::ops::Range;

use zoa_world::formulas::{Formula, slashed_ranks};
use zoa_world::stats::amount::Plain;

use super::Kind;
use super::kind::{as_number, items, number};
use crate::editor::mentions::NamesRead;
use crate::editor::{Table, Value};

#[derive(Debug, Clone)]
pub(super) struct Line {
    pub(super) kind: Kind,
    pub(super) takes_formula: bool,
    /// Whether one name needs no brackets.
    pub(super) may_be_bare: bool,
    /// Whether it can be a table of names and numbers, typed as `a = 2, b = 1`.
    pub(super) takes_pairs: bool,
    pub(super) is_chance: bool,
}

/// Why a text cannot be read.
pub(super) struct Unread {
    pub(super) why: String,
    /// The bytes at fault, in a formula.
    pub(super) within: Option<Range<usize>>,
}

impl From<String> for Unread {
    fn from(why: String) -> Self {
        Self { why, within: None }
    }
}

impl From<Kind> for Line {
    fn from(kind: Kind) -> Self {
        Self {
            kind,
            takes_formula: false,
            may_be_bare: false,
            takes_pairs: false,
            is_chance: false,
        }
    }
}

impl Line {
    /// The text that reads as this value, if there is one.
    pub(super) fn show(&self, value: &Value) -> Option<String> {
        match value {
            Value::String(formula) if self.takes_formula => Some(formula.clone()),
            Value::String(_) if self.kind == Kind::Texts && !self.may_be_bare => None,
            Value::Integer(_) | Value::Float(_) if self.takes_formula => Kind::Number.show(value),
            _ => self.kind.show(value),
        }
    }

    /// Reads a text that is trimmed and not empty. `old` is what the file has there.
    pub(super) fn read(&self, text: &str, old: Option<&Value>) -> Result<Value, Unread> {
        if self.takes_pairs && text.contains('=') && !text.contains('"') {
            return Ok(pairs(text)?.into());
        }
        if let Some(value) = self.read_strokes(text) {
            return Ok(value?);
        }
        match self.kind.read(text) {
            Ok(Value::Array(mut names))
                if self.may_be_bare && names.len() == 1 && !old.is_some_and(Value::is_array) =>
            {
                Ok(names.remove(0))
            }
            Err(why) if self.takes_formula => formula(text, why, &self.kind),
            read => Ok(read?),
        }
    }

    /// Numbers with `/` between them are a fraction, or else ranks as games print them.
    fn read_strokes(&self, text: &str) -> Option<Result<Value, String>> {
        let is_list = matches!(self.kind, Kind::Ranked | Kind::Numbers);
        let parts = text.split('/').map(|part| number(part.trim()).ok());
        let parts = parts.collect::<Option<Vec<_>>>()?;
        match &parts[..] {
            [_, _, _, ..] if is_list => Some(Ok(parts.into())),
            [above, below] if is_list || self.kind == Kind::Number => {
                let quotient = as_number(above)? / as_number(below)?;
                Some(match () {
                    _ if !quotient.is_finite() => Err(format!("`{text}` divides by 0")),
                    _ if is_list && !self.is_chance => Err(format!(
                        "`{text}` could be two ranks or a division: write `{above}, {below}`, or `{:.6}`",
                        Plain(quotient)
                    )),
                    _ if self.takes_formula => Ok(text.into()),
                    _ => Ok(quotient.into()),
                })
            }
            _ => None,
        }
    }
}

/// Only its grammar is tested here, since the pack's check knows what it may read.
fn formula(text: &str, why_no_number: String, kind: &Kind) -> Result<Value, Unread> {
    if let Some(ranks) = slashed_ranks(text) {
        let list: Vec<_> = ranks.split('/').map(str::trim).collect();
        let start = text.find(ranks).unwrap_or_default();
        return Err(Unread {
            why: format!("`{ranks}` would divide: for ranks, write `[{}]`", list.join(", ")),
            within: Some(start..start + ranks.len()),
        });
    }
    let Err(faults) = Formula::compile(text, &mut NamesRead(Vec::new())) else {
        return Ok(text.into());
    };
    let is_meant_as_number = *kind != Kind::Flag
        && text.trim_start_matches(['-', '+', '.']).starts_with(|it: char| it.is_ascii_digit())
        && !text.get(1..).unwrap_or_default().contains(['+', '-', '*', '/', '^', '(', '<', '>']);
    match faults.first() {
        Some(fault) if !is_meant_as_number => {
            Err(Unread { why: fault.message.clone(), within: Some(fault.span.clone()) })
        }
        _ => Err(why_no_number.into()),
    }
}

/// A name with no number has 1.
fn pairs(text: &str) -> Result<Table, String> {
    let inside = text.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(text);
    let mut table = Table::new();
    for pair in items(inside) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, "1"));
        if table.insert(name.trim().into(), number(value.trim())?).is_some() {
            return Err(format!("`{}` is given twice", name.trim()));
        }
    }
    Ok(table)
}
