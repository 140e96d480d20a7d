//! Random actions on several actors, with the checks that hold after each.

use std::sync::Arc;

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use zoa_world::abilities::CancelCause;
use zoa_world::conditions::Application;
use zoa_world::loot::{LootContext, LootResult};
use zoa_world::progression::Cascade;
use zoa_world::stats::{Contribution, Layer, StatModifier, StatModifierSource, StatSheet};
use zoa_world::{Actor, ActorId, Event, Refusal, Rules, Spawn, Time, World};

use crate::content::{ABILITIES, CONDITIONS, NODES, STATS, modifier};

pub(crate) const ACTORS: [ActorId; 3] = [ActorId(0), ActorId(1), ActorId(2)];
pub(crate) const SOURCES: [&str; 2] = ["game", "ring"];

#[derive(Debug, Clone)]
pub(crate) enum Move {
    Use(&'static str, ActorId),
    Release(&'static str),
    Cancel(&'static str, CancelCause),
    Grant(&'static str, &'static str, u32),
    Revoke(&'static str, &'static str),
    Reduce(&'static str, f64),
    Apply(Application),
    Dispel(&'static str),
    Modify(StatModifier),
    RemoveSource(&'static str),
    Spend(f64),
    Damage(f64),
    Xp(f64),
    Buy(&'static str),
    Refund(&'static str),
    Loot(ActorId),
    /// Spawns a bystander, or despawns the first.
    ComeOrGo(bool),
    Wait(Time),
}

pub(crate) fn moves<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> impl Strategy<Value = Vec<(ActorId, Move)>> {
    let (ability, source) = (|| select(&ABILITIES), || select(&SOURCES));
    let application = (select(&CONDITIONS), source(), 1..4u32, number()).prop_map(
        |(id, source, stacks, magnitude)| {
            Application::new(id).with_source(source).with_stacks(stacks).with_magnitude(magnitude)
        },
    );
    let timed = (modifier(number()), source(), weighted(0.6, select(&[0.0, 0.5, 1.0])));
    let one = prop_oneof![
        8 => (ability(), select(&ACTORS)).prop_map(|(id, target)| Move::Use(id, target)),
        1 => ability().prop_map(Move::Release),
        1 => (ability(), select(&[CancelCause::Player, CancelCause::Move])).prop_map(|(id, cause)| Move::Cancel(id, cause)),
        1 => (ability(), source(), 1..3u32).prop_map(|(id, source, rank)| Move::Grant(id, source, rank)),
        1 => (ability(), source()).prop_map(|(id, source)| Move::Revoke(id, source)),
        1 => (ability(), number()).prop_map(|(id, by)| Move::Reduce(id, by)),
        5 => application.prop_map(Move::Apply),
        1 => select(&CONDITIONS).prop_map(Move::Dispel),
        2 => timed.prop_map(|(it, source, seconds)| Move::Modify(seconds.into_iter().fold(it.with_source(source), StatModifier::lasting))),
        1 => source().prop_map(Move::RemoveSource),
        1 => number().prop_map(|it| Move::Spend(it * 25.0)),
        2 => number().prop_map(|it| Move::Damage(it * 40.0)),
        2 => number().prop_map(|it| Move::Xp(it * 40.0)),
        2 => select(&NODES).prop_map(Move::Buy),
        1 => select(&NODES).prop_map(Move::Refund),
        1 => select(&ACTORS).prop_map(Move::Loot),
        1 => any::<bool>().prop_map(Move::ComeOrGo),
        8 => select(&[250, 500, 1000, 333, 2500]).prop_map(|millis| Move::Wait(Time::from_millis(millis))),
    ];
    prop::collection::vec((select(&ACTORS), one), 10..60)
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
        let (mut world, mut events) = (World::new(rules, 5), Vec::new());
        let spawn = ABILITIES[..3].iter().copied().fold(Spawn::unit("u"), Spawn::with_ability);
        ACTORS.iter().try_for_each(|_| world.spawn(&spawn, &mut events).map(drop))?;
        Ok(Self { world, events, loot: Vec::new() })
    }

    pub(crate) fn play(
        mut self,
        moves: &[(ActorId, Move)],
        length: Time,
        frame: Frame,
    ) -> Result<Self, TestCaseError> {
        for (id, step) in moves {
            if let Move::Wait(span) = step {
                let end = self.world.now() + *span;
                while self.world.now() < end {
                    let (due, raised) =
                        (self.world.next_due().unwrap_or(Time::FOREVER), self.events.len());
                    let span = length.min(end - self.world.now());
                    frame(&mut self.world, span, &mut self.events);
                    prop_assert!(
                        self.events[raised..].iter().all(|it| it.at >= due),
                        "an event came before it was due"
                    );
                }
            } else {
                let before = (self.world.clone(), self.events.len());
                let dry =
                    self.dry_run(*id, step).map(|verdict| verdict.map_err(|why| why.to_string()));
                let real = self.call(*id, step.clone()).map_err(|why| why.to_string());
                prop_assert!(
                    real.is_ok() || before == (self.world.clone(), self.events.len()),
                    "a refusal changed something"
                );
                prop_assert_eq!(dry.as_ref().unwrap_or(&real), &real);
            }
            prop_assert!(
                self.world.next_due().is_none_or(|due| due > self.world.now()),
                "the instant is not settled"
            );
            self.world.actors().try_for_each(totals_come_from_their_sources)?;
        }
        Ok(self)
    }

    fn dry_run(&self, id: ActorId, step: &Move) -> Option<Result<(), Refusal>> {
        let actor = self.world.actor(id).ok()?;
        Some(match step {
            Move::Use(ability, target) => {
                actor.check_activate_on(ability, self.world.actor(*target).ok()?)
            }
            Move::Release(ability) => actor.check_release(ability),
            Move::Cancel(ability, cause) => actor.check_cancel(ability, *cause),
            Move::Revoke(ability, source) => actor.check_revoke(ability, *source),
            Move::Apply(application) => actor.check_apply(application.clone()),
            Move::Modify(modifier) => actor.check_add_modifier(modifier),
            Move::Spend(amount) => actor.check_spend("mana", *amount),
            Move::Damage(amount) => actor.check_damage(&(*amount).into()),
            _ => return None,
        })
    }

    fn call(&mut self, id: ActorId, step: Move) -> Result<(), Refusal> {
        let mut actor = self.world.act(id, &mut self.events);
        match step {
            Move::Use(ability, target) => actor.activate_on(ability, target),
            Move::Release(ability) => actor.release(ability),
            Move::Cancel(ability, cause) => actor.cancel(ability, cause),
            Move::Grant(ability, source, rank) => actor.grant_rank(ability, source, rank),
            Move::Revoke(ability, source) => actor.revoke(ability, source),
            Move::Reduce(ability, by) => {
                actor.reduce_cooldown(ability, Time::saturating_from_secs(by))
            }
            Move::Apply(application) => actor.apply(application),
            Move::Dispel(name) => actor.dispel(name, Some(1)).map(drop),
            Move::Modify(modifier) => actor.add_modifier(modifier).map(drop),
            Move::RemoveSource(source) => actor.remove_source(source),
            Move::Spend(amount) => actor.spend("mana", amount),
            Move::Damage(amount) => actor.damage(amount).map(drop),
            Move::Xp(amount) => actor.gain_xp("t", amount),
            Move::Buy(node) => actor.buy(node),
            Move::Refund(node) => actor.refund(node, Cascade::Yes).map(drop),
            Move::Loot(from) => {
                self.world.roll_loot(from, id, &LootContext::new()).map(|won| self.loot.push(won))
            }
            Move::ComeOrGo(true) => self
                .world
                .spawn(
                    &Spawn::new().with_condition(Application::new(CONDITIONS[0]).with_source(id)),
                    &mut self.events,
                )
                .map(drop),
            Move::ComeOrGo(false) => {
                let bystander = self.world.actors().map(Actor::id).find(|id| !ACTORS.contains(id));
                bystander.map_or(Ok(()), |id| self.world.despawn(id).map(drop))
            }
            Move::Wait(_) => Ok(()),
        }
    }
}

/// Builds the stats again from nothing but what the actor holds now, and compares them bit for bit.
fn totals_come_from_their_sources(actor: &Actor) -> Result<(), TestCaseError> {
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
