//! Asks how many guards it takes to bring an ogre down, and watches the longest fight of two.

use zoa_sim::world::abilities::AbilityDefinition;
use zoa_sim::world::mechanics::Effect;
use zoa_sim::world::stats::Resource;
use zoa_sim::world::{EventKind, Rules, Spawn};
use zoa_sim::{Entry, Fight, Fighter, Plan, PlanRow};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::builder()
        .resource("health", Resource::new(20.0))
        .ability(AbilityDefinition::builder("spear").with_cooldown(1.0))
        .effect("spear", Effect::on_target().with_damage("1d8"))
        .ability(AbilityDefinition::builder("maul").with_cooldown(1.5))
        .effect("maul", Effect::on_target().with_damage("4d8"))
        .build()?;
    let using = |ability| Plan::new(&rules, [PlanRow::new(ability).lowest("target.health")]);
    let ogre = Spawn::new().with_base("max_health", 50.0).with_ability("maul");
    let ogre = Fighter::new(ogre).with_plan(using("maul")?);
    let guard = Fighter::new(Spawn::new().with_ability("spear")).with_plan(using("spear")?);
    let against = |count| {
        let guards = guard.clone().with_count(count);
        Fight::builder().actor("guard", guards).actor("ogre", ogre.clone()).build(&rules)
    };

    for count in 1..=4 {
        let report = against(count)?.simulate()?;
        let wins = report.wins_of("guard").unwrap_or_default();
        println!(
            "{count} against the ogre win {:.0}% ± {:.0}",
            100.0 * wins.mean,
            100.0 * wins.margin()
        );
    }

    let fight = against(2)?;
    println!("\nThe longest fight of two:");
    for entry in fight.replay(fight.simulate()?.longest) {
        if let Entry::Event(event) = entry
            && matches!(event.kind, EventKind::Damaged(_))
        {
            println!("{event}");
        }
    }
    Ok(())
}
