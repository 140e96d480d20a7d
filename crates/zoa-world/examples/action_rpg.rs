//! A slice of an action RPG: gear, armour, a stacking ignite, a shield, life leech, evasion, and a
//! projectile that carries its hit.

use zoa_world::abilities::{AbilityCost, AbilityDefinition, ConditionRow};
use zoa_world::conditions::{Application, ConditionDefinition, Instances};
use zoa_world::mechanics::{Effect, On, Trigger};
use zoa_world::stats::{Faults, OnMaxChange, Resource, StatModifier};
use zoa_world::{
    ActorId, AlwaysId, Amount, DamageType, Delivery, Event, EventKind, Hit, HitDefinition, Refusal,
    Rules, Spawn, Time, World,
};

fn rules() -> Result<Rules, Faults> {
    let ignite = ConditionDefinition::lasting(4.0)
        .with_instances(Instances::Separate)
        .with_max_stacks(3)
        .with_tick_every(1.0)
        .with_tick_damage(3.0);
    let ember_staff = ConditionDefinition::endless()
        .with_modifier(StatModifier::percent("spell_power", 0.3))
        .with_modifier(StatModifier::flat("leech", 0.2));
    let fireball = AbilityDefinition::builder("fireball")
        .with_cast_time(0.6)
        .with_cost(AbilityCost::new("mana", 8.0))
        .with_blocking_condition("dead")
        .with_target_blocking("dead")
        .with_value("speed", 12.0);
    let blast = HitDefinition::new()
        .with_damage(Amount::new(14.0).up_to(22.0).scaled_by("spell_power").of_type("fire"))
        .with_target_condition(
            ConditionRow::new("ignite").scaled_by("spell_power").with_chance(0.8),
        )
        .with_delivery(Delivery::Manual);
    let maul = AbilityDefinition::builder("maul")
        .with_cast_time(0.9)
        .with_blocking_condition("dead")
        .with_target_blocking("dead");
    // A hit can be evaded. Burning is no hit, and so cannot.
    let evasion = Trigger::new(On::Incoming).with_chance("evasion").preventing();
    let leech = Trigger::new(On::Dealt)
        .only_if("leech > 0")
        .with_effect(Effect::on_self().with_restore("health", "leech * event.dealt"));

    Rules::builder()
        .stat("armor", 0.0)
        .stat("evasion", 0.0)
        .stat("leech", 0.0)
        .stat("spell_power", 1.0)
        .resource("health", Resource::new(100.0).with_on_max_change(OnMaxChange::Ratio))
        .resource("mana", Resource::new(60.0).with_regen(4.0))
        .on_empty("health", "dead")
        .damage_type("physical", DamageType::new().with_armor("armor", 50.0))
        .damage_type("fire", DamageType::new())
        .condition(
            "dead",
            ConditionDefinition::endless().removing("ignite").with_immunity_to("ignite"),
        )
        .condition("ignite", ignite)
        .tick_type("ignite", "fire")
        .condition("ice_barrier", ConditionDefinition::lasting(8.0).with_absorb(25.0))
        .condition("ember_staff", ember_staff)
        .grants("ember_staff", "fireball")
        .ability_with_hit(fireball, blast)
        .ability_with_hit(
            maul,
            HitDefinition::new().with_damage(Amount::new(30.0).of_type("physical")),
        )
        .trigger(AlwaysId::new("evasion"), evasion)
        .trigger(AlwaysId::new("leech"), leech)
        .build()
}

struct Projectile {
    hit: Hit,
    lands: Time,
}

struct Game {
    world: World,
    events: Vec<Event>,
    projectiles: Vec<Projectile>,
    witch: ActorId,
    bear: ActorId,
}

impl Game {
    /// Stops at each event and each landing, so that the fight is the same at any frame rate.
    fn frame(&mut self, length: Time) -> Result<(), Refusal> {
        let end = self.world.now() + length;
        while self.world.now() < end {
            let stop = self.projectiles.iter().map(|it| it.lands).fold(end, Time::min);
            self.world.advance_until_event(stop - self.world.now(), &mut self.events);
            let now = self.world.now();
            for projectile in self.projectiles.extract_if(.., |it| it.lands <= now) {
                self.world.act(self.bear, &mut self.events).receive(&projectile.hit)?;
            }
            for event in std::mem::take(&mut self.events) {
                self.react(event)?;
            }
        }
        Ok(())
    }

    fn react(&mut self, Event { at, actor, kind, .. }: Event) -> Result<(), Refusal> {
        let name = if actor == self.witch { "the witch" } else { "the bear" };
        match kind {
            EventKind::Hit(hit) => {
                let speed =
                    self.world.actor(actor)?.ability(&hit.ability).and_then(|it| it.value("speed"));
                let flight = Time::from_secs(6).at_rate(speed.unwrap_or(1.0));
                self.projectiles.push(Projectile { hit: *hit, lands: at + flight });
            }
            EventKind::Damaged(blow) => {
                println!(
                    "{at}: {name} takes {:.1}, and {:.1} is absorbed",
                    blow.dealt, blow.absorbed
                );
            }
            EventKind::Prevented { .. } => println!("{at}: {name} evades"),
            EventKind::Restored { amount, .. } => println!("{at}: {name} leeches {amount:.1}"),
            EventKind::Emptied(resource) if resource == "health" => println!("{at}: {name} dies"),
            _ => {}
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut events) = (World::new(&rules()?, 3), Vec::new());
    let witch = world.spawn(&Spawn::new().with_base("evasion", 0.3), &mut events)?;
    let bear = world
        .spawn(&Spawn::new().with_base("max_health", 160.0).with_ability("maul"), &mut events)?;

    let mut her = world.act(witch, &mut events);
    her.apply(Application::new("ember_staff").with_source("main hand"))?;
    her.add_modifier(StatModifier::flat("max_health", 20.0).with_source("body"))?;
    // Swapping a robe for a mail coat is one action, so her health follows only the net change.
    her.together(|her| {
        her.remove_source("body")?;
        her.add_modifier(StatModifier::flat("max_health", 20.0).with_source("body"))?;
        her.add_modifier(StatModifier::flat("armor", 25.0).with_source("body"))
    })?;
    her.apply("ice_barrier")?;
    // Each attacks whenever it can, until the other is dead.
    her.repeat("fireball", bear)?;
    world.act(bear, &mut events).repeat("maul", witch)?;

    let mut game = Game { world, events, projectiles: Vec::new(), witch, bear };
    (0..60 * 6).try_for_each(|_| game.frame(Time::frame(60)))?;

    let witch = game.world.actor(witch)?;
    witch.explain("spell_power").inspect(|why| println!("\n{why}"));
    Ok(())
}
