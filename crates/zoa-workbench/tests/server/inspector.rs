//! Scenarios and saves, at any moment.

use zoa_content::{Pace, ScenarioFile};

use super::{Outcome, Served, assert_says, words};

#[test]
fn the_inspector_shows_an_error_that_a_file_gains_while_it_is_open() -> Outcome {
    let served = Served::new("stats.might.base = 10")?;
    served.write("b.scenario.toml", "content = ['.']\n[[scenario]]\nsteps = [{ at = 3 }]")?;
    assert!(served.finished("/inspector?at=1")?.contains("value-might"));
    served.write("a.toml", "stats.might.bass = 10")?;
    let page = served.finished("/inspector?at=2")?;
    assert_says(&page, "bass");
    assert!(!page.contains("value-might") && !page.contains("No faults"));
    Ok(())
}

#[test]
fn the_scrubber_reaches_the_last_step_whenever_that_is() -> Outcome {
    let served = Served::new("stats.might.base = 10\nconditions.rage = {}")?;
    let steps = "steps = [{ at = 70.3, modify = { stat = 'might', flat = 3, source = 'potion' } }]";
    served.write("b.scenario.toml", &format!("content = ['.']\n[[scenario]]\n{steps}"))?;
    let page = served.finished("/inspector?at=70.3")?;
    let (_, slider) = page.split_once("name=\"at\" min=\"0\" max=\"").ok_or("no slider")?;
    let end = slider.split('"').next().unwrap_or_default();
    assert_says(&served.finished(&format!("/inspector?at={end}"))?, "+3 · potion");
    Ok(())
}

#[test]
fn a_save_among_a_hundred_other_files_is_read_under_the_rules_of_the_scenario_that_made_it()
-> Outcome {
    let served = Served::new("stats.might.base = 10")?;
    served.write(
        "b.scenario.toml",
        "content = ['.']
         conditions.rage = { duration = 5, modifiers = [{ stat = 'might', flat = 3 }] }
         [[scenario]]
         steps = [{ apply = 'rage' }, { at = 1 }]",
    )?;
    let file = ScenarioFile::load(served.folder.path().join("pack/b.scenario.toml"))?;
    let mut play = file.scenarios.iter().flatten().next().ok_or("no scenario")?.play(Pace::Jump);
    play.by_ref().for_each(drop);
    served.write("zenith.json", &play.save().to_json())?;
    for number in 0..100 {
        served.write(&format!("map{number}.json"), "{}")?;
    }

    let page = served.finished("/inspector?file=zenith.json")?;
    assert_says(&page, "+3 · condition rage, 4 s left");
    assert!(!words(&page).contains("repaired") && !page.contains("map1.json"));
    Ok(())
}

#[test]
fn a_base_that_is_set_stays_past_a_step_that_sets_it_and_for_that_actor_alone() -> Outcome {
    let served = Served::new("stats = { might.base = 10, wit.base = 0.0004 }")?;
    served.write(
        "b.scenario.toml",
        "content = ['.']
         [[scenario]]
         actors = { hero = {}, orc = {} }
         steps = [{ at = 1, set_base.might = 2 }, { at = 2 }]",
    )?;
    for (actor, at, expected) in
        [("hero", 0, "might ↺ 500"), ("hero", 2, "might ↺ 500"), ("orc", 2, "might 10")]
    {
        let page =
            served.finished(&format!("/inspector?actor={actor}&at={at}&base:hero:might=500"))?;
        assert_says(&page, expected);
        assert_says(&page, "wit 0.0004");
    }
    Ok(())
}

#[test]
fn many_conditions_and_resources_are_shown_or_counted_and_health_is_always_drawn() -> Outcome {
    let conditions = (0..35).map(|it| format!("conditions.c{it} = {{}}\n"));
    let resources = (0..10).map(|it| format!("resources.a{it}.max = 5\n"));
    let pack = String::from_iter(conditions.chain(resources)) + "resources.health.max = 9";
    let served = Served::new(&pack)?;
    let steps = String::from_iter((0..35).map(|it| format!("{{ apply = 'c{it}' }}, ")));
    served.write(
        "b.scenario.toml",
        &format!("content = ['.']\n[[scenario]]\nsteps = [{steps} {{ at = 1 }}]"),
    )?;

    let page = served.finished("/inspector")?;
    for note in ["and 15 more", "20 lanes nearest to the cursor, of 35", "8 resources of 11"] {
        assert_says(&page, note);
    }
    assert!(page.contains("<title>health</title>"));
    Ok(())
}

#[test]
fn a_scenario_that_takes_ages_holds_up_no_other_and_is_itself_cut_short() -> Outcome {
    let served = Served::new(
        "stats.might.base = 10
         conditions.barb = { instances = 'separate', max_stacks = 200000, duration = 1e6 }
         abilities.prick = { cooldown = 0.001, applied_conditions = ['barb'] }",
    )?;
    served.write(
        "b.scenario.toml",
        "content = ['.']
         [[scenario]]
         actors.hero.abilities = ['prick']
         steps = [{ repeat = 'prick' }, { at = 200 }]
         [[scenario]]
         steps = [{ at = 1 }]",
    )?;
    served.get("/inspector?scenario=0")?;
    assert_says(&served.finished("/inspector?scenario=1")?, "might 10");
    assert_says(&served.finished("/inspector?scenario=0")?, "So much happens");
    Ok(())
}

#[test]
fn levels_points_and_worn_items_have_their_cards() -> Outcome {
    let served = Served::new(
        "tracks.renown = { xp = [0, 10], points.embers = 3 }
         slots.hand = {}
         items.club = { name = 'Oak Club', slot = 'hand' }",
    )?;
    served.write(
        "b.scenario.toml",
        "content = ['.']\n[[scenario]]\nactors.hero.items = ['club']\nsteps = [{ at = 1, xp.renown = 10 }]",
    )?;
    let page = served.finished("/inspector?at=1")?;
    for card in ["Oak Club", "renown 2 10", "3 embers unspent"] {
        assert_says(&page, card);
    }
    Ok(())
}
