use std::time::Duration;

use zoa_content::Pack;
use zoa_content::world::{EventKind, Spawn, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::load("arena")?;
    let (mut world, mut events) = (World::new(pack.rules(), 7), Vec::new());
    let mage = world.spawn(&Spawn::unit("mage").with_ability("frostbolt"), &mut events)?;
    let goblin = world.spawn(&Spawn::unit("goblin"), &mut events)?;

    // An order casts at the very moment that the bolt is ready, whatever the length of a frame.
    world.act(mage, &mut events).repeat("frostbolt", goblin)?;
    loop {
        world.advance(Duration::from_millis(20), &mut events);

        for event in std::mem::take(&mut events) {
            match event.kind {
                EventKind::Damaged(blow) => println!("{}: {} damage", event.at, blow.dealt),
                EventKind::Emptied(_) if event.actor == goblin => {
                    assert_eq!(event.at.as_secs(), 3.0);
                    return Ok(());
                }
                _ => {}
            }
        }
    }
}
