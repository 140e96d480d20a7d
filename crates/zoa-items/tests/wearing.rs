//! Equipment on a sheet of stats: nothing is left behind, and no item is lost or doubled.

mod common;

use common::{Outcome, armoury, made, rng, seeded};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use zoa_items::stats::{Resource, StatSheet};
use zoa_items::{
    AffixDefinition, Equipment, Item, ItemCatalog, ItemContext, ItemDefinition, ItemSet, Modifier,
    Place, Placement, Rarity, SetBonus, Slot,
};

const SLOTS: [&str; 3] = ["s0", "s1", "s2"];
const ITEMS: [&str; 5] = ["i0", "i1", "i2", "i3", "i4"];
const STATS: [&str; 2] = ["might", "armor"];

fn modifier(number: &'static str) -> impl Strategy<Value = Modifier> {
    (select(&STATS), 0..6, 0..2).prop_map(move |(stat, kind, order)| {
        let modifier = Modifier::new(stat).at_order(order);
        match kind {
            0 => modifier.with_flat(number),
            1 => modifier.with_flat(number).in_group("g"),
            2 => modifier.with_percent(number),
            3 => modifier.with_more(number),
            4 => modifier.with_step(number, 0.9),
            _ => modifier.set_to(number),
        }
    })
}

prop_compose! {
    fn item()(
        slots in subsequence(&SLOTS, 0..=2).prop_shuffle(),
        blocks in weighted(0.3, select(&["s0", "s1", "bulky"])),
        flags in prop::array::uniform3(prop::bool::weighted(0.3)),
        limit in weighted(0.3, 1..3u32),
        modifiers in vec(modifier("this.total"), 0..3),
        high in select(&[0.7, 1.3]),
    ) -> ItemDefinition {
        let mut item = ItemDefinition::new("").with_roll("x", 0.1..=high).with_value("total", "this.x / 3");
        item.slot = slots.into_iter().map(Into::into).collect();
        item.blocks.extend(blocks.map(Into::into));
        item.tags.extend(flags[0].then(|| "bulky".into()));
        item.set = flags[1].then(|| "set".into());
        item.test = flags[2].then(|| "might > 10.2".into());
        item.limit = limit;
        modifiers.into_iter().fold(item, ItemDefinition::with_modifier)
    }
}

prop_compose! {
    /// Any of its items and its affixes may be missing.
    fn catalog()(
        counts in prop::array::uniform3(1..3u32),
        items in prop::array::uniform5(weighted(0.9, item())),
        affixes in prop::array::uniform2(weighted(0.8, modifier("this.y + this.total"))),
        bonus in modifier("0.37"),
    ) -> ItemCatalog {
        let mut builder = ItemCatalog::builder()
            .rarity("magic", Rarity::new(1.0).with_affixes(0..=2))
            .item("spare", ItemDefinition::new("").with_tag("bulky").with_value("total", 0))
            .set("set", ItemSet::new("").with_bonus(SetBonus::new(2).with_modifier(bonus)));
        builder.slots.extend(SLOTS.into_iter().zip(counts).map(|(id, count)| (id.into(), Slot::new(count))));
        builder.items.extend(ITEMS.into_iter().zip(items).filter_map(|(id, item)| Some((id.into(), item?))));
        for (id, modifier) in ["a0", "a1"].into_iter().zip(affixes) {
            let affix = AffixDefinition::new().with_roll("y", -0.3..=0.3).with_value_modifier(Modifier::new("total").with_more("this.y"));
            builder.affixes.extend(modifier.map(|modifier| (id.into(), affix.with_modifier(modifier))));
        }
        builder.build().expect("it is written to be sound")
    }
}

#[derive(Debug, Clone)]
enum Move {
    Find(&'static str),
    Equip(prop::sample::Index, Placement),
    Unequip(Place),
    Reload,
    Patch(ItemCatalog),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let place = || (select(&SLOTS), 1..4u32).prop_map(Place::from);
    let placement = prop_oneof![4 => Just(Placement::Anywhere), 1 => select(&SLOTS).prop_map(Placement::from), 1 => place().prop_map(Placement::from)];
    let one = prop_oneof![
        6 => select(&ITEMS).prop_map(Move::Find),
        14 => (any::<prop::sample::Index>(), placement).prop_map(|(item, placement)| Move::Equip(item, placement)),
        3 => place().prop_map(Move::Unequip),
        1 => Just(Move::Reload),
        1 => catalog().prop_map(Move::Patch),
    ];
    vec(one, 10..80)
}

fn naked() -> StatSheet {
    let mut stats = StatSheet::new();
    for stat in STATS {
        stats.set_base(stat, 10.1).expect("it is finite");
    }
    stats
}

fn bits(stats: &StatSheet) -> [Option<u64>; 2] {
    STATS.map(|stat| stats.value(stat).map(f64::to_bits))
}

/// Each item's level is its number, which nothing changes.
struct Player {
    worn: Equipment,
    stats: StatSheet,
    bag: Vec<Item>,
    found: u32,
}

impl Player {
    fn make(&mut self, step: Move) -> Result<(), TestCaseError> {
        let before = (self.worn.clone(), bits(&self.stats));
        match step {
            Move::Find(id) => {
                if let Ok(item) = self.worn.catalog().roll(
                    id,
                    &ItemContext::at_level(self.found),
                    &mut rng(self.found.into()),
                ) {
                    self.bag.push(item);
                    self.found += 1;
                }
            }
            Move::Equip(..) if self.bag.is_empty() => {}
            Move::Equip(index, placement) => {
                let position = index.index(self.bag.len());
                let dry =
                    self.worn.check_equip_in(&self.bag[position], placement.clone(), &self.stats);
                match self.worn.equip_in(&self.bag[position], placement, &mut self.stats) {
                    Ok(displaced) => {
                        let (dry, item) = (dry?, self.bag.remove(position));
                        prop_assert!(
                            dry.stats.iter().all(|it| Some(it.after) == self.stats.value(&it.stat))
                        );
                        prop_assert_eq!(
                            self.worn.get(&dry.place).map(Item::level),
                            Some(item.level())
                        );
                        prop_assert_eq!(dry.displaced.len(), displaced.len());
                        self.bag.extend(displaced);
                    }
                    Err(refusal) => {
                        prop_assert_eq!(dry, Err(refusal));
                        prop_assert_eq!(before, (self.worn.clone(), bits(&self.stats)));
                    }
                }
            }
            Move::Unequip(place) => self.bag.extend(self.worn.unequip(place, &mut self.stats)),
            Move::Reload => {
                let repairs = self.load(&before.0.catalog().clone());
                prop_assert_eq!((repairs, before), (0, (self.worn.clone(), bits(&self.stats))));
            }
            Move::Patch(catalog) => _ = self.load(&catalog),
        }
        Ok(())
    }

    fn load(&mut self, catalog: &ItemCatalog) -> usize {
        self.stats = naked();
        let (worn, report) = Equipment::load(catalog, &self.worn.save(), &mut self.stats);
        self.worn = worn;
        self.bag.extend(report.returned.into_iter().map(|(_, item)| item));
        report.repairs.len()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_item_is_lost_or_doubled_and_taking_all_off_restores_every_stat(catalog in catalog(), moves in moves()) {
        let mut player = Player { worn: Equipment::new(&catalog), stats: naked(), bag: Vec::new(), found: 0 };
        for step in moves {
            player.make(step)?;
            let owned = player.bag.iter().chain(player.worn.iter().map(|(_, item)| item));
            let mut numbers: Vec<_> = owned.map(Item::level).collect();
            numbers.sort_unstable();
            prop_assert_eq!(numbers, (0..player.found).collect::<Vec<_>>());
        }
        let places: Vec<_> = player.worn.iter().map(|(place, _)| place.clone()).collect();
        for place in places {
            player.bag.push(player.worn.unequip(place, &mut player.stats)?);
        }
        prop_assert_eq!(bits(&player.stats), bits(&naked()));
        prop_assert!(STATS.iter().all(|stat| player.stats.modifiers(stat).next().is_none()));
    }
}

#[test]
fn an_explanation_names_the_item_the_affix_and_the_set() -> Outcome {
    let catalog = armoury().build()?;
    let (mut worn, mut stats) = (Equipment::new(&catalog), naked());
    for (id, affixes) in [("signet", &[][..]), ("iron_ring", &["plated"]), ("axe", &[])] {
        assert!(worn.equip(&made(&catalog, id, affixes)?, &mut stats)?.is_empty());
    }
    let sources: Vec<_> =
        stats.modifiers("armor").map(|it| it.modifier.source.to_string()).collect();
    assert_eq!(
        sources,
        ["item iron_ring", "affix plated of item iron_ring", "set tide (2 pieces)"]
    );
    let abilities: Vec<_> =
        worn.abilities().map(|(ability, source)| format!("{ability} from {source}")).collect();
    assert_eq!(
        (worn.pieces("tide"), worn.bonuses().count(), abilities),
        (2, 1, vec!["blink from set tide (2 pieces)".into()])
    );
    Ok(())
}

#[test]
fn refusals_come_in_order_and_have_their_numbers() -> Outcome {
    let catalog = armoury().build()?;
    let (mut worn, mut stats) = (Equipment::new(&catalog), naked());
    let (maul, signet) = (made(&catalog, "maul", &[])?, made(&catalog, "signet", &[])?);
    let mut refusals =
        vec![worn.equip_in(&maul, "ring", &mut stats).err(), worn.equip(&maul, &mut stats).err()];
    assert!(worn.equip(&signet, &mut stats)?.is_empty());
    refusals.extend([
        worn.equip(&signet, &mut stats).err(),
        worn.unequip(("ring", 2), &mut stats).err(),
    ]);
    let words: Vec<_> =
        refusals.into_iter().flatten().map(|it| format!("{}: {it}", it.reason())).collect();
    assert_eq!(
        words,
        [
            "no_slot: maul does not go in ring",
            "unmet: maul needs might >= 12 (now 10.1 >= 12)",
            "limit: signet is limited to 1 worn at a time",
            "empty: nothing is worn in place 2 of ring",
        ]
    );
    Ok(())
}

#[test]
fn swapping_one_item_of_health_for_another_loses_none() -> Outcome {
    let belt = ItemDefinition::new("")
        .in_slot("left")
        .with_modifier(Modifier::new("max_health").with_flat(50));
    let catalog = armoury().item("belt", belt).build()?;
    let (mut worn, mut stats, belt) =
        (Equipment::new(&catalog), StatSheet::new(), made(&catalog, "belt", &[])?);
    stats.declare_resource("health", Resource::new(100.0))?;
    assert!(worn.equip(&belt, &mut stats)?.is_empty());
    stats.refill();
    assert_eq!(worn.equip(&belt, &mut stats)?.len(), 1);
    stats.settle_pools(&mut Vec::new());
    assert_eq!(stats.resource("health").map(|pool| pool.value), Some(150.0));
    Ok(())
}
