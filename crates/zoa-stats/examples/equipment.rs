//! Gear that comes on and off, a potion that wears off, and the tooltip that explains both.

use zoa_stats::{OnMaxChange, Resource, Stat, StatModifier, StatSchema, StatSheet, Time};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let schema = StatSchema::builder()
        .stat("vitality", 5.0)
        .stat("max_health", Stat::default().derived_from("vitality", 10.0))
        .resource(
            "health",
            Resource::new(50.0).with_regen(2.0).with_on_max_change(OnMaxChange::Ratio),
        )
        .build()?;
    let mut knight = StatSheet::from_schema(&schema);
    let mut events = Vec::new();

    knight.add_modifier(StatModifier::flat("vitality", 3.0).with_source("oak belt"))?;
    knight.add_modifier(StatModifier::flat("max_health", 20.0).with_source("oak belt"))?;
    knight.add_modifier(
        StatModifier::percent("max_health", 0.2).with_source("elixir").lasting(10.0),
    )?;
    knight.restore("health", -90.0, &mut events)?;
    knight.advance(Time::from_secs(4), &mut events);
    show("Four seconds after a blow", &knight);

    knight.advance(Time::from_secs(6), &mut events);
    knight.remove_source("oak belt");
    show("The elixir has worn off, and the belt is in the pack", &knight);
    Ok(())
}

fn show(title: &str, sheet: &StatSheet) {
    if let (Some(health), Some(why)) = (sheet.resource("health"), sheet.explain("max_health")) {
        println!("{title}: {:.0} of {} health\n{why}\n", health.value, health.max);
    }
}
