//! Saves of a lone instance and of a tracker.
#![cfg(feature = "serde")]

mod common;

use common::{Outcome, ability};
use zoa_abilities::stats::Time;
use zoa_abilities::{AbilityInstance, AbilityPhase, AbilityTracker, Recharge, TrackerSave};

#[test]
fn a_lone_instance_goes_on_from_a_save_on_a_younger_clock() -> Outcome {
    let definition = ability("a").with_cooldown(8.0).build()?;
    let mut saved = AbilityInstance::new(&definition);
    saved.activate(&mut ())?;
    saved.advance(Time::from_secs(6), &mut ());
    let save = postcard::from_bytes(&postcard::to_allocvec(&saved.save())?)?;
    let (loaded, repairs) = AbilityInstance::load(&definition, &save, Time::ZERO);
    assert_eq!(
        (repairs, loaded.progress(), loaded.next_due()),
        (vec![], 0.75, Some(Time::from_secs(2)))
    );
    Ok(())
}

#[test]
fn a_patch_that_makes_charges_return_by_themselves_leaves_nobody_empty_for_good() -> Outcome {
    let mut saved = AbilityInstance::new(&ability("a").with_recharge(Recharge::Manual).build()?);
    saved.activate(&mut ())?;
    let (loaded, repairs) =
        AbilityInstance::load(&ability("a").build()?, &saved.save(), Time::ZERO);
    assert_eq!(
        (repairs[0].to_string().as_str(), loaded.charges()),
        ("ability `a`: charges went from 0 to 1", 1)
    );
    Ok(())
}

/// These bytes were written by the first release, and must never change.
#[test]
fn a_tracker_of_format_1_opens() -> Outcome {
    let bytes = &[
        1, 128, 180, 186, 208, 2, 1, 1, 7, 1, 128, 232, 244, 160, 5, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0,
        1, 1, 1, 97, 1, 0, 4, 103, 97, 109, 101, 1, 1, 1, 4, 1, 1, 128, 160, 211, 131, 21, 128,
        156, 175, 241, 7, 0, 0, 0, 0, 0, 0, 240, 63, 128, 160, 211, 131, 21, 0, 0, 0, 0, 1, 128,
        156, 175, 241, 7, 0, 0, 0, 0, 0, 0, 240, 63, 0, 0,
    ];
    let (definition, mut tracker) =
        (ability("a").with_cooldown(8.0).build()?, AbilityTracker::new());
    let save: TrackerSave<u8> = postcard::from_bytes(bytes)?;
    assert_eq!(tracker.load(|_| Some(&definition), &save, &mut ()), []);
    let ability = tracker.ability(7, "a").map(|it| (it.phase(), it.time_left()));
    assert_eq!(
        (tracker.now(), ability),
        (Time::from_secs(1), Some((AbilityPhase::Cooldown, Time::from_secs(5))))
    );
    Ok(())
}
