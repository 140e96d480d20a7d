//! Compiled numbers, and all that their names can mean.

use zoa_abilities::AbilityId;
use zoa_conditions::ConditionName;
use zoa_formulas::{Formula, Values, is_true};
use zoa_items::NumberId;
use zoa_progression::{NodeId, TrackId};
use zoa_stats::amount::floor;
use zoa_stats::{Ranked, ResourceId, StatId};
use zoa_units::AttributeId;

use super::NameSet;

#[derive(Debug, Clone)]
pub(crate) enum Num {
    Fixed(f64),
    ByRank(Ranked<f64>),
    Formula(Box<Formula<Var>>),
}

impl Num {
    #[inline]
    pub(crate) fn value(&self, values: &mut impl Values<Var>) -> f64 {
        match self {
            Self::Fixed(value) => *value,
            Self::ByRank(by_rank) => by_rank.at(values.rank()),
            Self::Formula(formula) => formula.evaluate(values),
        }
    }

    #[inline]
    pub(crate) fn holds(&self, values: &mut impl Values<Var>) -> bool {
        is_true(self.value(values))
    }

    /// Rounded down, from 0 to `most`.
    pub(crate) fn count(&self, most: u32, values: &mut impl Values<Var>) -> u32 {
        (floor(self.value(values)) as u32).min(most)
    }

    pub(crate) fn is_formula(&self) -> bool {
        matches!(self, Self::Formula(_))
    }

    /// Whether any of its names has such a meaning.
    pub(crate) fn reads(&self, is_wanted: impl Fn(&Reading) -> bool) -> bool {
        let Self::Formula(formula) = self else { return false };
        formula.names().any(|(name, _)| is_wanted(&name.reading))
    }

    pub(crate) fn reads_target(&self) -> bool {
        self.reads(|reading| matches!(reading, Reading::Of(Party::Target, _)))
    }

    /// A formula as it was written, and then with the values put in.
    pub(crate) fn explained(&self, values: &mut impl Values<Var>) -> Option<String> {
        let Self::Formula(formula) = self else { return None };
        let text = on_one_line(formula.text());
        if formula.names().len() == 0 {
            return Some(text);
        }
        Some(format!("{text} → {}", on_one_line(&formula.with_values(values))))
    }
}

/// A long formula is written over several lines, and quoted within one.
pub(crate) fn on_one_line(formula: &str) -> String {
    formula.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Var {
    /// What it reads of an actor, if it reads anything.
    pub(crate) fn fact(&self) -> Option<&Fact> {
        if let Reading::Of(_, fact) = &self.reading { Some(fact) } else { None }
    }

    /// For one that a key such as `scale_by` names.
    pub(crate) fn stat_name(&self) -> &str {
        match self.fact() {
            Some(Fact::Stat(stat)) => stat.as_str(),
            _ => "",
        }
    }
}

/// A bound name.
#[derive(Debug, Clone)]
pub(crate) struct Var {
    pub(crate) reading: Reading,
    /// In a row that becomes a hit: its position among what the hit keeps, unless it is read as
    /// that lands.
    pub(crate) kept: Option<usize>,
}

#[derive(Debug, Clone)]
pub(crate) enum Reading {
    Of(Party, Fact),
    This(ThisField),
    /// One of an ability's `values`, as adjusted.
    Value(ValueRef),
    /// One of the rolls of an item or an affix.
    Roll(NumberId),
    /// One of the `values` of an item, as its affixes leave it.
    ItemValue(NumberId),
    /// A position among the `let`s of its list.
    Let(usize),
    Event(EventField),
    EventIs(NameSet),
    /// In a hit that was stored: only what it kept is known.
    KeptOnly,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    Owner,
    Target,
    Source,
}

/// Something about an actor.
#[derive(Debug, Clone)]
pub(crate) enum Fact {
    Stat(StatId),
    Pool(ResourceId),
    Attribute(AttributeId),
    Base(StatId),
    /// With no name, all of them.
    Conditions {
        measure: Measure,
        name: Option<ConditionName>,
        only_mine: bool,
    },
    Cooldown(AbilityId),
    Charges(AbilityId),
    /// With no list, any ability.
    Busy(Option<Vec<AbilityId>>),
    AbilityRank(AbilityId),
    NodeRank(NodeId),
    Level(TrackId),
    IsAlly,
    Count(Group),
}

impl Fact {
    /// Whether it can change in an instant that raises no event.
    pub(crate) fn changes_unannounced(&self, plans: Option<&super::Plans>) -> bool {
        match self {
            Self::Pool(_) | Self::Cooldown(_) => true,
            Self::Conditions { measure, .. } => *measure == Measure::Left,
            // These follow formulas, which may follow a pool.
            Self::Stat(_) | Self::Charges(_) => plans.is_some_and(|it| !it.watched.is_empty()),
            _ => false,
        }
    }

    /// Whether it changes by time alone, or with other actors, so that no stat can follow it.
    pub(crate) fn is_restless(&self) -> bool {
        matches!(
            self,
            Self::Conditions { measure: Measure::Left | Measure::Shield, .. }
                | Self::Cooldown(_)
                | Self::Charges(_)
                | Self::Busy(_)
                | Self::Count(_)
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Has,
    Stacks,
    Left,
    Magnitude,
    Shield,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    Enemies,
    Allies,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThisField {
    Rank,
    Power,
    Stacks,
    Magnitude,
    Left,
}

/// The position of an ability among the plans', and of a value among its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ValueRef {
    pub(crate) ability: usize,
    pub(crate) value: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EventField {
    /// The main number of any event: its `amount`, `power`, `stacks` or `value`.
    Amount,
    Raw,
    Absorbed,
    Dealt,
    Excess,
    Crit,
    Tick,
    Triggered,
    Expired,
}
