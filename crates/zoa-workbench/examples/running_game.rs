//! A knight and a troll fight for ever, while the workbench shows them and sets their bases.

use std::error::Error;
use std::time::Duration;
use std::{io, thread};

use zoa_content::Pack;
use zoa_workbench::Workbench;
use zoa_world::{Spawn, World};

const FRAME: Duration = Duration::from_millis(20);

const RULES: &str = r#"
[stats]
might = { base = 10, about = "The damage of a blow." }
speed = { base = 4 }

[resources]
health = { max = 100, regen = 12 }

[conditions.bruised]
duration = 0.6
modifiers = [{ stat = "speed", percent = -0.25 }]

[abilities.strike]
cooldown = 1.5
damage = { amount = "might", crit = false }
target_conditions = ["bruised"]

[units]
knight.abilities = ["strike"]
troll.abilities = ["strike"]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let pack = Pack::from_strings([("rules.toml", RULES)])?;
    let mut world = World::new(pack.rules(), 7);
    let mut events = Vec::new();
    let knight = world.spawn(&Spawn::unit("knight"), &mut events)?;
    let troll = world.spawn(&Spawn::unit("troll"), &mut events)?;

    let mut inspector = Workbench::without_pack(0)?.attach()?;
    println!("The game is at {}", inspector.url());
    println!("Press Enter to stop.");
    let enter = thread::spawn(|| io::stdin().read_line(&mut String::new()));

    while !enter.is_finished() {
        world.advance(FRAME, &mut events);
        for (actor, enemy) in [(knight, troll), (troll, knight)] {
            // Most frames refuse it, since it is cooling down.
            _ = world.act(actor, &mut events).activate_on("strike", enemy);
        }
        inspector.turn(&mut world, &mut events);
        events.clear();
        thread::sleep(FRAME);
    }
    Ok(())
}
