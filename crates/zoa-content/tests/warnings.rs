//! Content that loads, but does not do what it seems to.

use zoa_content::{Diagnostic, Diagnostics, ScenarioFile};

const PACK: &str = "stats = { might = { base = 2 }, rage = { base = 0 } }
resources = { health = { max = 50 }, ward = { max = 9, absorbs = true } }
";

fn warnings(text: &str) -> Result<Vec<Diagnostic>, Diagnostics> {
    let file = ScenarioFile::from_strings(("a.scenario.toml", text), [("pack.toml", PACK)])?;
    assert!(file.scenarios.iter().all(Result::is_ok), "{text}");
    Ok([file.pack.warnings(), &file.warnings].concat())
}

/// Each as `code at subject`.
fn outline(text: &str) -> Result<Vec<String>, Diagnostics> {
    let line = |it: &Diagnostic| {
        format!("{} at {}", it.code().unwrap_or("?"), it.subject().unwrap_or("?"))
    };
    Ok(warnings(text)?.iter().map(line).collect())
}

const DOUBTFUL: [(&str, &str); 26] = [
    ("abilities.a.damage = -5", "negative-amount at abilities.a.damage"),
    (
        "abilities.a.damage = { amount = [3, -1], scale_by = 'might' }",
        "negative-amount at abilities.a.damage",
    ),
    ("abilities.a.damage.from.might = -2", "negative-amount at abilities.a.damage"),
    ("abilities.a.damage = { amount = -5, dice = '1d4' }", "negative-amount at abilities.a.damage"),
    (
        "abilities.a = { category = 'toggle', cast_speed = 'might' }",
        "unused-key at abilities.a.cast_speed",
    ),
    (
        "abilities.a = { category = 'passive', costs = [{ resource = 'ward', amount = 1 }] }",
        "unused-key at abilities.a.costs",
    ),
    (
        "conditions.c = { tick_every = 1, tick_damage = -5 }",
        "negative-amount at conditions.c.tick_damage",
    ),
    ("scenario = [{ steps = [{ damage = -5 }] }]", "negative-amount at steps.damage"),
    ("abilities.a = { category = 'toggle', cast_time = 1 }", "unused-key at abilities.a.cast_time"),
    (
        "abilities.a = { category = 'toggle', recovery_time = [0, 1] }",
        "unused-key at abilities.a.recovery_time",
    ),
    ("abilities.a = { category = 'passive', cooldown = 9 }", "unused-key at abilities.a.cooldown"),
    (
        "abilities.a = {}\nscenario = [{ steps = [{ revoke = 'a', rank = 2 }] }]",
        "unused-key at steps.rank",
    ),
    (
        "loot.t.entries = [{ item = 'gem', quantity = [0, 0] }, { item = 'ore' }]",
        "never-drops at loot.t.entries.quantity",
    ),
    (
        "conditions.c.grants = ['a']\nabilities.a = { category = 'passive', held_conditions = ['c'] }",
        "holds-itself at abilities.a.held_conditions",
    ),
    (
        "conditions = { c.grants = ['a'], d.grants = ['b'] }
         abilities.a = { category = 'passive', held_conditions = ['d'] }
         abilities.b = { category = 'passive', held_conditions = ['c'] }",
        "holds-itself at abilities.b.held_conditions",
    ),
    (
        "abilities.a = { damage = 20, restore.health = 20 }",
        "heals-victim at abilities.a.restore.health",
    ),
    (
        "abilities.a = { damage = '2 * might', restore.health = 20 }",
        "heals-victim at abilities.a.restore.health",
    ),
    (
        "abilities.a = { damage = 20, restore.health = '2 * might' }",
        "heals-victim at abilities.a.restore.health",
    ),
    (
        "abilities.a = { damage = 20, effects = [{ restore.health = 20 }] }",
        "heals-victim at abilities.a.effects.restore.health",
    ),
    (
        "abilities.a = { damage = 20, restore.ward.from.might = 1 }",
        "heals-victim at abilities.a.restore.ward",
    ),
    (
        "scenario = [{ steps = [{ expect.events.damaged.ward = 0 }] }]",
        "tests-nothing at expect.events.damaged.ward",
    ),
    (
        "abilities.a.damage = { amount = 1, scale_by = 'rage' }",
        "scale-by-zero at abilities.a.damage.scale_by",
    ),
    (
        "abilities.a.effects = [{ to = 'enemies', first = 1, if = 'target.health < 9', damage = 1 }]",
        "picks-before-if at abilities.a.effects.first",
    ),
    (
        "always.cleave.triggers = [{ on = 'dealt', to = 'enemies', damage = 'event.raw / 2' }]
         conditions.fury.adjusts = [{ what = 'damage_dealt', more = 1 }]",
        "bonus-twice at always.cleave.triggers",
    ),
    (
        "abilities.a.adjusts = [{ what = 'damage_dealt', percent = 0.5, if = 'health < 9' }]
         always.burst.triggers = [
           { on = 'kill', to = 'enemies', effects = [{ damage = 'event.excess' }] },
         ]",
        "bonus-twice at always.burst.triggers",
    ),
    (
        "[abilities.zap]
         adjusts = [{ what = 'damage_dealt', of = 'zap', more = 1 }]
         triggers = [
           { on = 'dealt', with = 'zap', to = 'enemies', let.d = 'event.raw', damage = 'this.d' },
         ]",
        "bonus-twice at abilities.zap.triggers",
    ),
];

#[test]
fn a_bonus_that_can_count_only_once_gets_no_warning() -> Result<(), Diagnostics> {
    let cleave = "on = 'dealt', to = 'enemies', damage = 'event.raw / 2'";
    for (trigger, adjustment) in [
        (cleave, "what = 'damage_dealt', if = 'not event.triggered'"),
        (cleave, "what = 'damage_dealt', if = 'not event.is(a)'"),
        (cleave, "what = 'damage_dealt', of = 'a'"),
        (cleave, "what = 'damage_taken'"),
        ("on = 'taken', to = 'target', damage = 'event.raw / 2'", "what = 'damage_dealt'"),
        ("on = 'dealt', to = 'enemies', damage = '2 * might'", "what = 'damage_dealt'"),
        ("on = 'dealt', to = 'self', restore.health = 'event.dealt'", "what = 'damage_dealt'"),
    ] {
        let text = format!(
            "always.a = {{ triggers = [{{ {trigger} }}], adjusts = [{{ {adjustment}, more = 1 }}] }}"
        );
        assert_eq!(warnings(&text)?, [], "{text}");
    }
    for condition in [
        "adjusts = [{ what = 'damage_dealt', more = 1 }], triggers = [{ on = 'dealt', consume = 1 }]",
        "adjusts = [{ what = 'damage_dealt', set = 'min(event.amount, 30)' }]",
    ] {
        let text =
            format!("always.a.triggers = [{{ {cleave} }}]\nconditions.c = {{ {condition} }}");
        assert_eq!(warnings(&text)?, [], "{text}");
    }
    Ok(())
}

#[test]
fn a_pick_that_is_sorted_or_tests_only_its_owner_gets_no_warning() -> Result<(), Diagnostics> {
    for keys in [
        "if = 'target.health < 9', lowest = 'target.health'",
        "if = 'target.health < 9', else = [{ damage = 2 }]",
        "if = 'health < 9'",
    ] {
        let row = format!("{{ to = 'enemies', first = 1, damage = 1, {keys} }}");
        assert_eq!(warnings(&format!("abilities.a.effects = [{row}]"))?, []);
    }
    Ok(())
}

#[test]
fn each_doubtful_line_gets_one_warning_that_its_code_and_place_silence() -> Result<(), Diagnostics>
{
    let mut messages = String::new();
    for (text, expected) in DOUBTFUL {
        assert_eq!(outline(text)?, [expected], "{text}");
        messages += &(warnings(text)?[0].message() + "\n");
        let (code, at) = expected.split_once(" at ").unwrap_or_default();
        let allowed = format!("settings.allow = [{{ code = '{code}', at = '{at}' }}]\n{text}");
        assert_eq!(warnings(&allowed)?, []);
    }
    insta::assert_snapshot!(messages);
    Ok(())
}

#[test]
fn what_only_resembles_those_gets_none() -> Result<(), Diagnostics> {
    for text in [
        "abilities.a.damage = { amount = -1, dice = '1d4' }",
        "abilities.a.damage = { amount = -5, from.might = 10 }",
        "abilities.a = { damage = 20, restore.ward = -5 }",
        "abilities.a.restore.health = 20",
        "abilities.a = { damage = 0, restore.health = 20 }",
        "abilities.a.damage = { amount = 9, from.might = -2 }",
        "abilities.a = { category = 'toggle', cooldown = 2, cast_time = 0 }",
        "loot.t.entries = [{ item = 'gem', quantity = [0, 1] }]",
        "conditions.c.grants = ['a']\nabilities.a = { active_duration = 1, held_conditions = ['c'] }",
        "scenario = [{ steps = [{ expect.events.damaged.Health = 0 }] }]",
    ] {
        assert_eq!(warnings(text)?, [], "{text}");
    }
    Ok(())
}

#[test]
fn an_allowance_covers_its_own_code_within_its_own_place_and_no_more() -> Result<(), Diagnostics> {
    let left = |allowance: &str| -> Result<_, Diagnostics> {
        let text = format!(
            "settings.allow = [{allowance}]
             abilities.roar.damage = {{ amount = -1, scale_by = 'rage' }}
             abilities.roar_twice.cast_speed = 'rage'"
        );
        Ok(outline(&text)?.len())
    };
    assert_eq!(left("")?, 3);
    assert_eq!(left("{ code = 'scale-by-zero', at = 'abilities.Roar' }")?, 2);
    assert_eq!(left("{ code = 'scale-by-zero', at = 'abilities.ro' }")?, 3);
    assert_eq!(left("{ code = 'scale-by-zero' }")?, 1);
    assert_eq!(
        left("{ code = 'scale-by-zer' }").map_err(|faults| faults[0].message()),
        Err("settings.allow.code: unknown word `scale-by-zer`; did you mean `scale-by-zero`?"
            .into())
    );
    Ok(())
}
