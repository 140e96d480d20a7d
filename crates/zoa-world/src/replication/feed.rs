use std::collections::BTreeMap;
use std::sync::Arc;

use zoa_stats::ActorId;
use zoa_stats::saving::Format;

use super::{Ack, Delta};
use crate::saves::sections::{self, Section};
use crate::saves::{PublicState, format_1};
use crate::{Actor, World};

/// The server's side of one client: it knows what that client has acknowledged, and makes its deltas.
///
/// A change goes into every delta until one that holds it is acknowledged. So deltas and
/// acknowledgements may be lost, repeated or reordered. Each new [`Replica`](crate::Replica) needs a
/// new feed.
///
/// ```
/// use zoa_world::{Feed, Replica, Rules, Spawn, Time, World};
///
/// let (rules, mut events) = (Rules::builder().stat("speed", 6.0).build()?, Vec::new());
/// let (mut world, mut feed) = (World::new(&rules, 7), Feed::new(1));
/// let hero = world.spawn(&Spawn::new().with_base("speed", 8.0), &mut events)?;
///
/// let mut replica = Replica::new(&rules);
/// let ack = replica.apply(&feed.delta(&world, [hero]))?;
/// assert_eq!(replica.actor(hero)?.stat("speed"), Some(8.0));
///
/// feed.acknowledge(ack);
/// world.advance(Time::from_secs(60), &mut events);
/// assert!(feed.delta(&world, [hero]).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Feed {
    session: u64,
    /// Each actor that the client may hold.
    told: BTreeMap<ActorId, Told>,
    made: u64,
    acknowledged: u64,
    /// The world that the revisions are of, and the first delta that was made of it.
    lineage: Option<(Arc<()>, u64)>,
}

#[derive(Debug, Clone, Copy)]
struct Told {
    /// `None` for one that has gone.
    revision: Option<u64>,
    /// The first delta that said so.
    since: u64,
    /// The last delta that it was in sight for.
    seen: u64,
}

/// Tells a world from its clones and its loads, in which one revision may stand for another state.
#[derive(Debug, Default)]
pub(crate) struct Lineage(Arc<()>);

impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Feed {
    /// The feed of a client that has just connected.
    ///
    /// `session` tells its packets from late ones of that client's earlier connections, so it must be
    /// higher than theirs. The time of connecting will do.
    pub fn new(session: u64) -> Self {
        Self { session, told: BTreeMap::new(), made: 0, acknowledged: 0, lineage: None }
    }

    /// Makes the next delta, for a client that may see these actors. One that is not in the world
    /// counts as out of sight.
    ///
    /// After a rollback, a load or a reload, it sends every actor again.
    pub fn delta(&mut self, world: &World, in_sight: impl IntoIterator<Item = ActorId>) -> Delta {
        self.made += 1;
        let number = self.made;
        if !self.lineage.as_ref().is_some_and(|(own, _)| Arc::ptr_eq(own, &world.lineage.0)) {
            (self.lineage, self.acknowledged) = (Some((Arc::clone(&world.lineage.0), number)), 0);
            self.told.values_mut().for_each(|told| (told.revision, told.since) = (None, number));
        }
        for (id, revision) in
            in_sight.into_iter().filter_map(|id| Some((id, world.revision(id).ok()?)))
        {
            let told =
                self.told.entry(id).or_insert(Told { revision: None, since: number, seen: number });
            told.update(Some(revision), number);
            told.seen = number;
        }

        let (mut changed, mut gone) = (Vec::new(), Vec::new());
        self.told.retain(|&id, told| {
            if told.seen < number {
                told.update(None, number);
            }
            let is_news = told.since > self.acknowledged;
            match told.revision {
                Some(_) if is_news => changed.extend(world.actor(id).map(Actor::replicated)),
                None if is_news => gone.push(id),
                _ => {}
            }
            is_news || told.revision.is_some()
        });
        let actors = changed.iter().filter_map(|state: &PublicState| world.actor(state.id).ok());
        let sections =
            Section::of_actors(actors.map(|actor| (actor.id(), actor.replicated_sections())));
        let formats = changed.iter().flat_map(PublicState::formats);
        let format = Format::holding(formats.chain(sections.iter().map(|_| sections::FORMAT)));
        Delta(format_1::Delta {
            format,
            rules: world.rules().fingerprint(),
            session: self.session,
            number,
            base: self.acknowledged,
            now: world.now(),
            changed,
            gone,
            sections: format.sections(sections),
        })
    }

    /// Takes note of what the client has. An old acknowledgement, or one of a delta that was never
    /// made, changes nothing.
    pub fn acknowledge(&mut self, Ack { session, number }: Ack) {
        if session == self.session
            && self
                .lineage
                .as_ref()
                .is_some_and(|(_, first)| (*first..=self.made).contains(&number))
        {
            self.acknowledged = self.acknowledged.max(number);
        }
    }
}

impl Told {
    fn update(&mut self, revision: Option<u64>, number: u64) {
        if self.revision != revision {
            (self.revision, self.since) = (revision, number);
        }
    }
}
