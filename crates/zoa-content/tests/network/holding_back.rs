//! What an onlooker is not told.

use zoa_world::abilities::AbilityPhase;
use zoa_world::items::ItemContext;
use zoa_world::loot::rand_core::SeedableRng;
use zoa_world::{Actor, Detail, Feed};

use crate::duel::{Duel, FOE, HERO, RULES, short};
use crate::link::{Sent, Weather};

/// Both fighters wear a ring, have a talent, are casting, and have an ability on cooldown.
fn duel_holding_back(details: &[Detail]) -> Sent<Duel> {
    let mut duel = Duel::with(Feed::new(1).holding_back(details), Weather::default(), 1, 1)?;
    let rng = &mut rand_pcg::Pcg32::seed_from_u64(1);
    let ring = RULES.items().roll("band", &ItemContext::at_level(1), rng)?;
    for fighter in [HERO, FOE] {
        let mut fighter = duel.act(fighter);
        assert!(fighter.equip(&ring)?.is_empty());
        fighter.buy("brawn")?;
        for ability in ["rest", "dash", "ward", "draw"] {
            fighter.activate(ability)?;
        }
    }
    duel.wait(3)?;
    Ok(duel)
}

/// For each of [`Detail::ALL`], whether it shows.
fn shows(actor: &Actor) -> [bool; 4] {
    let is_cooling = actor.ability("rest").is_some_and(|it| it.phase() == AbilityPhase::Cooldown);
    let ring = actor.equipment().get("ring");
    [
        actor.ability("jab").is_some(),
        is_cooling || actor.ability("dash").is_some_and(|it| it.charges() < 2),
        actor.progression().rank("brawn") > 0,
        ring.is_some_and(|ring| ring.rolls().count() + ring.affixes().len() > 0),
    ]
}

#[test]
fn each_detail_is_held_back_of_a_seen_actor_alone_and_its_stats_stay_exact() -> Sent {
    for (position, detail) in Detail::ALL.iter().enumerate() {
        let duel = duel_holding_back(&[*detail])?;
        let foe = duel.link.client.actor(FOE)?;
        assert_eq!(shows(foe), [0, 1, 2, 3].map(|other| other != position), "{detail:?}");
        assert_eq!(shows(duel.shown()?), [true; 4]);

        assert!(foe.stats().stats().eq(duel.world.actor(FOE)?.stats().stats()));
        assert_eq!(foe.ability("draw").map(|it| it.phase()), Some(AbilityPhase::Casting));
        assert!(foe.has("warded") && foe.equipment().count("band") == 1);
    }
    Ok(())
}

#[test]
fn no_explanation_or_event_names_what_is_held_back() -> Sent {
    for (details, is_named) in [(&[][..], true), (Detail::ALL, false)] {
        let mut duel = duel_holding_back(details)?;
        let why = duel.link.client.actor(FOE)?.explain("power").ok_or("no stat")?.to_string();
        assert_eq!([why.contains("brawn"), why.contains("of_secrets")], [is_named; 2], "{why}");

        duel.wait(180)?;
        let heard: Vec<_> = duel.link.heard().filter(|it| it.actor == FOE).map(short).collect();
        for event in
            ["brawn bought", "rest cooldown_ready", "dash recharged", "of_secrets triggered"]
        {
            assert_eq!(heard.contains(&event.into()), is_named, "{event}");
        }
        assert!(heard.contains(&"rest fired".into()));
    }
    Ok(())
}

#[test]
fn a_change_to_what_is_held_back_sends_nothing() -> Sent {
    let mut duel = Duel::with(Feed::new(1).holding_back(Detail::ALL), Weather::default(), 1, 1)?;
    duel.act(FOE).activate_on("jab", FOE)?;
    duel.act(FOE).set_base("health_regen", 0.0)?;
    duel.wait(6)?;
    let sent = duel.link.down.bytes;
    duel.act(FOE).give_points("talent", 3)?;
    duel.wait(60)?;
    assert_eq!(duel.link.down.bytes, sent);
    Ok(())
}

#[test]
fn no_client_gets_the_rows_of_a_hit_which_hold_the_seed_of_its_rolls() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    for fighter in [HERO, FOE] {
        duel.act(fighter).activate("toss")?;
    }
    duel.wait(9)?;
    let has_seed = |hit| serde_json::json!(hit).to_string().contains("seed");
    assert!(duel.events.iter().filter_map(|it| it.hit()).map(has_seed).eq([true; 2]));
    assert!(duel.link.heard().filter_map(|it| it.hit()).map(has_seed).eq([false; 2]));
    Ok(())
}
