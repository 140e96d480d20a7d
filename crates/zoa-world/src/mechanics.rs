//! Formulas in their places, effects, triggers and adjustments, as plain data.
//!
//! The manual's `docs/mechanics.md` says what each does. A [`RulesBuilder`](crate::RulesBuilder)
//! takes them, and reports their faults with all the others.
//!
//! ```
//! use zoa_world::abilities::AbilityDefinition;
//! use zoa_world::mechanics::{Effect, On, Trigger};
//! use zoa_world::stats::Resource;
//! use zoa_world::{AlwaysId, Rules, Spawn, World};
//!
//! let steal = Effect::on_self().with_restore("health", "25% * event.dealt");
//! let rules = Rules::builder()
//!     .resource("health", Resource::new(100.0))
//!     .stat("crit_chance", 0.0)
//!     .ability(AbilityDefinition::builder("bite"))
//!     .effect("bite", Effect::on_target().with_damage("10 + 10% * target.health"))
//!     .trigger(AlwaysId::new("life_steal"), Trigger::new(On::Dealt).with_effect(steal))
//!     .build()?;
//!
//! let (mut world, mut events) = (World::new(&rules, 7), Vec::new());
//! let bat = world.spawn(&Spawn::new().with_ability("bite"), &mut events)?;
//! let cow = world.spawn(&Spawn::new(), &mut events)?;
//! world.act(bat, &mut events).damage(50.0)?;
//! world.act(bat, &mut events).activate_on("bite", cow)?;
//! assert_eq!(world.actor(bat)?.resource("health").map(|pool| pool.value), Some(55.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ability;
mod adjustment;
mod amounts;
mod carrier;
mod condition;
mod definitions;
mod effect;
mod parts;
mod spelling;
mod trigger;

pub use ability::{AbilityMechanics, Cost};
pub use adjustment::{Adjusted, Adjustment};
pub use amounts::{Crit, EffectAmount, EffectDamage};
pub use carrier::{Carrier, CarrierId};
pub use condition::ConditionMechanics;
pub use definitions::{LevelModifiers, Mechanics};
pub use effect::{Effect, Recipient};
pub use parts::{Apply, Extend, Interrupt, ReduceCooldown, Remove, Signal};
pub(crate) use spelling::written;
#[doc(hidden)]
pub use spelling::{Test, test};
pub use trigger::{Credit, On, Trigger};
pub use zoa_formulas::{Modifier, Number};
