//! The exact events of each category, of each kind of cancel, and of the dash.

mod common;

use common::{Game, HERO, Outcome, ability, dash};
use insta::assert_snapshot;
use zoa_abilities::{
    AbilityCancelPolicy as Policy, AbilityCategory, AbilityCost, AbilityDefinitionBuilder,
    AbilityRefusal, AbilityTiming, CancelCause, Commit,
};

fn hack(policy: Policy) -> AbilityDefinitionBuilder {
    ability("hack")
        .with_category(AbilityCategory::Channeled)
        .with_timing(AbilityTiming::channeled(1.0, 3.0, 4.0))
        .with_recovery_time(0.5)
        .with_cancel_policy(policy)
}

#[test]
fn the_dash_spends_two_charges_and_regains_them_only_while_idle() -> Outcome {
    let mut game = Game::new([dash()])?;
    game.activate("dash")?;
    game.wait(5.0);
    game.activate("dash")?;
    game.wait(60.0);
    assert_eq!(game.has("stamina"), 70.0);
    assert_snapshot!("dash", game.trace());
    Ok(())
}

#[test]
fn an_instant_ability_falls_through_within_the_call() -> Outcome {
    let mut game =
        Game::new([ability("grenade").with_timing(AbilityTiming::instant(5.0)), ability("punch")])?;
    game.activate("grenade")?;
    game.activate("punch")?;
    game.wait(9.0);
    assert_snapshot!("instant", game.trace());
    Ok(())
}

#[test]
fn a_channel_walks_every_phase_and_ticks_up_to_the_end_of_active() -> Outcome {
    let mut game =
        Game::new([hack(Policy::empty()).with_tick_every(1.5).with_held_condition("stance")])?;
    game.activate("hack")?;
    game.wait(60.0);
    assert_snapshot!("channeled", game.trace());
    Ok(())
}

#[test]
fn a_charged_ability_fires_on_release_or_at_the_end_of_its_window() -> Outcome {
    let bow = ability("bow")
        .with_category(AbilityCategory::Charged)
        .with_timing(AbilityTiming::charged(2.0, 1.0));
    let mut game = Game::new([bow])?;
    game.activate("bow")?;
    game.wait(0.5);
    game.tracker.release(HERO, "bow", &mut (), &mut game.events)?;
    game.wait(1.5);
    game.activate("bow")?;
    game.wait(9.0);
    assert_snapshot!("charged", game.trace());
    Ok(())
}

#[test]
fn a_toggle_ignores_its_times_and_turns_off_for_free_while_blocked() -> Outcome {
    let cloak = hack(Policy::empty())
        .with_id("cloak")
        .with_category(AbilityCategory::Toggle)
        .with_cost(AbilityCost::new("mana", 50.0))
        .with_blocking_condition("cc");
    let mut game = Game::new([cloak])?;
    game.activate("cloak")?;
    game.wait(100.0);
    assert!(game.get("cloak")?.is_toggled());
    game.apply("stunned")?;
    game.activate("cloak")?;
    game.wait(9.0);
    assert_snapshot!("toggle", game.trace());
    Ok(())
}

#[test]
fn a_passive_holds_its_conditions_while_it_is_granted() -> Outcome {
    let mut game = Game::new([ability("tough")
        .with_category(AbilityCategory::Passive)
        .with_held_condition("stance")])?;
    assert_eq!(game.activate("tough"), Err(AbilityRefusal::Passive));
    game.wait(9.0);
    game.tracker.revoke(HERO, "tough", "game", &mut game.events)?;
    assert_snapshot!("passive", game.trace());
    Ok(())
}

/// Activates an ability, lets `cancel` happen after a while, and snapshots what follows.
fn cancelled(
    name: &str,
    hack: AbilityDefinitionBuilder,
    after: f64,
    cancel: fn(&mut Game) -> Outcome,
) -> Outcome {
    let mut game = Game::new([hack, ability("punch")])?;
    game.activate("hack")?;
    game.wait(after);
    cancel(&mut game)?;
    game.wait(60.0);
    assert_snapshot!(format!("cancel_{name}"), game.trace());
    Ok(())
}

#[test]
fn the_player_backs_out_of_a_cast_or_a_channel() -> Outcome {
    let back_out = |game: &mut Game| Ok(game.cancel("hack", CancelCause::Player)?);
    cancelled("during_cast", hack(Policy::DURING_CAST), 0.5, back_out)?;
    cancelled(
        "during_active",
        hack(Policy::DURING_ACTIVE).with_held_condition("stance"),
        2.0,
        back_out,
    )?;
    cancelled(
        "without_cooldown",
        hack(Policy::FREELY_CANCELLABLE).with_cooldown(0.0),
        0.5,
        back_out,
    )?;
    cancelled("before_commit", hack(Policy::DURING_CAST).with_commit(Commit::Fire), 0.5, back_out)
}

#[test]
fn a_cause_that_the_policy_lists_breaks_the_ability() -> Outcome {
    cancelled("damage", hack(Policy::FRAGILE), 2.0, |game| {
        assert_eq!(game.tracker.interrupt(HERO, CancelCause::Damage, &mut game.events), 1);
        Ok(())
    })?;
    cancelled("move", hack(Policy::FRAGILE), 4.25, |game| {
        Ok(game.cancel("hack", CancelCause::Move)?)
    })?;
    let switch = |game: &mut Game| Ok(game.cancel("hack", CancelCause::WeaponSwitch)?);
    cancelled("weapon_switch", hack(Policy::ON_WEAPON_SWITCH), 0.5, switch)?;
    cancelled("other_ability", hack(Policy::ON_OTHER_ABILITY), 0.5, |game| {
        Ok(game.activate("punch")?)
    })?;
    let stunnable = hack(Policy::ON_BLOCKED).with_blocking_condition("cc");
    cancelled("blocked", stunnable, 0.5, |game| game.apply("stunned"))
}

#[test]
fn force_and_exhaustion_break_any_ability() -> Outcome {
    cancelled("forced", hack(Policy::empty()), 2.0, |game| {
        Ok(game.cancel("hack", CancelCause::Forced)?)
    })?;
    let draining = hack(Policy::empty()).with_cost(AbilityCost::per_tick("mana", 20.0));
    cancelled("exhausted", draining, 0.0, |_| Ok(()))
}
