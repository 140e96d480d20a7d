//! Where each header, key and item of a TOML text lies.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use toml_edit::{Document, Item, Key, Table, TomlError, Value};
use zoa_world::stats::fault::PathStep;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Role {
    /// `[a.b]` or `[[a.b]]`.
    Header,
    /// `a.b = value`, under a header or at the top.
    Line,
    /// A key or an item, between the brackets that open at this offset.
    Member(usize),
}

#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub(super) role: Role,
    /// From the top of the file.
    pub(super) path: Vec<PathStep>,
    /// How many steps of that are its holder's, and not spelled in its own key.
    pub(super) held: usize,
    pub(super) start: usize,
    /// For a header, what follows its brackets on the line.
    pub(super) value: Range<usize>,
}

/// The pieces of one text. Finding them parses all of it, so that waits until they are asked for.
#[derive(Default)]
pub(super) struct Pieces(OnceLock<Result<Vec<Piece>, TomlError>>);

impl Pieces {
    /// `text` must be the same at every call.
    pub(super) fn outline<'a>(&'a self, text: &'a str) -> Result<Outline<'a>, TomlError> {
        match self.0.get_or_init(|| Search::run(text)) {
            Ok(pieces) => Ok(Outline { text, pieces }),
            Err(fault) => Err(fault.clone()),
        }
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pieces").finish_non_exhaustive()
    }
}

/// A text, with its pieces in its order.
pub(super) struct Outline<'a> {
    pub(super) text: &'a str,
    pub(super) pieces: &'a [Piece],
}

struct Search<'a> {
    /// It has no pieces yet, but can already find lines in the text.
    outline: Outline<'a>,
    found: Vec<Piece>,
}

impl<'a> Search<'a> {
    fn run(text: &'a str) -> Result<Vec<Piece>, TomlError> {
        let mut search = Self { outline: Outline { text, pieces: &[] }, found: Vec::new() };
        search.table(Document::parse(text)?.as_table(), &[], 0);
        search.found.sort_by_cached_key(|piece| piece.start);
        Ok(search.found)
    }

    fn table(&mut self, table: &Table, path: &[PathStep], held: usize) {
        for (key, item) in table {
            let path = [path, &[PathStep::Key(key.into())]].concat();
            match item {
                Item::Value(value) => {
                    let line = self.outline.line_start(value.span().unwrap_or_default().start);
                    self.value(Role::Line, path, held, self.outline.skip_blank(line), value);
                }
                Item::Table(table) if table.is_dotted() => self.table(table, &path, held),
                Item::Table(table) => self.headed(table, path),
                Item::ArrayOfTables(tables) => {
                    for (index, table) in tables.iter().enumerate() {
                        self.headed(table, [&path[..], &[PathStep::Index(index)]].concat());
                    }
                }
                Item::None => {}
            }
        }
    }

    fn headed(&mut self, table: &Table, path: Vec<PathStep>) {
        self.table(table, &path, path.len());
        if let Some(span) = table.span().filter(|_| !table.is_implicit()) {
            let end = self.outline.line_end(span.start);
            let rest = table.decor().suffix().and_then(|it| it.span()).map_or_else(
                || span.start + self.outline.text[span.start..end].trim_end().len(),
                |it| it.start,
            );
            self.found.push(Piece {
                role: Role::Header,
                path,
                held: 0,
                start: span.start,
                value: rest..rest,
            });
        }
    }

    fn value(&mut self, role: Role, path: Vec<PathStep>, held: usize, start: usize, value: &Value) {
        let span = value.span().unwrap_or_default();
        let mut members: Vec<(Vec<PathStep>, &Value)> = match value {
            Value::Array(items) => items
                .iter()
                .enumerate()
                .map(|(index, item)| (vec![PathStep::Index(index)], item))
                .collect(),
            Value::InlineTable(table) => {
                let steps = |keys: Vec<&Key>| {
                    keys.iter().map(|key| PathStep::Key(key.get().into())).collect()
                };
                table.get_values().into_iter().map(|(keys, value)| (steps(keys), value)).collect()
            }
            _ => Vec::new(),
        };
        members.sort_by_key(|(_, value)| value.span().map(|span| span.start));
        // A dotted key keeps no place of its own, but it comes first after the bracket or comma.
        let mut mark = span.start;
        for (steps, member) in members {
            self.value(
                Role::Member(span.start),
                [&path[..], &steps].concat(),
                path.len(),
                self.outline.skip_blank(mark + 1),
                member,
            );
            mark = self.outline.skip_blank(member.span().unwrap_or_default().end);
        }
        self.found.push(Piece { role, path, held, start, value: span });
    }
}

impl Outline<'_> {
    /// The headers, lines and members that spell a step of this path, and so hold all that is below it.
    pub(super) fn spelling<'s>(
        &'s self,
        path: &'s [PathStep],
    ) -> impl DoubleEndedIterator<Item = &'s Piece> + Clone {
        self.pieces
            .iter()
            .filter(move |piece| piece.path.starts_with(path) && piece.held < path.len())
    }

    pub(super) fn text_of(&self, path: &[PathStep]) -> String {
        let part = |piece: &Piece| match piece.role {
            Role::Member(_) => &self.text[piece.start..piece.value.end],
            _ => self.text[self.lines_of(piece)].trim(),
        };
        self.spelling(path).map(part).collect::<Vec<_>>().join("\n")
    }

    /// The whole lines of a piece, and for a header, those of all its keys.
    pub(super) fn lines_of(&self, piece: &Piece) -> Range<usize> {
        let later = &self.pieces[self.pieces.partition_point(|other| other.start <= piece.start)..];
        let keys = later
            .iter()
            .take_while(|other| piece.role == Role::Header && other.role != Role::Header);
        self.line_start(piece.start)
            ..self.line_end(keys.fold(piece.value.end, |end, key| end.max(key.value.end)))
    }

    /// A mark of byte order is no part of the first line.
    pub(super) fn line_start(&self, at: usize) -> usize {
        let first = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
        self.text[..at].rfind('\n').map_or(first, |end| end + 1)
    }

    /// After its line break.
    pub(super) fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1)
    }

    /// Past spaces, line breaks and comments.
    pub(super) fn skip_blank(&self, mut at: usize) -> usize {
        loop {
            at = self.text.len() - self.text[at..].trim_ascii_start().len();
            if !self.text[at..].starts_with('#') {
                return at;
            }
            at = self.line_end(at);
        }
    }
}
