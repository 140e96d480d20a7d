//! The save of a world.

use serde::{Deserialize, Serialize};
use zoa_stats::fault::Review;
use zoa_stats::saving::{Format, review_count};
use zoa_stats::{ActorId, IdMap, SourceId, Time, kind};

use super::SavedActor;
use super::encoding::{Kind, encoded};
use crate::world::place_of;

/// A world's whole state, generators included, by id. Reading one checks it, so loading cannot fail.
///
/// ```
/// use zoa_world::{Rules, Spawn, World, WorldSave};
///
/// let (rules, mut events) = (Rules::builder().stat("speed", 6.0).build()?, Vec::new());
/// let mut world = World::new(&rules, 7);
/// world.spawn(&Spawn::new(), &mut events)?;
///
/// let bytes = world.save().to_bytes();
/// let (loaded, report) = World::load(&rules, &WorldSave::from_bytes(bytes)?, &mut events);
/// assert!(loaded == world && report.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct WorldSave {
    pub(crate) format: Format,
    pub(crate) now: Time,
    pub(crate) seed: u64,
    pub(crate) names: IdMap<kind::Source, ActorId>,
    pub(crate) spawned: u64,
    /// How many different low halves its ids have had.
    pub(crate) places: u32,
    /// The ids that the next actors will get, last first.
    pub(crate) free: Vec<ActorId>,
    /// In the order of spawning, each with its place in that order.
    pub(crate) actors: Vec<(u64, SavedActor)>,
}

encoded!(WorldSave, Kind { name: "the save of a world", magic: b"ZOAW", key: "actors" });
zoa_stats::checked_serde!(WorldSave);

/// How many places may be neither taken nor free: those used up, and actors deleted by hand.
const MAX_UNLISTED: usize = 1000;

impl WorldSave {
    /// The time on the world's clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The same state on a clock that reads `now`. Each timer keeps the time that it has left.
    #[must_use]
    pub fn at(self, now: Time) -> Self {
        Self { now, ..self }
    }

    /// Its actors, in the order that they spawned.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = ActorId> + Clone {
        self.actors.iter().map(|(_, saved)| saved.public.id)
    }

    /// Gives actors names, in place of any that they had, by which a game or a scenario can find them
    /// after loading. The world itself takes no notice of them.
    #[must_use]
    pub fn with_names<N: Into<SourceId>>(
        self,
        names: impl IntoIterator<Item = (N, ActorId)>,
    ) -> Self {
        Self { names: names.into_iter().collect(), ..self }
    }

    /// The names that its actors were given.
    pub fn names(&self) -> &IdMap<kind::Source, ActorId> {
        &self.names
    }

    fn review(&self, review: &Review<'_>) {
        let (places, most) =
            (self.places as usize, self.actors.len() + self.free.len() + MAX_UNLISTED);
        review.key("places").require(
            places <= most,
            &format!("at most {most}"),
            self.places.into(),
        );
        review_count(self.spawned, &review.key("spawned"));

        let mut taken = vec![false; places.min(most)];
        let mut take = |at: &Review<'_>, id: ActorId| match taken.get_mut(place_of(id)) {
            Some(taken) if !*taken => *taken = true,
            Some(_) => at.error(format!("the place of {id} is listed twice")),
            None => at.error(format!("{id} lies outside `places`")),
        };
        let mut next = 0;
        review.each("actors", &self.actors, |at, (serial, saved)| {
            take(at, saved.public.id);
            if !(next..self.spawned).contains(serial) {
                at.error(format!(
                    "its number must be at least {next} and below `spawned`, not {serial}"
                ));
            }
            next = serial.saturating_add(1);
        });
        review.each("free", &self.free, |at, id| take(at, *id));
    }
}
