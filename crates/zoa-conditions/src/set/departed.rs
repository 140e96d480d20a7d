//! Instances that have just gone, for rules that answer an event after it was raised.

use super::ConditionSet;
use crate::instance::Instance;
use crate::{ConditionInstance, InstanceId};

/// By id, each as it last was.
#[derive(Debug, Clone, Default)]
pub(super) struct Departed(Vec<Instance>);

impl Departed {
    /// It takes the sources of the instance, which is about to become a gap.
    pub(super) fn add(&mut self, instance: &mut Instance) {
        let index = self.0.partition_point(|other| other.id < instance.id);
        let sources = std::mem::take(&mut instance.sources);
        self.0.insert(index, Instance { sources, ..instance.clone() });
    }

    fn find(&self, id: InstanceId) -> Option<&Instance> {
        self.0.get(self.0.binary_search_by_key(&id, |it| it.id).ok()?)
    }
}

impl ConditionSet {
    /// From now on, keeps each instance that goes until [`forget_departed`](Self::forget_departed).
    #[doc(hidden)]
    pub fn keep_departed(&mut self) {
        self.departed.get_or_insert_default();
    }

    #[doc(hidden)]
    #[inline]
    pub fn forget_departed(&mut self) {
        if let Some(departed) = &mut self.departed {
            while let Some(mut instance) = departed.0.pop() {
                self.instances.recycle(&mut instance.sources);
            }
        }
    }

    /// An instance that is there, or is kept since it went.
    #[doc(hidden)]
    pub fn recall(&self, id: InstanceId) -> Option<ConditionInstance<'_>> {
        let instance = match self.instances.position_of(id) {
            Some(position) => &self.instances[position],
            None => self.departed.as_ref()?.find(id)?,
        };
        Some(ConditionInstance { instance, now: self.now() })
    }
}
