//! The random content proves nothing of what it never runs.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;
use zoa_world::{EventKind, Time};

use crate::content::rules_in_parts;
use crate::mechanics::{self, ADJUSTMENTS, EFFECTS, EVENTS};
use crate::moves::moves;
use crate::play::Game;
use crate::{ADVANCE, seeded};

/// Takes out an effect's key, or the adjustments of one number. It says whether there were any.
fn take_out(written: &mut Value, name: &str, is_row: bool) -> bool {
    let mut found = false;
    match written {
        Value::Array(items) => {
            let count = items.len();
            items.retain(|item| item["what"] != name);
            found = items.len() < count;
            for item in items {
                found |= take_out(item, name, is_row);
            }
        }
        Value::Object(keys) => {
            if is_row && EFFECTS.contains(&name) {
                found = keys.remove(name).is_some();
            }
            for (key, value) in keys {
                found |= take_out(value, name, key == "effects" || key == "else");
            }
        }
        _ => {}
    }
    found
}

/// An effect or an adjustment has really run if the same play goes otherwise without it.
#[test]
fn every_event_effect_and_adjustment_runs_in_the_random_plays() -> Result<(), TestCaseError> {
    let mut unheard = BTreeSet::from(EVENTS);
    let mut unseen: BTreeSet<_> = EFFECTS.into_iter().chain(ADJUSTMENTS).collect();
    let mut is_chained = false;
    let mut runner = TestRunner::new(seeded());
    for _ in 0..runner.config().cases {
        let case = (rules_in_parts(), moves(|| -1.5..1.5)).new_tree(&mut runner);
        let ((plain, Some(written)), moves) = case.map_err(TestCaseError::Fail)?.current() else {
            continue;
        };
        let events_of = |written: &Value| -> Result<_, TestCaseError> {
            let rules = mechanics::add(plain.clone(), written).build()?;
            let mut events = Game::new(&rules)?.play(&moves, Time::FOREVER, ADVANCE)?.events;
            // A hit holds its rows, and so would differ without having done anything.
            events.retain(|event| event.hit().is_none());
            Ok(events)
        };

        let events = events_of(&written)?;
        for event in &events {
            if let EventKind::Triggered { on, .. } = event.kind {
                unheard.remove(on.name());
            }
        }
        // With no call from the game, only a trigger's rows can send a signal on to another trigger.
        is_chained |= events.array_windows().any(|[first, second, third]| {
            let names = [first, second, third].map(|event| event.kind.name());
            names == ["triggered", "signalled", "triggered"] && third.kind.id() != first.kind.id()
        });
        for name in unseen.clone() {
            let mut without = written.clone();
            if take_out(&mut without, name, false)
                && events_of(&without).is_ok_and(|other| other != events)
            {
                unseen.remove(name);
            }
        }
        if is_chained && unheard.is_empty() && unseen.is_empty() {
            return Ok(());
        }
    }
    Err(TestCaseError::fail(format!("not run: {unheard:?} {unseen:?}; chained: {is_chained}")))
}
