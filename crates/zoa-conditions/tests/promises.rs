//! The promises, held against random catalogs and random play on one set.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zoa_conditions::stats::{Stat, StatModifier, StatModifierSource, StatSheet, Time};
use zoa_conditions::{
    Application, ConditionCatalog, ConditionDefinition, ConditionEvent, ConditionSet, Diminishing,
    Expire, Instances, Reapply,
};

const IDS: [&str; 4] = ["a", "b", "c", "d"];
/// A condition that does nothing, and only makes the list long.
const INERT: &str = "inert";

fn tenths(range: std::ops::Range<u32>) -> impl Strategy<Value = f64> {
    range.prop_map(|tenths| f64::from(tenths) / 10.0)
}

prop_compose! {
    fn definition()(
        times in (weighted(0.8, tenths(1..30)), weighted(0.5, tenths(1..10))),
        instances in select(&[Instances::One, Instances::PerSource, Instances::Separate]),
        reapply in select(&[Reapply::Reset, Reapply::Keep, Reapply::Extend, Reapply::Pandemic]),
        max_stacks in 1..4u32,
        flags in any::<[bool; 7]>(),
        names in prop::array::uniform3(weighted(0.25, select(&IDS))),
    ) -> ConditionDefinition {
        let mut it = ConditionDefinition::endless().with_modifier(StatModifier::more("power", -0.13));
        (it.duration, it.tick_every) = times;
        (it.instances, it.reapply, it.max_stacks) = (instances, reapply, max_stacks);
        (it.tick_on_apply, it.partial_tick) = (flags[0], flags[1]);
        it.expire = if flags[2] { Expire::OneStack } else { Expire::All };
        it.group = flags[3].then(|| "g".into());
        it.diminishing = flags[4].then(|| "cc".into());
        it.duration_stat = flags[5].then(|| "power".into());
        it.absorb = flags[6].then_some(1.5);
        [it.immune_to, it.removes, it.suppressed_by] = names.map(|name| name.into_iter().map(Into::into).collect());
        it
    }
}

#[derive(Debug, Clone)]
enum Move {
    Apply(Application),
    Dispel(&'static str),
    Extend(&'static str, f64),
    Absorb(f64),
    Wait(f64),
}

fn moves<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> impl Strategy<Value = Vec<Move>> {
    let application =
        (select(&IDS), select(&["x", "y"]), 0..4u32, number(), weighted(0.2, number()));
    let one = prop_oneof![
        5 => application.prop_map(|(id, source, stacks, magnitude, duration)| {
            let mut it = Application::new(id).with_source(source).with_stacks(stacks).with_magnitude(magnitude);
            it.duration = duration;
            Move::Apply(it)
        }),
        1 => select(&IDS).prop_map(Move::Dispel),
        1 => (select(&IDS), number()).prop_map(|(id, seconds)| Move::Extend(id, seconds - 1.5)),
        1 => number().prop_map(Move::Absorb),
        3 => tenths(1..30).prop_map(Move::Wait),
    ];
    prop::collection::vec(one, 0..30)
}

type State = (ConditionSet, StatSheet, Vec<ConditionEvent>);

/// Plays in frames of this length, and checks the refusals, the totals and the waits on the way.
fn play(
    definitions: &[ConditionDefinition; 4],
    moves: &[Move],
    frame: Time,
) -> Result<State, TestCaseError> {
    let inert = ConditionDefinition::endless().with_instances(Instances::Separate);
    let mut builder = ConditionCatalog::builder()
        .diminishing("cc", Diminishing::new([1.0, 0.5], 1.0))
        .condition(INERT, inert.with_max_stacks(1000));
    for (id, definition) in IDS.into_iter().zip(definitions.clone()) {
        builder = builder
            .condition(id, if id == "a" { definition.with_overflow("b") } else { definition });
    }
    let (mut set, mut stats, mut events) =
        (ConditionSet::new(&builder.build()?), StatSheet::new(), vec![]);
    stats.declare("power", 1.1)?;
    for step in moves {
        match step.clone() {
            Move::Apply(application) => {
                let before = (set.clone(), stats.clone(), events.len());
                let dry =
                    set.check_apply(application.clone(), &stats).map_err(|why| why.to_string());
                let real =
                    set.apply(application, &mut stats, &mut events).map_err(|why| why.to_string());
                prop_assert!(real.is_ok() || before == (set.clone(), stats.clone(), events.len()));
                prop_assert_eq!(dry, real);
            }
            Move::Dispel(name) => _ = set.dispel(name, Some(1), &mut stats, &mut events),
            Move::Extend(name, seconds) => set.extend(name, seconds, &mut stats, &mut events),
            Move::Absorb(damage) => {
                prop_assert!(set.absorb(damage, &mut stats, &mut events).is_finite())
            }
            Move::Wait(seconds) => {
                let end = set.now() + Time::try_from_secs(seconds)?;
                while set.now() < end {
                    let (due, raised) = (set.next_due().unwrap_or(Time::FOREVER), events.len());
                    set.advance(frame.min(end - set.now()), &mut stats, &mut events);
                    prop_assert!(events[raised..].iter().all(|event| event.at >= due));
                }
            }
        }
        let mut modifiers = Vec::new();
        set.stat_modifiers(&mut modifiers);
        prop_assert_eq!(stats.value("power"), Some(Stat::new(1.1).resolve(&modifiers)));
    }
    Ok((set, stats, events))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn frame_rate_changes_nothing(
        definitions in prop::array::uniform4(definition()),
        moves in moves(|| tenths(0..30)),
        rate in 7..100u32,
    ) {
        let jumped = play(&definitions, &moves, Time::FOREVER)?;
        prop_assert!(jumped.2.is_sorted_by_key(|event| event.at));
        prop_assert_eq!(jumped, play(&definitions, &moves, Time::frame(rate))?);
    }

    #[test]
    fn a_long_list_of_instances_does_just_what_a_short_one_does(
        definitions in prop::array::uniform4(definition()),
        parts in prop::array::uniform4(moves(|| tenths(0..30))),
    ) {
        // Both make as many inert instances, so that the ids of the others agree.
        let with = |padding: Vec<Move>| {
            let moves: Vec<_> = parts.iter().flat_map(|part| [&padding[..], part].concat()).collect();
            let (set, stats, mut events) = play(&definitions, &moves, Time::FOREVER)?;
            events.retain(|event| event.condition != INERT);
            let answers = IDS.map(|id| (set.has(id), set.stacks(id)));
            Ok::<_, TestCaseError>((events, answers, stats.value("power"), set.next_due()))
        };
        let (put_on, take_off) = (Move::Apply(INERT.into()), Move::Dispel(INERT));
        let short = with((0..20).flat_map(|_| [put_on.clone(), take_off.clone()]).collect())?;
        let long = with([vec![put_on; 20], vec![take_off; 12]].concat())?;
        prop_assert_eq!(short, long);
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_save_changes_nothing(definitions in prop::array::uniform4(definition()), moves in moves(|| tenths(0..30))) {
        let mut kept = play(&definitions, &moves, Time::FOREVER)?;
        let save: zoa_conditions::ConditionSave = serde_json::from_str(&serde_json::to_string(&kept.0.save())?)?;
        let save = postcard::from_bytes(&postcard::to_allocvec(&save)?)?;
        let (mut stats, mut events) = (StatSheet::from_schema(kept.1.schema()), kept.2.clone());
        let (set, repairs) = ConditionSet::load(kept.0.catalog(), &save, kept.0.now(), &mut stats, &mut events);
        let mut loaded = (set, stats, events);
        for (set, stats, events) in [&mut kept, &mut loaded] {
            IDS.into_iter().for_each(|id| _ = set.apply(id, stats, events));
            set.advance(Time::from_secs(4), stats, events);
        }
        prop_assert_eq!((repairs, loaded), (vec![], kept));
    }

    #[test]
    fn no_number_panics_and_removing_every_source_restores_the_stat(
        definitions in prop::array::uniform4(definition()),
        moves in moves(|| prop::num::f64::ANY),
    ) {
        let (mut set, mut stats, _) = play(&definitions, &moves, Time::FOREVER)?;
        for source in ["x", "y"] {
            set.remove_source(source, &mut stats, &mut ());
        }
        prop_assert_eq!((set.is_empty(), stats.value("power")), (true, Some(1.1)));
    }
}

#[test]
fn hundreds_of_instances_tick_and_expire_by_time_and_then_oldest_first()
-> Result<(), Box<dyn std::error::Error>> {
    let wound = ConditionDefinition::lasting(3.0).with_instances(Instances::Separate);
    let wound = wound.with_max_stacks(1000).with_tick_every(1.0);
    let mut set =
        ConditionSet::new(&ConditionCatalog::builder().condition("wound", wound).build()?);
    let (mut events, mut expected) = (Vec::<ConditionEvent>::new(), Vec::new());
    for number in 1..=700 {
        set.apply("wound", &mut (), &mut ())?;
        let after = |seconds| set.now() + Time::from_secs(seconds);
        expected.extend([1, 2, 3].map(|seconds| (after(seconds), false, number)));
        expected.push((after(3), true, number));
        // Some land together, and so share their beats.
        set.advance(Time::from_millis(number % 3 * 10), &mut (), &mut events);
    }
    set.advance(Time::from_secs(3), &mut (), &mut events);

    expected.sort_unstable();
    let raised = events.iter().map(|it| (it.at, it.kind.name() == "removed", it.instance.serial()));
    assert_eq!(raised.collect::<Vec<_>>(), expected);
    assert!(set.is_empty() && set.next_due().is_none());
    Ok(())
}
