//! A report is the honest mean of runs that can each be played again.

use std::error::Error;
use std::ops::ControlFlow;

use proptest::prelude::*;
use zoa_sim::world::abilities::AbilityDefinition;
use zoa_sim::world::mechanics::Effect;
use zoa_sim::world::stats::Resource;
use zoa_sim::world::{Actor, ActorRng, CRIT_CHANCE, Damage, EventKind, Rules, Spawn};
use zoa_sim::{Entry, Estimate, Fight, FightBuilder, Fighter, Figure, Measure, Plan, PlanRow};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A club deals so much once a second.
fn rules_with(damage: &str) -> Outcome<Rules> {
    let rules = Rules::builder()
        .resource("health", Resource::new(12.0))
        .stat("might", 1.0)
        .stat("wit", 1.0)
        .ability(AbilityDefinition::builder("club").with_cooldown(1.0))
        .effect("club", Effect::on_target().with_damage(damage));
    Ok(rules.build()?)
}

fn rules() -> Outcome<Rules> {
    rules_with("1d6")
}

fn clubber(rules: &Rules) -> Outcome<Fighter> {
    let spawn = Spawn::new().with_ability("club").with_base(CRIT_CHANCE, 0.0);
    Ok(Fighter::new(spawn).with_plan(Plan::new(rules, [PlanRow::new("club")])?))
}

fn against_dummy(rules: &Rules, health: f64) -> Outcome<FightBuilder> {
    let dummy = Fighter::new(Spawn::new().with_base("max_health", health));
    Ok(Fight::builder().actor("hero", clubber(rules)?).actor("dummy", dummy))
}

fn twins(rules: &Rules) -> Outcome<FightBuilder> {
    Ok(Fight::builder().actor("red", clubber(rules)?).actor("blue", clubber(rules)?))
}

fn duel() -> Outcome<Fight> {
    let rules = rules()?;
    Ok(twins(&rules)?.with_runs(200).build(&rules)?)
}

fn hero(measure: Measure) -> Figure {
    Figure::Actor("hero".into(), measure)
}

#[test]
fn an_interval_holds_the_true_value_about_95_times_in_100() -> Outcome {
    // Two blows of 1d6 at most, on 8 health. They kill in 15 cases of 36, and deal 232/36 on average.
    let rules = rules()?;
    let fight = against_dummy(&rules, 8.0)?.with_time(1.5).with_runs(40).build(&rules)?;
    let truths = [
        (Figure::Wins("hero".into()), 15.0 / 36.0),
        (Figure::Length, 1.5 - 0.5 * 15.0 / 36.0),
        (hero(Measure::Dealt), 232.0 / 36.0),
    ];
    let mut held = [0; 3];
    for seed in 0..500 {
        let report = fight.with_seed(seed).simulate()?;
        for ((figure, truth), held) in truths.iter().zip(&mut held) {
            let Estimate { low, high, .. } = report.get(figure);
            *held += u32::from((low..=high).contains(truth));
        }
    }
    // Three standard deviations of such a count are 15.
    assert!(held.iter().all(|held| (460..=490).contains(held)), "{held:?}");
    Ok(())
}

#[test]
fn a_mirror_match_is_even_in_real_time_and_in_turns() -> Outcome {
    let rules = rules()?;
    for builder in [twins(&rules)?, twins(&rules)?.in_turns(0.0)] {
        let report = builder.with_runs(1500).build(&rules)?.simulate()?;
        let red = report.wins_of("red").ok_or("no red")?;
        assert!((red.mean - 0.5).abs() < 4.0 * red.error, "{red:?}");
    }
    Ok(())
}

#[cfg(feature = "rayon")]
#[test]
fn a_report_is_the_same_on_any_number_of_threads() -> Outcome {
    let fight = duel()?.with_runs(1000)?;
    let on = |threads| -> Outcome<_> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(format!("{:?}", pool.install(|| fight.simulate())?))
    };
    assert_eq!(on(1)?, on(4)?);
    assert_eq!(on(1)?, on(7)?);
    Ok(())
}

#[test]
fn a_report_that_is_cut_short_is_that_of_a_fight_with_so_many_runs() -> Outcome {
    let fight = duel()?.with_runs(1_000_000)?;
    let stop = |done| if done > 50 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let partial = fight.simulate_watched(stop)?;
    assert!((51..1_000_000).contains(&partial.runs));
    assert_eq!(partial, fight.with_runs(partial.runs)?.simulate()?);
    Ok(())
}

#[test]
fn a_fight_compared_with_itself_moves_nothing_and_a_slight_change_shows() -> Outcome {
    let go_on = |_| ControlFlow::Continue(());
    let rules = rules()?;
    let fight = against_dummy(&rules, 1e6)?.with_time(3.0).with_runs(50).build(&rules)?;
    assert!(fight.compare(&fight, go_on)?.shifts.iter().all(|it| !it.is_beyond_chance()));

    let sharper =
        |blow: &mut Damage, _: Option<&Actor>, _: &Actor, _: &mut ActorRng| blow.amount *= 1.01;
    let shifts = fight.compare(&fight.with_damage_rule(sharper), go_on)?.shifts;
    let dealt = shifts.iter().find(|it| it.figure == hero(Measure::Dealt)).ok_or("no figure")?;
    assert!(dealt.is_beyond_chance());
    // Two reports on seeds of their own could not have told.
    assert!(dealt.change.mean < dealt.before.error);
    Ok(())
}

#[test]
fn the_weight_of_a_stat_is_what_one_point_of_it_adds() -> Outcome {
    let rules = rules_with("1d6 + 3 * might")?;
    let fight = against_dummy(&rules, 1e6)?.with_time(2.5).with_runs(20).build(&rules)?;

    let steps = [("might".into(), -0.5), ("wit".into(), 10.0)];
    let weights = fight.weigh("hero", &steps, |_| ControlFlow::Continue(()))?;
    assert!((weights[0].mean - 3.0 * 3.0 / 2.5).abs() < 1e-9 && weights[0].error < 1e-9);
    assert_eq!(weights[1], Estimate::default());
    Ok(())
}

#[test]
fn a_longer_run_takes_no_more_memory() -> Outcome {
    let rules = rules()?;
    let peak = |time| -> Outcome<_> {
        let fight = against_dummy(&rules, 1e9)?.with_time(time).build(&rules)?;
        Ok(allocation_counter::measure(|| _ = fight.replay(1).finish()).bytes_max)
    };
    assert_eq!(peak(20_000.0)?, peak(200.0)?);
    Ok(())
}

#[test]
fn a_replay_taken_in_steps_with_its_working_is_the_same_run() -> Outcome {
    let is_working =
        |entry: &Entry| matches!(entry, Entry::Event(it) if matches!(it.kind, EventKind::Why(_)));
    let fight = duel()?;
    let explaining = fight.explaining();
    let mut replay = explaining.replay(3);
    let (mut entries, mut instants) = (Vec::new(), Vec::new());
    while let Some(step) = replay.step(|world| instants.push(world.now())) {
        entries.extend(step);
    }
    assert!(entries.iter().any(is_working));
    entries.retain(|entry| !is_working(entry));
    assert_eq!(entries, Vec::from_iter(fight.replay(3)));
    assert!(instants.is_sorted() && instants.last() == Some(&replay.world().now()));
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn the_replays_are_the_very_runs_that_were_counted(seed: u64) {
        let fight = duel().unwrap().with_seed(seed);
        let report = fight.simulate().unwrap();
        let (mut dealt, mut lengths) = (0.0, Vec::new());
        for number in 1..=fight.runs() {
            let mut replay = fight.replay(number);
            let red = replay.actors().next().unwrap().1.id();
            for entry in replay.by_ref() {
                if let Entry::Event(event) = entry
                    && let EventKind::Damaged(blow) = event.kind
                    && blow.raw.attacker == Some(red)
                {
                    dealt += blow.dealt;
                }
            }
            lengths.push(replay.finish().unwrap().length);
        }
        prop_assert_eq!(report.actors[0].dealt.mean, dealt / 200.0);
        prop_assert_eq!(lengths.get(report.longest as usize - 1), lengths.iter().max());
        prop_assert_eq!(lengths.get(report.shortest as usize - 1), lengths.iter().min());
        prop_assert_eq!(report.histogram.iter().map(|bin| bin.runs).sum::<u32>(), 200);
    }
}
