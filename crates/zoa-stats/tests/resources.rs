//! Pools: spending, regaining, draining and changed caps.

use std::error::Error;

use zoa_stats::{Emptied, OnMaxChange, Resource, StatError, StatModifier as M, StatSheet, Time};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn sheet(mana: Resource) -> Outcome<StatSheet> {
    let mut sheet = StatSheet::new();
    sheet.declare_resource("mana", mana)?;
    Ok(sheet)
}

fn mana(sheet: &StatSheet) -> f64 {
    sheet.resource("mana").map_or(f64::NAN, |mana| mana.value)
}

fn emptied_at(millis: u64) -> Emptied {
    Emptied { at: Time::from_millis(millis), resource: "mana".into() }
}

#[test]
fn a_rate_buff_that_ends_inside_a_step_counts_only_while_it_lasted() -> Outcome {
    let mut sheet = sheet(Resource::new(50.0).with_regen(10.0).with_start(0.0))?;
    sheet.add_modifier(M::percent("mana_regen", 1.0).lasting(1.0))?;
    sheet.advance(Time::from_secs(2), &mut ());
    assert_eq!(mana(&sheet), 30.0);
    sheet.advance(Time::from_secs(60), &mut ());
    assert_eq!(mana(&sheet), 50.0);
    Ok(())
}

#[test]
fn spending_is_all_or_nothing() -> Outcome {
    let mut sheet = sheet(Resource::new(50.0))?;
    let short = StatError::NotEnough { resource: "mana".into(), need: 60.0, have: 50.0 };
    assert_eq!(short.to_string(), "needs 60 mana, has 50");
    assert_eq!(sheet.spend("mana", 60.0, &mut ()), Err(short));
    assert_eq!(sheet.spend("rage", 1.0, &mut ()), Err(StatError::UnknownResource("rage".into())));
    assert_eq!(mana(&sheet), 50.0);
    Ok(())
}

#[test]
fn a_pool_that_has_regained_three_pays_three_and_is_empty() -> Outcome {
    let mut sheet = sheet(Resource::new(9.0).with_start(0.0))?;
    for _ in 0..10 {
        sheet.restore("mana", 0.3, &mut ())?;
    }
    assert!(mana(&sheet) < 3.0);
    let mut events = Vec::new();
    sheet.spend("mana", 3.0, &mut events)?;
    assert_eq!((mana(&sheet), events), (0.0, vec![emptied_at(0)]));
    Ok(())
}

#[test]
fn a_delay_holds_back_regaining_but_not_a_drain() -> Outcome {
    let mut sheet = sheet(Resource::new(50.0).with_regen(10.0).with_regen_delay(2.0))?;
    sheet.spend("mana", 30.0, &mut ())?;
    sheet.advance(Time::from_secs(1), &mut ());
    sheet.restore("mana", 1.0, &mut ())?;
    sheet.spend("mana", 0.0, &mut ())?;
    sheet.advance(Time::from_secs(2), &mut ());
    assert_eq!(mana(&sheet), 31.0);

    sheet.spend("mana", 1.0, &mut ())?;
    sheet.set_base("mana_regen", -5.0)?;
    sheet.advance(Time::from_secs(1), &mut ());
    assert_eq!(mana(&sheet), 25.0);
    Ok(())
}

#[test]
fn each_policy_meets_a_rising_and_a_falling_cap() -> Outcome {
    for (policy, raised, lowered) in [
        (OnMaxChange::Clamp, 50.0, 20.0),
        (OnMaxChange::Ratio, 100.0, 10.0),
        (OnMaxChange::Shift, 150.0, 1.0),
    ] {
        let mut sheet = sheet(Resource::new(100.0).with_start(50.0).with_on_max_change(policy))?;
        for (cap, expected) in [(200.0, raised), (20.0, lowered)] {
            sheet.set_base("max_mana", cap)?;
            assert_eq!(mana(&sheet), expected, "{policy:?}, read at once");
            sheet.advance(Time::ZERO, &mut ());
            assert_eq!(mana(&sheet), expected, "{policy:?}");
        }
    }
    Ok(())
}

#[test]
fn swapping_a_bonus_for_an_equal_one_loses_nothing() -> Outcome {
    let mut sheet = sheet(Resource::new(100.0))?;
    sheet.add_modifier(M::flat("max_mana", 50.0).with_source("old ring"))?;
    sheet.restore("mana", 50.0, &mut ())?;
    sheet.remove_source("old ring");
    sheet.add_modifier(M::flat("max_mana", 50.0).with_source("new ring"))?;
    sheet.advance(Time::from_secs(1), &mut ());
    assert_eq!(mana(&sheet), 150.0);
    Ok(())
}

#[test]
fn a_cap_below_zero_empties_the_pool_and_a_ratio_keeps_it_empty() -> Outcome {
    let mut sheet = sheet(Resource::new(100.0).with_on_max_change(OnMaxChange::Ratio))?;
    let mut events = Vec::new();
    sheet.add_modifier(M::flat("max_mana", -500.0).lasting(1.0))?;
    sheet.advance(Time::from_secs(2), &mut events);
    assert_eq!((mana(&sheet), events), (0.0, vec![emptied_at(0)]));
    Ok(())
}

#[test]
fn a_drain_empties_the_pool_once_at_its_exact_time() -> Outcome {
    let mut sheet = sheet(Resource::new(100.0).with_regen(-40.0))?;
    let mut events = Vec::new();
    sheet.advance(Time::from_secs(60), &mut events);
    sheet.restore("mana", -1.0, &mut events)?;
    assert_eq!((events, sheet.next_due()), (vec![emptied_at(2500)], None));
    Ok(())
}

#[test]
fn a_drain_waits_a_millisecond_before_it_empties_the_pool_again() -> Outcome {
    let mut sheet = sheet(Resource::new(1e6).with_regen(-1e6))?;
    let mut events = Vec::new();
    sheet.advance(Time::from_secs(1), &mut events);
    sheet.restore("mana", 1.0, &mut events)?;
    sheet.advance(Time::frame(2000), &mut events);
    sheet.set_base("mana_regen", -7.0)?;
    assert_eq!((mana(&sheet), events.len()), (0.0, 1));
    sheet.advance(Time::from_secs(1), &mut events);
    assert_eq!(events, [emptied_at(1000), emptied_at(1001)]);
    Ok(())
}

#[test]
fn a_flow_or_a_gift_that_overflows_stops_at_a_bound() -> Outcome {
    for (rate, bound) in [(f64::MAX, f64::MAX), (f64::MIN, 0.0)] {
        let mut sheet = sheet(Resource::new(f64::MAX).with_start(1e308).with_regen(rate))?;
        sheet.advance(Time::from_secs(10), &mut ());
        assert_eq!(mana(&sheet), bound);
    }
    let mut full = sheet(Resource::new(f64::MAX))?;
    assert_eq!((full.restore("mana", f64::MAX, &mut ())?, mana(&full)), (0.0, f64::MAX));
    Ok(())
}
