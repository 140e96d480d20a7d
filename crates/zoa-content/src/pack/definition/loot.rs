//! Reads one loot table. What its own type has no field for is set aside while that is read.

use std::sync::Arc;

use zoa_world::loot::{LootEntry, LootEntryKind, LootRollerBuilder, LootTable, Pity, TableRules};
use zoa_world::stats::fault::PathStep;

use super::{Definition, keep, rows_left, rows_of};
use crate::deserializer::keys_of;
use crate::node::{Node, Value};
use crate::pack::loot_keys::{PityResets, Unique};
use crate::pack::shared_keys::FormerAward;
use crate::pack::tables::Both;

/// Of one entry.
struct Aside {
    former: Node,
    of_pity: Option<Node>,
}

impl Definition<'_, '_> {
    pub(super) fn add_loot_table(&mut self, loot: &mut LootRollerBuilder<Arc<str>>) {
        let name = format!("{}.entries", self.name);
        let aside = self.set_aside(&name);
        let Both::<LootTable<Arc<str>>, Unique> { first: table, second: more } = self.in_parts();
        self.id_and_former::<zoa_world::kind::LootTable>();

        let mut rules = TableRules::default();
        rules.unique = more.unique;
        for (position, (entry, aside)) in rows_left(self.node, "entries", aside).enumerate() {
            let Some(Aside { mut former, of_pity }) = aside else { continue };
            let FormerAward { was } = self.reader.read(&name, &mut former).unwrap_or_default();
            match entry.get("item").or(entry.get("currency")).map(|award| &award.value) {
                Some(Value::Text(award)) => {
                    for old in was {
                        self.former_ids.add_award(self.id, award, &old);
                    }
                }
                None if !former.fields().is_empty() => {
                    let what = "goes only with `item` or `currency`: a table has its own";
                    let span = former.get("was").map_or(&entry.span, |was| &was.span);
                    self.reader.error(span, &format!("{name}.was"), what);
                }
                // It has no `was`, or what it gives is faulty and has been reported.
                _ => {}
            }
            entry.rejoin(former);

            let Some((mut part, pity)) = of_pity.zip(pity_of(entry)) else { continue };
            let resets: PityResets =
                self.reader.read(&format!("{name}.pity"), &mut part).unwrap_or_default();
            pity.rejoin(part);
            if resets.per_visit || !resets.reset_by.is_empty() {
                let own = rules.pities.entry(position).or_default();
                own.per_visit = resets.per_visit;
                // The rules find what kind of award each is.
                own.reset_by =
                    resets.reset_by.into_iter().map(|it| LootEntryKind::Item(it.into())).collect();
            }
        }
        loot.tables.push((self.id.into(), table));
        keep(&mut loot.rules, self.id.into(), rules);
    }

    fn set_aside(&mut self, name: &str) -> Vec<Option<Aside>> {
        let former_keys = keys_of::<FormerAward>();
        let entry_keys = [keys_of::<LootEntry<Arc<str>>>(), former_keys].concat();
        let reset_keys = keys_of::<PityResets>();
        let pity_keys = [keys_of::<Pity>(), reset_keys].concat();
        let mut aside = Vec::new();
        for entry in rows_of(self.node, "entries") {
            self.reader.check_keys(name, entry, &entry_keys);
            let of_pity = pity_of(entry).map(|pity| {
                self.reader.check_keys(&format!("{name}.pity"), pity, &pity_keys);
                pity.split_off(reset_keys)
            });
            let former = entry.split_off(former_keys);
            let has_any = of_pity.is_some() || !former.fields().is_empty();
            aside.push(has_any.then_some(Aside { former, of_pity }));
        }
        aside
    }
}

fn pity_of(entry: &mut Node) -> Option<&mut Node> {
    entry.child_mut(&PathStep::Key("pity".into()))
}
