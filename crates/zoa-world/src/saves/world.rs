//! The save of a world.

use zoa_stats::{ActorId, IdMap, SourceId, Time, kind};

use super::encoding::{Kind, encoded};
use super::format_1;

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
#[derive(Debug, Clone, PartialEq)]
pub struct WorldSave(pub(crate) format_1::WorldSave);

encoded!(WorldSave, Kind { name: "the save of a world", magic: b"ZOAW", key: "actors" });
zoa_stats::checked_serde!(WorldSave);

impl WorldSave {
    /// The time on the world's clock.
    pub fn now(&self) -> Time {
        self.0.now
    }

    /// The same state on a clock that reads `now`. Each timer keeps the time that it has left.
    #[must_use]
    pub fn at(mut self, now: Time) -> Self {
        self.0.now = now;
        self
    }

    /// Its actors, in the order that they spawned.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = ActorId> + Clone {
        self.0.actors.iter().map(|(_, saved)| saved.public.id)
    }

    /// Gives actors names, in place of any that they had, by which a game or a scenario can find them
    /// after loading. The world itself takes no notice of them.
    #[must_use]
    pub fn with_names<N: Into<SourceId>>(
        mut self,
        names: impl IntoIterator<Item = (N, ActorId)>,
    ) -> Self {
        self.0.names = names.into_iter().collect();
        self
    }

    /// The names that its actors were given.
    pub fn names(&self) -> &IdMap<kind::Source, ActorId> {
        &self.0.names
    }
}
