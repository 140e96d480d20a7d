//! Effects, triggers and adjustments, as they are read out.

use super::{Outcome, Served, words};

/// Each is a row, and a sentence that its form must have.
fn assert_read_as(key: &str, rows: &[(&str, &str)]) -> Outcome {
    let served = Served::new("stats.grit.base = 1\nresources.health.max = 9")?;
    let squeezed = |text: &str| text.replace(' ', "");
    for (row, sentence) in rows {
        served.write("b.toml", &format!("abilities.attack.{key} = [{{ {row} }}]"))?;
        let page = served.get("/edit/abilities?id=attack")?.1.replace("&gt;", ">");
        let read: Vec<_> = page
            .split("<summary")
            .filter_map(|it| Some(words(it.split_once("</summary")?.0)))
            .collect();
        assert!(read.iter().any(|it| squeezed(it) == squeezed(sentence)), "{sentence} {read:?}");
    }
    Ok(())
}

#[test]
fn a_trigger_says_when_and_what_and_its_rows_know_whom_they_are_for() -> Outcome {
    assert_read_as(
        "triggers",
        &[
            (
                "on = 'dealt', with = 'attack', to = 'self', restore.health = '10% * event.dealt'",
                "When this deals damage with attack: heal self for 10% of it.",
            ),
            ("on = 'dealt', to = 'self', effects = [{ restore.health = 5 }]", "Heal self for 5."),
            (
                "on = 'kill', chance = 4e-7, to = 'source', damage = 1",
                "When this kills, 0.00004% of the time: deal 1 damage to the source.",
            ),
        ],
    )
}

#[test]
fn a_row_says_how_far_each_test_and_each_factor_reaches() -> Outcome {
    assert_read_as(
        "effects",
        &[
            (
                "if = 'grit', damage = 1, else = [{ chance = 0.5, damage = 2 }, { damage = 4 }]",
                "If grit, deal 1 damage to the target; or else (50% of the time, deal 2 damage to them), and deal 4 damage to them.",
            ),
            ("to = 'enemies', effects = [{ damage = 5 }]", "Deal 5 damage to all enemies."),
            (
                "damage = { amount = 5, up_to = 9, scale_by = 'grit' }",
                "Deal (5 to 9) × grit damage to the target.",
            ),
            ("restore.health = [-5, -10]", "Take [5, 10] health from the target."),
        ],
    )
}

#[test]
fn an_adjustment_that_lowers_says_so_at_every_rank() -> Outcome {
    assert_read_as(
        "adjusts",
        &[
            ("what = 'damage_taken', more = [-0.1, -0.2]", "Damage taken: [10%, 20%] less."),
            ("what = 'cooldown', of = 'attack', flat = [-1, -2]", "Cooldown of attack: -[1, 2]."),
            ("what = 'damage_dealt', percent = 0.5", "Damage dealt: +50%."),
        ],
    )
}
