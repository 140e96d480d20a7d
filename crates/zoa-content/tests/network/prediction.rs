//! What a client shows before the server has answered, and how that is put right.

use proptest::prelude::*;
use proptest::sample::select;
use zoa_world::abilities::{AbilityPhase, AbilityRefusal, CancelCause};
use zoa_world::progression::Cascade;
use zoa_world::{Command, Delta, Event, Feed, Notice, Refusal, Time};

use crate::duel::{Duel, FOE, FRAME, HERO, count, seeded, short, using};
use crate::link::{Sent, Weather};

fn any_use() -> impl Strategy<Value = Command> {
    select(vec![using("jab", FOE), using("bolt", FOE), using("dash", None), using("rest", None)])
}

fn any_command() -> impl Strategy<Value = Command> {
    let within = Time::from_millis(400);
    let others = select(vec![
        using("draw", None),
        using("ward", None),
        Command::Release("draw".into()),
        Command::Cancel { ability: "bolt".into(), cause: CancelCause::Player },
        Command::Queue { ability: "bolt".into(), target: Some(FOE), within },
        Command::Repeat { ability: "jab".into(), target: Some(FOE) },
        Command::Stop("jab".into()),
        Command::Buy("brawn".into()),
        Command::Refund { node: "brawn".into(), cascade: Cascade::No },
    ]);
    prop_oneof![any_use(), others]
}

/// Each with the frames that follow it.
fn play(command: impl Strategy<Value = Command>) -> impl Strategy<Value = Vec<(Command, u64)>> {
    prop::collection::vec((command, 0..20_u64), 10..40)
}

fn sorted(events: &[&Event]) -> Vec<String> {
    let mut names: Vec<_> = events.iter().map(|event| short(event)).collect();
    names.sort();
    names
}

fn failed(error: impl ToString) -> TestCaseError {
    TestCaseError::fail(error.to_string())
}

/// As [`Duel::wait`], but no delta may change what the client shows of the hero.
fn wait_uncorrected(duel: &mut Duel, frames: u64) -> Sent {
    for _ in 0..frames {
        duel.end_frame()?;
        let link = &mut duel.link;
        link.now += FRAME;
        link.client.advance(FRAME, &mut link.notices);
        let before = link.client.actor(HERO)?.dump();
        for packet in link.down.receive(link.now) {
            link.client.apply(&Delta::from_bytes(packet)?, &mut link.notices)?;
        }
        let after = link.client.actor(HERO)?.dump();
        if before != after {
            return Err(format!("at {}, {before:?} became {after:?}", link.now).into());
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_prediction_that_nothing_disturbs_is_never_corrected_at_a_constant_delay(
        commands in play(any_command()),
        round_trip in 0..400_u64,
        frames_a_tick in 1..7_u64,
    ) {
        let feed = Feed::new(1).with_packet_size(1200)?;
        let mut duel = Duel::with(feed, Weather::steady(round_trip), 1, frames_a_tick).map_err(failed)?;
        for (command, frames) in commands {
            _ = duel.command(command);
            wait_uncorrected(&mut duel, frames).map_err(failed)?;
        }
        wait_uncorrected(&mut duel, 60).map_err(failed)?;

        prop_assert_eq!(duel.corrections(), [""; 0]);
        let mut heard = duel.heard();
        heard.retain(|event| event.at <= duel.world.now());
        prop_assert_eq!(heard, duel.happened());
    }

    #[test]
    fn at_a_varying_delay_only_its_times_shift(
        commands in play(any_use()),
        round_trip in 0..300_u64,
        seed in any::<u64>(),
    ) {
        let jitter = Time::from_millis(60);
        let weather = Weather { jitter, percent_lost: 10, percent_repeated: 10, ..Weather::steady(round_trip) };
        let mut duel = Duel::with(Feed::new(1).with_packet_size(1200)?, weather, seed, 3).map_err(failed)?;
        // So that the server has not had time to learn of the worst.
        duel.link.set_weather(Weather { delay: weather.delay + jitter, ..weather });
        for (command, frames) in commands {
            _ = duel.command(command);
            duel.wait(frames).map_err(failed)?;
        }
        duel.wait(300).map_err(failed)?;

        prop_assert_eq!(duel.corrections(), [""; 0]);
        prop_assert_eq!(sorted(&duel.heard()), sorted(&duel.happened()));
    }

    #[test]
    fn a_use_that_a_stun_gets_ahead_of_is_undone_with_its_reason(
        round_trip in 100..400_u64,
        seed in any::<u64>(),
    ) {
        let jitter = Time::from_millis(30);
        let weather = Weather { jitter, percent_lost: 10, percent_repeated: 10, ..Weather::steady(round_trip) };
        let mut duel = Duel::with(Feed::new(1).with_packet_size(1200)?, weather, seed, 3).map_err(failed)?;
        duel.act(HERO).apply("stunned")?;
        duel.command(using("bolt", FOE))?;
        let mana = |duel: &Duel| duel.shown().ok()?.resource("mana").map(|it| it.value);
        prop_assert_eq!(mana(&duel), Some(80.0));
        duel.wait(180).map_err(failed)?;

        let refusals = duel.link.notices.iter().filter_map(|notice| match notice {
            Notice::Refused { actor: HERO, command, why, .. } => Some((command, why)),
            _ => None,
        });
        let stunned = Refusal::Ability("bolt".into(), AbilityRefusal::Blocked { by: "stunned".into() });
        prop_assert_eq!(refusals.collect::<Vec<_>>(), [(&using("bolt", FOE), &stunned)]);
        prop_assert!(duel.corrections().contains(&"undone: bolt activated".into()));
        prop_assert_eq!((mana(&duel), count(&duel.happened(), "bolt activated")), (Some(100.0), 0));
    }

    #[test]
    fn whatever_disturbs_it_each_event_is_heard_once_or_else_undone(
        commands in play(any_command()),
        stuns in prop::collection::vec(prop::bool::weighted(0.2), 40),
        seed in any::<u64>(),
    ) {
        let jitter = Time::from_millis(200);
        let weather = Weather { jitter, percent_lost: 30, percent_repeated: 20, ..Weather::steady(100) };
        let mut duel = Duel::with(Feed::new(1).with_packet_size(300)?, weather, seed, 3).map_err(failed)?;
        for ((command, frames), is_stunned) in commands.into_iter().zip(stuns) {
            _ = duel.command(command);
            if is_stunned {
                duel.act(HERO).apply("stunned")?;
                duel.act(HERO).apply("bleeding")?;
            }
            duel.wait(frames).map_err(failed)?;
        }
        duel.wait(120).map_err(failed)?;
        duel.act(HERO).stop("jab")?;
        duel.act(HERO).interrupt(CancelCause::Forced)?;
        duel.wait(600).map_err(failed)?;

        let mut told = duel.happened();
        told.extend(duel.link.notices.iter().filter_map(|notice| match notice {
            Notice::Undone(event) => Some(event),
            _ => None,
        }));
        prop_assert_eq!(sorted(&duel.heard()), sorted(&told));
        prop_assert_eq!(duel.shown().map_err(failed)?.dump().stats, duel.world.actor(HERO)?.dump().stats);
    }
}

#[test]
fn a_command_shows_at_once_and_runs_on_with_no_word_from_the_server() -> Sent {
    let mut duel = Duel::new(Weather::steady(200))?;
    duel.link.set_weather(Weather { percent_lost: 100, ..Weather::default() });
    duel.command(using("dash", None))?;
    duel.command(using("bolt", FOE))?;
    let look = |duel: &Duel| {
        let hero = duel.shown().ok()?;
        Some((hero.stat("speed")?, hero.ability("dash")?.charges(), hero.ability("bolt")?.phase()))
    };
    assert_eq!(look(&duel), Some((7.5, 1, AbilityPhase::Casting)));
    duel.wait(45)?;
    assert_eq!(look(&duel), Some((5.0, 1, AbilityPhase::Cooldown)));
    duel.wait(30)?;
    assert_eq!(look(&duel), Some((5.0, 2, AbilityPhase::Idle)));
    assert_eq!(duel.link.client.actor(FOE)?.resource("health").map(|it| it.value), Some(1e6));
    assert!(duel.link.heard().all(|event| event.actor == HERO && event.hit().is_none()));
    Ok(())
}

#[test]
fn a_prediction_stops_once_the_server_has_been_silent_for_five_seconds() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.link.set_weather(Weather { percent_lost: 100, ..Weather::default() });
    duel.command(Command::Repeat { ability: "jab".into(), target: Some(FOE) })?;
    duel.link.client.advance(Time::LIMIT, &mut duel.link.notices);
    assert_eq!(count(&duel.heard(), "jab fired"), 16);
    Ok(())
}

#[test]
fn what_is_rolled_waits_for_the_server() -> Sent {
    for ability in ["gamble", "wager", "charm"] {
        let mut duel = Duel::new(Weather::steady(200))?;
        duel.act(HERO).set_base("mana_regen", 0.0)?;
        duel.act(HERO).spend("mana", 50.0)?;
        duel.wait(30)?;
        let look = |duel: &Duel| {
            let hero = duel.shown().ok()?;
            Some((hero.has("swift"), hero.has("lucky"), hero.resource("mana")?.value > 50.0))
        };
        duel.command(using(ability, HERO))?;
        assert_eq!(look(&duel), Some((true, false, false)), "{ability}");
        duel.wait(30)?;
        assert_eq!(look(&duel), Some((true, true, true)), "{ability}");
        assert_eq!(duel.corrections(), [""; 0]);
        assert_eq!(count(&duel.heard(), "lucky applied"), 1);
    }
    Ok(())
}

#[test]
fn a_tick_is_predicted_and_its_damage_is_not() -> Sent {
    let mut duel = Duel::new(Weather::steady(300))?;
    duel.act(HERO).apply("bleeding")?;
    duel.wait(20)?;
    let counts =
        |duel: &Duel| ["bleeding ticked", "health damaged"].map(|it| count(&duel.heard(), it));
    assert_eq!(counts(&duel), [1, 0]);
    duel.wait(180)?;
    assert_eq!(counts(&duel), [4, 4]);
    Ok(())
}

#[test]
fn a_cast_that_a_stun_breaks_never_fires_on_the_client_for_good() -> Sent {
    let mut duel = Duel::new(Weather::steady(300))?;
    duel.command(using("bolt", FOE))?;
    duel.wait(37)?;
    assert_eq!(count(&duel.heard(), "bolt fired"), 1);
    duel.act(HERO).apply("stunned")?;
    duel.wait(60)?;
    assert!(duel.corrections().contains(&"undone: bolt fired".into()));
    assert_eq!(
        (count(&duel.heard(), "bolt activated"), count(&duel.heard(), "bolt cancelled")),
        (1, 1)
    );
    Ok(())
}

/// How often the server carries out a jab that is pressed in every frame for a minute.
fn jabs_in_a_minute(weather: Weather) -> Sent<usize> {
    let mut duel = Duel::new(weather)?;
    for _ in 0..60 * 60 {
        _ = duel.command(using("jab", FOE));
        duel.wait(1)?;
    }
    duel.wait(60)?;
    assert_eq!(duel.corrections(), [""; 0]);
    Ok(count(&duel.happened(), "jab fired"))
}

#[test]
fn an_ability_keeps_its_full_rate_at_a_round_trip_of_200_ms() -> Sent {
    // Its 0.33 s end within the twentieth frame, as they would for a player at the server.
    assert_eq!(jabs_in_a_minute(Weather::steady(200))?, 180);
    let rough = Weather { jitter: Time::from_millis(40), percent_lost: 10, ..Weather::steady(200) };
    let jabs = jabs_in_a_minute(rough)?;
    assert!((178..=182).contains(&jabs), "{jabs}");
    Ok(())
}

#[test]
fn the_clock_of_a_client_never_goes_back_as_its_delay_falls() -> Sent {
    let mut duel = Duel::new(Weather::steady(400))?;
    let lead = |duel: &Duel| duel.link.client.now() - duel.link.client.replica().now();
    assert!(lead(&duel) >= Time::from_millis(400));
    duel.link.set_weather(Weather::steady(40));
    for _ in 0..20 * 60 {
        let before = duel.link.client.now();
        duel.wait(1)?;
        assert!(duel.link.client.now() > before);
    }
    assert!(lead(&duel) <= Time::from_millis(200), "{}", lead(&duel));
    Ok(())
}

#[test]
fn a_client_follows_a_server_that_loads_an_earlier_moment() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    let earlier = duel.world.clone();
    duel.command(Command::Buy("brawn".into()))?;
    duel.wait(600)?;
    duel.world = earlier;
    duel.wait(60)?;
    assert_eq!(duel.shown()?.progression().rank("brawn"), 0);
    assert!(duel.link.client.now() - duel.world.now() < Time::from_millis(300));

    duel.command(using("jab", FOE))?;
    duel.wait(30)?;
    assert_eq!(count(&duel.happened(), "jab fired"), 1);
    Ok(())
}

#[test]
fn without_events_from_the_server_no_predicted_one_is_called_undone() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    let mut feed = Feed::new(2);
    feed.own(HERO);
    let (client, notices) = (&mut duel.link.client, &mut Vec::new());
    client.apply(&feed.delta(&duel.world, []), notices)?;
    client.command(HERO, using("dash", None), notices)?;
    feed.receive(&client.packet().ok_or("no packet")?);
    duel.world.serve(FRAME, [&mut feed], &mut duel.events);
    client.apply(&feed.delta(&duel.world, []), notices)?;
    assert!(client.replica().actor(HERO)?.has("swift"));
    assert!(!notices.iter().any(|notice| matches!(notice, Notice::Undone(_))));
    Ok(())
}

#[test]
fn a_rolled_heal_does_not_pass_for_the_predicted_one_beside_it() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.act(HERO).spend("mana", 90.0)?;
    duel.wait(12)?;
    duel.command(using("mend", None))?;
    duel.wait(30)?;
    let [heard, happened] = [duel.heard(), duel.happened()].map(|mut events| {
        events.retain(|event| short(event) == "mana restored");
        events
    });
    assert_eq!(heard, [happened[1], happened[0]]);
    Ok(())
}

#[test]
fn a_stall_a_pause_or_a_rollback_leaves_no_use_refused() -> Sent {
    type Upset = fn(&mut Duel) -> Sent;
    let stall: Upset = |duel| {
        for frames_left in (0..60).rev() {
            duel.link.up.weather.delay = Time::from_millis(50) + FRAME * frames_left;
            duel.wait(1)?;
        }
        Ok(())
    };
    let pause: Upset = |duel| (0..300).try_for_each(|_| duel.link.client_receives(FRAME));
    let rollback: Upset = |duel| {
        let earlier = duel.world.clone();
        duel.wait(90)?;
        duel.world = earlier;
        Ok(())
    };
    for upset in [stall, pause, rollback] {
        let mut duel = Duel::new(Weather::steady(100))?;
        upset(&mut duel)?;
        duel.wait(30)?;
        for _ in 0..600 {
            _ = duel.command(using("rest", None));
            duel.wait(1)?;
        }
        assert_eq!(duel.corrections(), [""; 0]);
        assert_eq!(count(&duel.happened(), "rest fired"), 5);
        assert!(duel.link.client.now() - duel.world.now() < Time::from_millis(250));
    }
    Ok(())
}

#[test]
fn a_new_connection_undoes_what_the_old_one_had_not_confirmed() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.command(using("dash", None))?;
    let predicted: Vec<_> = duel.heard().into_iter().cloned().map(Notice::Undone).collect();
    assert!(!predicted.is_empty());

    let mut notices = Vec::new();
    duel.link.client.apply(&Feed::new(2).delta(&duel.world, []), &mut notices)?;
    assert_eq!(notices, [predicted, vec![Notice::Gone(HERO), Notice::Gone(FOE)]].concat());
    Ok(())
}
