//! Loading a file with other values for some keys.

use std::fs;

use zoa_content::{Override, ScenarioFile};

use super::Outcome;

const FILE: &str = r#"
sheets = [{ file = "beasts.csv" }]
stats = { might = { base = 1 }, crit_chance = { base = 0 } }
resources.health.max = 1000
attributes.might = { type = "float", about = "Its strength." }
abilities.tap = { cooldown = 9, damage = 1 }
abilities.hit = { cooldown = 9, values.edge = 1, damage = { amount = 10, scale_by = "might" }, effects = [{ damage = "this.edge" }] }
abilities.chop = { like = "hit" }
tracks.rank.curve = { levels = 3, first = 10, growth = 1 }

[[fight]]
time = 1
runs = 1
actors.hero = { unit = "wolf", abilities = ["chop"], plan = [{ use = "chop" }] }
actors.bag = {}
expect.wins.hero = 0
"#;

/// What the bag takes, or else the first fault.
fn taken(changes: &[(&str, &str)]) -> Outcome<Result<f64, String>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("a.scenario.toml");
    fs::write(&path, FILE)?;
    fs::write(folder.path().join("beasts.csv"), "name,might\nwolf,2\nbear,5")?;
    let overrides = changes.iter().map(|(key, value)| Override::new(key, value));
    let file = ScenarioFile::load_with(&path, &overrides.collect::<Result<Vec<_>, _>>()?);
    Ok(match file.and_then(|mut file| file.fights.remove(0).map_err(|faulty| faulty.faults)) {
        Ok(definition) => Ok(definition.fight().simulate()?.actors[1].taken.mean),
        Err(faults) => Err(faults[0].message()),
    })
}

#[test]
fn each_kind_of_key_takes_its_new_value() -> Outcome {
    assert_eq!(taken(&[])?, Ok(21.0));
    for (key, value, expected) in [
        ("hero.might", "3", 31.0),
        ("HERO.Might", "3", 31.0),
        ("hero.unit", "bear", 51.0),
        ("hero.count", "2", 42.0),
        ("hero.team", "bag", 0.0),
        ("time", "9", 42.0),
        ("hero.plan.0.if", "might > 2", 0.0),
        ("units.wolf.attributes.might", "4", 41.0),
        ("abilities.hit.cooldown", "0.5", 63.0),
        ("abilities.chop.damage.amount", "100", 201.0),
        ("abilities.hit.effects.0.damage", "2 * 4", 28.0),
        ("abilities.hit.values.edge", "5", 25.0),
        ("abilities.chop.like", "tap", 1.0),
        ("stats.damage_taken.base", "2", 42.0),
    ] {
        assert_eq!(taken(&[(key, value)])?, Ok(expected), "{key}");
    }
    assert_eq!(taken(&[("hero.unit", "bear"), ("abilities.hit.damage.amount", "1")])?, Ok(6.0));
    Ok(())
}

#[test]
fn a_key_that_names_nothing_or_a_value_that_does_not_fit_is_an_error() -> Outcome {
    let mut messages = Vec::new();
    for (key, value) in [
        ("hero.mihgt", "3"),
        ("hero.unit", "baer"),
        ("hero.count", "1.5"),
        ("hero.plan.1.if", "1"),
        ("abilities.hti.cooldown", "1"),
        ("abilities.hit.coldown", "1"),
        ("abilities.hit.cooldown", "-1"),
        ("abilities.hit.damage", "5"),
        ("abilities.tap.damage.amount", "5"),
        ("abilities.hit.values.egde", "5"),
        ("stats.mihgt.base", "5"),
        ("units.wofl.attributes.might", "5"),
    ] {
        messages.push(format!("{key}: {}", taken(&[(key, value)])?.err().ok_or(key)?));
    }
    insta::assert_snapshot!(messages.join("\n"));
    assert!(Override::new("might", "1").is_err() && Override::new("hero..might", "1").is_err());
    Ok(())
}

#[test]
fn each_row_of_a_list_that_is_given_whole_keeps_its_own_formulas() -> Outcome {
    let reward = |level, flat| {
        format!("{{ level = {level}, modifiers = [{{ stat = 'might', flat = '{flat}' }}] }}")
    };
    let rewards = format!("[{}, {}]", reward(2, "1 + 0"), reward(3, "50 + 0"));
    assert_eq!(taken(&[("tracks.rank.rewards", &rewards), ("hero.xp.rank", "10")])?, Ok(31.0));
    Ok(())
}
