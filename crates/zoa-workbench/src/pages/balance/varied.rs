//! How one figure moves: a plot for one key, and a heat map for two.

use indexmap::IndexSet;
use maud::{Markup, html};
use zoa_content::sim::{Figure, Measure, Report};
use zoa_content::{Override, Variation};
use zoa_world::stats::amount::{max, min};

use super::study::{PARAMETERS, Question};
use crate::charts;
use crate::ui::{self, Link, Select, card};
use crate::visit::Visit;
use crate::words::estimates::{number, of_figure, percent};

struct Varied<'a> {
    visit: &'a Visit,
    question: &'a Question<'a>,
    figure: &'a Figure,
    /// Of the first cells.
    reports: &'a [Report],
}

pub(super) fn figures(visit: &Visit, question: &Question<'_>, reports: &[Report]) -> Markup {
    let figures: IndexSet<_> =
        reports.iter().flat_map(Report::figures).map(|(figure, _)| figure).collect();
    let named =
        figures.iter().copied().find(|figure| figure.to_string() == visit.text("figure")).cloned();
    let Some(figure) = named.or_else(|| most_telling(question, reports)) else { return html! {} };
    let varied = Varied { visit, question, figure: &figure, reports };
    let body = html! {
        form.filter #figures action="/balance" data-live {
            (ui::hidden(visit, &PARAMETERS))
            (Select::new("figure", "Figure", &figure.to_string()).of(figures.iter().map(|it| (it, it))))
        }
        @match question.grid.axes() {
            [down, across] => (varied.heat_map(down, across)),
            axes => (varied.plot(&axes[0])),
        }
        @if reports.len() > 1 && reports.iter().all(|report| *report == reports[0]) {
            (ui::notice("warning", "No value changed any figure: this fight may not depend on what is varied."))
        }
        p.hint { "Every value is played on the same seeds. Choose one for its whole report." }
    };
    html! { div #varied { (card("How it moves", body)) } }
}

/// It takes the side of the first key's actor, or else of the first with a plan. Against a dummy nobody
/// wins, and only damage tells.
fn most_telling(question: &Question<'_>, reports: &[Report]) -> Option<Figure> {
    let actors = &reports.iter().max_by_key(|report| report.actors.len())?.actors;
    let has_winners = reports.iter().any(|report| report.draws.mean < 1.0);
    let varied = question.grid.axes()[0].values()[0].actor();
    let named = actors
        .iter()
        .find(|it| varied.is_some_and(|name| it.name == name) && (has_winners || it.has_plan));
    let actor = named.or(actors.iter().find(|it| it.has_plan)).or(actors.first())?;
    Some(if has_winners {
        Figure::Wins(actor.team.clone())
    } else {
        Figure::Actor(actor.name.clone(), Measure::Dps)
    })
}

/// A third of the way through a range has more digits than anyone reads.
fn label(value: &Override) -> String {
    let whole = value.label();
    whole.parse().map_or(whole, ui::number)
}

impl Varied<'_> {
    fn link(&self, cell: usize) -> Link {
        self.question.link().with("figure", self.figure).with("cell", cell)
    }

    fn is_chosen(&self, cell: usize) -> Option<&'static str> {
        (self.visit.text("cell") == cell.to_string()).then_some("true")
    }

    fn brief(&self, value: f64) -> String {
        if self.figure.is_share() { percent(value) } else { number(value) }
    }

    fn plot(&self, axis: &Variation) -> Markup {
        let labels: Vec<_> = axis.values().iter().map(label).collect();
        let estimates: Vec<_> = self.reports.iter().map(|report| report.get(self.figure)).collect();
        let rows = estimates.iter().enumerate().map(|(cell, estimate)| {
            html! {
                tr aria-current=[self.is_chosen(cell)] {
                    th scope="row" { a data-follow href=(self.link(cell)) { (labels[cell]) } }
                    td.number { (of_figure(self.figure, *estimate)) }
                }
            }
        });
        html! {
            div.split {
                (charts::plot(axis.key(), &labels, &estimates, self.figure.is_share()))
                div.tall { (ui::table(&["Value", &format!(">{}", self.figure)], rows)) }
            }
        }
    }

    fn heat_map(&self, down: &Variation, across: &Variation) -> Markup {
        let estimates: Vec<_> = self.reports.iter().map(|report| report.get(self.figure)).collect();
        let means = || estimates.iter().map(|estimate| estimate.mean);
        let (low, high) = match self.figure {
            Figure::Wins(_) => (0.0, 1.0),
            _ => (means().fold(f64::MAX, min), means().fold(f64::MIN, max)),
        };
        let heat =
            |mean: f64| if high > low { ((mean - low) / (high - low) * 9.0).round() } else { 0.0 };
        let margin = estimates.iter().map(|estimate| estimate.margin()).fold(0.0, max);
        let columns = across.values().len();
        html! {
            div.scroll { table.heat #heat {
                thead {
                    tr { td {} th colspan=(columns) scope="colgroup" { code { (across.key()) } } }
                    tr {
                        th scope="col" { code { (ui::id(down.key())) } }
                        @for value in across.values() { th scope="col" { (label(value)) } }
                    }
                }
                tbody { @for (row, value) in down.values().iter().enumerate() { tr {
                    th scope="row" { (label(value)) }
                    @for cell in row * columns..(row + 1) * columns {
                        @match estimates.get(cell) {
                            Some(it) => td class={ "heat-" (heat(it.mean)) } aria-current=[self.is_chosen(cell)] {
                                a data-follow href=(self.link(cell)) title=(of_figure(self.figure, *it)) { (self.brief(it.mean)) }
                            },
                            None => td {},
                        }
                    }
                } } }
            } }
            p.hint { "Each is within ± " (self.brief(margin)) ", 95 times in 100." }
        }
    }
}
