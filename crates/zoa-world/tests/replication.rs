//! What a delta holds, and what a replica does with it.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use zoa_world::abilities::AbilityPhase;
use zoa_world::loot::LootContext;
use zoa_world::stats::{Resource, StatModifier};
use zoa_world::{Ack, Actor, ActorId, Delta, DeltaRefusal, Feed, Replica, RulesBuilder, Time};

fn content() -> RulesBuilder {
    let mana = Resource::new(4321.0).with_start(0.0).with_regen(2.5);
    rules().stat("speed", 6.0).resource("mana", mana).ability(ability("dash").with_cooldown(5.0))
}

struct Link {
    fight: Fight,
    feed: Feed,
    replica: Replica,
}

impl Link {
    /// Its client already has both actors.
    fn new() -> Outcome<Self> {
        let mut link = Self {
            fight: Fight::new(content())?,
            feed: Feed::new(1),
            replica: Replica::new(&content().build()?),
        };
        link.send(&[HERO, FOE])?;
        Ok(link)
    }

    fn send(&mut self, in_sight: &[ActorId]) -> Outcome<Delta> {
        let delta = self.feed.delta(&self.fight.world, in_sight.iter().copied());
        self.feed.acknowledge(self.replica.apply(&delta)?);
        Ok(delta)
    }
}

fn news(delta: &Delta) -> (Vec<ActorId>, Vec<ActorId>) {
    (delta.changed().collect(), delta.gone().collect())
}

#[test]
fn a_world_in_which_nothing_happens_makes_an_empty_delta() -> Outcome {
    let mut link = Link::new()?;
    link.fight.act(HERO).activate("dash")?;
    assert_eq!(news(&link.send(&[HERO, FOE])?), (vec![HERO], vec![]));

    link.fight.wait(4);
    assert!(link.fight.act(HERO).activate("dash").is_err());
    link.fight.world.roll_loot(FOE, HERO, &LootContext::new())?;
    let delta = link.send(&[HERO, FOE])?;
    assert!(delta.is_empty() && delta.to_bytes().len() < 48);
    assert_eq!(link.replica.actor(HERO)?.resource("mana").map(|it| it.value), Some(10.0));
    Ok(())
}

#[test]
fn a_delta_holds_no_resolved_value_and_no_generator() -> Outcome {
    let mut link = Link::new()?;
    link.fight.act(HERO).add_modifier(StatModifier::flat("speed", 70.5))?;
    let (json, save) = (link.send(&[HERO])?.to_json(), link.fight.world.save().to_json());
    let mentions = |text: &str| ["70.5", "76.5", "4321", "rng"].map(|word| text.contains(word));
    assert_eq!(
        (mentions(&json), mentions(&save)),
        ([true, false, false, false], [true, false, true, true])
    );
    Ok(())
}

#[test]
fn an_actor_goes_when_it_is_despawned_or_out_of_sight_and_comes_back_whole() -> Outcome {
    let mut link = Link::new()?;
    assert_eq!(news(&link.send(&[HERO])?), (vec![], vec![FOE]));
    link.fight.world.despawn(HERO)?;
    assert_eq!(news(&link.send(&[HERO, FOE])?), (vec![FOE], vec![HERO]));
    assert_eq!(link.replica.actors().map(Actor::id).collect::<Vec<_>>(), [FOE]);
    Ok(())
}

#[test]
fn a_replica_ends_no_modifier_or_phase_until_a_delta_does() -> Outcome {
    let mut link = Link::new()?;
    link.fight.act(HERO).add_modifier(StatModifier::flat("speed", 1.0).lasting(5.0))?;
    link.fight.act(HERO).activate("dash")?;
    link.send(&[HERO])?;
    let look = |link: &Link| {
        let hero = link.replica.actor(HERO).ok()?;
        Some((
            hero.stat("speed")?,
            hero.ability("dash")?.phase(),
            hero.ability("dash")?.time_left().as_secs(),
        ))
    };
    link.replica.advance(Time::from_secs(2));
    assert_eq!(look(&link), Some((7.0, AbilityPhase::Cooldown, 3.0)));
    link.replica.advance(Time::from_secs(60));
    assert_eq!(look(&link), Some((7.0, AbilityPhase::Cooldown, 0.0)));

    let seen = link.replica.actor(HERO)?.stats().revision();
    link.fight.wait(5);
    link.send(&[HERO])?;
    assert_eq!(look(&link), Some((6.0, AbilityPhase::Idle, 0.0)));
    assert_eq!(
        link.replica.actor(HERO)?.stats().changed_since(seen).collect::<Vec<_>>(),
        [&zoa_world::stats::StatId::new("speed")]
    );
    Ok(())
}

#[test]
fn a_replica_refuses_other_rules_and_takes_up_again_after_the_same_reload() -> Outcome {
    let (mut link, patched) = (Link::new()?, content().stat("luck", 1.0).build()?);
    link.fight.world.reload(&patched, &mut link.fight.events);
    let refusal = link.replica.apply(&link.feed.delta(&link.fight.world, [HERO]));
    assert!(matches!(refusal, Err(DeltaRefusal::OtherRules { .. })));
    assert_eq!(link.replica.actors().count(), 2);

    link.feed.acknowledge(Ack { session: 1, number: 1 });
    link.replica.reload(&patched);
    link.send(&[HERO])?;
    assert_eq!(link.replica.actor(HERO)?.stat("luck"), Some(1.0));
    Ok(())
}

#[test]
fn a_new_replica_on_an_old_feed_is_told_so_and_a_false_acknowledgement_is_passed_over() -> Outcome {
    let mut link = Link::new()?;
    link.feed.acknowledge(Ack { session: 1, number: u64::MAX });
    let delta = link.feed.delta(&link.fight.world, [HERO]);
    let refusal = Replica::new(link.replica.rules()).apply(&delta);
    assert_eq!(refusal, Err(DeltaRefusal::OtherReplica { needs: 1, has: 0 }));
    Ok(())
}

#[test]
fn late_packets_of_an_earlier_connection_do_not_disturb_the_next() -> Outcome {
    let mut link = Link::new()?;
    let late = link.send(&[HERO, FOE])?;
    link.feed = Feed::new(2);
    link.fight.act(HERO).damage(1.0)?;
    let [_lost, _also_lost] = [(); 2].map(|()| link.feed.delta(&link.fight.world, [HERO]));
    link.feed.acknowledge(link.replica.apply(&late)?);

    link.send(&[HERO])?;
    let ack = link.replica.apply(&late)?;
    assert_eq!(Ack::from_bytes(ack.to_bytes()), Ack { session: 2, number: 3 });
    assert!(link.replica.actors().map(Actor::dump).eq([link.fight.world.actor(HERO)?.dump()]));
    Ok(())
}
