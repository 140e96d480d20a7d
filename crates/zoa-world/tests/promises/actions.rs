//! What makes one action, and calls and events as data.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zoa_world::{Actor, ActorId, Command, Event, Hit, Rules, Time, World};

use crate::content::rules;
use crate::moves::{ACTORS, Move, command, hit, moves};
use crate::play::{Game, SEED, fighter};
use crate::{ADVANCE, seeded};

const HERO: ActorId = ACTORS[0];

fn played(rules: &Rules, moves: &[(ActorId, Move)]) -> Result<Game, TestCaseError> {
    Game::new(rules)?.play(moves, Time::FOREVER, ADVANCE)
}

fn then(game: &Game, step: Move) -> Result<Game, TestCaseError> {
    game.clone().play(&[(HERO, step)], Time::FOREVER, ADVANCE)
}

/// The value, after it has been through JSON and after it has been through `postcard`.
fn stored<T: Serialize + DeserializeOwned>(value: &T) -> Result<[T; 2], TestCaseError> {
    let json = serde_json::from_str(&serde_json::to_string(value)?)?;
    Ok([json, postcard::from_bytes(&postcard::to_allocvec(value)?)?])
}

/// A hit for each of its damage, its restoring and its conditions.
fn parts(hit: &Hit) -> [Hit; 3] {
    let [mut damage, mut restore, mut conditions] = [hit.clone(), hit.clone(), hit.clone()];
    restore.damage = None;
    conditions.damage = None;
    damage.restore.clear();
    conditions.restore.clear();
    damage.conditions.clear();
    restore.conditions.clear();
    [damage, restore, conditions]
}

fn receiving(hit: Hit) -> Command {
    Command::Receive(Box::new(hit))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn a_call_that_is_together_with_no_other_is_just_that_call(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        commands in prop::collection::vec(command(|| -1.5..1.5), 8),
    ) {
        let mut game = played(&rules.build()?, &moves)?;
        // A hit is several actions by itself.
        for command in commands.into_iter().filter(|it| !matches!(it, Command::Receive(_))) {
            let batch = then(&game, Move::Together(vec![command.clone()]))?;
            game = then(&game, Move::Call(command))?;
            prop_assert_eq!(&batch, &game);
        }
    }

    #[test]
    fn batches_inside_a_batch_are_one_action(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        commands in prop::collection::vec(command(|| -1.5..1.5), 6),
    ) {
        let mut nested = played(&rules.build()?, &moves)?;
        let flat = then(&nested, Move::Together(commands.clone()))?;
        nested.world.act(HERO, &mut nested.events).together(|actor| {
            for pair in commands.chunks(2) {
                actor.together(|actor| {
                    for command in pair {
                        // The flat batch goes on past a refusal too.
                        _ = actor.perform(command);
                    }
                    Ok(())
                })?;
            }
            Ok(())
        })?;
        prop_assert_eq!(nested, flat);
    }

    #[test]
    fn within_a_batch_a_hit_is_its_three_parts_in_order(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        hit in hit(|| -1.5..1.5),
    ) {
        let game = played(&rules.build()?, &moves)?;
        let in_parts = then(&game, Move::Together(parts(&hit).map(receiving).into()))?;
        prop_assert_eq!(then(&game, Move::Together(vec![receiving(hit)]))?, in_parts);
    }

    #[test]
    fn an_actor_that_stands_alone_does_just_what_it_would_in_a_world(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
    ) {
        let rules = rules.build()?;
        let (mut world, mut expected, mut found) = (World::new(&rules, SEED), Vec::new(), Vec::new());
        world.spawn(&fighter(), &mut expected)?;
        let mut alone = Actor::spawn(&rules, HERO, &fighter().with_seed(SEED), &mut found)?;
        for (_, step) in moves {
            let commands = match step {
                Move::Call(command) => vec![command],
                Move::Together(commands) => commands,
                Move::Wait(span) => {
                    world.advance(span, &mut expected);
                    alone.advance(span, &mut found);
                    continue;
                }
                _ => continue,
            };
            let [in_world, by_itself] = [world.act(HERO, &mut expected), alone.act(&mut found)].map(|mut actor| {
                match commands.as_slice() {
                    [only] => actor.perform(only).map(|reply| vec![reply]),
                    several => actor.together(|actor| several.iter().map(|it| actor.perform(it)).collect()),
                }
            });
            prop_assert_eq!(by_itself, in_world);
        }
        prop_assert_eq!(found, expected);
        prop_assert_eq!(&alone, world.actor(HERO)?);
    }

    #[test]
    fn the_rules_never_read_or_change_what_the_buffer_holds(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        command in command(|| -1.5..1.5),
    ) {
        let game = played(&rules.build()?, &moves)?;
        let emptied = then(&Game { events: Vec::new(), ..game.clone() }, Move::Call(command.clone()))?;
        let kept = then(&game, Move::Call(command))?;
        prop_assert_eq!(kept.events, [game.events, emptied.events].concat());
        prop_assert_eq!(kept.world, emptied.world);
    }

    #[test]
    fn commands_and_events_come_back_equal_from_json_and_from_postcard(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        commands in prop::collection::vec(command(|| -1.5..1.5), 20),
    ) {
        let events = played(&rules.build()?, &moves)?.events;
        prop_assert_eq!(stored(&events)?, [events.clone(), events]);
        prop_assert_eq!(stored(&commands)?, [commands.clone(), commands]);
    }
}

#[test]
fn the_random_batches_and_hits_set_off_every_kind_of_work() -> Result<(), TestCaseError> {
    let seen = RefCell::new(BTreeSet::new());
    let mut runner = TestRunner::new(ProptestConfig { cases: 128, ..seeded() });
    let verdict = runner.run(&(rules(), moves(|| -1.5..1.5)), |(rules, moves)| {
        let mut game = Game::new(&rules.build()?)?;
        for step in moves.chunks(1) {
            let raised = game.events.len();
            game = game.play(step, Time::FOREVER, ADVANCE)?;
            let how = match &step[0].1 {
                Move::Together(_) => "together",
                Move::Call(Command::Receive(_)) => "receive",
                Move::Deliver => "deliver",
                _ => continue,
            };
            let kinds = game.events[raised..].iter().map(|event: &Event| (how, event.kind.name()));
            seen.borrow_mut().extend(kinds);
        }
        Ok(())
    });
    prop_assert!(verdict.is_ok(), "{verdict:?}");
    let seen = seen.into_inner();
    for how in ["together", "receive"] {
        for kind in ["damaged", "restored", "applied", "ticked", "emptied", "cancelled"] {
            prop_assert!(seen.contains(&(how, kind)), "no {how} raised `{kind}`");
        }
    }
    prop_assert!(seen.contains(&("deliver", "damaged")), "no manual hit was delivered");
    Ok(())
}
