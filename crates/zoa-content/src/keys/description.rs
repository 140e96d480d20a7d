//! What is known of a key, read from its schema.

use std::collections::BTreeSet;

use serde_json::Value;

use super::schema::DESCRIBED;
use crate::Section;

/// Of a key, or of the items, values or spellings inside one.
#[derive(Clone, Copy)]
pub(crate) struct Description(&'static Value);

/// What may be written there.
pub(crate) enum Shape {
    Text,
    Word(Vec<&'static str>),
    Flag,
    Whole,
    Number,
    List(Description),
    /// A table whose keys are ids.
    ById {
        id: Description,
        value: Description,
    },
    /// A table with keys of its own.
    Table,
    /// Any of these spellings, the simplest first.
    Either(Vec<Description>),
    Any,
}

impl Description {
    /// Of what is no key of ZOA's.
    pub(crate) const UNKNOWN: Self = Self(&Value::Null);

    /// Of the top level of a file.
    pub(crate) fn of_file() -> Self {
        Self(&DESCRIBED)
    }

    /// Of one definition.
    pub(crate) fn of(section: Section) -> Self {
        let table = match section {
            Section::Nodes => Self::of(Section::Trees),
            _ => Self::of_file(),
        };
        Self(&table.0["properties"][section.key()]["additionalProperties"])
    }

    /// But for a formula, which [`takes_formula`](Self::takes_formula) tells of.
    pub(crate) fn shape(self) -> Shape {
        if self.holds_its_like() {
            return Shape::Any;
        }
        if let Some(words) = self.0["enum"].as_array() {
            return Shape::Word(words.iter().filter_map(Value::as_str).collect());
        }
        if let Some(spellings) = self.0["anyOf"].as_array() {
            let plain = spellings.iter().filter(|spelling| spelling["x-formula"] != true);
            return match plain.map(Self).collect::<Vec<_>>() {
                plain if plain.len() == 1 => plain[0].shape(),
                plain => Shape::Either(plain),
            };
        }
        match self.0["type"].as_str() {
            Some("string") => Shape::Text,
            Some("boolean") => Shape::Flag,
            Some("integer") => Shape::Whole,
            Some("number") => Shape::Number,
            Some("array") => Shape::List(Self(&self.0["items"])),
            Some("object") if self.0["properties"].is_object() => Shape::Table,
            Some("object") => Shape::ById {
                id: Self(&self.0["propertyNames"]),
                value: Self(&self.0["additionalProperties"]),
            },
            _ => Shape::Any,
        }
    }

    /// Whether it is a row inside a row of the same kind, and so could go on without end.
    pub(crate) fn holds_its_like(self) -> bool {
        self.0["$ref"].is_string()
    }

    /// The row that it stands for, if it [holds its like](Self::holds_its_like).
    pub(crate) fn resolved(self) -> Self {
        let shared = self.0["$ref"].as_str().map(|shared| shared.trim_start_matches('#'));
        shared.and_then(|shared| DESCRIBED.pointer(shared)).map_or(self, Self)
    }

    /// Every way to write it, formulas included. None of them is [`Shape::Either`].
    pub(crate) fn spellings(self) -> Vec<Self> {
        match self.resolved().0["anyOf"].as_array() {
            Some(spellings) => spellings.iter().flat_map(|it| Self(it).spellings()).collect(),
            None => vec![self.resolved()],
        }
    }

    /// For a text such as `cost.RESOURCE`: each word before the dot, with what stands for the id.
    pub(crate) fn dotted_words(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let examples = self.0["examples"].as_array().into_iter().flatten();
        examples.filter_map(|example| example.as_str()?.split_once('.'))
    }

    pub(crate) fn is_template(self) -> bool {
        self.0["x-template"] == true
    }

    pub(crate) fn is_chance(self) -> bool {
        self.spellings().iter().any(|it| it.0["maximum"].as_f64() == Some(1.0))
    }

    pub(crate) fn is_share(self) -> bool {
        self.0["x-share"] == true
    }

    pub(crate) fn is_in_order(self) -> bool {
        self.0["x-in-order"] == true
    }

    pub(crate) fn can_be_nested(self) -> bool {
        self.0["x-not-nested"] != true
    }

    /// Whether it means anything beside these keys.
    pub(crate) fn applies_beside(self, keys: &toml::Table) -> bool {
        let Some(needs) = self.0["x-needs"].as_array() else { return true };
        needs.iter().any(|need| {
            let Some(given) = need["key"].as_str().and_then(|key| keys.get(key)) else {
                return false;
            };
            let given = given.as_str().unwrap_or_default().trim();
            need["word"].as_str().is_none_or(|word| word.eq_ignore_ascii_case(given))
        })
    }

    pub(crate) fn takes_formula(self) -> bool {
        let mut spellings = self.0["anyOf"].as_array().into_iter().flatten();
        self.0["x-formula"] == true || spellings.any(|spelling| Self(spelling).takes_formula())
    }

    /// The keys of a table, in the order of their fields.
    pub(crate) fn keys(self) -> impl Iterator<Item = (&'static str, Self)> + Clone {
        let keys = self.0["properties"].as_object().into_iter().flatten();
        keys.map(|(key, own)| (key.as_str(), Self(own)))
    }

    /// Of one key of a table.
    pub(crate) fn key(self, key: &str) -> Option<(&'static str, Self)> {
        self.keys().find(|(other, _)| *other == key)
    }

    pub(crate) fn has_key(self, key: &str) -> bool {
        self.0["properties"].get(key).is_some()
    }

    pub(crate) fn requires(self, key: &str) -> bool {
        self.0["required"].as_array().is_some_and(|keys| keys.iter().any(|other| other == key))
    }

    /// Its meaning, with its default.
    pub(crate) fn about(self) -> Option<String> {
        let meaning = self.0["description"].as_str()?.replace('`', "");
        Some(match &self.0["default"] {
            Value::Null | Value::Bool(false) => meaning,
            Value::String(word) => format!("{meaning} Default {word}."),
            Value::Number(number) => format!("{meaning} Default {}.", number.as_f64()?),
            other => format!("{meaning} Default {other}."),
        })
    }

    /// The default of what lies below it, by a path of keys, ids and numbers of rows.
    pub(crate) fn default_at(self, path: &[String]) -> Option<&'static Value> {
        let Some((step, below)) = path.split_first() else { return self.0.get("default") };
        if self.holds_its_like() {
            return self.resolved().default_at(path);
        }
        if let Some(spellings) = self.0["anyOf"].as_array() {
            return spellings.iter().find_map(|spelling| Self(spelling).default_at(path));
        }
        let own = self.0["properties"].get(step).or(self.0.get("items"));
        Self(own.or(self.0.get("additionalProperties"))?).default_at(below)
    }

    /// For a text: the name of the kind of id that it is.
    pub(crate) fn kind_of_id(self) -> Option<&'static str> {
        self.0["x-names"].as_str()
    }

    pub(crate) fn group(self) -> Option<&'static str> {
        self.0["x-group"].as_str()
    }

    pub(crate) fn is_shown(self) -> bool {
        self.0["x-shown"] == true
    }

    pub(crate) fn has_field(self) -> bool {
        self.0["x-without-field"] != true
    }

    pub(crate) fn relation(self) -> Option<&'static str> {
        self.0["x-relation"].as_str()
    }

    pub(crate) fn inverse(self) -> Option<&'static str> {
        self.0["x-inverse"].as_str()
    }

    pub(crate) fn holds_own_names(self) -> bool {
        self.0["x-own-names"] == true
    }
}

/// Every key and every word that a file can have, for a fuzzer's dictionary.
#[doc(hidden)]
pub fn keys_and_words() -> BTreeSet<&'static str> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![Description::of_file()];
    while let Some(next) = waiting.pop() {
        match next.shape() {
            Shape::Word(words) => found.extend(words),
            Shape::List(inner) | Shape::ById { value: inner, .. } => waiting.push(inner),
            Shape::Either(spellings) => waiting.extend(spellings),
            _ => {}
        }
        for (key, own) in next.keys() {
            found.insert(key);
            waiting.push(own);
        }
    }
    found
}
