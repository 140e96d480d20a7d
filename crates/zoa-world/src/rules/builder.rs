use std::sync::Arc;

use zoa_abilities::{AbilityDefinitionBuilder, AbilityId};
use zoa_conditions::{
    ConditionCatalog, ConditionCatalogBuilder, ConditionDefinition, ConditionId, Diminishing,
    DiminishingId,
};
use zoa_items::{Equipment, ItemCatalog, ItemCatalogBuilder, ItemId};
use zoa_loot::{LootRollerBuilder, LootTable};
use zoa_progression::{ProgressionRules, ProgressionRulesBuilder, Track, TrackId, Tree, TreeId};
use zoa_stats::{
    AsId, Faults, Id, IdKind, IdMap, Renames, Resource, ResourceId, Stat, StatId, StatSchema,
    StatSchemaBuilder,
};
use zoa_units::{Attribute, AttributeId, UnitCatalog, UnitCatalogBuilder, UnitDefinition, UnitId};

use super::review::Known;
use super::{
    CRIT_CHANCE, CRIT_DAMAGE, Compiled, DAMAGE_TAKEN, FormerIds, Rules, Tables, former_review,
    items, loot, warnings,
};
use crate::compiler::{self, Catalogs};
use crate::mechanics::Mechanics;
use crate::{
    ConditionWiring, DamageType, DamageTypeId, HitDefinition, LootTableId, ResourceWiring, TeamId,
    UnitWiring,
};

/// The description of [`Rules`], as plain data. Definitions may come in any order.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct RulesBuilder {
    /// The stats and resources.
    pub stats: StatSchemaBuilder,
    /// The conditions and their categories of diminishing returns.
    pub conditions: ConditionCatalogBuilder,
    /// The abilities.
    pub abilities: Vec<AbilityDefinitionBuilder>,
    /// What abilities do.
    pub hits: Vec<(AbilityId, HitDefinition)>,
    /// The types of damage.
    pub damage_types: Vec<(DamageTypeId, DamageType)>,
    /// What resources have to do with damage and conditions.
    pub resource_wiring: Vec<(ResourceId, ResourceWiring)>,
    /// What conditions have to do with damage and abilities.
    pub condition_wiring: Vec<(ConditionId, ConditionWiring)>,
    /// The tracks and trees.
    pub progression: ProgressionRulesBuilder,
    /// The units, and their schema.
    pub units: UnitCatalogBuilder,
    /// What units have beside their attributes.
    pub unit_wiring: Vec<(UnitId, UnitWiring)>,
    /// The loot tables.
    pub loot: LootRollerBuilder<Arc<str>>,
    /// What definitions were called before.
    pub former_ids: FormerIds,
    /// The formulas, effects, triggers and adjustments.
    pub mechanics: Mechanics,
    /// The team of each unit that has one of its own.
    pub teams: Vec<(UnitId, TeamId)>,
    /// The slots, items, affixes, rarities and sets.
    pub items: ItemCatalogBuilder,
    /// Each item that a unit wears as it spawns, in order.
    pub unit_items: Vec<(UnitId, ItemId)>,
}

impl RulesBuilder {
    /// Adds a stat, or a plain base.
    pub fn stat(self, id: impl Into<StatId>, stat: impl Into<Stat>) -> Self {
        Self { stats: self.stats.stat(id, stat), ..self }
    }

    /// Adds a resource, and with it its two stats.
    pub fn resource(self, id: impl Into<ResourceId>, resource: Resource) -> Self {
        Self { stats: self.stats.resource(id, resource), ..self }
    }

    /// Applies a condition whenever a resource reaches 0.
    pub fn on_empty(
        mut self,
        resource: impl Into<ResourceId>,
        condition: impl Into<ConditionId>,
    ) -> Self {
        entry(&mut self.resource_wiring, resource.into()).on_empty = Some(condition.into());
        self
    }

    /// Lets a resource take damage before `health` does.
    pub fn absorbs(mut self, resource: impl Into<ResourceId>) -> Self {
        entry(&mut self.resource_wiring, resource.into()).absorbs = true;
        self
    }

    /// Adds a condition.
    pub fn condition(self, id: impl Into<ConditionId>, definition: ConditionDefinition) -> Self {
        Self { conditions: self.conditions.condition(id, definition), ..self }
    }

    /// Gives the damage of a condition's ticks a type.
    pub fn tick_type(
        mut self,
        condition: impl Into<ConditionId>,
        damage_type: impl Into<DamageTypeId>,
    ) -> Self {
        entry(&mut self.condition_wiring, condition.into()).tick_type = Some(damage_type.into());
        self
    }

    /// Lets a condition grant an ability while it is in force, as a piece of equipment does.
    pub fn grants(
        mut self,
        condition: impl Into<ConditionId>,
        ability: impl Into<AbilityId>,
    ) -> Self {
        entry(&mut self.condition_wiring, condition.into()).grants.push(ability.into());
        self
    }

    /// Adds a category of diminishing returns.
    pub fn diminishing(self, id: impl Into<DiminishingId>, category: Diminishing) -> Self {
        Self { conditions: self.conditions.diminishing(id, category), ..self }
    }

    /// Adds an ability that makes no hit.
    pub fn ability(mut self, ability: impl Into<AbilityDefinitionBuilder>) -> Self {
        self.abilities.push(ability.into());
        self
    }

    /// Adds an ability, with what it does to its target.
    pub fn ability_with_hit(
        mut self,
        ability: impl Into<AbilityDefinitionBuilder>,
        hit: HitDefinition,
    ) -> Self {
        let ability = ability.into();
        self.hits.push((ability.id.clone(), hit));
        self.ability(ability)
    }

    /// Adds a type of damage.
    pub fn damage_type(mut self, id: impl Into<DamageTypeId>, damage_type: DamageType) -> Self {
        self.damage_types.push((id.into(), damage_type));
        self
    }

    /// Adds a track of levels.
    pub fn track(self, id: impl Into<TrackId>, track: Track) -> Self {
        Self { progression: self.progression.track(id, track), ..self }
    }

    /// Adds a tree of nodes.
    pub fn tree(self, id: impl Into<TreeId>, tree: Tree) -> Self {
        Self { progression: self.progression.tree(id, tree), ..self }
    }

    /// Adds an attribute that units can have.
    pub fn attribute(self, id: impl Into<AttributeId>, attribute: Attribute) -> Self {
        Self { units: self.units.attribute(id, attribute), ..self }
    }

    /// Adds a unit, with its abilities, conditions and loot.
    pub fn unit(mut self, id: impl Into<UnitId>, unit: UnitDefinition, wiring: UnitWiring) -> Self {
        let id = id.into();
        self.unit_wiring.push((id.clone(), wiring));
        Self { units: self.units.unit(id, unit), ..self }
    }

    /// Adds a loot table.
    pub fn loot_table(self, id: impl Into<String>, table: LootTable<Arc<str>>) -> Self {
        Self { loot: self.loot.table(id, table), ..self }
    }

    /// Says what a definition was called in earlier versions of the rules, so that saves and reloads
    /// lose nothing. The type of `id` says what kind of thing it is.
    ///
    /// ```
    /// use zoa_world::Rules;
    /// use zoa_world::stats::StatId;
    ///
    /// let rules = Rules::builder().stat("strength", 10.0).was(StatId::new("strength"), "str");
    /// # rules.build()?;
    /// # Ok::<(), zoa_world::stats::Faults>(())
    /// ```
    pub fn was<K: IdKind>(mut self, id: Id<K>, old: impl AsId<K>) -> Self {
        self.former_ids.add(id, old);
        self
    }

    /// Says what an item or a currency of a loot table was called, so that players keep their pity,
    /// bags and limits there.
    pub fn award_was(mut self, table: impl Into<LootTableId>, award: &str, old: &str) -> Self {
        self.former_ids.add_award(table, award, old);
        self
    }

    /// Checks every definition, by itself and against the others, and builds the rules.
    ///
    /// # Errors
    /// Every fault in them, with the warnings.
    pub fn build(mut self) -> Result<Rules, Faults> {
        add_built_in_stats(&mut self.stats);
        compiler::lower(&mut self);
        let loot_spellings = loot::respell(&mut self.loot);
        let damage_types: IdMap<_, _> = self.damage_types.iter().cloned().collect();
        let mut stats = StatSchema::default();
        let mut conditions = ConditionCatalog::default();
        let mut progression = ProgressionRules::default();
        let mut units = UnitCatalog::default();
        let mut item_catalog = ItemCatalog::default();
        let unit_items = items::by_unit(&self.unit_items);
        let mut roller = None;
        let mut plans = None;
        let mut renames = Renames::new();
        let mut award_renames = IdMap::new();
        let warnings = Faults::collect(|review| {
            progression = self.progression.review(review);
            units = self.units.review(review);
            stats = self.stats.clone().review(review);
            conditions = self.conditions.review(review);
            item_catalog = self.items.review(review);
            items::review_units(&unit_items, &units, &item_catalog, review);
            let abilities =
                self.abilities.iter().map(|ability| (&ability.id, ability.category)).collect();
            Known {
                stats: &stats,
                conditions: &conditions,
                abilities,
                loot_tables: &loot_spellings.tables,
                damage_types: &damage_types,
                stat_formulas: &self.mechanics.stat_formulas,
            }
            .review(&self, review);
            if !self.mechanics.is_empty() {
                let catalogs = Catalogs {
                    stats: &stats,
                    conditions: &conditions,
                    abilities: self.abilities.iter().map(|it| (&it.id, it)).collect(),
                    progression: &progression,
                    units: &units,
                    items: &item_catalog,
                    damage_types: &damage_types,
                };
                let deliveries = self.hits.iter().map(|(id, hit)| (id, hit.delivery)).collect();
                plans = Some(compiler::compile(&self.mechanics, &catalogs, &deliveries, review));
            }
            warnings::review(&self, &stats, review);
            items::review_awards(&self, &item_catalog, review);
            roller = loot::build(&self.loot, review);
            renames = former_review::review_ids(&self, &stats, &progression, review);
            award_renames = former_review::review_awards(&self, review);
        })?;

        let hits: IdMap<_, _> = self.hits.into_iter().filter(|(_, hit)| !hit.is_empty()).collect();
        let plans = plans.map(Arc::new);
        let is_only_text = self.mechanics.is_only_text();
        let build = |mut ability: AbilityDefinitionBuilder| {
            if let Some(hit) = hits.get(&ability.id) {
                ability.needs_target |= hit.needs_target();
                ability.min_ranks = ability.min_ranks.max(hit.ranks());
            }
            if let Some(plan) = plans.as_ref().and_then(|plans| plans.abilities.get(&ability.id)) {
                ability.min_ranks = ability.min_ranks.max(plan.ranks);
                if !is_only_text {
                    let has_hit = hits.contains(&ability.id);
                    compiler::finish_ability(&mut ability, plan, has_hit);
                }
            }
            ability.build().map(|built| (built.id.clone(), built))
        };
        let tables = Tables {
            stats,
            conditions,
            abilities: self.abilities.into_iter().map(build).collect::<Result<_, _>>()?,
            hits,
            progression,
            teams: teams_of(&units, &self.teams),
            no_equipment: Equipment::new(&item_catalog),
            unit_items,
            mechanics: self.mechanics,
            plans: Compiled(plans.clone().filter(|_| !is_only_text)),
            tooltips: Compiled(plans),
            units,
            unit_wiring: wired(self.unit_wiring),
            damage_types,
            has_grants: self.condition_wiring.iter().any(|(_, wiring)| !wiring.grants.is_empty()),
            has_absorbing_pools: self.resource_wiring.iter().any(|(_, wiring)| wiring.absorbs),
            resource_wiring: wired(self.resource_wiring),
            condition_wiring: wired(self.condition_wiring),
            loot: roller.unwrap_or_default(),
            loot_spellings,
            renames,
            award_renames,
            warnings,
            cached: Default::default(),
        };
        Ok(Rules { tables: Arc::new(tables), options: None })
    }

    /// The stats that the rules will have: those defined, those of resources and the built-in ones.
    #[doc(hidden)]
    pub fn stat_ids(&self) -> Vec<StatId> {
        let mut stats = self.stats.clone();
        add_built_in_stats(&mut stats);
        let mut schema = StatSchema::default();
        // `build` reports the faults.
        _ = Faults::collect(|review| schema = stats.review(review));
        schema.stats().map(|(id, _)| id.clone()).collect()
    }
}

fn teams_of(units: &UnitCatalog, own: &[(UnitId, TeamId)]) -> IdMap<zoa_units::kind::Unit, TeamId> {
    if own.is_empty() {
        return IdMap::new();
    }
    let own: IdMap<_, _> = own.iter().cloned().collect();
    let teams = units.iter().filter_map(|unit| {
        let mut line = units.line_of(unit.id());
        Some((unit.id(), line.find_map(|unit| own.get(unit.id()))?.clone()))
    });
    teams.collect()
}

fn add_built_in_stats(stats: &mut StatSchemaBuilder) {
    for (id, base) in [(CRIT_CHANCE, 0.05), (CRIT_DAMAGE, 1.5), (DAMAGE_TAKEN, 1.0)] {
        entry(&mut stats.stats, id).base.get_or_insert(base);
    }
}

fn entry<K, V: Default>(list: &mut Vec<(Id<K>, V)>, id: Id<K>) -> &mut V {
    let index = list.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
        list.push((id, V::default()));
        list.len() - 1
    });
    &mut list[index].1
}

/// Only what is wired to something, so that each blow searches a short table.
fn wired<K, V: Default + PartialEq>(list: Vec<(Id<K>, V)>) -> IdMap<K, V> {
    list.into_iter().filter(|(_, wiring)| *wiring != V::default()).collect()
}
