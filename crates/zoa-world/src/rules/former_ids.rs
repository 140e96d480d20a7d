//! What definitions were called before a patch: the key `was`.

use std::sync::Arc;

use zoa_loot::{LootEntryKind, LootMemory};
use zoa_stats::{AsId, Id, IdKind, IdMap, Renames, SourceId};

use crate::{LootTableId, kind};

/// The ids that definitions had in earlier versions of the rules, so that old saves still find them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FormerIds {
    pub(super) claims: Vec<Claim>,
    pub(super) award_claims: Vec<(LootTableId, Claim)>,
}

/// That what is now `id` was `old`.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Claim {
    pub(super) kind: &'static str,
    pub(super) id: SourceId,
    pub(super) old: SourceId,
}

/// For each loot table, what its items and currencies are now called.
pub(super) type AwardRenames = IdMap<kind::LootTable, IdMap<zoa_stats::kind::Source, SourceId>>;

impl FormerIds {
    /// As [`RulesBuilder::was`](crate::RulesBuilder::was).
    pub fn add<K: IdKind>(&mut self, id: Id<K>, old: impl AsId<K>) {
        self.claims.push(Claim { kind: K::NAME, id: id.cast(), old: old.as_id().as_str().into() });
    }

    /// As [`RulesBuilder::award_was`](crate::RulesBuilder::award_was).
    pub fn add_award(&mut self, table: impl Into<LootTableId>, award: &str, old: &str) {
        let claim = Claim { kind: "award", id: award.into(), old: old.into() };
        self.award_claims.push((table.into(), claim));
    }
}

/// Lets pity, bags and limits follow their tables and awards.
pub(super) fn rename_memory(
    memory: &mut LootMemory<Arc<str>>,
    renames: &Renames,
    award_renames: &AwardRenames,
) {
    let new_table = |old: &str| renames.get(&LootTableId::new(old));
    memory.rename(|table, award| {
        if let Some(new) = new_table(table) {
            *table = new.as_str().into();
        }
        match award {
            LootEntryKind::Item(id) | LootEntryKind::Currency(id) => {
                if let Some(new) = award_renames.get(&**table).and_then(|it| it.get(&**id)) {
                    *id = new.as_str().into();
                }
            }
            LootEntryKind::Table(id) => {
                if let Some(new) = new_table(id) {
                    *id = new.into();
                }
            }
            LootEntryKind::Nothing => {}
        }
    });
}
