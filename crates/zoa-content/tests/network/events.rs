//! Which events a client hears, and what it is told when it cannot hear them all.

use zoa_world::{Client, Feed, Notice, Spawn};

use crate::duel::{Duel, FOE, HERO, PACK, RULES, count, rules_of, short, using};
use crate::link::{Sent, Weather};

fn missed(notices: &[Notice]) -> u64 {
    notices.iter().map(|notice| if let Notice::Missed(count) = notice { *count } else { 0 }).sum()
}

#[test]
fn an_actor_appears_before_its_first_event_and_goes_after_its_last() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    let rat = duel.world.spawn(&Spawn::new().with_condition("lucky"), &mut duel.events)?;
    duel.wait(30)?;
    duel.act(rat).damage(100.0)?;
    duel.world.despawn(rat)?;
    duel.wait(30)?;

    let in_words = duel.link.notices.iter().map(|notice| match notice {
        Notice::Event(event) => short(event),
        other => format!("{other:?}"),
    });
    assert_eq!(
        in_words.collect::<Vec<_>>(),
        [
            "Appeared(ActorId(2))",
            "lucky applied",
            "Changed(ActorId(2))",
            "health damaged",
            "health emptied",
            "Gone(ActorId(2))"
        ]
    );
    Ok(())
}

#[test]
fn a_client_hears_nothing_of_an_actor_that_it_does_not_see() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    duel.act(FOE).activate_on("jab", HERO)?;
    let (mut client, mut notices) = (Client::new(&RULES), Vec::new());
    client
        .apply(&Feed::new(1).delta_with_events(&duel.world, [HERO], &duel.events), &mut notices)?;
    let heard =
        notices.iter().filter_map(|it| if let Notice::Event(it) = it { Some(it) } else { None });
    assert_eq!(heard.map(short).collect::<Vec<_>>(), ["health damaged"]);
    Ok(())
}

#[test]
fn a_silent_client_costs_bounded_memory_and_is_told_how_many_events_it_missed() -> Sent {
    for (feed, half_seconds, passers) in
        [(Feed::new(1), 40, 0), (Feed::new(1).with_packet_size(200)?, 400, 1)]
    {
        let mut duel = Duel::with(feed.with_event_backlog(50), Weather::steady(100), 1, 3)?;
        duel.link.set_weather(Weather { percent_lost: 100, ..Weather::default() });
        let mut largest = [0; 2];
        for largest in &mut largest {
            for _ in 0..half_seconds {
                for _ in 0..10 {
                    let passers =
                        (0..passers).map(|_| duel.world.spawn(&Spawn::new(), &mut Vec::new()));
                    let passers: Result<Vec<_>, _> = passers.collect();
                    duel.act(FOE).damage(1.1)?;
                    duel.act(FOE).damage(0.3)?;
                    duel.wait(3)?;
                    for passer in passers? {
                        duel.world.despawn(passer)?;
                    }
                }
                *largest = format!("{:?}", duel.link.feed).len().max(*largest);
            }
        }
        assert!(largest[1] < largest[0] * 11 / 10, "{largest:?}");

        duel.link.set_weather(Weather::steady(100));
        duel.wait(1800)?;
        let heard: Vec<_> = duel.link.heard().collect();
        assert!(missed(&duel.link.notices) > 1000);
        assert_eq!(heard.len() as u64 + missed(&duel.link.notices), duel.events.len() as u64);
        assert_eq!(heard.last().copied(), duel.events.last());
        assert_eq!(duel.link.client.actors().count(), 2);
    }
    Ok(())
}

#[test]
fn after_a_reload_on_both_sides_each_event_was_heard_or_counted_and_commands_go_on() -> Sent {
    let patched = PACK.replace("speed.base = 5", "agility.base = 3, speed.base = 5");
    let patched = rules_of(&patched)?;
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.link.set_weather(Weather { percent_lost: 100, ..Weather::default() });
    duel.wait(10)?;
    duel.act(FOE).activate("dash")?;
    duel.command(using("rest", None))?;
    duel.wait(6)?;

    duel.world.reload(&patched, &mut duel.events);
    duel.link.client.reload(&patched, &mut duel.link.notices);
    duel.link.set_weather(Weather::steady(100));
    duel.wait(240)?;

    assert_eq!(duel.shown()?.stat("agility"), Some(3.0));
    assert_eq!(duel.link.client.actor(FOE)?.stat("agility"), Some(3.0));
    assert_eq!([&duel.heard(), &duel.happened()].map(|it| count(it, "rest fired")), [1, 1]);
    let told = duel.link.heard().count() as u64 + missed(&duel.link.notices);
    assert!(missed(&duel.link.notices) > 0 && told == duel.events.len() as u64);
    Ok(())
}

#[test]
fn a_new_session_takes_every_actor_away_and_forgets_what_was_unanswered() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.command(using("dash", None))?;
    duel.link.feed = Feed::new(2);
    duel.link.feed.own(HERO);
    duel.wait(12)?;
    let comings =
        duel.link.notices.iter().filter(|it| matches!(it, Notice::Gone(_) | Notice::Appeared(_)));
    assert!(comings.cloned().eq([
        Notice::Gone(HERO),
        Notice::Gone(FOE),
        Notice::Appeared(HERO),
        Notice::Appeared(FOE)
    ]));
    assert!(duel.events.is_empty() && !duel.shown()?.has("swift"));
    Ok(())
}

#[test]
fn a_blow_on_an_owned_actor_is_heard_in_its_place_among_the_events_of_its_attacker() -> Sent {
    let mut duel = Duel::new(Weather::steady(100))?;
    duel.act(FOE).repeat("jab", HERO)?;
    duel.wait(120)?;
    duel.act(FOE).stop("jab")?;
    duel.wait(60)?;
    assert!(count(&duel.heard(), "health damaged") > 5);
    assert!(duel.link.heard().eq(&duel.events));
    Ok(())
}
