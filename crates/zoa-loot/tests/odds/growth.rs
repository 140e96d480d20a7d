//! The odds of one item among many tables that share what they hold.

use zoa_loot::{LootContext, LootRoller, Pity};

use crate::common::Outcome;

type Entry = zoa_loot::LootEntry<String>;
type Table = zoa_loot::LootTable<String>;

fn item(number: usize) -> Entry {
    Entry::item(format!("item{number}"))
}

fn with_pity(entry: Entry) -> Entry {
    entry.with_chance(0.5).with_pity(Pity::rising(50, 0.1))
}

/// So many monsters, which each roll the table `shared` twice.
fn monsters(count: usize, tables: Vec<(String, Table)>) -> Outcome<LootRoller<String>> {
    let mut builder = LootRoller::builder();
    for (id, table) in tables {
        builder = builder.table(id, table);
    }
    for n in 0..count {
        let table = Table::weighted([Entry::table("shared")]).with_rolls(2);
        builder = builder.table(format!("monster{n}"), table);
    }
    Ok(builder.build()?)
}

/// Holds a monster's chance of `item0`, and that four times the entries take about four times the bytes.
fn hold_growth(tables: fn(usize) -> Vec<(String, Table)>, in_shared: fn(f64) -> f64) -> Outcome {
    let mut bytes = Vec::new();
    for count in [200, 800] {
        let roller = monsters(count, tables(count))?;
        let mut sources = Ok(Vec::new());
        let used = allocation_counter::measure(|| {
            sources = roller.sources_of("item0", &LootContext::new());
        });
        bytes.push(used.bytes_total);

        let miss = 1.0 - in_shared(count as f64);
        let exact = sources?.into_iter().filter(|it| {
            it.path[0].starts_with("monster") && (it.chance - (1.0 - miss * miss)).abs() < 1e-12
        });
        assert_eq!(exact.count(), count);
    }
    assert!(bytes[1] < 5 * bytes[0], "{bytes:?}");
    Ok(())
}

#[test]
fn the_other_items_of_a_shared_table_are_not_carried_into_each_table_above() -> Outcome {
    hold_growth(
        |count| vec![("shared".into(), Table::weighted((0..count).map(item)))],
        |count| 1.0 / count,
    )
}

#[test]
fn the_pity_of_a_shared_table_is_not_carried_into_each_table_above() -> Outcome {
    hold_growth(
        |count| vec![("shared".into(), Table::independent((0..count).map(item).map(with_pity)))],
        |_| 0.5,
    )
}

#[test]
fn the_tables_with_pity_below_a_shared_one_are_not_carried_into_each_table_above() -> Outcome {
    let diamond = |count: usize| {
        let chests = Table::weighted((0..count).map(|n| Entry::table(format!("chest{n}"))));
        let mut tables = vec![
            ("shared".into(), Table::weighted([Entry::table("left"), Entry::table("right")])),
            ("left".into(), chests.clone()),
            ("right".into(), chests),
        ];
        for n in 0..count {
            tables.push((format!("chest{n}"), Table::independent([with_pity(item(n))])));
        }
        tables
    };
    hold_growth(diamond, |count| 0.5 / count)
}

#[test]
fn the_drop_odds_of_an_item_list_a_shared_streak_once() -> Outcome {
    let shared = Table::independent([with_pity(item(0)), item(1)]);
    let unrelated = Table::independent([with_pity(item(2))]);
    let roller = monsters(2, vec![("shared".into(), shared), ("unrelated".into(), unrelated)])?;
    let (context, is_wanted) = (LootContext::new(), |id: &String| id == "item0");

    let drops = roller.drop_odds(is_wanted, &context)?;
    let of_one = roller.table("monster1")?.drop_odds(is_wanted, &context)?;

    let sources: Vec<_> = drops.sources.iter().map(|it| (it.path[0], it.chance)).collect();
    assert_eq!(sources, [("shared", 0.5), ("monster0", 0.75), ("monster1", 0.75)]);
    assert_eq!(drops.streaks.iter().map(|it| it.table).collect::<Vec<_>>(), ["shared"]);
    assert!(drops.uses_memory);
    assert_eq!(of_one.sources[..], drops.sources[2..]);
    assert_eq!(of_one.streaks.iter().map(|it| it.table).collect::<Vec<_>>(), ["shared"]);
    Ok(())
}

#[test]
fn pity_far_below_counts_only_in_a_table_whose_roll_can_reach_it() -> Outcome {
    let rolling = |id, rolls: u64| Table::weighted([Entry::table(id)]).with_rolls(rolls);
    let roller = LootRoller::builder()
        .table(
            "chest",
            Table::independent([item(0).with_chance(0.1).with_pity(Pity::rising(6, 0.5))]),
        )
        .table("room", rolling("chest", 3))
        .table("hut", rolling("room", 2))
        .table("castle", rolling("room", 3))
        .build()?;

    let sources = roller.sources_of("item0", &LootContext::new())?;

    // The castle's seventh try is at 60%, and its eighth is certain.
    let found = sources.iter().map(|it| format!("{} {:.6} {:?}", it.path[0], it.chance, it.error));
    assert_eq!(
        found.collect::<Vec<_>>().join(", "),
        "castle 1.000000 None, hut 0.468559 None, room 0.271000 None, chest 0.100000 None"
    );
    Ok(())
}
