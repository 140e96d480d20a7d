//! Fights over many seeds.

use crate::desk::{Desk, Outcome};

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

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_long_fight_shows_its_progress_and_can_be_stopped() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/balance").await?;
        desk.type_in("#runs", "1000000").await?;
        desk.press("#run").await?;
        desk.sees(".progress:has(progress:not([value='0']))", "of 1,000,000 runs").await?;
        desk.open("/abilities").await?;
        desk.press("[href='/balance']").await?;
        desk.press("#stop").await?;
        desk.sees("main:not([data-pending]) #status", "Stopped after").await?;
        desk.sees("#wins", "lamplighter").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn one_varied_key_gives_a_plot_and_two_a_heat_map_whose_cells_open_their_reports() -> Outcome
{
    Desk::run(async |desk| {
        desk.open("/balance").await?;
        for (field, text) in
            [("#runs", "10"), ("#key1", "lamplighter.grit"), ("#values1", "0, 400")]
        {
            desk.type_in(field, text).await?;
        }
        desk.press("#run").await?;
        desk.sees("main:not([data-pending]) #varied:has(svg) tbody tr:last-child", "400 100")
            .await?;

        desk.choose("#figure", "wins.marsh").await?;
        desk.sees("#varied thead", "wins.marsh").await?;

        desk.type_in("#key2", "wight.max_health").await?;
        desk.type_in("#values2", "1, 90000").await?;
        desk.press("#run").await?;
        desk.sees("main:not([data-pending]) #heat tbody tr:last-child", "400 0% 0%").await?;
        desk.click("#heat tbody tr:last-child a").await?;
        desk.sees("#report h2", "lamplighter.grit = 400").await?;
        desk.press("#longest").await?;
        desk.sees("#value-grit", "400").await
    })
    .await
}
