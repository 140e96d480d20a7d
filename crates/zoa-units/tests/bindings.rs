//! Setting a game's own struct from a unit.

use std::error::Error;

use zoa_units::DataType::{Bool, Float, Int, Text};
use zoa_units::{Attribute, BindingFault, UnitBinding, UnitCatalog, UnitData, UnitDefinition};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Debug, Default, PartialEq)]
struct Beast {
    load: i64,
    pace: f64,
    flies: bool,
    cry: String,
}

fn binding() -> UnitBinding<Beast> {
    UnitBinding::<Beast>::new()
        .int("load", |it, load| it.load = load)
        .float("pace", |it, pace| it.pace = pace)
        .bool("flies", |it, flies| it.flies = flies)
        .optional()
        .text("cry", |it, cry| it.cry = cry.into())
}

fn mule() -> UnitDefinition {
    UnitDefinition::new().with("load", 8).with("pace", 2).with("cry", "bray")
}

fn loaded(unit: UnitDefinition) -> Outcome<UnitData> {
    let schema = [("load", Int), ("pace", Float), ("flies", Bool), ("cry", Text), ("age", Int)];
    let builder = schema.into_iter().fold(UnitCatalog::builder(), |all, (id, it)| {
        all.attribute(id, Attribute::new(it, "What it means."))
    });
    Ok(builder.unit("mule", unit).build()?.get("mule").ok_or("no mule")?.clone())
}

#[test]
fn each_setter_gets_its_value_in_the_type_of_the_schema() -> Outcome {
    let mut beast = Beast::default();
    binding().apply(&loaded(mule().with("flies", true))?, &mut beast)?;
    assert_eq!(beast, Beast { load: 8, pace: 2.0, flies: true, cry: "bray".into() });
    Ok(())
}

#[test]
fn an_optional_mapping_with_no_attribute_leaves_its_field_as_it_is() -> Outcome {
    let mut beast = Beast { flies: true, ..Beast::default() };
    binding().apply(&loaded(mule())?, &mut beast)?;
    assert_eq!((beast.flies, beast.load), (true, 8));
    Ok(())
}

#[test]
fn an_ignored_attribute_may_be_there_or_not() -> Outcome {
    let (old, ignoring) = (loaded(mule().with("age", 30))?, binding().ignoring("age"));
    assert_eq!(binding().check(&old).unwrap_err().faults, [BindingFault::Unmapped("age".into())]);
    assert_eq!([ignoring.check(&old), ignoring.check(&loaded(mule())?)], [Ok(()), Ok(())]);
    Ok(())
}

#[test]
fn every_fault_is_reported_at_once_and_no_field_is_set() -> Outcome {
    let unit = loaded(UnitDefinition::new().with("age", 30).with("load", 8).with("pace", 2.0))?;
    let binding = binding().int("pace", |it, pace| it.pace = pace as f64);
    let mut beast = Beast::default();
    let refused = binding.apply(&unit, &mut beast).unwrap_err();
    assert_eq!(beast, Beast::default());
    assert_eq!(
        refused.faults,
        [
            BindingFault::Unmapped("age".into()),
            BindingFault::Mismatch { attribute: "pace".into(), found: Float, mapped: Int },
            BindingFault::Missing("cry".into()),
        ]
    );
    assert_eq!(
        refused.to_string().lines().nth(1),
        Some("mule: `pace` is float, and is mapped as int")
    );
    assert_eq!(binding.check(&unit), Err(refused));
    Ok(())
}

#[test]
fn an_optional_mapping_must_still_have_the_right_type() -> Outcome {
    let binding = binding().float("age", |_, _| {}).optional();
    let faults = binding.check(&loaded(mule().with("age", 30))?).unwrap_err().faults;
    assert_eq!(
        faults,
        [BindingFault::Mismatch { attribute: "age".into(), found: Int, mapped: Float }]
    );
    Ok(())
}

#[test]
fn applying_what_fits_sets_the_other_fields_and_still_reports_each_fault() -> Outcome {
    let unit = loaded(UnitDefinition::new().with("load", 8).with("pace", 2).with("age", 4))?;
    let mut beast = Beast::default();
    let faults = binding().apply_what_fits(&unit, &mut beast).map_err(|it| it.faults);
    assert_eq!(beast, Beast { load: 8, pace: 2.0, ..Beast::default() });
    let expected = [BindingFault::Unmapped("age".into()), BindingFault::Missing("cry".into())];
    assert_eq!(faults, Err(expected.into()));
    Ok(())
}
