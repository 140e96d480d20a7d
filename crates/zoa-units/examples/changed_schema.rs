//! A unit that was written for last year's schema, loaded against this year's.

use zoa_units::{Attribute, DataType, UnitCatalog, UnitDefinition};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let slinger = UnitDefinition::new()
        .with("health", 35)
        .with("speed", 3)
        .with("sight", 7.5)
        .with("armour", 2);
    let catalog = UnitCatalog::builder()
        .attribute("max_health", Attribute::new(DataType::Int, "Hit points.").formerly("health"))
        .attribute("speed", Attribute::new(DataType::Float, "Tiles a second."))
        .attribute("sight", Attribute::new(DataType::Int, "Whole tiles."))
        .attribute("armor", Attribute::new(DataType::Int, "Taken off each blow."))
        .unit("slinger", slinger)
        .build()?;

    for attribute in catalog.iter().flat_map(|unit| unit.attributes()) {
        println!("{} = {} ({})", attribute.id, attribute.value, attribute.value.data_type());
    }
    catalog.warnings().iter().for_each(|warning| println!("warning: {warning}"));
    Ok(())
}
