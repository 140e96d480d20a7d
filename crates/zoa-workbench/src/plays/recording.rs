//! One actor's course through a scenario, for drawing.

use indexmap::IndexMap;
use zoa_content::{Entry, Pace, Scenario};
use zoa_world::abilities::AbilityPhase;
use zoa_world::stats::StatSheet;
use zoa_world::{Actor, Time};

/// Past either, the recording ends early, so that the page still answers.
const MAX_ENTRIES: usize = 300_000;
const MAX_SAMPLES: usize = 5000;
/// How often a curve is read between events, over the whole span.
const READINGS: u64 = 200;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Lane {
    Ability(String),
    Condition(String),
}

pub(crate) struct Stretch {
    pub(crate) from: Time,
    pub(crate) to: Time,
    /// A phase, `held` or `suppressed`.
    pub(crate) state: &'static str,
    pub(crate) stacks: u32,
}

#[derive(Default)]
pub(crate) struct Recording {
    pub(crate) end: Time,
    pub(crate) lanes: IndexMap<Lane, Vec<Stretch>>,
    /// By resource: times, values and caps.
    pub(crate) curves: IndexMap<String, Vec<(Time, f64, f64)>>,
    /// Times, kinds and ids.
    pub(crate) events: Vec<(Time, &'static str, String)>,
    open: IndexMap<Lane, Stretch>,
    /// As of the last sample. Until the next event, it runs on by itself.
    sheet: StatSheet,
}

impl Recording {
    pub(crate) fn of(scenario: &Scenario, name: &str, span: Time) -> Self {
        let (mut play, mut recording) = (scenario.play(Pace::Jump).until(span), Self::default());
        let Some((_, actor)) = play.actors().find(|(other, _)| *other == name) else {
            return recording;
        };
        let (id, step) = (actor.id(), Time::from_units(span.as_units() / READINGS + 1));
        recording.sample(actor, step);
        let (mut entries, mut samples) = (0, 0);
        while entries < MAX_ENTRIES
            && samples < MAX_SAMPLES
            && let Some(entry) = play.next()
        {
            entries += 1;
            // The world has already settled all that an entry's call or instant brings.
            let is_news = match entry {
                Entry::Call { actor, .. } => actor == id || recording.end < play.world().now(),
                Entry::Event(event) if event.actor == id => {
                    recording.events.push((event.at, event.kind.name(), event.kind.id().into()));
                    true
                }
                _ => false,
            };
            if let Some(actor) = play.world().actor(id).ok().filter(|_| is_news) {
                samples += usize::from(recording.end < actor.now());
                recording.sample(actor, step);
            }
        }
        play.world().actor(id).into_iter().for_each(|actor| recording.sample(actor, step));
        recording.follow(IndexMap::new());
        recording.lanes.sort_keys();
        recording
    }

    fn sample(&mut self, actor: &Actor, step: Time) {
        self.end = actor.now();
        let just_before = self.end - Time::from_units(1);
        while self.sheet.now() < just_before {
            self.sheet.advance(step.min(just_before - self.sheet.now()), &mut ());
            self.read_pools();
        }
        self.sheet = actor.stats().clone();
        self.read_pools();

        let stretch = |state, stacks| Stretch { from: self.end, to: self.end, state, stacks };
        let busy = actor.abilities().iter().filter(|it| it.phase() != AbilityPhase::Idle);
        let mut now: IndexMap<_, _> = busy
            .map(|it| (Lane::Ability(it.id().to_string()), stretch(it.phase().name(), 1)))
            .collect();
        for instance in actor.conditions().iter() {
            let all = now
                .entry(Lane::Condition(instance.condition().to_string()))
                .or_insert(stretch("suppressed", 0));
            all.stacks = all.stacks.saturating_add(instance.stacks());
            all.state = if instance.is_in_force() { "held" } else { all.state };
        }
        self.follow(now);
    }

    /// Ends the stretches that are no longer so, and starts the others.
    fn follow(&mut self, mut now: IndexMap<Lane, Stretch>) {
        for (lane, was) in std::mem::take(&mut self.open) {
            match now.get_mut(&lane).filter(|it| (it.state, it.stacks) == (was.state, was.stacks)) {
                Some(same) => same.from = was.from,
                None => self.lanes.entry(lane).or_default().push(Stretch { to: self.end, ..was }),
            }
        }
        self.open = now;
    }

    fn read_pools(&mut self) {
        for (id, pool) in self.sheet.resources() {
            let (curve, point) = (
                self.curves.entry(id.to_string()).or_default(),
                (self.sheet.now(), pool.value, pool.max),
            );
            if curve.last() != Some(&point) {
                curve.push(point);
            }
        }
    }
}
