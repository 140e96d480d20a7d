//! What can be wrong with the definitions, apart from their formulas.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use zoa_formulas::{Modifier, Number, nearest};
use zoa_stats::fault::Review;
use zoa_stats::{Id, IdKind, IdMap};

use super::{group_of, names_of};
use crate::definitions::{PREFIX, SUFFIX};
use crate::{
    AffixCount, AffixDefinition, AffixId, AffixKindId, ItemCatalogBuilder, ItemDefinition,
    ItemModifier, ItemName, ItemSet, NumberId, Rarity, RarityId, RollRange, SetId, Slot, SlotId,
    kind,
};

/// Within these, no sum or share of weights overflows or vanishes.
const WEIGHTS: std::ops::RangeInclusive<f64> = 1e-30..=1e30;

pub(super) fn definitions(builder: &ItemCatalogBuilder, review: &Review<'_>) {
    let known = Known::of(builder);
    each("slots", &builder.slots, review, |_, slot, at| {
        let is_sound = (1..=Slot::MAX_COUNT).contains(&slot.count);
        at.key("count").require(is_sound, "from 1 to the limit of 1,000", slot.count.into());
    });
    each("items", &builder.items, review, |_, item, at| known.item(item, at));
    each("affixes", &builder.affixes, review, |_, affix, at| known.affix(affix, at));
    each("rarities", &builder.rarities, review, |_, rarity, at| known.rarity(rarity, at));
    each("sets", &builder.sets, review, |id, set, at| known.set(id, set, at));
}

fn each<K: IdKind, V>(
    key: &str,
    definitions: &[(Id<K>, V)],
    review: &Review<'_>,
    check: impl Fn(&Id<K>, &V, &Review<'_>),
) {
    let at = review.key(key);
    at.distinct(definitions.iter().map(|(id, _)| id));
    for (id, definition) in definitions {
        check(id, definition, &at.key(id));
    }
}

struct Known<'a> {
    slots: HashSet<&'a SlotId>,
    rarities: HashSet<&'a RarityId>,
    affixes: HashMap<&'a AffixId, &'a AffixDefinition>,
    kinds: HashSet<&'a AffixKindId>,
    /// With how many items each has.
    sets: HashMap<&'a SetId, u32>,
    limited_kinds: BTreeSet<&'a str>,
    /// With the positions of the items that answer to each.
    item_names: BTreeMap<ItemName, BTreeSet<usize>>,
    values: HashSet<&'a NumberId>,
    item_rolls: HashSet<&'a NumberId>,
}

impl<'a> Known<'a> {
    fn of(builder: &'a ItemCatalogBuilder) -> Self {
        let items = || builder.items.iter();
        let mut sets: HashMap<_, _> = builder.sets.iter().map(|(id, _)| (id, 0)).collect();
        for set in items().filter_map(|(_, item)| item.set.as_ref()) {
            sets.entry(set).and_modify(|pieces| *pieces += 1);
        }
        let mut item_names = BTreeMap::<_, BTreeSet<_>>::new();
        for (position, (id, item)) in items().enumerate() {
            for name in names_of(id.as_str(), &item.tags).keys() {
                item_names.entry(name.clone()).or_default().insert(position);
            }
        }
        let limits = builder.rarities.iter().flat_map(|(_, rarity)| rarity.limits.keys());
        Self {
            slots: builder.slots.iter().map(|(id, _)| id).collect(),
            rarities: builder.rarities.iter().map(|(id, _)| id).collect(),
            affixes: builder.affixes.iter().map(|(id, affix)| (id, affix)).collect(),
            kinds: builder.affixes.iter().filter_map(|(_, affix)| affix.kind.as_ref()).collect(),
            sets,
            limited_kinds: limits.map(Id::as_str).collect(),
            item_names,
            values: items().flat_map(|(_, item)| item.values.keys()).collect(),
            item_rolls: items().flat_map(|(_, item)| item.rolls.keys()).collect(),
        }
    }

    fn item(&self, item: &ItemDefinition, at: &Review<'_>) {
        at.each("tags", &item.tags, |at, tag| at.id(tag));
        at.each("slot", &item.slot, |at, slot| at.known(slot, self.slots.contains(slot)));
        at.key("slot").no_repeats(&item.slot);
        at.each("blocks", &item.blocks, |at, word| {
            let is_known = self.slots.contains(&word.cast()) || self.item_names.contains_key(word);
            at.known(&word.cast::<kind::SlotOrItem>(), is_known);
        });
        if let Some(limit) = item.limit {
            at.key("limit").count(limit, 1);
        }
        if let Some(set) = &item.set {
            at.key("set").known(set, self.sets.contains_key(set));
        }
        if let Some(rarity) = &item.rarity {
            at.key("rarity").known(rarity, self.rarities.contains(rarity));
        }
        self.fixed_affixes(&item.affixes, at);
        review_rolls(&item.rolls, at);
        for (name, value) in &item.values {
            let at = at.key("values");
            at.key(name).id(name);
            refuse_list(Some(value), &at.key(name));
            if item.rolls.contains(name) {
                at.key(name).error(format!("`this.{name}` is also a roll: rename one"));
            }
        }
        refuse_list(item.test.as_ref(), &at.key("if"));
        at.each("modifiers", &item.modifiers, |at, modifier| {
            let is_value = |name: &NumberId| item.values.contains(name);
            review_modifier(modifier, is_value, |name| item.rolls.contains(name), at);
        });
    }

    fn fixed_affixes(&self, affixes: &[AffixId], at: &Review<'_>) {
        let mut holders = HashMap::new();
        at.each("affixes", affixes, |at, id| {
            at.known(id, self.affixes.contains_key(id));
            let Some(affix) = self.affixes.get(id) else { return };
            match holders.insert(group_of(id, affix), id.clone()) {
                Some(first) if first == *id => at.error("is listed twice: keep one"),
                Some(first) => at.error(format!(
                    "is of the same group as `{first}`, and an item has at most one: keep one"
                )),
                None => {}
            }
        });
    }

    fn affix(&self, affix: &AffixDefinition, at: &Review<'_>) {
        at.each("tags", &affix.tags, |at, tag| at.id(tag));
        if let Some(kind) = &affix.kind {
            self.affix_kind(kind, &at.key("kind"));
        }
        if let Some(group) = &affix.group {
            at.key("group").id(group);
        }
        if let Some(max_level) = affix.max_level {
            let at = at.key("max_level");
            let least = format!("at least its `level` of {}", affix.level);
            at.resting_on(&["level"]).require(max_level >= affix.level, &least, max_level.into());
        }
        if let Some(weight) = affix.weight {
            review_weight(weight, &at.key("weight"));
            if affix.weights.is_some() {
                at.key("weight").warn("unused-key", "does nothing beside `weights`: keep one");
            }
        }
        let mut listed = HashSet::new();
        for (name, weight) in affix.weights.iter().flatten() {
            let at = at.key("weights");
            review_weight(*weight, &at.key(name));
            if !listed.insert(name) {
                at.key(name).error("is listed twice: keep one");
            }
            self.weighted_name(name, &at.key(name));
        }
        self.order_of_weights(affix.weights.as_deref().unwrap_or_default(), &at.key("weights"));
        review_rolls(&affix.rolls, at);
        at.each("modifiers", &affix.modifiers, |at, modifier| {
            let is_roll =
                |name: &NumberId| affix.rolls.contains(name) || self.item_rolls.contains(name);
            review_modifier(modifier, |name| self.values.contains(name), is_roll, at);
        });
    }

    /// Any word is a kind, so a slip would quietly escape its limit.
    fn affix_kind(&self, kind: &AffixKindId, at: &Review<'_>) {
        at.id(kind);
        if [PREFIX, SUFFIX].contains(kind) || self.limited_kinds.iter().any(|known| kind == known) {
            return;
        }
        let used =
            self.limited_kinds.iter().filter(|it| self.kinds.contains(&AffixKindId::new(it)));
        if let Some(meant) = nearest(kind.as_str(), used.copied()) {
            let message = format!("no rarity limits the kind `{kind}`: did you mean `{meant}`?");
            at.warn("unused-name", message);
        }
    }

    /// An exception that is written after its rule, as in `{ weapon = 100, bow = 0 }`, never counts.
    fn order_of_weights(&self, weights: &[(ItemName, f64)], at: &Review<'_>) {
        // Each is held against all before it.
        let weights = &weights[..weights.len().min(100)];
        for (position, (name, weight)) in weights.iter().enumerate() {
            let Some(items) = self.item_names.get(name) else { continue };
            let mut earlier = weights[..position]
                .iter()
                .filter_map(|(name, weight)| Some((name, weight, self.item_names.get(name)?)));
            if let Some((rule, its_weight, all)) = earlier.find(|(.., all)| !all.is_disjoint(items))
                && its_weight != weight
                && all.len() > items.len()
                && all.is_superset(items)
            {
                let message = format!(
                    "never counts, since all its items answer to `{rule}` first: write it before that"
                );
                at.key(name).warn("unused-key", message);
            }
        }
    }

    fn weighted_name(&self, name: &ItemName, at: &Review<'_>) {
        at.id(name);
        if name.is_empty() || self.item_names.contains_key(name) {
            return;
        }
        let names = self.item_names.keys().map(ItemName::as_str);
        let remedy = match nearest(name.as_str(), names) {
            _ if self.slots.contains(&name.cast()) => "a slot is no name, so tag its items".into(),
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "give some item that tag".into(),
        };
        let message = format!("no item answers to `{name}`: {remedy}");
        at.resting_on(&[name.as_str()]).warn("unused-name", message);
    }

    fn rarity(&self, rarity: &Rarity, at: &Review<'_>) {
        at.key("luck").finite(rarity.luck);
        if rarity.luck == 0.0 && rarity.weight < 0.0 {
            let range = "from 0 up, unless it has `luck` to lift it";
            at.key("weight").resting_on(&["luck"]).require(false, range, rarity.weight);
        }
        at.key("weight").finite(rarity.weight);
        review_count(&rarity.affixes, &at.key("affixes"));
        for kind in rarity.limits.keys().filter(|kind| !self.kinds.contains(kind)) {
            let message = format!("no affix has the kind `{kind}`, so this limits nothing");
            at.key("limits").key(kind).resting_on(&[kind.as_str()]).warn("unused-name", message);
        }
    }

    fn set(&self, id: &SetId, set: &ItemSet, at: &Review<'_>) {
        let items = self.sets.get(id).copied().unwrap_or_default();
        at.each("bonuses", &set.bonuses, |at, bonus| {
            at.key("pieces").count(bonus.pieces, 1);
            if bonus.pieces > items {
                let message = format!(
                    "is never in force, since the items with `set = \"{id}\"` number {items}"
                );
                at.key("pieces").resting_on(&[id.as_str()]).warn("unused-key", message);
            }
            at.each("tags", &bonus.tags, |at, tag| at.id(tag));
            at.each("modifiers", &bonus.modifiers, |at, modifier| refuse_lists(modifier, at));
        });
    }
}

fn review_rolls(rolls: &IdMap<kind::Number, RollRange>, at: &Review<'_>) {
    for (name, range) in rolls {
        at.key("rolls").key(name).id(name);
        range.review(&at.key("rolls").key(name));
    }
}

fn review_weight(weight: f64, at: &Review<'_>) {
    let is_sound = weight == 0.0 || WEIGHTS.contains(&weight);
    at.require(is_sound, "0, or from 1e-30 to 1e30", weight);
}

fn review_count(count: &AffixCount, at: &Review<'_>) {
    let highest = match count {
        AffixCount::Exactly(count) => *count,
        AffixCount::Between(min, max) => {
            if min > max {
                at.error(format!(
                    "must be `[min, max]` with the smaller first, not [{min}, {max}]"
                ));
            }
            *max
        }
        AffixCount::Weighted(weights) => {
            for (count, weight) in weights {
                review_weight(*weight, &at.key(&count.to_string()));
            }
            if weights.values().all(|weight| *weight == 0.0) {
                at.error("gives no number any weight: for no affixes, write 0");
            }
            weights.keys().last().copied().unwrap_or(0)
        }
    };
    at.require(highest <= AffixCount::MAX, "within the limit of 1,000", highest.into());
}

fn review_modifier(
    modifier: &ItemModifier,
    is_value: impl Fn(&NumberId) -> bool,
    is_roll: impl Fn(&NumberId) -> bool,
    at: &Review<'_>,
) {
    let (ItemModifier::Stat(inner) | ItemModifier::Value(inner)) = modifier;
    refuse_lists(inner, at);
    if let ItemModifier::Value(inner) = modifier {
        let value = inner.stat.cast();
        if !is_value(&value) && is_roll(&value) {
            at.key("value").error(format!(
                "`{value}` is a roll, which nothing changes: give the item a value that starts \
                 from it, as in `values.total = \"this.{value}\"`"
            ));
        } else {
            at.key("value").known(&value.cast::<kind::Value>(), is_value(&value));
        }
    }
}

fn refuse_lists(modifier: &Modifier, at: &Review<'_>) {
    let Modifier { flat, percent, more, add, multiply, set, test, .. } = modifier;
    let keys = ["flat", "percent", "more", "add", "multiply", "set", "if"];
    for (key, number) in keys.into_iter().zip([flat, percent, more, add, multiply, set, test]) {
        refuse_list(number.as_ref(), &at.key(key));
    }
}

/// Elsewhere a list goes by rank, so this is most likely meant as a range.
fn refuse_list(number: Option<&Number>, at: &Review<'_>) {
    if number.and_then(Number::plain).is_some_and(|values| values.values().len() != 1) {
        at.error(
            "must be one number or a formula: for a range, write it under `rolls`, and read it \
             here as `\"this.NAME\"`",
        );
    }
}
