//! The guarantees, held against random tables.

mod common;

use common::{Entry, Stuck, Table, Won, rng, roller};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zoa_loot::{Count, LootContext, LootRoller, LootSeverity, LootTableMode};

fn count() -> impl Strategy<Value = Count> {
    (0..3u64, 0..3u64).prop_map(|(min, more)| Count::Between(min, min + more))
}

fn tables(number: BoxedStrategy<f64>) -> impl Strategy<Value = [Table; 4]> {
    let kind = prop_oneof![
        6 => select(&["a", "b", "c"]).prop_map(Entry::item),
        1 => select(&["a", ""]).prop_map(Entry::currency),
        1 => Just(Entry::nothing()),
        2 => (0..4).prop_map(|n| Entry::table(format!("t{n}"))),
    ];
    let entry = (kind, number, count()).prop_map(|(entry, number, quantity)| {
        entry
            .with_weight(number)
            .with_chance(number)
            .with_luck(number - 0.5)
            .with_quantity(quantity)
    });
    let mode = select(&[LootTableMode::Weighted, LootTableMode::Independent]);
    prop::array::uniform4(
        (mode, prop::collection::vec(entry, 0..4), count(), any::<bool>()).prop_map(
            |(mode, entries, rolls, duplicates)| {
                let table = Table::new(mode, entries).with_rolls(rolls);
                if duplicates { table } else { table.without_duplicates() }
            },
        ),
    )
}

fn roll(tables: impl IntoIterator<Item = Table>, seed: u64) -> Option<Won> {
    Some(roller(tables).ok()?.table("t0").ok()?.roll(&LootContext::new(), None, &mut rng(seed)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_builds_rolls_with_any_bits_and_warns_only_of_what_validation_found(
        tables in tables(prop_oneof![30 => 0.0..=1.0, 3 => Just(0.0), 1 => prop::num::f64::ANY].boxed()),
        bits in prop_oneof![Just(0), Just(u64::MAX), any::<u64>()],
        luck in prop::num::f64::NORMAL | prop::num::f64::ZERO,
    ) {
        let named = tables.into_iter().enumerate();
        let builder = named.fold(LootRoller::builder().with_max_depth(2), |all, (n, it)| all.table(format!("t{n}"), it));
        let worst = builder.validate().iter().map(|fault| fault.problem.severity()).min();
        let Ok(roller) = builder.build() else {
            prop_assert_eq!(worst, Some(LootSeverity::Fatal));
            return Ok(());
        };
        for table in roller.tables() {
            let won = table.roll(&LootContext::new().with_luck(luck)?, None, &mut Stuck::at(bits));
            prop_assert!(won.warnings().is_empty() || worst == Some(LootSeverity::Error));
            prop_assert!(won.items().iter().all(|item| item.quantity > 0));
        }
    }

    #[test]
    fn a_result_that_is_used_again_keeps_nothing(tables in tables((0.0..=1.0).boxed()), seed: u64) {
        let (roller, context, mut reused) = (roller(tables).unwrap(), LootContext::new(), Won::new());
        for table in roller.tables() {
            table.roll_into(&context, None, &mut rng(seed), &mut reused);
            prop_assert_eq!(&reused, &table.roll(&context, None, &mut rng(seed)));
        }
    }

    #[test]
    fn tuning_one_entry_leaves_the_luck_of_the_next(
        mut tables in tables((0.0..=1.0).boxed()),
        chances in [0.0..=1.0, 0.0..=1.0],
        seed: u64,
    ) {
        let probes = chances.map(|chance| {
            let probe = Entry::item("probe").with_chance(0.5).with_quantity(1..=1000);
            tables[0] = Table::independent([Entry::table("t1").with_chance(chance), probe]).with_rolls(3);
            roll(tables.clone(), seed).unwrap().quantity("probe")
        });
        prop_assert_eq!(probes[0], probes[1]);
    }
}
