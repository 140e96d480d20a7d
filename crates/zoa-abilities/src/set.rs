mod gate;
mod grants;
mod ready;
mod save;
mod timeline;
mod view;

pub use gate::Target;
pub use save::AbilitySave;
use smallvec::SmallVec;
pub use view::AbilityView;
use zoa_stats::{AsId, Clock, RareMap, Source, Time};

use crate::host::Hosted;
use crate::{
    AbilityCancelPolicy, AbilityHost, AbilityInstance, AbilityPhase, AbilityRefusal, CancelCause,
    SharedCooldownId, kind,
};

/// The abilities of one entity, with the gate in front of them.
///
/// This is the part that an [`AbilityTracker`](crate::AbilityTracker) keeps for each entity. Use it
/// directly to keep abilities in an entity of your own, which implements [`AbilityHost`].
#[derive(Debug, Default)]
pub struct AbilitySet {
    /// In the order first granted. One that is revoked stays, so that its cooldown runs on.
    slots: Vec<Slot>,
    /// One for each slot. The first few lie in place, so that finding one waits for no memory.
    marks: SmallVec<[Mark; 5]>,
    /// When each ends.
    shared_cooldowns: RareMap<kind::SharedCooldown, Time>,
    /// While an instant is being settled: the next step, counted through all the slots.
    step: u32,
    /// How many slots are busy, and how many have a speed. Mostly none, and then nothing is searched.
    busy: u32,
    with_speed: u32,
    /// Those of all slots together. What none of them allows is not looked for.
    policies: AbilityCancelPolicy,
    clock: Clock,
}

zoa_stats::clone_reusing_buffers!(AbilitySet {
    slots,
    marks,
    shared_cooldowns,
    step,
    busy,
    with_speed,
    policies,
    clock
});

#[derive(Debug, PartialEq)]
struct Slot {
    instance: AbilityInstance,
    /// Each with the rank that it gives.
    sources: SmallVec<[(Source, u32); 1]>,
}

zoa_stats::clone_reusing_buffers!(Slot { instance, sources });

/// What searches need of a slot, kept side by side so that they touch only the slot that they find.
#[derive(Debug, Clone, Copy)]
struct Mark {
    due: Time,
    hash: u32,
    is_granted: bool,
    is_busy: bool,
    has_speed: bool,
}

impl Mark {
    fn of(instance: &AbilityInstance) -> Self {
        let (hash, has_speed) =
            (instance.id().as_id().quick_hash(), instance.definition().has_speed());
        Self {
            due: instance.clock.due,
            hash,
            is_granted: !instance.silent,
            is_busy: instance.phase().is_busy(),
            has_speed,
        }
    }
}

impl AbilitySet {
    /// A set with no abilities.
    pub fn new() -> Self {
        Self::default()
    }

    /// An ability, if it is granted.
    #[inline]
    pub fn get(&self, ability: impl AsId<kind::Ability>) -> Option<&AbilityInstance> {
        self.find(ability).ok().map(|index| self.instance_at(index))
    }

    /// The granted abilities, in the order first granted.
    pub fn iter(&self) -> impl Iterator<Item = &AbilityInstance> + Clone {
        self.all().filter(|slot| !slot.sources.is_empty()).map(|slot| &slot.instance)
    }

    /// The granted ability that next changes by itself, as a cooldown ends or a cast fires.
    #[inline]
    pub fn next_up(&self) -> Option<&AbilityInstance> {
        let granted = self.marks.iter().enumerate().filter(|(_, mark)| mark.is_granted);
        let (due, index) = granted.map(|(index, mark)| (mark.due, index)).min()?;
        due.finite().map(|_| self.instance_at(index))
    }

    /// Until a shared cooldown ends. No time if it is not running.
    pub fn shared_cooldown_left(&self, cooldown: impl AsId<kind::SharedCooldown>) -> Time {
        self.shared_cooldowns.get(cooldown).map_or(Time::ZERO, |ends| *ends - self.now())
    }

    /// Fires a charged ability now.
    ///
    /// # Errors
    /// If it is not granted, or as [`AbilityInstance::check_release`].
    pub fn release(
        &mut self,
        ability: impl AsId<kind::Ability>,
        host: &mut impl AbilityHost,
    ) -> Result<(), AbilityRefusal> {
        self.change(self.find(ability)?, host, |it, context| it.release_with(context))
    }

    /// Cancels an ability.
    ///
    /// # Errors
    /// If it is not granted, or as [`AbilityInstance::check_cancel`].
    pub fn cancel(
        &mut self,
        ability: impl AsId<kind::Ability>,
        cause: CancelCause,
        host: &mut impl AbilityHost,
    ) -> Result<(), AbilityRefusal> {
        self.change(self.find(ability)?, host, |it, context| it.cancel_with(cause, context))
    }

    /// Tells every ability that is Casting or Active of a cause, such as damage or a move, and says
    /// how many it cancelled.
    #[inline]
    pub fn interrupt(&mut self, cause: CancelCause, host: &mut impl AbilityHost) -> usize {
        self.cancel_where(cause, host, |it| it.phase() != AbilityPhase::Recovery)
    }

    /// As [`AbilityInstance::reduce_cooldown`]. It leaves shared cooldowns alone.
    ///
    /// # Errors
    /// If it is not granted.
    pub fn reduce_cooldown(
        &mut self,
        ability: impl AsId<kind::Ability>,
        by: impl Into<Time>,
        host: &mut impl AbilityHost,
    ) -> Result<(), AbilityRefusal> {
        self.change(self.find(ability)?, host, |it, context| it.reduce_with(by.into(), context));
        Ok(())
    }

    /// As [`AbilityInstance::reset_cooldown`]. It leaves shared cooldowns alone.
    ///
    /// # Errors
    /// If it is not granted.
    pub fn reset_cooldown(
        &mut self,
        ability: impl AsId<kind::Ability>,
        host: &mut impl AbilityHost,
    ) -> Result<(), AbilityRefusal> {
        self.change(self.find(ability)?, host, |it, context| it.reset_with(context));
        Ok(())
    }

    /// Gives the conditions that an ability holds the magnitudes that they would land with now.
    #[doc(hidden)]
    pub fn follow_held_magnitudes(
        &mut self,
        ability: impl AsId<kind::Ability>,
        host: &mut impl AbilityHost,
    ) {
        if let Ok(index) = self.find(ability) {
            self.change(index, host, |it, context| it.follow_held(context));
        }
    }

    /// Lets an ability that left its firing to its user go on, now that its effect is made.
    #[doc(hidden)]
    pub fn end_firing(&mut self, ability: impl AsId<kind::Ability>, host: &mut impl AbilityHost) {
        if let Ok(index) = self.find(ability) {
            self.change(index, host, |it, context| it.end_firing(context));
        }
    }

    fn running_shared_cooldowns(&self) -> impl Iterator<Item = (&SharedCooldownId, Time)> {
        let left = self.shared_cooldowns.iter().map(|(id, ends)| (id, *ends - self.now()));
        left.filter(|(_, left)| *left > Time::ZERO)
    }

    /// If not, this cause cancels nothing now.
    #[inline(always)]
    fn may_cancel(&self, cause: CancelCause) -> bool {
        let allows = |phase| self.policies.allows(cause, phase);
        (allows(AbilityPhase::Casting) || allows(AbilityPhase::Active)) && self.busy > 0
    }

    #[inline]
    fn cancel_where(
        &mut self,
        cause: CancelCause,
        host: &mut impl AbilityHost,
        is_hit: impl Fn(&AbilityInstance) -> bool,
    ) -> usize {
        if !self.may_cancel(cause) {
            return 0;
        }
        let mut cancelled = 0;
        for index in 0..self.slots.len() {
            let instance = &self.slots[index].instance;
            if self.marks[index].is_busy && is_hit(instance) && instance.check_cancel(cause).is_ok()
            {
                self.change(index, host, |it, context| it.interrupt(cause, context));
                cancelled += 1;
            }
        }
        cancelled
    }

    /// The position of a granted ability.
    #[inline(always)]
    fn find(&self, ability: impl AsId<kind::Ability>) -> Result<usize, AbilityRefusal> {
        let index = self.position(ability).filter(|&index| !self.slots[index].sources.is_empty());
        index.ok_or(AbilityRefusal::NotGranted)
    }

    #[inline(always)]
    fn position(&self, ability: impl AsId<kind::Ability>) -> Option<usize> {
        let ability = ability.as_id();
        for (index, mark) in self.marks.iter().enumerate() {
            if mark.hash == ability.quick_hash() && *self.slots[index].instance.id() == ability {
                return Some(index);
            }
        }
        None
    }

    /// A slot, with its clock caught up: waiting visits none of them.
    #[inline]
    fn slot(&self, index: usize) -> &Slot {
        let slot = &self.slots[index];
        slot.instance.clock.show(self.now());
        slot
    }

    #[inline]
    pub(crate) fn instance_at(&self, index: usize) -> &AbilityInstance {
        &self.slot(index).instance
    }

    fn all(&self) -> impl Iterator<Item = &Slot> + Clone {
        (0..self.slots.len()).map(|index| self.slot(index))
    }

    #[inline]
    fn change<H: AbilityHost, T>(
        &mut self,
        index: usize,
        host: &mut H,
        change: impl FnOnce(&mut AbilityInstance, &mut Hosted<'_, H>) -> T,
    ) -> T {
        let now = self.clock.now();
        let (before, rest) = self.slots.split_at_mut(index);
        let (slot, after) = rest.split_at_mut(1);
        let instance = &mut slot[0].instance;
        instance.clock.show(now);
        let others = AbilityView::around(before, after, now);
        let result = change(instance, &mut Hosted { host, others });
        let due = instance.clock.due;
        let (is_granted, is_busy) = (!instance.silent, instance.phase().is_busy());
        let mark = &mut self.marks[index];
        let was_first = mark.due == self.clock.due;
        self.busy = self.busy + u32::from(is_busy) - u32::from(mark.is_busy);
        mark.due = due;
        mark.is_granted = is_granted;
        mark.is_busy = is_busy;
        if due <= self.clock.due {
            self.clock.due = due;
        } else if was_first {
            self.reschedule();
        }
        result
    }

    /// Marks every slot anew, after one was added or took another definition.
    fn mark_slots(&mut self) {
        self.marks = self.slots.iter().map(|slot| Mark::of(&slot.instance)).collect();
        let count = |is_one: fn(&&Mark) -> bool| self.marks.iter().filter(is_one).count() as u32;
        (self.busy, self.with_speed) = (count(|it| it.is_busy), count(|it| it.has_speed));
        self.policies = self.slots.iter().map(|slot| slot.instance.definition().cancel).collect();
        self.reschedule();
    }
}

impl PartialEq for AbilitySet {
    fn eq(&self, other: &Self) -> bool {
        self.clock == other.clock
            && self.running_shared_cooldowns().eq(other.running_shared_cooldowns())
            && self.all().eq(other.all())
    }
}
