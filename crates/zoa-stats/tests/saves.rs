//! Saves through serde, with no other crate.
#![cfg(feature = "serde")]

use std::error::Error;

use zoa_stats::{Resource, StatBlock, StatModifier, StatSave, StatSchema, StatSheet, Time};

type Outcome = Result<(), Box<dyn Error>>;

#[test]
fn a_sheet_comes_back_equal_from_json_and_from_postcard() -> Outcome {
    let schema =
        StatSchema::builder().resource("mana", Resource::new(9.0).with_regen(0.1)).build()?;
    let mut sheet = StatSheet::from_schema(&schema);
    sheet.set_base("luck", 0.1 + 0.2)?;
    sheet
        .add_modifier(StatModifier::more("max_mana", 1.0 / 3.0).lasting(5.0).with_source("brew"))?;
    sheet.spend("mana", 4.0, &mut ())?;
    sheet.advance(Time::from_millis(1234), &mut ());

    let json: StatSave = serde_json::from_str(&serde_json::to_string(&sheet.save())?)?;
    for save in [json, postcard::from_bytes(&postcard::to_allocvec(&sheet.save())?)?] {
        let mut loaded = StatSheet::starting_at(&schema, sheet.now());
        assert_eq!((loaded.load(&save), &loaded), (vec![], &sheet));
    }
    Ok(())
}

#[test]
fn a_block_of_format_1_opens() -> Outcome {
    let mut block = StatBlock::new();
    block.set_base("x", 2.0)?;
    assert_eq!(
        serde_json::from_str::<StatBlock>(r#"{ "format": 1, "bases": { "x": 2 } }"#)?,
        block
    );
    assert_eq!(postcard::from_bytes::<StatBlock>(b"\x01\x01\x01x\0\0\0\0\0\0\0\x40")?, block);
    assert_eq!(postcard::from_bytes::<StatBlock>(&postcard::to_allocvec(&block)?)?, block);
    Ok(())
}

#[test]
fn a_block_that_is_newer_or_holds_what_set_base_refuses_is_not_read() {
    let error = |json| serde_json::from_str::<StatBlock>(json).unwrap_err().to_string();
    assert!(error(r#"{ "format": 2, "bases": {} }"#).starts_with("format 2 is newer"));
    assert!(error(r#"{ "format": 1, "bases": { "": 2 } }"#).contains("the stat's id is empty"));
    assert!(postcard::from_bytes::<StatBlock>(b"\x01\x01\x01x\0\0\0\0\0\0\xf8\x7f").is_err());
}
