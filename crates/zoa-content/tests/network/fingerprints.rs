//! What two machines must agree on, and what a translated client may differ in.

use std::collections::BTreeSet;

use zoa_world::abilities::AbilityId;
use zoa_world::{Feed, Notice, Replica, Rules, Spawn, Time, World};

use crate::duel::{Duel, FOE, HERO, PACK, count, rules_of, using};
use crate::link::{Sent, Weather};

fn in_french() -> Sent<Rules> {
    rules_of(&PACK.replace("Deals {4}", "Inflige {4}").replace("\"Jab\"", "\"Direct\""))
}

#[test]
fn the_fingerprint_leaves_out_what_is_only_shown() -> Sent {
    let fingerprint = |text: &str| rules_of(text).map(|rules| rules.fingerprint());
    let with_text = |word: &str| {
        let text = format!("about = '{word}'");
        let named = format!("{text}, name = '{word}'");
        let all = format!("{named}, tooltip = '{word} {{1 + 1}}'");
        format!(
            "stats.might = {{ {text} }}
            attributes.height = {{ type = 'float', {text} }}
            conditions.calm = {{ {all} }}
            abilities.rest = {{ {all} }}
            always.law = {{ {all} }}
            trees.talents = {{ currency = 'talent', nodes.brawn = {{ {all} }} }}
            loot.chest = {{ {text}, entries = [{{ item = 'band' }}] }}
            slots.ring = {{ {named} }}
            rarities.plain = {{ {named} }}
            items.band = {{ {all}, slot = 'ring', set = 'pair' }}
            affixes.keen = {{ {all} }}
            sets.pair = {{ {named}, bonuses = [{{ {all}, pieces = 1 }}] }}"
        )
    };
    assert_eq!(fingerprint(&with_text("Hello"))?, fingerprint(&with_text("Bonjour"))?);

    let untold = "abilities.rest.cooldown = 1";
    assert_eq!(
        fingerprint(untold)?,
        fingerprint(&format!("{untold}\nabilities.rest.tooltip = 'Zzz'"))?
    );
    Ok(())
}

#[test]
fn the_fingerprint_differs_with_a_key_of_any_table() -> Sent {
    let more = "
        [attributes.height]
        type = 'float'
        [units.giant]
        attributes.height = 3
        team = 'wild'
        items = ['band']
        loot = 'chest'
        [loot.chest]
        entries = [{ item = 'band', weight = 4 }, { item = 'coin', weight = 1 }]
        [damage_types.fire]
        armor = { stat = 'armor', half_at = 40 }";
    let pack = format!("{PACK}{more}");
    let mut found = BTreeSet::from([rules_of(&pack)?.fingerprint()]);
    for (old, new) in [
        ("speed.base = 5", "speed.base = 6"),
        ("2 * level(hero)", "3 * level(hero)"),
        ("regen = 9", "regen = 8"),
        ("duration = 0.7", "duration = 0.8"),
        ("tick_damage = 3", "tick_damage = 4"),
        ("cooldown = 0.33", "cooldown = 0.34"),
        ("damage = 9", "damage = 8"),
        ("5 * power", "6 * power"),
        ("delivery = \"manual\", ", ""),
        ("half_at = 40", "half_at = 41"),
        ("slots.ring = {}", "slots.ring.count = 2"),
        ("[2, 600]", "[2, 601]"),
        ("[1, 900]", "[1, 901]"),
        ("[0, 10, 20, 30]", "[0, 10, 20, 31]"),
        ("ranks = 2", "ranks = 3"),
        (", \"toss\"]", "]"),
        ("height = 3", "height = 4"),
        ("team = 'wild'", "team = 'tame'"),
        ("items = ['band']", ""),
        ("loot = 'chest'", ""),
        ("weight = 4", "weight = 5"),
    ] {
        assert!(found.insert(rules_of(&pack.replace(old, new))?.fingerprint()), "{old}");
    }
    Ok(())
}

#[test]
fn a_packs_only_tooltip_changes_no_checksum() -> Sent {
    let plain = "resources.health.max = 50\nabilities.jab = { cast_time = 1, damage.dice = '1d6' }";
    let told = plain.replace("cast_time", "tooltip = 'Takes {2 / 2} s', cast_time");
    let play = |text: &str| -> Sent<_> {
        let (mut world, mut events) = (World::new(&rules_of(text)?, 1), Vec::new());
        let hero = world.spawn(&Spawn::new().with_ability("jab"), &mut events)?;
        world.act(hero, &mut events).activate_on("jab", hero)?;
        world.advance(Time::from_secs(2), &mut events);
        let tooltip = world.actor(hero)?.tooltip(AbilityId::new("jab"));
        Ok((tooltip, (world.rules().fingerprint(), world.checksum(), events)))
    };
    let ((_, without), (tooltip, with)) = (play(plain)?, play(&told)?);
    assert_eq!(tooltip.as_deref(), Some("Takes 1 s"));
    assert_eq!(with, without);
    Ok(())
}

#[test]
fn a_translated_client_shows_its_own_text() -> Sent {
    let duel = Duel::new(Weather::default())?;
    let mut replica = Replica::new(&in_french()?);
    replica.apply(&Feed::new(1).delta(&duel.world, [HERO]))?;
    let jab = AbilityId::new("jab");
    assert_eq!(replica.actor(HERO)?.tooltip(jab).as_deref(), Some("Inflige 4"));
    Ok(())
}

#[test]
fn a_client_that_changes_its_language_shows_the_new_text_at_once_and_plays_on() -> Sent {
    let mut duel = Duel::new(Weather::steady(200))?;
    duel.command(using("dash", None))?;
    duel.wait(2)?;
    let before = duel.shown()?.dump();

    let mut notices = Vec::new();
    duel.link.client.reload(&in_french()?, &mut notices);
    assert_eq!(notices, [Notice::Changed(HERO), Notice::Changed(FOE)]);
    assert_eq!(duel.shown()?.dump(), before);
    for actor in duel.link.client.actors() {
        let jab = actor.ability("jab").ok_or("no jab")?;
        assert_eq!(jab.definition().display_name(), "Direct");
        assert_eq!(actor.tooltip(jab.id()).as_deref(), Some("Inflige 4"));
    }

    duel.wait(60)?;
    assert_eq!(duel.corrections(), [""; 0]);
    assert_eq!(count(&duel.heard(), "dash activated"), 1);
    Ok(())
}

#[test]
fn a_pack_whose_only_mechanics_are_an_items_modifiers_has_them_in_play() -> Sent {
    let rules = rules_of(
        "stats.armor.base = 0
        slots.ring = {}
        items.band = { slot = 'ring', tooltip = 'Hard', modifiers = [{ stat = 'armor', flat = 3 }] }",
    )?;
    let mut world = World::new(&rules, 1);
    let hero = world.spawn(&Spawn::new().with_item("band"), &mut Vec::new())?;
    assert_eq!(world.actor(hero)?.stat("armor"), Some(3.0));
    Ok(())
}
