use maud::{Markup, html};
use zoa_content::Section;

use super::editing::Editing;
use crate::charts;
use crate::figures::{counted, grouped};
use crate::ui::{self, Frame, Link, Listing, card};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Progression")
        .about("Experience tracks, and the trees that their points buy.")
        .actions(ui::new_button(Section::Tracks));
    let Some(rules) = visit.rules().map(|rules| rules.progression()) else {
        return frame.around(html! { section.card { (ui::needs_rules("Curves and graphs")) p.empty { "Meanwhile, " a href="/tracks" { "tracks" } " and " a href="/nodes" { "nodes" } " can be edited." } } });
    };
    let trees = rules.tree_ids().map(|tree| html! {
        tr {
            th scope="row" { a.id href=(Link::to("/tree").with("id", tree)) { (tree) } }
            td.number { (counted(rules.node_ids().filter(|node| rules.tree_of(node) == Some(tree)).count(), "node", "nodes")) }
            td.wide { @if let Some(currency) = rules.currency_of(tree) { (currency) } }
            td { a.button href=(Link::to("/tree").with("id", tree)) { "Try a build" } }
        }
    });
    let tracks = Listing::new(visit, rules.track_ids());
    frame.around(html! {
        @if rules.tree_ids().len() == 0 { (super::lists::none_yet(Section::Trees)) } @else { (card("Trees", ui::table(&["Tree", ">Size", "Paid in", ""], trees))) }
        @if tracks.shown().is_empty() { (super::lists::none_yet(Section::Tracks)) } @else {
            (tracks.around(html! { div.tiles.large { @for track in tracks.shown() {
                (card(ui::id_link(Section::Tracks, track.as_str()), curve(rules.totals(track).unwrap_or_default())))
            } } }))
        }
    })
}

fn curve(totals: &[u64]) -> Markup {
    html! {
        p.hint { (counted(totals.len(), "level", "levels")) ", and " (grouped(totals.last().copied().unwrap_or(0))) " experience in all." }
        (charts::curve(totals))
    }
}

pub(super) fn preview(editing: &Editing<'_>) -> Markup {
    let totals = editing.rules().and_then(|rules| rules.progression().totals(editing.form.id()));
    card(
        "Its curve",
        html! { div #curve data-swap { (totals.map_or(html! { p.empty { "The curve is drawn once the track is valid." } }, curve)) } },
    )
}
