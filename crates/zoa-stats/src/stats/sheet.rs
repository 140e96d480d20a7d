mod bounds;
mod checksum;
mod contribution;
mod explain;
mod held;
mod long_list;
mod modifiers;
mod resources;
mod save;

use std::collections::BTreeSet;

pub use contribution::{Contribution, Layer};
use held::{Held, HeldList, Owner, Terms};
pub use modifiers::{ActiveModifier, ModifierHandle};
pub use save::StatSave;

use crate::amount::{add, mul};
use crate::stats::pool::Pool;
use crate::stats::schema::Declared;
use crate::{
    AsId, Bounds, Clock, Emptied, EventSink, Faults, IdMap, Stat, StatError, StatId, StatSchema,
    StatSchemaBuilder, Time, kind,
};

/// One entity's stats and resources. It owns their modifiers, and drops the timed ones on time.
///
/// Each value is worked out from its sources when one of them changes, so a read is a lookup, and
/// a modifier that goes leaves no trace.
#[derive(Debug)]
pub struct StatSheet {
    schema: StatSchema,
    /// Only the stats that have ever differed from the schema.
    entries: IdMap<kind::Stat, Entry>,
    /// Boxed, because every actor has a sheet and few have bounds of their own.
    own_bounds: Option<Box<IdMap<kind::Stat, Bounds>>>,
    /// Only the resources that have ever differed from the schema, in order of their position there.
    pools: Vec<(usize, Pool)>,
    /// When the other resources were at their start.
    filled: Time,
    /// Whether a cap or a rate has changed since the pools last followed them.
    pools_are_stale: bool,
    next_expiry: Time,
    modifiers_added: u64,
    revision: u64,
    clock: Clock,
}

crate::clone_reusing_buffers!(StatSheet {
    schema,
    entries,
    own_bounds,
    pools,
    filled,
    pools_are_stale,
    next_expiry,
    modifiers_added,
    revision,
    clock
});

#[derive(Debug, Default)]
struct Entry {
    /// `None` while the sheet lacks the stat.
    value: Option<f64>,
    base: Base,
    formula_part: FormulaPart,
    modifiers: HeldList,
    revision: u64,
    /// Its position in the schema.
    declared: Option<u32>,
}

crate::clone_reusing_buffers!(Entry { value, base, formula_part, modifiers, revision, declared });

/// What a stat's `formula` last came to. That is always finite, so NaN can stand for none, in half the
/// room of an `Option`.
#[derive(Debug, Clone, Copy)]
struct FormulaPart(f64);

impl Default for FormulaPart {
    fn default() -> Self {
        Self(f64::NAN)
    }
}

impl FormulaPart {
    #[inline]
    fn get(self) -> Option<f64> {
        (!self.0.is_nan()).then_some(self.0)
    }
}

#[derive(Debug, Clone, Copy, Default)]
enum Base {
    /// The schema's holds.
    #[default]
    Declared,
    /// Given by content, which will give it again after a load.
    Preset(f64),
    /// Set by the game.
    Set(f64),
}

impl Base {
    fn own(self) -> Option<f64> {
        match self {
            Self::Declared => None,
            Self::Preset(base) | Self::Set(base) => Some(base),
        }
    }
}

impl StatSheet {
    /// An empty sheet.
    pub fn new() -> Self {
        Self::from_schema(&StatSchema::default())
    }

    /// A sheet that has every stat and resource of a shared schema.
    pub fn from_schema(schema: &StatSchema) -> Self {
        Self::starting_at(schema, Time::ZERO)
    }

    /// The same, for an entity that joins a game whose clock already reads `now`.
    pub fn starting_at(schema: &StatSchema, now: Time) -> Self {
        let mut sheet = Self {
            schema: schema.clone(),
            entries: IdMap::new(),
            own_bounds: None,
            pools: Vec::new(),
            filled: now,
            pools_are_stale: false,
            next_expiry: Time::FOREVER,
            modifiers_added: 0,
            revision: 0,
            clock: Clock::starting_at(now),
        };
        sheet.refill();
        sheet
    }

    /// What has been declared.
    pub fn schema(&self) -> &StatSchema {
        &self.schema
    }

    /// Declares a stat on this sheet alone, or declares it anew. Its modifiers stay.
    ///
    /// This rebuilds the sheet's schema. Many stats or many sheets want a shared [`StatSchema`].
    ///
    /// # Errors
    /// Every fault in the definition, such as a cycle of `from`.
    pub fn declare(&mut self, id: impl Into<StatId>, stat: impl Into<Stat>) -> Result<(), Faults> {
        let (id, stat) = (id.into(), stat.into());
        let gives_base = stat.base.is_some();
        let mut builder = self.schema.to_builder();
        builder.stats.retain(|(other, _)| *other != id);
        self.redeclare(builder.stat(&id, stat))?;
        if let Some(index) = self.entries.position(&id).filter(|_| gives_base) {
            self.entries.at_mut(index).base = Base::Declared;
            self.refresh(index);
        }
        Ok(())
    }

    fn redeclare(&mut self, builder: StatSchemaBuilder) -> Result<(), Faults> {
        let schema = builder.build()?;
        // Whatever rests on the old schema gets state of its own, and then follows the new one.
        for resource in 0..self.schema.0.resources.len() {
            self.pool_index(resource);
        }
        let mut inputs_first: Vec<_> = schema.0.stats.iter().collect();
        inputs_first.sort_by_key(|(_, declared)| declared.depth);
        for (id, _) in &inputs_first {
            self.entry_index(id);
        }
        let former = std::mem::replace(&mut self.schema, schema.clone());
        for (resource, _) in &mut self.pools {
            // Declaring never takes a resource away.
            *resource =
                schema.0.resources.position(former.0.resources.at(*resource).0).unwrap_or(0);
        }
        for (id, entry) in self.entries.iter_mut() {
            entry.declared = schema.0.stats.position(id).map(|position| position as u32);
        }
        for (id, _) in inputs_first {
            let index = self.entry_index(id);
            self.recompute(index);
        }
        Ok(())
    }

    /// A stat's value, or `None` if the sheet lacks it.
    #[inline(always)]
    pub fn value(&self, stat: impl AsId<kind::Stat>) -> Option<f64> {
        let stat = stat.as_id();
        match self.entries.get(stat) {
            Some(entry) => entry.value,
            None => self.declared(stat).map(|declared| declared.value),
        }
    }

    /// A stat's value as a multiplier: 1 if no stat is named, or if the sheet lacks it.
    #[inline(always)]
    pub fn scale(&self, stat: Option<&StatId>) -> f64 {
        stat.map_or(1.0, |stat| self.value_or(stat, 1.0))
    }

    #[inline(never)]
    fn value_or(&self, stat: &StatId, absent: f64) -> f64 {
        self.value(stat).unwrap_or(absent)
    }

    /// A stat's base, without what `from` adds.
    pub fn base(&self, stat: impl AsId<kind::Stat>) -> Option<f64> {
        let stat = stat.as_id();
        self.value(stat).map(|_| self.given_base(stat).unwrap_or(0.0))
    }

    /// The base that the game set or the schema declares, if either does.
    pub(crate) fn given_base(&self, stat: impl AsId<kind::Stat>) -> Option<f64> {
        let own = self.entries.get(&stat).and_then(|entry| entry.base.own());
        own.or_else(|| self.declared(stat)?.stat.base)
    }

    /// Sets a stat's base, and keeps its bounds and modifiers.
    ///
    /// # Errors
    /// If the id is empty or the base is not finite.
    pub fn set_base(&mut self, stat: impl AsId<kind::Stat>, base: f64) -> Result<(), StatError> {
        self.put_base(stat, Base::Set(StatError::check_finite(base)?))
    }

    /// Sets a base that comes from content, such as a unit's numbers. Like a declared base, it is
    /// not brought back by a [`load`](Self::load), so that a balance patch reaches old saves.
    ///
    /// # Errors
    /// If the id is empty or the base is not finite.
    pub fn preset_base(&mut self, stat: impl AsId<kind::Stat>, base: f64) -> Result<(), StatError> {
        self.put_base(stat, Base::Preset(StatError::check_finite(base)?))
    }

    fn put_base(&mut self, stat: impl AsId<kind::Stat>, base: Base) -> Result<(), StatError> {
        if stat.as_id().is_empty() {
            return Err(StatError::EmptyId);
        }
        let index = self.entry_index(stat);
        self.entries.at_mut(index).base = base;
        self.refresh(index);
        Ok(())
    }

    /// Sets what a stat's `formula` adds to its base. Whoever works that out keeps it current.
    #[doc(hidden)]
    pub fn set_formula_part(&mut self, stat: &StatId, amount: f64) {
        let index = self.entry_index(stat);
        let part = &mut self.entries.at_mut(index).formula_part;
        if part.get() != Some(amount) {
            *part = FormulaPart(amount);
            self.refresh(index);
        }
    }

    /// Every stat that the sheet has, by id, with its value.
    pub fn stats(&self) -> impl Iterator<Item = (&StatId, f64)> {
        let ids: BTreeSet<_> = self.schema.0.stats.keys().chain(self.entries.keys()).collect();
        ids.into_iter().filter_map(|id| Some((id, self.value(id)?)))
    }

    /// Lays a stat on a number of the game's own, as a player's bonus lies on a weapon's damage.
    ///
    /// The number joins the stat's base, and its modifiers apply to both. Rounding and bounds do
    /// not. If the sheet has no such stat, the number comes back as it is.
    pub fn lay_on(&self, stat: impl AsId<kind::Stat>, number: f64) -> f64 {
        let stat = stat.as_id();
        let Some(base) = self.base(stat).filter(|_| number.is_finite()) else { return number };
        let unchanged = Entry::default();
        let entry = self.entries.get(stat).unwrap_or(&unchanged);
        self.run_formula(add(number, base), self.declared(stat), entry)
    }

    /// A number that grows whenever a value changes. Keep it, and pass it to
    /// [`changed_since`](Self::changed_since) later.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The stats whose value has changed since `revision`, by id. One that has gone is listed too.
    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = &StatId> {
        self.entries.iter().filter(move |(_, entry)| entry.revision > revision).map(|(id, _)| id)
    }

    /// Counts on from an earlier sheet of the same entity, whose revisions a HUD still holds.
    #[doc(hidden)]
    pub fn continue_revisions(&mut self, earlier: &Self) {
        let redeclared =
            (self.schema != earlier.schema).then(|| [self.schema.clone(), earlier.schema.clone()]);
        let declared = redeclared.iter().flatten().flat_map(|schema| schema.0.stats.keys());
        let differing: Vec<_> = declared.filter(|id| self.value(id) != earlier.value(id)).collect();
        // Only a stat with an entry of its own can keep a revision.
        for id in differing.into_iter().chain(earlier.entries.keys()) {
            self.entry_index(id);
        }
        self.revision = earlier.revision;
        for (id, entry) in self.entries.iter_mut() {
            entry.revision = earlier.entries.get(id).map_or(0, |it| it.revision);
            if entry.value != earlier.value(id) {
                (entry.revision, self.revision) = (earlier.revision + 1, earlier.revision + 1);
            }
        }
    }

    /// The time on its clock.
    #[inline]
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// When a modifier next ends, or a pool next drains or has to follow a change.
    #[inline]
    pub fn next_due(&self) -> Option<Time> {
        self.clock.due.finite()
    }

    /// Lets time pass. Modifiers end and pools drain at their exact times, however long the step.
    pub fn advance(&mut self, span: impl Into<Time>, events: &mut impl EventSink<Emptied>) {
        let end = self.clock.after(span);
        while self.clock.wait_until(end) {
            self.settle_drains(events);
            self.settle_expiries();
            self.settle_pools(events);
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline]
    fn reschedule(&mut self) {
        let stale = if self.pools_are_stale { self.now() } else { Time::FOREVER };
        let first = self.next_expiry.min(stale);
        self.clock.due = self.pools.iter().fold(first, |due, (_, pool)| due.min(pool.due()));
    }

    #[inline(always)]
    fn declared(&self, stat: impl AsId<kind::Stat>) -> Option<&Declared> {
        self.schema.0.stats.get(stat).filter(|declared| declared.exists)
    }

    /// The position of a stat's entry, which is made if there is none.
    #[inline(always)]
    fn entry_index(&mut self, stat: impl AsId<kind::Stat>) -> usize {
        self.entries.position(&stat).unwrap_or_else(|| self.make_entry(stat.to_id()))
    }

    #[cold]
    fn make_entry(&mut self, stat: StatId) -> usize {
        let position = self.schema.0.stats.position(&stat);
        let entry = Entry {
            value: self.value(&stat),
            declared: position.map(|it| it as u32),
            ..Entry::default()
        };
        self.entries
            .insert_new(position.map_or(stat, |it| self.schema.0.stats.at(it).0.clone()), entry)
    }

    /// Works out a changed stat again, and then whatever is derived from it.
    #[inline]
    fn refresh(&mut self, index: usize) {
        if let Some(changed) =
            self.recompute(index).filter(|it| !self.schema.0.stats.at(*it).1.dependents.is_empty())
        {
            self.refresh_dependents(changed);
        }
    }

    fn refresh_dependents(&mut self, changed: usize) {
        // Shallowest first, so that a stat reached by two ways is worked out once.
        let (schema, mut waiting) = (self.schema.clone(), BTreeSet::new());
        let dependents = |stat| {
            schema
                .0
                .stats
                .at(stat)
                .1
                .dependents
                .iter()
                .map(|&next| (schema.0.stats.at(next).1.depth, next))
        };
        waiting.extend(dependents(changed));
        while let Some((_, next)) = waiting.pop_first() {
            let index = self.entry_index(schema.0.stats.at(next).0);
            waiting.extend(self.recompute(index).into_iter().flat_map(dependents));
        }
    }

    /// Works out one stat. If that changed its value, gives its position in the schema.
    fn recompute(&mut self, index: usize) -> Option<usize> {
        let (id, entry) = self.entries.at(index);
        let position = entry.declared.map(|position| position as usize);
        let declared = position.map(|at| self.schema.0.stats.at(at).1).filter(|found| found.exists);
        let exists =
            declared.is_some() || entry.base.own().is_some() || !entry.modifiers.is_empty();
        let value = exists.then(|| {
            let base = entry.base.own().or_else(|| declared?.stat.base).unwrap_or(0.0);
            let value = self.run_formula(base, declared, entry);
            if self.own_bounds.is_some() {
                return self.within_own_bounds(id, declared, value);
            }
            declared.map_or(value, |Declared { stat, .. }| stat.clamped(stat.rounded(value)))
        });
        if value == entry.value {
            return None;
        }
        if let Some(resource) = declared.and_then(|declared| declared.feeds) {
            self.mark_stale(resource);
        }
        self.revision += 1;
        let entry = self.entries.at_mut(index);
        (entry.value, entry.revision) = (value, self.revision);
        position
    }

    #[cold]
    fn within_own_bounds(&self, id: &StatId, declared: Option<&Declared>, value: f64) -> f64 {
        self.bounds(id).clamp(declared.map_or(value, |declared| declared.stat.rounded(value)))
    }

    #[inline(never)]
    fn derive(&self, base: f64, declared: &Declared) -> f64 {
        declared
            .stat
            .from
            .iter()
            .fold(base, |sum, (input, by)| add(sum, mul(*by, self.value_or(input, 0.0))))
    }

    #[inline]
    fn run_formula(&self, base: f64, declared: Option<&Declared>, entry: &Entry) -> f64 {
        let derived = declared.filter(|declared| !declared.stat.from.is_empty());
        let start = derived.map_or(base, |declared| self.derive(base, declared));
        entry.modifiers.apply(entry.formula_part.get().map_or(start, |part| add(start, part)))
    }
}

impl Default for StatSheet {
    fn default() -> Self {
        Self::new()
    }
}

/// Sheets are equal when they hold the same now, and will go on alike. Revisions are no part of that.
impl PartialEq for StatSheet {
    fn eq(&self, other: &Self) -> bool {
        let is_same =
            |id| self.value(id) == other.value(id) && self.modifiers(id).eq(other.modifiers(id));
        (&self.schema, self.now(), self.save()) == (&other.schema, other.now(), other.save())
            && self.entries.keys().chain(other.entries.keys()).all(is_same)
    }
}
