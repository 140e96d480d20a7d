//! Unique tables, pity that starts again, and weights that luck lifts.

mod common;

use common::{Entry, Outcome, Table, rng};
use zoa_loot::LootEntryKind::{Currency, Item};
use zoa_loot::{LootContext, LootEntryKind, LootMemory, LootRoller, LootRollerBuilder, Pity};

type Builder = LootRollerBuilder<&'static str>;

/// What each of so many rolls of `top` gives to one player, as in `a 2b`.
fn drops(builder: Builder, times: usize) -> Outcome<Vec<String>> {
    let roller = builder.build()?;
    let (mut rng, mut memory) = (rng(7), LootMemory::new());
    let mut all = Vec::new();
    for _ in 0..times {
        let won = roller.table("top")?.roll(&LootContext::new(), Some(&mut memory), &mut rng);
        let mut awards: Vec<_> = won.awards().map(|(_, id, quantity)| (*id, quantity)).collect();
        awards.sort_unstable();
        let words = awards.into_iter().map(|(id, quantity)| match quantity {
            1 => id.to_owned(),
            _ => format!("{quantity}{id}"),
        });
        all.push(words.collect::<Vec<_>>().join(" "));
    }
    Ok(all)
}

fn top(table: Table) -> Builder {
    LootRoller::builder().table("top", table)
}

fn due_at(id: &'static str, sure: u32) -> Entry {
    Entry::item(id).with_chance(0.0).with_pity(Pity::sure_at(sure))
}

/// A table that gives this every `period` visits, from a fresh memory.
fn every(period: u32, id: &'static str) -> Table {
    Table::independent([due_at(id, period)])
}

#[test]
fn a_unique_table_gives_an_item_once_by_whichever_entry_and_at_any_depth() -> Outcome {
    let builder = top(Table::weighted([Entry::table("middle"), Entry::item("a")]).with_rolls(200))
        .table("middle", Table::weighted([Entry::table("bottom"), Entry::item("b")]))
        .table("bottom", Table::independent(["a", "b", "c"].map(Entry::item)))
        .unique("top");
    assert_eq!(drops(builder, 3)?, ["a b c"; 3]);
    Ok(())
}

#[test]
fn a_unique_table_repeats_currencies_and_gives_a_whole_quantity() -> Outcome {
    let entries = [Entry::item("a").with_quantity(5), Entry::currency("gold")];
    let builder = top(Table::independent(entries).with_rolls(3)).unique("top");
    assert_eq!(drops(builder, 2)?, ["5a 3gold"; 2]);
    Ok(())
}

#[test]
fn each_visit_to_a_unique_table_starts_afresh_unless_one_above_is_unique_too() -> Outcome {
    let builder = || {
        top(Table::independent([Entry::item("a"), Entry::table("inner").with_quantity(2)]))
            .table("inner", Table::weighted([Entry::item("a")]).with_rolls(4))
            .unique("inner")
    };
    assert_eq!(drops(builder(), 1)?, ["3a"]);
    assert_eq!(drops(builder().unique("top"), 1)?, ["a"]);
    Ok(())
}

#[test]
fn a_flat_unique_table_rolls_just_as_one_without_duplicates() -> Outcome {
    let weights = [("a", 5.0), ("b", 2.0), ("c", 1.0), ("d", 0.5)];
    let table = Table::weighted(weights.map(|(id, it)| Entry::item(id).with_weight(it)));
    let table = table.with_rolls(1..=3);
    assert_eq!(
        drops(top(table.clone()).unique("top"), 200)?,
        drops(top(table.without_duplicates()), 200)?
    );
    Ok(())
}

#[test]
fn an_item_that_is_not_there_has_no_try_towards_its_pity() -> Outcome {
    let builder = top(Table::independent([Entry::table("rare"), due_at("a", 3)]))
        .table("rare", every(2, "a"))
        .unique("top");
    // The second entry is tried in rolls 1, 3 and 5 only.
    assert_eq!(drops(builder, 6)?, ["", "a", "", "a", "a", "a"]);
    Ok(())
}

#[test]
fn the_win_of_a_listed_award_starts_the_count_again_from_any_depth() -> Outcome {
    let with = |by: Option<LootEntryKind<&'static str>>| {
        let builder = top(Table::independent([due_at("four", 3), Entry::table("fives")]))
            .table("fives", every(4, "five"));
        drops(by.into_iter().fold(builder, |it, by| it.pity_reset_by("top", 0, by)), 8)
    };
    assert_eq!(with(None)?, ["", "", "four", "five", "", "four", "", "five"]);
    assert_eq!(with(Some(Item("five")))?, ["", "", "four", "five", "", "", "four", "five"]);
    // The table itself wins in every roll.
    let by_table = with(Some(LootEntryKind::Table("fives".into())))?;
    assert_eq!(by_table, ["", "", "", "five", "", "", "", "five"]);
    Ok(())
}

#[test]
fn a_win_outside_the_table_starts_no_count_again() -> Outcome {
    let banner = Table::independent([due_at("four", 2), Entry::item("five").with_chance(1e-300)]);
    let builder = top(Table::independent([Entry::table("banner"), Entry::item("five")]))
        .table("banner", banner)
        .pity_reset_by("banner", 0, Item("five"));
    assert_eq!(drops(builder, 2)?, ["five", "five four"]);
    Ok(())
}

#[test]
fn a_count_for_each_visit_carries_nothing_over() -> Outcome {
    let builder = || top(every(3, "a").with_rolls(4));
    assert_eq!(drops(builder(), 3)?, ["a", "a", "2a"]);
    assert_eq!(drops(builder().pity_per_visit("top", 0), 3)?, ["a"; 3]);
    Ok(())
}

#[test]
fn a_negative_weight_counts_as_0_until_luck_lifts_it() -> Outcome {
    let rare = Entry::item("rare").with_weight(-2.0).with_luck(1.0);
    for table in [Table::weighted, Table::bag] {
        let roller = top(table([rare.clone(), Entry::item("junk")])).build()?;
        let mut found = Vec::new();
        for luck in [0.0, 2.0, 5.0] {
            let (table, context) = (roller.table("top")?, LootContext::new().with_luck(luck)?);
            let mut rng = rng(1);
            let is_seen =
                (0..50).any(|_| table.roll(&context, None, &mut rng).quantity("rare") > 0);
            found.push((table.odds(&context)?.of("rare").map(|it| it.chance), is_seen));
        }
        assert_eq!(found, [(None, false), (None, false), (Some(0.75), true)]);
    }
    Ok(())
}

#[test]
fn a_rule_that_cannot_act_is_a_fault() {
    let entries = [Entry::item("a"), due_at("b", 10), Entry::item("c").with_weight(-1.0)];
    let faults = top(Table::independent(entries).with_rolls(9))
        .pity_per_visit("top", 0)
        .pity_per_visit("top", 1)
        .pity_per_visit("top", 7)
        .pity_reset_by("top", 1, Currency("a"))
        .unique("gone")
        .validate();
    let lines = faults.iter().map(|fault| format!("{:?}: {fault}", fault.problem.severity()));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}
