//! The odds of one item's affixes, at every level at which they differ.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::items::{AffixId, AffixOdds, Chance, ItemCatalog, ItemContext, ItemId, Wanted};

use crate::charts::{self, clipped};
use crate::figures::{one_in, percent};
use crate::jobs::Job;
use crate::ui::{self, card, chance_cells};
use crate::visit::Visit;

/// By the first level of each stretch.
#[derive(Default)]
pub(crate) struct OddsByLevel(BTreeMap<u32, AtLevel>);

struct AtLevel {
    odds: AffixOdds,
    /// Of having all that is wanted.
    all: Option<Chance>,
}

pub(super) struct Question<'a> {
    pub(super) catalog: &'a ItemCatalog,
    pub(super) item: &'a ItemId,
    pub(super) context: ItemContext,
    pub(super) wanted: Vec<Wanted>,
}

impl Question<'_> {
    /// Those at which some affix comes or goes.
    fn levels(&self) -> BTreeSet<u32> {
        let affixes = self.catalog.affixes().map(|(_, affix)| affix);
        let changes = affixes
            .flat_map(|it| [Some(it.level), it.max_level.map(|last| last.saturating_add(1))]);
        changes.flatten().chain([0]).collect()
    }

    fn stretch(&self) -> u32 {
        self.levels().range(..=self.context.level()).next_back().copied().unwrap_or(0)
    }

    /// Works out the level that is asked for, and then the others.
    pub(super) fn job(&self, visit: &Visit) -> Arc<Job<OddsByLevel>> {
        let (luck, rarity) = (self.context.luck(), self.context.rarity().cloned());
        let question = format!("{:?}", (self.item, luck, &rarity, &self.wanted));
        visit.plays().affix_odds.get_or(&question, || {
            let (catalog, item, wanted) =
                (self.catalog.clone(), self.item.clone(), self.wanted.clone());
            let mut levels = Vec::from_iter(self.levels());
            let first = self.stretch();
            levels.sort_by_key(|level| level.abs_diff(first));
            Job::while_wanted(OddsByLevel::default(), move |worker| {
                for level in levels.into_iter().take_while(|_| worker.check().is_continue()) {
                    let context = ItemContext::at_level(level).with_luck(luck).unwrap_or_default();
                    let context =
                        rarity.iter().fold(context, |it, rarity| it.with_rarity(rarity.clone()));
                    let Ok(odds) = catalog.affix_odds(&item, &context) else { return };
                    let all = (!wanted.is_empty())
                        .then(|| catalog.chance_of_all(&item, &context, &wanted).ok());
                    worker.report(|found| {
                        _ = found.0.insert(level, AtLevel { odds, all: all.flatten() })
                    });
                }
            })
        })
    }

    fn last_level(&self) -> u32 {
        self.levels().last().copied().unwrap_or(0).max(self.context.level()).saturating_add(1)
    }

    pub(super) fn combination(&self, found: &OddsByLevel, is_whole: bool) -> Markup {
        let Some(all) = found.0.get(&self.stretch()).and_then(|it| it.all) else { return html! {} };
        let steps: Vec<_> =
            found.0.iter().filter_map(|(level, it)| Some((*level, it.all?.value))).collect();
        let needed = |wanted: &Wanted| {
            self.catalog.affixes_called(&wanted.name).map(|(_, it)| it.level).min()
        };
        let too_high = self.wanted.iter().filter_map(|it| Some((it, needed(it)?)));
        card(
            "The chance of having all",
            html! {
                p #chance .large {
                    b { (percent(all.value, all.error)) } " "
                    (one_in(all.value).unwrap_or_else(|| if all.error.is_some() { "not seen" } else { "never" }.into()))
                }
                @for (wanted, level) in too_high.filter(|(_, level)| *level > self.context.level()) {
                    p.hint { code { (wanted.name) } " needs level " (level) "." }
                }
                @if is_whole { (charts::by_level(&steps, self.last_level(), self.context.level())) }
            },
        )
    }

    pub(super) fn table(&self, visit: &Visit, found: &OddsByLevel, is_whole: bool) -> Markup {
        let Some(AtLevel { odds, .. }) = found.0.get(&self.stretch()) else {
            return html! { p.empty role="status" { "Working the odds out…" } };
        };
        let mut by_affix = BTreeMap::<&AffixId, BTreeMap<u32, f64>>::new();
        for (level, at) in &found.0 {
            for (id, chance) in &at.odds.affixes {
                by_affix.entry(id).or_default().insert(*level, chance.value);
            }
        }
        let mut rows: Vec<_> = by_affix
            .iter()
            .filter_map(|(id, it)| Some((*id, self.catalog.affix(*id)?, it)))
            .collect();
        if rows.is_empty() {
            return html! { p.empty { "It can have no affix: none has any weight on it, or its rarity has room for none." } };
        }
        let group = |id: &AffixId| self.catalog.group_of(id).map_or("", |group| group.as_str());
        let kind = |affix: &zoa_world::items::AffixDefinition| {
            affix.kind.as_ref().map(ToString::to_string).unwrap_or_default()
        };
        rows.retain(|(id, affix, _)| {
            visit.matches(&[
                id.as_str(),
                &affix.name,
                group(id),
                &kind(affix),
                affix.tooltip.as_deref().unwrap_or_default(),
            ])
        });
        rows.sort_by_key(|(id, affix, _)| (kind(affix), group(id).to_lowercase(), affix.level));

        let ask = |name: &str| {
            let has = [visit.text("has"), name].into_iter().filter(|it| !it.trim().is_empty());
            let link = visit.here_without(&["has"]).with("has", has.collect::<Vec<_>>().join(", "));
            html! { a.button data-follow href=(link) aria-label={ "Ask for " (name) } title={ "Ask for " (name) } { "+" } }
        };
        let last_level = self.last_level();
        let body = rows.chunk_by(|a, b| group(a.0) == group(b.0)).map(|tiers| {
            let name = group(tiers[0].0);
            let of_group = odds.groups.iter().find(|(id, _)| id == name).map(|(_, chance)| chance);
            html! {
                @if tiers.len() > 1 {
                    tr.group {
                        th scope="row" colspan="3" { (ui::id(name)) " " small { "any tier" } }
                        (chance_cells(of_group.map_or(0.0, |it| it.value), of_group.and_then(|it| it.error)))
                        td {} td { (ask(name)) }
                    }
                }
                @for (id, affix, by_level) in tiers {
                    @let chance = odds.affixes.iter().find(|(other, _)| other == *id).map(|(_, chance)| chance);
                    @let steps: Vec<_> = found.0.keys().map(|it| (*it, by_level.get(it).copied().unwrap_or(0.0))).collect();
                    tr.absent[chance.is_none()] {
                        th.tier[tiers.len() > 1] scope="row" {
                            (ui::id_link(Section::Affixes, id.as_str())) small.name { (clipped(&affix.name, 40)) }
                        }
                        td { (kind(affix)) }
                        td.number { (affix.level) }
                        (chance_cells(chance.map_or(0.0, |it| it.value), chance.and_then(|it| it.error)))
                        td { @if is_whole { (charts::spark(&steps, last_level, self.context.level())) } }
                        td { (ask(id.as_str())) }
                    }
                }
            }
        });
        html! {
            (ui::table(&["Affix", "Kind", ">From level", "", ">Chance", ">Odds", "By level", ""], body))
            @if !odds.is_exact() { p.hint { "~ marks an estimate from seeded rolls, with its standard error." } }
        }
    }
}
