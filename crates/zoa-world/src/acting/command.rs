//! The calls on an actor, as data.

use serde::{Deserialize, Serialize};
use zoa_abilities::{AbilityId, CancelCause};
use zoa_conditions::{Application, ConditionName};
use zoa_items::{Item, Place, Placement};
use zoa_progression::{Cascade, CurrencyId, LeftOver, NodeId, NodeRank, TrackId, TreeId};
use zoa_stats::{ActorId, Bounds, ModifierHandle, ResourceId, Source, StatId, StatModifier, Time};

#[cfg(doc)]
use crate::{Acting, Actor};
use crate::{Damage, DamageReport, Hit, SignalId, TeamId};

/// One call on an actor, as plain data: to record, replay or send.
///
/// [`Acting::perform`] makes the call, and [`Actor::check`] is its dry run. Any value is safe to
/// perform, since each call checks what it is given. But a command can do all that the game can,
/// so a [`Feed`](crate::Feed) takes from a client only [a player's](Self::is_players).
///
/// ```
/// use zoa_world::abilities::AbilityDefinition;
/// use zoa_world::{Command, Rules, Spawn, World};
///
/// let dash = AbilityDefinition::builder("dash").with_cooldown(3.0);
/// let rules = Rules::builder().ability(dash).build()?;
/// let (mut world, mut events) = (World::new(&rules, 7), Vec::new());
/// let hero = world.spawn(&Spawn::new().with_ability("dash"), &mut events)?;
///
/// let command: Command = serde_json::from_str(r#"{ "activate": { "ability": "dash" } }"#)?;
/// world.act(hero, &mut events).perform(&command)?;
///
/// let again = world.actor(hero)?.check(&command, &world);
/// assert_eq!(again.map_err(|why| why.reason()), Err("cooldown"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// [`activate`](Acting::activate), or with a target [`activate_on`](Acting::activate_on).
    Activate {
        /// Which.
        ability: AbilityId,
        /// On whom.
        target: Option<ActorId>,
    },
    /// [`release`](Acting::release).
    Release(AbilityId),
    /// [`cancel`](Acting::cancel).
    Cancel {
        /// Which.
        ability: AbilityId,
        /// Why.
        cause: CancelCause,
    },
    /// [`interrupt`](Acting::interrupt).
    Interrupt(CancelCause),
    /// [`reduce_cooldown`](Acting::reduce_cooldown).
    ReduceCooldown {
        /// Which.
        ability: AbilityId,
        /// How much time comes off.
        by: Time,
    },
    /// [`reset_cooldown`](Acting::reset_cooldown).
    ResetCooldown(AbilityId),
    /// [`grant`](Acting::grant), or with a rank [`grant_rank`](Acting::grant_rank).
    Grant {
        /// Which.
        ability: AbilityId,
        /// What holds it.
        source: Source,
        /// The rank that this source gives.
        rank: Option<u32>,
    },
    /// [`revoke`](Acting::revoke).
    Revoke {
        /// Which.
        ability: AbilityId,
        /// What lets go of it.
        source: Source,
    },
    /// [`apply`](Acting::apply).
    Apply(Application),
    /// [`dispel`](Acting::dispel).
    Dispel {
        /// An id, a tag or the parent of a tag.
        name: ConditionName,
        /// The most instances that go.
        limit: Option<usize>,
    },
    /// [`remove_stacks`](Acting::remove_stacks).
    RemoveStacks {
        /// An id, a tag or the parent of a tag.
        name: ConditionName,
        /// How many.
        stacks: u32,
    },
    /// [`add_modifier`](Acting::add_modifier).
    AddModifier(StatModifier),
    /// [`remove_modifier`](Acting::remove_modifier).
    RemoveModifier(ModifierHandle),
    /// [`remove_source`](Acting::remove_source).
    RemoveSource(Source),
    /// [`set_base`](Acting::set_base).
    SetBase {
        /// Which.
        stat: StatId,
        /// Its new base.
        base: f64,
    },
    /// [`set_bounds`](Acting::set_bounds).
    SetBounds {
        /// Which.
        stat: StatId,
        /// Its own bounds from now on.
        bounds: Bounds,
    },
    /// [`restore`](Acting::restore).
    Restore {
        /// Which.
        resource: ResourceId,
        /// How much. A negative amount takes.
        amount: f64,
    },
    /// [`spend`](Acting::spend).
    Spend {
        /// Which.
        resource: ResourceId,
        /// How much.
        amount: f64,
    },
    /// [`damage`](Acting::damage).
    Damage(Damage),
    /// [`receive`](Acting::receive).
    Receive(Box<Hit>),
    /// [`gain_xp`](Acting::gain_xp).
    GainXp {
        /// Which.
        track: TrackId,
        /// How much experience.
        amount: f64,
    },
    /// [`set_xp`](Acting::set_xp).
    SetXp {
        /// Which.
        track: TrackId,
        /// All its experience from now on.
        total: u64,
    },
    /// [`give_points`](Acting::give_points).
    GivePoints {
        /// Which.
        currency: CurrencyId,
        /// How many. A negative amount takes.
        amount: i64,
    },
    /// [`buy`](Acting::buy).
    Buy(NodeId),
    /// [`refund`](Acting::refund).
    Refund {
        /// Which.
        node: NodeId,
        /// Whether the ranks that need it go too.
        cascade: Cascade,
    },
    /// [`respec`](Acting::respec).
    Respec {
        /// Which.
        tree: TreeId,
        /// Whether the ranks of other trees that need it go too.
        cascade: Cascade,
    },
    /// [`queue`](Acting::queue).
    Queue {
        /// Which.
        ability: AbilityId,
        /// On whom.
        target: Option<ActorId>,
        /// How long it waits for the gate.
        within: Time,
    },
    /// [`repeat`](Acting::repeat).
    Repeat {
        /// Which.
        ability: AbilityId,
        /// On whom.
        target: Option<ActorId>,
    },
    /// [`stop`](Acting::stop).
    Stop(AbilityId),
    /// [`signal`](Acting::signal).
    Signal {
        /// Which.
        name: SignalId,
        /// The number that goes with it.
        value: f64,
    },
    /// [`join_team`](Acting::join_team), or with none [`leave_team`](Acting::leave_team).
    SetTeam(Option<TeamId>),
    /// [`equip_in`](Acting::equip_in). It holds the whole item, so a server makes this from its own bag.
    Equip {
        /// Which.
        item: Item,
        /// Where.
        #[serde(default)]
        placement: Placement,
    },
    /// [`unequip`](Acting::unequip).
    Unequip(Place),
}

/// What the call of a [`Command`] has returned.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// The call returns nothing, or found nothing to do.
    Done,
    /// How many abilities were interrupted, instances dispelled or stacks removed.
    Count(usize),
    /// The handle of the modifier that was added.
    Added(ModifierHandle),
    /// The modifier that was removed.
    Removed(StatModifier),
    /// By how much the pool really changed.
    Restored(f64),
    /// What became of a blow that got past armour.
    Damaged(DamageReport),
    /// The ranks that a lower level could not keep.
    LeftOver(Vec<LeftOver>),
    /// The ranks that were given back, newest first.
    Refunded(Vec<NodeRank>),
    /// The items that were taken off or displaced, which are the game's again.
    TakenOff(Vec<Item>),
}
