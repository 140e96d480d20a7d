#![doc = include_str!("../README.md")]

mod compiled;
mod context;
mod count;
mod draw;
mod entry;
#[cfg(feature = "serde")]
mod entry_keys;
mod fault;
mod id;
mod memory;
mod odds;
mod probability;
mod result;
mod roll;
mod roller;
mod streak;
mod table;
mod table_rules;
mod validate;
mod weights;

pub use context::{InvalidLuck, LootContext};
pub use count::Count;
#[doc(hidden)]
pub use draw::{between, fraction};
pub use entry::{LootEntry, LootEntryKind};
pub use fault::{LootFault, LootFaults, LootProblem, LootSeverity};
pub use id::{AwardKind, LootId};
pub use memory::{Counts, LootMemory};
pub use odds::{
    AwardOdds, BranchOdds, DropOdds, EntryOdds, RollsNeeded, StreakOdds, TableOdds, TriesDiffer,
};
pub use rand_core;
pub use result::{LootCurrencyGrant, LootItemGrant, LootResult, LootWarning};
pub use roll::MAX_STEPS;
pub use roller::{LootRoller, LootRollerBuilder, RollableTable, UnknownTable};
pub use streak::{Pity, pseudo_random_constant};
pub use table::{LootTable, LootTableMode};
pub use table_rules::{PityRules, TableRules};
#[doc(hidden)]
pub use weights::pick_by_scan;
