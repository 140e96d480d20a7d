//! The index of a long list of instances: which conditions it has, and when each instance is due.

use std::sync::Arc;

use zoa_stats::Schedule;

use crate::catalog::{Known, Traits};
use crate::instance::Instance;

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// One for each condition that has an instance.
    tallies: Vec<Tally>,
    /// By position in the list.
    schedule: Schedule,
    /// The one position whose due time the schedule may have wrong.
    touched: Option<usize>,
    /// Whether a condition has come or gone, or an instance that may yield has been touched. Nothing
    /// else decides what is in force.
    force_changed: bool,
}

zoa_stats::clone_reusing_buffers!(Crowd { tallies, schedule, touched, force_changed });

#[derive(Debug, Clone)]
struct Tally {
    known: Arc<Known>,
    instances: u32,
    unheld: u32,
}

impl Crowd {
    #[cold]
    pub(super) fn of(instances: &[Instance]) -> Self {
        let mut crowd = Self::default();
        for (position, instance) in instances.iter().enumerate().filter(|(_, it)| !it.is_gone) {
            crowd.add(position, instance);
        }
        crowd
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &Known> {
        self.tallies.iter().map(|tally| &*tally.known)
    }

    pub(super) fn count_unheld(&self, known: &Known) -> u32 {
        self.find(known).map_or(0, |index| self.tallies[index].unheld)
    }

    fn find(&self, known: &Known) -> Option<usize> {
        self.tallies.iter().position(|tally| tally.known.is(known))
    }

    pub(super) fn add(&mut self, position: usize, instance: &Instance) {
        self.schedule.set(position, instance.due());
        self.force_changed |= may_yield(instance);
        let index = self.find(&instance.known).unwrap_or_else(|| {
            self.force_changed = true;
            self.tallies.push(Tally {
                known: Arc::clone(&instance.known),
                instances: 0,
                unheld: 0,
            });
            self.tallies.len() - 1
        });
        self.tallies[index].instances += 1;
        self.tallies[index].unheld += u32::from(!instance.held);
    }

    pub(super) fn remove(&mut self, instance: &Instance) {
        let Some(index) = self.find(&instance.known) else { return };
        let tally = &mut self.tallies[index];
        tally.instances -= 1;
        tally.unheld -= u32::from(!instance.held);
        if tally.instances == 0 {
            self.tallies.swap_remove(index);
            self.force_changed = true;
        }
    }

    /// Call it before an instance is changed.
    pub(super) fn touch(&mut self, position: usize, instances: &[Instance]) {
        self.force_changed |= may_yield(&instances[position]);
        if self.touched != Some(position) {
            self.schedule(instances);
            self.touched = Some(position);
        }
    }

    pub(super) fn take_force_changed(&mut self) -> bool {
        std::mem::take(&mut self.force_changed)
    }

    /// Call it when the instances have moved.
    pub(super) fn renumber(&mut self, instances: &[Instance]) {
        self.schedule.clear();
        self.touched = None;
        for (position, instance) in instances.iter().enumerate() {
            self.schedule.set(position, instance.due());
        }
    }

    /// Brought up to date.
    pub(super) fn schedule(&mut self, instances: &[Instance]) -> &Schedule {
        if let Some(position) = self.touched.take() {
            self.schedule.set(position, instances[position].due());
        }
        &self.schedule
    }
}

fn may_yield(instance: &Instance) -> bool {
    instance.known.traits.contains(Traits::MAY_YIELD)
}
