use maud::{Markup, html};
use zoa_world::Time;
use zoa_world::stats::amount::max;

use super::axis::{Axis, clipped, points};
use crate::plays::{Lane, Recording};
use crate::ui::{label, number};

const MAX_LANES: usize = 20;
const MAX_CURVES: usize = 6;
const LANE: f64 = 18.0;
const CURVE: f64 = 40.0;

/// The lanes whose ids are wanted, and the resources, with a cursor.
pub(crate) fn timeline(
    recording: &Recording,
    at: Time,
    is_wanted: impl Fn(&str) -> bool,
) -> Markup {
    let x = Axis { most: recording.end.as_secs(), over: 160.0..980.0 };
    let name = |lane: &Lane| match lane {
        Lane::Ability(id) | Lane::Condition(id) => id.clone(),
    };
    let mut lanes: Vec<_> =
        recording.lanes.iter().filter(|(lane, _)| is_wanted(&name(lane))).collect();
    // Those nearest to the cursor, if there is no room for all.
    let all = lanes.len();
    lanes.sort_by_cached_key(|(_, stretches)| {
        stretches.iter().map(|it| (it.from - at).max(at - it.to)).min()
    });
    lanes.truncate(MAX_LANES);
    lanes.sort_by_key(|(lane, _)| *lane);
    let curves: Vec<_> = recording.curves.iter().take(MAX_CURVES).collect();
    let below = 4.0 + LANE * lanes.len() as f64;
    let bottom = below + CURVE * curves.len() as f64 + 2.0;
    html! {
        svg.chart #timeline data-swap viewBox={ "0 0 1000 " (bottom + 18.0) } role="img" aria-label="Phases, conditions and resources over time" {
            (x.seconds(0.0, bottom))
            @for (index, (lane, stretches)) in lanes.iter().enumerate() {
                @let top = 4.0 + LANE * index as f64;
                text x="0" y=(top + 11.0) { (clipped(&name(lane), 26)) title { (name(lane)) } }
                @for it in stretches.iter().filter(|it| it.to > it.from) {
                    @let (from, to) = (x.at(it.from.as_secs()), x.at(it.to.as_secs()));
                    rect.(it.state) x=(from) y=(top) width=(number(max(to - from, 1.0))) height="14" rx="2" { title { (it.from) " to " (it.to) } }
                    @if it.stacks > 1 && to - from > 22.0 { text.on x=(from + 4.0) y=(top + 11.0) { "×" (it.stacks) } }
                }
            }
            @for (index, (id, curve)) in curves.iter().enumerate() {
                @let floor = below + CURVE * (index + 1) as f64;
                @let y = Axis { most: curve.iter().fold(0.0, |most, (_, _, cap)| max(most, *cap)), over: floor..floor - CURVE + 8.0 };
                @let line = || curve.iter().map(|(at, value, _)| (x.at(at.as_secs()), y.at(*value)));
                text x="0" y=(floor - 12.0) { (clipped(id, 20)) }
                text.minor.end x="154" y=(floor - CURVE + 16.0) { (number(y.most)) }
                polygon.area points=(points([(160.0, floor)].into_iter().chain(line()).chain([(980.0, floor)]))) {}
                polyline.curve points=(points(line())) {}
            }
            line.cursor x1=(x.at(at.as_secs())) x2=(x.at(at.as_secs())) y1="0" y2=(bottom) {}
        }
        p.legend {
            @for phase in ["casting", "active", "recovery", "cooldown"] { span { span.swatch.(phase) {} (label(phase)) } }
            span { span.swatch.held {} "Condition" }
            span { span.swatch.suppressed {} "Suppressed" }
            @if all > lanes.len() { span { "The " (lanes.len()) " lanes nearest to the cursor, of " (all) } }
        }
    }
}
