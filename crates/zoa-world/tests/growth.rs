//! Levels, nodes and units, as an actor in a world has them.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use zoa_world::conditions::ConditionDefinition;
use zoa_world::loot::{LootContext, LootEntry, LootTable};
use zoa_world::progression::{Cascade, Node, Reward, Track, Tree};
use zoa_world::stats::StatModifier;
use zoa_world::units::{Attribute, DataType, UnitDefinition};
use zoa_world::{ActorId, Rules, Spawn, UnitWiring, World};

fn school() -> Outcome<Rules> {
    let track = Track::new([0, 20, 50])
        .with_points("gem", 2)
        .with_modifier(StatModifier::flat("might", 3.0))
        .with_reward(Reward::at(3).granting("leap"));
    let brawn = Node::new().with_ranks(3).with_modifier(StatModifier::flat("might", 10.0));
    let tree = Tree::new("gem")
        .node("brawn", brawn.granting("slam"))
        .node("spring", Node::new().granting("leap"));
    let rules = rules()
        .stat("might", 1.0)
        .ability(ability("leap"))
        .ability(ability("slam").with_cooldown([9.0, 6.0]));
    Ok(rules.track("rank", track).tree("body", tree).build()?)
}

fn stable() -> Outcome<Rules> {
    let hay = LootEntry::item("hay".into()).with_quantity(3);
    let shod = ConditionDefinition::endless().with_modifier(StatModifier::flat("might", 2.0));
    let mule = UnitDefinition::new().with("max_health", 35).with("might", 6).with("age", 4);
    let int = || Attribute::new(DataType::Int, "What it means.");
    Ok(rules()
        .stat("might", 1.0)
        .ability(ability("leap"))
        .ability(ability("slam"))
        .condition("shod", shod)
        .loot_table(
            "pack",
            LootTable::independent([hay, LootEntry::item("bell".into()).with_limit(1)]),
        )
        .loot_table("mane", LootTable::independent([LootEntry::item("hair".into())]))
        .attribute("max_health", int())
        .attribute("might", int())
        .attribute("age", int())
        .unit(
            "mule",
            mule,
            UnitWiring::new().with_ability("slam").with_condition("shod").with_loot("pack"),
        )
        .unit(
            "pony",
            UnitDefinition::like("mule").with("might", 4),
            UnitWiring::new().with_ability("leap"),
        )
        .unit("mare", UnitDefinition::like("pony"), UnitWiring::new().with_loot("mane"))
        .build()?)
}

/// An actor's might, and its ranks of `leap` and `slam`: 0 if it lacks one.
fn powers(fight: &Fight, actor: ActorId) -> Outcome<(f64, [u32; 2])> {
    let actor = fight.world.actor(actor)?;
    let ranks = ["leap", "slam"].map(|id| actor.ability(id).map_or(0, |it| it.rank()));
    Ok((actor.stat("might").ok_or("no might")?, ranks))
}

/// How much hay, and how many bells and hairs.
fn loot(fight: &mut Fight, from: ActorId, looter: ActorId) -> Outcome<[u64; 3]> {
    let won = fight.world.roll_loot(from, looter, &LootContext::new())?;
    Ok(["hay", "bell", "hair"]
        .map(|id| won.items().iter().filter(|it| &*it.id == id).map(|it| it.quantity).sum()))
}

#[test]
fn levels_give_modifiers_and_abilities_and_losing_them_takes_those_away() -> Outcome {
    let mut fight = Fight::with(&school()?, &Spawn::new())?;
    fight.act(HERO).gain_xp("rank", 50.0)?;
    assert!(fight.log().starts_with("rank level_gained, rank level_gained"));
    assert_eq!([powers(&fight, HERO)?, powers(&fight, FOE)?], [(7.0, [1, 0]), (1.0, [0, 0])]);
    fight.act(HERO).activate("leap")?;
    fight.act(HERO).set_xp("rank", 20)?;
    assert_eq!(powers(&fight, HERO)?, (4.0, [0, 0]));
    assert!(fight.act(HERO).activate("leap").is_err());
    Ok(())
}

#[test]
fn a_node_gives_an_ability_up_to_its_last_rank_and_refunds_take_it_away() -> Outcome {
    let mut fight = Fight::with(&school()?, &Spawn::new())?;
    assert_eq!(fight.act(HERO).buy("brawn").unwrap_err().to_string(), "brawn needs 1 gem, has 0");
    fight.act(HERO).give_points("gem", 3)?;
    for expected in [(11.0, [0, 1]), (21.0, [0, 2]), (31.0, [0, 2])] {
        fight.act(HERO).buy("brawn")?;
        assert_eq!(powers(&fight, HERO)?, expected);
    }
    for expected in [(21.0, [0, 2]), (11.0, [0, 1]), (1.0, [0, 0])] {
        fight.act(HERO).refund("brawn", Cascade::No)?;
        assert_eq!(powers(&fight, HERO)?, expected);
    }
    assert_eq!(fight.world.actor(HERO)?.progression().points("gem"), 3);
    Ok(())
}

#[test]
fn a_respec_leaves_the_abilities_that_something_else_also_gives() -> Outcome {
    let mut fight = Fight::with(&school()?, &Spawn::new().with_ability("slam"))?;
    fight.act(HERO).gain_xp("rank", 50.0)?;
    ["spring", "brawn", "brawn"].iter().try_for_each(|node| fight.act(HERO).buy(node))?;
    assert_eq!(powers(&fight, HERO)?, (27.0, [1, 2]));
    assert_eq!(fight.act(HERO).respec("body", Cascade::No)?.len(), 3);
    assert_eq!(powers(&fight, HERO)?, (7.0, [1, 1]));
    Ok(())
}

#[test]
fn a_unit_spawns_with_its_own_and_its_inherited_numbers_abilities_and_conditions() -> Outcome {
    let fight = Fight::with(&stable()?, &Spawn::unit("pony"))?;
    assert_eq!((powers(&fight, HERO)?, fight.pool(HERO, "health")), ((6.0, [1, 1]), 35.0));
    let pony = fight.world.actor(HERO)?;
    assert_eq!(
        (pony.unit().map(|it| it.as_str()), pony.has("shod"), pony.stat("age")),
        (Some("pony"), true, None)
    );
    Ok(())
}

#[test]
fn a_base_of_the_spawn_wins_over_that_of_the_unit() -> Outcome {
    let fight = Fight::with(&stable()?, &Spawn::unit("mule").with_base("might", 40.0))?;
    assert_eq!(powers(&fight, HERO)?, (42.0, [0, 1]));
    Ok(())
}

#[test]
fn an_unknown_unit_does_not_spawn() -> Outcome {
    let refused = Fight::with(&stable()?, &Spawn::unit("yak")).err().unwrap();
    assert_eq!(refused.to_string(), "there is no unit `yak`");
    Ok(())
}

#[test]
fn a_unit_drops_from_its_own_table_or_else_that_of_the_unit_that_it_is_like() -> Outcome {
    for (spawn, expected) in [
        (Spawn::unit("mule"), [3, 1, 0]),
        (Spawn::unit("pony"), [3, 1, 0]),
        (Spawn::unit("mare"), [0, 0, 1]),
        (Spawn::new(), [0, 0, 0]),
    ] {
        assert_eq!(loot(&mut Fight::with(&stable()?, &spawn)?, FOE, HERO)?, expected);
    }
    Ok(())
}

#[test]
fn a_limit_on_loot_is_remembered_by_the_looter() -> Outcome {
    let mut fight = Fight::with(&stable()?, &Spawn::unit("mule"))?;
    let other = fight.world.spawn(&Spawn::unit("mule"), &mut fight.events)?;
    assert_eq!(loot(&mut fight, FOE, HERO)?, [3, 1, 0]);
    assert_eq!(loot(&mut fight, other, HERO)?, [3, 0, 0]);
    assert_eq!(loot(&mut fight, FOE, other)?, [3, 1, 0]);
    Ok(())
}

#[test]
fn an_actor_can_spawn_with_levels_and_nodes_and_is_given_only_the_points_that_it_lacks() -> Outcome
{
    let (mut world, mut events) = (World::new(&school()?, 0), Vec::new());
    let veteran = Spawn::new().with_xp("rank", 20).with_node("brawn");
    for (spawn, might, gems) in [
        (veteran.clone(), 14.0, 1),
        (veteran.clone().with_node("brawn").with_node("brawn"), 34.0, 0),
    ] {
        let actor = world.spawn(&spawn, &mut events)?;
        let actor = world.actor(actor)?;
        assert_eq!((actor.stat("might"), actor.progression().points("gem")), (Some(might), gems));
    }

    events.clear();
    let refused = world.spawn(&veteran.with_node("spring").with_node("spring"), &mut events);
    assert!(refused.is_err() && events.is_empty());
    assert_eq!(world.actors().count(), 2);
    Ok(())
}
