//! Definitions without the text that is only shown, which a translation changes and no rule reads.

use zoa_abilities::AbilityDefinitionBuilder;
use zoa_conditions::ConditionDefinition;
use zoa_items::{AffixDefinition, ItemDefinition, ItemSet, Rarity, Slot};
use zoa_loot::LootTable;
use zoa_progression::Node;
use zoa_stats::Stat;
use zoa_units::Attribute;

use crate::mechanics::Mechanics;

pub(super) trait ShownText: Clone {
    fn clear_text(&mut self);

    fn without_text(&self) -> Self {
        let mut copy = self.clone();
        copy.clear_text();
        copy
    }
}

macro_rules! shown_text {
    ($($definition:ty: $($key:ident),+;)+) => {$(
        impl ShownText for $definition {
            fn clear_text(&mut self) {
                $(self.$key = Default::default();)+
            }
        }
    )+};
}

shown_text! {
    Stat: about;
    Attribute: about;
    LootTable<std::sync::Arc<str>>: about;
    ConditionDefinition: name, about;
    AbilityDefinitionBuilder: name, about;
    Node: name, about;
    Slot: name, about;
    Rarity: name, about;
    ItemDefinition: name, about, tooltip;
    AffixDefinition: name, about, tooltip;
}

impl ShownText for ItemSet {
    fn clear_text(&mut self) {
        self.name.clear();
        self.about.clear();
        for bonus in &mut self.bonuses {
            bonus.name.clear();
            bonus.about.clear();
            bonus.tooltip = None;
        }
    }
}

impl ShownText for Mechanics {
    fn clear_text(&mut self) {
        for carrier in self.carriers.values_mut() {
            carrier.tooltip = None;
        }
        self.drop_empty_tables();
    }
}
