//! Buying, refunding, repairing, paths, and faulty trees.

mod common;

use common::{Hero, Outcome, errors, listed};
use zoa_progression::stats::StatModifier;
use zoa_progression::{Cascade, Node, ProgressionRules, ProgressionRulesBuilder, Track, Tree};

fn node() -> Node {
    Node::new()
}

fn rules<const N: usize>(nodes: [(&str, Node); N]) -> ProgressionRulesBuilder {
    let tree = nodes.into_iter().fold(Tree::new("gem"), |tree, (id, node)| tree.node(id, node));
    ProgressionRules::builder().track("rank", Track::new([0, 10, 20])).tree("t", tree)
}

/// One with 10 points to spend.
fn hero(rules: ProgressionRulesBuilder) -> Outcome<Hero> {
    let mut hero = Hero::new(rules)?;
    hero.it.give_points("gem", 10)?;
    Ok(hero)
}

fn refusal(hero: &Hero, node: &str) -> String {
    hero.it.check_buy(node).err().map(|it| format!("{}: {it}", it.reason())).unwrap_or_default()
}

fn path(hero: &Hero, node: &str) -> Outcome<(String, u64)> {
    let path = hero.it.path_to(node)?;
    Ok((listed(path.purchases), path.cost))
}

#[test]
fn each_rank_has_its_own_cost_and_modifiers_and_raises_the_ability() -> Outcome {
    let a =
        node().with_ranks(3).with_cost([1, 2, 4]).with_modifier(StatModifier::flat("might", 5.0));
    let mut hero = hero(rules([("a", a.granting("leap"))]))?;
    hero.buy("a a a")?;
    assert_eq!(
        (hero.it.points("gem"), hero.might(), hero.abilities()),
        (3, 15.0, vec![("leap", 3)])
    );
    assert_eq!(refusal(&hero, "a"), "maxed: is at its last rank, 3");
    assert_eq!(hero.refund("a", Cascade::No)?, "a3");
    assert_eq!(
        (hero.it.points("gem"), hero.might(), hero.abilities()),
        (7, 10.0, vec![("leap", 2)])
    );
    assert_eq!(hero.log(), "bought a 1, bought a 2, bought a 3, refunded a 3");
    Ok(())
}

#[test]
fn the_reasons_against_a_purchase_come_in_their_order() -> Outcome {
    let goal = node()
        .with_cost(9)
        .excluding("foe")
        .requiring_level("rank", 2)
        .requiring("key", 1)
        .requiring_spent(2)
        .linked_to("door");
    let mut hero = hero(rules([
        ("goal", goal),
        ("foe", node()),
        ("key", node()),
        ("filler", node()),
        ("door", node().starting()),
    ]))?;
    hero.buy("foe")?;
    assert_eq!(refusal(&hero, "goal"), "excluded: is excluded by foe");
    hero.refund("foe", Cascade::No)?;
    assert_eq!(refusal(&hero, "goal"), "level: needs rank level 2, has 1");
    hero.gain(10.0)?;
    assert_eq!(refusal(&hero, "goal"), "requires: needs key");
    hero.buy("key")?;
    assert_eq!(refusal(&hero, "goal"), "spent: needs 2 points spent in its tree, has 1");
    hero.buy("filler")?;
    assert_eq!(refusal(&hero, "goal"), "unlinked: is linked to nothing that is held");
    hero.buy("door")?;
    assert_eq!(refusal(&hero, "goal"), "points: needs 9 gem, has 7");
    hero.it.give_points("gem", 2)?;
    hero.buy("goal")?;
    assert_eq!(refusal(&hero, "goal"), "maxed: is at its last rank, 1");
    assert_eq!(refusal(&hero, "foe"), "excluded: is excluded by goal");
    Ok(())
}

#[test]
fn a_refused_call_changes_nothing_and_raises_nothing() -> Outcome {
    let mut hero = hero(rules([("a", node().with_cost(11))]))?;
    let before = hero.it.clone();
    let refusals = [
        hero.buy("a").unwrap_err(),
        hero.buy("z").unwrap_err(),
        hero.refund("a", Cascade::Yes).unwrap_err(),
        hero.respec("z", Cascade::Yes).unwrap_err(),
        hero.it.give_points("gem", -11).unwrap_err(),
    ];
    assert_eq!(
        refusals.map(|it| it.reason()),
        ["points", "unknown", "not_owned", "unknown", "points"]
    );
    assert_eq!((hero.log(), hero.it), (String::new(), before));
    Ok(())
}

#[test]
fn each_rank_can_need_its_own_level() -> Outcome {
    let mut hero = hero(rules([("a", node().with_ranks(2).requiring_level("rank", [1, 3]))]))?;
    hero.buy("a")?;
    assert_eq!(refusal(&hero, "a"), "level: needs rank level 3, has 1");
    Ok(())
}

#[test]
fn any_one_choice_will_do_and_a_later_one_can_take_over() -> Outcome {
    let c = node().requiring_any("a", 1).requiring_any("b", 2);
    let mut hero = hero(rules([("a", node()), ("b", node().with_ranks(2)), ("c", c)]))?;
    assert_eq!(refusal(&hero, "c"), "requires: needs a or b rank 2");
    hero.buy("a c b")?;
    assert_eq!(hero.refund("a", Cascade::No).unwrap_err().to_string(), "is needed by c");
    hero.buy("b")?;
    assert_eq!(hero.refund("a", Cascade::No)?, "a1");
    Ok(())
}

#[test]
fn two_nodes_cannot_prop_each_other_up_past_a_gate() -> Outcome {
    let gated = || node().requiring_spent(1);
    let mut hero = hero(rules([("a", node()), ("b", gated()), ("c", gated())]))?;
    hero.buy("a b c")?;
    assert_eq!(hero.refund("a", Cascade::No).unwrap_err().to_string(), "is needed by c, b");
    Ok(())
}

#[test]
fn a_loop_of_links_cannot_float_free_of_its_start() -> Outcome {
    let mut hero = hero(rules([
        ("s", node().starting().linked_to("a")),
        ("a", node().linked_to("b")),
        ("b", node().linked_to("c")),
        ("c", node().linked_to("a")),
    ]))?;
    hero.buy("s a b c")?;
    hero.log();
    assert_eq!(listed(hero.it.check_refund("b", Cascade::No)?), "b1");
    assert_eq!(hero.refund("s", Cascade::No).unwrap_err().to_string(), "is needed by c, b, a");
    assert_eq!(hero.refund("s", Cascade::Yes)?, "c1 b1 a1 s1");
    assert_eq!(hero.log(), "refunded c 1, refunded b 1, refunded a 1, refunded s 1");
    Ok(())
}

#[test]
fn a_respec_refunds_one_tree_and_must_cascade_if_another_leans_on_it() -> Outcome {
    let other = Tree::new("gem").node("x", node().requiring("a", 1)).node("y", node().with_cost(3));
    let mut hero = hero(rules([("a", node().with_ranks(2))]).tree("other", other))?;
    hero.buy("a y a")?;
    assert_eq!(hero.respec("t", Cascade::No)?, "a2 a1");
    hero.buy("a x a")?;
    assert_eq!(hero.respec("t", Cascade::No).unwrap_err().to_string(), "is needed by x");
    hero.log();
    assert_eq!(listed(hero.it.check_respec("t", Cascade::Yes)?), "a2 x1 a1");
    hero.respec("t", Cascade::Yes)?;
    assert_eq!(hero.log(), "refunded a 2, refunded x 1, refunded a 1");
    assert_eq!((listed(hero.it.purchases()), hero.it.points("gem")), ("y1".into(), 7));
    Ok(())
}

#[test]
fn a_gate_counts_only_its_own_tree() -> Outcome {
    let other = Tree::new("gem").node("x", node());
    let mut hero =
        hero(rules([("a", node()), ("b", node().requiring_spent(1))]).tree("other", other))?;
    hero.buy("x")?;
    assert_eq!(refusal(&hero, "b"), "spent: needs 1 points spent in its tree, has 0");
    Ok(())
}

#[test]
fn loading_under_changed_rules_reports_each_rank_that_is_left_over_and_why() -> Outcome {
    let a = |ranks| node().with_ranks(ranks).with_modifier(StatModifier::flat("might", 2.0));
    let mut hero =
        hero(rules([("a", a(3)), ("b", node()), ("c", node()), ("d", node()), ("e", node())]))?;
    hero.buy("a a a b c d e")?;
    let (loaded, left) = hero.reloaded(rules([
        ("a", a(2)),
        ("b", node().excluding("a")),
        ("c", node().requiring("b", 1)),
        ("d", node().with_cost(9)),
    ]))?;
    assert_eq!(left, "e1 unknown, d1 points, c1 requires, b1 excluded, a3 maxed");
    assert_eq!(
        (listed(loaded.it.purchases()), loaded.it.points("gem"), loaded.might()),
        ("a1 a2".into(), 8, 4.0)
    );
    Ok(())
}

#[test]
fn loading_keeps_a_build_that_is_now_legal_only_in_another_order() -> Outcome {
    let mut hero = hero(rules([("a", node()), ("b", node()), ("c", node())]))?;
    hero.buy("a b c")?;
    let (loaded, left) = hero.reloaded(rules([
        ("a", node().requiring("b", 1)),
        ("b", node().requiring("c", 1)),
        ("c", node()),
    ]))?;
    assert_eq!((left.as_str(), ["a", "b", "c"].map(|id| loaded.it.rank(id))), ("", [1; 3]));
    Ok(())
}

#[test]
fn a_path_buys_a_shared_requirement_once_whatever_the_points_and_levels() -> Outcome {
    let mut hero = hero(rules([
        ("a", node().with_ranks(3).with_cost([1, 2, 4])),
        ("b", node().requiring("a", 2)),
        ("c", node().with_cost(50).requiring("a", 1).requiring("b", 1).requiring_level("rank", 3)),
    ]))?;
    assert_eq!(path(&hero, "c")?, ("a1 a2 b1 c1".into(), 54));
    hero.buy("a")?;
    assert_eq!(path(&hero, "c")?, ("a2 b1 c1".into(), 53));
    assert_eq!(path(&hero, "a")?, (String::new(), 0));
    Ok(())
}

#[test]
fn a_path_through_links_is_the_cheapest_and_not_the_shortest() -> Outcome {
    let mut hero = hero(rules([
        ("s", node().starting().linked_to("toll").linked_to("a")),
        ("a", node().linked_to("b")),
        ("b", node()),
        ("toll", node().with_cost(5)),
        ("z", node().linked_to("toll").linked_to("b")),
    ]))?;
    assert_eq!(path(&hero, "z")?, ("s1 a1 b1 z1".into(), 4));
    hero.buy("s toll")?;
    assert_eq!(path(&hero, "z")?, ("z1".into(), 1));
    Ok(())
}

#[test]
fn a_path_fills_a_gate_and_there_is_none_past_an_exclusion() -> Outcome {
    let mut hero = hero(rules([
        ("a", node().with_ranks(2)),
        ("foe", node().excluding("z")),
        ("z", node().requiring_spent(2)),
    ]))?;
    assert_eq!(path(&hero, "z")?, ("a1 a2 z1".into(), 3));
    hero.buy("foe")?;
    assert_eq!(hero.it.path_to("z").unwrap_err().to_string(), "is excluded by foe");
    Ok(())
}

#[test]
fn a_path_that_a_held_node_cuts_off_names_that_node() -> Outcome {
    let mut hero = hero(rules([
        ("a", node()),
        ("foe", node().excluding("a")),
        ("z", node().requiring("a", 1)),
    ]))?;
    hero.buy("foe")?;
    assert_eq!(hero.it.path_to("z").unwrap_err().to_string(), "is excluded by foe");
    Ok(())
}

#[test]
fn there_is_no_path_from_a_start_that_has_no_link_to_the_node() -> Outcome {
    let nodes = [("s", node().starting()), ("t", node().starting()), ("z", node().linked_to("t"))];
    assert_eq!(rules(nodes).build()?.path_from(["s"], "z").unwrap_err().reason(), "no_path");
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn a_tree_is_written_and_read_with_its_nodes_keyed_by_id() -> Outcome {
    use zoa_progression::Tree;

    let tree =
        Tree::new("points").node("a", node().with_ranks(2)).node("b", node().requiring("a", 1));
    let typed = r#"{"currency": "points", "nodes": {"a": {"ranks": 2}, "b": {"requires": ["a"]}}}"#;
    assert_eq!(serde_json::from_str::<Tree>(typed)?, tree);
    assert_eq!(serde_json::from_str::<Tree>(&serde_json::to_string(&tree)?)?, tree);
    assert_eq!(postcard::from_bytes::<Tree>(&postcard::to_allocvec(&tree)?)?, tree);
    Ok(())
}

#[test]
fn a_cycle_of_requirements_is_an_error_that_names_it() {
    let faults = rules([("a", node().requiring("b", 1)), ("b", node().requiring("a", 1))])
        .build()
        .unwrap_err();
    assert_eq!(
        faults.to_string(),
        "trees.t.nodes.b.requires: leads back to itself (b -> a -> b): break the cycle"
    );
}

#[test]
fn every_unknown_id_is_reported_at_once() {
    let a = node()
        .requiring_level("v", 1)
        .requiring("w", 1)
        .requiring_any("x", 1)
        .excluding("y")
        .linked_to("z");
    let places = ["levels.v", "requires.w", "requires_any.x", "excludes[0]", "links[0]"];
    assert_eq!(errors(rules([("a", a)])), places.map(|it| format!("trees.t.nodes.a.{it}")));
}

#[test]
fn ranks_and_costs_that_do_not_add_up_are_errors() {
    for (a, place) in [
        (node().with_ranks(0), "ranks"),
        (node().with_ranks(3).with_cost([1, 2]), "cost"),
        (node().requiring("b", 2), "requires.b"),
        (node().excluding("a"), "excludes[0]"),
    ] {
        assert_eq!(errors(rules([("a", a), ("b", node())])), [format!("trees.t.nodes.a.{place}")]);
    }
}

#[test]
fn a_node_id_cannot_be_in_two_trees() {
    let twice = rules([("a", node())]).tree("u", Tree::new("gem").node("a", node()));
    assert_eq!(errors(twice), ["trees.u.nodes.a"]);
}

#[test]
fn each_node_that_no_build_can_reach_is_a_warning() {
    let rules = rules([
        ("a", node().excluding("b")),
        ("b", node()),
        ("both", node().requiring("a", 1).requiring("b", 1)),
        ("gated", node().requiring_spent(99)),
        ("high", node().requiring_level("rank", 4)),
        ("isle", node().linked_to("reef")),
        ("reef", node()),
    ]);
    let places: Vec<_> = rules.validate().iter().map(|it| it.place()).collect();
    assert_eq!(
        places,
        ["both", "gated", "high", "isle", "reef"].map(|it| format!("trees.t.nodes.{it}"))
    );
    assert!(rules.build().is_ok());
}
