//! Checks mechanics against the other definitions, and makes their plans.

mod abilities;
mod actor_formulas;
mod adjustments;
mod binder;
mod carriers;
mod circles;
mod conditions;
mod doubts;
mod echoes;
mod facts;
mod item_doubts;
mod items;
mod lowering;
mod modifiers;
mod parts;
mod places;
mod rows;
mod stored;
mod triggers;
pub mod vocabulary;

use std::collections::{HashMap, HashSet};

pub use actor_formulas::{FormulaCompiler, FormulaPlace};
use binder::Context;
pub(crate) use circles::pool_bit;
use circles::{Dependent, Read};
use echoes::Echoes;
pub(crate) use lowering::{finish_ability, lower};
pub(crate) use rows::MAX_REPEAT;
pub(crate) use stored::{StoredRow, compile_stored};
use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityDefinitionBuilder, AbilityId};
use zoa_conditions::ConditionCatalog;
use zoa_formulas::{Formula, Number};
use zoa_items::ItemCatalog;
use zoa_progression::ProgressionRules;
use zoa_stats::fault::Review;
use zoa_stats::{Fault, IdKind, IdMap, StatSchema, Time};
use zoa_units::UnitCatalog;

use crate::mechanics::{Adjusted, CarrierId, Mechanics};
use crate::plans::{NameSet, Num, Plans, ResourcePlan, Topic, Var, with_parents};
use crate::{DamageType, Delivery, HEALTH, Name, Rules, kind};

/// The definitions that mechanics may name.
pub(crate) struct Catalogs<'a> {
    pub(crate) stats: &'a StatSchema,
    pub(crate) conditions: &'a ConditionCatalog,
    pub(crate) abilities: IdMap<Ability, &'a AbilityDefinitionBuilder>,
    pub(crate) progression: &'a ProgressionRules,
    pub(crate) units: &'a UnitCatalog,
    pub(crate) items: &'a ItemCatalog,
    pub(crate) damage_types: &'a IdMap<kind::DamageType, DamageType>,
}

impl<'a> Catalogs<'a> {
    fn of(rules: &'a Rules) -> Self {
        Self {
            stats: rules.stats(),
            conditions: rules.conditions(),
            abilities: rules.abilities().iter().map(|(id, ability)| (id, &**ability)).collect(),
            progression: rules.progression(),
            units: rules.units(),
            items: rules.items(),
            damage_types: rules.damage_types(),
        }
    }
}

/// Records the faults of the mechanics. The plans are sound only if there is no error.
pub(crate) fn compile(
    mechanics: &Mechanics,
    catalogs: &Catalogs<'_>,
    deliveries: &IdMap<Ability, Delivery>,
    review: &Review<'_>,
) -> Plans {
    let mut compiler = Compiler::new(mechanics, catalogs);
    compiler.damage_types(review);
    compiler.resources(review);
    compiler.abilities(deliveries, review);
    compiler.conditions(review);
    compiler.carriers(review);
    compiler.stat_formulas(review);
    compiler.levels(review);

    // Only now is it known which names are asked for, and what each formula rests on.
    compiler.give_names();
    compiler.report_unanswered_names(review);
    compiler.link_adjustments();
    compiler.order_by_dependence(review);
    compiler.mark_settled_lendings();
    compiler.echoes.report(&compiler.plans, review);
    compiler.plans
}

struct Compiler<'a> {
    mechanics: &'a Mechanics,
    catalogs: &'a Catalogs<'a>,
    plans: Plans,
    /// Where the formula that is being compiled stands.
    context: Context,
    /// What a file calls a row's `apply`: in an ability's first row it is `target_conditions`.
    key_of_apply: &'static str,
    /// The abilities that answer to each name.
    abilities_by_name: HashMap<Name, Vec<AbilityId>>,
    /// Each name that a filter asks for, with its fault if nothing answers to it.
    asked: Vec<(Name, Fault)>,
    /// The names that rows answer to: their tags.
    row_tags: HashSet<Name>,
    topics: HashMap<Adjusted, Topic>,
    /// Those of every item, since an affix may be on any.
    item_values: IdMap<zoa_items::kind::Number, ()>,
    /// What each formula that must stay current reads.
    dependents: Vec<(Dependent, Vec<Read>)>,
    echoes: Echoes,
}

/// What a plain number must be. A formula's value is cut to fit as it is used.
#[derive(Clone, Copy)]
enum Range {
    Any,
    Seconds,
    Period,
    Chance,
    /// Any number, of which 1 is 100%.
    Share,
    Count {
        least: u32,
        most: u32,
    },
}

impl<'a> Compiler<'a> {
    fn new(mechanics: &'a Mechanics, catalogs: &'a Catalogs<'a>) -> Self {
        let mut compiler = Self {
            mechanics,
            catalogs,
            plans: Plans::default(),
            context: Context::default(),
            key_of_apply: "apply",
            abilities_by_name: HashMap::new(),
            asked: Vec::new(),
            row_tags: HashSet::new(),
            topics: Adjusted::SIMPLE.into_iter().zip((0..).map(Topic)).collect(),
            item_values: IdMap::new(),
            dependents: Vec::new(),
            echoes: Echoes::default(),
        };
        for id in catalogs.abilities.keys() {
            for name in compiler.names_of(&id.clone().into()) {
                let abilities = compiler.abilities_by_name.entry(name).or_default();
                if abilities.last() != Some(id) {
                    abilities.push(id.clone());
                }
            }
        }
        compiler
    }

    fn number(&mut self, number: &Number, range: Range, at: &Review<'_>) -> Num {
        let values = match number {
            Number::Formula(text) => return self.formula_within(text, range, at),
            Number::Plain(values) => values,
        };
        values.review(at, |at, value| match range {
            Range::Any | Range::Share => at.finite(value),
            Range::Seconds => at.seconds(value, Time::ZERO),
            Range::Period => at.seconds(value, Time::MILLISECOND),
            Range::Chance => at.require((0.0..=1.0).contains(&value), "from 0 to 1", value),
            Range::Count { least, most } => {
                let fits = (f64::from(least)..=f64::from(most)).contains(&value);
                at.require(fits, &format!("from {least} to the limit of {most}"), value);
                if fits && value.fract() != 0.0 {
                    let message =
                        format!("is a count, and so is rounded down to {}", value.floor());
                    at.warn("doubtful-number", message);
                }
            }
        });
        self.context.ranks = self.context.ranks.max(values.ranks());
        match values.values() {
            [value] => Num::Fixed(*value),
            _ => Num::ByRank(values.clone()),
        }
    }

    /// The number under a key that may be left out.
    fn optional(
        &mut self,
        key: &str,
        number: &Option<Number>,
        range: Range,
        at: &Review<'_>,
    ) -> Option<Num> {
        Some(self.number(number.as_ref()?, range, &at.key(key)))
    }

    fn formula(&mut self, text: &str, at: &Review<'_>) -> Num {
        self.formula_within(text, Range::Any, at)
    }

    fn formula_within(&mut self, text: &str, range: Range, at: &Review<'_>) -> Num {
        match Formula::compile(text, &mut binder::Binder { compiler: self, at }) {
            Ok(formula) => {
                self.context.ranks = self.context.ranks.max(formula.ranks());
                doubts::review_formula(&formula, Var::fact, range, at);
                match self.context.worn {
                    Some(_) => self.review_worn_formula(&formula, range, at),
                    None => doubts::review_dash(text, doubts::WITH_DICE, at),
                }
                Num::Formula(Box::new(formula))
            }
            Err(faults) => {
                faults.record(at);
                Num::Fixed(0.0)
            }
        }
    }

    /// A filter. Unless they may be signals, its names must turn out to have something that answers.
    fn filter(&mut self, names: &[Name], may_be_signals: bool, at: &Review<'_>) -> NameSet {
        for (position, name) in names.iter().enumerate() {
            at.index(position).id(name);
            if !may_be_signals && !name.is_empty() {
                self.asked.push((name.clone(), unanswered(name, &at.index(position))));
            }
        }
        self.plans.names.add(names.iter().cloned())
    }

    /// Warns of each name that only a condition answers to.
    fn want_abilities(&self, names: &[Name], at: &Review<'_>) {
        for (position, name) in names.iter().enumerate() {
            if self.catalogs.conditions.has_name(name.as_str())
                && !self.abilities_by_name.contains_key(name)
            {
                let message =
                    format!("`{name}` names a condition, and this is only ever of an ability");
                at.index(position).warn("unused-key", message);
            }
        }
    }

    /// Warns of each name that only an ability answers to.
    fn want_conditions(&self, names: &[Name], at: &Review<'_>) {
        for (position, name) in names.iter().enumerate() {
            if self.abilities_by_name.contains_key(name)
                && !self.catalogs.conditions.has_name(name.as_str())
            {
                let message =
                    format!("`{name}` names an ability, and this is only ever of a condition");
                at.index(position).warn("unused-key", message);
            }
        }
    }

    fn require_health(&self, at: &Review<'_>) {
        if self.catalogs.stats.resource(HEALTH).is_none() {
            at.resting_on(&[HEALTH.as_str()])
                .error("damage comes off the resource `health`, and there is none: define it");
        }
    }

    fn damage_types(&mut self, review: &Review<'_>) {
        for (id, tags) in &self.mechanics.damage_tags {
            let at = review.key("damage_types");
            at.key(id).known(id, self.catalogs.damage_types.contains(id));
            at.key(id).each("tags", tags, |at, tag| at.id(tag));
        }
        let mut damage_types = Vec::new();
        for id in self.catalogs.damage_types.keys() {
            let tags = self.mechanics.damage_tags.get(id).map_or(&[][..], Vec::as_slice);
            let mut names = with_parents(tags);
            names.push(id.cast());
            self.row_tags.extend(names.iter().cloned());
            damage_types.push((id, self.plans.names.add(names)));
        }
        self.plans.damage_types = damage_types.into_iter().collect();
    }

    fn resources(&mut self, review: &Review<'_>) {
        let resources = self.catalogs.stats.resources();
        self.plans.resources = resources.map(|(id, _)| (id, ResourcePlan::default())).collect();
        for (id, test) in &self.mechanics.absorb_if {
            let at = review.key("resources");
            self.context = Context::at(places::ABSORB_IF);
            let test = self.number(test, Range::Any, &at.key(id).key("absorb_if"));
            self.plans.has_absorb_if = true;
            match self.plans.resources.get_mut(id) {
                Some(plan) => plan.absorb_if = Some(test),
                None => at.key(id).undefined(id),
            }
        }
    }

    /// Its id, its tags and their parents.
    fn names_of(&self, carrier: &CarrierId) -> Vec<Name> {
        let mut names = vec![Name::new(carrier.as_str())];
        if let Some(own) = self.mechanics.carriers.get(carrier) {
            names.extend(with_parents(&own.tags));
        }
        match carrier {
            CarrierId::Ability(id) => {
                let tags = self.catalogs.abilities.get(id).map(|it| with_parents(&it.tags));
                names.extend(tags.unwrap_or_default());
            }
            CarrierId::Condition(id) => {
                let tags = self.catalogs.conditions.get(id).map(|it| with_parents(&it.tags));
                names.extend(tags.unwrap_or_default());
            }
            _ => {}
        }
        names
    }

    fn give_names(&mut self) {
        let mut plans = std::mem::take(&mut self.plans);
        for (id, plan) in plans.abilities.iter_mut() {
            plan.names = plans.names.find(self.names_of(&id.clone().into()));
        }
        for (id, plan) in plans.conditions.iter_mut() {
            plan.names = plans.names.find(self.names_of(&id.clone().into()));
        }
        for (id, plan) in plans.resources.iter_mut() {
            plan.names = plans.names.find([id.cast()]);
        }
        // Those of levels come after these, and have no names.
        for (id, plan) in self.mechanics.carriers.keys().zip(&mut plans.carriers) {
            plan.names = plans.names.find(self.names_of(id));
        }
        self.plans = plans;
    }

    fn report_unanswered_names(&mut self, review: &Review<'_>) {
        let mut answering = std::mem::take(&mut self.row_tags);
        answering.extend(self.catalogs.conditions.names().map(|name| name.cast()));
        answering.extend(self.plans.resources.keys().map(|id| id.cast()));
        answering.extend(self.mechanics.carriers.keys().flat_map(|id| self.names_of(id)));
        for (name, fault) in std::mem::take(&mut self.asked) {
            if !answering.contains(&name) && !self.abilities_by_name.contains_key(&name) {
                review.record(fault);
            }
        }
    }
}

fn unanswered(name: &Name, at: &Review<'_>) -> Fault {
    let mut fault = at.fault(format!("nothing answers to `{name}`"));
    fault.undefined = Some((kind::AnyName::NAME, name.to_string()));
    fault
}
