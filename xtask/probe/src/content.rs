//! Rules whose numbers are all awkward in binary.

use zoa_world::abilities::{
    AbilityCategory, AbilityCost, AbilityDefinition, AbilityId, ConditionRow,
};
use zoa_world::conditions::{
    ConditionDefinition as Condition, Expire, Instances, KeepMagnitude, Reapply,
};
use zoa_world::items::{
    AffixDefinition, ItemDefinition, ItemSet, Rarity, RollRange, SetBonus, Slot,
};
use zoa_world::loot::{LootEntry, LootTable, Pity};
use zoa_world::mechanics::{
    self, Adjusted, Adjustment, ConditionMechanics, Effect, On, Recipient, Trigger,
};
use zoa_world::progression::{Curve, Node, Reward, Track, Tree};
use zoa_world::stats::{OnMaxChange, Resource, Rounding, Stat, StatModifier as Modifier};
use zoa_world::units::UnitDefinition;
use zoa_world::{
    AlwaysId, Amount, DamageType, HitDefinition as Hit, Rules, RulesBuilder, UnitWiring,
};

use crate::Outcome;

pub(crate) fn rules() -> Outcome<Rules> {
    let rules = Rules::builder()
        .stat("might", 10.0)
        .stat("haste", 1.0)
        .stat("learning", 1.15)
        .stat("armor", Stat::new(5.0).derived_from("might", 0.37).with_rounding(Rounding::Nearest))
        .resource(
            "health",
            Resource::new(160.0).with_regen(1.7).with_on_max_change(OnMaxChange::Ratio),
        )
        .resource("mana", Resource::new(120.0).with_regen(4.3).with_regen_delay(1.5))
        .on_empty("health", "fallen")
        .damage_type("steel", DamageType::new().with_armor("armor", 40.0));
    Ok(items(mechanics(growth(abilities(conditions(rules))?))).build()?)
}

fn conditions(rules: RulesBuilder) -> RulesBuilder {
    let bleed = Condition::lasting(6.0)
        .with_instances(Instances::PerSource)
        .with_max_stacks(5)
        .with_reapply(Reapply::Pandemic);
    let fury = Condition::lasting(3.0).with_max_stacks(4).with_expire(Expire::OneStack);
    let frost = Condition::lasting(3.1)
        .with_duration_stat("learning")
        .with_keep_magnitude(KeepMagnitude::Highest);
    rules
        .condition(
            "fallen",
            Condition::lasting(30.0).with_modifier(Modifier::set("health_regen", 0.0)),
        )
        .condition("bleed", bleed.with_tick_every(0.7).with_tick_damage(1.3).with_partial_tick())
        .condition("fury", fury.with_modifier(Modifier::more("might", 0.07)))
        .condition("frost", frost.with_modifier(Modifier::percent("haste", -0.37)))
        .condition("bulwark", Condition::lasting(10.0).with_absorb(30.0))
        .condition(
            "braced",
            Condition::endless().with_modifier(Modifier::percent("max_health", 0.2)),
        )
        .condition("longbow", Condition::endless())
        .grants("longbow", "aimed_shot")
}

fn abilities(rules: RulesBuilder) -> Outcome<RulesBuilder> {
    let ability = AbilityDefinition::builder;
    let cut = Amount::new(4.0).plus_dice("2d6".parse()?).plus_stat("might", 0.4).of_type("steel");
    Ok(rules
        .ability_with_hit(
            ability("slash")
                .with_cooldown(1.1)
                .with_cooldown_speed("haste")
                .with_applied_condition("fury"),
            Hit::new()
                .with_damage(cut)
                .with_target_condition(ConditionRow::new("bleed").with_chance(0.6)),
        )
        .ability_with_hit(
            ability("aimed_shot")
                .with_category(AbilityCategory::Charged)
                .with_cast_time(2.0)
                .with_cast_speed("haste"),
            Hit::new().with_damage(Amount::new(20.0).up_to(31.0)),
        )
        .ability_with_hit(
            ability("hex")
                .with_charges(2, 7.3)
                .with_cost(AbilityCost::new("mana", 25.0).scaled_by("haste")),
            Hit::new().with_target_condition("frost"),
        )
        .ability_with_hit(
            ability("mend").with_cooldown(8.0),
            Hit::new().with_restore("health", [45.0, 61.7]),
        )
        .ability(
            ability("brace")
                .with_category(AbilityCategory::Toggle)
                .with_cost(AbilityCost::per_tick("mana", 1.5))
                .with_held_condition("braced"),
        ))
}

/// With each function whose result a platform's own library might round differently.
fn mechanics(rules: RulesBuilder) -> RulesBuilder {
    let war = || AlwaysId::new("war");
    let steal = Effect::on_self().with_restore("health", "0.07 * sqrt(event.dealt)");
    let arc = Effect::on(Recipient::Enemies)
        .first(2)
        .lowest("target.health + random(0, 9)")
        .with_damage("1d4 + might ^ 0.37 + mod(target.health, 3.3)")
        .extending("bleed", "0.3 / haste");
    let desperate = mechanics::Modifier::new("might")
        .with_more("0.9 ^ (health / 17)")
        .only_if("health < 61% * max_health");
    let resolve = Adjustment::new(Adjusted::DamageTaken).with_more("-0.1 * round(armor / 7) / 3");
    let parry = Trigger::new(On::Incoming).with_pseudo_random_chance(0.13).preventing();
    let storm = Trigger::new(On::Landed).with_chance(0.3).with_cooldown(1.7).with_effect(arc);
    let rot = ConditionMechanics::new().with_tick_every("0.7 / max(source.haste, 0.3)");
    rules
        .modifier(war(), desperate)
        .adjustment(war(), resolve)
        .trigger(war(), parry)
        .trigger(war(), Trigger::new(On::Dealt).with_effect(steal))
        .trigger(AbilityId::new("slash"), storm)
        .condition_mechanics("bleed", rot)
        .team("knight", "crown")
        .team("hag", "coven")
}

fn items(mut rules: RulesBuilder) -> RulesBuilder {
    let of = mechanics::Modifier::new;
    let ring = ItemDefinition::new("Ring")
        .in_slot("finger")
        .in_set("coven")
        .with_roll("shine", RollRange::new(0.3, 1.7))
        .with_value("power", "sqrt(this.shine) / 3")
        .with_modifier(of("armor").with_flat("this.power * 7"));
    let bead = ItemDefinition::new("Bead").in_slot("finger").in_set("coven").with_limit(1);
    let swift = AffixDefinition::prefix("Swift")
        .with_weight(0.7)
        .with_roll("pace", RollRange::new(0.01, 0.07).with_step(0.003))
        .with_modifier(of("haste").with_percent("this.pace"));
    let bright = AffixDefinition::prefix("Bright")
        .with_weight_on("ring", 1.3)
        .with_roll("gleam", 3..=29)
        .with_value_modifier(of("power").with_more("this.gleam / 37"));
    let hale = AffixDefinition::suffix("of Health")
        .with_weight(2.1)
        .with_roll("life", 1..=19)
        .with_modifier(of("max_health").with_flat("this.life * learning / 1.1"));
    let pair = SetBonus::new(2).with_modifier(of("might").with_more(0.013));
    let magic = Rarity::new(0.9).with_luck(0.3).with_affixes(1..=3).with_limit("prefix", 1);
    rules.loot = rules.loot.unique("trinkets");
    rules
        .slot("finger", Slot::new(2))
        .item("ring", ring)
        .item("bead", bead)
        .affix("swift", swift)
        .affix("bright", bright)
        .affix("hale", hale)
        .rarity("plain", Rarity::new(1.1))
        .rarity("magic", magic)
        .set("coven", ItemSet::new("Coven").with_bonus(pair))
}

fn growth(rules: RulesBuilder) -> RulesBuilder {
    let item = |id: &str| LootEntry::item(id.into());
    let renown = Track::from_curve(Curve::geometric(40, 60.0, 1.17))
        .with_xp_stat("learning")
        .with_points("marks", 1);
    let grip = Node::new().with_ranks(5).with_modifier(Modifier::percent("might", 0.03));
    let drops = [
        LootEntry::currency("coin".into()).with_quantity(3..=40),
        item("eye").with_chance(0.02).with_pity(Pity::rising(2, 0.07)),
        item("tooth").with_chance(0.15).with_luck(0.03).with_pseudo_random(),
        item("key").with_limit(1),
        LootEntry::table("herbs"),
        LootEntry::table("trinkets").with_chance(0.5),
    ];
    let trinkets = [item("bead").with_weight(7.3), item("ring").with_weight(0.9).with_luck(0.4)];
    let fighter = || UnitWiring::new().with_ability("slash");
    rules
        .track(
            "renown",
            renown
                .with_modifier(Modifier::flat("might", 1.1))
                .with_reward(Reward::at(3).granting("mend")),
        )
        .tree(
            "arms",
            Tree::new("marks")
                .node("grip", grip)
                .node("hide", Node::new().with_ranks(2).requiring("grip", 1).granting("mend")),
        )
        .loot_table("hag", LootTable::independent(drops))
        .loot_table(
            "herbs",
            LootTable::bag([item("rue").with_weight(3.0), item("yarrow").with_weight(2.0)]),
        )
        .loot_table("trinkets", LootTable::weighted(trinkets).with_rolls(1..=3))
        .unit("knight", UnitDefinition::new(), fighter().with_ability("brace"))
        .unit("hag", UnitDefinition::new(), fighter().with_ability("hex").with_loot("hag"))
}
