//! Compiles the formulas of items, affixes and set bonuses.

use zoa_formulas::{Formula, FormulaFault, Modifier, Name, Names, Number, Template};
use zoa_stats::fault::{Review, chain_depths};
use zoa_stats::{Fault, IdMap};

use crate::numbers::{CompiledChange, CompiledModifier, Formulas, Num, Operand};
use crate::{AffixDefinition, ItemCatalogBuilder, ItemDefinition, ItemModifier, NumberId, kind};

/// Whose numbers `this.` reads.
#[derive(Clone, Copy)]
pub(super) enum This<'a> {
    Item(&'a ItemDefinition),
    /// Its own rolls, and then the values of whichever item it is on.
    Affix(&'a AffixDefinition),
    Bonus,
}

pub(super) struct Compiler {
    /// Whether a crate above works out modifiers again when what they read of the wearer changes.
    has_host: bool,
    /// Each value of any item, with the values that go into it anywhere. An affix may be on any item.
    inputs: IdMap<kind::Number, Vec<(NumberId, Fault)>>,
}

/// Where a formula stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    this: This<'a>,
    /// Whether it is worked out only when asked for, and so can always read the wearer.
    is_on_demand: bool,
    /// The value that it goes into.
    value: Option<&'a NumberId>,
}

impl Compiler {
    pub(super) fn alone(builder: &ItemCatalogBuilder) -> Self {
        let values = builder.items.iter().flat_map(|(_, item)| item.values.keys());
        Self { has_host: false, inputs: values.map(|name| (name, Vec::new())).collect() }
    }

    pub(super) fn for_host(builder: &ItemCatalogBuilder) -> Self {
        Self { has_host: true, ..Self::alone(builder) }
    }

    pub(super) fn requirement(&mut self, test: &Number, this: This<'_>, at: &Review<'_>) -> Num {
        self.number(test, Place { this, is_on_demand: true, value: None }, at)
    }

    pub(super) fn values(
        &mut self,
        item: &ItemDefinition,
        at: &Review<'_>,
    ) -> Vec<(NumberId, Num)> {
        let compile = |(name, number): (&NumberId, &Number)| {
            let place = Place { this: This::Item(item), is_on_demand: false, value: Some(name) };
            (name.clone(), self.number(number, place, &at.key("values").key(name)))
        };
        item.values.iter().map(compile).collect()
    }

    pub(super) fn formulas(
        &mut self,
        tooltip: &Option<String>,
        modifiers: &[ItemModifier],
        this: This<'_>,
        at: &Review<'_>,
    ) -> Formulas {
        let mut formulas = Formulas::default();
        if let Some(text) = tooltip {
            let at = at.key("tooltip");
            let place = Place { this, is_on_demand: true, value: None };
            let compiled = Template::compile(text, &mut Binder { compiler: self, place, at: &at });
            formulas.tooltip = compiled.map_err(|faults| faults.record(&at)).ok();
        }
        let place = Place { this, is_on_demand: false, value: None };
        at.each("modifiers", modifiers, |at, modifier| match modifier {
            ItemModifier::Stat(modifier) => {
                at.key("stat").id(&modifier.stat);
                formulas.of_stats.push(self.modifier(modifier, place, at));
            }
            ItemModifier::Value(modifier) => {
                let value = modifier.stat.cast();
                let place = Place { value: Some(&value), ..place };
                formulas.of_values.push(self.modifier(modifier, place, at));
            }
        });
        formulas
    }

    fn modifier(
        &mut self,
        modifier: &Modifier,
        place: Place<'_>,
        at: &Review<'_>,
    ) -> CompiledModifier {
        modifier.review_kind(at);
        let test = modifier.test.as_ref().map(|test| self.number(test, place, &at.key("if")));
        let mut part = |key, number: &Option<Number>, neutral| match number {
            Some(number) => self.number(number, place, &at.key(key)),
            None => Num::Fixed(neutral),
        };
        let change = if modifier.set.is_some() {
            CompiledChange::Set(part("set", &modifier.set, 0.0))
        } else if modifier.add.is_some() || modifier.multiply.is_some() {
            CompiledChange::Step {
                add: part("add", &modifier.add, 0.0),
                multiply: part("multiply", &modifier.multiply, 1.0),
            }
        } else {
            CompiledChange::Pooled {
                flat: part("flat", &modifier.flat, 0.0),
                percent: part("percent", &modifier.percent, 0.0),
                more: part("more", &modifier.more, 0.0),
                group: modifier.group.clone(),
            }
        };
        CompiledModifier { stat: modifier.stat.clone(), change, order: modifier.order, test }
    }

    fn number(&mut self, number: &Number, place: Place<'_>, at: &Review<'_>) -> Num {
        match number {
            Number::Plain(by_rank) => {
                at.finite(by_rank.at(1));
                Num::Fixed(by_rank.at(1))
            }
            Number::Formula(text) => {
                match Formula::compile(text, &mut Binder { compiler: self, place, at }) {
                    Ok(formula) => Num::Formula(formula),
                    Err(faults) => {
                        faults.record(at);
                        Num::Fixed(0.0)
                    }
                }
            }
        }
    }

    /// For each value, a number above those of all the values that go into it.
    pub(super) fn depths_of_values(&self, at: &Review<'_>) -> IdMap<kind::Number, usize> {
        let positions = |inputs: &Vec<(NumberId, Fault)>| {
            inputs.iter().filter_map(|(input, _)| self.inputs.position(input)).collect()
        };
        let links: Vec<_> = self.inputs.values().map(positions).collect();
        let name = |value: usize| self.inputs.at(value).0.as_str();
        let depths = chain_depths(&links, usize::MAX, name, |value, message| {
            if let Some((_, place)) = self.inputs.at(value).1.first() {
                let mut fault = place.clone();
                fault.message = format!("the value `{}` {message}", name(value));
                at.record(fault);
            }
        });
        self.inputs.keys().zip(depths).collect()
    }
}

struct Binder<'a, 'r> {
    compiler: &'a mut Compiler,
    place: Place<'a>,
    at: &'a Review<'r>,
}

impl Names for Binder<'_, '_> {
    type Bound = Operand;

    fn bind(&mut self, name: &Name<'_>) -> Result<Operand, FormulaFault> {
        let refuse = |reason: &str| {
            Err(FormulaFault::new(
                name.span.clone(),
                format!("`{name}` cannot be read here: {reason}"),
            ))
        };
        match &name.prefix {
            Some(prefix) if prefix.is("this") && name.arguments.is_none() => self.of_this(name),
            Some(_) => refuse("an item reads `this.NAME`, and its wearer with no prefix"),
            None if self.place.is_on_demand || self.compiler.has_host => {
                Ok(Operand::Wearer(name.to_string()))
            }
            None => refuse(
                "only `zoa-world` keeps a number current as its wearer changes, so write `this.` \
                 before a roll or a value",
            ),
        }
    }
}

impl Binder<'_, '_> {
    fn of_this(&mut self, name: &Name<'_>) -> Result<Operand, FormulaFault> {
        let inputs = &mut self.compiler.inputs;
        let (rolls, values): (_, Vec<&NumberId>) = match self.place.this {
            This::Item(item) => (Some(&item.rolls), item.values.keys().collect()),
            This::Affix(affix) => (Some(&affix.rolls), inputs.keys().collect()),
            This::Bonus => (None, Vec::new()),
        };
        let word = name.word.text;
        if let Some((roll, range)) = rolls.and_then(|rolls| rolls.get_key_value(word)) {
            return Ok(Operand::roll(roll, range));
        }
        let Some(value) = values.iter().find(|value| **value == word).map(|it| (*it).clone())
        else {
            let known = rolls.into_iter().flat_map(IdMap::keys).chain(values);
            return Err(FormulaFault::unknown(
                "roll or value",
                &name.word,
                known.map(NumberId::as_str),
            ));
        };
        if let Some(inputs) = self.place.value.and_then(|changed| inputs.get_mut(changed)) {
            inputs.push((value.clone(), self.at.fault(String::new())));
        }
        Ok(Operand::Value(value))
    }
}
