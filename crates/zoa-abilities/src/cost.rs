use indexmap::IndexMap;
use zoa_stats::amount::{self, add, mul};
use zoa_stats::fault::Review;
use zoa_stats::{ResourceId, StatId, StatSheet};

use crate::Ranked;

/// One row of what an ability costs.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct AbilityCost {
    /// What it is paid from.
    pub resource: ResourceId,
    /// How much. It never counts as less than 0.
    pub amount: Ranked<f64>,
    /// Whether it is paid at each tick, instead of once.
    #[cfg_attr(feature = "serde", serde(default))]
    pub per_tick: bool,
    /// A stat of the user that multiplies it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub scale_by: Option<StatId>,
}

impl AbilityCost {
    /// A cost that is paid once.
    pub fn new(resource: impl Into<ResourceId>, amount: impl Into<Ranked<f64>>) -> Self {
        Self { resource: resource.into(), amount: amount.into(), per_tick: false, scale_by: None }
    }

    /// A cost that is paid at each tick.
    pub fn per_tick(resource: impl Into<ResourceId>, amount: impl Into<Ranked<f64>>) -> Self {
        Self { per_tick: true, ..Self::new(resource, amount) }
    }

    /// Lets a stat of the user multiply it.
    pub fn scaled_by(self, stat: impl Into<StatId>) -> Self {
        Self { scale_by: Some(stat.into()), ..self }
    }

    /// What this row comes to, for a user with these stats.
    #[inline]
    pub fn amount_for(&self, rank: u32, stats: &StatSheet) -> f64 {
        amount::max(mul(self.amount.at(rank), stats.scale(self.scale_by.as_ref())), 0.0)
    }

    pub(crate) fn review(&self, review: &Review<'_>) {
        review.key("resource").id(&self.resource);
        self.scale_by.iter().for_each(|stat| review.key("scale_by").id(stat));
        self.amount.review(&review.key("amount"), |at, amount| {
            at.finite(amount);
            if amount < 0.0 {
                at.warn(
                    "negative-amount",
                    "a cost below 0 counts as 0: remove it, or restore the resource instead",
                );
            }
        });
    }
}

/// The one-off or the per-tick rows of one resource, which are paid as a sum.
pub(crate) struct Bill(Vec<AbilityCost>);

impl Bill {
    /// One for each resource, in the order first written.
    pub(crate) fn all(costs: &[AbilityCost], per_tick: bool) -> Vec<Self> {
        let mut bills = IndexMap::<_, Vec<_>>::new();
        for cost in costs.iter().filter(|cost| cost.per_tick == per_tick) {
            bills.entry(&cost.resource).or_default().push(cost.clone());
        }
        bills.into_values().map(Self).collect()
    }

    #[inline]
    pub(crate) fn resource(&self) -> &ResourceId {
        &self.0[0].resource
    }

    #[inline]
    pub(crate) fn is_per_tick(&self) -> bool {
        self.0[0].per_tick
    }

    #[inline]
    pub(crate) fn total(&self, rank: u32, stats: &StatSheet) -> f64 {
        self.0.iter().fold(0.0, |total, cost| add(total, cost.amount_for(rank, stats)))
    }
}

/// Whatever holds the pools that abilities are paid from: stamina, energy, a count of grenades.
///
/// `()` is a provider whose pools are all empty.
pub trait AbilityResourceProvider<E> {
    /// What an entity has of a resource.
    fn resource(&self, entity: &E, resource: &ResourceId) -> f64;

    /// Whether an entity can pay this much.
    fn has_resource(&self, entity: &E, resource: &ResourceId, amount: f64) -> bool {
        amount::at_least(self.resource(entity, resource), amount)
    }

    /// Takes a payment. It is called only once [`has_resource`](Self::has_resource) has agreed to
    /// every part of a cost, so nothing is ever half paid.
    fn consume_resource(&mut self, entity: &E, resource: &ResourceId, amount: f64);
}

impl<E> AbilityResourceProvider<E> for () {
    fn resource(&self, _: &E, _: &ResourceId) -> f64 {
        0.0
    }

    fn consume_resource(&mut self, _: &E, _: &ResourceId, _: f64) {}
}
