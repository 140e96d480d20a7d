//! What a roll gives, and the guarantees.

mod common;

use common::{Entry, Outcome, Stuck, Table, Won, rng, roller, rolls};
use zoa_loot::{LootContext, LootEntryKind, LootRoller, LootWarning, MAX_STEPS};

fn share(results: &[Won], item: &str) -> f64 {
    results.iter().filter(|won| won.quantity(item) > 0).count() as f64 / results.len() as f64
}

fn weighted(weights: [f64; 3]) -> Table {
    Table::weighted(
        ["a", "b", "c"].into_iter().zip(weights).map(|(id, it)| Entry::item(id).with_weight(it)),
    )
}

#[test]
fn weights_are_relative() -> Outcome {
    let small = rolls([weighted([1.0, 1.0, 2.0])], 10_000)?;
    assert_eq!(small, rolls([weighted([50.0, 50.0, 100.0])], 10_000)?);
    assert_eq!(small, rolls([weighted([8e307, 8e307, 1.6e308])], 10_000)?);
    assert!((share(&small, "c") - 0.5).abs() < 0.02);
    Ok(())
}

#[test]
fn a_weighted_table_gives_one_award_a_roll_added_up_by_id() -> Outcome {
    for won in rolls([weighted([1.0, 1.0, 2.0]).with_rolls(5)], 100)? {
        assert_eq!(won.items().iter().map(|item| item.quantity).sum::<u64>(), 5);
        assert!(won.items().len() <= 3);
    }
    Ok(())
}

#[test]
fn an_independent_table_may_give_nothing_everything_or_anything_between() -> Outcome {
    let results =
        rolls([Table::independent(["a", "b"].map(|id| Entry::item(id).with_chance(0.5)))], 200)?;
    assert!((0..=2).all(|count| results.iter().any(|won| won.items().len() == count)));
    Ok(())
}

#[test]
fn an_item_and_a_currency_of_one_name_stay_apart_in_the_order_first_won() -> Outcome {
    let entries = [
        Entry::item("z"),
        Entry::currency("z").with_quantity(5),
        Entry::item("a"),
        Entry::item("z"),
    ];
    let won = &rolls([Table::independent(entries)], 1)?[0];
    assert_eq!(
        won.items().iter().map(|it| (it.id, it.quantity)).collect::<Vec<_>>(),
        [("z", 2), ("a", 1)]
    );
    assert_eq!(
        won.currencies().iter().map(|it| (it.id, it.amount)).collect::<Vec<_>>(),
        [("z", 5)]
    );
    assert_eq!(won.quantity("z"), 2);
    Ok(())
}

#[test]
fn a_generator_stuck_at_either_end_keeps_every_bound() -> Outcome {
    let roller = roller([
        Table::independent([
            Entry::item("never").with_chance(0.0),
            Entry::item("always").with_quantity(2..=9),
        ]),
        weighted([0.0, 1e-300, 0.0]).with_rolls(1..=3),
        weighted([0.0, 0.1, 0.0]).with_rolls(3).without_duplicates(),
    ])?;
    for (bits, quantity, picks) in [(0, 2, 1), (u64::MAX, 9, 3)] {
        let roll = |id| {
            roller
                .table(id)
                .map(|table| table.roll(&LootContext::new(), None, &mut Stuck::at(bits)))
        };
        assert_eq!((roll("t0")?.quantity("never"), roll("t0")?.quantity("always")), (0, quantity));
        assert_eq!((roll("t1")?.items().len(), roll("t1")?.quantity("b")), (1, picks));
        assert_eq!((roll("t2")?.items().len(), roll("t2")?.quantity("b")), (1, 1));
    }
    Ok(())
}

#[test]
fn a_plain_zero_gives_one_and_a_range_from_zero_may_give_none() -> Outcome {
    let entries =
        [Entry::item("plain").with_quantity(0), Entry::item("range").with_quantity(0..=1)];
    let results = rolls([Table::independent(entries)], 1000)?;
    assert_eq!(share(&results, "plain"), 1.0);
    assert!((share(&results, "range") - 0.5).abs() < 0.06);
    assert!(results.iter().flat_map(Won::items).all(|item| item.quantity == 1));
    Ok(())
}

#[test]
fn without_duplicates_each_visit_gives_an_entry_at_most_once() -> Outcome {
    let twice = Table::independent([Entry::table("t1").with_quantity(2), Entry::table("t2")]);
    let tested = Table::independent([Entry::item("d")]).with_rolls(4).without_duplicates();
    for won in rolls(
        [twice, weighted([1.0, 9.0, 90.0]).with_rolls(u64::MAX).without_duplicates(), tested],
        20,
    )? {
        assert_eq!(["a", "b", "c", "d"].map(|id| won.quantity(id)), [2, 2, 2, 1]);
        assert_eq!(won.warnings(), []);
    }
    Ok(())
}

#[test]
fn nothing_can_win_again_and_is_silent_but_an_empty_id_warns() -> Outcome {
    let table = |other: Entry| {
        Table::weighted([other.with_weight(3.0), Entry::item("a")])
            .with_rolls(2)
            .without_duplicates()
    };
    let silent = rolls([table(Entry::nothing())], 4000)?;
    assert!((share(&silent, "a") - 7.0 / 16.0).abs() < 0.03);
    assert!(silent.iter().all(|won| won.warnings().is_empty()));

    let won = &rolls([table(Entry::item(""))], 1)?[0];
    assert_eq!((won.items().len(), won.warnings()), (1, &[LootWarning::EmptyId("t0".into())][..]));
    Ok(())
}

#[test]
fn luck_moves_weights_and_chances_and_they_stay_in_range() -> Outcome {
    let roller = roller([
        Table::weighted([
            Entry::item("junk").with_luck(-1.0),
            Entry::item("gem").with_weight(0.0).with_luck(1.0),
        ]),
        Table::independent([Entry::item("gem").with_chance(0.0).with_luck(0.5)]),
    ])?;
    for (luck, item, gems) in [(-5.0, "junk", 0), (0.0, "junk", 0), (1e308, "gem", 1)] {
        let context = LootContext::new().with_luck(luck)?;
        let picked = roller.table("t0")?.pick(&context, None, &mut rng(1)).map(|entry| &entry.kind);
        assert_eq!(picked, Some(&LootEntryKind::Item(item)));
        assert_eq!(roller.table("t1")?.roll(&context, None, &mut rng(1)).quantity("gem"), gems);
    }
    assert!(LootContext::new().with_luck(f64::NAN).is_err());
    Ok(())
}

#[test]
fn a_table_in_two_branches_is_fine_and_one_that_reaches_itself_warns() -> Outcome {
    let both = Table::independent([Entry::table("t1"), Entry::table("t1")]);
    let won = &rolls([both, Table::independent([Entry::item("a"), Entry::table("t0")])], 1)?[0];
    assert_eq!((won.quantity("a"), won.warnings()), (2, &[LootWarning::Cycle("t0".into())][..]));
    Ok(())
}

#[test]
fn a_table_may_lie_eight_below_the_one_rolled_and_no_deeper() -> Outcome {
    let link =
        |n: usize| Table::independent([Entry::item("a"), Entry::table(format!("t{}", n + 1))]);
    let won = &rolls((0..9).map(link).chain([Table::weighted([Entry::item("b")])]), 1)?[0];
    assert_eq!((won.quantity("a"), won.quantity("b")), (9, 0));
    assert_eq!(won.warnings(), [LootWarning::TooDeep("t9".into())]);
    Ok(())
}

#[test]
fn an_endless_roll_stops_with_a_warning_and_totals_saturate() -> Outcome {
    let won = &rolls([Table::weighted([Entry::item("a")]).with_rolls(u64::MAX)], 1)?[0];
    assert_eq!(
        (won.quantity("a"), won.warnings()),
        (MAX_STEPS, &[LootWarning::TooLong("t0".into())][..])
    );
    let won = &rolls(
        [Table::weighted([Entry::table("t1").with_quantity(u64::MAX)]), Table::default()],
        1,
    )?[0];
    assert_eq!(won.warnings(), [LootWarning::TooLong("t1".into())]);
    let won =
        &rolls([Table::weighted([Entry::currency("a").with_quantity(u64::MAX)]).with_rolls(2)], 1)?
            [0];
    assert_eq!(won.quantity("a"), u64::MAX);
    Ok(())
}

#[test]
fn certain_and_impossible_entries_use_their_draws_too() -> Outcome {
    let entries = || [Entry::item("a").with_chance(0.0), Entry::nothing(), Entry::table("t2")];
    let roller = roller([
        Table::independent(entries()),
        Table::weighted(entries()).with_rolls(2),
        weighted([1.0; 3]),
    ])?;
    for (table, draws) in [("t0", 1 + 3 * 2), ("t1", 1 + 2 * 2)] {
        let mut rng = Stuck::at(u64::MAX);
        roller.table(table)?.roll(&LootContext::new(), None, &mut rng);
        assert_eq!(rng.draws, draws);
    }
    Ok(())
}

#[test]
fn a_seed_always_gives_these_drops() -> Outcome {
    let chest = Table::independent([
        Entry::currency("gold").with_quantity(1..=100),
        Entry::item("key").with_chance(0.5),
        Entry::table("t1").with_chance(0.8).with_quantity(1..=2),
    ]);
    let lines =
        rolls([chest, weighted([1.0, 2.0, 3.0]).with_rolls(0..=2).without_duplicates()], 12)?
            .into_iter()
            .map(|won| {
                let items =
                    won.items().iter().map(|item| format!(" {}×{}", item.quantity, item.id));
                format!("{} gold{}", won.quantity("gold"), items.collect::<String>())
            });
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
    Ok(())
}

#[test]
fn validation_finds_every_fault_without_rolling() {
    let slips = [
        Entry::item(" ").with_chance(0.5),
        Entry::table("loop").with_quantity(0),
        Entry::table("gone"),
    ];
    let numbers = [Entry::item("a").with_chance(1.5).with_weight(-1.0).with_luck(f64::NAN)];
    let builder = LootRoller::builder()
        .with_max_depth(1)
        .table("loop", Table::weighted(slips))
        .table("numbers", Table::independent(numbers).with_rolls(zoa_loot::Count::Between(3, 2)))
        .table("top", Table::weighted([Entry::table("middle")]))
        .table("middle", Table::weighted([Entry::table("huge")]))
        .table("huge", weighted([1.0; 3]).with_rolls(1_000_000_000));
    let lines = builder
        .validate()
        .into_iter()
        .map(|fault| format!("{:?}: {fault}", fault.problem.severity()));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(builder.build().unwrap_err().len(), 5);
}
