//! Reads a name, and has the game bind it.

use super::{Parser, Parsing};
use crate::functions::Function;
use crate::tokens::{Kind, Token};
use crate::tree::Tree;
use crate::{FormulaFault, Name, Names, Word};

impl<'a, N: Names> Parser<'a, N> {
    pub(super) fn name_or_call(&mut self) -> Parsing {
        let start = self.next.span.start;
        let mut word = self.word()?;
        if self.next.kind == Kind::Open
            && let Some(function) = Function::called(&word)
        {
            return self.call(function, start);
        }

        let mut prefix = None;
        if self.take(Kind::Dot)? {
            prefix = Some(word);
            word = self.word()?;
        }
        if self.next.kind == Kind::Dot {
            let message = "a name has at most one prefix: an id with a dot goes in backticks";
            return Err(FormulaFault::new(start..self.next.span.end, message));
        }
        let arguments = if self.next.kind == Kind::Open { Some(self.arguments()?) } else { None };

        let name = Name { prefix, word, arguments, span: start..self.last.span.end };
        match self.names.bind(&name) {
            Ok(bound) => {
                self.bound.push((bound, name.span));
                Ok(Tree::Name(self.bound.len() - 1))
            }
            Err(fault) => {
                self.faults.push(super::slips::of_name(&name).unwrap_or(fault));
                Ok(Tree::Number(0.0))
            }
        }
    }

    fn word(&mut self) -> Parsing<Word<'a>> {
        let (Kind::Word(text) | Kind::Quoted(text)) = self.next.kind else {
            let message = "a name is missing after this dot: add one";
            return Err(FormulaFault::new(self.last.span.clone(), message));
        };
        Ok(Word { text, span: self.advance()?.span })
    }

    /// Whatever stands between commas is one word, so that a function which nobody defines is
    /// reported as that, and not for what it was given.
    fn arguments(&mut self) -> Parsing<Vec<Word<'a>>> {
        let open = self.advance()?;
        let mut arguments = Vec::new();
        let mut tokens = Vec::new();
        let mut depth = 0_usize;
        loop {
            let token = self.advance()?;
            match token.kind {
                Kind::End => return Err(self.never_closed(&open)),
                Kind::Comma if depth == 0 => {
                    let Some(word) = self.as_word(&tokens) else {
                        let message = "an argument is missing before this comma: add one";
                        return Err(FormulaFault::new(token.span, message));
                    };
                    arguments.push(word);
                    tokens.clear();
                    continue;
                }
                Kind::Close if depth == 0 => {
                    arguments.extend(self.as_word(&tokens));
                    return Ok(arguments);
                }
                Kind::Open => depth += 1,
                Kind::Close => depth -= 1,
                _ => {}
            }
            tokens.push(token);
        }
    }

    fn as_word(&self, tokens: &[Token<'a>]) -> Option<Word<'a>> {
        let span = tokens.first()?.span.start..tokens.last()?.span.end;
        let text = match tokens {
            [Token { kind: Kind::Quoted(text), .. }] => text,
            _ => &self.text[span.clone()],
        };
        Some(Word { text, span })
    }
}
