use std::collections::HashMap;
use std::sync::Arc;

use crate::amount::{add, mul};
use crate::fault::{MAX_CHAIN, Review, chain_depths};
use crate::{AsId, Faults, IdMap, Resource, ResourceId, Stat, StatId, Time, kind};

/// The stats and resources that many [`StatSheet`](crate::StatSheet)s share. Cloning it is cheap.
///
/// A sheet pays memory only for what it changes, however large its schema is.
///
/// ```
/// use zoa_stats::{Resource, Stat, StatSchema, StatSheet};
///
/// let schema = StatSchema::builder()
///     .stat("vitality", 5.0)
///     .stat("max_health", Stat::default().derived_from("vitality", 10.0))
///     .resource("health", Resource::new(50.0))
///     .build()?;
/// let goblin = StatSheet::from_schema(&schema);
/// assert_eq!(goblin.value("max_health"), Some(100.0));
/// # Ok::<(), zoa_stats::Faults>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct StatSchema(pub(crate) Arc<Tables>);

#[derive(Debug, Default)]
pub(crate) struct Tables {
    written: StatSchemaBuilder,
    pub(crate) stats: IdMap<kind::Stat, Declared>,
    pub(crate) resources: IdMap<kind::Resource, DeclaredResource>,
    /// The resources whose rate starts negative, which every sheet has to watch.
    pub(crate) draining: Vec<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Declared {
    pub(crate) stat: Stat,
    /// False for a stat that is only named by another's `from`.
    pub(crate) exists: bool,
    /// Its value on a sheet that has changed nothing.
    pub(crate) value: f64,
    /// Above that of everything that it is derived from.
    pub(crate) depth: usize,
    /// The stats that are derived from it.
    pub(crate) dependents: Vec<usize>,
    /// The resource that it is the cap or the rate of.
    pub(crate) feeds: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct DeclaredResource {
    pub(crate) resource: Resource,
    pub(crate) max_stat: StatId,
    pub(crate) regen_stat: StatId,
    pub(crate) regen_delay: Time,
    /// The values of those two stats on a sheet that has changed nothing.
    pub(crate) cap: f64,
    pub(crate) rate: f64,
}

impl StatSchema {
    /// Starts describing one.
    pub fn builder() -> StatSchemaBuilder {
        StatSchemaBuilder::default()
    }

    /// Its description, to change and build again.
    pub fn to_builder(&self) -> StatSchemaBuilder {
        self.0.written.clone()
    }

    /// A stat's definition.
    pub fn stat(&self, stat: impl AsId<kind::Stat>) -> Option<&Stat> {
        self.0.stats.get(stat).filter(|declared| declared.exists).map(|declared| &declared.stat)
    }

    /// A resource's definition.
    pub fn resource(&self, resource: impl AsId<kind::Resource>) -> Option<&Resource> {
        self.0.resources.get(resource).map(|declared| &declared.resource)
    }

    /// A resource's id, as its definition spells it.
    pub fn resource_id(&self, resource: impl AsId<kind::Resource>) -> Option<&ResourceId> {
        self.0.resources.get_key_value(resource).map(|(id, _)| id)
    }

    /// Every stat, by id, with the two of each resource.
    pub fn stats(&self) -> impl Iterator<Item = (&StatId, &Stat)> {
        let declared = self.0.stats.iter().filter(|(_, declared)| declared.exists);
        declared.map(|(id, declared)| (id, &declared.stat))
    }

    /// Every resource, by id.
    pub fn resources(&self) -> impl Iterator<Item = (&ResourceId, &Resource)> {
        self.0.resources.iter().map(|(id, declared)| (id, &declared.resource))
    }
}

impl PartialEq for StatSchema {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.written == other.0.written
    }
}

/// The description of a [`StatSchema`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct StatSchemaBuilder {
    /// The stats. One of a resource's two may be listed, to give it anything but a base.
    pub stats: Vec<(StatId, Stat)>,
    /// The resources.
    pub resources: Vec<(ResourceId, Resource)>,
}

impl StatSchemaBuilder {
    /// Adds a stat, or a plain base.
    pub fn stat(mut self, id: impl Into<StatId>, stat: impl Into<Stat>) -> Self {
        self.stats.push((id.into(), stat.into()));
        self
    }

    /// Adds a resource, and with it its two stats.
    pub fn resource(mut self, id: impl Into<ResourceId>, resource: Resource) -> Self {
        self.resources.push((id.into(), resource));
        self
    }

    /// Checks it and builds it. A stat that `from` names and nothing declares counts as 0.
    ///
    /// # Errors
    /// Every fault in it.
    pub fn build(self) -> Result<StatSchema, Faults> {
        let mut schema = StatSchema::default();
        Faults::collect(|review| schema = self.review(review))?;
        Ok(schema)
    }

    /// Records its faults, and builds what it can so that other definitions can be held against it.
    #[doc(hidden)]
    pub fn review(self, review: &Review<'_>) -> StatSchema {
        let (at_stats, at_resources) = (review.key("stats"), review.key("resources"));
        at_stats.distinct(self.stats.iter().map(|(id, _)| id));
        at_resources.distinct(self.resources.iter().map(|(id, _)| id));
        self.stats.iter().for_each(|(id, stat)| stat.review(&at_stats.key(id)));
        self.resources.iter().for_each(|(id, resource)| resource.review(&at_resources.key(id)));

        let resources = self.resources.iter().map(|(id, resource)| {
            let (max_stat, regen_stat) = (Resource::max_stat(id), Resource::regen_stat(id));
            (
                id,
                DeclaredResource {
                    resource: resource.clone(),
                    max_stat,
                    regen_stat,
                    regen_delay: Time::saturating_from_secs(resource.regen_delay),
                    cap: 0.0,
                    rate: 0.0,
                },
            )
        });
        let mut resources: IdMap<_, _> = resources.collect();
        let mut stats = self.declare_stats(&resources, review);
        derive(&mut stats, &at_stats);

        let value = |stat: &StatId| stats.get(stat).map_or(0.0, |declared| declared.value);
        for (_, resource) in resources.iter_mut() {
            resource.cap = value(&resource.max_stat);
            resource.rate = value(&resource.regen_stat);
        }
        let rates = resources.values().map(|declared| declared.rate).enumerate();
        let draining = rates.filter(|(_, rate)| *rate < 0.0).map(|(index, _)| index).collect();
        StatSchema(Arc::new(Tables { written: self, stats, resources, draining }))
    }

    /// The written stats, the two of each resource, and those that `from` names.
    fn declare_stats(
        &self,
        resources: &IdMap<kind::Resource, DeclaredResource>,
        review: &Review<'_>,
    ) -> IdMap<kind::Stat, Declared> {
        let mut stats = HashMap::<StatId, Declared>::new();
        for (id, stat) in &self.stats {
            stats.insert(
                id.clone(),
                Declared { stat: stat.clone(), exists: true, ..Declared::default() },
            );
        }
        for (index, (id, declared)) in resources.iter().enumerate() {
            let Resource { max, regen, .. } = declared.resource;
            for (stat, key, base) in
                [(&declared.max_stat, "max", max), (&declared.regen_stat, "regen", regen)]
            {
                let own = stats.entry(stat.clone()).or_default();
                if let Some(other) = own.feeds.map(|other| resources.at(other).0) {
                    let message = format!("its stat `{stat}` is also one of `{other}`: rename one");
                    review.key("resources").key(id).resting_on(&[other.as_str()]).error(message);
                } else if own.stat.base.is_some() {
                    let message =
                        format!("the resource `{id}` gives this base: set its `{key}` instead");
                    review
                        .key("stats")
                        .key(stat)
                        .key("base")
                        .resting_on(&[id.as_str()])
                        .error(message);
                }
                (own.stat.base, own.exists, own.feeds) = (Some(base), true, Some(index));
            }
        }
        for input in self.stats.iter().flat_map(|(_, stat)| stat.from.keys()) {
            stats.entry(input.clone()).or_default();
        }
        // The table sorts them, so the hash map's order goes no further.
        stats.into_iter().collect()
    }
}

/// Links each stat to those derived from it, and works out the values of an unchanged sheet.
fn derive(stats: &mut IdMap<kind::Stat, Declared>, review: &Review<'_>) {
    let inputs = |declared: &Declared| {
        declared.stat.from.keys().filter_map(|id| stats.position(id)).collect()
    };
    let links: Vec<Vec<usize>> = stats.values().map(inputs).collect();
    let name = |index| stats.at(index).0.as_str();
    let depths = chain_depths(&links, MAX_CHAIN, name, |index, message| {
        review.key(name(index)).key("from").error(message)
    });

    let mut inputs_first: Vec<usize> = (0..stats.len()).collect();
    inputs_first.sort_by_key(|&index| depths[index]);
    for index in inputs_first {
        let stat = &stats.at(index).1.stat;
        let parts = stat.from.values().zip(&links[index]);
        let parts = parts.map(|(coefficient, &input)| mul(*coefficient, stats.at(input).1.value));
        let value = stat.clamped(stat.rounded(parts.fold(stat.base.unwrap_or(0.0), add)));
        let declared = stats.at_mut(index);
        (declared.value, declared.depth) = (value, depths[index]);
        for &input in &links[index] {
            stats.at_mut(input).dependents.push(index);
        }
    }
}
