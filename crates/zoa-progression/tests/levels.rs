//! Experience, levels and what they give.

mod common;

use common::{Hero, Outcome, errors};
use zoa_progression::stats::StatModifier;
use zoa_progression::{
    AtCap, Curve, Node, ProgressionRules, ProgressionRulesBuilder, Reward, Track, Tree,
};

fn track() -> Track {
    let reward =
        Reward::at(3).with_points("gem", 10).with_modifier(StatModifier::flat("might", 100.0));
    Track::new([0, 20, 50, 90])
        .with_points("gem", 2)
        .with_modifier(StatModifier::flat("might", 3.0))
        .with_reward(reward.granting("leap"))
}

fn rules(track: Track) -> ProgressionRulesBuilder {
    ProgressionRules::builder().track("rank", track)
}

fn totals(track: Track) -> Outcome<Vec<u64>> {
    Ok(rules(track).build()?.totals("rank").unwrap_or_default().to_vec())
}

fn learner(factor: f64) -> Outcome<Hero> {
    let mut hero = Hero::new(rules(track().with_xp_stat("learning")))?;
    hero.stats.set_base("learning", factor)?;
    Ok(hero)
}

#[test]
fn a_polynomial_gives_totals_rounded_down_and_0_at_level_1() -> Outcome {
    assert_eq!(totals(Track::from_curve(Curve::polynomial(4, [7.0, 0.0, 2.5])))?, [0, 17, 29, 47]);
    Ok(())
}

#[test]
fn a_geometric_curve_rounds_each_cost_down_without_compounding_the_rounding() -> Outcome {
    // The costs are 5, 7.5, 11.25 and 16.875.
    assert_eq!(totals(Track::from_curve(Curve::geometric(5, 5.0, 1.5)))?, [0, 5, 12, 23, 39]);
    // 50 × 1.14 is a hair under 57 as floats.
    assert_eq!(totals(Track::from_curve(Curve::geometric(3, 50.0, 1.14)))?, [0, 50, 107]);
    Ok(())
}

#[test]
fn a_function_gives_the_totals_from_level_2() -> Outcome {
    assert_eq!(totals(Track::from_fn(4, |level| 1 << level))?, [0, 4, 8, 16]);
    Ok(())
}

#[test]
fn one_gain_passes_several_levels_and_raises_an_event_for_each() -> Outcome {
    let mut hero = Hero::new(rules(track()))?;
    hero.gain(19.0)?;
    assert_eq!((hero.level_and_xp(), hero.log()), ((1, 19), String::new()));
    hero.gain(31.0)?;
    assert_eq!(hero.log(), "level_gained rank 2, level_gained rank 3");
    assert_eq!((hero.it.points("gem"), hero.might()), (14, 106.0));
    assert_eq!(hero.abilities(), [("leap", 1)]);
    Ok(())
}

#[test]
fn a_standing_says_how_full_the_bar_is() -> Outcome {
    let mut hero = Hero::new(rules(track()))?;
    let mut bar = |xp| {
        hero.set(xp).unwrap();
        let it = hero.it.standing("rank").unwrap();
        (it.level, it.into_level, it.to_next, it.fraction())
    };
    assert_eq!(bar(0), (1, 0, Some(20), 0.0));
    assert_eq!(bar(60), (3, 10, Some(30), 0.25));
    assert_eq!(bar(90), (4, 0, None, 1.0));
    Ok(())
}

#[test]
fn a_reward_at_level_1_is_held_from_the_start() -> Outcome {
    let reward =
        Reward::at(1).with_points("gem", 5).with_modifier(StatModifier::flat("might", 7.0));
    let hero = Hero::new(rules(track().with_reward(reward)))?;
    assert_eq!((hero.it.points("gem"), hero.might()), (5, 7.0));
    Ok(())
}

#[test]
fn regaining_a_level_or_loading_never_gives_a_reward_twice() -> Outcome {
    let mut hero = Hero::new(rules(track()))?;
    for _ in 0..3 {
        hero.set(0)?;
        assert_eq!((hero.it.points("gem"), hero.might(), hero.abilities()), (0, 0.0, vec![]));
        hero.gain(55.0)?;
        hero = hero.reloaded(rules(track()))?.0;
        assert_eq!(
            (hero.it.points("gem"), hero.might(), hero.abilities()),
            (14, 106.0, vec![("leap", 1)])
        );
    }
    Ok(())
}

#[test]
fn a_negative_gain_stops_at_the_start_of_the_level() -> Outcome {
    let mut hero = Hero::new(rules(track()))?;
    hero.gain(70.0)?;
    hero.log();
    hero.gain(-5.0)?;
    assert_eq!(hero.level_and_xp(), (3, 65));
    hero.gain(-1e300)?;
    assert_eq!((hero.level_and_xp(), hero.log()), ((3, 50), String::new()));
    Ok(())
}

#[test]
fn losing_levels_refunds_what_they_allowed_and_paid_for_newest_first() -> Outcome {
    let tree = Tree::new("gem")
        .node("a", Node::new().with_ranks(3))
        .node("b", Node::new().requiring_level("rank", 3));
    let mut hero = Hero::new(rules(track()).tree("t", tree))?;
    hero.gain(90.0)?;
    hero.buy("b a a a")?;
    hero.log();
    assert_eq!(hero.set(20)?, "a3 points, b1 level");
    assert_eq!(hero.log(), "level_lost rank 4, level_lost rank 3, refunded a 3, refunded b 1");
    assert_eq!((hero.it.rank("a"), hero.it.points("gem"), hero.might()), (2, 0, 3.0));
    Ok(())
}

#[test]
fn experience_past_the_cap_counts_toward_new_levels_only_if_it_is_kept() -> Outcome {
    for (at_cap, xp, level) in [(AtCap::Discard, 90, 4), (AtCap::Keep, 400, 5)] {
        let mut hero = Hero::new(rules(track().with_at_cap(at_cap)))?;
        hero.set(400)?;
        assert_eq!(hero.level_and_xp(), (4, xp));
        hero.set(0)?;
        hero.gain(400.0)?;
        assert_eq!(hero.level_and_xp(), (4, xp));
        let (patched, _) = hero.reloaded(rules(Track::new([0, 20, 50, 90, 300, 800])))?;
        assert_eq!(patched.level_and_xp(), (level, xp));
    }
    Ok(())
}

#[test]
fn a_huge_gain_saturates() -> Outcome {
    let mut hero = Hero::new(rules(track().with_at_cap(AtCap::Keep)))?;
    hero.gain(f64::MAX)?;
    hero.gain(f64::MAX)?;
    assert_eq!(hero.level_and_xp(), (4, u64::MAX));
    Ok(())
}

#[test]
fn the_xp_stat_multiplies_gains_and_fractions_are_carried() -> Outcome {
    let mut hero = learner(1.1)?;
    (0..10).try_for_each(|_| hero.gain(1.0))?;
    assert_eq!(hero.level_and_xp(), (1, 11));
    Ok(())
}

#[test]
fn the_xp_stat_leaves_losses_alone_and_counts_as_0_if_negative() -> Outcome {
    let mut hero = learner(3.0)?;
    hero.gain(5.0)?;
    hero.gain(-2.0)?;
    assert_eq!(hero.level_and_xp(), (1, 13));
    hero.stats.set_base("learning", -1.0)?;
    hero.gain(5.0)?;
    assert_eq!(hero.level_and_xp(), (1, 13));
    Ok(())
}

#[test]
fn the_xp_stat_is_read_once_for_a_gain() -> Outcome {
    let mut hero = Hero::new(rules(track().with_xp_stat("might")))?;
    hero.stats.set_base("might", 1.0)?;
    hero.gain(30.0)?;
    assert_eq!(hero.level_and_xp(), (2, 30));
    hero.gain(1.0)?;
    assert_eq!(hero.level_and_xp(), (2, 34));
    Ok(())
}

#[test]
fn a_carried_fraction_survives_a_save_and_is_dropped_by_setting_experience() -> Outcome {
    let mut hero = learner(0.5)?;
    hero.gain(1.0)?;
    let (mut loaded, _) = hero.reloaded(rules(track()))?;
    loaded.gain(0.5)?;
    hero.set(0)?;
    hero.gain(1.0)?;
    assert_eq!((loaded.level_and_xp(), hero.level_and_xp()), ((1, 1), (1, 0)));
    Ok(())
}

#[test]
fn tracks_rise_apart_and_pay_into_one_currency() -> Outcome {
    let mut hero =
        Hero::new(rules(track()).track("fishing", Track::new([0, 5]).with_points("gem", 7)))?;
    hero.it.gain_xp("fishing", 5.0, &mut (), &mut ())?;
    assert_eq!((hero.level_and_xp(), hero.it.points("gem")), ((1, 0), 7));
    hero.gain(20.0)?;
    assert_eq!(hero.it.points("gem"), 9);
    Ok(())
}

#[test]
fn a_gain_that_is_not_finite_or_names_no_track_changes_nothing() -> Outcome {
    let mut hero = Hero::new(rules(track()))?;
    let before = hero.it.clone();
    for amount in [f64::NAN, f64::INFINITY] {
        assert_eq!(hero.gain(amount).unwrap_err().reason(), "invalid");
    }
    let unknown = hero.it.gain_xp("fame", 1.0, &mut (), &mut ()).unwrap_err();
    assert_eq!((unknown.to_string(), hero.it), ("there is no track `fame`".into(), before));
    Ok(())
}

#[test]
fn a_faulty_track_is_refused_at_the_place_of_its_fault() {
    for (track, place) in [
        (Track::default(), "tracks.rank"),
        (Track::new([5, 10]), "tracks.rank.xp"),
        (Track::new([0, 10, 10]), "tracks.rank.xp[2]"),
        (Track::from_fn(u32::MAX, u64::from), "tracks.rank.xp"),
        (Track::from_curve(Curve::geometric(0, 5.0, 2.0)), "tracks.rank.curve.levels"),
        (Track::from_curve(Curve::geometric(99, 5.0, 2.0)), "tracks.rank.curve"),
        (Track::new([0, 10]).with_reward(Reward::at(3)), "tracks.rank.rewards[0].level"),
    ] {
        assert_eq!(errors(rules(track)), [place]);
    }
}
