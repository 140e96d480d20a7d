//! Changing an item by hand, and carrying it through a patch.

mod common;

use common::{Outcome, armoury, line, made, rng};
use insta::assert_snapshot;
use zoa_items::stats::Renames;
use zoa_items::{
    AffixId, Item, ItemCatalog, ItemCatalogBuilder, ItemContext, ItemDefinition, ItemId,
    ItemRefusal, PatchedRolls, RollRange,
};

#[test]
fn each_refusal_names_its_cause_agrees_with_its_dry_run_and_changes_nothing() -> Outcome {
    let catalog = armoury().build()?;
    let magic = ItemContext::at_level(1).with_rarity("magic");
    let mut signet = catalog.make("signet", &magic)?;
    catalog.add_affix(&mut signet, "plated")?;
    let before = signet.clone();

    let mut messages = Vec::new();
    let mut note = |dry: Result<(), ItemRefusal>, real: Result<(), ItemRefusal>| {
        assert_eq!(format!("{dry:?}"), format!("{real:?}"));
        messages.push(real.map_or_else(|refusal| refusal.to_string(), |()| "allowed".into()));
    };
    for affix in ["gilded", "banded", "keen"] {
        note(catalog.check_add_affix(&signet, affix), catalog.add_affix(&mut signet, affix));
    }
    note(catalog.check_roll_affix(&signet), catalog.roll_affix(&mut signet, &mut rng(0)));
    for affix in ["keen", "of_the_bear"] {
        note(catalog.check_remove_affix(&signet, affix), catalog.remove_affix(&mut signet, affix));
    }
    note(
        catalog.check_set_roll(&signet, "armor", 12.0),
        catalog.set_roll(&mut signet, "armor", 12.0),
    );
    for value in [9.0, 12.5, f64::NAN, f64::INFINITY] {
        let roll = ("plated", "armor");
        note(
            catalog.check_set_roll(&signet, roll, value),
            catalog.set_roll(&mut signet, roll, value),
        );
    }
    assert_eq!(signet, before);
    assert_snapshot!(messages.join("\n"));
    Ok(())
}

#[test]
fn rolling_the_affixes_again_keeps_the_fixed_ones_and_the_items_own_numbers() -> Outcome {
    let mut builder = armoury();
    builder.items[2].1.rolls.insert("shine", (1..=1000).into());
    let (catalog, mut rng) = (builder.build()?, rng(2));
    let mut signet =
        catalog.roll("signet", &ItemContext::at_level(15).with_rarity("magic"), &mut rng)?;
    let kept = |item: &Item| (item.roll("shine"), item.affixes()[0].clone());
    let before = kept(&signet);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..100 {
        catalog.reroll_affixes(&mut signet, &mut rng)?;
        assert_eq!(kept(&signet), before);
        seen.insert(signet.affixes().get(1).map(|affix| affix.id().to_string()));
    }
    assert_eq!(seen, [None, Some("banded".into()), Some("plated".into())].into());
    Ok(())
}

#[test]
fn rolling_the_numbers_again_keeps_the_affixes() -> Outcome {
    let catalog = armoury().build()?;
    let mut ring = made(&catalog, "iron_ring", &["plated", "of_the_bear"])?;
    let before = ring.clone();
    catalog.reroll_numbers(&mut ring, &mut rng(5))?;
    assert_ne!(ring, before);
    assert_eq!(catalog.name(&ring), catalog.name(&before));
    Ok(())
}

#[test]
fn a_rolls_quality_runs_from_its_lowest_number_to_its_highest() -> Outcome {
    let catalog = armoury().build()?;
    let mut ring = made(&catalog, "iron_ring", &["plated"])?;
    catalog.set_roll(&mut ring, "armor", 6.0)?;
    catalog.set_roll(&mut ring, ("plated", "armor"), 12.0)?;
    let qualities =
        catalog.qualities(&ring).into_iter().map(|it| (it.roll.to_string(), it.quality));
    assert_eq!(
        qualities.collect::<Vec<_>>(),
        [("armor".into(), 1.0), ("plated.armor".into(), 0.2)]
    );
    Ok(())
}

fn patched(patch: impl FnOnce(&mut ItemCatalogBuilder)) -> Outcome<ItemCatalog> {
    let mut builder = armoury();
    patch(&mut builder);
    Ok(builder.build()?)
}

fn with_plating(range: impl Into<RollRange>, rolls: PatchedRolls) -> Outcome<ItemCatalog> {
    patched(|builder| {
        builder.affixes[0].1.rolls.insert("armor", range.into());
        builder.patched_rolls = rolls;
    })
}

/// A second repair must find nothing.
fn repaired(item: &mut Item, catalog: &ItemCatalog) -> Vec<String> {
    let report = catalog.repair(item).iter().map(ToString::to_string).collect();
    assert_eq!(catalog.repair(item), []);
    report
}

#[test]
fn a_roll_keeps_its_place_through_any_number_of_patches_or_else_its_number() -> Outcome {
    let catalog = armoury().build()?;
    let mut ring = made(&catalog, "iron_ring", &["plated"])?;
    catalog.set_roll(&mut ring, ("plated", "armor"), 17.0)?;
    let original = ring.clone();

    assert_eq!(repaired(&mut ring, &with_plating(1..=2, PatchedRolls::Keep)?), [""; 0]);
    assert_eq!(ring, original);
    assert_eq!(
        repaired(&mut ring, &with_plating(1..=2, PatchedRolls::Rescale)?),
        [
            "item `iron_ring`: its roll `plated.armor` went from 17 to 2, to keep its place in its range"
        ]
    );
    repaired(&mut ring, &with_plating(0..=100, PatchedRolls::Rescale)?);
    assert_eq!(ring.roll(("plated", "armor")), Some(70.0));
    repaired(&mut ring, &catalog);
    assert_eq!(ring, original);
    Ok(())
}

#[test]
fn what_is_no_longer_defined_does_nothing_and_works_again_if_it_comes_back() -> Outcome {
    let catalog = armoury().build()?;
    let mut ring = made(&catalog, "iron_ring", &["plated", "of_the_bear"])?;
    let original = ring.clone();

    let no_plating = patched(|builder| drop(builder.affixes.remove(0)))?;
    let mut report = repaired(&mut ring, &no_plating);
    assert_eq!(no_plating.name(&ring), "Iron Ring of the Bear");
    assert_eq!(no_plating.tooltip(&ring, &()), "+4 armor\n+15 might");
    let nothing = ItemCatalog::default();
    report.extend(repaired(&mut ring, &nothing));
    assert_eq!(
        (nothing.name(&ring), nothing.tooltip(&ring, &())),
        ("iron_ring".into(), String::new())
    );
    report.extend(repaired(&mut ring, &catalog));
    assert_eq!(ring, original);
    assert_snapshot!(report.join("\n"));
    Ok(())
}

#[test]
fn an_old_item_gains_a_new_roll_a_fixed_affix_and_a_fixed_rarity() -> Outcome {
    let mut ring = made(&armoury().build()?, "iron_ring", &["plated"])?;
    let richer = patched(|builder| {
        let ring = &mut builder.items[0].1;
        *ring =
            ring.clone().with_roll("shine", 1..=4).with_affix("of_the_bear").with_rarity("magic");
    })?;
    assert_eq!(repaired(&mut ring, &richer).len(), 3);
    assert_eq!(
        line(&ring),
        "iron_ring (magic) armor=4 shine=2 +of_the_bear might=15 +plated armor=15"
    );
    Ok(())
}

#[test]
fn two_affixes_that_a_patch_makes_one_are_both_kept() -> Outcome {
    let ring = made(&armoury().build()?, "iron_ring", &["plated", "of_the_bear"])?;
    let mut renames = Renames::new();
    renames.insert("iron_ring", ItemId::new("steel_ring"));
    renames.insert("plated", AffixId::new("of_the_bear"));
    assert_eq!(
        line(&ring.renamed(&renames)),
        "steel_ring armor=4 +plated armor=15 +of_the_bear might=15"
    );
    Ok(())
}

#[cfg(feature = "serde")]
mod stored {
    use serde_json::json;

    use super::*;

    /// As format 2 writes it. Once that is released, never change this.
    const RING: &str = r#"{"format":2,"id":"iron_ring","level":0,"rarity":null,"rolls":{"armor":{"value":4.0,"place":0.5}},"affixes":[{"id":"plated","rolls":{"armor":{"value":15.0,"place":0.5}},"is_dormant":false}],"is_dormant":false}"#;

    #[test]
    fn an_item_is_stored_by_itself_in_json_and_in_binary() -> Outcome {
        let ring = made(&armoury().build()?, "iron_ring", &["plated"])?;
        assert_eq!(serde_json::to_string(&ring)?, RING);
        assert_eq!(serde_json::from_str::<Item>(RING)?, ring);
        let bag = (vec![ring.clone(), ring], 7_u8);
        assert_eq!(postcard::from_bytes::<(Vec<Item>, u8)>(&postcard::to_allocvec(&bag)?)?, bag);
        Ok(())
    }

    #[test]
    fn reading_an_edited_item_names_what_is_wrong() -> Outcome {
        let sound: serde_json::Value = serde_json::from_str(RING)?;
        for (path, value, cause) in [
            ("/format", json!(3), "format 3 is newer"),
            ("/id", json!(" "), "id: the item's id is empty"),
            ("/rolls/armor/place", json!(1.5), "rolls.armor.place: must be from 0 to 1"),
            (
                "/affixes",
                json!([sound["affixes"][0], sound["affixes"][0]]),
                "affixes[1]: is listed twice",
            ),
        ] {
            let mut edited = sound.clone();
            *edited.pointer_mut(path).ok_or(path)? = value;
            let error = serde_json::from_value::<Item>(edited).err().ok_or(path)?.to_string();
            assert!(error.contains(cause), "{error}");
        }
        Ok(())
    }

    #[test]
    fn definitions_come_back_equal_from_json_and_from_postcard() -> Outcome {
        let builder = armoury()
            .rarity("rare", zoa_items::Rarity::new(1.0).with_affixes([(4, 8.0), (5, 3.0)]));
        let all = (builder.slots, builder.items, builder.affixes, builder.rarities, builder.sets);
        let mut back = serde_json::from_str(&serde_json::to_string(&all)?)?;
        assert_eq!(all, back);
        back = postcard::from_bytes(&postcard::to_allocvec(&all)?)?;
        assert_eq!(all, back);
        Ok(())
    }
}

#[test]
fn rolls_that_a_patch_adds_take_their_places_by_name() -> Outcome {
    let with_rolls = |numbers: &[i32]| {
        let roll = |gem: ItemDefinition, it: &i32| gem.with_roll(format!("r{it:02}"), *it..=*it);
        let gem = numbers.iter().fold(ItemDefinition::new("Gem"), roll);
        ItemCatalog::builder().item("gem", gem).build()
    };
    for count in [3, 40] {
        let all: Vec<_> = (0..count).collect();
        let mut gem = with_rolls(&[1])?.roll("gem", &ItemContext::default(), &mut rng(1))?;
        let patched = with_rolls(&all)?;
        assert_eq!(patched.repair(&mut gem).len(), all.len() - 1);
        assert_eq!(gem, patched.roll("gem", &ItemContext::default(), &mut rng(1))?);
        for number in all {
            assert_eq!(gem.roll(format!("R{number:02}").as_str()), Some(number.into()));
        }
    }
    Ok(())
}
