mod builder;
mod fingerprint;
mod former_ids;
mod former_review;
mod items;
mod loot;
mod mechanics;
mod review;
mod shown_text;
mod warnings;
mod wiring;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use builder::RulesBuilder;
use former_ids::AwardRenames;
pub use former_ids::FormerIds;
pub(crate) use items::{fit_at_spawning, try_on};
pub(crate) use warnings::warn_of_scale_by_zero;
pub use wiring::{ConditionWiring, ResourceWiring, UnitWiring};
use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityDefinition, AbilityId};
use zoa_conditions::ConditionCatalog;
use zoa_conditions::kind::{Condition, Name};
use zoa_items::{Equipment, ItemId};
use zoa_loot::{LootContext, LootMemory, LootRoller, RollableTable};
use zoa_progression::ProgressionRules;
use zoa_stats::kind::Resource;
use zoa_stats::{AsId, Fault, IdMap, Renames, ResourceId, StatId, StatSchema};
use zoa_units::UnitCatalog;
use zoa_units::kind::Unit;

use crate::mechanics::{CarrierId, Mechanics, Recipient};
use crate::plans::Plans;
use crate::saves::SavedActor;
use crate::{
    DamageRule, DamageType, Delivery, HitDefinition, LootFlag, LootTableId, Refusal, TeamId, kind,
};

/// The resource that damage comes off.
pub const HEALTH: ResourceId = ResourceId::from_static("health");
/// The chance that a hit's damage crits. All rules have it, at 0.05 unless they say otherwise.
pub const CRIT_CHANCE: StatId = StatId::from_static("crit_chance");
/// What a crit multiplies damage by. All rules have it, at 1.5 unless they say otherwise.
pub const CRIT_DAMAGE: StatId = StatId::from_static("crit_damage");
/// Multiplies all damage to its holder. All rules have it, at 1 unless they say otherwise.
pub const DAMAGE_TAKEN: StatId = StatId::from_static("damage_taken");

/// All of a game's definitions, checked against each other. They never change, and a clone is cheap.
#[derive(Clone)]
pub struct Rules {
    pub(crate) tables: Arc<Tables>,
    /// Behind one thin pointer, since every actor holds its rules.
    options: Option<Arc<Options>>,
}

/// What the game adds in code, and no file holds.
#[derive(Clone, Default)]
struct Options {
    damage_rule: Option<Arc<dyn DamageRule>>,
    is_explaining: bool,
    is_simulating: bool,
    is_predicting: bool,
}

/// They follow from the definitions, and so are no part of what makes rules equal.
struct Compiled(Option<Arc<Plans>>);

impl PartialEq for Compiled {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(PartialEq)]
pub(crate) struct Tables {
    stats: StatSchema,
    conditions: ConditionCatalog,
    abilities: IdMap<Ability, AbilityDefinition>,
    hits: IdMap<Ability, HitDefinition>,
    damage_types: IdMap<kind::DamageType, DamageType>,
    pub(crate) resource_wiring: IdMap<Resource, ResourceWiring>,
    pub(crate) condition_wiring: IdMap<Condition, ConditionWiring>,
    pub(crate) has_grants: bool,
    pub(crate) has_absorbing_pools: bool,
    progression: ProgressionRules,
    units: UnitCatalog,
    unit_wiring: IdMap<Unit, UnitWiring>,
    /// With those that each has from the unit that it is like.
    teams: IdMap<Unit, TeamId>,
    /// It holds the catalog, and stands in for the equipment of each actor that has never worn anything.
    pub(crate) no_equipment: Equipment,
    /// Without those that each has from the unit that it is like.
    unit_items: IdMap<Unit, Vec<ItemId>>,
    mechanics: Mechanics,
    /// `None` if its mechanics are only tooltips, so that adding one of those changes nothing in play.
    plans: Compiled,
    tooltips: Compiled,
    loot: LootRoller<Arc<str>>,
    loot_spellings: loot::Spellings,
    renames: Renames,
    award_renames: AwardRenames,
    warnings: Vec<Fault>,
    cached: fingerprint::Cached,
}

impl Rules {
    /// Starts describing rules in code.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// The same rules, with the game's own say in all damage.
    #[must_use]
    pub fn with_damage_rule(&self, rule: impl DamageRule) -> Self {
        self.with_options(Options { damage_rule: Some(Arc::new(rule)), ..self.options() })
    }

    /// The same rules, which also raise [`Why`](crate::Why) events: how each blow came to its number,
    /// and why each trigger that heard something did not run. That is slow, and changes nothing else.
    #[must_use]
    pub fn explaining(&self) -> Self {
        self.with_options(Options { is_explaining: true, ..self.options() })
    }

    /// The same rules, for a world that no game attends. Manual hits land as direct ones do, and
    /// [`Credited`](crate::EventKind::Credited) says who gave each restoring.
    #[must_use]
    #[doc(hidden)]
    pub fn simulating(&self) -> Self {
        self.with_options(Options { is_simulating: true, ..self.options() })
    }

    /// The same rules, for an actor that runs ahead of its server. It takes no damage, and nothing that is
    /// rolled happens to it.
    pub(crate) fn predicting(&self) -> Self {
        self.with_options(Options { is_predicting: true, ..Options::default() })
    }

    fn options(&self) -> Options {
        self.options.as_deref().cloned().unwrap_or_default()
    }

    fn with_options(&self, options: Options) -> Self {
        Self { tables: Arc::clone(&self.tables), options: Some(Arc::new(options)) }
    }

    #[inline]
    pub(crate) fn damage_rule(&self) -> Option<&dyn DamageRule> {
        self.options.as_ref()?.damage_rule.as_deref()
    }

    #[inline]
    pub(crate) fn is_explaining(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.is_explaining)
    }

    #[inline]
    pub(crate) fn is_simulating(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.is_simulating)
    }

    #[inline]
    pub(crate) fn is_predicting(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.is_predicting)
    }

    /// How a hit travels that is written with this delivery.
    #[inline]
    pub(crate) fn delivery(&self, written: Delivery) -> Delivery {
        if written == Delivery::Manual && self.is_simulating() { Delivery::Direct } else { written }
    }

    /// These rules for a reload. No file holds a damage rule, so fresh content keeps the old one.
    pub(crate) fn replacing(&self, old: &Self) -> Self {
        if old.options.is_none() {
            return self.clone();
        }
        self.with_options(Options {
            damage_rule: self.options().damage_rule.or(old.options().damage_rule),
            is_explaining: self.is_explaining() || old.is_explaining(),
            is_simulating: self.is_simulating() || old.is_simulating(),
            is_predicting: false,
        })
    }

    /// The formulas, effects, triggers and adjustments, as they were written.
    ///
    /// Where a number is a formula, the definition that it belongs to holds only a stand-in.
    pub fn mechanics(&self) -> &Mechanics {
        &self.tables.mechanics
    }

    /// `None` if there are no mechanics.
    #[inline]
    pub(crate) fn plans(&self) -> Option<&Plans> {
        self.tables.plans.0.as_deref()
    }

    /// The same, for a caller that goes on to change what holds these rules.
    #[inline]
    pub(crate) fn shared_plans(&self) -> Option<Arc<Plans>> {
        self.tables.plans.0.clone()
    }

    /// Its plans, even if they hold nothing but tooltips.
    pub(crate) fn tooltip_plans(&self) -> Option<&Plans> {
        self.tables.tooltips.0.as_deref()
    }

    /// Whether anything reads an ability's target after its activation. Any trigger may.
    #[inline]
    pub(crate) fn keeps_target_of(&self, ability: &AbilityId) -> bool {
        match self.plans() {
            Some(plans) => plans.abilities.contains(ability),
            None => self.hits().contains(ability),
        }
    }

    pub(crate) fn effect_needs_target(&self, ability: &AbilityId) -> bool {
        self.hits().get(ability).is_some_and(HitDefinition::needs_target)
            || self
                .plans()
                .and_then(|it| it.abilities.get(ability))
                .is_some_and(|it| it.needs_target)
    }

    /// Whether an ability, or any carrier's trigger, has a manual hit for its target: one that only the
    /// game can land as it is meant.
    pub fn has_manual_hit(&self, carrier: &CarrierId) -> bool {
        let ability = if let CarrierId::Ability(id) = carrier { Some(id) } else { None };
        let own_hit = ability.and_then(|id| self.hits().get(id));
        own_hit.is_some_and(|hit| hit.delivery == Delivery::Manual && !hit.is_empty())
            || self.plans().is_some_and(|plans| {
                plans.rows_of(carrier).any(|row| row.is_manual && row.to == Recipient::Target)
            })
    }

    /// What players see an ability, a condition or another carrier called: its `name`, or else its id.
    pub fn display_name(&self, carrier: impl Into<CarrierId>) -> String {
        let carrier = carrier.into();
        let name = match &carrier {
            CarrierId::Always(_) => None,
            CarrierId::Ability(id) => self.abilities().get(id).map(|it| &it.name),
            CarrierId::Node(id) => self.progression().node(id).map(|it| &it.name),
            CarrierId::Condition(id) => self.conditions().get(id).map(|it| &it.name),
            CarrierId::Item(id) => self.items().item(id).map(|it| &it.name),
            CarrierId::Affix(id) => self.items().affix(id).map(|it| &it.name),
            CarrierId::Bonus(set, position) => {
                self.items().set(set).and_then(|it| Some(&it.bonuses.get(*position as usize)?.name))
            }
        };
        name.filter(|name| !name.is_empty()).map_or(carrier.as_str(), String::as_str).into()
    }

    /// The team of a unit, or of the unit that it is like.
    pub fn unit_team(&self, unit: impl AsId<Unit>) -> Option<&TeamId> {
        self.tables.teams.get(unit)
    }

    /// The stats and resources, which every actor has.
    pub fn stats(&self) -> &StatSchema {
        &self.tables.stats
    }

    /// The conditions.
    #[inline]
    pub fn conditions(&self) -> &ConditionCatalog {
        &self.tables.conditions
    }

    /// The abilities.
    pub fn abilities(&self) -> &IdMap<Ability, AbilityDefinition> {
        &self.tables.abilities
    }

    /// The hit of each ability that makes one.
    #[inline]
    pub fn hits(&self) -> &IdMap<Ability, HitDefinition> {
        &self.tables.hits
    }

    /// The types of damage.
    pub fn damage_types(&self) -> &IdMap<kind::DamageType, DamageType> {
        &self.tables.damage_types
    }

    /// The tracks and trees.
    pub fn progression(&self) -> &ProgressionRules {
        &self.tables.progression
    }

    /// The units, and their schema.
    pub fn units(&self) -> &UnitCatalog {
        &self.tables.units
    }

    /// A unit's abilities, conditions and loot, with those of the units that it is like.
    pub fn unit_wiring(&self, unit: impl AsId<Unit>) -> UnitWiring {
        let line = self.units().line_of(unit);
        let own = line.filter_map(|unit| self.tables.unit_wiring.get(unit.id())).cloned();
        own.fold(UnitWiring::new(), |below, above| UnitWiring {
            abilities: [above.abilities, below.abilities].concat(),
            conditions: [above.conditions, below.conditions].concat(),
            loot: below.loot.or(above.loot),
        })
    }

    /// The table that a unit drops from: its own, or else that of the nearest unit that it is like.
    pub(crate) fn unit_loot(&self, unit: impl AsId<Unit>) -> Option<&LootTableId> {
        let mut line = self.units().line_of(unit);
        line.find_map(|unit| self.tables.unit_wiring.get(unit.id())?.loot.as_ref())
    }

    /// The loot tables, with one spelling of each table, flag, item and currency.
    pub fn loot(&self) -> &LootRoller<Arc<str>> {
        &self.tables.loot
    }

    /// A loot table, found as any id is: without regard to case.
    ///
    /// # Errors
    /// If there is none.
    pub fn loot_table(
        &self,
        id: impl AsId<kind::LootTable>,
    ) -> Result<RollableTable<'_, Arc<str>>, Refusal> {
        let spelled = self.tables.loot_spellings.tables.get_key_value(&id);
        spelled
            .and_then(|(id, ())| self.loot().table(id.as_str()).ok())
            .ok_or_else(|| Refusal::unknown(id))
    }

    /// Every flag that a loot entry tests.
    pub fn loot_flags(&self) -> impl Iterator<Item = &LootFlag> {
        self.tables.loot_spellings.flags.keys()
    }

    /// A context with these flags, matched as any id is: without regard to case.
    pub fn loot_context(
        &self,
        flags: impl IntoIterator<Item = impl AsId<kind::Flag>>,
    ) -> LootContext {
        let spelled = flags
            .into_iter()
            .filter_map(|flag| self.tables.loot_spellings.flags.get_key_value(flag));
        spelled.fold(LootContext::new(), |context, (flag, ())| context.with_flag(flag.as_str()))
    }

    /// What is allowed in them, but is probably not meant.
    pub fn warnings(&self) -> &[Fault] {
        &self.tables.warnings
    }

    /// What each former id is now called. Loading and reloading follow it by themselves.
    pub fn renames(&self) -> &Renames {
        &self.tables.renames
    }

    /// Gives the tables and awards in a loot memory the ids that they have in these rules. Call it
    /// after loading a memory that the game keeps itself: an actor's own needs no such call.
    pub fn rename_loot_memory(&self, memory: &mut LootMemory<Arc<str>>) {
        let Tables { renames, award_renames, loot_spellings, .. } = &*self.tables;
        if !renames.is_empty() || !award_renames.is_empty() {
            former_ids::rename_memory(memory, renames, award_renames);
        }
        // A patch may change which spelling of a table or an award comes first.
        loot_spellings.respell_memory(memory);
    }

    /// A saved actor, with the ids that these rules use in all but its loot memory.
    pub(crate) fn renamed<'a>(&self, saved: &'a SavedActor) -> Cow<'a, SavedActor> {
        if self.renames().is_empty() {
            Cow::Borrowed(saved)
        } else {
            Cow::Owned(saved.clone().renamed(self.renames()))
        }
    }

    pub(crate) fn ability(&self, id: impl AsId<Ability>) -> Result<&AbilityDefinition, Refusal> {
        self.abilities().get(&id).ok_or_else(|| Refusal::unknown(id))
    }

    pub(crate) fn require_stat(&self, id: impl AsId<zoa_stats::kind::Stat>) -> Result<(), Refusal> {
        Refusal::unless_known(self.stats().stat(&id).is_some(), id)
    }

    pub(crate) fn require_name(&self, name: impl AsId<Name>) -> Result<(), Refusal> {
        Refusal::unless_known(self.conditions().has_name(&name), name)
    }

    pub(crate) fn require_resource(&self, id: impl AsId<Resource>) -> Result<(), Refusal> {
        Refusal::unless_known(self.stats().resource(&id).is_some(), id)
    }
}

/// Compares the definitions. A damage rule is code, and cannot be compared.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tables, &other.tables) || self.tables == other.tables
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("stats", &self.stats().stats().count())
            .field("conditions", &self.conditions().iter().len())
            .field("abilities", &self.abilities().len())
            .finish_non_exhaustive()
    }
}
