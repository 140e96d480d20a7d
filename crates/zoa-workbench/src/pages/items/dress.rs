//! A unit in items of one's choosing. The address holds what it wears.

use maud::{Markup, html};
use rand_core::SeedableRng;
use zoa_content::Section;
use zoa_world::items::{Item, ItemCatalog, Place};
use zoa_world::stats::StatId;
use zoa_world::{Actor, ActorId, Refusal, Rules};

use super::{context, rarity_picker, seed, tooltip};
use crate::pages::editing::spawn;
use crate::pages::inspector::stat_changes;
use crate::pages::lists::none_yet;
use crate::ui::{self, Frame, Link, Select, card};
use crate::visit::{Reply, Visit};

/// A slot of a thousand places shows no more empty ones than this.
const MAX_EMPTY_PLACES: usize = 4;

/// A place, as the address has it, and what is to be there: `None` takes the unit's own item off.
type Wear = (String, u32, Option<Item>);

pub(super) fn trying_on(item: &Item, catalog: &ItemCatalog) -> Option<Link> {
    let slot = catalog.item(item.id())?.slot.first()?;
    Some(with_wear(Link::to("/dress"), &(slot.to_string(), 1, Some(item.clone()))))
}

fn with_wear(link: Link, wear: &Wear) -> Link {
    link.with("wear", serde_json::to_string(wear).unwrap_or_default())
}

struct Outfit<'a> {
    visit: &'a Visit,
    rules: &'a Rules,
    /// As it spawns.
    bare: Actor,
    actor: Actor,
    /// In the order in which they are done.
    worn: Vec<Wear>,
    refusals: Vec<String>,
}

impl<'a> Outfit<'a> {
    fn of(visit: &'a Visit, rules: &'a Rules) -> Result<Self, Refusal> {
        let bare = Actor::spawn(rules, ActorId(0), &spawn(visit.text("unit")), &mut Vec::new())?;
        let mut outfit = Self {
            visit,
            rules,
            actor: bare.clone(),
            bare,
            worn: Vec::new(),
            refusals: Vec::new(),
        };
        for wear in visit.typed.get_all("wear").filter_map(|text| serde_json::from_str(text).ok()) {
            outfit.wear(wear);
        }
        if let Some(wear) = outfit.asked() {
            outfit.wear(wear);
        }
        Ok(outfit)
    }

    /// A parameter such as `put.2.ring=iron_ring` rolls that item for that place. With no item, it empties it.
    fn asked(&self) -> Option<Wear> {
        let (name, id) = self.visit.typed.iter().find(|(name, _)| name.starts_with("put."))?;
        let (number, slot) = name.strip_prefix("put.")?.split_once('.')?;
        let catalog = self.rules.items();
        let mut rng = rand_pcg::Pcg64::seed_from_u64(seed(self.visit));
        let item = catalog.roll(id, &context(self.visit, catalog), &mut rng).ok();
        Some((slot.into(), number.parse().ok()?, item))
    }

    fn wear(&mut self, (slot, number, mut item): Wear) {
        let place = Place::from((slot.as_str(), number));
        let mut events = Vec::new();
        let mut acting = self.actor.act(&mut events);
        match &mut item {
            Some(item) => {
                // The files may have changed since it was rolled.
                self.rules.repair_item(item);
                if let Err(why) = acting.equip_in(item, place.clone()) {
                    let name = self.rules.items().name(item);
                    return self.refusals.push(format!("{name} cannot go on: {why}."));
                }
            }
            // It may be empty already.
            None => _ = acting.unequip(&place),
        }
        self.worn.retain(|(other, at, _)| Place::from((other.as_str(), *at)) != place);
        self.worn.push((slot, number, item));
    }

    fn link(&self) -> Link {
        let has_rolled = self.visit.typed.iter().any(|(name, _)| name.starts_with("put."));
        let link =
            Link::to("/dress").with("seed", seed(self.visit).wrapping_add(has_rolled.into()));
        let link = self.visit.keeping(link, &["unit", "level", "rarity"]);
        self.worn.iter().fold(link, with_wear)
    }
}

pub(in crate::pages) fn dress(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Dress a unit").under(Section::Items);
    let Some(rules) = visit.rules() else { return frame.around(ui::needs_rules(visit, "Outfits")) };
    let catalog = rules.items();
    if catalog.slots().is_empty() {
        return frame.around(none_yet(Section::Slots));
    }
    let outfit = match Outfit::of(visit, rules) {
        Ok(outfit) => outfit,
        Err(why) => {
            let again =
                html! { (ui::prose(&why.to_string())) ". " a href="/dress" { "Start again" } "." };
            return frame.around(ui::notice("error", again));
        }
    };
    let actions = html! { a.button href=(Link::to("/dress").with("unit", visit.text("unit"))) { "Start again" } };
    let frame =
        frame.about("Choose an item for a place, and one is rolled. Nothing here changes a file.");
    frame.actions(actions).address(outfit.link()).around(html! {
        form.card.line #controls action="/dress" data-live {
            (ui::hidden(visit, &["wear"]))
            (Select::new("unit", "Unit", visit.text("unit")).of(ui::unit_options(visit)))
            (rarity_picker(visit, catalog))
            (ui::number_field(visit, "level", "Item level", catalog.highest_level()))
            button.offscreen tabindex="-1" { "Show" }
        }
        div #refusals { @for why in &outfit.refusals { (ui::notice("error", ui::prose(why))) } }
        div.split {
            div.tooltips #places { @for place in places(&outfit) { (self::place(&outfit, &place)) } }
            div #result { (results(&outfit)) }
        }
    })
}

fn places(outfit: &Outfit<'_>) -> Vec<Place> {
    let mut places = Vec::new();
    for (id, slot) in outfit.rules.items().slots().iter() {
        let all = (1..=slot.count).map(|number| Place::from((id, number)));
        let (worn, empty): (Vec<_>, Vec<_>) =
            all.partition(|place| outfit.actor.equipment().get(place).is_some());
        let mut own: Vec<_> =
            worn.into_iter().chain(empty.into_iter().take(MAX_EMPTY_PLACES)).collect();
        own.sort_by_key(|place| place.number);
        places.extend(own);
    }
    places
}

fn place(outfit: &Outfit<'_>, place: &Place) -> Markup {
    let catalog = outfit.rules.items();
    let name = format!("put.{}.{}", place.number, place.slot);
    let item = outfit.actor.equipment().get(place);
    let fitting = catalog.items().filter(|(_, item)| item.slot.contains(&place.slot));
    let options =
        [("", "nothing")].into_iter().chain(fitting.map(|(id, _)| (id.as_str(), id.as_str())));
    let has_several = catalog.slots().get(&place.slot).is_some_and(|slot| slot.count > 1);
    let title = if has_several {
        format!("{} {}", place.slot, place.number)
    } else {
        place.slot.to_string()
    };
    html! {
        form.card id={ "place-" (name) } action="/dress" data-live data-step {
            (Select::new(&name, &title, item.map_or("", |item| item.id().as_str())).of(options))
            @if let Some(item) = item {
                (tooltip(item, catalog, &outfit.actor, html! {
                    a.button data-follow href=(outfit.link().with(&name, item.id())) { "Roll again" }
                    a.button data-follow href=(outfit.link().with(&name, "")) { "Take it off" }
                }))
            }
        }
    }
}

fn results(Outfit { actor, bare, rules, .. }: &Outfit<'_>) -> Markup {
    let bonuses: Vec<_> = actor.equipment().bonuses().collect();
    let unchanged = actor.stats().stats().filter(|(id, value)| bare.stat(*id) == Some(*value));
    let unchanged: Vec<_> = unchanged.collect();
    let others = |some: &[(&zoa_world::stats::StatId, f64)]| {
        let row = |(id, value): &(&StatId, f64)| html! { tr { th.branch scope="row" { (id) } td.number { (ui::number(*value)) } } };
        ui::table(&["Stat", ">Value"], some.iter().map(row))
    };
    html! {
        (card("What the items change", html! {
            (stat_changes(bare, actor, ["As it spawns", "Dressed"]))
            @for (set, bonus) in bonuses {
                @let name = rules.items().set(set).map(|it| it.name.as_str()).filter(|it| !it.is_empty());
                p { "Has the bonus of " (name.unwrap_or(set.as_str())) " for " (bonus.pieces) " pieces." }
            }
        }))
        (card("Its other stats", ui::at_most(&unchanged, 30, others)))
    }
}
