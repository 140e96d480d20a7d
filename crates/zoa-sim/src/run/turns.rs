//! A fight in rounds: everyone's turn, and then one second.

use zoa_world::stats::amount::equal;
use zoa_world::{ActorFormula, Asking, SignalId, Time};

use super::{Member, Observer, Run, RunFault};
use crate::plan::Waiting;
use crate::seeds::{mix, shuffle};

const TURN_START: SignalId = SignalId::from_static("turn_start");
const TURN_END: SignalId = SignalId::from_static("turn_end");
const ROUND: Time = Time::from_secs(1);

impl Run<'_> {
    /// The highest goes first, and ties go by chance.
    pub(super) fn roll_initiative(&mut self, initiative: Option<&ActorFormula>) {
        let seed = self.bout.seed;
        let mut rolled = Vec::new();
        for (member, owner) in self.actors() {
            let asking = Asking { owner, target: None, others: &self.world, own: &[], seed: !seed };
            rolled.push((initiative.map_or(0.0, |formula| formula.evaluate(asking)), member));
        }
        rolled.sort_by(|(first, _), (second, _)| second.total_cmp(first));
        for (tied, number) in rolled.chunk_by_mut(|a, b| equal(a.0, b.0)).zip(0..) {
            shuffle(tied, mix(seed, number));
        }
        self.order = rolled.into_iter().map(|(_, member)| member).collect();
    }

    pub(super) fn play_round(&mut self, observer: &mut impl Observer) -> Result<(), RunFault> {
        self.take_events(observer)?;
        let begins = self.world.now();
        if begins >= self.fight.time || self.is_decided() {
            self.is_over = true;
            return Ok(());
        }
        self.rounds += 1;
        self.take_steps(1)?;
        observer.round_begins(self.rounds, begins);

        self.uses.fill(0);
        for position in 0..self.order.len() {
            self.play_turn(self.order[position], observer)?;
        }
        // What is in force now counts for the whole round.
        self.tally.follow_conditions(&self.world, &self.members, begins);
        observer.instant_ends(self);

        while !self.is_decided() && self.world.now() < begins + ROUND {
            self.world.advance_until_event(begins + ROUND - self.world.now(), &mut self.raised);
            self.take_events(observer)?;
            observer.instant_ends(self);
        }
        Ok(())
    }

    fn play_turn(&mut self, member: Member, observer: &mut impl Observer) -> Result<(), RunFault> {
        self.signal(member, TURN_START, observer)?;
        while !self.is_decided() && self.use_one(member, &mut Waiting::default(), observer)? {}
        self.signal(member, TURN_END, observer)
    }

    /// The dead get none, and nobody does once the fight is decided.
    fn signal(
        &mut self,
        member: Member,
        signal: SignalId,
        observer: &mut impl Observer,
    ) -> Result<(), RunFault> {
        if self.is_decided() || !self.world.actor(member.id)?.is_living() {
            return Ok(());
        }
        self.world.act(member.id, &mut self.raised).signal(signal, 0.0)?;
        self.take_events(observer)
    }
}
