//! Large trees, at sizes where work that grew with the square would not finish.

mod common;

use common::{Outcome, listed};
use zoa_progression::{Node, Path, ProgressionRefusal, ProgressionRules, Tree};

const MANY: u64 = 50_000;

/// Ids that sort as their numbers do.
fn id(prefix: &str, number: u64) -> String {
    format!("{prefix}{number:05}")
}

/// A node that requires the one before it.
fn chained(prefix: &str, number: u64) -> Node {
    match number.checked_sub(1) {
        Some(before) => Node::new().requiring(id(prefix, before), 1),
        None => Node::new(),
    }
}

fn path_to_goal(tree: Tree) -> Outcome<Result<Path, ProgressionRefusal>> {
    Ok(ProgressionRules::builder().tree("t", tree).build()?.path_from([""; 0], "goal"))
}

#[test]
fn a_high_gate_is_filled_with_the_cheapest_of_many_nodes() -> Outcome {
    let mut tree = Tree::new("gem").node("goal", Node::new().requiring_spent(MANY / 2));
    for n in 0..MANY {
        tree = tree.node(id("spare", n), Node::new().with_cost(2 - n % 2));
    }

    let path = path_to_goal(tree)??;

    assert_eq!(path.cost, MANY / 2 + 1);
    assert_eq!(listed(path.purchases[..2].to_vec()), "spare000011 spare000031");
    Ok(())
}

#[test]
fn gates_that_open_one_another_are_bought_in_that_order() -> Outcome {
    let mut tree = Tree::new("gem");
    let mut goal = Node::new();
    for n in 0..MANY {
        tree = tree.node(id("gate", n), Node::new().requiring_spent(MANY - 1 - n));
        goal = goal.requiring(id("gate", n), 1);
    }

    let path = path_to_goal(tree.node("goal", goal))??;

    assert_eq!(path.cost, MANY + 1);
    assert_eq!(listed(path.purchases[..2].to_vec()), "gate499991 gate499981");
    Ok(())
}

#[test]
fn a_hub_takes_the_cheapest_of_many_choices_and_neighbours() -> Outcome {
    let mut tree = Tree::new("gem");
    let mut goal = Node::new().with_cost(10 * MANY);
    for n in 0..MANY {
        tree = tree.node(id("spoke", n), Node::new().starting().with_cost(MANY - n));
        goal = goal.requiring_any(id("spoke", n), 1).linked_to(id("spoke", n));
    }

    let path = path_to_goal(tree.node("goal", goal))??;

    assert_eq!(listed(path.purchases), "spoke499991 goal1");
    Ok(())
}

#[test]
fn one_of_two_long_chains_of_rivals_can_be_bought() -> Outcome {
    let mut tree = Tree::new("gem").node("goal", chained("sun", MANY));
    for n in 0..MANY {
        tree = tree.node(id("sun", n), chained("sun", n).excluding(id("moon", n)));
        tree = tree.node(id("moon", n), chained("moon", n));
    }

    assert_eq!(path_to_goal(tree)??.cost, MANY + 1);
    Ok(())
}

#[test]
fn among_many_rivals_only_the_nodes_that_require_both_of_a_pair_are_out_of_reach() {
    let mut tree = Tree::new("gem");
    for n in 0..300 {
        tree = tree.node(id("sun", n), chained("sun", n).excluding(id("moon", n)));
        tree = tree.node(id("moon", n), Node::new());
        // The sun before this one has another rival.
        let sun = id("sun", if n % 100 == 99 { n } else { n.saturating_sub(1) });
        let dusk = Node::new().requiring(id("moon", n), 1);
        tree = tree.node(id("dusk", n), if n == 0 { dusk } else { dusk.requiring(sun, 1) });
    }

    let faults = ProgressionRules::builder().tree("t", tree).validate();

    let places: Vec<_> = faults.iter().map(|fault| fault.place()).collect();
    assert_eq!(places, [99, 199, 299].map(|n| id("trees.t.nodes.dusk", n)));
}
