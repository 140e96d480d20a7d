//! Compiles adjustments, and finds what each reaches.

use std::ops::Range as Positions;

use zoa_abilities::AbilityCategory;
use zoa_abilities::numbers::LeftToUser;
use zoa_formulas::Number;
use zoa_stats::fault::Review;

use super::circles::Dependent;
use super::{Compiler, Range, places};
use crate::mechanics::{Adjusted, Adjustment};
use crate::plans::{AdjustmentPlan, Topic};

/// What an ability must leave to its user, once an adjustment of each kind reaches it.
const OF_ABILITIES: [(Topic, LeftToUser); 8] = [
    (Topic::CAST_TIME, LeftToUser::CAST_TIME),
    (Topic::ACTIVE_DURATION, LeftToUser::ACTIVE_DURATION),
    (Topic::RECOVERY_TIME, LeftToUser::RECOVERY_TIME),
    (Topic::COOLDOWN, LeftToUser::COOLDOWN),
    (Topic::CHARGE_REGEN_TIME, LeftToUser::CHARGE_REGEN_TIME),
    (Topic::SHARED_COOLDOWN, LeftToUser::SHARED_COOLDOWNS),
    (Topic::PULSE_EVERY, LeftToUser::TICK_EVERY),
    (Topic::MAX_CHARGES, LeftToUser::MAX_CHARGES),
];

impl Compiler<'_> {
    pub(super) fn adjustments(&mut self, list: &[Adjustment], at: &Review<'_>) -> Positions<usize> {
        let start = self.plans.adjustments.len();
        at.each("adjusts", list, |at, adjustment| {
            self.review_what(&adjustment.what, &at.key("what"));
            review_kind(adjustment, at);
            self.context.place = places::of_adjustment(&adjustment.what);
            let plan = if matches!(adjustment.what, Adjusted::Value(_) | Adjusted::MaxCharges) {
                let dependent = Dependent::Adjustment(self.plans.adjustments.len());
                self.following(dependent, |compiler| compiler.adjustment(adjustment, at))
            } else {
                self.adjustment(adjustment, at)
            };
            self.echoes.note_adjustment(&plan, &self.plans, at);
            self.plans.adjustments.push(plan);
        });
        start..self.plans.adjustments.len()
    }

    fn adjustment(&mut self, adjustment: &Adjustment, at: &Review<'_>) -> AdjustmentPlan {
        let next = Topic(self.topics.len() as u32);
        let topic = *self.topics.entry(adjustment.what.clone()).or_insert(next);
        self.plans.adjusts_crits |= [Topic::CRIT_CHANCE, Topic::CRIT_DAMAGE].contains(&topic);
        match adjustment.what {
            Adjusted::Duration
            | Adjusted::Magnitude
            | Adjusted::TickEvery
            | Adjusted::DurationTaken => {
                self.want_conditions(&adjustment.of, &at.key("of"));
            }
            Adjusted::Cost(_) | Adjusted::Value(_) => {
                self.want_abilities(&adjustment.of, &at.key("of"))
            }
            _ if OF_ABILITIES.iter().any(|(own, _)| *own == topic) => {
                self.want_abilities(&adjustment.of, &at.key("of"));
            }
            _ => {}
        }
        let of = self.filter(&adjustment.of, false, &at.key("of"));
        let test = self.optional("if", &adjustment.test, Range::Any, at);
        let mut number = |key, number: &Option<Number>, range| {
            self.refuse_list(number, &at.key(key));
            self.optional(key, number, range, at)
        };
        let pooled = [
            number("flat", &adjustment.flat, Range::Any),
            number("percent", &adjustment.percent, Range::Share),
            number("more", &adjustment.more, Range::Share),
        ];
        let set = number("set", &adjustment.set, Range::Any);
        AdjustmentPlan { topic, of, test, order: adjustment.order, pooled, set, pools: 0 }
    }

    fn review_what(&self, what: &Adjusted, at: &Review<'_>) {
        match what {
            Adjusted::Cost(id) | Adjusted::RestoreGiven(id) | Adjusted::RestoreTaken(id) => {
                at.known(id, self.catalogs.stats.resource(id).is_some());
            }
            Adjusted::Value(id) => {
                at.known(id, self.catalogs.abilities.values().any(|it| it.values.contains(id)));
            }
            _ => {}
        }
    }

    /// Tells each resource, value and ability what may adjust it.
    pub(super) fn link_adjustments(&mut self) {
        let topic = |what| self.topics.get(&what).copied();
        for (id, plan) in self.plans.resources.iter_mut() {
            plan.cost = topic(Adjusted::Cost(id.clone()));
            plan.given = topic(Adjusted::RestoreGiven(id.clone()));
            plan.taken = topic(Adjusted::RestoreTaken(id.clone()));
        }
        let definitions = self.catalogs.abilities.values();
        for ((_, plan), definition) in self.plans.abilities.iter_mut().zip(definitions) {
            let is_reached = |topic| {
                let mut all = self.plans.adjustments.iter();
                all.any(|it| it.topic == topic && it.of.admits(&plan.names))
            };
            let mut adjusted = LeftToUser::empty();
            for (topic, part) in OF_ABILITIES {
                adjusted.set(part, is_reached(topic));
            }
            let costs = definition.costs.iter().map(|cost| Adjusted::Cost(cost.resource.clone()));
            adjusted.set(LeftToUser::COSTS, costs.filter_map(topic).any(is_reached));
            plan.adjusted = adjusted - without_effect(definition.category);
            for (id, value) in plan.values.iter_mut() {
                value.topic = topic(Adjusted::Value(id.clone()));
            }
        }
    }
}

/// The numbers that an ability of this category never uses.
pub(super) fn without_effect(category: AbilityCategory) -> LeftToUser {
    match category {
        AbilityCategory::Toggle => {
            LeftToUser::CAST_TIME | LeftToUser::ACTIVE_DURATION | LeftToUser::RECOVERY_TIME
        }
        AbilityCategory::Passive => LeftToUser::all(),
        _ => LeftToUser::empty(),
    }
}

fn review_kind(adjustment: &Adjustment, at: &Review<'_>) {
    let Adjustment { flat, percent, more, set, .. } = adjustment;
    let is_pooled = flat.is_some() || percent.is_some() || more.is_some();
    if is_pooled == set.is_some() {
        at.resting_on(&["flat", "percent", "more", "set"]).error(
            "an adjustment makes exactly one kind of change: \
             any of `flat`, `percent` and `more`; or `set`",
        );
    }
}
