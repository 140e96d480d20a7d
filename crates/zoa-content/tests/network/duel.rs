//! A hero whom the client owns, and a foe whom it sees.

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use zoa_content::Pack;
use zoa_world::{
    Acting, Actor, ActorId, Command, Event, Feed, Notice, Refusal, Rules, Spawn, Time, World,
};

use crate::link::{Link, Sent, Weather};

pub(crate) const HERO: ActorId = ActorId(0);
pub(crate) const FOE: ActorId = ActorId(1);

pub(crate) const PACK: &str = include_str!("pack.toml");

pub(crate) static RULES: LazyLock<Rules> =
    LazyLock::new(|| rules_of(PACK).expect("the pack loads"));

pub(crate) fn rules_of(text: &str) -> Sent<Rules> {
    Ok(Pack::from_strings([("pack.toml", text)])?.rules().clone())
}

pub(crate) const FRAME: Time = Time::frame(60);

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn using(ability: &str, target: impl Into<Option<ActorId>>) -> Command {
    Command::Activate { ability: ability.into(), target: target.into() }
}

pub(crate) struct Duel {
    pub(crate) world: World,
    pub(crate) link: Link,
    pub(crate) frames_a_tick: u64,
    /// All that has happened on the server, and how much of that the feed has had.
    pub(crate) events: Vec<Event>,
    told: usize,
    frames: u64,
}

impl Duel {
    /// A second into the game, with a server at 20 Hz.
    pub(crate) fn new(weather: Weather) -> Sent<Self> {
        Self::with(Feed::new(1).with_packet_size(1200)?, weather, 1, 3)
    }

    pub(crate) fn with(
        mut feed: Feed,
        weather: Weather,
        seed: u64,
        frames_a_tick: u64,
    ) -> Sent<Self> {
        let mut world = World::new(&RULES, 1);
        let fighter = Spawn::unit("hero").with_xp("hero", 30).with_base("max_health", 1e6);
        for _ in [HERO, FOE] {
            world.spawn(&fighter, &mut Vec::new())?;
        }
        feed.own(HERO);
        let link = Link::new(&RULES, feed, weather, seed);
        let mut duel = Self { world, link, frames_a_tick, events: Vec::new(), told: 0, frames: 0 };
        while duel.link.client.actors().count() < 2 {
            duel.wait(1)?;
        }
        duel.wait(60)?;
        duel.link.notices.clear();
        Ok(duel)
    }

    /// Ends the client's frame, runs the server if its tick has come, and starts the next frame.
    pub(crate) fn wait(&mut self, frames: u64) -> Sent {
        for _ in 0..frames {
            self.end_frame()?;
            self.link.client_receives(FRAME)?;
        }
        Ok(())
    }

    pub(crate) fn end_frame(&mut self) -> Sent {
        self.link.client_sends();
        self.frames += 1;
        if self.frames.is_multiple_of(self.frames_a_tick) {
            self.link.server_receives()?;
            self.world.serve(FRAME * self.frames_a_tick, [&mut self.link.feed], &mut self.events);
            let in_sight = self.world.actors().map(Actor::id);
            self.link.server_sends(&self.world, in_sight, &self.events[self.told..]);
            self.told = self.events.len();
        }
        Ok(())
    }

    /// On the client, for the hero.
    pub(crate) fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.link.client.command(HERO, command, &mut self.link.notices)
    }

    /// On the server.
    pub(crate) fn act(&mut self, actor: ActorId) -> Acting<'_> {
        self.world.act(actor, &mut self.events)
    }

    /// The hero as the client shows it.
    pub(crate) fn shown(&self) -> Sent<&Actor> {
        Ok(self.link.client.actor(HERO)?)
    }

    /// The hero's events on the server.
    pub(crate) fn happened(&self) -> Vec<&Event> {
        self.events.iter().filter(|event| event.actor == HERO).collect()
    }

    /// The hero's events on the client.
    pub(crate) fn heard(&self) -> Vec<&Event> {
        self.link.heard().filter(|event| event.actor == HERO).collect()
    }

    /// What the client has had to take back, in words.
    pub(crate) fn corrections(&self) -> Vec<String> {
        let in_words = |notice: &Notice| match notice {
            Notice::Undone(event) => Some(format!("undone: {}", short(event))),
            Notice::Refused { why, .. } => Some(format!("refused: {why}")),
            _ => None,
        };
        self.link.notices.iter().filter_map(in_words).collect()
    }
}

pub(crate) fn short(event: &Event) -> String {
    format!("{} {}", event.kind.id(), event.kind.name())
}

pub(crate) fn count(events: &[&Event], wanted: &str) -> usize {
    events.iter().filter(|event| short(event) == wanted).count()
}
