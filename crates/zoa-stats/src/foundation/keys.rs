//! How a key of content is described: once, on the field that it is read into.
//!
//! The field's type gives its shape and what it names, its doc comment gives its meaning, and its
//! `Default` gives its default. [`key`] says the rest. All of it goes into the field's JSON Schema,
//! where `zoa-content` finds it for forms, references and suggestions.

use std::borrow::Cow;

use schemars::transform::Transform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::fault::MAX_COUNT;
use crate::shorthand::OneOrList;
use crate::{Id, IdKind, IdMap, MAX_RANKS, Ranked, Time};

/// Starts saying what a field's type does not: `#[schemars(transform = key().seconds())]`.
pub fn key() -> Key {
    Key(Schema::default())
}

#[derive(Debug)]
#[must_use]
pub struct Key(Schema);

impl Key {
    /// Each number in it is at least this.
    pub fn at_least(self, least: f64) -> Self {
        self.with(json_schema!({ "minimum": least }))
    }

    /// Each number in it is within these, both included.
    pub fn between(self, least: f64, most: f64) -> Self {
        self.with(json_schema!({ "minimum": least, "maximum": most }))
    }

    /// A time, which may be 0.
    pub fn seconds(self) -> Self {
        self.between(0.0, Time::LIMIT.as_secs())
    }

    /// A time of at least a millisecond.
    pub fn period(self) -> Self {
        self.between(Time::MILLISECOND.as_secs(), Time::LIMIT.as_secs())
    }

    /// A number of stacks or repeats.
    pub fn count(self) -> Self {
        self.between(1.0, MAX_COUNT.into())
    }

    /// A rank or a level.
    pub fn rank(self) -> Self {
        self.between(1.0, MAX_RANKS.into())
    }

    /// What it counts as when it is left out, for a field that is an `Option`.
    pub fn default(self, value: impl serde::Serialize) -> Self {
        self.with(json_schema!({ "default": value }))
    }

    /// Its group in a form, where it is always in sight.
    pub fn shown_in(self, group: &str) -> Self {
        self.folded_in(group).shown()
    }

    /// Its group in a form, where it is folded away while it is empty.
    pub fn folded_in(self, group: &str) -> Self {
        self.with(json_schema!({ "x-group": group }))
    }

    /// It is in sight in its row even while it is empty.
    pub fn shown(self) -> Self {
        self.with(json_schema!({ "x-shown": true }))
    }

    /// It is a part of a whole, so that 0.2 is 20%.
    pub fn share(self) -> Self {
        self.with(json_schema!({ "x-share": true }))
    }

    /// It is a table by id, in which the order of the ids counts.
    pub fn in_order(self) -> Self {
        self.with(json_schema!({ "x-in-order": true }))
    }

    /// It is text with formulas in `{ }`.
    pub fn template(self) -> Self {
        self.with(json_schema!({ "x-template": true }))
    }

    /// A form offers it only once this key beside it is given. Of several needs, one is enough.
    pub fn needs(self, key: &str) -> Self {
        self.adding("x-needs", json_schema!({ "key": key }))
    }

    /// The same, for a key that is this word.
    pub fn needs_word(self, key: &str, word: &str) -> Self {
        self.adding("x-needs", json_schema!({ "key": key, "word": word }))
    }

    /// A row inside a row of the same kind cannot have it.
    pub fn not_nested(self) -> Self {
        self.with(json_schema!({ "x-not-nested": true }))
    }

    /// A form has no field for it.
    pub fn without_field(self) -> Self {
        self.with(json_schema!({ "x-without-field": true }))
    }

    /// What its definition does with those that it names: a `Relation` of the editor, in lower case.
    pub fn relation(self, relation: &str) -> Self {
        self.with(json_schema!({ "x-relation": relation }))
    }

    /// What those that it names do with its definition.
    pub fn inverse(self, relation: &str) -> Self {
        self.with(json_schema!({ "x-inverse": relation }))
    }

    /// Its ids are further names of its own definition, and so refer to nothing.
    pub fn own_names(self) -> Self {
        self.with(json_schema!({ "x-own-names": true }))
    }

    /// Its table stands under several keys, and it is allowed only under those that this names.
    pub fn allowed_under(self, key: &str) -> Self {
        self.adding("x-allowed-under", json_schema!({ "key": key }))
    }

    /// Its table stands under several keys, and it is allowed under all but this one.
    pub fn refused_under(self, key: &str) -> Self {
        self.with(json_schema!({ "x-refused-under": key }))
    }

    fn adding(mut self, note: &str, item: Schema) -> Self {
        let empty: Vec<&str> = Vec::new();
        let list = self.0.ensure_object().entry(note).or_insert(empty.into());
        if let Some(list) = list.as_array_mut() {
            list.push(item.to_value());
        }
        self
    }

    fn with(mut self, mut notes: Schema) -> Self {
        self.0.ensure_object().append(notes.ensure_object());
        self
    }
}

impl Transform for Key {
    fn transform(&mut self, schema: &mut Schema) {
        schema.ensure_object().extend(self.0.ensure_object().clone());
    }
}

/// For a table that may be written as the value of its first key alone, as `"burn"` is for
/// `{ id = "burn" }`.
pub fn or_first_key_alone(table: &mut Schema) {
    let first = table.get("properties").and_then(|keys| keys.as_object()?.values().next());
    *table = json_schema!({ "anyOf": [first, table] });
}

/// Adds the text of a formula to the spellings of a number.
pub fn or_formula(number: &mut Schema) {
    let formula = json_schema!({ "type": "string", "x-formula": true }).to_value();
    match number.get_mut("anyOf").and_then(|spellings| spellings.as_array_mut()) {
        Some(spellings) => spellings.push(formula),
        None => *number = json_schema!({ "anyOf": [number, formula] }),
    }
}

/// Lets a type take the schema of the one that files spell it as.
#[doc(hidden)]
#[macro_export]
macro_rules! described_as {
    ($type:ty => $spelling:ty) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <$spelling>::json_schema(generator)
            }
        }
    };
}

impl<K: IdKind> JsonSchema for Id<K> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        K::NAME.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "x-names": K::NAME })
    }
}

impl<K: IdKind, V: JsonSchema> JsonSchema for IdMap<K, V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{} by {}", V::schema_name(), K::NAME).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "propertyNames": generator.subschema_for::<Id<K>>(),
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}

impl<T: JsonSchema> JsonSchema for OneOrList<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("one {} or a list", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [{ "type": "array", "items": one }, one] })
    }
}

impl<T: JsonSchema> JsonSchema for Ranked<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{} by rank", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({
            "anyOf": [one, { "type": "array", "items": one, "minItems": 1, "maxItems": MAX_RANKS }],
        })
    }
}
