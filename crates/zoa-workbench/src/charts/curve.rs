use maud::{Markup, html};

use super::axis::{Axis, points};
use crate::figures::{grouped, significant};

/// The total experience of each level, from level 1.
pub(crate) fn curve(totals: &[u64]) -> Markup {
    let x = Axis { most: totals.len() as f64, over: 52.0..408.0 };
    let y = Axis { most: totals.last().copied().unwrap_or(0) as f64, over: 196.0..12.0 };
    let levels = || {
        totals.iter().zip(1_u32..).map(|(total, level)| (x.at(level.into()), y.at(*total as f64)))
    };
    let short = |value: f64| match [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|(unit, _)| value >= *unit)
    {
        Some((unit, letter)) => significant(value / unit) + letter,
        None => significant(value),
    };
    html! {
        svg.chart viewBox="0 0 420 228" role="img" aria-label="Total experience by level" {
            @for tick in y.ticks(6) {
                line.grid x1="52" x2="408" y1=(y.at(tick)) y2=(y.at(tick)) {}
                text.minor.end x="46" y=(y.at(tick) + 4.0) { (short(tick)) }
            }
            @for tick in x.ticks(10).filter(|tick| *tick > 0.0 && tick.fract() == 0.0) { text.minor.middle x=(x.at(tick)) y="211" { (tick) } }
            text.minor.middle x="230" y="225" { "level" }
            polygon.area points=(points([(x.at(1.0), 196.0)].into_iter().chain(levels()).chain([(408.0, 196.0)]))) {}
            polyline.curve points=(points(levels())) {}
            @if totals.len() <= 100 {
                @for ((x, y), (total, level)) in levels().zip(totals.iter().zip(1..)) {
                    circle.point cx=(x) cy=(y) r=(if totals.len() > 40 { 1.5 } else { 3.0 }) { title { "Level " (level) ": " (grouped(*total)) } }
                }
            }
        }
    }
}
