//! Which kind of field a key gets.

use super::Kind;
use crate::editor::Value;
use crate::keys::{Description, Shape};

pub(super) enum Layout {
    Value(Kind),
    /// The same field, which takes a formula too.
    OrFormula(Kind),
    Group {
        table: Description,
        has_short_form: bool,
    },
    List(Description),
    ById {
        id: Description,
        value: Description,
    },
}

impl Layout {
    /// `old` is what the file has there, which settles a choice between a list and a table by id.
    pub(super) fn of(description: Description, old: Option<&Value>) -> Self {
        match Self::of_plain(description, old) {
            Self::Value(kind) if description.takes_formula() => Self::OrFormula(kind),
            layout => layout,
        }
    }

    fn of_plain(description: Description, old: Option<&Value>) -> Self {
        match description.shape() {
            Shape::Text => Self::Value(Kind::Text),
            Shape::Word(words) => {
                Self::Value(Kind::Word(words.into_iter().map(String::from).collect()))
            }
            Shape::Flag => Self::Value(Kind::Flag),
            Shape::Whole => Self::Value(Kind::Whole),
            Shape::Number => Self::Value(Kind::Number),
            Shape::Any => Self::Value(Kind::Toml),
            Shape::List(item) => match Self::of(item, None) {
                Self::Value(Kind::Text) => Self::Value(Kind::Texts),
                Self::Value(Kind::Word(words)) => Self::Value(Kind::Words(words)),
                Self::Value(_) => Self::Value(Kind::Numbers),
                _ => Self::List(item),
            },
            Shape::ById { id, value } => Self::ById { id, value },
            Shape::Table => Self::Group { table: description, has_short_form: false },
            Shape::Either(spellings) => match spellings[..] {
                [short, long] => Self::of_either(short, long, old),
                _ => Self::Value(Kind::Toml),
            },
        }
    }

    fn of_either(short: Description, long: Description, old: Option<&Value>) -> Self {
        match (short.shape(), long.shape()) {
            (_, Shape::Table) => Self::Group { table: long, has_short_form: true },
            (_, Shape::ById { .. }) if old.is_some_and(Value::is_table) => Self::of(long, None),
            (_, Shape::ById { .. }) => Self::of(short, None),
            (Shape::Text, Shape::List(_)) => Self::Value(Kind::Texts),
            (Shape::Whole | Shape::Number, Shape::List(_)) => Self::Value(Kind::Ranked),
            (Shape::Number, Shape::Text) => Self::Value(Kind::Chance),
            _ => Self::Value(Kind::Toml),
        }
    }
}
