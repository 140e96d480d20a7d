//! The two drawings that are the same for every pack.

use maud::{Markup, html};
use zoa_world::abilities::AbilityPhase;

use crate::ui::label;

/// Each with its place, and the nearest of those that it needs.
const CRATES: [(&str, (i32, i32), &[usize]); 14] = [
    ("zoa-cli", (0, 0), &[1]),
    ("zoa-workbench", (1, 0), &[3]),
    ("zoa-bevy", (1, 2), &[3]),
    ("zoa-content", (2, 1), &[12]),
    ("zoa-world", (4, 1), &[5, 7, 8, 13]),
    ("zoa-abilities", (5, 0), &[6]),
    ("zoa-conditions", (6, 0), &[10]),
    ("zoa-progression", (5, 1), &[10]),
    ("zoa-units", (5, 2), &[10]),
    ("zoa-loot", (6, 4), &[]),
    ("zoa-stats", (7, 1), &[]),
    ("zoa-formulas", (6, 3), &[10]),
    ("zoa-sim", (3, 1), &[4]),
    ("zoa-items", (5, 3), &[11, 9]),
];

pub(crate) fn crate_graph() -> Markup {
    let at = |(column, row): (i32, i32)| (1 + column * 146, 1 + row * 40);
    html! {
        svg.chart.diagram viewBox="0 0 1142 192" role="img" aria-label="The crates, and which each needs" {
            @for (name, place, needs) in CRATES {
                @let (x, y) = at(place);
                @for (to_x, to_y) in needs.iter().map(|other| at(CRATES[*other].1)) {
                    path.edge d={ "M" (x + 118) " " (y + 14) "H" (to_x - 28) "c14 0 14 " (to_y - y) " 28 " (to_y - y) } {}
                }
                g.crate.rules[place.0 >= 5] { rect x=(x) y=(y) width="118" height="28" rx="6" {} text.middle x=(x + 59) y=(y + 18) { (name) } }
            }
        }
    }
}

pub(crate) fn phase_diagram() -> Markup {
    html! {
        svg.chart.diagram viewBox="0 0 900 150" role="img" aria-label="Idle, Casting, Active, Recovery, Cooldown, and Idle again. A cancel leads from any busy phase to Cooldown." {
            defs { marker #arrow viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto" { path d="M0 0 8 4 0 8z" {} } }
            @for ((phase, onward), x) in AbilityPhase::ALL.iter().zip(["use", "fire", "end", "end", ""]).zip((10..).step_by(190)) {
                rect.(phase.name()) x=(x) y="50" width="120" height="42" rx="8" {}
                text.on.middle x=(x + 60) y="75" { (label(phase.name())) }
                @if !onward.is_empty() {
                    path.edge d={ "M" (x + 120) " 71h68" } marker-end="url(#arrow)" {}
                    text.minor.middle x=(x + 153) y="63" { (onward) }
                }
                @if phase.is_busy() { path.edge.any d={ "M" (x + 60) " 50V22" } {} }
            }
            path.edge.any d="M260 22H830V48" marker-end="url(#arrow)" {}
            text.minor.middle x="545" y="14" { "a cancel, if its flags allow" }
            path.edge d="M830 92V122H70V94" marker-end="url(#arrow)" {}
            text.minor.middle x="450" y="138" { "ready again" }
        }
    }
}
