//! A game's own item type, and what luck does to a day of fishing.

use std::collections::BTreeMap;

use zoa_loot::rand_core::SeedableRng;
use zoa_loot::{LootContext, LootEntry, LootId, LootResult, LootRoller, LootTable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Catch {
    Boot,
    Minnow,
    Pike,
    Pearl,
}

impl LootId for Catch {}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fish = [
        LootEntry::item(Catch::Minnow).with_weight(4.0).with_quantity(1..=3),
        LootEntry::item(Catch::Pike),
    ];
    let pond = [
        LootEntry::table("fish").with_weight(70.0),
        LootEntry::nothing().with_weight(19.0),
        LootEntry::item(Catch::Boot).with_weight(10.0).with_luck(-3.0),
        LootEntry::item(Catch::Pearl).with_luck(2.0),
    ];
    let loot = LootRoller::builder()
        .table("fish", LootTable::weighted(fish))
        .table("pond", LootTable::weighted(pond))
        .build()?;

    let (pond, mut rng, mut result) =
        (loot.table("pond")?, rand_pcg::Pcg64::seed_from_u64(1), LootResult::new());
    for luck in [0.0, 3.0] {
        let (context, mut basket) = (LootContext::new().with_luck(luck)?, BTreeMap::new());
        for _ in 0..1000 {
            pond.roll_into(&context, None, &mut rng, &mut result);
            for item in result.items() {
                *basket.entry(item.id).or_insert(0) += item.quantity;
            }
        }
        println!("1,000 casts at luck {luck}: {basket:?}");
    }
    Ok(())
}
