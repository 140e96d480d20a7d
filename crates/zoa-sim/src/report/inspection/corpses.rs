//! Who is healed back to life by accident. A revival that is meant also lifts the `on_empty` condition.

use zoa_world::conditions::{ConditionEventKind, InstanceId};
use zoa_world::stats::Source;
use zoa_world::{Cause, EventKind, HEALTH};

use crate::run::Member;

/// For each member of one run.
#[derive(Default)]
pub(super) struct CorpseWatch(Vec<Option<Corpse>>);

#[derive(Clone)]
struct Corpse {
    /// Of the `on_empty` condition of its health.
    instance: InstanceId,
    healed_by: Option<Cause>,
}

impl CorpseWatch {
    pub(super) fn new(members: usize) -> Self {
        Self(vec![None; members])
    }

    pub(super) fn hear(&mut self, member: Member, event: &EventKind) {
        let corpse = &mut self.0[member.position];
        match event {
            EventKind::Condition(_, instance, ConditionEventKind::Applied { source, .. }) => {
                if matches!(source, Source::Resource(id) if HEALTH == id.as_str()) {
                    corpse.get_or_insert(Corpse { instance: *instance, healed_by: None });
                }
            }
            EventKind::Condition(_, instance, ConditionEventKind::Removed(_)) => {
                corpse.take_if(|corpse| corpse.instance == *instance);
            }
            EventKind::Restored { resource, amount, cause } => {
                if let Some(corpse) = corpse
                    && *resource == HEALTH
                    && *amount > 0.0
                {
                    corpse.healed_by = Some(cause.clone());
                }
            }
            _ => {}
        }
    }

    /// Ask as an instant ends, since a revival may heal first and lift the condition after.
    pub(super) fn healer_of(&self, member: Member) -> Option<&Cause> {
        self.0[member.position].as_ref()?.healed_by.as_ref()
    }
}
