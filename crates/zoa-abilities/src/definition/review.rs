//! What can be wrong with an ability.

use zoa_conditions::{ConditionCatalog, ConditionName};
use zoa_stats::amount::Plain;
use zoa_stats::fault::{MAX_COUNT, Review};
use zoa_stats::{Faults, Time};

use super::AbilityDefinitionBuilder;
use crate::numbers::LeftToUser;
use crate::{AbilityCategory, ConditionRow, MAX_RANKS, Ranked};

impl AbilityDefinitionBuilder {
    /// Records the faults that it has by itself, but for its id.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>) {
        for (key, seconds) in self.times() {
            seconds.review(&review.key(key), |at, seconds| at.seconds(seconds, Time::ZERO));
        }
        self.max_charges.review(&review.key("max_charges"), |at, charges| {
            at.require(
                charges <= MAX_COUNT.into(),
                "within the limit of 1,000,000",
                charges as f64,
            );
        });
        review.each("costs", &self.costs, |at, cost| cost.review(at));
        self.review_unused_keys(review);
        self.review_ticks(review);
        self.review_rows(review);
        for (key, names) in self.name_lists() {
            review.each(key, names, |at, name| at.id(name));
        }
        for (name, seconds) in &self.shared_cooldowns {
            review.key("shared_cooldowns").key(name).id(name);
            review.key("shared_cooldowns").key(name).seconds(*seconds, Time::ZERO);
        }
        for (name, value) in &self.values {
            review.key("values").key(name).id(name);
            value.review(&review.key("values").key(name), |at, value| at.finite(value));
        }
        self.lock.iter().for_each(|lock| review.key("lock").id(lock));
        self.cast_speed.iter().for_each(|stat| review.key("cast_speed").id(stat));
        self.cooldown_speed.iter().for_each(|stat| review.key("cooldown_speed").id(stat));
        self.active_speed.iter().for_each(|stat| review.key("active_speed").id(stat));
    }

    /// Holds the conditions that it names against a catalog.
    ///
    /// # Errors
    /// Each one that the catalog lacks.
    pub fn check_conditions(&self, catalog: &ConditionCatalog) -> Result<(), Faults> {
        Faults::collect(|review| self.review_conditions(catalog, review)).map(drop)
    }

    /// Records each condition and name that it uses and the catalog lacks.
    #[doc(hidden)]
    pub fn review_conditions(&self, catalog: &ConditionCatalog, review: &Review<'_>) {
        for (key, rows) in self.row_lists() {
            review.each(key, rows, |at, row| {
                if catalog.get(&row.id).is_none() {
                    at.key("id").undefined(&row.id);
                }
            });
        }
        for (key, names) in self.name_lists() {
            review.each(key, names, |at, name| {
                if !catalog.has_name(name) {
                    at.undefined(name);
                }
            });
        }
    }

    fn review_unused_keys(&self, review: &Review<'_>) {
        let is_set = |seconds: &Ranked<f64>, formula| {
            self.left_to_user.contains(formula) || seconds.values().iter().any(|it| *it > 0.0)
        };
        let mut keys = vec![
            ("cast_time", is_set(&self.cast_time, LeftToUser::CAST_TIME)),
            ("cast_speed", self.cast_speed.is_some()),
            ("active_duration", is_set(&self.active_duration, LeftToUser::ACTIVE_DURATION)),
            ("recovery_time", is_set(&self.recovery_time, LeftToUser::RECOVERY_TIME)),
        ];
        let why = match self.category {
            AbilityCategory::Toggle => "a toggle switches on and off at once",
            AbilityCategory::Passive => {
                keys.extend([
                    ("active_speed", self.active_speed.is_some()),
                    ("cooldown", is_set(&self.cooldown, LeftToUser::COOLDOWN)),
                    ("cooldown_speed", self.cooldown_speed.is_some()),
                    ("shared_cooldowns", !self.shared_cooldowns.is_empty()),
                    ("max_charges", self.max_charges.values().iter().any(|it| *it > 1)),
                    (
                        "charge_regen_time",
                        is_set(&self.charge_regen_time, LeftToUser::CHARGE_REGEN_TIME),
                    ),
                    ("costs", !self.costs.is_empty()),
                    ("applied_conditions", !self.applied_conditions.is_empty()),
                ]);
                "a passive is never used"
            }
            _ => return,
        };
        for (key, _) in keys.into_iter().filter(|(_, is_given)| *is_given) {
            let message = format!("does nothing, as {why}: remove it, or change the `category`");
            review.key(key).resting_on(&["category"]).warn("unused-key", message);
        }
    }

    fn review_ticks(&self, review: &Review<'_>) {
        let Some(period) = self.seconds_per_tick() else { return };
        let at = review.key("tick_every");
        at.seconds(period, Time::MILLISECOND);
        let time = Time::saturating_from_secs;
        if self.category == AbilityCategory::Toggle {
            let is_paid = |per_tick| self.costs.iter().any(|cost| cost.per_tick == per_tick);
            let has_no_cooldown = self.cooldown.values().contains(&0.0)
                && !self.left_to_user.contains(LeftToUser::COOLDOWN);
            if is_paid(true) && !is_paid(false) && has_no_cooldown {
                review.key("costs").warn(
                    "free-toggle",
                    "flicking this toggle between ticks is free: add a one-off cost or a cooldown",
                );
            }
        } else if !self.left_to_user.contains(LeftToUser::ACTIVE_DURATION)
            && let Some(active) =
                self.active_duration.values().iter().find(|it| time(**it) < time(period))
        {
            let (period, active) = (Plain(period), Plain(*active));
            let at = at.resting_on(&["active_duration", "category"]);
            match self.tick_every {
                Some(_) if self.left_to_user.contains(LeftToUser::TICK_EVERY) => at.error(format!("no tick would come, since `active_duration` is {active}: make that longer, or the `category` toggle")),
                Some(_) => at.error(format!("must be at most `active_duration`, {active}, not {period}, unless the `category` is toggle")),
                None => at.error(format!(
                    "is 1 for a per-tick cost, but `active_duration` is {active}, so no tick would come: \
                     set a shorter `tick_every` or a longer `active_duration`, or make the `category` toggle"
                )),
            }
        }
    }

    fn review_rows(&self, review: &Review<'_>) {
        review.each("applied_conditions", &self.applied_conditions, |at, row| {
            row.review(at);
            if row.chance.is_some() {
                at.key("chance")
                    .error("only a row of `target_conditions` takes a chance: remove this");
            }
        });
        review.each("held_conditions", &self.held_conditions, |at, row| {
            row.review(at);
            let given = [
                ("duration", row.duration.is_some()),
                ("stacks", row.stacks.is_some()),
                ("scale_by", row.scale_by.is_some()),
                ("chance", row.chance.is_some()),
            ];
            for (key, _) in given.into_iter().filter(|(_, given)| *given) {
                at.key(key).error("a held condition takes only `id` and `magnitude`: remove this");
            }
        });
    }

    pub(super) fn seconds_per_tick(&self) -> Option<f64> {
        self.tick_every.or(self.costs.iter().any(|cost| cost.per_tick).then_some(1.0))
    }

    pub(super) fn longest_list(&self) -> u32 {
        let numbers = self.times().map(|(_, seconds)| seconds).into_iter();
        let numbers =
            numbers.chain(self.costs.iter().map(|cost| &cost.amount)).chain(self.values.values());
        let rows = self.row_lists().into_iter().flat_map(|(_, rows)| rows).map(ConditionRow::ranks);
        let lengths = numbers.map(Ranked::ranks).chain(rows);
        lengths.fold(self.max_charges.ranks().max(self.min_ranks), u32::max).min(MAX_RANKS)
    }

    fn times(&self) -> [(&'static str, &Ranked<f64>); 5] {
        [
            ("cast_time", &self.cast_time),
            ("active_duration", &self.active_duration),
            ("recovery_time", &self.recovery_time),
            ("cooldown", &self.cooldown),
            ("charge_regen_time", &self.charge_regen_time),
        ]
    }

    fn row_lists(&self) -> [(&'static str, &[ConditionRow]); 2] {
        [
            ("applied_conditions", &self.applied_conditions),
            ("held_conditions", &self.held_conditions),
        ]
    }

    fn name_lists(&self) -> [(&'static str, &[ConditionName]); 4] {
        [
            ("required_conditions", &self.required_conditions),
            ("blocking_conditions", &self.blocking_conditions),
            ("target_required", &self.target_required),
            ("target_blocking", &self.target_blocking),
        ]
    }
}
