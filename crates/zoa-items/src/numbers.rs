//! The formulas of items, and what they come to for one copy.

use zoa_formulas::{Formula, Template, Values, is_true};
use zoa_stats::{Change, GroupId, IdMap, StatBlock, StatId, StatModifier};

use crate::rolls::Rolls;
use crate::{AffixId, Item, ItemCatalog, NumberId, RollRange, Wearer, kind};

/// What a name in a formula is bound to.
#[derive(Debug, Clone)]
pub(crate) enum Operand {
    /// With the number that stands in for it, on an item that is older than the roll.
    Roll(NumberId, f64),
    Value(NumberId),
    Wearer(String),
}

impl Operand {
    pub(crate) fn roll(name: &NumberId, range: &RollRange) -> Self {
        Self::Roll(name.clone(), range.middle())
    }
}

#[derive(Debug)]
pub(crate) enum Num {
    Fixed(f64),
    Formula(Formula<Operand>),
}

impl Num {
    pub(crate) fn value(&self, scope: &mut Scope<'_>) -> f64 {
        match self {
            Self::Fixed(value) => *value,
            Self::Formula(formula) => formula.evaluate(scope),
        }
    }
}

/// What an item, an affix or a set bonus has formulas for.
#[derive(Debug, Default)]
pub(crate) struct Formulas {
    pub(crate) tooltip: Option<Template<Operand>>,
    pub(crate) of_stats: Vec<CompiledModifier>,
    pub(crate) of_values: Vec<CompiledModifier>,
}

#[derive(Debug)]
pub(crate) struct CompiledModifier {
    /// Or the value that it changes.
    pub(crate) stat: StatId,
    pub(crate) change: CompiledChange,
    pub(crate) order: i32,
    pub(crate) test: Option<Num>,
}

#[derive(Debug)]
pub(crate) enum CompiledChange {
    Pooled { flat: Num, percent: Num, more: Num, group: Option<GroupId> },
    Step { add: Num, multiply: Num },
    Set(Num),
}

impl CompiledModifier {
    /// `None` if its `if` is false.
    pub(crate) fn work_out(&self, scope: &mut Scope<'_>) -> Option<StatModifier> {
        if self.test.as_ref().is_some_and(|test| !is_true(test.value(scope))) {
            return None;
        }
        let change = match &self.change {
            CompiledChange::Pooled { flat, percent, more, group } => Change::Pooled {
                flat: flat.value(scope),
                percent: percent.value(scope),
                more: more.value(scope),
                group: group.clone(),
            },
            CompiledChange::Step { add, multiply } => {
                Change::Step { add: add.value(scope), multiply: multiply.value(scope) }
            }
            CompiledChange::Set(number) => Change::Override(number.value(scope)),
        };
        Some(StatModifier::new(&self.stat, change).at_order(self.order))
    }
}

/// What the formulas of one item, affix or bonus read.
pub(crate) struct Scope<'a> {
    pub(crate) rolls: &'a Rolls,
    pub(crate) values: &'a IdMap<kind::Number, f64>,
    pub(crate) wearer: &'a dyn Wearer,
}

impl Values<Operand> for Scope<'_> {
    fn value(&mut self, operand: &Operand) -> f64 {
        match operand {
            Operand::Roll(name, middle) => self.rolls.get(name).map_or(*middle, |roll| roll.value),
            Operand::Value(name) => self.values.get(name).copied().unwrap_or(0.0),
            Operand::Wearer(name) => self.wearer.number(name),
        }
    }
}

/// An item itself, or one of its affixes, with its definition.
pub(crate) struct Part<'a> {
    /// With its position on the item.
    pub(crate) affix: Option<(usize, &'a AffixId)>,
    pub(crate) rolls: &'a Rolls,
    pub(crate) ranges: &'a IdMap<kind::Number, RollRange>,
    pub(crate) formulas: &'a Formulas,
}

impl ItemCatalog {
    /// An item's `values`, as its own modifiers and those of its affixes leave them.
    pub fn values(&self, item: &Item, wearer: &impl Wearer) -> IdMap<kind::Number, f64> {
        let mut values = IdMap::new();
        let Ok((_, compiled)) = self.find_item(item.id()) else { return values };
        let parts: Vec<_> = self.parts(item).collect();
        for (name, written) in &compiled.values {
            let scope = |rolls| Scope { rolls, values: &values, wearer };
            let mut modifiers = Vec::new();
            for part in &parts {
                let own = part.formulas.of_values.iter().filter(|it| it.stat == name.as_str());
                modifiers.extend(own.filter_map(|it| it.work_out(&mut scope(part.rolls))));
            }
            let mut block = StatBlock::new();
            // The name has text, and a formula's value is finite.
            _ = block.set_base(name.as_str(), written.value(&mut scope(&item.data().rolls)));
            let value = block.evaluate(name.as_str(), &modifiers);
            values.insert(name, value);
        }
        values
    }

    /// What acts of an item, in order. That is nothing if the item itself is not defined.
    pub(crate) fn parts<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = Part<'a>> {
        self.0.items.get(item.id()).into_iter().flat_map(move |compiled| {
            let own = Part {
                affix: None,
                rolls: &item.data().rolls,
                ranges: &compiled.definition.rolls,
                formulas: &compiled.formulas,
            };
            let affixes = item.affixes().iter().enumerate().filter_map(|(position, affix)| {
                let (id, compiled) = self.0.affixes.get_key_value(affix.id())?;
                Some(Part {
                    affix: Some((position, id)),
                    rolls: &affix.rolls,
                    ranges: &compiled.definition.rolls,
                    formulas: &compiled.formulas,
                })
            });
            [own].into_iter().chain(affixes)
        })
    }
}
