//! A MOBA hero's four ranked abilities, with a proc, a buffered combo and an ability bar with tooltips.

use zoa_world::abilities::{
    AbilityCancelPolicy, AbilityCategory, AbilityCost, AbilityDefinition, AbilityId, ConditionRow,
    Recharge,
};
use zoa_world::conditions::{Application, ConditionDefinition};
use zoa_world::mechanics::{Effect, EffectDamage, Modifier, On, Trigger};
use zoa_world::stats::{Faults, Resource, StatModifier};
use zoa_world::{Actor, Amount, DamageType, EventKind, HitDefinition, Rules, Spawn, Time, World};

fn rules() -> Result<Rules, Faults> {
    // What the three active abilities have in common.
    let spell = |id| {
        AbilityDefinition::builder(id)
            .with_cooldown_speed("haste")
            .with_lock("hands")
            .with_blocking_condition("cc")
    };
    let shock = spell("shock")
        .with_cast_time(0.3)
        .with_cooldown([9.0, 8.0, 7.0, 6.0])
        .with_cost(AbilityCost::new("mana", [60.0, 70.0, 80.0, 90.0]))
        .with_value("range", 700.0);
    let shock_hit = HitDefinition::new()
        .with_damage(
            Amount::new([80.0, 130.0, 180.0, 230.0])
                .plus_stat("ability_power", 0.6)
                .of_type("magic")
                .without_crit(),
        )
        .with_target_condition(ConditionRow::new("stunned").lasting([0.8, 1.0, 1.2, 1.4]));
    let surge = spell("surge")
        .with_charges([1, 1, 2, 2], [16.0, 14.0, 12.0, 10.0])
        .with_recharge(Recharge::Always)
        .with_applied_condition(ConditionRow::new("surging").with_magnitude([1.0, 1.5, 2.0, 2.5]));
    let static_field = AbilityDefinition::builder("static_field")
        .with_category(AbilityCategory::Passive)
        .with_value("burn", [0.02, 0.03, 0.04, 0.05]);
    let field = || AbilityId::new("static_field");
    let burn = EffectDamage::typed("this.burn * target.health", "magic");
    let every_third =
        Trigger::new(On::Landed).every(3).with_effect(Effect::on_target().with_damage(burn));
    let tempest = spell("tempest")
        .with_category(AbilityCategory::Channeled)
        .with_active_duration(2.0)
        .with_tick_every(0.5)
        .with_cooldown([120.0, 100.0, 80.0])
        .with_cost(AbilityCost::new("mana", 150.0))
        .with_cancel_policy(AbilityCancelPolicy::DURING_ACTIVE | AbilityCancelPolicy::ON_BLOCKED);
    let tempest_hit = HitDefinition::new()
        .with_damage(Amount::new([60.0, 90.0, 120.0]).of_type("magic").without_crit());

    Rules::builder()
        .stat("ability_power", 0.0)
        .stat("magic_resist", 30.0)
        .stat("move_speed", 330.0)
        .stat("haste", 1.0)
        .resource("health", Resource::new(900.0))
        .resource("mana", Resource::new(300.0).with_regen(3.0))
        .damage_type("magic", DamageType::new().with_armor("magic_resist", 100.0))
        .condition("stunned", ConditionDefinition::lasting(1.0).with_tag("cc.stun"))
        .condition(
            "surging",
            ConditionDefinition::lasting(2.0)
                .with_modifier(StatModifier::percent("move_speed", 0.2)),
        )
        .ability_with_hit(shock, shock_hit)
        .ability(surge)
        .ability(static_field)
        .modifier(field(), Modifier::new("ability_power").with_flat("15 * this.rank"))
        .trigger(field(), every_third)
        .tooltip(field(), "Every third hit also takes {100 * this.burn}% of the target's health.")
        .ability_with_hit(tempest, tempest_hit)
        .build()
}

fn show_bar(hero: &Actor, target: &Actor) {
    for ability in hero.abilities().iter() {
        let state = match hero.check_activate_on(ability.id(), target) {
            Ok(()) => format!("{} is ready", ability.id()),
            Err(refusal) => refusal.to_string(),
        };
        println!(
            "  [rank {}, {}/{}] {state}",
            ability.rank(),
            ability.charges(),
            ability.max_charges()
        );
        if let Some(tooltip) = hero.tooltip(ability.id().clone()) {
            println!("    {tooltip}");
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut events) = (World::new(&rules()?, 0), Vec::new());
    let hero = world.spawn(&Spawn::new(), &mut events)?;
    let enemy = world.spawn(&Spawn::new(), &mut events)?;

    for (ability, rank) in [("shock", 4), ("surge", 3), ("static_field", 2), ("tempest", 1)] {
        world.act(hero, &mut events).grant_rank(ability, "skill points", rank)?;
    }
    println!("At level 10:");
    show_bar(world.actor(hero)?, world.actor(enemy)?);

    world.act(hero, &mut events).activate("surge")?;
    world.act(hero, &mut events).activate_on("shock", enemy)?;
    // Pressed while her hands are busy, it goes off as soon as they are free.
    world.act(hero, &mut events).queue("tempest", enemy, Time::from_millis(500))?;
    world.advance(Time::from_secs(2), &mut events);
    // The enemy is out of the stun, and breaks the channel with one of their own.
    world.act(hero, &mut events).apply(Application::new("stunned").with_source(enemy))?;

    println!("The combo:");
    for event in &events {
        if let EventKind::Damaged(blow) = &event.kind {
            println!(
                "  {}: {:.0} damage, of {:.0} before resistance",
                event.at, blow.dealt, blow.raw.amount
            );
        }
    }
    println!("Stunned, at {}:", world.now());
    show_bar(world.actor(hero)?, world.actor(enemy)?);
    Ok(())
}
