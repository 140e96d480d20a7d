//! Tells the definitions of the crates below what their mechanics add.
//!
//! Plain numbers go into them. A formula leaves a stand-in, and a note that it is worked out above.

use std::collections::BTreeMap;

use zoa_abilities::numbers::LeftToUser;
use zoa_abilities::{AbilityCost, AbilityDefinitionBuilder, ConditionRow};
use zoa_conditions::ConditionDefinition;
use zoa_conditions::terms::StandIns;
use zoa_formulas::Number;
use zoa_stats::{Ranked, StatModifier, Time};

use super::abilities::times;
use super::adjustments::without_effect;
use crate::RulesBuilder;
use crate::mechanics::{AbilityMechanics, Apply, Carrier, CarrierId, ConditionMechanics, Modifier};
use crate::plans::AbilityPlan;

pub(crate) fn lower(rules: &mut RulesBuilder) {
    let mechanics = &mut rules.mechanics;
    for ability in &mut rules.abilities {
        if let Some(own) = mechanics.abilities.get_mut(&ability.id) {
            lower_ability(own, ability);
        }
    }
    mechanics.drop_empty_tables();
    super::items::lower(&mut rules.items, &mut mechanics.carriers);

    let mut stand_ins = Vec::new();
    for (id, condition) in &mut rules.conditions.conditions {
        if let Some(own) = mechanics.conditions.get(id) {
            stand_ins.push((id.clone(), lower_condition(own, condition)));
        }
        if let Some(carrier) = mechanics.carriers.get_mut(&id.clone().into()) {
            condition.tags.extend(carrier.tags.drain(..).map(|tag| tag.cast()));
            raise(&mut condition.modifiers, &mut carrier.modifiers);
        }
    }
    rules.conditions.stand_ins.extend(stand_ins);
    raise_those_of_nodes(&mut rules.progression.trees, &mut mechanics.carriers);
    for (id, track) in &mut rules.progression.tracks {
        let Some(own) = mechanics.levels.get_mut(id) else { continue };
        raise(&mut track.modifiers, &mut own.modifiers);
        for (position, modifiers) in &mut own.rewards {
            if let Some(reward) = track.rewards.get_mut(*position) {
                raise(&mut reward.modifiers, modifiers);
            }
        }
    }
}

/// What is known only once all is compiled.
pub(crate) fn finish_ability(
    ability: &mut AbilityDefinitionBuilder,
    plan: &AbilityPlan,
    has_hit: bool,
) {
    ability.needs_target |= plan.needs_target;
    ability.left_to_user |= plan.adjusted;
    ability.left_to_user.set(LeftToUser::FIRING, has_hit || !plan.effects.rows.is_empty());
    ability.left_to_user -= without_effect(ability.category);
}

fn lower_ability(own: &mut AbilityMechanics, ability: &mut AbilityDefinitionBuilder) {
    if let Some(stat) = own.active_speed.take() {
        ability.active_speed = Some(stat);
    }
    let left = &mut ability.left_to_user;
    let written = [
        &mut ability.cast_time,
        &mut ability.active_duration,
        &mut ability.recovery_time,
        &mut ability.cooldown,
        &mut ability.charge_regen_time,
    ];
    for ((_, part, number), written) in times(own).into_iter().zip(written) {
        if let Some(number) = number {
            *written = plain_or(0.0, number);
            left.set(part, number.is_formula());
        }
    }
    if own.tick_every.is_some() {
        ability.tick_every = Some(Time::MILLISECOND.as_secs());
        *left |= LeftToUser::TICK_EVERY;
    }
    for id in own.shared_cooldowns.keys() {
        ability.shared_cooldowns.insert(id, 0.0);
        *left |= LeftToUser::SHARED_COOLDOWNS;
    }
    for cost in &own.costs {
        let mut row = AbilityCost::new(&cost.resource, plain_or(0.0, &cost.amount));
        row.per_tick = cost.per_tick;
        row.scale_by = cost.scale_by.clone();
        ability.costs.push(row);
        *left |= LeftToUser::COSTS;
    }
    left.set(LeftToUser::GATE, own.test.is_some());
    ability.values.extend(own.values.iter().map(|(id, value)| (id, plain_or(0.0, value))));
    ability.applied_conditions.extend(own.applied_conditions.iter().map(stand_in));
    ability.held_conditions.extend(own.held_conditions.iter().map(stand_in));
}

/// It has the keys that the row has, since some are not allowed in every list.
fn stand_in(row: &Apply) -> ConditionRow {
    let mut stand_in = ConditionRow::new(&row.id);
    stand_in.duration = row.duration.as_ref().map(|_| 1.0.into());
    stand_in.stacks = row.stacks.as_ref().map(|_| 1.into());
    stand_in.magnitude = row.magnitude.as_ref().map(|magnitude| plain_or(1.0, magnitude));
    stand_in.scale_by = row.scale_by.clone();
    stand_in.chance = row.chance.as_ref().map(|_| 1.0.into());
    stand_in
}

fn lower_condition(own: &ConditionMechanics, condition: &mut ConditionDefinition) -> StandIns {
    if let Some(duration) = &own.duration {
        condition.duration = duration.plain().map(|seconds| seconds.at(1));
    }
    if let Some(period) = &own.tick_every {
        condition.tick_every = Some(plain_or(1.0, period).at(1));
    }
    if let Some(damage) = &own.tick_damage {
        condition.tick_damage = plain_or(0.0, damage).at(1);
    }
    for (id, amount) in &own.tick_restore {
        match amount.plain() {
            Some(amount) => condition.tick_restore.insert(id, amount.at(1)),
            None => condition.tick_restore.remove(id),
        };
    }
    if let Some(absorb) = &own.absorb {
        condition.absorb = Some(plain_or(0.0, absorb).at(1));
    }
    let is_formula = |number: &Option<Number>| number.as_ref().is_some_and(Number::is_formula);
    StandIns { tick_every: is_formula(&own.tick_every), absorb: is_formula(&own.absorb) }
}

fn raise_those_of_nodes(
    trees: &mut [(zoa_progression::TreeId, zoa_progression::Tree)],
    carriers: &mut BTreeMap<CarrierId, Carrier>,
) {
    for (id, node) in trees.iter_mut().flat_map(|(_, tree)| &mut tree.nodes) {
        if let Some(carrier) = carriers.get_mut(&id.clone().into()) {
            raise(&mut node.modifiers, &mut carrier.modifiers);
        }
    }
}

/// A sheet takes all of one owner's modifiers from one hand, so the plain ones join the others.
fn raise(plain: &mut Vec<StatModifier>, others: &mut Vec<Modifier>) {
    if !others.is_empty() {
        others.splice(0..0, plain.drain(..).map(Modifier::from));
    }
}

fn plain_or(stand_in: f64, number: &Number) -> Ranked<f64> {
    number.plain().cloned().unwrap_or_else(|| stand_in.into())
}
