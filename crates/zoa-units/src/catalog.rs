use std::collections::HashMap;

use zoa_stats::fault::{MAX_CHAIN, Review, chain_depths};
use zoa_stats::{AsId, Fault, Faults, IdMap};

use crate::attribute::quoted;
use crate::{Attribute, AttributeId, UnitData, UnitDefinition, UnitId, Value, kind};

/// A schema of attributes, and the units that are checked against it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnitCatalog {
    attributes: IdMap<kind::Attribute, Attribute>,
    units: IdMap<kind::Unit, UnitData>,
    warnings: Vec<Fault>,
}

impl UnitCatalog {
    /// Starts describing one.
    pub fn builder() -> UnitCatalogBuilder {
        UnitCatalogBuilder::default()
    }

    /// A unit.
    pub fn get(&self, unit: impl AsId<kind::Unit>) -> Option<&UnitData> {
        self.units.get(unit)
    }

    /// A unit, then the one that it is like, and so on.
    #[doc(hidden)]
    pub fn line_of(&self, unit: impl AsId<kind::Unit>) -> impl Iterator<Item = &UnitData> {
        std::iter::successors(self.get(unit), |unit| self.get(unit.like()?))
    }

    /// Every unit, by id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &UnitData> {
        self.units.values()
    }

    /// The schema.
    pub fn attributes(&self) -> &IdMap<kind::Attribute, Attribute> {
        &self.attributes
    }

    /// Each value that was skipped or replaced in building it, and each missing tooltip.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }
}

/// The description of a [`UnitCatalog`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct UnitCatalogBuilder {
    /// The schema.
    pub attributes: Vec<(AttributeId, Attribute)>,
    /// The units.
    pub units: Vec<(UnitId, UnitDefinition)>,
}

/// The present name of each name that loads.
type Names<'a> = HashMap<&'a AttributeId, &'a AttributeId>;

impl UnitCatalogBuilder {
    /// Adds an attribute to the schema.
    pub fn attribute(mut self, id: impl Into<AttributeId>, attribute: Attribute) -> Self {
        self.attributes.push((id.into(), attribute));
        self
    }

    /// Adds a unit.
    pub fn unit(mut self, id: impl Into<UnitId>, unit: UnitDefinition) -> Self {
        self.units.push((id.into(), unit));
        self
    }

    /// Checks it and builds it. Old data survives a changed schema, with [warnings](UnitCatalog::warnings).
    ///
    /// # Errors
    /// Every fault in it.
    pub fn build(self) -> Result<UnitCatalog, Faults> {
        let mut catalog = UnitCatalog::default();
        let warnings = Faults::collect(|review| catalog = self.review(review))?;
        Ok(UnitCatalog { warnings, ..catalog })
    }

    /// Records its faults, and builds what it can so that other definitions can be held against it.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>) -> UnitCatalog {
        let attributes: IdMap<_, _> = self.attributes.iter().cloned().collect();
        let names = self.names(&review.key("attributes"));
        let at = review.key("units");
        at.distinct(self.units.iter().map(|(id, _)| id));
        let mut nearest = Nearest::among(&attributes);
        let load = |(id, unit): &(UnitId, UnitDefinition)| {
            let values = unit.attributes.iter().filter_map(|(name, value)| {
                load_value(
                    (name, value),
                    unit,
                    &names,
                    &attributes,
                    &mut nearest,
                    &at.key(id).key("attributes").key(name),
                )
            });
            (
                id.clone(),
                UnitData { id: id.clone(), like: unit.like.clone(), attributes: values.collect() },
            )
        };
        let units = inherit(self.units.iter().map(load).collect(), &at);
        UnitCatalog { attributes, units, warnings: Vec::new() }
    }

    fn names(&self, at: &Review<'_>) -> Names<'_> {
        at.distinct(self.attributes.iter().map(|(id, _)| id));
        let mut names: Names<'_> = self.attributes.iter().map(|(id, _)| (id, id)).collect();
        for (id, attribute) in &self.attributes {
            attribute.review(&at.key(id));
            for (index, former) in attribute.was.iter().enumerate() {
                let owner = *names.entry(former).or_insert(id);
                at.key(id).key("was").index(index).id(former);
                if owner != id {
                    at.key(id)
                        .key("was")
                        .index(index)
                        .error(format!("`{former}` already loads as `{owner}`: remove it here"));
                }
            }
        }
        names
    }
}

/// Finds the attribute that an unknown name is most like.
struct Nearest<'a> {
    schema: &'a IdMap<kind::Attribute, Attribute>,
    /// The length of all the schema's ids together.
    letters: usize,
    /// How many more pairs of letters may be compared. A huge schema would otherwise take hours.
    budget: usize,
    known: HashMap<AttributeId, Option<&'a AttributeId>>,
}

impl<'a> Nearest<'a> {
    fn among(schema: &'a IdMap<kind::Attribute, Attribute>) -> Self {
        let letters = schema.keys().map(|id| id.as_str().len()).sum();
        Self { schema, letters, budget: 50_000_000, known: HashMap::new() }
    }

    fn to(&mut self, name: &AttributeId) -> Option<&'a AttributeId> {
        *self.known.entry(name.clone()).or_insert_with(|| {
            let name = name.as_str().to_lowercase();
            self.budget = self.budget.checked_sub(self.letters.saturating_mul(name.len()))?;
            let distance =
                |id: &&AttributeId| strsim::osa_distance(&id.as_str().to_lowercase(), &name);
            self.schema.keys().min_by_key(distance)
        })
    }
}

fn load_value(
    (name, value): (&AttributeId, &Value),
    unit: &UnitDefinition,
    names: &Names<'_>,
    schema: &IdMap<kind::Attribute, Attribute>,
    nearest: &mut Nearest<'_>,
    at: &Review<'_>,
) -> Option<(AttributeId, Value)> {
    let Some((id, attribute)) = names.get(name).and_then(|id| schema.get_key_value(id)) else {
        let nearest = nearest.to(name);
        // A line that could not be read may have defined it, or given it as a former name.
        let rests_on = [name.as_str(), "was"];
        let at = at.resting_on(&rests_on);
        let nearest = nearest.map(|id| format!(" (the nearest is `{id}`)")).unwrap_or_default();
        let value = quoted(value);
        at.warn("unknown-attribute", format!("there is no such attribute{nearest}, so its value {value} is skipped: declare it under `[attributes]`, rename it, or list it under `was`"));
        return None;
    };
    // The present name wins, and then the first former one.
    let winner = [id].into_iter().chain(&attribute.was).find(|it| unit.attributes.contains(it))?;
    if winner != name {
        at.warn(
            "unused-key",
            format!(
                "`{winner}` is the same attribute, so the value {} is skipped: remove one",
                quoted(value)
            ),
        );
        return None;
    }
    Some((id.clone(), attribute.fit(value, at)))
}

/// Gives each unit what it lacks of the one that it is like.
fn inherit(units: IdMap<kind::Unit, UnitData>, at: &Review<'_>) -> IdMap<kind::Unit, UnitData> {
    let parent = |unit: &UnitData| {
        let like = unit.like.as_ref()?;
        at.key(&unit.id).key("like").known(like, units.contains(like));
        units.position(like)
    };
    let links: Vec<Vec<_>> =
        units.values().map(|unit| parent(unit).into_iter().collect()).collect();
    let name = |index| units.at(index).0.as_str();
    let depths = chain_depths(&links, MAX_CHAIN, name, |index, message| {
        at.key(name(index)).key("like").error(message)
    });

    let mut resolved: Vec<_> = units.values().cloned().collect();
    let mut parents_first: Vec<_> =
        (0..units.len()).filter(|&index| depths[index] <= MAX_CHAIN).collect();
    parents_first.sort_by_key(|&index| depths[index]);
    for (index, parent) in
        parents_first.into_iter().filter_map(|index| Some((index, *links[index].first()?)))
    {
        let both = resolved[parent].attributes.iter().chain(&resolved[index].attributes);
        resolved[index].attributes = both.map(|(id, value)| (id, value.clone())).collect();
    }
    units.keys().zip(resolved).collect()
}
