//! What can be wrong with the rules that stand beside a table.

use super::fault;
use crate::compiled::{Compiled, outcomes_below};
use crate::{LootFault, LootProblem};

pub(super) fn check<I>(tables: &[Compiled<I>], faults: &mut Vec<LootFault>) {
    for (index, compiled) in tables.iter().enumerate() {
        let has_resets = compiled.rules.pities.values().any(|it| !it.reset_by.is_empty());
        let below = if has_resets { outcomes_below(tables, index) } else { Default::default() };
        for (&entry, rules) in &compiled.rules.pities {
            let mut report =
                |problem| faults.push(fault(compiled, Some(entry), Some("pity"), problem));
            let Some(pity) = compiled.table.entries.get(entry).and_then(|entry| entry.pity) else {
                report(LootProblem::NoPity);
                continue;
            };
            let own = compiled.resets.iter().filter(|reset| reset.entry == entry);
            for (position, reset) in own.enumerate() {
                if !reset.by.is_some_and(|outcome| below.contains(&outcome)) {
                    report(LootProblem::NotAwarded(position));
                }
            }
            let most = compiled.rolls.1;
            if rules.per_visit && most <= pity.level_tries() && pity.sure != Some(1) {
                report(LootProblem::PityOutOfReach(most));
            }
        }
    }
}
