//! Reads one loot table.

use std::sync::Arc;

use zoa_world::loot::{LootEntry, LootRollerBuilder, LootTable};

use super::{Definition, rows_left, rows_of};
use crate::deserializer::keys_of;
use crate::node::Value;
use crate::pack::shared_keys::FormerAward;

impl Definition<'_, '_> {
    pub(super) fn add_loot_table(&mut self, loot: &mut LootRollerBuilder<Arc<str>>) {
        loot.tables.push((self.id.into(), self.loot_table()));
        self.id_and_former::<zoa_world::kind::LootTable>();
    }

    /// `zoa-loot` knows nothing of `was`, so each entry's is set aside while the table is read.
    fn loot_table(&mut self) -> LootTable<Arc<str>> {
        let name = format!("{}.entries", self.name);
        let keys = [keys_of::<LootEntry<Arc<str>>>(), keys_of::<FormerAward>()].concat();
        let mut aside = Vec::new();
        for entry in rows_of(self.node, "entries") {
            self.reader.check_keys(&name, entry, &keys);
            let former = entry.split_off(keys_of::<FormerAward>());
            aside.push((!former.fields().is_empty()).then_some(former));
        }
        let table = self.whole().unwrap_or_default();

        for (entry, former) in rows_left(self.node, "entries", aside) {
            let Some(mut former) = former else { continue };
            let FormerAward { was } = self.reader.read(&name, &mut former).unwrap_or_default();
            match entry.get("item").or(entry.get("currency")).map(|award| &award.value) {
                Some(Value::Text(award)) => {
                    for old in was {
                        self.former_ids.add_award(self.id, award, &old);
                    }
                }
                // What it gives is faulty, and has been reported.
                Some(_) => {}
                None => {
                    let what = "goes only with `item` or `currency`: a table has its own";
                    let span = former.get("was").map_or(&entry.span, |was| &was.span);
                    self.reader.error(span, &format!("{name}.was"), what);
                }
            }
            entry.rejoin(former);
        }
        table
    }
}
