//! Whether an ability may be used, and using it.

use zoa_conditions::{ConditionId, ConditionInstance, ConditionName, ConditionSet};
use zoa_stats::{AsId, Time};

use super::AbilitySet;
use crate::host::{check_costs, time_of};
use crate::numbers::{AbilityNumber, LeftToUser};
use crate::{
    AbilityCancelPolicy, AbilityDefinition, AbilityHost, AbilityInstance, AbilityPhase,
    AbilityRefusal, AbilityUser, CancelCause, kind,
};

/// Whom an ability is aimed at, as far as the gate needs to know.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Target<'a> {
    /// Nobody.
    None,
    /// Its own user.
    User,
    /// Someone with these conditions.
    Other(&'a ConditionSet),
    /// Someone who is no longer there.
    Gone,
}

impl AbilitySet {
    /// The dry run of [`activate`](Self::activate): what greys a button out.
    ///
    /// # Errors
    /// The first reason that applies, in the order of [`AbilityRefusal`].
    pub fn check_activate(
        &self,
        ability: impl AsId<kind::Ability>,
        target: Target<'_>,
        user: &impl AbilityUser,
    ) -> Result<(), AbilityRefusal> {
        self.gate(self.find(ability)?, target, user)
    }

    /// Uses an ability, or turns a toggle off.
    ///
    /// # Errors
    /// As [`check_activate`](Self::check_activate).
    #[inline]
    pub fn activate(
        &mut self,
        ability: impl AsId<kind::Ability>,
        target: Target<'_>,
        host: &mut impl AbilityHost,
    ) -> Result<(), AbilityRefusal> {
        let index = self.find(ability)?;
        self.gate(index, target, host)?;
        if self.slots[index].instance.is_toggled() {
            self.change(index, host, |it, context| it.end_phase(context));
            return Ok(());
        }
        host.begin_use(&self.slots[index].instance);
        let affects_others = !self.slots[index].instance.definition().shared_cooldowns.is_empty()
            || self.may_cancel(CancelCause::OtherAbility);
        self.change(index, host, |it, context| {
            it.begin(context);
            if !affects_others {
                it.proceed(context);
            }
        });
        if affects_others {
            self.affect_others(index, host);
            self.change(index, host, |it, context| it.proceed(context));
        }
        Ok(())
    }

    /// Starts the shared cooldowns of an ability that has begun, and cancels those that give way to it.
    fn affect_others(&mut self, index: usize, host: &mut impl AbilityHost) {
        let instance = &self.slots[index].instance;
        for cooldown in instance.definition().shared_cooldowns.keys() {
            let lasts =
                time_of(AbilityNumber::SharedCooldown(cooldown), instance, self.view(), host);
            self.shared_cooldowns.insert(cooldown, self.clock.now() + lasts);
        }
        // It is still Idle itself, so it is not among them.
        self.cancel_where(CancelCause::OtherAbility, host, |_| true);
    }

    /// Cancels the first ability that a blocking condition breaks, and says whether there was one.
    /// Call it after each change to the user's conditions, until it says no.
    #[inline]
    pub fn cancel_blocked(&mut self, host: &mut impl AbilityHost) -> bool {
        self.may_cancel(CancelCause::Blocked) && self.cancel_first_blocked(host)
    }

    fn cancel_first_blocked(&mut self, host: &mut impl AbilityHost) -> bool {
        let is_broken = |it: &AbilityInstance| {
            let definition = it.definition();
            let by_others =
                |condition: &ConditionInstance<'_>| condition.sources() != [definition.source()];
            definition.cancel.contains(AbilityCancelPolicy::ON_BLOCKED)
                && matches!(it.phase(), AbilityPhase::Casting | AbilityPhase::Active)
                && blockers(&definition.blocking_conditions, host.conditions())
                    .any(|it| by_others(&it))
        };
        let broken = self
            .marks
            .iter()
            .zip(&self.slots)
            .position(|(mark, slot)| mark.is_busy && is_broken(&slot.instance));
        broken.is_some_and(|index| {
            self.change(index, host, |it, context| it.cancel_with(CancelCause::Blocked, context))
                .is_ok()
        })
    }

    #[inline]
    fn gate(
        &self,
        index: usize,
        target: Target<'_>,
        user: &impl AbilityUser,
    ) -> Result<(), AbilityRefusal> {
        let instance = self.instance_at(index);
        let definition = instance.definition();
        instance.check_activate()?;
        if instance.is_toggled() {
            return Ok(());
        }
        for cooldown in definition.shared_cooldowns.keys() {
            let time_left = self.shared_cooldown_left(cooldown);
            if time_left > Time::ZERO {
                return Err(AbilityRefusal::SharedCooldown {
                    cooldown: cooldown.clone(),
                    time_left,
                });
            }
        }
        if let Some(holder) = self.lock_holder(definition) {
            return Err(AbilityRefusal::Locked { by: holder.id().clone() });
        }
        if let Some(by) = blocker(&definition.blocking_conditions, user.conditions()) {
            return Err(AbilityRefusal::Blocked { by });
        }
        if let Some(required) = missing(&definition.required_conditions, user.conditions()) {
            return Err(AbilityRefusal::Missing { required });
        }
        check_target(definition, target, user.conditions())?;
        if definition.leaves(LeftToUser::GATE) {
            user.check_use(instance, self.view())?;
        }
        check_costs(instance, false, self.view(), user)
    }

    #[inline]
    fn lock_holder(&self, definition: &AbilityDefinition) -> Option<&AbilityInstance> {
        let lock = definition.lock.as_ref().filter(|_| self.busy > 0)?;
        self.iter().find(|other| {
            other.phase().is_busy()
                && other.definition().lock.as_ref() == Some(lock)
                && !gives_way(other)
        })
    }
}

/// Whether using another ability cancels it, so that it never holds its lock against one.
pub(super) fn gives_way(ability: &AbilityInstance) -> bool {
    ability.definition().cancel.contains(AbilityCancelPolicy::ON_OTHER_ABILITY)
}

/// The conditions of the target, or `None` if there is none and none is needed.
#[inline]
pub(super) fn target_conditions<'a>(
    definition: &AbilityDefinition,
    target: Target<'a>,
    own: &'a ConditionSet,
) -> Result<Option<&'a ConditionSet>, AbilityRefusal> {
    let is_tested =
        !definition.target_required.is_empty() || !definition.target_blocking.is_empty();
    match target {
        Target::None if !is_tested && !definition.needs_target => Ok(None),
        Target::None | Target::Gone => Err(AbilityRefusal::NoTarget),
        Target::User => Ok(Some(own)),
        Target::Other(conditions) => Ok(Some(conditions)),
    }
}

#[inline]
fn check_target(
    definition: &AbilityDefinition,
    target: Target<'_>,
    own: &ConditionSet,
) -> Result<(), AbilityRefusal> {
    let Some(conditions) = target_conditions(definition, target, own)? else { return Ok(()) };
    if let Some(by) = blocker(&definition.target_blocking, conditions) {
        return Err(AbilityRefusal::TargetBlocked { by });
    }
    match missing(&definition.target_required, conditions) {
        Some(required) => Err(AbilityRefusal::TargetMissing { required }),
        None => Ok(()),
    }
}

pub(super) fn blockers<'a>(
    names: &'a [ConditionName],
    conditions: &'a ConditionSet,
) -> impl Iterator<Item = ConditionInstance<'a>> {
    names
        .iter()
        .flat_map(|name| conditions.iter().filter(move |it| it.is_in_force() && it.matches(name)))
}

#[inline]
fn blocker(names: &[ConditionName], conditions: &ConditionSet) -> Option<ConditionId> {
    let name = names.iter().find(|name| conditions.has(name))?;
    blockers(std::slice::from_ref(name), conditions).next().map(|it| it.condition().clone())
}

#[inline]
fn missing(names: &[ConditionName], conditions: &ConditionSet) -> Option<ConditionName> {
    names.iter().find(|name| !conditions.has(name)).cloned()
}
