//! Says what is wrong with a formula's shape, and what its writer probably meant.

use std::ops::Range;

use super::Parser;
use crate::functions::Function;
use crate::tokens::{Kind, Token, digits};
use crate::{FormulaFault, Name, Names};

const SECONDS: [&str; 5] = ["s", "sec", "secs", "second", "seconds"];

impl<N: Names> Parser<'_, N> {
    /// The next token cannot start a value.
    pub(super) fn missing_value(&self) -> FormulaFault {
        let found = self.spelled(&self.next);
        match self.next.kind {
            Kind::End if self.last.span.is_empty() => {
                FormulaFault::new(0..self.text.len(), "this formula is empty: write a number")
            }
            Kind::End => {
                let last = self.spelled(&self.last);
                let message = format!("a value is missing after `{last}`: add one");
                FormulaFault::new(self.last.span.clone(), message)
            }
            _ if self.is_at("not") => {
                let message = "`not` binds more loosely than this: write `(not ...)`, in brackets";
                FormulaFault::new(self.next.span.clone(), message)
            }
            _ => {
                let message = format!("a value is missing before `{found}`: add one");
                FormulaFault::new(self.next.span.clone(), message)
            }
        }
    }

    /// The next token is no operator, and closes nothing.
    pub(super) fn unexpected_after_value(&self) -> FormulaFault {
        let last = self.spelled(&self.last);
        let next = self.spelled(&self.next);
        let both = self.last.span.start..self.next.span.end;
        let (span, message) = match (self.last.kind, self.next.kind) {
            (_, Kind::Comma) => return self.stray_comma(),
            (_, Kind::Close | Kind::CloseList) => {
                (self.next.span.clone(), format!("this `{next}` closes nothing: remove it"))
            }
            (_, Kind::Word(_)) if self.is_at("x") && self.last.span.end < self.next.span.start => {
                (self.next.span.clone(), "to multiply, write `*`, not `x`".into())
            }
            (Kind::Word(_), _) if last.eq_ignore_ascii_case("if") => {
                (both, "`if` is a function: write `if(test, a, b)`".into())
            }
            (Kind::Word(_), Kind::Word(_)) => {
                let remedy = "put one between them, or an id with a space in backticks";
                (both, format!("`{last}` and `{next}` have no operator: {remedy}"))
            }
            (Kind::Number(_), Kind::Number(_)) if last.ends_with('%') => {
                (both, "`%` makes a percentage: for a remainder, write `mod(a, b)`".into())
            }
            (Kind::Number(_), Kind::Word(_)) if self.is_at("of") => {
                (self.next.span.clone(), "to multiply, write `*`, not `of`".into())
            }
            (Kind::Number(_), Kind::Open) => {
                (both, format!("an operator is missing: to multiply, write `{last} * (...)`"))
            }
            (Kind::Number(_), Kind::Word(_)) if SECONDS.iter().any(|unit| self.is_at(unit)) => {
                (both, format!("a number takes no unit, and times are seconds: write `{last}`"))
            }
            (Kind::Number(_), Kind::Word(_) | Kind::Quoted(_)) => {
                (both, format!("an operator is missing: to multiply, write `{last} * {next}`"))
            }
            _ => (both, format!("an operator is missing between `{last}` and `{next}`: add one")),
        };
        FormulaFault::new(span, message)
    }

    fn stray_comma(&self) -> FormulaFault {
        let comma = &self.next.span;
        let after = &self.text[comma.end..];
        let decimals = &after[..digits(after)];
        let whole = self.spelled(&self.last);
        if decimals.is_empty() || digits(whole) < whole.len() || self.last.span.end < comma.start {
            let message = "a comma belongs only between arguments, or in a list `[ ]`";
            return FormulaFault::new(comma.clone(), message);
        }
        let mut message = format!("decimals follow a point: write `{whole}.{decimals}`");
        if decimals.len() == 3 {
            message += &format!(", or for thousands `{whole}{decimals}`");
        }
        FormulaFault::new(self.last.span.start..comma.end + decimals.len(), message)
    }

    pub(super) fn never_closed(&self, open: &Token<'_>) -> FormulaFault {
        let (opening, closing) = if open.kind == Kind::Open { ('(', ')') } else { ('[', ']') };
        let message = format!("this `{opening}` is never closed: add `{closing}`");
        FormulaFault::new(open.span.clone(), message)
    }

    pub(super) fn wrong_arity(
        &self,
        function: Function,
        given: usize,
        span: Range<usize>,
    ) -> FormulaFault {
        let arity = function.arity();
        let takes = match (*arity.start(), *arity.end()) {
            (1, 1) => "1 argument".into(),
            (least, usize::MAX) => format!("at least {least} arguments"),
            (exactly, _) => format!("{exactly} arguments"),
        };
        let (name, form) = (function.name(), function.form());
        let mut message = format!("`{name}` takes {takes}, not {given}: write `{form}`");
        let is_decimal_comma = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
        if given > *arity.end()
            && self.text[span.clone()].as_bytes().windows(3).any(is_decimal_comma)
        {
            message += ", and decimals with a point, as in `0.5`";
        }
        FormulaFault::new(span, message)
    }

    fn spelled(&self, token: &Token<'_>) -> &str {
        &self.text[token.span.clone()]
    }
}

/// A better fault for a name that the game does not know, if it is a habit from elsewhere.
pub(super) fn of_name(name: &Name<'_>) -> Option<FormulaFault> {
    let word = name.word.text;
    if let Some(prefix) = &name.prefix {
        let message = format!("one's own names take no prefix: write `{word}`, without `self.`");
        return prefix.is("self").then(|| FormulaFault::new(name.span.clone(), message));
    }
    let sides = word.strip_prefix(['d', 'D'])?;
    let is_die = name.arguments.is_none() && !sides.is_empty() && digits(sides) == sides.len();
    let message = format!("dice start with how many there are: write `1d{sides}`");
    is_die.then(|| FormulaFault::new(name.span.clone(), message))
}
