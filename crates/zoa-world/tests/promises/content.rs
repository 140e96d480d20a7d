//! Random valid rules, with their options combined.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use zoa_world::abilities::{
    AbilityCancelPolicy, AbilityCategory as Category, AbilityCost, AbilityDefinition,
    AbilityDefinitionBuilder, Commit, ConditionRow, CooldownFrom, Recharge,
};
use zoa_world::conditions::{
    ConditionDefinition, Diminishing, Expire, Instances, KeepMagnitude, Reapply,
};
use zoa_world::loot::{LootEntry, LootTable, Pity};
use zoa_world::progression::{Node, Reward, Track, Tree};
use zoa_world::stats::{OnMaxChange, Resource, Rounding, Stat, StatModifier};
use zoa_world::units::{Attribute, DataType, UnitDefinition};
use zoa_world::{Amount, DamageType, Delivery, HitDefinition, Rules, RulesBuilder, UnitWiring};

use crate::mechanics;

pub(crate) const STATS: [&str; 7] =
    ["power", "haste", "armor", "max_health", "health_regen", "max_mana", "mana_regen"];
pub(crate) const CONDITIONS: [&str; 5] = ["c0", "c1", "c2", "c3", "c4"];
pub(crate) const ABILITIES: [&str; 4] = ["a0", "a1", "a2", "a3"];

pub(crate) const NODES: [&str; 2] = ["n0", "n1"];

/// Few and round, so that things often fall due together; and one that no frame divides.
fn seconds() -> impl Strategy<Value = f64> {
    select(&[0.25, 0.5, 1.0, 1.5, 2.0, 0.7331])
}

fn maybe_seconds() -> impl Strategy<Value = f64> {
    weighted(0.5, seconds()).prop_map(|seconds| seconds.unwrap_or(0.0))
}

fn condition_id(chance: f64) -> impl Strategy<Value = Option<&'static str>> {
    weighted(chance, select(&CONDITIONS))
}

pub(crate) fn modifier(number: impl Strategy<Value = f64>) -> impl Strategy<Value = StatModifier> {
    (select(&STATS), 0..6, number, 0..2).prop_map(|(stat, kind, number, order)| {
        let modifier = match kind {
            0 => StatModifier::flat(stat, number * 13.0),
            1 => StatModifier::flat(stat, number).in_group("g"),
            2 => StatModifier::percent(stat, number),
            3 => StatModifier::more(stat, number),
            4 => StatModifier::step(stat, number, 0.9),
            _ => StatModifier::set(stat, number.round()),
        };
        modifier.at_order(order)
    })
}

prop_compose! {
    fn condition()(
        times in [weighted(0.8, seconds()), weighted(0.5, seconds()), weighted(0.2, seconds())],
        modifiers in prop::collection::vec(modifier(-1.5..1.5), 0..3),
        instances in select(&[Instances::One, Instances::PerSource, Instances::Separate]),
        reapply in select(&[Reapply::Reset, Reapply::Keep, Reapply::Extend, Reapply::Longest, Reapply::Pandemic]),
        keep in select(&[KeepMagnitude::Newest, KeepMagnitude::Oldest, KeepMagnitude::Highest]),
        max_stacks in 1..4u32,
        flags in prop::array::uniform10(prop::bool::weighted(0.3)),
        names in [condition_id(0.1), condition_id(0.15), condition_id(0.2), condition_id(0.3)],
    ) -> ConditionDefinition {
        let mut it = ConditionDefinition::endless().with_instances(instances).with_reapply(reapply).with_keep_magnitude(keep);
        [it.duration, it.tick_every, it.max_duration] = times;
        [it.requires, it.immune_to, it.removes, it.suppressed_by] = names.map(|name| name.into_iter().map(Into::into).collect());
        (it.modifiers, it.max_stacks) = (modifiers, max_stacks);
        (it.tick_on_apply, it.partial_tick, it.break_on_damage) = (flags[0], flags[1], flags[2]);
        it.expire = if flags[3] { Expire::OneStack } else { Expire::All };
        it.group = flags[4].then(|| "g".into());
        it.diminishing = flags[5].then(|| "cc".into());
        it.duration_stat = flags[6].then(|| "haste".into());
        it.absorb = flags[7].then_some(9.0);
        it.tick_damage = if flags[8] { 11.0 } else { 0.0 };
        if flags[9] { it.with_tick_restore("health", 7.0).with_tick_restore("mana", -6.0) } else { it }
    }
}

prop_compose! {
    fn ability()(
        times in prop::array::uniform6(maybe_seconds()),
        category in select(&[Category::Instant, Category::Channeled, Category::Charged, Category::Toggle, Category::Passive]),
        recharge in select(&[Recharge::Idle, Recharge::Always, Recharge::Manual]),
        cancel in any::<u8>(),
        flags in prop::array::uniform10(prop::bool::weighted(0.4)),
        conditions in [condition_id(0.3), condition_id(0.4), condition_id(0.3), condition_id(0.5), condition_id(0.1)],
    ) -> (AbilityDefinitionBuilder, HitDefinition) {
        let mut it = AbilityDefinition::builder("")
            .with_category(category)
            .with_cast_time([times[0], times[5]])
            .with_active_duration(times[1])
            .with_recovery_time(times[2])
            .with_cooldown(times[3])
            .with_charges([2, 3], times[4])
            .with_recharge(recharge)
            .with_cancel_policy(AbilityCancelPolicy::from_bits_truncate(cancel))
            .with_cost(AbilityCost::new("mana", [4.0, 9.0]).scaled_by("power"));
        it.applied_conditions.extend(conditions[0].map(Into::into));
        it.held_conditions.extend(conditions[1].map(|id| ConditionRow::new(id).with_magnitude([1.0, 2.0])));
        it.blocking_conditions.extend(conditions[2].map(Into::into));
        it.target_blocking.extend(conditions[4].map(Into::into));
        it.commit = if flags[0] { Commit::Fire } else { Commit::Activation };
        it.cooldown_from = if flags[1] { CooldownFrom::Fire } else { CooldownFrom::End };
        it.lock = flags[2].then(|| "hands".into());
        it.cast_speed = flags[3].then(|| "haste".into());
        it.cooldown_speed = flags[4].then(|| "haste".into());
        if flags[5] && times[1] > 0.0 {
            it = it.with_tick_every(0.25).with_cost(AbilityCost::per_tick("mana", 3.0));
        }
        it.shared_cooldowns = flags[6].then_some(("global", 0.5)).into_iter().collect();

        let mut hit = HitDefinition::new().with_delivery(if flags[9] { Delivery::Manual } else { Delivery::Direct });
        hit.damage = flags[7].then(|| Amount::new(10.0).up_to(40.0).scaled_by("power").of_type("cut"));
        hit.target_conditions.extend(conditions[3].map(|id| ConditionRow::new(id).with_stacks([1, 2]).with_chance(0.8)));
        (it, if flags[8] { hit.with_restore("health", 15.0) } else { hit })
    }
}

prop_compose! {
    /// Rules with nothing but a track, a tree, and a unit with its loot.
    fn growth()(
        modifiers in [modifier(-1.5..1.5), modifier(-1.5..1.5)],
        grants in [select(&ABILITIES), select(&ABILITIES)],
        (step, cost, ranks) in (10..30u64, 1..3u64, 1..4u32),
        armor in select(&[3.0, 20.0]),
    ) -> RulesBuilder {
        let [each_level, each_rank] = modifiers;
        let track = Track::new([0, step, 3 * step, 6 * step]).with_points("p", 2).with_xp_stat("haste");
        let first = Node::new().with_ranks(ranks).with_cost(cost).with_modifier(each_rank).granting(grants[0]);
        let rare = LootEntry::item("gem".into()).with_chance(0.1).with_pity(Pity::rising(1, 0.3));
        Rules::builder()
            .track("t", track.with_modifier(each_level).with_reward(Reward::at(3).granting(grants[1])))
            .tree("tree", Tree::new("p").node(NODES[0], first).node(NODES[1], Node::new().requiring(NODES[0], 1)))
            .loot_table("bag", LootTable::bag(["a", "b", "c"].map(|id| LootEntry::item(id.into()))))
            .loot_table("drops", LootTable::independent([rare, LootEntry::table("bag")]))
            .attribute("armor", Attribute::new(DataType::Float, "Armour."))
            .unit("u", UnitDefinition::new().with("armor", armor), UnitWiring::new().with_loot("drops"))
    }
}

/// Most have mechanics.
pub(crate) fn rules() -> impl Strategy<Value = RulesBuilder> {
    rules_in_parts().prop_map(|(plain, written)| written.iter().fold(plain, mechanics::add))
}

pub(crate) fn rules_in_parts() -> impl Strategy<Value = (RulesBuilder, Option<Value>)> {
    (plain_rules(), weighted(0.7, any::<u64>().no_shrink().prop_map(mechanics::written)))
}

prop_compose! {
    pub(crate) fn plain_rules()(
        growth in growth().boxed(),
        conditions in prop::array::uniform5((condition().boxed(), prop::bool::weighted(0.3), weighted(0.3, select(&ABILITIES)))),
        abilities in prop::array::uniform4(ability().boxed()),
        policy in select(&[OnMaxChange::Clamp, OnMaxChange::Ratio, OnMaxChange::Shift]),
        regen in select(&[0.0, 3.3, -17.0]),
        on_empty in [condition_id(0.7), condition_id(0.5)],
    ) -> RulesBuilder {
        let mut rules = growth
            .stat("power", Stat::new(1.0).with_min(0.0))
            .stat("haste", 1.0)
            .stat("armor", Stat::new(7.0).derived_from("power", 3.0).with_rounding(Rounding::Down))
            .stat("max_health", Stat::default().derived_from("armor", 1.0))
            .stat("crit_chance", 0.3)
            .resource("health", Resource::new(50.0).with_regen(regen).with_on_max_change(policy))
            .resource("mana", Resource::new(30.0).with_regen(4.1).with_regen_delay(0.5))
            .resource("barrier", Resource::new(5.0).with_regen(2.0).with_regen_delay(1.0))
            .absorbs("barrier")
            .damage_type("cut", DamageType::new().with_armor("armor", 30.0))
            .diminishing("cc", Diminishing::new([1.0, 0.5], 1.0));
        for (resource, condition) in ["health", "mana"].into_iter().zip(on_empty) {
            rules = condition.into_iter().fold(rules, |rules, it| rules.on_empty(resource, it));
        }
        for (index, (mut condition, overflows, grant)) in conditions.into_iter().enumerate() {
            // Only forwards, so that there is no cycle.
            condition.overflow = CONDITIONS.get(index + 1).filter(|_| overflows).map(|id| (*id).into());
            rules = grant.into_iter().fold(rules.condition(CONDITIONS[index], condition), |rules, it| rules.grants(CONDITIONS[index], it));
        }
        ABILITIES.into_iter().zip(abilities).fold(rules, |rules, (id, (ability, hit))| rules.ability_with_hit(ability.with_id(id), hit))
    }
}
