//! Formulas, effects and triggers in their forms.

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
