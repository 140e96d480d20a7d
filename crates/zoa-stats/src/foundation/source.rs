use std::fmt;
use std::sync::Arc;

use crate::SourceId;

/// Identifies an actor, so that what it did can be traced back to it.
///
/// A world hands these out. With an ECS, use the entity's bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ActorId(pub u64);

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "actor {}", self.0)
    }
}

/// What gave a modifier, a condition or an ability, so that it can be taken back and explained.
///
/// A string is a [`Game`](Self::Game) source. Sources of different kinds never match, so a shrine
/// called `guard` cannot take away what the ability `guard` gave.
// Binary saves number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Source {
    /// Anything that the game names itself: a shrine, a zone, a difficulty.
    Game(SourceId),
    /// An ability of the holder.
    Ability(SourceId),
    /// A condition on the holder.
    Condition(SourceId),
    /// A resource of the holder that ran out.
    Resource(SourceId),
    /// The levels of a track of the holder.
    Track(SourceId),
    /// The reward of one level of a track.
    Level(SourceId, u32),
    /// A node of a tree that the holder has bought.
    Node(SourceId),
    /// An actor, such as an attacker.
    Actor(ActorId),
    /// A rule of `always`, which is in force on every actor.
    Always(SourceId),
    /// An item that the holder wears.
    Item(SourceId),
    /// An affix of such an item. It is behind a pointer, so that no other source grows.
    Affix(Arc<AffixSource>),
    /// The bonus of a set, for wearing so many of its items.
    Set(SourceId, u32),
}

/// An affix, and the item that has it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AffixSource {
    /// The item's id.
    pub item: SourceId,
    /// The affix's id.
    pub affix: SourceId,
}

impl Source {
    /// The source of whatever does not name one.
    pub const GAME: Self = Self::Game(SourceId::from_static("game"));

    /// Whether it is a track, a level or a node, whose gifts only progression takes back.
    #[doc(hidden)]
    pub fn is_earned(&self) -> bool {
        matches!(self, Self::Track(_) | Self::Level(..) | Self::Node(_))
    }

    /// Whether it is an item, an affix or a set's bonus, whose gifts last while that is worn.
    #[doc(hidden)]
    pub fn is_worn(&self) -> bool {
        matches!(self, Self::Item(_) | Self::Affix(_) | Self::Set(..))
    }

    /// Whether abilities come and go with it, and by no call of the game.
    #[doc(hidden)]
    pub fn is_managed(&self) -> bool {
        self.is_earned() || self.is_worn() || matches!(self, Self::Condition(_))
    }

    /// Gives it another id, if it is an actor.
    pub fn map_actor(&mut self, new_id: impl FnOnce(ActorId) -> ActorId) {
        if let Self::Actor(actor) = self {
            *actor = new_id(*actor);
        }
    }

    /// What a combat log calls it, with the name that the game has for an actor.
    #[doc(hidden)]
    pub fn describe<N: fmt::Display>(&self, name_of: impl FnOnce(ActorId) -> N) -> String {
        match self {
            Self::Actor(actor) => name_of(*actor).to_string(),
            Self::Ability(id) | Self::Condition(id) => id.to_string(),
            Self::Resource(id) => format!("empty {id}"),
            other => other.to_string(),
        }
    }

    /// The actor, if it is one.
    #[inline]
    pub fn actor(&self) -> Option<ActorId> {
        match self {
            Self::Actor(actor) => Some(*actor),
            _ => None,
        }
    }
}

impl Default for Source {
    fn default() -> Self {
        Self::GAME
    }
}

impl From<&str> for Source {
    fn from(name: &str) -> Self {
        Self::Game(name.into())
    }
}

impl From<String> for Source {
    fn from(name: String) -> Self {
        Self::Game(name.into())
    }
}

impl From<SourceId> for Source {
    fn from(id: SourceId) -> Self {
        Self::Game(id)
    }
}

impl From<ActorId> for Source {
    fn from(actor: ActorId) -> Self {
        Self::Actor(actor)
    }
}

impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(id) => write!(f, "{id}"),
            Self::Ability(id) => write!(f, "ability {id}"),
            Self::Condition(id) => write!(f, "condition {id}"),
            Self::Resource(id) => write!(f, "resource {id}"),
            Self::Track(id) => write!(f, "levels of {id}"),
            Self::Level(id, level) => write!(f, "{id} level {level}"),
            Self::Node(id) => write!(f, "node {id}"),
            Self::Actor(actor) => write!(f, "{actor}"),
            Self::Always(id) => write!(f, "always {id}"),
            Self::Item(id) => write!(f, "item {id}"),
            Self::Affix(source) => write!(f, "affix {} of item {}", source.affix, source.item),
            Self::Set(id, 1) => write!(f, "set {id} (1 piece)"),
            Self::Set(id, pieces) => write!(f, "set {id} ({pieces} pieces)"),
        }
    }
}
