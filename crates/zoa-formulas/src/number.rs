use std::fmt;

use zoa_stats::Ranked;
use zoa_stats::amount::Plain;

/// A number as a definition gives it: `5.0`, `[8.0, 6.0, 4.0]` by rank, or `"30 / haste"`.
///
/// A formula is still only text here. Whatever builds the definition compiles it, and reports its
/// faults with all the others.
#[derive(Debug, Clone, PartialEq)]
pub enum Number {
    /// One value, or one for each rank.
    Plain(Ranked<f64>),
    /// The text of a formula.
    Formula(String),
}

impl Number {
    /// Its values, unless it is a formula.
    pub fn plain(&self) -> Option<&Ranked<f64>> {
        match self {
            Self::Plain(values) => Some(values),
            Self::Formula(_) => None,
        }
    }

    /// Whether it is a formula.
    pub fn is_formula(&self) -> bool {
        matches!(self, Self::Formula(_))
    }
}

impl Default for Number {
    fn default() -> Self {
        0.0.into()
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self::Plain(value.into())
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        f64::from(value).into()
    }
}

impl<const N: usize> From<[f64; N]> for Number {
    fn from(by_rank: [f64; N]) -> Self {
        Self::Plain(by_rank.into())
    }
}

impl From<Ranked<f64>> for Number {
    fn from(by_rank: Ranked<f64>) -> Self {
        Self::Plain(by_rank)
    }
}

impl From<&str> for Number {
    fn from(formula: &str) -> Self {
        Self::Formula(formula.into())
    }
}

impl From<String> for Number {
    fn from(formula: String) -> Self {
        Self::Formula(formula)
    }
}

/// As a formula with the same value would be written.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = match self {
            Self::Formula(text) => return f.pad(text),
            Self::Plain(values) => values.values(),
        };
        let shown: Vec<_> = values.iter().map(|value| Plain(*value).to_string()).collect();
        match shown.as_slice() {
            [only] => f.pad(only),
            _ => f.pad(&format!("[{}]", shown.join(", "))),
        }
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Number {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = Ranked::<f64>::json_schema(generator);
        zoa_stats::keys::or_formula(&mut schema);
        schema
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use std::fmt;

    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use zoa_stats::Ranked;

    use super::Number;

    /// For formats that cannot tell a number from a text by themselves.
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Number")]
    enum Tagged {
        Plain(Ranked<f64>),
        Formula(String),
    }

    impl Serialize for Number {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self {
                _ if !serializer.is_human_readable() => Tagged::serialize(self, serializer),
                Self::Plain(values) => values.serialize(serializer),
                Self::Formula(text) => text.serialize(serializer),
            }
        }
    }

    impl<'de> Deserialize<'de> for Number {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                deserializer.deserialize_any(Spellings)
            } else {
                Tagged::deserialize(deserializer)
            }
        }
    }

    struct Spellings;

    impl<'de> Visitor<'de> for Spellings {
        type Value = Number;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number, a list with one for each rank, or a formula in quotes")
        }

        fn visit_i64<E: Error>(self, value: i64) -> Result<Number, E> {
            Ok(Number::from(value as f64))
        }

        fn visit_u64<E: Error>(self, value: u64) -> Result<Number, E> {
            Ok(Number::from(value as f64))
        }

        fn visit_f64<E: Error>(self, value: f64) -> Result<Number, E> {
            Ok(Number::from(value))
        }

        fn visit_str<E: Error>(self, formula: &str) -> Result<Number, E> {
            Ok(Number::from(formula))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Number, A::Error> {
            let mut values = Vec::new();
            while let Some(item) = list.next_element::<Number>()? {
                match item.plain().map(Ranked::values) {
                    Some(&[value]) => values.push(value),
                    _ => {
                        return Err(A::Error::custom(
                            "a list holds only numbers: for formulas by rank, put the whole list \
                             in quotes, as in `\"[10, 20 + might]\"`",
                        ));
                    }
                }
            }
            Ok(Number::Plain(values.into()))
        }
    }
}
