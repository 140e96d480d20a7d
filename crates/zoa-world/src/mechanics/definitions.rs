use std::collections::BTreeMap;

use serde::Serialize;
use zoa_abilities::AbilityId;
use zoa_conditions::ConditionId;
use zoa_formulas::Number;
use zoa_progression::TrackId;
use zoa_stats::{ResourceId, StatId};

use super::{AbilityMechanics, Carrier, CarrierId, ConditionMechanics, Modifier};
use crate::{DamageTypeId, Name};

/// All the mechanics of a game's rules, as they were written.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mechanics {
    /// Modifiers, triggers and adjustments. A rule of `always` exists by being here.
    pub carriers: BTreeMap<CarrierId, Carrier>,
    /// The effects and formulas of abilities.
    pub abilities: BTreeMap<AbilityId, AbilityMechanics>,
    /// The formulas of conditions.
    pub conditions: BTreeMap<ConditionId, ConditionMechanics>,
    /// For each stat that has a `formula`, what it adds to the base.
    pub stat_formulas: BTreeMap<StatId, Number>,
    /// For each absorbing resource that has an `absorb_if`, which blows it takes.
    pub absorb_if: BTreeMap<ResourceId, Number>,
    /// Further names of damage types.
    pub damage_tags: BTreeMap<DamageTypeId, Vec<Name>>,
    /// Modifiers of tracks and their rewards.
    pub levels: BTreeMap<TrackId, LevelModifiers>,
}

/// What a track gives, where that has formulas.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelModifiers {
    /// A plain number counts for each level after the first. A formula counts once, from level 2.
    pub modifiers: Vec<Modifier>,
    /// Those of single rewards, by the position of each in the track's list.
    pub rewards: BTreeMap<usize, Vec<Modifier>>,
}

impl Mechanics {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether they do nothing in play. A rule of `always`, or what is worn, counts just by being here.
    pub(crate) fn is_only_text(&self) -> bool {
        let Self { carriers, abilities, conditions, stat_formulas, absorb_if, damage_tags, levels } =
            self;
        let is_text = |(id, carrier): (&CarrierId, &Carrier)| {
            let Carrier { tooltip: _, tags, modifiers, triggers, adjusts } = carrier;
            matches!(id, CarrierId::Ability(_) | CarrierId::Condition(_) | CarrierId::Node(_))
                && tags.is_empty()
                && modifiers.is_empty()
                && triggers.is_empty()
                && adjusts.is_empty()
        };
        carriers.iter().all(is_text)
            && abilities.is_empty()
            && conditions.is_empty()
            && stat_formulas.is_empty()
            && absorb_if.is_empty()
            && damage_tags.is_empty()
            && levels.is_empty()
    }

    /// Leaves out the tables that say nothing, so that rules which use none of this pay nothing.
    pub(crate) fn drop_empty_tables(&mut self) {
        self.carriers
            .retain(|id, it| matches!(id, CarrierId::Always(_)) || *it != Carrier::default());
        self.abilities.retain(|_, ability| *ability != AbilityMechanics::default());
        self.conditions.retain(|_, condition| *condition != ConditionMechanics::default());
        self.damage_tags.retain(|_, tags| !tags.is_empty());
        for levels in self.levels.values_mut() {
            levels.rewards.retain(|_, modifiers| !modifiers.is_empty());
        }
        self.levels.retain(|_, levels| *levels != LevelModifiers::default());
    }
}
