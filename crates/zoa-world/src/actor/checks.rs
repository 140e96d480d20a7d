//! The dry runs. Each shares its code with the call of the same name on [`Acting`](crate::Acting).

use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityInstance, AbilityRefusal, CancelCause, Target};
use zoa_conditions::{Application, ConditionRefusal};
use zoa_stats::kind::{Resource, Stat};
use zoa_stats::{ActorId, AsId, Bounds, Change, Source, StatError, StatModifier};

use super::host::AtGate;
use super::{Actor, ActorLookup};
use crate::runtime::{DryRun, Parcel};
use crate::{Damage, HEALTH, Hit, Refusal};

impl Actor {
    /// The dry run of [`activate`](crate::Acting::activate): what greys a button out.
    ///
    /// # Errors
    /// The first reason that applies, in the order of [`AbilityRefusal`].
    pub fn check_activate(&self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.check_gate(ability, None, &())
    }

    /// The dry run of [`activate_on`](crate::Acting::activate_on).
    ///
    /// # Errors
    /// The first reason that applies, in the order of [`AbilityRefusal`].
    pub fn check_activate_on(
        &self,
        ability: impl AsId<Ability>,
        target: &Actor,
    ) -> Result<(), Refusal> {
        let user = AtGate { actor: self, target: Some(target.id()), others: target };
        let verdict =
            self.abilities.check_activate(&ability, Target::Other(target.conditions()), &user);
        self.name_refusal(ability, verdict)
    }

    /// The dry run of [`release`](crate::Acting::release).
    ///
    /// # Errors
    /// Unless it is a charged ability that is Casting.
    pub fn check_release(&self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.check_granted(ability, AbilityInstance::check_release)
    }

    /// The dry run of [`cancel`](crate::Acting::cancel).
    ///
    /// # Errors
    /// Unless its policy allows this cause in its present phase.
    pub fn check_cancel(
        &self,
        ability: impl AsId<Ability>,
        cause: CancelCause,
    ) -> Result<(), Refusal> {
        self.check_granted(ability, |instance| instance.check_cancel(cause))
    }

    /// The dry run of [`revoke`](crate::Acting::revoke).
    ///
    /// # Errors
    /// If that source does not hold the ability, or is a condition, an item, a level or a node.
    pub fn check_revoke(
        &self,
        ability: impl AsId<Ability>,
        source: impl Into<Source>,
    ) -> Result<(), Refusal> {
        let source = source.into();
        if source.is_managed() {
            return Err(Refusal::ReservedSource(source));
        }
        self.name_refusal(&ability, self.abilities.check_revoke(&ability, source))
    }

    /// The dry run of [`grant`](crate::Acting::grant).
    ///
    /// # Errors
    /// If the rules lack it, or the source is a condition, an item, a level or a node.
    pub fn check_grant(
        &self,
        ability: impl AsId<Ability>,
        source: impl Into<Source>,
    ) -> Result<(), Refusal> {
        self.rules().ability(ability)?;
        match source.into() {
            source if source.is_managed() => Err(Refusal::ReservedSource(source)),
            _ => Ok(()),
        }
    }

    /// The dry run of [`reduce_cooldown`](crate::Acting::reduce_cooldown), and of a reset.
    ///
    /// # Errors
    /// If it is not granted.
    pub fn check_reduce_cooldown(&self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.check_granted(ability, |_| Ok(()))
    }

    /// The dry run of [`set_base`](crate::Acting::set_base).
    ///
    /// # Errors
    /// If the rules lack the stat, or the base is not finite.
    pub fn check_set_base(&self, stat: impl AsId<Stat>, base: f64) -> Result<(), Refusal> {
        self.rules().require_stat(stat)?;
        Ok(StatError::check_finite(base).map(drop)?)
    }

    /// The dry run of [`set_bounds`](crate::Acting::set_bounds).
    ///
    /// # Errors
    /// If the rules lack the stat, or as [`Bounds::check`].
    pub fn check_set_bounds(
        &self,
        stat: impl AsId<Stat>,
        bounds: impl Into<Bounds>,
    ) -> Result<(), Refusal> {
        self.rules().require_stat(stat)?;
        Ok(bounds.into().check()?)
    }

    /// The dry run of [`restore`](crate::Acting::restore).
    ///
    /// # Errors
    /// If the rules lack the resource, or the amount is not finite.
    pub fn check_restore(&self, resource: impl AsId<Resource>, amount: f64) -> Result<(), Refusal> {
        self.rules().require_resource(resource)?;
        Ok(StatError::check_finite(amount).map(drop)?)
    }

    /// The dry run of [`apply`](crate::Acting::apply). It tests no `gaining` trigger, and sees no other
    /// actor's adjustments: for those, use [`check`](Self::check).
    ///
    /// # Errors
    /// Immune, missing, diminished or resisted, tested in that order; or a faulty application.
    pub fn check_apply(&self, application: impl Into<Application>) -> Result<(), Refusal> {
        self.check_apply_among(&application.into(), &())
    }

    pub(crate) fn check_apply_among(
        &self,
        application: &Application,
        others: &dyn ActorLookup,
    ) -> Result<(), Refusal> {
        let verdict = match self.rules.plans().zip(self.state.as_ref()) {
            Some((plans, state)) => {
                let rng = state.chances.rng.clone();
                let mut dry_run = DryRun { sight: self.sight(others, plans), rng };
                self.conditions.check_apply_with(application, &mut dry_run)
            }
            None => self.conditions.check_apply(application.clone(), &self.stats),
        };
        verdict.map_err(|why| Refusal::of_condition(application.condition.clone(), why))
    }

    /// The dry run of [`add_modifier`](crate::Acting::add_modifier).
    ///
    /// # Errors
    /// If the rules lack its stat or have renamed its group, or as [`StatModifier::check`].
    pub fn check_add_modifier(&self, modifier: &StatModifier) -> Result<(), Refusal> {
        self.rules().require_stat(&modifier.stat)?;
        // The next load would move it to the new group, and so change the stat.
        if let Change::Pooled { group: Some(group), .. } = &modifier.change {
            Refusal::unless_known(self.rules().renames().get(group).is_none(), group)?;
        }
        Ok(modifier.check()?)
    }

    /// The dry run of [`spend`](crate::Acting::spend).
    ///
    /// # Errors
    /// If the pool holds too little or does not exist, or the amount is not finite.
    pub fn check_spend(&self, resource: impl AsId<Resource>, amount: f64) -> Result<(), Refusal> {
        self.rules().require_resource(&resource)?;
        Ok(self.stats().check_spend(resource, amount)?)
    }

    /// The dry run of [`damage`](crate::Acting::damage).
    ///
    /// # Errors
    /// If the amount is not finite, or the rules lack its type or the resource `health`.
    pub fn check_damage(&self, damage: &Damage) -> Result<(), Refusal> {
        StatError::check_finite(damage.amount)?;
        self.rules().require_resource(HEALTH)?;
        let types = self.rules().damage_types();
        damage.damage_type.iter().try_for_each(|id| Refusal::unless_known(types.contains(id), id))
    }

    /// The dry run of [`receive`](crate::Acting::receive). A condition that cannot land is no refusal.
    ///
    /// # Errors
    /// If the hit names something that the rules lack, as after a patch, or a number that is not finite.
    pub fn check_receive(&self, hit: &Hit) -> Result<(), Refusal> {
        self.check_rolled(hit)?;
        Parcel::of_hit(hit, &self.rules).map(drop)
    }

    /// The parts of a hit that the game can edit.
    pub(crate) fn check_rolled(&self, hit: &Hit) -> Result<(), Refusal> {
        hit.damage.iter().try_for_each(|damage| self.check_damage(damage))?;
        hit.restore
            .iter()
            .try_for_each(|(resource, amount)| self.check_restore(resource, *amount))?;
        hit.conditions.iter().try_for_each(|application| self.check_application(application))
    }

    /// Whether it could be given these points, or have them taken.
    ///
    /// # Errors
    /// As [`Progression::check_give_points`](zoa_progression::Progression::check_give_points).
    pub fn check_give_points(
        &self,
        currency: impl AsId<zoa_progression::kind::Currency>,
        amount: i64,
    ) -> Result<(), Refusal> {
        let checked = self.progression().check_give_points(&currency, amount);
        Refusal::of_progression(currency, checked).map(drop)
    }

    /// Refuses an application that is faulty in itself, whether or not it would land.
    pub(super) fn check_application(&self, application: &Application) -> Result<(), Refusal> {
        match self.check_apply(application.clone()) {
            Err(Refusal::Condition(_, why)) if !matches!(why, ConditionRefusal::Invalid { .. }) => {
                Ok(())
            }
            verdict => verdict,
        }
    }

    /// [`check`](Self::check) of an activation, with no command to build.
    #[doc(hidden)]
    pub fn check_gate(
        &self,
        ability: impl AsId<Ability>,
        target: Option<ActorId>,
        others: &dyn ActorLookup,
    ) -> Result<(), Refusal> {
        let user = AtGate { actor: self, target, others };
        let target = target.map_or(Target::None, |id| self.find_target(id, others));
        self.name_refusal(&ability, self.abilities.check_activate(&ability, target, &user))
    }

    /// What the gate sees of an actor that this one aims at.
    pub(crate) fn find_target<'a>(&self, id: ActorId, others: &'a dyn ActorLookup) -> Target<'a> {
        if id == self.id {
            return Target::User;
        }
        others.get(id).map_or(Target::Gone, |other| Target::Other(other.conditions()))
    }

    fn check_granted(
        &self,
        ability: impl AsId<Ability>,
        check: impl FnOnce(&AbilityInstance) -> Result<(), AbilityRefusal>,
    ) -> Result<(), Refusal> {
        self.name_refusal(
            &ability,
            self.ability(&ability).ok_or(AbilityRefusal::NotGranted).and_then(check),
        )
    }

    /// Names the ability in a refusal, or says that the rules lack it.
    #[inline]
    pub(crate) fn name_refusal(
        &self,
        ability: impl AsId<Ability>,
        verdict: Result<(), AbilityRefusal>,
    ) -> Result<(), Refusal> {
        verdict.or_else(|why| Err(Refusal::Ability(self.rules().ability(ability)?.id.clone(), why)))
    }
}
