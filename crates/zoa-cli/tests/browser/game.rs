//! A game that runs in a process of its own.

use crate::desk::{Desk, Outcome};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_running_game_is_followed_and_a_slider_changes_its_blows() -> Outcome {
    Desk::run(async |desk| {
        let game = desk.open_example("running_game").await?;
        desk.sees("#actors", "knight 0 troll 1").await?;
        desk.sees("#followed", "knight").await?;
        desk.sees("#log", "takes 10 damage").await?;
        desk.sees("#conditions", "bruised troll 1").await?;
        desk.sees("#abilities", "strike cooldown").await?;

        desk.click("#actor-1 a").await?;
        desk.sees("#followed", "troll").await?;
        // Far past the slider's end, which must not run away from the pointer as the base grows.
        desk.drag("#slider-might", 250.0).await?;
        desk.sees("#value-might", "20").await?;
        desk.sees("#log", "knight 0 takes 20 damage").await?;
        desk.find("#slider-might").await?.send_keys("\u{e010}").await?;
        desk.click("#actor-0 a").await?;
        desk.sees("#value-might", "10").await?;
        desk.click("#actor-1 a").await?;
        desk.sees("#value-might", "20").await?;

        let base = desk.find("#base-might").await?;
        // Ctrl+A, and then digits that are not sent until Enter.
        base.send_keys("\u{e009}a\u{e000}3").await?;
        desk.sees("#conditions", "None").await?;
        desk.sees("#conditions", "bruised").await?;
        assert_eq!(desk.find("#value-might").await?.text().await?, "20");
        base.send_keys("5\n").await?;
        desk.sees("#value-might", "35").await?;

        drop(game);
        desk.sees("#offline:not([hidden])", "does not answer").await
    })
    .await
}
