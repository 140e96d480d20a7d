//! A formula that a crate above works out on actors, such as the `if` of a plan.

use std::sync::LazyLock;

use zoa_formulas::{Formula, Values};
use zoa_stats::ActorId;

use super::scope::{Scope, This};
use crate::plans::{Fact, Party, Plans, on_one_line};
use crate::{Actor, ActorLookup, ActorRng, Rules};

static NO_MECHANICS: LazyLock<Plans> = LazyLock::new(Plans::default);

/// Made by a [`FormulaCompiler`](crate::FormulaCompiler). It holds ids, and so outlives a reload.
#[derive(Debug, Clone)]
pub struct ActorFormula {
    formula: Formula<Operand>,
    changes_unannounced: bool,
    tells_targets_apart: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Operand {
    Of(Party, Fact),
    /// A position among the caller's own names.
    Own(usize),
}

impl Operand {
    pub(crate) fn fact(&self) -> Option<&Fact> {
        if let Self::Of(_, fact) = self { Some(fact) } else { None }
    }
}

/// All that an [`ActorFormula`] reads.
#[derive(Clone, Copy)]
pub struct Asking<'a> {
    /// Whom a name with no prefix reads.
    pub owner: &'a Actor,
    /// Whom `target.` reads.
    pub target: Option<ActorId>,
    /// The others, for `target.` and `count`.
    pub others: &'a dyn ActorLookup,
    /// The values of the place's own names.
    pub own: &'a [f64],
    /// The same seed rolls the same dice. No actor's generator is touched.
    pub seed: u64,
}

impl std::fmt::Debug for Asking<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Asking").field("owner", &self.owner.id()).finish_non_exhaustive()
    }
}

impl ActorFormula {
    pub(crate) fn new(formula: Formula<Operand>, has_dice: bool, rules: &Rules) -> Self {
        let changes = |operand: &Operand| match operand {
            Operand::Of(_, fact) => fact.changes_unannounced(rules.plans()),
            Operand::Own(_) => true,
        };
        let changes_unannounced = has_dice || formula.names().any(|(operand, _)| changes(operand));
        let reads_target =
            formula.names().any(|(it, _)| matches!(it, Operand::Of(Party::Target, _)));
        Self { formula, changes_unannounced, tells_targets_apart: has_dice || reads_target }
    }

    /// Works it out.
    pub fn evaluate(&self, asking: Asking<'_>) -> f64 {
        let plans = asking.owner.rules.plans().unwrap_or_else(|| &NO_MECHANICS);
        let sight = asking.owner.sight(asking.others, plans);
        let scope = Scope { target: asking.target, ..Scope::new(&sight, This::at_rank(1)) };
        self.formula.evaluate(&mut Operands { scope, asking, rng: None })
    }

    /// Whether its value can differ from one target to another.
    pub fn tells_targets_apart(&self) -> bool {
        self.tells_targets_apart
    }

    /// Whether its value can change between two events, as that of a regenerating pool does.
    pub fn changes_unannounced(&self) -> bool {
        self.changes_unannounced
    }

    /// Its text, on one line.
    pub fn text(&self) -> String {
        on_one_line(self.formula.text())
    }
}

struct Operands<'a> {
    scope: Scope<'a>,
    asking: Asking<'a>,
    /// Made at the first die, since most formulas have none.
    rng: Option<ActorRng>,
}

impl Values<Operand> for Operands<'_> {
    fn value(&mut self, operand: &Operand) -> f64 {
        match operand {
            Operand::Of(party, fact) => self.scope.fact(*party, fact),
            Operand::Own(position) => self.asking.own.get(*position).copied().unwrap_or(0.0),
        }
    }

    fn random(&mut self) -> f64 {
        let Asking { seed, owner, .. } = self.asking;
        self.rng.get_or_insert_with(|| ActorRng::new(seed, owner.id().0)).fraction()
    }
}
