//! What makes one action, and calls and events as data.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use zoa_world::{Actor, ActorId, Command, Delivery, Event, Hit, Rules, Time, World};

use crate::content::{ABILITIES, plain_rules, rules, rules_in_parts};
use crate::mechanics;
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

/// Each row is for its owner there and then, or for its owner's enemies.
fn without_hits_on_oneself(mut written: Value) -> Value {
    match &mut written {
        Value::Array(items) => {
            *items = items.drain(..).map(without_hits_on_oneself).collect();
        }
        Value::Object(keys) => {
            keys.remove("cast");
            for (key, value) in keys {
                *value = match key.as_str() {
                    "to" if value != "self" => "enemies".into(),
                    _ => without_hits_on_oneself(value.take()),
                };
            }
        }
        _ => {}
    }
    written
}

/// A hit counts what its first cause has made, and a lone actor knows only of the hit's own line.
fn without_tallies(events: Value) -> Value {
    match events {
        Value::Array(items) => items.into_iter().map(without_tallies).collect(),
        Value::Object(mut keys) => {
            keys.remove("made");
            keys.into_iter().map(|(key, value)| (key, without_tallies(value))).collect()
        }
        other => other,
    }
}

fn is_order(command: &Command) -> bool {
    matches!(command, Command::Queue { .. } | Command::Repeat { .. })
}

/// What a game without a `World` does: it delivers each direct hit, oldest first. An actor's id is its
/// position. It gives the other events.
fn perform_among(actors: &mut Vec<Actor>, command: Command) -> Vec<Event> {
    let (mut waiting, mut told) = (VecDeque::from([(HERO, command)]), Vec::new());
    while let Some((id, command)) = waiting.pop_front() {
        let (position, mut events) = (id.0 as usize, Vec::new());
        if position >= actors.len() {
            continue;
        }
        let mut actor = actors.remove(position);
        _ = actor.act_among(&actors.as_slice(), &mut events).perform(&command);
        actors.insert(position, actor);
        for event in events {
            match event.hit().filter(|hit| hit.delivery == Delivery::Direct) {
                Some(hit) => waiting.extend(hit.target.map(|to| (to, receiving(hit.clone())))),
                None => told.push(event),
            }
        }
    }
    told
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
        // Triggers would hear three hits in place of one.
        rules in plain_rules(),
        moves in moves(|| -1.5..1.5),
        hit in hit(|| -1.5..1.5),
    ) {
        let game = played(&rules.build()?, &moves)?;
        let in_parts = then(&game, Move::Together(parts(&hit).map(receiving).into()))?;
        prop_assert_eq!(then(&game, Move::Together(vec![receiving(hit)]))?, in_parts);
    }

    #[test]
    fn actors_that_stand_alone_and_are_handed_each_others_hits_end_as_they_would_in_a_world(
        (plain, written) in rules_in_parts(),
        moves in moves(|| -1.5..1.5),
        commands in prop::collection::vec(command(|| -1.5..1.5), 12),
    ) {
        // A lone actor lands a hit on itself at once, where a world puts it behind the others.
        let rules = written.map(without_hits_on_oneself).iter().fold(plain, mechanics::add);
        let mut game = played(&rules.build()?, &moves)?;
        // A world tries orders only once every hit has landed, which a lone actor cannot know.
        for (id, ability) in ACTORS.into_iter().flat_map(|id| ABILITIES.map(|it| (id, it))) {
            game.world.act(id, &mut game.events).stop(ability)?;
        }
        let bystanders: Vec<_> = game.world.actors().map(Actor::id).filter(|id| !ACTORS.contains(id)).collect();
        for id in bystanders {
            game.world.despawn(id)?;
        }
        let is_on_oneself = |it: &Command| matches!(it, Command::Activate { target: None | Some(HERO), .. });
        for command in commands.into_iter().filter(|it| !is_order(it) && !is_on_oneself(it)) {
            let mut alone = ACTORS.iter().map(|id| game.world.actor(*id).cloned()).collect::<Result<Vec<_>, _>>()?;
            let found = perform_among(&mut alone, command.clone());
            game.events.clear();
            game = then(&game, Move::Call(command))?;
            let [found, expected] = [&found, &game.events].map(serde_json::to_value);
            prop_assert_eq!(without_tallies(found?), without_tallies(expected?));
            for actor in &alone {
                prop_assert_eq!(actor.dump(), game.world.actor(actor.id())?.dump());
            }
        }
    }

    #[test]
    fn an_actor_that_stands_alone_does_just_what_it_would_in_a_world(
        rules in plain_rules(),
        moves in moves(|| -1.5..1.5),
    ) {
        let rules = rules.build()?;
        let (mut world, mut expected, mut found) = (World::new(&rules, SEED), Vec::new(), Vec::new());
        world.spawn(&fighter(), &mut expected)?;
        let mut alone = Actor::spawn(&rules, HERO, &fighter().with_seed(SEED), &mut found)?;
        for (_, step) in moves {
            let commands = match step {
                // A world knows that the other targets do not exist.
                Move::Call(command) if !is_order(&command) => vec![command],
                Move::Together(commands) if !commands.iter().any(is_order) => commands,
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
