mod words;

use serde::{Deserialize, Serialize};
use zoa_abilities::{AbilityEventKind, AbilityId};
use zoa_conditions::{ConditionEventKind, ConditionId, InstanceId};
use zoa_items::{ItemId, Place};
use zoa_progression::ProgressionEvent;
use zoa_stats::{ActorId, ResourceId, Time};

use crate::mechanics::{CarrierId, On};
use crate::{Cause, DamageReport, Hit, SignalId, Why};

/// Something that happened to an actor. It is plain data, to store or send, and displays as a line
/// of a combat log.
///
/// ```
/// use zoa_world::stats::Resource;
/// use zoa_world::{Rules, Spawn, World};
///
/// let rules = Rules::builder().resource("health", Resource::new(100.0)).build()?;
/// let (mut world, mut events) = (World::new(&rules, 7), Vec::new());
/// let hero = world.spawn(&Spawn::new(), &mut events)?;
/// world.act(hero, &mut events).damage(12.5)?;
///
/// assert_eq!(events[0].to_string(), "at 0 s, actor 0 takes 12.5 damage");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// Exactly when, on that actor's clock.
    pub at: Time,
    /// To whom.
    pub actor: ActorId,
    /// What happened.
    pub kind: EventKind,
}

impl Event {
    /// The hit that it hands to the game, if it is [`EventKind::Hit`].
    pub fn hit(&self) -> Option<&Hit> {
        if let EventKind::Hit(hit) = &self.kind { Some(hit) } else { None }
    }
}

/// What happened in an [`Event`].
// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// Something happened to one of its abilities.
    Ability(AbilityId, AbilityEventKind),
    /// Something happened to an instance of one of its conditions.
    Condition(ConditionId, InstanceId, ConditionEventKind),
    /// It gained or lost a level or a rank of a node.
    Progression(ProgressionEvent),
    /// It took damage, even if all of that was absorbed.
    Damaged(DamageReport),
    /// A hit, a tick or the game changed a resource, other than by damage or a cost.
    Restored {
        /// Which.
        resource: ResourceId,
        /// By how much it really changed. Negative if it was taken.
        amount: f64,
        /// What did it.
        cause: Cause,
    },
    /// A resource fell to 0 from above.
    Emptied(ResourceId),
    /// It made a hit that is the game's to deliver: a manual one or, outside a
    /// [`World`](crate::World), any that is aimed at someone else.
    Hit(Box<Hit>),
    /// A trigger of its has passed its filters, and runs.
    #[non_exhaustive]
    Triggered {
        /// Whose trigger.
        carrier: CarrierId,
        /// What it heard.
        on: On,
    },
    /// That trigger has stopped a hit, a condition or a death.
    #[non_exhaustive]
    Prevented {
        /// Whose trigger.
        carrier: CarrierId,
        /// `incoming`, `gaining` or `dying`.
        on: On,
    },
    /// An effect, or the game, has sent it a signal.
    #[non_exhaustive]
    Signalled {
        /// Which.
        name: SignalId,
        /// The number that goes with it.
        value: f64,
        /// Who sent it, unless the game did.
        from: Option<ActorId>,
    },
    /// One first cause has gone too deep or made too much, and the rest of it is dropped. That is a
    /// fault in the content.
    #[non_exhaustive]
    Runaway {
        /// The carrier of the trigger that was dropped, or the ability that was to be cast.
        carrier: CarrierId,
        /// What that trigger hears.
        on: Option<On>,
    },
    /// Only under rules that are [`explaining`](crate::Rules::explaining).
    Why(Box<Why>),
    /// Under rules that are [`simulating`](crate::Rules::simulating): who gave the `Restored` before it.
    #[doc(hidden)]
    Credited {
        giver: ActorId,
        /// The health that this gave, if any.
        healed: f64,
    },
    /// It has put an item on.
    #[non_exhaustive]
    Equipped {
        /// The id of its definition.
        item: ItemId,
        /// Where.
        place: Place,
    },
    /// An item has come off it: by the game's call, to make way for another, or after a patch.
    #[non_exhaustive]
    Unequipped {
        /// The id of its definition.
        item: ItemId,
        /// From where.
        place: Place,
    },
}

impl EventKind {
    /// Its name, as scenarios write it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ability(_, kind) => kind.name(),
            Self::Condition(_, _, kind) => kind.name(),
            Self::Progression(event) => event.name(),
            Self::Damaged(_) => "damaged",
            Self::Restored { .. } => "restored",
            Self::Emptied(_) => "emptied",
            Self::Hit(_) => "hit",
            Self::Triggered { .. } => "triggered",
            Self::Prevented { .. } => "prevented",
            Self::Signalled { .. } => "signalled",
            Self::Runaway { .. } => "runaway",
            Self::Why(_) => "why",
            Self::Credited { .. } => "credited",
            Self::Equipped { .. } => "equipped",
            Self::Unequipped { .. } => "unequipped",
        }
    }

    /// Who dealt the damage, gave the condition or sent the signal, or whom the hit is for.
    pub fn other_actor(&self) -> Option<ActorId> {
        use ConditionEventKind::{Applied, Reapplied, Ticked};
        match self {
            Self::Damaged(report) => report.raw.attacker,
            Self::Condition(.., Applied { source, .. } | Reapplied { source, .. }) => {
                source.actor()
            }
            Self::Condition(.., Ticked(tick)) => tick.source.actor(),
            Self::Hit(hit) => hit.target,
            Self::Signalled { from, .. } => *from,
            _ => None,
        }
    }

    /// The id of the ability, condition, resource, track, node, item, carrier or signal that it is about.
    pub fn id(&self) -> &str {
        match self {
            Self::Ability(id, _) => id.as_str(),
            Self::Condition(id, ..) => id.as_str(),
            Self::Progression(event) => event.id(),
            Self::Damaged(_) => "health",
            Self::Restored { resource, .. } | Self::Emptied(resource) => resource.as_str(),
            Self::Hit(hit) => hit.ability.as_str(),
            Self::Triggered { carrier, .. }
            | Self::Prevented { carrier, .. }
            | Self::Runaway { carrier, .. } => carrier.as_str(),
            Self::Signalled { name, .. } => name.as_str(),
            Self::Equipped { item, .. } | Self::Unequipped { item, .. } => item.as_str(),
            Self::Credited { .. } => "",
            Self::Why(why) => match &**why {
                Why::Blow(_) => "health",
                Why::Passed { carrier, .. } => carrier.as_str(),
            },
        }
    }
}
