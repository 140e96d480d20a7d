//! Which kind of field a key gets.

use super::Kind;
use super::line::Line;
use crate::editor::Value;
use crate::keys::{Description, Shape};

pub(super) enum Layout {
    Line(Line),
    Group { table: Description, short: Option<Short> },
    List { item: Description, may_be_bare: bool },
    ById { id: Description, value: Description },
}

/// How a table may be written without its keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Short {
    /// As the value of its first key.
    FirstKey,
    /// As a list of the values of its first two.
    Pair,
}

impl Layout {
    /// `old` is what the file has there, which settles a choice between a line and a table by id.
    pub(super) fn of(description: Description, old: Option<&Value>) -> Self {
        let spellings = description.spellings();
        let shapes: Vec<_> = spellings.iter().map(|spelling| spelling.shape()).collect();
        for (spelling, shape) in spellings.iter().zip(&shapes) {
            match *shape {
                Shape::List(item) if has(item, |it| matches!(it, Shape::Table)) => {
                    return Self::List { item, may_be_bare: shapes.len() > 1 };
                }
                Shape::Table => return Self::Group { table: *spelling, short: short_of(&shapes) },
                Shape::ById { id, value } => {
                    let has_line = shapes.iter().any(is_on_one_line);
                    if !has_line || old.is_some_and(Value::is_table) {
                        return Self::ById { id, value };
                    }
                }
                _ => {}
            }
        }
        let is_text = |it: &&Description| matches!(it.shape(), Shape::Text) && it.takes_formula();
        let plain: Vec<_> =
            spellings.iter().filter(|it| !is_text(it)).map(|it| it.shape()).collect();
        let kind = kind_of(&plain);
        Self::Line(Line {
            may_be_bare: kind == Kind::Texts && plain.iter().any(|it| matches!(it, Shape::Text)),
            takes_formula: description.takes_formula(),
            takes_pairs: plain.iter().any(|it| matches!(it, Shape::ById { .. })),
            is_chance: description.is_chance(),
            kind,
        })
    }
}

fn has(description: Description, is_it: impl Fn(&Shape) -> bool) -> bool {
    description.spellings().iter().any(|spelling| is_it(&spelling.shape()))
}

fn is_on_one_line(shape: &Shape) -> bool {
    match shape {
        Shape::List(item) => !has(*item, |it| matches!(it, Shape::List(_))),
        Shape::ById { .. } => false,
        _ => true,
    }
}

fn short_of(shapes: &[Shape]) -> Option<Short> {
    match shapes {
        [_] => None,
        [Shape::List(_), Shape::Table] => Some(Short::Pair),
        _ => Some(Short::FirstKey),
    }
}

fn kind_of(shapes: &[Shape]) -> Kind {
    let any = |is_it: fn(&Shape) -> bool| shapes.iter().any(is_it);
    let has_text = any(|it| matches!(it, Shape::Text));
    let has_number = any(|it| matches!(it, Shape::Whole | Shape::Number));
    if any(|it| matches!(it, Shape::Flag)) {
        return match (has_text, has_number) {
            (true, true) => Kind::Toml,
            (true, false) => Kind::FlagOrText,
            (false, _) => Kind::Flag,
        };
    }
    for shape in shapes {
        match shape {
            Shape::Word(words) => return Kind::Word(owned(words)),
            Shape::List(item) => {
                return match item.shape() {
                    Shape::Text => Kind::Texts,
                    Shape::Word(words) => Kind::Words(owned(&words)),
                    _ if has_number => Kind::Ranked,
                    _ => Kind::Numbers,
                };
            }
            _ => {}
        }
    }
    match shapes {
        [Shape::Text] => Kind::Text,
        [Shape::Whole] => Kind::Whole,
        [Shape::Number] => Kind::Number,
        [Shape::Number, Shape::Text] => Kind::Chance,
        _ => Kind::Toml,
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().copied().map(String::from).collect()
}
