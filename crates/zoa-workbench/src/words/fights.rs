//! A fight, and how its runs end.

use zoa_content::Override;
use zoa_content::sim::{Bin, Outcome};
use zoa_world::stats::amount::Plain;

/// A fight's name, with its varied values.
pub fn title(name: &str, overrides: &[Override]) -> String {
    let values: Vec<_> = overrides.iter().map(Override::to_string).collect();
    if values.is_empty() { name.into() } else { format!("{name}, with {}", values.join(" and ")) }
}

/// Who won one run, and when.
pub fn verdict(outcome: &Outcome, has_turns: bool) -> String {
    let when = match has_turns {
        true => format!("in round {}", outcome.length.as_secs()),
        false => format!("after {}", outcome.length),
    };
    match &outcome.winner {
        Some(team) => format!("Won by {team}, {when}"),
        None if outcome.is_timed_out => format!("A draw by the time limit, {when}"),
        None => format!("A draw with nobody living, {when}"),
    }
}

/// The lengths that one bin of a histogram holds.
pub fn stretch(bin: &Bin, has_turns: bool) -> String {
    let last = if has_turns { bin.to - 1.0 } else { bin.to };
    match last == bin.from {
        true => Plain(last).to_string(),
        false if has_turns => format!("{} to {}", Plain(bin.from), Plain(last)),
        false => format!("{} to under {}", Plain(bin.from), Plain(last)),
    }
}
