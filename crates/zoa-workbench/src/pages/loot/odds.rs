//! What one roll of a table gives.

use std::collections::HashSet;
use std::sync::Arc;

use maud::{Markup, html};
use zoa_world::Rules;
use zoa_world::loot::{BranchOdds, LootContext, LootEntryKind, LootWarning, RollableTable};

use super::{award_link, context, context_controls, table_link};
use crate::figures::{award_name, describe_streak, grouped, significant};
use crate::pages::editing::Editing;
use crate::ui::{self, card, chance_cells};
use crate::visit::Visit;

const MAX_ROWS: usize = 250;

pub(in crate::pages) fn odds(editing: &Editing<'_>) -> Markup {
    let (visit, id) = (editing.visit, editing.form.id());
    // Of the file as it is, so that the boxes stay while an entry is half typed.
    let flags =
        editing.rules().or(visit.rules()).map(|rules| flags_below(rules, id)).unwrap_or_default();
    let figures = editing
        .rules()
        .and_then(|rules| Some(figures(visit, rules.loot_table(id).ok()?, &context(visit, rules))));
    let body = html! {
        (context_controls(visit, flags))
        div #odds data-swap {
            @match figures {
                Some(Ok(figures)) => (figures),
                Some(Err(why)) => (ui::notice("error", ui::prose(&why.to_string()))),
                None if visit.rules().is_none() => (ui::needs_rules(visit, "Odds")),
                None => p.empty { "The odds are worked out once every field is valid." },
            }
        }
    };
    card("Odds of one roll", body)
}

/// Those that a table tests, or any table that it leads to.
fn flags_below<'a>(rules: &'a Rules, table: &str) -> Vec<&'a str> {
    let mut flags = Vec::new();
    let mut seen = HashSet::new();
    let mut waiting = Vec::from_iter(rules.loot_table(table).ok());
    while let Some(table) = waiting.pop() {
        for entry in &table.definition().entries {
            flags.extend(entry.when.iter().chain(&entry.unless).map(String::as_str));
            if let LootEntryKind::Table(id) = &entry.kind
                && seen.insert(id)
            {
                waiting.extend(rules.loot_table(id).ok());
            }
        }
    }
    flags
}

fn figures(
    visit: &Visit,
    table: RollableTable<'_, Arc<str>>,
    context: &LootContext,
) -> Result<Markup, LootWarning> {
    let (odds, lines) = (table.odds(context)?, table.branch_odds(context, MAX_ROWS)?);
    let tree = lines.iter().take(MAX_ROWS).map(|line| branch(visit, line));
    let awards = odds.awards.iter().take(MAX_ROWS).map(|it| {
        html! {
            tr {
                th.branch scope="row" { (award_link(visit, it.id)) }
                (chance_cells(it.chance, it.error))
                td.number { (significant(it.mean)) }
            }
        }
    });
    let of_all = |all: usize| format!("{MAX_ROWS} of {}", grouped(all as u64));
    Ok(html! {
        @if lines.is_empty() { p.empty { "It has no entries, so nothing drops." } } @else {
            div #tree { (ui::table(&["Entry, by this branch", "", ">Chance", ">Odds"], tree)) }
            @if lines.len() > MAX_ROWS { p.hint { "These are the first " (of_all(lines.len())) "." } }
            h3 { "By award, over all branches" }
            (ui::table(&["Award", "", ">Chance", ">Odds", ">Mean"], awards))
            @if odds.awards.len() > MAX_ROWS { p.hint { "These are the likeliest " (of_all(odds.awards.len())) "." } }
        }
        @if odds.uses_memory { p.hint { "These are the odds of a first roll: a player's memory changes later ones." } }
        (ui::at_most(&odds.streaks, 10, |some| html! { @for streak in some { p.hint { (describe_streak(streak)) } } }))
    })
}

fn branch(visit: &Visit, line: &BranchOdds<'_, Arc<str>>) -> Markup {
    html! {
        tr {
            th.branch scope="row" { div.twig {
                @for _ in 0..line.depth { span.indent {} }
                span {
                    @match &line.entry.kind {
                        LootEntryKind::Table(id) => {
                            (table_link(visit, id)) " "
                            small { @if line.is_closed { "open it for its entries" } @else { "table" } }
                        },
                        kind => span.id { (ui::id(award_name(kind))) },
                    }
                    @match line.entry.quantity.bounds() {
                        (0, 0) | (1, 1) => {},
                        (least, most) => { " " small { "×" (least) @if most > least { "–" (most) } } },
                    }
                }
            } }
            @match line.chance { Some(chance) => (chance_cells(chance, line.error)), None => td colspan="3" {} }
        }
    }
}
