//! New items: the order of draws, and what each key lets come up.

mod common;

use std::collections::BTreeSet;

use common::{Outcome, armoury, line, made, rng};
use insta::assert_snapshot;
use zoa_items::loot::{LootContext, LootEntry, LootRoller, LootTable};
use zoa_items::rand_core::Rng;
use zoa_items::{
    AffixDefinition, ItemCatalog, ItemContext, ItemDefinition, ItemRefusal, Rarity, RollRange,
};

/// Players' seeds must go on giving the same items. Never change this snapshot.
#[test]
fn a_seed_gives_these_items() -> Outcome {
    let catalog = armoury().build()?;
    let context = ItemContext::at_level(15).with_luck(2.0)?;
    let mut rng = rng(11);
    let mut lines = Vec::new();
    for id in ["iron_ring", "axe", "signet", "pebble"].repeat(3) {
        lines.push(line(&catalog.roll(id, &context, &mut rng)?));
    }
    assert_snapshot!(lines.join("\n"));
    Ok(())
}

#[test]
fn an_item_takes_two_draws_then_one_for_each_pick_and_one_for_each_roll() -> Outcome {
    let catalog = armoury().build()?;
    for (seed, id) in (0..200).zip(["iron_ring", "axe", "signet", "pebble"].into_iter().cycle()) {
        let (mut used, mut counted) = (rng(seed), rng(seed));
        let item = catalog.roll(id, &ItemContext::at_level(15).with_luck(3.0)?, &mut used)?;
        let picks = item.affixes().len() - usize::from(id == "signet");
        for _ in 0..2 + picks + catalog.qualities(&item).len() {
            counted.next_u64();
        }
        assert_eq!(used, counted, "{}", line(&item));
    }
    Ok(())
}

#[test]
fn asking_for_the_rarity_that_would_have_come_changes_nothing() -> Outcome {
    let catalog = armoury().build()?;
    let context = ItemContext::at_level(15);
    for seed in 0..50 {
        let rolled = catalog.roll("iron_ring", &context, &mut rng(seed))?;
        let asked = context.clone().with_rarity(rolled.rarity().ok_or("it has a slot")?);
        assert_eq!(catalog.roll("iron_ring", &asked, &mut rng(seed))?, rolled);
    }
    Ok(())
}

#[test]
fn an_item_with_no_slot_has_only_a_rarity_that_it_names() -> Outcome {
    let catalog = armoury().item("map", ItemDefinition::new("Map").with_rarity("magic")).build()?;
    let context = ItemContext::at_level(1).with_rarity("plain");
    assert_eq!(catalog.roll("pebble", &context, &mut rng(0))?.rarity(), None);
    assert_eq!(
        line(&catalog.roll("map", &context, &mut rng(0))?).split(' ').nth(2),
        Some("+plated")
    );
    Ok(())
}

#[test]
fn luck_lifts_a_rarity_whose_weight_is_below_zero() -> Outcome {
    let catalog = armoury().rarity("mythic", Rarity::new(-10.0).with_luck(5.0)).build()?;
    let is_seen = |luck| -> Outcome<bool> {
        let (context, mut rng) = (ItemContext::default().with_luck(luck)?, rng(0));
        let mut items = (0..500).filter_map(|_| catalog.roll("axe", &context, &mut rng).ok());
        Ok(items.any(|item| item.rarity().is_some_and(|rarity| *rarity == "mythic")))
    };
    assert_eq!([is_seen(0.0)?, is_seen(2.0)?, is_seen(3.0)?], [false, false, true]);
    Ok(())
}

#[test]
fn the_first_weight_that_an_item_answers_to_counts_even_if_it_is_zero() -> Outcome {
    let picky = AffixDefinition::new()
        .with_weight_on("jewellery.ring", 0.0)
        .with_weight_on("jewellery", 5.0);
    let amulet = ItemDefinition::new("").in_slot("ring").with_tag("jewellery.amulet");
    let catalog = armoury().affix("picky", picky).item("amulet", amulet).build()?;
    let has_it = |id| {
        Ok::<_, ItemRefusal>(catalog.affix_odds(id, &ItemContext::default())?.of("picky") > 0.0)
    };
    assert_eq!([has_it("iron_ring")?, has_it("amulet")?, has_it("axe")?], [false, true, false]);
    Ok(())
}

#[test]
fn a_roll_takes_each_number_of_its_range_and_no_other() -> Outcome {
    let numbers = |range: RollRange| -> Outcome<Vec<String>> {
        let item = ItemDefinition::new("").with_roll("x", range);
        let (catalog, mut rng) = (ItemCatalog::builder().item("it", item).build()?, rng(1));
        let mut seen = BTreeSet::new();
        for _ in 0..3000 {
            seen.extend(
                catalog
                    .roll("it", &ItemContext::default(), &mut rng)?
                    .roll("x")
                    .map(|it| it.to_string()),
            );
        }
        Ok(seen.into_iter().collect())
    };
    assert_eq!(numbers((-1..=1).into())?, ["-1", "0", "1"]);
    assert_eq!(numbers((5..=5).into())?, ["5"]);
    assert_eq!(numbers(RollRange::new(0.1, 0.25).with_step(0.05))?, ["0.1", "0.15", "0.2", "0.25"]);
    assert_eq!(numbers(RollRange::new(-0.3, 0.3).with_step(0.3))?, ["-0.3", "0", "0.3"]);
    let hundredths = numbers(RollRange::new(0.2, 0.6))?;
    assert_eq!((hundredths.len(), hundredths[1].as_str()), (101, "0.204"));
    assert!(hundredths.iter().all(|number| number.len() <= 5), "{hundredths:?}");
    Ok(())
}

#[test]
fn an_item_is_named_by_its_first_prefix_and_its_first_suffix() -> Outcome {
    let catalog = armoury().build()?;
    let axe = made(&catalog, "axe", &["of_the_bear", "keen", "plated"])?;
    assert_eq!(catalog.name(&axe), "Keen Axe of the Bear");
    assert_eq!(catalog.name(&made(&catalog, "signet", &[])?), "signet of the Bear");
    assert_eq!(
        catalog.tooltip(&axe, &()),
        "26 attack\nneeds 10 more might\n+15 might\n+15 plating"
    );
    Ok(())
}

#[test]
fn awards_are_rolled_one_by_one_and_other_ids_are_passed_over() -> Outcome {
    let catalog = armoury().build()?;
    let awards = |pebbles| -> Outcome<_> {
        let table = LootTable::independent([
            LootEntry::item("PEBBLE").with_quantity(pebbles),
            LootEntry::item("rope"),
            LootEntry::currency("axe"),
        ]);
        let roller = LootRoller::builder().table("t", table).build()?;
        Ok(roller.table("t")?.roll(&LootContext::new(), None, &mut rng(0)))
    };
    let items = catalog.roll_awards(&awards(3)?, &ItemContext::default(), &mut rng(0))?;
    assert_eq!(items.iter().map(line).collect::<BTreeSet<_>>().len(), 3);
    assert!(items.iter().all(|item| *item.id() == "pebble"));

    let mut untouched = rng(0);
    let flood = catalog.roll_awards(&awards(u64::MAX)?, &ItemContext::default(), &mut untouched);
    assert_eq!((flood, untouched), (Err(ItemRefusal::TooMany(u64::MAX)), rng(0)));
    Ok(())
}
