//! The command, run as a user runs it.

mod common;

use std::fs;
use std::process::{Command, Stdio};

use common::{Desk, Outcome};
use insta::assert_snapshot;
use serde_json::{Value, json};

#[test]
fn the_demo_reads_like_a_combat_log() -> Outcome {
    assert_snapshot!(Desk::new()?.zoa("demo")?.out);
    Ok(())
}

#[test]
fn the_starter_pack_is_clean_passes_and_has_its_schema() -> Outcome {
    let desk = Desk::new()?;
    assert_eq!(desk.json("check game --strict", 0)?, json!({ "errors": [], "warnings": [] }));
    assert_eq!(
        desk.json("test game game/marsh.scenario.toml", 0)?,
        json!({ "passed": 6, "failed": 0, "failures": [] })
    );
    let schema: Value =
        serde_json::from_str(&fs::read_to_string(desk.0.path().join("game/zoa.schema.json"))?)?;
    assert!(schema["properties"]["abilities"]["additionalProperties"]["properties"]["cooldown"]["description"].is_string());
    Ok(())
}

#[test]
fn init_replaces_nothing_and_writes_all_or_nothing() -> Outcome {
    let desk = Desk::new()?;
    desk.write("loot.toml", "mine")?;
    assert_eq!(desk.zoa("init .")?.status, Some(2));
    assert_eq!(fs::read_to_string(desk.0.path().join("loot.toml"))?, "mine");
    assert!(!desk.0.path().join("stats.toml").exists());
    Ok(())
}

#[test]
fn check_fails_on_errors_and_on_warnings_only_when_strict() -> Outcome {
    let desk = Desk::new()?;
    desk.write("a.toml", "\nloot.a.entries = [{ item = 'x', quantity = 0 }]")?;
    let warnings = desk.json("check a.toml", 0)?["warnings"].clone();
    assert_eq!((&warnings[0]["file"], &warnings[0]["line"]), (&json!("a.toml"), &json!(2)));
    assert_eq!(desk.json("check a.toml --strict", 1)?["warnings"], warnings);
    assert_eq!(desk.json("roll a.toml a", 0)?["warnings"], json!([warnings[0]["message"]]));

    desk.write("game/extra.toml", "[abilities.kick]\ncooldwon = 1")?;
    let ran = desk.zoa("check game")?;
    assert!(
        ran.err.contains("did you mean `cooldown`?") && ran.out.starts_with("1 error, 0 warnings")
    );
    assert_eq!(
        (ran.status, desk.zoa("roll game wight")?.status, desk.zoa("test game")?.status),
        (Some(1), Some(1), Some(1))
    );
    Ok(())
}

#[test]
fn run_tells_of_every_kind_of_step_and_event() -> Outcome {
    let desk = Desk::new()?;
    desk.write(
        "tour.scenario.toml",
        r#"content = ["game"]
conditions.fury = { duration = 1, max_stacks = 2, expire = "one_stack", suppressed_by = ["mired"], tick_every = 1.5, tick_restore.oil = -3 }
abilities.toss = { delivery = "manual", damage = 1, max_charges = 2, charge_regen_time = 1 }
[[scenario]]
name = "A tour"
steps = [
  { grant = "toss", rank = 1, source = "satchel" },
  { use = "toss" },
  { apply = "fury", stacks = 2 },
  { apply = "mired", duration = 0.5 },
  { at = 1.75, dispel = "fury" },
  { modify = { stat = "armor", flat = 5, percent = 0.1, seconds = 2, source = "salve" } },
  { set_base.crit_chance = 1 },
  { grant = "flare" },
  { use = "flare", target = "hero" },
  { at = 2.25, release = "flare" },
  { reduce_cooldown = "flare", by = 1 },
  { restore.health = 5 },
  { remove_source = "satchel", expect.resources.health = 60 },
]"#,
    )?;
    let ran = desk.zoa("run tour.scenario.toml")?;
    assert_eq!(ran.status, Some(1));
    assert_snapshot!(format!("{}\n{}", ran.out, ran.err));
    Ok(())
}

const PROCS: &str = r#"
stats = { crit_chance.base = 1, crit_damage.base = 2, might.base = 40, armor.base = 25 }
resources.health.max = 500
damage_types.cut = { armor = { stat = "armor", half_at = 100 } }
conditions.ward = { absorb = 5 }
conditions.gash = { duration = 1, tick_every = 1, tick_damage = "source.might / 10" }

[abilities.strike]
if = """
target.health
  > 420"""
target_conditions = ["gash"]
damage.type = "cut"
damage.amount = """
10 + 0.5 * might
  + 20% * target.armor"""

[always.war]
adjusts = [
  { what = "damage_dealt", of = "cut", flat = 5 },
  { what = "damage_taken", if = "event.crit", more = -0.25 },
]
triggers = [
  { on = "landed", with = "strike", cooldown = 5, to = "self", signal = "rested" },
  { on = "landed", every = 2, to = "self", signal = "second" },
  { on = "landed", chance = 0.5, to = "self", signal = "lucky" },
  { on = "taken", with = "cut", to = "target", damage = { amount = 1, type = "cut" } },
]

[[scenario]]
name = "Procs"
actors = { knight.abilities = ["strike"], ogre.conditions = ["ward"] }
steps = [
  { use = "strike", target = "ogre" },
  { at = 2, use = "strike", target = "ogre" },
  { use = "strike", target = "ogre", refused = "unmet" },
]
"#;

#[test]
fn why_gives_each_term_of_a_blow_and_what_stopped_each_trigger() -> Outcome {
    let desk = Desk::new()?;
    desk.write("procs.scenario.toml", PROCS)?;
    let ran = desk.zoa("run procs.scenario.toml --why")?;
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert_snapshot!(ran.out);
    Ok(())
}

#[test]
fn the_seed_of_a_run_decides_its_procs() -> Outcome {
    let desk = Desk::new()?;
    desk.write("procs.scenario.toml", PROCS)?;
    let log = |seed| desk.zoa(&format!("run procs.scenario.toml --seed {seed}")).map(|ran| ran.out);
    assert_eq!(log(7)?, log(7)?);
    let logs = (0..8).map(log).collect::<Outcome<Vec<_>>>()?;
    assert!(logs.iter().any(|log| log.contains("lucky")));
    assert!(logs.iter().any(|log| !log.contains("lucky")));
    Ok(())
}

#[test]
fn run_gives_the_same_json_at_any_frame_rate() -> Outcome {
    let desk = Desk::new()?;
    let run = desk.json("run game/marsh.scenario.toml --name charge", 0)?;
    assert_eq!(run, desk.json("run game/marsh.scenario.toml --name charge --fps 7", 0)?);
    assert_eq!(
        run["events"][0],
        json!({ "at": 0.0, "actor": "lamplighter", "kind": "activated", "id": "dash" })
    );
    let dump = &run["actors"]["lamplighter"];
    assert_eq!(
        (&dump["abilities"]["dash"]["charges"], &dump["stats"]["armor"]["max"]),
        (&json!(2), &Value::Null)
    );
    Ok(())
}

#[test]
fn test_counts_each_scenario_and_fails_when_it_finds_none() -> Outcome {
    let desk = Desk::new()?;
    desk.write(
        "game/b.scenario.toml",
        "[[scenario]]\nname = 'Wrong'\nsteps = [{ expect.stats.crit_damage = 2 }]",
    )?;
    let report = desk.json("test game", 1)?;
    assert_eq!(
        (&report["passed"], &report["failed"], &report["failures"][0]["name"]),
        (&json!(6), &json!(1), &json!("Wrong"))
    );
    assert_eq!(desk.json("test game/stats.toml", 1)?["passed"], 0);
    Ok(())
}

#[test]
fn explain_reads_like_a_tooltip() -> Outcome {
    let desk = Desk::new()?;
    let asked = ["move_speed --at 2", "max_health", "health_regen --actor wight"];
    let told: Outcome<String> = asked
        .iter()
        .map(|it| Ok(desk.zoa(&format!("explain game/marsh.scenario.toml {it}"))?.out))
        .collect();
    assert_snapshot!(told?);
    assert_eq!(
        desk.json("explain game move_speed", 0)?,
        json!({ "value": 5.0, "lines": ["base  5"] })
    );
    Ok(())
}

#[test]
fn roll_counts_hits_and_totals_and_follows_seed_and_luck() -> Outcome {
    let desk = Desk::new()?;
    assert_snapshot!(desk.zoa("roll game Wight --times 1000 --seed 7")?.out);
    let keepsakes =
        |luck: &str| desk.json(&format!("roll game keepsakes --times 100 --luck {luck}"), 0);
    assert_eq!(
        keepsakes("1e9")?["awards"],
        json!([{ "kind": "item", "id": "drowned_bell", "hits": 100, "total": 100 }])
    );
    assert_eq!(keepsakes("-2")?["awards"].as_array().map(Vec::len), Some(2));
    Ok(())
}

#[test]
fn odds_show_each_chance_as_a_percentage_as_one_in_n_and_as_a_bar() -> Outcome {
    let desk = Desk::new()?;
    desk.write(
        "game/more.toml",
        "loot.hoard = { mode = 'bag', rolls = 2, entries = [{ table = 'wight' }, { nothing = true, weight = 3 }] }
         loot.myth = { mode = 'first', entries = [{ item = 'Drowned_Bell', chance = 1e-12 }, { item = 'dust', chance = 0.99999 }] }",
    )?;
    let asked = ["wight --flag New_Moon", "hoard", "myth", "--item DROWNED_BELL"];
    let told: Outcome<Vec<_>> =
        asked.iter().map(|it| Ok(desk.zoa(&format!("odds game {it}"))?.out)).collect();
    assert_snapshot!(told?.join("\n"));
    Ok(())
}

#[test]
fn odds_in_json_follow_luck_and_name_a_mistyped_flag() -> Outcome {
    let desk = Desk::new()?;
    let rows = desk.json("odds game keepsakes --item drowned_bell --luck 10", 0)?;
    assert_eq!(
        (&rows[0]["table"], &rows[0]["kind"], &rows[0]["exact"]),
        (&json!("keepsakes"), &json!("item"), &json!(true))
    );
    assert!(rows[0]["chance"].as_f64().is_some_and(|chance| (chance - 6.0 / 25.0).abs() < 1e-15));
    assert_eq!(desk.json("odds game --item wisp_in_a_jar", 0)?[0]["streaks"][0]["worst_tries"], 40);
    assert!(desk.zoa("odds game --flag newmoon")?.err.contains("did you mean `new_moon`?"));
    Ok(())
}

#[test]
fn roll_keeps_one_memory_throughout() -> Outcome {
    let awards =
        Desk::new()?.json("roll game wight --times 500 --flag new_moon", 0)?["awards"].clone();
    let token =
        awards.as_array().into_iter().flatten().find(|award| award["id"] == "ferrymans_token");
    assert_eq!(token.map(|award| &award["hits"]), Some(&json!(1)));
    Ok(())
}

#[test]
fn a_wrong_call_has_status_two_and_says_what_is_there() -> Outcome {
    let desk = Desk::new()?;
    for (args, says) in [
        ("check nowhere", "there is no file or folder `nowhere`"),
        ("roll game wigth", "did you mean `wight`?"),
        ("roll game wight --luck nan", "luck must be a finite number"),
        ("roll game wight --times 0", "--times"),
        ("odds game --item lamp_oyl", "did you mean `lamp_oil`?"),
        ("run game", "holds no `[[scenario]]`"),
        ("run game/marsh.scenario.toml --name a", "5 scenarios have `a`"),
        ("explain game armour", "did you mean `armor`?"),
        ("explain game armor --actor imp", "there are `hero`"),
        ("explain game armor --at -1", "from 0 seconds"),
    ] {
        let ran = desk.zoa(args)?;
        assert!(
            ran.status == Some(2) && ran.out.is_empty() && ran.err.contains(says),
            "{args}: {}",
            ran.err
        );
    }
    Ok(())
}

#[test]
fn text_from_a_pack_cannot_steer_the_terminal() -> Outcome {
    let desk = Desk::new()?;
    desk.write("a.toml", r#"loot.a.entries = [{ item = "x\r\u001b[2Jy" }]"#)?;
    assert!(desk.zoa("roll a.toml a")?.out.contains("x\u{fffd}\u{fffd}[2Jy"));
    Ok(())
}

#[test]
fn levels_paths_and_units_are_shown_to_people_and_to_programs() -> Outcome {
    let desk = Desk::new()?;
    assert_eq!(desk.json("levels game renown", 0)?[2], json!({ "level": 3, "total_xp": 240 }));
    assert_eq!(
        desk.json("path game beacon --own trimmed_wick", 0)?,
        json!({ "cost": 3, "nodes": ["trimmed_wick", "beacon"] })
    );
    let knight = &desk.json("units game", 0)?["drowned_knight"];
    assert_eq!((&knight["max_health"], &knight["line_of_sight"]), (&json!(140), &json!(6.0)));
    assert_eq!(desk.zoa("path game marsh_legs --own heavy_boots")?.status, Some(1));
    assert_eq!(desk.zoa("levels game renwon")?.status, Some(2));

    let shown = ["levels game renown", "path game beacon", "units game"];
    let shown = shown.map(|args| desk.zoa(args).map(|ran| ran.out));
    assert_snapshot!(shown.into_iter().collect::<Outcome<Vec<_>>>()?.join("\n"));
    Ok(())
}

const TWO_HALVES: &str = r#"
resources.health = { max = 100, regen = 1 }
conditions.burn = { duration = 9, tick_every = 2, tick_damage = 5 }

[[scenario]]
name = "first"
actors = { hero = {}, troll = {} }
steps = [{ actor = "troll", apply = "burn", source = "hero" }, { at = 3 }]

[[scenario]]
name = "second"
steps = [{ at = 1.5, actor = "troll", expect.conditions.burn.left = 4.5 }]
"#;

#[test]
fn a_run_goes_on_from_the_save_of_another_in_either_form() -> Outcome {
    let desk = Desk::new()?;
    desk.write("t.toml", TWO_HALVES)?;
    for (file, start) in [("s.json", "{"), ("s.bin", "ZOAW")] {
        desk.json(&format!("run t.toml --save {file}"), 0)?;
        assert!(fs::read(desk.0.path().join(file))?.starts_with(start.as_bytes()));
        let second = desk.json(&format!("run t.toml --name second --load {file}"), 0)?;
        assert_eq!(
            second["events"][0],
            json!({ "at": 1.0, "actor": "troll", "kind": "ticked", "id": "burn" })
        );
        assert_eq!(second["actors"]["troll"]["resources"]["health"]["value"], 92.5);
    }
    Ok(())
}

#[test]
fn loading_under_a_patch_tells_each_repair() -> Outcome {
    let desk = Desk::new()?;
    desk.write("t.toml", TWO_HALVES)?;
    desk.json("run t.toml --save s.json", 0)?;
    desk.write("t.toml", &TWO_HALVES.replace("max = 100", "max = 98"))?;
    assert_snapshot!(desk.zoa("run t.toml --name second --load s.json")?.err);
    let repairs = &desk.json("run t.toml --name second --load s.json", 0)?["repairs"];
    assert_eq!((&repairs[2]["actor"], &repairs[2]["id"]), (&json!("troll"), &json!("health")));
    Ok(())
}

#[test]
fn a_bad_save_or_a_bad_place_for_one_is_named_and_no_file_is_touched() -> Outcome {
    let desk = Desk::new()?;
    desk.write("t.toml", TWO_HALVES)?;
    desk.write("cut.json", "{ \"format\": 1, ")?;
    let mut told = String::new();
    for args in [
        "--load cut.json --save cut.json",
        "--load t.toml",
        "--load none",
        "--load game",
        "--save t.toml",
        "--save game",
        "--save game/zoa.schema.json",
        "--save no/s.json",
    ] {
        let ran = desk.zoa(&format!("run t.toml {args}"))?;
        told += &format!("{:?} {}{}", ran.status, ran.out, ran.err);
    }
    assert_snapshot!(told);
    let read = |name| fs::read_to_string(desk.0.path().join(name));
    assert_eq!((read("t.toml")?.as_str(), read("cut.json")?.len()), (TWO_HALVES, 15));
    Ok(())
}

#[test]
fn a_new_ability_is_added_whole_or_not_at_all() -> Outcome {
    let desk = Desk::new()?;
    let file = || fs::read_to_string(desk.0.path().join("game/abilities.toml"));
    let (before, mut story) = (file()?, String::new());
    for flags in [
        "dash",
        "blink --cooldown 1,5",
        "blink --cost stamna=5",
        "blink --set damage=5",
        "blink --cancel never",
    ] {
        let ran = desk.zoa(&format!("new ability game {flags}"))?;
        story += &format!("{:?} {}\n", ran.status, ran.err.lines().next().unwrap_or_default());
        assert_eq!(file()?, before);
    }
    let ran = desk.zoa("new ability game blink --cooldown 8 --cost oil=1 --set costs.0.per_tick=true --set damage.amount=3 --active-duration 2")?;
    assert_snapshot!(story.replace('\\', "/") + &file()?[before.len()..], @r#"
    Some(2) error: `dash` is already in game/abilities.toml, line 3: choose another id
    Some(2) error: cooldown: `1,5` could be one number or several: write a decimal as `1.5`, and a list as `1, 5`
    Some(1) error: abilities.blink.costs.resource: there is no resource `stamna`
    Some(2) error: there is no field `damage`; did you mean `damage.amount`?
    Some(1) error: abilities.blink.cancel: unknown word `never`

    [abilities.blink]
    active_duration = 2
    cooldown = 8
    costs = [{ resource = "oil", amount = 1, per_tick = true }]
    damage = 3
    "#);
    assert_eq!((ran.status, desk.zoa("check game --strict")?.status), (Some(0), Some(0)));
    Ok(())
}

#[test]
fn each_question_about_a_pack_can_be_put_to_a_file_of_scenarios() -> Outcome {
    let desk = Desk::new()?;
    let content = "tracks.t.curve = { levels = 3, polynomial = [0, 9] }
trees.t = { currency = 'c', nodes.n = {} }
units.u = {}";
    desk.write("game/more.toml", content)?;
    desk.write("a.scenario.toml", "content = ['game']\n[[scenario]]")?;
    for question in ["odds PACK", "units PACK", "levels PACK t", "path PACK n"] {
        let ask = |pack| desk.json(&question.replace("PACK", pack), 0);
        assert_eq!(ask("a.scenario.toml")?, ask("game")?, "{question}");
    }
    Ok(())
}

#[test]
fn a_save_replaces_only_an_empty_file_or_a_save_that_may_be_written() -> Outcome {
    let desk = Desk::new()?;
    desk.write("t.toml", TWO_HALVES)?;
    let path = desk.0.path().join("s.json");
    let utf16: Vec<_> = "\u{feff}notes".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for other in [
        &br#"{"format":"1.0","actors":[]}"#[..],
        br#"{"format":1,"actors":[]}"#,
        br#"{"format":7,"actors":[]}"#,
        br#"the "format" of the tournament"#,
        b"[1, 2",
        b"ZO",
        b" \n",
        &utf16,
    ] {
        fs::write(&path, other)?;
        let ran = desk.zoa("run t.toml --save s.json")?;
        assert!(ran.status == Some(2) && ran.err.contains("is no save"), "{}", ran.err);
        assert_eq!(fs::read(&path)?, other);
    }

    desk.write("s.json", "")?;
    desk.json("run t.toml --save s.json", 0)?;
    let first = fs::read(&path)?;
    desk.json("run t.toml --name second --load s.json --save s.json", 0)?;
    let second = fs::read(&path)?;
    assert_ne!(first, second);

    let mut permissions = path.metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions)?;
    assert!(desk.zoa("run t.toml --save s.json")?.err.contains("is read-only"));
    assert_eq!(fs::read(&path)?, second);
    Ok(())
}

#[test]
fn the_whole_play_is_saved_though_its_reader_leaves_early() -> Outcome {
    let desk = Desk::new()?;
    let long = "conditions.hum.tick_every = 0.01
[[scenario]]
steps = [{ apply = 'hum' }, { at = 200 }]";
    desk.write("t.toml", long)?;
    desk.json("run t.toml --save whole.json", 0)?;
    let read = |name| fs::read(desk.0.path().join(name));
    for (flag, save) in [("--all", "log.json"), ("--json", "json.json")] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_zoa"))
            .args(["run", "t.toml", flag, "--save", save])
            .current_dir(&desk.0)
            .stdout(Stdio::piped())
            .spawn()?;
        drop(child.stdout.take());
        child.wait()?;
        assert_eq!(read(save)?, read("whole.json")?);
    }
    Ok(())
}

#[test]
fn strict_says_how_to_allow_a_warning_and_then_passes() -> Outcome {
    let desk = Desk::new()?;
    desk.write("game/rage.toml", "stats.rage.base = 0\nabilities.roar.cast_speed = 'rage'")?;
    let warning = &desk.json("check game --strict", 1)?["warnings"][0];
    assert_eq!(
        (&warning["code"], &warning["at"]),
        (&json!("scale-by-zero"), &json!("abilities.roar.cast_speed"))
    );

    let ran = desk.zoa("check game --strict")?;
    assert!(ran.err.starts_with("warning[scale-by-zero]: "), "{}", ran.err);
    let advice = ran.out.split('`').find(|it| it.starts_with("allow = ")).ok_or("no advice")?;
    desk.write("game/allowed.toml", &format!("[settings]\n{advice}"))?;
    assert_eq!(desk.zoa("check game --strict")?.status, Some(0));
    Ok(())
}

#[test]
fn units_takes_a_sheets_keys_as_flags() -> Outcome {
    let desk = Desk::new()?;
    for name in ["sea.csv", "sea.txt"] {
        desk.write(name, "name;age;life\nName;Alter;Leben\neel;young;1.200\neel;old;2.400")?;
        assert_eq!(
            desk.json(
                &format!("units {name} --skip-rows 2 --id-column name,age --decimal-mark ,"),
                0
            )?,
            json!({ "eel old": { "life": 2400 }, "eel young": { "life": 1200 } })
        );
    }
    assert!(
        desk.zoa("units sea.csv --worksheet Deep")?
            .err
            .contains("only an xlsx file has worksheets")
    );
    assert_eq!(desk.zoa("units game --skip-rows 2")?.status, Some(2));
    Ok(())
}
