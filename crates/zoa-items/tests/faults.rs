//! Building reports every fault, with its place.

mod common;

use common::{armoury, flat};
use insta::assert_snapshot;
use zoa_items::{
    AffixDefinition, ItemDefinition, ItemSet, Modifier, Rarity, RollRange, SetBonus, Slot,
};

#[test]
fn every_fault_is_reported_at_once() {
    let strays = ItemDefinition::new("")
        .in_slot("nose")
        .blocking("hats")
        .in_set("ebb")
        .with_rarity("epic")
        .with_affix("plated")
        .with_affix("banded")
        .with_limit(0);
    let numbers = ItemDefinition::new("")
        .with_roll("backwards", RollRange::new(6.0, 2.0))
        .with_roll("uneven", RollRange::new(0.0, 1.0).with_step(0.3))
        .with_roll("endless", RollRange::new(0.0, f64::INFINITY))
        .with_roll("twice", 1..=2)
        .with_value("twice", 1)
        .with_value("spin", "this.spin + 1")
        .with_value_modifier(flat("uneven", 1))
        .with_value_modifier(flat("heft", 1))
        .with_modifier(flat("armor", [2.0, 6.0]))
        .with_modifier(flat("armor", "this.twise + might"))
        .with_modifier(Modifier::new("armor"))
        .with_tooltip("{target.armor}");
    let affix = AffixDefinition::new().with_level(9).with_max_level(3).with_weight(-1.0);
    let faults = armoury()
        .slot("none", Slot::new(0))
        .item("strays", strays)
        .item("numbers", numbers)
        .item("AXE", ItemDefinition::new(""))
        .affix("odd", affix.with_weight_on("ring", 1.0).with_weight_on("jewelery", f64::NAN))
        .rarity("sunk", Rarity::new(-1.0).with_affixes([(2, 0.0)]).with_limit("infix", 1))
        .set(
            "lonely",
            ItemSet::new("").with_bonus(SetBonus::new(2).with_modifier(flat("armor", "this.x"))),
        )
        .build();
    assert_snapshot!(faults.unwrap_err());
}
