//! Loads the input as a file of scenarios with its own definitions, and plays each.

#![no_main]

use std::hint::black_box;

use zoa_content::{Entry, Pace, Scenario, ScenarioFile};

/// A scenario may rightly raise millions of events, which would look like a hang.
const MAX_ENTRIES: usize = 2_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match ScenarioFile::from_strings(("fuzz.scenario.toml", text), []) {
        Ok(file) => file.scenarios.iter().for_each(|scenario| match scenario {
            Ok(scenario) => play(scenario),
            Err(faulty) => drop(black_box(faulty.faults.to_string())),
        }),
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
