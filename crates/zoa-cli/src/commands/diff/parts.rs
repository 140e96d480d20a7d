//! A diff in designers' words, ready for a terminal or for Markdown.

use zoa_content::Diagnostic;
use zoa_content::diff::{
    Change, DefinitionChange, Diff, FightChange, LevelChange, OddsChange, RateChange, Side,
};
use zoa_sim::{Figure, Measure, Shift};
use zoa_workbench::figures::{grouped, percent};
use zoa_world::stats::amount::Plain;

use zoa_workbench::words::estimates::{self, number, of_figure};

const NOTHING: &str = "(none)";
const MAX_DETAILS: usize = 5;

pub(super) struct Part {
    pub(super) title: &'static str,
    /// What its rows' subjects are, and what their `what`s are.
    pub(super) columns: [&'static str; 2],
    pub(super) rows: Vec<Row>,
}

/// All but its `remark` may be the pack's own text, and so may that if it tells of a fault.
#[derive(Default)]
pub(super) struct Row {
    pub(super) subject: String,
    /// What of the subject moved, unless it is about all of it.
    pub(super) what: String,
    pub(super) values: Option<(String, String)>,
    pub(super) remark: String,
}

impl Row {
    fn moved(subject: &str, what: impl ToString, old: String, new: String) -> Self {
        Self {
            subject: subject.into(),
            what: what.to_string(),
            values: Some((old, new)),
            ..Self::default()
        }
    }

    fn whole(subject: &str, remark: impl Into<String>) -> Self {
        Self { subject: subject.into(), remark: remark.into(), ..Self::default() }
    }
}

/// Only those that have a row.
pub(super) fn of(diff: &Diff) -> Vec<Part> {
    let stats = diff.stats.iter().map(|it| {
        let [old, new] = told_apart(it.old, it.new, |value| format!("{:.4}", Plain(value)), "");
        Row::moved(&it.unit, &it.stat, old, new)
    });
    let scenarios = diff.scenarios.iter().map(|it| match it.fails {
        Side::New => Row::whole(&it.name, format!("now fails: {}", fault(&it.why))),
        Side::Old => Row::whole(&it.name, "passes only under the new pack"),
    });
    let part = |title, columns, rows| Part { title, columns, rows };
    let mut parts = vec![
        part(
            "Definitions",
            ["definition", "key"],
            diff.definitions.iter().flat_map(definition).collect(),
        ),
        part("Drop chances", ["table", "award"], diff.odds.iter().map(odds).collect()),
        part("Long-run rates", ["table", "entry"], diff.rates.iter().map(rate).collect()),
        part("Units' stats", ["unit", "stat"], stats.collect()),
        part(
            "Levels, by total experience",
            ["track", "level"],
            diff.levels.iter().map(level).collect(),
        ),
        part(
            "Fights that moved by more than chance",
            ["fight", "figure"],
            diff.fights.iter().flat_map(fight).collect(),
        ),
        part("Scenarios", ["scenario", ""], scenarios.collect()),
    ];
    parts.retain(|part| !part.rows.is_empty());
    parts
}

fn definition(DefinitionChange { section, id, change, keys, .. }: &DefinitionChange) -> Vec<Row> {
    let subject = if id.is_empty() { (*section).to_owned() } else { format!("{section}.{id}") };
    match change {
        Change::Added => vec![Row::whole(&subject, "is new")],
        Change::Removed => vec![Row::whole(&subject, "is gone")],
        Change::Changed => {
            let rows = keys.iter().map(|key| {
                let [old, new] = [&key.old, &key.new]
                    .map(|it| it.as_ref().map_or(NOTHING.into(), ToString::to_string));
                Row::moved(&subject, &key.key, old, new)
            });
            rows.collect()
        }
    }
}

fn odds(change: &OddsChange) -> Row {
    let [old, new] = percentages(change.old, change.new);
    let flag = (!change.flags.is_empty()).then(|| format!("with {}", change.flags.join(" and ")));
    let estimated = change.error.map(|_| "estimated".to_owned());
    let remark = flag.into_iter().chain(estimated).collect::<Vec<_>>().join(", ");
    Row { remark, ..Row::moved(&change.table, &change.id, old, new) }
}

fn rate(change: &RateChange) -> Row {
    let [old, new] = percentages(change.old, change.new);
    Row::moved(&change.table, &change.id, old, new)
}

fn percentages(old: f64, new: f64) -> [String; 2] {
    told_apart(100.0 * old, 100.0 * new, |it| percent(it / 100.0, None), "%")
}

/// Both in brief, or in full if they would then read the same.
fn told_apart(old: f64, new: f64, brief: impl Fn(f64) -> String, unit: &str) -> [String; 2] {
    match [old, new].map(brief) {
        [first, second] if first == second => [old, new].map(|value| format!("{value}{unit}")),
        both => both,
    }
}

fn level(change: &LevelChange) -> Row {
    let [old, new] = [change.old, change.new].map(|total| total.map_or(NOTHING.into(), grouped));
    Row::moved(&change.track, format!("level {}", change.level), old, new)
}

fn fight(change: &FightChange) -> Vec<Row> {
    match &change.fails {
        Some((Side::New, why)) => {
            vec![Row::whole(&change.name, format!("no longer plays: {}", fault(why)))]
        }
        Some((Side::Old, _)) => vec![Row::whole(&change.name, "plays only under the new pack")],
        None => shifts(&change.name, &change.shifts),
    }
}

/// The outcome, and then the few details that moved the most. One change moves dozens a little.
fn shifts(fight: &str, all: &[Shift]) -> Vec<Row> {
    let is_outcome = |shift: &&Shift| match &shift.figure {
        Figure::Actor(_, measure) => *measure == Measure::Dps,
        _ => true,
    };
    let (outcome, mut details): (Vec<_>, Vec<_>) = all.iter().partition(is_outcome);
    // These mostly repeat what the outcome, the damage and the uses say.
    let is_echo = |shift: &Shift| {
        use Measure::{Blows, Crits, Dealt, Survives, Taken};
        matches!(shift.figure, Figure::Actor(_, Blows(_) | Crits(_) | Dealt | Taken | Survives))
    };
    let size = |shift: &Shift| shift.change.mean.abs() / (shift.before.mean + shift.after.mean);
    details.sort_by(|a, b| is_echo(a).cmp(&is_echo(b)).then(size(b).total_cmp(&size(a))));
    let more = details.split_off(details.len().min(MAX_DETAILS)).len();

    let mut rows: Vec<_> = outcome.into_iter().chain(details).map(|it| figure(fight, it)).collect();
    rows.extend(
        (more > 0).then(|| Row::whole(fight, format!("and {more} more, which the JSON lists"))),
    );
    rows
}

fn figure(fight: &str, Shift { figure, before, after, change, .. }: &Shift) -> Row {
    let brief = if figure.is_share() { estimates::percent } else { number };
    let sign = if change.mean > 0.0 { "+" } else { "" };
    let remark = format!("({sign}{})", of_figure(figure, *change));
    Row { remark, ..Row::moved(fight, figure, brief(before.mean), brief(after.mean)) }
}

fn fault(why: &Diagnostic) -> String {
    match why.line() {
        Some(line) => format!("{} ({}:{line})", why.message(), why.file()),
        None => format!("{} ({})", why.message(), why.file()),
    }
}
