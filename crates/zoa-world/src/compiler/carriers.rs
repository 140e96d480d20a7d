//! Compiles carriers, wherever they are written.

use zoa_formulas::{Number, Template};
use zoa_stats::Source;
use zoa_stats::fault::Review;

use super::binder::{Binder, Context};
use super::places::Place;
use super::{Compiler, places};
use crate::mechanics::{Carrier, CarrierId};
use crate::plans::{CarrierPlan, LevelPlan, NameSet, Var};

impl Compiler<'_> {
    /// They come first among the plans, in the order of their ids.
    pub(super) fn carriers(&mut self, review: &Review<'_>) {
        self.note_item_values();
        let mut always = Vec::new();
        let mut nodes = Vec::new();
        for (position, (id, carrier)) in self.mechanics.carriers.iter().enumerate() {
            self.context = Context::default();
            match id {
                CarrierId::Always(own) => {
                    let at = review.key("always");
                    at.key(own).id(own);
                    self.carrier(id, carrier, &at.key(own));
                    always.push((own, position));
                }
                CarrierId::Ability(own) => {
                    let at = review.key("abilities");
                    self.context.ability = self.catalogs.abilities.position(own);
                    self.carrier(id, carrier, &at.key(own));
                    match self.plans.abilities.get_mut(own) {
                        Some(plan) => {
                            plan.carrier = Some(position);
                            plan.ranks = plan.ranks.max(self.context.ranks);
                        }
                        None => at.key(own).undefined(own),
                    }
                }
                CarrierId::Node(own) => {
                    let progression = self.catalogs.progression;
                    let tree = progression.tree_of(own).map_or("", |tree| tree.as_str());
                    let at_trees = review.key("trees");
                    let at_tree = at_trees.key(tree);
                    let at = at_tree.key("nodes");
                    self.carrier(id, carrier, &at.key(own));
                    match progression.node_serial(own) {
                        Some(serial) => nodes.push((own, (position, serial))),
                        None => at.key(own).undefined(own),
                    }
                }
                CarrierId::Condition(own) => {
                    let at = review.key("conditions");
                    self.carrier(id, carrier, &at.key(own));
                    match self.plans.conditions.get_mut(own) {
                        Some(plan) => plan.carrier = Some(position),
                        None => at.key(own).undefined(own),
                    }
                }
                CarrierId::Item(own) => self.item(own, carrier, &review.key("items").key(own)),
                CarrierId::Affix(own) => self.affix(own, carrier, &review.key("affixes").key(own)),
                CarrierId::Bonus(set, bonus) => {
                    self.bonus(set, *bonus, carrier, &review.key("sets").key(set));
                }
            }
        }
        self.plans.always = always.into_iter().collect();
        self.plans.nodes = nodes.into_iter().collect();
    }

    fn carrier(&mut self, id: &CarrierId, carrier: &Carrier, at: &Review<'_>) {
        at.each("tags", &carrier.tags, |at, tag| at.id(tag));
        let plan = CarrierPlan {
            source: id.source(),
            names: NameSet::default(),
            triggers: self.triggers(id, &carrier.triggers, at),
            adjustments: self.adjustments(&carrier.adjusts, at),
            lendings: self.modifiers(&carrier.modifiers, at),
            tooltip: carrier
                .tooltip
                .as_ref()
                .and_then(|text| self.tooltip(text, places::TOOLTIP, &at.key("tooltip"))),
        };
        self.plans.carriers.push(plan);
    }

    pub(super) fn tooltip(
        &mut self,
        text: &str,
        place: Place,
        at: &Review<'_>,
    ) -> Option<Template<Var>> {
        self.context.place = place;
        match Template::compile(text, &mut Binder { compiler: self, at }) {
            Ok(tooltip) => {
                let ranks = tooltip.formulas().map(|formula| formula.ranks());
                self.context.ranks = ranks.fold(self.context.ranks, u32::max);
                Some(tooltip)
            }
            Err(faults) => {
                faults.record(at);
                None
            }
        }
    }

    pub(super) fn levels(&mut self, review: &Review<'_>) {
        let at = review.key("tracks");
        for (id, own) in &self.mechanics.levels {
            let at = at.key(id);
            let progression = self.catalogs.progression;
            let Some((track, serial)) = progression.track(id).zip(progression.track_serial(id))
            else {
                at.undefined(id);
                continue;
            };
            let mut add = |modifiers, reward_level: Option<u32>, serial, at: &Review<'_>| {
                self.context = Context::default();
                let plan = CarrierPlan {
                    source: Some(
                        reward_level
                            .map_or(Source::Track(id.cast()), |it| Source::Level(id.cast(), it)),
                    ),
                    names: NameSet::default(),
                    triggers: 0..0,
                    adjustments: 0..0,
                    lendings: self.modifiers(modifiers, at),
                    tooltip: None,
                };
                let carrier = self.plans.carriers.len();
                self.plans.carriers.push(plan);
                self.plans.levels.push(LevelPlan {
                    track: id.clone(),
                    reward_level,
                    carrier,
                    serial,
                });
            };
            add(&own.modifiers, None, serial, &at);
            for (position, modifiers) in &own.rewards {
                let at = at.key("rewards");
                match track.rewards.get(*position) {
                    Some(reward) => {
                        let serial = serial + 1 + *position as u64;
                        add(modifiers, Some(reward.level), serial, &at.index(*position));
                    }
                    None => at.index(*position).error("the track has no such reward: add it"),
                }
            }
        }
    }

    /// A plain number of a modifier or an adjustment already counts for each rank of a node.
    pub(super) fn refuse_list(&self, number: &Option<Number>, at: &Review<'_>) {
        let is_list = number.as_ref().and_then(Number::plain).is_some_and(|it| it.ranks() > 1);
        if is_list && self.context.ability.is_none() {
            at.error(
                "only an ability takes a list here, as a plain number counts for each rank or \
                 stack: write one number, or put the list in quotes as a formula",
            );
        }
    }
}
