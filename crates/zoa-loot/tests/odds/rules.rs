//! The odds of unique tables and of pity that starts again, and the rolls that pity saves.

use proptest::prelude::*;
use zoa_loot::LootEntryKind::Item;
use zoa_loot::LootTableMode::{Bag, First, Independent, Weighted};
use zoa_loot::{LootContext, LootMemory, LootRoller, LootRollerBuilder, Pity, TriesDiffer};

use crate::common::{Entry, Outcome, Table, Won, rng, roller};
use crate::{close, config, numbered, tables};

type Roller = LootRoller<&'static str>;
type Builder = LootRollerBuilder<&'static str>;

const CONFIDENCES: [f64; 3] = [0.5, 0.9, 0.99];

fn builder(tables: impl IntoIterator<Item = Table>) -> Builder {
    let tables = tables.into_iter().enumerate();
    tables.fold(LootRoller::builder(), |all, (n, table)| all.table(format!("t{n}"), table))
}

fn chance(roller: &Roller, item: &str) -> Outcome<(f64, Option<f64>)> {
    let odds = roller.table("t0")?.odds(&LootContext::new())?;
    Ok(odds.of(item).map(|it| (it.chance, it.error)).ok_or("it never drops")?)
}

fn rolls_needed(roller: &Roller, item: &str) -> Outcome<(Vec<Option<u64>>, bool)> {
    let (table, context) = (roller.table("t0")?, LootContext::new());
    let odds = table.odds(&context)?;
    let needed = roller.rolls_needed(odds.of(item), &CONFIDENCES, &context).pop();
    Ok(needed.map(|it| (it.rolls, it.is_exact)).ok_or("it never drops")?)
}

#[test]
fn an_item_that_a_unique_table_has_given_leaves_its_share_to_those_beside_it() -> Outcome {
    let top = Table::weighted([Entry::item("a"), Entry::table("t1")]).with_rolls(2);
    let roller =
        builder([top, Table::weighted(["a", "b"].map(Entry::item))]).unique("t0").build()?;
    // After `a`, by either way, the second pick can only come to `b`.
    assert_eq!((chance(&roller, "a")?, chance(&roller, "b")?), ((1.0, None), (1.0, None)));

    let top = Table::weighted([Entry::item("a"), Entry::table("t1")]).with_rolls(2);
    let roller =
        builder([top, Table::weighted(["b", "c"].map(Entry::item))]).unique("t0").build()?;
    // First `a` and then `b`; `b` at once; or `c`, and then the table again.
    assert_eq!(chance(&roller, "b")?, (0.5 * 0.5 + 0.25 + 0.25 * 0.5, None));
    Ok(())
}

#[test]
fn three_unique_picks_from_sixty_items_are_exact_and_many_more_are_estimated() -> Outcome {
    let picks = |rolls: u64| {
        let top = Table::weighted([Entry::table("t1")]).with_rolls(rolls);
        chance(&builder([top, Table::weighted(numbered(60))]).unique("t0").build()?, "7")
    };
    let (few, error) = picks(3)?;
    assert!(close(few, 0.05) && error.is_none(), "{few}");
    let (many, error) = picks(30)?;
    assert!(error.is_some_and(|error| (many - 0.5).abs() < 4.0 * error), "{many}");
    Ok(())
}

#[test]
fn each_entry_of_a_unique_table_has_its_own_odds() -> Outcome {
    let top = Table::independent([Entry::item("a").with_chance(0.25), Entry::item("a")]);
    let roller = builder([top]).unique("t0").build()?;
    let odds = roller.table("t0")?.entry_odds(&LootContext::new())?;
    assert_eq!(odds.iter().map(|it| it.chance).collect::<Vec<_>>(), [0.25, 0.75]);
    Ok(())
}

#[test]
fn the_rolls_needed_count_pity_from_a_fresh_memory() -> Outcome {
    let star =
        Entry::item("star").with_chance(0.006).with_pity(Pity::rising(73, 0.06).and_sure_at(90));
    let plain = Entry::item("plain").with_chance(0.01);
    let banner = Table::independent([star, plain]);

    let single = roller([banner.clone()])?;
    assert_eq!(rolls_needed(&single, "star")?, (vec![Some(76), Some(80), Some(83)], true));
    assert_eq!(rolls_needed(&single, "plain")?, (vec![Some(69), Some(230), Some(459)], true));
    let ten_pull = roller([banner.with_rolls(10)])?;
    assert_eq!(rolls_needed(&ten_pull, "star")?, (vec![Some(8), Some(8), Some(9)], true));
    Ok(())
}

#[test]
fn the_rolls_needed_of_a_bag_count_what_has_left_it() -> Outcome {
    // One card in `n` is among the first `k` with a chance of `k / n`.
    let small = Table::bag([Entry::item("rare"), Entry::item("common").with_weight(9.0)]);
    let sure_by_ten = (vec![Some(5), Some(9), Some(10)], true);
    assert_eq!(rolls_needed(&roller([small])?, "rare")?, sure_by_ten);

    let deck = Table::bag(numbered(200));
    let alone = roller([deck.clone()])?;
    assert_eq!(rolls_needed(&alone, "7")?, (vec![Some(100), Some(180), Some(198)], true));
    let in_hands = roller([Table::weighted([Entry::table("t1")]).with_rolls(5), deck])?;
    assert_eq!(rolls_needed(&in_hands, "7")?, (vec![Some(20), Some(36), Some(40)], true));
    Ok(())
}

#[test]
fn a_bag_that_holds_the_award_itself_is_exact_at_any_likely_size() -> Outcome {
    let bag = |rare: f64, rest: f64| {
        Table::bag([Entry::item("rare").with_weight(rare), Entry::nothing().with_weight(rest)])
    };
    assert_eq!(
        rolls_needed(&roller([bag(1.0, 999_999.0)])?, "rare")?,
        (vec![Some(500_000), Some(900_000), Some(990_000)], true)
    );
    // Behind another table, the same bag is followed draw by draw.
    for (rare, rest, rolls) in [(3.0, 97.0, 1), (40.0, 60.0, 1), (2.0, 50.0, 7), (1.0, 2.0, 9)] {
        let bag = bag(rare, rest).with_rolls(rolls);
        let nested = roller([Table::weighted([Entry::table("t1")]), bag.clone()])?;
        assert_eq!(rolls_needed(&roller([bag])?, "rare")?, rolls_needed(&nested, "rare")?);
    }
    Ok(())
}

#[test]
fn each_of_many_items_behind_one_pity_has_its_exact_rolls() -> Outcome {
    let due = Entry::table("t1").with_chance(0.01).with_pity(Pity::sure_at(100));
    let common = numbered(499).chain([Entry::item("common").with_weight(501.0)]);
    let roller = roller([Table::independent([due]), Table::weighted(common)])?;
    let context = LootContext::new();
    let odds = roller.table("t0")?.odds(&context)?;
    let needed = roller.rolls_needed(&odds.awards, &[0.5], &context);

    // Plain stepping: the chance of each count of misses, for a player who lacks the item.
    let median = |share: f64| {
        let mut lacking = vec![1.0];
        (1..).find(|_| {
            let due = lacking.drain(99.min(lacking.len())..).sum::<f64>();
            let wins = due + 0.01 * lacking.iter().sum::<f64>();
            lacking.iter_mut().for_each(|chance| *chance *= 0.99);
            lacking.insert(0, wins * (1.0 - share));
            lacking.iter().sum::<f64>() <= 0.5
        })
    };
    assert!(needed.iter().all(|it| it.is_exact));
    assert_eq!((needed[0].rolls[0], needed[499].rolls[0]), (median(0.501), median(0.001)));
    Ok(())
}

#[test]
fn the_rolls_needed_are_estimated_where_too_many_counts_bear_on_each_other() -> Outcome {
    // Only the pity of `last` can come due, so the others are plain chances of 1 in 100.
    let remote = numbered(12).map(|it| it.with_chance(0.01).with_pity(Pity::sure_at(900_000)));
    let last = Entry::item("last").with_chance(0.0).with_pity(Pity::sure_at(40));
    let (rolls, is_exact) = rolls_needed(&roller([Table::first(remote.chain([last]))])?, "last")?;
    // 40 tries take 45.1 rolls on average.
    assert!(
        !is_exact && matches!(rolls[..], [Some(44..=46), Some(47..=50), Some(50..=54)]),
        "{rolls:?}"
    );
    Ok(())
}

#[test]
fn a_unique_table_of_different_items_is_as_exact_as_one_without_duplicates() -> Outcome {
    let table = Table::weighted(numbered(16).chain([Entry::item("rare").with_weight(1e-9)]));
    let table = table.with_rolls(8);
    let unique = chance(&builder([table.clone()]).unique("t0").build()?, "rare")?;
    assert_eq!(unique, chance(&roller([table.without_duplicates()])?, "rare")?);
    assert_eq!(unique.1, None);
    Ok(())
}

#[test]
fn pity_that_another_win_always_starts_again_never_comes_due() -> Outcome {
    let due = Entry::item("a").with_chance(0.0).with_pity(Pity::sure_at(2));
    let roller = builder([Table::independent([due, Entry::item("b")])])
        .pity_reset_by("t0", 0, Item("b"))
        .build()?;
    assert_eq!(rolls_needed(&roller, "a")?, (vec![None; 3], true));
    assert_eq!(roller.table("t0")?.odds(&LootContext::new())?.streaks[0].rate, 0.0);
    Ok(())
}

#[test]
fn the_rate_of_a_pity_allows_for_what_starts_it_again() -> Outcome {
    let due = || Entry::item("a").with_chance(0.0).with_pity(Pity::sure_at(3));
    let figures = |builder: Builder| -> Outcome<String> {
        let roller = builder.build()?;
        let odds = roller.table("t0")?.odds(&LootContext::new())?;
        let streak = &odds.streaks[0];
        Ok(format!("{:.9} {:?} {}", streak.mean_tries, streak.worst_tries, streak.is_exact))
    };
    let four_pulls = builder([Table::independent([due()]).with_rolls(4)]);
    assert_eq!(figures(four_pulls.pity_per_visit("t0", 0))?, "4.000000000 Some(5) true");
    // Two heads in a row take six tosses, and the win takes one more try.
    let coin = builder([Table::independent([due(), Entry::item("b").with_chance(0.5)])]);
    assert_eq!(figures(coin.pity_reset_by("t0", 0, Item("b")))?, "7.000000000 None true");
    Ok(())
}

#[test]
fn tries_are_rolls_unless_a_reason_is_given() -> Outcome {
    let due = || Entry::item("a").with_chance(0.1).with_pity(Pity::sure_at(9));
    let banner = || Table::independent([due()]);
    let reason = |builder: Builder| -> Outcome<_> {
        Ok(builder.build()?.table("t0")?.odds(&LootContext::new())?.streaks[0].tries_differ)
    };
    let below = |chance| Table::independent([Entry::table("t1").with_chance(chance)]);
    let second = Table::first([Entry::item("b").with_chance(0.1), due()]);

    assert_eq!(reason(builder([banner()]))?, None);
    assert_eq!(reason(builder([banner()]).unique("t0"))?, None);
    assert_eq!(reason(builder([below(1.0), banner()]))?, None);
    assert_eq!(reason(builder([below(0.5), banner()]))?, Some(TriesDiffer::Nested));
    assert_eq!(reason(builder([banner().with_rolls(10)]))?, Some(TriesDiffer::Rolls));
    assert_eq!(reason(builder([second]))?, Some(TriesDiffer::EarlierEntry));
    let shared = Table::independent([Entry::item("a").with_chance(0.1), due()]);
    assert_eq!(reason(builder([shared]).unique("t0"))?, Some(TriesDiffer::Unique));
    Ok(())
}

prop_compose! {
    /// Much pity, of which some starts again, in tables of which some are unique.
    fn rollers()(
        tables in tables(&[Weighted, Independent, Independent, First, Bag], 0.6),
        uniques in prop::array::uniform3(prop::bool::weighted(0.4)),
        restarts in prop::array::uniform3(0..4),
    ) -> Roller {
        let mut all = builder(tables.clone());
        for (number, table) in tables.iter().enumerate() {
            let id = format!("t{number}");
            if uniques[number] {
                all = all.unique(&id);
            }
            for (entry, _) in table.entries.iter().enumerate().filter(|(_, it)| it.pity.is_some()) {
                let with_rule = match restarts[number] {
                    0 => all.clone().pity_per_visit(&id, entry),
                    1 | 2 => all.clone().pity_reset_by(&id, entry, Item("b")),
                    _ => continue,
                };
                // The table may have no `b` to give.
                if with_rule.clone().build().is_ok() {
                    all = with_rule;
                }
            }
        }
        all.build().expect("it has no error")
    }
}

fn is_near(hits: f64, chance: f64, trials: f64) -> bool {
    (hits - chance * trials).abs() <= 5.0 * (trials * chance * (1.0 - chance)).sqrt() + 2.0
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn odds_under_every_rule_are_exact_and_agree_with_the_roller(roller in rollers()) {
        const TRIALS: f64 = 2000.0;
        let (table, context) = (roller.table("t0")?, LootContext::new().with_luck(1.0)?);
        let (mut rng, mut won) = (rng(3), Won::new());
        let (mut hits, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for _ in 0..TRIALS as u32 {
            table.roll_into(&context, None, &mut rng, &mut won);
            let quantity = won.quantity("a") as f64;
            hits += quantity.clamp(0.0, 1.0);
            sum += quantity;
            squares += quantity * quantity;
        }
        let odds = table.odds(&context)?;
        let (chance, mean, error) = odds.of("a").map_or((0.0, 0.0, None), |it| (it.chance, it.mean, it.error));
        let spread = (squares - sum * sum / TRIALS).clamp(0.0, f64::MAX).sqrt();
        prop_assert_eq!(error, None);
        prop_assert!(is_near(hits, chance, TRIALS), "{} of {}", hits, chance);
        prop_assert!((sum - mean * TRIALS).abs() <= 5.0 * spread + 8.0, "{} of {}", sum, mean);
    }

    #[test]
    fn as_many_players_have_an_item_after_the_rolls_needed_as_was_asked(roller in rollers()) {
        const PLAYERS: f64 = 500.0;
        let (table, context) = (roller.table("t0")?, LootContext::new().with_luck(1.0)?);
        let odds = table.odds(&context)?;
        // Limits alone are not followed from roll to roll.
        let has_streak = odds.streaks.iter().any(|it| it.entry.kind == Item("a"));
        let is_followed = has_streak || table.definition().mode == Bag;
        let Some(award) = odds.of("a").filter(|_| is_followed) else { return Ok(()) };
        let Some(needed @ ..200) = roller.rolls_needed([award], &[0.7], &context)[0].rolls[0] else { return Ok(()) };

        let (mut rng, mut won) = (rng(5), Won::new());
        let (mut in_time, mut sooner) = (0.0, 0.0);
        for _ in 0..PLAYERS as u32 {
            let mut memory = LootMemory::new();
            let first = (1..=needed).find(|_| {
                table.roll_into(&context, Some(&mut memory), &mut rng, &mut won);
                won.quantity("a") > 0
            });
            in_time += f64::from(first.is_some());
            sooner += f64::from(first.is_some_and(|roll| roll < needed));
        }
        prop_assert!(in_time / PLAYERS > 0.7 || is_near(in_time, 0.7, PLAYERS), "{} in {}", in_time, needed);
        prop_assert!(sooner / PLAYERS < 0.7 || is_near(sooner, 0.7, PLAYERS), "{} before {}", sooner, needed);
    }
}
