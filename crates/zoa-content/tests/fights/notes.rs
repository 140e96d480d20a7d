//! What a report tells a designer without being asked.

use zoa_content::sim::Note;

use super::{Outcome, fight, load};

fn notes(hero: &str, bag: &str) -> Outcome<Vec<String>> {
    let text = format!(
        "[[fight]]\nruns = 3\ntime = 20\nactors.hero = {{ {hero} }}\nactors.bag = {{ {bag} }}"
    );
    Ok(fight(&text)?.fight().simulate()?.notes.iter().map(ToString::to_string).collect())
}

#[test]
fn a_fight_that_goes_as_planned_has_no_notes() -> Outcome {
    assert_eq!(notes("unit = 'boxer'", "")?, [""; 0]);
    Ok(())
}

#[test]
fn each_reason_for_an_unused_row_is_told() -> Outcome {
    let hero = "abilities = ['jab', 'bolt', 'mend', 'glow'], stats.max_mana = 20, plan = [
        { use = 'jab' },
        { use = 'jab', lowest = 'target.health' },
        { use = 'bolt' },
        { use = 'smite' },
        { use = 'mend', to = 'self', if = 'health < 50' },
        { use = 'glow', to = 'self' },
        { use = 'glow', to = 'self' },
    ]";
    insta::assert_snapshot!(notes(hero, "")?.join("\n"));
    Ok(())
}

#[test]
fn a_pool_that_sits_full_or_empty_and_the_time_limit_are_told() -> Outcome {
    let caster = |test| format!("abilities = ['bolt'], plan = [{{ use = 'bolt', if = '{test}' }}]");
    assert_eq!(
        notes(&caster("fight.time >= 15"), "")?[0],
        "hero's mana sat full for 75% of the time."
    );
    assert_eq!(
        notes(&caster("1"), "")?,
        [
            "hero's mana sat empty, or too low for its plan, for 100% of the time.",
            "Every run hit the time limit, and counts as a draw.",
        ]
    );
    Ok(())
}

#[test]
fn an_actor_that_regenerates_back_to_life_is_told() -> Outcome {
    let notes = notes("unit = 'boxer'", "count = 2, stats = { max_health = 5, health_regen = 1 }")?;
    assert!(notes[0].starts_with("bag regenerates back to life"), "{notes:?}");
    Ok(())
}

#[test]
fn a_corpse_that_is_healed_is_told_unless_that_is_meant_or_stopped() -> Outcome {
    let notes_of = |rules: &str| -> Outcome<Vec<String>> {
        let text = format!(
            "resources.health = {{ max = 10, on_empty = 'dead' }}
             abilities.slay = {{ damage = 99, cooldown = 1 }}
             conditions.renew = {{ tick_every = 1, tick_restore.health = 5 }}
             {rules}
             [[fight]]
             runs = 2
             time = 3
             actors.hero = {{ abilities = ['slay'], plan = [{{ use = 'slay' }}] }}
             actors.troll = {{ count = 2, conditions = ['renew'] }}"
        );
        let mut notes = load(&text)?.fights.remove(0)?.fight().simulate()?.notes;
        notes.retain(|note| note.kind() == "healed_corpse");
        Ok(notes.iter().map(ToString::to_string).collect())
    };
    let notes = notes_of("conditions.dead = {}")?;
    assert!(notes[0].starts_with("troll was healed back to life by renew"), "{notes:?}");

    let advice = notes[0].rsplit('`').nth(1).ok_or("no advice")?;
    assert_eq!(notes_of(&format!("conditions.dead.{advice}"))?, [""; 0]);
    let meant = "conditions.dead.triggers = [{ on = 'restored', to = 'self', remove = 'dead' }]";
    assert_eq!(notes_of(meant)?, [""; 0]);
    Ok(())
}

#[test]
fn the_row_that_most_often_takes_the_chance_is_blamed() -> Outcome {
    let text = "resources.health.max = 100
        abilities.open = { lock = 'hands', cast_time = 1, cooldown = 99 }
        abilities.stab = { lock = 'hands', cast_time = 1, damage = 20 }
        abilities.finish = { like = 'stab' }
        [[fight]]
        actors.rogue = { abilities = ['open', 'stab', 'finish'], plan = [{ use = 'open' }, { use = 'stab' }, { use = 'finish' }] }
        actors.bag = {}";
    let report = load(text)?.fights.remove(0)?.fight().with_runs(2)?.simulate()?;
    assert!(
        report.notes[0]
            .to_string()
            .ends_with("row 2, stab, came first, so that it is locked out by stab.")
    );
    Ok(())
}

#[test]
fn a_forgotten_cooldown_and_a_heal_with_no_to_are_told() -> Outcome {
    assert!(
        notes("abilities = ['flail'], plan = [{ use = 'flail' }]", "")?[0]
            .contains("again and again")
    );
    let healer = "abilities = ['jab', 'mend'], plan = [{ use = 'jab' }, { use = 'mend' }]";
    assert!(notes(healer, "")?[0].starts_with("hero healed an enemy"));
    Ok(())
}

#[test]
fn a_row_that_ends_each_run_at_once_is_not_said_to_repeat() -> Outcome {
    let text = "resources.health.max = 10
        abilities.slay = { damage = 99, cooldown = 99 }
        [[fight]]
        runs = 3
        actors = { hero = { abilities = ['slay'], plan = [{ use = 'slay' }] }, bag = {} }";
    assert_eq!(load(text)?.fights.remove(0)?.fight().simulate()?.notes, []);
    Ok(())
}

#[test]
fn a_manual_hit_for_the_target_is_told_once_it_is_used() -> Outcome {
    let notes_of = |keys: &str| -> Outcome<Vec<&'static str>> {
        let text = format!(
            "[abilities.shell]\ncooldown = 1\n{keys}\n\
             [abilities.spare]\ndamage = 1\ndelivery = 'manual'\n\
             [[fight]]\nruns = 2\ntime = 5\nactors.bag = {{}}\n\
             actors.hero = {{ abilities = ['shell', 'spare'], plan = [{{ use = 'shell' }}] }}"
        );
        let notes = fight(&text)?.fight().simulate()?.notes;
        Ok(notes.iter().map(Note::kind).filter(|kind| *kind != "timed_out").collect())
    };
    for keys in [
        "damage = 1\ndelivery = 'manual'",
        "damage = 'this.rank + 1'\ndelivery = 'manual'",
        "effects = [{ damage = 1, delivery = 'manual' }]",
        "effects = [{ cast = 'spare' }]",
        "damage = 1\ntriggers = [{ on = 'dealt', to = 'target', damage = 1, delivery = 'manual' }]",
    ] {
        assert_eq!(notes_of(keys)?, ["manual_hit"], "{keys}");
    }
    for keys in ["damage = 1", "delivery = 'manual'\neffects = [{ to = 'enemies', damage = 1 }]"] {
        assert_eq!(notes_of(keys)?, [""; 0], "{keys}");
    }
    Ok(())
}
