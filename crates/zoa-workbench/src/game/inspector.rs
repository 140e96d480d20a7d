//! The game's end.

use std::collections::VecDeque;
use std::fmt;
use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use zoa_world::{Actor, ActorId, Event, HEALTH, World};

use super::{Listed, Question, Request, Sight};
use crate::words::log::Names;

const MAX_LISTED: usize = 100;
const MAX_EVENTS: usize = 200;
const MAX_FOLLOWED: usize = 8;
/// The rest wait for the next frame.
const MAX_REQUESTS_A_TURN: usize = 16;
/// A page that has not asked for so long has been closed.
const PATIENCE: Duration = Duration::from_secs(3);

/// Shows a game's own [`World`] in the workbench, as it runs. [`Workbench::attach`](crate::Workbench::attach)
/// makes one.
///
/// Only [`turn`](Self::turn) touches the world, and that never waits for anything. With no page open, it
/// looks into an empty queue and returns.
pub struct Inspector {
    address: SocketAddr,
    /// Never locked. The mutex only lets an engine keep this where threads can see it.
    requests: Mutex<Receiver<Request>>,
    followed: Vec<Followed>,
    changed: Vec<ActorId>,
    /// The server runs until this is dropped.
    _stop: oneshot::Sender<()>,
}

/// An actor that a page shows.
struct Followed {
    actor: ActorId,
    asked: Instant,
    events: VecDeque<Event>,
}

impl Inspector {
    pub(super) fn new(
        address: SocketAddr,
        requests: Receiver<Request>,
        stop: oneshot::Sender<()>,
    ) -> Self {
        let requests = Mutex::new(requests);
        Self { address, requests, followed: Vec::new(), changed: Vec::new(), _stop: stop }
    }

    /// Where a browser finds the page of the game.
    pub fn url(&self) -> String {
        format!("http://{}/game", self.address)
    }

    /// Answers what pages have asked, and sets the bases that their sliders have moved. Gives the actors
    /// that this has changed.
    ///
    /// Call it once a frame, before the frame's events are cleared. It reads those, and adds any that it
    /// causes. An actor is listed by its unit and its id.
    pub fn turn(&mut self, world: &mut World, events: &mut Vec<Event>) -> &[ActorId] {
        self.turn_with_names(world, events, |_| None)
    }

    /// The same, with the game's own names for those actors that have any.
    pub fn turn_with_names(
        &mut self,
        world: &mut World,
        events: &mut Vec<Event>,
        name_of: impl Fn(ActorId) -> Option<String>,
    ) -> &[ActorId] {
        self.changed.clear();
        self.followed.retain(|followed| followed.asked.elapsed() < PATIENCE);
        self.hear(events);
        for _ in 0..MAX_REQUESTS_A_TURN {
            let requests = self.requests.get_mut().unwrap_or_else(PoisonError::into_inner);
            match requests.try_recv() {
                Ok(Request::Look(question, answer)) => {
                    // A page that has gone meanwhile needs none.
                    _ = answer.try_send(self.sight(world, &question, &name_of));
                }
                Ok(Request::SetBase(actor, stat, base)) => {
                    let heard = events.len();
                    if world.act(actor, events).set_base(&stat, base).is_ok() {
                        self.changed.push(actor);
                    }
                    self.hear(&events[heard..]);
                }
                Err(_) => break,
            }
        }
        &self.changed
    }

    /// Whether a page is following an actor. While none is, a turn reads no events.
    pub fn is_following(&self) -> bool {
        !self.followed.is_empty()
    }

    fn hear(&mut self, events: &[Event]) {
        for followed in &mut self.followed {
            let concerns_it = |it: &&Event| {
                it.actor == followed.actor || it.kind.other_actor() == Some(followed.actor)
            };
            let newest: Vec<_> = events.iter().rev().filter(concerns_it).take(MAX_EVENTS).collect();
            followed.events.extend(newest.into_iter().rev().cloned());
            followed.events.drain(..followed.events.len().saturating_sub(MAX_EVENTS));
        }
    }

    fn sight(
        &mut self,
        world: &World,
        question: &Question,
        name_of: &impl Fn(ActorId) -> Option<String>,
    ) -> Sight {
        let name = |id: ActorId| {
            name_of(id).unwrap_or_else(|| match world.actor(id).ok().and_then(Actor::unit) {
                Some(unit) => format!("{unit} {}", id.0),
                None => id.to_string(),
            })
        };
        let is_wanted = |actor: &&Actor| {
            let filter = &question.filter;
            actor.is_living()
                && (filter.is_empty() || name(actor.id()).to_lowercase().contains(filter))
        };
        let mut living = world.actors().filter(is_wanted);
        let listed: Vec<_> = living.by_ref().take(MAX_LISTED).map(listed).collect();
        let living = listed.len() + living.count();

        let id = question.actor.or(listed.first().map(|first| first.id));
        let actor = id.and_then(|id| world.actor(id).ok());
        let events = id.map(|id| self.follow(id)).unwrap_or_default();
        let mut named: Vec<_> = listed.iter().map(|it| it.id).chain(id).collect();
        named.extend(
            events.iter().flat_map(|event| [Some(event.actor), event.kind.other_actor()]).flatten(),
        );
        let instances = actor.into_iter().flat_map(|actor| actor.conditions().iter());
        named.extend(instances.flat_map(|it| it.sources()).filter_map(|source| source.actor()));
        named.sort_unstable();
        named.dedup();
        let names = Names(named.into_iter().map(|id| (id, name(id))).collect());
        Sight { now: world.now(), listed, living, actor: actor.cloned(), events, names }
    }

    /// Gives its events so far.
    fn follow(&mut self, actor: ActorId) -> Vec<Event> {
        let known = self.followed.iter().position(|followed| followed.actor == actor);
        let events =
            known.map(|position| self.followed.remove(position).events).unwrap_or_default();
        if self.followed.len() == MAX_FOLLOWED {
            self.followed.remove(0);
        }
        let so_far = events.iter().cloned().collect();
        self.followed.push(Followed { actor, asked: Instant::now(), events });
        so_far
    }
}

fn listed(actor: &Actor) -> Listed {
    Listed {
        id: actor.id(),
        team: actor.team().map(ToString::to_string).unwrap_or_default(),
        health: actor.resource(HEALTH).map(|health| (health.value, health.max)),
    }
}

impl fmt::Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("address", &self.address).finish_non_exhaustive()
    }
}
