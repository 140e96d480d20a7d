//! Loads the input as a file of scenarios and fights with its own definitions, and plays each.

#![no_main]

use std::hint::black_box;

use zoa_content::{Entry, FightDefinition, Pace, Scenario, ScenarioFile};

/// A scenario may rightly raise millions of events, which would look like a hang.
const MAX_ENTRIES: usize = 2_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match ScenarioFile::from_strings(("fuzz.scenario.toml", text), []) {
        Ok(file) => {
            file.scenarios.iter().for_each(|scenario| match scenario {
                Ok(scenario) => play(scenario),
                Err(faulty) => drop(black_box(faulty.faults.to_string())),
            });
            file.fights.iter().for_each(|fight| match fight {
                Ok(fight) => simulate(fight),
                Err(faulty) => drop(black_box(faulty.faults.to_string())),
            });
        }
        Err(faults) => drop(black_box(faults.to_string())),
    }
});

fn play(scenario: &Scenario) {
    let entries = scenario.play(Pace::Jump).take(MAX_ENTRIES);
    let failures = entries.filter_map(|entry| match entry {
        Entry::Failure(failure) => Some(failure),
        _ => None,
    });
    failures.take(10).for_each(|failure| drop(black_box(failure.to_string())));
}

fn simulate(definition: &FightDefinition) {
    let Ok(fight) = definition.fight().with_runs(1) else { return };
    if fight.replay(1).nth(MAX_ENTRIES).is_some() {
        return;
    }
    match fight.simulate() {
        Ok(report) => drop(black_box(definition.check(&report).map_err(|it| it.to_string()))),
        Err(error) => drop(black_box(definition.locate(&error).to_string())),
    }
}
