//! Figures of fights, and chances by level.

use maud::{Markup, html};
use zoa_content::sim::{Bin, Estimate};
use zoa_world::stats::amount::{max, min};

use super::axis::{Axis, clipped, points};
use crate::figures;
use crate::ui::number;
use crate::words::estimates::percent;
use crate::words::fights::stretch;

pub(crate) fn histogram(bins: &[Bin], runs: u32, has_turns: bool) -> Markup {
    let share = |bin: &Bin| f64::from(bin.runs) / f64::from(runs);
    let x = Axis { most: bins.len() as f64, over: 16.0..444.0 };
    let y = Axis { most: bins.iter().map(share).fold(0.0, max), over: 170.0..18.0 };
    html! {
        svg.chart #histogram viewBox="0 0 460 192" role="img" aria-label="The runs by their lengths" {
            @for (position, bin) in bins.iter().enumerate() {
                @let (left, right) = (x.at(position as f64), x.at(position as f64 + 1.0));
                @let top = y.at(share(bin));
                rect.column x=(left + 1.0) y=(top) width=(number(right - left - 2.0)) height=(number(170.0 - top)) rx="2" {
                    title { (stretch(bin, has_turns)) ": " (percent(share(bin))) }
                }
                @if bin.runs > 0 { text.minor.middle x=((left + right) / 2.0) y=(top - 4.0) { (percent(share(bin))) } }
                // Rounds are whole, so a number names its bar and not an edge.
                text.minor.middle x=(if has_turns { (left + right) / 2.0 } else { left }) y="186" { (number(bin.from)) }
            }
            @if let Some(last) = bins.last().filter(|_| !has_turns) { text.minor.middle x="444" y="186" { (number(last.to)) } }
            line.grid x1="16" x2="444" y1="170" y2="170" {}
        }
    }
}

/// Each mean with its 95% interval. Values that are all numbers stand at their true distances.
pub(crate) fn plot(key: &str, labels: &[String], estimates: &[Estimate], is_share: bool) -> Markup {
    let numbers: Option<Vec<f64>> =
        labels.iter().map(|label| label.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    let are_numbers = numbers.is_some();
    let places = numbers.unwrap_or_else(|| (0..labels.len()).map(|it| it as f64).collect());
    let first = places.iter().copied().fold(f64::MAX, min);
    let x =
        Axis { most: places.iter().fold(0.0, |most, it| max(most, it - first)), over: 90.0..600.0 };
    let highest = estimates.iter().map(|it| it.high).fold(0.0, max);
    let y = Axis { most: if is_share { 1.0 } else { highest }, over: 240.0..12.0 };
    let mut spots: Vec<_> = places.iter().map(|place| x.at(place - first)).zip(estimates).collect();
    spots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let value = |it: f64| if is_share { format!("{}%", number(it * 100.0)) } else { number(it) };
    html! {
        svg.chart #plot viewBox="0 0 640 280" role="img" aria-label={ "The figure for each value of " (key) } {
            @for tick in y.ticks(6) {
                line.grid x1="60" x2="630" y1=(y.at(tick)) y2=(y.at(tick)) {}
                text.minor.end x="54" y=(y.at(tick) + 4.0) { (value(tick)) }
            }
            @for (label, place) in labels.iter().zip(&places).step_by(labels.len().div_ceil(10)) {
                text.minor.middle x=(x.at(place - first)) y="256" { (clipped(label, 12)) }
            }
            text.minor.middle x="345" y="275" { (key) }
            @if are_numbers { polyline.curve points=(points(spots.iter().map(|(at, it)| (*at, y.at(it.mean))))) {} }
            @for (at, it) in &spots {
                line.interval x1=(at) x2=(at) y1=(y.at(it.low)) y2=(y.at(it.high)) {}
                circle.point cx=(at) cy=(y.at(it.mean)) r="3.5" { title { (value(it.mean)) } }
            }
        }
    }
}

/// Each chance holds from its level to the next.
fn stairs(steps: &[(u32, f64)], x: &Axis, y: &Axis) -> String {
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for (level, chance) in steps {
        let (at, height) = (x.at((*level).into()), y.at(*chance));
        match corners.last().copied() {
            Some((_, before)) if before == height => {}
            before => corners
                .extend(before.map(|(_, before)| (at, before)).into_iter().chain([(at, height)])),
        }
    }
    corners.extend(corners.last().map(|(_, height)| (x.over.end, *height)));
    points(corners)
}

fn likeliest(steps: &[(u32, f64)]) -> f64 {
    steps.iter().map(|(_, chance)| *chance).fold(0.0, max)
}

pub(crate) fn by_level(steps: &[(u32, f64)], last: u32, level: u32) -> Markup {
    let x = Axis { most: last.into(), over: 70.0..890.0 };
    let y = Axis { most: likeliest(steps), over: 120.0..10.0 };
    html! {
        svg.chart #by-level viewBox="0 0 900 152" role="img" aria-label="That chance, by the item's level" {
            @for tick in y.ticks(4) {
                line.grid x1="70" x2="890" y1=(y.at(tick)) y2=(y.at(tick)) {}
                text.minor.end x="64" y=(y.at(tick) + 4.0) { (figures::percent(tick, None)) }
            }
            @for tick in x.ticks(12).filter(|tick| tick.fract() == 0.0) { text.minor.middle x=(x.at(tick)) y="135" { (tick) } }
            text.minor.middle x="480" y="149" { "level" }
            polyline.curve points=(stairs(steps, &x, &y)) {}
            line.cursor x1=(x.at(level.into())) x2=(x.at(level.into())) y1="10" y2="120" {}
        }
    }
}

/// The same, small enough for a cell, and to its own scale.
pub(crate) fn spark(steps: &[(u32, f64)], last: u32, level: u32) -> Markup {
    let x = Axis { most: last.into(), over: 0.0..110.0 };
    let y = Axis { most: likeliest(steps), over: 19.0..2.0 };
    html! {
        svg.spark viewBox="0 0 110 20" role="img" aria-label={ "At most " (figures::percent(y.most, None)) } {
            polyline.curve points=(stairs(steps, &x, &y)) {}
            line.cursor x1=(x.at(level.into())) x2=(x.at(level.into())) y1="0" y2="20" {}
        }
    }
}
