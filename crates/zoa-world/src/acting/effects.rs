//! Calls on an actor's conditions, stats and resources.

use zoa_conditions::kind::Name;
use zoa_conditions::{Application, ConditionRefusal};
use zoa_stats::kind::{Resource, Stat};
use zoa_stats::{AsId, Bounds, ModifierHandle, Source, StatModifier};

use super::Acting;
use crate::plans::NameSet;
use crate::runtime::{Note, Pace, Parcel};
use crate::{Actor, Cause, Damage, DamageReport, Hit, Refusal};

impl Acting<'_> {
    /// Puts a condition on it.
    ///
    /// # Errors
    /// As [`Actor::check_apply`], or as immune if a `gaining` trigger prevents it. That is the one
    /// refusal that changes something: the trigger has run.
    pub fn apply(&mut self, application: impl Into<Application>) -> Result<(), Refusal> {
        let application = application.into();
        self.action(|actor, turn| {
            let is_from_actor = application.source.actor().is_some();
            let before = turn.triggers_tested();
            let verdict: Result<(), ConditionRefusal> = actor.apply(&application, turn);
            let verdict = verdict.map_err(|why| Refusal::of_condition(application.condition, why));
            if verdict.is_err() && turn.triggers_tested() == before {
                return verdict.map(Ok);
            }
            if is_from_actor {
                actor.forget_despawned_sources(turn);
            }
            Ok(verdict)
        })?
    }

    /// Removes the instances that match a name, newest first, up to `limit`. Says how many.
    ///
    /// # Errors
    /// If the name matches no condition of the rules. Finding no instance is no refusal.
    pub fn dispel(
        &mut self,
        name: impl AsId<Name>,
        limit: Option<usize>,
    ) -> Result<usize, Refusal> {
        self.action(|actor, turn| {
            actor.rules().require_name(&name)?;
            Ok(actor.conditions.dispel(name, limit, &mut actor.stats, turn))
        })
    }

    /// Takes stacks off the instances that match a name, newest first. Says how many it took.
    ///
    /// # Errors
    /// If the name matches no condition of the rules.
    pub fn remove_stacks(&mut self, name: impl AsId<Name>, stacks: u32) -> Result<u32, Refusal> {
        self.action(|actor, turn| {
            actor.rules().require_name(&name)?;
            Ok(actor.conditions.remove_stacks(name, stacks, &mut actor.stats, turn))
        })
    }

    /// Adds a modifier to one of its stats.
    ///
    /// # Errors
    /// As [`Actor::check_add_modifier`].
    pub fn add_modifier(&mut self, modifier: StatModifier) -> Result<ModifierHandle, Refusal> {
        self.action(|actor, _| {
            actor.check_add_modifier(&modifier)?;
            Ok(actor.stats.add_modifier(modifier)?)
        })
    }

    /// Removes one modifier, and returns it if it was still there.
    ///
    /// # Errors
    /// Only if the actor has been despawned.
    pub fn remove_modifier(
        &mut self,
        handle: ModifierHandle,
    ) -> Result<Option<StatModifier>, Refusal> {
        self.action(|actor, _| {
            // The game may have stored the handle before a patch renamed its stat.
            let Actor { rules, stats, .. } = actor;
            let mut handles = std::iter::once(handle).chain(handle.renamed(rules.renames()));
            Ok(handles.find_map(|handle| stats.remove_modifier(handle)))
        })
    }

    /// Takes away the modifiers, conditions and abilities that a source gave it. What its levels,
    /// nodes and items give stays.
    ///
    /// # Errors
    /// Only if the actor has been despawned.
    pub fn remove_source(&mut self, source: impl Into<Source>) -> Result<(), Refusal> {
        let source = source.into();
        self.action(|actor, turn| {
            actor.stats.remove_source(&source);
            actor.mark_formulas_stale();
            actor.conditions.remove_source(&source, &mut actor.stats, turn);
            let (abilities, mut host) = actor.abilities_and_host(turn);
            if !source.is_managed() {
                abilities.remove_source(source, &mut host);
            }
            Ok(())
        })
    }

    /// Sets a stat's base.
    ///
    /// # Errors
    /// As [`Actor::check_set_base`].
    pub fn set_base(&mut self, stat: impl AsId<Stat>, base: f64) -> Result<(), Refusal> {
        self.action(|actor, _| {
            actor.check_set_base(&stat, base)?;
            actor.mark_formulas_stale();
            Ok(actor.stats.set_base(stat, base)?)
        })
    }

    /// Gives a stat bounds on this actor alone, such as `..=8.0`. They win over the rules', and
    /// `..` takes them off again.
    ///
    /// # Errors
    /// As [`Actor::check_set_bounds`].
    pub fn set_bounds(
        &mut self,
        stat: impl AsId<Stat>,
        bounds: impl Into<Bounds>,
    ) -> Result<(), Refusal> {
        let bounds = bounds.into();
        self.action(|actor, _| {
            actor.check_set_bounds(&stat, bounds)?;
            Ok(actor.stats.set_bounds(stat, bounds)?)
        })
    }

    /// Adds to a pool, or with a negative amount takes from it, which is not damage. Returns the
    /// change that it made.
    ///
    /// # Errors
    /// As [`Actor::check_restore`].
    pub fn restore(&mut self, resource: impl AsId<Resource>, amount: f64) -> Result<f64, Refusal> {
        self.action(|actor, turn| {
            actor.check_restore(&resource, amount)?;
            let names = NameSet::default();
            Ok(actor.restore_from(None, &names, &resource.to_id(), amount, &Cause::Game, turn))
        })
    }

    /// Takes all of an amount from a pool, or nothing.
    ///
    /// # Errors
    /// As [`Actor::check_spend`].
    pub fn spend(&mut self, resource: impl AsId<Resource>, amount: f64) -> Result<(), Refusal> {
        self.action(|actor, turn| {
            actor.check_spend(&resource, amount)?;
            if amount > 0.0 {
                turn.note(|| Note::Spent { ability: None, resource: resource.to_id(), amount });
                turn.note_write(&resource);
            }
            Ok(actor.stats.spend(resource, amount, turn)?)
        })
    }

    /// Damages it. Returns what became of the blow, unless nothing was left of that after armour.
    ///
    /// # Errors
    /// As [`Actor::check_damage`].
    pub fn damage(&mut self, damage: impl Into<Damage>) -> Result<Option<DamageReport>, Refusal> {
        let mut damage = damage.into();
        self.action(|actor, turn| {
            actor.check_damage(&damage)?;
            Ok(actor.take_damage(&mut damage, turn).map(|split| split.report(damage)))
        })
    }

    /// Lands a hit on it now, whomever that was aimed at.
    ///
    /// # Errors
    /// As [`Actor::check_receive`].
    pub fn receive(&mut self, hit: &Hit) -> Result<(), Refusal> {
        let pace = if self.is_batch { Pace::Batch } else { Pace::EachPart };
        self.action(|actor, turn| {
            actor.check_rolled(hit)?;
            if let Some(((mut parcel, trail), plans)) =
                Parcel::of_hit(hit, &actor.rules)?.zip(turn.plans)
            {
                parcel.line = turn.pending().causes.resume(&trail);
                actor.land_parcel(&mut parcel, pace, plans, turn);
            } else {
                actor.land(&mut hit.clone(), pace, turn);
            }
            Ok(())
        })
    }
}
