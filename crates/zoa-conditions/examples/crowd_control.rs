//! A chill that builds to a freeze, and diminishing returns that end a chain of them.

use zoa_conditions::stats::{StatModifier, StatSheet, Time};
use zoa_conditions::{
    Application, ConditionCatalog, ConditionDefinition, ConditionSet, Diminishing,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let chill = ConditionDefinition::lasting(5.0)
        .with_modifier(StatModifier::percent("speed", -0.2))
        .with_max_stacks(2)
        .with_overflow("frozen");
    let frozen = ConditionDefinition::lasting(2.0)
        .with_modifier(StatModifier::set("speed", 0.0))
        .with_diminishing("freezes");
    let catalog = ConditionCatalog::builder()
        .condition("chill", chill)
        .condition("frozen", frozen)
        .diminishing("freezes", Diminishing::new([1.0, 0.5], 15.0))
        .build()?;

    let (mut stats, mut troll) = (StatSheet::new(), ConditionSet::new(&catalog));
    stats.declare("speed", 5.0)?;
    for _ in 0..10 {
        troll.apply(Application::new("chill").with_source("ice wand"), &mut stats, &mut ())?;
        print!("{:>2} s  speed {}", troll.now().as_secs(), stats.value("speed").unwrap_or(0.0));
        for instance in troll.iter() {
            print!("  [{} ×{}, {}]", instance.condition(), instance.stacks(), instance.time_left());
        }
        println!();
        troll.advance(Time::from_secs(1), &mut stats, &mut ());
    }
    if let Err(refusal) = troll.check_apply("frozen", &stats) {
        println!("Another freeze is refused: {refusal}.");
    }
    Ok(())
}
