//! How long the pools of living actors sit full or empty.

use zoa_world::stats::amount::{at_least, is_positive};
use zoa_world::stats::{ResourceId, ResourceState};
use zoa_world::{Actor, HEALTH, Time};

use crate::run::{Member, Run};
use crate::{Fight, FighterId, Note};

/// Less than this share of the time is not worth a note.
const NOTABLE: f64 = 0.25;

pub(super) struct PoolWatch {
    /// All but health, which is full or empty for other reasons.
    resources: Vec<ResourceId>,
    /// For each entrant, and each resource.
    seconds: Vec<Vec<Seconds>>,
    /// For each member of the run, and each resource.
    courses: Vec<Vec<Course>>,
    last_look: Time,
}

#[derive(Clone, Default)]
struct Seconds {
    all: f64,
    full: f64,
    empty: f64,
    /// Every actor has every pool, and most have no use for some.
    is_in_use: bool,
}

/// What a pool does from the last look on, until something happens.
#[derive(Clone, Copy)]
struct Course {
    is_living: bool,
    first_value: f64,
    full_from: Time,
    is_empty: bool,
    /// Whether a row of the plan is waiting for it.
    falls_short: bool,
}

impl PoolWatch {
    pub(super) fn new(fight: &Fight) -> Self {
        let resources = fight.rules.stats().resources().map(|(id, _)| id.clone());
        let resources: Vec<_> = resources.filter(|id| *id != HEALTH).collect();
        Self {
            seconds: vec![vec![Seconds::default(); resources.len()]; fight.actors().len()],
            resources,
            courses: Vec::new(),
            last_look: Time::ZERO,
        }
    }

    pub(super) fn begin(&mut self, run: &Run<'_>) {
        self.last_look = Time::ZERO;
        self.courses.clear();
        for (member, actor) in run.actors() {
            let mut courses = Vec::new();
            for (resource, seconds) in self.resources.iter().zip(&mut self.seconds[member.entrant])
            {
                let mut costs = actor.abilities().iter().flat_map(|it| &it.definition().costs);
                seconds.is_in_use |= costs.any(|cost| cost.resource == *resource);
                courses.push(Course {
                    is_living: false,
                    first_value: actor.resource(resource).map_or(0.0, |pool| pool.value),
                    full_from: Time::FOREVER,
                    is_empty: false,
                    falls_short: false,
                });
            }
            self.courses.push(courses);
        }
    }

    pub(super) fn forget_shortfalls(&mut self, member: Member) {
        for course in &mut self.courses[member.position] {
            course.falls_short = false;
        }
    }

    pub(super) fn note_shortfall(
        &mut self,
        member: Member,
        actor: &Actor,
        resource: &ResourceId,
        need: f64,
    ) {
        // A cost that no full pool would meet is the row's fault.
        let could_pay = actor.resource(resource).is_some_and(|pool| at_least(pool.max, need));
        if let Some(position) = self.resources.iter().position(|other| other == resource) {
            self.courses[member.position][position].falls_short |= could_pay;
        }
    }

    /// Counts the time since the last look, and sees how the pools go on from here.
    pub(super) fn look(&mut self, run: &Run<'_>) {
        let (from, now) = (self.last_look, run.world.now());
        self.last_look = now;
        for (member, actor) in run.actors() {
            let courses = self.resources.iter().zip(&mut self.courses[member.position]);
            for ((resource, course), seconds) in courses.zip(&mut self.seconds[member.entrant]) {
                let Some(pool) = actor.resource(resource) else { continue };
                if course.is_living {
                    let span = (now - from).as_secs();
                    seconds.all += span;
                    seconds.full += (now - course.full_from.max(from)).as_secs();
                    seconds.empty += if course.is_empty { span } else { 0.0 };
                }
                seconds.is_in_use |= pool.value != course.first_value;
                course.is_living = actor.is_living() && pool.max > 0.0;
                course.full_from = full_from(actor, resource, pool);
                course.is_empty =
                    course.falls_short || (!is_positive(pool.value) && pool.regen <= 0.0);
            }
        }
    }

    pub(super) fn notes(&self, entrant: usize, actor: &FighterId) -> Vec<Note> {
        let mut notes = Vec::new();
        for (resource, seconds) in self.resources.iter().zip(&self.seconds[entrant]) {
            if !seconds.is_in_use || seconds.all == 0.0 {
                continue;
            }
            let (full, empty) = (seconds.full / seconds.all, seconds.empty / seconds.all);
            if full >= NOTABLE {
                let (actor, resource) = (actor.clone(), resource.clone());
                notes.push(Note::FullPool { actor, resource, share: full });
            }
            if empty >= NOTABLE {
                let (actor, resource) = (actor.clone(), resource.clone());
                notes.push(Note::EmptyPool { actor, resource, share: empty });
            }
        }
        notes
    }
}

fn full_from(actor: &Actor, resource: &ResourceId, pool: ResourceState) -> Time {
    if pool.regen > 0.0 {
        actor.stats().pool_reaches(resource, pool.max)
    } else if pool.regen == 0.0 && at_least(pool.value, pool.max) {
        actor.now()
    } else {
        Time::FOREVER
    }
}
