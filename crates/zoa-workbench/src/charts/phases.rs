//! An ability's phases and charges, as its own machine plays them.

use maud::{Markup, html};
use zoa_world::Time;
use zoa_world::abilities::{AbilityCategory, AbilityDefinition, AbilityInstance, AbilityPhase};

use super::axis::{Axis, points};
use crate::ui::{label, number};

const MAX_USES: u32 = 3;
const TOGGLED_FOR: Time = Time::from_secs(3);

/// Uses it as soon as it can be, once for each charge, and waits until all is as it was.
fn play(definition: &AbilityDefinition) -> Vec<(Time, AbilityPhase, u32)> {
    let (mut ability, mut states) = (AbilityInstance::new(definition), Vec::new());
    let mut uses = if definition.category == AbilityCategory::Toggle {
        1
    } else {
        ability.max_charges().min(MAX_USES)
    };
    while states.len() < 64 {
        states.push((ability.now(), ability.phase(), ability.charges()));
        if ability.is_toggled() {
            ability.advance(TOGGLED_FOR, &mut ());
            _ = ability.activate(&mut ());
        } else if uses > 0 && ability.activate(&mut ()).is_ok() {
            uses -= 1;
        } else if let Some(due) = ability.next_due() {
            ability.advance(due - ability.now(), &mut ());
        } else {
            break;
        }
    }
    states
}

pub(crate) fn phases(definition: &AbilityDefinition) -> Markup {
    let states = play(definition);
    let end = states.last().map_or(0.0, |(at, ..)| at.as_secs());
    let most = definition.timing(1).max_charges;
    let (x, y) =
        (Axis { most: end, over: 64.0..876.0 }, Axis { most: most.into(), over: 62.0..40.0 });
    let stretches = || {
        states
            .array_windows()
            .map(|[(from, phase, _), (to, ..)]| {
                (x.at(from.as_secs()), x.at(to.as_secs()), *phase, *to - *from)
            })
            .filter(|it| it.3 > Time::ZERO)
    };
    let steps = states.array_windows().flat_map(|[(_, _, before), (at, _, after)]| {
        [before, after].map(|charges| (x.at(at.as_secs()), y.at((*charges).into())))
    });
    html! {
        @if definition.category == AbilityCategory::Passive {
            p.empty { "A passive is never used, so it has no phases." }
        } @else if end == 0.0 {
            p.empty { "With no times, it fires at once and is ready again. Give it some to see its phases here." }
        } @else {
            svg.chart viewBox="0 0 900 84" role="img" aria-label="Its phases and charges over time" {
                (x.seconds(4.0, 66.0))
                text.minor x="0" y="23" { "Phase" }
                text.minor x="0" y="55" { "Charges" }
                @for (from, to, phase, length) in stretches() {
                    rect.(phase.name()) x=(from) y="6" width=((to - from).clamp(1.0, 900.0)) height="26" rx="3" { title { (phase) ", " (length) } }
                    @if to - from > 64.0 { text.on.middle x=((from + to) / 2.0) y="23" { (label(phase.name())) } }
                }
                polyline.curve points=(points(steps)) {}
                text.minor.end x="59" y="44" { (most) }
            }
            p.legend {
                @for phase in &AbilityPhase::ALL[1..] {
                    @if let Some((.., length)) = stretches().find(|it| it.2 == *phase) { span { span.swatch.(phase.name()) {} (label(phase.name())) " " (number(length.as_secs())) " s" } }
                }
                span { "All is back after " (number(end)) " s" }
                span { "At rank 1, " @if definition.category == AbilityCategory::Toggle { "turned off after " (TOGGLED_FOR) } @else { "used as soon as it can be" } }
            }
        }
    }
}
