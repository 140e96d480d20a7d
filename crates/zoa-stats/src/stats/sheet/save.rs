//! Saving a sheet, and laying a save on one.

use std::collections::{BTreeSet, HashSet};

use super::{Base, StatSheet};
use crate::saving::Format;
use crate::stats::pool::{Pool, SavedPool};
use crate::{ActorId, IdMap, Repair, Repaired, StatId, StatModifier, Time, kind};

/// What a sheet has that its declarations do not give: bases that were set, its own modifiers and
/// its pools. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(remote = "Self", deny_unknown_fields))]
pub struct StatSave {
    format: Format,
    bases: IdMap<kind::Stat, f64>,
    /// Only to tell what a patch has changed.
    presets: IdMap<kind::Stat, f64>,
    /// Oldest first.
    modifiers: Vec<SavedModifier>,
    modifiers_added: u64,
    resources: IdMap<kind::Resource, SavedPool>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct SavedModifier {
    serial: u64,
    modifier: StatModifier,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    left: Option<Time>,
}

impl StatSave {
    /// Leaves the timed modifiers out, so that a load brings no buff back.
    #[must_use]
    pub fn lasting_only(mut self) -> Self {
        self.modifiers.retain(|saved| saved.left.is_none());
        self
    }

    /// Gives each actor that is a source another id.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        self.modifiers.iter_mut().for_each(|saved| saved.modifier.source.map_actor(&mut new_id));
        self
    }

    /// Leaves the pools' caps and rates out, for a reader who has the same rules and resolves them.
    #[doc(hidden)]
    #[must_use]
    pub fn unresolved(mut self) -> Self {
        self.resources.iter_mut().for_each(|(_, pool)| (pool.max, pool.regen) = (None, None));
        self
    }

    /// The bases that content gave, for when that content is gone.
    #[doc(hidden)]
    pub fn presets(&self) -> &IdMap<kind::Stat, f64> {
        &self.presets
    }
}

#[cfg(feature = "serde")]
crate::checked_serde!(StatSave);

#[cfg(feature = "serde")]
impl StatSave {
    fn review(&self, review: &crate::fault::Review<'_>) {
        use crate::saving::{review_count, review_serial};

        review.key("bases").amounts(&self.bases);
        review.key("presets").amounts(&self.presets);
        let (added, mut last) = (self.modifiers_added, 0);
        review_count(added, &review.key("modifiers_added"));
        review.each("modifiers", &self.modifiers, |at, saved| {
            review_serial(saved.serial, &mut last, added, &at.key("serial"));
            if let Err(error) = saved.modifier.check() {
                at.key("modifier").error(error.to_string());
            }
        });
        self.resources.iter().for_each(|(id, pool)| pool.review(&review.key("resources").key(id)));
    }
}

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
        StatSave {
            format: Format,
            bases: bases(|base| if let Base::Set(it) = base { Some(it) } else { None }),
            presets: bases(|base| if let Base::Preset(it) = base { Some(it) } else { None }),
            modifiers,
            modifiers_added: self.modifiers_added,
            resources: resources.map(|(index, id)| (id, self.pool(index).save(now))).collect(),
        }
    }

    /// Lays a save on a sheet whose stats and resources are declared, and reports what no longer
    /// fitted. Do it after loading conditions and progression, so that caps are whole by then.
    ///
    /// Each source in the save replaces that source's modifiers here, so worn items never count
    /// twice. On a sheet that has never had a modifier added, saved handles work again.
    ///
    /// Pools follow their caps as the sheet advances, so a cap that changed just before the save is reported too.
    pub fn load(&mut self, save: &StatSave) -> Vec<Repair> {
        self.lay(save, |_| true)
    }

    /// The same, but drops what the save holds of stats that are not declared.
    #[doc(hidden)]
    pub fn load_declared(&mut self, save: &StatSave) -> Vec<Repair> {
        let schema = self.schema.clone();
        self.lay(save, |stat| schema.stat(stat).is_some())
    }

    fn lay(&mut self, save: &StatSave, is_kept: impl Fn(&StatId) -> bool) -> Vec<Repair> {
        let modified = save.modifiers.iter().map(|saved| &saved.modifier.stat);
        let named = save.bases.keys().chain(save.presets.keys()).chain(modified);
        let (kept, dropped): (BTreeSet<_>, BTreeSet<_>) = named.partition(|stat| is_kept(stat));
        let mut repairs: Vec<_> =
            dropped.iter().map(|stat| Repair::new(stat, Repaired::Dropped)).collect();
        for (stat, saved) in save.presets.iter().filter(|(stat, _)| is_kept(stat)) {
            repairs.extend(Repair::changed(stat, "base", *saved, self.base(stat).unwrap_or(0.0)));
        }

        let sources: HashSet<_> =
            save.modifiers.iter().map(|saved| &saved.modifier.source).collect();
        self.remove_own(|held| sources.contains(&held.modifier.source));
        for (stat, base) in save.bases.iter().filter(|(stat, _)| is_kept(stat)) {
            let index = self.entry_index(stat);
            self.entries.at_mut(index).base = Base::Set(*base);
        }
        let (first, now) = (self.modifiers_added, self.now());
        for saved in save.modifiers.iter().filter(|saved| is_kept(&saved.modifier.stat)) {
            self.hold(
                saved.modifier.clone(),
                first.saturating_add(saved.serial),
                now.after(saved.left),
            );
        }
        self.modifiers_added = first.saturating_add(save.modifiers_added);
        for stat in kept {
            self.entries.position(stat).into_iter().for_each(|index| self.refresh(index));
        }
        self.lay_pools(save, &mut repairs);
        self.find_next_expiry();
        repairs
    }

    /// A resource that the save lacks starts as it does on spawning.
    fn lay_pools(&mut self, save: &StatSave, repairs: &mut Vec<Repair>) {
        let (schema, now) = (self.schema.clone(), self.now());
        let gone = save.resources.keys().filter(|id| !schema.0.resources.contains(id));
        repairs.extend(gone.map(|id| Repair::new(id, Repaired::Dropped)));

        (self.filled, self.pools_are_stale) = (now, false);
        let mut pools = Vec::new();
        for (resource, id) in schema.0.resources.keys().enumerate() {
            let fresh = self.filled_pool(resource);
            let delay =
                Time::saturating_from_secs(schema.0.resources.at(resource).1.resource.regen_delay);
            let pool = save.resources.get(id).map_or(fresh, |saved| {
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
