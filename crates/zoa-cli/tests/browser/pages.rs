//! The main job of each page that a script takes part in.

use crate::desk::{Desk, Outcome};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_formula_has_its_names_completed_its_fault_underlined_and_its_value_beside_it() -> Outcome
{
    Desk::run(async |desk| {
        desk.open("/edit/abilities?id=dash").await?;
        desk.fill("cooldown", "2 * move_s").await?;
        desk.sees(".completions", "move_speed").await?;
        desk.sees("#marks-cooldown u", "move_s").await?;
        desk.find("#field-cooldown").await?.send_keys("\t").await?;
        assert_eq!(desk.value("cooldown").await?, "2 * move_speed");
        desk.sees("#reading-cooldown", "10").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn going_back_in_the_wizard_shows_the_step_before_as_it_was_filled_in() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/new/abilities").await?;
        desk.fill("id", "blink").await?;
        desk.press("#next").await?;
        desk.fill("cooldown", "4").await?;
        desk.press("#next").await?;
        desk.back().await?;
        desk.sees(".step:not([hidden])", "Cooldown").await?;
        assert_eq!([desk.value("id").await?, desk.value("cooldown").await?], ["blink", "4"]);
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn going_back_to_a_list_shows_what_was_saved_and_undo_takes_that_back() -> Outcome {
    Desk::run(async |desk| {
        let before = desk.read("abilities.toml")?;
        desk.open("/abilities").await?;
        desk.press("[href$='id=dash']").await?;
        desk.fill("cooldown", "2.25").await?;
        desk.press("#save").await?;
        desk.back().await?;
        desk.sees("tr:has([href$='id=dash'])", "2.25").await?;
        desk.press("#undoing button").await?;
        assert_eq!(desk.read("abilities.toml")?, before);
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_blow_in_the_log_opens_to_show_its_working() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/inspector?at=3").await?;
        desk.sees("#log", "takes 6 physical damage").await?;
        desk.find("#log summary").await?.click().await?;
        desk.sees("#log details[open] > :not(summary)", "armor").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_fight_is_run_from_its_page() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/balance").await?;
        desk.find("#runs").await?.send_keys("40").await?;
        desk.press("#run").await?;
        desk.sees("main:not([data-pending]) .figures", "").await?;
        desk.press("main [href^='/inspector']").await?;
        desk.sees("#log", "damage").await
    })
    .await
}
