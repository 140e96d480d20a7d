//! A turn-based fight between actors that stand alone. One second is one turn, and each actor's
//! clock moves as its own turn starts.

use zoa_world::abilities::{AbilityDefinition, AbilityId, Recharge};
use zoa_world::conditions::ConditionDefinition;
use zoa_world::mechanics::{AbilityMechanics, Effect, On, Trigger};
use zoa_world::stats::{Resource, Rounding, Stat};
use zoa_world::{Actor, ActorId, Event, EventKind, Refusal, Rules, Spawn, Time};

const NAMES: [&str; 2] = ["The fighter", "The spider"];

fn rules() -> Result<Rules, Box<dyn std::error::Error>> {
    let might = Stat::new(-5.0).derived_from("strength", 0.5).with_rounding(Rounding::Down);
    let action = |id| {
        AbilityDefinition::builder(id)
            .with_blocking_condition("dazed")
            .with_blocking_condition("down")
    };
    let weapon = |damage: &str| Effect::on_target().with_damage(damage);
    let second_wind = AbilityMechanics::new()
        .only_if("health < 50% * max_health")
        .with_effect(Effect::on_self().with_restore("health", "1d10 + 2"));
    let feed = Effect::on_self().with_restore("health", "floor(event.dealt / 2)");
    let rules = Rules::builder()
        .stat("strength", 10.0)
        .stat("might", might)
        .stat("crit_damage", 2.0)
        .resource("health", Resource::new(30.0))
        .on_empty("health", "down")
        .condition("down", ConditionDefinition::endless())
        // It runs out as its holder's second turn starts, so it costs one turn.
        .condition("dazed", ConditionDefinition::lasting(2.0))
        .condition(
            "venom",
            ConditionDefinition::lasting(3.0).with_tick_every(1.0).with_tick_damage(2.0),
        )
        .ability(action("sword"))
        .effect("sword", weapon("1d8 + might"))
        .ability(action("shield_bash").with_cooldown(3.0))
        .effect("shield_bash", weapon("1d4 + might").applying("dazed"))
        .ability(action("bite"))
        .effect("bite", weapon("2d4 + might").applying("venom"))
        .trigger(
            AbilityId::new("bite"),
            Trigger::new(On::Dealt).with_name("bite").with_effect(feed),
        )
        .ability(action("second_wind").with_recharge(Recharge::Manual))
        .ability_mechanics("second_wind", second_wind);
    Ok(rules.build()?)
}

fn take_turn(me: &mut Actor, foe: &mut Actor, events: &mut Vec<Event>) -> Result<(), Refusal> {
    me.advance_among(Time::from_secs(1), &*foe, events);
    let choice = ["second_wind", "shield_bash", "sword", "bite"]
        .into_iter()
        .find(|it| me.check_activate_on(it, foe).is_ok());
    if let Some(ability) = choice {
        me.act(events).activate_on(ability, &*foe)?;
    }

    // With no world, delivering hits is up to us. Word of what one dealt comes back as a hit too.
    let mut next = 0;
    while let Some(event) = events.get(next) {
        next += 1;
        let Some(hit) = event.hit().cloned() else { continue };
        let (receiver, other) =
            if hit.target == Some(me.id()) { (&mut *me, &*foe) } else { (&mut *foe, &*me) };
        receiver.act_among(other, events).receive(&hit)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, mut events) = (rules()?, Vec::new());
    let fighter =
        Spawn::new().with_base("strength", 16.0).with_ability("sword").with_ability("shield_bash");
    let mut fighter =
        Actor::spawn(&rules, ActorId(0), &fighter.with_ability("second_wind"), &mut events)?;
    let spider =
        Spawn::new().with_base("strength", 14.0).with_base("max_health", 45.0).with_ability("bite");
    let mut spider = Actor::spawn(&rules, ActorId(1), &spider, &mut events)?;

    let (mut me, mut foe) = (&mut fighter, &mut spider);
    while !me.has("down") && !foe.has("down") {
        take_turn(me, foe, &mut events)?;
        println!("{}, turn {}", NAMES[me.id().0 as usize], me.now().as_secs());
        for event in events.drain(..) {
            let name = NAMES[event.actor.0 as usize];
            match event.kind {
                EventKind::Damaged(blow) => {
                    let cause = blow.raw.cause.id().unwrap_or("fate");
                    println!("  {name} takes {} from the {cause}", blow.dealt);
                }
                EventKind::Restored { amount, .. } => println!("  {name} regains {amount}"),
                EventKind::Emptied(_) => println!("  {name} is down"),
                _ => {}
            }
        }
        std::mem::swap(&mut me, &mut foe);
    }
    Ok(())
}
