//! `StatSheet`: its verbs, derived stats, explanations and saves.

use std::error::Error;

use zoa_stats::{
    Contribution, FieldBindings, Layer, Resource, Rounding, Stat, StatError, StatModifier as M,
    StatSchema, StatSheet, Time,
};

type Outcome = Result<(), Box<dyn Error>>;

fn runner() -> Result<StatSheet, Box<dyn Error>> {
    let mut sheet = StatSheet::new();
    sheet.declare("speed", Stat::new(6.0).with_max(12.0))?;
    Ok(sheet)
}

#[test]
fn the_clamp_hides_a_value_and_never_touches_the_base() -> Outcome {
    let mut sheet = runner()?;
    sheet.add_modifier(M::percent("speed", 0.5))?;
    let sprint = sheet.add_modifier(M::more("speed", 1.0))?;
    assert_eq!((sheet.value("speed"), sheet.base("speed")), (Some(12.0), Some(6.0)));
    assert_eq!(sheet.remove_modifier(sprint), Some(M::more("speed", 1.0)));
    assert_eq!(sheet.remove_modifier(sprint), None);
    assert_eq!(sheet.value("speed"), Some(9.0));
    sheet.set_base("speed", 20.0)?;
    assert_eq!((sheet.value("speed"), sheet.base("speed")), (Some(12.0), Some(20.0)));
    Ok(())
}

#[test]
fn a_boost_for_one_round_stays_until_its_source_is_removed() -> Outcome {
    let mut sheet = runner()?;
    sheet.add_modifier(M::percent("speed", 0.5).with_source("round-boost"))?;
    sheet.add_modifier(M::flat("jump", 1.0).with_source("round-boost"))?;
    sheet.add_modifier(M::flat("speed", 1.0).with_source("boots"))?;
    sheet.advance(Time::from_secs(3600), &mut ());
    assert_eq!(sheet.value("speed"), Some(10.5));
    assert_eq!(sheet.remove_source("Round-Boost"), 2);
    assert_eq!((sheet.value("speed"), sheet.value("jump")), (Some(7.0), None));
    Ok(())
}

#[test]
fn a_slingshot_raises_a_launch_of_20_by_four_percent_until_it_comes_off() -> Outcome {
    let mut sled = StatSheet::new();
    sled.declare("launch", Stat::new(20.0).with_min(0.0))?;
    sled.add_modifier(M::more("launch", 0.04).with_source("slingshot"))?;
    assert_eq!(sled.value("launch"), Some(20.8));
    sled.remove_source("slingshot");
    assert_eq!(sled.value("launch"), Some(20.0));
    Ok(())
}

#[test]
fn a_timed_modifier_is_dropped_at_exactly_its_time() -> Outcome {
    let mut sheet = runner()?;
    sheet.add_modifier(M::flat("speed", 1.0).lasting(3.0))?;
    assert_eq!(sheet.next_due(), Some(Time::from_secs(3)));
    sheet.advance(Time::from_secs(3) - Time::from_units(1), &mut ());
    assert_eq!(sheet.value("speed"), Some(7.0));
    sheet.advance(Time::from_units(1), &mut ());
    assert_eq!((sheet.value("speed"), sheet.next_due()), (Some(6.0), None));
    Ok(())
}

#[test]
fn a_quarter_more_damage_makes_a_rifle_12_5_and_a_rail_50() -> Outcome {
    let mut sheet = StatSheet::new();
    assert_eq!(sheet.lay_on("damage", 10.0), 10.0);
    sheet.add_modifier(M::percent("damage", 0.25))?;
    assert_eq!([10.0, 40.0].map(|damage| sheet.lay_on("damage", damage)), [12.5, 50.0]);
    sheet.declare("damage", Stat::new(1.0).with_max(5.0).with_rounding(Rounding::Down))?;
    assert_eq!(sheet.lay_on("damage", 10.0), 13.75);
    Ok(())
}

#[test]
fn boots_stop_a_character_unless_a_binding_declares_her_speed() -> Outcome {
    struct Mover {
        speed: f32,
        lives: u8,
    }
    let bindings = FieldBindings::new()
        .bind("move_speed", |it: &mut Mover| &mut it.speed)
        .bind("lives", |it: &mut Mover| &mut it.lives);
    let (mut sheet, mut mover) = (StatSheet::new(), Mover { speed: 5.0, lives: 3 });
    sheet.add_modifier(M::percent("move_speed", 0.2).with_source("boots"))?;
    assert_eq!(sheet.value("move_speed"), Some(0.0));

    sheet.add_modifier(M::flat("lives", 1000.0))?;
    for _ in 0..2 {
        bindings.declare(&mut sheet, &mut mover)?;
        bindings.write(&sheet, &mut mover);
        assert_eq!((mover.speed, mover.lives), (6.0, 255));
    }
    Ok(())
}

#[test]
fn a_binding_does_not_add_its_field_to_a_derived_stat() -> Outcome {
    let (mut sheet, mut carry) = (runner()?, 30.0);
    sheet.declare("carry", Stat::default().derived_from("speed", 5.0))?;
    FieldBindings::new().bind("carry", |it: &mut f64| it).declare(&mut sheet, &mut carry)?;
    assert_eq!(sheet.value("carry"), Some(30.0));
    Ok(())
}

#[test]
fn a_stat_derived_by_two_ways_follows_both() -> Outcome {
    let schema = StatSchema::builder()
        .stat("top", Stat::default().derived_from("left", 1.0).derived_from("root", 100.0))
        .stat("left", Stat::new(-5.0).derived_from("root", 0.5).with_rounding(Rounding::Down))
        .stat("root", 15.0)
        .build()?;
    let mut sheet = StatSheet::from_schema(&schema);
    assert_eq!((sheet.value("top"), sheet.base("top")), (Some(1502.0), Some(0.0)));
    sheet.add_modifier(M::flat("root", -6.0).lasting(1.0))?;
    assert_eq!(sheet.value("top"), Some(899.0));
    sheet.advance(Time::from_secs(1), &mut ());
    assert_eq!(sheet.value("top"), Some(1502.0));
    Ok(())
}

#[test]
fn a_stat_may_be_derived_from_one_that_comes_later() -> Outcome {
    let mut sheet = StatSheet::new();
    sheet.declare("carry", Stat::new(1.0).derived_from("strength", 5.0))?;
    assert_eq!((sheet.value("carry"), sheet.value("strength")), (Some(1.0), None));
    sheet.set_base("strength", 2.0)?;
    assert_eq!(sheet.value("carry"), Some(11.0));
    Ok(())
}

#[test]
fn a_schema_reports_every_fault_at_once() {
    let faults = StatSchema::builder()
        .stat("a", Stat::new(f64::NAN).derived_from("b", 1.0))
        .stat("b", Stat::default().derived_from("a", 1.0).with_min(2.0).with_max(1.0))
        .stat("B", Stat::default().derived_from("a", 1.0))
        .stat(" ", 1.0)
        .stat("max_mana", 5.0)
        .resource("mana", Resource::new(1.0).with_regen_delay(-1.0))
        .build();
    insta::assert_snapshot!(faults.unwrap_err());
}

#[test]
fn a_chain_may_be_64_deep_and_no_deeper() {
    let chain = |links: usize| {
        let link = |n: usize| Stat::new(1.0).derived_from(format!("s{}", n + 1), 1.0);
        (0..links).fold(StatSchema::builder(), |all, n| all.stat(format!("s{n}"), link(n))).build()
    };
    assert_eq!(StatSheet::from_schema(&chain(64).unwrap()).value("s0"), Some(64.0));
    assert_eq!(chain(65).unwrap_err().len(), 1);
    assert_eq!(chain(20_000).unwrap_err().len(), 1);
}

#[test]
fn a_hud_finds_what_changed_since_it_last_looked() -> Outcome {
    let mut sheet = runner()?;
    sheet.declare("jump", Stat::default().derived_from("speed", 0.5))?;
    sheet.declare("luck", 1.0)?;
    sheet.add_modifier(M::flat("glow", 1.0).with_source("boots"))?;
    sheet.add_modifier(M::flat("speed", 1.0).with_source("boots"))?;
    let seen = sheet.revision();
    sheet.remove_source("boots");
    sheet.set_base("luck", 1.0)?;
    assert_eq!(sheet.changed_since(seen).collect::<Vec<_>>(), ["glow", "jump", "speed"]);
    assert_eq!(sheet.changed_since(sheet.revision()).count(), 0);
    Ok(())
}

#[test]
fn lent_modifiers_count_by_layer_and_outlast_a_removed_source() -> Outcome {
    let mut sheet = runner()?;
    let (curse, talent) = ([M::set("speed", 1.0)], [M::set("speed", 2.0)]);
    let lend = |layer, modifiers, count| Contribution {
        layer,
        serial: 0,
        modifiers,
        scale: 1.0,
        count,
        ends: Time::FOREVER,
    };
    sheet.contribute(lend(Layer::Conditions, &curse, 1));
    sheet.add_modifier(M::set("speed", 3.0))?;
    sheet.contribute(lend(Layer::Permanent, &talent, 1));
    assert_eq!(sheet.value("speed"), Some(1.0));
    sheet.contribute(lend(Layer::Conditions, &curse, 0));
    assert_eq!(sheet.value("speed"), Some(3.0));
    sheet.remove_source("game");
    assert_eq!(sheet.value("speed"), Some(2.0));
    Ok(())
}

#[test]
fn an_explanation_reads_like_a_tooltip() -> Outcome {
    let mut sheet = StatSheet::new();
    sheet.declare("agility", 7.0)?;
    let armor = Stat::new(10.0).derived_from("agility", 0.5).with_rounding(Rounding::Down);
    sheet.declare("armor", armor.with_max(40.0))?;
    for modifier in [
        M::flat("armor", 2.0).in_group("aura").with_source("banner"),
        M::flat("armor", 3.0).in_group("aura").with_source("hymn").lasting(4.5),
        M::percent("armor", 0.2).with_source("plate"),
        M::more("armor", -0.25).with_source("rust"),
        M::step("armor", 1.0, 0.0).with_source("polish"),
        M::set("armor", 0.0).at_order(1).with_source("curse"),
        M::set("armor", 45.5).at_order(1).with_source("stoneskin"),
    ] {
        sheet.add_modifier(modifier)?;
    }
    insta::assert_snapshot!(sheet.explain("Armor").unwrap());
    assert_eq!(sheet.explain("dodge"), None);
    Ok(())
}

#[test]
fn a_lasting_save_leaves_buffs_out_and_never_counts_worn_items_twice() -> Outcome {
    let dressed = || -> Result<StatSheet, Box<dyn Error>> {
        let mut sheet = runner()?;
        sheet.add_modifier(M::flat("speed", 1.0).with_source("boots"))?;
        Ok(sheet)
    };
    let mut played = dressed()?;
    played.add_modifier(M::flat("speed", 2.0).with_source("potion").lasting(5.0))?;
    played.advance(Time::from_secs(2), &mut ());

    let (mut lasting, mut whole) = (dressed()?, dressed()?);
    lasting.load(&played.save().lasting_only());
    whole.load(&played.save());
    assert_eq!((lasting.value("speed"), whole.value("speed")), (Some(7.0), Some(9.0)));
    assert_eq!(whole.next_due(), Some(Time::from_secs(3)));
    Ok(())
}

#[test]
fn a_base_that_the_game_never_set_follows_a_patch() -> Outcome {
    let mut played = runner()?;
    played.declare("jump", 1.0)?;
    played.set_base("jump", 2.0)?;
    let mut patched = StatSheet::from_schema(
        &StatSchema::builder().stat("speed", 7.0).stat("jump", 5.0).build()?,
    );
    patched.load(&played.save());
    assert_eq!((patched.value("speed"), patched.value("jump")), (Some(7.0), Some(2.0)));
    Ok(())
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() -> Outcome {
    let mut sheet = runner()?;
    let before = sheet.clone();
    assert_eq!(sheet.add_modifier(M::flat(" ", 1.0)), Err(StatError::EmptyId));
    assert_eq!(sheet.set_base("speed", f64::INFINITY), Err(StatError::NotFinite(f64::INFINITY)));
    assert!(sheet.add_modifier(M::flat("speed", 1.0).lasting(-1.0)).is_err());
    assert!(sheet.declare("speed", Stat::default().derived_from("speed", 1.0)).is_err());
    assert_eq!(sheet, before);
    Ok(())
}
