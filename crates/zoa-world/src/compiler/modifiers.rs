//! Compiles modifiers, and the formulas of stats.

use std::ops::Range as Positions;

use zoa_formulas::Number;
use zoa_stats::StatId;
use zoa_stats::fault::Review;

use super::binder::Context;
use super::circles::Dependent;
use super::{Compiler, Range, places};
use crate::mechanics::Modifier;
use crate::plans::{Lending, Lent, Num, Piece, PieceChange};

impl Compiler<'_> {
    pub(super) fn stat_formulas(&mut self, review: &Review<'_>) {
        let at = review.key("stats");
        for (stat, formula) in &self.mechanics.stat_formulas {
            let at = at.key(stat);
            at.known(stat, self.catalogs.stats.stat(stat).is_some());
            self.context = Context::at(places::STAT);
            let position = self.plans.lendings.len();
            let number = self.following(Dependent::Lending(position), |compiler| {
                compiler.number(formula, Range::Any, &at.key("formula"))
            });
            self.add_lending(stat, Lent::Base(number));
            self.plans.stat_formulas.push(position);
        }
    }

    /// One lending for each stat that they change.
    pub(super) fn modifiers(
        &mut self,
        modifiers: &[Modifier],
        at: &Review<'_>,
    ) -> Positions<usize> {
        let start = self.plans.lendings.len();
        at.each("modifiers", modifiers, |at, modifier| self.add_modifier(modifier, start, at));
        start..self.plans.lendings.len()
    }

    /// `start` is the position of its carrier's first lending.
    pub(super) fn add_modifier(&mut self, modifier: &Modifier, start: usize, at: &Review<'_>) {
        self.context.place = places::MODIFIER;
        let stat = &modifier.stat;
        let is_stat = self.catalogs.stats.stat(stat).is_some();
        if !is_stat && self.context.worn.is_some() && self.item_values.contains(stat.as_str()) {
            let remedy = format!("to change it, write `value = \"{stat}\"`");
            at.key("stat").error(format!("`{stat}` is a value of an item, and no stat: {remedy}"));
        } else {
            at.key("stat").known(stat, is_stat);
        }
        let own = self.plans.lendings[start..].iter().position(|it| it.stat == *stat);
        let position = own.map_or(self.plans.lendings.len(), |own| start + own);
        if own.is_none() {
            self.add_lending(stat, Lent::Modifiers(Vec::new()));
        }
        let more = self.following(Dependent::Lending(position), |it| it.pieces(modifier, at));
        if let Lent::Modifiers(pieces) = &mut self.plans.lendings[position].lent {
            pieces.extend(more);
        }
    }

    fn add_lending(&mut self, stat: &StatId, lent: Lent) {
        self.plans.lendings.push(Lending {
            stat: stat.clone(),
            lent,
            depth: 0,
            pools: 0,
            is_settled: false,
        });
    }

    pub(super) fn pieces(&mut self, modifier: &Modifier, at: &Review<'_>) -> Vec<Piece> {
        modifier.review_kind(at);
        let test = self.optional("if", &modifier.test, Range::Any, at);
        let mut number = |key, number: &Option<Number>, range| {
            // The catalog has said so of what is worn, in its own words.
            if self.context.worn.is_none() {
                self.refuse_list(number, &at.key(key));
            }
            self.optional(key, number, range, at)
        };
        let pooled = [
            number("flat", &modifier.flat, Range::Any),
            number("percent", &modifier.percent, Range::Share),
            number("more", &modifier.more, Range::Share),
        ];
        let step = [
            number("add", &modifier.add, Range::Any),
            number("multiply", &modifier.multiply, Range::Any),
        ];
        let set = number("set", &modifier.set, Range::Any);

        let mut changes = Vec::new();
        // A step adds before it multiplies, whichever of the two is the formula.
        let formulas_first = step[0].as_ref().is_some_and(Num::is_formula);
        for are_formulas in [formulas_first, !formulas_first] {
            let half =
                |number: &Option<Num>| number.clone().filter(|it| it.is_formula() == are_formulas);
            changes.push(PieceChange::Pooled(pooled.each_ref().map(half), modifier.group.clone()));
            changes.push(PieceChange::Step(step.each_ref().map(half)));
        }
        changes.extend(set.map(PieceChange::Set));

        let piece = |change: PieceChange| {
            let counts_once = change.numbers().next()?.is_formula();
            Some(Piece { test: test.clone(), order: modifier.order, change, counts_once })
        };
        changes.into_iter().filter_map(piece).collect()
    }
}
