//! The promises, held against random abilities and random play on a tracker.

mod common;

use common::{Game, ability};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zoa_abilities::stats::{StatModifier, Time};
use zoa_abilities::{
    AbilityCancelPolicy, AbilityCategory as Category, AbilityCost, AbilityDefinition,
    AbilityDefinitionBuilder, CancelCause, Commit, CooldownFrom, Recharge, TrackerEvent,
};

fn seconds() -> impl Strategy<Value = f64> + Clone {
    select(&[0.0, 0.0, 0.3, 0.5, 1.0, 1.7])
}

prop_compose! {
    fn builder(number: BoxedStrategy<f64>)(
        times in prop::array::uniform6(number),
        category in select(&[Category::Instant, Category::Charged, Category::Toggle, Category::Passive]),
        recharge in select(&[Recharge::Idle, Recharge::Always, Recharge::Manual]),
        cancel in any::<u8>(),
        flags in any::<[bool; 5]>(),
        held in weighted(0.4, select(&["hasted", "stunned", "stance"])),
    ) -> AbilityDefinitionBuilder {
        let mut it = ability("")
            .with_category(category)
            .with_cast_time([times[0], times[5]])
            .with_active_duration(times[1])
            .with_recovery_time(times[2])
            .with_cooldown(times[3])
            .with_charges([1, 3], times[4])
            .with_recharge(recharge)
            .with_cancel_policy(AbilityCancelPolicy::from_bits_truncate(cancel))
            .with_cost(AbilityCost::new("stamina", 7.0))
            .with_blocking_condition("cc")
            .with_cast_speed("haste")
            .with_cooldown_speed("haste");
        it.held_conditions.extend(held.map(Into::into));
        it.commit = if flags[0] { Commit::Fire } else { Commit::Activation };
        it.cooldown_from = if flags[1] { CooldownFrom::Fire } else { CooldownFrom::End };
        it.lock = flags[2].then(|| "hands".into());
        if flags[3] && times[1] > 0.0 {
            it = it.with_tick_every(0.25).with_cost(AbilityCost::per_tick("mana", 3.0));
        }
        if flags[4] { it.with_shared_cooldown("global", 0.4) } else { it }
    }
}

/// Who, which ability, which verb, and a number for it.
type Move = (u8, usize, u8, f64);

fn moves(number: impl Strategy<Value = f64>) -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..2u8, 0..3usize, 0..14u8, number), 0..40)
}

fn built(builders: &[AbilityDefinitionBuilder; 3]) -> Vec<AbilityDefinition> {
    builders
        .iter()
        .zip(["a", "b", "c"])
        .flat_map(|(it, id)| it.clone().with_id(id).build())
        .collect()
}

/// Plays in frames of this length, and checks the refusals and the waits on the way.
fn play(
    builders: &[AbilityDefinitionBuilder; 3],
    moves: &[Move],
    frame: Time,
) -> Result<Game, TestCaseError> {
    let definitions = built(builders);
    let mut game = Game::new([])?;
    for (entity, definition) in
        (0..2).flat_map(|entity| definitions.iter().map(move |it| (entity, it)))
    {
        game.tracker.grant(entity, definition, "game", &mut game.events);
    }
    for &(entity, index, verb, number) in moves {
        let Some(definition) = definitions.get(index) else { continue };
        let (id, before, span) = (&definition.id, game.clone(), Time::saturating_from_secs(number));
        let Game { tracker, pools, events } = &mut game;
        let refused = match verb {
            0..=3 => {
                let dry = tracker.check_activate(entity, id, pools);
                prop_assert_eq!(&tracker.activate(entity, id, pools, events), &dry);
                dry.is_err()
            }
            4 => tracker.release(entity, id, pools, events).is_err(),
            5 => tracker.cancel(entity, id, CancelCause::Player, events).is_err(),
            6 => tracker.reduce_cooldown(entity, id, span, events).is_err(),
            7 => tracker.revoke(entity, id, "game", events).is_err(),
            8 => {
                tracker.grant_rank(entity, definition, "game", 2, events);
                false
            }
            9 => tracker.apply(entity, "stunned", events).is_err(),
            10 => tracker
                .add_modifier(
                    entity,
                    StatModifier::flat("haste", number - 1.0).lasting(0.7),
                    events,
                )
                .is_err(),
            _ => {
                let end = tracker.now() + span.min(Time::from_secs(9));
                while tracker.now() < end {
                    let (due, raised) = (tracker.next_due().unwrap_or(Time::FOREVER), events.len());
                    tracker.advance(frame.min(end - tracker.now()), pools, events);
                    prop_assert!(events[raised..].iter().all(|event| event.at() >= due));
                }
                false
            }
        };
        prop_assert!(!refused || game == before);
    }
    Ok(game)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn frame_rate_changes_nothing(
        builders in prop::array::uniform3(builder(seconds().boxed())),
        moves in moves(seconds()),
        rate in 7..100u32,
    ) {
        let jumped = play(&builders, &moves, Time::FOREVER)?;
        prop_assert!(jumped.events.is_sorted_by_key(TrackerEvent::at));
        prop_assert_eq!(jumped, play(&builders, &moves, Time::frame(rate))?);
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_save_changes_nothing(builders in prop::array::uniform3(builder(seconds().boxed())), moves in moves(seconds())) {
        let mut kept = play(&builders, &moves, Time::FOREVER)?;
        kept.tracker.advance_entity(1, Time::from_millis(130), &mut kept.pools, &mut kept.events);
        let save: zoa_abilities::TrackerSave<u8> = serde_json::from_str(&serde_json::to_string(&kept.tracker.save())?)?;
        let save = postcard::from_bytes(&postcard::to_allocvec(&save)?)?;
        let (definitions, mut loaded) = (built(&builders), Game { tracker: Game::new([])?.tracker, ..kept.clone() });
        let repairs = loaded.tracker.load(|id| definitions.iter().find(|it| it.id == *id), &save, &mut loaded.events);
        for Game { tracker, pools, events } in [&mut kept, &mut loaded] {
            definitions.iter().for_each(|it| _ = tracker.activate(0, &it.id, pools, events));
            tracker.advance(Time::from_secs(4), pools, events);
        }
        prop_assert_eq!((repairs, loaded), (vec![], kept));
    }

    #[test]
    fn no_number_panics_and_revoking_takes_off_all_that_was_held(
        builders in prop::array::uniform3(builder(prop_oneof![9 => seconds(), 1 => prop::num::f64::ANY].boxed())),
        moves in moves(prop::num::f64::ANY),
    ) {
        let Game { mut tracker, mut pools, .. } = play(&builders, &moves, Time::FOREVER)?;
        (0..2).for_each(|entity| tracker.remove_source(entity, "game", &mut ()));
        tracker.advance(Time::FOREVER, &mut pools, &mut ());
        for stats in (0..2).filter_map(|entity| tracker.stats(entity)) {
            prop_assert_eq!((stats.value("haste"), stats.value("armor")), (Some(1.0), Some(0.0)));
        }
    }
}
