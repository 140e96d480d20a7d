//! Each mistake in a fight is shown at its place, once.

use zoa_content::Pack;
use zoa_content::sim::{Fight, Fighter, RunFault};
use zoa_content::world::Spawn;

use super::{Outcome, fight, load, with_rules};

#[test]
fn every_fault_of_a_fight_is_reported_and_spares_the_other_fights() -> Outcome {
    let file = load(&with_rules(
        r#"
[[fight]]
runs = 0
time = 2.5
turns = true
initiative = "target.speed"
actors.a = { unit = "boxr", cuont = 2, xp.rnak = 5 }
actors.b = { count = 0, nodes = ["swing"] }
actors.c.plan = [{ use = "jba" }, { use = "jab", to = "foes" }, { if = "1" }, { use = "jab", if = "helth < 5" }]

[fight.expect]
wins = { a = [55, 75], d = [0, 1] }
length = [5, 1]
actors.a = { dsp = [0, 1], uses.poisoned = 1, uptime.jab = 1, damage.jabb = 1 }

[[fight]]

[[fight]]
actors.a = { count = 1001 }

[[fight]]
initiative = 3
actors.a.plan = [{ use = "jab", lowest = "health" }]
expect = {}

[[fight]]
actors.a.plan = [{ use = "jab", if = "time > 3" }]
expect = { wins.a = ["45%", "55%"], draws = [0, 1], length = nan }
"#,
    ))?;
    let faults = file.fights.iter().filter_map(|it| it.as_ref().err());
    let faults = faults.flat_map(|faulty| faulty.faults.iter()).chain(&file.warnings);
    let first = with_rules("").lines().count();
    let lines: Vec<_> =
        faults.map(|it| format!("{}: {}", it.line().unwrap_or(0) - first, it.message())).collect();
    insta::assert_snapshot!(lines.join("\n"));
    assert_eq!(file.fights[3].as_ref().map(|it| it.name()).ok(), Some("fight 4"));
    Ok(())
}

#[test]
fn a_units_plan_is_checked_with_its_pack_and_a_fight_is_no_part_of_one() {
    let fault = |more| Pack::from_strings([("p.toml", with_rules(more))]).unwrap_err()[0].message();
    assert_eq!(
        fault("imp.plan = [{ use = 'jabb' }]"),
        "units.imp.plan.use: there is no ability `jabb`; did you mean `jab`?"
    );
    assert!(
        fault("imp.plan = [{ use = 'jab', if = 'this.rank' }]").contains("cannot be read here")
    );
    assert!(fault("[[fight]]").starts_with("a pack's file cannot hold a fight"));
}

#[test]
fn a_plan_that_loops_is_shown_at_its_row_even_in_a_unit() -> Outcome {
    let more =
        "idler = { abilities = ['jab', 'wave'], plan = [\n{ use = 'jab' },\n{ use = 'wave' },\n] }
        [[fight]]\nactors = { imp.unit = 'idler', bag = {} }\nexpect.draws = 1";
    let text = with_rules(more).replace("[abilities]", "[abilities]\nwave = {}");
    let faults = load(&text)?.fights.remove(0)?.test().err().ok_or("it passed")?;

    let line = faults[0].line().and_then(|line| text.lines().nth(line - 1));
    assert_eq!(line, Some("{ use = 'wave' },"));
    assert!(faults[0].message().starts_with("in run 1, at 0 s, imp's plan loops"), "{faults}");
    Ok(())
}

#[test]
fn triggers_that_feed_each_other_stop_the_fight() -> Outcome {
    let text = "resources.health.max = 1e9
        always.echo.triggers = [{ on = 'signal', with = 'turn_start', chains = 99, to = 'self', signal = 'turn_start' }]
        [[fight]]\nturns = true\nactors = { a = {}, b = {} }";
    let error = load(text)?.fights.remove(0)?.fight().simulate().err().ok_or("it ended")?;
    assert!(matches!(error.fault, RunFault::Runaway { .. }), "{error}");
    Ok(())
}

#[test]
fn a_fight_that_cannot_end_stops_at_its_limit_and_one_where_nothing_happens_is_over_at_once()
-> Outcome {
    let idle = fight("[[fight]]\ntime = 3e9\nactors = { a = {}, b = {} }")?;
    assert_eq!(idle.fight().simulate()?.length.p50, 3e9);

    let pack = Pack::from_strings([("p.toml", with_rules(""))])?;
    let boxer = Fighter::new(Spawn::unit("boxer").with_base("max_health", 1e15));
    let boxer = boxer.with_plan(pack.plan("boxer").cloned().ok_or("no plan")?);
    let mut endless = Fight::builder().actor("a", boxer.clone()).actor("b", boxer).with_time(3e9);
    endless.max_steps = 10_000;
    let error = endless.build(pack.rules())?.simulate().err().ok_or("it ended")?;
    assert_eq!((error.run, error.fault), (1, RunFault::Endless { steps: 10_000 }));
    Ok(())
}
