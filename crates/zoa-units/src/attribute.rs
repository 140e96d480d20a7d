use zoa_stats::amount::Plain;
use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

use crate::{AttributeId, DataType, Value};

/// One attribute of the schema: its one type and its one meaning, across all units.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Attribute {
    /// The type of its values.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub data_type: DataType,
    /// What it means, for a tooltip. Leaving it out is a warning.
    #[cfg_attr(feature = "serde", serde(default))]
    pub about: String,
    /// The least that a number may be.
    pub min: Option<f64>,
    /// The most that a number may be.
    pub max: Option<f64>,
    /// Its former names, which still load.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().own_names()))]
    pub was: Vec<AttributeId>,
}

impl Attribute {
    /// An attribute of this type, with this tooltip.
    pub fn new(data_type: DataType, about: impl Into<String>) -> Self {
        Self { data_type, about: about.into(), min: None, max: None, was: Vec::new() }
    }

    /// Sets [`min`](Self::min).
    pub fn with_min(self, min: f64) -> Self {
        Self { min: Some(min), ..self }
    }

    /// Sets [`max`](Self::max).
    pub fn with_max(self, max: f64) -> Self {
        Self { max: Some(max), ..self }
    }

    /// Adds to [`was`](Self::was).
    pub fn formerly(mut self, name: impl Into<AttributeId>) -> Self {
        self.was.push(name.into());
        self
    }

    pub(crate) fn review(&self, review: &Review<'_>) {
        if self.about.trim().is_empty() {
            review.key("about").warn(
                "no-about",
                "is missing, so this attribute has no tooltip: say what it means",
            );
        }
        for (key, bound) in [("min", self.min), ("max", self.max)] {
            match (bound, self.data_type) {
                (Some(bound), DataType::Int | DataType::Float) => review.key(key).finite(bound),
                (Some(_), other) => review.key(key).resting_on(&["type"]).error(format!(
                    "only a number has bounds, and the `type` is {other}: remove this"
                )),
                (None, _) => {}
            }
        }
        if let Some((min, max)) = self.min.zip(self.max).filter(|(min, max)| min > max) {
            review.key("min").resting_on(&["max"]).require(
                false,
                &format!("at most `max`, {}", Plain(max)),
                min,
            );
        }
    }

    /// A unit's value as this type, with whatever was wrong with it recorded.
    pub(crate) fn fit(&self, value: &Value, review: &Review<'_>) -> Value {
        if let Some(number) = value.as_number().filter(|number| !number.is_finite()) {
            review.finite(number);
            return self.data_type.default_value();
        }
        let Some(fitted) = value.converted(self.data_type) else {
            let (data_type, default) = (self.data_type, self.data_type.default_value());
            review.warn(
                "wrong-type",
                format!(
                    "{} does not fit the type {data_type}, so it counts as {}: change it",
                    quoted(value),
                    quoted(&default)
                ),
            );
            return default;
        };
        if let Some(number) = fitted.as_number() {
            self.min.inspect(|min| {
                review.require(
                    number >= *min || min.is_nan(),
                    &format!("at least {}", Plain(*min)),
                    number,
                )
            });
            self.max.inspect(|max| {
                review.require(
                    number <= *max || max.is_nan(),
                    &format!("at most {}", Plain(*max)),
                    number,
                )
            });
        }
        fitted
    }
}

pub(crate) fn quoted(value: &Value) -> String {
    if let Value::Text(text) = value { format!("{text:?}") } else { value.to_string() }
}
