//! The instances of one holder, and what spares each change a look at all of them.

mod crowd;

use std::ops::{Index, IndexMut, Range};

use crowd::Crowd;
use zoa_stats::{Source, Time};

use crate::InstanceId;
use crate::catalog::{Known, Traits};
use crate::instance::{Instance, Sources};

/// Up to so many, looking at each instance beats keeping an index.
const SCANNED: usize = 16;

/// Oldest first. A removal leaves a gap, so positions hold until the list is [tidied](Self::tidy).
#[derive(Debug, Default)]
pub(crate) struct InstanceList {
    instances: Vec<Instance>,
    gaps: u32,
    /// At least those of every instance.
    traits: Traits,
    /// Whether any instance may have a source that it could forget.
    has_many_sources: bool,
    /// Whether any may have gone out of force, or come back, with no event yet.
    pub(crate) has_unreported: bool,
    /// Boxed, since most holders never need either part.
    extras: Option<Box<Extras>>,
}

zoa_stats::clone_reusing_buffers!(InstanceList {
    instances,
    gaps,
    traits,
    has_many_sources,
    has_unreported,
    extras
});

#[derive(Debug, Default)]
struct Extras {
    /// Once there have been too many instances to scan.
    crowd: Option<Box<Crowd>>,
    /// The empty buffers of instances that had several sources, for the next that has.
    spare_sources: Vec<Sources>,
}

impl Clone for Extras {
    fn clone(&self) -> Self {
        Self { crowd: self.crowd.clone(), spare_sources: Vec::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.crowd.clone_from(&source.crowd);
        // Each rollback brings instances with new buffers, which would otherwise pile up here.
        self.spare_sources.truncate(SCANNED);
    }
}

impl InstanceList {
    #[inline]
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Instance> + Clone {
        self.instances.iter().filter(|instance| !instance.is_gone)
    }

    /// The instances of the conditions that `is_wanted` picks, each with its position.
    #[inline]
    pub(crate) fn of_conditions(
        &self,
        is_wanted: impl Fn(&Known) -> bool + Clone,
    ) -> impl Iterator<Item = (usize, &Instance)> + Clone {
        let may_have_any = self.crowd().is_none_or(|crowd| crowd.conditions().any(&is_wanted));
        let candidates = if may_have_any { &self.instances[..] } else { &[] };
        candidates.iter().enumerate().filter(move |(_, it)| !it.is_gone && is_wanted(&it.known))
    }

    /// How many instances of a condition there are, but for those that are held.
    pub(crate) fn count_unheld(&self, known: &Known) -> u32 {
        match self.crowd() {
            Some(crowd) => crowd.count_unheld(known),
            None => self.iter().filter(|it| !it.held && it.known.is(known)).count() as u32,
        }
    }

    /// Gaps included.
    #[inline]
    pub(crate) fn positions(&self) -> Range<usize> {
        0..self.instances.len()
    }

    /// `None` for a gap.
    #[inline]
    pub(crate) fn get(&self, position: usize) -> Option<&Instance> {
        self.instances.get(position).filter(|instance| !instance.is_gone)
    }

    pub(crate) fn position_of(&self, id: InstanceId) -> Option<usize> {
        let position = self.instances.binary_search_by_key(&id, |it| it.id).ok()?;
        self.get(position).map(|_| position)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.instances.len() == self.gaps as usize
    }

    /// If not, no instance has this trait.
    #[inline]
    pub(crate) fn may_have(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Adds the newest, and gives its position.
    #[inline]
    pub(crate) fn push(&mut self, instance: Instance) -> usize {
        let position = self.instances.len();
        self.traits |= instance.known.traits;
        self.has_many_sources |= instance.can_forget_sources();
        if position == 0 {
            // Many holders never have a second.
            self.instances.reserve_exact(1);
        }
        self.instances.push(instance);
        if let Some(crowd) = crowd_in(&mut self.extras) {
            crowd.add(position, &self.instances[position]);
        } else if position >= SCANNED {
            let crowd = Crowd::of(&self.instances);
            self.extras.get_or_insert_default().crowd = Some(Box::new(crowd));
        }
        position
    }

    #[inline]
    pub(crate) fn remove(&mut self, position: usize) {
        self.gaps += 1;
        let instance = &mut self[position];
        instance.is_gone = true;
        instance.in_force = false;
        instance.ends = Time::FOREVER;
        if let Some(extras) = &mut self.extras {
            let instance = &mut self.instances[position];
            if let Some(crowd) = &mut extras.crowd {
                crowd.remove(instance);
            }
            extras.recycle(&mut instance.sources);
        }
    }

    /// Takes the buffer of a list of sources that is no longer needed, if it has one.
    pub(crate) fn recycle(&mut self, sources: &mut Sources) {
        if let Some(extras) = &mut self.extras {
            extras.recycle(sources);
        }
    }

    /// If not, each instance is in force or out of it just as when this was last asked.
    #[inline]
    pub(crate) fn may_change_force(&mut self) -> bool {
        let crowd = crowd_in(&mut self.extras);
        self.traits.contains(Traits::MAY_YIELD) && crowd.is_none_or(|it| it.take_force_changed())
    }

    /// Makes a source the newest of an instance.
    pub(crate) fn add_source(&mut self, position: usize, source: &Source) {
        let instance = &mut self.instances[position];
        if !instance.sources.spilled()
            && !instance.sources.contains(source)
            && let Some(mut spare) = self.extras.get_or_insert_default().spare_sources.pop()
        {
            spare.append(&mut instance.sources);
            instance.sources = spare;
        }
        instance.add_source(source);
        self.has_many_sources |= instance.can_forget_sources();
    }

    #[inline]
    pub(crate) fn forget_sources(&mut self, is_gone: impl Fn(&Source) -> bool) {
        if std::mem::take(&mut self.has_many_sources) {
            for instance in &mut self.instances {
                instance.forget_sources(&is_gone);
                self.has_many_sources |= instance.can_forget_sources();
            }
        }
    }

    /// Closes the gaps. A long list waits until they are half of it, so that each removal pays for few moves.
    #[inline]
    pub(crate) fn tidy(&mut self) {
        let is_short = self.instances.len() <= SCANNED;
        if self.gaps > 0 && (is_short || self.gaps as usize * 2 > self.instances.len()) {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        self.instances.retain(|instance| !instance.is_gone);
        self.gaps = 0;
        self.traits = self.iter().fold(Traits::empty(), |all, it| all | it.known.traits);
        if let Some(crowd) = crowd_in(&mut self.extras) {
            crowd.renumber(&self.instances);
        }
    }

    /// When an instance next ticks or runs out.
    #[inline]
    pub(crate) fn first_due(&mut self) -> Time {
        match crowd_in(&mut self.extras) {
            Some(crowd) => crowd.schedule(&self.instances).first_due(),
            None => self.instances.iter().fold(Time::FOREVER, |due, it| due.min(it.due())),
        }
    }

    /// The position of the oldest instance from `first` on that is due by `now`.
    #[inline]
    pub(crate) fn next_due(&mut self, first: InstanceId, now: Time) -> Option<usize> {
        let Some(crowd) = crowd_in(&mut self.extras) else {
            return self.instances.iter().position(|it| it.due() <= now && it.id >= first);
        };
        let schedule = crowd.schedule(&self.instances);
        // Mostly the oldest that is due at all is the one, or none is. That saves searching by id.
        let oldest = schedule.next_due(0, now)?;
        if self.instances[oldest].id >= first {
            return Some(oldest);
        }
        schedule.next_due(self.instances.partition_point(|it| it.id < first), now)
    }

    #[inline]
    fn crowd(&self) -> Option<&Crowd> {
        self.extras.as_ref()?.crowd.as_deref()
    }
}

/// Not a method of the list, so that its instances can be borrowed meanwhile.
#[inline]
fn crowd_in(extras: &mut Option<Box<Extras>>) -> Option<&mut Crowd> {
    extras.as_mut()?.crowd.as_deref_mut()
}

impl Extras {
    fn recycle(&mut self, sources: &mut Sources) {
        if sources.spilled() {
            sources.clear();
            self.spare_sources.push(std::mem::take(sources));
        }
    }
}

impl Index<usize> for InstanceList {
    type Output = Instance;

    #[inline]
    fn index(&self, position: usize) -> &Instance {
        &self.instances[position]
    }
}

/// Whatever is changed, the list reads the instance's due time again before it answers.
impl IndexMut<usize> for InstanceList {
    #[inline]
    fn index_mut(&mut self, position: usize) -> &mut Instance {
        if let Some(crowd) = crowd_in(&mut self.extras) {
            crowd.touch(position, &self.instances);
        }
        &mut self.instances[position]
    }
}

impl FromIterator<Instance> for InstanceList {
    fn from_iter<T: IntoIterator<Item = Instance>>(instances: T) -> Self {
        let instances = instances.into_iter();
        let room = Vec::with_capacity(instances.size_hint().0);
        let mut list = Self { instances: room, ..Self::default() };
        for instance in instances {
            list.push(instance);
        }
        list
    }
}
