//! `zoa sim` and `zoa diff`, run as a user runs them.

mod common;

use std::fs;

use common::{Desk, Outcome};
use insta::assert_snapshot;
use serde_json::{Value, json};

/// Its meteor is far too strong, and its frost lance is out of reach.
const MAGE: &str = r#"
resources = { health.max = 120, mana = { max = 60, regen = 4 } }
conditions.burning = { duration = 3, tick_every = 1, tick_damage = 2 }
abilities.meteor = { cooldown = 6, costs = [{ resource = "mana", amount = 25 }], damage = { dice = "12d12" } }
abilities.frost_lance = { cooldown = 4, costs = [{ resource = "mana", amount = 80 }], damage = 40 }
abilities.spark = { cast_time = 1, damage = { dice = "1d8" }, target_conditions = [{ id = "burning", chance = 0.3 }] }
abilities.maul = { cast_time = 1.5, damage = { dice = "3d12" } }
units.ogre = { abilities = ["maul"], plan = [{ use = "maul" }] }

[[fight]]
name = "A mage meets an ogre"
runs = 400
actors.mage = { abilities = ["meteor", "frost_lance", "spark"], plan = [{ use = "meteor" }, { use = "frost_lance" }, { use = "spark" }] }
actors.ogre = { unit = "ogre", stats.max_health = 210 }
expect.wins.mage = [0.4, 0.6]
"#;

fn with_mage() -> Outcome<Desk> {
    let desk = Desk::new()?;
    desk.write("mage.scenario.toml", MAGE)?;
    Ok(desk)
}

fn widest(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap_or(0)
}

#[test]
fn a_report_shows_which_ability_is_too_strong_and_why_a_row_was_never_used() -> Outcome {
    let report =
        with_mage()?.zoa("sim mage.scenario.toml --weights mage crit_chance=0.2 mana_regen=2")?.out;
    assert!(widest(&report) <= 100);
    assert_snapshot!(report);
    Ok(())
}

#[test]
fn long_names_and_large_numbers_still_fit_in_100_columns() -> Outcome {
    let desk = Desk::new()?;
    let long = |name: &str| format!("{name}_{}", "of_the_seventh_circle_".repeat(3));
    let text = MAGE.replace("meteor", &long("meteor")).replace("A mage", &"A mage ".repeat(20));
    let text = text.replace("actors.mage", &format!("actors.{}", long("mage")));
    let text = text
        .replace("expect.wins.mage", "expect.draws")
        .replace("{ dice = \"12d12\" }", "'1d100 * 1e9'");
    desk.write("long.scenario.toml", &text.replace("210", "1.2e11"))?;
    for options in
        ["", " --vary ogre.count=1,2", " --vary ogre.count=1,2 --vary ogre.max_health=1..30"]
    {
        let ran = desk.zoa(&format!("sim long.scenario.toml --runs 20{options}"))?;
        assert!((50..=100).contains(&widest(&ran.out)), "{}{}", ran.out, ran.err);
    }
    Ok(())
}

#[test]
fn one_thread_and_four_give_the_same_bytes() -> Outcome {
    let desk = with_mage()?;
    for options in [
        "--runs 300",
        "--json",
        "--csv --runs 99 --vary ogre.count=1,2 --weights mage crit_chance=0.1",
    ] {
        let on =
            |threads| desk.zoa(&format!("sim mage.scenario.toml --threads {threads} {options}"));
        let alone = on(1)?.out;
        assert!(alone.contains("dps") || alone.contains("per second"));
        assert_eq!(alone, on(4)?.out);
    }
    Ok(())
}

#[test]
fn a_run_that_is_shown_is_the_one_that_was_counted() -> Outcome {
    let desk = with_mage()?;
    let first = |options: &str| -> Outcome<Value> {
        Ok(desk.json(&format!("sim mage.scenario.toml --seed 7 {options}"), 0)?[0].take())
    };
    let total = |runs: u32| -> Outcome<f64> {
        let mean = first(&format!("--runs {runs}"))?["actors"]["mage"]["taken"]["mean"].as_f64();
        Ok(f64::from(runs) * mean.ok_or("no mean")?)
    };
    for run in [2, 3, 41] {
        let shown = first(&format!("--show {run}"))?;
        let events = shown["events"].as_array().into_iter().flatten();
        let blows = events.filter(|it| it["kind"] == "damaged" && it["actor"] == "mage");
        let taken: f64 = blows.filter_map(|blow| blow["dealt"].as_f64()).sum();
        assert!((total(run)? - total(run - 1)? - taken).abs() < 1e-6, "{run}");
    }
    assert_eq!(first("--show longest")?["run"], first("--runs 400")?["longest"]);
    assert_eq!(first("--runs 10 --show shortest")?["length"], first("--runs 10")?["length"]["p5"]);
    assert_snapshot!(desk.zoa("sim mage.scenario.toml --show shortest")?.out);
    Ok(())
}

#[test]
fn one_varied_key_gives_a_table_and_two_a_grid_on_the_same_seeds() -> Outcome {
    let desk = with_mage()?;
    let sim = "sim mage.scenario.toml --runs 100 --vary abilities.meteor.cooldown=4..8/3";
    let both =
        [desk.zoa(sim)?.out, desk.zoa(&format!("{sim} --vary mage.max_health=80,120,160"))?.out];
    assert_snapshot!(both.join("\n"));
    assert_snapshot!(desk.zoa("sim mage.scenario.toml --runs 20 --vary ogre.count=0,1 --vary time=1,2 --weights mage crit_chance=50%")?.out);
    let idle =
        desk.zoa("sim mage.scenario.toml --runs 5 --vary abilities.frost_lance.damage=1,2")?;
    assert!(idle.out.contains("No value changed any figure"));

    let mut as_written = desk.json(sim, 0)?[1].take();
    let vary = as_written.as_object_mut().and_then(|it| it.shift_remove("vary"));
    assert_eq!(vary, Some(json!({ "abilities.meteor.cooldown": 6 })));
    assert_eq!(as_written, desk.json("sim mage.scenario.toml --runs 100", 0)?[0]);
    Ok(())
}

#[test]
fn a_spreadsheet_gets_a_row_for_each_fight_and_value_and_text_stays_text() -> Outcome {
    let desk = Desk::new()?;
    desk.write("mage.scenario.toml", &MAGE.replace("A mage meets", "=1+1, \\\"or\\\""))?;
    let sim = "sim mage.scenario.toml --runs 10 --vary mage.mana_regen=-1,2";
    let text = desk.zoa(&format!("{sim} --csv"))?.out;
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().collect::<Result<_, _>>()?;

    assert_eq!(rows.len(), 2);
    assert_eq!((&*rows[0]["fight"], &*rows[0]["mage.mana_regen"]), ("'=1+1, \"or\" an ogre", "-1"));
    let dps = &desk.json(sim, 0)?[1]["actors"]["mage"]["dps"];
    assert_eq!(rows[1]["actors.mage.dps"].parse::<f64>().ok(), dps["mean"].as_f64());
    assert_eq!(rows[1]["actors.mage.dps error"].parse::<f64>().ok(), dps["error"].as_f64());
    Ok(())
}

#[test]
fn a_wrong_call_is_refused_before_anything_is_played() -> Outcome {
    let desk = with_mage()?;
    let mut messages = String::new();
    for (options, status) in [
        ("--vary mage.max_health=1..100 --vary ogre.max_health=1..11", 2),
        ("--vary mage.count=1,2 --vary Mage.count=3", 2),
        ("--vary maeg.count=1,2", 2),
        ("--vary meteor.cooldown=1,2", 2),
        ("--vary ogre.plan.0.if=0", 1),
        ("--vary abilities.meteor.cooldown=1,2,-3", 1),
        ("--weights mage crit_chanse=1", 2),
        ("--weights mage crit_chance=0", 2),
        ("--runs 20000000", 2),
        ("--show 401", 2),
        ("--name troll", 2),
    ] {
        let ran = desk.zoa(&format!("sim mage.scenario.toml {options}"))?;
        assert_eq!((ran.status, &*ran.out), (Some(status), ""), "{options}");
        messages += &ran.err;
    }
    assert_snapshot!(messages + &desk.zoa("sim game/marsh.scenario.toml")?.err);
    Ok(())
}

#[test]
fn a_plan_that_loops_names_its_row_and_the_other_fights_are_still_played() -> Outcome {
    let desk = Desk::new()?;
    let looping =
        "[[fight]]\nactors.imp = { abilities = ['wave'], plan = [{ use = 'wave', to = 'self' }] }";
    desk.write(
        "a.scenario.toml",
        &format!(
            "abilities.wave = {{}}\n{}",
            MAGE.replace("[[fight]]", &format!("{looping}\n[[fight]]"))
        ),
    )?;
    let ran = desk.zoa("sim a.scenario.toml --runs 5")?;
    assert!(ran.status == Some(1) && ran.out.starts_with("A mage meets"));
    assert_snapshot!(ran.err);
    Ok(())
}

#[test]
fn test_counts_each_fight_that_expects_something_or_is_faulty() -> Outcome {
    let desk = Desk::new()?;
    let more = "[[fight]]\nactors.a = {}\n[[fight]]\nactors.a.unit = 'ogr'";
    desk.write("a.scenario.toml", &format!("{}{more}", MAGE.replace("[0.4, 0.6]", "[0, 0.01]")))?;
    let report = desk.json("test a.scenario.toml game/skirmish.scenario.toml", 1)?;

    assert_eq!((&report["passed"], &report["failed"]), (&json!(1), &json!(2)));
    let message = report["failures"][0]["message"].as_str().unwrap_or_default();
    assert!(
        message.starts_with("a.scenario.toml:15: wins.mage: expected 0 to 0.01, found 0."),
        "{message}"
    );
    assert_eq!(desk.json("check a.scenario.toml", 1)?["errors"][0]["line"], 19);
    Ok(())
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_has_been_played() -> Outcome {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let desk = with_mage()?;
    let mut sim = Command::new(env!("CARGO_BIN_EXE_zoa"))
        .args("sim mage.scenario.toml --runs 10000000 --threads 1 --json".split(' '))
        .current_dir(&desk.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let mut said = BufReader::new(sim.stderr.take().ok_or("no stream")?).lines();
    assert!(said.next().ok_or("silent")??.starts_with("playing 10,000,000 runs: about"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", sim.id())]).status()?;

    let output = sim.wait_with_output()?;
    let partial: Value = serde_json::from_slice(&output.stdout)?;
    assert_eq!(output.status.code(), Some(130));
    assert!(said.any(|line| line.is_ok_and(|line| line.starts_with("stopped"))));
    assert_eq!(
        partial,
        desk.json(&format!("sim mage.scenario.toml --runs {}", partial[0]["runs"]), 0)?
    );
    Ok(())
}

fn patch(desk: &Desk, file: &str, old: &str, new: &str) -> Outcome {
    let text = fs::read_to_string(desk.0.path().join(file))?;
    assert!(text.contains(old));
    desk.write(file, &text.replace(old, new))
}

#[test]
fn a_diff_tells_what_a_patch_did_to_people_to_a_pull_request_and_to_programs() -> Outcome {
    let desk = Desk::new()?;
    patch(&desk, "game/skirmish.scenario.toml", "time = 60", "runs = 100")?;
    desk.zoa("init new")?;
    patch(&desk, "new/skirmish.scenario.toml", "time = 60", "runs = 100")?;
    patch(&desk, "new/loot.toml", "weight = 12", "weight = 17")?;
    patch(&desk, "new/units.toml", "max_health = 80", "max_health = 120")?;
    patch(&desk, "new/progression.toml", "levels = 10", "levels = 11")?;
    patch(&desk, "new/abilities.toml", "Combat Dash", "<b>Dash</b> | @all")?;
    desk.write("new/more.toml", "conditions.soaked = {}")?;

    assert_snapshot!(desk.zoa("diff game new")?.out);
    assert_snapshot!(desk.zoa("diff game new --markdown")?.out);
    let diff = desk.json("diff game new --exit-code", 1)?;
    assert_eq!(diff, desk.json("diff game new", 0)?);
    assert_eq!(
        diff["definitions"][2]["keys"],
        json!([{ "key": "entries.0.weight", "old": 12, "new": 17 }])
    );
    assert_eq!(
        (&diff["odds"][1]["id"], &diff["odds"][1]["new"]),
        (&json!("drowned_bell"), &json!(0.04))
    );
    assert_eq!(diff["scenarios"][0]["passes"], "old");
    assert_eq!(diff["fights"][0]["figures"][0]["figure"], "wins.lamplighter");
    Ok(())
}

#[test]
fn a_diff_finds_nothing_in_the_starter_pack_rearranged() -> Outcome {
    let desk = Desk::new()?;
    let mut all = toml::Table::new();
    for entry in fs::read_dir(desk.0.path().join("game"))? {
        let path = entry?.path();
        if path.extension() == Some("toml".as_ref()) && !zoa_content::is_scenario_file(&path) {
            all.extend(fs::read_to_string(path)?.parse::<toml::Table>()?);
        }
    }
    // A file for each definition, and in the opposite order.
    fs::create_dir(desk.0.path().join("new"))?;
    let sections = all.iter().filter_map(|(section, ids)| Some((section, ids.as_table()?)));
    let definitions = sections.flat_map(|(section, ids)| ids.iter().map(move |it| (section, it)));
    for (number, (section, (id, table))) in definitions.enumerate() {
        desk.write(&format!("new/{}.toml", 999 - number), &format!("{section}.{id} = {table}"))?;
    }

    let ran = desk.zoa("diff game new --exit-code")?;
    assert_eq!((ran.status, &*ran.out), (Some(0), "Nothing differs between the packs.\n"));
    let nothing = json!({ "definitions": [], "odds": [], "rates": [], "stats": [], "levels": [], "fights": [], "scenarios": [] });
    assert_eq!(desk.json("diff new game", 0)?, nothing);

    desk.zoa("init retested")?;
    patch(&desk, "retested/skirmish.scenario.toml", "count = 2", "count = 3")?;
    let ran = desk.zoa("diff game retested --exit-code")?;
    assert!(
        ran.status == Some(0) && ran.out.trim_end().ends_with("skirmish.scenario.toml"),
        "{}",
        ran.out
    );
    Ok(())
}
