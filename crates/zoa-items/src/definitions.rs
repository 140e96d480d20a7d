//! What a game says of its items, as plain data.

mod affix;
mod item;
mod modifier;
mod rarity;
mod roll_range;
mod set;
mod slot;
#[cfg(feature = "serde")]
mod spelling;

pub use affix::AffixDefinition;
pub(crate) use affix::{PREFIX, SUFFIX};
pub use item::ItemDefinition;
pub use modifier::ItemModifier;
pub use rarity::{AffixCount, Rarity};
pub use roll_range::RollRange;
pub use set::{ItemSet, SetBonus};
pub use slot::Slot;

/// The setters that items, affixes and set bonuses have in common.
macro_rules! carrier_setters {
    () => {
        /// Adds a further name that it answers to.
        pub fn with_tag(mut self, tag: impl AsRef<str>) -> Self {
            self.tags.push(tag.as_ref().into());
            self
        }

        /// Gives it text for players, with formulas in `{ }`.
        pub fn with_tooltip(self, text: impl Into<String>) -> Self {
            Self { tooltip: Some(text.into()), ..self }
        }

        /// Lets it change a stat of its wearer.
        pub fn with_modifier(mut self, modifier: zoa_formulas::Modifier) -> Self {
            self.modifiers.push(modifier.into());
            self
        }

        /// Lets it give its wearer an ability.
        pub fn granting(mut self, ability: impl Into<crate::AbilityName>) -> Self {
            self.grants.push(ability.into());
            self
        }
    };
}
use carrier_setters;

/// The setters that only items and affixes have.
macro_rules! number_setters {
    () => {
        /// Adds a number that each copy rolls for itself, and that formulas read as `this.NAME`.
        pub fn with_roll(
            mut self,
            name: impl Into<crate::NumberId>,
            range: impl Into<crate::RollRange>,
        ) -> Self {
            self.rolls.insert(name, range.into());
            self
        }

        /// Lets it change a value of its own item, which the modifier names in place of a stat.
        pub fn with_value_modifier(mut self, modifier: zoa_formulas::Modifier) -> Self {
            self.modifiers.push(crate::ItemModifier::Value(modifier));
            self
        }
    };
}
use number_setters;
