use maud::{Markup, html};
use zoa_world::stats::amount::max;
use zoa_world::{HEALTH, Time};

use super::axis::{Axis, clipped, points};
use crate::plays::{Recording, Stretch};
use crate::ui::{label, number};

const MAX_LANES: usize = 20;
const MAX_CURVES: usize = 8;
const LANE: f64 = 18.0;
const CURVE: f64 = 40.0;
/// Where time starts and ends.
const LEFT: f64 = 130.0;
const RIGHT: f64 = 586.0;

/// The lanes and the resources whose ids are wanted, with a cursor. `health` is always there.
pub(crate) fn timeline(
    recording: &Recording,
    at: Time,
    is_wanted: impl Fn(&str) -> bool,
) -> Markup {
    let x = Axis { most: recording.end.as_secs(), over: LEFT..RIGHT };
    let mut lanes: Vec<_> =
        recording.timeline.lanes.iter().filter(|(lane, _)| is_wanted(lane.id())).collect();
    let all_lanes = lanes.len();
    // Those nearest to the cursor, if there is no room for all.
    lanes.sort_by_cached_key(|(_, stretches)| {
        stretches.iter().map(|it| (it.from - at).max(at - it.to)).min()
    });
    lanes.truncate(MAX_LANES);
    lanes.sort_by_key(|(lane, _)| *lane);

    let curves = recording.timeline.curves.iter();
    let mut curves: Vec<_> =
        curves.filter(|(id, _)| HEALTH == id.as_str() || is_wanted(id)).collect();
    let all_curves = curves.len();
    curves.sort_by_key(|(id, curve)| {
        (HEALTH != id.as_str(), curve.iter().all(|it| it.1 == curve[0].1))
    });
    curves.truncate(MAX_CURVES);

    let below = 4.0 + LANE * lanes.len() as f64;
    let bottom = below + CURVE * curves.len() as f64 + 2.0;
    html! {
        svg.chart #timeline viewBox={ "0 0 600 " (bottom + 18.0) } role="img"
            aria-label="Phases, conditions and resources over time" {
            (x.seconds(0.0, bottom))
            @for (index, (lane, stretches)) in lanes.iter().enumerate() {
                (self::lane(lane.id(), stretches, &x, 4.0 + LANE * index as f64))
            }
            @for (index, (id, curve)) in curves.iter().enumerate() {
                (self::curve(id, curve, &x, below + CURVE * (index + 1) as f64))
            }
            line.cursor x1=(x.at(at.as_secs())) x2=(x.at(at.as_secs())) y1="0" y2=(bottom) {}
        }
        p.legend {
            @for phase in ["casting", "active", "recovery", "cooldown"] { span { span.swatch.(phase) {} (label(phase)) } }
            span { span.swatch.held {} "Condition" }
            span { span.swatch.suppressed {} "Suppressed" }
        }
        @if all_lanes > lanes.len() {
            p.hint { "These are the " (lanes.len()) " lanes nearest to the cursor, of " (all_lanes) ". Filter to see others." }
        }
        @if all_curves > curves.len() {
            p.hint { "These are " (curves.len()) " resources of " (all_curves) ". Filter to see others." }
        }
    }
}

fn lane(id: &str, stretches: &[Stretch], x: &Axis, top: f64) -> Markup {
    let mut drawn: Vec<(f64, f64, &Stretch)> = Vec::new();
    for it in stretches.iter().filter(|it| it.to > it.from) {
        let (from, to) = (x.at(it.from.as_secs()), x.at(it.to.as_secs()));
        // One that the last has covered could not be seen.
        if drawn.last().is_none_or(|(_, covered, _)| to > *covered) {
            drawn.push((from, max(to, from + 1.0), it));
        }
    }
    html! {
        text x="0" y=(top + 11.0) { (clipped(id, 20)) title { (id) } }
        @for (from, to, it) in drawn {
            rect.(it.state) x=(from) y=(top) width=(number(to - from)) height="14" rx="2" { title { (it.from) " to " (it.to) } }
            @if it.stacks > 1 && to - from > 22.0 { text.on x=(from + 4.0) y=(top + 11.0) { "×" (it.stacks) } }
        }
    }
}

fn curve(id: &str, curve: &[(Time, f64, f64)], x: &Axis, floor: f64) -> Markup {
    let y = Axis {
        most: curve.iter().fold(0.0, |most, (_, _, cap)| max(most, *cap)),
        over: floor..floor - CURVE + 8.0,
    };
    let line = || curve.iter().map(|(at, value, _)| (x.at(at.as_secs()), y.at(*value)));
    html! {
        text x="0" y=(floor - 12.0) { (clipped(id, 14)) title { (id) } }
        text.minor.end x=(LEFT - 5.0) y=(floor - CURVE + 16.0) { (number(y.most)) }
        polygon.area points=(points([(LEFT, floor)].into_iter().chain(line()).chain([(RIGHT, floor)]))) {}
        polyline.curve points=(points(line())) {}
    }
}
