//! Refunds on random trees, held against a search of every order of purchase.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseError};
use zoa_progression::{Cascade, Node, Progression, ProgressionRefusal, ProgressionRules, Tree};

const IDS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// The rank of each of `IDS`.
type Ranks = [u32; 6];
type Checked<T> = Result<T, TestCaseError>;

#[derive(Debug, Clone)]
struct Sketch {
    /// One for each rank.
    costs: Vec<u64>,
    requires: Option<(usize, u32)>,
    requires_any: Vec<(usize, u32)>,
    spent: u64,
    excludes: Option<usize>,
    links: Vec<usize>,
    start: bool,
}

#[derive(Debug, Clone)]
struct Case {
    nodes: Vec<Sketch>,
    points: i64,
    /// Each chooses among the nodes that can be bought by then.
    picks: Vec<usize>,
}

fn cases() -> impl Strategy<Value = Case> {
    use prop::collection::vec;
    use prop::option::weighted;
    let (other, rank) = (|| 0..60usize, || (0..60usize, 0..6u32));
    let sketch =
        (
            vec(0..4u64, 1..=3),
            weighted(0.25, rank()),
            prop_oneof![3 => Just(Vec::new()), 1 => vec(rank(), 1..=3)],
            prop_oneof![2 => Just(0), 1 => 1..5u64],
            weighted(0.1, other()),
            prop_oneof![2 => Just(Vec::new()), 1 => vec(other(), 1..=2)],
            prop::bool::weighted(0.4),
        )
            .prop_map(|(costs, requires, requires_any, spent, excludes, links, start)| {
                Sketch { costs, requires, requires_any, spent, excludes, links, start }
            });
    (vec(sketch, 3..=6), 5..30i64, vec(other(), 3..12)).prop_map(|(nodes, points, picks)| Case {
        nodes,
        points,
        picks,
    })
}

impl Case {
    /// Only `requires` is kept from forming cycles, which would not build.
    fn node(&self, index: usize) -> Node {
        let (sketch, count) = (&self.nodes[index], self.nodes.len());
        let other = |n: usize| (index + 1 + n % (count - 1)) % count;
        let rank = |node: usize, n: u32| 1 + n % self.nodes[node].costs.len() as u32;
        let mut node = Node::new()
            .with_ranks(sketch.costs.len() as u32)
            .with_cost(sketch.costs.clone())
            .requiring_spent(sketch.spent);
        node.start = sketch.start;
        node.excludes.extend(sketch.excludes.map(|n| IDS[other(n)].into()));
        node.links.extend(sketch.links.iter().map(|n| IDS[other(*n)].into()));
        if let Some((n, r)) = sketch.requires.filter(|_| index > 0) {
            node = node.requiring(IDS[n % index], rank(n % index, r));
        }
        let any = sketch.requires_any.iter();
        any.fold(node, |node, &(n, r)| node.requiring_any(IDS[other(n)], rank(other(n), r)))
    }

    /// A progression with nothing bought, and one with the random build.
    fn play(&self) -> Checked<(Progression, Progression)> {
        let tree =
            (0..self.nodes.len()).fold(Tree::new("gem"), |all, n| all.node(IDS[n], self.node(n)));
        let mut fresh =
            Progression::new(&ProgressionRules::builder().tree("t", tree).build()?, &mut ());
        fresh.give_points("gem", self.points)?;
        let mut built = fresh.clone();
        for pick in &self.picks {
            let open: Vec<_> = IDS.into_iter().filter(|id| built.check_buy(id).is_ok()).collect();
            if !open.is_empty() {
                built.buy(open[pick % open.len()], &mut (), &mut ())?;
            }
        }
        Ok((fresh, built))
    }

    fn cost(&self, ranks: Ranks) -> u64 {
        self.nodes.iter().zip(ranks).flat_map(|(it, rank)| &it.costs[..rank as usize]).sum()
    }
}

fn ranks(progression: &Progression) -> Ranks {
    IDS.map(|id| progression.rank(id))
}

/// Every build within `limit` that some order of purchases reaches.
fn reachable(fresh: &Progression, limit: Ranks) -> BTreeSet<Ranks> {
    let (mut seen, mut waiting) = (BTreeSet::from([ranks(fresh)]), vec![fresh.clone()]);
    while let Some(from) = waiting.pop() {
        for (id, _) in IDS.into_iter().zip(limit).filter(|(id, most)| from.rank(id) < *most) {
            let mut next = from.clone();
            if next.buy(id, &mut (), &mut ()).is_ok() && seen.insert(ranks(&next)) {
                waiting.push(next);
            }
        }
    }
    seen
}

/// Each node that is held, and the build without its last rank.
fn refunds(built: &Progression) -> impl Iterator<Item = (&'static str, Ranks)> {
    let held = ranks(built);
    (0..IDS.len()).filter(move |n| held[*n] > 0).map(move |n| {
        let mut rest = held;
        rest[n] -= 1;
        (IDS[n], rest)
    })
}

#[test]
fn the_random_builds_meet_both_verdicts_often() -> Checked<()> {
    use proptest::strategy::ValueTree;
    let (mut runner, mut verdicts) = (proptest::test_runner::TestRunner::deterministic(), [0; 2]);
    for _ in 0..300 {
        let (_, built) = cases().new_tree(&mut runner).unwrap().current().play()?;
        for (id, _) in refunds(&built) {
            verdicts[usize::from(built.check_refund(id, Cascade::No).is_ok())] += 1;
        }
    }
    assert!(verdicts.iter().all(|count| *count >= 50), "{verdicts:?}");
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_refund_is_allowed_exactly_when_some_order_buys_what_is_left(case in cases()) {
        let (fresh, built) = case.play()?;
        let legal = reachable(&fresh, ranks(&built));
        for (id, rest) in refunds(&built) {
            let mut after = built.clone();
            let verdict = built.check_refund(id, Cascade::No);
            prop_assert_eq!(verdict.is_ok(), legal.contains(&rest), "refunding {}", id);
            prop_assert_eq!(&after.refund(id, Cascade::No, &mut (), &mut ()), &verdict);
            match verdict {
                Ok(_) => prop_assert_eq!(ranks(&after), rest),
                Err(why) => prop_assert_eq!((why.reason(), &after), ("needed", &built)),
            }
        }
    }

    #[test]
    fn a_cascade_leaves_the_largest_buyable_build_and_conserves_points(case in cases()) {
        let (fresh, built) = case.play()?;
        for (id, rest) in refunds(&built) {
            let (mut after, mut events) = (built.clone(), Vec::new());
            let lost = after.refund(id, Cascade::Yes, &mut (), &mut events)?;
            let (left, legal) = (ranks(&after), reachable(&fresh, rest));
            prop_assert!(legal.contains(&left), "refunding {}", id);
            prop_assert!(legal.iter().all(|it| it.iter().zip(left).all(|(a, b)| *a <= b)));
            prop_assert_eq!(after.points("gem") + case.cost(left), case.points as u64);

            let mut gone: Vec<_> = built.purchases().filter(|it| after.rank(&it.node) < it.rank).collect();
            gone.reverse();
            prop_assert_eq!((&lost, events.len()), (&gone, gone.len()));
            prop_assert_eq!(built.check_refund(id, Cascade::Yes)?, lost);
            if let Err(ProgressionRefusal::Needed { by }) = built.check_refund(id, Cascade::No) {
                gone.retain(|it| it.node != id || it.rank != built.rank(id));
                prop_assert_eq!(by, gone);
            }

            let save = after.save();
            #[cfg(feature = "serde")]
            let save: zoa_progression::ProgressionSave = serde_json::from_str(&serde_json::to_string(&save)?)?;
            #[cfg(feature = "serde")]
            let save = postcard::from_bytes(&postcard::to_allocvec(&save)?)?;
            let loaded = Progression::load(after.rules(), &save, &mut (), &mut ());
            prop_assert_eq!(loaded, (after, Vec::new()));
        }
    }
}
