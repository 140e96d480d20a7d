//! A turn-based fight between actors that stand alone. One second is one turn, and each actor's
//! clock moves as its own turn starts.

use zoa_world::abilities::{AbilityDefinition, Recharge};
use zoa_world::conditions::ConditionDefinition;
use zoa_world::stats::{Resource, Rounding, Stat};
use zoa_world::{
    Actor, ActorId, Amount, Cause, Event, EventKind, HitDefinition, Refusal, Rules, Spawn, Time,
};

const NAMES: [&str; 2] = ["The fighter", "The spider"];

fn rules() -> Result<Rules, Box<dyn std::error::Error>> {
    let might = Stat::new(-5.0).derived_from("strength", 0.5).with_rounding(Rounding::Down);
    let action = |id| AbilityDefinition::builder(id).with_blocking_condition("dazed");
    let weapon = |dice| {
        HitDefinition::new().with_damage(Amount::default().plus_dice(dice).plus_stat("might", 1.0))
    };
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
        .ability_with_hit(action("sword"), weapon("1d8".parse()?))
        .ability_with_hit(
            action("shield_bash").with_cooldown(3.0),
            weapon("1d4".parse()?).with_target_condition("dazed"),
        )
        .ability_with_hit(action("bite"), weapon("2d4".parse()?).with_target_condition("venom"))
        .ability_with_hit(
            action("second_wind").with_recharge(Recharge::Manual),
            HitDefinition::new()
                .with_restore("health", Amount::new(2.0).plus_dice("1d10".parse()?)),
        );
    Ok(rules.build()?)
}

fn take_turn(me: &mut Actor, foe: &mut Actor, events: &mut Vec<Event>) -> Result<(), Refusal> {
    me.advance(Time::from_secs(1), events);
    let is_hurt = me.resource("health").is_some_and(|health| health.fraction() < 0.5);
    let attack = ["shield_bash", "sword", "bite"]
        .into_iter()
        .find(|it| me.check_activate_on(it, foe).is_ok());
    if me.has("down") {
        return Ok(());
    } else if is_hurt && me.check_activate("second_wind").is_ok() {
        me.act(events).activate("second_wind")?;
    } else if let Some(attack) = attack {
        me.act(events).activate_on(attack, &*foe)?;
    }

    // With no world, delivering its hits is up to us.
    let hits: Vec<_> = events.iter().filter_map(Event::hit).cloned().collect();
    hits.iter().try_for_each(|hit| foe.act(events).receive(hit))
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
                EventKind::Damaged(blow) => match blow.raw.cause {
                    Cause::Ability(id) => println!("  {name} takes {} from the {id}", blow.dealt),
                    _ => println!("  {name} takes {} from venom", blow.dealt),
                },
                EventKind::Restored { amount, .. } => println!("  {name} regains {amount}"),
                EventKind::Emptied(_) => println!("  {name} is down"),
                _ => {}
            }
        }
        std::mem::swap(&mut me, &mut foe);
    }
    Ok(())
}
