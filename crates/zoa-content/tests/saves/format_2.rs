//! A stored save with every section of format 2. Once that is released, never write it again.

use zoa_world::{Actor, ActorSave, World, WorldSave};

use crate::Outcome;
use crate::format_1::{PACK, WORLD, rules};

#[test]
fn an_actor_of_format_2_opens_with_its_bounds() -> Outcome {
    let rules = rules(PACK)?;
    let mut events = Vec::new();
    let save = ActorSave::from_bytes(include_str!("format_2/actor.json"))?;
    assert_eq!(ActorSave::from_bytes(include_bytes!("format_2/actor.bin"))?, save);

    let (mut world, _) = World::load(&rules, &WorldSave::from_bytes(WORLD)?, &mut events);
    world.act(save.id(), &mut events).set_bounds("might", 2.0..=9.0)?;
    world.act(save.id(), &mut events).set_bounds("armor", 40.0..)?;
    let (actor, report) = Actor::load(&rules, &save, &mut events);
    assert_eq!((&actor, report.len()), (world.actor(save.id())?, 0));
    Ok(())
}
