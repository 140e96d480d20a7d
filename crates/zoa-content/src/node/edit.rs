//! Changing a tree by a path of keys, as `--vary` and `zoa diff` write one.

use zoa_world::stats::SourceId;

use super::{Field, Node, Value};

impl Node {
    /// It has no place in any text.
    pub(crate) fn from_toml(value: &toml::Value) -> Self {
        let value = match value {
            toml::Value::String(text) => Value::Text(text.clone()),
            toml::Value::Datetime(date) => Value::Text(date.to_string()),
            toml::Value::Integer(number) => Value::Integer((*number).into()),
            toml::Value::Float(number) => Value::Float(*number),
            toml::Value::Boolean(flag) => Value::Flag(*flag),
            toml::Value::Array(items) => Value::List(items.iter().map(Self::from_toml).collect()),
            toml::Value::Table(table) => {
                let fields =
                    table.iter().map(|(key, it)| Field::unplaced(key, Self::from_toml(it)));
                Value::Table(fields.collect())
            }
        };
        Self { span: 0..0, value, cut: Vec::new() }
    }

    /// What a sheet has defined, as a file would write it.
    pub(crate) fn of_definition(definition: &impl serde::Serialize) -> Option<Self> {
        Some(Self::from_toml(&toml::Value::try_from(definition).ok()?))
    }

    pub(crate) fn empty_table() -> Self {
        Self { span: 0..0, value: Value::Table(Vec::new()), cut: Vec::new() }
    }

    /// A table's field, with keys compared as ids are.
    pub(crate) fn field_by_id(&self, key: &str) -> Option<&Field> {
        let id = SourceId::new(key);
        self.fields().iter().find(|field| id == field.key.as_str())
    }

    /// What is under a key, or in the row with this number. A key that is missing is added, with an
    /// empty table.
    pub(crate) fn entry(&mut self, step: &str) -> Option<&mut Self> {
        match &mut self.value {
            Value::List(rows) => rows.get_mut(step.parse::<usize>().ok()?),
            Value::Table(fields) => {
                let id = SourceId::new(step);
                let position = fields.iter().position(|field| id == field.key.as_str());
                if position.is_none() {
                    let node = Self { span: self.span.clone(), ..Self::empty_table() };
                    fields.push(Field { key: step.into(), key_span: self.span.clone(), node });
                }
                let position = position.unwrap_or(fields.len() - 1);
                Some(&mut fields[position].node)
            }
            _ => None,
        }
    }

    /// Takes on another's value, and keeps its own place, at which that value's faults are shown.
    pub(crate) fn replace_with(&mut self, other: &Self) {
        let span = self.span.clone();
        *self = other.clone();
        self.move_to(&span);
    }
}

impl Field {
    pub(crate) fn unplaced(key: &str, node: Node) -> Self {
        Self { key: key.into(), key_span: 0..0, node }
    }
}
