//! The main job of each page that a script takes part in.

use std::fs;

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
        desk.click("#log summary").await?;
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
async fn a_trigger_is_read_as_a_sentence_and_made_from_the_few_fields_that_apply() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/edit/abilities?id=sip").await?;
        desk.sees("[id='says-triggers.0']", "When this deals damage with sip: heal self for")
            .await?;

        desk.open("/edit/conditions?id=mired").await?;
        let before = desk.read("conditions.toml")?;
        desk.press("[value='add:triggers']").await?;
        desk.choose("[id='field-triggers.new0.on']", "end").await?;
        assert!(desk.find("[id='field-triggers.new0.signal']").await.is_err());
        desk.click("[id='menu-triggers.new0-What it does'] summary").await?;
        desk.press("[value='reveal:triggers.new0.apply']").await?;
        desk.fill("triggers.new0.apply.new0.id", "stunned").await?;
        desk.press("#save").await?;
        desk.sees(".row:focus-within", "must say whom it is for").await?;
        desk.choose("[id='field-triggers.new0.to']", "self").await?;
        desk.sees("[id='says-triggers.new0']", "When it ends: put stunned on self.").await?;
        desk.press("#save").await?;
        let trigger = "triggers = [{ on = \"end\", apply = \"stunned\", to = \"self\" }]\n";
        assert_eq!(
            desk.read("conditions.toml")?,
            before.replace("-0.4 }]\n", &format!("-0.4 }}]\n{trigger}"))
        );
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

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_row_that_does_nothing_yet_says_so_and_still_offers_damage() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/edit/abilities?id=ward").await?;
        desk.press("[value='add:effects']").await?;
        desk.choose("[id='field-effects.new0.to']", "enemies").await?;
        desk.sees("[id='offers-effects.new0'] .faults", "nothing").await?;
        desk.click("[id='menu-effects.new0-What it does'] summary").await?;
        desk.press("[value='reveal:effects.new0.damage']").await?;
        desk.fill("effects.new0.damage.amount", "5").await?;
        desk.sees("[id='says-effects.new0']", "Deal 5 damage to all enemies.").await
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
