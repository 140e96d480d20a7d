//! Rolling items and asking their odds, as a user does.

mod common;

use common::{Desk, Outcome};
use insta::assert_snapshot;
use serde_json::{Value, json};

const PACK: &str = r#"
slots.ring = {}
items.ring = { name = "Ring", slot = "ring", rolls.armor = [2, 6], tooltip = "+{this.armor} armor" }
rarities = { plain.weight = 1, magic = { weight = 1, luck = 1, affixes = 2 } }

[affixes]
warm = { name = "Warm", kind = "prefix", group = "heat", tags = ["resist"], rolls.by = [1, 3] }
hot = { like = "warm", name = "Hot", level = 9 }
of_ice = { name = "of Ice", kind = "suffix", tags = ["resist"] }
of_luck = { name = "of Luck", kind = "suffix" }
"#;

fn desk() -> Outcome<Desk> {
    let desk = Desk::new()?;
    desk.write("a.toml", PACK)?;
    Ok(desk)
}

#[test]
fn the_odds_of_affixes_follow_level_rarity_and_luck() -> Outcome {
    let desk = desk()?;
    let all = |options: &str| -> Outcome<String> {
        let odds = desk.json(&format!("odds a.toml --affixes ring {options}"), 0)?;
        Ok(format!("{:.9}", odds["all"].as_f64().ok_or("no chance")?))
    };
    assert_eq!(all("--rarity magic --level 8 --has warm")?, "0.666666667");
    assert_eq!(all("--rarity magic --has heat")?, "0.833333333");
    assert_eq!(all("--level 8 --has warm")?, "0.333333333");
    assert_eq!(all("--level 8 --luck 2 --has warm")?, "0.500000000");
    assert_eq!(all("--rarity magic --level 8 --has resist:2")?, "0.333333333");
    assert_eq!(all("--rarity magic --level 8 --has resist --has of_ice")?, "0.666666667");
    assert_eq!(all("--level 8 --has hot")?, "0.000000000");

    let plain = desk.json("odds a.toml --affixes ring --rarity plain", 0)?;
    assert_eq!(plain, json!({ "affixes": [], "groups": [], "all": null, "exact": true }));
    assert_snapshot!(desk.zoa("odds a.toml --affixes ring --has resist:2")?.out);
    Ok(())
}

#[test]
fn made_items_follow_the_seed_and_have_what_was_asked_for() -> Outcome {
    let desk = desk()?;
    let made =
        |options: &str| desk.json(&format!("roll a.toml --make ring --times 9 {options}"), 0);
    assert_eq!(made("--seed 1")?, made("--seed 1")?);
    assert_ne!(made("--seed 1")?, made("--seed 2")?);

    let hot = made("--has hot --level 20")?;
    let is_hot = |item: &Value| item["name"].as_str().is_some_and(|it| it.starts_with("Hot Ring"));
    assert!(hot.as_array().is_some_and(|all| !all.is_empty() && all.iter().all(is_hot)));
    assert_snapshot!(hot[0].to_string());
    assert_snapshot!(desk.zoa("roll a.toml --make ring --times 3 --seed 4")?.out);
    Ok(())
}

#[test]
fn what_can_never_be_rolled_is_told_why() -> Outcome {
    let desk = desk()?;
    desk.write(
        "b.toml",
        "slots.ring = {}\nitems = { ring.slot = 'ring', key = {} }\naffixes.hot = {}",
    )?;
    let mut told = Vec::new();
    for args in [
        "odds a.toml --affixes ring --level 8 --has hot",
        "roll a.toml --make ring --level 8 --has hot",
        "odds a.toml --affixes ring --rarity plain",
        "odds b.toml --affixes ring",
        "odds b.toml --affixes key",
    ] {
        told.extend(desk.zoa(args)?.out.lines().last().map(String::from));
    }
    assert_snapshot!(told.join("\n"), @r"
    hot needs level 9.
    hot needs level 9.
    It can have no affix, since its rarity has no `affixes`.
    It can have no affix, since nothing under `[rarities]` has any `affixes`.
    It can have no affix, since an item with no `slot` has no rarity.
    ");
    Ok(())
}

#[test]
fn a_wrong_question_about_an_item_is_told_what_would_do() -> Outcome {
    let desk = desk()?;
    let mut told = String::new();
    for args in [
        "odds a.toml --affixes rnig",
        "odds a.toml --affixes ring --rarity magik",
        "odds a.toml --affixes ring --has resits",
        "odds a.toml --affixes ring --has resist:two",
        "roll a.toml --make ring --level -1",
        "roll a.toml ring",
        "odds a.toml --level 3",
        "odds game wight --has stubborn",
        "odds game --item lamp_oil --level 3",
        "roll game wight --rarity plain",
    ] {
        let ran = desk.zoa(args)?;
        assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""), "{args}");
        told += &format!("$ zoa {args}\n{}\n", ran.err.lines().next().unwrap_or_default());
    }
    assert_snapshot!(told);
    Ok(())
}

#[test]
fn the_odds_of_a_ten_pull_count_its_pity_and_say_why_its_tries_are_not_rolls() -> Outcome {
    let desk = Desk::new()?;
    let pull = r#"
        [loot.pull]
        mode = "first"
        rolls = 10
        entries = [
          { item = "five", chance = 0.006, pity = { after = 73, step = 0.06, sure = 90 } },
          { item = "four", chance = 0.051, pity = { sure = 10, reset_by = "five", per_visit = true } },
        ]"#;
    desk.write("a.toml", pull)?;
    let five = &desk.json("odds a.toml --item five", 0)?[0];
    assert_eq!(five["rolls_for"], json!({ "50": 8, "90": 8, "99": 9 }));
    assert_snapshot!(desk.zoa("odds a.toml")?.out);
    Ok(())
}
