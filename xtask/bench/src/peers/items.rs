//! Affixes as games usually roll them: filter the pool, build a `WeightedIndex`, pick one, and repeat.

use anyhow::{Context, Result, bail};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use zoa_bench::items::Request;
use zoa_bench::work::{Work, repeated};
use zoa_world::items::{AffixCount, ItemCatalog, ItemDefinition, ItemId, RollRange};

/// One that has weight on some item. All is looked up beforehand, and names have become numbers.
struct Affix {
    levels: (u32, u32),
    group: usize,
    kind: usize,
    /// In thousandths, since `rand` is fastest with whole weights.
    weight: u64,
    rolls: Vec<Range>,
}

/// The lowest number, the step and the number of steps.
type Range = (f64, f64, u32);

fn ranges<'a>(ranges: impl Iterator<Item = &'a RollRange>) -> Vec<Range> {
    let range = |&RollRange { low, high, step, .. }| {
        let is_whole = low.fract() == 0.0 && high.fract() == 0.0;
        let step = step.unwrap_or(if is_whole { 1.0 } else { (high - low) / 100.0 });
        (low, step, ((high - low) / step).round() as u32)
    };
    ranges.map(range).collect()
}

fn number_of<T: PartialEq>(list: &mut Vec<T>, name: T) -> usize {
    list.iter().position(|other| *other == name).unwrap_or_else(|| {
        list.push(name);
        list.len() - 1
    })
}

fn answers_to(name: &str, id: &ItemId, item: &ItemDefinition) -> bool {
    *id == name
        || item.tags.iter().any(|tag| *tag == name)
        || item.slot.iter().any(|it| *it == name)
}

pub fn weighted_index(catalog: &ItemCatalog) -> Result<Work> {
    let Request { items, rarity, level } = Request::of(catalog).context("nothing to roll")?;
    let items: Vec<_> = items.iter().flat_map(|id| Some((id, catalog.item(id)?))).collect();
    let (mut groups, mut kinds) = (Vec::new(), Vec::new());
    let mut pools: Vec<Vec<Affix>> = items.iter().map(|_| Vec::new()).collect();
    for (id, affix) in catalog.affixes() {
        let weight_on = |(id, item): &(&ItemId, &ItemDefinition)| match &affix.weights {
            Some(weights) => {
                let first = weights.iter().find(|(name, _)| answers_to(name.as_str(), id, item));
                first.map_or(0.0, |(_, weight)| *weight)
            }
            None => affix.weight.unwrap_or(1.0),
        };
        for (pool, weight) in pools.iter_mut().zip(items.iter().map(weight_on)) {
            if weight > 0.0 {
                pool.push(Affix {
                    levels: (affix.level, affix.max_level.unwrap_or(u32::MAX)),
                    group: number_of(&mut groups, catalog.group_of(id)),
                    kind: number_of(&mut kinds, affix.kind.as_ref()),
                    weight: (weight * 1000.0) as u64,
                    rolls: ranges(affix.rolls.values()),
                });
            }
        }
    }
    let own_rolls: Vec<_> = items.iter().map(|(_, item)| ranges(item.rolls.values())).collect();
    let rarity = catalog.rarities().get(&rarity).context("no rarity")?;
    let limit = |kind: &Option<_>| kind.and_then(|kind| rarity.limits.get(kind).copied());
    let limits: Vec<_> = kinds.iter().map(|kind| limit(kind).unwrap_or(u32::MAX)).collect();
    let (counts, weights): (Vec<u32>, Vec<f64>) = match &rarity.affixes {
        AffixCount::Exactly(count) => (vec![*count], vec![1.0]),
        AffixCount::Between(least, most) => (*least..=*most).map(|count| (count, 1.0)).unzip(),
        AffixCount::Weighted(weights) => weights.clone().into_iter().unzip(),
        other => bail!("an unknown count of affixes: {other:?}"),
    };
    let count = WeightedIndex::new(weights)?;

    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let (mut open, mut room) = (Vec::new(), Vec::new());
    repeated(move |turn| {
        let item = turn % own_rolls.len();
        let pool = &pools[item];
        let mut picked: Vec<&Affix> = Vec::new();
        room.clone_from(&limits);
        for _ in 0..counts[count.sample(&mut rng)] {
            open.clear();
            open.extend((0..pool.len()).filter(|position| {
                let affix = &pool[*position];
                (affix.levels.0..=affix.levels.1).contains(&level)
                    && room[affix.kind] > 0
                    && picked.iter().all(|other| other.group != affix.group)
            }));
            let weights = open.iter().map(|position| pool[*position].weight);
            let Ok(index) = WeightedIndex::new(weights) else { break };
            let affix = &pool[open[index.sample(&mut rng)]];
            room[affix.kind] -= 1;
            picked.push(affix);
        }
        let ranges = own_rolls[item].iter().chain(picked.iter().flat_map(|affix| &affix.rolls));
        let roll =
            |(low, step, steps): &Range| low + step * f64::from(rng.random_range(0..=*steps));
        let rolls: Vec<_> = ranges.map(roll).collect();
        Ok(picked.len() as f64 + rolls.iter().sum::<f64>())
    })
}
