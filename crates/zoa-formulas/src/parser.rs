//! From tokens to a tree, with one function for each level of binding, loosest first.

mod names;
mod slips;

use std::ops::Range;

use crate::arithmetic::Operator;
use crate::functions::Function;
use crate::tokens::{Kind, Token, token_at};
use crate::tree::Tree;
use crate::{FormulaFault, FormulaFaults, MAX_DEPTH, Names};

pub(crate) struct Parsed<Bound> {
    pub(crate) tree: Tree,
    pub(crate) names: Vec<(Bound, Range<usize>)>,
    pub(crate) ranks: u32,
}

pub(crate) struct Parser<'a, N: Names> {
    text: &'a str,
    names: &'a mut N,
    /// The token that comes next, and the one before it.
    next: Token<'a>,
    last: Token<'a>,
    depth: usize,
    bound: Vec<(N::Bound, Range<usize>)>,
    ranks: u32,
    /// Those that parsing goes on after. A syntax error is returned instead.
    faults: Vec<FormulaFault>,
}

type Parsing<T = Tree> = Result<T, FormulaFault>;

impl<'a, N: Names> Parser<'a, N> {
    pub(crate) fn parse(
        text: &'a str,
        names: &'a mut N,
    ) -> Result<Parsed<N::Bound>, FormulaFaults> {
        let start = Token { kind: Kind::End, span: 0..0 };
        let mut parser = Self {
            text,
            names,
            next: start.clone(),
            last: start,
            depth: 0,
            bound: Vec::new(),
            ranks: 1,
            faults: Vec::new(),
        };
        let outcome = parser.whole();
        let Self { bound, ranks, mut faults, .. } = parser;
        match outcome {
            Ok(tree) if faults.is_empty() => return Ok(Parsed { tree, names: bound, ranks }),
            Ok(_) => {}
            Err(syntax) => {
                // In `Attack Speed`, the fault is not that `Attack` is unknown.
                faults.retain(|fault| fault.span.end <= syntax.span.start);
                faults.push(syntax);
            }
        }
        faults.sort_by_key(|fault| fault.span.start);
        Err(FormulaFaults(faults))
    }

    fn whole(&mut self) -> Parsing {
        self.advance()?;
        let tree = self.any()?;
        if self.next.kind != Kind::End {
            return Err(self.unexpected_after_value());
        }
        Ok(tree)
    }

    fn any(&mut self) -> Parsing {
        self.joined("or", Self::all, Tree::Any)
    }

    fn all(&mut self) -> Parsing {
        self.joined("and", Self::negation, Tree::All)
    }

    fn joined(
        &mut self,
        keyword: &str,
        operand: fn(&mut Self) -> Parsing,
        join: fn(Box<[Tree]>) -> Tree,
    ) -> Parsing {
        let first = operand(self)?;
        if !self.is_at(keyword) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.is_at(keyword) {
            self.advance()?;
            operands.push(operand(self)?);
        }
        Ok(join(operands.into()).folded())
    }

    fn negation(&mut self) -> Parsing {
        if !self.is_at("not") {
            return self.comparison();
        }
        self.advance()?;
        Ok(Tree::Not(Box::new(self.nested(Self::negation)?)).folded())
    }

    fn comparison(&mut self) -> Parsing {
        let left = self.sum()?;
        let Kind::Comparison(comparison) = self.next.kind else { return Ok(left) };
        self.advance()?;
        let right = self.sum()?;
        if let Kind::Comparison(_) = self.next.kind {
            let message = "comparisons do not chain: for `a < b < c`, write `a < b and b < c`";
            return Err(FormulaFault::new(self.next.span.clone(), message));
        }
        Ok(Tree::Compare(comparison, Box::new([left, right])).folded())
    }

    fn sum(&mut self) -> Parsing {
        self.chain([Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Parsing {
        self.chain([Operator::Multiply, Operator::Divide], Self::signed)
    }

    fn chain(&mut self, operators: [Operator; 2], operand: fn(&mut Self) -> Parsing) -> Parsing {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Kind::Operator(operator) = self.next.kind
            && operators.contains(&operator)
        {
            self.advance()?;
            rest.push((operator, operand(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Tree::Chain(Box::new(first), rest.into()).folded())
    }

    fn signed(&mut self) -> Parsing {
        if self.take(Kind::Operator(Operator::Subtract))? {
            return Ok(Tree::Negative(Box::new(self.nested(Self::signed)?)).folded());
        }
        // A bonus is often written `+5`.
        self.take(Kind::Operator(Operator::Add))?;
        let base = self.value()?;
        if !self.take(Kind::Caret)? {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(Tree::Power(Box::new([base, exponent])).folded())
    }

    fn value(&mut self) -> Parsing {
        let tree = match self.next.kind {
            Kind::Number(number) => Tree::Number(number),
            Kind::Dice { count, sides } => {
                self.check_dice(self.next.span.clone());
                Tree::Dice { count, sides }
            }
            _ if self.is_at("true") => Tree::Number(1.0),
            _ if self.is_at("false") => Tree::Number(0.0),
            _ if self.is_at_keyword() => return Err(self.missing_value()),
            Kind::Word(_) | Kind::Quoted(_) => return self.name_or_call(),
            Kind::Open => return self.bracketed(),
            Kind::OpenList => return self.by_rank(),
            _ => return Err(self.missing_value()),
        };
        self.advance()?;
        Ok(tree)
    }

    fn bracketed(&mut self) -> Parsing {
        let open = self.advance()?;
        let inner = self.nested(Self::any)?;
        self.close(&open, Kind::Close)?;
        Ok(inner)
    }

    fn by_rank(&mut self) -> Parsing {
        let start = self.next.span.start;
        let list = self.list(Kind::CloseList)?;
        if list.is_empty() {
            let message = "this list is empty: give a value for each rank";
            return Err(FormulaFault::new(start..self.last.span.end, message));
        }
        self.ranks = self.ranks.max(list.len() as u32);
        Ok(Tree::ByRank(list.into()))
    }

    /// A function of the language, whose name starts at `start` and has been read.
    fn call(&mut self, function: Function, start: usize) -> Parsing {
        let arguments = self.list(Kind::Close)?;
        let span = start..self.last.span.end;
        if function == Function::Random {
            self.check_dice(span.clone());
        }
        if !function.arity().contains(&arguments.len()) {
            self.faults.push(self.wrong_arity(function, arguments.len(), span));
            return Ok(Tree::Number(0.0));
        }
        Ok(Tree::Call(function, arguments.into()).folded())
    }

    /// Formulas between commas, from an opening bracket to its closing one.
    fn list(&mut self, closing: Kind<'_>) -> Parsing<Vec<Tree>> {
        let open = self.advance()?;
        let mut items = Vec::new();
        while self.next.kind != closing {
            items.push(self.nested(Self::any)?);
            if !self.take(Kind::Comma)? {
                break;
            }
        }
        self.close(&open, closing)?;
        Ok(items)
    }

    fn close(&mut self, open: &Token<'_>, closing: Kind<'_>) -> Parsing<()> {
        match self.next.kind {
            kind if kind == closing => self.advance().map(drop),
            Kind::End | Kind::Close | Kind::CloseList => Err(self.never_closed(open)),
            _ => Err(self.unexpected_after_value()),
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsing) -> Parsing {
        if self.depth == MAX_DEPTH {
            let message = "this is nested past the limit of 64: simplify it";
            return Err(FormulaFault::new(self.last.span.clone(), message));
        }
        self.depth += 1;
        let tree = parse(self);
        self.depth -= 1;
        tree
    }

    fn check_dice(&mut self, span: Range<usize>) {
        if let Err(reason) = self.names.check_dice() {
            let message = format!("`{}` cannot be rolled: {reason}", &self.text[span.clone()]);
            self.faults.push(FormulaFault::new(span, message));
        }
    }

    fn is_at(&self, keyword: &str) -> bool {
        matches!(self.next.kind, Kind::Word(word) if word.eq_ignore_ascii_case(keyword))
    }

    fn is_at_keyword(&self) -> bool {
        ["and", "or", "not"].into_iter().any(|keyword| self.is_at(keyword))
    }

    /// Moves past the next token if it is this one, and says whether it was.
    fn take(&mut self, kind: Kind<'_>) -> Parsing<bool> {
        if self.next.kind != kind {
            return Ok(false);
        }
        self.advance()?;
        Ok(true)
    }

    /// Moves past the next token, and returns it.
    fn advance(&mut self) -> Parsing<Token<'a>> {
        let after = token_at(self.text, self.next.span.end)?;
        self.last = std::mem::replace(&mut self.next, after);
        Ok(self.last.clone())
    }
}
