//! A save changes nothing, outlives any patch, and cannot hurt however it is damaged.

use allocation_counter::measure;
use proptest::prelude::*;
use serde_json::{Value, json};
use zoa_world::{Actor, ActorSave, ReadError, Rules, Time, World, WorldSave};

use crate::content::rules;
use crate::moves::{ACTORS, Move, moves};
use crate::play::Game;
use crate::{ADVANCE, seeded};

type Moves = [(zoa_world::ActorId, Move)];

fn played(rules: &Rules, moves: &Moves) -> Result<Game, TestCaseError> {
    Game::new(rules)?.play(moves, Time::FOREVER, ADVANCE)
}

/// Plays two games side by side, and puts one of them through `reload` after every move.
fn check_saving(
    rules: &Rules,
    moves: &Moves,
    reload: impl Fn(&mut Game) -> Result<(), TestCaseError>,
) -> Result<(), TestCaseError> {
    let (mut kept, mut saved) = (Game::new(rules)?, Game::new(rules)?);
    for step in moves.chunks(1) {
        kept = kept.play(step, Time::FOREVER, ADVANCE)?;
        saved = saved.play(step, Time::FOREVER, ADVANCE)?;
        reload(&mut saved)?;
        prop_assert!(
            kept.world.actors().map(Actor::dump).eq(saved.world.actors().map(Actor::dump)),
            "the values differ"
        );
        prop_assert_eq!(kept.world.next_due(), saved.world.next_due());
    }
    prop_assert_eq!(kept.world.checksum(), saved.world.checksum());
    prop_assert_eq!(kept, saved);
    Ok(())
}

fn through(write: fn(&WorldSave) -> Vec<u8>) -> impl Fn(&mut Game) -> Result<(), TestCaseError> {
    move |game| {
        let save = WorldSave::from_bytes(write(&game.world.save()))?;
        let (world, report) = World::load(game.world.rules(), &save, &mut game.events);
        game.world = world;
        prop_assert_eq!(report.to_string(), "");
        Ok(())
    }
}

/// Whatever it holds, reading it takes bounded memory, and what loads is a sound world.
fn check_damaged(rules: &Rules, bytes: &[u8]) -> Result<Option<ReadError>, TestCaseError> {
    let mut read = Err(ReadError::CutOff);
    let counted = measure(|| {
        read = WorldSave::from_bytes(bytes).map(|save| World::load(rules, &save, &mut Vec::new()).0)
    });
    prop_assert!(counted.bytes_max < 4 << 20, "{} bytes were allocated", counted.bytes_max);
    if let Ok(world) = &mut read {
        world.advance(Time::from_secs(3), &mut Vec::new());
        WorldSave::from_bytes(world.save().to_bytes())?;
    }
    Ok(read.err())
}

fn leaves(json: &Value, path: String) -> Vec<String> {
    match json {
        Value::Array(items) => items
            .iter()
            .zip(0..)
            .flat_map(|(it, index)| leaves(it, format!("{path}/{index}")))
            .collect(),
        Value::Object(keys) => {
            keys.iter().flat_map(|(key, it)| leaves(it, format!("{path}/{key}"))).collect()
        }
        _ => vec![path],
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn a_binary_save_after_every_move_changes_nothing(rules in rules(), moves in moves(|| -1.5..1.5)) {
        check_saving(&rules.build()?, &moves, through(WorldSave::to_bytes))?;
    }

    #[test]
    fn an_actor_goes_on_alike_on_any_clock(rules in rules(), moves in moves(|| -1.5..1.5), start in 0..3u64) {
        let (rules, start) = (rules.build()?, Time::from_secs(start));
        let mut kept = played(&rules, &moves)?.world.despawn(ACTORS[0])?;
        let (saved_at, mut expected, mut found) = (kept.now(), Vec::new(), Vec::new());
        let save = ActorSave::from_bytes(kept.save().to_bytes())?.at(start);
        let (mut loaded, report) = Actor::load(&rules, &save, &mut found);
        kept.advance(Time::from_secs(5), &mut expected);
        loaded.advance(Time::from_secs(5), &mut found);
        found.iter_mut().for_each(|event| event.at = event.at + saved_at - start);
        prop_assert_eq!((report.len(), found, loaded.dump()), (0, expected, kept.dump()));
    }

    #[test]
    fn any_save_loads_under_any_patch_and_then_fits(
        (before, after) in (rules(), rules()),
        (moves, more) in (moves(|| -1.5..1.5), moves(|| -1.5..1.5)),
    ) {
        let (mut game, patched) = (played(&before.build()?, &moves)?, after.build()?);
        game.world.reload(&patched, &mut game.events);
        let repaired = game.clone();
        through(WorldSave::to_bytes)(&mut game)?;
        prop_assert!(game == repaired, "a second load changed something");
        game.play(&more, Time::FOREVER, ADVANCE)?;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn a_json_save_keeps_every_bit_of_any_number(rules in rules(), moves in moves(|| prop::num::f64::ANY)) {
        check_saving(&rules.build()?, &moves, through(|save| save.to_json().into()))?;
    }

    #[test]
    fn a_binary_save_that_is_cut_or_changed_at_any_byte_says_so(rules in rules(), moves in moves(|| -1.5..1.5), flip in 1..=u8::MAX) {
        let rules = rules.build()?;
        let bytes = played(&rules, &moves)?.world.save().to_bytes();
        for at in 0..bytes.len() {
            prop_assert_eq!(check_damaged(&rules, &bytes[..at])?, Some(ReadError::CutOff));
            let mut changed = bytes.clone();
            changed[at] ^= flip;
            let error = check_damaged(&rules, &changed)?;
            prop_assert!(matches!(error, Some(ReadError::Damaged(_) | ReadError::WrongKind(_))), "{:?} at {}", error, at);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2, ..seeded() })]

    #[test]
    fn a_json_save_that_is_cut_or_changed_at_any_byte_loads_or_is_refused(rules in rules(), moves in moves(|| -1.5..1.5), flip in 1..8u8) {
        let rules = rules.build()?;
        let bytes = serde_json::to_vec(&played(&rules, &moves)?.world.save())?;
        for at in 0..bytes.len() {
            prop_assert_eq!(check_damaged(&rules, &bytes[..at])?, Some(ReadError::CutOff));
            let mut changed = bytes.clone();
            changed[at] ^= flip;
            check_damaged(&rules, &changed)?;
        }
    }

    #[test]
    fn a_save_in_a_games_own_postcard_loads_or_is_refused_with_any_byte_changed(rules in rules(), moves in moves(|| -1.5..1.5)) {
        let rules = rules.build()?;
        let bytes = postcard::to_allocvec(&played(&rules, &moves)?.world.save())?;
        for (at, byte) in (0..bytes.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
            let (mut changed, mut read) = (bytes.clone(), None);
            changed[at] = byte;
            prop_assert!(measure(|| read = postcard::from_bytes::<WorldSave>(&changed).ok()).bytes_max < 4 << 20);
            if let Some(save) = read {
                prop_assert_eq!(check_damaged(&rules, &save.to_bytes())?, None);
            }
        }
    }

    #[test]
    fn a_save_with_any_value_edited_to_an_extreme_loads_or_is_refused(rules in rules(), moves in moves(|| -1.5..1.5)) {
        let rules = rules.build()?;
        let json = json!(played(&rules, &moves)?.world.save());
        let extremes = [json!(0), json!(-1), json!(u32::MAX), json!(u64::MAX), json!(f64::MAX), json!(null), json!("")];
        for (path, extreme) in leaves(&json, String::new()).iter().flat_map(|path| extremes.iter().map(move |it| (path, it))) {
            let mut edited = json.clone();
            *edited.pointer_mut(path).unwrap() = extreme.clone();
            check_damaged(&rules, edited.to_string().as_bytes())?;
        }
    }
}

#[test]
fn the_save_check_catches_a_save_that_forgets_the_generators() {
    let forgetful = through(|save| {
        let mut json = json!(save);
        json["actors"][0][1]["rng"] = json!([1, 2, 3, 4]);
        json.to_string().into()
    });
    let mut runner =
        proptest::test_runner::TestRunner::new(ProptestConfig { max_shrink_iters: 0, ..seeded() });
    let verdict = runner.run(&(rules(), moves(|| -1.5..1.5)), |(rules, moves)| {
        check_saving(&rules.build()?, &moves, &forgetful)
    });
    assert!(verdict.is_err_and(|why| why.to_string().contains("left == right")
        || why.to_string().contains("the values differ")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_checksum_changes_just_when_the_save_does(rules in rules(), moves in moves(|| -1.5..1.5)) {
        let mut game = Game::new(&rules.build()?)?;
        for step in moves.chunks(1) {
            let before = game.world.clone();
            game = game.play(step, Time::FOREVER, ADVANCE)?;
            let world = &game.world;
            prop_assert_eq!(before.checksum() == world.checksum(), before.save() == world.save());
            let loaded = World::load(world.rules(), &world.save(), &mut Vec::new()).0;
            prop_assert_eq!(loaded.checksum(), world.checksum());
        }
    }
}
