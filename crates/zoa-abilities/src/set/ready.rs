//! When a gate will open, if nothing else happens.

use zoa_conditions::{ConditionName, ConditionSet};
use zoa_stats::{AsId, Time};

use super::gate::{blockers, gives_way, target_conditions};
use super::{AbilitySet, AbilityView, Target};
use crate::host::{bill_total, time_of};
use crate::numbers::AbilityNumber;
use crate::{
    AbilityCategory, AbilityInstance, AbilityPhase, AbilityUser, CooldownFrom, Recharge, kind,
};

impl AbilitySet {
    /// When every wait of the gate is over: now, later or [`Time::FOREVER`]. Costs are awaited from
    /// the pools of the user's stats. The user's own last test is left out, and with no target so are
    /// the tests of one.
    #[doc(hidden)]
    pub fn ready_at(
        &self,
        ability: impl AsId<kind::Ability>,
        target: Target<'_>,
        user: &impl AbilityUser,
    ) -> Time {
        let Some(instance) = self.get(ability) else { return Time::FOREVER };
        let definition = instance.definition();
        if instance.is_toggled() {
            return self.now();
        }
        let own = user.conditions();
        let of_target = match target_conditions(definition, target, own) {
            Ok(conditions) => conditions,
            Err(_) if matches!(target, Target::None) => None,
            Err(_) => return Time::FOREVER,
        };
        let forecast = Forecast { among: self.view(), user };

        let mut wait = forecast.until_usable(instance);
        for cooldown in definition.shared_cooldowns.keys() {
            wait = wait.max(self.shared_cooldown_left(cooldown));
        }
        for other in self.iter() {
            if definition.lock.is_some()
                && other.definition().lock == definition.lock
                && !gives_way(other)
            {
                wait = wait.max(forecast.until_not_busy(other));
            }
        }
        wait = wait.max(until_free(&definition.blocking_conditions, own));
        if let Some(conditions) = of_target {
            wait = wait.max(until_free(&definition.target_blocking, conditions));
        }
        let ready = (self.now() + wait).max(forecast.affordable_at(instance));

        let wait = ready - self.now();
        let has_required = outlast(&definition.required_conditions, own, wait)
            && of_target.is_none_or(|it| outlast(&definition.target_required, it, wait));
        if has_required { ready } else { Time::FOREVER }
    }
}

struct Forecast<'a, U> {
    among: AbilityView<'a>,
    user: &'a U,
}

impl<U: AbilityUser> Forecast<'_, U> {
    /// Until it is Idle, with a charge.
    fn until_usable(&self, ability: &AbilityInstance) -> Time {
        let definition = ability.definition();
        if definition.is(AbilityCategory::Passive) {
            return Time::FOREVER;
        }
        let idle = self.until_idle(ability);
        if ability.charges_after_use() > 0 || definition.is(AbilityCategory::Toggle) {
            return idle;
        }
        let regen = self.time(AbilityNumber::ChargeRegenTime, ability);
        let regen = regen.at_rate(self.user.stats().scale(definition.cooldown_speed.as_ref()));
        match (ability.recharge_left(), definition.recharge) {
            (Some(left), _) => idle.max(left),
            (None, Recharge::Manual) => Time::FOREVER,
            (None, Recharge::Idle) => idle + regen,
            (None, Recharge::Always) => idle.max(ability.time_left() + regen),
        }
    }

    fn until_idle(&self, ability: &AbilityInstance) -> Time {
        if !ability.phase().is_busy() {
            return ability.time_left();
        }
        let definition = ability.definition();
        let busy = self.until_not_busy(ability);
        let mut cooldown = self.time(AbilityNumber::Cooldown, ability);
        if definition.cooldown_from == CooldownFrom::Fire {
            cooldown -= match ability.since_firing() {
                Some(since) => since + busy,
                None => busy - ability.time_left(),
            };
        }
        busy + cooldown.at_rate(self.user.stats().scale(definition.cooldown_speed.as_ref()))
    }

    fn until_not_busy(&self, ability: &AbilityInstance) -> Time {
        let recovery = || self.time(AbilityNumber::RecoveryTime, ability);
        match ability.phase() {
            AbilityPhase::Idle | AbilityPhase::Cooldown => Time::ZERO,
            AbilityPhase::Casting => {
                let speed = self.user.stats().scale(ability.definition().active_speed.as_ref());
                let active = self.time(AbilityNumber::ActiveDuration, ability).at_rate(speed);
                ability.time_left() + active + recovery()
            }
            AbilityPhase::Active => ability.time_left() + recovery(),
            AbilityPhase::Recovery => ability.time_left(),
        }
    }

    fn affordable_at(&self, ability: &AbilityInstance) -> Time {
        let stats = self.user.stats();
        let mut at = Time::ZERO;
        for bill in ability.definition().bills(false) {
            let need = bill_total(bill, ability, self.among, self.user);
            if self.user.has_resource(bill.resource(), need) {
                continue;
            }
            if !stats.resource(bill.resource()).is_some_and(|pool| pool.regen > 0.0) {
                return Time::FOREVER;
            }
            at = at.max(stats.pool_reaches(bill.resource(), need));
        }
        at
    }

    fn time(&self, number: AbilityNumber<'_>, ability: &AbilityInstance) -> Time {
        time_of(number, ability, self.among, self.user)
    }
}

fn until_free(names: &[ConditionName], conditions: &ConditionSet) -> Time {
    blockers(names, conditions).map(|it| it.time_to_last()).max().unwrap_or_default()
}

/// Whether each name has a condition that is still there after the wait.
fn outlast(names: &[ConditionName], conditions: &ConditionSet, wait: Time) -> bool {
    let lasts = |name| until_free(std::slice::from_ref(name), conditions) > wait;
    names.iter().all(lasts)
}
