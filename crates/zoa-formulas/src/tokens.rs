//! Cuts a formula into numbers, words and signs, and knows the signs of other languages.

use std::ops::Range;

use crate::arithmetic::{Comparison, Operator};
use crate::{FormulaFault, MAX_DICE};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind<'a>,
    pub(crate) span: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind<'a> {
    Number(f64),
    Dice {
        count: u32,
        sides: u32,
    },
    Word(&'a str),
    /// A word in backticks, which is never one of the language's own.
    Quoted(&'a str),
    Operator(Operator),
    Comparison(Comparison),
    Caret,
    Dot,
    Comma,
    Open,
    Close,
    OpenList,
    CloseList,
    End,
}

/// Each with its token, or with what to write instead. The longer ones come first.
const SIGNS: &[(&str, Result<Kind<'static>, &str>)] = &[
    ("===", Err("write `==`")),
    ("!==", Err("write `!=`")),
    ("<=", Ok(Kind::Comparison(Comparison::AtMost))),
    (">=", Ok(Kind::Comparison(Comparison::AtLeast))),
    ("==", Ok(Kind::Comparison(Comparison::Equal))),
    ("!=", Ok(Kind::Comparison(Comparison::Unequal))),
    ("=<", Err("write `<=`")),
    ("=>", Err("write `>=`")),
    ("<>", Err("write `!=`")),
    ("~=", Err("write `!=`")),
    ("&&", Err("write `and`")),
    ("||", Err("write `or`")),
    ("**", Err("for a power, write `^`")),
    ("<", Ok(Kind::Comparison(Comparison::Below))),
    (">", Ok(Kind::Comparison(Comparison::Above))),
    ("+", Ok(Kind::Operator(Operator::Add))),
    ("-", Ok(Kind::Operator(Operator::Subtract))),
    ("*", Ok(Kind::Operator(Operator::Multiply))),
    ("/", Ok(Kind::Operator(Operator::Divide))),
    ("^", Ok(Kind::Caret)),
    (".", Ok(Kind::Dot)),
    (",", Ok(Kind::Comma)),
    ("(", Ok(Kind::Open)),
    (")", Ok(Kind::Close)),
    ("[", Ok(Kind::OpenList)),
    ("]", Ok(Kind::CloseList)),
    ("=", Err("to compare, write `==`")),
    ("&", Err("write `and`")),
    ("|", Err("write `or`")),
    ("!", Err("write `not`")),
    ("?", Err("for `test ? a : b`, write `if(test, a, b)`")),
    (
        "%",
        Err(
            "it belongs right after a number, as in `35%`; after a name, write `/ 100`; for a remainder, write `mod(a, b)`",
        ),
    ),
    (";", Err("put `,` between arguments")),
    ("'", Err("write an id bare, or in backticks")),
    ("\"", Err("write an id bare, or in backticks")),
    ("{", Err("braces belong in a tooltip; to group, write `( )`")),
    ("×", Err("write `*`")),
    ("·", Err("write `*`")),
    ("÷", Err("write `/`")),
    ("−", Err("write `-`")),
    ("–", Err("write `-`")),
    ("≤", Err("write `<=`")),
    ("≥", Err("write `>=`")),
    ("≠", Err("write `!=`")),
];

/// The token that comes first from the byte `from` on.
pub(crate) fn token_at(text: &str, from: usize) -> Result<Token<'_>, FormulaFault> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let token = |kind, length: usize| Ok(Token { kind, span: start..start + length });
    let fault = |length: usize, message| Err(FormulaFault::new(start..start + length, message));

    let Some(first) = rest.chars().next() else { return token(Kind::End, 0) };
    if digits(rest.strip_prefix('.').unwrap_or(rest)) > 0 {
        return number_at(rest, start);
    }
    if first.is_alphabetic() || first == '_' {
        let word = word_of(rest);
        return token(Kind::Word(word), word.len());
    }
    if let Some(inside) = rest.strip_prefix('`') {
        return match inside.split_once('`') {
            Some((word, _)) => token(Kind::Quoted(word.trim()), word.len() + 2),
            None => fault(1, "this backtick is never closed: end the id with another".into()),
        };
    }
    match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
        Some((sign, Ok(kind))) => token(*kind, sign.len()),
        Some((sign, Err(remedy))) => {
            fault(sign.len(), format!("`{sign}` means nothing here: {remedy}"))
        }
        None => {
            let shown = first.escape_debug();
            let remedy = "an id that is not a plain word goes in backticks";
            fault(first.len_utf8(), format!("`{shown}` means nothing here: {remedy}"))
        }
    }
}

/// A number, a percentage or dice, at the start of `rest`.
fn number_at(rest: &str, start: usize) -> Result<Token<'_>, FormulaFault> {
    let whole = digits(rest);
    if let Some(after) = rest[whole..].strip_prefix(['d', 'D'])
        && digits(after) > 0
    {
        let sides = &after[..digits(after)];
        let span = start..start + whole + 1 + sides.len();
        return match dice(&rest[..whole], sides) {
            Ok(kind) => Ok(Token { kind, span }),
            Err(message) => Err(FormulaFault::new(span, message)),
        };
    }

    let mut length = whole;
    if let Some(fraction) = rest[length..].strip_prefix('.') {
        length += 1 + digits(fraction);
    }
    if let Some(exponent) = rest[length..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits(unsigned) > 0 {
            length = rest.len() - unsigned.len() + digits(unsigned);
        }
    }
    let Some(mut number) = rest[..length].parse().ok().filter(|it: &f64| it.is_finite()) else {
        let message = "this number is too large: make it smaller";
        return Err(FormulaFault::new(start..start + length, message));
    };
    if rest[length..].starts_with('%') {
        number /= 100.0;
        length += 1;
    }
    Ok(Token { kind: Kind::Number(number), span: start..start + length })
}

fn dice(count: &str, sides: &str) -> Result<Kind<'static>, String> {
    match (count.parse(), sides.parse()) {
        (Ok(count @ 1..=MAX_DICE), Ok(sides @ 1..)) => Ok(Kind::Dice { count, sides }),
        (Ok(1..=MAX_DICE), _) => {
            Err(format!("a die has from 1 to {} sides, not {sides}", u32::MAX))
        }
        _ => Err(format!("must be from 1 to the limit of 1,000 dice, not {count}")),
    }
}

/// How many digits a text starts with.
pub(crate) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn word_of(text: &str) -> &str {
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    &text[..end.unwrap_or(text.len())]
}
