//! What one fight came to.

use maud::{Markup, html};
use zoa_content::FightExpectation;
use zoa_content::sim::{ActorReport, Estimate, Report};
use zoa_world::conditions::ConditionId;
use zoa_world::stats::amount::max;

use super::study::Question;
use crate::charts;
use crate::figures::grouped;
use crate::ui::{self, Link, card, meter};
use crate::words::estimates::{amount, number, of_figure, percent, share};
use crate::words::fights::title;

pub(super) fn report(question: &Question<'_>, cell: usize, report: &Report) -> Markup {
    let overrides = question.grid.cells().nth(cell).unwrap_or_default();
    let has_turns = question.fight.has_turns();
    // A fight with other values is no longer the one that its file has expectations of.
    let expectations = if overrides.is_empty() { question.written.expectations() } else { &[] };
    html! {
        h2 { (title(question.written.name(), &overrides)) }
        p.hint {
            "Means of " (grouped(report.runs.into())) " runs from seed " (question.fight.seed())
            ". The true mean is within the ±, 95 times in 100."
        }
        @for note in &report.notes { (ui::notice("warning", ui::prose(&note.to_string()))) }
        div.split.even {
            div { (card("Wins", wins(report))) (expected(report, expectations)) (card("Watch a run", runs(question, cell, report))) }
            (card(if has_turns { "Length in rounds" } else { "Length in seconds" }, length(report, has_turns)))
        }
        div.tiles.large { @for actor in &report.actors { (self::actor(actor, has_turns)) } }
    }
}

fn wins(report: &Report) -> Markup {
    let row = |(name, wins): (&str, Estimate)| {
        html! {
            tr {
                th scope="row" { (name) }
                td.wide { (meter(wins.mean)) }
                td.number { b { (percent(wins.mean)) } }
                td.number.hint { (percent(wins.low)) " to " (percent(wins.high)) }
            }
        }
    };
    let teams = report.wins.iter().map(|(team, wins)| (team.as_str(), *wins));
    let draws = (report.draws.mean > 0.0).then_some(("(draws)", report.draws));
    html! { div #wins { (ui::table(&["Team", "", ">Share", ">95% interval"], teams.chain(draws).map(row))) } }
}

fn length(Report { length, histogram, runs, .. }: &Report, has_turns: bool) -> Markup {
    let [p5, p50, p95] = [length.p5, length.p50, length.p95].map(number);
    html! {
        p { b { (amount(length.estimate)) } ". Half the runs end by " (p50) ", and 9 in 10 take from " (p5) " to " (p95) "." }
        (charts::histogram(histogram, *runs, has_turns))
    }
}

fn expected(report: &Report, expectations: &[FightExpectation]) -> Markup {
    let row = |expectation @ FightExpectation { figure, low, high, .. }: &FightExpectation| {
        let end = |it: f64| {
            if figure.is_share() { format!("{}%", number(100.0 * it)) } else { number(it) }
        };
        html! {
            tr {
                td { @if expectation.holds(report) { span.badge.good { "holds" } } @else { span.badge.error { "missed" } } }
                th.branch scope="row" { code { (ui::id(&figure.to_string())) } }
                td.number { (of_figure(figure, report.get(figure))) }
                td.number { (end(*low)) " to " (end(*high)) }
            }
        }
    };
    html! {
        @if !expectations.is_empty() {
            (card("Expected", ui::table(&["", "Figure", ">Is", ">Expected"], expectations.iter().map(row))))
        }
    }
}

fn runs(question: &Question<'_>, cell: usize, report: &Report) -> Markup {
    let parameters = question.inspecting(cell);
    let link = |run: u32| {
        parameters
            .iter()
            .fold(Link::to("/inspector"), |it, (name, text)| it.with(name, text))
            .with("run", run)
    };
    html! {
        form.line.ends action="/inspector" {
            @for (name, text) in &parameters { input type="hidden" name=(name) value=(text); }
            a.button #shortest href=(link(report.shortest)) { "The shortest" }
            a.button #longest href=(link(report.longest)) { "The longest" }
            div.field.short {
                label for="run-number" { "Or number" }
                input #run-number type="number" name="run" min="1" max=(report.runs) value="1";
            }
            button #inspect { "Inspect" }
        }
    }
}

fn actor(actor: &ActorReport, has_turns: bool) -> Markup {
    let heading = html! {
        (actor.name) " "
        small {
            @if actor.team != actor.name.as_str() { "of " (actor.team) " " }
            @if actor.count > 1 { "· the mean of its " (actor.count) " copies " }
            @if !actor.has_plan { "· it has no plan" }
        }
    };
    let figures = [
        (if has_turns { "Damage a round" } else { "Damage a second" }, amount(actor.dps.estimate)),
        ("Dealt", amount(actor.dealt)),
        ("Taken", amount(actor.taken)),
        ("Healed", amount(actor.healed)),
        ("Survives", share(actor.survives)),
    ];
    // One that came with the last blow was never up.
    let uptimes: Vec<_> = actor.uptime.iter().filter(|(_, it)| it.mean > 0.0).collect();
    let uptime = |(id, it): &(&ConditionId, &Estimate)| {
        html! { tr { th.branch scope="row" { (id) } td { (meter(it.mean)) } td.number { (share(**it)) } } }
    };
    let uses = actor.uses.iter().map(|(id, it)| format!("{id} {}", amount(*it)));
    let triggers = actor.triggers.iter().map(|(id, it)| format!("{id} {}", amount(*it)));
    card(
        heading,
        html! {
            dl.figures { @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } } }
            @if !actor.damage.is_empty() { (damage(actor)) }
            @if !uptimes.is_empty() { (ui::table(&["Condition on it", "", ">Uptime"], uptimes.iter().map(uptime))) }
            @for (title, counts) in [("Uses", uses.collect::<Vec<_>>()), ("Triggers", triggers.collect())] {
                @if !counts.is_empty() { p.hint { (title) " in a run: " (counts.join(", ")) "." } }
            }
        },
    )
}

/// The strongest comes first.
fn damage(actor: &ActorReport) -> Markup {
    let mut causes: Vec<_> = actor.damage.iter().collect();
    causes.sort_by(|(_, a), (_, b)| b.total.mean.total_cmp(&a.total.mean));
    let rows = causes.into_iter().map(|(id, damage)| {
        let of_dealt = damage.total.mean / max(actor.dealt.mean, f64::MIN_POSITIVE);
        html! {
            tr {
                th.branch scope="row" { (ui::id(id.as_str())) }
                td { (meter(of_dealt)) }
                td.number { (percent(of_dealt)) }
                td.number { (amount(damage.total)) }
                td.number { (number(damage.blows.mean)) }
                td.number { (percent(damage.crits.mean / damage.blows.mean)) }
            }
        }
    });
    ui::table(&["Damage by", "", ">Share", ">In a run", ">Blows", ">Crits"], rows)
}
