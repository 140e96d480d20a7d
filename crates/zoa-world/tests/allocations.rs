//! Waiting, reading and rolling allocate nothing.

mod common;

use allocation_counter::measure;
use common::{Fight, HERO, Outcome, ability, rules};
use zoa_world::Time;
use zoa_world::conditions::ConditionDefinition;
use zoa_world::loot::rand_core::SeedableRng;
use zoa_world::loot::{LootContext, LootEntry, LootResult, LootTable};
use zoa_world::stats::{Resource, StatBlock, StatModifier};

#[test]
fn waiting_and_reading_allocate_nothing() -> Outcome {
    let rules = rules().resource("mana", Resource::new(9.0).with_start(0.0).with_regen(1.0));
    let mut fight = Fight::new(
        rules
            .condition("c", ConditionDefinition::lasting(9.0))
            .ability(ability("a").with_cooldown(9.0)),
    )?;
    fight.act(HERO).apply("c")?;
    fight.act(HERO).activate("a")?;
    let mut read = None;
    let counted = measure(|| {
        (0..480).for_each(|_| fight.world.advance(Time::frame(60), &mut fight.events));
        read = fight
            .world
            .actor(HERO)
            .ok()
            .map(|it| (it.stat("Max_Health"), it.has("c"), it.check_activate("a").is_ok()));
    });
    assert_eq!(
        (counted.count_total, read, fight.pool(HERO, "mana")),
        (0, Some((Some(100.0), true, false)), 8.0)
    );
    Ok(())
}

#[test]
fn a_block_evaluates_without_allocating() {
    let modifiers: Vec<_> =
        (0..100).map(|n| StatModifier::flat("x", 1.0).at_order(-n).in_group("g")).collect();
    let (block, mut value) = (StatBlock::new(), 0.0);
    assert_eq!(
        (measure(|| value = block.evaluate("X", &modifiers)).count_total, value),
        (0, 100.0)
    );
}

#[test]
fn a_roll_into_a_used_result_allocates_nothing() -> Outcome {
    let gems = LootTable::weighted(["a", "b"].map(|id| LootEntry::item(id.into())))
        .with_rolls(2)
        .without_duplicates();
    let rules = rules()
        .loot_table("gems", gems)
        .loot_table("chest", LootTable::independent([LootEntry::table("gems")]))
        .build()?;
    let (table, mut rng, mut won) =
        (rules.loot_table("chest")?, rand_pcg::Pcg32::seed_from_u64(0), LootResult::new());
    let mut roll = || table.roll_into(&LootContext::new(), None, &mut rng, &mut won);
    assert!(measure(&mut roll).count_total > 0);
    assert_eq!(measure(&mut roll).count_total, 0);
    Ok(())
}
