//! What a player is shown of an item.

use zoa_stats::{AsId, IdMap};

use crate::definitions::{PREFIX, SUFFIX};
use crate::numbers::Scope;
use crate::rolls::{Roll, Rolls};
use crate::{AffixKindId, Item, ItemCatalog, RollName, RollRange, Wearer, kind};

/// How good one roll of an item is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RollQuality {
    /// Which.
    pub roll: RollName,
    /// Its number.
    pub value: f64,
    /// The numbers that it can have.
    pub range: RollRange,
    /// From 0 for the lowest of those to 1 for the highest.
    pub quality: f64,
}

impl ItemCatalog {
    /// An item's first prefix, its own name and its first suffix: "Plated Iron Ring of the Bear".
    pub fn name(&self, item: &Item) -> String {
        let first = |kind: AffixKindId| {
            let mut affixes = item.affixes().iter().filter_map(|affix| self.affix(affix.id()));
            let first = affixes.find(|affix| affix.kind.as_ref() == Some(&kind));
            first.map_or("", |affix| affix.name.trim())
        };
        let own = self.item(item.id()).map(|it| it.name.trim()).filter(|name| !name.is_empty());
        let words = [first(PREFIX), own.unwrap_or(item.id().as_str()), first(SUFFIX)];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// An item's own lines, and then those of each affix in the order that it came.
    pub fn tooltip(&self, item: &Item, wearer: &impl Wearer) -> String {
        let texts = self.tooltips(item, wearer);
        let lines: Vec<_> = texts.iter().flat_map(|(_, text)| text.lines()).collect();
        lines.join("\n")
    }

    /// The same in parts, to give each a style: the item's own text, and then each affix's.
    pub fn tooltips<'a>(
        &'a self,
        item: &'a Item,
        wearer: &impl Wearer,
    ) -> Vec<(Option<&'a crate::AffixId>, String)> {
        let values = self.values(item, wearer);
        let texts = self.parts(item).filter_map(|part| {
            let mut scope = Scope { rolls: part.rolls, values: &values, wearer };
            Some((part.affix.map(|(_, id)| id), part.formulas.tooltip.as_ref()?.fill(&mut scope)))
        });
        texts.collect()
    }

    /// The tooltip of a set's bonus, by its position in the set's list.
    pub fn bonus_tooltip(
        &self,
        set: impl AsId<kind::Set>,
        bonus: usize,
        wearer: &impl Wearer,
    ) -> Option<String> {
        let tooltip = self.0.sets.get(set)?.formulas.get(bonus)?.tooltip.as_ref()?;
        Some(tooltip.fill(&mut Scope { rolls: &Rolls::default(), values: &IdMap::new(), wearer }))
    }

    /// How good each roll of an item is: its own, and then those of each affix.
    pub fn qualities(&self, item: &Item) -> Vec<RollQuality> {
        let mut qualities = Vec::new();
        for part in self.parts(item) {
            for (name, range) in part.ranges {
                let value = part.rolls.get(name).copied().unwrap_or(Roll::middle(range)).value;
                qualities.push(RollQuality {
                    roll: RollName {
                        affix: part.affix.map(|(_, id)| id.clone()),
                        name: name.clone(),
                    },
                    value,
                    range: *range,
                    quality: range.quality(value),
                });
            }
        }
        qualities
    }
}
