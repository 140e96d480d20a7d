use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use zoa_stats::fault::{MAX_CHAIN, Review, chain_depths};
use zoa_stats::{AsId, Faults, IdMap, IdRef, Source, StatModifier, Time};

use crate::event::TickAmounts;
use crate::terms::StandIns;
use crate::{ConditionDefinition, ConditionId, ConditionName, Diminishing, DiminishingId, kind};

/// Every condition of a game, checked against each other. Cloning it is cheap.
#[derive(Debug, Clone, Default)]
pub struct ConditionCatalog(Arc<Tables>);

#[derive(Debug, Default, PartialEq)]
struct Tables {
    conditions: IdMap<kind::Condition, Arc<Known>>,
    diminishing: IdMap<kind::Diminishing, Diminishing>,
    names: IdMap<kind::Name, ()>,
}

/// A checked definition, with what every instance would otherwise work out again.
pub(crate) struct Known {
    pub(crate) id: ConditionId,
    pub(crate) definition: ConditionDefinition,
    /// With the condition as their source.
    pub(crate) modifiers: Vec<StatModifier>,
    pub(crate) duration: Time,
    pub(crate) max_duration: Time,
    pub(crate) period: Time,
    pub(crate) tick: TickAmounts,
    pub(crate) stand_ins: StandIns,
    pub(crate) traits: Traits,
    names: Vec<ConditionName>,
}

bitflags::bitflags! {
    /// What few conditions have. A holder with none of them need not look for it.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u8 {
        const SHIELD = 1;
        const BREAKS_ON_DAMAGE = 1 << 1;
        const GIVES_IMMUNITY = 1 << 2;
        /// It has a group, or something suppresses it.
        const MAY_YIELD = 1 << 3;
    }
}

impl Traits {
    fn of(definition: &ConditionDefinition) -> Self {
        let mut traits = Self::empty();
        traits.set(Self::SHIELD, definition.absorb.is_some());
        traits.set(Self::BREAKS_ON_DAMAGE, definition.break_on_damage);
        traits.set(Self::GIVES_IMMUNITY, !definition.immune_to.is_empty());
        traits.set(
            Self::MAY_YIELD,
            definition.group.is_some() || !definition.suppressed_by.is_empty(),
        );
        traits
    }
}

impl Known {
    fn new(id: &ConditionId, definition: &ConditionDefinition, stand_ins: StandIns) -> Self {
        let time = |seconds: Option<f64>| seconds.map_or(Time::FOREVER, Time::saturating_from_secs);
        let mut names = vec![id.cast()];
        for tag in &definition.tags {
            names.extend(zoa_stats::tags::with_parents(tag.as_str()).map(ConditionName::new));
        }
        let sourced =
            |modifier: &StatModifier| modifier.clone().with_source(Source::Condition(id.cast()));
        Self {
            id: id.clone(),
            modifiers: definition.modifiers.iter().map(sourced).collect(),
            duration: time(definition.duration),
            max_duration: time(definition.max_duration),
            period: time(definition.tick_every),
            tick: TickAmounts {
                damage: definition.tick_damage,
                restore: definition.tick_restore.clone().into(),
            },
            stand_ins,
            traits: Traits::of(definition),
            names,
            definition: definition.clone(),
        }
    }

    /// Of two that are in one catalog.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    #[inline]
    pub(crate) fn matches(&self, name: IdRef<'_, kind::Name>) -> bool {
        self.names.iter().any(|own| *own == name)
    }

    pub(crate) fn matches_any(&self, names: &[ConditionName]) -> bool {
        names.iter().any(|name| self.matches(name.as_id()))
    }
}

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.id == other.id && self.definition == other.definition)
    }
}

impl fmt::Debug for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

impl ConditionCatalog {
    /// Starts describing one.
    pub fn builder() -> ConditionCatalogBuilder {
        ConditionCatalogBuilder::default()
    }

    /// A condition's definition.
    pub fn get(&self, condition: impl AsId<kind::Condition>) -> Option<&ConditionDefinition> {
        self.known(condition).map(|known| &known.definition)
    }

    /// Every condition, by id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&ConditionId, &ConditionDefinition)> {
        self.0.conditions.iter().map(|(id, known)| (id, &known.definition))
    }

    /// The categories of diminishing returns.
    pub fn diminishing(&self) -> &IdMap<kind::Diminishing, Diminishing> {
        &self.0.diminishing
    }

    /// Every name that matches a condition: ids, tags and the parents of tags.
    pub fn names(&self) -> impl Iterator<Item = &ConditionName> {
        self.0.names.keys()
    }

    /// Whether a name matches any condition.
    pub fn has_name(&self, name: impl AsId<kind::Name>) -> bool {
        self.0.names.contains(name)
    }

    #[inline]
    pub(crate) fn known(&self, condition: impl AsId<kind::Condition>) -> Option<&Arc<Known>> {
        self.0.conditions.get(condition)
    }

    fn review_references(&self, definition: &ConditionDefinition, review: &Review<'_>) {
        for (key, names) in definition.name_lists() {
            review.each(key, names, |at, name| {
                at.id(name);
                if !self.has_name(name) {
                    at.undefined(name);
                }
            });
        }
        if let Some(id) = definition.overflow.as_ref().filter(|id| self.get(id).is_none()) {
            review.key("overflow").id(id);
            review.key("overflow").undefined(id);
        }
        if let Some(id) =
            definition.diminishing.as_ref().filter(|id| !self.diminishing().contains(id))
        {
            review.key("diminishing").id(id);
            review.key("diminishing").undefined(id);
        }
    }

    fn review_overflows(&self, review: &Review<'_>) {
        let ids: Vec<_> = self.0.conditions.keys().collect();
        let positions: HashMap<_, _> =
            ids.iter().enumerate().map(|(index, id)| (*id, index)).collect();
        let next = |it: &ConditionDefinition| positions.get(it.overflow.as_ref()?).copied();
        let links: Vec<_> = self.iter().map(|(_, it)| next(it).into_iter().collect()).collect();
        let name = |index: usize| ids[index].as_str();
        chain_depths(&links, MAX_CHAIN, name, |index, message| {
            review.key(name(index)).key("overflow").error(message)
        });
    }
}

impl PartialEq for ConditionCatalog {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// The description of a [`ConditionCatalog`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct ConditionCatalogBuilder {
    /// The conditions.
    pub conditions: Vec<(ConditionId, ConditionDefinition)>,
    /// The categories of diminishing returns.
    pub diminishing: Vec<(DiminishingId, Diminishing)>,
    #[doc(hidden)]
    pub stand_ins: IdMap<kind::Condition, StandIns>,
}

impl ConditionCatalogBuilder {
    /// Adds a condition.
    pub fn condition(
        mut self,
        id: impl Into<ConditionId>,
        definition: ConditionDefinition,
    ) -> Self {
        self.conditions.push((id.into(), definition));
        self
    }

    /// Adds a category of diminishing returns.
    pub fn diminishing(mut self, id: impl Into<DiminishingId>, category: Diminishing) -> Self {
        self.diminishing.push((id.into(), category));
        self
    }

    /// Checks it and builds it.
    ///
    /// # Errors
    /// Every fault in it.
    pub fn build(self) -> Result<ConditionCatalog, Faults> {
        let mut catalog = ConditionCatalog::default();
        Faults::collect(|review| catalog = self.review(review))?;
        Ok(catalog)
    }

    /// Records its faults, and builds what it can so that other definitions can be held against it.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>) -> ConditionCatalog {
        let known = self.conditions.iter().map(|(id, definition)| {
            let stand_ins = self.stand_ins.get(id).copied().unwrap_or_default();
            (id, Arc::new(Known::new(id, definition, stand_ins)))
        });
        let conditions: IdMap<_, _> = known.collect();
        let names =
            conditions.values().flat_map(|known| &known.names).map(|name| (name, ())).collect();
        let diminishing = self.diminishing.iter().cloned().collect();
        let catalog = ConditionCatalog(Arc::new(Tables { conditions, diminishing, names }));

        let at = review.key("conditions");
        at.distinct(self.conditions.iter().map(|(id, _)| id));
        for (id, definition) in &self.conditions {
            definition.review(&at.key(id));
            catalog.review_references(definition, &at.key(id));
        }
        catalog.review_overflows(&at);

        let at = review.key("diminishing");
        at.distinct(self.diminishing.iter().map(|(id, _)| id));
        self.diminishing.iter().for_each(|(id, category)| category.review(&at.key(id)));
        catalog
    }
}
