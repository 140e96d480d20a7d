//! Scenarios that start from a save.

use std::fs;

use zoa_content::{Entry, Pace, ScenarioFile};
use zoa_world::{Time, WorldSave};

use crate::Outcome;
use crate::format_1::{PACK, WORLD};

/// Tests a scenario that starts from the save, and gives the save that it ends with.
fn after(save: WorldSave, scenario: &str) -> Outcome<WorldSave> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, format!("{PACK}\n[[scenario]]\n{scenario}"))?;
    let scenario =
        ScenarioFile::load_after(&file, save)?.scenarios.remove(0).map_err(|it| it.faults)?;
    scenario.test()?;
    let mut play = scenario.play(Pace::Jump);
    assert!(!play.any(|entry| matches!(entry, Entry::Failure(_))));
    Ok(play.save())
}

#[test]
fn two_plays_with_a_save_between_them_end_as_one_play_does() -> Outcome {
    let start = WorldSave::from_bytes(WORLD)?;
    let whole = after(
        start.clone(),
        "steps = [{ at = 2, use = 'slash', target = 'hag' }, { at = 5, actor = 'hag', damage = 3 }]",
    )?;
    let half = after(start.clone(), "steps = [{ at = 2, use = 'slash', target = 'hag' }]")?;
    assert_eq!(after(half, "actors.hag = {}\nsteps = [{ at = 3, damage = 3 }]")?, whole);
    assert_eq!(whole.now(), start.now() + Time::from_secs(5));
    Ok(())
}

#[test]
fn actors_with_no_name_take_the_listed_ones_and_then_go_by_id() -> Outcome {
    let nameless = WorldSave::from_bytes(WORLD)?.with_names::<&str>([]);
    let ended = after(nameless, "actors.first = {}\nsteps = [{ expect.nodes.grip = 2 }]")?;
    let names: Vec<_> = ended.names().keys().map(|name| name.as_str()).collect();
    assert_eq!(names, ["actor_4294967296", "first"]);
    Ok(())
}

#[test]
fn a_step_on_an_actor_that_the_save_lacks_is_an_error() -> Outcome {
    let error = after(
        WorldSave::from_bytes(WORLD)?,
        "actors.ogre = {}\nsteps = [{ actor = 'ogre', damage = 1 }]",
    );
    assert!(error.is_err_and(|error| error.to_string().contains("there is no actor `ogre`")));
    Ok(())
}
