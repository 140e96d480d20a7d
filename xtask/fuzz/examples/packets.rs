//! Writes seeds for the targets `delta` and `command` below a folder: the packets of short, honest games.

#[path = "../fuzz_targets/duel.rs"]
mod duel;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use zoa_content::world::{Client, Detail, Time};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("give a folder")?);
    for game in 0..12 {
        let (mut world, mut feed) = duel::server();
        if game % 2 == 1 {
            feed = feed.holding_back(Detail::ALL);
        }
        let mut client = Client::new(&duel::RULES);
        let (mut down, mut up, mut events) = (Vec::new(), Vec::new(), Vec::new());
        for turn in 0..6 + game {
            let delta = feed.delta_with_events(&world, [duel::FOE], &events);
            events.clear();
            down.extend(postcard::to_allocvec(&delta)?);
            client.apply(&delta, &mut Vec::new())?;
            _ = client.command(duel::HERO, duel::command(game + turn), &mut Vec::new());
            client.advance(Time::from_millis(150), &mut Vec::new());
            if let Some(packet) = client.packet() {
                up.extend(postcard::to_allocvec(&packet)?);
                feed.receive(&packet);
            }
            if turn == 4 && game % 3 == 0 {
                world.act(duel::HERO, &mut events).apply("stunned")?;
            }
            world.serve(Time::from_millis(150), [&mut feed], &mut events);
        }
        for (target, seed) in [("delta", down), ("command", up)] {
            fs::create_dir_all(folder.join(target))?;
            fs::write(folder.join(target).join(format!("game-{game}")), seed)?;
        }
    }
    Ok(())
}
