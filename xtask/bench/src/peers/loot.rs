use std::hint::black_box;

use anyhow::Result;
use lootr::item::Item;
use lootr::{Lootr, ROOT};
use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand_distr::weighted::WeightedAliasIndex;
use rand_pcg::Pcg64Mcg;
use zoa_bench::work::{Work, item_name, repeated, weights};

fn picking(table: impl Distribution<usize> + 'static) -> Result<Work> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    repeated(move |_| Ok(table.sample(&mut rng) as i64 as f64))
}

/// Both peers are faster with whole weights than with floats.
fn whole_weights(entries: usize) -> Vec<u32> {
    weights(entries).map(|weight| weight as u32).collect()
}

pub fn weighted_index(entries: usize) -> Result<Work> {
    picking(WeightedIndex::new(whole_weights(entries))?)
}

pub fn alias_table(entries: usize) -> Result<Work> {
    picking(WeightedAliasIndex::new(whole_weights(entries))?)
}

fn items(items: std::ops::Range<usize>) -> Lootr<'static> {
    Lootr::from(items.map(|item| Item::named(item_name(item))).collect())
}

pub fn flat() -> Result<Work> {
    rolling(items(0..64))
}

pub fn nested() -> Result<Work> {
    let four = |branch: &dyn Fn(usize) -> Lootr<'static>| {
        let mut bag = Lootr::new();
        ["a", "b", "c", "d"]
            .into_iter()
            .enumerate()
            .for_each(|(index, name)| _ = bag.add_branch(name, branch(index)));
        bag
    };
    rolling(four(&|branch| four(&|twig| items(branch * 16 + twig * 4..branch * 16 + twig * 4 + 4))))
}

fn rolling(bag: Lootr<'static>) -> Result<Work> {
    let mut rng = lootr_rng::Pcg64Mcg::new(0xcafe_f00d_d15e_a5e5);
    repeated(move |_| {
        // Its luck falls at each level, so it starts high enough that a roll all but always gives an item.
        let item = black_box(&bag).roll_seeded(ROOT, 2, 1e4, &mut rng);
        Ok(item.map_or(0.0, |item| f64::from(item.name.as_bytes()[0] - b'0')))
    })
}
