//! A player plans a build and buys it. Then a patch makes one node dearer, and her save is repaired.

use zoa_progression::{Curve, Node, Progression, ProgressionRules, Track, Tree};

fn rules(cost_of_stone_skin: u64) -> Result<ProgressionRules, zoa_progression::stats::Faults> {
    let tree = Tree::new("talent")
        .node("origin", Node::new().starting().with_cost(0).linked_to("vigor").linked_to("guile"))
        .node("vigor", Node::new().linked_to("stone_skin"))
        .node("guile", Node::new().with_cost(4).linked_to("juggernaut"))
        .node("stone_skin", Node::new().with_cost(cost_of_stone_skin).linked_to("juggernaut"))
        .node("juggernaut", Node::new().with_cost(2));
    let hero = Track::from_curve(Curve::geometric(20, 100.0, 1.2)).with_points("talent", 1);
    ProgressionRules::builder().track("hero", hero).tree("warrior", tree).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut hero = Progression::new(&rules(1)?, &mut ());
    hero.gain_xp("hero", 600.0, &mut (), &mut ())?;
    if let Some(standing) = hero.standing("hero") {
        println!(
            "Level {}, and {:.0}% of the way to the next.",
            standing.level,
            standing.fraction() * 100.0
        );
    }

    let path = hero.path_to("juggernaut")?;
    println!("Juggernaut takes {} of her {} points.", path.cost, hero.points("talent"));
    path.purchases.iter().try_for_each(|purchase| hero.buy(&purchase.node, &mut (), &mut ()))?;

    let (hero, repairs) = Progression::load(&rules(2)?, &hero.save(), &mut (), &mut ());
    for repair in repairs {
        println!("After the patch, {repair}.");
    }
    println!("She has {} to spend.", hero.points("talent"));
    Ok(())
}
