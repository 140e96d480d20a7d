//! Exact odds: against figures worked by hand, against enumeration, and against the roller.

#[path = "../common/mod.rs"]
mod common;
mod enumeration;
mod growth;
mod rules;

use common::{Entry, Outcome, Table, Won, rng, roller};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zoa_loot::LootTableMode::{self, Bag, First, Independent, Weighted};
use zoa_loot::{Count, LootContext, LootRoller, LootWarning, Pity};

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-10 * b.abs()
}

/// The chance and the error of an item in the first of these tables.
fn odds(tables: impl IntoIterator<Item = Table>, item: &str) -> Outcome<(f64, Option<f64>)> {
    let roller = roller(tables)?;
    let odds = roller.table("t0")?.odds(&LootContext::new())?;
    Ok(odds.of(item).map(|it| (it.chance, it.error)).ok_or("it never drops")?)
}

fn numbered(count: usize) -> impl Iterator<Item = Entry> {
    (0..count).map(|n| Entry::item(n.to_string().leak()))
}

#[test]
fn one_percent_takes_69_rolls_for_even_odds_and_459_for_99_percent() -> Outcome {
    let roller = roller([Table::independent([
        Entry::item("a").with_chance(0.01),
        Entry::item("b").with_chance(0.9),
    ])])?;
    let odds = roller.table("t0")?.odds(&LootContext::new())?;
    let rolls = |id| [0.5, 0.9, 0.99, 1.0].map(|confidence| odds.of(id)?.rolls_for(confidence));
    assert_eq!(
        (rolls("a"), rolls("b")),
        ([Some(69), Some(230), Some(459), None], [Some(1), Some(1), Some(2), None])
    );
    Ok(())
}

#[test]
fn pity_gives_its_long_run_rate_and_its_mean_and_worst_tries() -> Outcome {
    let star =
        Entry::item("star").with_chance(0.006).with_pity(Pity::rising(73, 0.06).and_sure_at(90));
    let crit = Entry::item("crit").with_chance(0.25).with_pseudo_random();
    let roller = roller([Table::weighted([Entry::table("t1")]), Table::independent([star, crit])])?;
    let odds = roller.table("t0")?.odds(&LootContext::new())?;
    let figures = odds
        .streaks
        .iter()
        .map(|it| format!("{:.3} {:.4}% {:?}", it.mean_tries, it.rate * 100.0, it.worst_tries));
    assert_eq!(figures.collect::<Vec<_>>(), ["62.297 1.6052% Some(90)", "4.000 25.0000% Some(12)"]);
    assert_eq!(
        odds.awards.iter().map(|it| format!("{:.6}", it.chance)).collect::<Vec<_>>(),
        ["0.084744", "0.006000"]
    );
    Ok(())
}

#[test]
fn rare_chances_keep_their_digits_through_nesting_and_many_rolls() -> Outcome {
    let rare = |mode| {
        Table::new(mode, [Entry::item("x").with_chance(1e-12).with_weight(1e-12), Entry::nothing()])
    };
    for inner in [Weighted, Independent, First].map(rare) {
        for inner in [inner.clone().with_rolls(1..=5), inner.with_rolls(3).without_duplicates()] {
            let outer =
                Table::independent([Entry::table("t1").with_chance(1e-9).with_quantity(1..=999)]);
            let (chance, error) = odds([outer, inner], "x")?;
            assert!((chance / 1.5e-18 - 1.0).abs() < 1e-8 && error.is_none(), "{chance}");
        }
    }
    Ok(())
}

#[test]
fn sixteen_entries_without_duplicates_are_exact_in_every_mode() -> Outcome {
    let table = |mode, rolls| {
        Table::new(mode, numbered(16).map(|it| it.with_chance(0.5)))
            .with_rolls(rolls)
            .without_duplicates()
    };
    for (mode, rolls, expected) in [
        (Weighted, 0..=16, 0.5),
        (Bag, 4..=4, 0.25),
        (Independent, 8..=8, 255.0 / 256.0),
        (First, 8..=8, 255.0 / 256.0),
    ] {
        let (chance, error) = odds([table(mode, rolls)], "0")?;
        assert!(close(chance, expected) && error.is_none(), "{mode:?}: {chance}");
    }
    Ok(())
}

#[test]
fn a_large_table_without_duplicates_is_estimated_and_spoils_no_other_branch() -> Outcome {
    let top = Table::independent([
        Entry::table("t1").with_chance(0.5),
        Entry::item("rare").with_chance(1e-12),
    ]);
    let roller = roller([top, Table::weighted(numbered(40)).with_rolls(20).without_duplicates()])?;
    let odds = roller.table("t0")?.odds(&LootContext::new())?;
    assert_eq!(odds.of("rare").map(|it| (it.chance, it.error)), Some((1e-12, None)));
    assert!(odds.of("7").is_some_and(|it| {
        it.error.is_some_and(|error| error < 0.005 && (it.chance - 0.25).abs() < 4.0 * error)
    }));
    Ok(())
}

#[test]
fn the_picks_of_one_roll_share_their_memory() -> Outcome {
    let banner =
        Table::independent([Entry::item("x").with_chance(0.0).with_pity(Pity::sure_at(11))]);
    let pulls = |times| {
        Table::weighted([
            Entry::table("t1").with_quantity(times),
            Entry::table("t1").with_quantity(times),
        ])
    };
    assert_eq!(odds([pulls(10), banner.clone()], "x")?, (0.0, None));
    assert_eq!(odds([pulls(11), banner], "x")?, (1.0, None));
    let unique = Table::weighted([Entry::item("x").with_limit(1), Entry::item("y")]);
    assert_eq!(odds([unique.with_rolls(1)], "x")?, (0.5, None));
    Ok(())
}

#[test]
fn shared_memory_is_found_beside_a_branch_that_shares_as_much_and_spoils_nothing_else() -> Outcome {
    let (coin, twice) =
        (Table::bag(["heads", "tails"].map(Entry::item)), || Entry::table("t2").with_quantity(2));
    let with = |top: Table, item| odds([top, Table::weighted([twice()]), coin.clone()], item);
    assert_eq!(with(Table::first([twice(), Entry::table("t1")]), "heads")?, (1.0, None));
    assert_eq!(
        with(Table::independent([twice(), Entry::item("rare").with_chance(1e-9)]), "rare")?,
        (1e-9, None)
    );
    let once =
        Table::weighted([Entry::table("t2"), Entry::item("x")]).with_rolls(2).without_duplicates();
    assert_eq!(with(once, "heads")?, (0.5, None));
    Ok(())
}

#[test]
fn work_grows_with_the_entries_and_not_with_the_paths() -> Outcome {
    let level = |n: usize| {
        Table::weighted(
            (0..30)
                .map(|_| Entry::table(format!("t{}", n + 1)))
                .chain([Entry::nothing().with_weight(30.0)]),
        )
    };
    assert!(close(
        odds((0..8).map(level).chain([Table::weighted([Entry::item("x")])]), "x")?.0,
        1.0 / 256.0
    ));
    Ok(())
}

#[test]
fn a_billion_rolls_a_cycle_and_a_deep_chain_have_no_odds_and_name_their_table() -> Outcome {
    let to = |id: String| Table::weighted([Entry::table(id)]);
    let chain = (0..65).fold(LootRoller::builder().with_max_depth(64), |all, n| {
        all.table(format!("c{n}"), to(format!("c{}", n + 1)))
    });
    let roller = chain
        .table("c65", Table::weighted([Entry::item("x")]))
        .table("huge", Table::weighted([Entry::item("x")]).with_rolls(1_000_000_000))
        .table("above", to("huge".into()))
        .table("ring", to("ring".into()))
        .build()?;
    let trouble = |id| roller.table(id).map(|table| table.odds(&LootContext::new()).err());
    assert_eq!(trouble("above")?, Some(LootWarning::TooLong("huge".into())));
    assert_eq!(trouble("ring")?, Some(LootWarning::Cycle("ring".into())));
    assert_eq!((trouble("c0")?, trouble("c1")?), (Some(LootWarning::TooDeep("c0".into())), None));
    Ok(())
}

#[test]
fn each_entry_has_its_own_odds_even_where_awards_and_tables_repeat() -> Outcome {
    let roller = roller([
        Table::weighted([
            Entry::table("t1"),
            Entry::table("t2"),
            Entry::item("a"),
            Entry::nothing(),
        ]),
        Table::independent([Entry::table("t2").with_chance(0.5), Entry::item("a").when("night")]),
        Table::weighted([Entry::item("a").with_weight(3.0), Entry::item("b")]),
    ])?;
    let odds = roller.table("t0")?.entry_odds(&LootContext::new())?;
    let rows: Vec<_> =
        odds.iter().map(|it| format!("{}.{} {:.5}", it.table, it.entry, it.chance)).collect();
    assert_eq!(
        rows.join(", "),
        "t0.0 0.25000, t0.1 0.25000, t0.2 0.25000, t0.3 0.25000, t1.0 0.12500, t1.1 0.00000, t2.0 0.28125, t2.1 0.09375"
    );
    Ok(())
}

/// The lines of `t0`, each with a dash for each table above it.
fn branches(gem: Entry, most: usize) -> Outcome<String> {
    let roller = roller([
        Table::weighted([Entry::table("t2"), Entry::table("t1").with_weight(3.0)]),
        Table::independent([Entry::table("t2").with_chance(0.5)]),
        Table::weighted([gem, Entry::item("ore")]),
    ])?;
    let lines = roller.table("t0")?.branch_odds(&LootContext::new(), most)?;
    let lines = lines.iter().map(|it| {
        let closed = if it.is_closed { " closed" } else { "" };
        format!("{}{:.4}{closed}", "-".repeat(it.depth), it.chance.unwrap_or(f64::NAN))
    });
    Ok(lines.collect::<Vec<_>>().join(", "))
}

#[test]
fn a_table_that_is_reached_in_two_ways_has_the_odds_of_each_way_under_that_branch() -> Outcome {
    assert_eq!(
        branches(Entry::item("gem"), 100)?,
        "0.2500, -0.1250, -0.1250, 0.7500, -0.3750, --0.1875, --0.1875"
    );
    Ok(())
}

#[test]
fn a_branch_stays_closed_past_the_limit_or_where_its_ways_share_a_count() -> Outcome {
    assert_eq!(
        branches(Entry::item("gem"), 5)?,
        "0.2500, -0.1250, -0.1250, 0.7500, -0.3750 closed"
    );
    assert_eq!(
        branches(Entry::item("gem").with_limit(1), 100)?,
        "0.2500 closed, 0.7500, -0.3750 closed"
    );
    Ok(())
}

#[test]
fn the_sources_of_an_item_come_best_first_with_their_main_paths() -> Outcome {
    let roller = roller([
        Table::weighted([Entry::item("x"), Entry::table("t1").with_weight(9.0)]),
        Table::independent([Entry::table("t2").with_chance(0.5)]),
        Table::weighted([Entry::item("x")]),
        Table::weighted([Entry::item("y")]),
    ])?;
    let sources = roller.sources_of("x", &LootContext::new())?;
    let found: Vec<_> =
        sources.iter().map(|it| format!("{:.2} {}", it.chance, it.path.join(">"))).collect();
    assert_eq!(found, ["1.00 t2", "0.55 t0>t1>t2", "0.50 t1>t2"]);
    Ok(())
}

/// Three tables, each of which may nest the later ones.
fn tables(modes: &'static [LootTableMode], remembers: f64) -> impl Strategy<Value = Vec<Table>> {
    let count = || (0..3u64, 0..2u64).prop_map(|(min, more)| Count::Between(min, min + more));
    let table = |index: usize| {
        let kind = (0..8usize).prop_map(move |kind| match kind {
            0 => Entry::nothing(),
            1..=3 if index < 2 => Entry::table(format!("t{}", (index + kind).min(2))),
            _ => Entry::item(["a", "b"][kind % 2]),
        });
        let numbers =
            (0..4_u8, select(&[0.0, 0.1, 0.37, 0.8, 1.0]), select(&[0.0, 0.0, 0.3, -0.5]));
        let entry = (kind, numbers, count(), prop::bool::weighted(0.1), weighted(remembers, 0..3))
            .prop_map(|(entry, (weight, chance, luck), quantity, is_flagged, memory)| {
                let entry = entry
                    .with_weight(weight.into())
                    .with_chance(chance)
                    .with_luck(luck)
                    .with_quantity(quantity);
                let entry = if is_flagged { entry.when("night") } else { entry };
                match memory {
                    Some(0) => entry.with_limit(1),
                    Some(1) => entry.with_pity(Pity::rising(2, 0.4)),
                    Some(_) => entry.with_pseudo_random(),
                    None => entry,
                }
            });
        (select(modes), prop::collection::vec(entry, 1..5), count(), any::<bool>()).prop_map(
            |(mode, entries, rolls, duplicates)| {
                let table = Table::new(mode, entries).with_rolls(rolls);
                if duplicates { table } else { table.without_duplicates() }
            },
        )
    };
    (0..3).map(table).collect::<Vec<_>>()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn odds_equal_those_of_plain_enumeration(tables in tables(&[Weighted, Independent, First], 1e-9)) {
        let roller = roller(tables.clone()).unwrap();
        for (index, odds) in roller.odds(&LootContext::new().with_luck(1.0)?).enumerate() {
            let (odds, expected) = (odds?, enumeration::enumerate(&tables, index, "a"));
            let (chance, mean, error) = odds.of("a").map_or((0.0, 0.0, None), |it| (it.chance, it.mean, it.error));
            prop_assert!((chance - (1.0 - expected.none)).abs() < 1e-12 && close(mean, expected.mean) && error.is_none());
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn odds_agree_with_the_roller_in_every_mode(tables in tables(&[Weighted, Independent, First, Bag], 0.25)) {
        const TRIALS: f64 = 4000.0;
        let (roller, context) = (roller(tables).unwrap(), LootContext::new().with_luck(1.0)?);
        let (table, mut rng, mut won) = (roller.table("t0")?, rng(3), Won::new());
        let (mut hits, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for _ in 0..TRIALS as u32 {
            table.roll_into(&context, None, &mut rng, &mut won);
            let quantity = won.quantity("a") as f64;
            (hits, sum, squares) = (hits + quantity.clamp(0.0, 1.0), sum + quantity, squares + quantity * quantity);
        }
        let (chance, mean) = table.odds(&context)?.of("a").map_or((0.0, 0.0), |it| (it.chance, it.mean));
        let spread = (squares - sum * sum / TRIALS).clamp(0.0, f64::MAX).sqrt();
        prop_assert!((hits - chance * TRIALS).abs() <= 5.0 * (TRIALS * chance * (1.0 - chance)).sqrt() + 2.0, "{} of {}", hits, chance);
        prop_assert!((sum - mean * TRIALS).abs() <= 5.0 * spread + 8.0, "{} of {}", sum, mean);
    }
}
