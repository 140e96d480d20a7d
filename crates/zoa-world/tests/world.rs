//! Actors on one clock: the order within an instant, follow-ups, spawning and despawning.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use zoa_world::abilities::{
    AbilityCancelPolicy, AbilityCategory, AbilityCost, ButtonBinding, InputRouter,
};
use zoa_world::conditions::{Application, ConditionDefinition as C};
use zoa_world::loot::{LootEntry, LootTable};
use zoa_world::stats::{Resource, Stat, StatModifier as M};
use zoa_world::{
    Actor, ActorId, Amount, DamageType, Event, HitDefinition, Refusal, Rules, Spawn, Time, World,
};

fn strike(amount: f64) -> HitDefinition {
    HitDefinition::new().with_damage(amount)
}

#[test]
fn an_instant_goes_drains_ticks_expiries_abilities_and_then_the_hits() -> Outcome {
    let rules = rules()
        .resource("air", Resource::new(10.0).with_regen(-10.0))
        .condition("itch", C::lasting(1.0).with_tick_every(1.0))
        .ability_with_hit(ability("bolt").with_cast_time(1.0).with_cooldown(9.0), strike(500.0));
    let mut fight = Fight::new(rules)?;
    fight.act(FOE).activate_on("bolt", HERO)?;
    fight.act(HERO).activate_on("bolt", FOE)?;
    fight.act(HERO).apply("itch")?;
    fight.log();
    fight.wait(1);
    assert_eq!(
        fight.log(),
        "air emptied, itch ticked, itch removed, bolt fired, foe air emptied, foe bolt fired, \
         foe health damaged, foe health emptied, health damaged, health emptied"
    );
    Ok(())
}

#[test]
fn an_earlier_tick_can_take_away_a_later_one_or_let_it_happen() -> Outcome {
    let ticking = || C::endless().with_tick_every(1.0);
    let rules = rules()
        .condition("burn", ticking().with_tick_damage(1.0))
        .condition("trance", ticking().with_break_on_damage())
        .condition("early", ticking().with_suppressor("trance"))
        .condition("late", ticking().with_suppressor("trance"));
    let mut fight = Fight::new(rules)?;
    ["early", "burn", "trance", "late"].into_iter().try_for_each(|it| fight.act(HERO).apply(it))?;
    fight.log();
    fight.wait(1);
    assert_eq!(
        fight.log(),
        "burn ticked, health damaged, trance removed, early resumed, late resumed, late ticked"
    );
    Ok(())
}

#[test]
fn follow_ups_go_grants_then_caps_then_on_empty_then_blocked_casts_then_ticks() -> Outcome {
    let curse = C::endless()
        .with_modifier(M::set("max_mana", 0.0))
        .with_tick_every(9.0)
        .with_tick_on_apply()
        .with_tick_damage(1.0);
    let cast = ability("cast").with_cast_time(1.0).with_blocking_condition("drained");
    let rules = rules()
        .resource("mana", Resource::new(10.0))
        .on_empty("mana", "drained")
        .condition("curse", curse)
        .condition("drained", C::endless())
        .condition("mark", C::endless())
        .grants("curse", "brand")
        .ability(
            ability("brand").with_category(AbilityCategory::Passive).with_held_condition("mark"),
        )
        .ability(cast.with_cancel_policy(AbilityCancelPolicy::ON_BLOCKED));
    let mut fight = Fight::new(rules)?;
    fight.act(HERO).activate("cast")?;
    fight.log();
    fight.act(HERO).apply("curse")?;
    assert_eq!(
        fight.log(),
        "curse applied, curse ticked, mark applied, mana emptied, drained applied, cast cancelled, health damaged"
    );
    Ok(())
}

#[test]
fn content_that_undoes_itself_comes_to_rest() -> Outcome {
    let relapse = C::endless()
        .with_instances(zoa_world::conditions::Instances::Separate)
        .with_tick_on_apply();
    let rules = rules()
        .on_empty("health", "relapse")
        .condition(
            "relapse",
            relapse.clone().with_tick_restore("health", 1.0).with_tick_restore("mana", -9.0),
        )
        .resource("mana", Resource::new(1.0))
        .on_empty("mana", "rebound")
        .condition(
            "rebound",
            relapse.with_tick_restore("health", -9.0).with_tick_restore("mana", 1.0),
        )
        .condition("amulet", C::endless().with_suppressor("hush"))
        .condition("hush", C::endless())
        .grants("amulet", "silence")
        .ability(
            ability("silence").with_category(AbilityCategory::Passive).with_held_condition("hush"),
        );
    let mut fight = Fight::new(rules)?;
    fight.act(HERO).apply("amulet")?;
    assert_eq!(
        fight.log(),
        "amulet applied, hush applied, amulet suppressed, hush removed, amulet resumed"
    );
    assert!(fight.world.actor(HERO)?.ability("silence").is_some());

    fight.act(HERO).damage(100.0)?;
    assert_eq!(fight.log().matches("applied").count(), 2);
    Ok(())
}

#[test]
fn several_calls_together_move_a_cap_only_by_their_net_change() -> Outcome {
    let ring = || M::flat("max_health", 50.0).with_source("ring");
    let mut fight = Fight::new(rules())?;
    for actor in [HERO, FOE] {
        fight.act(actor).add_modifier(ring())?;
        fight.act(actor).restore("health", 50.0)?;
    }
    let swap = |it: &mut zoa_world::Acting<'_>| {
        it.remove_source("ring").and_then(|()| it.add_modifier(ring()))
    };
    fight.act(HERO).together(swap)?;
    swap(&mut fight.act(FOE))?;
    assert_eq!((fight.pool(HERO, "health"), fight.pool(FOE, "health")), (150.0, 100.0));
    Ok(())
}

#[test]
fn spawning_fills_each_pool_last_and_starting_at_zero_raises_nothing() -> Outcome {
    let rules = rules()
        .resource("rage", Resource::new(10.0).with_start(0.0).with_regen(-1.0))
        .condition("plate", C::endless().with_modifier(M::flat("max_health", 5.0)))
        .condition("tough", C::endless().with_modifier(M::percent("max_health", 1.0)))
        .grants("plate", "hide")
        .ability(
            ability("hide").with_category(AbilityCategory::Passive).with_held_condition("tough"),
        );
    let mut fight = Fight::with(
        &rules.build()?,
        &Spawn::new().with_base("max_health", 20.0).with_condition("plate"),
    )?;
    fight.wait(5);
    assert_eq!(fight.pool(HERO, "health"), 50.0);
    assert_eq!(fight.log(), "plate applied, tough applied, foe plate applied, foe tough applied");
    Ok(())
}

#[test]
fn a_condition_at_spawning_can_require_what_an_earlier_one_brings() -> Outcome {
    let rules = rules()
        .condition("ring", C::endless())
        .condition("glow", C::endless())
        .condition("buff", C::endless().requiring("glow"))
        .grants("ring", "aura")
        .ability(
            ability("aura").with_category(AbilityCategory::Passive).with_held_condition("glow"),
        );
    let fight =
        Fight::with(&rules.build()?, &Spawn::new().with_condition("ring").with_condition("buff"))?;
    assert!(fight.world.actor(HERO)?.has("buff"));
    Ok(())
}

#[test]
fn an_actor_that_joins_late_starts_its_pools_then() -> Outcome {
    let mut fight =
        Fight::new(rules().resource("mana", Resource::new(99.0).with_start(0.0).with_regen(1.0)))?;
    fight.wait(10);
    let late = fight.world.spawn(&Spawn::new(), &mut fight.events)?;
    fight.wait(3);
    assert_eq!((fight.pool(HERO, "mana"), fight.pool(late, "mana")), (13.0, 3.0));
    Ok(())
}

#[test]
fn a_despawned_actors_id_reaches_nobody_and_a_hit_on_it_is_dropped() -> Outcome {
    let mut fight =
        Fight::new(rules().ability_with_hit(ability("bolt").with_cast_time(1.0), strike(10.0)))?;
    fight.act(HERO).activate_on("bolt", FOE)?;
    fight.world.despawn(FOE)?;
    let heir = fight.world.spawn(&Spawn::new(), &mut fight.events)?;
    fight.wait(1);
    assert_eq!(fight.pool(heir, "health"), 100.0);
    assert_eq!(fight.act(FOE).damage(1.0), Err(Refusal::NoSuchActor(FOE)));
    assert_eq!(fight.act(HERO).activate_on("bolt", FOE).unwrap_err().reason(), "no_target");
    Ok(())
}

#[test]
fn actors_settle_in_the_order_spawned_even_where_a_place_is_reused() -> Outcome {
    let mut fight = Fight::new(rules().condition("c", C::lasting(1.0)))?;
    fight.world.despawn(HERO)?;
    let heir = fight.world.spawn(&Spawn::new().with_condition("c"), &mut fight.events)?;
    fight.act(FOE).apply("c")?;
    fight.events.clear();
    fight.wait(1);
    assert_eq!(fight.events.iter().map(|event| event.actor).collect::<Vec<_>>(), [FOE, heir]);
    Ok(())
}

#[test]
fn advancing_until_an_event_passes_silent_instants_and_says_how_far_it_got() -> Outcome {
    let mut fight = Fight::new(rules().condition("c", C::lasting(3.0)))?;
    fight.act(HERO).add_modifier(M::flat("max_health", 1.0).lasting(1.0))?;
    fight.act(HERO).apply("c")?;
    let spans = [9, 9].map(|at_most| {
        fight.world.advance_until_event(Time::from_secs(at_most), &mut fight.events)
    });
    assert_eq!((spans, fight.world.now()), ([3, 9].map(Time::from_secs), Time::from_secs(12)));
    Ok(())
}

#[test]
fn an_actor_alone_lands_its_own_hits_and_hands_over_the_rest() -> Outcome {
    let heal = HitDefinition::new().with_restore("health", 5.0);
    let rules = rules().ability_with_hit(ability("mend").with_cast_time(1.0), heal).build()?;
    let (spawn, mut events) = (Spawn::new().with_ability("mend"), Vec::new());
    let [mut healer, friend] =
        [7, 8].map(|id| Actor::spawn(&rules, ActorId(id), &spawn, &mut events).unwrap());
    healer.act(&mut events).damage(50.0)?;
    healer.act(&mut events).activate("mend")?;
    healer.advance(Time::from_secs(1), &mut events);
    healer.act_among(&friend, &mut events).activate_on("mend", friend.id())?;
    healer.advance(Time::from_secs(1), &mut events);
    assert_eq!(healer.resource("health").map(|health| health.value), Some(55.0));
    assert_eq!(
        events.iter().filter_map(Event::hit).map(|hit| hit.target).collect::<Vec<_>>(),
        [Some(friend.id())]
    );
    Ok(())
}

#[test]
fn input_routes_to_an_actor() -> Outcome {
    let mut fight = Fight::new(rules().ability(ability("dash").with_cooldown(1.0)))?;
    let mut buttons = [ButtonBinding::new("shift", "dash"), ButtonBinding::new("space", "dash")];
    buttons.iter_mut().for_each(|button| button.update(true));
    let refused = fight.act(HERO).route(&buttons);
    assert_eq!(
        refused.iter().map(|(_, why)| why.to_string()).collect::<Vec<_>>(),
        ["dash is on cooldown for 1 s"]
    );
    Ok(())
}

#[test]
fn an_explanation_names_each_condition_and_those_that_are_suppressed() -> Outcome {
    let slow = C::lasting(5.0)
        .with_modifier(M::percent("speed", -0.1))
        .with_max_stacks(3)
        .with_group("slow", 0);
    let rules = rules()
        .stat("speed", Stat::new(10.0).with_min(5.0))
        .condition("mud", slow.clone())
        .condition("ice", slow);
    let mut fight = Fight::new(rules)?;
    fight.act(HERO).apply("mud")?;
    fight.act(HERO).apply(Application::new("ice").with_magnitude(2.0).with_stacks(3))?;
    fight.act(HERO).add_modifier(M::flat("speed", 1.0).with_source("boots"))?;
    fight.wait(2);
    insta::assert_snapshot!(fight.world.actor(HERO)?.explain("speed").unwrap());
    Ok(())
}

#[test]
fn a_dump_lists_every_id_of_the_rules() -> Outcome {
    let cloak =
        ability("cloak").with_category(AbilityCategory::Toggle).with_held_condition("hidden");
    let rules = rules()
        .condition("hidden", C::endless())
        .condition("wet", C::lasting(1.0))
        .ability(cloak)
        .ability(ability("kick"));
    let mut fight = Fight::with(&rules.build()?, &Spawn::new().with_ability("cloak"))?;
    fight.act(HERO).activate("cloak")?;
    insta::assert_snapshot!(format!(
        "{:#}",
        serde_json::to_value(fight.world.actor(HERO)?.dump())?
    ));
    Ok(())
}

#[test]
fn loot_gets_one_spelling_of_each_id() -> Outcome {
    let chest = LootTable::independent([LootEntry::item("Ruby".into()), LootEntry::table(" GEMS")]);
    let rules = rules()
        .loot_table("Chest", chest)
        .loot_table("gems", LootTable::weighted([LootEntry::item("ruby ".into())]));
    let mut rng = <rand_pcg::Pcg32 as rand_core::SeedableRng>::seed_from_u64(0);
    assert_eq!(
        rules
            .build()?
            .loot_table("CHEST")?
            .roll(&Default::default(), None, &mut rng)
            .quantity("Ruby"),
        2
    );
    Ok(())
}

#[test]
fn rules_report_every_id_that_names_nothing() {
    let hit = HitDefinition::new()
        .with_damage(Amount::new(1.0).scaled_by("zero").plus_stat("str", 1.0).of_type("ice"));
    let faults = Rules::builder()
        .stat("zero", Stat::default())
        .stat("carry", Stat::default().derived_from("strength", 1.0))
        .resource("mana", Resource::new(1.0))
        .on_empty("mana", "dry")
        .condition(
            "wand",
            C::endless()
                .with_modifier(M::flat("magic", 1.0))
                .with_tick_on_apply()
                .with_tick_damage(1.0),
        )
        .grants("wand", "zap")
        .damage_type("fire", DamageType::new().with_armor("armour", 0.0))
        .ability_with_hit(
            ability("bolt").with_cost(AbilityCost::new("rage", 1.0)).with_blocking_condition("cc"),
            hit,
        )
        .loot_table("chest", LootTable::weighted([LootEntry::table("gems")]))
        .build();
    insta::assert_snapshot!(faults.unwrap_err());
}

#[test]
fn actors_and_worlds_can_cross_threads() {
    fn sent<T: Clone + Send + Sync + 'static>(value: T) -> Option<T> {
        std::thread::spawn(move || value).join().ok()
    }
    let world = World::new(&rules().build().unwrap(), 0);
    assert_eq!(sent(world.clone()), Some(world));
}

fn auras() -> zoa_world::RulesBuilder {
    let tough = C::endless().with_modifier(M::flat("armor", 10.0));
    let passive =
        |id, held| ability(id).with_category(AbilityCategory::Passive).with_held_condition(held);
    rules()
        .stat("armor", 0.0)
        .condition("tough", tough)
        .condition("minor", C::endless().with_group("aura", 1))
        .condition("major", C::endless().with_group("aura", 2))
        .condition("veil", C::endless().with_group("aura", 3))
        .condition("dawn", C::endless().removing("veil"))
        .condition("kit", C::endless())
        .ability(passive("toughness", "tough"))
        .ability(passive("a_ring", "minor"))
        .ability(passive("z_crown", "major"))
        .grants("minor", "toughness")
        .grants("major", "toughness")
        .grants("kit", "a_ring")
        .grants("kit", "z_crown")
}

#[test]
fn a_passive_that_changes_hands_at_spawning_or_within_an_action_still_holds() -> Outcome {
    let rules = auras().build()?;
    for conditions in
        [&["minor", "major"][..], &["major", "minor"], &["minor", "veil", "dawn"], &["kit"]]
    {
        let spawn = conditions.iter().fold(Spawn::new(), |spawn, id| spawn.with_condition(*id));
        let alone = Actor::spawn(&rules, HERO, &spawn, &mut Vec::new())?;
        let fight = Fight::with(&rules, &spawn)?;
        let armor = [&alone, fight.world.actor(HERO)?].map(|actor| actor.stat("armor"));
        assert_eq!(armor, [Some(10.0); 2], "{conditions:?}");
    }
    Ok(())
}

#[test]
fn a_dump_lists_each_modifier_at_its_magnitude_with_its_seconds_left() -> Outcome {
    let slow = C::lasting(4.0).with_modifier(M::percent("speed", -0.1));
    let mut fight = Fight::new(rules().stat("speed", 6.0).condition("slow", slow))?;
    fight.act(HERO).add_modifier(M::flat("speed", 1.0).with_source("boots"))?;
    fight.act(HERO).apply(Application::new("slow").with_magnitude(2.0))?;
    fight.wait(1);
    let mut listed = serde_json::to_value(fight.world.actor(HERO)?.dump().modifiers)?;
    listed["speed"].as_array_mut().ok_or("no list")?.sort_by_key(|it| it["left"].is_null());
    let expected = serde_json::json!({ "speed": [
        {
            "modifier": { "stat": "speed", "percent": -0.2, "source": { "condition": "slow" } },
            "count": 1,
            "left": 3.0,
        },
        { "modifier": { "stat": "speed", "flat": 1.0, "source": "boots" }, "count": 1, "left": null },
    ]});
    assert_eq!(listed, expected);
    Ok(())
}

#[test]
fn the_ability_that_is_next_up_is_the_granted_one_that_changes_first() -> Outcome {
    let cooling = |id, seconds: f64| ability(id).with_cooldown(seconds);
    let rules = rules().ability(cooling("slow", 9.0)).ability(cooling("quick", 2.0));
    let mut fight = Fight::new(rules.ability(cooling("unused", 1.0)))?;
    let next_up = |fight: &Fight| -> Outcome<_> {
        Ok(fight.world.actor(HERO)?.abilities().next_up().map(|it| it.id().to_string()))
    };
    assert_eq!(next_up(&fight)?, None);
    fight.act(HERO).activate("slow")?;
    fight.act(HERO).activate("quick")?;
    assert_eq!(next_up(&fight)?.as_deref(), Some("quick"));
    fight.act(HERO).revoke("quick", "game")?;
    assert_eq!(next_up(&fight)?.as_deref(), Some("slow"));
    Ok(())
}

#[test]
fn a_trigger_hears_only_its_own_name_among_hundreds() -> Outcome {
    use zoa_world::mechanics::{Effect, On, Trigger};

    let mut rules = rules();
    for number in 0..300 {
        let (name, heal) = (format!("tag_{number}"), Effect::on_self().with_restore("health", 1));
        let trigger = Trigger::new(On::Taken).with_name(name.as_str()).with_effect(heal);
        rules = rules.trigger(zoa_world::AlwaysId::new(&name), trigger);
        rules = rules.ability(ability(&format!("a{number}")).with_tag(name));
    }
    let blow = Effect::on_target().with_damage(5).with_tag("tag_3").with_tag("tag_250");
    let mut fight = Fight::new(rules.effect("a98", blow))?;
    fight.act(HERO).activate_on("a98", FOE)?;
    let triggered = fight.events.iter().filter(|event| event.kind.name() == "triggered");
    let mut heard: Vec<_> = triggered.map(|event| event.kind.id()).collect();
    heard.sort_unstable();
    assert_eq!(heard, ["tag_250", "tag_3", "tag_98"]);
    Ok(())
}
