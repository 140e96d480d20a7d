//! What holds for any data under any schema.

use proptest::prelude::*;
use zoa_units::{Attribute, DataType, UnitCatalog, UnitDefinition, Value};

const TYPES: &[DataType] = &[DataType::Int, DataType::Float, DataType::Bool, DataType::Text];

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        any::<i64>().prop_map(Value::Int),
        (-9..9_i64).prop_map(Value::Int),
        prop::num::f64::ANY.prop_map(Value::Float),
        any::<i64>().prop_map(|whole| Value::Float(whole as f64)),
        any::<bool>().prop_map(Value::Bool),
        ".{0,3}".prop_map(|text| text.as_str().into()),
    ]
}

fn is_finite(value: &Value) -> bool {
    value.as_number().is_none_or(f64::is_finite)
}

proptest! {
    #[test]
    fn a_converted_value_converts_back_to_itself(
        value in value().prop_filter("finite", is_finite),
        to in prop::sample::select(TYPES),
    ) {
        if let Some(converted) = value.converted(to) {
            prop_assert_eq!(converted.data_type(), to);
            prop_assert_eq!(converted.converted(value.data_type()), Some(value));
        }
    }

    #[test]
    fn a_value_loads_whole_or_with_one_warning_whatever_became_of_its_attribute(
        value in value().prop_filter("finite", is_finite),
        data_type in prop::sample::select(TYPES),
        name in prop::sample::select(&["speed", " SPEED ", "pace", "gone"][..]),
    ) {
        let catalog = UnitCatalog::builder()
            .attribute("speed", Attribute::new(data_type, "How fast.").formerly("pace"))
            .unit("mule", UnitDefinition::new().with(name, value.clone()))
            .build()?;
        let loaded = catalog.get("mule").and_then(|unit| unit.get("speed"));
        let is_whole = loaded.and_then(|it| it.converted(value.data_type())) == Some(value);
        prop_assert_eq!(catalog.warnings().len(), usize::from(!is_whole));
    }

    #[test]
    fn a_built_unit_holds_a_finite_value_in_bounds_or_the_default_with_a_warning(
        data_type in prop::sample::select(&TYPES[..2]),
        min in prop_oneof![-9.0..9.0, prop::num::f64::ANY],
        units in prop::collection::vec((prop::option::of(0..4_usize), value()), 1..4),
    ) {
        let mut builder = UnitCatalog::builder()
            .attribute("speed", Attribute::new(data_type, "How fast.").with_min(min));
        for (index, (like, value)) in units.into_iter().enumerate() {
            let like = like.map(|other| UnitDefinition::like(format!("u{other}")));
            builder = builder.unit(format!("u{index}"), like.unwrap_or_default().with("speed", value));
        }
        let Ok(catalog) = builder.build() else { return Ok(()) };
        for unit in catalog.iter() {
            let speed = unit.get("speed").filter(|it| it.data_type() == data_type);
            let is_in_bounds = speed.and_then(Value::as_number).is_some_and(|it| it.is_finite() && it >= min);
            let is_reset = speed == Some(&data_type.default_value()) && !catalog.warnings().is_empty();
            prop_assert!(is_in_bounds || is_reset, "{speed:?}");
        }
    }
}
