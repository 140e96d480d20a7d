//! A scenario, at any moment.

use std::fs;

use crate::desk::{Desk, Outcome};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn scrubbing_into_a_buff_shows_its_source_and_time_and_a_base_slider_moves_the_value()
-> Outcome {
    Desk::run(async |desk| {
        let scenario = "content = ['.']\n[[scenario]]\nsteps = [{ at = 2, modify = { stat = 'move_speed', percent = 0.5, source = 'potion', seconds = 6 } }, { at = 10 }]";
        fs::write(desk.path("haste.scenario.toml"), scenario)?;
        let before = desk.read("stats.toml")?;
        desk.open("/inspector").await?;
        desk.sees("#value-move_speed", "5").await?;
        desk.drag("#at", 0.0).await?;
        desk.sees("#why-move_speed", "+50% · potion, 3 s left").await?;
        desk.sees("#value-move_speed", "7.5").await?;
        desk.drag("#slider-move_speed", 200.0).await?;
        desk.sees("#value-move_speed", "15").await?;
        assert_eq!(desk.find("#base-move_speed").await?.prop("value").await?.as_deref(), Some("10"));
        // The End key, to where the potion has worn off.
        desk.find("#at").await?.send_keys("\u{e010}").await?;
        desk.sees("#value-move_speed", "10").await?;
        assert_eq!(desk.read("stats.toml")?, before);
        Ok(())
    }).await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_blow_in_the_log_opens_to_show_its_working() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/inspector?at=3").await?;
        desk.sees("#log", "takes 6 physical damage").await?;
        desk.click("#log summary").await?;
        desk.sees("#log details[open] > :not(summary)", "armor").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_trigger_in_the_log_opens_to_show_why_it_ran_or_did_not() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/inspector?scenario=4&q=tarred_pole").await?;
        desk.sees("#log", "does not trigger").await?;
        desk.script(
            "for (const it of document.querySelectorAll('#log .trigger summary')) it.click()",
        )
        .await?;
        desk.sees("#log", "It heard landed, but").await?;
        desk.sees("#log", "passed each of its tests, so it ran").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_base_that_is_set_outlasts_a_filter_a_scrub_and_a_look_at_another_actor() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/inspector").await?;
        desk.sees("#value-haste", "1").await?;
        desk.type_in("#base-haste", "7").await?;
        desk.sees("#value-haste", "7").await?;
        desk.type_in("#q", "armor").await?;
        desk.sees("main:not(:has(#value-haste))", "armor").await?;
        desk.drag("#at", 40.0).await?;
        desk.choose("#actor", "wight").await?;
        desk.type_in("#q", "haste").await?;
        desk.sees("#stat-haste:not(:has(a))", "1").await?;
        desk.choose("#actor", "lamplighter").await?;
        desk.sees("#value-haste", "7").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_file_that_breaks_under_the_open_inspector_shows_its_error_at_the_next_scrub() -> Outcome
{
    Desk::run(async |desk| {
        desk.open("/inspector").await?;
        desk.sees("#value-haste", "1").await?;
        fs::write(desk.path("more.toml"), "stats.wit.bass = 1")?;
        desk.find("#at").await?.send_keys("\u{e010}").await?;
        desk.sees("#inspected", "bass").await?;
        desk.sees("#health", "1 error").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_base_with_a_decimal_comma_is_marked_and_never_read_as_a_larger_one() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/inspector").await?;
        desk.sees("#value-haste", "1").await?;
        desk.type_in("#base-haste", "2,5").await?;
        desk.sees("#stat-haste:has(:invalid) #value-haste", "2").await?;
        assert_eq!(desk.find("#value-haste").await?.text().await?, "2");
        Ok(())
    })
    .await
}
