//! A patch that renames things, and says with `was` what they were called.

use std::sync::Arc;

use rand_pcg::Pcg32;
use serde_json::{Value, json};
use zoa_content::Pack;
use zoa_world::conditions::Application;
use zoa_world::loot::{LootContext, LootMemory};
use zoa_world::stats::{Source, StatId, StatModifier};
use zoa_world::units::AttributeId;
use zoa_world::{Actor, ActorId, Rules, Spawn, World, WorldSave};

use crate::Outcome;
use crate::format_1::{PACK, WORLD, rules};

/// Every id of the pack of format 1, but those that the rules themselves know by name.
const IDS: &str = "might haste armor learning mana ward breath steel stun fear fallen stunned \
    afraid bleed fury splinter chill frost bulwark braced hardy longbow slash bash dash brace \
    toughness aimed_shot hex mend renown arms grip hide knight hag herbs trinkets coin eye tooth key \
    rue yarrow bead ring marks heavy brew";

/// Gives each of those ids a new one, wherever it stands as a word.
fn renamed(text: &str) -> String {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(|it| !is_letter(it));
        let is_id = IDS.split_whitespace().any(|id| id == word);
        if is_id { piece.replacen(word, &format!("{word}_ii"), 1) } else { piece.into() }
    };
    text.split_inclusive(|it| !is_letter(it)).map(rename).collect()
}

fn say_former(table: &mut Value, id: &str) {
    if let Some(old) = id.strip_suffix("_ii") {
        table["was"] = json!(["long_ago_".to_owned() + old, old.to_uppercase()]);
    }
}

fn say_former_of_each(tables: &mut Value) {
    for (id, table) in tables.as_object_mut().into_iter().flatten() {
        say_former(table, id);
    }
}

fn pack_with_every_id_renamed() -> Outcome<String> {
    // One key is spelled as an id is.
    let text = renamed(PACK).replace("armor_ii = { stat", "armor = { stat");
    let mut pack: Value = toml::from_str(&text)?;
    for (section, tables) in pack.as_object_mut().into_iter().flatten() {
        if section != "attributes" {
            say_former_of_each(tables);
        }
    }
    say_former_of_each(&mut pack["trees"]["arms_ii"]["nodes"]);
    for table in pack["loot"].as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
        for entry in table["entries"].as_array_mut().into_iter().flatten() {
            let award = entry["item"].as_str().or(entry["currency"].as_str()).map(String::from);
            say_former(entry, &award.unwrap_or_default());
        }
    }
    pack["settings"]["was"] = json!({
        "currencies": { "marks_ii": ["marks"] },
        "shared_cooldowns": { "heavy_ii": ["heavy"] },
        "groups": { "brew_ii": ["brew"] },
    });
    Ok(toml::to_string(&pack)?)
}

#[test]
fn a_save_loses_nothing_when_every_id_in_it_is_renamed() -> Outcome {
    let (save, mut events) = (WorldSave::from_bytes(WORLD)?, Vec::new());
    let (world, report) = World::load(&rules(&pack_with_every_id_renamed()?)?, &save, &mut events);

    assert_eq!((report.to_string().as_str(), events.len()), ("", 0));
    let expected: Value = serde_json::from_str(&renamed(WORLD))?;
    assert_eq!(json!(world.save())["actors"], expected["actors"]);
    assert_ne!(expected["actors"], json!(save)["actors"]);
    Ok(())
}

#[test]
fn a_reload_follows_former_ids_too_and_a_second_one_changes_nothing() -> Outcome {
    let (save, mut events) = (WorldSave::from_bytes(WORLD)?, Vec::new());
    let patched = rules(&pack_with_every_id_renamed()?)?;
    let (mut world, _) = World::load(&rules(PACK)?, &save, &mut events);
    for _ in 0..2 {
        assert!(world.reload(&patched, &mut events).is_empty());
        assert!(world == World::load(&patched, &save, &mut events).0);
    }
    Ok(())
}

fn hero(pack: &str) -> Outcome<Actor> {
    Ok(Actor::spawn(&rules(pack)?, ActorId(0), &Spawn::new(), &mut Vec::new())?)
}

#[test]
fn a_resource_takes_its_stats_and_the_games_handles_with_it() -> Outcome {
    let (mut hero, mut events) =
        (hero("resources.mana.max = 50\nconditions.dry = {}")?, Vec::new());
    hero.act(&mut events).set_base("mana_regen", 2.0)?;
    hero.act(&mut events).set_bounds("mana_regen", ..=1.5)?;
    let ring = hero.act(&mut events).add_modifier(StatModifier::flat("max_mana", 10.0))?;
    hero.act(&mut events)
        .apply(Application::new("dry").with_source(Source::Resource("mana".into())))?;

    let patched = rules("resources.focus = { max = 50, was = ['mana'] }\nconditions.dry = {}")?;
    assert!(hero.reload(&patched, &mut events).is_empty());
    assert_eq!([hero.stat("max_focus"), hero.stat("focus_regen")], [Some(60.0), Some(1.5)]);

    assert!(hero.act(&mut events).remove_modifier(ring)?.is_some());
    hero.act(&mut events).remove_source(Source::Resource("focus".into()))?;
    assert_eq!((hero.stat("max_focus"), hero.has("dry")), (Some(50.0), false));
    Ok(())
}

#[test]
fn of_two_that_become_one_the_save_keeps_the_present_one_and_reports_the_other() -> Outcome {
    let passive = |held| format!("{{ category = 'passive', held_conditions = ['{held}'] }}");
    let shared = format!(
        "conditions = {{ calm = {{}}, keen = {{}} }}\nabilities.poise = {}",
        passive("calm")
    );
    let old =
        format!("{shared}\nabilities.wit = {}\nstats = {{ a = {{}}, b = {{}} }}", passive("keen"));
    let (mut hero, mut events) = (hero(&old)?, Vec::new());
    for (ability, stat, base) in [("wit", "a", 1.0), ("poise", "b", 2.0)] {
        hero.act(&mut events).grant(ability, Source::GAME)?;
        hero.act(&mut events).set_base(stat, base)?;
        hero.act(&mut events).add_modifier(StatModifier::flat(stat, 10.0))?;
    }

    let merged = shared.replace("category", "was = ['wit'], category") + "\nstats.b.was = ['a']";
    let report = hero.reload(&rules(&merged)?, &mut events);
    assert_eq!(
        report.to_string(),
        "actor 0: ability `wit`: dropped, since the rules no longer have it\n\
         actor 0: stat `a`: dropped, since the rules no longer have it"
    );
    assert_eq!((hero.stat("b"), hero.has("calm"), hero.has("keen")), (Some(22.0), true, false));
    Ok(())
}

/// Opens the table `chest`, and says what came out.
fn open_chest(entries: &str, memory: &mut LootMemory<Arc<str>>) -> Outcome<usize> {
    let rules = rules(&format!("loot.chest = {{ mode = 'independent', entries = [{entries}] }}"))?;
    rules.rename_loot_memory(memory);
    let table = rules.loot_table("chest")?;
    Ok(table.roll(&LootContext::new(), Some(memory), &mut Pcg32::new(1, 1)).awards().count())
}

fn wins_and_misses(memory: &LootMemory<Arc<str>>) -> Vec<(u64, u64)> {
    memory.iter().map(|(_, _, counts)| (counts.wins, counts.misses)).collect()
}

#[test]
fn loot_counts_under_an_old_id_and_the_new_one_add_up() -> Outcome {
    let mut memory = LootMemory::new();
    let unlucky = "{ item = 'red_gem', chance = 1e-9, pity.sure = 50 }";
    assert_eq!(open_chest(unlucky, &mut memory)?, 0);
    assert_eq!(open_chest("{ item = 'Ruby', limit = 1 }", &mut memory)?, 1);
    assert_eq!(wins_and_misses(&memory), [(0, 1), (1, 0)]);

    assert_eq!(open_chest("{ item = 'ruby', limit = 1, was = ['red_gem'] }", &mut memory)?, 0);
    assert_eq!(wins_and_misses(&memory), [(1, 1)]);
    Ok(())
}

#[test]
fn a_limit_follows_an_item_that_becomes_a_currency() -> Outcome {
    let mut memory = LootMemory::new();
    assert_eq!(open_chest("{ item = 'gold', limit = 1 }", &mut memory)?, 1);
    assert_eq!(open_chest("{ currency = 'coins', limit = 1, was = ['gold'] }", &mut memory)?, 0);
    Ok(())
}

#[test]
fn an_item_is_renamed_apart_from_the_currency_that_had_its_id() -> Outcome {
    let mut memory = LootMemory::new();
    let currency = "{ currency = 'gold', limit = 1 }";
    assert_eq!(open_chest(&format!("{currency}, {{ item = 'gold', limit = 1 }}"), &mut memory)?, 2);
    let patched = format!("{currency}, {{ item = 'ingot', limit = 1, was = ['gold'] }}");
    assert_eq!(open_chest(&patched, &mut memory)?, 0);
    assert_eq!(wins_and_misses(&memory), [(1, 0), (1, 0)]);
    Ok(())
}

#[test]
fn a_unit_from_a_sheet_has_its_former_ids_in_the_settings() -> Outcome {
    let load = |row: &str, settings: &str| {
        let pack = format!("stats.speed = {{}}\n{settings}");
        Pack::from_strings([("pack.toml", pack), ("units.csv", format!("name,speed\n{row}\n"))])
    };
    let mut events = Vec::new();
    let old = load("orc,4", "")?;
    let mut orc = Actor::spawn(old.rules(), ActorId(0), &Spawn::unit("orc"), &mut events)?;

    let patched = load("grunt,5", "settings.was.units.grunt = ['orc']")?;
    let report = orc.reload(patched.rules(), &mut events);
    assert_eq!(report.to_string(), "actor 0: stat `speed`: base went from 4 to 5");
    assert_eq!(orc.unit().map(|unit| unit.as_str()), Some("grunt"));
    Ok(())
}

#[test]
fn the_game_cannot_add_to_a_group_that_the_next_load_would_rename() -> Outcome {
    let hero = hero("stats.speed = {}\nsettings.was.groups.brew = ['potion']")?;
    let verdict =
        |group| hero.check_add_modifier(&StatModifier::flat("speed", 1.0).in_group(group));
    assert_eq!(verdict("potion").unwrap_err().to_string(), "there is no group `potion`");
    assert_eq!(verdict("brew"), Ok(()));
    Ok(())
}

#[test]
fn whatever_a_rename_has_left_behind_is_told_the_new_id() {
    let pack = "\
resources.fuel = { max = 40, was = ['oil'] }
stats.speed.was = ['pace']
stats.max_oil.min = 0
conditions.soaked = { was = ['wet'], modifiers = [{ stat = 'oil_regen', flat = 1 }] }

[abilities.blaze]
costs = [{ resource = 'Oil', amount = 1 }]
blocking_conditions = ['wet']
";
    let files = [("pack.toml", pack), ("units.csv", "name,Pace\nrat,7\n")];
    insta::assert_snapshot!(Pack::from_strings(files).unwrap_err());
}

#[test]
fn each_slip_in_the_former_ids_of_the_settings_is_shown_in_its_file() {
    let first = "\
units.imp = {}

[settings.was]
groups.brwe = ['potion']
units = { imp = ['devil'], grunt = ['orc', 'ogre'], gruff = ['goat'] }
";
    let files = [
        ("a.toml", first),
        ("b.toml", "settings.was.groups.Brwe = ['tonic']"),
        ("units.csv", "name,speed\ngrunt,5\nogre,3\n"),
    ];
    insta::assert_snapshot!(Pack::from_strings(files).unwrap_err());
}

#[test]
fn a_former_id_that_is_still_defined_or_claimed_twice_is_an_error_at_its_place() {
    let pack = "\
[stats]
might = { was = ['strength', 'crit_chance', ''] }
power = { was = ['Strength'] }
speed = { was = 'pace' }

[tracks.fame]
xp = [0]
was = ['fame']
points = { seals = 1 }

[trees.arms]
currency = 'marks'
nodes = { grip = {}, hold = { was = ['grip'] } }

[loot.chest]
entries = [
  { item = 'ruby', was = ['gem'] },
  { item = 'opal', was = ['gem', 'ruby'] },
  { nothing = true, was = ['air'] },
  { item = 'jet', wsa = ['coal'] },
]
";
    let settings = "[settings.was]\ncurrencies = { marks = ['seals'], merits = ['stars'] }\n";
    let files = [("a.toml", "settings.ignore = []"), ("pack.toml", pack), ("z.toml", settings)];
    insta::assert_snapshot!(Pack::from_strings(files).unwrap_err());
}

#[test]
fn rules_in_code_refuse_a_former_id_for_what_they_lack() {
    let rules = Rules::builder()
        .was(StatId::new("might"), "strength")
        .was(AttributeId::new("speed"), "pace")
        .award_was("chest", "ruby", "gem");
    assert_eq!(
        rules.build().unwrap_err().to_string(),
        "stats.might.was: there is no stat `might`\n\
         was: the rules cannot rename the attribute `pace`\n\
         loot.chest: there is no loot table `chest`"
    );
}
