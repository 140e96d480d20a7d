//! One actor strikes another. A piece of work is one strike, and gives the life that it stole.

use anyhow::{Context, Result};
use zoa_world::abilities::{AbilityDefinition, AbilityId};
use zoa_world::conditions::{Application, ConditionDefinition, ConditionId};
use zoa_world::mechanics::{Adjusted, Adjustment, Effect, EffectDamage, On, Trigger};
use zoa_world::stats::Resource;
use zoa_world::{
    ActorId, AlwaysId, Amount, Event, EventKind, HEALTH, HitDefinition, Rules, RulesBuilder, Spawn,
    World,
};

use crate::work::{Work, repeated};

/// What the formula and the two adjustments come to.
const DAMAGE: f64 = (10.0 + 0.5 * 40.0 + 0.1 * 25.0) * (1.0 + 0.01 * 20.0) * 100.0 / 125.0;
/// No number of strikes empties a pool of this size, or fills it.
const PLENTY: f64 = 1e12;

pub struct Duel {
    pub world: World,
    pub events: Vec<Event>,
    pub attacker: ActorId,
    pub defender: ActorId,
    pub strike: AbilityId,
    pub chilled: ConditionId,
}

impl Duel {
    pub fn new(rules: RulesBuilder) -> Result<Self> {
        let (mut world, mut events) = (World::new(&rules.build()?, 1), Vec::new());
        let attacker = world.spawn(&Spawn::new().with_ability("strike"), &mut events)?;
        let defender = world.spawn(&Spawn::new(), &mut events)?;
        world.act(attacker, &mut events).spend(HEALTH, PLENTY / 2.0)?;
        let (strike, chilled) = ("strike".into(), "chilled".into());
        Ok(Self { world, events, attacker, defender, strike, chilled })
    }

    pub fn chill(&mut self) -> Result<()> {
        let chill = Application::new(&self.chilled).with_source(self.attacker);
        Ok(self.world.act(self.defender, &mut self.events).apply(chill)?)
    }

    /// What the strike stole, if it also chilled. It empties the events, as a game's frame does.
    pub fn stolen(&mut self) -> Result<f64> {
        let (mut stolen, mut is_chilled) = (None, false);
        for event in &self.events {
            match event.kind {
                EventKind::Restored { amount, .. } => stolen = Some(amount),
                EventKind::Condition(..) => is_chilled = true,
                _ => {}
            }
        }
        self.events.clear();
        stolen.filter(|_| is_chilled).context("a part of the strike is missing")
    }

    fn strike(&mut self) -> Result<()> {
        let mut attacker = self.world.act(self.attacker, &mut self.events);
        Ok(attacker.activate_on(&self.strike, self.defender)?)
    }
}

/// All but the strike's own hit.
pub fn rules() -> RulesBuilder {
    Rules::builder()
        .stat("crit_chance", 0.0)
        .stat("might", 40.0)
        .stat("fury", 20.0)
        .stat("armor", 25.0)
        .resource("health", Resource::new(PLENTY))
        .condition("chilled", ConditionDefinition::lasting(3.0))
}

fn with_mechanics() -> RulesBuilder {
    let combat = || AlwaysId::new("combat");
    let damage = EffectDamage::from("10 + 0.5 * might + 0.1 * target.armor");
    let fury = Adjustment::new(Adjusted::DamageDealt).with_percent("0.01 * fury");
    let armor = Adjustment::new(Adjusted::DamageTaken).with_more("100 / (100 + armor) - 1");
    let steal = Effect::on_self().with_restore("health", "0.1 * event.dealt");
    let chill = Effect::on_target().applying("chilled");
    rules()
        .ability(AbilityDefinition::builder("strike"))
        .effect("strike", Effect::on_target().with_damage(damage))
        .adjustment(combat(), fury)
        .adjustment(combat(), armor)
        .trigger(combat(), Trigger::new(On::Dealt).with_effect(steal))
        .trigger(combat(), Trigger::new(On::Dealt).only_if("event.dealt > 20").with_effect(chill))
}

fn striking(rules: RulesBuilder) -> Result<Work> {
    let mut duel = Duel::new(rules)?;
    repeated(move |_| {
        duel.strike()?;
        duel.stolen()
    })
}

pub fn as_content() -> Result<Work> {
    striking(with_mechanics())
}

/// Its effect and its two triggers, but with each number given, no `if` and no adjustment.
pub fn with_no_formulas() -> Result<Work> {
    let steal = Effect::on_self().with_restore("health", 0.1 * DAMAGE);
    let chill = Effect::on_target().applying("chilled");
    let on_dealt = |effect| Trigger::new(On::Dealt).with_effect(effect);
    striking(
        rules()
            .ability(AbilityDefinition::builder("strike"))
            .effect("strike", Effect::on_target().with_damage(DAMAGE))
            .trigger(AlwaysId::new("combat"), on_dealt(steal))
            .trigger(AlwaysId::new("combat"), on_dealt(chill)),
    )
}

/// Both actors carry them.
pub fn beside_other_triggers() -> Result<Work> {
    let unheard = [On::Kill, On::Death, On::Cancelled, On::Emptied, On::Missed];
    let mut rules = with_mechanics();
    for (number, on) in (0..100).zip(unheard.into_iter().cycle()) {
        let trigger = Trigger::new(on).with_effect(Effect::on_self().with_restore("health", 1));
        rules = rules.trigger(AlwaysId::from(format!("other_{number}")), trigger);
    }
    striking(rules)
}

pub fn with_plain_numbers() -> Result<Work> {
    let hit = HitDefinition::new().with_damage(Amount::new(DAMAGE));
    let mut duel = Duel::new(rules().ability_with_hit(AbilityDefinition::builder("strike"), hit))?;
    repeated(move |_| {
        duel.strike()?;
        duel.world.act(duel.attacker, &mut duel.events).restore(HEALTH, 0.1 * DAMAGE)?;
        duel.chill()?;
        duel.stolen()
    })
}
