//! Units against a schema that changes, `like`, and bounds.

use zoa_units::DataType::{Bool, Float, Int, Text};
use zoa_units::stats::Faults;
use zoa_units::{Attribute, DataType, UnitCatalog, UnitCatalogBuilder, UnitDefinition, Value};

type Outcome<T = ()> = Result<T, Faults>;

fn of(data_type: DataType) -> Attribute {
    Attribute::new(data_type, "What it means.")
}

fn schema<const N: usize>(attributes: [(&str, Attribute); N]) -> UnitCatalogBuilder {
    attributes.into_iter().fold(UnitCatalog::builder(), |all, (id, it)| all.attribute(id, it))
}

fn mule() -> UnitDefinition {
    UnitDefinition::new().with("load", 8).with("pace", 1.5)
}

/// A catalog in which `mule` has one attribute, `load`.
fn loaded(attribute: Attribute, value: impl Into<Value>) -> Outcome<UnitCatalog> {
    schema([("load", attribute)]).unit("mule", UnitDefinition::new().with("load", value)).build()
}

fn values(catalog: &UnitCatalog, unit: &str) -> String {
    let all = catalog.get(unit).into_iter().flat_map(|it| it.attributes());
    all.map(|it| format!("{} {:?}", it.id, it.value)).collect::<Vec<_>>().join(", ")
}

fn warnings(catalog: &UnitCatalog) -> Vec<String> {
    catalog.warnings().iter().map(ToString::to_string).collect()
}

fn places(faults: &Faults) -> Vec<String> {
    faults.iter().map(|it| it.place()).collect()
}

#[test]
fn reordering_or_adding_attributes_changes_no_unit() -> Outcome {
    let old = schema([("load", of(Int)), ("pace", of(Float))]).unit("mule", mule()).build()?;
    let new = schema([("pace", of(Float)), ("flies", of(Bool)), ("load", of(Int))])
        .unit("mule", mule())
        .build()?;
    assert_eq!(values(&new, "mule"), "load Int(8), pace Float(1.5)");
    assert_eq!((new.get("mule"), new.warnings().len()), (old.get("mule"), 0));
    Ok(())
}

#[test]
fn a_former_name_loads_under_the_new_one() -> Outcome {
    let catalog = schema([("cargo", of(Int).formerly("load")), ("pace", of(Float))])
        .unit("mule", mule())
        .build()?;
    assert_eq!(values(&catalog, "mule"), "cargo Int(8), pace Float(1.5)");
    assert_eq!(warnings(&catalog), [""; 0]);
    Ok(())
}

#[test]
fn the_present_name_wins_over_a_former_one_with_a_warning() -> Outcome {
    let unit = UnitDefinition::new().with("load", 8).with("cargo", 9);
    let catalog = schema([("cargo", of(Int).formerly("load"))]).unit("mule", unit).build()?;
    assert_eq!(values(&catalog, "mule"), "cargo Int(9)");
    assert_eq!(
        warnings(&catalog),
        [
            "units.mule.attributes.load: `cargo` is the same attribute, so the value 8 is skipped: remove one"
        ]
    );
    Ok(())
}

#[test]
fn a_removed_attribute_is_skipped_with_a_warning_of_the_unit_the_value_and_the_nearest() -> Outcome
{
    let catalog = schema([("age", of(Int)), ("loads", of(Int)), ("pace", of(Float))])
        .unit("mule", mule())
        .build()?;
    assert_eq!(values(&catalog, "mule"), "pace Float(1.5)");
    let [warning] = &warnings(&catalog)[..] else { panic!("{:?}", catalog.warnings()) };
    assert!(
        ["units.mule.", "value 8 ", "nearest is `loads`"].iter().all(|it| warning.contains(it)),
        "{warning}"
    );
    Ok(())
}

#[test]
fn a_value_that_fits_its_new_type_is_converted() -> Outcome {
    let (float, int) = (loaded(of(Float), 8)?, loaded(of(Int), 8.0)?);
    assert_eq!([values(&float, "mule"), values(&int, "mule")], ["load Float(8.0)", "load Int(8)"]);
    assert_eq!([warnings(&float), warnings(&int)].concat(), [""; 0]);
    Ok(())
}

#[test]
fn a_value_that_does_not_fit_becomes_the_default_with_a_warning_that_shows_it() -> Outcome {
    for (data_type, old, shown, default) in [
        (Int, Value::from(7.25), "7.25", Value::Int(0)),
        (Int, 1e19.into(), "10000000000000000000", Value::Int(0)),
        (Float, i64::MAX.into(), "9223372036854775807", Value::Float(0.0)),
        (Float, "heavy".into(), "\"heavy\"", Value::Float(0.0)),
        (Bool, 1.into(), "1", Value::Bool(false)),
        (Text, true.into(), "true", "".into()),
    ] {
        let catalog = loaded(of(data_type), old)?;
        assert_eq!(catalog.get("mule").unwrap().get("load"), Some(&default));
        let [warning] = &warnings(&catalog)[..] else { panic!("{:?}", catalog.warnings()) };
        assert!(
            warning.starts_with(&format!("units.mule.attributes.load: {shown} does not fit")),
            "{warning}"
        );
    }
    Ok(())
}

#[test]
fn bounds_include_their_ends_and_a_value_outside_is_an_error() {
    let load = |value: i64| {
        loaded(of(Int).with_min(2.0).with_max(6.0), value).err().map(|it| it.to_string())
    };
    assert_eq!([load(2), load(6)], [None, None]);
    assert_eq!(load(1).unwrap(), "units.mule.attributes.load: must be at least 2, not 1");
    assert_eq!(load(7).unwrap(), "units.mule.attributes.load: must be at most 6, not 7");
}

#[test]
fn a_number_that_is_not_finite_is_an_error() {
    for number in [f64::NAN, f64::INFINITY] {
        assert_eq!(places(&loaded(of(Float), number).unwrap_err()), ["units.mule.attributes.load"]);
    }
}

#[test]
fn a_faulty_schema_reports_every_fault_at_once() {
    let faults = schema([
        ("a", of(Int).with_min(5.0).with_max(4.0)),
        ("b", of(Text).with_max(4.0)),
        ("c", of(Int).formerly("a")),
        ("d", of(Float).with_min(f64::NAN)),
    ])
    .build()
    .unwrap_err();
    assert_eq!(
        places(&faults),
        ["attributes.a.min", "attributes.b.max", "attributes.c.was[0]", "attributes.d.min"]
    );
}

#[test]
fn a_missing_tooltip_is_only_a_warning() -> Outcome {
    let catalog = loaded(Attribute::new(Int, " "), 8)?;
    assert_eq!(
        catalog.warnings().iter().map(|it| it.place()).collect::<Vec<_>>(),
        ["attributes.load.about"]
    );
    Ok(())
}

#[test]
fn a_chain_of_like_takes_each_value_from_the_nearest_unit_under_any_of_its_names() -> Outcome {
    let catalog =
        schema([("cargo", of(Int).formerly("load")), ("pace", of(Float)), ("flies", of(Bool))])
            .unit("alicorn", UnitDefinition::like("pony").with("flies", true))
            .unit("pony", UnitDefinition::like("mule").with("cargo", 3))
            .unit("mule", mule())
            .build()?;
    assert_eq!(values(&catalog, "alicorn"), "cargo Int(3), flies Bool(true), pace Float(1.5)");
    assert_eq!(values(&catalog, "mule"), "cargo Int(8), pace Float(1.5)");
    Ok(())
}

#[test]
fn a_cycle_of_like_or_an_unknown_unit_is_an_error() {
    let faults = |likes: &[(&str, &str)]| {
        let units = likes
            .iter()
            .fold(schema([]), |all, (id, like)| all.unit(*id, UnitDefinition::like(*like)));
        units.build().unwrap_err().to_string()
    };
    assert_eq!(
        faults(&[("a", "a")]),
        "units.a.like: leads back to itself (a -> a): break the cycle"
    );
    assert_eq!(
        faults(&[("a", "b"), ("b", "c"), ("c", "b")]),
        "units.c.like: leads back to itself (c -> b -> c): break the cycle"
    );
    assert_eq!(faults(&[("a", "z")]), "units.a.like: there is no unit `z`");
}

#[test]
fn a_chain_of_like_may_be_64_long_and_no_longer() -> Outcome {
    let chain = |length: u32| {
        let root = schema([("load", of(Int)), ("pace", of(Float))]).unit("u0", mule());
        (1..=length)
            .fold(root, |all, n| {
                all.unit(format!("u{n}"), UnitDefinition::like(format!("u{}", n - 1)))
            })
            .build()
    };
    assert_eq!(values(&chain(64)?, "u64"), "load Int(8), pace Float(1.5)");
    assert_eq!(places(&chain(65).unwrap_err()), ["units.u65.like"]);
    Ok(())
}

#[test]
fn a_value_reads_only_as_its_own_type() {
    let read =
        |value: zoa_units::Value| (value.as_int(), value.as_bool(), value.as_text().map(str::len));
    assert_eq!(
        [3.into(), true.into(), "ab".into(), 3.0.into()].map(read),
        [
            (Some(3), None, None),
            (None, Some(true), None),
            (None, None, Some(2)),
            (None, None, None)
        ]
    );
}
