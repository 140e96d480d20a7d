use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::{Form, Input, Typed};
use zoa_world::Rules;
use zoa_world::loot::{
    EntryOdds, LootContext, LootEntry, LootEntryKind, LootWarning, RollableTable,
};

use super::editing::Editing;
use crate::figures::{award_name, describe_streak, grouped, one_in, percent, significant};
use crate::ui::fields;
use crate::ui::{self, Frame, Link, Listing, card, written};
use crate::visit::{Reply, Visit};

type Table<'a> = RollableTable<'a, Arc<str>>;

const MAX_ROWS: usize = 250;

pub(super) fn list(visit: &Visit) -> Reply {
    let table = super::lists::of_section(
        visit,
        Section::Loot,
        &["Id", "Mode", ">Rolls", ">Entries", "Gives", "File"],
        |it| {
            let entries = ui::rows(it, "entries");
            let names = entries.iter().filter_map(|entry| {
                ["item", "currency", "table"].iter().find_map(|key| entry.get(key)?.as_str())
            });
            html! {
                td { @if it.keys.contains_key("mode") { (written(it.keys.get("mode"))) } @else { span.hint { "weighted" } } }
                td.number { (written(it.keys.get("rolls")).replace(" / ", "–")) }
                td.number { (entries.len()) }
                td.wide.clipped { (names.take(4).collect::<Vec<_>>().join(", ")) }
                td { (ui::place(visit, it.file(), Some(it.line))) }
            }
        },
    );
    let actions = html! { a.button href="/drops" { "Where does an item drop?" } (ui::new_button(Section::Loot)) };
    Frame::new(visit, "Loot")
        .about("Open a table to see its exact odds, and to move them.")
        .actions(actions)
        .around(table)
}

/// Every item and currency, with which it is.
pub(super) fn awards(rules: &Rules) -> BTreeMap<&str, &'static str> {
    let entries = rules.loot().tables().flat_map(|table| &table.definition().entries);
    let awards = entries.filter_map(|entry| match &entry.kind {
        LootEntryKind::Item(id) => Some((&**id, "item")),
        LootEntryKind::Currency(id) => Some((&**id, "currency")),
        _ => None,
    });
    awards.collect()
}

fn share_key(mode: &str) -> &'static str {
    if ["independent", "first"].contains(&mode.to_lowercase().as_str()) {
        "chance"
    } else {
        "weight"
    }
}

/// With no weight or chance, so that adding it moves no odds.
pub(super) fn start_entry(typed: &mut Typed, row: &str) {
    typed.set(format!("{row}.{}", share_key(typed.get("mode").unwrap_or_default())), "0");
}

pub(super) fn entries(form: &Form) -> Markup {
    let share = share_key(form.field("mode").map_or("", |mode| mode.text()));
    card(
        "Entries",
        html! {
            @if let Some(list) = form.field("entries") {
                @match &list.input {
                    Input::Rows(rows) => (fields::rows(list, rows, &[share])),
                    _ => (fields::grid(&[list])),
                }
            }
        },
    )
}

fn context(visit: &Visit, rules: &Rules) -> LootContext {
    let context = rules.loot_context(visit.typed.get_all("flag"));
    context.clone().with_luck(visit.number("luck").unwrap_or(0.0)).unwrap_or(context)
}

fn context_controls<'a>(visit: &Visit, flags: impl IntoIterator<Item = &'a str>) -> Markup {
    let luck = visit.number("luck").unwrap_or(0.0);
    html! {
        div.context data-view {
            div.slider { label for="luck" { "Luck" } input #luck type="range" name="luck" min="-10" max="20" step="0.5" value=(luck); output #luck-value for="luck" data-swap { (luck) } }
            div.boxes #flags data-swap role="group" aria-label="Flags" {
                @for flag in flags { label { input type="checkbox" name="flag" value=(flag) checked[visit.typed.get_all("flag").any(|it| it == flag)]; (flag) } }
            }
        }
    }
}

fn chance_cells(chance: f64, error: Option<f64>) -> Markup {
    html! {
        td.meter { svg aria-hidden="true" { rect.track width="100%" height="100%" rx="2" {} @if chance > 0.0 { rect width={ (ui::number((chance * 100.0).clamp(1.0, 100.0))) "%" } height="100%" rx="2" {} } } }
        td.number { (percent(chance, error)) }
        td.number { (one_in(chance).unwrap_or_else(|| "never".into())) }
    }
}

pub(super) fn odds(editing: &Editing<'_>) -> Markup {
    let (visit, id) = (editing.visit, editing.form.id());
    // Of the file as it is, so that the boxes stay while an entry is half typed.
    let rules = editing.rules().or(visit.rules());
    let reached =
        rules.and_then(|rules| Some(lines(rules, rules.loot_table(id).ok()?))).unwrap_or_default();
    let flags: indexmap::IndexSet<_> = reached
        .iter()
        .flat_map(|line| line.entry.when.iter().chain(&line.entry.unless))
        .map(String::as_str)
        .collect();
    let figures = editing
        .rules()
        .and_then(|rules| Some(figures(rules, rules.loot_table(id).ok()?, &context(visit, rules))));
    card(
        "Odds of one roll",
        html! {
            (context_controls(visit, flags))
            div #odds data-swap {
                @match figures {
                    Some(Ok(figures)) => (figures),
                    Some(Err(why)) => (ui::notice("error", ui::prose(&why.to_string()))),
                    None if visit.rules().is_none() => (ui::needs_rules("Odds")),
                    None => p.empty { "The odds are worked out once every field is valid." },
                }
            }
        },
    )
}

struct Line<'a> {
    depth: usize,
    table: Table<'a>,
    position: usize,
    entry: &'a LootEntry<Arc<str>>,
    /// Whether it is a table that is opened further up.
    is_repeat: bool,
}

/// A table's entries, with those of each nested table below it.
fn lines<'a>(rules: &'a Rules, root: Table<'a>) -> Vec<Line<'a>> {
    let of = |table: Table<'a>, depth| {
        table.definition().entries.iter().enumerate().rev().map(move |(position, entry)| Line {
            depth,
            table,
            position,
            entry,
            is_repeat: false,
        })
    };
    let (mut waiting, mut lines, mut opened): (Vec<_>, _, _) =
        (of(root, 0).collect(), Vec::new(), HashSet::from([root.id()]));
    while let Some(mut line) = waiting.pop() {
        if let LootEntryKind::Table(id) = &line.entry.kind
            && let Ok(table) = rules.loot_table(id)
        {
            line.is_repeat = !opened.insert(table.id());
            waiting.extend(of(table, line.depth + 1).filter(|_| !line.is_repeat));
        }
        lines.push(line);
    }
    lines
}

fn figures(rules: &Rules, table: Table<'_>, context: &LootContext) -> Result<Markup, LootWarning> {
    let (odds, entries, mut lines) =
        (table.odds(context)?, table.entry_odds(context)?, lines(rules, table));
    let of: HashMap<_, &EntryOdds<'_>> =
        entries.iter().map(|it| ((it.table, it.entry), it)).collect();
    // The deepest levels go first, so that the table's own entries always show.
    let all = lines.len();
    while lines.len() > MAX_ROWS
        && let Some(deepest) = lines.iter().map(|line| line.depth).max().filter(|depth| *depth > 0)
    {
        lines.retain(|line| line.depth < deepest);
    }
    let tree = lines.iter().map(|line| html! {
        tr {
            th.branch scope="row" {
                @for _ in 0..line.depth { span.indent {} }
                @match &line.entry.kind {
                    LootEntryKind::Table(id) => { (ui::id_link(Section::Loot, id)) " " small { @if line.is_repeat { "as above" } @else { "table" } } },
                    kind => span.id { (award_name(kind)) },
                }
                @match line.entry.quantity.bounds() {
                    (0, 0) | (1, 1) => {},
                    (least, most) => { " " small { "×" (least) @if most > least { "–" (most) } } },
                }
            }
            @match of.get(&(line.table.id(), line.position)) { Some(it) => (chance_cells(it.chance, it.error)), None => td colspan="3" {} }
        }
    });
    let awards = odds.awards.iter().take(MAX_ROWS).map(|it| html! {
        tr { th.branch scope="row" { a.id href=(Link::to("/drops").with("item", it.id)) { (it.id) } } (chance_cells(it.chance, it.error)) td.number { (significant(it.mean)) } }
    });
    Ok(html! {
        @if lines.is_empty() { p.empty { "It has no entries, so nothing drops." } } @else {
            div #tree { (ui::table(&["Entry", "", ">Chance", ">Odds"], tree)) }
            @if all > lines.len() { p.hint { "Open a nested table to see the " (grouped((all - lines.len()) as u64)) " entries further down." } }
            h3 { "By award, over all paths" }
            (ui::table(&["Award", "", ">Chance", ">Odds", ">Mean"], awards))
            @if odds.awards.len() > MAX_ROWS { p.hint { "These are the likeliest " (MAX_ROWS) " of " (odds.awards.len()) "." } }
        }
        @if odds.uses_memory { p.hint { "These are the odds of a first roll: a player's memory changes later ones." } }
        @for streak in odds.streaks.iter().take(20) { p.hint { (describe_streak(streak)) } }
    })
}

pub(super) fn drops(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Where does it drop?").under(Section::Loot);
    let Some(rules) = visit.rules() else { return frame.around(ui::needs_rules("Drops")) };
    let (awards, wanted) = (awards(rules), visit.text("item").trim().to_lowercase());
    let found = match awards.keys().find(|id| id.to_lowercase() == wanted) {
        Some(id) => sources(visit, rules, id),
        None if awards.is_empty() => super::lists::none_yet(Section::Loot),
        None if !awards.keys().any(|id| id.to_lowercase().contains(&wanted)) => html! { p.empty { "No item or currency has “" (wanted) "” in its id." } },
        None => Listing::new(visit, awards.iter().filter(|(id, _)| id.to_lowercase().contains(&wanted))).table(&["Award", "Kind"], |(id, kind)| html! {
            tr { th scope="row" { a.id href=(Link::to("/drops").with("item", id)) { (id) } } td.wide { (kind) } }
        }),
    };
    frame.around(html! {
        form action="/drops" data-live {
            div.filter { input type="search" name="item" value=(visit.text("item")) placeholder="An item or a currency" aria-label="An item or a currency"; }
            (context_controls(visit, rules.loot_flags().map(|flag| flag.as_str()).take(60)))
        }
        section.card.flush #found data-swap { (found) }
    })
}

fn sources(visit: &Visit, rules: &Rules, id: &str) -> Markup {
    let context = context(visit, rules);
    match rules.loot().sources_of(id, &context) {
        Err(why) => ui::notice("error", ui::prose(&why.to_string())),
        Ok(sources) if sources.is_empty() => {
            html! { p.empty { "It cannot drop in a first roll, with this luck and these flags." } }
        }
        Ok(sources) => Listing::new(visit, sources.iter().zip(rules.loot().rolls_needed(&sources, &[0.9], &context))).table(
            &["Table", "", ">Chance", ">Odds", ">Rolls for 90%", "Mostly by way of"],
            |(it, needed)| {
                html! {
                    tr {
                        th scope="row" { (ui::id_link(Section::Loot, it.path[0])) }
                        (chance_cells(it.chance, it.error))
                        td.number { @if let Some(rolls) = needed.rolls[0] { @if !needed.is_exact && it.error.is_none() { "~" } (grouped(rolls)) } }
                        td.wide { small { (it.path[1..].join(" › ")) } }
                    }
                }
            },
        ),
    }
}
