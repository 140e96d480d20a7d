//! Getting about: Back, Undo, and pages that ask first.

use crate::desk::{Desk, Outcome};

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
async fn a_double_click_on_save_duplicates_once_and_says_so() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/duplicate/abilities?id=ward").await?;
        desk.double_click("#save").await?;
        desk.sees(".notice.good", "Saved a copy of ward").await?;
        assert_eq!(desk.read("abilities.toml")?.matches("[abilities.ward_copy").count(), 1);
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_rename_shows_its_changes_as_it_is_typed_and_the_scenarios_still_pass() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/rename/abilities?id=pole_strike").await?;
        desk.fill("id", "pole_blow").await?;
        desk.sees("#changes", "marsh.scenario.toml").await?;
        desk.press("#save").await?;
        desk.sees("h1", "pole_blow").await?;
        desk.sees("#health", "No faults 6 scenarios pass").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn sorting_the_units_leaves_their_table_scrolled_as_it_was() -> Outcome {
    Desk::run(async |desk| {
        const SCROLL: &str = "return document.getElementById('sheet').scrollLeft";
        desk.open("/units").await?;
        desk.script("document.getElementById('sheet').scrollTo(9999, 0)").await?;
        let before = desk.script(SCROLL).await?;
        desk.click("#sheet th:last-child a").await?;
        desk.sees("#sheet th:last-child[aria-sort]", "").await?;
        assert!(before != 0 && desk.script(SCROLL).await?.as_f64() >= before.as_f64());
        Ok(())
    })
    .await
}
