//! What format 2 adds to an actor: its team, its orders, its items, and what its mechanics remember.

use serde::{Deserialize, Serialize};
use zoa_abilities::AbilityId;
use zoa_items::EquipmentSave;
use zoa_stats::fault::Review;
use zoa_stats::kind::Resource;
use zoa_stats::saving::review_sections;
use zoa_stats::{ActorId, Anchoring, IdMap, Renames, Time};

use crate::TeamId;
use crate::mechanics::CarrierId;

/// Of a world. A new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Section {
    /// The sections of each actor that has any.
    Actors(Vec<(ActorId, Vec<ActorSection>)>),
}

/// Of one actor. A new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ActorSection {
    /// As the game set it. An actor without this has its unit's.
    Team(Option<TeamId>),
    /// The stream of its seeds and its triggers' chances.
    Rng([u32; 4]),
    Pools(IdMap<Resource, SavedWatch>),
    Triggers(Vec<SavedTriggers>),
    /// In the order that they are tried.
    Orders(Vec<SavedOrder>),
    Equipment(EquipmentSave),
}

/// The format that added them all.
pub(crate) const FORMAT: u32 = 2;

/// A pool as modifiers and stats see it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedWatch {
    pub(crate) seen: f64,
    pub(crate) from: f64,
    pub(crate) rests: Time,
}

/// All the triggers of one carrier, as written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedTriggers {
    pub(crate) carrier: CarrierId,
    pub(crate) triggers: Vec<SavedTrigger>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedTrigger {
    pub(crate) stamp: u32,
    pub(crate) subject: u32,
    /// What is left of its cooldown.
    pub(crate) wait: Time,
    pub(crate) count: u32,
    pub(crate) misses: u32,
}

#[derive(Debug, Clone, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedOrder {
    pub(crate) ability: AbilityId,
    #[serde(with = "Option")]
    pub(crate) target: Option<ActorId>,
    /// `None` for a repeating order.
    #[serde(with = "Option")]
    pub(crate) lapses_in: Option<Time>,
    pub(crate) rests: Time,
    #[serde(with = "Option")]
    pub(crate) wakes_in: Option<Time>,
}

impl Section {
    /// The sections of a world, from those of its actors.
    pub(crate) fn of_actors(
        actors: impl Iterator<Item = (ActorId, Vec<ActorSection>)>,
    ) -> Vec<Self> {
        let mut actors: Vec<_> = actors.filter(|(_, sections)| !sections.is_empty()).collect();
        actors.sort_unstable_by_key(|(id, _)| *id);
        if actors.is_empty() { Vec::new() } else { vec![Self::Actors(actors)] }
    }

    pub(crate) fn of_actor(sections: &Option<Vec<Self>>, id: ActorId) -> &[ActorSection] {
        let Some([Self::Actors(actors)]) = sections.as_deref() else { return &[] };
        actors.binary_search_by_key(&id, |(other, _)| *other).map_or(&[], |found| &actors[found].1)
    }

    pub(crate) fn review_all(
        sections: &Option<Vec<Self>>,
        present: impl Iterator<Item = ActorId>,
        review: &Review<'_>,
    ) {
        let Some([Self::Actors(actors)]) = sections.as_deref() else { return };
        let present: std::collections::HashSet<_> = present.collect();
        let mut last = None;
        review.key("sections").index(0).each("actors", actors, |at, (id, sections)| {
            if last >= Some(*id) || !present.contains(id) {
                at.error(format!("{id} must be one of the actors, and come after lower ids"));
            }
            last = Some(*id);
            let format = zoa_stats::saving::Format::<FORMAT>::holding([FORMAT]);
            review_sections(format, Some(sections), at);
            ActorSection::review_all(sections, at);
        });
    }
}

impl ActorSection {
    pub(crate) fn review_all(sections: &[Self], review: &Review<'_>) {
        review.each("sections", sections, |at, section| match section {
            Self::Team(team) => team.iter().for_each(|team| at.key("team").id(team)),
            // Reading equipment checks it.
            Self::Rng(_) | Self::Equipment(_) => {}
            Self::Pools(pools) => {
                for (id, watch) in pools {
                    at.key("pools").key(id).key("seen").not_negative(watch.seen);
                    at.key("pools").key(id).key("from").not_negative(watch.from);
                }
            }
            Self::Triggers(all) => {
                at.key("triggers").no_repeats(all.iter().map(|saved| &saved.carrier));
                at.each("triggers", all, |at, saved| {
                    at.each("triggers", &saved.triggers, |at, it| {
                        at.key("count").count(it.count, 0)
                    });
                });
            }
            Self::Orders(orders) => {
                let repeating = orders.iter().filter(|order| order.lapses_in.is_none());
                at.key("orders").no_repeats(repeating.map(|order| &order.ability));
                if orders.iter().skip(1).any(|order| order.lapses_in.is_some()) {
                    at.key("orders").error("only the first may be a queued one, with `lapses_in`");
                }
            }
        });
    }

    /// Gives it the ids that a patch has changed.
    pub(crate) fn rename(&mut self, renames: &Renames) {
        match self {
            Self::Team(_) | Self::Rng(_) => {}
            Self::Pools(pools) => renames.rename_keys(pools),
            Self::Triggers(all) => all.iter_mut().for_each(|saved| saved.carrier.rename(renames)),
            Self::Orders(orders) => {
                orders.iter_mut().for_each(|it| renames.rename(&mut it.ability))
            }
            Self::Equipment(worn) => *worn = worn.clone().renamed(renames),
        }
    }

    /// Turns its running spans into moments, or back.
    pub(crate) fn anchor(&mut self, anchoring: Anchoring) {
        match self {
            Self::Team(_) | Self::Rng(_) | Self::Equipment(_) => {}
            Self::Pools(pools) => {
                for (_, watch) in pools.iter_mut() {
                    anchoring.left(&mut watch.rests);
                }
            }
            Self::Triggers(all) => {
                for trigger in all.iter_mut().flat_map(|saved| &mut saved.triggers) {
                    anchoring.left(&mut trigger.wait);
                }
            }
            Self::Orders(orders) => {
                for order in orders {
                    anchoring.left_if_any(&mut order.lapses_in);
                    anchoring.left(&mut order.rests);
                    anchoring.left_if_any(&mut order.wakes_in);
                }
            }
        }
    }

    pub(crate) fn map_actors(&mut self, new_id: &mut impl FnMut(ActorId) -> ActorId) {
        if let Self::Orders(orders) = self {
            for target in orders.iter_mut().filter_map(|order| order.target.as_mut()) {
                *target = new_id(*target);
            }
        }
    }
}
