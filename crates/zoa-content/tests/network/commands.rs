//! What the server does with a client's commands, of which it trusts none.

use proptest::prelude::*;
use serde_json::{Value, json};
use zoa_world::abilities::CancelCause;
use zoa_world::progression::{Cascade, ProgressionRefusal};
use zoa_world::{
    ActorId, ClientPacket, Command, Damage, Feed, Forbidden, Notice, Refusal, Spawn, Time,
};

use crate::duel::{Duel, FOE, FRAME, HERO, count, seeded, short, using};
use crate::link::{Sent, Weather};

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_command_is_carried_out_once_and_in_order_whatever_the_link_does(
        waits in prop::collection::vec(2..10_u64, 10..40),
        percent_lost in 0..60_u32,
        jitter in 0..400_u64,
        seed in any::<u64>(),
    ) {
        let failed = |error: Box<dyn std::error::Error + Send + Sync>| TestCaseError::fail(error.to_string());
        let jitter = Time::from_millis(jitter);
        let weather = Weather { jitter, percent_lost, percent_repeated: 40, ..Weather::steady(100) };
        let mut duel = Duel::with(Feed::new(1).with_packet_size(400)?, weather, seed, 3).map_err(failed)?;
        // Any other order, and any repeat, would be refused or would show.
        let refund = Command::Refund { node: "brawn".into(), cascade: Cascade::No };
        let round = [(Command::Buy("brawn".into()), "brawn bought"), (refund, "brawn refunded")];
        let mut expected = Vec::new();
        for (frames, (command, event)) in waits.into_iter().zip(round.iter().cycle()) {
            duel.command(command.clone())?;
            expected.push(*event);
            duel.wait(frames).map_err(failed)?;
        }
        duel.wait(600).map_err(failed)?;

        prop_assert_eq!(duel.happened().into_iter().map(short).collect::<Vec<_>>(), expected.clone());
        prop_assert_eq!(duel.heard().into_iter().map(short).collect::<Vec<_>>(), expected);
        prop_assert_eq!(duel.corrections(), [""; 0]);
        prop_assert_eq!(duel.link.client.unanswered(), 0);
    }
}

/// Sends the server one command that no honest client would.
fn send_forged(duel: &mut Duel, actor: ActorId, command: &Command) -> Sent {
    duel.command(Command::Stop("jab".into()))?;
    let mut packet = json!(duel.link.client.packet());
    packet["commands"][0]["actor"] = json!(actor);
    packet["commands"][0]["command"] = json!(command);
    duel.link.feed.receive(&serde_json::from_value(packet)?);
    Ok(())
}

/// The same, and gives the refusal that comes back.
fn forge(duel: &mut Duel, actor: ActorId, command: &Command) -> Sent<Option<Refusal>> {
    send_forged(duel, actor, command)?;
    duel.link.notices.clear();
    duel.wait(30)?;
    Ok(duel.link.notices.iter().find_map(|notice| match notice {
        Notice::Refused { why, .. } => Some(why.clone()),
        _ => None,
    }))
}

#[test]
fn a_command_that_is_not_the_clients_to_give_is_refused_and_changes_nothing() -> Sent {
    let long_id = "x".repeat(300);
    let grant = Command::Grant { ability: "jab".into(), source: "me".into(), rank: None };
    let forced = Command::Cancel { ability: "bolt".into(), cause: CancelCause::Forced };
    let experience = Command::GainXp { track: "hero".into(), amount: 9.0 };
    for (actor, command, why) in [
        (FOE, using("dash", None), Forbidden::NotOwned(FOE)),
        (ActorId(9), using("dash", None), Forbidden::NotOwned(ActorId(9))),
        (HERO, Command::Damage(Damage::new(5.0)), Forbidden::NotForPlayers),
        (HERO, Command::ResetCooldown("jab".into()), Forbidden::NotForPlayers),
        (HERO, grant, Forbidden::NotForPlayers),
        (HERO, experience, Forbidden::NotForPlayers),
        (HERO, forced, Forbidden::NotForPlayers),
        (HERO, using(&long_id, None), Forbidden::TooLarge { bytes: 304 }),
    ] {
        let mut duel = Duel::new(Weather::steady(100))?;
        let why = Refusal::from(why);
        assert_eq!(duel.link.client.check_command(actor, &command).err().as_ref(), Some(&why));

        let mut untouched = duel.world.clone();
        assert_eq!(forge(&mut duel, actor, &command)?, Some(why));
        untouched.advance(duel.world.now() - untouched.now(), &mut Vec::new());
        assert!(untouched == duel.world && duel.events.is_empty());
    }
    Ok(())
}

#[test]
fn a_client_cannot_aim_at_an_actor_that_it_does_not_see() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    let hidden = duel.world.spawn(&Spawn::new(), &mut duel.events)?;
    let at_hidden = Command::Repeat { ability: "jab".into(), target: Some(hidden) };
    assert_eq!(duel.command(at_hidden.clone()), Err(Forbidden::NotInSight(hidden).into()));

    send_forged(&mut duel, HERO, &at_hidden)?;
    duel.world.serve(Time::ZERO, [&mut duel.link.feed], &mut duel.events);
    duel.wait(30)?;
    assert_eq!(duel.corrections()[0], "refused: this client does not see actor 2");
    assert_eq!(count(&duel.happened(), "jab fired"), 0);
    Ok(())
}

#[test]
fn a_refusal_comes_back_with_its_numbers() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.act(HERO).set_xp("hero", 0)?;
    let short = ProgressionRefusal::Points { currency: "talent".into(), need: 1, have: 0 };
    let refusal = forge(&mut duel, HERO, &Command::Buy("brawn".into()))?;
    assert_eq!(refusal, Some(Refusal::Progression("brawn".into(), short)));

    let refusal = forge(&mut duel, HERO, &Command::Buy("wings".into()))?;
    assert_eq!(refusal.map(|why| why.to_string()).as_deref(), Some("there is no node `wings`"));
    Ok(())
}

#[test]
fn commands_past_the_rate_are_refused_and_the_allowance_comes_back() -> Sent {
    let feed = Feed::new(1).with_command_rate(10);
    let mut duel = Duel::with(feed, Weather::steady(100), 1, 3)?;
    for _ in 0..2 {
        duel.link.notices.clear();
        for _ in 0..13 {
            duel.command(Command::Stop("jab".into()))?;
        }
        duel.wait(90)?;
        assert_eq!(
            duel.corrections(),
            ["refused: this client may give only 10 commands a second"; 3]
        );
    }
    Ok(())
}

#[test]
fn a_client_that_gets_no_answer_stops_taking_commands_and_keeps_its_packets_small() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.link.set_weather(Weather { percent_lost: 100, ..Weather::default() });
    let order = Command::Queue { ability: "bolt".into(), target: Some(FOE), within: Time::FOREVER };
    for _ in 0..ClientPacket::MAX_UNANSWERED {
        duel.command(order.clone())?;
        duel.wait(1)?;
    }
    assert_eq!(duel.command(order.clone()), Err(Forbidden::TooManyUnanswered.into()));

    duel.link.set_weather(Weather::steady(100));
    duel.wait(120)?;
    assert_eq!(duel.command(order), Ok(()));
    assert!((400..=ClientPacket::MAX_BYTES).contains(&duel.link.up.largest));
    Ok(())
}

#[test]
fn a_flood_takes_bounded_memory_and_a_far_off_time_counts_as_two_seconds() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    duel.command(using("dash", None))?;
    let mut packet = json!(duel.link.client.packet());
    packet["clock"] = json!(u64::MAX);
    packet["commands"][0]["at"] = json!(u64::MAX);
    packet["commands"] = Value::Array(vec![packet["commands"][0].clone(); 10_000]);
    let start = duel.world.now();
    duel.link.feed.receive(&serde_json::from_value(packet)?);
    for _ in 0..121 {
        duel.world.serve(FRAME, [&mut duel.link.feed], &mut duel.events);
    }
    let uses: Vec<_> = duel.events.iter().filter(|it| short(it) == "dash fired").collect();
    assert_eq!(
        uses.iter().map(|it| it.at - start).collect::<Vec<_>>(),
        [FRAME + Time::from_secs(2)]
    );
    assert!(format!("{:?}", duel.link.feed).len() < 40_000);
    Ok(())
}

#[test]
fn a_use_that_comes_a_little_early_waits_for_its_gate_and_one_that_is_too_early_is_refused() -> Sent
{
    for (hold, jabs) in [(300, 2), (100, 1)] {
        let feed = Feed::new(1).with_hold(Time::from_millis(hold));
        let mut duel = Duel::with(feed, Weather::default(), 1, 1)?;
        // The client has not heard of this one yet.
        duel.act(HERO).activate_on("jab", FOE)?;
        duel.command(using("jab", FOE))?;
        duel.wait(60)?;
        let fired = duel.happened().into_iter().filter(|it| short(it) == "jab fired");
        let times: Vec<_> = fired.map(|it| it.at - duel.events[0].at).collect();
        assert_eq!(times, [Time::ZERO, Time::from_millis(330)][..jabs]);
    }
    Ok(())
}

#[test]
fn the_game_can_refuse_a_command_for_a_reason_of_its_own() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    duel.command(using("jab", FOE))?;
    duel.command(using("dash", None))?;
    duel.link.feed.receive(&duel.link.client.packet().ok_or("no packet")?);
    duel.world.serve_if(Time::ZERO, [&mut duel.link.feed], &mut duel.events, |_, _, command| {
        command.target().map_or(Ok(()), |target| Err(format!("{target} is too far away")))
    });
    duel.wait(30)?;
    assert_eq!(duel.corrections()[0], "refused: actor 1 is too far away");
    assert_eq!(["jab fired", "dash fired"].map(|it| count(&duel.happened(), it)), [0, 1]);
    Ok(())
}

#[test]
fn a_world_that_stands_still_carries_commands_out_at_once() -> Sent {
    let mut duel = Duel::new(Weather::steady(200))?;
    let refund = Command::Refund { node: "brawn".into(), cascade: Cascade::No };
    for command in [Command::Buy("brawn".into()), refund].iter().cycle().take(201) {
        duel.command(command.clone())?;
        duel.link.feed.receive(&duel.link.client.packet().ok_or("no packet")?);
        duel.world.serve(Time::ZERO, [&mut duel.link.feed], &mut duel.events);
        let delta = duel.link.feed.delta_with_events(&duel.world, [], &duel.events);
        duel.link.client.apply(&delta, &mut duel.link.notices)?;
        duel.events.clear();
    }
    assert_eq!(duel.corrections(), [""; 0]);
    assert_eq!(duel.world.actor(HERO)?.progression().rank("brawn"), 1);
    Ok(())
}

#[test]
fn an_actor_that_changes_hands_stays_in_sight_even_behind_a_crowd() -> Sent {
    let mut duel = Duel::new(Weather { percent_lost: 20, ..Weather::steady(100) })?;
    for _ in 0..50 {
        duel.world.spawn(&Spawn::unit("hero"), &mut duel.events)?;
    }
    duel.wait(3)?;
    duel.link.feed.disown(HERO);
    duel.link.feed.own(FOE);
    duel.command(using("dash", None))?;
    duel.wait(300)?;
    assert_eq!(duel.link.client.owned().collect::<Vec<_>>(), [FOE]);
    assert!(!duel.link.notices.iter().any(|it| matches!(it, Notice::Gone(_))));
    assert!(duel.corrections().contains(&"refused: this client does not own actor 0".into()));
    assert_eq!(duel.shown()?.ability("dash").map(|it| it.charges()), Some(2));
    Ok(())
}
