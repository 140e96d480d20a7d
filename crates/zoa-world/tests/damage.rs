//! Hits, and the way that damage goes.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use zoa_world::abilities::{AbilityCancelPolicy, AbilityCategory, ConditionRow};
use zoa_world::conditions::{Application, ConditionDefinition as C};
use zoa_world::stats::{Resource, StatModifier};
use zoa_world::{
    Actor, ActorRng, Amount, Damage, DamageType, Delivery, Dice, Event, EventKind, Hit,
    HitDefinition, InvalidDice, Spawn, Time,
};

fn dealt(events: &[Event]) -> Vec<f64> {
    events
        .iter()
        .filter_map(
            |it| if let EventKind::Damaged(blow) = &it.kind { Some(blow.dealt) } else { None },
        )
        .collect()
}

#[test]
fn armour_halves_at_its_mark_and_then_each_taken_multiplies() -> Outcome {
    let physical = DamageType::new().with_armor("armor", 100.0).with_taken("cut_taken");
    let mut fight =
        Fight::new(rules().stat("armor", 0.0).stat("cut_taken", 0.5).damage_type("cut", physical))?;
    for (stat, base) in
        [("armor", 100.0), ("armor", -100.0), ("damage_taken", 2.0), ("cut_taken", -1.0)]
    {
        fight.act(HERO).set_base(stat, base)?;
        fight.act(HERO).damage(Damage::new(20.0).of_type("cut"))?;
    }
    assert_eq!(dealt(&fight.events), [5.0, 15.0, 30.0]);
    Ok(())
}

#[test]
fn a_blow_goes_through_shields_then_pools_then_health_and_is_reported_first() -> Outcome {
    let rules = rules()
        .resource("barrier", Resource::new(20.0))
        .absorbs("barrier")
        .on_empty("health", "dead")
        .condition("dead", C::endless())
        .condition("ward", C::endless().with_absorb(10.0))
        .condition("sleep", C::endless().with_break_on_damage())
        .ability(
            ability("pray").with_cast_time(1.0).with_cancel_policy(AbilityCancelPolicy::ON_DAMAGE),
        );
    let mut fight = Fight::new(rules)?;
    fight
        .act(HERO)
        .together(|it| it.apply("ward").and(it.apply("sleep")).and(it.activate("pray")))?;
    fight.log();

    fight.act(HERO).damage(4.0)?;
    assert_eq!(fight.log(), "health damaged");
    let blow = fight.act(HERO).damage(150.0)?.unwrap();
    assert_eq!(
        (blow.raw.amount, blow.absorbed, blow.dealt, blow.excess, blow.emptied),
        (150.0, 26.0, 100.0, 24.0, true)
    );
    assert_eq!(
        fight.log(),
        "health damaged, ward removed, barrier emptied, health emptied, sleep removed, pray cancelled, dead applied"
    );
    let blow = fight.act(HERO).damage(5.0)?.unwrap();
    assert_eq!((blow.dealt, blow.excess, blow.emptied), (0.0, 5.0, false));
    assert_eq!(fight.act(HERO).damage(-5.0)?, None);
    Ok(())
}

#[test]
fn a_cap_that_a_used_up_shield_gave_falls_only_after_the_blow() -> Outcome {
    let ward =
        C::endless().with_absorb(10.0).with_modifier(StatModifier::flat("max_health", 100.0));
    let mut fight = Fight::with(
        &rules().condition("ward", ward).build()?,
        &Spawn::new().with_condition("ward"),
    )?;
    fight.act(HERO).damage(60.0)?;
    assert_eq!((fight.pool(HERO, "health"), fight.pool(FOE, "health")), (100.0, 200.0));
    Ok(())
}

#[test]
fn a_blow_restarts_the_delay_of_a_barrier_that_is_already_empty() -> Outcome {
    let barrier = Resource::new(20.0).with_start(0.0).with_regen(10.0).with_regen_delay(2.0);
    let mut fight = Fight::new(rules().resource("barrier", barrier).absorbs("barrier"))?;
    fight.act(HERO).damage(1.0)?;
    fight.wait(3);
    assert_eq!((fight.pool(HERO, "barrier"), fight.pool(FOE, "barrier")), (10.0, 20.0));
    Ok(())
}

#[test]
fn a_hit_adds_its_parts_and_is_multiplied_by_its_scale_power_and_crit() -> Outcome {
    let amount = Amount::new([1.0, 5.0])
        .plus_dice("3d1".parse()?)
        .plus_stat("might", 0.5)
        .scaled_by("might");
    let bow = ability("bow").with_category(AbilityCategory::Charged).with_cast_time(4.0);
    let mut fight = Fight::new(
        rules().stat("might", 4.0).ability_with_hit(bow, HitDefinition::new().with_damage(amount)),
    )?;
    fight.act(HERO).set_base("crit_chance", 1.0)?;
    fight.act(HERO).grant_rank("bow", "game", 2)?;
    fight.act(HERO).activate_on("bow", FOE)?;
    fight.wait(1);
    fight.act(HERO).release("bow")?;
    assert_eq!(dealt(&fight.events), [(5.0 + 3.0 + 2.0) * 4.0 * 0.25 * 1.5]);
    Ok(())
}

#[test]
fn rolls_are_fair_and_one_actor_never_changes_those_of_another() -> Outcome {
    let hit = HitDefinition::new()
        .with_damage(Amount::new(10.0).up_to(20.0).plus_dice("2d6".parse()?))
        .with_target_condition(ConditionRow::new("mark").with_chance(0.25))
        .with_delivery(Delivery::Manual);
    let rules = rules().condition("mark", C::endless()).ability_with_hit(ability("shot"), hit);
    let shoot = |foe_shoots_too: bool| -> Outcome<Vec<Hit>> {
        let mut fight = Fight::new(rules.clone())?;
        for actor in
            [HERO, FOE].into_iter().cycle().take(8000).filter(|it| *it == HERO || foe_shoots_too)
        {
            fight.act(actor).activate("shot")?;
        }
        Ok(fight
            .events
            .iter()
            .filter_map(Event::hit)
            .filter(|hit| hit.attacker == HERO)
            .cloned()
            .collect())
    };
    let hits = shoot(false)?;
    assert_eq!(hits, shoot(true)?);
    let amounts: Vec<_> =
        hits.iter().flat_map(|hit| &hit.damage).map(|damage| damage.amount).collect();
    assert!(amounts.iter().all(|amount| (12.0..32.0).contains(amount)));
    assert!((amounts.iter().sum::<f64>() / 4000.0 - 22.0).abs() < 0.3);
    assert!((900..1100).contains(&hits.iter().filter(|hit| !hit.conditions.is_empty()).count()));
    Ok(())
}

#[test]
fn a_hit_can_be_saved_edited_and_delivered_to_many_later() -> Outcome {
    let blast = HitDefinition::new()
        .with_damage(10.0)
        .with_target_condition("mark")
        .with_delivery(Delivery::Manual);
    let mut fight = Fight::new(
        rules().condition("mark", C::lasting(5.0)).ability_with_hit(ability("bomb"), blast),
    )?;
    fight.act(HERO).activate("bomb")?;
    let mut hit: Hit =
        serde_json::from_str(&serde_json::to_string(&fight.events.iter().find_map(Event::hit))?)?;
    fight.wait(2);
    for (actor, amount) in [(HERO, 3.0), (FOE, 10.0)] {
        hit.damage.iter_mut().for_each(|damage| damage.amount = amount);
        fight.act(actor).receive(&hit)?;
    }
    assert_eq!(
        (dealt(&fight.events), fight.world.next_due()),
        (vec![3.0, 10.0], Some(Time::from_secs(7)))
    );

    let before = fight.world.clone();
    hit.restore.push(("mana".into(), 1.0));
    assert_eq!(
        fight.act(FOE).receive(&hit).unwrap_err().to_string(),
        "there is no resource `mana`"
    );
    assert_eq!(fight.world, before);
    Ok(())
}

#[test]
fn a_ticking_heal_goes_to_its_target_or_else_its_user_and_is_never_damage() -> Outcome {
    let leech = ability("leech").with_active_duration(2.0).with_tick_every(1.0);
    let rules = rules().condition("sleep", C::endless().with_break_on_damage());
    let mut fight = Fight::new(
        rules.ability_with_hit(leech, HitDefinition::new().with_restore("health", -5.0)),
    )?;
    fight.act(FOE).apply("sleep")?;
    fight.act(HERO).activate_on("leech", FOE)?;
    fight.wait(2);
    fight.act(HERO).activate("leech")?;
    fight.wait(1);
    assert_eq!((fight.pool(HERO, "health"), fight.pool(FOE, "health")), (95.0, 90.0));
    assert!(fight.world.actor(FOE)?.has("sleep"));
    Ok(())
}

#[test]
fn a_damage_rule_sees_the_attacker_of_a_tick_while_it_is_there() -> Outcome {
    let burn = C::endless().with_tick_every(1.0).with_tick_damage(1.0);
    let rules = rules().condition("burn", burn).build()?.with_damage_rule(
        |damage: &mut Damage, attacker: Option<&Actor>, defender: &Actor, _: &mut ActorRng| {
            let seen = attacker.map_or(f64::NAN, |attacker| attacker.now().as_secs());
            damage.amount = if defender.now() > Time::from_secs(3) { 0.5 } else { seen * 10.0 };
        },
    );
    let mut fight = Fight::with(&rules, &Spawn::new())?;
    fight.act(HERO).apply(Application::new("burn").with_source(FOE))?;
    fight.wait(2);
    fight.world.despawn(FOE)?;
    fight.wait(2);
    assert_eq!(dealt(&fight.events), [10.0, 20.0, 0.5]);
    Ok(())
}

#[test]
fn dice_are_read_as_people_write_them() {
    assert_eq!([" 2D6 ", "d20"].map(str::parse::<Dice>), [Dice::new(2, 6), Dice::new(1, 20)]);
    assert_eq!("1001d6".parse::<Dice>(), Err(InvalidDice::Count(1001)));
    assert_eq!("2d0".parse::<Dice>(), Err(InvalidDice::NoSides));
    assert_eq!("2d6+3".parse::<Dice>(), Err(InvalidDice::Form("2d6+3".into())));
}

#[test]
fn a_reload_keeps_the_damage_rule_unless_the_new_rules_bring_one() -> Outcome {
    let scaling = |by: f64| {
        move |damage: &mut Damage, _: Option<&Actor>, _: &Actor, _: &mut ActorRng| {
            damage.amount *= by;
        }
    };
    let halving = rules().build()?.with_damage_rule(scaling(0.5));
    let mut fight = Fight::with(&halving, &Spawn::new())?;
    let mut alone = Actor::spawn(&halving, HERO, &Spawn::new(), &mut fight.events)?;
    for fresh in [rules().build()?, rules().build()?.with_damage_rule(scaling(2.0))] {
        fight.world.reload(&fresh, &mut fight.events);
        fight.act(HERO).damage(10.0)?;
        alone.reload(&fresh, &mut fight.events);
        alone.act(&mut fight.events).damage(10.0)?;
    }
    assert_eq!(dealt(&fight.events), [5.0, 5.0, 20.0, 20.0]);
    Ok(())
}

#[test]
fn seed_one_rolls_as_an_unseeded_second_actor_does() -> Outcome {
    let stab = HitDefinition::new().with_damage(Amount::new(1.0).up_to(9.0));
    let rules = rules().ability_with_hit(ability("stab"), stab).build()?;
    let mut fight = Fight::with(&rules, &Spawn::new().with_ability("stab"))?;
    let mut fighters = vec![FOE];
    for seed in [1, 1 << 40] {
        let spawn = Spawn::new().with_ability("stab").with_seed(seed);
        fighters.push(fight.world.spawn(&spawn, &mut fight.events)?);
    }
    for fighter in fighters {
        fight.act(fighter).activate_on("stab", HERO)?;
    }
    let rolls = dealt(&fight.events);
    assert!(rolls[0] == rolls[1] && rolls[0] != rolls[2], "{rolls:?}");
    Ok(())
}
