//! A tree's graph.

use std::fs;

use crate::desk::{Desk, Outcome};

/// Where one node is on the screen.
const VIEW: &str =
    "return Math.round(document.getElementById('buy-n0').getBoundingClientRect().left)";
const REQUESTS: &str = "return performance.getEntriesByType('resource').filter((it) => it.initiatorType == 'fetch').length";

/// A map of 30 by 30, which starts in one corner.
fn lattice() -> String {
    let mut text =
        String::from("[trees.map]\ncurrency = 'stars'\n[trees.map.nodes]\nn0 = { start = true }\n");
    for node in 1..900 {
        let before = if node % 30 == 0 { node - 30 } else { node - 1 };
        text += &format!(
            "n{node} = {{ links = ['n{before}'], position = [{}, {}] }}\n",
            node % 30,
            node / 30
        );
    }
    text
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_node_is_bought_and_refunded_by_clicking_and_a_refusal_says_why() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/progression").await?;
        desk.press("main [href^='/tree?']").await?;
        desk.click("#buy-marsh_legs").await?;
        desk.sees(
            "#result",
            "8 embers unspent, after 1 bought. Stat Without With move_speed 5 5.5",
        )
        .await?;
        desk.click("#buy-heavy_boots").await?;
        desk.sees("#node", "Refused: heavy_boots is excluded by marsh_legs").await?;
        desk.click("#refund-marsh_legs").await?;
        desk.sees("#result", "9 embers unspent").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn pointing_at_a_node_reads_it_and_shows_the_way_which_one_button_then_buys() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/tree?id=lamplighting").await?;
        desk.point_at("#buy-beacon").await?;
        desk.sees("#hovered:not([hidden])", "Grants flare The way here is 3 ranks, for 4 embers")
            .await?;
        desk.find("#way circle").await?;
        desk.sees("#result", "after 0 bought").await?;

        desk.click("#buy-beacon").await?;
        desk.sees("#node", "Refused").await?;
        desk.click("#do-path").await?;
        desk.sees("#cost", "2 nodes, for 4 embers").await?;
        desk.find("#node :focus").await?;
        desk.back().await?;
        desk.sees("#result", "after 0 bought").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_whole_tree_pans_and_zooms_with_no_request_and_a_search_brings_its_node_into_view()
-> Outcome {
    Desk::run(async |desk| {
        fs::write(desk.path("map.toml"), lattice())?;
        desk.open("/tree?id=map").await?;
        desk.sees("#health", "scenarios pass").await?;
        desk.find("#node-n899").await?;
        let (requests, whole) = (desk.script(REQUESTS).await?, desk.script(VIEW).await?);

        desk.click("#zoom-in").await?;
        let nearer = desk.script(VIEW).await?;
        desk.find("#view").await?.send_keys("\u{e014}").await?;
        let aside = desk.script(VIEW).await?;
        desk.drag("#view", 120.0).await?;
        let dragged = desk.script(VIEW).await?;
        assert!(whole != nearer && nearer != aside && aside != dragged);
        assert_eq!(desk.script(REQUESTS).await?, requests);

        desk.type_in("#q", "n899").await?;
        desk.sees("#found", "n899").await?;
        desk.point_at("#view").await?;
        desk.sees("#hovered:not([hidden])", "n899").await
    })
    .await
}
