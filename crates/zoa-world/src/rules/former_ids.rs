//! What definitions were called before a patch: the key `was`.

use std::collections::HashMap;
use std::sync::Arc;

use zoa_loot::{AwardKind, LootEntryKind, LootMemory};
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
pub(super) type AwardRenames = IdMap<kind::LootTable, HashMap<Award, Award>>;

/// What an entry gives, compared as any id is.
pub(super) type Award = (AwardKind, SourceId);

pub(super) fn award_of(entry: &LootEntryKind<Arc<str>>) -> Option<Award> {
    match entry {
        LootEntryKind::Item(id) => Some((AwardKind::Item, SourceId::new(id))),
        LootEntryKind::Currency(id) => Some((AwardKind::Currency, SourceId::new(id))),
        LootEntryKind::Table(_) | LootEntryKind::Nothing => None,
    }
}

impl FormerIds {
    /// As [`RulesBuilder::was`](crate::RulesBuilder::was).
    pub fn add<K: IdKind>(&mut self, id: Id<K>, old: impl AsId<K>) {
        self.claims.push(Claim { kind: K::NAME, id: id.cast(), old: old.as_id().as_str().into() });
    }

    /// Each former id of a definition: the name of its kind, that id, and the present one.
    #[doc(hidden)]
    pub fn claims(&self) -> impl Iterator<Item = (&'static str, &str, &str)> {
        self.claims.iter().map(|claim| (claim.kind, claim.old.as_str(), claim.id.as_str()))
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
    memory.rename_adding_up(|table, entry| {
        if let Some(new) = new_table(table) {
            *table = new.as_str().into();
        }
        if let LootEntryKind::Table(nested) = entry
            && let Some(new) = new_table(nested)
        {
            *nested = new.as_str().into();
        }
        if let Some(of_table) = award_renames.get(&**table)
            && let Some((kind, id)) = award_of(entry).and_then(|old| of_table.get(&old))
        {
            *entry = match kind {
                AwardKind::Item => LootEntryKind::Item(id.as_str().into()),
                AwardKind::Currency => LootEntryKind::Currency(id.as_str().into()),
            };
        }
    });
}
