//! Generators and shorthands for the tests.
#![allow(dead_code, reason = "each test file uses a part")]

use std::convert::Infallible;
use std::error::Error;

use zoa_loot::rand_core::{SeedableRng, TryRng, utils};
use zoa_loot::{LootContext, LootEntry, LootResult, LootRoller, LootTable};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;
pub(crate) type Entry = LootEntry<&'static str>;
pub(crate) type Table = LootTable<&'static str>;
pub(crate) type Won = LootResult<&'static str>;

/// Returns the same bits for ever, and counts its draws.
pub(crate) struct Stuck {
    pub(crate) bits: u64,
    pub(crate) draws: usize,
}

impl Stuck {
    pub(crate) fn at(bits: u64) -> Self {
        Self { bits, draws: 0 }
    }
}

impl TryRng for Stuck {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|bits| bits as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.draws += 1;
        Ok(self.bits)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

pub(crate) fn rng(seed: u64) -> rand_pcg::Pcg64 {
    rand_pcg::Pcg64::seed_from_u64(seed)
}

/// A roller whose tables are called `t0`, `t1` and so on.
pub(crate) fn roller(tables: impl IntoIterator<Item = Table>) -> Outcome<LootRoller<&'static str>> {
    let tables = tables.into_iter().enumerate();
    Ok(tables
        .fold(LootRoller::builder(), |all, (n, table)| all.table(format!("t{n}"), table))
        .build()?)
}

/// Rolls the first of these tables so many times, from one seed.
pub(crate) fn rolls(tables: impl IntoIterator<Item = Table>, times: usize) -> Outcome<Vec<Won>> {
    let (roller, mut rng) = (roller(tables)?, rng(7));
    let table = roller.table("t0")?;
    Ok((0..times).map(|_| table.roll(&LootContext::new(), None, &mut rng)).collect())
}
