//! Fits `zoa-loot`, which stands alone, to the ids and faults of the other crates.

use std::collections::HashMap;
use std::sync::Arc;

use zoa_loot::{LootEntryKind, LootProblem, LootRoller, LootRollerBuilder, LootSeverity};
use zoa_stats::fault::Review;
use zoa_stats::{IdMap, SourceId};

use crate::{LootTableId, kind};

/// Gives each table, item and currency the spelling that it first has, and returns the tables' ids.
pub(super) fn respell(loot: &mut LootRollerBuilder<Arc<str>>) -> IdMap<kind::LootTable, ()> {
    let tables: IdMap<_, _> = loot.tables.iter().map(|(id, _)| (id.as_str(), ())).collect();
    let respell_table = |id: &mut String| {
        *id = tables.get_key_value(&*id).map_or(id.trim(), |(id, ())| id.as_str()).into();
    };
    let (mut items, mut currencies) = (HashMap::new(), HashMap::new());
    let respell_award = |known: &mut HashMap<SourceId, Arc<str>>, id: &mut Arc<str>| {
        *id = Arc::clone(known.entry(SourceId::new(id)).or_insert_with(|| id.trim().into()));
    };
    for (id, table) in &mut loot.tables {
        respell_table(id);
        for entry in &mut table.entries {
            match &mut entry.kind {
                LootEntryKind::Item(id) => respell_award(&mut items, id),
                LootEntryKind::Currency(id) => respell_award(&mut currencies, id),
                LootEntryKind::Table(id) => respell_table(id),
                LootEntryKind::Nothing => {}
            }
        }
    }
    tables
}

/// Builds the roller, or records why not. Rules take no table that a roll would warn of.
pub(super) fn build(
    loot: &LootRollerBuilder<Arc<str>>,
    review: &Review<'_>,
) -> Option<LootRoller<Arc<str>>> {
    let at_loot = review.key("loot");
    loot.tables.iter().for_each(|(id, _)| at_loot.key(id).id(&LootTableId::new(id)));
    for fault in loot.validate() {
        let record = |at: &Review<'_>| match (&fault.problem, fault.problem.severity()) {
            (LootProblem::UnknownTable(id), _) => at.undefined(&LootTableId::new(id)),
            (problem @ LootProblem::TooDeep(_), _) => {
                at.error(format!("{problem} with `loot_max_depth` under `[settings]`"))
            }
            (problem, LootSeverity::Warning) => at.warn(problem.to_string()),
            (problem, _) => at.error(problem.to_string()),
        };
        let at_key = |at: &Review<'_>| match fault.key {
            Some(key) => record(&at.key(key)),
            None => record(at),
        };
        match (&fault.table, fault.entry) {
            (None, _) => record(&review.key("settings").key("loot_max_depth")),
            (Some(table), None) => at_key(&at_loot.key(table)),
            (Some(table), Some(entry)) => at_key(&at_loot.key(table).key("entries").index(entry)),
        }
    }
    loot.clone().build().ok()
}
