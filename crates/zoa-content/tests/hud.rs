//! What a game reads to show an actor.

use std::error::Error;

use zoa_content::Pack;
use zoa_content::world::abilities::AbilityId;
use zoa_content::world::conditions::ConditionId;
use zoa_content::world::items::ItemContext;
use zoa_content::world::loot::LootContext;
use zoa_content::world::units::Value;
use zoa_content::world::{ActorId, Spawn, World};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const PACK: &str = r#"
stats.armor.base = 12
attributes.size = { type = "float", about = "Across." }
units.mage = { attributes.size = 1.5, abilities = ["nova"], loot = "hats" }
loot.hats.entries = [{ item = "cap" }]
slots.head = {}
items.cap = { slot = "head", modifiers = [{ stat = "armor", flat = 3.3333 }] }

[abilities.nova]
name = "Frost Nova"
values.radius = 4
tooltip = "Chills for {2 * this.rank} s."

[conditions.focused]
adjusts = [{ what = "values.radius", of = "nova", flat = 2 }]
"#;

fn start() -> Outcome<(World, ActorId)> {
    let mut world = World::new(Pack::from_strings([("pack.toml", PACK)])?.rules(), 1);
    let mage = world.spawn(&Spawn::unit("mage"), &mut Vec::new())?;
    Ok((world, mage))
}

#[test]
fn an_actor_has_the_attributes_of_its_unit_and_no_others() -> Outcome {
    let (mut world, mage) = start()?;
    let nobody = world.spawn(&Spawn::new(), &mut Vec::new())?;
    assert_eq!(world.actor(mage)?.attribute("size"), Some(&Value::Float(1.5)));
    assert_eq!(world.actor(mage)?.attribute("colour"), None);
    assert_eq!(world.actor(nobody)?.attribute("size"), None);
    Ok(())
}

#[test]
fn a_value_of_an_ability_is_read_as_adjusted() -> Outcome {
    let (mut world, mage) = start()?;
    assert_eq!(world.actor(mage)?.ability_value("nova", "radius"), Some(4.0));
    world.act(mage, &mut Vec::new()).apply("focused")?;
    assert_eq!(world.actor(mage)?.ability_value("nova", "radius"), Some(6.0));
    assert_eq!(world.actor(mage)?.ability_value("nova", "range"), None);
    Ok(())
}

#[test]
fn a_tooltip_can_be_read_at_a_rank_that_the_actor_lacks() -> Outcome {
    let (world, mage) = start()?;
    let (mage, nova) = (world.actor(mage)?, AbilityId::new("nova"));
    assert_eq!(mage.tooltip(&nova).as_deref(), Some("Chills for 2 s."));
    assert_eq!(mage.tooltip_at_rank(&nova, 3).as_deref(), Some("Chills for 6 s."));
    Ok(())
}

#[test]
fn players_see_a_name_or_else_the_id() -> Outcome {
    let (world, _) = start()?;
    assert_eq!(world.rules().display_name(AbilityId::new("nova")), "Frost Nova");
    assert_eq!(world.rules().display_name(ConditionId::new("focused")), "focused");
    Ok(())
}

#[test]
fn what_an_item_would_change_is_shown_to_two_decimals() -> Outcome {
    let (mut world, mage) = start()?;
    let won = world.roll_loot(mage, mage, &LootContext::new())?;
    let caps = world.roll_items(mage, &won, &ItemContext::at_level(1))?;
    let comparison = world.actor(mage)?.check_equip(&caps[0])?;
    let lines: Vec<_> = comparison.changes().map(|change| change.to_string()).collect();
    assert_eq!(lines, ["armor 12 to 15.33"]);
    Ok(())
}
