//! A small catalog, and shorthands for the tests.
#![allow(dead_code, reason = "each test file uses a part")]

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use zoa_items::rand_core::SeedableRng;
use zoa_items::{
    AffixDefinition, Item, ItemCatalog, ItemCatalogBuilder, ItemContext, ItemDefinition, ItemSet,
    Modifier, Rarity, RollRange, SetBonus, Slot,
};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub(crate) fn rng(seed: u64) -> rand_pcg::Pcg64 {
    rand_pcg::Pcg64::seed_from_u64(seed)
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases,
        ..ProptestConfig::default()
    }
}

pub(crate) fn flat(stat: &str, amount: impl Into<zoa_items::Number>) -> Modifier {
    Modifier::new(stat).with_flat(amount)
}

pub(crate) fn armoury() -> ItemCatalogBuilder {
    let ring = ItemDefinition::new("Iron Ring")
        .in_slot("ring")
        .with_tag("jewellery.ring")
        .with_roll("armor", 2..=6)
        .with_modifier(flat("armor", "this.armor"))
        .with_tooltip("+{this.armor} armor");
    let axe = ItemDefinition::new("Axe")
        .in_slot("right")
        .in_slot("left")
        .with_value("edge", 20)
        .with_modifier(flat("attack", "this.edge"))
        .with_tooltip("{this.edge} attack\nneeds {10 - might} more might");
    let plated = AffixDefinition::prefix("Plated")
        .in_group("armor")
        .with_roll("armor", 10..=20)
        .with_modifier(flat("armor", "this.armor"))
        .with_tooltip("+{this.armor} plating");
    let keen = AffixDefinition::prefix("Keen")
        .with_weight_on("axe", 2.0)
        .with_roll("bonus", RollRange::new(0.1, 0.5).with_step(0.1))
        .with_value_modifier(Modifier::new("edge").with_percent("this.bonus"));
    let bear = AffixDefinition::suffix("of the Bear")
        .with_weight_on("jewellery", 3.0)
        .with_roll("might", 13..=17)
        .with_modifier(flat("might", "this.might"))
        .with_tooltip("+{this.might} might");
    let tide =
        SetBonus::new(2).with_modifier(Modifier::new("armor").with_more(0.1)).granting("blink");
    ItemCatalog::builder()
        .slot("ring", Slot::new(2))
        .slot("left", Slot::new(1))
        .slot("right", Slot::new(1))
        .rarity("plain", Rarity::new(3.0))
        .rarity(
            "magic",
            Rarity::new(1.0).with_luck(2.0).with_affixes(1..=2).with_limit("prefix", 1),
        )
        .item("iron_ring", ring)
        .item("axe", axe.in_set("tide"))
        .item(
            "signet",
            ItemDefinition::new("")
                .in_slot("ring")
                .with_limit(1)
                .with_affix("of_the_bear")
                .in_set("tide"),
        )
        .item(
            "maul",
            ItemDefinition::new("Maul").in_slot("right").blocking("left").only_if("might >= 12"),
        )
        .item("pebble", ItemDefinition::new("Pebble").with_roll("shine", 0.5..=1.5))
        .affix("plated", plated)
        .affix(
            "banded",
            AffixDefinition::suffix("of Bands").in_group("armor").with_level(10).with_max_level(20),
        )
        .affix("keen", keen)
        .affix("of_the_bear", bear)
        .set("tide", ItemSet::new("Tide").with_bonus(tide))
}

/// With these affixes, and each roll at its middle.
pub(crate) fn made(catalog: &ItemCatalog, id: &str, affixes: &[&str]) -> Outcome<Item> {
    let mut item = catalog.make(id, &ItemContext::default())?;
    for affix in affixes {
        catalog.add_affix(&mut item, affix)?;
    }
    Ok(item)
}

/// All that an item holds, on one line.
pub(crate) fn line(item: &Item) -> String {
    let mut words = vec![item.id().to_string()];
    words.extend(item.rarity().map(|rarity| format!("({rarity})")));
    words.extend(item.rolls().map(|(name, value)| format!("{name}={value}")));
    for affix in item.affixes() {
        words.push(format!("+{}", affix.id()));
        words.extend(affix.rolls().map(|(name, value)| format!("{name}={value}")));
    }
    words.join(" ")
}
