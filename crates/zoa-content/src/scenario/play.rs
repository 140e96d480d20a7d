use std::collections::{HashMap, VecDeque};

use zoa_world::progression::ProgressionRefusal;
use zoa_world::stats::{AsId, IdMap, SourceId, kind};
use zoa_world::{
    Actor, ActorId, Delivery, Event, EventKind, Hit, LoadReport, Name, Refusal, Time, World,
    WorldSave,
};

use super::cast::Origin;
use super::definition::MAX_EVENTS;
use super::pace::{Frames, SaveBudget};
use super::step::Step;
use super::{Action, Pace, Scenario};
use crate::Diagnostic;
use crate::diagnostic::Place;

/// One thing that happens in a [`Play`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Entry<'a> {
    /// A step made its call. The events that it caused come next.
    Call {
        /// When.
        at: Time,
        /// On whom.
        actor: ActorId,
        /// What it asked for.
        action: &'a Action,
        /// Why it was refused, if it was.
        refusal: Option<Refusal>,
    },
    /// The world raised an event.
    Event(Event),
    /// Something is not as the scenario says. The play goes on, unless it has passed a limit.
    Failure(Diagnostic),
}

impl Entry<'_> {
    pub(super) fn summary(&self) -> String {
        match self {
            Self::Call { at, refusal: None, .. } => format!("a step at {at}"),
            Self::Call { at, refusal: Some(refusal), .. } => {
                format!("a refusal at {at} ({refusal})")
            }
            Self::Event(Event { at, kind, .. }) => format!("an event at {at} ({kind})"),
            Self::Failure(failure) => format!("a failure ({})", failure.message()),
        }
    }
}

/// A scenario being played: an iterator over all that happens in it, in order.
#[derive(Debug)]
pub struct Play<'a> {
    scenario: &'a Scenario,
    world: World,
    report: LoadReport,
    /// In the order of the scenario's actors.
    ids: Vec<ActorId>,
    by_name: IdMap<kind::Source, ActorId>,
    frames: Frames,
    saves: SaveBudget,
    /// The next step, and its next repeat.
    step: usize,
    repeat: u32,
    end: Time,
    raised: Vec<Event>,
    ready: VecDeque<Entry<'a>>,
    /// By actor, kind and the hash of the id.
    counts: HashMap<(ActorId, &'static str, u64), u64>,
    events: u64,
    /// The manual hits of each actor's newest list from each ability or carrier.
    undelivered: HashMap<(ActorId, Name), Vec<Hit>>,
}

impl Scenario {
    /// Starts playing it. The play is an iterator over all that happens.
    pub fn play(&self, pace: Pace) -> Play<'_> {
        Play::new(self, pace)
    }
}

impl<'a> Play<'a> {
    fn new(scenario: &'a Scenario, pace: Pace) -> Self {
        let (rules, mut raised) = (&scenario.rules, Vec::new());
        let (mut world, report) = match &scenario.save {
            Some(save) => World::load(rules, &WorldSave::clone(save).at(Time::ZERO), &mut raised),
            None => (World::new(rules, scenario.seed), LoadReport::default()),
        };
        let ids = scenario.actors.iter().flat_map(|(_, origin)| match origin {
            // Reading the scenario has checked all that spawning does.
            Origin::Spawn(spawn) => world.spawn(spawn, &mut raised).ok(),
            Origin::Saved(id) => Some(*id),
        });
        let ids: Vec<_> = ids.collect();
        let end = scenario.duration();
        let mut play = Self {
            scenario,
            world,
            report,
            by_name: scenario
                .actors
                .iter()
                .map(|(name, _)| name)
                .zip(ids.iter().copied())
                .collect(),
            ids,
            frames: Frames::new(pace, end),
            saves: SaveBudget::new(scenario.steps.len()),
            step: 0,
            repeat: 0,
            end,
            raised,
            ready: VecDeque::new(),
            counts: HashMap::new(),
            events: 0,
            undelivered: HashMap::new(),
        };
        play.take_events();
        play
    }

    /// Ends the play at this time instead of with its last step, whether that is earlier or later.
    #[must_use]
    pub fn until(self, end: Time) -> Self {
        let end = end.min(Time::LIMIT);
        Self { end, frames: Frames::new(self.pace(), end), ..self }
    }

    /// How it lets time pass.
    pub fn pace(&self) -> Pace {
        self.frames.pace
    }

    /// The world, as far as the play has got.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What no longer fitted in the save that it started from, if it started from one.
    pub fn load_report(&self) -> &LoadReport {
        &self.report
    }

    /// The world as far as the play has got, with its actors' names, for another play to start from.
    pub fn save(&self) -> WorldSave {
        let start = self.scenario.save.as_ref().map_or(Time::ZERO, |save| save.now());
        let names = self.by_name.iter().map(|(name, id)| (name, *id));
        self.world.save().with_names(names).at(start + self.world.now())
    }

    /// The actors with their names, in the scenario's order.
    pub fn actors(&self) -> impl Iterator<Item = (&'a str, &Actor)> {
        let names = self.scenario.actors.iter().map(|(name, _)| name.as_str());
        names.zip(self.ids.iter().flat_map(|id| self.world.actor(*id)))
    }

    /// When its next step is due or its world next changes, even if that is past its end.
    pub fn next_due(&self) -> Option<Time> {
        let step = self.scenario.steps.get(self.step).map(|step| step.time_of(self.repeat));
        step.into_iter().chain(self.world.next_due()).min()
    }

    /// Whether it was cut short at the limit on events.
    pub fn has_passed_limit(&self) -> bool {
        self.events > MAX_EVENTS
    }

    /// Does the next small piece of work, and says whether there was any.
    fn work(&mut self) -> bool {
        let step =
            self.scenario.steps.get(self.step).filter(|step| step.time_of(self.repeat) <= self.end);
        let (now, goal) =
            (self.world.now(), step.map_or(self.end, |step| step.time_of(self.repeat)));
        if self.has_passed_limit() {
            return false;
        }
        if now < goal {
            let stop = self.frames.end_after(now).min(goal);
            self.world.advance_until_event(stop - now, &mut self.raised);
            self.take_events();
            return true;
        }
        let Some(step) = step else { return false };
        if let Some(action) = &step.action {
            self.call(step, action);
        }
        self.repeat += 1;
        if self.repeat >= step.times {
            if self.pace() == Pace::Saving && self.saves.is_due(self.step) {
                self.save_and_load(step);
            }
            self.step += 1;
            self.repeat = 0;
            self.hold_expectations(step);
        }
        true
    }

    /// Through both written forms. A repair or an event here shows as a difference from the other plays.
    fn save_and_load(&mut self, step: &Step) {
        let json = self.world.save().to_json();
        let mut bytes = json.len();
        let read = WorldSave::from_bytes(json).and_then(|save| {
            let binary = save.to_bytes();
            bytes += binary.len();
            WorldSave::from_bytes(binary)
        });
        self.saves.spend(self.step, bytes);
        match read {
            Ok(save) => {
                let report;
                (self.world, report) = World::load(&self.scenario.rules, &save, &mut self.raised);
                self.take_events();
                if !report.is_empty() {
                    self.fail(
                        step,
                        &step.place,
                        &format!("world needs repairs on loading: {report}"),
                    );
                }
            }
            Err(error) => self.fail(step, &step.place, &format!("save cannot be read: {error}")),
        }
    }

    fn call(&mut self, step: &Step, action: &'a Action) {
        let (at, actor) = (self.world.now(), self.ids[step.actor]);
        let refusal = match action {
            Action::Deliver(name, target) => self.deliver(step, name, target).err(),
            _ => {
                let acting = self.world.act(actor, &mut self.raised);
                action.perform(acting, |name| self.by_name.get(name).copied()).err()
            }
        };
        let failure = match (&refusal, step.refused) {
            (None, None) => None,
            (Some(refusal), Some(reason)) if refusal.reason() == reason => None,
            (None, Some(reason)) => {
                Some(format!("step was not refused, though it says `{reason}`"))
            }
            (Some(refusal), None) => {
                Some(format!("step was refused as `{}`: {refusal}", refusal.reason()))
            }
            (Some(refusal), Some(reason)) => Some(format!(
                "step was refused as `{}`, not `{reason}`: {refusal}",
                refusal.reason()
            )),
        };
        let failure = failure.map(|what| {
            let failure = self.failure(step, &step.place, &what);
            match self.help_with(action, refusal.as_ref()) {
                Some(help) => failure.with_help(help),
                None => failure,
            }
        });
        self.ready.push_back(Entry::Call { at, actor, action, refusal });
        self.take_events();
        self.ready.extend(failure.map(Entry::Failure));
    }

    /// "Needs 5 gold, has 0" is baffling beside a full pool of gold.
    fn help_with(&self, action: &Action, refusal: Option<&Refusal>) -> Option<String> {
        let Action::Buy(_) = action else { return None };
        let Refusal::Progression(_, ProgressionRefusal::Points { currency, .. }) = refusal? else {
            return None;
        };
        self.scenario.rules.stats().resource(currency.as_str())?;
        Some(format!(
            "nodes cost points, and the resource `{currency}` is not those: \
             pay them with `give_points`, or with a track's `points`"
        ))
    }

    fn deliver(&mut self, step: &Step, name: &Name, target: &SourceId) -> Result<(), Refusal> {
        let hits = self.undelivered.get(&(self.ids[step.actor], name.clone()));
        let Some((hits, target)) = hits.zip(self.by_name.get(target)) else {
            self.fail(step, &step.place, &format!("`{name}` has made no manual hit to deliver"));
            return Ok(());
        };
        for hit in hits {
            self.world.act(*target, &mut self.raised).receive(hit)?;
        }
        Ok(())
    }

    fn hold_expectations(&mut self, step: &Step) {
        let id = self.ids[step.actor];
        for expectation in &step.expectations {
            let count = |kind, of: &SourceId| {
                self.counts.get(&(id, kind, of.as_id().stable_hash())).copied().unwrap_or(0)
            };
            if let Some(difference) =
                self.world.actor(id).ok().and_then(|actor| expectation.hold(actor, count))
            {
                self.fail(step, &expectation.place, &difference);
            }
        }
    }

    fn fail(&mut self, step: &Step, place: &Place, what: &str) {
        self.ready.push_back(Entry::Failure(self.failure(step, place, what)));
    }

    fn failure(&self, step: &Step, place: &Place, what: &str) -> Diagnostic {
        let message =
            format!("at {:.6}, {}'s {what}", self.world.now(), self.scenario.actors[step.actor].0);
        Diagnostic::at(place.clone(), message)
    }

    fn failure_of_runaway(&self, event: &Event) -> Option<Diagnostic> {
        let EventKind::Runaway { .. } = event.kind else { return None };
        let position = self.ids.iter().position(|id| *id == event.actor)?;
        let name = &self.scenario.actors[position].0;
        let message = format!("at {:.6}, {name} {}", event.at, event.kind);
        let help = "give what feeds itself a `cooldown`, an `if`, or fewer `chains` or repeats";
        Some(Diagnostic::at(self.scenario.place.clone(), message).with_help(help))
    }

    fn take_events(&mut self) {
        self.events += self.raised.len() as u64;
        let mut raised = std::mem::take(&mut self.raised);
        for event in raised.drain(..) {
            let id = AsId::<kind::Source>::as_id(event.kind.id()).stable_hash();
            *self.counts.entry((event.actor, event.kind.name(), id)).or_default() += 1;
            if let Some(hit) = event.hit().filter(|hit| hit.delivery == Delivery::Manual) {
                let list = self.undelivered.entry((hit.attacker, hit.ability.cast())).or_default();
                if hit.number() == 0 {
                    list.clear();
                }
                list.push(hit.clone());
            }
            let runaway = self.failure_of_runaway(&event);
            self.ready.push_back(Entry::Event(event));
            self.ready.extend(runaway.map(Entry::Failure));
        }
        self.raised = raised;
        if self.has_passed_limit() {
            let message = format!(
                "at {}, the scenario passed the limit of 10,000,000 events",
                self.world.now()
            );
            let failure = Diagnostic::at(self.scenario.place.clone(), message);
            self.ready.push_back(Entry::Failure(
                failure.with_help("end it sooner, or let things tick less often"),
            ));
        }
    }
}

impl<'a> Iterator for Play<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        while self.ready.is_empty() && self.work() {}
        self.ready.pop_front()
    }
}
