//! What a patch did.

use std::fs;

use serde_json::{Value, json};
use zoa_content::diff::{Diff, Side};

use super::Outcome;

type Files<'a> = &'a [(&'a str, &'a str)];

fn diff_of(old: Files<'_>, new: Files<'_>) -> Outcome<Diff> {
    let folder = tempfile::tempdir()?;
    for (side, files) in [("old", old), ("new", new)] {
        for (name, text) in files {
            let path = folder.path().join(side).join(name);
            fs::create_dir_all(path.parent().ok_or("no folder")?)?;
            fs::write(path, text)?;
        }
    }
    Ok(Diff::between(folder.path().join("old"), folder.path().join("new"))?)
}

fn diff(old: &str, new: &str) -> Outcome<Diff> {
    diff_of(&[("a.toml", old)], &[("a.toml", new)])
}

/// Each changed key of the first definition, with its two values.
fn keys(old: &str, new: &str) -> Outcome<Value> {
    let diff = diff(old, new)?;
    let keys = diff.definitions.iter().take(1).flat_map(|it| &it.keys);
    Ok(keys.map(|it| json!([it.key, it.old, it.new])).collect())
}

#[test]
fn a_pack_that_is_only_rearranged_and_respelt_does_not_differ() -> Outcome {
    let old = r#"
        stats = { might = { base = 30 }, wit = {} }
        resources.health.max = 10
        conditions.wet = { duration = 2, tags = ["water"], extra = { icon = "drop", size = 1 } }
        abilities.hit = { cooldown = 1, damage = 5, target_conditions = ["wet"], category = "instant" }
        loot.chest.entries = [{ item = "gem", weight = 1 }, { item = "rag", weight = 3 }]
        trees.t = { currency = "c", nodes = { a = {}, b = { requires = ["a"], extra.x = 1 } } }
        attributes.might = { type = "int", about = "Strength." }
        units.orc.attributes.might = 3
    "#;
    let new = [
        (
            "z/one.toml",
            "[abilities.HIT]\ntarget_conditions = ['Wet']\ndamage.amount = 5.0\ncooldown = 1e0\ncast_time = 0",
        ),
        (
            "z/two.toml",
            "[[loot.chest.entries]]\nweight = 1.0\nitem = 'gem'\n[[loot.chest.entries]]\nitem = 'rag'\nweight = 3",
        ),
        (
            "b.toml",
            "[trees.t]\ncurrency = 'c'\n[trees.t.nodes.b]\nextra = { x = 1.0 }\nrequires.a = 1\n[trees.t.nodes.a]",
        ),
        (
            "c.toml",
            "[conditions.wet]\ntags = ['water']\nduration = 2.0\n[conditions.wet.extra]\nsize = 1\nicon = 'drop'",
        ),
        (
            "d.toml",
            "sheets = [{ file = 'u.csv' }]\nattributes.might = { about = 'Strength.', type = 'int' }\n[stats.wit]\n[stats.might]\nbase = 30.0\n[resources]\nhealth = { max = 0xA }",
        ),
        ("u.csv", "name,might\norc,3"),
    ];
    assert_eq!(diff_of(&[("a.toml", old)], &new)?.definitions, []);
    assert_eq!(diff_of(&new, &[("a.toml", old)])?.definitions, []);
    Ok(())
}

#[test]
fn definitions_come_go_and_change_key_by_key() -> Outcome {
    let diff = diff(
        "conditions = { a = {}, b = { duration = 1, name = 'B' } }",
        "conditions = { b = { duration = 2.5, max_stacks = 3 }, c = { like = 'b' } }\nsettings.loot_max_depth = 3",
    )?;
    let key = |key, old: Value, new: Value| json!({ "key": key, "old": old, "new": new });
    assert_eq!(
        json!(diff.definitions),
        json!([
            { "section": "conditions", "id": "a", "change": "removed", "keys": [] },
            { "section": "conditions", "id": "b", "change": "changed", "keys": [
                key("duration", json!(1), json!(2.5)),
                key("max_stacks", Value::Null, json!(3)),
                key("name", json!("B"), Value::Null),
            ] },
            { "section": "conditions", "id": "c", "change": "added", "keys": [] },
            { "section": "settings", "id": "", "change": "changed", "keys": [
                key("loot_max_depth", Value::Null, json!(3)),
            ] },
        ])
    );
    Ok(())
}

#[test]
fn a_row_that_is_put_in_does_not_change_those_after_it() -> Outcome {
    let table = |rows| format!("loot.t.entries = [{rows}, {{ item = 'z' }}]");
    assert_eq!(
        keys(&table("{ item = 'a' }"), &table("{ item = 'a', weight = 2 }, { item = 'b' }"))?,
        json!([["entries.0.weight", null, 2], ["entries.1", null, { "item": "b" }]])
    );
    Ok(())
}

#[test]
fn what_the_rules_do_not_keep_and_the_order_of_a_let_still_count() -> Outcome {
    assert_eq!(keys("always.a.about = 'x'", "always.a.about = 'y'")?, json!([["about", "x", "y"]]));
    assert_eq!(
        keys("stats.a.extra.Icon = 1", "stats.a.extra.icon = 1")?,
        json!([["extra.icon", null, 1], ["extra.Icon", 1, null]])
    );
    let row = |lets| {
        format!(
            "resources.health.max = 1\nabilities.a.effects = [{{ let = {{ {lets} }}, damage = 'this.x - this.y' }}]"
        )
    };
    assert_eq!(
        keys(&row("x = '1d6', y = '1d8'"), &row("y = '1d8', x = '1d6'"))?[0][0],
        "effects.0.let"
    );
    Ok(())
}

#[test]
fn a_chance_moves_with_its_neighbours_weight_in_every_table_that_leads_to_it() -> Outcome {
    let pack = |weight, chance| {
        format!(
            "loot.gems.entries = [{{ item = 'ruby' }}, {{ item = 'glass', weight = {weight} }}]
            loot.boss = {{ mode = 'independent', entries = [
              {{ table = 'gems', chance = 0.5 }},
              {{ item = 'bone', chance = 0.1 }},
              {{ item = 'egg', chance = {chance}, when = ['easter', 'spring'] }},
            ] }}"
        )
    };
    assert_eq!(
        json!(diff(&pack(1, 0.5), &pack(3, 0.25))?.odds),
        json!([
            { "table": "boss", "id": "glass", "old": 0.25, "new": 0.375 },
            { "table": "boss", "id": "ruby", "old": 0.25, "new": 0.125 },
            { "table": "boss", "id": "egg", "old": 0.5, "new": 0.25, "flags": ["easter", "spring"] },
            { "table": "gems", "id": "glass", "old": 0.5, "new": 0.75 },
            { "table": "gems", "id": "ruby", "old": 0.5, "new": 0.25 },
        ])
    );
    Ok(())
}

#[test]
fn the_stats_of_heirs_and_the_levels_of_a_curve_move_though_nobody_wrote_them() -> Outcome {
    let pack = |grit, levels, growth| {
        format!(
            "stats = {{ grit = {{}}, max_health = {{ from.grit = 5 }} }}
            resources.health.max = 10
            attributes.grit = {{ type = 'int', about = 'Toughness.' }}
            units = {{ orc.attributes.grit = {grit}, chief.like = 'orc', rat = {{}} }}
            tracks.t.curve = {{ levels = {levels}, first = 100, growth = {growth} }}"
        )
    };
    let diff = diff(&pack(1, 3, 1), &pack(2, 4, 2))?;
    let stats: Vec<_> = diff
        .stats
        .iter()
        .map(|it| format!("{} {} {} {}", it.unit, it.stat, it.old, it.new))
        .collect();
    assert_eq!(
        stats,
        ["chief grit 1 2", "chief max_health 15 20", "orc grit 1 2", "orc max_health 15 20"]
    );
    let levels: Vec<_> = diff.levels.iter().map(|it| (it.level, it.old, it.new)).collect();
    assert_eq!(levels, [(3, Some(200), Some(300)), (4, None, Some(700))]);
    Ok(())
}

const TESTS: &str = r#"
    [[scenario]]
    name = "weak"
    actors = { a.abilities = ["hit"], b = {} }
    steps = [{ use = "tap", refused = "not_granted" }, { use = "hit", target = "b" }, { actor = "b", expect.resources.health = [80, 99] }]
    [[scenario]]
    name = "new"
    steps = [{ grant = "kick" }]
    [[scenario]]
    name = "always"
    steps = [{ grant = "hit" }]

    [[fight]]
    name = "moves"
    runs = 50
    actors = { a = { abilities = ["hit"], plan = [{ use = "hit" }] }, b = {} }
    [[fight]]
    name = "stays"
    runs = 50
    actors = { a = { abilities = ["tap"], plan = [{ use = "tap" }] }, b = {} }
    [[fight]]
    name = "comes"
    runs = 50
    actors.a.abilities = ["kick"]
"#;

#[test]
fn the_new_packs_tests_are_played_under_both_however_they_name_their_content() -> Outcome {
    let base = "resources.health.max = 100\nabilities.tap = { cooldown = 1, damage = '5d6' }\n";
    let old = format!("{base}abilities.hit = {{ cooldown = 1, damage = '1d6' }}");
    let new = format!(
        "{base}abilities.hit = {{ cooldown = 1, damage = '1d6 + 30' }}\nabilities.kick = {{}}"
    );
    let (whole, part) =
        (format!("content = ['..']\n{TESTS}"), format!("content = ['a.toml']\n{TESTS}"));
    // It would change every fight, if they loaded it.
    let unnamed = "always.frail.modifiers = [{ stat = 'damage_taken', flat = 9 }]";
    for diff in [
        diff_of(
            &[("elsewhere.toml", &old)],
            &[("a.toml", &new), ("tests/t.scenario.toml", &whole)],
        )?,
        diff_of(
            &[("moved.toml", &format!("{old}\n{unnamed}"))],
            &[("a.toml", &new), ("b.toml", unnamed), ("t.scenario.toml", &part)],
        )?,
    ] {
        let scenarios: Vec<_> =
            diff.scenarios.iter().map(|it| (it.name.as_str(), it.fails)).collect();
        assert_eq!(scenarios, [("weak", Side::New), ("new", Side::Old)]);
        let [moves, comes] = &diff.fights[..] else { panic!("{:?}", diff.fights) };
        let length = moves.shifts.iter().find(|it| it.figure.to_string() == "length");
        assert!(length.is_some_and(|it| it.before.mean > 20.0 && it.after.mean < 4.0));
        assert_eq!(
            (comes.name.as_str(), comes.fails.as_ref().map(|it| it.0)),
            ("comes", Some(Side::Old))
        );
    }
    Ok(())
}

#[test]
fn formulas_and_ids_may_be_spaced_and_cased_otherwise_but_what_players_read_may_not() -> Outcome {
    let pack = |keys| format!("resources.health.max = 1\nabilities.a = {{ {keys} }}");
    let old = pack("damage = '2d6+HEALTH', name = 'Jab', effects = [{ damage = '5' }]");
    let new = pack(
        "damage = '2d6 + health', name = 'jab', effects = [{ damage = 5, repeat = 1 }], max_charges = 1",
    );
    assert_eq!(keys(&old, &new)?, json!([["name", "Jab", "jab"]]));
    assert_eq!(keys(&old, &old.replace('+', "-"))?[0][0], "damage");
    Ok(())
}

#[test]
fn a_test_that_is_broken_under_both_packs_is_not_passed_over_in_silence() -> Outcome {
    let new = [
        ("a.toml", "stats.b = {}"),
        ("1.scenario.toml", "content = ['aa.toml']"),
        ("2.scenario.toml", "content = ['.']\n[[scenario]]\nsteps = [{ use = 'x' }]\n[[fight]]"),
    ];
    assert_eq!(diff_of(&[("a.toml", "stats.a = {}")], &new)?.left_out.len(), 3);
    Ok(())
}

#[test]
fn a_change_of_pity_moves_the_long_run_rate_and_not_the_first_roll() -> Outcome {
    let pack = |sure| {
        format!(
            "loot.boss.entries = [{{ table = 'gems' }}]
            loot.gems = {{ mode = 'independent', entries = [
              {{ item = 'ruby', chance = 0.5, pity.sure = {sure}, when = ['night'] }},
              {{ item = 'opal', chance = 0.5, pity.sure = 4 }},
            ] }}"
        )
    };
    let diff = diff(&pack(2), &pack(3))?;
    assert_eq!(diff.odds, []);
    let [ruby] = diff.rates.as_slice() else { panic!("{:?}", diff.rates) };
    assert_eq!((ruby.table.as_str(), ruby.id.as_str()), ("gems", "ruby"));
    // A win takes 1 + 1/2 tries on average, and then 1 + 1/2 + 1/4.
    assert!((ruby.old - 1.0 / 1.5).abs() < 1e-12 && (ruby.new - 1.0 / 1.75).abs() < 1e-12);
    Ok(())
}

#[test]
fn pity_that_comes_or_goes_moves_the_rate_from_or_to_the_plain_chance() -> Outcome {
    let pack = |ruby: &str, opal: f64| {
        format!(
            "loot.gems = {{ mode = 'independent', entries = [
              {{ item = 'ruby', chance = 0.5 {ruby} }},
              {{ item = 'opal', chance = {opal} }},
            ] }}"
        )
    };
    let rates = |old: &str, new: &str| -> Outcome<Vec<String>> {
        let rates = diff(old, new)?.rates;
        Ok(rates.iter().map(|it| format!("{} {:.4} {:.4}", it.id, it.old, it.new)).collect())
    };
    let (plain, with_pity) = (pack("", 0.1), pack(", pity.sure = 2", 0.2));
    assert_eq!(rates(&plain, &with_pity)?, ["ruby 0.5000 0.6667"]);
    assert_eq!(rates(&with_pity, &plain)?, ["ruby 0.6667 0.5000"]);
    assert_eq!(rates(&plain, &pack(", pseudo_random = true", 0.1))?, [""; 0]);
    Ok(())
}

#[test]
fn the_rate_of_a_pity_is_not_held_against_another_entry_of_its_item() -> Outcome {
    let pack = |plain: &str| {
        let pity = "{ item = 'ruby', chance = 0.1, pity.sure = 5 }";
        format!("loot.gems = {{ mode = 'independent', entries = [{plain} {pity}] }}")
    };
    let (both, alone) = (pack("{ item = 'ruby', chance = 0.5 },"), pack(""));
    assert_eq!(diff(&both, &alone)?.rates, []);
    assert_eq!(diff(&alone, &both)?.rates, []);
    Ok(())
}
