//! From a command to its call, and to that call's dry run.

use super::{Acting, Command, Refusal, Reply};
use crate::{Actor, ActorLookup};

impl Acting<'_> {
    /// Makes the call that a command stands for. To make several one action, perform them
    /// [`together`](Self::together).
    ///
    /// # Errors
    /// As [`Actor::check`].
    pub fn perform(&mut self, command: &Command) -> Result<Reply, Refusal> {
        let done = |()| Reply::Done;
        match command {
            Command::Activate { ability, target: None } => self.activate(ability).map(done),
            Command::Activate { ability, target: Some(target) } => {
                self.activate_on(ability, *target).map(done)
            }
            Command::Release(ability) => self.release(ability).map(done),
            Command::Cancel { ability, cause } => self.cancel(ability, *cause).map(done),
            Command::Interrupt(cause) => self.interrupt(*cause).map(Reply::Count),
            Command::ReduceCooldown { ability, by } => self.reduce_cooldown(ability, *by).map(done),
            Command::ResetCooldown(ability) => self.reset_cooldown(ability).map(done),
            Command::Grant { ability, source, rank: None } => self.grant(ability, source).map(done),
            Command::Grant { ability, source, rank: Some(rank) } => {
                self.grant_rank(ability, source, *rank).map(done)
            }
            Command::Revoke { ability, source } => self.revoke(ability, source).map(done),
            Command::Apply(application) => self.apply(application.clone()).map(done),
            Command::Dispel { name, limit } => self.dispel(name, *limit).map(Reply::Count),
            Command::RemoveStacks { name, stacks } => {
                Ok(Reply::Count(self.remove_stacks(name, *stacks)? as usize))
            }
            Command::AddModifier(modifier) => self.add_modifier(modifier.clone()).map(Reply::Added),
            Command::RemoveModifier(handle) => {
                Ok(self.remove_modifier(*handle)?.map_or(Reply::Done, Reply::Removed))
            }
            Command::RemoveSource(source) => self.remove_source(source).map(done),
            Command::SetBase { stat, base } => self.set_base(stat, *base).map(done),
            Command::SetBounds { stat, bounds } => self.set_bounds(stat, *bounds).map(done),
            Command::Restore { resource, amount } => {
                self.restore(resource, *amount).map(Reply::Restored)
            }
            Command::Spend { resource, amount } => self.spend(resource, *amount).map(done),
            Command::Damage(damage) => {
                Ok(self.damage(damage.clone())?.map_or(Reply::Done, Reply::Damaged))
            }
            Command::Receive(hit) => self.receive(hit).map(done),
            Command::GainXp { track, amount } => self.gain_xp(track, *amount).map(done),
            Command::SetXp { track, total } => self.set_xp(track, *total).map(Reply::LeftOver),
            Command::GivePoints { currency, amount } => {
                self.give_points(currency, *amount).map(done)
            }
            Command::Buy(node) => self.buy(node).map(done),
            Command::Refund { node, cascade } => self.refund(node, *cascade).map(Reply::Refunded),
            Command::Respec { tree, cascade } => self.respec(tree, *cascade).map(Reply::Refunded),
            Command::Queue { ability, target, within } => {
                self.queue(ability, *target, *within).map(done)
            }
            Command::Repeat { ability, target } => self.repeat(ability, *target).map(done),
            Command::Stop(ability) => self.stop(ability).map(done),
            Command::Signal { name, value } => self.signal(name, *value).map(done),
            Command::SetTeam(Some(team)) => self.join_team(team).map(done),
            Command::SetTeam(None) => self.leave_team().map(done),
            Command::Equip { item, placement } => {
                Ok(Reply::TakenOff(self.equip_in(item, placement.clone())?.into_iter().collect()))
            }
            Command::Unequip(place) => Ok(Reply::TakenOff(vec![self.unequip(place)?])),
        }
    }
}

impl Actor {
    /// The dry run of [`perform`](Acting::perform). `others` is where a target is looked for: its
    /// [`World`](crate::World), or `&()` if nobody is in sight.
    ///
    /// # Errors
    /// The refusal that the command's call would meet.
    pub fn check(&self, command: &Command, others: &impl ActorLookup) -> Result<(), Refusal> {
        let progression = self.progression();
        match command {
            Command::Activate { ability, target } => self.check_gate(ability, *target, others),
            Command::Release(ability) => self.check_release(ability),
            Command::Cancel { ability, cause } => self.check_cancel(ability, *cause),
            Command::ReduceCooldown { ability, .. } | Command::ResetCooldown(ability) => {
                self.check_reduce_cooldown(ability)
            }
            Command::Grant { ability, source, .. } => self.check_grant(ability, source),
            Command::Revoke { ability, source } => self.check_revoke(ability, source),
            Command::Apply(application) => self.check_apply_among(application, others),
            Command::Dispel { name, .. } | Command::RemoveStacks { name, .. } => {
                self.rules().require_name(name)
            }
            Command::AddModifier(modifier) => self.check_add_modifier(modifier),
            Command::SetBase { stat, base } => self.check_set_base(stat, *base),
            Command::SetBounds { stat, bounds } => self.check_set_bounds(stat, *bounds),
            Command::Restore { resource, amount } => self.check_restore(resource, *amount),
            Command::Spend { resource, amount } => self.check_spend(resource, *amount),
            Command::Damage(damage) => self.check_damage(damage),
            Command::Receive(hit) => self.check_receive(hit),
            Command::GainXp { track, amount } => {
                Refusal::of_progression(track, progression.check_gain_xp(track, *amount))
            }
            Command::SetXp { track, .. } => {
                Refusal::of_progression(track, progression.check_set_xp(track))
            }
            Command::GivePoints { currency, amount } => self.check_give_points(currency, *amount),
            Command::Buy(node) => Refusal::of_progression(node, progression.check_buy(node)),
            Command::Refund { node, cascade } => {
                Refusal::of_progression(node, progression.check_refund(node, *cascade)).map(drop)
            }
            Command::Respec { tree, cascade } => {
                Refusal::of_progression(tree, progression.check_respec(tree, *cascade)).map(drop)
            }
            Command::Queue { ability, .. }
            | Command::Repeat { ability, .. }
            | Command::Stop(ability) => self.rules().ability(ability).map(drop),
            Command::Signal { name, value } => self.check_signal(name, *value),
            Command::SetTeam(team) => Self::check_team(team.as_ref()),
            Command::Equip { item, placement } => self.check_swap(item, placement).map(drop),
            Command::Unequip(place) => Ok(self.equipment().check_worn(place).map(drop)?),
            Command::Interrupt(_) | Command::RemoveModifier(_) | Command::RemoveSource(_) => Ok(()),
        }
    }
}
