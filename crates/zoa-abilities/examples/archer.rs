//! A bow that draws while its button is down, and takes its arrows from the game's own quiver.

use zoa_abilities::stats::{ResourceId, Time};
use zoa_abilities::{
    AbilityCategory, AbilityCost, AbilityDefinition, AbilityEventKind, AbilityResourceProvider,
    AbilityTiming, AbilityTracker, ButtonBinding, TrackerEventKind,
};

struct Quiver(f64);

impl AbilityResourceProvider<&str> for Quiver {
    fn resource(&self, _: &&str, resource: &ResourceId) -> f64 {
        if resource == "arrows" { self.0 } else { 0.0 }
    }

    fn consume_resource(&mut self, _: &&str, _: &ResourceId, amount: f64) {
        self.0 -= amount;
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bow = AbilityDefinition::builder("bow")
        .with_category(AbilityCategory::Charged)
        .with_timing(AbilityTiming::charged(1.0, 0.5))
        .with_cost(AbilityCost::new("arrows", 1.0))
        .with_input_action("fire")
        .build()?;
    let mut bindings: Vec<_> = ButtonBinding::of(&bow).collect();
    let (mut tracker, mut quiver, mut events) = (AbilityTracker::new(), Quiver(2.0), Vec::new());
    tracker.grant("archer", &bow, "longbow", &mut events);

    // A short draw, a press that comes too soon, a full draw, and one with an empty quiver.
    let presses = [0..24, 30..33, 60..150, 170..175];
    for frame in 0..180 {
        let is_down = presses.iter().any(|press| press.contains(&frame));
        bindings.iter_mut().for_each(|binding| binding.update(is_down));
        for (ability, refusal) in tracker.route("archer", &bindings, &mut quiver, &mut events) {
            println!("{}: the {ability} {refusal}", tracker.now());
        }
        tracker.advance(Time::frame(60), &mut quiver, &mut events);

        for event in events.drain(..) {
            if let TrackerEventKind::Ability(event) = event.kind
                && let AbilityEventKind::Fired { power } = event.kind
            {
                println!("{}: an arrow flies at {:.0}% power", event.at, power * 100.0);
            }
        }
    }
    Ok(())
}
