use std::fmt;

use zoa_world::abilities::AbilityId;
use zoa_world::conditions::ConditionId;
use zoa_world::{Name, TeamId};

use crate::FighterId;

/// Names one number of a run, and so one mean of a report. It displays as `expect` writes it, such
/// as `actors.mage.damage.fireball`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// Whether this team alone was left living.
    Wins(TeamId),
    /// Whether no team was left living, or several were.
    Draws,
    /// The seconds that it took, or with turns the rounds that were begun.
    Length,
    /// Something about an actor. With copies, it is their mean.
    Actor(FighterId, Measure),
}

/// What is measured of each actor. Damage counts what was absorbed, and leaves out the excess.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// What it dealt, over the run's length.
    Dps,
    /// Its damage to others.
    Dealt,
    /// All damage to it, its own included.
    Taken,
    /// The health that it gave to anyone, without excess or regeneration.
    Healed,
    /// Whether it was living at the end.
    Survives,
    /// Its damage to others by this ability or carrier.
    Damage(Name),
    /// The blows that this damage came in.
    Blows(Name),
    /// Those of them that were crits.
    Crits(Name),
    /// Its activations of this ability, finished or not.
    Uses(AbilityId),
    /// How often the triggers of this carrier ran for it.
    Triggers(Name),
    /// The share of the run for which this condition was in force on it.
    Uptime(ConditionId),
}

impl Figure {
    /// Whether it is a share, from 0 to 1.
    pub fn is_share(&self) -> bool {
        matches!(
            self,
            Self::Wins(_) | Self::Draws | Self::Actor(_, Measure::Survives | Measure::Uptime(_))
        )
    }
}

impl Measure {
    /// Its key, and the id that it is about if it has one.
    pub fn keys(&self) -> (&'static str, Option<&str>) {
        match self {
            Self::Dps => ("dps", None),
            Self::Dealt => ("dealt", None),
            Self::Taken => ("taken", None),
            Self::Healed => ("healed", None),
            Self::Survives => ("survives", None),
            Self::Damage(id) => ("damage", Some(id.as_str())),
            Self::Blows(id) => ("blows", Some(id.as_str())),
            Self::Crits(id) => ("crits", Some(id.as_str())),
            Self::Uses(id) => ("uses", Some(id.as_str())),
            Self::Triggers(id) => ("triggers", Some(id.as_str())),
            Self::Uptime(id) => ("uptime", Some(id.as_str())),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wins(team) => write!(f, "wins.{team}"),
            Self::Draws => f.write_str("draws"),
            Self::Length => f.write_str("length"),
            Self::Actor(name, measure) => match measure.keys() {
                (key, Some(id)) => write!(f, "actors.{name}.{key}.{id}"),
                (key, None) => write!(f, "actors.{name}.{key}"),
            },
        }
    }
}
