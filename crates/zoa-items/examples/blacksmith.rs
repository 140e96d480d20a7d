//! A sword from the drop to the hand, across the anvil, and through a balance patch.

use std::error::Error;

use zoa_items::loot::{LootContext, LootEntry, LootRoller, LootTable};
use zoa_items::rand_core::SeedableRng;
use zoa_items::stats::{Faults, StatSheet};
use zoa_items::{
    AffixDefinition, Equipment, Item, ItemCatalog, ItemContext, ItemDefinition, Modifier, Rarity,
    Slot,
};

fn catalog(most_keenness: i32) -> Result<ItemCatalog, Faults> {
    let sword = ItemDefinition::new("Sword")
        .in_slot("hand")
        .only_if("might >= 10")
        .with_value("edge", 20)
        .with_modifier(Modifier::new("attack").with_flat("this.edge"))
        .with_tooltip("{this.edge} attack");
    // It sharpens its own sword, and no other weapon of the wearer.
    let keen = AffixDefinition::prefix("Keen")
        .with_roll("bonus", 10..=most_keenness)
        .with_value_modifier(Modifier::new("edge").with_percent("this.bonus / 100"))
        .with_tooltip("{this.bonus}% sharper");
    let heavy = AffixDefinition::prefix("Heavy")
        .with_weight(4.0)
        .with_value_modifier(Modifier::new("edge").with_flat(3))
        .with_tooltip("+3 edge");
    let of_the_bear = AffixDefinition::suffix("of the Bear")
        .with_weight(2.0)
        .with_roll("might", 2..=6)
        .with_modifier(Modifier::new("might").with_flat("this.might"))
        .with_tooltip("+{this.might} might");
    ItemCatalog::builder()
        .slot("hand", Slot::new(1))
        .rarity("magic", Rarity::new(1.0).with_affixes(1..=2).with_limit("prefix", 1))
        .item("sword", sword)
        .affix("keen", keen)
        .affix("heavy", heavy)
        .affix("of_the_bear", of_the_bear)
        .build()
}

fn show(item: &Item, catalog: &ItemCatalog) {
    println!("{}: {}", catalog.name(item), catalog.tooltip(item, &()).replace('\n', ", "));
}

fn main() -> Result<(), Box<dyn Error>> {
    let (catalog, patched) = (catalog(30)?, catalog(50)?);
    let mut rng = rand_pcg::Pcg64::seed_from_u64(3);
    let context = ItemContext::at_level(5);
    let mut stats = StatSheet::new();
    stats.set_base("might", 12.0)?;
    let mut worn = Equipment::new(&catalog);

    let rack = LootTable::weighted([LootEntry::item("sword").with_quantity(2)]);
    let roller = LootRoller::builder().table("rack", rack).build()?;
    let won = roller.table("rack")?.roll(&LootContext::new(), None, &mut rng);
    let mut bag = Vec::new();
    for sword in catalog.roll_awards(&won, &context, &mut rng)? {
        show(&sword, &catalog);
        for change in worn.check_equip(&sword, &stats)?.changes() {
            println!("  {} {:.1} -> {:.1}", change.stat, change.before, change.after);
        }
        bag.extend(worn.equip(&sword, &mut stats)?);
    }

    let wanted = ["keen".into(), "of_the_bear".into()];
    let chance = catalog.chance_of_all("sword", &context, &wanted)?;
    println!("\nThe smith gets both one time in {:.1}.", 1.0 / chance.value);
    let spare = bag.first_mut().ok_or("one sword was displaced")?;
    catalog.reroll_affixes(spare, &mut rng)?;
    let mut tries = 1;
    while !catalog.has_all(spare, &wanted) {
        catalog.reroll_affixes(spare, &mut rng)?;
        tries += 1;
    }
    println!("Today it takes {tries}.");
    show(spare, &catalog);

    println!("\nA patch widens the range of `keen`.");
    for repair in patched.repair(spare) {
        println!("{repair}");
    }
    show(spare, &patched);
    Ok(())
}
