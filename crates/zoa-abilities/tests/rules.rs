//! The gate, charges, speeds, grants and input, used from this crate alone.

mod common;

use common::{Game, HERO, Outcome, ability, dash};
use zoa_abilities::stats::{EventSink, StatModifier, Time};
use zoa_abilities::{
    AbilityCancelPolicy as Policy, AbilityCategory, AbilityCost, AbilityEvent, AbilityEventKind,
    AbilityId, AbilityInputBinding, AbilityInstance, AbilityPhase as Phase,
    AbilityRefusal as Refusal, AbilityRole, ButtonBinding, CancelCause, Commit, ConditionRow,
    CooldownFrom, DefaultAbilities, Recharge,
};

#[test]
fn a_bare_instance_tests_only_its_phase_and_charges() -> Outcome {
    let mut dash = AbilityInstance::new(&dash().build()?);
    dash.activate(&mut ())?;
    dash.advance(Time::from_millis(175), &mut ());
    assert_eq!((dash.progress(), dash.charges(), dash.recharge_left()), (0.5, 1, None));
    let busy = Refusal::Busy { phase: Phase::Active, time_left: Time::from_millis(175) };
    assert_eq!(dash.activate(&mut ()), Err(busy));

    dash.advance(Time::from_secs(2), &mut ());
    dash.activate(&mut ())?;
    dash.advance(Time::from_secs(3), &mut ());
    assert_eq!(dash.check_activate(), Err(Refusal::NoCharges { time_left: Time::from_secs(7) }));
    assert_eq!((dash.time_left(), dash.progress()), (Time::ZERO, 1.0));
    Ok(())
}

#[test]
fn a_hud_follows_the_phases_and_flashes_when_the_cooldown_is_ready() -> Outcome {
    let (mut dash, mut events) = (AbilityInstance::new(&dash().build()?), Vec::new());
    dash.activate(&mut events)?;
    dash.advance(Time::from_millis(1250), &mut events);
    assert_eq!((dash.phase(), dash.progress()), (Phase::Cooldown, 0.5));
    dash.advance(Time::from_secs(1), &mut events);
    let last = events.last().map(|event| (event.at, event.kind));
    assert_eq!(last, Some((Time::from_secs(2), AbilityEventKind::CooldownReady)));
    Ok(())
}

#[test]
fn a_definition_can_be_rebuilt_with_a_cooldown_scaled_by_difficulty() -> Outcome {
    let dash = dash().build()?;
    let hard =
        dash.to_builder().with_cooldown(dash.cooldown.map(|seconds| seconds * 2.0)).build()?;
    assert_eq!((dash.timing(1).cooldown, hard.timing(1).cooldown), (1.5, 3.0));
    assert_eq!((hard.display_name(), &hard.costs), ("Combat Dash", &dash.costs));
    Ok(())
}

#[test]
fn damage_breaks_a_fragile_channel_and_leaves_a_sturdy_one() -> Outcome {
    let channel =
        |id, policy| ability(id).with_cast_time(1.0).with_cooldown(4.0).with_cancel_policy(policy);
    let mut game =
        Game::new([channel("fragile", Policy::FRAGILE), channel("sturdy", Policy::empty())])?;
    game.activate("fragile")?;
    game.activate("sturdy")?;
    game.tracker.interrupt(HERO, CancelCause::Damage, &mut ());
    assert_eq!(
        (game.get("fragile")?.phase(), game.get("fragile")?.charges()),
        (Phase::Cooldown, 0)
    );
    let refusal = Refusal::NotCancellable { cause: CancelCause::Damage, phase: Phase::Casting };
    assert_eq!(game.cancel("sturdy", CancelCause::Damage), Err(refusal));
    assert!(game.cancel("fragile", CancelCause::Forced).is_err());
    Ok(())
}

#[test]
fn the_gate_gives_its_reasons_in_order() -> Outcome {
    let finisher = ability("finisher")
        .with_shared_cooldown("global", 1.0)
        .with_lock("hands")
        .with_blocking_condition("cc")
        .with_required_condition("stance")
        .with_target_blocking("dash_iframes")
        .with_target_required("stance")
        .with_cost(AbilityCost::new("mana", 30.0))
        .with_cost(AbilityCost::new("stamina", 1.0))
        .with_cost(AbilityCost::new("mana", 30.0));
    let opener = ability("opener")
        .with_shared_cooldown("global", 1.0)
        .with_lock("hands")
        .with_cast_time(1.5);
    let mut game = Game::new([finisher, opener])?;
    let mut reasons = Vec::new();
    let mut note = |game: &mut Game| {
        let refusal = game.tracker.activate_on(HERO, "finisher", 2, &mut game.pools, &mut ());
        reasons.extend(refusal.err().map(|refusal| format!("{}: {refusal}", refusal.reason())));
    };
    game.activate("opener")?;
    game.apply("stunned")?;
    for seconds in [0.25, 0.75, 0.5, 0.5] {
        game.wait(seconds);
        note(&mut game);
    }
    game.apply("stance")?;
    assert_eq!(game.activate("finisher"), Err(Refusal::NoTarget));
    game.tracker.apply(2, "dash_iframes", &mut ())?;
    note(&mut game);
    game.wait(1.0);
    note(&mut game);
    game.tracker.apply(2, "stance", &mut ())?;
    note(&mut game);
    assert_eq!((game.has("mana"), game.has("stamina")), (50.0, 100.0));
    insta::assert_snapshot!(reasons.join("\n"));
    Ok(())
}

#[test]
fn a_haste_that_ends_inside_a_step_counts_only_while_it_lasted() -> Outcome {
    let mut game = Game::new([ability("nova").with_cooldown(6.0).with_cooldown_speed("haste")])?;
    game.apply("hasted")?;
    game.activate("nova")?;
    assert_eq!(game.left("nova")?, 4.0);
    game.wait(3.0);
    assert_eq!(game.left("nova")?, 2.0);
    game.tracker.add_modifier(HERO, StatModifier::set("haste", -1.0).lasting(10.0), &mut ())?;
    assert_eq!(game.left("nova")?, f64::INFINITY);
    game.wait(11.0);
    assert_eq!(game.left("nova")?, 1.0);
    Ok(())
}

#[test]
fn a_cast_that_commits_on_firing_pays_then_or_is_exhausted() -> Outcome {
    let meteor = ability("meteor")
        .with_cast_time(2.0)
        .with_cooldown(9.0)
        .with_commit(Commit::Fire)
        .with_cost(AbilityCost::new("mana", 20.0).scaled_by("haste"));
    let mut game = Game::new([meteor, ability("waste").with_cost(AbilityCost::new("mana", 40.0))])?;
    game.activate("meteor")?;
    game.activate("waste")?;
    game.wait(2.0);
    assert_eq!((game.get("meteor")?.phase(), game.has("mana")), (Phase::Idle, 10.0));
    game.tracker.add_modifier(HERO, StatModifier::set("haste", 0.25), &mut ())?;
    game.activate("meteor")?;
    game.wait(2.0);
    assert_eq!((game.get("meteor")?.phase(), game.has("mana")), (Phase::Cooldown, 5.0));
    Ok(())
}

#[test]
fn a_cooldown_from_the_firing_loses_the_time_since_then() -> Outcome {
    let spin = ability("spin").with_active_duration(5.0).with_cooldown_from(CooldownFrom::Fire);
    let mut game =
        Game::new([spin.clone().with_cooldown(42.0), spin.with_id("short").with_cooldown(3.0)])?;
    game.activate("spin")?;
    game.activate("short")?;
    game.wait(5.0);
    assert_eq!((game.left("spin")?, game.get("short")?.phase()), (37.0, Phase::Idle));
    Ok(())
}

#[test]
fn a_reduction_spills_into_the_next_charges() -> Outcome {
    let mut mine = AbilityInstance::new(
        &ability("mine").with_charges(3, 10.0).with_recharge(Recharge::Always).build()?,
    );
    (0..3).try_for_each(|_| mine.activate(&mut ()))?;
    mine.advance(Time::from_secs(8), &mut ());
    let mut events = Vec::new();
    mine.reduce_cooldown(Time::from_secs(15), &mut events);
    assert_eq!(
        (mine.charges(), mine.recharge_left(), events.len()),
        (2, Some(Time::from_secs(7)), 2)
    );
    Ok(())
}

#[test]
fn a_reduction_leaves_alone_the_recharge_that_it_starts() -> Outcome {
    let mut dash = AbilityInstance::new(&dash().build()?);
    dash.activate(&mut ())?;
    dash.advance(Time::from_secs(1), &mut ());
    dash.reduce_cooldown(Time::from_secs(5), &mut ());
    assert_eq!((dash.phase(), dash.recharge_left()), (Phase::Idle, Some(Time::from_secs(8))));
    Ok(())
}

#[test]
fn manual_charges_come_back_only_on_a_reset() -> Outcome {
    let mut game = Game::new([ability("rest").with_recharge(Recharge::Manual)])?;
    game.activate("rest")?;
    game.wait(3600.0);
    assert_eq!(game.activate("rest"), Err(Refusal::NoCharges { time_left: Time::FOREVER }));
    game.tracker.reset_cooldown(HERO, "rest", &mut ())?;
    Ok(game.activate("rest")?)
}

#[test]
fn an_ability_has_its_highest_rank_and_running_timers_keep_their_length() -> Outcome {
    let bolt = ability("bolt")
        .with_cooldown([8.0, 6.0, 4.0])
        .with_charges([1, 3], 0.0)
        .with_value("range", [5.0, 7.0]);
    let (mut game, bolt) = (Game::new([bolt.clone()])?, bolt.build()?);
    game.activate("bolt")?;
    game.tracker.grant_rank(HERO, &bolt, "staff", 9, &mut ());
    game.tracker.grant(HERO, &bolt, "staff", &mut ());
    let it = game.get("bolt")?;
    assert_eq!(
        (it.rank(), it.value("range"), it.charges(), game.left("bolt")?),
        (3, Some(7.0), 0, 8.0)
    );
    game.wait(8.0);
    assert_eq!(game.get("bolt")?.charges(), 3);
    game.tracker.remove_source(HERO, "staff", &mut ());
    assert_eq!((game.get("bolt")?.rank(), game.get("bolt")?.charges()), (1, 1));
    assert_eq!(game.tracker.revoke(HERO, "bolt", "staff", &mut ()), Err(Refusal::NotGranted));
    Ok(())
}

#[test]
fn taking_an_item_off_and_on_resets_nothing_and_is_silent_meanwhile() -> Outcome {
    let mut game = Game::new([dash()])?;
    game.activate("dash")?;
    game.tracker.revoke(HERO, "dash", "game", &mut ())?;
    game.wait(0.5);
    game.events.clear();
    game.wait(3.0);
    assert_eq!((game.activate("dash"), game.events.len()), (Err(Refusal::NotGranted), 0));
    game.tracker.grant(HERO, &dash().build()?, "boots", &mut ());
    assert_eq!(
        (game.get("dash")?.charges(), game.get("dash")?.recharge_left()),
        (1, Some(Time::from_secs(6)))
    );
    Ok(())
}

#[test]
fn a_revoked_ability_takes_a_new_definition_and_keeps_its_running_cooldown() -> Outcome {
    let mut game = Game::new([ability("kick").with_cooldown(5.0)])?;
    game.activate("kick")?;
    game.tracker.revoke(HERO, "kick", "game", &mut ())?;
    game.tracker.grant(HERO, &ability("kick").with_cooldown(1.0).build()?, "game", &mut ());
    assert_eq!(game.left("kick")?, 5.0);
    game.wait(5.0);
    game.activate("kick")?;
    assert_eq!(game.left("kick")?, 1.0);
    Ok(())
}

#[test]
fn a_mistyped_condition_is_refused_and_makes_no_entity() -> Outcome {
    let mut game = Game::new([dash()])?;
    assert!(game.tracker.apply(77, "stuned", &mut ()).is_err());
    assert_eq!(game.tracker.entities().collect::<Vec<_>>(), [&HERO]);
    let catalog = game.tracker.conditions(HERO).ok_or("no hero")?.catalog();
    assert!(dash().check_conditions(catalog).is_ok());
    assert!(dash().with_blocking_condition("stuned").check_conditions(catalog).is_err());
    Ok(())
}

#[test]
fn a_held_magnitude_follows_the_rank() -> Outcome {
    let row = ConditionRow::new("stance").with_magnitude([2.0, 6.0]);
    let plating =
        ability("plating").with_category(AbilityCategory::Passive).with_held_condition(row);
    let mut game = Game::new([plating.clone()])?;
    let armor = |game: &Game| game.tracker.stats(HERO).and_then(|stats| stats.value("armor"));
    assert_eq!(armor(&game), Some(1.0));
    game.tracker.grant_rank(HERO, &plating.build()?, "game", 2, &mut ());
    assert_eq!(armor(&game), Some(3.0));
    Ok(())
}

#[test]
fn an_ability_is_not_broken_by_a_blocker_that_only_it_applied() -> Outcome {
    let trance = ability("trance")
        .with_cast_time(1.0)
        .with_applied_condition("stunned")
        .with_blocking_condition("cc")
        .with_cancel_policy(Policy::ON_BLOCKED);
    let mut game = Game::new([trance])?;
    game.activate("trance")?;
    assert_eq!(game.get("trance")?.phase(), Phase::Casting);
    game.apply("stunned")?;
    assert_eq!(game.get("trance")?.phase(), Phase::Idle);
    Ok(())
}

#[test]
fn one_entity_can_take_its_turn_while_the_others_wait() -> Outcome {
    let grenade = ability("grenade").with_cooldown(5.0);
    let mut game = Game::new([grenade.clone()])?;
    game.tracker.grant(2, &grenade.build()?, "game", &mut ());
    for entity in [HERO, 2] {
        game.tracker.activate(entity, "grenade", &mut (), &mut ())?;
    }
    game.tracker.advance_entity(2, Time::from_secs(2), &mut (), &mut ());
    assert_eq!((game.left("grenade")?, game.tracker.next_due()), (5.0, Some(Time::from_secs(3))));
    assert!(game.tracker.remove(2));
    assert_eq!(game.tracker.next_due(), Some(Time::from_secs(5)));
    Ok(())
}

#[test]
fn a_press_activates_and_a_release_fires_only_what_is_charging() -> Outcome {
    let bow = ability("bow").with_category(AbilityCategory::Charged).with_cast_time(2.0);
    let mut game = Game::new([bow, dash()])?;
    let mut bindings: Vec<_> =
        ButtonBinding::of(&dash().build()?).chain([ButtonBinding::new("fire", "bow")]).collect();
    assert_eq!(bindings[0].binding_key(), "movement_ability");
    let mut refused = Vec::new();
    for is_down in [true, true, false, true] {
        bindings.iter_mut().for_each(|binding| binding.update(is_down));
        refused.extend(game.tracker.route(HERO, &bindings, &mut game.pools, &mut ()));
        game.wait(0.25);
    }
    assert_eq!(game.get("bow")?.power(), 0.25);
    assert_eq!(
        refused,
        [("dash".into(), Refusal::Cooldown { time_left: Time::from_millis(1250) })]
    );
    Ok(())
}

#[test]
fn the_default_ids_are_grouped_by_role() {
    let movement: Vec<&AbilityId> = DefaultAbilities::of_role(AbilityRole::Movement).collect();
    assert_eq!(movement, ["Dash", "wall_climb"]);
}

#[test]
fn a_definition_reports_every_fault_at_once() {
    let faults = ability(" ")
        .with_cast_time(f64::NAN)
        .with_cooldown([1.0, -1.0, 1e10])
        .with_recovery_time(vec![])
        .with_charges(2_000_000, 0.0)
        .with_cost(AbilityCost::per_tick("mana", -1.0))
        .with_held_condition(ConditionRow::new("stance").lasting(2.0))
        .build();
    insta::assert_snapshot!(faults.unwrap_err());
}

#[test]
fn granting_again_returns_the_instance_as_it_stands() -> Outcome {
    let mut game = Game::new([ability("punch"), dash()])?;
    game.activate("dash")?;
    game.wait(0.05);
    let before = game.get("dash")?.clone();
    assert_eq!(game.tracker.grant(HERO, &dash().build()?, "boots", &mut ()), &before);
    Ok(())
}

#[test]
fn a_bare_instance_makes_no_events_for_a_sink_that_does_not_listen() -> Outcome {
    struct Counter {
        is_listening: bool,
        events: u32,
    }
    impl EventSink<AbilityEvent> for Counter {
        fn raise(&mut self, _: AbilityEvent) {
            self.events += 1;
        }

        fn is_listening(&self) -> bool {
            self.is_listening
        }
    }

    let definition = dash().build()?;
    let play = |is_listening| -> Outcome<_> {
        let mut sink = Counter { is_listening, events: 0 };
        let mut dash = AbilityInstance::new(&definition);
        dash.activate(&mut sink)?;
        dash.advance(Time::from_secs(1), &mut sink);
        Ok((dash, sink.events > 0))
    };
    let (heard, has_events) = play(true)?;
    assert!(has_events);
    assert_eq!(play(false)?, (heard, false));
    Ok(())
}
