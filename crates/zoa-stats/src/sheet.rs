mod contribution;
mod explain;
mod modifiers;
mod resources;
mod save;

use std::collections::BTreeSet;

pub use contribution::{Contribution, Layer};
use modifiers::Held;
pub use modifiers::{ActiveModifier, ModifierHandle};
pub use save::StatSave;

use crate::amount::{add, mul};
use crate::pool::Pool;
use crate::schema::Declared;
use crate::{
    AsId, Clock, Emptied, EventSink, Faults, IdMap, Stat, StatError, StatId, StatSchema,
    StatSchemaBuilder, Time, formula, kind,
};

/// One entity's stats and resources. It owns their modifiers, and drops the timed ones on time.
///
/// Each value is worked out from its sources when one of them changes, so a read is a lookup, and
/// removing what was added restores the exact value.
#[derive(Debug, Clone, Default)]
pub struct StatSheet {
    schema: StatSchema,
    /// Only the stats that have ever differed from the schema.
    entries: IdMap<kind::Stat, Entry>,
    /// Only the resources that have ever differed from the schema.
    pools: IdMap<kind::Resource, Pool>,
    /// When the other resources were at their start.
    filled: Time,
    /// Whether a cap or a rate has changed since the pools last followed them.
    pools_are_stale: bool,
    next_expiry: Option<Time>,
    modifiers_added: u64,
    revision: u64,
    clock: Clock,
}

#[derive(Debug, Clone, Default)]
struct Entry {
    /// `None` while the sheet lacks the stat.
    value: Option<f64>,
    base: Base,
    /// By order, and within one, as they count as added.
    modifiers: Vec<Held>,
    revision: u64,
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
        Self::default()
    }

    /// A sheet that has every stat and resource of a shared schema.
    pub fn with_schema(schema: &StatSchema) -> Self {
        Self::starting_at(schema, Time::ZERO)
    }

    /// The same, for an entity that joins a game whose clock already reads `now`.
    pub fn starting_at(schema: &StatSchema, now: Time) -> Self {
        let mut sheet =
            Self { schema: schema.clone(), clock: Clock::starting_at(now), ..Self::default() };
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
        (0..self.schema.0.resources.len()).for_each(|resource| _ = self.pool_index(resource));
        let mut inputs_first: Vec<_> = schema.0.stats.iter().collect();
        inputs_first.sort_by_key(|(_, declared)| declared.depth);
        inputs_first.iter().for_each(|(id, _)| _ = self.entry_index(id));
        self.schema = schema.clone();
        for (id, _) in inputs_first {
            let index = self.entry_index(id);
            self.recompute(index);
        }
        Ok(())
    }

    /// A stat's value, or `None` if the sheet lacks it.
    #[inline]
    pub fn value(&self, stat: impl AsId<kind::Stat>) -> Option<f64> {
        let stat = stat.as_id();
        match self.entries.get(stat) {
            Some(entry) => entry.value,
            None => self.declared(stat).map(|declared| declared.value),
        }
    }

    /// A stat's value as a multiplier: 1 if no stat is named, or if the sheet lacks it.
    #[inline]
    pub fn scale(&self, stat: Option<&StatId>) -> f64 {
        stat.and_then(|stat| self.value(stat)).unwrap_or(1.0)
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
        if stat.as_id().as_str().is_empty() {
            return Err(StatError::EmptyId);
        }
        let index = self.entry_index(stat);
        self.entries.at_mut(index).base = base;
        self.refresh(index);
        Ok(())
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
        let modifiers = self.entries.get(stat).map_or(&[][..], |entry| &entry.modifiers);
        self.run_formula(add(number, base), self.declared(stat), modifiers)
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

    /// Takes the place of an earlier sheet of the same entity, whose revisions a HUD still holds.
    #[doc(hidden)]
    pub fn succeed(&mut self, earlier: &Self) {
        let redeclared =
            (self.schema != earlier.schema).then(|| [self.schema.clone(), earlier.schema.clone()]);
        let declared = redeclared.iter().flatten().flat_map(|schema| schema.0.stats.keys());
        let differing: Vec<_> = declared.filter(|id| self.value(id) != earlier.value(id)).collect();
        differing.into_iter().chain(earlier.entries.keys()).for_each(|id| _ = self.entry_index(id));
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
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    fn reschedule(&mut self) {
        let stale = self.pools_are_stale.then(|| self.now());
        let drains = self.pools.values().map(Pool::due);
        self.clock.due = drains.chain(stale).chain(self.next_expiry).min().unwrap_or(Time::FOREVER);
    }

    #[inline]
    fn declared(&self, stat: impl AsId<kind::Stat>) -> Option<&Declared> {
        self.schema.0.stats.get(stat).filter(|declared| declared.exists)
    }

    /// The position of a stat's entry, which is made if there is none.
    fn entry_index(&mut self, stat: impl AsId<kind::Stat>) -> usize {
        let key = stat.as_id();
        self.entries.position(key).unwrap_or_else(|| {
            let spelled = self.schema.0.stats.get_key_value(key).map(|(id, _)| id.clone());
            let entry = Entry { value: self.value(key), ..Entry::default() };
            self.entries.insert_new(spelled.unwrap_or_else(|| stat.to_id()), entry)
        })
    }

    /// Works out a changed stat again, and then whatever is derived from it.
    fn refresh(&mut self, index: usize) {
        let Some(mut changed) = self.recompute(index) else { return };
        // Shallowest first, so that a stat reached by two ways is worked out once.
        let mut waiting = BTreeSet::new();
        loop {
            let stats = &self.schema.0.stats;
            let dependents = stats.at(changed).1.dependents.iter();
            waiting.extend(dependents.map(|&next| (stats.at(next).1.depth, next)));
            changed = loop {
                let Some((_, next)) = waiting.pop_first() else { return };
                let id = self.schema.0.stats.at(next).0.clone();
                let index = self.entry_index(id);
                if self.recompute(index).is_some() {
                    break next;
                }
            };
        }
    }

    /// Works out one stat. If that changed its value, gives its position in the schema.
    fn recompute(&mut self, index: usize) -> Option<usize> {
        let (id, entry) = self.entries.at(index);
        let position = self.schema.0.stats.position(id);
        let declared = position.map(|at| self.schema.0.stats.at(at).1).filter(|found| found.exists);
        let exists =
            declared.is_some() || entry.base.own().is_some() || !entry.modifiers.is_empty();
        let value = exists.then(|| {
            let base = entry.base.own().or_else(|| declared?.stat.base).unwrap_or(0.0);
            let value = self.run_formula(base, declared, &entry.modifiers);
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

    fn run_formula(&self, base: f64, declared: Option<&Declared>, modifiers: &[Held]) -> f64 {
        let inputs = declared.into_iter().flat_map(|declared| declared.stat.from.iter());
        let parts = inputs.map(|(input, by)| mul(*by, self.value(input).unwrap_or(0.0)));
        let value =
            modifiers.chunk_by(Held::same_order).fold(parts.fold(base, add), |value, order| {
                formula::apply_order(value, order.iter().map(Held::scaled), |_, _, _| {})
            });
        value + 0.0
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
