//! The modes `first` and `bag`, flags, and all that a player's memory keeps.

mod common;

use common::{Entry, Outcome, Stuck, Table, rng, roller};
use zoa_loot::rand_core::Rng;
use zoa_loot::{LootContext, LootMemory, LootRoller, Pity, pseudo_random_constant};

type Memory = LootMemory<&'static str>;

/// The items of each roll in turn, with `-` for none.
fn drops(table: Table, times: usize, memory: &mut Memory, rng: &mut impl Rng) -> Outcome<String> {
    let roller = roller([table])?;
    let table = roller.table("t0")?;
    let mut roll = || {
        let won = table.roll(&LootContext::new(), Some(memory), rng);
        if won.is_empty() {
            "-".into()
        } else {
            won.items().iter().map(|it| it.id.repeat(it.quantity as usize)).collect::<String>()
        }
    };
    Ok((0..times).map(|_| roll()).collect())
}

fn unlucky(table: Table, times: usize) -> Outcome<String> {
    drops(table, times, &mut Memory::new(), &mut Stuck::at(u64::MAX))
}

#[test]
fn first_awards_only_the_first_that_passes_and_still_draws_for_the_rest() -> Outcome {
    let table =
        Table::first([Entry::item("a").with_chance(0.5), Entry::item("b"), Entry::item("c")]);
    assert_eq!(unlucky(table.clone(), 2)?, "bb");
    let mut lucky = Stuck::at(0);
    assert_eq!(
        (drops(table, 1, &mut Memory::new(), &mut lucky)?, lucky.draws),
        ("a".into(), 1 + 3 * 2)
    );
    Ok(())
}

#[test]
fn a_bag_gives_its_exact_counts_and_then_refills() -> Outcome {
    let bag = Table::bag([
        Entry::item("a").with_weight(3.0),
        Entry::item("b"),
        Entry::nothing().with_weight(2.0),
    ]);
    let drawn = drops(bag, 600, &mut Memory::new(), &mut rng(1))?;
    for round in drawn.as_bytes().chunks(6) {
        let mut round = round.to_vec();
        round.sort_unstable();
        assert_eq!(round, b"--aaab");
    }
    assert!(drawn[..300] != drawn[300..]);
    Ok(())
}

#[test]
fn without_a_memory_every_roll_is_a_first_roll_whose_picks_still_share_one() -> Outcome {
    let roller = roller([
        Table::bag(["a", "b"].map(Entry::item)).with_rolls(2),
        Table::weighted([Entry::item("a").with_limit(1)]).with_rolls(3),
    ])?;
    let (context, mut won) = (LootContext::new(), Default::default());
    for _ in 0..3 {
        roller.table("t0")?.roll_into(&context, None, &mut Stuck::at(0), &mut won);
        assert_eq!((won.quantity("a"), won.quantity("b")), (1, 1));
        roller.table("t1")?.roll_into(&context, None, &mut Stuck::at(0), &mut won);
        assert_eq!(won.quantity("a"), 1);
    }
    Ok(())
}

#[test]
fn an_entry_past_its_limit_is_not_there_and_leaves_its_share_to_the_others() -> Outcome {
    let entries = || [Entry::item("b"), Entry::item("u").with_limit(2)];
    assert_eq!(unlucky(Table::weighted(entries()), 4)?, "uubb");
    assert_eq!(unlucky(Table::independent(entries()), 3)?, "bubub");
    assert_eq!(unlucky(Table::bag(entries()), 6)?, "ububbb");
    Ok(())
}

#[test]
fn flags_decide_which_entries_are_there() -> Outcome {
    let roller = roller([Table::first([
        Entry::item("bat").when("night").when("cave").unless("torch"),
        Entry::item("rat"),
    ])])?;
    for (flags, found) in
        [(&["night", "cave"][..], "bat"), (&["night"], "rat"), (&["night", "cave", "torch"], "rat")]
    {
        let context =
            flags.iter().fold(LootContext::new(), |context, flag| context.with_flag(*flag));
        assert_eq!(roller.table("t0")?.roll(&context, None, &mut rng(0)).quantity(found), 1);
    }
    Ok(())
}

#[test]
fn the_unluckiest_player_wins_when_the_chance_reaches_one_and_starts_over() -> Outcome {
    let rare = || Entry::item("x").with_chance(0.0);
    assert_eq!(unlucky(Table::independent([rare().with_pity(Pity::sure_at(3))]), 7)?, "--x--x-");
    assert_eq!(
        unlucky(Table::independent([rare().with_pity(Pity::rising(2, 0.1))]), 12)?,
        "-----------x"
    );
    assert_eq!(
        unlucky(Table::independent([rare().with_chance(0.25).with_pseudo_random()]), 13)?,
        "-----------x-"
    );
    Ok(())
}

#[test]
fn an_entry_that_first_never_reaches_has_had_no_try() -> Outcome {
    let table = Table::first([
        Entry::item("a").with_limit(3),
        Entry::item("x").with_chance(0.0).with_pity(Pity::sure_at(2)),
    ]);
    assert_eq!(unlucky(table, 5)?, "aaa-x");
    Ok(())
}

#[test]
fn a_pseudo_random_chance_has_its_rate_in_the_long_run_with_luck_too() -> Outcome {
    let roller = roller([Table::independent([Entry::item("x")
        .with_chance(0.25)
        .with_luck(0.1)
        .with_pseudo_random()])])?;
    for (luck, rate) in [(0.0, 0.25), (3.0, 0.55)] {
        let (table, context, mut memory, mut rng) =
            (roller.table("t0")?, LootContext::new().with_luck(luck)?, Memory::new(), rng(2));
        let wins = (0..40_000)
            .filter(|_| !table.roll(&context, Some(&mut memory), &mut rng).is_empty())
            .count();
        assert!((wins as f64 / 40_000.0 - rate).abs() < 0.006, "{wins}");
    }
    Ok(())
}

#[test]
fn each_pseudo_random_constant_gives_back_its_rate() {
    for rate in [1e-5, 0.001, 0.009_999, 0.01, 0.05, 0.25, 0.5, 0.7, 0.95, 1.0] {
        let (constant, mut all_failed, mut mean) = (pseudo_random_constant(rate), 1.0, 0.0);
        for tries in 1..2_000_000 {
            mean += all_failed;
            all_failed *= 1.0 - (constant * f64::from(tries)).clamp(0.0, 1.0);
        }
        assert!((mean * rate - 1.0).abs() < 1e-11, "{rate}: {mean}");
    }
    // Above two thirds, the second try is certain, so the mean is 2 - C.
    assert!((pseudo_random_constant(0.8) - 0.75).abs() < 1e-15);
    assert!((pseudo_random_constant(1e-12) / 1e-24 - std::f64::consts::FRAC_PI_2).abs() < 1e-9);
}

#[test]
fn a_memory_outlives_a_reordering_and_tells_two_mentions_apart() -> Outcome {
    let (once, twice, other) = (
        Entry::item("u").with_limit(1),
        Entry::item("u").with_limit(2),
        Entry::item("v").with_limit(2),
    );
    let mut memory = Memory::new();
    assert_eq!(
        drops(
            Table::independent([once.clone(), twice.clone(), other.clone()]),
            1,
            &mut memory,
            &mut rng(0)
        )?,
        "uuv"
    );
    let reordered = Table::independent([other, once, Entry::nothing(), twice]);
    assert_eq!(drops(reordered.clone(), 2, &mut memory, &mut rng(0))?, "vu-");
    memory.forget("t0");
    assert_eq!(drops(reordered, 1, &mut memory, &mut rng(0))?, "vuu");
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn saving_a_memory_changes_nothing() -> Outcome {
    let table = Table::bag([
        Entry::item("a").with_weight(5.0),
        Entry::currency("b").with_limit(4),
        Entry::nothing(),
    ]);
    let mut kept = Memory::new();
    drops(table.clone(), 10, &mut kept, &mut rng(0))?;
    let mut loaded: Memory = serde_json::from_str(serde_json::to_string(&kept)?.leak())?;
    assert_eq!(
        drops(table.clone(), 30, &mut kept, &mut rng(1))?,
        drops(table, 30, &mut loaded, &mut rng(1))?
    );
    assert_eq!(kept, loaded);
    Ok(())
}

#[test]
fn a_seed_always_gives_these_drops_from_a_bag_and_a_streak() -> Outcome {
    let bag = Table::bag([Entry::item("a").with_weight(2.0), Entry::item("b"), Entry::nothing()]);
    let first = Table::first([
        Entry::item("x").with_chance(0.3).with_pseudo_random(),
        Entry::item("y").with_chance(0.5),
    ]);
    let [bag, first] = [bag, first].map(|table| drops(table, 32, &mut Memory::new(), &mut rng(7)));
    insta::assert_snapshot!(format!("{}\n{}", bag?, first?));
    Ok(())
}

#[test]
fn validation_warns_of_what_can_never_win_or_award() {
    let never = [
        Entry::item("a").with_chance(0.0),
        Entry::item("lucky").with_chance(0.0).with_luck(0.1),
        Entry::item("b").with_limit(0),
        Entry::item("c").when("x").unless("x"),
        Entry::item("both").with_chance(0.1).with_pity(Pity::sure_at(0)).with_pseudo_random(),
        Entry::item("certain"),
        Entry::item("d"),
    ];
    let builder = LootRoller::builder()
        .table("first", Table::first(never))
        .table(
            "bag",
            Table::bag([
                Entry::item("a").with_weight(0.5).with_pseudo_random(),
                Entry::item("b").with_weight(0.0),
            ]),
        )
        .table("outer", Table::weighted([Entry::table("empty"), Entry::nothing()]))
        .table("empty", Table::weighted([Entry::item("a")]).with_rolls(0));
    let lines = builder
        .validate()
        .into_iter()
        .map(|fault| format!("{:?}: {fault}", fault.problem.severity()));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[cfg(feature = "serde")]
#[test]
fn a_memory_of_format_1_opens_and_one_that_is_newer_or_lists_an_entry_twice_does_not() {
    let row = r#"{ "table": "t", "award": { "item": 7 }, "mention": 0, "wins": 1, "misses": 2, "drawn": 3 }"#;
    let read = |format, rows: &[&str]| {
        let json = format!(r#"{{ "format": {format}, "entries": [{}] }}"#, rows.join(","));
        serde_json::from_str::<LootMemory<u32>>(&json).map_err(|error| error.to_string())
    };
    let memory = read(1, &[row]).unwrap();
    assert_eq!(
        memory
            .iter()
            .map(|(table, _, it)| (table, it.wins, it.misses, it.drawn))
            .collect::<Vec<_>>(),
        [("t", 1, 2, 3)]
    );
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&memory).unwrap()), Ok(memory));
    assert!(
        read(2, &[row]).is_err_and(|why| why.starts_with("this version reads format 1, not 2"))
    );
    assert!(
        read(1, &[row, row])
            .is_err_and(|why| why.starts_with("entries[1]: this entry is listed twice"))
    );
}
