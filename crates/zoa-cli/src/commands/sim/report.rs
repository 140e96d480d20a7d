//! One fight's report, for a terminal of 100 columns.

use zoa_content::FightExpectation;
use zoa_sim::{ActorReport, Bin, Estimate, Report};
use zoa_workbench::figures::grouped;
use zoa_workbench::words::estimates::{amount, number, of_figure, percent, share};
use zoa_workbench::words::fights::{stretch, title};
use zoa_world::stats::amount::max;

use super::Played;
use super::weights::Weights;
use crate::failure::Outcome;
use crate::output::{
    BAD, BOLD, DIM, GOOD, NOTE, bar, plain, say, say_indented_table, shortened, wrapped,
};

pub(super) const WIDTH: usize = 100;
/// Longer ids are cut, so that a table keeps its shape.
pub(super) const NAME_WIDTH: usize = 22;
const MARGIN: &str = "  ";
const LEGEND: &str = "Uses, triggers that ran, and blows that landed are counts for one run. Uptime is the share of a run\n\
                      for which a condition was on that actor.";

pub(super) fn print(played: &Played, expectations: &[FightExpectation]) -> Outcome {
    let report = &played.report;
    say_heading(&title(&played.name, &played.overrides), played)?;
    say_wins(report)?;
    say_length(played)?;
    report.actors.iter().try_for_each(|actor| say_actor(actor, played))?;
    say(format!("\n{DIM}{LEGEND}{DIM:#}"))?;
    played.weights.iter().try_for_each(|weights| say_weights(weights, played))?;
    say_expectations(report, expectations)?;
    if !report.notes.is_empty() {
        say(format!("\n{BOLD}Notes{BOLD:#}"))?;
    }
    for note in &report.notes {
        let lines = wrapped(note.to_string().split(' '), WIDTH - 4);
        say(format!("{MARGIN}{NOTE}- {}{NOTE:#}", lines.join("\n    ")))?;
    }
    Ok(())
}

pub(super) fn say_heading(title: &str, played: &Played) -> Outcome {
    say(format!("{BOLD}{}{BOLD:#}", wrapped(title.split(' '), WIDTH).join("\n")))?;
    let (runs, seed) = (grouped(played.report.runs.into()), played.seed);
    match played.report.runs {
        1 => say(format!("{DIM}1 run from seed {seed}, which says nothing of luck.{DIM:#}")),
        _ => say(format!(
            "{DIM}Means of {runs} runs from seed {seed}. The true mean is within the ±, 95 times in 100.{DIM:#}"
        )),
    }
}

fn say_wins(report: &Report) -> Outcome {
    if report.draws.mean == 1.0 {
        return say(format!("\n{BOLD}Wins{BOLD:#}  none: every run is a draw"));
    }
    say(format!("\n{BOLD}Wins{BOLD:#}"))?;
    let row = |name: &str, wins: Estimate| {
        let interval = format!("{} to {}", percent(wins.low), percent(wins.high));
        vec![
            shortened(name, NAME_WIDTH),
            percent(wins.mean),
            format!("({interval})"),
            bar(wins.mean, 40),
        ]
    };
    let teams = report.wins.iter().map(|(team, wins)| row(team.as_str(), *wins));
    let draws = (report.draws.mean > 0.0).then(|| row("(draws)", report.draws));
    say_indented_table(MARGIN, &["", ">", "", ""], teams.chain(draws))
}

fn say_length(played: &Played) -> Outcome {
    let Report { length, histogram, runs, shortest, longest, .. } = &played.report;
    let unit = if played.has_turns { "rounds" } else { "seconds" };
    say(format!("\n{BOLD}Length in {unit}{BOLD:#}  {}", amount(length.estimate)))?;
    if histogram.len() < 2 {
        return Ok(());
    }
    let tallest = histogram.iter().map(|bin| bin.runs).max().unwrap_or(1);
    let row = |bin: &Bin| {
        let of = |all: u32| f64::from(bin.runs) / f64::from(all);
        vec![stretch(bin, played.has_turns), percent(of(*runs)), bar(of(tallest), 40)]
    };
    say_indented_table(MARGIN, &[">", ">", ""], histogram.iter().map(row))?;
    let [p5, p50, p95] = [length.p5, length.p50, length.p95].map(number);
    say(format!("{MARGIN}Half the runs end by {p50}, and 9 in 10 take from {p5} to {p95}."))?;
    say(format!(
        "{MARGIN}{DIM}To watch the shortest: --show {shortest}. The longest: --show {longest}.{DIM:#}"
    ))
}

fn say_actor(actor: &ActorReport, played: &Played) -> Outcome {
    let mut about = String::new();
    if actor.team != actor.name.as_str() {
        about += &format!(", of {}", shortened(actor.team.as_str(), NAME_WIDTH));
    }
    if actor.count > 1 {
        about += &format!(": the mean of its {} copies", actor.count);
    }
    if !actor.has_plan {
        about += " (it has no plan)";
    }
    say(format!(
        "\n{BOLD}{}{BOLD:#}{}",
        plain(&shortened(actor.name.as_str(), NAME_WIDTH)),
        plain(&about)
    ))?;

    if actor.has_plan || actor.dealt.mean > 0.0 {
        let mut dps = format!("{} per {}", amount(actor.dps.estimate), per(played));
        if actor.dps.p5 < actor.dps.p95 {
            dps += &format!(
                ", and in 9 runs of 10 from {} to {}",
                number(actor.dps.p5),
                number(actor.dps.p95)
            );
        }
        say_list("damage", [dps])?;
    }
    let totals = [("dealt", actor.dealt), ("taken", actor.taken), ("healed", actor.healed)];
    say_list("in a run", totals.map(|(what, total)| format!("{what} {}", amount(total))))?;
    say_list("survives", [share(actor.survives)])?;
    let named = |id: &str, figure: String| format!("{} {figure}", shortened(id, 2 * NAME_WIDTH));
    say_list("uses", actor.uses.iter().map(|(id, it)| named(id.as_str(), amount(*it))))?;
    say_list("triggers", actor.triggers.iter().map(|(id, it)| named(id.as_str(), amount(*it))))?;
    // One that came with the last blow was never up.
    let uptimes = actor.uptime.iter().filter(|(_, it)| it.mean > 0.0);
    say_list("uptime", uptimes.map(|(id, it)| named(id.as_str(), share(*it))))?;
    say_damage(actor)
}

fn per(played: &Played) -> &'static str {
    if played.has_turns { "round" } else { "second" }
}

/// Says nothing if there are no items.
fn say_list(label: &str, items: impl IntoIterator<Item = String>) -> Outcome {
    let mut items: Vec<_> = items.into_iter().collect();
    let Some((_, before_last)) = items.split_last_mut() else { return Ok(()) };
    before_last.iter_mut().for_each(|item| *item += ", ");
    let lines = wrapped(items, WIDTH - 12);
    let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
    say(format!("{MARGIN}{DIM}{label:<10}{DIM:#}{}", lines.join(&format!("\n{:12}", ""))))
}

/// The strongest comes first.
fn say_damage(actor: &ActorReport) -> Outcome {
    let mut causes: Vec<_> = actor.damage.iter().collect();
    if causes.is_empty() {
        return Ok(());
    }
    causes.sort_by(|(_, a), (_, b)| b.total.mean.total_cmp(&a.total.mean));
    let rows = causes.into_iter().map(|(id, damage)| {
        let of_dealt = damage.total.mean / max(actor.dealt.mean, f64::MIN_POSITIVE);
        let uses = actor.uses.get(id.as_str()).filter(|uses| uses.mean > 0.0);
        vec![
            shortened(id.as_str(), NAME_WIDTH),
            percent(of_dealt),
            bar(of_dealt, 16),
            amount(damage.total),
            number(damage.blows.mean),
            percent(damage.crits.mean / damage.blows.mean),
            uses.map(|uses| number(damage.total.mean / uses.mean)).unwrap_or_default(),
        ]
    });
    say("")?;
    say_indented_table(
        MARGIN,
        &["damage by", ">share", "", ">in a run", ">blows", ">crits", ">per use"],
        rows,
    )
}

fn say_weights(weights: &Weights, played: &Played) -> Outcome {
    let actor = plain(&shortened(&weights.actor, NAME_WIDTH));
    say(format!("\n{BOLD}What a stat adds to {actor}'s damage per {}{BOLD:#}", per(played)))?;
    let rows = weights.stats.iter().map(|weight| {
        let is_noise = weight.per_point.low < 0.0 && weight.per_point.high > 0.0;
        vec![
            shortened(weight.stat.as_str(), NAME_WIDTH),
            amount(weight.per_point),
            number(weight.step),
            number(weight.per_point.mean * weight.step),
            if is_noise { "within chance of 0".into() } else { String::new() },
        ]
    });
    say_indented_table(MARGIN, &["stat", ">per point", ">step", ">per step", ""], rows)
}

fn say_expectations(report: &Report, expectations: &[FightExpectation]) -> Outcome {
    if !expectations.is_empty() {
        say(format!("\n{BOLD}Expected{BOLD:#}"))?;
    }
    for expectation @ FightExpectation { figure, low, high, .. } in expectations {
        let (style, verdict) =
            if expectation.holds(report) { (GOOD, "holds ") } else { (BAD, "MISSED") };
        let end = |it: f64| {
            if figure.is_share() { format!("{}%", number(100.0 * it)) } else { number(it) }
        };
        let found = of_figure(figure, report.get(figure));
        let pieces =
            [format!("{figure} is {found},"), format!("expected {} to {}", end(*low), end(*high))];
        let lines = wrapped(pieces, WIDTH - 10).join(&format!("\n{:10}", ""));
        say(format!("{MARGIN}{style}{verdict}{style:#}  {lines}"))?;
    }
    Ok(())
}
