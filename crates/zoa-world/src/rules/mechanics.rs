//! Adding mechanics to a description of rules.

use zoa_abilities::AbilityId;
use zoa_conditions::ConditionId;
use zoa_progression::TrackId;
use zoa_stats::{ResourceId, StatId};
use zoa_units::UnitId;

use super::RulesBuilder;
use crate::mechanics::{
    AbilityMechanics, Adjustment, Carrier, CarrierId, ConditionMechanics, Effect, Modifier, Number,
    Trigger,
};
use crate::{DamageTypeId, Name, TeamId};

impl RulesBuilder {
    /// Adds a row to what an ability does as it fires, or at each tick.
    pub fn effect(mut self, ability: impl Into<AbilityId>, effect: Effect) -> Self {
        self.mechanics.abilities.entry(ability.into()).or_default().effects.push(effect);
        self
    }

    /// Gives a carrier a trigger. The type of its id says what it is: an ability, a condition, a node,
    /// an item, an affix, or a rule of `always`, which needs no other definition.
    pub fn trigger(mut self, carrier: impl Into<CarrierId>, trigger: Trigger) -> Self {
        self.carrier(carrier).triggers.push(trigger);
        self
    }

    /// Gives a carrier an adjustment.
    pub fn adjustment(mut self, carrier: impl Into<CarrierId>, adjustment: Adjustment) -> Self {
        self.carrier(carrier).adjusts.push(adjustment);
        self
    }

    /// Gives a carrier a modifier, which may have formulas.
    pub fn modifier(mut self, carrier: impl Into<CarrierId>, modifier: Modifier) -> Self {
        self.carrier(carrier).modifiers.push(modifier);
        self
    }

    /// Gives a carrier a further name.
    pub fn tag(mut self, carrier: impl Into<CarrierId>, tag: impl Into<Name>) -> Self {
        self.carrier(carrier).tags.push(tag.into());
        self
    }

    /// Gives a carrier its text for players, with formulas in `{ }`.
    pub fn tooltip(mut self, carrier: impl Into<CarrierId>, text: impl Into<String>) -> Self {
        self.carrier(carrier).tooltip = Some(text.into());
        self
    }

    fn carrier(&mut self, id: impl Into<CarrierId>) -> &mut Carrier {
        self.mechanics.carriers.entry(id.into()).or_default()
    }

    /// Gives an ability formulas for its numbers, and an `if`. Its effects follow any that it has.
    pub fn ability_mechanics(
        mut self,
        ability: impl Into<AbilityId>,
        mut mechanics: AbilityMechanics,
    ) -> Self {
        let own = self.mechanics.abilities.entry(ability.into()).or_default();
        mechanics.effects.splice(0..0, own.effects.drain(..));
        *own = mechanics;
        self
    }

    /// Gives a condition formulas for its numbers.
    pub fn condition_mechanics(
        mut self,
        condition: impl Into<ConditionId>,
        mechanics: ConditionMechanics,
    ) -> Self {
        self.mechanics.conditions.insert(condition.into(), mechanics);
        self
    }

    /// Lets a formula add to a stat's base, and stay current.
    pub fn stat_formula(mut self, stat: impl Into<StatId>, formula: impl Into<Number>) -> Self {
        self.mechanics.stat_formulas.insert(stat.into(), formula.into());
        self
    }

    /// Gives a track a modifier that may have formulas. A formula counts once, from level 2.
    pub fn level_modifier(mut self, track: impl Into<TrackId>, modifier: Modifier) -> Self {
        self.mechanics.levels.entry(track.into()).or_default().modifiers.push(modifier);
        self
    }

    /// Lets a resource take damage before `health` does, of the blows for which a formula holds.
    pub fn absorbs_if(mut self, resource: impl Into<ResourceId>, test: impl Into<Number>) -> Self {
        let resource = resource.into();
        self.mechanics.absorb_if.insert(resource.clone(), test.into());
        self.absorbs(resource)
    }

    /// Gives a type of damage a further name.
    pub fn damage_tag(
        mut self,
        damage_type: impl Into<DamageTypeId>,
        tag: impl Into<Name>,
    ) -> Self {
        self.mechanics.damage_tags.entry(damage_type.into()).or_default().push(tag.into());
        self
    }

    /// Puts the actors of a unit on a team, and those of the units that are like it.
    pub fn team(mut self, unit: impl Into<UnitId>, team: impl Into<TeamId>) -> Self {
        self.teams.push((unit.into(), team.into()));
        self
    }
}
