#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{AsId, IdMap};

use crate::{AttributeId, UnitId, Value, kind};

/// A unit as it is written: only the attributes that it uses, by name.
///
/// Loading never changes it, so a value that a schema could not use is still there for the next.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct UnitDefinition {
    /// The unit that it starts from.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("is_like").shown_in("What it spawns with")))]
    pub like: Option<UnitId>,
    /// Its own values, by attribute.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("sets")))]
    pub attributes: IdMap<kind::Attribute, Value>,
}

impl UnitDefinition {
    /// A unit with no attributes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A unit that starts with the attributes of another.
    pub fn like(unit: impl Into<UnitId>) -> Self {
        Self { like: Some(unit.into()), ..Self::default() }
    }

    /// Gives it an attribute.
    pub fn with(mut self, attribute: impl Into<AttributeId>, value: impl Into<Value>) -> Self {
        self.attributes.insert(attribute, value.into());
        self
    }
}

/// A unit as it loaded: with what it inherits, and each value under its present name and type.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnitData {
    pub(crate) id: UnitId,
    pub(crate) like: Option<UnitId>,
    pub(crate) attributes: IdMap<kind::Attribute, Value>,
}

/// One attribute of a [`UnitData`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct UnitAttribute<'a> {
    /// Which.
    pub id: &'a AttributeId,
    /// Its value, of the type that the schema gives it.
    pub value: &'a Value,
}

impl UnitData {
    /// Its id.
    pub fn id(&self) -> &UnitId {
        &self.id
    }

    /// The unit that it starts from.
    pub fn like(&self) -> Option<&UnitId> {
        self.like.as_ref()
    }

    /// An attribute's value, if it has that one.
    pub fn get(&self, attribute: impl AsId<kind::Attribute>) -> Option<&Value> {
        self.attributes.get(attribute)
    }

    /// The attributes that it has, by id.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = UnitAttribute<'_>> {
        self.attributes.iter().map(|(id, value)| UnitAttribute { id, value })
    }
}
