//! One actor's course through time, for drawing.

use indexmap::IndexMap;
use zoa_world::abilities::AbilityPhase;
use zoa_world::stats::StatSheet;
use zoa_world::{Actor, Time};

/// How often a curve is read between events, over the whole span.
const READINGS: u64 = 200;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Lane {
    Ability(String),
    Condition(String),
}

impl Lane {
    pub(crate) fn id(&self) -> &str {
        let (Self::Ability(id) | Self::Condition(id)) = self;
        id
    }
}

pub(crate) struct Stretch {
    pub(crate) from: Time,
    pub(crate) to: Time,
    /// A phase, `held` or `suppressed`.
    pub(crate) state: &'static str,
    pub(crate) stacks: u32,
}

#[derive(Default)]
pub(crate) struct Timeline {
    pub(crate) lanes: IndexMap<Lane, Vec<Stretch>>,
    /// By resource: times, values and caps.
    pub(crate) curves: IndexMap<String, Vec<(Time, f64, f64)>>,
}

impl Timeline {
    /// Each state holds until the next.
    pub(super) fn of(states: &[Actor], end: Time) -> Self {
        let mut timeline = Self::default();
        let step = Time::from_units(end.as_units() / READINGS + 1);
        let ends = states.iter().skip(1).map(Actor::now).chain([end]);
        for (actor, until) in states.iter().zip(ends) {
            timeline.add_curves(actor.stats().clone(), until, step);
            for (lane, stretch) in stretches(actor, until) {
                let own = timeline.lanes.entry(lane).or_default();
                let goes_on = |last: &&mut Stretch| {
                    (last.to, last.state, last.stacks)
                        == (stretch.from, stretch.state, stretch.stacks)
                };
                match own.last_mut().filter(goes_on) {
                    Some(last) => last.to = stretch.to,
                    None => own.push(stretch),
                }
            }
        }
        timeline.lanes.sort_keys();
        timeline
    }

    fn add_curves(&mut self, mut sheet: StatSheet, until: Time, step: Time) {
        let just_before = until - Time::from_units(1);
        loop {
            for (id, pool) in sheet.resources() {
                self.curves.entry(id.to_string()).or_default().push((
                    sheet.now(),
                    pool.value,
                    pool.max,
                ));
            }
            if sheet.now() >= just_before {
                return;
            }
            sheet.advance(step.min(just_before - sheet.now()), &mut ());
        }
    }
}

fn stretches(actor: &Actor, to: Time) -> IndexMap<Lane, Stretch> {
    let stretch = |state, stacks| Stretch { from: actor.now(), to, state, stacks };
    let busy = actor.abilities().iter().filter(|it| it.phase() != AbilityPhase::Idle);
    let mut all: IndexMap<_, _> = busy
        .map(|it| (Lane::Ability(it.id().to_string()), stretch(it.phase().name(), 1)))
        .collect();
    for instance in actor.conditions().iter() {
        let lane = Lane::Condition(instance.condition().to_string());
        let own = all.entry(lane).or_insert(stretch("suppressed", 0));
        own.stacks = own.stacks.saturating_add(instance.stacks());
        if instance.is_in_force() {
            own.state = "held";
        }
    }
    all
}
