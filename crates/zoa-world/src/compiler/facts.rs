//! Binds what a formula reads of an actor: a stat, a pool, an attribute or a function.

use zoa_abilities::AbilityId;
use zoa_abilities::kind::Ability;
use zoa_formulas::{FormulaFault, Name, Word};
use zoa_progression::kind::Track;
use zoa_stats::kind::Stat;
use zoa_units::DataType;

use super::Compiler;
use super::vocabulary::ACTOR_FUNCTIONS;
use crate::kind;
use crate::plans::{Fact, Group, Measure};

impl Compiler<'_> {
    pub(super) fn fact(&self, name: &Name<'_>) -> Result<Fact, FormulaFault> {
        let function = ACTOR_FUNCTIONS.iter().find(|function| name.word.is(function.name));
        let function = function.map(|function| (function.name, function.forms));
        let Some(arguments) = &name.arguments else { return self.quantity(name, function) };
        let Some((function, form)) = function else {
            return Err(name.unknown_function(ACTOR_FUNCTIONS.map(|function| function.name)));
        };
        let measure = match function {
            "has" => Some(Measure::Has),
            "stacks" => Some(Measure::Stacks),
            "left" => Some(Measure::Left),
            "magnitude" => Some(Measure::Magnitude),
            "shield" => Some(Measure::Shield),
            _ => None,
        };
        let catalogs = self.catalogs;
        match (function, measure, arguments.as_slice()) {
            (_, Some(measure @ Measure::Shield), []) => {
                Ok(Fact::Conditions { measure, name: None, only_mine: false })
            }
            (_, Some(measure), [name]) => self.conditions_fact(measure, name, false),
            (_, Some(measure), [name, mine]) if mine.is("mine") => {
                self.conditions_fact(measure, name, true)
            }
            ("base", _, [stat]) => match catalogs.stats.stat(stat.text) {
                Some(_) => Ok(Fact::Base(stat.text.into())),
                None => Err(FormulaFault::undefined::<Stat>(stat)),
            },
            ("cooldown", _, [ability]) => self.ability_id(ability).map(Fact::Cooldown),
            ("charges", _, [ability]) => self.ability_id(ability).map(Fact::Charges),
            ("busy", _, []) => Ok(Fact::Busy(None)),
            ("busy", _, [name]) => match self.abilities_by_name.get(&name.text.into()) {
                Some(abilities) => Ok(Fact::Busy(Some(abilities.clone()))),
                None => Err(FormulaFault::undefined::<kind::AbilityOrTag>(name)),
            },
            ("rank", _, [id]) => match self.ability_id(id) {
                Ok(ability) => Ok(Fact::AbilityRank(ability)),
                Err(_) if catalogs.progression.node(id.text).is_some() => {
                    Ok(Fact::NodeRank(id.text.into()))
                }
                Err(_) => Err(FormulaFault::undefined::<kind::AbilityOrNode>(id)),
            },
            ("level", _, [track]) => match catalogs.progression.track(track.text) {
                Some(_) => Ok(Fact::Level(track.text.into())),
                None => Err(FormulaFault::undefined::<Track>(track)),
            },
            ("is_ally", _, []) => Ok(Fact::IsAlly),
            ("count", _, [group]) if group.is("enemies") => Ok(Fact::Count(Group::Enemies)),
            ("count", _, [group]) if group.is("allies") => Ok(Fact::Count(Group::Allies)),
            _ => {
                let message = format!("`{function}` does not take these arguments: write {form}");
                Err(FormulaFault::new(name.span.clone(), message))
            }
        }
    }

    /// A name with no brackets. `function` is the one that has the same name, if any does.
    fn quantity(
        &self,
        name: &Name<'_>,
        function: Option<(&str, &str)>,
    ) -> Result<Fact, FormulaFault> {
        let id = name.word.text;
        let fault = |message| Err(FormulaFault::new(name.word.span.clone(), message));
        let is_stat = self.catalogs.stats.stat(id).is_some();
        let is_resource = self.catalogs.stats.resource(id).is_some();
        match (is_stat, is_resource) {
            (true, true) => {
                return fault(format!("`{id}` is both a stat and a resource: rename one"));
            }
            (true, false) => return Ok(Fact::Stat(id.into())),
            (false, true) => return Ok(Fact::Pool(id.into())),
            (false, false) => {}
        }
        if let Some(attribute) = self.catalogs.units.attributes().get(id) {
            if attribute.data_type == DataType::Text {
                return fault(format!(
                    "the attribute `{id}` is text, and a formula needs a number"
                ));
            }
            return Ok(Fact::Attribute(id.into()));
        }

        let is_own = self.context.lets.iter().any(|(own, _)| *own == id)
            || self.worn_number(id).is_some()
            || self
                .context
                .ability
                .is_some_and(|it| self.catalogs.abilities.at(it).1.values.contains(id));
        let is_of_event =
            self.context.place.event.into_iter().flatten().any(|it| name.word.is(it.0));
        if is_own {
            fault(format!("`{id}` needs its prefix: write `this.{id}`"))
        } else if is_of_event {
            fault(format!("`{id}` needs its prefix: write `event.{id}`"))
        } else if let Some((function, form)) = function {
            let of_this = super::binder::THIS_FIELDS.iter().any(|(field, _)| *field == function);
            let or_this =
                if of_this { format!(", or for its own `this.{function}`") } else { String::new() };
            fault(format!("`{id}` is a function: write {form}{or_this}"))
        } else if self.catalogs.conditions.has_name(id) {
            fault(format!("`{id}` is a condition: write `has({id})` or `stacks({id})`"))
        } else {
            Err(FormulaFault::undefined::<kind::Quantity>(&name.word))
        }
    }

    fn conditions_fact(
        &self,
        measure: Measure,
        name: &Word<'_>,
        only_mine: bool,
    ) -> Result<Fact, FormulaFault> {
        if !self.catalogs.conditions.has_name(name.text) {
            return Err(FormulaFault::undefined::<zoa_conditions::kind::Name>(name));
        }
        Ok(Fact::Conditions { measure, name: Some(name.text.into()), only_mine })
    }

    fn ability_id(&self, word: &Word<'_>) -> Result<AbilityId, FormulaFault> {
        match self.catalogs.abilities.get_key_value(word.text) {
            Some((id, _)) => Ok(id.clone()),
            None => Err(FormulaFault::undefined::<Ability>(word)),
        }
    }
}
