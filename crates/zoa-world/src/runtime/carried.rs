//! The carriers that are in force on an actor, sorted so that an event or a number finds its own.

use zoa_conditions::InstanceId;
use zoa_stats::Layer;

use crate::plans::Plans;

/// Carriers act in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Always,
    Ability,
    /// Levels, and then nodes.
    Earned,
    /// Items with their affixes, and then set bonuses.
    Worn,
    Condition,
}

/// One carrier on one actor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Holding {
    pub(crate) kind: Kind,
    /// Its place among those of its kind.
    pub(crate) serial: u64,
    pub(crate) carrier: usize,
    pub(crate) rank: u32,
    /// How many times its plain numbers count, unless an instance's stacks say so.
    pub(crate) copies: u32,
    pub(crate) instance: Option<InstanceId>,
    /// If it is of the kind that is worn: where the actor's `Gear` has its numbers.
    pub(crate) part: u32,
}

impl Holding {
    pub(crate) fn new(kind: Kind, serial: u64, carrier: usize) -> Self {
        Self { kind, serial, carrier, rank: 1, copies: 1, instance: None, part: 0 }
    }

    pub(crate) fn of_instance(instance: InstanceId, carrier: usize) -> Self {
        Self { instance: Some(instance), ..Self::new(Kind::Condition, instance.serial(), carrier) }
    }

    /// Where its modifiers count as added.
    pub(crate) fn place(&self) -> (Layer, u64) {
        let layer = match self.kind {
            Kind::Always => Layer::Always,
            Kind::Ability => Layer::Abilities,
            Kind::Earned => Layer::Permanent,
            Kind::Worn => Layer::Items,
            Kind::Condition => Layer::Conditions,
        };
        (layer, self.serial)
    }

    fn key(&self) -> (Kind, u64) {
        (self.kind, self.serial)
    }
}

/// A trigger, an adjustment or a lending that is in force.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    /// Its event, what it adjusts, or its depth.
    heading: u32,
    pub(crate) order: i32,
    pub(crate) holding: Holding,
    /// Its position among the plans of its sort.
    pub(crate) plan: usize,
}

impl Entry {
    fn key(&self) -> (u32, i32, (Kind, u64), usize) {
        (self.heading, self.order, self.holding.key(), self.plan)
    }
}

/// Entries by heading, and under each in the order that they act.
#[derive(Debug)]
pub(crate) struct Index {
    entries: Vec<Entry>,
    /// A bit for each heading that has any. Mostly one is asked for that has none.
    headings: u64,
}

zoa_stats::clone_reusing_buffers!(Index { entries, headings });

impl Index {
    const fn new() -> Self {
        Self { entries: Vec::new(), headings: 0 }
    }

    pub(crate) fn all(&self) -> &[Entry] {
        &self.entries
    }

    /// If not, there is nothing under that heading.
    #[inline(always)]
    pub(crate) fn has(&self, heading: u32) -> bool {
        self.headings & bit(heading) != 0
    }

    #[inline]
    pub(crate) fn under(&self, heading: u32) -> &[Entry] {
        if self.has(heading) { self.search(heading) } else { &[] }
    }

    fn search(&self, heading: u32) -> &[Entry] {
        let from = &self.entries[self.entries.partition_point(|entry| entry.heading < heading)..];
        &from[..from.iter().take_while(|entry| entry.heading == heading).count()]
    }

    fn insert(&mut self, entry: Entry) {
        let position = self.entries.partition_point(|other| other.key() < entry.key());
        self.entries.insert(position, entry);
        self.headings |= bit(entry.heading);
    }

    fn remove(&mut self, entry: Entry) {
        if let Ok(position) = self.entries.binary_search_by_key(&entry.key(), Entry::key) {
            self.entries.remove(position);
        }
        if entry.heading < SHARED_BIT && self.search(entry.heading).is_empty() {
            self.headings &= !bit(entry.heading);
        }
    }
}

/// The headings from this one on share a bit, which is never cleared.
const SHARED_BIT: u32 = 63;

#[inline]
fn bit(heading: u32) -> u64 {
    1 << heading.min(SHARED_BIT)
}

/// It follows from the rest of the actor, and so is no part of a save.
#[derive(Debug)]
pub(crate) struct Carried {
    holdings: Vec<Holding>,
    pub(crate) triggers: Index,
    pub(crate) adjustments: Index,
    pub(crate) lendings: Index,
}

zoa_stats::clone_reusing_buffers!(Carried { holdings, triggers, adjustments, lendings });

impl Carried {
    pub(crate) const fn new() -> Self {
        Self {
            holdings: Vec::new(),
            triggers: Index::new(),
            adjustments: Index::new(),
            lendings: Index::new(),
        }
    }

    /// They belong to no carrier, and never come off.
    pub(crate) fn add_stat_formulas(&mut self, plans: &Plans) {
        let holding = Holding::new(Kind::Always, 0, 0);
        for &plan in &plans.stat_formulas {
            let heading = plans.lendings[plan].depth as u32;
            self.lendings.insert(Entry { heading, order: 0, holding, plan });
        }
    }

    /// Puts a carrier in force, or gives it another rank. Says whether it is new.
    pub(crate) fn add(&mut self, holding: Holding, plans: &Plans) -> bool {
        let is_new = self.remove(holding, plans).is_none();
        let position = self.holdings.partition_point(|other| other.key() < holding.key());
        self.holdings.insert(position, holding);
        self.for_each_entry(holding, plans, Index::insert);
        is_new
    }

    /// Gives it as it was held, if it was.
    pub(crate) fn remove(&mut self, holding: Holding, plans: &Plans) -> Option<Holding> {
        let position = self.holdings.binary_search_by_key(&holding.key(), Holding::key).ok()?;
        self.for_each_entry(holding, plans, Index::remove);
        Some(self.holdings.remove(position))
    }

    fn for_each_entry(&mut self, holding: Holding, plans: &Plans, change: fn(&mut Index, Entry)) {
        let carrier = &plans.carriers[holding.carrier];
        let entry = |heading, order, plan| Entry { heading, order, holding, plan };
        for plan in carrier.triggers.clone() {
            let trigger = &plans.triggers[plan];
            if !trigger.on.is_of_own_carrier() {
                change(&mut self.triggers, entry(trigger.on as u32, trigger.order, plan));
            }
        }
        for plan in carrier.adjustments.clone() {
            let adjustment = &plans.adjustments[plan];
            change(&mut self.adjustments, entry(adjustment.topic.0, adjustment.order, plan));
        }
        for plan in carrier.lendings.clone() {
            change(&mut self.lendings, entry(plans.lendings[plan].depth as u32, 0, plan));
        }
    }

    /// The watched pools that something in force reads, as bits.
    pub(crate) fn pools_read(&self, plans: &Plans) -> u64 {
        let of_stats = self.lendings.all().iter().map(|entry| plans.lendings[entry.plan].pools);
        let charges = self.adjustments.under(crate::plans::Topic::MAX_CHARGES.0);
        let of_charges = charges.iter().map(|entry| plans.adjustments[entry.plan].pools);
        of_stats.chain(of_charges).fold(0, |all, pools| all | pools)
    }
}
