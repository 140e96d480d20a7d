//! In tests, definitions have one more key: `rival`, a field of `Former`. Nothing else names it.

use std::error::Error;
use std::fs;

use serde_json::{Value, json};

use super::{json_schema, keys_and_words};
use crate::editor::{Form, Input, Kind, PackEditor, Relation, Typed};
use crate::pack::Former;
use crate::{Pack, Section};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const PACK: &str = "conditions.wet = {}\nabilities.spark.rival = 'wet'\n";

fn open() -> Outcome<(tempfile::TempDir, PackEditor)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("pack.toml"), PACK)?;
    let editor = PackEditor::open(folder.path());
    Ok((folder, editor))
}

#[test]
fn a_new_key_is_loaded_checked_and_suggested_for_a_slip() {
    let load = |text: String| Pack::from_strings([("pack.toml", text)]);
    let fault = |text| load(text).unwrap_err()[0].message();

    assert!(load(PACK.into()).is_ok());
    assert_eq!(
        fault(PACK.replace("rival", "rivel")),
        "abilities.spark: unknown key `rivel`; did you mean `rival`?"
    );
    assert_eq!(
        fault(PACK.replace("'wet'", "3")),
        "abilities.spark.rival: must be text in quotes, not 3"
    );
}

#[test]
fn a_new_key_hands_its_behaviour_what_is_written_or_else_the_default_that_the_schema_shows()
-> Outcome {
    assert_eq!(toml::from_str::<Former>("rival = 'wet'")?.rival, "wet");
    assert_eq!(toml::from_str::<Former>("")?.rival, "nobody");
    Ok(())
}

#[test]
fn a_new_key_is_in_the_schema_and_in_the_fuzzers_dictionary() -> Outcome {
    let schema: Value = serde_json::from_str(&json_schema())?;
    let ability = &schema["properties"]["abilities"]["additionalProperties"];

    assert_eq!(
        ability["properties"]["rival"],
        json!({
            "description": "A definition that it cannot stand.",
            "type": "string",
            "default": "nobody",
        })
    );
    assert!(keys_and_words().contains("rival"));
    Ok(())
}

#[test]
fn a_new_key_has_a_field_in_its_group_that_suggests_what_it_names() -> Outcome {
    let (_folder, editor) = open()?;
    let spark = editor.definition(Section::Abilities, "spark").ok_or("no spark")?;
    let form = Form::editing(&editor, spark, &Typed::default());
    let field = form.field("rival").ok_or("no field")?;

    assert_eq!(field.input, Input::Value(Kind::Text, "wet".into()));
    assert_eq!(field.about, "A definition that it cannot stand. Default nobody.");
    assert_eq!((field.group, field.is_shown), (Some("Rivalry"), true));
    assert_eq!(field.names, Some(Section::Conditions));
    Ok(())
}

#[test]
fn a_new_key_counts_as_a_reference_to_what_it_names() -> Outcome {
    let (_folder, editor) = open()?;
    let wet = editor.definition(Section::Conditions, "wet").ok_or("no wet")?;
    let found = editor.references(wet);
    let found: Vec<_> = found.iter().map(|it| (it.from.id.as_str(), it.relation, it.key)).collect();

    assert_eq!(found, [("spark", Relation::IsStoppedBy, "rival")]);
    Ok(())
}
