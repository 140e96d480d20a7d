//! What an actor remembers of each trigger, and finding those triggers again after a patch.

use zoa_stats::{Checksum, Repair, Repaired, Time};

use crate::mechanics::CarrierId;
use crate::plans::{Num, Plans, TriggerPlan};
use crate::saves::sections::{SavedTrigger, SavedTriggers};

/// It belongs to the actor and the definition, and so outlasts any instance.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Memory {
    /// When its cooldown ends.
    pub(crate) ready: Time,
    /// Towards its `every`.
    pub(crate) count: u32,
    /// Since a pseudo-random chance last came up.
    pub(crate) misses: u32,
}

/// By the position of each trigger among the plans.
#[derive(Debug, Default)]
pub(crate) struct Memories(Vec<(usize, Memory)>);

impl Clone for Memories {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Memories {
    /// Adds what [`save`](Self::save) would hold.
    pub(crate) fn add_to(&self, now: Time, sum: &mut Checksum) {
        let all =
            self.0.iter().map(|(trigger, it)| (trigger, (it.ready - now, it.count, it.misses)));
        sum.add_each(all.filter(|(_, held)| *held != (Time::ZERO, 0, 0)), Checksum::add);
    }

    #[inline]
    pub(crate) fn get(&self, trigger: usize) -> Memory {
        let found = self.0.binary_search_by_key(&trigger, |(other, _)| *other);
        found.map(|position| self.0[position].1).unwrap_or_default()
    }

    pub(crate) fn set(&mut self, trigger: usize, memory: Memory) {
        match self.0.binary_search_by_key(&trigger, |(other, _)| *other) {
            Ok(position) => self.0[position].1 = memory,
            Err(position) => self.0.insert(position, (trigger, memory)),
        }
    }

    /// Of each carrier that it remembers anything of, all the triggers: a load needs to know which
    /// are new.
    pub(crate) fn save(&self, plans: &Plans, now: Time) -> Vec<SavedTriggers> {
        let saved = |trigger: usize| {
            let Memory { ready, count, misses } = self.get(trigger);
            let TriggerPlan { stamp, subject, .. } = plans.triggers[trigger];
            SavedTrigger { stamp, subject, wait: ready - now, count, misses }
        };
        let mut all = Vec::<SavedTriggers>::new();
        for (trigger, _) in self.0.iter().filter(|(trigger, _)| saved(*trigger).holds_anything()) {
            let carrier = &plans.triggers[*trigger].carrier;
            if let Some(plan) = plans.carrier(carrier)
                && all.last().is_none_or(|last| last.carrier != *carrier)
            {
                let triggers = plan.triggers.clone().map(saved).collect();
                all.push(SavedTriggers { carrier: carrier.clone(), triggers });
            }
        }
        all
    }

    pub(crate) fn load(
        saved: &[SavedTriggers],
        plans: Option<&Plans>,
        now: Time,
        repairs: &mut Vec<Repair>,
    ) -> Self {
        let mut memories = Self::default();
        for SavedTriggers { carrier, triggers } in saved {
            let own = plans
                .and_then(|plans| plans.carrier(carrier))
                .map_or(0..0, |it| it.triggers.clone());
            let present = plans.map_or(&[][..], |plans| &plans.triggers[own.clone()]);
            let pairs = triggers.iter().zip(successors(triggers, present)).enumerate();
            for (position, (old, new)) in pairs.filter(|(_, (old, _))| old.holds_anything()) {
                let number = position as u32 + 1;
                match new {
                    Some(new) => {
                        let memory = old.fitted(&present[new], carrier, now, repairs);
                        memories.set(own.start + new, memory);
                    }
                    None => repairs.push(carrier.repair(Repaired::TriggerDropped(number))),
                }
            }
        }
        memories
    }
}

/// For each saved trigger, the present one that it is: one that is just the same, wherever it has
/// moved, or else one that hears the same and had only its numbers changed.
fn successors(saved: &[SavedTrigger], present: &[TriggerPlan]) -> Vec<Option<usize>> {
    let mut found: Vec<Option<usize>> = vec![None; saved.len()];
    let mut is_taken = vec![false; present.len()];
    for (old, found) in saved.iter().zip(&mut found) {
        *found = (0..present.len()).find(|new| !is_taken[*new] && present[*new].stamp == old.stamp);
        if let Some(new) = *found {
            is_taken[new] = true;
        }
    }
    for position in 0..saved.len() {
        let subject = saved[position].subject;
        let old =
            (0..saved.len()).filter(|it| found[*it].is_none() && saved[*it].subject == subject);
        let new = (0..present.len()).filter(|it| !is_taken[*it] && present[*it].subject == subject);
        let (old, new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
        // With more or fewer of them than before, any pairing would be a guess.
        if old.len() == new.len() {
            for (old, new) in old.into_iter().zip(new) {
                found[old] = Some(new);
                is_taken[new] = true;
            }
        }
    }
    found
}

impl SavedTrigger {
    fn holds_anything(&self) -> bool {
        self.wait > Time::ZERO || self.count > 0 || self.misses > 0
    }

    fn fitted(
        &self,
        plan: &TriggerPlan,
        carrier: &CarrierId,
        now: Time,
        repairs: &mut Vec<Repair>,
    ) -> Memory {
        let wait = self.wait.min(Time::saturating_from_secs(most(&plan.cooldown)).min(Time::LIMIT));
        let count = self.count.min((most(&plan.every) as u32).saturating_sub(1));
        let misses = if plan.is_pseudo_random { self.misses } else { 0 };
        for (what, from, to) in [
            ("seconds of a trigger's cooldown", self.wait.as_secs(), wait.as_secs()),
            ("a trigger's count", self.count.into(), count.into()),
            ("a trigger's misses", self.misses.into(), misses.into()),
        ] {
            if from != to {
                repairs.push(carrier.repair(Repaired::Changed { what, from, to }));
            }
        }
        Memory { ready: now + wait, count, misses }
    }
}

/// The most that a number can be, or 0 if it is left out.
fn most(number: &Option<Num>) -> f64 {
    match number {
        None => 0.0,
        Some(Num::Fixed(value)) => *value,
        Some(Num::ByRank(values)) => {
            values.values().iter().copied().fold(0.0, zoa_stats::amount::max)
        }
        Some(Num::Formula(_)) => Time::LIMIT.as_secs(),
    }
}
