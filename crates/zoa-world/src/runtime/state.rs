//! What an actor keeps for its mechanics.

use zoa_stats::Time;

use super::carried::Carried;
use super::gear::Gear;
use super::orders::Orders;
use super::pools::Pools;
use super::trigger_memory::Memories;
use crate::{Actor, ActorRng, TeamId};

/// In parts, so that formulas can read one while a roll changes another.
#[derive(Debug, Default)]
pub(crate) struct State {
    pub(crate) standing: Standing,
    pub(crate) chances: Chances,
    pub(crate) orders: Orders,
}

zoa_stats::clone_reusing_buffers!(State { standing, chances, orders });

/// What formulas and other actors read.
#[derive(Debug)]
pub(crate) struct Standing {
    /// The team that the game gave it, which may be none. Until then it has its unit's.
    pub(crate) own_team: Option<Option<TeamId>>,
    pub(crate) carried: Carried,
    pub(crate) pools: Pools,
    /// Once it has worn anything.
    pub(crate) gear: Option<Box<Gear>>,
    /// Whether anything but a stat's value has changed since its formulas were worked out.
    pub(crate) is_stale: bool,
    /// That of its stats, at that time.
    pub(crate) revision: u64,
}

zoa_stats::clone_reusing_buffers!(Standing { own_team, carried, pools, gear, is_stale, revision });

/// That of an actor which has no [`State`].
pub(super) static NO_STANDING: Standing = Standing::new();

impl Standing {
    const fn new() -> Self {
        Self {
            own_team: None,
            carried: Carried::new(),
            pools: Pools::new(),
            gear: None,
            is_stale: false,
            revision: 0,
        }
    }
}

impl Default for Standing {
    fn default() -> Self {
        Self::new()
    }
}

/// What testing a trigger, or rolling, changes.
#[derive(Debug)]
pub(crate) struct Chances {
    /// Apart from the actor's first generator, so that adding a proc changes no other roll.
    pub(crate) rng: ActorRng,
    pub(crate) memories: Memories,
}

zoa_stats::clone_reusing_buffers!(Chances { rng, memories });

impl Default for Chances {
    fn default() -> Self {
        Self { rng: ActorRng::load([0; 4]), memories: Memories::default() }
    }
}

impl State {
    /// When it next has to look at a pool, or try an order.
    #[inline]
    pub(crate) fn due(&self) -> Time {
        self.standing.pools.next_look.min(self.orders.wakes)
    }
}

impl Actor {
    #[inline]
    pub(crate) fn state_mut(&mut self) -> &mut State {
        self.state.get_or_insert_default()
    }

    /// Call it after a change that raises no event and may leave every stat's value as it was.
    pub(crate) fn mark_formulas_stale(&mut self) {
        if let Some(state) = &mut self.state {
            state.standing.is_stale = true;
        }
    }

    /// Starts its generator, and with it the one of its mechanics.
    pub(crate) fn seed(&mut self, rng: ActorRng) {
        if self.rules.plans().is_some() {
            self.state_mut().chances.rng = rng.second_stream();
        }
        self.rng = rng;
    }
}
