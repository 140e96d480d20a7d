//! Random actions on several actors, with the checks that hold after each.

use std::sync::Arc;

use proptest::prelude::*;
use zoa_world::conditions::Application;
use zoa_world::loot::{LootContext, LootResult};
use zoa_world::stats::{Contribution, Layer, StatModifierSource, StatSheet};
use zoa_world::{Actor, ActorId, Command, Event, Refusal, Rules, Spawn, Time, World};

use crate::content::{ABILITIES, CONDITIONS, STATS};
use crate::moves::{ACTORS, Move};

pub(crate) const SEED: u64 = 5;

pub(crate) fn fighter() -> Spawn {
    ABILITIES[..3].iter().copied().fold(Spawn::unit("u"), Spawn::with_ability)
}

/// What a game does to let one frame pass.
pub(crate) type Frame = fn(&mut World, Time, &mut Vec<Event>);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) events: Vec<Event>,
    pub(crate) loot: Vec<LootResult<Arc<str>>>,
}

impl Game {
    pub(crate) fn new(rules: &Rules) -> Result<Self, Refusal> {
        let (mut world, mut events) = (World::new(rules, SEED), Vec::new());
        for _ in ACTORS {
            world.spawn(&fighter(), &mut events)?;
        }
        Ok(Self { world, events, loot: Vec::new() })
    }

    /// Time passes in frames of at most `length`.
    pub(crate) fn play(
        mut self,
        moves: &[(ActorId, Move)],
        length: Time,
        frame: Frame,
    ) -> Result<Self, TestCaseError> {
        for (id, step) in moves {
            match step {
                Move::Call(command) => self.call(*id, command)?,
                Move::Together(commands) => self.together(*id, commands)?,
                Move::Deliver => {
                    if let Some(hit) = self.events.iter().rev().find_map(Event::hit) {
                        self.call(*id, &Command::Receive(Box::new(hit.clone())))?;
                    }
                }
                Move::Loot(from) => {
                    self.loot.push(self.world.roll_loot(*from, *id, &LootContext::new())?);
                }
                Move::SpawnBystander => {
                    let condition = Application::new(CONDITIONS[0]).with_source(*id);
                    self.world.spawn(&Spawn::new().with_condition(condition), &mut self.events)?;
                }
                Move::DespawnBystander => {
                    let first = self.world.actors().map(Actor::id).find(|id| !ACTORS.contains(id));
                    if let Some(bystander) = first {
                        self.world.despawn(bystander)?;
                    }
                }
                Move::Wait(span) => self.wait(*span, length, frame)?,
            }
            prop_assert!(
                self.world.next_due().is_none_or(|due| due > self.world.now()),
                "the instant is not settled"
            );
            self.world.actors().try_for_each(totals_come_from_their_sources)?;
        }
        Ok(self)
    }

    fn wait(&mut self, span: Time, length: Time, frame: Frame) -> Result<(), TestCaseError> {
        let end = self.world.now() + span;
        while self.world.now() < end {
            let due = self.world.next_due().unwrap_or(Time::FOREVER);
            let raised = self.events.len();
            let span = length.min(end - self.world.now());
            frame(&mut self.world, span, &mut self.events);
            prop_assert!(
                self.events[raised..].iter().all(|it| it.at >= due),
                "an event came before it was due"
            );
        }
        Ok(())
    }

    /// Every call agrees with its dry run, and one that is refused changes nothing.
    fn call(&mut self, id: ActorId, command: &Command) -> Result<(), TestCaseError> {
        let before = (self.world.clone(), self.events.len());
        let dry = self.world.actor(id)?.check(command, &self.world);
        let real = self.world.act(id, &mut self.events).perform(command);
        // The one refusal that changes something, and that a dry run does not test.
        let raised = &self.events[before.1..];
        if real.is_err() && raised.iter().any(|event| event.kind.name() == "prevented") {
            prop_assert!(dry.is_ok() && real.is_err_and(|why| why.reason() == "immune"));
            return Ok(());
        }
        prop_assert!(
            real.is_ok() || before == (self.world.clone(), self.events.len()),
            "a refusal changed something"
        );
        // As text, since a NaN differs from itself.
        prop_assert_eq!(format!("{dry:?}"), format!("{:?}", real.map(drop)));
        Ok(())
    }

    /// The calls of a batch agree with their dry runs too, in mid-action.
    fn together(&mut self, id: ActorId, commands: &[Command]) -> Result<(), TestCaseError> {
        // No other actor changes before the batch is over.
        let others = self.world.clone();
        let (mut verdicts, raised) = (Vec::new(), self.events.len());
        self.world.act(id, &mut self.events).together(|actor| {
            for command in commands {
                let dry = actor.actor()?.check(command, &others);
                verdicts.push((dry, actor.perform(command).map(drop)));
            }
            Ok(())
        })?;
        let is_prevented = self.events[raised..].iter().any(|it| it.kind.name() == "prevented");
        for (dry, real) in verdicts {
            if is_prevented && real.as_ref().is_err_and(|why| why.reason() == "immune") {
                continue;
            }
            prop_assert_eq!(format!("{dry:?}"), format!("{real:?}"));
        }
        Ok(())
    }
}

/// Builds the stats again from nothing but what the actor holds now, and compares them bit for bit.
fn totals_come_from_their_sources(actor: &Actor) -> Result<(), TestCaseError> {
    let fresh = match actor.rules().mechanics().is_empty() {
        true => stats_from_lenders(actor)?,
        // A save holds no formula's result, so loading works each out anew.
        false => Actor::load(actor.rules(), &actor.save(), &mut Vec::new()).0.stats().clone(),
    };
    for stat in STATS {
        let value = actor.stat(stat).filter(|value| value.is_finite()).map(f64::to_bits);
        prop_assert!(value.is_some());
        prop_assert_eq!(value, fresh.value(stat).map(f64::to_bits), "{}", stat);
        prop_assert_eq!(
            value,
            actor.explain(stat).and_then(|why| Some(why.lines.last()?.value.to_bits()))
        );
    }
    prop_assert!(actor.stats().resources().all(|(_, pool)| (0.0..=pool.max).contains(&pool.value)));
    Ok(())
}

fn stats_from_lenders(actor: &Actor) -> Result<StatSheet, TestCaseError> {
    let mut fresh = StatSheet::from_schema(actor.rules().stats());
    let save = actor.stats().save();
    save.presets().iter().try_for_each(|(stat, base)| fresh.preset_base(stat, *base))?;
    fresh.load(&save);
    let lenders: [(_, &dyn StatModifierSource); 2] =
        [(Layer::Permanent, actor.progression()), (Layer::Conditions, actor.conditions())];
    for (layer, lender) in lenders {
        let mut lent = Vec::new();
        lender.stat_modifiers(&mut lent);
        for (serial, it) in (0..).zip(lent) {
            let (modifiers, scale, count) = (std::slice::from_ref(it.modifier), it.scale, it.count);
            fresh.contribute(Contribution {
                layer,
                serial,
                modifiers,
                scale,
                count,
                ends: Time::FOREVER,
            });
        }
    }
    Ok(fresh)
}
