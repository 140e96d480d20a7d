//! Fits `zoa-loot`, which stands alone, to the ids and faults of the other crates.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use zoa_formulas::nearest;
use zoa_loot::{
    LootEntryKind, LootFault, LootMemory, LootProblem, LootRoller, LootRollerBuilder, LootSeverity,
    LootTable,
};
use zoa_stats::fault::Review;
use zoa_stats::{IdMap, SourceId};

use crate::{LootTableId, kind};

/// The one spelling of each id.
#[derive(PartialEq)]
pub(super) struct Spellings {
    pub(super) tables: IdMap<kind::LootTable, ()>,
    pub(super) flags: IdMap<kind::Flag, ()>,
    items: HashMap<SourceId, Arc<str>>,
    currencies: HashMap<SourceId, Arc<str>>,
}

impl Spellings {
    pub(super) fn respell_memory(&self, memory: &mut LootMemory<Arc<str>>) {
        let respell = |known: &HashMap<SourceId, Arc<str>>, id: &mut Arc<str>| {
            known.get(&SourceId::new(id)).inspect(|spelled| *id = Arc::clone(spelled));
        };
        memory.rename_adding_up(|table, award| {
            let Some((spelled, ())) = self.tables.get_key_value(&**table) else { return };
            *table = spelled.as_str().into();
            match award {
                LootEntryKind::Item(id) => respell(&self.items, id),
                LootEntryKind::Currency(id) => respell(&self.currencies, id),
                LootEntryKind::Table(id) => respell_name(&self.tables, id),
                LootEntryKind::Nothing => {}
            }
        });
    }
}

/// Gives each table, flag, item and currency the spelling that it first has.
pub(super) fn respell(loot: &mut LootRollerBuilder<Arc<str>>) -> Spellings {
    let entries = loot.tables.iter().flat_map(|(_, table)| &table.entries);
    let flags = entries.flat_map(|entry| entry.when.iter().chain(&entry.unless));
    let flags: IdMap<_, _> = flags.map(|flag| (flag.as_str(), ())).collect();
    let tables: IdMap<_, _> = loot.tables.iter().map(|(id, _)| (id.as_str(), ())).collect();
    let (mut items, mut currencies) = (HashMap::new(), HashMap::new());
    let respell_award = |known: &mut HashMap<SourceId, Arc<str>>, id: &mut Arc<str>| {
        *id = Arc::clone(known.entry(SourceId::new(id)).or_insert_with(|| id.trim().into()));
    };
    for (id, table) in &mut loot.tables {
        respell_name(&tables, id);
        for entry in &mut table.entries {
            entry
                .when
                .iter_mut()
                .chain(&mut entry.unless)
                .for_each(|flag| respell_name(&flags, flag));
            match &mut entry.kind {
                LootEntryKind::Item(id) => respell_award(&mut items, id),
                LootEntryKind::Currency(id) => respell_award(&mut currencies, id),
                LootEntryKind::Table(id) => respell_name(&tables, id),
                LootEntryKind::Nothing => {}
            }
        }
    }
    respell_rules(loot, &tables);
    Spellings { tables, flags, items, currencies }
}

fn respell_rules(loot: &mut LootRollerBuilder<Arc<str>>, tables: &IdMap<kind::LootTable, ()>) {
    if loot.rules.is_empty() {
        return;
    }
    let by_id: HashMap<_, _> = loot.tables.iter().map(|(id, table)| (id.as_str(), table)).collect();
    for (mut id, mut rules) in std::mem::take(&mut loot.rules) {
        respell_name(tables, &mut id);
        for pity in rules.pities.values_mut().filter(|pity| !pity.reset_by.is_empty()) {
            let given = given_below(&id, &by_id);
            let named = |wanted: LootEntryKind<Arc<str>>| {
                // A file names an award without its kind.
                let name = SourceId::new(name_of(&wanted));
                let same: Vec<_> =
                    given.iter().filter(|it| name == name_of(it)).map(|it| (*it).clone()).collect();
                if same.is_empty() { vec![wanted] } else { same }
            };
            pity.reset_by =
                std::mem::take(&mut pity.reset_by).into_iter().flat_map(named).collect();
        }
        loot.rules.insert(id, rules);
    }
}

/// What the entries of a table hold, and those of the tables below it, each once.
fn given_below<'a>(
    table: &str,
    by_id: &HashMap<&str, &'a LootTable<Arc<str>>>,
) -> Vec<&'a LootEntryKind<Arc<str>>> {
    let mut seen = HashSet::new();
    let mut given = Vec::new();
    let mut waiting: Vec<_> = by_id.get(table).into_iter().collect();
    while let Some(table) = waiting.pop() {
        for entry in table.entries.iter().filter(|it| it.kind != LootEntryKind::Nothing) {
            if seen.insert(&entry.kind) {
                given.push(&entry.kind);
                if let LootEntryKind::Table(below) = &entry.kind {
                    waiting.extend(by_id.get(below.as_str()));
                }
            }
        }
    }
    given
}

fn name_of(kind: &LootEntryKind<Arc<str>>) -> &str {
    match kind {
        LootEntryKind::Item(id) | LootEntryKind::Currency(id) => id,
        LootEntryKind::Table(id) => id,
        LootEntryKind::Nothing => "",
    }
}

/// `position` is in the `reset_by` of the fault's entry.
fn describe_stray_reset(
    loot: &LootRollerBuilder<Arc<str>>,
    fault: &LootFault,
    position: usize,
) -> Option<String> {
    let table = fault.table.as_deref()?;
    let name = name_of(loot.rules.get(table)?.pities.get(&fault.entry?)?.reset_by.get(position)?);
    let by_id = loot.tables.iter().map(|(id, table)| (id.as_str(), table)).collect();
    let given = given_below(table, &by_id).into_iter().map(name_of);
    let remedy = nearest(name, given).map(|meant| format!(": did you mean `{meant}`?"));
    Some(format!(
        "`{name}` is no award of this table, or of one below it{}",
        remedy.unwrap_or_default()
    ))
}

fn respell_name<K>(known: &IdMap<K, ()>, name: &mut String) {
    *name = known.get_key_value(&*name).map_or(name.trim(), |(id, ())| id.as_str()).into();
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
            (problem @ LootProblem::NotAwarded(position), _) => {
                let message = describe_stray_reset(loot, &fault, *position);
                at.key("reset_by").error(message.unwrap_or(problem.to_string()))
            }
            (problem, LootSeverity::Warning) => at.warn(warning_code(problem), problem.to_string()),
            (problem, _) => at.error(problem.to_string()),
        };
        let rests_on = rests_on(&fault.problem, fault.key);
        let at_key = |at: &Review<'_>| match fault.key {
            Some(key) => record(&at.key(key).resting_on(rests_on)),
            None => record(&at.resting_on(rests_on)),
        };
        match (&fault.table, fault.entry) {
            (None, _) => record(&review.key("settings").key("loot_max_depth")),
            (Some(table), None) => at_key(&at_loot.key(table)),
            (Some(table), Some(entry)) => at_key(&at_loot.key(table).key("entries").index(entry)),
        }
    }
    loot.clone().build().ok()
}

fn rests_on(problem: &LootProblem, key: Option<&str>) -> &'static [&'static str] {
    match problem {
        LootProblem::NeverWins(_) if key == Some("limit") => &[],
        LootProblem::NeverWins(_) if key == Some("unless") => &["when"],
        LootProblem::NeverAwards => &["rolls", "entries"],
        LootProblem::NeverWins(_) | LootProblem::Unused(_) => &["mode"],
        LootProblem::NotAwarded(_) => &["entries"],
        LootProblem::PityOutOfReach(_) => &["rolls"],
        LootProblem::OutOfRange { .. } if key == Some("weight") => &["luck"],
        LootProblem::TwoStreaks => &["pity"],
        LootProblem::TooDeep(_) => &["loot_max_depth", "settings"],
        _ => &[],
    }
}

fn warning_code(problem: &LootProblem) -> &'static str {
    match problem {
        LootProblem::ZeroQuantity => "zero-counts-as-one",
        LootProblem::Unused(_) | LootProblem::PityOutOfReach(_) => "unused-key",
        _ => "never-drops",
    }
}
