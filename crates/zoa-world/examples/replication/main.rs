//! A server and a player, over UDP on this machine, with a network between them that you can make worse:
//!
//! `cargo run --example replication -- [ROUND_TRIP_MS] [PERCENT_LOST]`
//!
//! The player's casts show at once, and their damage a round trip later. The second cast is pressed
//! just after an ogre has stunned the mage, which the player cannot know yet, and so it is undone.

mod player;
mod server;
mod socket;

use std::error::Error;
use std::time::Duration;
use std::{env, thread};

use zoa_world::abilities::{AbilityCost, AbilityDefinition};
use zoa_world::conditions::ConditionDefinition;
use zoa_world::stats::{Faults, Resource};
use zoa_world::{ActorId, HitDefinition, Rules};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const MAGE: ActorId = ActorId(0);
const OGRE: ActorId = ActorId(1);

/// Each machine builds its own.
fn rules() -> Result<Rules, Faults> {
    let bolt = AbilityDefinition::builder("bolt")
        .with_cast_time(0.2)
        .with_cooldown(0.5)
        .with_cost(AbilityCost::new("mana", 30.0))
        .with_blocking_condition("stunned");
    Rules::builder()
        .resource("health", Resource::new(100.0))
        .resource("mana", Resource::new(100.0))
        .condition("stunned", ConditionDefinition::lasting(1.5))
        .ability_with_hit(bolt, HitDefinition::new().with_damage(20.0))
        .build()
}

fn argument(position: usize, what: &str, default: u32, most: u32) -> Outcome<u32> {
    let Some(text) = env::args().nth(position) else { return Ok(default) };
    let number = text.parse().ok().filter(|number| *number <= most);
    Ok(number.ok_or(format!("{what} must be a whole number from 0 to {most}, not `{text}`"))?)
}

fn main() -> Outcome {
    let round_trip = argument(1, "the round trip in milliseconds", 200, 1500)?;
    let percent_lost = argument(2, "the percentage that is lost", 10, 90)?;
    println!("A round trip takes {round_trip} ms, and {percent_lost}% of all packets are lost.\n");

    let delay = Duration::from_millis(round_trip.into()) / 2;
    let (at_server, at_player) = socket::pair(delay, percent_lost)?;
    let (stun, stuns) = std::sync::mpsc::channel();
    let server = thread::spawn(move || server::run(at_server, &stuns));
    let played = player::run(at_player, stun);
    server.join().map_err(|_| "the server has crashed")??;
    played
}
