//! Parsing past text that is not TOML, with one error for each broken statement.
//!
//! The parser's own recovery gives an error on every line after an unclosed bracket, and drops the
//! rest of a file after a key with no `=`. So each broken statement is blanked out, which keeps
//! every other place where it was, and the file is parsed again.

use std::num::IntErrorKind;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Diagnostic;
use crate::diagnostic::Place;
use crate::files::SourceFile;
use crate::node::Node;

/// How many bytes may be parsed again for one file, before its other faults wait for the next run.
const BUDGET: usize = 16 << 20;

/// The parser limits brackets and dotted keys each alone, but together they can overflow the stack.
const MAX_DEPTH: usize = 128;

#[derive(Debug, Clone, Default)]
pub(crate) struct Broken {
    pub(crate) errors: Vec<Diagnostic>,
    /// The text of the statements that were left out.
    pub(crate) lost: String,
}

pub(crate) fn parse(file: &Arc<SourceFile>) -> (Node, Broken) {
    let (mut text, mut broken) = (std::borrow::Cow::from(&file.text), Broken::default());
    let mut budget = BUDGET;
    loop {
        let error = match DeTable::parse(&text) {
            Ok(table) => match first_flaw(table.get_ref().values(), 1) {
                None => return (Node::of_table(table.into_inner()), broken),
                Some(flaw) => {
                    dismantle(table.into_inner());
                    Some(flaw)
                }
            },
            Err(_) => first_error(&text),
        };
        let Some((span, flaw)) = error else { return (Node::of_table(DeTable::new()), broken) };
        let mut statement = statement_at(&text, span.start, &mut budget);
        let mut diagnostic = match flaw {
            Flaw::Syntax(message) => describe(file, &statement, span, &message),
            Flaw::HugeNumber(limit) => {
                let message = format!("this number is past the limit of {limit}");
                Diagnostic::at(Place { file: Arc::clone(file), span }, message)
                    .with_help("make it smaller, or put it in quotes if it is text")
            }
        };
        budget = budget.saturating_sub(text.len());
        if budget == 0 || text[statement.clone()].trim().is_empty() {
            statement = 0..text.len();
            diagnostic =
                diagnostic.with_help("mend this first: the rest of the file was not checked");
        }
        broken.errors.push(diagnostic);
        broken.lost += &text[statement.clone()];
        text.to_mut().replace_range(statement.clone(), &"\n".repeat(statement.len()));
    }
}

enum Flaw {
    Syntax(String),
    /// With the limit, in words.
    HugeNumber(&'static str),
}

/// Finds what the parser lets through. It leaves the digits of numbers unread.
fn first_flaw<'a>(
    mut values: impl Iterator<Item = &'a Spanned<DeValue<'a>>>,
    depth: usize,
) -> Option<(Range<usize>, Flaw)> {
    values.find_map(|value| {
        let flaw = match value.get_ref() {
            _ if depth > MAX_DEPTH => {
                Flaw::Syntax(format!("it nests past the limit of {MAX_DEPTH}"))
            }
            DeValue::Table(table) => return first_flaw(table.values(), depth + 1),
            DeValue::Array(items) => return first_flaw(items.iter(), depth + 1),
            DeValue::Integer(number) => {
                match i128::from_str_radix(number.as_str(), number.radix()).err()?.kind() {
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                        Flaw::HugeNumber("38 digits")
                    }
                    _ => Flaw::Syntax("a number needs digits".into()),
                }
            }
            DeValue::Float(number) => match number.as_str().parse::<f64>() {
                Ok(read) if read.is_infinite() && !number.as_str().ends_with("inf") => {
                    Flaw::HugeNumber("1.7e308")
                }
                Ok(_) => return None,
                Err(_) => Flaw::Syntax("a number needs digits".into()),
            },
            _ => return None,
        };
        Some((value.span(), flaw))
    })
}

/// Drops it without recursion.
fn dismantle(table: DeTable<'_>) {
    let mut rest = vec![DeValue::Table(table)];
    while let Some(value) = rest.pop() {
        match value {
            DeValue::Table(table) => rest.extend(table.into_iter().map(|(_, it)| it.into_inner())),
            DeValue::Array(items) => rest.extend(items.into_iter().map(Spanned::into_inner)),
            _ => {}
        }
    }
}

fn first_error(text: &str) -> Option<(Range<usize>, Flaw)> {
    let (table, errors) = DeTable::parse_recoverable(text);
    dismantle(table.into_inner());
    errors
        .into_iter()
        .map(|error| (error.span().unwrap_or(0..0), Flaw::Syntax(error.message().into())))
        .min_by_key(|(span, _)| span.start)
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn is_header(line: &str) -> bool {
    let line = uncommented(line);
    let names_a_table = line.trim_matches(['[', ']']).contains(char::is_alphabetic);
    (line.starts_with('[') || line.ends_with(']'))
        && names_a_table
        && !line.contains(['=', ',', '{', '}'])
}

fn starts_statement(line: &str) -> bool {
    is_header(line) || line.split_once('=').is_some_and(|(key, _)| !key.contains(['{', '[', '#']))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The statement that a fault lies in. A header takes its whole table with it.
fn statement_at(text: &str, fault: usize, budget: &mut usize) -> Range<usize> {
    let line_start =
        |at: usize| text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |end| end + 1);
    let line_at = |start: usize| text[start..].lines().next().unwrap_or_default();
    // It starts on the last line that has only whole statements before it.
    let own = line_start(fault);
    let start = std::iter::successors(Some(own), |start| start.checked_sub(1).map(line_start))
        .filter(|&start| {
            !line_at(start).trim().is_empty() && (start == own || starts_statement(line_at(start)))
        })
        .find(|&start| {
            *budget = budget.saturating_sub(start);
            *budget == 0 || DeTable::parse(&text[..start]).is_ok()
        })
        .unwrap_or(0);

    let first = line_at(start);
    let is_next = |line: &str| match is_header(first) {
        true => is_header(line),
        false => starts_statement(line) && indent(line) <= indent(first),
    };
    let mut lines = text[start..].split_inclusive('\n');
    let length = lines.next().map_or(0, str::len)
        + lines.take_while(|line| !is_next(line)).map(str::len).sum::<usize>();
    start..start + length
}

fn describe(
    file: &Arc<SourceFile>,
    statement: &Range<usize>,
    span: Range<usize>,
    message: &str,
) -> Diagnostic {
    let at = |span| Place { file: Arc::clone(file), span };
    let first = file.text[statement.start..].lines().next().unwrap_or_default();
    let whole_line = at(statement.start + indent(first)..statement.start + first.trim_end().len());
    if message == "duplicate key" {
        let name = if is_header(first) {
            uncommented(first)
        } else {
            file.text.get(span.clone()).unwrap_or_default()
        };
        return Diagnostic::at(at(span), format!("`{name}` is defined twice in this file"))
            .with_help("keep one");
    }
    if span.start >= statement.start + file.text[statement.clone()].trim_end().len()
        && first.contains(['[', '{'])
        && !is_header(first)
    {
        let unclosed = Diagnostic::at(
            whole_line,
            "this is not valid TOML: a bracket that opens here is never closed",
        );
        return unclosed.with_help("add the missing `]` or `}`");
    }
    let line = file.text[file.line_at(span.start).1..].lines().next().unwrap_or_default();
    let help = if message.contains("extend") {
        "a table in braces is closed: move this key inside them"
    } else {
        hint(line).unwrap_or(message)
    };
    Diagnostic::at(at(span), "this is not valid TOML").with_help(help)
}

/// The usual slips, for which the parser's own words mislead: `a = instant` is an "invalid float".
fn hint(line: &str) -> Option<&'static str> {
    let value = line.split_once('=').map(|(_, value)| uncommented(value));
    Some(match value {
        _ if line.contains(|it: char| it.is_whitespace() && !it.is_ascii()) => {
            "this line holds a no-break or other special space: type its spaces again"
        }
        _ if line.contains(['“', '”', '‘', '’']) => {
            "write straight quotes (\"), not curly ones"
        }
        None if is_header(line) => {
            "a header is written `[table.id]`, with quotes round an id that has spaces"
        }
        None if !line.trim_start().starts_with(['{', '[', ']', '}', '"', '\'']) => {
            "a line is written `key = value`"
        }
        Some("") => "give it a value after the `=`",
        Some(value) if value.starts_with(|it: char| it.is_ascii_digit()) => {
            "a number has a decimal point and no unit, as in `1.5`; text goes in quotes"
        }
        Some(value) if value.starts_with(char::is_alphabetic) => {
            "text goes in quotes; `true` and `false` are in lower case"
        }
        _ => return None,
    })
}

/// Where some bytes of a string's `value` are written, within its `literal`. If escapes make the two
/// differ, that is the whole literal, unless the bytes stand in it just once.
pub(crate) fn part_of_string(
    file: &str,
    literal: &Range<usize>,
    value: &str,
    part: &Range<usize>,
) -> Range<usize> {
    let written = file.get(literal.clone()).unwrap_or_default();
    let Some(wanted) = value.get(part.clone()) else { return literal.clone() };
    let offset = match written.find(value) {
        Some(start) => start + part.start,
        None => match written.match_indices(wanted).collect::<Vec<_>>()[..] {
            [(only, _)] => only,
            _ => return literal.clone(),
        },
    };
    let start = literal.start + offset;
    // What is missing at the end is shown at the closing quote.
    let length = written[offset..].chars().next().map_or(0, char::len_utf8).max(wanted.len());
    start..start + length
}
