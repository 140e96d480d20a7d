//! Orders: uses of an ability that wait for the exact moment that its gate opens.

use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityId, AbilityRefusal, Target};
use zoa_conditions::ConditionSet;
use zoa_stats::{ActorId, AsId, Time};

use crate::turn::Turn;
use crate::{Actor, ActorLookup};

/// An ability and a target, which an actor uses as soon as it can.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// What to use.
    pub ability: AbilityId,
    /// On whom.
    pub target: Option<ActorId>,
    /// Whether it is for one use, or stands.
    pub kind: OrderKind,
    /// It uses its ability at most once a millisecond, and so not before this.
    pub(crate) rests: Time,
    /// When to try it again, if nothing happens first.
    pub(crate) wakes: Time,
}

/// How long an [`Order`] stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrderKind {
    /// For one use, until this moment.
    Queued {
        /// It is still tried then.
        until: Time,
    },
    /// Until it is stopped.
    Repeating,
}

impl Order {
    pub(crate) fn new(ability: AbilityId, target: Option<ActorId>, kind: OrderKind) -> Self {
        Self { ability, target, kind, rests: Time::ZERO, wakes: Time::FOREVER }
    }

    fn is_queued(&self) -> bool {
        self.kind != OrderKind::Repeating
    }
}

#[derive(Debug)]
pub(crate) struct Orders {
    /// In the order that they are tried: the queued one, and then the others, oldest first.
    pub(crate) list: Vec<Order>,
    /// The first of theirs.
    pub(crate) wakes: Time,
    should_try: bool,
}

zoa_stats::clone_reusing_buffers!(Orders { list, wakes, should_try });

impl Default for Orders {
    fn default() -> Self {
        Self { list: Vec::new(), wakes: Time::FOREVER, should_try: false }
    }
}

impl Orders {
    /// It takes the place of the queued order, or of the repeating one for its ability.
    pub(crate) fn give(&mut self, mut order: Order) {
        let is_replaced = |old: &&mut Order| match order.kind {
            OrderKind::Queued { .. } => old.is_queued(),
            OrderKind::Repeating => !old.is_queued() && old.ability == order.ability,
        };
        match self.list.iter_mut().find(is_replaced) {
            Some(old) => {
                order.rests = old.rests;
                *old = order;
            }
            None if order.is_queued() => self.list.insert(0, order),
            None => self.list.push(order),
        }
    }

    pub(crate) fn stop(&mut self, ability: impl AsId<Ability>) {
        self.list.retain(|order| order.ability != ability.as_id());
        self.reschedule();
    }

    pub(crate) fn reschedule(&mut self) {
        self.wakes = self.list.iter().map(|order| order.wakes).min().unwrap_or(Time::FOREVER);
    }
}

enum Outcome {
    Used,
    Ended,
    Waits { is_short: bool },
}

impl Actor {
    /// Its orders, as it tries them: the queued one, and then the repeating ones, oldest first.
    pub fn orders(&self) -> &[Order] {
        self.state.as_ref().map_or(&[], |state| &state.orders.list)
    }

    /// When it could use an ability if nothing else happened: now, later, or `None` for never.
    ///
    /// It waits for phases, charges, shared cooldowns, locks, blocking conditions and regenerating
    /// pools, and leaves a target out of it. An `if` counts as it stands now.
    pub fn ready_at(&self, ability: impl AsId<Ability>) -> Option<Time> {
        self.gate_opens(ability, None, &())
    }

    /// The same, for a use on this target.
    pub fn ready_at_on(&self, ability: impl AsId<Ability>, target: &Actor) -> Option<Time> {
        self.gate_opens(ability, Some(target.id()), target)
    }

    /// The same, with the others in sight of the ability's `if`.
    #[doc(hidden)]
    pub fn gate_opens(
        &self,
        ability: impl AsId<Ability>,
        target: Option<ActorId>,
        others: &dyn ActorLookup,
    ) -> Option<Time> {
        let instance = self.ability(&ability)?;
        let is_aimed = target.is_some() || !instance.definition().needs_target;
        if let Some(plans) = self.rules.plans().filter(|_| is_aimed && !instance.is_toggled()) {
            self.sight(others, plans).check_use(instance, target).ok()?;
        }
        let target = target.map_or(Target::None, |id| self.find_target(id, others));
        self.abilities.ready_at(ability, target, self).finite()
    }

    /// Notes that it has had an action. Says whether that newly calls for trying its orders.
    #[inline]
    pub(crate) fn note_action(&mut self) -> bool {
        let Some(state) = &mut self.state else { return false };
        let orders = &mut state.orders;
        !orders.list.is_empty() && !std::mem::replace(&mut orders.should_try, true)
    }

    #[inline]
    pub(crate) fn should_try_orders(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.orders.should_try)
    }

    /// Tries each order once. Says whether any was used, which is an action.
    pub(crate) fn try_orders(&mut self, turn: &mut Turn<'_>) -> bool {
        let now = self.now();
        // Nothing that an order sets off can give or stop one.
        let mut list = std::mem::take(&mut self.state_mut().orders.list);
        let mut has_acted = false;
        list.retain_mut(|order| {
            let outcome = self.try_order(order, turn);
            has_acted |= matches!(outcome, Outcome::Used);
            let is_short = match (outcome, order.kind) {
                (Outcome::Ended, _) | (Outcome::Used, OrderKind::Queued { .. }) => return false,
                (Outcome::Waits { .. }, OrderKind::Queued { until }) if until <= now => {
                    return false;
                }
                (Outcome::Waits { is_short }, _) => is_short,
                (Outcome::Used, OrderKind::Repeating) => {
                    order.rests = now + Time::MILLISECOND;
                    false
                }
            };
            order.wakes = self.next_try(order, is_short);
            true
        });
        let orders = &mut self.state_mut().orders;
        orders.list = list;
        orders.should_try = false;
        orders.reschedule();
        has_acted
    }

    fn try_order(&mut self, order: &Order, turn: &mut Turn<'_>) -> Outcome {
        let Some(instance) = self.ability(&order.ability) else { return Outcome::Ended };
        let others = turn.others;
        if order.target.is_some_and(|id| id != self.id() && others.is_despawned(id)) {
            return Outcome::Ended;
        }
        if !order.is_queued() && (instance.is_toggled() || order.rests > self.now()) {
            return Outcome::Waits { is_short: false };
        }
        // An actor that stands alone may not see its target just now, and the game delivers the hit.
        let unseen;
        let target = match order.target.map_or(Target::None, |id| self.find_target(id, others)) {
            Target::Gone => {
                unseen = ConditionSet::new(self.rules.conditions());
                Target::Other(&unseen)
            }
            seen => seen,
        };
        match self.use_ability(&order.ability, order.target, target, turn) {
            Ok(()) => {
                self.follow_up(turn);
                Outcome::Used
            }
            Err(
                AbilityRefusal::Passive
                | AbilityRefusal::NoTarget
                | AbilityRefusal::TargetBlocked { .. }
                | AbilityRefusal::TargetMissing { .. },
            ) => Outcome::Ended,
            Err(refusal) => {
                Outcome::Waits { is_short: matches!(refusal, AbilityRefusal::Cost { .. }) }
            }
        }
    }

    fn next_try(&self, order: &Order, is_short: bool) -> Time {
        let now = self.now();
        let mut ready =
            self.abilities.ready_at(&order.ability, Target::None, self).max(order.rests);
        if is_short && (order.wakes <= now || ready <= now) {
            // Its cost has risen since it was to be met, and might keep doing so in ever smaller steps.
            ready = ready.max(now + Time::MILLISECOND);
        }
        // With no wait left, only its `if` or a toggle holds it back, until the next action.
        let ready = if ready > now { ready } else { Time::FOREVER };
        match order.kind {
            OrderKind::Queued { until } => ready.min(until),
            OrderKind::Repeating => ready,
        }
    }
}
