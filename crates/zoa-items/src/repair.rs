//! Holding an item against definitions that may have changed since it was made.

use zoa_stats::{IdMap, Repair, Repaired};

use crate::rolls::{Roll, Rolls};
use crate::{AffixId, Item, ItemCatalog, ItemDefinition, RollName, RollRange, kind};

/// What a patch of a roll's range does to the items that exist: the setting `item_rolls`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub enum PatchedRolls {
    /// A roll keeps its place in its range: a perfect one stays perfect.
    #[default]
    Rescale,
    /// A roll keeps its number, even if that can no longer be rolled.
    Keep,
}

impl ItemCatalog {
    /// Brings an item from an older save in line with this catalog, and says what has changed. Call
    /// it for each item of the game's own bags, after a load or a patch.
    ///
    /// Nothing is taken from it: what is no longer defined does nothing, and works again if it comes
    /// back. Under the catalog that it was made or last repaired with, nothing changes.
    pub fn repair(&self, item: &mut Item) -> Vec<Repair> {
        let mut outcomes = Vec::new();
        let definition = self.item(item.id());
        let data = item.data_mut();
        note_dormancy(&mut data.is_dormant, definition.is_none(), None, &mut outcomes);
        if let Some(definition) = definition {
            self.repair_rolls(None, &definition.rolls, &mut data.rolls, &mut outcomes);
            for affix in &mut data.affixes {
                let own = self.affix(&affix.id);
                note_dormancy(&mut affix.is_dormant, own.is_none(), Some(&affix.id), &mut outcomes);
                if let Some(own) = own {
                    self.repair_rolls(Some(&affix.id), &own.rolls, &mut affix.rolls, &mut outcomes);
                }
            }
            self.give_what_is_fixed(item, definition, &mut outcomes);
        }
        outcomes.into_iter().map(|outcome| Repair::new(item.id(), outcome)).collect()
    }

    fn repair_rolls(
        &self,
        affix: Option<&AffixId>,
        ranges: &IdMap<kind::Number, RollRange>,
        rolls: &mut Rolls,
        outcomes: &mut Vec<Repaired>,
    ) {
        for (name, range) in ranges {
            let full_name = || RollName { affix: affix.cloned(), name: name.clone() }.to_string();
            let Some(roll) = rolls.get_mut(name) else {
                rolls.insert(name, Roll::middle(range));
                outcomes.push(Repaired::RollAdded { roll: full_name(), value: range.middle() });
                continue;
            };
            let moved = range.value_at(range.index_at(roll.place));
            if self.patched_rolls() == PatchedRolls::Rescale && moved != roll.value {
                outcomes.push(Repaired::RollMoved {
                    roll: full_name(),
                    from: roll.value,
                    to: moved,
                });
                roll.value = moved;
            }
        }
    }

    fn give_what_is_fixed(
        &self,
        item: &mut Item,
        definition: &ItemDefinition,
        outcomes: &mut Vec<Repaired>,
    ) {
        if let Some(fixed) = definition.rarity.as_ref().filter(|it| item.rarity() != Some(it)) {
            item.data_mut().rarity = Some(fixed.clone());
            outcomes.push(Repaired::RarityFixed(fixed.to_string()));
        }
        for (position, fixed) in definition.affixes.iter().enumerate() {
            // One that was rolled is never taken away to make room.
            let group = self.group_of(fixed);
            if item.affixes().iter().all(|own| self.group_of(own.id()) != group)
                && let Ok(affix) = self.plain_affix(fixed)
            {
                let affixes = &mut item.data_mut().affixes;
                affixes.insert(position.min(affixes.len()), affix);
                outcomes.push(Repaired::AffixAdded(fixed.to_string()));
            }
        }
    }
}

fn note_dormancy(
    was_dormant: &mut bool,
    is_dormant: bool,
    affix: Option<&AffixId>,
    outcomes: &mut Vec<Repaired>,
) {
    if *was_dormant != is_dormant {
        let affix = affix.map(AffixId::to_string);
        outcomes.push(if is_dormant { Repaired::Dormant(affix) } else { Repaired::Revived(affix) });
    }
    *was_dormant = is_dormant;
}
