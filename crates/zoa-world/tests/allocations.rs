//! Waiting, reading, rolling and steady play allocate nothing, and an actor is small.

mod common;

use allocation_counter::measure;
use common::{FOE, Fight, HERO, Outcome, ability, rules};
use zoa_world::abilities::AbilityEventKind;
use zoa_world::conditions::{Application, ConditionDefinition, Instances};
use zoa_world::loot::rand_core::SeedableRng;
use zoa_world::loot::{LootContext, LootEntry, LootResult, LootTable};
use zoa_world::mechanics::{Adjusted, Adjustment, Effect, On, Trigger};
use zoa_world::stats::{Resource, StatBlock, StatModifier};
use zoa_world::{Actor, ActorId, AlwaysId, Amount, EventKind, HitDefinition, Spawn, Time, World};

#[test]
fn waiting_and_reading_allocate_nothing() -> Outcome {
    let rules = rules().resource("mana", Resource::new(9.0).with_start(0.0).with_regen(1.0));
    let mut fight = Fight::new(
        rules
            .condition("c", ConditionDefinition::lasting(9.0))
            .ability(ability("a").with_cooldown(9.0)),
    )?;
    fight.act(HERO).apply("c")?;
    fight.act(HERO).activate("a")?;
    let mut read = None;
    let counted = measure(|| {
        (0..480).for_each(|_| fight.world.advance(Time::frame(60), &mut fight.events));
        read = fight
            .world
            .actor(HERO)
            .ok()
            .map(|it| (it.stat("Max_Health"), it.has("c"), it.check_activate("a").is_ok()));
    });
    assert_eq!(
        (counted.count_total, read, fight.pool(HERO, "mana")),
        (0, Some((Some(100.0), true, false)), 8.0)
    );
    Ok(())
}

#[test]
fn a_block_evaluates_without_allocating() {
    let modifiers: Vec<_> =
        (0..100).map(|n| StatModifier::flat("x", 1.0).at_order(-n).in_group("g")).collect();
    let (block, mut value) = (StatBlock::new(), 0.0);
    assert_eq!(
        (measure(|| value = block.evaluate("X", &modifiers)).count_total, value),
        (0, 100.0)
    );
}

#[test]
fn a_roll_into_a_used_result_allocates_nothing() -> Outcome {
    let gems = LootTable::weighted(["a", "b"].map(|id| LootEntry::item(id.into())))
        .with_rolls(2)
        .without_duplicates();
    let rules = rules()
        .loot_table("gems", gems)
        .loot_table("chest", LootTable::independent([LootEntry::table("gems")]))
        .build()?;
    let (table, mut rng, mut won) =
        (rules.loot_table("chest")?, rand_pcg::Pcg32::seed_from_u64(0), LootResult::new());
    let mut roll = || table.roll_into(&LootContext::new(), None, &mut rng, &mut won);
    assert!(measure(&mut roll).count_total > 0);
    assert_eq!(measure(&mut roll).count_total, 0);
    Ok(())
}

#[test]
fn the_frames_of_a_busy_crowd_allocate_nothing() -> Outcome {
    let burn = ConditionDefinition::endless().with_tick_every(1.0).with_tick_damage(2.0);
    let rules =
        rules().condition("burn", burn).ability(ability("shout").with_cooldown(5.0)).build()?;
    let (mut world, mut events, mut reactions) = (World::new(&rules, 1), Vec::new(), Vec::new());
    for _ in 0..2000 {
        let id =
            world.spawn(&Spawn::new().with_ability("shout").with_condition("burn"), &mut events)?;
        world.act(id, &mut events).activate("shout")?;
        world.advance(Time::from_millis(2), &mut events);
    }
    let mut five_seconds = || {
        let mut uses = 0;
        let counted = measure(|| {
            for _ in 0..300 {
                events.clear();
                reactions.clear();
                world.advance(Time::frame(60), &mut events);
                for event in &events {
                    if let EventKind::Ability(id, AbilityEventKind::CooldownReady) = &event.kind {
                        uses +=
                            u32::from(world.act(event.actor, &mut reactions).activate(id).is_ok());
                    }
                }
            }
        });
        (counted.count_total, uses)
    };
    // The buffers grow to their size, and each actor's health leaves the rules' default.
    five_seconds();
    assert_eq!(five_seconds(), (0, 2000));
    Ok(())
}

/// Counts the allocations of a second round of some play, after one in which the buffers grow.
fn in_steady_play(fight: &mut Fight, round: impl Fn(&mut Fight) -> Outcome) -> Outcome<u64> {
    round(fight)?;
    fight.events.clear();
    let mut outcome = Ok(());
    let counted = measure(|| outcome = round(fight));
    outcome.map(|()| counted.count_total)
}

fn count(fight: &Fight, name: &str) -> usize {
    fight.events.iter().filter(|event| event.kind.name() == name).count()
}

#[test]
fn hits_that_damage_restore_and_share_a_condition_allocate_nothing() -> Outcome {
    let burning = ConditionDefinition::lasting(2.0).with_tick_every(1.0).with_tick_damage(1.0);
    let burning = burning.with_max_stacks(3).with_modifier(StatModifier::flat("armor", -1.0));
    let hit = HitDefinition::new()
        .with_damage(Amount::new(2.0))
        .with_restore("health", Amount::new(3.0))
        .with_target_condition("burning");
    let rules = rules().stat("armor", 5.0).condition("burning", burning);
    let mut fight = Fight::new(rules.ability_with_hit(ability("bolt").with_cast_time(0.5), hit))?;
    let allocations = in_steady_play(&mut fight, |fight| {
        for _ in 0..5 {
            fight.act(HERO).activate_on("bolt", FOE)?;
            fight.act(FOE).activate_on("bolt", FOE)?;
            fight.wait(3);
        }
        Ok(())
    })?;
    let counts = ["damaged", "restored", "reapplied", "removed"].map(|name| count(&fight, name));
    assert_eq!((allocations, counts), (0, [20, 10, 5, 5]));
    Ok(())
}

#[test]
fn a_hit_with_a_formula_two_adjustments_life_steal_and_a_proc_allocates_nothing() -> Outcome {
    let combat = || AlwaysId::new("combat");
    let steal = Effect::on_self().with_restore("health", "0.1 * event.dealt");
    let chill = Effect::on_target().applying("chilled");
    let rules = rules()
        .stat("might", 4.0)
        .condition("chilled", ConditionDefinition::lasting(3.0))
        .ability(ability("strike"))
        .effect("strike", Effect::on_target().with_damage("1 + 0.5 * might"))
        .adjustment(combat(), Adjustment::new(Adjusted::DamageDealt).with_percent("0.01 * might"))
        .adjustment(combat(), Adjustment::new(Adjusted::DamageTaken).with_more("-0.1 * might"))
        .trigger(combat(), Trigger::new(On::Dealt).with_effect(steal))
        .trigger(combat(), Trigger::new(On::Dealt).only_if("event.dealt > 1").with_effect(chill));
    let mut fight = Fight::new(rules)?;
    fight.act(HERO).damage(50.0)?;
    let allocations = in_steady_play(&mut fight, |fight| {
        for _ in 0..5 {
            fight.act(HERO).activate_on("strike", FOE)?;
            fight.act(FOE).apply("chilled")?;
            fight.wait(4);
        }
        Ok(())
    })?;
    let counts = ["damaged", "restored", "applied"].map(|name| count(&fight, name));
    assert_eq!((allocations, counts), (0, [5; 3]));
    Ok(())
}

#[test]
fn hundreds_of_instances_that_come_and_go_with_their_modifiers_allocate_nothing() -> Outcome {
    let wound = ConditionDefinition::lasting(2.0)
        .with_instances(Instances::Separate)
        .with_max_stacks(1000)
        .with_tick_every(1.0)
        .with_modifier(StatModifier::flat("armor", -1.0))
        .with_modifier(StatModifier::percent("armor", -0.1).in_group("wounds"));
    let mut fight = Fight::new(rules().stat("armor", 5.0).condition("wound", wound))?;
    fight.events.reserve(10_000);
    let allocations = in_steady_play(&mut fight, |fight| {
        for _ in 0..1000 {
            fight.act(HERO).apply("wound")?;
            fight.world.advance(Time::from_millis(10), &mut fight.events);
        }
        Ok(())
    })?;
    assert_eq!((allocations, count(&fight, "removed")), (0, 1000));
    Ok(())
}

#[test]
fn an_actor_pays_only_for_the_stats_that_it_changes() -> Outcome {
    let mut sizes = Vec::new();
    for stats in [20, 500] {
        let haste =
            ConditionDefinition::lasting(9.0).with_modifier(StatModifier::percent("stat_1", 0.2));
        let rules = (0..stats).fold(rules(), |rules, stat| rules.stat(format!("stat_{stat}"), 1.0));
        let rules = rules
            .condition("haste", haste)
            .ability(ability("slash"))
            .ability(ability("dash"))
            .build()?;
        let spawn = Spawn::new()
            .with_base("stat_0", 7.0)
            .with_ability("slash")
            .with_ability("dash")
            .with_condition("haste");
        let mut actor = None;
        let counted = measure(|| {
            actor = Some(Actor::spawn(&rules, ActorId(0), &spawn, &mut Vec::new()).map(Box::new))
        });
        actor.transpose()?;
        sizes.push(counted.bytes_current);
    }
    assert!(sizes[0] == sizes[1] && sizes[0] < 1536, "{sizes:?}");
    Ok(())
}

#[test]
fn a_snapshot_into_an_old_one_and_a_checksum_allocate_nothing() -> Outcome {
    let mut slow =
        ConditionDefinition::lasting(9.0).with_modifier(StatModifier::flat("max_health", 1.0));
    let mut rules = rules();
    // More than a table keeps without an index, and a stat without a long list.
    for number in 0..20 {
        let stat = format!("stat_{number}");
        slow = slow.with_modifier(StatModifier::flat(stat.as_str(), 1.0));
        slow = slow.with_modifier(StatModifier::flat("stat_0", 1.0).in_group(stat.as_str()));
        rules = rules.stat(stat, 1.0);
    }
    let rules = rules.condition("slow", slow).ability(ability("a").with_cooldown(9.0));
    let mut fight = Fight::new(rules)?;
    fight.act(HERO).apply("slow")?;
    fight.act(HERO).damage(1.0)?;
    fight.act(HERO).repeat("a", None)?;
    let mut snapshot = fight.world.clone();
    fight.wait(1);
    fight.act(HERO).damage(1.0)?;

    let mut sums = [0; 2];
    let counted = measure(|| {
        snapshot.clone_from(&fight.world);
        sums = [snapshot.checksum(), fight.world.checksum()];
    });
    assert!(snapshot == fight.world && sums[0] == sums[1]);
    assert_eq!(counted.count_total, 0);
    Ok(())
}

#[test]
fn rolling_back_again_and_again_keeps_no_more_memory_each_time() -> Outcome {
    let mut fight = Fight::new(rules().condition("burn", ConditionDefinition::lasting(2.0)))?;
    for source in [HERO, FOE] {
        fight.act(HERO).apply(Application::new("burn").with_source(source))?;
    }
    let snapshot = fight.world.clone();
    let mut roll_back_often = || {
        for _ in 0..100 {
            fight.world.clone_from(&snapshot);
            fight.events.clear();
            fight.wait(3);
        }
    };
    roll_back_often();
    assert_eq!(measure(roll_back_often).bytes_current, 0);
    Ok(())
}
