//! Random things for a game to do.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use zoa_world::abilities::{AbilityId, CancelCause};
use zoa_world::conditions::{Application, ConditionName};
use zoa_world::progression::Cascade;
use zoa_world::stats::{Bounds, Source};
use zoa_world::{ActorId, Command, Damage, Hit, Time};

use crate::content::{ABILITIES, CONDITIONS, NODES, STATS, modifier};
use crate::items;
use crate::mechanics::SIGNALS;

pub(crate) const ACTORS: [ActorId; 3] = [ActorId(0), ActorId(1), ActorId(2)];
pub(crate) const SOURCES: [&str; 2] = ["game", "ring"];

#[derive(Debug, Clone)]
pub(crate) enum Move {
    Call(Command),
    Together(Vec<Command>),
    /// Lands the newest hit that was handed to the game.
    Deliver,
    Loot(ActorId),
    SpawnBystander,
    DespawnBystander,
    Wait(Time),
}

/// `number` makes every amount in them.
pub(crate) fn moves<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> impl Strategy<Value = Vec<(ActorId, Move)>> {
    let wait = select(&[250, 500, 1000, 333, 2500]).prop_map(Time::from_millis);
    let one = prop_oneof![
        32 => command(number).prop_map(Move::Call),
        4 => prop::collection::vec(command(number), 0..5).prop_map(Move::Together),
        1 => Just(Move::Deliver),
        1 => select(&ACTORS).prop_map(Move::Loot),
        1 => select(vec![Move::SpawnBystander, Move::DespawnBystander]),
        9 => wait.prop_map(Move::Wait),
    ];
    prop::collection::vec((select(&ACTORS), one), 10..60)
}

pub(crate) fn command<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> BoxedStrategy<Command> {
    prop_oneof![
        14 => on_abilities(number),
        16 => on_conditions_and_stats(number),
        5 => on_progression(number),
        4 => on_orders_and_teams(number),
        5 => items::command(),
    ]
    .boxed()
}

fn on_abilities<N: Strategy<Value = f64> + 'static>(number: fn() -> N) -> BoxedStrategy<Command> {
    let ability = || select(&ABILITIES).prop_map(AbilityId::new);
    let cause = || select(&[CancelCause::Player, CancelCause::Move]);
    prop_oneof![
        16 => (ability(), weighted(0.9, select(&ACTORS))).prop_map(|(ability, target)| Command::Activate { ability, target }),
        2 => ability().prop_map(Command::Release),
        2 => (ability(), cause()).prop_map(|(ability, cause)| Command::Cancel { ability, cause }),
        1 => cause().prop_map(Command::Interrupt),
        2 => (ability(), source(), weighted(0.7, 1..3u32)).prop_map(|(ability, source, rank)| Command::Grant { ability, source, rank }),
        2 => (ability(), source()).prop_map(|(ability, source)| Command::Revoke { ability, source }),
        2 => (ability(), number()).prop_map(|(ability, by)| Command::ReduceCooldown { ability, by: Time::saturating_from_secs(by) }),
        1 => ability().prop_map(Command::ResetCooldown),
    ]
    .boxed()
}

fn on_conditions_and_stats<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> BoxedStrategy<Command> {
    let name = || select(&CONDITIONS).prop_map(ConditionName::new);
    let timed = (modifier(number()), source(), weighted(0.6, select(&[0.0, 0.5, 1.0])));
    let timed = timed.prop_map(|(modifier, source, seconds)| {
        let mut modifier = modifier.with_source(source);
        modifier.seconds = seconds;
        modifier
    });
    let bound = || weighted(0.6, number().prop_map(|it| it * 40.0));
    let bounds = (bound(), bound()).prop_map(|(min, max)| Bounds { min, max });
    prop_oneof![
        10 => application(number()).prop_map(Command::Apply),
        2 => name().prop_map(|name| Command::Dispel { name, limit: Some(1) }),
        1 => name().prop_map(|name| Command::RemoveStacks { name, stacks: 1 }),
        4 => timed.prop_map(Command::AddModifier),
        2 => source().prop_map(Command::RemoveSource),
        2 => (select(&STATS), bounds).prop_map(|(stat, bounds)| Command::SetBounds { stat: stat.into(), bounds }),
        2 => number().prop_map(|it| Command::Spend { resource: "mana".into(), amount: it * 25.0 }),
        1 => number().prop_map(|it| Command::Restore { resource: "health".into(), amount: it * 40.0 }),
        4 => number().prop_map(|it| Command::Damage(Damage::new(it * 40.0))),
        4 => hit(number).prop_map(|hit| Command::Receive(Box::new(hit))),
    ]
    .boxed()
}

fn on_progression<N: Strategy<Value = f64> + 'static>(number: fn() -> N) -> BoxedStrategy<Command> {
    let cascade = || select(&[Cascade::Yes, Cascade::No]);
    prop_oneof![
        6 => number().prop_map(|it| Command::GainXp { track: "t".into(), amount: it * 40.0 }),
        1 => (0..90u64).prop_map(|total| Command::SetXp { track: "t".into(), total }),
        1 => (-2..3i64).prop_map(|amount| Command::GivePoints { currency: "p".into(), amount }),
        6 => select(&NODES).prop_map(|node| Command::Buy(node.into())),
        2 => (select(&NODES), cascade()).prop_map(|(node, cascade)| Command::Refund { node: node.into(), cascade }),
        1 => cascade().prop_map(|cascade| Command::Respec { tree: "tree".into(), cascade }),
    ]
    .boxed()
}

fn on_orders_and_teams<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> BoxedStrategy<Command> {
    let ability = || select(&ABILITIES).prop_map(AbilityId::new);
    let target = || weighted(0.9, select(&ACTORS));
    let within = select(&[0, 400, 2000]).prop_map(Time::from_millis);
    prop_oneof![
        3 => (ability(), target(), within).prop_map(|(ability, target, within)| Command::Queue { ability, target, within }),
        2 => (ability(), target()).prop_map(|(ability, target)| Command::Repeat { ability, target }),
        2 => ability().prop_map(Command::Stop),
        3 => (select(&SIGNALS), number()).prop_map(|(name, value)| Command::Signal { name: name.into(), value }),
        2 => weighted(0.8, Just("red".into())).prop_map(Command::SetTeam),
    ]
    .boxed()
}

fn source() -> impl Strategy<Value = Source> {
    select(&SOURCES).prop_map(Source::from)
}

fn application(magnitude: impl Strategy<Value = f64>) -> impl Strategy<Value = Application> {
    (select(&CONDITIONS), source(), 1..4u32, magnitude).prop_map(
        |(id, source, stacks, magnitude)| {
            Application::new(id).with_source(source).with_stacks(stacks).with_magnitude(magnitude)
        },
    )
}

/// One that a game has edited, with any of its three parts.
pub(crate) fn hit<N: Strategy<Value = f64> + 'static>(
    number: fn() -> N,
) -> impl Strategy<Value = Hit> {
    let blank = json!({
        "attacker": 1, "ability": "a0", "delivery": "manual", "restore": [], "conditions": [],
    });
    let blank: Hit = serde_json::from_value(blank).expect("these are the keys of a hit");
    let conditions = prop::collection::vec(application(number()), 0..3);
    (weighted(0.7, number()), weighted(0.5, number()), conditions).prop_map(
        move |(damage, mana, conditions)| {
            let mut hit = blank.clone();
            hit.damage = damage.map(|it| Damage::new(it * 60.0).of_type("cut").by(hit.attacker));
            hit.restore.extend(mana.map(|it| ("mana".into(), it * 30.0)));
            hit.conditions = conditions;
            hit
        },
    )
}
