mod markdown;
mod parts;

use std::path::PathBuf;

use parts::{Part, Row};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use zoa_content::diff::{Diff, FightChange, Side};

use crate::failure::{Failure, Outcome};
use crate::output::{
    BOLD, NOTE, Progress, complain, padded, plain, say, say_json, show_diagnostics,
};
use crate::selection::existing;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The pack before the patch: a folder, a TOML file or a sheet
    old: PathBuf,
    /// The pack after it. Its scenarios and fights are played under both
    new: PathBuf,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Exit with 1 if anything differs
    #[arg(long)]
    exit_code: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut progress = None;
    let diff = Diff::between_watched(existing(&args.old)?, existing(&args.new)?, |playing| {
        let new_bar = || Progress::new(playing.runs.into()).announcing("runs under both packs");
        progress.get_or_insert_with(new_bar).reach(playing.done.into());
        progress.take_if(|_| playing.done == playing.runs);
    })?;
    drop(progress);
    for why in &diff.left_out {
        complain(format_args!("{NOTE}not compared{NOTE:#}, since it fails under both packs:"));
        show_diagnostics([why]);
    }

    if args.json {
        say_json(&as_json(&diff))?;
    } else if diff.is_empty() {
        say("Nothing differs between the packs.")?;
    } else if args.markdown {
        say(markdown::of(&parts::of(&diff)))?;
    } else {
        say(parts::of(&diff).iter().map(as_text).collect::<Vec<_>>().join("\n\n"))?;
    }
    if !args.json && !diff.edited_tests.is_empty() {
        let quote = if args.markdown { markdown::code } else { plain };
        let files: Vec<_> = diff.edited_tests.iter().map(|file| quote(file)).collect();
        say(format!(
            "\nEdits to files of scenarios do not count, and these have some: {}",
            files.join(", ")
        ))?;
    }
    if args.exit_code && !diff.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

/// Each subject is named once, above its rows.
fn as_text(part: &Part) -> String {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", part.title)];
    for rows in part.rows.chunk_by(|a, b| a.subject == b.subject) {
        let subject = plain(&rows[0].subject);
        if let [Row { what, remark, values: None, .. }] = rows
            && what.is_empty()
        {
            let gap = if subject.width() + remark.width() < 80 { " " } else { "\n    " };
            lines.push(format!("  {subject}{gap}{}", plain(remark)));
            continue;
        }
        lines.push(format!("  {subject}"));
        let width = rows.iter().map(|row| row.what.width()).max().unwrap_or(0);
        for Row { what, values, remark, .. } in rows {
            if what.is_empty() {
                lines.push(format!("    {}", plain(remark)));
                continue;
            }
            let values =
                values.as_ref().map(|(old, new)| format!("{old} → {new}")).unwrap_or_default();
            lines
                .push(plain(format!("    {}  {values}  {remark}", padded(what, width)).trim_end()));
        }
    }
    lines.join("\n")
}

fn as_json(diff: &Diff) -> Value {
    let scenarios = diff.scenarios.iter().map(|it| {
        json!({ "file": it.file, "name": it.name, "passes": other(it.fails), "message": it.why.message() })
    });
    json!({
        "definitions": diff.definitions,
        "odds": diff.odds,
        "rates": diff.rates,
        "stats": diff.stats,
        "levels": diff.levels,
        "fights": diff.fights.iter().map(fight_as_json).collect::<Vec<_>>(),
        "scenarios": scenarios.collect::<Vec<_>>(),
    })
}

fn fight_as_json(fight: &FightChange) -> Value {
    let figures = fight.shifts.iter().map(|shift| {
        let (old, new, error) = (shift.before.mean, shift.after.mean, shift.change.error);
        json!({ "figure": shift.figure.to_string(), "old": old, "new": new, "error": error })
    });
    let mut json =
        json!({ "file": fight.file, "name": fight.name, "figures": figures.collect::<Vec<_>>() });
    if let Some((fails, why)) = &fight.fails {
        json["plays"] = json!(other(*fails));
        json["message"] = json!(why.message());
    }
    json
}

fn other(side: Side) -> Side {
    match side {
        Side::Old => Side::New,
        Side::New => Side::Old,
    }
}
