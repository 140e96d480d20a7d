//! A client under random rules, over a link that loses, repeats, reorders and delays.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use zoa_world::mechanics::CarrierId;
use zoa_world::{Actor, ActorId, Detail, Event, EventKind, Feed, Notice, Replica, Rules, Time};

use crate::content::{ABILITIES, rules};
use crate::link::{Link, Weather};
use crate::moves::{ACTORS, Move, moves};
use crate::play::Game;
use crate::replication::{in_sight, view};
use crate::{ADVANCE, seeded};

const TICK: Time = Time::frame(20);

fn failed(error: impl ToString) -> TestCaseError {
    TestCaseError::fail(error.to_string())
}

fn bad_link(rules: &Rules, size: Option<usize>, seed: u64) -> Result<Link, TestCaseError> {
    let feed = Feed::new(1).with_event_backlog(usize::MAX);
    let feed = match size {
        Some(size) => feed.with_packet_size(size)?,
        None => feed,
    };
    let jitter = Time::from_millis(200);
    let weather =
        Weather { jitter, percent_lost: 30, percent_repeated: 30, ..Weather::steady(100) };
    Ok(Link::new(rules, feed, weather, seed))
}

fn sizes() -> impl Strategy<Value = Option<usize>> {
    select(&[None, Some(200), Some(1200)])
}

/// The world stands still for it. Says whether the server had anything to send.
fn exchange(
    link: &mut Link,
    game: &mut Game,
    sight: u32,
    told: &mut usize,
) -> Result<bool, TestCaseError> {
    link.now += TICK;
    link.client_receives(Time::ZERO).map_err(failed)?;
    link.client_sends();
    link.server_receives().map_err(failed)?;
    game.world.serve(Time::ZERO, [&mut link.feed], &mut game.events);
    let events = &game.events[std::mem::replace(told, game.events.len())..];
    Ok(link.server_sends(&game.world, in_sight(&game.world, sight).map(Actor::id), events))
}

/// Until both ends have been silent for longer than any packet takes.
fn flush(link: &mut Link, game: &mut Game, told: &mut usize) -> Result<(), TestCaseError> {
    let mut quiet = 0;
    for _ in 0..20_000 {
        let has_sent = exchange(link, game, u32::MAX, told)?;
        quiet = if has_sent || link.client.packet().is_some() { 0 } else { quiet + 1 };
        if quiet > 10 {
            return Ok(());
        }
    }
    Err(failed("the link never falls silent"))
}

/// A client gets no hit's rows, which would give away its rolls.
fn is_same_but_for_rows(heard: &Event, happened: &Event) -> bool {
    let (EventKind::Hit(a), EventKind::Hit(b)) = (&heard.kind, &happened.kind) else {
        return heard == happened;
    };
    (heard.at, heard.actor) == (happened.at, happened.actor)
        && (a.attacker, &a.ability, a.target) == (b.attacker, &b.ability, b.target)
        && (a.delivery, &a.damage) == (b.delivery, &b.damage)
        && (&a.restore, &a.conditions) == (&b.restore, &b.conditions)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn a_client_ends_with_the_servers_values_and_hears_each_event_once_and_in_order(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        size in sizes(),
        seed in any::<u64>(),
    ) {
        let rules = rules.build()?;
        let (mut game, mut link, mut told) = (Game::new(&rules)?, bad_link(&rules, size, seed)?, 0);
        let mut states = BTreeSet::new();
        let state_of = |actor: &Actor| format!("{:?}", (actor.id(), actor.dump().stats, actor.next_due()));
        for step in moves.chunks(1) {
            game = game.play(step, Time::FOREVER, ADVANCE)?;
            states.extend(game.world.actors().map(state_of));
            exchange(&mut link, &mut game, u32::MAX, &mut told)?;
            prop_assert!(link.client.actors().all(|actor| states.contains(&state_of(actor))), "an actor is torn");
        }
        flush(&mut link, &mut game, &mut told)?;

        prop_assert_eq!(view(link.client.actors()), view(game.world.actors()));
        prop_assert_eq!(link.heard().count(), game.events.len());
        for (heard, happened) in link.heard().zip(&game.events) {
            prop_assert!(is_same_but_for_rows(heard, happened), "{heard:?} for {happened:?}");
        }
        prop_assert!(link.down.largest <= size.unwrap_or(usize::MAX));
    }

    #[test]
    fn an_owner_ends_with_the_servers_values_and_each_event_that_it_heard_happened_or_was_undone(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        sights in prop::collection::vec(any::<u32>(), 60),
        size in sizes(),
        seed in any::<u64>(),
    ) {
        let rules = rules.build()?;
        let (mut game, mut link, mut told) = (Game::new(&rules)?, bad_link(&rules, size, seed)?, 0);
        link.feed.own(ACTORS[0]);
        for (step, sight) in moves.chunks(1).zip(sights) {
            match &step[0] {
                (ActorId(0), Move::Call(command)) if command.is_players() => {
                    _ = link.client.command(ACTORS[0], command.clone(), &mut link.notices);
                }
                (_, Move::Wait(span)) => {
                    link.client.advance(*span, &mut link.notices);
                    game = game.play(step, Time::FOREVER, ADVANCE)?;
                }
                _ => game = game.play(step, Time::FOREVER, ADVANCE)?,
            }
            exchange(&mut link, &mut game, sight, &mut told)?;
        }
        flush(&mut link, &mut game, &mut told)?;
        // The server catches up with the prediction, and then has the last word.
        game.world.advance(Time::from_secs(30), &mut game.events);
        game.world.act(ACTORS[0], &mut game.events).leave_team()?;
        flush(&mut link, &mut game, &mut told)?;
        prop_assert_eq!(link.client.now(), game.world.now());
        prop_assert_eq!(view(link.client.actors()), view(game.world.actors()));

        // Nothing that it has predicted can still come true after this.
        game.world.despawn(ACTORS[0])?;
        flush(&mut link, &mut game, &mut told)?;
        let short = |event: &Event| (event.kind.name(), event.kind.id().to_owned());
        let mut heard: Vec<_> = link.heard().filter(|it| it.actor == ACTORS[0]).map(short).collect();
        let happened = game.events.iter().filter(|it| it.actor == ACTORS[0]);
        let undone = link.notices.iter().filter_map(|it| if let Notice::Undone(it) = it { Some(it) } else { None });
        let mut expected: Vec<_> = happened.chain(undone).map(short).collect();
        heard.sort();
        expected.sort();
        prop_assert_eq!(heard, expected);
    }

    #[test]
    fn whatever_is_held_back_stats_pools_and_conditions_are_the_servers_bit_for_bit(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        held_back in subsequence(Detail::ALL, 1..=4),
    ) {
        let rules = rules.build()?;
        let (mut game, mut replica) = (Game::new(&rules)?, Replica::new(&rules));
        let mut feed = Feed::new(1).holding_back(&held_back);
        for step in moves.chunks(1) {
            game = game.play(step, Time::FOREVER, ADVANCE)?;
            let delta = feed.delta(&game.world, ACTORS);
            feed.acknowledge(replica.apply(&delta)?);
            for (shown, real) in replica.actors().zip(game.world.actors()) {
                let bits = |actor: &Actor| actor.stats().stats().map(|(_, it)| it.to_bits()).collect::<Vec<_>>();
                prop_assert_eq!(bits(shown), bits(real));
                prop_assert!(shown.stats().resources().eq(real.stats().resources()));
                prop_assert_eq!(shown.dump().conditions, real.dump().conditions);
                for ability in ABILITIES {
                    let in_use = |actor: &Actor| {
                        let ability = actor.ability(ability).filter(|it| it.phase().is_busy())?;
                        Some((ability.phase(), ability.time_left()))
                    };
                    prop_assert_eq!(in_use(shown), in_use(real));
                    // These may be off, but must not panic.
                    _ = (shown.tooltip(CarrierId::Ability(ability.into())), shown.check_activate(ability));
                }
            }
        }
    }
}
