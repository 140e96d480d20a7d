//! An actor's table, as far as a scenario and a fight have it in common.

use std::ops::Range;

use serde::Deserialize;
use zoa_world::abilities::AbilityId;
use zoa_world::conditions::ConditionId;
use zoa_world::items::ItemId;
use zoa_world::stats::IdMap;
use zoa_world::stats::kind::Stat;
use zoa_world::units::UnitId;
use zoa_world::{Actor, ActorId, EventKind, Spawn, TeamId};

use super::ScenarioReader;
use super::step::review_bases;
use crate::node::Node;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(super) struct ActorKeys {
    /// A unit to spawn from.
    unit: Option<UnitId>,
    /// Bases to set.
    stats: IdMap<Stat, f64>,
    /// Abilities to grant.
    abilities: Vec<AbilityId>,
    /// Items to wear, after its unit's.
    items: Vec<ItemId>,
    /// Conditions to apply.
    conditions: Vec<ConditionId>,
    /// Its team. Left out, that is its unit's in a scenario, and its own name in a fight.
    team: Option<TeamId>,
}

impl ScenarioReader<'_> {
    /// `within` is the table's dotted keys, and `key_span` the place of the actor's name.
    pub(super) fn spawn(
        &mut self,
        within: &str,
        key_span: &Range<usize>,
        node: &mut Node,
    ) -> Spawn {
        let rules = self.rules;
        let keys: ActorKeys = self.reader.read(within, node).unwrap_or_default();
        self.review(within, node, |at| {
            keys.unit
                .iter()
                .for_each(|id| at.key("unit").known(id, rules.units().get(id).is_some()));
            review_bases(&keys.stats, rules, &at.key("stats"));
            at.each("abilities", &keys.abilities, |at, id| {
                at.known(id, rules.abilities().contains(id))
            });
            rules.review_worn(keys.unit.as_ref(), &keys.items, at);
            at.each("conditions", &keys.conditions, |at, id| {
                at.known(id, rules.conditions().get(id).is_some())
            });
        });
        let mut spawn = keys.conditions.into_iter().fold(Spawn::new(), Spawn::with_condition);
        (spawn.unit, spawn.bases, spawn.abilities) = (keys.unit, keys.stats, keys.abilities);
        spawn.items = keys.items;
        spawn.team = keys.team;
        self.warn_of_refusals(within, &spawn, key_span);
        spawn
    }

    /// Spawning passes over a condition that cannot land, which a test should not do in silence.
    fn warn_of_refusals(&mut self, within: &str, spawn: &Spawn, span: &Range<usize>) {
        let mut events = Vec::new();
        if spawn.conditions.is_empty()
            || Actor::spawn(self.rules, ActorId(0), spawn, &mut events).is_err()
        {
            return;
        }
        for id in spawn.conditions.iter().map(|it| &it.condition) {
            if !events
                .iter()
                .any(|it| matches!(&it.kind, EventKind::Condition(other, ..) if other == id))
            {
                let what =
                    format!("`{id}` does not land at spawning: list it after what it requires");
                self.reader.warn(span, "not-landed", within, &what);
            }
        }
    }
}
