//! Compiles what a row does.

use zoa_abilities::AbilityId;
use zoa_conditions::ConditionName;
use zoa_stats::StatId;
use zoa_stats::fault::{MAX_COUNT, Review};

use super::rows::Maker;
use super::{Compiler, Range};
use crate::mechanics::{Apply, Crit, Effect, EffectAmount, EffectDamage, Interrupt};
use crate::plans::{ApplyPlan, CritPlan, Num, Part, Sum, Var};
use crate::rules::warn_of_scale_by_zero;
use crate::{CRIT_CHANCE, CRIT_DAMAGE, Name, kind};

const STACKS: Range = Range::Count { least: 0, most: MAX_COUNT };

impl Compiler<'_> {
    /// In the order that they happen.
    pub(super) fn parts(&mut self, effect: &Effect, maker: Maker, at: &Review<'_>) -> Vec<Part> {
        let mut parts = Vec::new();
        if let Some(damage) = &effect.damage {
            parts.push(self.damage(damage, maker, &at.key("damage")));
        }
        if !effect.restore.is_empty() {
            let at = at.key("restore");
            let mut amounts = Vec::new();
            for (id, amount) in &effect.restore {
                at.key(id).known(id, self.catalogs.stats.resource(id).is_some());
                amounts.push((id.clone(), self.sum(amount, &at.key(id))));
            }
            parts.push(Part::Restore(amounts));
        }
        if !effect.remove.is_empty() {
            let mut removals = Vec::new();
            at.each("remove", &effect.remove, |at, remove| {
                self.condition_name(&remove.name, &at.key("name"));
                let stacks = self.optional("stacks", &remove.stacks, STACKS, at);
                removals.push((remove.name.clone(), stacks, remove.mine));
            });
            parts.push(Part::Remove(removals));
        }
        if !effect.apply.is_empty() {
            parts.push(Part::Apply(self.applications(self.key_of_apply, &effect.apply, at)));
        }
        if let Some(extend) = &effect.extend {
            let at = at.key("extend");
            self.condition_name(&extend.name, &at.key("name"));
            let by = self.number(&extend.by, Range::Any, &at.key("by"));
            parts.push(Part::Extend { name: extend.name.clone(), by });
        }
        if let Some(reduce) = &effect.reduce_cooldown {
            let at = at.key("reduce_cooldown");
            let abilities = self.abilities_named(&reduce.name, &at.key("name"));
            let by = self.optional("by", &reduce.by, Range::Seconds, &at);
            parts.push(Part::ReduceCooldown { abilities, by });
        }
        match &effect.interrupt {
            Some(Interrupt::All) => parts.push(Part::Interrupt(None)),
            Some(Interrupt::Only(name)) => {
                parts.push(Part::Interrupt(Some(self.abilities_named(name, &at.key("interrupt")))));
            }
            None => {}
        }
        if !effect.xp.is_empty() {
            let at = at.key("xp");
            let mut amounts = Vec::new();
            for (id, amount) in &effect.xp {
                at.key(id).known(id, self.catalogs.progression.track(id).is_some());
                amounts.push((id.clone(), self.number(amount, Range::Any, &at.key(id))));
            }
            parts.push(Part::Xp(amounts));
        }
        if let Some(ability) = &effect.cast {
            at.key("cast").known(ability, self.catalogs.abilities.contains(ability));
            parts.push(Part::Cast(ability.clone()));
        }
        if let Some(signal) = &effect.signal {
            let at = at.key("signal");
            at.key("name").id(&signal.name);
            let value = self.number(&signal.value, Range::Any, &at.key("value"));
            parts.push(Part::Signal { name: signal.name.clone(), value });
        }
        parts
    }

    fn damage(&mut self, damage: &EffectDamage, maker: Maker, at: &Review<'_>) -> Part {
        self.require_health(at);
        let amount = self.sum(&damage.sum(), at);
        let fixed = match &amount.amount {
            Num::Fixed(fixed) => Some(*fixed),
            Num::Formula(formula) => formula.constant(),
            Num::ByRank(_) => None,
        };
        let is_alone = amount.up_to.is_none() && amount.dice.is_none() && amount.from.is_empty();
        if is_alone && fixed.is_some_and(|fixed| fixed < 0.0) {
            at.warn("negative-amount", "damage below 0 does nothing: to heal, use `restore`");
        }
        let mut damage_type = None;
        if let Some(id) = &damage.damage_type {
            at.key("type").known(id, self.catalogs.damage_types.contains(id));
            damage_type = Some(id.clone());
        }

        let by_default = if maker == Maker::Trigger { Crit::Never } else { Crit::Rolled };
        let test = match damage.crit.as_ref().unwrap_or(&by_default) {
            Crit::Never => return Part::Damage { amount, damage_type, crit: None },
            Crit::Rolled => None,
            Crit::When(formula) => Some(self.formula(formula, &at.key("crit"))),
        };
        let chance = self.attacker_var(&CRIT_CHANCE);
        let multiplier = self.attacker_var(&CRIT_DAMAGE);
        Part::Damage { amount, damage_type, crit: Some(CritPlan { test, chance, multiplier }) }
    }

    fn sum(&mut self, sum: &EffectAmount, at: &Review<'_>) -> Sum {
        let mut from = Vec::new();
        for (stat, coefficient) in &sum.from {
            at.key("from").key(stat).finite(*coefficient);
            from.push((*coefficient, self.stat_var(stat, &at.key("from").key(stat))));
        }
        Sum {
            amount: self.number(&sum.amount, Range::Any, &at.key("amount")),
            up_to: self.optional("up_to", &sum.up_to, Range::Any, at),
            dice: sum.dice,
            from,
            scale_by: sum.scale_by.as_ref().map(|stat| self.scale(stat, at)),
        }
    }

    fn scale(&mut self, stat: &StatId, at: &Review<'_>) -> Var {
        let at = at.key("scale_by");
        if let Some(definition) = self.catalogs.stats.stat(stat)
            && !self.mechanics.stat_formulas.contains_key(stat)
        {
            warn_of_scale_by_zero(stat, definition, &at);
        }
        self.stat_var(stat, &at)
    }

    pub(super) fn applications(
        &mut self,
        key: &str,
        rows: &[Apply],
        at: &Review<'_>,
    ) -> Vec<ApplyPlan> {
        let mut plans = Vec::new();
        // An ability's own lists take the same plain numbers, whether or not they hold a formula.
        let stacks =
            if key == "apply" { STACKS } else { Range::Count { least: 1, most: MAX_COUNT } };
        at.each(key, rows, |at, row| {
            at.key("id").known(&row.id, self.catalogs.conditions.get(&row.id).is_some());
            plans.push(ApplyPlan {
                condition: row.id.clone(),
                duration: self.optional("duration", &row.duration, Range::Period, at),
                stacks: self.optional("stacks", &row.stacks, stacks, at),
                magnitude: self.optional("magnitude", &row.magnitude, Range::Any, at),
                scale_by: row.scale_by.as_ref().map(|stat| self.scale(stat, at)),
                chance: self.optional("chance", &row.chance, Range::Chance, at),
            });
        });
        plans
    }

    fn condition_name(&self, name: &ConditionName, at: &Review<'_>) {
        at.known(name, self.catalogs.conditions.has_name(name));
    }

    fn abilities_named(&self, name: &Name, at: &Review<'_>) -> Vec<AbilityId> {
        let abilities = self.abilities_by_name.get(name);
        at.known(&name.cast::<kind::AbilityOrTag>(), abilities.is_some());
        abilities.cloned().unwrap_or_default()
    }
}
