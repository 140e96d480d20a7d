//! Packs from files and strings, as people save them.

use std::error::Error;
use std::fs;

use serde::Deserialize;
use zoa_content::world::abilities::{AbilityCancelPolicy, AbilityCategory, AbilityDefinition};
use zoa_content::world::stats::{Resource, Source, StatModifier};
use zoa_content::world::{Amount, HitDefinition, Rules};
use zoa_content::{Pack, ScenarioFile, Section};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CLEAN: &str = r#"[resources.health]
max = 10
[abilities.bolt]
category = "charged"
max_charges = 2
cancel = ["fragile"]
damage = [3, 4]
"#;

fn rules(text: &str) -> Outcome<Rules> {
    Ok(Pack::from_strings([("pack.toml", text)])?.rules().clone())
}

fn folder(files: &[(&str, &[u8])]) -> Outcome<tempfile::TempDir> {
    let root = tempfile::tempdir()?;
    for (name, bytes) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().ok_or("no parent")?)?;
        fs::write(path, bytes)?;
    }
    Ok(root)
}

#[test]
fn a_file_gives_the_same_rules_as_code() -> Outcome {
    let bolt = AbilityDefinition::builder("bolt")
        .with_category(AbilityCategory::Charged)
        .with_charges(2, 0.0)
        .with_cancel_policy(AbilityCancelPolicy::FRAGILE);
    let hit = HitDefinition::new().with_damage(Amount::new([3.0, 4.0]));
    let in_code =
        Rules::builder().resource("health", Resource::new(10.0)).ability_with_hit(bolt, hit);
    assert_eq!(rules(CLEAN)?, in_code.build()?);
    Ok(())
}

#[test]
fn a_file_as_people_save_it_gives_the_same_rules_as_a_clean_one() -> Outcome {
    for text in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace("charged", " Charged").replace("fragile", "FRAGILE"),
        CLEAN.replace("= 2", "= 2.0").replace("= 10", "= 1e1"),
        CLEAN.replace("resources.health", "resources.\" Health \""),
        CLEAN.trim_end().replace('\n', "\t\n\n  "),
    ] {
        assert_eq!(rules(&text)?, rules(CLEAN)?, "{text:?}");
    }
    Ok(())
}

#[test]
fn a_chance_may_be_a_fraction_or_a_percentage_and_a_flag_needs_no_list() -> Outcome {
    let chest = |keys: &str| {
        rules(&format!("loot.chest = {{ mode = 'First', entries = [{{ item = 'x', {keys} }}] }}"))
    };
    for keys in ["chance = '1/128', when = 'Night'", "chance = ' 0.5 / 64 ', when = ['Night']"] {
        assert_eq!(chest(keys)?, chest("chance = 0.0078125, when = ['Night']")?);
    }
    for (percentage, number) in [("0.7%", "0.007"), (" 25 % ", "0.25"), ("100%", "1")] {
        assert_eq!(
            chest(&format!("chance = '{percentage}'"))?,
            chest(&format!("chance = {number}"))?
        );
    }
    let fractions = ["1/0", "1/1,000", "1/1.000", "3/2", "-1/-2", "1/2/3", "nan/1"];
    let percentages = ["101%", "-5%", "0,5%", "1/2%", "5%%", "%", "inf%"];
    for chance in fractions.into_iter().chain(percentages) {
        assert!(
            chest(&format!("chance = '{chance}'"))
                .is_err_and(|why| why.to_string().contains("entries.chance")),
            "{chance}"
        );
    }
    Ok(())
}

#[test]
fn a_folder_is_every_toml_below_it_but_scenarios_and_hidden_files() -> Outcome {
    let root = folder(&[
        ("deep/er/RULES.TOML", CLEAN.as_bytes()),
        (
            "fight.scenario.toml",
            b"content = ['.', 'deep']\n[[scenario]]\nsteps = [{ grant = 'bolt' }]",
        ),
        ("._rules.toml", b"\x00\x05\x16\x07"),
        (".taplo.toml", b"include = []"),
        ("notes.md", b"# Notes"),
    ])?;
    assert_eq!(Pack::load(root.path())?.rules(), &rules(CLEAN)?);
    assert_eq!(
        ScenarioFile::load(root.path().join("fight.scenario.toml"))?.pack.rules(),
        &rules(CLEAN)?
    );
    Ok(())
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() -> Outcome {
    let root = folder(&[
        ("latin.toml", b"[stats.\"\xdcbung\"]"),
        ("huge.toml", b""),
        ("uses.toml", "stats.a.from.\"Übung\" = 1".as_bytes()),
        ("none/readme.txt", b""),
        ("lost.scenario.toml", b"content = ['gone']"),
    ])?;
    fs::File::options().write(true).open(root.path().join("huge.toml"))?.set_len((64 << 20) + 1)?;
    let messages =
        |faults: zoa_content::Diagnostics| faults.iter().map(|it| it.message()).collect::<Vec<_>>();
    assert_eq!(
        messages(Pack::load(root.path()).unwrap_err()),
        [
            "the file is past the limit of 64 MiB; split it into several",
            "the file is not UTF-8 text; save it with the encoding UTF-8"
        ]
    );
    assert!(
        messages(Pack::load(root.path().join("none")).unwrap_err())[0].contains("holds no content")
    );
    fs::write(root.path().join("none/only.scenario.toml"), "")?;
    assert!(
        messages(Pack::load(root.path().join("none")).unwrap_err())[0].contains("only scenarios")
    );
    assert!(
        messages(ScenarioFile::load(root.path().join("lost.scenario.toml")).unwrap_err())[0]
            .contains("`gone`")
    );
    Ok(())
}

#[test]
fn an_extra_table_reads_into_the_games_own_type_or_names_the_line() -> Outcome {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Shape {
        Cone { angle: f32 },
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct Look {
        icon: String,
        tint: [u8; 3],
        shape: Option<Shape>,
    }
    let text =
        "[abilities.a.extra]\nicon = 'a.png'\ntint = [1, 2, 3]\nshape.Cone.angle = 30\nsound = 'x'
                [abilities.b.extra]\nicon = 5\ntint = [1, 2, 3]\n[abilities.c]";
    let pack = Pack::from_strings([("pack.toml", text)])?;
    let look =
        Look { icon: "a.png".into(), tint: [1, 2, 3], shape: Some(Shape::Cone { angle: 30.0 }) };
    assert_eq!(pack.extra(Section::Abilities, "A")?, Some(look));
    assert_eq!(pack.extra::<Look>(Section::Abilities, "c")?, None);
    let faults = pack.extra::<Look>(Section::Abilities, "b").unwrap_err();
    let message = "abilities.b.extra.icon: must be text in quotes, not 5".into();
    assert_eq!(
        faults.iter().map(|it| (it.line(), it.message())).collect::<Vec<_>>(),
        [(Some(7), message)]
    );
    Ok(())
}

#[test]
fn definitions_write_the_keys_that_they_read() -> Outcome {
    let text = r#"conditions.c = { duration = 2, modifiers = [{ stat = "crit_chance", add = 1 }, { stat = "crit_chance", flat = 0 }] }
        abilities.a = { cooldown = [2, 1], cancel = ["fragile"], applied_conditions = ["c", { id = "c", stacks = 2 }] }
        loot.l = { rolls = [0, 2], entries = [{ nothing = true }, { currency = "gold", quantity = 0, luck = 1 }] }"#;
    let read = rules(text)?;
    let written = format!(
        "conditions.c = {}\nabilities.a = {}\nloot.l = {}",
        toml::Value::try_from(read.conditions().get("c"))?,
        toml::Value::try_from(read.abilities().get("a").map(AbilityDefinition::to_builder))?,
        toml::Value::try_from(read.loot_table("l")?.definition())?,
    );
    assert_eq!(rules(&written)?, read);
    for source in [Source::from("ring"), Source::Ability("dash".into())] {
        let modifier = StatModifier::more("x", 0.1).in_group("g").with_source(source).lasting(1.0);
        assert_eq!(
            serde_json::from_str::<StatModifier>(&serde_json::to_string(&modifier)?)?,
            modifier
        );
    }
    Ok(())
}

#[test]
fn files_in_memory_load_as_their_folder_would() -> Result<(), zoa_content::Diagnostics> {
    let pack = Pack::from_files([
        ("game/units/list.toml", &b"[[sheets]]\nfile = './u.csv'"[..]),
        ("game/units/u.csv", b"name,hp\norc,3"),
        ("game/unlisted.csv", b"\xff"),
        ("game/a.scenario.toml", b"[[scenario]]"),
        ("game/zoa.schema.json", b"{}"),
    ])?;
    assert_eq!(
        pack.rules().units().iter().map(|unit| unit.id().as_str()).collect::<Vec<_>>(),
        ["orc"]
    );
    let faults = Pack::from_files([("a.toml", b"\xff")]).unwrap_err();
    assert!(faults[0].message().starts_with("the file is not UTF-8 text"));
    Ok(())
}
