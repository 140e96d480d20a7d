//! Each mistake gets one message, at its line, that says what to do.

use insta::assert_snapshot;
use zoa_content::{Diagnostic, Pack, ScenarioFile};

fn found(text: &str) -> Vec<Diagnostic> {
    Pack::from_strings([("pack.toml", text)])
        .map_or_else(|faults| faults.to_vec(), |pack| pack.warnings().to_vec())
}

fn in_short(found: &[Diagnostic]) -> String {
    let line = |it: &Diagnostic| {
        format!(
            "{}{}: {}",
            if it.is_error() { "" } else { "warning " },
            it.line().unwrap_or(0),
            it.message()
        )
    };
    found.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Holds that the mistakes are on exactly the lines that end in `#!`, one on each, and gives their messages.
fn marked(text: &str, found: &[Diagnostic]) -> String {
    let marks = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.ends_with("#!"))
        .map(|(number, _)| Some(number));
    assert!(marks.eq(found.iter().map(Diagnostic::line)), "{}", in_short(found));
    in_short(found)
}

fn of_pack(text: &str) -> String {
    marked(text, &found(text))
}

#[test]
fn five_mistakes_in_two_files_get_five_messages_in_one_run() {
    let abilities = r#"
[abilities.dash]
cooldwon = 1.5
category = "chaneled"
costs = [{ resource = "stamnia", amount = 15 }]

[conditions.Stunned]
"#;
    let conditions = r#"
[resources.stamina]
max = 100

[conditions.stunned]

[conditions.burning]
duration = -2
"#;
    let faults =
        Pack::from_strings([("abilities.toml", abilities), ("conditions.toml", conditions)])
            .unwrap_err();
    assert_eq!(faults.len(), 5);
    assert_snapshot!(faults);
}

#[test]
fn every_mistake_of_one_definition_is_found() {
    assert_snapshot!(of_pack(
        r#"resources.health.max = 10
[abilities.bolt]
range = 20 #!
cast_time = "1 s" #!
cooldown = [8, -6, 4] #!
max_charges = 1.5 #!
cancel = ["fragile", "on_mvoe"] #!
tags = "fire" #!
costs = [
  { resource = "health", amont = 5 }, #!
  ["health", 5], #!
  { resource = "mana", amount = 5 }, #!
]
held_conditions = [7] #!
shared_cooldowns = { global = 1, GLOBAL = 2 } #!
damage.dice = "2d6+1" #!
damage.type = "fire" #!
restore.health = { amount = -1, crit = true } #!
delivery = true #!
extra = 3 #!
"#
    ));
}

#[test]
fn a_mistake_does_not_hide_the_others_in_its_row_or_below_its_key() {
    assert_snapshot!(of_pack(
        r#"[diminishing.stun] #!
reset = 1
[conditions.slow]
modifiers = [{
  stat = "sped", #!
  flat = true, #!
}]
[abilities.a]
costs = [{ #!
  resource = "mana", #!
}]
[loot.chest]
entires = [ #!
  { item = "x", weight = -1 }, #!
  { table = "nope" }, #!
  { item = "x", currency = "y" }, #!
  { item = "x", quantity = [1, 2, 3] }, #!
]
"#
    ));
}

#[test]
fn a_mistake_is_not_reported_again_as_its_consequences() {
    assert_snapshot!(of_pack(
        r#"stats.power = 5 #!
stats.haste.base = "1" #!
conditions.burn = { tags = "hot" } #!
[ability.zap] #!
[abilities.cloak]
category = "togle" #!
tick_every = 1
cast_speed = "haste"
blocking_conditions = ["hot"]
[abilities.beam]
active_duration = "3s" #!
tick_every = 1
[conditions.wand]
grants = ["zap"]
modifiers = [{ stat = "power", flat = 1 }]
[loot.chest]
mode = "independant" #!
entries = [{ item = "x", chance = 0.5 }]
"#
    ));
}

#[test]
fn each_statement_that_is_not_toml_gets_one_message_and_the_rest_is_still_checked() {
    assert_snapshot!(of_pack(
        "[abilities.a]
blocking_conditions = ['cc', 'hex']
cooldown: 4 #!
cast_time = 3s #!
category = instant #!
name = “Dash” #!
about =\u{a0}'x' #!
[conditions.stun]
tags = ['cc' #!
duraton = 1 #!
modifiers = [
  { stat = 'crit_chance', flat = 1 }
  { stat = 'crit_chance', flat = 2 }, #!
]
[conditions.hex #!
duration = 2
[abilities.a] #!
blocking_conditions = []
[abilities.b]
lock = 'x'
lock = 'y' #!
required_conditions = ['ration'] #!
"
    ));
}

#[test]
fn cycles_and_limits_are_errors_and_doubtful_content_is_a_warning() {
    assert_snapshot!(of_pack(
        r#"stats.a.from.b = 1
stats.b.from.a = 1 #!
stats.zero = {}
stats.max_mana.base = 1 #!
resources.mana.max = 1
resources.rage.regen = 1 #!
conditions.c = { overflow = "C" } #!
conditions.d.max_stacks = 1_000_001 #!
conditions.d.duration = 4e9 #!
conditions.d.duration_stat = "zero" #!
conditions.d.modifiers = [{ stat = "a", multiply = 0 }] #!
conditions.e.modifiers = [{ stat = "mana", flat = 1 }] #!
conditions.e.tick_every = nan #!
abilities.t = { category = "toggle", costs = [{ resource = "mana", amount = 1, per_tick = true }] } #!
loot.x.entries = [{ table = "X" }] #!
loot.y.entries = [{ item = "a", quantity = 0 }] #!
loot.z = { rolls = 1_000_000_000, entries = [{ item = "a" }] } #!
settings.loot_max_depth = 65 #!
[[scenario]] #!
"#
    ));
}

#[test]
fn every_mistake_of_a_scenario_is_found_before_it_plays() {
    let text = r#"resources.mana.max = 1
abilities.dash = {}
[[scenario]]
actors.hero = { abilities = ["dsah"] } #!
actors.imp = { stats = { mana = 5 } } #!
steps = [
  { use = "dash", release = "dash" }, #!
  { use = "dash", target = "inp" }, #!
  { use = "dash", rank = 2 }, #!
  { use = "dash", refused = "bussy" }, #!
  { refused = "busy" }, #!
  { at = 20, damage = 1 }, #!
  { at = 3 }, #!
  { at = 4, use = "dash", times = 2_000_000 }, #!
  { modify = { stat = "max_mana", flat = 1 }, source = "ring" }, #!
  { expct.resources.mana = 1 }, #!
  { expect.resources.manna = 1 }, #!
  { expect.resources.mana.vale = 1 }, #!
  { expect.abilities.dash = "idel" }, #!
  { expect.events.fire.dash = 1 }, #!
  { expect.events.applied.dash = 1 }, #!
  { expect = {} }, #!
]
[[scenario]]
steps = [{ expect.resources.mana = 1 }]
"#;
    let file = ScenarioFile::from_strings(("a.scenario.toml", text), []).unwrap();
    assert_snapshot!(marked(text, &file.scenarios[0].as_ref().unwrap_err().faults));
    assert!(file.scenarios[1].as_ref().unwrap().test().is_ok());
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..Default::default()
    })]

    #[test]
    fn no_slip_of_the_keyboard_panics_and_each_fault_has_a_line(
        edits in proptest::collection::vec((0..400usize, 0..4usize, "[\\[\\]{}=,.\"'#\n é0-]{0,2}"), 1..4),
    ) {
        let mut text: Vec<char> = r#"[stats]
haste = { base = 1, from = { max_health = 0.5 } }
[resources.health]
max = 9
[conditions.burn]
tags = ["hot.fire"]
modifiers = [
  { stat = "haste", more = 1 },
]
[abilities.a]
about = """two
lines"""
cooldown = [1, 2]
damage = { dice = "1d4" }
[loot.l]
entries = [{ item = "i", quantity = [1, 2] }]
[[scenario]]
steps = [{ at = 1, apply = "burn", expect.stats.haste = 11 }]"#.chars().collect();
        for (at, removed, typed) in edits {
            let at = at.min(text.len());
            text.splice(at..(at + removed).min(text.len()), typed.chars());
        }
        let faults = match ScenarioFile::from_strings(("a", &text.into_iter().collect::<String>()), []) {
            Err(faults) => vec![faults],
            Ok(file) => file.scenarios.into_iter().filter_map(|it| it.map_or_else(|it| Some(it.faults), |it| it.test().err())).collect(),
        };
        for fault in faults.iter().flat_map(|faults| faults.iter()) {
            proptest::prop_assert!(fault.line().is_some() && fault.to_string().contains("-->"), "{}", fault);
        }
    }
}

#[test]
fn one_slip_in_a_tree_or_an_attribute_is_one_message() {
    for text in [
        "[trees.t]\ncurrency = 'p'\nnodes = { x = { links = ['yy'], start = true }, y.links = ['z'], z = {} }",
        "attributes.x = { type = 'integer', about = 'Width.' }",
    ] {
        let faults = zoa_content::Pack::from_strings([("pack.toml", text)]).unwrap_err();
        assert_eq!(faults.len(), 1, "{faults}");
    }
}

#[test]
fn a_number_without_digits_or_with_too_many_is_refused_wherever_it_stands() {
    let huge = "9".repeat(44);
    assert_snapshot!(of_pack(&format!(
        "[stats.a]
base = 0x #!
min = -{huge} #!
max = 1e999 #!
[stats.b]
extra.code = 0b #!
extra.guid = [1, {huge}] #!
extra.fine = [inf, -inf, 0xff, 1e308]
"
    )));
}
