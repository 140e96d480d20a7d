//! Reports as rows for a spreadsheet.

use std::collections::BTreeSet;
use std::io;

use zoa_sim::{Estimate, Figure};

use super::Played;
use crate::failure::Outcome;

pub(super) fn print(all: &[Played]) -> Outcome {
    let Some(first) = all.first() else { return Ok(()) };
    let figures: BTreeSet<_> =
        all.iter().flat_map(|it| it.report.figures().map(|(it, _)| it)).collect();
    let weighed: Vec<_> = first.weights.iter().flat_map(|it| &it.stats).collect();

    let mut heading = vec!["fight".to_owned()];
    heading.extend(first.overrides.iter().map(|varied| text(varied.key())));
    heading.push("runs".into());
    let names = figures.iter().map(ToString::to_string);
    for name in names.chain(weighed.iter().map(|it| format!("weights.{}", it.stat))) {
        heading.extend([name.clone(), format!("{name} error")]);
    }

    let mut out = csv::Writer::from_writer(io::stdout().lock());
    out.write_record(&heading).map_err(io::Error::from)?;
    for played in all {
        let mut row = vec![text(&played.name)];
        row.extend(played.overrides.iter().map(|varied| match varied.value().is_str() {
            true => text(&varied.label()),
            false => varied.label(),
        }));
        row.push(played.report.runs.to_string());
        let weights = played.weights.iter().flat_map(|it| &it.stats).map(|it| Some(it.per_point));
        for estimate in figures.iter().map(|figure| estimate_of(figure, played)).chain(weights) {
            row.extend(
                estimate.map(|it| [it.mean, it.error].map(|it| it.to_string())).unwrap_or_default(),
            );
        }
        row.resize(heading.len(), String::new());
        out.write_record(&row).map_err(io::Error::from)?;
    }
    Ok(out.flush()?)
}

/// `None` if it is about a team or an actor of another fight.
fn estimate_of(figure: &Figure, Played { report, .. }: &Played) -> Option<Estimate> {
    match figure {
        Figure::Wins(team) => report.wins_of(team),
        Figure::Actor(name, _) => report.actor(name).map(|_| report.get(figure)),
        _ => Some(report.get(figure)),
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula, a number, a date or a flag.
fn text(cell: &str) -> String {
    let bare = cell.trim_start();
    let is_formula = bare.starts_with(['=', '+', '-', '@']) || cell.starts_with(char::is_control);
    let is_number = bare.starts_with(|it: char| !it.is_alphabetic())
        && !bare.contains(|it: char| it.is_alphabetic() && !it.eq_ignore_ascii_case(&'e'));
    let is_flag = ["true", "false"].iter().any(|flag| cell.trim().eq_ignore_ascii_case(flag));
    if is_formula || is_number || is_flag { format!("'{cell}") } else { cell.into() }
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn only_text_that_a_spreadsheet_would_misread_gets_an_apostrophe() {
        for misread in ["=1+1", " @SUM(A1)", "-x", "\tcmd", "1/3", "007", "1e5", "TRUE"] {
            assert_eq!(text(misread), format!("'{misread}"));
        }
        for harmless in ["2 orcs", "2d6", "Mage vs. ogre", "e", "Übung", ""] {
            assert_eq!(text(harmless), harmless);
        }
    }
}
