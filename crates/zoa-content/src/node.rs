//! A parsed file as a tree that knows its places, and that a faulty part can be cut out of.

mod edit;

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use zoa_world::stats::fault::PathStep;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) span: Range<usize>,
    pub(crate) value: Value,
    /// The keys that were cut out as faulty; for a list, each item's position at the time. What is
    /// wrong only because of such a gap is not reported again.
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
    /// In place of a value that is faulty or missing. It reads as any simple type, so that the rest
    /// of its table is still checked.
    StandIn,
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) key_span: Range<usize>,
    pub(crate) node: Node,
}

impl Node {
    pub(crate) fn of_table(table: DeTable<'_>) -> Self {
        Self::from(Spanned::new(0..0, DeValue::Table(table)))
    }

    fn from(spanned: Spanned<DeValue<'_>>) -> Self {
        let span = spanned.span();
        let value = match spanned.into_inner() {
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Boolean(flag) => Value::Flag(flag),
            // `syntax::parse` has refused any number that cannot be read.
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Float(f64::NAN), Value::Integer),
            DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Array(items) => Value::List(items.into_iter().map(Self::from).collect()),
            DeValue::Table(table) => {
                let field = |(key, value): (Spanned<std::borrow::Cow<'_, str>>, _)| Field {
                    key_span: key.span(),
                    key: key.into_inner().into_owned(),
                    node: Self::from(value),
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

    /// The value under a key, if it is a table that has one.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|field| field.key == key).map(|field| &field.node)
    }

    #[cfg(feature = "editor")]
    pub(crate) fn to_toml(&self) -> toml::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Integer(number) => {
                i64::try_from(*number).map_or((*number as f64).into(), toml::Value::from)
            }
            Value::Float(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::List(items) => toml::Value::Array(items.iter().map(Self::to_toml).collect()),
            Value::Table(_) | Value::StandIn => toml::Value::Table(
                self.fields().iter().map(|it| (it.key.clone(), it.node.to_toml())).collect(),
            ),
        }
    }

    /// How many values it holds, with itself.
    pub(crate) fn size(&self) -> usize {
        1 + match &self.value {
            Value::List(items) => items.iter().map(Self::size).sum::<usize>(),
            _ => self.fields().iter().map(|field| field.node.size()).sum(),
        }
    }

    /// Gives it, and all that it holds, another place in the text.
    pub(crate) fn move_to(&mut self, span: &Range<usize>) {
        self.span = span.clone();
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.move_to(span)),
            Value::Table(fields) => {
                for field in fields {
                    field.key_span = span.clone();
                    field.node.move_to(span);
                }
            }
            _ => {}
        }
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

    pub(crate) fn stand_in(&mut self, key: &str) {
        if let Value::Table(fields) = &mut self.value {
            let node = Self { span: self.span.clone(), value: Value::StandIn, cut: Vec::new() };
            fields.push(Field { key: key.into(), key_span: self.span.clone(), node });
            self.cut.push(key.into());
        }
    }

    pub(crate) fn cut_out(&mut self, step: &PathStep) {
        match (&mut self.value, step) {
            (Value::List(items), PathStep::Index(index)) if *index < items.len() => {
                items.remove(*index);
                self.cut.push(index.to_string());
            }
            (_, PathStep::Key(key)) => {
                let was_stand_in =
                    self.take(key).is_some_and(|field| matches!(field.node.value, Value::StandIn));
                if !was_stand_in {
                    self.stand_in(key);
                }
            }
            _ => {}
        }
    }

    /// The place of a fault, or `None` if it only follows from one that is already reported.
    ///
    /// A path may go further than the file does, as `damage.amount` does for `damage = 5`.
    pub(crate) fn locate(&self, path: &[PathStep], rests_on: &[String]) -> Option<Located<'_>> {
        let mut found = Located { node: self, key_span: None };
        for step in path {
            let node = found.node;
            if node.cut.iter().any(|key| rests_on.contains(key)) {
                return None;
            }
            found = match (&node.value, step) {
                (Value::Table(fields), PathStep::Key(key)) => {
                    match fields.iter().find(|it| it.key.trim() == key.trim()) {
                        _ if node.cut.contains(key) => return None,
                        Some(field) => {
                            Located { node: &field.node, key_span: Some(field.key_span.clone()) }
                        }
                        None => break,
                    }
                }
                (Value::List(items), PathStep::Index(index)) if *index < items.len() => {
                    Located { node: &items[*index], key_span: None }
                }
                // A list of ids may stand for a table of them.
                (Value::List(items), PathStep::Key(key)) => items
                    .iter()
                    .find(|it| matches!(&it.value, Value::Text(text) if text.trim() == key))
                    .map_or(found, |node| Located { node, key_span: None }),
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

/// A path for a message, such as `abilities.dash.costs.amount`. The underline shows which item it is.
pub(crate) fn path_below(name: &str, path: &[PathStep]) -> String {
    let keys = path
        .iter()
        .filter_map(|step| if let PathStep::Key(key) = step { Some(key.as_str()) } else { None });
    [name].into_iter().filter(|name| !name.is_empty()).chain(keys).collect::<Vec<_>>().join(".")
}
