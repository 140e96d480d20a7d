//! Each rule of conditions, used from this crate alone.

use std::error::Error;

use zoa_conditions::stats::{
    Faults, StatBlock, StatModifier as M, StatModifierSource, StatSheet, Time,
};
use zoa_conditions::{
    Application, ConditionCatalog, ConditionDefinition as C, ConditionEvent,
    ConditionEventKind as Kind, ConditionRefusal, ConditionSet, Diminishing, Expire, Instances,
    KeepMagnitude, Reapply,
};

type Outcome = Result<(), Box<dyn Error>>;

struct Holder {
    set: ConditionSet,
    stats: StatSheet,
    events: Vec<ConditionEvent>,
}

impl Holder {
    fn new<const N: usize>(conditions: [(&str, C); N]) -> Result<Self, Faults> {
        let builder =
            ConditionCatalog::builder().diminishing("cc", Diminishing::new([1.0, 0.5], 15.0));
        let catalog =
            conditions.into_iter().fold(builder, |all, (id, it)| all.condition(id, it)).build()?;
        let mut stats = StatSheet::new();
        stats.declare("power", 100.0)?;
        Ok(Self { set: ConditionSet::new(&catalog), stats, events: Vec::new() })
    }

    fn apply(&mut self, application: impl Into<Application>) -> Result<(), ConditionRefusal> {
        self.set.apply(application, &mut self.stats, &mut self.events)
    }

    fn wait(&mut self, seconds: f64) {
        self.set.advance(Time::saturating_from_secs(seconds), &mut self.stats, &mut self.events);
    }

    fn power(&self) -> f64 {
        self.stats.value("power").unwrap_or(f64::NAN)
    }

    fn left(&self) -> Vec<f64> {
        self.set.iter().map(|instance| instance.time_left().as_secs()).collect()
    }

    /// The events since the last call, in short.
    fn log(&mut self) -> String {
        let line = |event: ConditionEvent| {
            let what = match &event.kind {
                Kind::Ticked(tick) => format!("tick {}", tick.damage()),
                Kind::Removed(reason) => reason.to_string(),
                kind => kind.name().into(),
            };
            format!("{} {} {what}", event.at.as_secs(), event.condition)
        };
        self.events.drain(..).map(line).collect::<Vec<_>>().join(", ")
    }
}

fn burn(seconds: f64) -> C {
    C::lasting(seconds).with_tick_every(2.0).with_tick_damage(10.0)
}

fn boost(condition: C) -> C {
    condition.with_modifier(M::flat("power", 10.0))
}

fn from(condition: &str, source: &str) -> Application {
    Application::new(condition).with_source(source)
}

#[test]
fn a_name_is_an_id_a_tag_or_a_dotted_parent_of_a_tag() -> Outcome {
    let mut it = Holder::new([("bash.left", C::endless().with_tag("cc.stun.hard"))])?;
    it.apply("Bash.Left")?;
    assert!(["bash.left", "CC", "cc.stun", "cc.stun.hard"].iter().all(|name| it.set.has(name)));
    assert!(!["bash", "stun", "c", "cc.st"].iter().any(|name| it.set.has(name)));
    Ok(())
}

#[test]
fn the_tick_at_expiry_comes_first_even_in_one_long_step() -> Outcome {
    let mut it = Holder::new([("burn", burn(4.0).with_partial_tick())])?;
    it.apply("burn")?;
    it.wait(60.0);
    assert_eq!(it.log(), "0 burn applied, 2 burn tick 10, 4 burn tick 10, 4 burn expired");
    Ok(())
}

#[test]
fn a_first_tick_may_come_at_once_and_a_last_one_in_part() -> Outcome {
    let mut it = Holder::new([("burn", burn(2.5).with_tick_on_apply().with_partial_tick())])?;
    it.apply(Application::new("burn").with_magnitude(2.0))?;
    it.wait(9.0);
    assert_eq!(
        it.log(),
        "0 burn applied, 0 burn tick 20, 2 burn tick 20, 2.5 burn tick 5, 2.5 burn expired"
    );
    Ok(())
}

#[test]
fn reapplying_keeps_the_beat_and_credits_the_newest_source() -> Outcome {
    let mut it = Holder::new([("burn", burn(6.0).with_tick_on_apply())])?;
    it.apply(from("burn", "imp"))?;
    it.wait(1.5);
    it.apply(from("burn", "dragon"))?;
    it.wait(0.5);
    assert!(matches!(&it.events[3].kind, Kind::Ticked(tick) if tick.source == "dragon".into()));
    assert_eq!(it.log(), "0 burn applied, 0 burn tick 10, 1.5 burn reapplied, 2 burn tick 10");
    Ok(())
}

#[test]
fn each_way_to_reapply_leaves_its_own_time() -> Outcome {
    use Reapply::{Extend, Keep, Longest, Pandemic, Reset};
    for (way, left) in [(Reset, 5.0), (Keep, 8.0), (Extend, 12.0), (Longest, 8.0), (Pandemic, 6.5)]
    {
        let mut it =
            Holder::new([("c", C::lasting(10.0).with_reapply(way).with_max_duration(12.0))])?;
        it.apply("c")?;
        it.wait(2.0);
        it.apply(Application::new("c").lasting(5.0))?;
        assert_eq!(it.left(), [left], "{way:?}");
    }
    Ok(())
}

#[test]
fn each_way_to_keep_a_magnitude_keeps_its_own() -> Outcome {
    use KeepMagnitude::{Highest, Newest, Oldest};
    for (way, power) in [(Newest, 110.0), (Oldest, 120.0), (Highest, 130.0)] {
        let mut it = Holder::new([("c", boost(C::endless().with_keep_magnitude(way)))])?;
        for magnitude in [2.0, 3.0, 1.0] {
            it.apply(Application::new("c").with_magnitude(magnitude))?;
        }
        assert_eq!(it.power(), power, "{way:?}");
    }
    Ok(())
}

#[test]
fn endless_is_longer_than_any_time() -> Outcome {
    let tenacious = C::endless().with_duration_stat("power");
    let mut it =
        Holder::new([("capped", C::endless().with_max_duration(3.0)), ("open", tenacious)])?;
    it.apply("capped")?;
    it.apply("open")?;
    assert_eq!(it.left(), [3.0, f64::INFINITY]);
    it.apply(Application::new("open").lasting(0.02))?;
    assert_eq!(it.left(), [3.0, 2.0]);
    it.stats.set_base("power", 0.0)?;
    assert_eq!(it.apply("open"), Err(ConditionRefusal::Resisted { duration: Time::ZERO }));
    Ok(())
}

#[test]
fn stacks_fall_off_one_at_a_time_and_only_the_last_ticks_in_part() -> Outcome {
    let fury =
        boost(burn(1.5).with_max_stacks(2).with_expire(Expire::OneStack).with_partial_tick());
    let mut it = Holder::new([("c", fury)])?;
    it.apply(Application::new("c").with_stacks(5))?;
    assert_eq!(it.power(), 120.0);
    it.wait(9.0);
    assert_eq!(it.log(), "0 c applied, 1.5 c stack_lost, 2 c tick 10, 3 c tick 5, 3 c expired");
    assert_eq!(it.power(), 100.0);
    Ok(())
}

#[test]
fn an_instance_lasts_until_its_last_source_lets_go_and_keeps_its_stacks() -> Outcome {
    let mut it = Holder::new([("c", boost(C::endless().with_max_stacks(5)))])?;
    it.apply(from("c", "net"))?;
    it.apply(from("c", "cuffs"))?;
    assert_eq!((it.set.remove_source("net", &mut it.stats, &mut ()), it.power()), (0, 120.0));
    assert_eq!((it.set.remove_source("cuffs", &mut it.stats, &mut ()), it.power()), (1, 100.0));
    Ok(())
}

#[test]
fn each_source_can_have_stacks_of_its_own() -> Outcome {
    let mut it =
        Holder::new([("c", C::endless().with_instances(Instances::PerSource).with_max_stacks(3))])?;
    it.apply(from("c", "rogue").with_stacks(5))?;
    it.apply(from("c", "spider"))?;
    assert_eq!(it.set.stacks("c"), 4);
    it.events.clear();
    assert_eq!(it.set.remove_stacks("c", 2, &mut it.stats, &mut it.events), 2);
    assert_eq!((it.log(), it.set.stacks("c")), ("0 c dispelled, 0 c stack_lost".into(), 2));
    Ok(())
}

#[test]
fn a_separate_instance_at_the_cap_replaces_the_one_with_least_time() -> Outcome {
    let mut it = Holder::new([(
        "c",
        C::lasting(4.0).with_instances(Instances::Separate).with_max_stacks(2),
    )])?;
    for seconds in [9.0, 3.0, 5.0] {
        it.apply(Application::new("c").lasting(seconds))?;
    }
    assert_eq!(it.left(), [9.0, 5.0]);
    assert_eq!(it.log(), "0 c applied, 0 c applied, 0 c replaced, 0 c applied");
    Ok(())
}

#[test]
fn separate_stacks_stop_at_the_first_that_is_refused() -> Outcome {
    let fear = C::lasting(8.0)
        .with_instances(Instances::Separate)
        .with_max_stacks(9)
        .with_diminishing("cc");
    let mut it = Holder::new([("fear", fear)])?;
    it.apply(Application::new("fear").with_stacks(5))?;
    assert_eq!(it.left(), [8.0, 4.0]);
    Ok(())
}

#[test]
fn a_diminishing_count_starts_over_after_the_last_instance_has_gone() -> Outcome {
    let mut it = Holder::new([("fear", C::lasting(8.0).with_diminishing("cc"))])?;
    it.apply("fear")?;
    it.apply("fear")?;
    it.wait(18.0);
    let refusal =
        ConditionRefusal::Diminished { category: "cc".into(), time_left: Time::from_secs(1) };
    assert_eq!(it.apply("fear"), Err(refusal));
    it.wait(1.0);
    it.apply("fear")?;
    assert_eq!(it.left(), [8.0]);
    Ok(())
}

#[test]
fn a_full_condition_overflows_only_if_its_overflow_can_land() -> Outcome {
    let mut it = Holder::new([
        ("chill", C::lasting(5.0).with_max_stacks(2).with_overflow("frozen")),
        ("frozen", C::lasting(2.0).requiring("chill").removing("burn")),
        ("burn", C::endless()),
        ("warm", C::lasting(1.0).with_immunity_to("frozen")),
    ])?;
    for condition in ["burn", "warm", "chill", "chill", "chill"] {
        it.apply(condition)?;
    }
    assert_eq!(it.apply("frozen"), Err(ConditionRefusal::Immune { by: "warm".into() }));
    it.wait(1.0);
    it.events.clear();
    it.apply(Application::new("chill").with_magnitude(3.0).lasting(9.0))?;
    assert_eq!(it.log(), "1 chill overflowed, 1 burn dispelled, 1 frozen applied");
    assert_eq!(it.left(), [2.0]);
    assert_eq!(it.apply("frozen"), Err(ConditionRefusal::Missing { required: "chill".into() }));
    Ok(())
}

#[test]
fn a_weak_slow_waits_under_a_strong_one() -> Outcome {
    let slow = boost(C::lasting(10.0).with_instances(Instances::PerSource).with_group("slow", 0));
    let mut it =
        Holder::new([("slow", slow), ("root", boost(C::lasting(1.0).with_group("slow", 1)))])?;
    it.apply(from("slow", "frost").with_magnitude(5.0).lasting(2.0))?;
    it.apply(from("slow", "mud").with_magnitude(2.0))?;
    let mut powers = vec![it.power()];
    it.apply("root")?;
    for _ in 0..3 {
        powers.push(it.power());
        it.wait(1.0);
    }
    assert_eq!(powers, [150.0, 110.0, 150.0, 120.0]);
    Ok(())
}

#[test]
fn a_suppressed_condition_gives_nothing_and_its_beat_runs_on() -> Outcome {
    let ward = boost(
        burn(7.0).with_tick_on_apply().with_suppressor("silence").with_immunity_to("silence"),
    );
    let mut it = Holder::new([("ward", ward), ("silence", C::lasting(4.0))])?;
    for condition in ["silence", "ward", "silence"] {
        it.apply(condition)?;
    }
    assert_eq!((it.set.has("ward"), it.power()), (false, 100.0));
    it.wait(9.0);
    assert_eq!(
        it.log(),
        "0 silence applied, 0 ward applied, 0 ward suppressed, 0 silence reapplied, \
         4 silence expired, 4 ward resumed, 6 ward tick 10, 7 ward expired"
    );
    Ok(())
}

#[test]
fn a_silent_beat_costs_no_work() -> Outcome {
    let hum = C::endless().with_tick_every(0.001).with_suppressor("silence");
    let mut it = Holder::new([("hum", hum), ("silence", C::endless())])?;
    it.apply("silence")?;
    it.apply("hum")?;
    assert_eq!(it.set.next_due(), None);
    Ok(())
}

#[test]
fn swapping_one_suppressor_for_another_reports_no_change() -> Outcome {
    let mut it = Holder::new([
        ("ward", C::endless().with_suppressor("null")),
        ("hush", C::endless().with_tag("null")),
        ("void", C::endless().with_tag("null").removing("null")),
    ])?;
    it.apply("ward")?;
    it.apply("hush")?;
    it.events.clear();
    it.apply("void")?;
    assert_eq!(it.log(), "0 hush dispelled, 0 void applied");
    Ok(())
}

#[test]
fn a_dispel_takes_the_newest_first_up_to_its_limit() -> Outcome {
    let magic = || C::endless().with_tag("magic");
    let mut it = Holder::new([("a", magic()), ("b", magic()), ("c", magic())])?;
    for condition in ["a", "b", "c", "a"] {
        it.apply(condition)?;
    }
    it.events.clear();
    assert_eq!(it.set.dispel("magic", Some(2), &mut it.stats, &mut it.events), 2);
    assert_eq!(it.log(), "0 c dispelled, 0 b dispelled");
    Ok(())
}

#[test]
fn shields_go_soonest_first_and_each_application_refills() -> Outcome {
    let ward = C::lasting(10.0).with_absorb(40.0).with_max_stacks(2);
    let mut it = Holder::new([("ward", ward), ("bubble", C::lasting(2.0).with_absorb(20.0))])?;
    it.apply("ward")?;
    it.apply("bubble")?;
    assert_eq!(it.set.absorb(30.0, &mut it.stats, &mut ()), 0.0);
    assert_eq!(it.set.iter().map(|it| it.shield()).collect::<Vec<_>>(), [Some(30.0)]);
    it.apply("ward")?;
    assert_eq!(
        (it.set.unabsorbed(100.0), it.set.absorb(100.0, &mut it.stats, &mut ())),
        (20.0, 20.0)
    );
    assert!(it.set.is_empty());
    Ok(())
}

#[test]
fn a_held_instance_is_endless_and_stands_alone() -> Outcome {
    let stance = boost(C::lasting(1.0).with_max_duration(1.0).with_diminishing("cc"));
    let mut it = Holder::new([("stance", stance)])?;
    let held = it.set.hold(from("stance", "guard"), &mut it.stats, &mut ())?;
    it.apply(from("stance", "guard"))?;
    it.set.set_magnitude(held, 3.0, &mut it.stats, &mut ())?;
    assert_eq!((it.left(), it.power()), (vec![f64::INFINITY, 1.0], 140.0));
    it.set.let_go("guard", &mut it.stats, &mut ());
    assert_eq!((it.left(), it.power()), (vec![1.0], 110.0));
    Ok(())
}

#[test]
fn a_block_can_collect_the_modifiers_in_force() -> Outcome {
    let mut it = Holder::new([(
        "c",
        boost(C::lasting(0.1).with_max_stacks(9).with_duration_stat("power")),
    )])?;
    let mut block = StatBlock::new();
    block.set_base("power", 10.0)?;
    it.set.apply(Application::new("c").with_stacks(3), &mut block, &mut ())?;
    it.set.apply("c", &mut block, &mut ())?;
    let mut list = Vec::new();
    it.set.stat_modifiers(&mut list);
    assert_eq!((block.evaluate("power", &list), it.left()), (50.0, vec![4.0]));
    Ok(())
}

#[test]
fn a_catalog_reports_every_fault_at_once() {
    let faults = Holder::new([
        ("a", C::lasting(0.0).with_overflow("b").with_max_stacks(0).requiring("nope")),
        ("b", C::endless().with_overflow("a").with_diminishing("stun").with_tick_damage(1.0)),
        ("", C::endless().with_modifier(M::flat("power", f64::NAN).lasting(1.0))),
    ]);
    insta::assert_snapshot!(faults.map(drop).unwrap_err());
}

#[test]
fn a_source_that_applies_a_condition_again_is_shown_as_it_was_last_spelled() -> Outcome {
    let catalog = ConditionCatalog::builder().condition("blessed", C::endless());
    let mut set = ConditionSet::new(&catalog.build()?);
    for source in ["Shrine", "shrine"] {
        set.apply(Application::new("blessed").with_source(source), &mut (), &mut ())?;
    }
    let sources = set.iter().flat_map(|instance| instance.sources()).map(ToString::to_string);
    assert_eq!(sources.collect::<Vec<_>>(), ["shrine"]);
    Ok(())
}
