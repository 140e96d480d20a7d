//! Where an item or a currency comes from.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::Rules;

use super::{award_link, awards, context, context_controls, table_link};
use crate::figures::grouped;
use crate::pages::lists::none_yet;
use crate::ui::{self, Frame, Listing, chance_cells};
use crate::visit::{Reply, Visit};

pub(in crate::pages) fn drops(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Where does it drop?").under(Section::Loot);
    let Some(rules) = visit.rules() else { return frame.around(ui::needs_rules(visit, "Drops")) };
    let (awards, wanted) = (awards(rules), visit.text("item").trim().to_lowercase());
    let matching: Vec<_> =
        awards.iter().filter(|(id, _)| id.to_lowercase().contains(&wanted)).collect();
    let row = |(id, kind): &(&&str, &&str)| {
        html! { tr { th scope="row" { (award_link(visit, id)) } td.wide { (kind) } } }
    };
    let found = match matching.iter().find(|(id, _)| id.to_lowercase() == wanted) {
        Some((id, _)) => sources(visit, rules, id),
        None if awards.is_empty() => none_yet(Section::Loot),
        None if matching.is_empty() => {
            html! { p.empty { "No item or currency has “" (wanted) "” in its id." } }
        }
        None => Listing::new(visit, matching).table(&["Award", "Kind"], row),
    };
    frame.around(html! {
        form action="/drops" data-live {
            div.filter {
                input #item type="search" name="item" value=(visit.text("item")) data-resets="page"
                    placeholder="An item or a currency" aria-label="An item or a currency";
            }
            (context_controls(visit, rules.loot_flags().map(|flag| flag.as_str())))
        }
        section.card.flush #found { (found) }
    })
}

fn sources(visit: &Visit, rules: &Rules, id: &str) -> Markup {
    let context = context(visit, rules);
    let sources = match rules.loot().sources_of(id, &context) {
        Err(why) => return ui::notice("error", ui::prose(&why.to_string())),
        Ok(sources) if sources.is_empty() => {
            return html! { p.empty { "It cannot drop in a first roll, with this luck and these flags." } };
        }
        Ok(sources) => Listing::new(visit, sources),
    };
    let needed = rules.loot().rolls_needed(sources.shown(), &[0.9], &context);
    let rows = sources.shown().iter().zip(needed).map(|(it, needed)| {
        html! {
            tr {
                th scope="row" { (table_link(visit, it.path[0])) }
                (chance_cells(it.chance, it.error))
                td.number {
                    @if let Some(rolls) = needed.rolls[0] {
                        @if !needed.is_exact && it.error.is_none() { "~" }
                        (grouped(rolls))
                    }
                }
                td { small { (ui::id(&it.path[1..].join(" › "))) } }
            }
        }
    });
    sources.around(ui::table(
        &["Table", "", ">Chance", ">Odds", ">Rolls for 90%", "Mostly by way of"],
        rows,
    ))
}
