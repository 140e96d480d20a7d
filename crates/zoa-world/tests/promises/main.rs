//! The promises, held against random rules and random play between several actors.

mod actions;
mod content;
mod coverage;
mod items;
mod link;
mod mechanics;
mod moves;
mod network;
mod play;
mod replication;
mod saves;

use content::{ABILITIES, CONDITIONS, STATS, rules};
use moves::{ACTORS, Move, SOURCES, moves};
use play::{Frame, Game};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zoa_world::mechanics::{CarrierId, Mechanics};
use zoa_world::progression::Cascade;
use zoa_world::stats::{Resource, StatSheet};
use zoa_world::{ActorId, Rules, Time, World};

const ADVANCE: Frame = |world, span, events| world.advance(span, events);

fn check_frame_rates(
    rules: &Rules,
    moves: &[(ActorId, Move)],
    rate: u32,
    frame: Frame,
) -> Result<(), TestCaseError> {
    let jumped = Game::new(rules)?.play(moves, Time::FOREVER, frame)?;
    let framed = Game::new(rules)?.play(moves, Time::frame(rate), frame)?;
    prop_assert!(jumped.events.is_sorted_by_key(|event| event.at), "the events are out of order");
    prop_assert!(jumped.events == framed.events, "the events differ");
    prop_assert!(jumped.world == framed.world, "the states differ");
    Ok(())
}

fn keep_only_modifiers_that_can_come_off(mechanics: &mut Mechanics) {
    let mut carriers = std::mem::take(mechanics).carriers;
    carriers.retain(|id, _| !matches!(id, CarrierId::Always(_) | CarrierId::Ability(_)));
    for carrier in carriers.values_mut() {
        carrier.triggers.clear();
        carrier.adjusts.clear();
    }
    mechanics.carriers = carriers;
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn frame_rate_changes_nothing(rules in rules(), moves in moves(|| -1.5..1.5), rate in 7..100u32) {
        check_frame_rates(&rules.build()?, &moves, rate, ADVANCE)?;
    }

    #[test]
    fn explaining_adds_its_events_and_changes_nothing(rules in rules(), moves in moves(|| -1.5..1.5)) {
        let rules = rules.build()?;
        let silent = Game::new(&rules)?.play(&moves, Time::FOREVER, ADVANCE)?;
        let mut told = Game::new(&rules.explaining())?.play(&moves, Time::FOREVER, ADVANCE)?;
        told.events.retain(|event| event.kind.name() != "why");
        prop_assert!(told.events == silent.events, "the events differ");
        prop_assert_eq!(told.world.checksum(), silent.world.checksum());
    }

    #[test]
    fn rolling_back_to_a_clone_and_replaying_gives_the_same_checksum(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        mispredicted in moves(|| -1.5..1.5),
    ) {
        let (before, after) = moves.split_at(moves.len() / 2);
        let live = Game::new(&rules.build()?)?.play(before, Time::FOREVER, ADVANCE)?;
        let (mut point, straight) = (live.clone(), live.clone().play(after, Time::FOREVER, ADVANCE)?);
        let astray = live.clone().play(&mispredicted, Time::FOREVER, ADVANCE)?;
        // The snapshot is taken in the buffers of another.
        point.world = astray.world.clone();
        point.world.clone_from(&live.world);
        let in_steps: Frame = |world, mut span, events| while span > Time::ZERO {
            span -= world.advance_until_event(span, events);
        };
        let replayed = point.play(after, Time::FOREVER, in_steps)?;
        prop_assert_eq!(replayed.world.checksum(), straight.world.checksum());
        prop_assert_eq!(astray.world.checksum() == straight.world.checksum(), astray.world == straight.world);
        prop_assert_eq!(replayed, straight);
    }

    #[test]
    fn no_number_panics_or_loops_and_all_that_was_added_comes_off(
        mut rules in rules(),
        moves in moves(|| prop::num::f64::ANY),
    ) {
        // Or taking things off could put others on.
        rules.resource_wiring.clear();
        rules.condition_wiring.clear();
        keep_only_modifiers_that_can_come_off(&mut rules.mechanics);
        let rules = rules.build()?;
        let Game { mut world, mut events, .. } = Game::new(&rules)?.play(&moves, Time::FOREVER, ADVANCE)?;
        for id in world.save().actors() {
            let mut actor = world.act(id, &mut events);
            ABILITIES.into_iter().try_for_each(|ability| actor.stop(ability))?;
            for place in items::places() {
                // An empty place is refused.
                _ = actor.unequip(place);
            }
            actor.respec("tree", Cascade::Yes)?;
            actor.set_xp("t", 0)?;
            STATS.into_iter().try_for_each(|stat| actor.set_bounds(stat, ..))?;
            SOURCES.into_iter().try_for_each(|source| actor.remove_source(source))?;
            CONDITIONS.into_iter().try_for_each(|condition| actor.dispel(condition, None).map(drop))?;
        }
        world.advance(Time::FOREVER, &mut events);
        let mut fresh = StatSheet::from_schema(rules.stats());
        fresh.set_base("armor", world.actor(ACTORS[0])?.stats().base("armor").unwrap())?;
        prop_assert!(world.actors().take(ACTORS.len()).all(|actor| STATS.iter().all(|stat| actor.stat(stat) == fresh.value(stat))));
    }
}

#[test]
fn the_frame_rate_check_catches_a_rule_that_runs_once_a_frame() {
    let rules = Rules::builder()
        .resource("health", Resource::new(50.0))
        .resource("mana", Resource::new(1.0))
        .unit("u", Default::default(), Default::default());
    let rules = STATS[..3].iter().fold(rules, |rules, stat| rules.stat(*stat, 1.0));
    let rules = ABILITIES.iter().fold(rules, |rules, id| {
        rules.ability(zoa_world::abilities::AbilityDefinition::builder(*id))
    });
    let (rules, second) = (rules.build().unwrap(), [(ACTORS[0], Move::Wait(Time::from_secs(1)))]);
    // The usual mistake: it is right on average, and its rounding differs with the frame.
    let drain_each_frame: Frame = |world: &mut World, span, events| {
        world.advance(span, events);
        _ = world.act(ACTORS[0], events).spend("health", 7.0 * span.as_secs());
    };
    assert!(check_frame_rates(&rules, &second, 60, ADVANCE).is_ok());
    let verdict = check_frame_rates(&rules, &second, 60, drain_each_frame);
    assert!(verdict.is_err_and(|why| why.to_string().contains("the states differ")));
}
