//! A replica ends with the server's values, however bad the network is.

use proptest::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use zoa_world::stats::Explanation;
use zoa_world::{Actor, ActorId, Delta, Dump, Feed, Replica, Time, World};

use crate::content::{STATS, rules};
use crate::moves::moves;
use crate::play::Game;
use crate::{ADVANCE, seeded};

/// Of all that is sent, 30% is lost, 30% is repeated and 30% is held back.
struct Wire<T> {
    rng: Pcg32,
    late: Vec<T>,
}

impl<T: Clone> Wire<T> {
    fn new(seed: u64) -> Self {
        Self { rng: Pcg32::seed_from_u64(seed), late: Vec::new() }
    }

    fn carry(&mut self, packet: T) -> Vec<T> {
        let mut happens = || self.rng.next_u32() % 10 < 3;
        let mut arrived = Vec::new();
        let copies = if happens() { 0 } else { 1 + usize::from(happens()) };
        for copy in std::iter::repeat_n(packet, copies) {
            if happens() { self.late.push(copy) } else { arrived.push(copy) }
        }
        arrived.extend(self.late.extract_if(.., |_| happens()));
        arrived
    }
}

pub(crate) type View = Vec<(ActorId, Dump, Vec<Option<Explanation>>)>;

pub(crate) fn view<'a>(actors: impl Iterator<Item = &'a Actor>) -> View {
    let mut view: View =
        actors.map(|it| (it.id(), it.dump(), STATS.map(|stat| it.explain(stat)).into())).collect();
    view.sort_by_key(|(id, ..)| *id);
    view
}

pub(crate) fn in_sight(world: &World, bits: u32) -> impl Iterator<Item = &Actor> {
    world
        .actors()
        .enumerate()
        .filter(move |(index, _)| bits >> (index % 32) & 1 == 1)
        .map(|(_, actor)| actor)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..seeded() })]

    #[test]
    fn a_replica_has_the_values_of_the_newest_delta_whatever_is_lost_repeated_or_reordered(
        rules in rules(),
        moves in moves(|| -1.5..1.5),
        seed in any::<u64>(),
    ) {
        let rules = rules.build()?;
        let (mut game, mut feed, mut replica) = (Game::new(&rules)?, Feed::new(1), Replica::new(&rules));
        let (mut down, mut up, mut rng) = (Wire::new(seed), Wire::new(!seed), Pcg32::seed_from_u64(seed ^ 1));
        let (mut views, mut point) = (vec![View::new()], game.clone());
        // The quiet steps at the end give the last delta time to get through.
        for step in moves.chunks(1).chain([&[][..]; 30]) {
            game = game.play(step, Time::FOREVER, ADVANCE)?;
            match rng.next_u32() % 16 {
                _ if step.is_empty() => {}
                0 => point = game.clone(),
                1 => game = point.clone(),
                _ => {}
            }
            let sight = if step.is_empty() { u32::MAX } else { rng.next_u32() | rng.next_u32() | rng.next_u32() };
            views.push(view(in_sight(&game.world, sight)));
            for bytes in down.carry(feed.delta(&game.world, in_sight(&game.world, sight).map(Actor::id)).to_bytes()) {
                let ack = replica.apply(&Delta::from_bytes(bytes)?)?;
                prop_assert_eq!(&view(replica.actors()), &views[ack.number as usize]);
                up.carry(ack).into_iter().for_each(|ack| feed.acknowledge(ack));
            }
        }
        prop_assert_eq!(view(replica.actors()), view(game.world.actors()));
    }

    #[test]
    fn a_replica_that_runs_ahead_agrees_again_at_the_next_delta(rules in rules(), moves in moves(|| -1.5..1.5)) {
        let rules = rules.build()?;
        let (mut game, mut feed, mut replica) = (Game::new(&rules)?, Feed::new(1), Replica::new(&rules));
        for step in moves.chunks(1) {
            game = game.play(step, Time::FOREVER, ADVANCE)?;
            let delta = feed.delta(&game.world, game.world.actors().map(Actor::id));
            feed.acknowledge(replica.apply(&delta)?);
            prop_assert_eq!(view(replica.actors()), view(game.world.actors()));
            replica.advance(Time::from_secs(9));
            prop_assert!(replica.actors().zip(view(game.world.actors())).all(|(ahead, (_, then, _))| ahead.dump().stats == then.stats));
        }
    }
}
