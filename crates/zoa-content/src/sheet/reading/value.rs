//! Reads a cell in its column's type.

use zoa_world::stats::amount;
use zoa_world::units::{DataType, Value};

use super::cell::Cell;
use super::number::{self, Marks, Reading};
use super::words;

/// Why a cell has no value.
pub(super) struct Misfit {
    pub(super) cause: Cause,
    pub(super) message: String,
    pub(super) help: String,
}

/// Cells that share one can share a message.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    WrongType,
    Ambiguous,
    Holds(String),
}

/// A cell's value in its column's type.
pub(super) fn typed(cell: &Cell, data_type: DataType, marks: Marks) -> Result<Value, Misfit> {
    if data_type == DataType::Text && !matches!(cell, Cell::Unusable { .. }) {
        return Ok(Value::Text(cell.to_string()));
    }
    let value = match (narrowest(cell, marks)?, data_type) {
        (Value::Int(number @ (0 | 1)), DataType::Bool) => Value::Bool(number == 1),
        (Value::Float(number), DataType::Int) if amount::equal(number, number.round()) => {
            Value::Float(number.round())
        }
        (value, _) => value,
    };
    value.converted(data_type).ok_or_else(|| Misfit {
        cause: Cause::WrongType,
        message: format!("`{cell}` does not fit the type {data_type}"),
        help: "change it, leave it blank, or list the row under `skip_rows`".into(),
    })
}

/// A cell's value in the narrowest type that it can be read as.
pub(super) fn narrowest(cell: &Cell, marks: Marks) -> Result<Value, Misfit> {
    let text = match cell {
        Cell::Written(text) | Cell::Text(text) => text,
        Cell::Number(number) => return Ok(number::narrowed(*number)),
        Cell::Unusable { what, advice } => {
            return Err(Misfit {
                cause: Cause::Holds(what.clone()),
                message: format!("holds {what}"),
                help: (*advice).into(),
            });
        }
    };
    match marks.read(text) {
        Reading::Number(value) => Ok(value),
        Reading::Ambiguous { problem, advice } => {
            Err(Misfit { cause: Cause::Ambiguous, message: problem, help: advice })
        }
        Reading::NoNumber => Ok(match words::flag(text) {
            Some(flag) => Value::Bool(flag),
            None => Value::Text(text.clone()),
        }),
    }
}
