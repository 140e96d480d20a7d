//! Fights and plans in content.

mod diff;
mod faults;
mod notes;
mod overrides;

use std::error::Error;

use zoa_content::sim::{Entry, Fight};
use zoa_content::world::{Spawn, World};
use zoa_content::{FightDefinition, Pack, ScenarioFile};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const RULES: &str = include_str!("rules.scenario.toml");

/// A file with the definitions of [`RULES`], and `more` in place of its fights.
fn with_rules(more: &str) -> String {
    format!("{}\n{more}", RULES.split("[[fight]]").next().unwrap_or_default())
}

fn load(text: &str) -> Outcome<ScenarioFile> {
    Ok(ScenarioFile::from_strings(("test.scenario.toml", text), [])?)
}

fn fight(more: &str) -> Outcome<FightDefinition> {
    Ok(load(&with_rules(more))?.fights.remove(0)?)
}

#[test]
fn each_rule_of_playing_gives_the_figures_that_arithmetic_does() -> Outcome {
    let file = load(RULES)?;
    assert_eq!(
        (file.fights.len(), &file.warnings[..]),
        (RULES.matches("[[fight]]").count(), &[][..])
    );
    for definition in file.fights {
        let definition = definition?;
        assert!(!definition.expectations().is_empty());
        definition.test()?;
    }
    Ok(())
}

#[test]
fn a_mean_outside_its_range_fails_at_its_line_and_says_if_that_may_be_chance() -> Outcome {
    let twins = "[[fight]]\nruns = 100\nactors = { a.unit = 'boxer', b.unit = 'boxer' }\n";
    let failures = |expect: &str| -> Outcome<Vec<_>> {
        let failed = fight(&format!("{twins}{expect}"))?.test().err().ok_or("it passed")?;
        Ok(failed.iter().map(|it| it.message()).collect())
    };
    assert_eq!(
        failures("expect = { length = [1, 2], draws = 0 }")?,
        ["length: expected 1 to 2, found 9"]
    );
    assert!(failures("expect.wins.a = [0.495, 0.496]")?[0].contains("this may be chance"));
    assert!(!failures("expect.wins.a = [0.9, 1]")?[0].contains("chance"));
    Ok(())
}

#[test]
fn skipping_the_thoughts_that_cannot_matter_changes_no_run() -> Outcome {
    let text = |restless: &str| {
        format!(
            "[[fight]]
            time = 30
            [fight.actors.mage]
            count = 2
            abilities = ['bolt', 'sting', 'mend', 'brace', 'draw']
            stats.crit_chance = 0.5
            plan = [
              {{ use = 'mend', to = 'allies', if = 'target.health < 50', lowest = 'target.health' }},
              {{ use = 'sting', if = 'not target.has(poisoned)' }},
              {{ use = 'draw', if = 'mana > 20 and mana < 25' }},
              {{ use = 'bolt', lowest = '1d6' }},
              {restless}
            ]
            [fight.actors.boxer]
            unit = 'boxer'
            count = 2
            stats = {{ crit_chance = 0.5, health_regen = 1 }}"
        )
    };
    let calm = fight(&text(""))?;
    let restless = fight(&text("{ use = 'brace', if = 'fight.time < 0' }"))?;
    let entries = |fight: &Fight, run| fight.replay(run).collect::<Vec<Entry>>();
    for run in 1..=20 {
        assert!(entries(calm.fight(), run).len() > 100);
        assert_eq!(entries(calm.fight(), run), entries(restless.fight(), run));
    }
    Ok(())
}

#[test]
fn a_game_can_ask_a_units_plan_and_the_nearest_plan_wins() -> Outcome {
    let pack = Pack::from_strings([(
        "p.toml",
        with_rules("monk = { like = 'champion', plan = [] }\nrock = {}"),
    )])?;
    let (mut world, mut events) = (World::new(pack.rules(), 0), Vec::new());
    let champion = world.spawn(&Spawn::unit("champion"), &mut events)?;
    let rock = world.spawn(&Spawn::unit("rock"), &mut events)?;

    let plan = pack.plan("champion").ok_or("no plan")?;
    let choice = plan.choose(world.actor(champion)?, &world).ok_or("no choice")?;
    assert_eq!((choice.ability.as_str(), choice.target), ("jab", rock));
    world.act(champion, &mut events).activate_on(choice.ability, choice.target)?;
    assert_eq!(plan.choose(world.actor(champion)?, &world), None);
    assert!(pack.plan("monk").is_some_and(|plan| plan.is_empty()) && pack.plan("rock").is_none());
    Ok(())
}
