//! A scenario or a run of a fight, played once and kept, so that scrubbing plays nothing again.

use std::ops::ControlFlow;
use std::sync::Arc;

use zoa_content::sim::{self, Fight};
use zoa_content::{Diagnostics, Entry, Pace, Scenario};
use zoa_world::{Actor, ActorId, Time, World};

use super::{Log, Timeline};
use crate::words::fights::verdict;
use crate::words::log::{Names, Tone};

/// Counts entries, and the stats, conditions and abilities of each state that is kept. Past it, the
/// recording ends early, so that it fits in memory.
const MAX_WORK: usize = 1_500_000;
/// An entry counts once more for each so many conditions that it has to be worked out among.
const CONDITIONS_IN_A_STEP: usize = 50;

pub(crate) type Recorded = Result<Arc<Recording>, Diagnostics>;

pub(crate) enum Subject {
    /// With when to end.
    Scenario(Scenario, Time),
    /// With the number of the run.
    Run(Fight, u32),
}

/// All that happens, and each state of one actor.
pub(crate) struct Recording {
    pub(crate) actors: Vec<(String, ActorId)>,
    pub(crate) end: Time,
    pub(crate) is_cut_short: bool,
    pub(crate) log: Log,
    pub(crate) timeline: Timeline,
    /// What no longer fitted in a save.
    pub(crate) repairs: String,
    /// As each instant that changed it has left it.
    states: Vec<Actor>,
}

impl Recording {
    /// Of the actor with this name, or else of the first. `None` if `check` breaks.
    pub(crate) fn of(
        subject: &Subject,
        actor: &str,
        check: impl Fn() -> ControlFlow<()>,
    ) -> Option<Self> {
        let mut recording = match subject {
            Subject::Scenario(scenario, until) => record_scenario(scenario, *until, actor, check),
            Subject::Run(fight, number) => record_run(fight, *number, actor, check),
        }?;
        recording.timeline = Timeline::of(&recording.states, recording.end);
        Some(recording)
    }

    /// Between two of its states, nothing happens to it but time.
    pub(crate) fn actor_at(&self, at: Time) -> Option<Actor> {
        let passed = self.states.partition_point(|state| state.now() <= at);
        let mut actor = self.states.get(passed.checked_sub(1)?)?.clone();
        actor.advance(at - actor.now(), &mut Vec::new());
        Some(actor)
    }

    fn new(actors: Vec<(String, ActorId)>) -> Self {
        let names = Names(actors.iter().map(|(name, id)| (*id, name.clone())).collect());
        Self {
            actors,
            end: Time::ZERO,
            is_cut_short: false,
            log: Log::new(names),
            timeline: Timeline::default(),
            repairs: String::new(),
            states: Vec::new(),
        }
    }
}

/// Keeps the states of one actor.
struct Keeper {
    actor: Option<ActorId>,
    revision: Option<u64>,
    states: Vec<Actor>,
    work: usize,
}

impl Keeper {
    fn new(recording: &Recording, name: &str) -> Self {
        let named = recording.actors.iter().find(|(other, _)| other == name);
        let actor = named.or(recording.actors.first()).map(|(_, id)| *id);
        Self { actor, revision: None, states: Vec::new(), work: 0 }
    }

    fn look(&mut self, world: &World) {
        self.work += 1;
        let Some(actor) = self.actor.and_then(|id| world.actor(id).ok()) else { return };
        let revision = world.revision(actor.id()).ok();
        if revision != self.revision {
            self.revision = revision;
            let parts = actor.conditions().iter().count() + actor.abilities().iter().count();
            self.work += 50 + actor.stats().stats().count() + 4 * parts;
            self.states.push(actor.clone());
        }
    }

    fn count_entry(&mut self, world: &World, actor: ActorId) {
        let conditions = world.actor(actor).map_or(0, |actor| actor.conditions().iter().count());
        self.work += 4 + conditions / CONDITIONS_IN_A_STEP;
    }

    fn is_full(&self) -> bool {
        self.work > MAX_WORK
    }
}

fn record_scenario(
    scenario: &Scenario,
    until: Time,
    actor: &str,
    check: impl Fn() -> ControlFlow<()>,
) -> Option<Recording> {
    let scenario = scenario.explaining();
    let end = until.min(Time::LIMIT);
    let mut play = scenario.play(Pace::Jump);
    let mut recording =
        Recording::new(play.actors().map(|(name, it)| (name.into(), it.id())).collect());
    if !play.load_report().is_empty() {
        recording.repairs = play.load_report().to_string();
    }
    let mut keeper = Keeper::new(&recording, actor);
    let mut instant = Some(Time::ZERO);
    while let Some(now) = instant {
        play = play.until(now);
        while !keeper.is_full()
            && let Some(entry) = play.next()
        {
            check().continue_value()?;
            match entry {
                Entry::Call { at, actor, action, refusal } => {
                    recording.log.call(at, actor, action, refusal.as_ref());
                    keeper.count_entry(play.world(), actor);
                }
                Entry::Event(event) => {
                    recording.log.event(&event);
                    keeper.count_entry(play.world(), event.actor);
                }
                Entry::Failure(failure) => {
                    recording.log.note(now, Tone::Bad, format!("Failed: {}", failure.message()));
                }
                _ => {}
            }
        }
        recording.is_cut_short = keeper.is_full() || play.has_passed_limit();
        keeper.look(play.world());
        recording.end = if recording.is_cut_short { now } else { end };
        instant = play.next_due().filter(|next| *next <= end && !recording.is_cut_short);
    }
    Some(Recording { states: keeper.states, ..recording })
}

fn record_run(
    fight: &Fight,
    number: u32,
    actor: &str,
    check: impl Fn() -> ControlFlow<()>,
) -> Option<Recording> {
    let fight = fight.explaining();
    let mut replay = fight.replay(number);
    let mut recording = Recording::new(replay.actors().map(|(name, it)| (name, it.id())).collect());
    let mut keeper = Keeper::new(&recording, actor);
    keeper.look(replay.world());
    let log = &mut recording.log;
    while !keeper.is_full()
        && let Some(entries) = replay.step(|world| keeper.look(world))
    {
        check().continue_value()?;
        for entry in entries {
            match entry {
                sim::Entry::Round { at, number } => {
                    log.note(at, Tone::Strong, format!("Round {number}"))
                }
                sim::Entry::Use { actor, ability, target, .. } if target != actor => {
                    let target = log.narrator.names.actor(target).to_owned();
                    log.narrator.aim(actor, &ability, &target);
                }
                sim::Entry::Event(event) => {
                    log.event(&event);
                    keeper.count_entry(replay.world(), event.actor);
                }
                _ => {}
            }
        }
    }
    recording.is_cut_short = keeper.is_full();
    keeper.look(replay.world());
    recording.end = replay.world().now();
    if !recording.is_cut_short {
        match replay.finish() {
            Ok(outcome) => {
                log.note(recording.end, Tone::Strong, verdict(&outcome, fight.has_turns()))
            }
            Err(error) => log.note(recording.end, Tone::Bad, error.to_string()),
        }
    }
    Some(Recording { states: keeper.states, ..recording })
}
