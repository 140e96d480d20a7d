//! Mechanics as they are run: checked, with every name bound and every formula compiled.
//!
//! `compiler` makes them from the definitions, and `runtime` carries them out.

mod carriers;
mod names;
mod numbers;
mod rows;

use std::collections::BTreeMap;

pub(crate) use carriers::{
    AdjustmentPlan, CarrierPlan, Lending, Lent, Piece, PieceChange, Topic, TriggerPlan,
};
pub(crate) use names::{NameSet, NameTable, with_parents};
pub(crate) use numbers::{
    EventField, Fact, Group, Measure, Num, Party, Reading, ThisField, ValueRef, Var, on_one_line,
};
pub(crate) use rows::{ApplyPlan, Body, CritPlan, List, Part, Row, Sum};
use zoa_abilities::SharedCooldownId;
use zoa_abilities::kind::{Ability, Value};
use zoa_abilities::numbers::LeftToUser;
use zoa_conditions::kind::Condition;
use zoa_progression::TrackId;
use zoa_progression::kind::Node;
use zoa_stats::kind::Resource;
use zoa_stats::{IdMap, ResourceId, StatId};

use crate::kind;
use crate::mechanics::{CarrierId, On};

/// Plans refer to each other by their positions in these lists.
#[derive(Debug, Default)]
pub(crate) struct Plans {
    pub(crate) names: NameTable,
    pub(crate) carriers: Vec<CarrierPlan>,
    pub(crate) triggers: Vec<TriggerPlan>,
    pub(crate) adjustments: Vec<AdjustmentPlan>,
    pub(crate) lendings: Vec<Lending>,
    pub(crate) rows: Vec<Row>,

    /// These four have an entry for every definition, since each has names.
    pub(crate) abilities: IdMap<Ability, AbilityPlan>,
    pub(crate) conditions: IdMap<Condition, ConditionPlan>,
    pub(crate) resources: IdMap<Resource, ResourcePlan>,
    pub(crate) damage_types: IdMap<kind::DamageType, NameSet>,

    pub(crate) always: IdMap<kind::Always, usize>,
    /// Each with where its modifiers count as added.
    pub(crate) nodes: IdMap<Node, (usize, u64)>,
    pub(crate) levels: Vec<LevelPlan>,
    pub(crate) items: ItemPlans,
    /// Among the lendings.
    pub(crate) stat_formulas: Vec<usize>,
    /// The pools that a modifier or a stat reads.
    pub(crate) watched: Vec<ResourceId>,

    /// Each event that any trigger hears, so that the others cost nothing.
    pub(crate) heard: u32,
    pub(crate) adjusts_crits: bool,
    pub(crate) has_absorb_if: bool,
}

impl Plans {
    #[inline]
    pub(crate) fn hears(&self, on: On) -> bool {
        self.heard & on.bit() != 0
    }

    pub(crate) fn carrier(&self, id: &CarrierId) -> Option<&CarrierPlan> {
        let position = match id {
            CarrierId::Always(id) => *self.always.get(id)?,
            CarrierId::Ability(id) => self.abilities.get(id)?.carrier?,
            CarrierId::Node(id) => self.nodes.get(id)?.0,
            CarrierId::Condition(id) => self.conditions.get(id)?.carrier?,
            worn => *self.items.carriers.get(worn)?,
        };
        Some(&self.carriers[position])
    }

    /// Those of a carrier's triggers and, if it is an ability, of its own effects.
    pub(crate) fn rows_of(&self, id: &CarrierId) -> impl Iterator<Item = &Row> {
        let ability = if let CarrierId::Ability(id) = id { self.abilities.get(id) } else { None };
        let triggers = self.carrier(id).map_or(&[][..], |it| &self.triggers[it.triggers.clone()]);
        let lists =
            ability.map(|it| &it.effects).into_iter().chain(triggers.iter().map(|it| &it.effects));
        lists.flat_map(|list| &self.rows[list.rows.clone()])
    }
}

#[derive(Debug, Default)]
pub(crate) struct ItemPlans {
    /// Every item, affix and set bonus has one.
    pub(crate) carriers: BTreeMap<CarrierId, usize>,
    /// What each name means that the catalog's own formulas read of a wearer.
    pub(crate) wearer_facts: IdMap<kind::Quantity, Fact>,
    /// Whether any item's values read the wearer, so that they must be worked out at each reading.
    pub(crate) are_values_live: bool,
}

#[derive(Debug, Default)]
pub(crate) struct AbilityPlan {
    pub(crate) names: NameSet,
    pub(crate) carrier: Option<usize>,
    pub(crate) effects: List,
    pub(crate) needs_target: bool,
    /// The length of its longest list by rank.
    pub(crate) ranks: u32,
    /// What its definition must leave to its user, because of an adjustment.
    pub(crate) adjusted: LeftToUser,
    /// Its times that are formulas.
    pub(crate) times: Vec<(LeftToUser, Num)>,
    pub(crate) shared_cooldowns: Vec<(SharedCooldownId, Num)>,
    /// Only the rows that are formulas.
    pub(crate) costs: Vec<CostPlan>,
    pub(crate) values: IdMap<Value, ValuePlan>,
    pub(crate) test: Option<(Num, std::sync::Arc<str>)>,
    /// These stand for the last rows of its definition's lists.
    pub(crate) applied: Vec<ApplyPlan>,
    pub(crate) held: Vec<ApplyPlan>,
}

#[derive(Debug)]
pub(crate) struct CostPlan {
    pub(crate) resource: ResourceId,
    pub(crate) per_tick: bool,
    pub(crate) amount: Num,
    pub(crate) scale_by: Option<StatId>,
}

#[derive(Debug)]
pub(crate) struct ValuePlan {
    pub(crate) number: Num,
    pub(crate) topic: Option<Topic>,
}

#[derive(Debug, Default)]
pub(crate) struct ConditionPlan {
    pub(crate) names: NameSet,
    pub(crate) carrier: Option<usize>,
    pub(crate) duration: Option<Num>,
    pub(crate) tick_every: Option<Num>,
    pub(crate) tick_damage: Option<Num>,
    pub(crate) tick_restore: Vec<(ResourceId, Num)>,
    pub(crate) absorb: Option<Num>,
    pub(crate) absorb_if: Option<Num>,
}

#[derive(Debug, Default)]
pub(crate) struct ResourcePlan {
    pub(crate) names: NameSet,
    pub(crate) absorb_if: Option<Num>,
    pub(crate) cost: Option<Topic>,
    pub(crate) given: Option<Topic>,
    pub(crate) taken: Option<Topic>,
    /// Its position among the watched pools.
    pub(crate) watch: Option<usize>,
}

/// The modifiers of a track's levels, or of one of its rewards.
#[derive(Debug)]
pub(crate) struct LevelPlan {
    pub(crate) track: TrackId,
    pub(crate) reward_level: Option<u32>,
    pub(crate) carrier: usize,
    pub(crate) serial: u64,
}
