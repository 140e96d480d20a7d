//! The promises, held against random play on one sheet.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zoa_stats::{
    Emptied, Faults, OnMaxChange, Resource, Stat, StatBlock, StatModifier as M, StatSchema,
    StatSheet, Time,
};

const STATS: [&str; 4] = ["power", "max_mana", "mana_regen", "loose"];

#[derive(Debug, Clone)]
enum Move {
    Modify(M),
    RemoveSource(&'static str),
    Spend(f64),
    Restore(f64),
    Wait(Time),
}

fn sheet(policy: OnMaxChange) -> Result<StatSheet, Faults> {
    let mana = Resource::new(40.0).with_regen(1.7).with_regen_delay(0.3).with_on_max_change(policy);
    let schema = StatSchema::builder()
        .stat("power", Stat::new(3.3).with_min(-50.0))
        .stat("max_mana", Stat::default().derived_from("power", 0.7))
        .resource("mana", mana);
    Ok(StatSheet::from_schema(&schema.build()?))
}

fn policy() -> impl Strategy<Value = OnMaxChange> {
    prop::sample::select(&[OnMaxChange::Clamp, OnMaxChange::Ratio, OnMaxChange::Shift])
}

fn modifier(number: impl Strategy<Value = f64>) -> impl Strategy<Value = M> {
    let source = prop::sample::select(&["ring", "aura"]);
    let seconds = prop::option::of(0.0..3.0);
    (prop::sample::select(&STATS), 0..6, number, -1..2, source, seconds).prop_map(
        |(stat, kind, number, order, source, seconds)| {
            let modifier = match kind {
                0 => M::flat(stat, number * 10.0),
                1 => M::flat(stat, number).in_group("g"),
                2 => M::percent(stat, number),
                3 => M::more(stat, number),
                4 => M::step(stat, number, 1.1),
                _ => M::set(stat, number * 10.0),
            };
            seconds.into_iter().fold(modifier.at_order(order).with_source(source), M::lasting)
        },
    )
}

fn moves<N: Strategy<Value = f64> + Clone + 'static>(
    number: N,
) -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        3 => modifier(number.clone()).prop_map(Move::Modify),
        1 => prop::sample::select(&["ring", "aura"]).prop_map(Move::RemoveSource),
        1 => number.clone().prop_map(|number| Move::Spend(number * 20.0)),
        1 => number.prop_map(|number| Move::Restore(number * 20.0)),
        3 => (0..2_000_000_000u64).prop_map(|units| Move::Wait(Time::from_units(units))),
    ];
    prop::collection::vec(one, 0..30)
}

/// Plays the moves in frames of this length, and checks each refusal on the way.
fn play(sheet: &mut StatSheet, moves: &[Move], frame: Time) -> Vec<Emptied> {
    let mut events = Vec::new();
    for step in moves {
        let before = (sheet.clone(), events.len());
        let refused = match step.clone() {
            Move::Modify(modifier) => sheet.add_modifier(modifier).is_err(),
            Move::Restore(amount) => sheet.restore("mana", amount, &mut events).is_err(),
            Move::Spend(amount) => {
                let dry = sheet.check_spend("mana", amount).is_err();
                assert_eq!(sheet.spend("mana", amount, &mut events).is_err(), dry);
                dry
            }
            Move::RemoveSource(source) => sheet.remove_source(source) == 0,
            Move::Wait(span) => {
                let end = sheet.now() + span;
                while sheet.now() < end {
                    sheet.advance(frame.min(end - sheet.now()), &mut events);
                }
                false
            }
        };
        if refused {
            assert_eq!((&*sheet, events.len()), (&before.0, before.1));
        }
    }
    events
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn frame_rate_changes_nothing(policy in policy(), moves in moves(-2.0..2.0), rate in 7..200u32) {
        let (mut jumped, mut framed) = (sheet(policy)?, sheet(policy)?);
        let events = play(&mut jumped, &moves, Time::FOREVER);
        prop_assert!(events.is_sorted_by_key(|event| event.at));
        prop_assert_eq!(events, play(&mut framed, &moves, Time::frame(rate)));
        prop_assert_eq!(jumped, framed);
    }

    #[test]
    fn a_save_changes_nothing(policy in policy(), before in moves(-2.0..2.0), after in moves(-2.0..2.0)) {
        let (mut kept, mut loaded) = (sheet(policy)?, sheet(policy)?);
        play(&mut kept, &before, Time::FOREVER);
        let saved_at = kept.now();
        prop_assert!(loaded.load(&kept.save()).is_empty() || kept.next_due() == Some(saved_at));
        let times = |events: Vec<Emptied>, start| events.iter().map(|event| event.at - start).collect::<Vec<_>>();
        prop_assert_eq!(
            times(play(&mut kept, &after, Time::FOREVER), saved_at),
            times(play(&mut loaded, &after, Time::FOREVER), Time::ZERO)
        );
        prop_assert!(kept.stats().eq(loaded.stats()) && kept.resources().eq(loaded.resources()));
    }

    #[test]
    fn removing_what_was_added_restores_the_exact_values(
        moves in moves(-2.0..2.0),
        added in prop::collection::vec(modifier(-1e9..1e9), 1..8),
    ) {
        let mut sheet = sheet(OnMaxChange::Clamp)?;
        play(&mut sheet, &moves, Time::FOREVER);
        let before = sheet.clone();
        let handles: Result<Vec<_>, _> = added.into_iter().map(|it| sheet.add_modifier(it)).collect();
        for handle in handles? {
            prop_assert!(sheet.remove_modifier(handle).is_some());
        }
        prop_assert!(sheet.stats().eq(before.stats()));
    }

    #[test]
    fn sheet_block_and_explanation_agree_bit_for_bit(moves in moves(-2.0..2.0)) {
        let mut sheet = sheet(OnMaxChange::Clamp)?;
        play(&mut sheet, &moves, Time::FOREVER);
        for (stat, value) in sheet.stats() {
            let explanation = sheet.explain(stat).unwrap();
            prop_assert_eq!(explanation.value.to_bits(), value.to_bits());
            prop_assert_eq!(explanation.lines.last().unwrap().value.to_bits(), value.to_bits());
        }
        let loose = StatBlock::new().evaluate("loose", sheet.modifiers("loose"));
        prop_assert_eq!(loose.to_bits(), sheet.value("loose").unwrap_or(0.0).to_bits());
    }

    #[test]
    fn no_number_panics_or_poisons_a_value(policy in policy(), moves in moves(prop::num::f64::ANY)) {
        let mut sheet = sheet(policy)?;
        play(&mut sheet, &moves, Time::FOREVER);
        sheet.advance(Time::FOREVER, &mut ());
        let mana = sheet.resource("mana").unwrap();
        prop_assert!(sheet.stats().all(|(_, value)| value.is_finite()));
        prop_assert!((0.0..=mana.max).contains(&mana.value));
    }

    #[test]
    fn nothing_happens_before_the_next_due_time(moves in moves(-2.0..2.0)) {
        let mut sheet = sheet(OnMaxChange::Clamp)?;
        play(&mut sheet, &moves, Time::FOREVER);
        sheet.advance(Time::ZERO, &mut ());
        let (due, revision, mut events) = (sheet.next_due(), sheet.revision(), Vec::new());
        sheet.advance(due.unwrap_or(Time::LIMIT) - sheet.now() - Time::from_units(1), &mut events);
        prop_assert_eq!((sheet.next_due(), sheet.revision(), events), (due, revision, vec![]));
    }
}
