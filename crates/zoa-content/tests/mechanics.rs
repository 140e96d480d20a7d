//! Mechanics as files have them: scenarios for each rule, and the messages for what is wrong.

use std::error::Error;
use std::path::Path;

use insta::assert_snapshot;
use zoa_content::world::{Actor, ActorId, Spawn};
use zoa_content::{Pack, ScenarioFile, Section, scenario_files};

type Outcome = Result<(), Box<dyn Error>>;

#[test]
fn every_scenario_of_the_mechanics_passes() -> Outcome {
    let mut played = 0;
    for path in scenario_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mechanics"))? {
        for scenario in ScenarioFile::load(&path)?.scenarios {
            let scenario = scenario.map_err(|faulty| faulty.faults.to_string())?;
            scenario.test().map_err(|faults| format!("{}: {faults}", scenario.name()))?;
            played += 1;
        }
    }
    assert!(played > 100, "only {played} scenarios were found");
    Ok(())
}

#[test]
fn a_fault_in_a_formula_is_underlined_inside_its_text() {
    let pack = r#"
stats.might = {}
resources.health.max = 10
conditions.burn.tags = ["dot"]

[abilities.smite]
cooldown = "3s"
cast_time = "1d4"
tooltip = "Deals \"{2 * mihgt}\" damage."
damage = """
  10 + 1,5 * might"""
effects = [
  { damage = "stacks(brun) + target.helth" },
  { if = 'target.health < 50 && has(dot', damage = "event.dealt" },
]
triggers = [{ on = "dealt", with = "smight", to = "self", restore.health = "2 might" }]
"#;
    assert_snapshot!(Pack::from_strings([("pack.toml", pack)]).unwrap_err());
}

#[test]
fn mechanics_that_can_never_act_as_meant_get_a_warning() -> Outcome {
    let pack = r#"
stats.zeal = {}
resources.health.max = 10
conditions.burn = {}

[abilities.smite]
adjusts = [{ what = "duration", of = "smite", flat = 1 }, { what = "cooldown", of = "burn", flat = 1 }]
triggers = [{ on = "used", with = "burn", to = "self", apply = "burn" }]
effects = [
  { damage = { amount = "2 * 3", scale_by = "zeal" }, repeat = 0.5 },
  { to = "enemies", first = 2, delivery = "manual", damage = 1 },
  { damage = "80/120/160 + zeal", if = "target.health < 35%", chance = "25" },
  { damage = "10-20", if = "health < 35% * max_health and health / max_health > 5%" },
  { restore.health = 5 },
]
"#;
    let pack = Pack::from_strings([("pack.toml", pack)])?;
    let lines: Vec<_> = pack.warnings().iter().map(|warning| warning.message()).collect();
    assert_snapshot!(lines.join("\n"));
    Ok(())
}

#[test]
fn a_definition_is_like_one_in_a_later_file_and_a_written_key_replaces_the_whole() -> Outcome {
    let heirs = r#"
[abilities]
greater = { like = "lesser", values = { reach = 9 } }
lesser = { like = "spark", cooldown = "2 * this.rank" }
"#;
    let parent = r#"
[abilities.spark]
was = ["fizzle"]
cooldown = 7
cast_time = 1
values = { reach = 3, arc = 2 }
extra.icon = "spark.png"
"#;
    let pack = Pack::from_strings([("a.toml", heirs), ("b.toml", parent)])?;
    let actor = Actor::spawn(pack.rules(), ActorId(0), &Spawn::new(), &mut Vec::new())?;
    let number = |what| Some(actor.explain_ability("greater", what)?.last()?.value);
    let numbers = ["cooldown", "cast_time", "values.reach", "values.arc"].map(number);
    assert_eq!(numbers, [Some(2.0), Some(1.0), Some(9.0), None]);
    let extra: Option<toml::Table> = pack.extra(Section::Abilities, "greater")?;
    assert_eq!(extra, Some(toml::toml! { icon = "spark.png" }));
    Ok(())
}

#[test]
fn a_fault_that_is_inherited_is_reported_once_and_a_like_that_leads_nowhere_is_named() {
    let pack = r#"
[abilities]
spark = { cooldown = "2 * mihgt", cast_time = true }
heir = { like = "spark" }
lost = { like = "sprak" }

[conditions]
hen = { like = "egg" }
egg = { like = "hen" }
chick = { like = "egg" }
"#;
    let faults = Pack::from_strings([("pack.toml", pack)]).unwrap_err();
    let lines: Vec<_> = faults.iter().map(|fault| fault.message()).collect();
    assert_snapshot!(lines.join("\n"), @r"
    abilities.spark.cooldown: there is no stat, resource or attribute `mihgt`; define it under `[stats]`
    abilities.spark.cast_time: must be a number, a list with one for each rank, or a formula in quotes, not `true`
    abilities.lost.like: there is no ability `sprak`; did you mean `spark`?
    conditions.hen.like: these are like each other in a circle: hen -> egg -> hen; take one `like` out
    ");
}
