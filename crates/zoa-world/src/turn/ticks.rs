//! The ticks of conditions that have been raised, and have yet to deal their damage and to restore.

use smallvec::SmallVec;
use zoa_conditions::{ConditionId, InstanceId, Tick};
use zoa_stats::ActorId;

use crate::runtime::giver_of;

/// What an actor needs of a tick to carry it out.
#[derive(Debug, Clone)]
pub(crate) struct WaitingTick {
    pub(crate) condition: ConditionId,
    pub(crate) instance: InstanceId,
    pub(crate) attacker: Option<ActorId>,
    /// The same, or the holder itself for what one of its abilities put on.
    pub(crate) giver: Option<ActorId>,
    pub(crate) damage: f64,
    /// 1, or less for a partial tick.
    pub(crate) part: f64,
    /// What multiplies its plain amounts.
    pub(crate) scale: f64,
    /// Whether it restores any of those.
    pub(crate) restores: bool,
    pub(crate) has_dealt_damage: bool,
}

/// A stack, so that what one tick's damage sets off is over before that tick restores.
#[derive(Debug, Default)]
pub(crate) struct WaitingTicks {
    stack: SmallVec<[WaitingTick; 1]>,
    /// How many have been put in their order. Those above have been raised since.
    ordered: usize,
}

impl WaitingTicks {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        holder: ActorId,
        condition: &ConditionId,
        instance: InstanceId,
        tick: &Tick,
    ) {
        self.stack.push(WaitingTick {
            condition: condition.clone(),
            instance,
            attacker: tick.source.actor(),
            giver: giver_of(&tick.source, holder),
            damage: tick.damage(),
            part: tick.part(),
            scale: tick.scale,
            restores: tick.restore().next().is_some(),
            has_dealt_damage: false,
        });
    }

    /// New ticks go before those that have waited, and among themselves in the order raised.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<WaitingTick> {
        if self.stack.len() > self.ordered + 1 {
            self.stack[self.ordered..].reverse();
        }
        self.ordered = self.stack.len().saturating_sub(1);
        self.stack.pop()
    }

    /// Lets the one that was just popped come again, to restore.
    pub(crate) fn wait_to_restore(&mut self, tick: &WaitingTick) {
        self.stack.push(WaitingTick { has_dealt_damage: true, ..tick.clone() });
        self.ordered = self.stack.len();
    }
}
