//! Compiles formulas that are no part of the rules, but read actors as those of the rules do.

use std::cell::Cell;

use zoa_formulas::{Formula, FormulaFault, Name, Names, Number, Word};
use zoa_stats::fault::Review;

use super::{Catalogs, Compiler, Range, doubts};
use crate::Rules;
use crate::plans::Party;
use crate::runtime::{ActorFormula, Operand};

/// Where an [`ActorFormula`] stands, and so what it can read beside its owner and dice.
#[derive(Debug, Clone, Copy)]
pub struct FormulaPlace {
    /// What stands there, for messages.
    pub what: &'static str,
    /// Whether it can read `target.`.
    pub has_target: bool,
    /// Further names, such as `fight.time`, whose values the caller gives in this order.
    pub own_names: &'static [&'static str],
}

/// Checks [`ActorFormula`]s against rules. Making one takes as long as the rules are large.
pub struct FormulaCompiler<'a> {
    rules: &'a Rules,
    compiler: Compiler<'a>,
}

impl FormulaCompiler<'_> {
    /// Lends one to `work`.
    pub fn with<T>(rules: &Rules, work: impl FnOnce(&FormulaCompiler<'_>) -> T) -> T {
        let catalogs = Catalogs::of(rules);
        work(&FormulaCompiler { rules, compiler: Compiler::new(rules.mechanics(), &catalogs) })
    }

    /// The rules that it checks against.
    pub fn rules(&self) -> &Rules {
        self.rules
    }

    /// Records the faults of a formula, and gives it if none is an error.
    pub fn compile(
        &self,
        number: &Number,
        place: FormulaPlace,
        at: &Review<'_>,
    ) -> Option<ActorFormula> {
        let has_no_rank = || {
            at.error(format!("{} has no rank, and so takes no list", place.what));
            None
        };
        let text = match number {
            Number::Formula(text) => text.clone(),
            Number::Plain(by_rank) => {
                let [value] = by_rank.values() else { return has_no_rank() };
                at.finite(*value);
                value.is_finite().then(|| value.to_string())?
            }
        };
        let mut binder = Binder { compiler: &self.compiler, place, has_dice: Cell::new(false) };
        let formula = match Formula::compile(&text, &mut binder) {
            Ok(formula) => formula,
            Err(faults) => {
                faults.record(at);
                return None;
            }
        };
        if formula.ranks() > 1 {
            return has_no_rank();
        }
        doubts::review_formula(&formula, Operand::fact, Range::Any, at);
        doubts::review_dash(formula.text(), doubts::WITH_DICE, at);
        Some(ActorFormula::new(formula, binder.has_dice.get(), self.rules))
    }
}

impl std::fmt::Debug for FormulaCompiler<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FormulaCompiler").finish_non_exhaustive()
    }
}

struct Binder<'c, 'a> {
    compiler: &'c Compiler<'a>,
    place: FormulaPlace,
    has_dice: Cell<bool>,
}

impl Names for Binder<'_, '_> {
    type Bound = Operand;

    fn bind(&mut self, name: &Name<'_>) -> Result<Operand, FormulaFault> {
        let party = match &name.prefix {
            None => Party::Owner,
            Some(prefix) if prefix.is("target") && self.place.has_target => Party::Target,
            Some(prefix) => return self.own_name(prefix, name),
        };
        let fact = self.compiler.fact(name).map_err(|fault| {
            let ends_so = |own: &&&str| own.split_once('.').is_some_and(|(_, it)| name.word.is(it));
            match self.place.own_names.iter().find(ends_so).filter(|_| name.arguments.is_none()) {
                Some(own) => FormulaFault::new(
                    name.span.clone(),
                    format!("there is no `{name}`: write `{own}`"),
                ),
                None => fault,
            }
        });
        Ok(Operand::Of(party, fact?))
    }

    fn check_dice(&self) -> Result<(), String> {
        self.has_dice.set(true);
        Ok(())
    }
}

impl Binder<'_, '_> {
    fn own_name(&self, prefix: &Word<'_>, name: &Name<'_>) -> Result<Operand, FormulaFault> {
        let FormulaPlace { what, has_target, own_names } = self.place;
        let is_named = |own: &&str| {
            own.split_once('.')
                .is_some_and(|(first, second)| prefix.is(first) && name.word.is(second))
        };
        if let Some(position) = own_names.iter().position(is_named)
            && name.arguments.is_none()
        {
            return Ok(Operand::Own(position));
        }
        let target = has_target.then_some("target.");
        let readable = target.into_iter().chain(own_names.iter().copied());
        let readable: String = readable.map(|known| format!("`{known}`, ")).collect();
        let message = format!(
            "`{name}` cannot be read here: {what} reads {readable}the actor's own numbers, and dice"
        );
        Err(FormulaFault::new(name.span.clone(), message))
    }
}
