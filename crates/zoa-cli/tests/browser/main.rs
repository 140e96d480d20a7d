//! A designer's work in the workbench, in a real browser. `cargo xtask ci --full` runs these.

mod balance;
mod desk;
mod game;
mod inspector;
mod items;
mod mechanics;
mod navigation;
mod trees;

use std::fs;

use desk::{Desk, Outcome};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_wizard_writes_the_dash_that_the_command_writes_and_it_can_be_copied_and_deleted()
-> Outcome {
    Desk::run(async |desk| {
        let (file, before) = (desk.path("abilities.toml"), "# Ours.\n[abilities.flare]\n[abilities.ward]\n[abilities.drag_under]\n");
        fs::write(&file, before)?;
        let flags = "new ability game dash --name Dash --tag movement --active-duration 0.35 --recovery-time 0.15 --cooldown 1.5 --max-charges 2 \
                     --charge-regen-time 8 --cancel on_damage --cost stamina=15 --applies dash_iframes --blocked-by stunned --input-action jump";
        assert!(desk.zoa().args(flags.split(' ')).output()?.status.success());
        let by_command = desk.read("abilities.toml")?;
        fs::write(&file, before)?;

        desk.open("/defaults").await?;
        desk.press("[aria-label='Start the wizard from dash']").await?;
        desk.press("#next").await?;
        for (name, text) in [("active_duration", "0.35"), ("recovery_time", "0.15"), ("cooldown", "1.5"), ("max_charges", "2"), ("charge_regen_time", "8")] {
            desk.fill(name, text).await?;
        }
        desk.sees("#phase-bar", "Cooldown 1.5 s All is back after 20 s").await?;
        desk.click("[value='on_damage']").await?;
        desk.press("#next").await?;
        desk.press("[value='add:costs']").await?;
        desk.fill("costs.new0.resource", "stamina").await?;
        desk.fill("costs.new0.amount", "15").await?;
        desk.press("[value='add:applied_conditions']").await?;
        desk.fill("applied_conditions.new0.id", "dash_iframes").await?;
        desk.fill("blocking_conditions", "stunned").await?;
        desk.press("#next").await?;
        // Enter goes on to the next step.
        desk.fill("input_action", "jump\n").await?;
        desk.sees("pre", "max_charges = 2").await?;
        assert_eq!(desk.read("abilities.toml")?, before);
        desk.press("#save").await?;
        assert_eq!(desk.read("abilities.toml")?, by_command);

        desk.press("[href^='/duplicate']").await?;
        desk.press("#save").await?;
        desk.sees("h1", "dash_copy").await?;
        assert_eq!(desk.read("abilities.toml")?, format!("{by_command}{}", by_command[before.len()..].replace(".dash]", ".dash_copy]")));
        desk.press("[href^='/delete']").await?;
        desk.sees("main", "Nothing in the pack or its scenarios names this ability").await?;
        desk.press("#save").await?;
        assert_eq!(desk.read("abilities.toml")?, by_command);
        Ok(())
    }).await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn changing_one_cooldown_in_a_commented_file_changes_that_one_line() -> Outcome {
    Desk::run(async |desk| {
        let before = desk
            .read("abilities.toml")?
            .replace("cooldown = 1.5", "# Tuned in May.\ncooldown   = 1.5 # too quick?")
            .replace('\n', "\r\n");
        fs::write(desk.path("abilities.toml"), &before)?;
        desk.open("/abilities").await?;
        desk.press("[href$='id=dash']").await?;
        desk.fill("cooldown", "2.25").await?;
        desk.press("#save").await?;
        desk.sees(".notice.good", "Saved").await?;
        assert_eq!(desk.read("abilities.toml")?, before.replace("1.5 # too", "2.25 # too"));
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_bad_value_gets_its_message_beside_the_field_and_nothing_is_lost() -> Outcome {
    Desk::run(async |desk| {
        let before = desk.read("abilities.toml")?;
        let typed =
            [("name", "Quick <b>step</b>"), ("cooldown", "1,5"), ("costs.0.resource", "stamna")];
        desk.open("/edit/abilities?id=dash").await?;
        for (name, text) in typed {
            desk.fill(name, text).await?;
        }
        desk.press("#save").await?;
        desk.sees(".field:has(#field-cooldown[aria-invalid]) .faults", "write a decimal as 1.5")
            .await?;
        desk.sees("[id='box-costs.0.resource'] .faults", "did you mean stamina?").await?;
        for (name, text) in typed {
            assert_eq!(desk.value(name).await?, text);
        }
        assert_eq!(desk.read("abilities.toml")?, before);
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_file_that_changed_underneath_refuses_the_save_and_loses_neither_side() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/edit/abilities?id=dash").await?;
        let theirs = desk.read("abilities.toml")? + "\n[abilities.theirs]\n";
        fs::write(desk.path("abilities.toml"), &theirs)?;
        desk.fill("cooldown", "4").await?;
        desk.press("#save").await?;
        desk.sees("form .notice.error", "the file has changed on the disk").await?;
        assert_eq!(
            (desk.value("cooldown").await?.as_str(), &desk.read("abilities.toml")?),
            ("4", &theirs)
        );
        desk.press("#save").await?;
        assert_eq!(desk.read("abilities.toml")?, theirs.replace("cooldown = 1.5", "cooldown = 4"));
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_unit_gains_an_unused_attribute_and_loses_another() -> Outcome {
    Desk::run(async |desk| {
        let before = desk.read("units.toml")?;
        desk.open("/units").await?;
        desk.press("[href$='id=wight']").await?;
        assert!(desk.find("#unused [value='max_health']").await.is_err());
        desk.choose("#unused", "helmet_armor").await?;
        desk.press("[value='attribute:']").await?;
        desk.fill("attributes.new0.value", "3").await?;
        desk.press("[aria-label='Remove line_of_sight']").await?;
        desk.sees("#unused", "line_of_sight").await?;
        desk.press("#save").await?;
        let expected = before
            .replace("line_of_sight = 6\n", "")
            .replace("max_targets = 1\n", "max_targets = 1\nhelmet_armor = 3\n");
        assert_eq!(desk.read("units.toml")?, expected);
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_odds_follow_a_weight_and_luck_and_a_new_row_moves_nothing() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/edit/loot?id=keepsakes").await?;
        desk.sees("#tree", "drowned_bell 5% 1 in 20").await?;
        desk.fill("entries.2.weight", "19").await?;
        desk.sees("#tree", "drowned_bell 50% 1 in 2").await?;
        desk.press("[value='add:entries']").await?;
        desk.fill("entries.new0.item", "pebble").await?;
        desk.sees("#tree", "drowned_bell 50% 1 in 2 pebble 0% never").await?;
        desk.find("#luck").await?.send_keys("\u{e010}").await?;
        desk.sees("#tree", "drowned_bell 60.42%").await
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn saving_while_the_server_is_down_stays_on_the_form() -> Outcome {
    Desk::run(async |desk| {
        desk.open("/edit/abilities?id=dash").await?;
        desk.fill("cooldown", "x").await?;
        desk.sees(".field:has(#field-cooldown[aria-invalid]) .faults", "there is no stat").await?;
        desk.stop_server();
        desk.click("#save").await?;
        desk.sees("#offline:not([hidden])", "does not answer").await?;
        assert_eq!(desk.value("cooldown").await?, "x");
        Ok(())
    })
    .await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_refused_save_turns_to_the_page_of_the_row_that_is_at_fault() -> Outcome {
    Desk::run(async |desk| {
        let entries = String::from_iter((0..60).map(|it| format!("{{ item = 'i{it}' }},\n")));
        fs::write(desk.path("hoard.toml"), format!("loot.hoard.entries = [\n{entries}]"))?;
        desk.open("/edit/loot?id=hoard").await?;
        desk.fill("entries.1.weight", "-5").await?;
        desk.press("[value='turn:entries.50']").await?;
        desk.press("#save").await?;
        desk.sees("[id='box-entries.1.weight']:focus-within .faults", "-5").await
    })
    .await
}
