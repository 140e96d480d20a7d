//! One run of a fight, from spawning to its outcome.

mod error;
mod outcome;
mod real_time;
mod tally;
mod turns;

pub use error::{RunError, RunFault};
pub use outcome::Outcome;
use tally::Tally;
use zoa_world::stats::AsId;
use zoa_world::{Actor, ActorId, ActorLookup, Event, EventKind, HEALTH, Time, World};

use crate::fight::{Entrant, Pace};
use crate::plan::{Decider, Waiting};
use crate::seeds::{self, mix};
use crate::{Bout, Choice, Fight};

/// An actor that uses so many abilities in one instant would go on for ever.
const MAX_USES: u32 = 1000;

/// Looking at so many actors takes about as long as an event.
pub(crate) const LOOKS_IN_A_STEP: usize = 16;

/// Is shown a run as it is played, and changes nothing in it.
pub(crate) trait Observer {
    fn event(&mut self, _event: &Event) {}

    fn round_begins(&mut self, _number: u32, _at: Time) {}

    /// An actor has looked at its plan. A choice is carried out next.
    fn decides(&mut self, _member: Member, _decider: &Decider<'_>, _choice: Option<Choice<'_>>) {}

    /// All that happens in this instant has happened.
    fn instant_ends(&mut self, _run: &Run<'_>) {}
}

impl Observer for () {}

/// One spawned copy of an entrant.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Member {
    pub(crate) id: ActorId,
    /// Among the fight's entrants.
    pub(crate) entrant: usize,
    /// Among the run's members.
    pub(crate) position: usize,
}

#[derive(Debug)]
pub(crate) struct Run<'f> {
    pub(crate) fight: &'f Fight,
    number: u32,
    bout: Bout,
    pub(crate) world: World,
    /// In the order of spawning, and so of their ids.
    pub(crate) members: Vec<Member>,
    /// Those that decide, in the order in which they do.
    order: Vec<Member>,
    /// For each member, in this instant.
    uses: Vec<u32>,
    raised: Vec<Event>,
    tally: Tally,
    /// In real time: when everyone decides next, unless an event comes first.
    next_decision: Time,
    rounds: u32,
    /// Events and decisions so far, as a measure of work that every machine agrees on.
    pub(crate) steps: u64,
    pub(crate) is_over: bool,
}

/// Who is left.
#[derive(Clone, Copy, PartialEq)]
enum Living {
    Nobody,
    OneTeam(usize),
    SeveralTeams,
}

impl<'f> Run<'f> {
    /// Spawns everyone. What that raises is taken in with the first step.
    pub(crate) fn new(fight: &'f Fight, number: u32) -> Self {
        let seed = seeds::of_run(fight.seed, number);
        let (mut world, mut raised) = (World::new(&fight.rules, seed), Vec::new());
        let mut members = Vec::new();
        for (entrant, Entrant { name, spawn, count, .. }) in fight.sides.entrants.iter().enumerate()
        {
            let mut spawn = spawn.clone();
            for copy in 0..*count {
                // By name, so that adding an actor changes nobody's rolls.
                spawn.seed = Some(mix(name.as_id().stable_hash(), copy.into()));
                // Building the fight has checked all that spawning does.
                if let Ok(id) = world.spawn(&spawn, &mut raised) {
                    members.push(Member { id, entrant, position: members.len() });
                }
            }
        }
        let mut run = Self {
            fight,
            number,
            bout: Bout::since(Time::ZERO).until(fight.time).with_seed(seed),
            world,
            order: members.clone(),
            uses: vec![0; members.len()],
            raised,
            tally: Tally::new(fight, members.len()),
            next_decision: Time::ZERO,
            rounds: 0,
            steps: members.len() as u64,
            members,
            is_over: false,
        };
        match &fight.pace {
            Pace::RealTime { .. } => {
                run.order.retain(|it| !fight.sides.entrants[it.entrant].plan.is_empty());
            }
            Pace::Turns { initiative } => run.roll_initiative(initiative.as_deref()),
        }
        run
    }

    /// Plays one instant, or with turns one round.
    pub(crate) fn step(&mut self, observer: &mut impl Observer) -> Result<(), RunError> {
        let played = match self.fight.pace {
            Pace::RealTime { think } => self.play_instant(think, observer),
            Pace::Turns { .. } => self.play_round(observer),
        };
        played.map_err(|fault| {
            self.is_over = true;
            RunError { run: self.number, at: self.world.now(), fault }
        })
    }

    pub(crate) fn play_out(mut self) -> Result<Outcome, RunError> {
        while !self.is_over {
            self.step(&mut ())?;
        }
        Ok(self.outcome())
    }

    pub(crate) fn actors(&self) -> impl Iterator<Item = (Member, &Actor)> {
        self.members.iter().filter_map(|member| Some((*member, self.world.get(member.id)?)))
    }

    pub(crate) fn entrant(&self, member: Member) -> &'f Entrant {
        &self.fight.sides.entrants[member.entrant]
    }

    /// Uses the first row that finds someone, and says whether there was one.
    fn use_one(
        &mut self,
        member: Member,
        waiting: &mut Waiting,
        observer: &mut impl Observer,
    ) -> Result<bool, RunFault> {
        let entrant = self.entrant(member);
        let actor = self.world.actor(member.id)?;
        let decider = Decider::new(actor, &self.world, self.bout);
        let choice = decider.choose(&entrant.plan, waiting);
        // Looking through a crowd takes longer.
        let steps = 1 + decider.looks.get() / LOOKS_IN_A_STEP;
        observer.decides(member, &decider, choice);
        self.take_steps(steps)?;
        let Some(Choice { ability, target, row }) = choice else { return Ok(false) };

        self.world.act(member.id, &mut self.raised).activate_on(ability, target)?;
        self.tally.note_row(member, row);
        self.take_events(observer)?;
        self.uses[member.position] += 1;
        if self.uses[member.position] >= MAX_USES {
            return Err(RunFault::Loop {
                actor: entrant.name.clone(),
                row,
                ability: ability.clone(),
            });
        }
        Ok(true)
    }

    fn take_events(&mut self, observer: &mut impl Observer) -> Result<(), RunFault> {
        let mut runaway = None;
        for event in &self.raised {
            observer.event(event);
            if let EventKind::Runaway { carrier, .. } = &event.kind
                && let Some(member) = find(&self.members, event.actor)
            {
                let actor = self.entrant(member).name.clone();
                runaway = Some(RunFault::Runaway { actor, carrier: carrier.clone() });
            }
        }
        self.tally.count(&self.raised, &self.members);
        self.take_steps(self.raised.len())?;
        self.raised.clear();
        runaway.map_or(Ok(()), Err)
    }

    fn take_steps(&mut self, steps: usize) -> Result<(), RunFault> {
        self.steps += steps as u64;
        if self.steps > self.fight.max_steps {
            return Err(RunFault::Endless { steps: self.fight.max_steps });
        }
        Ok(())
    }

    fn living(&self) -> Living {
        let mut living = Living::Nobody;
        for (member, actor) in self.actors() {
            let team = Living::OneTeam(self.entrant(member).team);
            if living != team && actor.is_living() {
                if living != Living::Nobody {
                    return Living::SeveralTeams;
                }
                living = team;
            }
        }
        living
    }

    /// With one team from the start, there is nobody to beat.
    pub(crate) fn is_decided(&self) -> bool {
        self.fight.teams().len() > 1 && self.living() != Living::SeveralTeams
    }
}

/// No event tells of an actor that regenerates back to life.
pub(crate) fn is_rising(actor: &Actor) -> bool {
    !actor.is_living() && actor.resource(HEALTH).is_some_and(|health| health.regen > 0.0)
}

pub(crate) fn find(members: &[Member], id: ActorId) -> Option<Member> {
    let position = members.binary_search_by_key(&id, |member| member.id).ok()?;
    Some(members[position])
}
