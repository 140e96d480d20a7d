//! Playing scenarios.

use std::error::Error;
use std::sync::atomic::{AtomicU32, Ordering};

use zoa_content::world::{Actor, ActorRng, Damage, EventKind, Time};
use zoa_content::{Entry, Pace, Scenario, ScenarioFile};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CONTENT: &str = r#"
stats.crit_chance.base = 0
stats.vitality.base = 10
stats.max_health.from.vitality = 10
resources.health = { max = 0, on_empty = "aura" }
abilities.glow.applied_conditions = ["aura"]
damage_types.fire = {}
conditions.burn = { duration = 3, tick_every = 1, tick_damage = 2, max_stacks = 5, tags = ["hot"] }
conditions.aura = {}
abilities.bow = { category = "charged", cast_time = 2, cooldown = [4, 2], cancel = ["on_move"], damage = 40 }
abilities.sling = { damage = { amount = 0, up_to = 50 } }
"#;

fn scenario(body: &str) -> Outcome<Scenario> {
    let file = ScenarioFile::from_strings(
        ("a.scenario.toml", &format!("[[scenario]]\n{body}")),
        [("pack.toml", CONTENT)],
    )?;
    Ok(file.scenarios[0].clone()?)
}

fn failures(scenario: &Scenario) -> Vec<String> {
    let failures = scenario.test().err();
    failures
        .iter()
        .flat_map(|it| it.iter())
        .map(|it| format!("{}: {}", it.line().unwrap_or(0), it.message()))
        .collect()
}

#[test]
fn every_action_does_what_it_says() -> Outcome {
    let every_action = scenario(
        r#"actors = { hero = { conditions = ["aura"] }, imp = { stats = { vitality = 5 } } }
steps = [
  { expect = { conditions.aura = { active = true, left = inf }, abilities.bow = "None", stats.vitality.max = inf } },
  { grant = "bow", rank = 2, source = "quiver", expect.abilities.bow.rank = 2 },
  { use = "bow", target = "IMP" },
  { at = 1, release = "bow", expect.abilities.bow = { phase = "cooldown", left = 2 } },
  { actor = "imp", expect = { resources.health = { value = 30, max = 50 }, events.damaged.health = 1 } },
  { reduce_cooldown = "bow", by = 0.5, expect.abilities.bow.progress = 0.25 },
  { reduce_cooldown = "bow", expect.abilities.bow = "idle" },
  { use = "bow", refused = "No_Target" },
  { use = "bow", target = "imp" },
  { cancel = "bow", cause = "move", expect.events.cancelled.bow = 1 },
  { revoke = "bow", refused = "not_granted" },
  { revoke = "bow", source = "quiver" },
  { apply = "burn", source = "imp", times = 3, every = 0.25, magnitude = 2, expect.conditions.burn = 3 },
  { at = 2, remove_source = "Imp", expect = { resources.health = 88, conditions.burn.instances = 0 } },
  { apply = "burn", stacks = 2, duration = 9, expect.conditions.burn = { stacks = 2, left = 9 } },
  { dispel = "hot", limit = 1, expect.events.removed.burn = 2 },
  { set_base = { max_health = 100, vitality = 0 }, expect.resources.health = 88 },
  { modify = { stat = "vitality", flat = 1, seconds = 1 }, expect.stats.vitality = { base = 0, modifiers = 1 } },
  { damage = 8, type = "fire" },
  { at = 3, restore.health = 500, expect.resources.health = 100.0000005 },
]"#,
    )?;
    assert_eq!(failures(&every_action), [""; 0]);
    Ok(())
}

#[test]
fn a_source_means_an_ability_or_a_resource_unless_a_step_gives_under_that_name() -> Outcome {
    for steps in [
        "{ use = 'glow' }, { remove_source = 'Glow', expect.conditions.aura = 0 }",
        "{ damage = 999 }, { remove_source = 'health', expect.events.removed.aura = 1 }",
        "{ use = 'glow' }, { apply = 'burn', source = 'glow' },
         { remove_source = 'glow', expect.conditions = { aura = 1, burn = 0 } }",
    ] {
        assert_eq!(
            failures(&scenario(&format!("actors.hero.abilities = ['glow']\nsteps = [{steps}]"))?),
            [""; 0]
        );
    }
    Ok(())
}

#[test]
fn a_failure_says_when_who_and_what_at_its_line() -> Outcome {
    let failing = |steps: &str| scenario(&format!("steps = [\n{steps}]")).map(|it| failures(&it));
    assert_eq!(
        failing("{ at = 1.5, expect = { resources.health = 100.00001, abilities.bow = 'idle' } }")?,
        [
            "3: at 1.5 s, hero's resources.health is 100, not 100.00001",
            "3: at 1.5 s, hero's abilities.bow is none, not idle"
        ]
    );
    assert_eq!(
        failing("{ use = 'bow' }")?,
        ["3: at 0 s, hero's step was refused as `not_granted`: bow is not granted"]
    );
    assert_eq!(
        failing("{ use = 'bow', refused = 'busy' }")?,
        ["3: at 0 s, hero's step was refused as `not_granted`, not `busy`: bow is not granted"]
    );
    assert_eq!(
        failing("{ apply = 'burn', refused = 'immune' }")?,
        ["3: at 0 s, hero's step was not refused, though it says `immune`"]
    );
    Ok(())
}

#[test]
fn a_game_tests_with_its_own_damage_rule() -> Outcome {
    let halved = scenario("steps = [{ damage = 10, expect.resources.health = 95 }]")?;
    let halve =
        |damage: &mut Damage, _: Option<&Actor>, _: &Actor, _: &mut ActorRng| damage.amount /= 2.0;
    assert_eq!((failures(&halved).len(), failures(&halved.with_damage_rule(halve)).len()), (1, 0));
    Ok(())
}

#[test]
fn plays_that_differ_fail_the_test() -> Outcome {
    let blows = AtomicU32::new(0);
    let forgetful = move |damage: &mut Damage, _: Option<&Actor>, _: &Actor, _: &mut ActorRng| {
        damage.amount += f64::from(blows.fetch_add(1, Ordering::Relaxed));
    };
    let failures = failures(&scenario("steps = [{ damage = 10 }]")?.with_damage_rule(forgetful));
    assert!(failures[0].starts_with("1: playing it at 30 frames a second gives"), "{failures:?}");
    Ok(())
}

/// At this size, saving the whole world after every step would not finish.
#[test]
fn a_crowd_with_a_step_for_each_actor_is_tested_to_its_end() -> Outcome {
    let mut actors = String::new();
    let mut steps = String::new();
    for n in 0..5000 {
        actors += &format!("actors.imp{n} = {{}}\n");
        steps += &format!("{{ actor = 'imp{n}', damage = 10, expect.resources.health = 90 }},\n");
    }
    let crowd = scenario(&format!("{actors}steps = [{steps}]"))?;

    assert_eq!(failures(&crowd), [""; 0]);
    let mut play = crowd.play(Pace::Saving);
    assert_eq!(play.by_ref().filter(|it| matches!(it, Entry::Call { .. })).count(), 5000);
    Ok(())
}

#[test]
fn rolls_go_by_the_seed_and_not_by_who_else_is_there() -> Outcome {
    let roll = |seed: u32, others: &str| -> Outcome<Vec<f64>> {
        let steps = "steps = [{ actor = 'hero', use = 'sling', target = 'hero' }]";
        let scenario = scenario(&format!(
            "seed = {seed}\n{others}\nactors.hero.abilities = ['sling']\n{steps}"
        ))?;
        let events = scenario
            .play(Pace::Jump)
            .filter_map(|it| if let Entry::Event(event) = it { Some(event.kind) } else { None });
        Ok(events
            .filter_map(
                |it| if let EventKind::Damaged(blow) = it { Some(blow.dealt) } else { None },
            )
            .collect())
    };
    assert_eq!(roll(1, "")?, roll(1, "actors.bystander = {}")?);
    assert_ne!(roll(1, "")?, roll(2, "")?);
    Ok(())
}

#[test]
fn a_play_can_stop_before_its_end_or_go_on_after_it() -> Outcome {
    let burning = scenario("steps = [{ apply = 'burn' }, { at = 2, damage = 50 }]")?;
    for (until, health) in [(1, 98.0), (2, 46.0), (60, 44.0)] {
        let mut play = burning.play(Pace::Uneven).until(Time::from_secs(until));
        play.by_ref().for_each(drop);
        assert_eq!(
            play.actors().next().and_then(|(_, hero)| hero.resource("health")).map(|it| it.value),
            Some(health)
        );
    }
    Ok(())
}

#[test]
fn a_century_is_tested_in_longer_frames() -> Outcome {
    assert_eq!(
        failures(&scenario(
            "steps = [{ apply = 'burn' }, { at = 3e9, expect.resources.health = 94 }]"
        )?),
        [""; 0]
    );
    Ok(())
}

#[test]
fn a_step_that_rolls_loot_is_pointed_to_the_command() {
    let fault = scenario("steps = [{ roll = 'chest' }]").map(drop).unwrap_err().to_string();
    assert!(fault.contains("use `zoa roll`") && !fault.contains("`rolls`"), "{fault}");
}

#[test]
fn a_step_that_rolls_loot_still_has_its_other_faults_told() -> Outcome {
    let text = "[[scenario]]\nsteps = [{ roll = 'chest', expect.stats.luck = 1 }]";
    let file = ScenarioFile::from_strings(("a.scenario.toml", text), [("pack.toml", CONTENT)])?;
    let faults = &file.scenarios[0].as_ref().err().ok_or("it has no faults")?.faults;
    assert_eq!(faults.len(), 2, "{faults}");
    assert!(faults.to_string().contains("`luck`"), "{faults}");
    Ok(())
}

#[test]
fn a_want_of_points_says_that_a_resource_of_that_name_does_not_pay() -> Outcome {
    let failure = |resource: &str| -> Outcome<String> {
        let text = format!(
            "resources.{resource}.max = 99
             trees.shop = {{ currency = 'gold', nodes.wall = {{}} }}
             [[scenario]]
             steps = [{{ buy = 'wall' }}]"
        );
        let file = ScenarioFile::from_strings(("a.scenario.toml", &text), [("pack.toml", "")])?;
        let failures = file.scenarios[0].clone()?.test().err().ok_or("it passes")?;
        Ok(failures[0].message())
    };
    assert!(failure("Gold")?.contains("the resource `gold` is not those"));
    assert!(failure("mana")?.ends_with("needs 1 gold, has 0"));
    Ok(())
}
