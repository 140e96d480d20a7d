use std::fmt;

/// The type of an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub enum DataType {
    /// A whole number.
    Int,
    /// Any finite number.
    Float,
    /// True or false.
    Bool,
    /// Text.
    Text,
}

impl DataType {
    /// What a value becomes when it does not fit: 0, false or no text.
    pub fn default_value(self) -> Value {
        match self {
            Self::Int => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::Bool => Value::Bool(false),
            Self::Text => Value::Text(String::new()),
        }
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Int => "int",
            Self::Float => "float",
            Self::Bool => "bool",
            Self::Text => "text",
        })
    }
}

/// The value of an attribute.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(untagged))]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// Any finite number.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// Text.
    Text(String),
}

impl Value {
    /// Its type.
    pub fn data_type(&self) -> DataType {
        match self {
            Self::Int(_) => DataType::Int,
            Self::Float(_) => DataType::Float,
            Self::Bool(_) => DataType::Bool,
            Self::Text(_) => DataType::Text,
        }
    }

    /// It, if it is an int.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    /// It, if it is a bool.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// It, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }

    /// The number, if it is either kind.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            Self::Bool(_) | Self::Text(_) => None,
        }
    }

    /// The same value as another type, if nothing is lost: 3 and 3.0 are each other, and 2.5 is no int.
    pub fn converted(&self, to: DataType) -> Option<Self> {
        match (self, to) {
            _ if self.data_type() == to => Some(self.clone()),
            (&Self::Int(number), DataType::Float) => {
                (number as f64 as i128 == number.into()).then_some(Self::Float(number as f64))
            }
            (&Self::Float(number), DataType::Int) if number.fract() == 0.0 => {
                i64::try_from(number as i128).ok().map(Self::Int)
            }
            _ => None,
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Bool(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Files write a value plainly. A binary format cannot tell what it is reading, so there it has a tag.
#[cfg(feature = "serde")]
mod serde_impls {
    use std::fmt;

    use serde::de::{Error, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Value;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Value")]
    enum Tagged {
        Int(i64),
        Float(f64),
        Bool(bool),
        Text(String),
    }

    impl Serialize for Value {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self {
                _ if !serializer.is_human_readable() => Tagged::serialize(self, serializer),
                Self::Int(number) => number.serialize(serializer),
                Self::Float(number) => number.serialize(serializer),
                Self::Bool(flag) => flag.serialize(serializer),
                Self::Text(text) => text.serialize(serializer),
            }
        }
    }

    impl<'de> Deserialize<'de> for Value {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                deserializer.deserialize_any(Plain)
            } else {
                Tagged::deserialize(deserializer)
            }
        }
    }

    struct Plain;

    impl Visitor<'_> for Plain {
        type Value = Value;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number, `true`, `false` or text")
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
            Ok(number.into())
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
            Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
        }

        fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
            Ok(number.into())
        }

        fn visit_bool<E: Error>(self, flag: bool) -> Result<Value, E> {
            Ok(flag.into())
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
            Ok(text.into())
        }
    }
}
