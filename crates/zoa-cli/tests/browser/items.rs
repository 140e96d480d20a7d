//! Rolling items, and wearing them.

use crate::desk::{Desk, Outcome};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn items_are_rolled_with_what_is_asked_for_and_their_odds_follow_the_level() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/roll?item=bog_iron_ring").await?;
        desk.sees("#rolled .tooltip", "Bog-Iron Ring").await?;
        desk.click("[aria-label='Ask for blazing']").await?;
        desk.sees("#rolled .tooltip", "Blazing").await?;
        desk.sees("#chance", "1 in").await?;
        // The Home key.
        desk.find("#level").await?.send_keys("\u{e011}").await?;
        desk.sees("#combination", "0% never blazing needs level 8").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_unit_is_dressed_and_undressed_and_its_stats_follow() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/dress?unit=wight&rarity=plain").await?;
        desk.choose("[id='put.1.coat']", "oilskin_coat").await?;
        desk.sees("#result", "armor 0 25 Has ward").await?;
        desk.sees("#places .tooltip", "Oilskin Coat").await?;
        desk.back().await?;
        desk.sees("#result", "No stat has changed yet").await
    })
    .await
}
