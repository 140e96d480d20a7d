//! Saving a set, and loading it against a catalog that may have changed.

mod format_1;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use format_1::{Origin, SavedCount, SavedInstance, SavedPeriod, Section};
use zoa_stats::saving::Format;
use zoa_stats::{
    ActorId, Anchoring, Clock, EventSink, IdMap, Renames, Repair, Repaired, Time, amount,
};

use super::ConditionSet;
use crate::catalog::Known;
use crate::diminishing::Count;
use crate::instance::Instance;
use crate::{ConditionCatalog, ConditionEvent, ConditionHolder, ConditionId, Instances};

/// A [`ConditionSet`] by id. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct ConditionSave(format_1::ConditionSave);

impl ConditionSave {
    /// Gives each actor that is a source another id. No two may get the same.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        for source in self.0.instances.iter_mut().flat_map(|saved| &mut saved.sources) {
            source.map_actor(&mut new_id);
        }
        self
    }

    /// Gives its conditions, categories and sources the ids that they have after a patch.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        renames.rename_keys(&mut self.0.diminishing);
        for saved in &mut self.0.instances {
            renames.rename(&mut saved.condition);
            // Two sources may have become one.
            let mut seen = HashSet::new();
            saved.sources.retain_mut(|source| {
                renames.rename_source(source);
                seen.insert(source.clone())
            });
        }
        self
    }

    /// Turns its running spans into moments, or back.
    #[doc(hidden)]
    pub fn anchor(&mut self, anchoring: Anchoring) {
        for saved in &mut self.0.instances {
            anchoring.left_if_any(&mut saved.left);
            anchoring.left_if_any(&mut saved.next_tick);
        }
        for (_, count) in self.0.diminishing.iter_mut() {
            anchoring.left_if_any(&mut count.resets_in);
        }
    }

    /// The number of its format, for a save that holds it.
    #[doc(hidden)]
    pub fn format(&self) -> u32 {
        self.0.format.number()
    }

    fn period_of(&self, saved: &SavedInstance) -> Option<&SavedPeriod> {
        let Section::Periods(periods) = self.0.sections.as_ref()?.first()?;
        periods.get(periods.binary_search_by_key(&saved.instance, |it| it.instance).ok()?)
    }
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(ConditionSave);

impl ConditionSet {
    /// Saves it.
    pub fn save(&self) -> ConditionSave {
        let now = self.now();
        let counts = self.counts.iter().filter(|(_, count)| count.landed > 0).map(|(id, count)| {
            (id, SavedCount { landed: count.landed, resets_in: (count.resets - now).finite() })
        });
        let periods: Vec<_> =
            self.instances.iter().filter_map(|it| SavedPeriod::of(it, now)).collect();
        let mut sections = Vec::new();
        if !periods.is_empty() {
            sections.push(Section::Periods(periods));
        }
        let format = Format::holding(sections.iter().map(Section::format));
        ConditionSave(format_1::ConditionSave {
            format,
            instances: self.instances.iter().map(|it| SavedInstance::of(it, now)).collect(),
            made: self.made,
            diminishing: counts.collect(),
            sections: format.sections(sections),
        })
    }

    /// Loads a save onto a clock that reads `now`, for a holder that has had no conditions yet, and
    /// reports what no longer fitted the catalog. With the same catalog, it raises no event.
    pub fn load(
        catalog: &ConditionCatalog,
        save: &ConditionSave,
        now: Time,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> (Self, Vec<Repair>) {
        let mut set =
            Self { made: save.0.made, clock: Clock::starting_at(now), ..Self::new(catalog) };
        let (mut repairs, mut dropped) = (Vec::new(), HashSet::new());
        let mut instances = Vec::new();
        for saved in &save.0.instances {
            match catalog.known(&saved.condition) {
                Some(known) => {
                    let period = save.period_of(saved);
                    instances.push(saved.fitted(known, period, set.now(), &mut repairs));
                }
                None if dropped.insert(&saved.condition) => {
                    repairs.push(Repair::new(&saved.condition, Repaired::Dropped));
                }
                None => {}
            }
        }
        Self::thin_out(&mut instances, &mut repairs);
        set.instances = instances.into_iter().collect();
        set.instances.has_unreported = true;
        set.load_counts(save, &mut repairs);
        set.instances.iter().for_each(|instance| instance.contribute(holder));
        set.decide_force(holder);
        let turned = set.instances.iter().filter(|it| it.in_force != it.reported_in_force);
        repairs.extend(turned.map(|it| {
            Repair::new(
                &it.known.id,
                if it.in_force { Repaired::Resumed } else { Repaired::Suppressed },
            )
        }));
        set.conclude(holder, events);
        (set, repairs)
    }

    /// Where a condition now allows fewer instances, those with the most time left stay.
    fn thin_out(instances: &mut Vec<Instance>, repairs: &mut Vec<Repair>) {
        let mut ranked: Vec<_> = instances.iter().filter(|it| !it.held).collect();
        ranked.sort_by_key(|it| Reverse((it.ends, it.id)));
        let (mut counts, mut sources) = (HashMap::<&ConditionId, [u32; 2]>::new(), HashSet::new());
        let mut gone = Vec::new();
        for instance in ranked {
            let id = &instance.known.id;
            let [saved, kept] = counts.entry(id).or_default();
            let stays = match instance.definition().instances {
                Instances::One => *kept == 0,
                Instances::PerSource => sources.insert((id, &instance.sources)),
                Instances::Separate => *kept < instance.definition().max_stacks,
            };
            (*saved, *kept) = (*saved + 1, *kept + u32::from(stays));
            gone.extend((!stays).then_some(instance.id));
        }
        // The table sorts them, so the hash map's order goes no further.
        let thinned: IdMap<_, _> =
            counts.into_iter().filter(|(_, [saved, kept])| saved > kept).collect();
        repairs.extend(
            thinned
                .iter()
                .filter_map(|(id, [saved, kept])| Repair::changed(id, "instances", *saved, *kept)),
        );
        gone.sort_unstable();
        instances.retain(|instance| gone.binary_search(&instance.id).is_err());
    }

    fn load_counts(&mut self, save: &ConditionSave, repairs: &mut Vec<Repair>) {
        let counted = self.instances.iter().filter(|instance| !instance.held);
        let present: HashSet<_> = counted.flat_map(|it| &it.definition().diminishing).collect();
        let (now, mut counts) = (self.now(), Vec::new());
        for (id, saved) in &save.0.diminishing {
            let Some(category) = self.catalog.diminishing().get(id) else {
                repairs.push(Repair::new(id, Repaired::Dropped));
                continue;
            };
            let was = saved.resets_in.unwrap_or(Time::FOREVER);
            let left = match present.contains(id) {
                true => Time::FOREVER,
                false => was.min(Time::saturating_from_secs(category.reset)),
            };
            repairs.extend(Repair::changed(
                id,
                "seconds to its reset",
                was.as_secs(),
                left.as_secs(),
            ));
            counts.push((id, Count { landed: saved.landed, resets: now + left }));
        }
        self.counts = counts.into_iter().collect();
        self.find_next_reset();
    }
}

impl SavedPeriod {
    fn of(instance: &Instance, now: Time) -> Option<Self> {
        let period = instance.period.finite()?;
        let defined = defined_period(&instance.known);
        let beat_length = instance.beat_length_at(now);
        let is_usual = defined == Some(period) && beat_length == period;
        (!is_usual).then_some(Self { instance: instance.id, period, beat_length, defined })
    }
}

fn defined_period(known: &Known) -> Option<Time> {
    (!known.stand_ins.tick_every).then_some(known.period)
}

impl SavedInstance {
    fn of(instance: &Instance, now: Time) -> Self {
        Self {
            condition: instance.known.id.clone(),
            instance: instance.id,
            sources: instance.sources.to_vec(),
            stacks: instance.stacks,
            magnitude: instance.magnitude,
            shield: instance.definition().absorb.map(|_| instance.shield),
            absorb: instance.definition().absorb,
            left: (instance.ends - now).finite(),
            length: instance.length.finite(),
            duration: instance.duration.finite(),
            origin: match instance.defined {
                _ if instance.held => Origin::Held,
                Time::ZERO => Origin::Given,
                defined => Origin::Defined(defined.finite()),
            },
            next_tick: (instance.first_beat_from(now) - now).finite(),
            in_force: instance.in_force,
        }
    }

    /// It comes back in force, and the set then decides whether it stays so.
    fn fitted(
        &self,
        known: &Arc<Known>,
        own_period: Option<&SavedPeriod>,
        now: Time,
        repairs: &mut Vec<Repair>,
    ) -> Instance {
        let span = |span: Option<Time>| span.unwrap_or(Time::FOREVER);
        let (definition, held) = (&known.definition, self.origin == Origin::Held);
        let length = self.shortened(span(self.length), known);
        let left =
            if held { Time::FOREVER } else { span(self.left).min(length).min(known.max_duration) };
        let (period, next_tick) = match (own_period, defined_period(known)) {
            (_, Some(Time::FOREVER)) => (Time::FOREVER, Time::FOREVER),
            (Some(own), defined) if own.defined == defined => (own.period, span(self.next_tick)),
            (_, Some(period)) => (period, span(self.next_tick).min(period)),
            // Whoever knows the formula gives it a period after the load.
            (_, None) => (Time::FOREVER, span(self.next_tick)),
        };
        let beat_length = match own_period {
            Some(own) if own.defined == defined_period(known) => own.beat_length.max(next_tick),
            _ if period == Time::FOREVER => next_tick,
            _ => period,
        };
        // Such an instance has one source, and its ticks already go to the newest.
        let is_apart = definition.instances == Instances::PerSource;
        let sources = &self.sources[if is_apart { self.sources.len() - 1 } else { 0 }..];
        let is_single = definition.instances == Instances::Separate;
        let mut instance = Instance {
            id: self.instance,
            known: Arc::clone(known),
            sources: sources.into(),
            stacks: self.stacks.min(if is_single { 1 } else { definition.max_stacks }),
            magnitude: self.magnitude,
            shield: self.shield.unwrap_or(0.0),
            ends: now + left,
            length: if held { length } else { length.min(known.max_duration) },
            duration: self.shortened(span(self.duration), known),
            beat: now + next_tick,
            beat_length,
            period,
            defined: match self.origin {
                Origin::Defined(was) => span(was).min(known.duration),
                _ => Time::ZERO,
            },
            held,
            is_gone: false,
            in_force: true,
            reported_in_force: self.in_force,
        };
        let may_not_fit = self.absorb != definition.absorb
            || self.stacks != instance.stacks
            || definition.absorb.is_none();
        if may_not_fit && !known.stand_ins.absorb {
            instance.refill_shield();
            instance.shield = amount::min(instance.shield, self.shield.unwrap_or(f64::MAX));
        }
        let changes = [
            ("stacks", self.stacks.into(), instance.stacks.into()),
            ("seconds left", span(self.left).as_secs(), (instance.ends - now).as_secs()),
            ("seconds to its tick", span(self.next_tick).as_secs(), next_tick.as_secs()),
            ("shield", self.shield.unwrap_or(0.0), instance.shield),
            ("sources", self.sources.len() as f64, sources.len() as f64),
        ];
        repairs.extend(
            changes
                .into_iter()
                .filter_map(|(what, from, to)| Repair::changed(&known.id, what, from, to)),
        );
        instance
    }

    /// What a span would have been under a shorter definition, with the same stats and reapplying.
    fn shortened(&self, span: Time, known: &Known) -> Time {
        match self.origin {
            Origin::Defined(None) => span.min(known.duration),
            Origin::Defined(Some(was)) if known.duration < was && span == was => known.duration,
            Origin::Defined(Some(was)) if known.duration < was => {
                span.scaled(known.duration.fraction_of(was)).max(Time::MILLISECOND)
            }
            _ => span,
        }
    }
}
