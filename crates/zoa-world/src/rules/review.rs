//! Holds definitions against each other: every id that one names must be defined by another.

use std::collections::BTreeMap;

use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityCategory, AbilityDefinitionBuilder, ConditionRow};
use zoa_conditions::{ConditionCatalog, ConditionDefinition, ConditionId};
use zoa_progression::{AbilityName, ProgressionRulesBuilder};
use zoa_stats::fault::Review;
use zoa_stats::{IdMap, ResourceId, StatId, StatModifier, StatSchema};

use super::warn_of_scale_by_zero;
use super::{HEALTH, RulesBuilder};
use crate::mechanics::Number;
use crate::{Amount, DamageType, DamageTypeId, HitDefinition, kind};

pub(super) struct Known<'a> {
    pub(super) stats: &'a StatSchema,
    pub(super) conditions: &'a ConditionCatalog,
    pub(super) abilities: IdMap<Ability, AbilityCategory>,
    pub(super) loot_tables: &'a IdMap<kind::LootTable, ()>,
    pub(super) damage_types: &'a IdMap<kind::DamageType, DamageType>,
    /// The stats whose base a formula adds to.
    pub(super) stat_formulas: &'a BTreeMap<StatId, Number>,
}

impl Known<'_> {
    pub(super) fn review(&self, rules: &RulesBuilder, review: &Review<'_>) {
        for (id, stat) in &rules.stats.stats {
            stat.from.keys().for_each(|input| {
                self.stat(input, &review.key("stats").key(id).key("from").key(input))
            });
        }

        let at = review.key("resources");
        for (id, wiring) in &rules.resource_wiring {
            self.resource(id, &at.key(id));
            wiring
                .on_empty
                .iter()
                .for_each(|it| self.condition_id(it, &at.key(id).key("on_empty")));
            if wiring.absorbs && *id == HEALTH {
                at.key(id).key("absorbs").error("`health` takes what is not absorbed: remove this");
            }
        }

        for id in rules.mechanics.absorb_if.keys() {
            if !rules.resource_wiring.iter().any(|(own, wiring)| own == id && wiring.absorbs) {
                let message =
                    "does nothing, as this resource absorbs no damage: add `absorbs = true`";
                at.key(id).key("absorb_if").resting_on(&["absorbs"]).warn("unused-key", message);
            }
        }

        let at = review.key("conditions");
        rules.conditions.conditions.iter().for_each(|(id, it)| self.condition(it, &at.key(id)));
        for (id, wiring) in &rules.condition_wiring {
            let at = at.key(id);
            if self.conditions.get(id).is_none() {
                at.undefined(id);
            }
            wiring.tick_type.iter().for_each(|it| self.damage_type_id(it, &at.key("tick_type")));
            at.each("grants", &wiring.grants, |at, it| at.known(it, self.abilities.contains(it)));
        }

        let at = review.key("abilities");
        at.distinct(rules.abilities.iter().map(|ability| &ability.id));
        rules.abilities.iter().for_each(|it| self.ability(it, &at.key(&it.id)));
        for (id, hit) in &rules.hits {
            if !self.abilities.contains(id) {
                at.key(id).undefined(id);
            }
            if !hit.is_empty() && self.abilities.get(id) == Some(&AbilityCategory::Passive) {
                at.key(id).key("category").warn(
                    "unused-key",
                    "a passive never fires, so it makes no hit: use `held_conditions`",
                );
            }
            self.hit(hit, &at.key(id));
        }

        let at = review.key("damage_types");
        at.distinct(rules.damage_types.iter().map(|(id, _)| id));
        rules.damage_types.iter().for_each(|(id, it)| self.damage_type(it, &at.key(id)));

        self.progression(&rules.progression, review);
        let at = review.key("units");
        for (id, team) in &rules.teams {
            at.key(id).key("team").id(team);
            if !rules.units.units.iter().any(|(unit, _)| unit == id) {
                at.key(id).undefined(id);
            }
        }
        for (id, unit) in &rules.unit_wiring {
            let at = at.key(id);
            at.each("abilities", &unit.abilities, |at, it| {
                at.known(it, self.abilities.contains(it))
            });
            at.each("conditions", &unit.conditions, |at, it| self.condition_id(it, at));
            unit.loot.iter().for_each(|it| at.key("loot").known(it, self.loot_tables.contains(it)));
        }
    }

    fn progression(&self, rules: &ProgressionRulesBuilder, review: &Review<'_>) {
        let gifts = |modifiers: &[StatModifier], grants: &[AbilityName], at: &Review<'_>| {
            at.each("modifiers", modifiers, |at, it| self.stat(&it.stat, &at.key("stat")));
            at.each("grants", grants, |at, it| {
                if !self.abilities.contains(it.as_str()) {
                    at.undefined(it);
                }
            });
        };
        let (tracks, trees) = (review.key("tracks"), review.key("trees"));
        for (id, track) in &rules.tracks {
            gifts(&track.modifiers, &[], &tracks.key(id));
            self.scale(&track.xp_stat, &tracks.key(id).key("xp_stat"));
            tracks
                .key(id)
                .each("rewards", &track.rewards, |at, it| gifts(&it.modifiers, &it.grants, at));
        }
        for (id, tree) in &rules.trees {
            tree.nodes.iter().for_each(|(node, it)| {
                gifts(&it.modifiers, &it.grants, &trees.key(id).key("nodes").key(node))
            });
        }
    }

    fn condition(&self, condition: &ConditionDefinition, at: &Review<'_>) {
        at.each("modifiers", &condition.modifiers, |at, it| self.stat(&it.stat, &at.key("stat")));
        self.scale(&condition.duration_stat, &at.key("duration_stat"));
        condition
            .tick_restore
            .keys()
            .for_each(|id| self.resource(id, &at.key("tick_restore").key(id)));
        if condition.tick_damage != 0.0 {
            self.health(&at.key("tick_damage"));
        }
    }

    fn ability(&self, ability: &AbilityDefinitionBuilder, at: &Review<'_>) {
        ability.review(at);
        ability.review_conditions(self.conditions, at);
        at.each("costs", &ability.costs, |at, cost| {
            self.resource(&cost.resource, &at.key("resource"));
            self.scale(&cost.scale_by, &at.key("scale_by"));
        });
        at.each("applied_conditions", &ability.applied_conditions, |at, row| {
            self.scale(&row.scale_by, &at.key("scale_by"));
        });
        self.scale(&ability.cast_speed, &at.key("cast_speed"));
        self.scale(&ability.active_speed, &at.key("active_speed"));
        self.scale(&ability.cooldown_speed, &at.key("cooldown_speed"));
    }

    fn hit(&self, hit: &HitDefinition, at: &Review<'_>) {
        if let Some(damage) = &hit.damage {
            let at = at.key("damage");
            self.health(&at);
            self.amount(&damage.amount, &at);
            damage.damage_type.iter().for_each(|it| self.damage_type_id(it, &at.key("type")));
        }
        for (id, amount) in &hit.restore {
            at.key("restore").key(id).known(id, self.stats.resource(id).is_some());
            self.amount(amount, &at.key("restore").key(id));
        }
        at.each("target_conditions", &hit.target_conditions, |at, row: &ConditionRow| {
            row.review(at);
            if self.conditions.get(&row.id).is_none() {
                at.key("id").undefined(&row.id);
            }
            self.scale(&row.scale_by, &at.key("scale_by"));
        });
    }

    fn amount(&self, amount: &Amount, at: &Review<'_>) {
        amount.review(at);
        amount
            .from
            .keys()
            .for_each(|id| at.key("from").key(id).known(id, self.stats.stat(id).is_some()));
        amount.scale_by.iter().for_each(|id| at.key("scale_by").id(id));
        self.scale(&amount.scale_by, &at.key("scale_by"));
    }

    fn damage_type(&self, damage_type: &DamageType, at: &Review<'_>) {
        if let Some(armor) = &damage_type.armor {
            let at = at.key("armor");
            at.key("stat").known(&armor.stat, self.stats.stat(&armor.stat).is_some());
            let is_sound = armor.half_at.is_finite() && armor.half_at > 0.0;
            at.key("half_at").require(is_sound, "a finite number above 0", armor.half_at);
        }
        damage_type.taken.iter().for_each(|id| at.key("taken").id(id));
        self.scale(&damage_type.taken, &at.key("taken"));
    }

    fn stat(&self, id: &StatId, at: &Review<'_>) {
        if self.stats.stat(id).is_none() {
            at.undefined(id);
        }
    }

    /// A stat whose value multiplies a number.
    fn scale(&self, id: &Option<StatId>, at: &Review<'_>) {
        let Some(id) = id else { return };
        match self.stats.stat(id) {
            None => at.undefined(id),
            Some(_) if self.stat_formulas.contains_key(id) => {}
            Some(stat) => warn_of_scale_by_zero(id, stat, at),
        }
    }

    fn resource(&self, id: &ResourceId, at: &Review<'_>) {
        if self.stats.resource(id).is_none() {
            at.undefined(id);
        }
    }

    fn health(&self, at: &Review<'_>) {
        if self.stats.resource(HEALTH).is_none() {
            at.resting_on(&[HEALTH.as_str()])
                .error("damage comes off the resource `health`, and there is none: define it");
        }
    }

    fn condition_id(&self, id: &ConditionId, at: &Review<'_>) {
        at.known(id, self.conditions.get(id).is_some());
    }

    fn damage_type_id(&self, id: &DamageTypeId, at: &Review<'_>) {
        at.known(id, self.damage_types.contains(id));
    }
}
