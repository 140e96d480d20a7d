//! Items and the rules of loot tables as files have them, and the messages for what is wrong.

use std::error::Error;

use insta::assert_snapshot;
use zoa_content::world::items::{ItemContext, Wanted};
use zoa_content::world::loot::LootContext;
use zoa_content::world::{Spawn, World};
use zoa_content::{Diagnostic, Diagnostics, Pack, ScenarioFile};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn load(text: &str) -> Result<Pack, Diagnostics> {
    Pack::from_strings([("pack.toml", text)])
}

fn messages(faults: &[Diagnostic]) -> String {
    faults.iter().map(|fault| fault.message()).collect::<Vec<_>>().join("\n")
}

const RINGS: &str = r#"
stats.armor.base = 1
slots.ring.count = 2
rarities.magic.affixes = 1
units.imp.loot = "imp"
loot.imp = { mode = "independent", entries = [{ item = "Ring", quantity = 2 }, { item = "bone" }] }

[items.ring]
name = "Iron Ring"
slot = "ring"
tags = ["jewel"]
rolls.armor = [1, 1000]
modifiers = [{ stat = "armor", flat = "this.armor" }]

[affixes.plated]
name = "Plated"
weights = { jewel = 0, ring = 5 }
modifiers = [{ stat = "armor", percent = 0.5 }]
"#;

#[test]
fn a_world_rolls_each_awarded_item_by_itself_and_leaves_other_awards_to_the_game() -> Outcome {
    let (mut world, mut events) = (World::new(load(RINGS)?.rules(), 1), Vec::new());
    let imp = world.spawn(&Spawn::unit("imp"), &mut events)?;
    let won = world.roll_loot(imp, imp, &LootContext::new())?;
    let items = world.roll_items(imp, &won, &ItemContext::at_level(4))?;

    let found: Vec<_> = items.iter().map(|it| (it.id().as_str(), it.level())).collect();
    assert_eq!(found, [("ring", 4); 2]);
    assert_ne!(items[0].roll("armor"), items[1].roll("armor"));
    Ok(())
}

#[test]
fn a_dry_run_gives_each_stat_before_and_after_and_explain_names_the_item_and_the_affix() -> Outcome
{
    let pack = load(RINGS)?;
    let catalog = pack.rules().items();
    let mut ring = catalog.make("ring", &ItemContext::default().with_rarity("magic"))?;
    catalog.set_roll(&mut ring, "armor", 9.0)?;
    catalog.add_affix(&mut ring, "plated")?;
    let (mut world, mut events) = (World::new(pack.rules(), 1), Vec::new());
    let hero = world.spawn(&Spawn::new(), &mut events)?;

    let comparison = world.actor(hero)?.check_equip(&ring)?;
    let changes = comparison.changes().map(|it| (it.stat.as_str(), it.before, it.after));
    assert_eq!(changes.collect::<Vec<_>>(), [("armor", 1.0, 15.0)]);

    assert!(world.act(hero, &mut events).equip(&ring)?.is_empty());
    assert_snapshot!(world.actor(hero)?.explain("armor").ok_or("no armor")?);
    Ok(())
}

#[test]
fn weights_count_as_written_whether_as_a_table_or_as_pairs() -> Outcome {
    let chance = |weights: &str| -> Outcome<f64> {
        let pack = load(&RINGS.replace("{ jewel = 0, ring = 5 }", weights))?;
        let wanted = [Wanted::from("plated")];
        Ok(pack.rules().items().chance_of_all("ring", &ItemContext::default(), &wanted)?.value)
    };
    let spellings = [
        "{ jewel = 0, ring = 5 }",
        "{ ring = 5, jewel = 0 }",
        r#"[["jewel", 0], ["ring", 5]]"#,
        r#"[["ring", 5], ["jewel", 0]]"#,
    ];
    assert_eq!(spellings.map(|it| chance(it).ok()), [0.0, 1.0, 0.0, 1.0].map(Some));
    Ok(())
}

#[test]
fn each_fault_of_an_item_is_named_with_its_remedy() {
    let pack = r#"
stats.armor = {}
slots = { ring.count = 0, hand = {} }
units.imp.items = ["rnig", "trophy", "signet", "signet"]

[items]
trophy = {}
signet = { slot = ["hand", "ring"], limit = 1 }
ring = { slot = "finger", set = "night", rarity = "epic", affixes = ["a", "b"], grants = ["fly"], blocks = "hnad" }
odd = { rolls = { up = [6, 2], by = { low = 0, high = 1, step = 0.3 }, one = [4] } }
circle = { values = { a = "this.b", b = "this.a" } }
vain = { values.edge = "armor", modifiers = [{ stat = "armor", flat = "this.edge" }] }
slip = { rolls.armor = [1, 2], if = "target.armor > 1", modifiers = [{ stat = "armor", flat = "this.armour" }] }
both = { values.edge = 1, modifiers = [{ stat = "armor", value = "edge", flat = 1 }, { value = "egde", flat = 1 }] }

[affixes]
a = { group = "g", level = 9, max_level = 3 }
b = { group = "g", weight = 2, weights.ring = 1 }
c = { weights = [["ring"]] }
d = { weight = -1, min_level = 3 }
e = { modifiers = [{ stat = "edge", flat = 1 }, { value = "up", flat = 1 }] }

[rarities]
rare = { affixes = [4, 2] }
odd = { weight = -1, affixes = { many = 1 } }

[sets.day]
bonuses = [{ pieces = 0 }, {}]
"#;
    assert_snapshot!(messages(&load(pack).unwrap_err()));
}

#[test]
fn a_name_that_no_item_has_and_an_award_one_slip_from_an_item_are_warnings() -> Outcome {
    let loot = r#"loot.imp.entries = [{ item = "iron_rnig" }, { item = "iron_rings" }, { item = "iron_bar" }, { currency = "iron_rin" }]"#;
    let items = r#"
slots.ring = {}
items.iron_ring = { slot = "ring", tags = ["jewel"] }
affixes.a = { kind = "prefix", weights = { jewl = 1, ring = 1 } }
rarities.magic.limits.prefx = 1
"#;
    assert_eq!(messages(load(loot)?.warnings()), "");
    assert_snapshot!(messages(load(&format!("{loot}{items}"))?.warnings()));
    Ok(())
}

#[test]
fn a_key_added_to_a_table_in_braces_is_told_where_it_goes() {
    let faults = load("slots = { hand = {} }\nslots.ring = 2").unwrap_err();
    assert_snapshot!(messages(&faults), @"this is not valid TOML; a table in braces is closed: move this key inside them");
}

#[test]
fn each_usual_slip_that_still_loads_gets_a_warning() -> Outcome {
    let pack = r#"
stats = { armor = {}, might = {} }
rarities.magic.limits.prefix = 1
items.bow = { tags = ["weapon"], values.edge = "3-7" }
items.axe.tags = ["weapon"]

[affixes]
listed = { kind = "prefix", modifiers = [{ stat = "armor", flat = "[3, 7]" }] }
huge = { kind = "prefx", rolls.by = [10, 20], modifiers = [{ stat = "armor", percent = "this.by" }] }
sure = { rolls.by = [1, 30], triggers = [{ on = "used", chance = "this.by", to = "self", signal = "hi" }] }
bare = { rolls.might = [1, 2], tooltip = "{might}", modifiers = [{ stat = "armor", flat = "might" }] }
late = { weights = { weapon = 100, bow = 0 } }

# None of these is a slip.
[affixes.sound]
kind = "implicit"
weights = { bow = 0, weapon = 100, axe = 100 }
rolls = { might = [1, 2], share = [0.1, 0.9] }
tooltip = "{this.might}"
modifiers = [{ stat = "armor", flat = "this.might * might", percent = "this.share", more = "7 - 3" }]
"#;
    assert_snapshot!(messages(load(pack)?.warnings()));
    Ok(())
}

#[test]
fn a_step_that_asks_for_an_item_that_cannot_be_is_a_fault() -> Outcome {
    let steps = r#"
[items.hat]
slot = "ring"

[[scenario]]
steps = [
  { equip = "rnig" },
  { equip = "ring", affixes = ["plated", "plated"] },
  { equip = "ring", rolls = { armor = 1.5, armour = 2, "plated.armor" = 1 } },
  { equip = "ring", slot = "rign", place = 0 },
  { unequip = "ring", affixes = ["plated"] },
  { slot = "ring", expect.items.rnig = 1 },
  { unequip = "hat" },
  7,
]
"#;
    let file = ScenarioFile::from_strings(("a", &format!("{RINGS}{steps}")), [("", ""); 0])?;
    let faulty = file.scenarios[0].as_ref().err().ok_or("it has no fault")?;
    assert_snapshot!(messages(&faulty.faults));
    Ok(())
}

#[test]
fn the_rules_of_a_loot_table_are_read_whatever_the_case_of_its_ids() -> Outcome {
    let pack = load(
        r#"
        [loot.Pull]
        mode = "independent"
        rolls = 4
        unique = true
        entries = [
          { item = "Five" },
          { currency = "four", chance = 0, pity = { sure = 2, reset_by = "FIVE", per_visit = true } },
          { table = "PULL_2" },
        ]
        [loot.pull_2]
        entries = [{ item = "five", weight = -1, luck = 1 }]
        "#,
    )?;
    let odds = pack.rules().loot_table("pull")?.odds(&LootContext::new().with_luck(2.0)?)?;
    let means = odds.awards.iter().map(|it| (&**it.id, it.mean, it.error));
    assert_eq!(means.collect::<Vec<_>>(), [("Five", 1.0, None), ("four", 2.0, None)]);
    Ok(())
}

#[test]
fn each_fault_of_a_loot_tables_rules_is_named() {
    let pack = r#"
[loot.pull]
mode = "first"
unique = "yes"
entries = [
  { item = "five", chance = 0.1 },
  { item = "four", chance = 0.1, pity = { sure = 10, reset_by = ["five", "fiev"], per_visit = true } },
  { item = "three", chance = 0.1, pity = { sure = 10, resetby = "five" } },
]

[loot.chest]
entries = [{ item = "gem", weight = -1 }]
"#;
    assert_snapshot!(messages(&load(pack).unwrap_err()));
}
