//! Runs the sync test of `ggrs` on an arena: after each frame it rolls back seven, plays them again, and
//! fails if any checksum differs.

use std::error::Error;

use ggrs::{Config, GameStateCell, GgrsRequest, PredictRepeatLast, SessionBuilder};
use zoa_content::Pack;
use zoa_world::{Actor, Spawn, Time, World};

type Outcome = Result<(), Box<dyn Error>>;

const PLAYERS: usize = 4;
const FRAMES: usize = 1200;
const ABILITIES: [&str; 5] = ["strike", "bolt", "poison", "heal", "dash"];

struct Arena;

impl Config for Arena {
    /// Which ability a player presses, and on which fighter.
    type Input = Option<(usize, usize)>;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = ();
}

fn main() -> Outcome {
    let pack = Pack::from_strings([("arena.toml", include_str!("../tests/arena/pack.toml"))])?;
    let mut world = World::new(pack.rules(), 7);
    for _ in 0..PLAYERS {
        world.spawn(&Spawn::unit("fighter"), &mut Vec::new())?;
    }

    let session = SessionBuilder::<Arena>::new().with_num_players(PLAYERS)?.with_check_distance(7);
    let mut session = session.start_synctest_session()?;
    let mut rollbacks = 0;
    for frame in 0..FRAMES {
        for player in 0..PLAYERS {
            let is_pressing = (frame + player).is_multiple_of(3);
            let press = ((frame / 3 + player) % ABILITIES.len(), frame / 7 % PLAYERS);
            session.add_local_input(player, is_pressing.then_some(press))?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => save(&world, &cell, frame),
                GgrsRequest::LoadGameState { cell, .. } => {
                    world.clone_from(&*cell.data().ok_or("that frame was never saved")?);
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    play(&mut world, inputs.into_iter().map(|(input, _)| input))?;
                }
            }
        }
    }
    println!("{FRAMES} frames and {rollbacks} rollbacks, and every checksum agreed.");
    Ok(())
}

/// The snapshot is made in the buffers of the one that it replaces.
fn save(world: &World, cell: &GameStateCell<World>, frame: ggrs::Frame) {
    let empty = || World::new(world.rules(), 0);
    let old = cell.data().map(|mut old| std::mem::replace(old.as_mut_dangerous(), empty()));
    let mut snapshot = old.unwrap_or_else(empty);
    snapshot.clone_from(world);
    cell.save(frame, Some(snapshot), Some(world.checksum().into()));
}

fn play(world: &mut World, inputs: impl Iterator<Item = <Arena as Config>::Input>) -> Outcome {
    // A real game would show these, but only the first time that their frame is played.
    let mut events = Vec::new();
    let fighters: Vec<_> = world.actors().map(Actor::id).collect();
    for (fighter, input) in fighters.iter().zip(inputs) {
        if let Some((ability, target)) = input {
            // Many presses are refused, alike on every machine.
            _ = world.act(*fighter, &mut events).activate_on(ABILITIES[ability], fighters[target]);
        }
    }
    world.advance(Time::frame(20), &mut events);
    for fighter in fighters {
        if world.actor(fighter)?.has("dead") {
            world.despawn(fighter)?;
            world.spawn(&Spawn::unit("fighter"), &mut events)?;
        }
    }
    Ok(())
}
