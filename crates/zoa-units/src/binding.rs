use std::fmt;

use zoa_stats::IdMap;

use crate::{AttributeId, DataType, UnitData, UnitId, Value, kind};

/// Fills in one of your own types from a unit, with a setter of the right type for each attribute.
///
/// Every attribute must have a mapping and every mapping an attribute, so that neither a designer's
/// number nor a programmer's field is ever silently unused.
#[must_use]
pub struct UnitBinding<T> {
    mappings: IdMap<kind::Attribute, Mapping<T>>,
    last: AttributeId,
}

struct Mapping<T> {
    setter: Setter<T>,
    is_optional: bool,
}

enum Setter<T> {
    Int(fn(&mut T, i64)),
    Float(fn(&mut T, f64)),
    Bool(fn(&mut T, bool)),
    Text(fn(&mut T, &str)),
    Ignore,
}

impl<T> Setter<T> {
    fn data_type(&self) -> Option<DataType> {
        match self {
            Self::Int(_) => Some(DataType::Int),
            Self::Float(_) => Some(DataType::Float),
            Self::Bool(_) => Some(DataType::Bool),
            Self::Text(_) => Some(DataType::Text),
            Self::Ignore => None,
        }
    }
}

/// One way in which a unit and a [`UnitBinding`] disagree.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BindingFault {
    /// The unit has an attribute that nothing maps.
    #[error("`{0}` has no mapping: map it, or ignore it")]
    Unmapped(AttributeId),
    /// A mapping that is not optional finds no attribute.
    #[error("`{0}` is mapped, and the unit lacks it: add it, or make the mapping optional")]
    Missing(AttributeId),
    /// A setter takes another type than the attribute has.
    #[error("`{attribute}` is {found}, and is mapped as {mapped}")]
    Mismatch {
        /// The attribute.
        attribute: AttributeId,
        /// Its type.
        found: DataType,
        /// What the setter takes.
        mapped: DataType,
    },
}

/// Every way in which a unit and a [`UnitBinding`] disagree.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.iter().map(|fault| format!("{unit}: {fault}")).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct BindingFaults {
    /// The unit.
    pub unit: UnitId,
    /// What is wrong. It is never empty.
    pub faults: Vec<BindingFault>,
}

impl<T> UnitBinding<T> {
    /// No mappings yet.
    pub fn new() -> Self {
        Self { mappings: IdMap::new(), last: AttributeId::default() }
    }

    /// Maps a whole number.
    pub fn int(self, attribute: impl Into<AttributeId>, set: fn(&mut T, i64)) -> Self {
        self.map(attribute.into(), Setter::Int(set))
    }

    /// Maps a float.
    pub fn float(self, attribute: impl Into<AttributeId>, set: fn(&mut T, f64)) -> Self {
        self.map(attribute.into(), Setter::Float(set))
    }

    /// Maps a flag.
    pub fn bool(self, attribute: impl Into<AttributeId>, set: fn(&mut T, bool)) -> Self {
        self.map(attribute.into(), Setter::Bool(set))
    }

    /// Maps text.
    pub fn text(self, attribute: impl Into<AttributeId>, set: fn(&mut T, &str)) -> Self {
        self.map(attribute.into(), Setter::Text(set))
    }

    /// Says that something else uses an attribute, if a unit has it.
    pub fn ignoring(self, attribute: impl Into<AttributeId>) -> Self {
        self.map(attribute.into(), Setter::Ignore).optional()
    }

    /// Lets a unit lack the attribute that was mapped last. Its field then stays as it is.
    pub fn optional(mut self) -> Self {
        self.mappings
            .get_mut(&self.last)
            .into_iter()
            .for_each(|mapping| mapping.is_optional = true);
        self
    }

    /// The dry run of [`apply`](Self::apply).
    ///
    /// # Errors
    /// Each attribute with no mapping, each mapping with no attribute, and each mismatch of type.
    pub fn check(&self, unit: &UnitData) -> Result<(), BindingFaults> {
        let unfit = unit.attributes().filter_map(|it| {
            let Some(mapping) = self.mappings.get(it.id) else {
                return Some(BindingFault::Unmapped(it.id.clone()));
            };
            let (found, mapped) = (it.value.data_type(), mapping.setter.data_type()?);
            (found != mapped).then(|| BindingFault::Mismatch {
                attribute: it.id.clone(),
                found,
                mapped,
            })
        });
        let missing = self
            .mappings
            .iter()
            .filter(|(id, mapping)| !mapping.is_optional && unit.get(id).is_none());
        let faults: Vec<_> =
            unfit.chain(missing.map(|(id, _)| BindingFault::Missing(id.clone()))).collect();
        if faults.is_empty() {
            Ok(())
        } else {
            Err(BindingFaults { unit: unit.id().clone(), faults })
        }
    }

    /// Sets each mapped field from the unit, or none of them.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn apply(&self, unit: &UnitData, target: &mut T) -> Result<(), BindingFaults> {
        self.check(unit)?;
        self.set_fields(unit, target);
        Ok(())
    }

    /// Sets each field that the unit has a fitting value for, whatever is wrong with the others. For a
    /// game that logs the faults and goes on, so that one new column leaves no field unset.
    ///
    /// # Errors
    /// As [`check`](Self::check), after setting the fields.
    pub fn apply_what_fits(&self, unit: &UnitData, target: &mut T) -> Result<(), BindingFaults> {
        self.set_fields(unit, target);
        self.check(unit)
    }

    fn set_fields(&self, unit: &UnitData, target: &mut T) {
        for (id, mapping) in &self.mappings {
            match (&mapping.setter, unit.get(id)) {
                (Setter::Int(set), Some(Value::Int(number))) => set(target, *number),
                (Setter::Float(set), Some(Value::Float(number))) => set(target, *number),
                (Setter::Bool(set), Some(Value::Bool(flag))) => set(target, *flag),
                (Setter::Text(set), Some(Value::Text(text))) => set(target, text),
                _ => {}
            }
        }
    }

    fn map(mut self, attribute: AttributeId, setter: Setter<T>) -> Self {
        self.mappings.insert(&attribute, Mapping { setter, is_optional: false });
        Self { last: attribute, ..self }
    }
}

impl<T> Default for UnitBinding<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for UnitBinding<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.mappings.keys()).finish()
    }
}
