//! The two pages that are the same for every pack.

use maud::html;
use zoa_content::Section;
use zoa_world::abilities::{AbilityCancelPolicy, AbilityPhase, CancelCause, DefaultAbilities};

use crate::charts;
use crate::ui::{self, Frame, Link, card, label};
use crate::visit::{Reply, Visit};

pub(super) fn defaults(visit: &Visit) -> Reply {
    let about = "Ids that many games have, so that the parts of a project agree on them. They are only names: each game defines its own.";
    Frame::new(visit, "Default abilities").about(about).around(html! {
        div.tiles {
            @for role in DefaultAbilities::ALL.chunk_by(|a, b| a.0 == b.0) {
                @let name = format!("{:?}", role[0].0);
                (card(&name, html! { ul.plain { @for id in role.iter().map(|(_, id)| id.as_str()) { li {
                    code { (id) }
                    @if visit.editor.definition(Section::Abilities, id).is_some() {
                        a href=(Link::edit(Section::Abilities, id)) aria-label={ "Edit " (id) } { "In this pack" }
                    } @else {
                        a.button href=(Link::to("/new/abilities").with("id", id).with("name", label(id)).with("tags", name.to_lowercase())) aria-label={ "Start the wizard from " (id) } { "Start the wizard" }
                    }
                } } } }))
            }
        }
    })
}

const PHASES: [(&str, &str); 5] = [
    ("", "It waits to be used. Using it takes a charge and its costs."),
    ("cast_time", "It winds up, or is being charged. At the end it fires."),
    ("active_duration", "Its effect goes on: it ticks, and holds its conditions."),
    ("recovery_time", "The effect is over, but its user is still committed."),
    ("cooldown", "Its user is free, and it waits until it can be used again."),
];

const CATEGORIES: [(&str, &str); 5] = [
    ("instant", "One use walks through whichever phases it has."),
    ("channeled", "The same walk, for an ability whose point is its time in Active."),
    ("charged", "Casting is held. Letting go early fires it, with its progress as its power."),
    (
        "toggle",
        "It stays Active until it is used again. Turning it off is free, and never refused.",
    ),
    ("passive", "It is never used. It holds its conditions for as long as it is granted."),
];

pub(super) fn phases(visit: &Visit) -> Reply {
    use CancelCause::{Blocked, Damage, Move, OtherAbility, Player, WeaponSwitch};
    let causes = [Player, Damage, Move, OtherAbility, WeaponSwitch, Blocked];
    let phases = AbilityPhase::ALL.iter().zip(PHASES).map(|(phase, (key, about))| html! {
        tr { th scope="row" { span class={ "swatch " (phase.name()) } {} (label(phase.name())) } td { @if !key.is_empty() { code { (key) } } } td.wide { (about) } }
    });
    let categories = CATEGORIES
        .map(|(key, about)| html! { tr { th scope="row" { code { (key) } } td.wide { (about) } } });
    let flags = <AbilityCancelPolicy as bitflags::Flags>::FLAGS.iter().map(|flag| html! {
        tr {
            th scope="row" { code { (flag.name().to_lowercase()) } }
            @for cause in causes { td {
                @let phases: Vec<_> = AbilityPhase::ALL.into_iter().filter(|phase| flag.value().allows(cause, *phase)).map(AbilityPhase::name).collect();
                @if phases.len() == 3 { "while busy" } @else { (phases.join(", ")) }
            } }
        }
    });
    Frame::new(visit, "Phase guide").about("Every ability walks the same five phases. A phase with no time is passed over.").around(html! {
        (card("The five phases", html! { (charts::phase_diagram()) (ui::table(&["Phase", "Its key", "Meaning"], phases)) }))
        (card("The five categories", ui::table(&["Category", "How it is used"], categories)))
        (card("The cancel flags", html! {
            p.hint { "When each flag lets each cause cancel it. Busy is Casting, Active or Recovery. With no flags, only the game can stop it, or a cost that cannot be paid." }
            (ui::table(&["Flag", "The player", "Damage", "Moving", "Another ability", "A weapon switch", "A blocking condition"], flags))
        }))
    })
}
