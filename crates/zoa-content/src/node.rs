//! A parsed file as a tree that knows its places, and that a faulty part can be cut out of.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use zoa_world::stats::fault::PathStep;

use crate::Diagnostic;
use crate::diagnostic::Place;
use crate::files::SourceFile;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) span: Range<usize>,
    pub(crate) value: Value,
    /// The keys that were cut out as faulty; for a list, an empty text for each item. What is wrong
    /// only because of such a gap is not reported again.
    pub(crate) cut: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum Value {
    Text(String),
    Integer(i128),
    Float(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Field>),
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) key_span: Range<usize>,
    pub(crate) node: Node,
    /// Its key was misspelled, and is read as the nearest. Faults below it may be the guess's.
    pub(crate) is_guess: bool,
}

impl Node {
    /// Parses as much as it can, and returns one error for each line that is not TOML.
    pub(crate) fn parse(file: &Arc<SourceFile>) -> (Self, Vec<Diagnostic>) {
        let (table, errors) = DeTable::parse_recoverable(&file.text);
        let errors = errors.iter().map(|error| {
            let place = Place { file: Arc::clone(file), span: error.span().unwrap_or(0..0) };
            Diagnostic::at(place, format!("this is not valid TOML: {}", error.message()))
        });
        let mut errors: Vec<_> = errors.collect();
        errors.sort_by_key(Diagnostic::line);
        errors.dedup_by_key(|error| error.line());
        (Self::from(Spanned::new(0..0, DeValue::Table(table.into_inner()))), errors)
    }

    fn from(spanned: Spanned<DeValue<'_>>) -> Self {
        let span = spanned.span();
        let value = match spanned.into_inner() {
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Boolean(flag) => Value::Flag(flag),
            // One that does not fit is out of every range, and is refused as such.
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Float(f64::NAN), Value::Integer),
            DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Array(items) => Value::List(items.into_iter().map(Self::from).collect()),
            DeValue::Table(table) => {
                let field = |(key, value): (Spanned<std::borrow::Cow<'_, str>>, _)| Field {
                    key_span: key.span(),
                    key: key.into_inner().into_owned(),
                    node: Self::from(value),
                    is_guess: false,
                };
                let mut fields: Vec<_> = table.into_iter().map(field).collect();
                fields.sort_by_key(|field| field.key_span.start);
                Value::Table(fields)
            }
        };
        Self { span, value, cut: Vec::new() }
    }

    pub(crate) fn fields(&self) -> &[Field] {
        if let Value::Table(fields) = &self.value { fields } else { &[] }
    }

    /// Moves a key out of a table, to be read apart.
    pub(crate) fn take(&mut self, key: &str) -> Option<Field> {
        let Value::Table(fields) = &mut self.value else { return None };
        Some(fields.remove(fields.iter().position(|field| field.key == key)?))
    }

    /// Moves these keys into a table of their own.
    pub(crate) fn split_off(&mut self, keys: &[&str]) -> Self {
        let fields = keys.iter().filter_map(|key| self.take(key)).collect();
        Self { span: self.span.clone(), value: Value::Table(fields), cut: Vec::new() }
    }

    /// Undoes [`split_off`](Self::split_off).
    pub(crate) fn rejoin(&mut self, part: Self) {
        if let (Value::Table(fields), Value::Table(more)) = (&mut self.value, part.value) {
            fields.extend(more);
        }
        self.cut.extend(part.cut);
    }

    pub(crate) fn child_mut(&mut self, step: &PathStep) -> Option<&mut Self> {
        match (&mut self.value, step) {
            (Value::Table(fields), PathStep::Key(key)) => {
                fields.iter_mut().find(|it| it.key == *key).map(|it| &mut it.node)
            }
            (Value::List(items), PathStep::Index(index)) => items.get_mut(*index),
            _ => None,
        }
    }

    pub(crate) fn cut_out(&mut self, step: &PathStep) {
        match (&mut self.value, step) {
            (Value::List(items), PathStep::Index(index)) if *index < items.len() => {
                items.remove(*index);
                self.cut.push(String::new());
            }
            (_, PathStep::Key(key)) => {
                self.take(key);
                self.cut.push(key.clone());
            }
            _ => {}
        }
    }

    /// The place of a fault, or `None` if it only follows from one that is already reported.
    ///
    /// A path may go further than the file does, as `damage.amount` does for `damage = 5`.
    pub(crate) fn locate(
        &self,
        path: &[PathStep],
        mentions: impl Fn(&str) -> bool,
    ) -> Option<Located<'_>> {
        let mut found = Located { node: self, key_span: None };
        for step in path {
            let node = found.node;
            if node.cut.iter().any(|key| mentions(key)) {
                return None;
            }
            found = match (&node.value, step) {
                (Value::Table(fields), PathStep::Key(key)) => {
                    match fields.iter().find(|it| it.key.trim() == key.trim()) {
                        Some(field) if field.is_guess => return None,
                        Some(field) => {
                            Located { node: &field.node, key_span: Some(field.key_span.clone()) }
                        }
                        None if node.cut.contains(key) => return None,
                        None => break,
                    }
                }
                (Value::List(items), PathStep::Index(index)) if *index < items.len() => {
                    Located { node: &items[*index], key_span: None }
                }
                _ => found,
            };
        }
        let is_emptied_list = matches!(&found.node.value, Value::List(items) if items.len() < 2)
            && !found.node.cut.is_empty();
        (!is_emptied_list).then_some(found)
    }
}

pub(crate) struct Located<'a> {
    pub(crate) node: &'a Node,
    pub(crate) key_span: Option<Range<usize>>,
}
