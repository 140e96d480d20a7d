//! One entity on a tracker, whose costs come from a provider of the test's own.
#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;

use zoa_abilities::conditions::{ConditionCatalog, ConditionDefinition};
use zoa_abilities::stats::{Faults, ResourceId, StatModifier, StatSchema, Time};
use zoa_abilities::{
    AbilityCost, AbilityDefinition, AbilityDefinitionBuilder, AbilityEventKind as Kind,
    AbilityInstance, AbilityRefusal, AbilityResourceProvider, AbilityTiming, AbilityTracker,
    CancelCause, TrackerEvent, TrackerEventKind,
};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub(crate) const HERO: u8 = 1;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pools(pub(crate) BTreeMap<ResourceId, f64>);

impl AbilityResourceProvider<u8> for Pools {
    fn resource(&self, _: &u8, resource: &ResourceId) -> f64 {
        self.0.get(resource).copied().unwrap_or(0.0)
    }

    fn consume_resource(&mut self, _: &u8, resource: &ResourceId, amount: f64) {
        *self.0.entry(resource.clone()).or_default() -= amount;
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Game {
    pub(crate) tracker: AbilityTracker<u8>,
    pub(crate) pools: Pools,
    pub(crate) events: Vec<TrackerEvent<u8>>,
}

pub(crate) fn ability(id: &str) -> AbilityDefinitionBuilder {
    AbilityDefinition::builder(id)
}

pub(crate) fn dash() -> AbilityDefinitionBuilder {
    let timing = AbilityTiming {
        cast_time: 0.0,
        active_duration: 0.35,
        recovery_time: 0.15,
        cooldown: 1.5,
        max_charges: 2,
        charge_regen_time: 8.0,
    };
    ability("dash")
        .with_name("Combat Dash")
        .with_timing(timing)
        .with_cost(AbilityCost::new("stamina", 15.0))
        .with_applied_condition("dash_iframes")
        .with_blocking_condition("stunned")
        .with_input_action("movement_ability")
        .with_tag("movement")
}

impl Game {
    pub(crate) fn new(
        abilities: impl IntoIterator<Item = AbilityDefinitionBuilder>,
    ) -> Result<Self, Faults> {
        let raising =
            |it: ConditionDefinition, stat| it.with_modifier(StatModifier::flat(stat, 0.5));
        let catalog = ConditionCatalog::builder()
            .condition("dash_iframes", ConditionDefinition::lasting(0.35))
            .condition("stunned", ConditionDefinition::lasting(2.0).with_tag("cc"))
            .condition("hasted", raising(ConditionDefinition::lasting(2.0), "haste"))
            .condition("stance", raising(ConditionDefinition::endless(), "armor"));
        let stats = StatSchema::builder().stat("haste", 1.0).stat("armor", 0.0);
        let mut tracker =
            AbilityTracker::new().with_catalog(&catalog.build()?).with_schema(&stats.build()?);
        let mut events = Vec::new();
        for ability in abilities {
            tracker.grant(HERO, &ability.build()?, "game", &mut events);
        }
        let pools = Pools([("stamina".into(), 100.0), ("mana".into(), 50.0)].into());
        Ok(Self { tracker, pools, events })
    }

    pub(crate) fn activate(&mut self, ability: &str) -> Result<(), AbilityRefusal> {
        self.tracker.activate(HERO, ability, &mut self.pools, &mut self.events)
    }

    pub(crate) fn cancel(
        &mut self,
        ability: &str,
        cause: CancelCause,
    ) -> Result<(), AbilityRefusal> {
        self.tracker.cancel(HERO, ability, cause, &mut self.events)
    }

    pub(crate) fn apply(&mut self, condition: &str) -> Outcome {
        Ok(self.tracker.apply(HERO, condition, &mut self.events)?)
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.tracker.advance(
            Time::saturating_from_secs(seconds),
            &mut self.pools,
            &mut self.events,
        );
    }

    pub(crate) fn get(&self, ability: &str) -> Result<&AbilityInstance, AbilityRefusal> {
        self.tracker.ability(HERO, ability).ok_or(AbilityRefusal::NotGranted)
    }

    pub(crate) fn left(&self, ability: &str) -> Outcome<f64> {
        Ok(self.get(ability)?.time_left().as_secs())
    }

    pub(crate) fn has(&self, resource: &str) -> f64 {
        self.pools.resource(&HERO, &resource.into())
    }

    /// The events so far, one to a line.
    pub(crate) fn trace(&self) -> String {
        let mut trace = String::new();
        for event in &self.events {
            let what = match &event.kind {
                TrackerEventKind::Ability(it) => match it.kind {
                    Kind::PhaseChanged { from, to } => format!("{} {from} -> {to}", it.ability),
                    Kind::Fired { power } => format!("{} fired at {power}", it.ability),
                    Kind::Cancelled(cause) => format!("{} cancelled by {cause}", it.ability),
                    kind => format!("{} {}", it.ability, kind.name()),
                },
                TrackerEventKind::Condition(it) => format!("({} {})", it.condition, it.kind.name()),
                other => format!("{other:?}"),
            };
            _ = writeln!(trace, "{:<5} {what}", event.at().as_secs());
        }
        trace
    }
}
