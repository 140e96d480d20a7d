//! Exact odds: against plain enumeration, and against the roller.

mod common;

use common::{Outcome, armoury, rng, seeded};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use zoa_items::{
    AffixCount, AffixDefinition, ItemCatalog, ItemCatalogBuilder, ItemContext, ItemDefinition,
    Rarity, Slot, Wanted,
};

const LEVEL: u32 = 5;
const LUCK: f64 = 2.0;

prop_compose! {
    /// Few weights, so that groups are often alike.
    fn affix()(
        kind in weighted(0.8, select(&["prefix", "suffix", "rune"])),
        group in weighted(0.5, select(&["g0", "g1", "g2"])),
        tag in weighted(0.6, select(&["fire", "fire.hot", "cold"])),
        weight in select(&[0.0, 1.0, 1.0, 1.0, 7.0, 1e-9]),
        (level, span) in (select(&[0, 0, 0, 5, 6]), weighted(0.2, 0..7u32)),
    ) -> AffixDefinition {
        let mut affix = AffixDefinition::new().with_weight(weight).with_level(level);
        affix.kind = kind.map(Into::into);
        affix.group = group.map(Into::into);
        affix.tags.extend(tag.map(Into::into));
        affix.max_level = span.map(|span| level + span);
        affix
    }
}

prop_compose! {
    fn rarity()(
        (weight, luck) in select(&[(0.0, 0.0), (1.0, 0.0), (4.0, 0.5), (-1.0, 1.0), (3.0, -2.0)]),
        count in prop_oneof![
            (0..6u32).prop_map(AffixCount::from),
            (0..3u32, 0..4u32).prop_map(|(min, more)| (min..=min + more).into()),
            Just([(1, 0.0), (2, 8.0), (4, 3.0)].into()),
        ],
        limits in [weighted(0.6, 0..4u32), weighted(0.6, 1..3u32)],
    ) -> Rarity {
        let mut rarity = Rarity::new(weight).with_luck(luck).with_affixes(count);
        for (kind, most) in ["prefix", "suffix"].into_iter().zip(limits) {
            rarity.limits.extend(most.map(|most| (kind, most)));
        }
        rarity
    }
}

prop_compose! {
    /// Its one item is `it`, and its affixes are `a0`, `a1` and so on.
    fn pool()(affixes in vec(affix(), 1..9), rarities in vec(rarity(), 1..4), is_fixed in prop::bool::weighted(0.3)) -> ItemCatalogBuilder {
        let item = ItemDefinition::new("").in_slot("slot");
        let item = if is_fixed { item.with_affix("a0") } else { item };
        let mut builder = ItemCatalog::builder().slot("slot", Slot::new(1)).item("it", item);
        builder.affixes = affixes.into_iter().enumerate().map(|(n, it)| (format!("a{n}").into(), it)).collect();
        builder.rarities = rarities.into_iter().enumerate().map(|(n, it)| (format!("r{n}").into(), it)).collect();
        builder
    }
}

fn wishes() -> impl Strategy<Value = Vec<(&'static str, u32)>> {
    vec((select(&["fire", "fire.hot", "cold", "g0", "a0", "a1"]), select(&[1, 1, 1, 2])), 1..4)
}

/// Those that some affix answers to.
fn wanted(wishes: &[(&str, u32)], catalog: &ItemCatalog) -> Vec<Wanted> {
    let known = wishes.iter().filter(|(name, _)| catalog.affix_names().any(|known| known == name));
    known.map(|wish| (*wish).into()).collect()
}

fn group(builder: &ItemCatalogBuilder, affix: usize) -> String {
    let (id, definition) = &builder.affixes[affix];
    definition.group.as_ref().map_or(id.to_string(), ToString::to_string)
}

fn answers(builder: &ItemCatalogBuilder, affix: usize, name: &str) -> bool {
    let (id, definition) = &builder.affixes[affix];
    let mut tags = definition.tags.iter().map(|tag| tag.as_str());
    *id == name
        || group(builder, affix) == name
        || tags.any(|tag| tag == name || tag.starts_with(&format!("{name}.")))
}

/// Every list of affixes that the item can end with, in every order, with its chance.
fn enumerate(builder: &ItemCatalogBuilder) -> Vec<(Vec<usize>, f64)> {
    let fixed: Vec<usize> = builder.items[0].1.affixes.iter().map(|_| 0).collect();
    let weight = |rarity: &Rarity| (rarity.weight + rarity.luck * LUCK).clamp(0.0, f64::MAX);
    let total: f64 = builder.rarities.iter().map(|(_, rarity)| weight(rarity)).sum();
    let mut ends = Vec::new();
    if total == 0.0 {
        return vec![(fixed, 1.0)];
    }
    for (_, rarity) in &builder.rarities {
        let counts: Vec<(u32, f64)> = match &rarity.affixes {
            AffixCount::Exactly(count) => vec![(*count, 1.0)],
            AffixCount::Between(min, max) => (*min..=*max).map(|count| (count, 1.0)).collect(),
            AffixCount::Weighted(weights) => weights.clone().into_iter().collect(),
            _ => Vec::new(),
        };
        let all: f64 = counts.iter().map(|(_, weight)| weight).sum();
        for (count, share) in counts {
            let chance = weight(rarity) / total * share / all;
            pick(builder, rarity, count as usize, fixed.clone(), chance, &mut ends);
        }
    }
    ends
}

fn pick(
    builder: &ItemCatalogBuilder,
    rarity: &Rarity,
    count: usize,
    taken: Vec<usize>,
    chance: f64,
    ends: &mut Vec<(Vec<usize>, f64)>,
) {
    let weight = |affix: usize| {
        let it = &builder.affixes[affix].1;
        let of_kind =
            taken.iter().filter(|other| builder.affixes[**other].1.kind == it.kind).count();
        let limit = it.kind.as_ref().and_then(|kind| rarity.limits.get(kind));
        let is_allowed = (it.level..=it.max_level.unwrap_or(u32::MAX)).contains(&LEVEL)
            && taken.iter().all(|other| group(builder, *other) != group(builder, affix))
            && limit.is_none_or(|most| of_kind < *most as usize);
        if is_allowed { it.weight.unwrap_or(1.0) } else { 0.0 }
    };
    let total: f64 = (0..builder.affixes.len()).map(weight).sum();
    if taken.len() >= count || total == 0.0 {
        return ends.push((taken, chance));
    }
    for affix in (0..builder.affixes.len()).filter(|affix| weight(*affix) > 0.0) {
        let longer = [&taken[..], &[affix]].concat();
        pick(builder, rarity, count, longer, chance * weight(affix) / total, ends);
    }
}

fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-11 * expected
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn odds_equal_those_of_plain_enumeration(builder in pool(), wishes in wishes()) {
        let catalog = builder.clone().build()?;
        let context = ItemContext::at_level(LEVEL).with_luck(LUCK)?;
        let ends = enumerate(&builder);
        let chance_of = |holds: &dyn Fn(&[usize]) -> bool| -> f64 {
            ends.iter().filter(|(affixes, _)| holds(affixes)).map(|(_, chance)| chance).sum()
        };

        let odds = catalog.affix_odds("it", &context)?;
        prop_assert!(odds.is_exact() && odds.affixes.iter().all(|(_, chance)| chance.value > 0.0));
        for (affix, (id, _)) in builder.affixes.iter().enumerate() {
            prop_assert!(is_close(odds.of(id), chance_of(&|all| all.contains(&affix))), "{}", id);
            let own = group(&builder, affix);
            let found = odds.groups.iter().find(|(id, _)| *id == own).map_or(0.0, |(_, chance)| chance.value);
            prop_assert!(is_close(found, chance_of(&|all| all.iter().any(|it| group(&builder, *it) == own))), "{}", own);
        }

        let wanted = wanted(&wishes, &catalog);
        let expected = chance_of(&|all| wanted.iter().all(|Wanted { name, count }| {
            all.iter().filter(|affix| answers(&builder, **affix, name.as_str())).count() >= *count as usize
        }));
        let found = catalog.chance_of_all("it", &context, &wanted)?;
        prop_assert!(found.error.is_none() && is_close(found.value, expected), "{:?}, not {}", found, expected);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn odds_agree_with_the_roller(builder in pool(), wishes in wishes()) {
        const TRIALS: f64 = 3000.0;
        let (catalog, mut rng) = (builder.build()?, rng(3));
        let context = ItemContext::at_level(LEVEL).with_luck(LUCK)?;
        let items = (0..TRIALS as u32).map(|_| catalog.roll("it", &context, &mut rng)).collect::<Result<Vec<_>, _>>()?;
        let agrees = |hits: usize, chance: f64| {
            let slack = if chance == 0.0 || chance == 1.0 { 0.0 } else { 2.0 };
            (hits as f64 - chance * TRIALS).abs() <= 5.0 * (TRIALS * chance * (1.0 - chance)).sqrt() + slack
        };

        let odds = catalog.affix_odds("it", &context)?;
        for (id, _) in catalog.affixes() {
            prop_assert!(agrees(items.iter().filter(|it| it.affix(id).is_some()).count(), odds.of(id)), "{}", id);
        }
        let wanted = wanted(&wishes, &catalog);
        let hits = items.iter().filter(|item| catalog.has_all(item, &wanted)).count();
        prop_assert!(agrees(hits, catalog.chance_of_all("it", &context, &wanted)?.value));
    }
}

/// Affix `n` has the weight that `weight` gives for `n`.
fn flat_pool(affixes: u32, picks: u32, weight: fn(u32) -> f64) -> Outcome<ItemCatalog> {
    let builder = ItemCatalog::builder()
        .rarity("rare", Rarity::new(1.0).with_affixes(picks))
        .item("it", ItemDefinition::new("").with_rarity("rare"));
    let add = |builder: ItemCatalogBuilder, n| {
        builder.affix(format!("a{n}"), AffixDefinition::new().with_weight(weight(n)))
    };
    Ok((0..affixes).fold(builder, add).build()?)
}

#[test]
fn a_thousand_groups_that_are_alike_are_exact_however_many_are_picked() -> Outcome {
    let catalog = flat_pool(1000, 40, |_| 1.0)?;
    let both = catalog.chance_of_all("it", &ItemContext::default(), &["a1".into(), "a2".into()])?;
    assert!(both.error.is_none() && is_close(both.value, 40.0 * 39.0 / 1000.0 / 999.0), "{both:?}");
    Ok(())
}

#[test]
fn a_pool_that_would_take_too_long_is_estimated_and_says_so() -> Outcome {
    // All differ, by too little to matter.
    let catalog = flat_pool(400, 20, |n| 1.0 + f64::from(n) * 1e-9)?;
    let odds = catalog.affix_odds("it", &ItemContext::default())?;
    assert_eq!((odds.is_exact(), odds.affixes.len()), (false, 400));
    let is_near = |chance: &zoa_items::Chance| {
        chance.error.is_some_and(|error| error < 0.002 && (chance.value - 0.05).abs() < 5.0 * error)
    };
    assert!(odds.affixes.iter().all(|(_, chance)| is_near(chance)));
    assert!(is_near(&catalog.chance_of_all("it", &ItemContext::default(), &["a7".into()])?));
    Ok(())
}

#[test]
fn a_name_that_no_affix_answers_to_is_refused() -> Outcome {
    let refusal =
        armoury().build()?.chance_of_all("axe", &ItemContext::default(), &["kean".into()]);
    assert_eq!(
        refusal.map_err(|why| why.to_string()),
        Err("there is no affix, group or tag `kean`".into())
    );
    Ok(())
}
