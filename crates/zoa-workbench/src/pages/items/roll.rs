//! One item: some that are rolled, and the odds of its affixes.

use maud::{Markup, html};
use rand_core::SeedableRng;
use zoa_content::{Section, nearest};
use zoa_world::items::{ItemCatalog, Wanted};
use zoa_world::{Actor, ActorId, Rules, Spawn};

use super::odds::Question;
use super::{context, dress, rarity_picker, seed, tooltip};
use crate::figures::grouped;
use crate::jobs::MOMENT;
use crate::pages::lists::none_yet;
use crate::ui::{self, Frame, Link, Select, card};
use crate::visit::{Reply, Visit};

const SHOWN: usize = 4;
/// So many are rolled at most, in search of those that have all that is wanted.
const MAX_TRIES: u64 = 3000;

pub(in crate::pages) fn roll(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Rolls and odds").under(Section::Items).script("complete");
    let Some(rules) = visit.rules() else {
        return frame.around(ui::needs_rules(visit, "Rolled items"));
    };
    let catalog = rules.items();
    let named = catalog.items().find(|(id, _)| *id == visit.text("item"));
    let Some((item, _)) = named.or(catalog.items().next()) else {
        return frame.around(none_yet(Section::Items));
    };
    let (wanted, fault) = match wanted(visit.text("has"), catalog) {
        Ok(wanted) => (wanted, None),
        Err(fault) => (Vec::new(), Some(fault)),
    };
    let question = Question { catalog, item, context: context(visit, catalog), wanted };
    let job = question.job(visit);
    let rolled = rolled(visit, rules, &question);
    let is_whole = job.wait(MOMENT / 2) && !job.is_stopped();
    let found = job.found();
    let actions =
        html! { a.button href=(Link::edit(Section::Items, item.as_str())) { "Edit " (item) } };
    frame.actions(actions).pending(!is_whole).around(html! {
        (controls(visit, &question, fault.as_deref()))
        div #rolled { (rolled) }
        div #combination { (question.combination(&found, is_whole)) }
        div #affixes {
            (card(format!("Affixes at level {}", question.context.level()), html! {
                (ui::filter(visit, "Filter by id, name, group or text", &["item", "level", "rarity", "luck", "has"]))
                (question.table(visit, &found, is_whole))
            }))
        }
    })
}

fn controls(visit: &Visit, question: &Question<'_>, fault: Option<&str>) -> Markup {
    let Question { catalog, item, context, .. } = question;
    let level = context.level();
    let names: std::collections::BTreeSet<_> = catalog.affix_names().collect();
    html! {
        form.card #controls action="/roll" data-live {
            div.line {
                (Select::new("item", "Item", item.as_str()).of(catalog.items().map(|(id, _)| (id, id))))
                (rarity_picker(visit, catalog))
                div.field {
                    label for="has" { "Must have these affixes, groups or tags" }
                    div.entry {
                        input #has name="has" value=(visit.text("has")) data-names="affix-names" autocomplete="off"
                            placeholder="such as life, fire:2"
                            spellcheck="false" aria-describedby="faults-has" aria-invalid=[fault.map(|_| "true")];
                    }
                    div.faults #faults-has { @if let Some(fault) = fault { p.error { (ui::prose(fault)) } } }
                }
            }
            div.context.beside {
                div.slider {
                    label for="level" { "Level" }
                    input #level type="range" name="level" min="0" max=(catalog.highest_level().max(level).max(1)) value=(level);
                    output for="level" { (level) }
                }
                (ui::luck_slider(visit))
            }
            button.offscreen tabindex="-1" { "Show" }
            datalist #affix-names { @for name in names { option value=(name) {} } }
        }
    }
}

/// Of a text such as `fire, life:2`.
fn wanted(text: &str, catalog: &ItemCatalog) -> Result<Vec<Wanted>, String> {
    let is_known = |name: &str| catalog.affix_names().any(|known| known == name);
    let mut all = Vec::new();
    for text in text.split(',').map(str::trim).filter(|text| !text.is_empty()) {
        let (name, count) =
            text.rsplit_once(':').filter(|_| !is_known(text)).unwrap_or((text, "1"));
        let Ok(count @ 1..) = count.trim().parse::<u32>() else {
            return Err(format!("in `{text}`, a whole number from 1 must follow the colon"));
        };
        if !is_known(name) {
            let near = nearest(name, catalog.affix_names().map(|known| known.as_str()));
            let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            return Err(format!("there is no affix, group or tag `{name}`{help}"));
        }
        all.push((name.trim(), count).into());
    }
    Ok(all)
}

fn rolled(visit: &Visit, rules: &Rules, question: &Question<'_>) -> Markup {
    let Question { catalog, item, context, wanted } = question;
    // A tooltip may read its wearer, who here has only what the rules give everyone.
    let Ok(anyone) = Actor::spawn(rules, ActorId(0), &Spawn::new(), &mut Vec::new()) else {
        return html! {};
    };
    let mut rng = rand_pcg::Pcg64::seed_from_u64(seed(visit));
    let rolls = (0..MAX_TRIES).map_while(|_| catalog.roll(*item, context, &mut rng).ok());
    let items: Vec<_> = rolls.filter(|item| catalog.has_all(item, wanted)).take(SHOWN).collect();
    let again = visit.here_without(&["seed"]).with("seed", seed(visit).wrapping_add(1));
    card(
        html! { "Rolled " a.button #again data-follow href=(again) { "Roll again" } },
        html! {
            div.tooltips {
                @for item in &items {
                    (tooltip(item, catalog, &anyone, html! {
                        @if let Some(link) = dress::trying_on(item, catalog) { a.button href=(link) { "Try it on" } }
                    }))
                }
            }
            @if items.len() < SHOWN {
                p.hint { (items.len()) " of " (grouped(MAX_TRIES)) " rolled had all that is asked for." }
            }
        },
    )
}
