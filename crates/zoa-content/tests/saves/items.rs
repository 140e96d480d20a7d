//! Worn items in format 2, stored and patched. Once that is released, never write these again.

use insta::assert_snapshot;
use zoa_world::items::{Item, ItemContext};
use zoa_world::{Actor, ActorId, Spawn, World, WorldSave};

use crate::Outcome;
use crate::format_1::{self, rules};

const PACK: &str = include_str!("format_2/items.toml");
const WORLD: &str = include_str!("format_2/items.json");
const IN_A_BAG: &str = include_str!("format_2/item.json");

const HERO: ActorId = ActorId(0);

const BEAR: &str = r#"[affixes.bear]
rolls.might = [10, 20]
modifiers = [{ stat = "might", flat = "this.might" }]"#;

/// The play that was stored. Its second ring is the one that is stored alone too.
fn played() -> Outcome<(World, Item)> {
    let rules = rules(PACK)?;
    let (mut world, mut events) = (World::new(&rules, 3), Vec::new());
    world.spawn(&Spawn::new().with_item("cloak").with_item("ring"), &mut events)?;
    let mut ring = rules.items().make("ring", &ItemContext::at_level(7).with_rarity("magic"))?;
    rules.items().add_affix(&mut ring, "bear")?;
    rules.items().set_roll(&mut ring, "armor", 6.0)?;
    rules.items().set_roll(&mut ring, ("bear", "might"), 12.0)?;
    assert!(world.act(HERO, &mut events).equip(&ring)?.is_empty());
    world.act(HERO, &mut events).activate("blink")?;
    Ok((world, ring))
}

fn edited(edits: &[(&str, &str)]) -> String {
    assert!(edits.iter().all(|(old, _)| PACK.contains(old)));
    edits.iter().fold(PACK.into(), |pack: String, (old, new)| pack.replace(old, new))
}

/// Loads a save, and tells of its report, of what was handed back, and of the hero.
fn load(save: &WorldSave, pack: &str) -> Outcome<(WorldSave, String)> {
    let (world, report) = World::load(&rules(pack)?, save, &mut Vec::new());
    let hero = world.actor(HERO)?;
    let mut lines: Vec<_> = report.iter().map(|(_, repair)| repair.to_string()).collect();
    lines.extend(report.returned_items().iter().map(|(_, it)| format!("returned: {}", it.id())));
    let worn = hero.equipment().iter().map(|(_, item)| item.id().as_str()).collect::<Vec<_>>();
    let [armor, might] = ["armor", "might"].map(|stat| hero.stat(stat).unwrap_or_default());
    lines.push(format!("{}: armor {armor}, might {might}", worn.join(", ")));
    Ok((world.save(), lines.join("\n")))
}

fn patched(edits: &[(&str, &str)]) -> Outcome<String> {
    Ok(load(&WorldSave::from_bytes(WORLD)?, &edited(edits))?.1)
}

#[test]
fn the_stored_world_and_item_are_those_of_the_play_that_made_them() -> Outcome {
    let (kept, ring) = played()?;
    let save = WorldSave::from_bytes(WORLD)?;
    assert_eq!(WorldSave::from_bytes(include_bytes!("format_2/items.bin"))?, save);
    let (loaded, report) = World::load(kept.rules(), &save, &mut Vec::new());
    assert_eq!((loaded, report.len()), (kept, 0));
    assert_eq!(serde_json::from_str::<Item>(IN_A_BAG)?, ring);
    Ok(())
}

#[test]
fn a_save_from_before_items_loads_under_rules_that_have_them() -> Outcome {
    let items = "slots.head = {}\nitems.cap.slot = 'head'\n";
    let with_items = rules(&format!("{items}{}", format_1::PACK))?;
    let save = WorldSave::from_bytes(format_1::WORLD)?;
    let (mut world, report) = World::load(&with_items, &save, &mut Vec::new());
    let (unpatched, _) = World::load(&rules(format_1::PACK)?, &save, &mut Vec::new());
    assert_eq!(report.to_string(), "");
    let stats = |actor: &Actor| actor.dump().stats;
    assert!(world.actors().map(stats).eq(unpatched.actors().map(stats)));

    let (knight, cap) = (ActorId(1), with_items.items().make("cap", &ItemContext::default())?);
    assert!(world.act(knight, &mut Vec::new()).equip(&cap)?.is_empty());
    assert_eq!(world.actor(knight)?.equipment().get("head"), Some(&cap));
    Ok(())
}

#[test]
fn a_roll_keeps_its_place_in_a_changed_range() -> Outcome {
    assert_snapshot!(patched(&[("[2, 6]", "[20, 60]"), ("[10, 20]", "[0, 5]")])?, @r"
    item `ring`: its roll `armor` went from 4 to 40, to keep its place in its range
    item `ring`: its roll `armor` went from 6 to 60, to keep its place in its range
    item `ring`: its roll `bear.might` went from 12 to 1, to keep its place in its range
    cloak, ring, ring: armor 200, might 11
    ");
    Ok(())
}

#[test]
fn a_roll_keeps_its_number_if_the_settings_say_so() -> Outcome {
    let keep = ("stats = {", "settings.item_rolls = 'keep'\nstats = {");
    assert_snapshot!(patched(&[keep, ("[2, 6]", "[20, 60]")])?, @"cloak, ring, ring: armor 110, might 22");
    Ok(())
}

#[test]
fn an_item_gains_a_newly_fixed_affix_unless_it_has_one_of_that_group() -> Outcome {
    let fixed = ("[items.ring]", "[affixes.ox]\ngroup = 'bear'\n\n[items.ring]\naffixes = ['ox']");
    let pack = edited(&[fixed]);
    let (world, _) = World::load(&rules(&pack)?, &WorldSave::from_bytes(WORLD)?, &mut Vec::new());
    let worn = world.actor(HERO)?.equipment().iter();
    let affixes = worn.flat_map(|(_, item)| item.affixes()).map(|affix| affix.id().as_str());
    assert_eq!(affixes.collect::<Vec<_>>(), ["ox", "bear"]);
    Ok(())
}

#[test]
fn a_patch_that_is_taken_back_leaves_each_item_as_it_was() -> Outcome {
    let stored = WorldSave::from_bytes(WORLD)?;
    let narrowed = edited(&[("[10, 20]", "[1, 2]")]);
    let no_affix = edited(&[(BEAR, "")]);
    let no_item = edited(&[("[items.ring]", "[items.band]")]);
    let mut told = Vec::new();
    for pack in [narrowed, no_affix, no_item] {
        let (between, first) = load(&stored, &pack)?;
        let (after, second) = load(&between, PACK)?;
        assert_eq!(after, stored);
        told.push(format!("{first}\nand back:\n{second}"));
    }
    assert_snapshot!(told.join("\n\n"));
    Ok(())
}

#[test]
fn an_item_that_no_longer_fits_is_handed_to_the_game() -> Outcome {
    let patches = [
        ("ring.count = 2", "ring.count = 1"),
        ("slot = \"back\"", "slot = \"ring\""),
        ("slot = \"back\"", "slot = \"back\"\nblocks = \"ring\""),
        ("slot = \"ring\"", "slot = \"ring\"\nlimit = 1"),
    ];
    let told = patches.into_iter().map(|edit| patched(&[edit])).collect::<Outcome<Vec<_>>>()?;
    assert_snapshot!(told.join("\n\n"));
    Ok(())
}

#[test]
fn an_item_follows_each_former_id_whether_it_is_worn_or_in_a_bag() -> Outcome {
    let renames = [
        ("ring.count = 2", "finger = { count = 2, was = ['ring'] }"),
        ("slot = \"ring\"", "slot = 'finger'"),
        ("[items.ring]", "[items.band]\nwas = ['ring']"),
        ("[items.cloak]", "[items.cape]\nwas = ['cloak']"),
        ("[affixes.bear]", "[affixes.ox]\nwas = ['bear']"),
        ("rarities.magic.affixes = [1, 2]", "rarities.blue.was = ['magic']"),
    ];
    assert_eq!(patched(&renames)?, "cape, band, band: armor 110, might 22");

    let mut ring: Item = serde_json::from_str(IN_A_BAG)?;
    assert_eq!(rules(&edited(&renames))?.repair_item(&mut ring), []);
    let rarity = ring.rarity().map(|id| id.as_str());
    assert_eq!((ring.id().as_str(), rarity), ("band", Some("blue")));
    assert_eq!(ring.roll(("ox", "might")), Some(12.0));
    Ok(())
}

#[test]
fn an_item_in_a_bag_is_patched_by_itself_and_only_once() -> Outcome {
    let rules = rules(&edited(&[("[2, 6]", "[20, 60]"), (BEAR, "")]))?;
    let mut ring: Item = serde_json::from_str(IN_A_BAG)?;
    let lines: Vec<_> = rules.repair_item(&mut ring).iter().map(ToString::to_string).collect();
    assert_snapshot!(lines.join("\n"), @r"
    item `ring`: its roll `armor` went from 6 to 60, to keep its place in its range
    item `ring`: its affix `bear` does nothing until the rules define it again
    ");
    assert_eq!((ring.roll("armor"), rules.repair_item(&mut ring)), (Some(60.0), vec![]));
    Ok(())
}
