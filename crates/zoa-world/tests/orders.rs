//! What only a game can ask of orders and teams: their moments, their numbers, and targets that go.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use zoa_world::abilities::{AbilityCost, ButtonBinding};
use zoa_world::mechanics::{AbilityMechanics, Effect, Recipient};
use zoa_world::stats::Resource;
use zoa_world::{Actor, ActorId, Event, Press, Spawn, Time};

fn shots(events: &[Event]) -> usize {
    events.iter().filter(|event| event.kind.name() == "fired").count()
}

#[test]
fn a_repeating_order_fires_as_often_at_any_frame_rate_in_a_world_or_alone() -> Outcome {
    let rules = rules().ability(ability("gun").with_cooldown(0.07)).build()?;
    let spawn = Spawn::new().with_ability("gun");
    for rate in [30, 144] {
        let mut fight = Fight::with(&rules, &spawn)?;
        let mut alone = Actor::spawn(&rules, ActorId(0), &spawn, &mut Vec::new())?;
        let mut own_events = Vec::new();
        fight.act(HERO).repeat("gun", None)?;
        alone.act(&mut own_events).repeat("gun", None)?;
        for _ in 0..60 * rate {
            fight.world.advance(Time::frame(rate), &mut fight.events);
            alone.advance(Time::frame(rate), &mut own_events);
        }
        assert_eq!([shots(&fight.events), shots(&own_events)], [858, 858]);
    }
    Ok(())
}

#[test]
fn a_held_button_repeats_its_ability_on_a_target_until_it_comes_up() -> Outcome {
    let rules = rules()
        .ability(ability("jab").with_cooldown(1.0))
        .effect("jab", Effect::on_target().with_damage(1));
    let (mut fight, mut button) = (Fight::new(rules)?, ButtonBinding::new("fire", "jab"));
    for is_down in [true, true, false, false] {
        button.update(is_down);
        assert_eq!(fight.act(HERO).route_input([&button], Press::Repeat, FOE), []);
        fight.wait(2);
    }
    assert_eq!(fight.pool(FOE, "health"), 95.0);
    Ok(())
}

#[test]
fn an_ability_is_ready_when_both_its_cooldown_and_its_cost_allow() -> Outcome {
    let bolt = ability("bolt").with_cooldown(2.0).with_cost(AbilityCost::new("mana", 30.0));
    let rules = rules().resource("mana", Resource::new(40.0).with_regen(5.0)).ability(bolt);
    let mut fight = Fight::new(rules)?;
    assert_eq!(fight.world.actor(HERO)?.ready_at("bolt"), Some(Time::ZERO));

    fight.act(HERO).activate("bolt")?;
    assert_eq!(fight.world.actor(HERO)?.ready_at("bolt"), Some(Time::from_secs(4)));
    fight.act(HERO).set_base("mana_regen", 0.0)?;
    assert_eq!(fight.world.actor(HERO)?.ready_at("bolt"), None);
    Ok(())
}

#[test]
fn an_order_ends_once_its_target_has_been_despawned() -> Outcome {
    let rules = rules()
        .ability(ability("jab").with_cooldown(1.0))
        .effect("jab", Effect::on_target().with_damage(1));
    let mut fight = Fight::new(rules)?;
    fight.act(HERO).repeat("jab", FOE)?;
    fight.wait(2);
    fight.world.despawn(FOE)?;
    fight.wait(5);
    assert_eq!((shots(&fight.events), fight.world.actor(HERO)?.orders().len()), (3, 0));
    Ok(())
}

#[test]
fn a_hud_reads_the_numbers_that_a_use_would_have() -> Outcome {
    let numbers = AbilityMechanics::new().with_cooldown("health / 20").with_value("reach", "2 * 3");
    let mut fight =
        Fight::new(rules().ability(ability("howl")).ability_mechanics("howl", numbers))?;
    fight.act(HERO).damage(40.0)?;
    let shown = fight.world.actor(HERO)?.ability_numbers("howl").ok_or("no such ability")?;
    assert_eq!((shown.timing.cooldown, shown.values.get("reach")), (3.0, Some(&6.0)));

    fight.act(HERO).activate("howl")?;
    assert_eq!(fight.world.actor(HERO)?.ready_at("howl"), Some(Time::from_secs(3)));
    Ok(())
}

#[test]
fn an_actor_that_changes_sides_is_struck_as_an_enemy_from_then_on() -> Outcome {
    let blast = Effect::on(Recipient::Enemies).with_damage(10);
    let rules = rules().ability(ability("nova")).effect("nova", blast).build()?;
    let mut fight = Fight::with(&rules, &Spawn::new().with_ability("nova").with_team("blue"))?;
    fight.act(HERO).activate("nova")?;
    assert_eq!(fight.pool(FOE, "health"), 100.0);

    fight.act(FOE).leave_team()?;
    fight.act(HERO).activate("nova")?;
    assert_eq!(fight.pool(FOE, "health"), 90.0);
    Ok(())
}
