//! Saving a sheet, and loading a save into one.

use std::collections::{BTreeSet, HashSet};

use super::{Base, StatSheet};
use crate::saving::Format;
use crate::stats::format_1::{self, SavedModifier, Section};
use crate::stats::pool::Pool;
use crate::{
    ActorId, Anchoring, Bounds, Change, IdMap, Renames, Repair, Repaired, ResourceId, StatId, Time,
    kind,
};

/// What a sheet has that its declarations do not give: bases and bounds that were set, its own
/// modifiers and its pools. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct StatSave(format_1::StatSave);

impl StatSave {
    /// Leaves the timed modifiers out, so that a load brings no buff back.
    #[must_use]
    pub fn lasting_only(mut self) -> Self {
        self.0.modifiers.retain(|saved| saved.left.is_none());
        self
    }

    /// Gives each actor that is a source another id.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        for saved in &mut self.0.modifiers {
            saved.modifier.source.map_actor(&mut new_id);
        }
        self
    }

    /// Gives its stats, resources, groups and sources the ids that they have after a patch.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        renames.rename_keys(&mut self.0.bases);
        renames.rename_keys(&mut self.0.presets);
        renames.rename_keys(&mut self.0.resources);
        for SavedModifier { modifier, .. } in &mut self.0.modifiers {
            renames.rename(&mut modifier.stat);
            renames.rename_source(&mut modifier.source);
            if let Change::Pooled { group: Some(group), .. } = &mut modifier.change {
                renames.rename(group);
            }
        }
        for Section::Bounds(bounds) in self.0.sections.iter_mut().flatten() {
            renames.rename_keys(bounds);
        }
        self
    }

    /// Leaves the pools' caps and rates out, for a reader who has the same rules and resolves them.
    #[doc(hidden)]
    #[must_use]
    pub fn unresolved(mut self) -> Self {
        for (_, pool) in self.0.resources.iter_mut() {
            pool.max = None;
            pool.regen = None;
        }
        self
    }

    /// Turns its running spans into moments, or back.
    #[doc(hidden)]
    pub fn anchor(&mut self, anchoring: Anchoring) {
        for saved in &mut self.0.modifiers {
            anchoring.left_if_any(&mut saved.left);
        }
        for (_, pool) in self.0.resources.iter_mut() {
            anchoring.elapsed(&mut pool.flowed);
            anchoring.left(&mut pool.regen_waits);
            anchoring.left(&mut pool.drain_waits);
        }
    }

    /// The bases that content gave, for when that content is gone.
    #[doc(hidden)]
    pub fn presets(&self) -> &IdMap<kind::Stat, f64> {
        &self.0.presets
    }

    /// What a pool held, if the save has it.
    #[doc(hidden)]
    pub fn held(&self, resource: &ResourceId) -> Option<f64> {
        let saved = self.0.resources.get(resource)?;
        let unbounded = Pool::new(None, f64::MAX, 0.0, Time::ZERO);
        Some(Pool::load(saved, &unbounded, Time::ZERO, Time::ZERO).value(Time::ZERO))
    }

    /// The number of its format, for a save that holds it.
    #[doc(hidden)]
    pub fn format(&self) -> u32 {
        self.0.format.number()
    }

    fn bounds(&self) -> impl Iterator<Item = (&StatId, &Bounds)> {
        self.0.sections.iter().flatten().flat_map(|Section::Bounds(bounds)| bounds)
    }
}

#[cfg(feature = "serde")]
crate::checked_serde!(StatSave);

impl StatSheet {
    /// Saves the sheet whole. See [`StatSave::lasting_only`].
    pub fn save(&self) -> StatSave {
        let now = self.now();
        let bases = |pick: fn(Base) -> Option<f64>| {
            self.entries.iter().filter_map(|(id, entry)| Some((id, pick(entry.base)?))).collect()
        };
        let modifiers = self.own_modifiers().map(|held| SavedModifier {
            serial: held.terms.serial,
            modifier: held.modifier.clone(),
            left: (held.terms.ends - now).finite(),
        });
        let mut modifiers: Vec<_> = modifiers.collect();
        modifiers.sort_unstable_by_key(|saved| saved.serial);
        let resources = self.schema.0.resources.keys().enumerate();
        let mut sections = Vec::new();
        if let Some(bounds) = &self.own_bounds {
            sections.push(Section::Bounds(IdMap::clone(bounds)));
        }
        let format = Format::holding(sections.iter().map(Section::format));
        StatSave(format_1::StatSave {
            format,
            bases: bases(|base| if let Base::Set(it) = base { Some(it) } else { None }),
            presets: bases(|base| if let Base::Preset(it) = base { Some(it) } else { None }),
            modifiers,
            modifiers_added: self.modifiers_added,
            resources: resources.map(|(index, id)| (id, self.pool(index).save(now))).collect(),
            sections: format.sections(sections),
        })
    }

    /// Loads a save into a sheet whose stats and resources are declared, and reports what no longer
    /// fitted. Do it after loading conditions and progression, so that caps are whole by then.
    ///
    /// Each source in the save replaces that source's modifiers here, so worn items never count
    /// twice. On a sheet that has never had a modifier added, saved handles work again.
    ///
    /// Pools follow their caps as the sheet advances, so a cap that changed just before the save is reported too.
    pub fn load(&mut self, save: &StatSave) -> Vec<Repair> {
        self.load_where(save, |_| true, |_| {})
    }

    /// The same, but drops what the save holds of stats that are not declared. `complete` gets the
    /// sheet just before its pools come back, to work out whatever else their caps rest on.
    #[doc(hidden)]
    pub fn load_declared(
        &mut self,
        save: &StatSave,
        complete: impl FnOnce(&mut Self),
    ) -> Vec<Repair> {
        let schema = self.schema.clone();
        self.load_where(save, |stat| schema.stat(stat).is_some(), complete)
    }

    fn load_where(
        &mut self,
        save: &StatSave,
        is_kept: impl Fn(&StatId) -> bool,
        complete: impl FnOnce(&mut Self),
    ) -> Vec<Repair> {
        let modified = save.0.modifiers.iter().map(|saved| &saved.modifier.stat);
        let named = save.0.bases.keys().chain(save.0.presets.keys()).chain(modified);
        let named = named.chain(save.bounds().map(|(stat, _)| stat));
        let (kept, dropped): (BTreeSet<_>, BTreeSet<_>) = named.partition(|stat| is_kept(stat));
        let mut repairs: Vec<_> =
            dropped.iter().map(|stat| Repair::new(stat, Repaired::Dropped)).collect();
        for (stat, saved) in save.0.presets.iter().filter(|(stat, _)| is_kept(stat)) {
            repairs.extend(Repair::changed(stat, "base", *saved, self.base(stat).unwrap_or(0.0)));
        }

        let sources: HashSet<_> =
            save.0.modifiers.iter().map(|saved| &saved.modifier.source).collect();
        self.remove_own(|held| sources.contains(&held.modifier.source));
        for (stat, base) in save.0.bases.iter().filter(|(stat, _)| is_kept(stat)) {
            let index = self.entry_index(stat);
            self.entries.at_mut(index).base = Base::Set(*base);
        }
        for (stat, bounds) in save.bounds().filter(|(stat, _)| is_kept(stat)) {
            self.put_bounds(stat, *bounds);
        }
        let first = self.modifiers_added;
        let now = self.now();
        for saved in save.0.modifiers.iter().filter(|saved| is_kept(&saved.modifier.stat)) {
            self.hold(
                saved.modifier.clone(),
                first.saturating_add(saved.serial),
                now.after(saved.left),
            );
        }
        self.modifiers_added = first.saturating_add(save.0.modifiers_added);
        for stat in kept {
            if let Some(index) = self.entries.position(stat) {
                self.refresh(index);
            }
        }
        complete(self);
        self.load_pools(save, &mut repairs);
        self.find_next_expiry();
        repairs
    }

    /// A resource that the save lacks starts as it does on spawning.
    fn load_pools(&mut self, save: &StatSave, repairs: &mut Vec<Repair>) {
        let (schema, now) = (self.schema.clone(), self.now());
        let gone = save.0.resources.keys().filter(|id| !schema.0.resources.contains(id));
        repairs.extend(gone.map(|id| Repair::new(id, Repaired::Dropped)));

        self.filled = now;
        self.pools_are_stale = false;
        let mut pools = Vec::new();
        for (resource, id) in schema.0.resources.keys().enumerate() {
            let fresh = self.filled_pool(resource);
            let delay =
                Time::saturating_from_secs(schema.0.resources.at(resource).1.resource.regen_delay);
            let pool = save.0.resources.get(id).map_or(fresh, |saved| {
                let waits = [saved.regen_waits, saved.regen_waits.min(delay)].map(Time::as_secs);
                repairs.extend(Repair::changed(id, "seconds until it regains", waits[0], waits[1]));
                Pool::load(saved, &fresh, delay, now)
            });
            let is_stale = (pool.cap, pool.rate) != (fresh.cap, fresh.rate);
            self.pools_are_stale |= is_stale;
            if is_stale
                || pool.rate < 0.0
                || pool.save(now) != self.untouched_pool(resource).save(now)
            {
                pools.push((resource, pool));
            }
        }
        pools.shrink_to_fit();
        self.pools = pools;
        for (resource, id) in schema.0.resources.keys().enumerate() {
            let (saved, state) = (self.pool(resource), self.state(resource));
            repairs.extend(Repair::changed(id, "max", saved.cap, state.max));
            repairs.extend(Repair::changed(id, "value", saved.value(now), state.value));
            repairs.extend(Repair::changed(id, "regen", saved.rate, state.regen));
        }
    }
}
