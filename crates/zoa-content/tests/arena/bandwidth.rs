//! What it takes to show the arena's 100 fighters to one client, with their events.
//!
//! The server ticks at 20 Hz, and the client draws at 60. A round trip takes 100 ms, and a tenth of the
//! packets are lost each way.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use zoa_world::{Actor, ActorId, Detail, Event, Feed, Notice, Time};

use super::fighters::{Arena, Outcome};
use super::link::{Link, Weather};

pub struct Measured {
    pub bytes_a_second: usize,
    pub largest_packet: usize,
    /// From the client.
    pub bytes_back_a_second: usize,
    pub events: usize,
    /// Those that never came, or came out of order.
    pub events_missed: usize,
    /// 99% of the events came no later than this after they happened.
    pub events_within: Time,
    /// The same for changes to an actor, counted from the start of their tick.
    pub changes_within: Time,
}

const TICK: Time = Time::frame(20);
const FRAME: Time = Time::frame(60);

/// So long is left for the first sight of the fighters, and again for the last packets.
const MARGIN_TICKS: u64 = 60;

/// How long after the server the client has shown each event and each change.
#[derive(Default)]
struct Delays {
    /// Each with when it happened, on the link's clock.
    unheard: VecDeque<(Time, Event)>,
    unseen: BTreeMap<ActorId, Vec<(Option<Time>, Actor)>>,
    revisions: BTreeMap<ActorId, u64>,
    of_events: Vec<Time>,
    of_changes: Vec<Time>,
    out_of_order: usize,
}

/// With details held back, only its bytes mean anything.
pub fn measure(pack: &Path, seconds: u64, held_back: &[Detail]) -> Outcome<Measured> {
    let mut arena = Arena::new(pack, 100)?;
    let feed = Feed::new(1).with_packet_size(1200)?.holding_back(held_back);
    let weather = Weather { percent_lost: 10, ..Weather::steady(100) };
    let mut link = Link::new(arena.world.rules(), feed, weather, 1);
    let mut delays = Delays::default();
    let measured = MARGIN_TICKS..MARGIN_TICKS + seconds * 20;
    let mut bytes = [0; 2];
    for tick in 0..measured.end + MARGIN_TICKS {
        let before = [link.down.bytes, link.up.bytes];
        for _ in 0..3 {
            link.client_receives(FRAME)?;
            delays.note_arrivals(&mut link);
            link.client_sends();
        }
        link.server_receives()?;
        arena.fight();
        arena.replace_the_dead()?;
        // The client hears the events of the measured time alone, and must hear all of those.
        let events = if measured.contains(&tick) { &arena.events[..] } else { &[] };
        link.server_sends(&arena.world, arena.world.actors().map(Actor::id), events);
        delays.note_changes(&arena, measured.contains(&tick).then_some(link.now - TICK))?;
        if measured.contains(&tick) {
            delays.note_events(&arena, link.now);
            bytes[0] += link.down.bytes - before[0];
            bytes[1] += link.up.bytes - before[1];
        }
    }
    let never_shown = delays.unseen.values().flatten().filter(|(since, _)| since.is_some());
    delays.of_changes.extend(never_shown.map(|_| Time::FOREVER));
    Ok(Measured {
        bytes_a_second: bytes[0] / seconds as usize,
        largest_packet: link.down.largest,
        bytes_back_a_second: bytes[1] / seconds as usize,
        events: delays.of_events.len() + delays.unheard.len(),
        events_missed: delays.unheard.len() + delays.out_of_order,
        events_within: last_of_99_in_100(delays.of_events),
        changes_within: last_of_99_in_100(delays.of_changes),
    })
}

impl Delays {
    fn note_events(&mut self, arena: &Arena, now: Time) {
        for event in &arena.events {
            self.unheard.push_back((now - (arena.world.now() - event.at), event.clone()));
        }
    }

    /// `since` is `None` outside the measured time.
    fn note_changes(&mut self, arena: &Arena, since: Option<Time>) -> Outcome<()> {
        for actor in arena.world.actors() {
            let revision = arena.world.revision(actor.id())?;
            if self.revisions.insert(actor.id(), revision) != Some(revision) {
                self.unseen.entry(actor.id()).or_default().push((since, actor.clone()));
            }
        }
        Ok(())
    }

    fn note_arrivals(&mut self, link: &mut Link) {
        for notice in link.notices.drain(..) {
            match notice {
                Notice::Event(event) => match self.unheard.pop_front() {
                    Some((at, next)) if next == event => self.of_events.push(link.now - at),
                    _ => self.out_of_order += 1,
                },
                Notice::Changed(id) | Notice::Gone(id) => {
                    let unseen = self.unseen.entry(id).or_default();
                    let shown = match link.client.actor(id) {
                        Ok(shown) => {
                            let newest = unseen.iter().rposition(|(_, then)| is_same(then, shown));
                            newest.map_or(0, |position| position + 1)
                        }
                        Err(_) => unseen.len(),
                    };
                    let starts = unseen.drain(..shown).filter_map(|(since, _)| since);
                    self.of_changes.extend(starts.map(|since| link.now - since));
                }
                _ => {}
            }
        }
    }
}

/// Whether the client shows the server's actor as it then was, but for the time since.
fn is_same(then: &Actor, shown: &Actor) -> bool {
    if then.now() > shown.now() || then.next_due() != shown.next_due() {
        return false;
    }
    // A replica's actor waits on the very moment at which the server's would change.
    let mut then = then.clone();
    then.advance(shown.now() - then.now() - Time::from_units(1), &mut Vec::new());
    let phases = |actor: &Actor| actor.abilities().iter().map(|it| it.phase()).collect::<Vec<_>>();
    let stacks =
        |actor: &Actor| actor.conditions().iter().map(|it| it.stacks()).collect::<Vec<_>>();
    let mut pools = then.stats().resources().zip(shown.stats().resources());
    (phases(&then), stacks(&then)) == (phases(shown), stacks(shown))
        && pools.all(|((_, a), (_, b))| (a.value - b.value).abs() < 1e-6)
}

fn last_of_99_in_100(mut delays: Vec<Time>) -> Time {
    delays.sort_unstable();
    delays.get(delays.len() * 99 / 100).copied().unwrap_or(Time::FOREVER)
}
