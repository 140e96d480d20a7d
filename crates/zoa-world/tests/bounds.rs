//! The bounds that the game gives one actor.

mod common;

use common::{FOE, Fight, HERO, Outcome, rules};
use serde_json::json;
use zoa_world::stats::{Bounds, Stat};
use zoa_world::{Actor, ActorSave, Delta, Feed, Replica, Rules, World, WorldSave};

fn duel() -> Outcome<Fight> {
    Fight::new(rules().stat("speed", Stat::new(9.0).with_min(2.0).with_max(6.0)))
}

#[test]
fn bounds_hold_one_actor_and_win_over_the_rules() -> Outcome {
    let mut fight = duel()?;
    for (bounds, speed, least, most) in [
        (Bounds::from(..=8.0), 8.0, 2.0, 8.0),
        (Bounds::from(..=1.0), 1.0, 1.0, 1.0),
        (Bounds::from(12.0..), 12.0, 12.0, 12.0),
        (Bounds::from(0.0..=20.0), 9.0, 0.0, 20.0),
        (Bounds::from(..), 6.0, 2.0, 6.0),
    ] {
        fight.act(HERO).set_bounds("speed", bounds)?;
        let hero = fight.world.actor(HERO)?;
        let dump = *hero.dump().stats.get("speed").ok_or("no speed")?;
        assert_eq!((dump.value, dump.min, dump.max), (speed, least, most));
        assert_eq!(hero.explain("speed").map(|why| why.value), Some(speed));
        assert_eq!(fight.world.actor(FOE)?.stat("speed"), Some(6.0));
    }
    assert_eq!(fight.world.actor(HERO)?.stats().save(), fight.world.actor(FOE)?.stats().save());
    Ok(())
}

#[test]
fn an_explanation_tells_an_actors_own_bound_from_that_of_the_rules() -> Outcome {
    let mut fight = duel()?;
    for (bounds, last_line) in [
        (Bounds::from(..=8.0), "cut to max  8  its own bounds"),
        (Bounds::from(12.0..), "raised to min  12  its own bounds"),
        (Bounds::from(3.0..), "cut to max  6"),
    ] {
        fight.act(HERO).set_bounds("speed", bounds)?;
        let explanation = fight.world.actor(HERO)?.explain("speed").ok_or("no speed")?;
        assert!(explanation.to_string().ends_with(last_line), "{explanation}");
    }
    Ok(())
}

#[test]
fn a_pool_follows_a_bound_on_its_cap() -> Outcome {
    let mut fight = duel()?;
    fight.act(HERO).set_bounds("max_health", ..=0.0)?;
    assert_eq!((fight.pool(HERO, "health"), fight.log().as_str()), (0.0, "health emptied"));
    Ok(())
}

#[test]
fn bounds_that_cross_or_are_not_finite_or_name_no_stat_are_refused() -> Outcome {
    let mut fight = duel()?;
    let mut refusal =
        |stat, bounds: Bounds| fight.act(HERO).set_bounds(stat, bounds).unwrap_err().to_string();
    assert_eq!(refusal("speed", (3.0..=1.0).into()), "needs a min of at most its max, 1, not 3");
    assert_eq!(refusal("speed", (f64::NAN..).into()), "needs a finite number, not NaN");
    assert_eq!(refusal("pace", (..).into()), "there is no stat `pace`");
    Ok(())
}

#[test]
fn bounds_are_saved_and_replicated_and_only_they_need_format_2() -> Outcome {
    let mut fight = duel()?;
    let rules = fight.world.rules().clone();
    assert_eq!(json!(fight.world.save())["format"], 1);
    fight.act(HERO).set_bounds("speed", ..=8.0)?;

    let save = fight.world.save();
    let formats =
        |actor: usize| json!(save)["actors"][actor][1]["public"]["stats"]["format"].clone();
    assert_eq!([json!(save)["format"].clone(), formats(0), formats(1)], [2, 2, 1]);
    for bytes in [save.to_bytes(), save.to_json().into_bytes()] {
        let (world, report) = World::load(&rules, &WorldSave::from_bytes(bytes)?, &mut Vec::new());
        assert!(world == fight.world && report.is_empty());
    }
    let hero = ActorSave::from_bytes(fight.world.actor(HERO)?.save().to_bytes())?;
    assert_eq!(Actor::load(&rules, &hero, &mut Vec::new()).0.stat("speed"), Some(8.0));

    let mut replica = Replica::new(&rules);
    replica.apply(&Delta::from_bytes(Feed::new(1).delta(&fight.world, [HERO]).to_bytes())?)?;
    assert_eq!(replica.actor(HERO)?.stat("speed"), Some(8.0));

    let report = fight.world.reload(&Rules::builder().build()?, &mut fight.events);
    assert!(report.to_string().contains("actor 0: stat `speed`: dropped"), "{report}");
    Ok(())
}
