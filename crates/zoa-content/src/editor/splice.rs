//! Edits a TOML text in place. Writing a parsed document out again would change its line ends, and
//! the order of its dotted keys.

mod moving;
mod placing;
mod respelling;

use std::ops::Range;
use std::sync::Arc;

pub(super) use respelling::Respelled;
use toml::{Table, Value};
use toml_edit::{Key, TomlError};
use zoa_world::stats::fault::PathStep;

use super::definition::File;
use super::outline::{Outline, Piece, Pieces, Role};

type Outcome = Result<(), TomlError>;
/// Stretches of a text that do not overlap, each with what takes its place.
type Splices = Vec<(Range<usize>, String)>;

/// Past this, a list of tables gets a line for each.
const WIDTH: usize = 90;

pub(super) struct Text {
    text: String,
    /// Its file's, until it changes.
    pieces: Arc<Pieces>,
}

impl Text {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.into(), pieces: Arc::default() }
    }

    pub(super) fn of_file(file: &File) -> Self {
        Self { text: file.source.text.clone(), pieces: Arc::clone(&file.pieces) }
    }

    pub(super) fn into_string(self) -> String {
        self.text
    }

    pub(super) fn set(&mut self, path: &[PathStep], value: &Value) -> Outcome {
        let mut is_set = false;
        self.splice(|outline| {
            let own = outline.pieces.iter().find(|it| it.path == path && it.role != Role::Header);
            is_set = own.is_some() || outline.spelling(path).next().is_none();
            match own {
                Some(piece) => vec![(
                    piece.value.clone(),
                    in_place_of(&outline.text[piece.value.clone()], value),
                )],
                None if is_set => outline.insertion(path, &written(value), value.as_table()),
                None => Vec::new(),
            }
        })?;
        // It is a table that is spread over several lines.
        if is_set { Ok(()) } else { self.remove(path).and_then(|()| self.set(path, value)) }
    }

    pub(super) fn insert(&mut self, path: &[PathStep], value: &Value) -> Outcome {
        self.splice(|outline| {
            let before = |next: &Piece| {
                let (line, start) = (outline.line_start(next.start), next.start);
                let top = outline.comments_above(line);
                match outline.has_own_lines(next) {
                    true => (top..top, format!("{}{value},\n", &outline.text[line..start])),
                    false => (start..start, format!("{value}, ")),
                }
            };
            outline.spelling(path).map(before).collect()
        })
    }

    /// If that is all that is written of a definition, an empty one takes its place.
    pub(super) fn remove_key(&mut self, path: &[PathStep], definition: &[PathStep]) -> Outcome {
        if !self.read(|it| it.spelling(definition).all(|piece| piece.path.starts_with(path)))? {
            return self.remove(path);
        }
        self.cut_all(path, 1, false)?;
        self.splice(|outline| {
            let emptied = |last: &Piece| match last.role {
                Role::Header => (outline.lines_of(last), header(definition) + "\n"),
                _ => (last.start..last.value.end, spelled(last, definition) + "{}"),
            };
            outline.spelling(path).map(emptied).collect()
        })
    }

    /// Under a header at the end, unless those beside it are written inline.
    pub(super) fn create(&mut self, path: &[PathStep], keys: &Table) -> Outcome {
        self.splice(|outline| {
            let is_inline = |it: &Piece| {
                it.role != Role::Header && it.path.len() <= path.len() && it.path[0] == path[0]
            };
            match outline.pieces.iter().any(is_inline) {
                true => outline.insertion(path, &Value::from(keys.clone()).to_string(), None),
                false => vec![outline.new_block(outline.text.len(), &block(path, keys))],
            }
        })
    }

    /// Under a header after those of its holder, unless those beside it are written inline.
    pub(super) fn create_within(&mut self, path: &[PathStep], keys: &Table) -> Outcome {
        let beside = &path[..path.len() - 1];
        self.splice(|outline| {
            let holder = &beside[..beside.len() - 1];
            let last_header = outline.spelling(holder).rfind(|it| it.role == Role::Header);
            let is_inline = outline.spelling(beside).any(|it| it.role != Role::Header)
                || outline.pieces.iter().any(|it| it.role == Role::Header && it.path == beside);
            match last_header {
                Some(last) if !is_inline => {
                    vec![outline.new_block(outline.lines_of(last).end, &block(path, keys))]
                }
                _ => outline.insertion(path, &Value::from(keys.clone()).to_string(), None),
            }
        })
    }

    /// Replaces only the lines from the first that differs to the last.
    pub(super) fn rewrite(&mut self, text: &str) {
        let mark = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
        let old: Vec<_> = self.text[mark..].split_inclusive('\n').collect();
        let new: Vec<_> = text.trim_start_matches('\u{feff}').split_inclusive('\n').collect();
        let is_same =
            |(old, new): &(&&str, &&str)| old.replace("\r\n", "\n") == new.replace("\r\n", "\n");
        let head = old.iter().zip(&new).take_while(is_same).count();
        let tail =
            old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        let bytes = |lines: &[&str]| mark + lines.iter().map(|line| line.len()).sum::<usize>();
        let changed = bytes(&old[..head])..bytes(&old[..old.len() - tail]);
        let middle = new[head..new.len() - tail].concat();
        self.apply(vec![(changed, middle)]);
    }

    pub(super) fn remove_definition(&mut self, path: &[PathStep]) -> Outcome {
        self.cut_all(path, 0, true)
    }

    fn remove(&mut self, path: &[PathStep]) -> Outcome {
        self.cut_all(path, 0, false)
    }

    /// Cuts the pieces of a path, but for the first so many.
    fn cut_all(&mut self, path: &[PathStep], kept: usize, with_comments: bool) -> Outcome {
        let mut is_more = true;
        while is_more {
            self.splice(|outline| {
                let pieces: Vec<_> = outline.spelling(path).skip(kept).collect();
                // Members one at a time, since each takes a comma that may lie beside the next.
                is_more = pieces.len() > 1 && matches!(pieces[0].role, Role::Member(_));
                let pieces = &pieces[..if is_more { 1 } else { pieces.len() }];
                pieces
                    .iter()
                    .flat_map(|piece| outline.cut(piece, with_comments))
                    .map(|cut| (cut, String::new()))
                    .collect()
            })?;
        }
        Ok(())
    }

    fn splice(&mut self, plan: impl FnOnce(&Outline<'_>) -> Splices) -> Outcome {
        let splices = self.read(plan)?;
        self.apply(splices);
        Ok(())
    }

    fn read<T>(&self, read: impl FnOnce(&Outline<'_>) -> T) -> Result<T, TomlError> {
        Ok(read(&self.pieces.outline(&self.text)?))
    }

    /// New lines end as those around them do.
    fn apply(&mut self, mut splices: Splices) {
        splices.sort_by_key(|(range, _)| range.start);
        for (range, new) in splices.into_iter().rev() {
            self.pieces = Arc::default();
            let line_break = self.text[..range.start].rfind('\n').or_else(|| self.text.find('\n'));
            let is_crlf = line_break.is_some_and(|at| self.text[..at].ends_with('\r'));
            self.text.replace_range(
                range,
                &if is_crlf { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new },
            );
        }
    }
}

/// What a piece would have before its value, if it had this path.
fn spelled(piece: &Piece, path: &[PathStep]) -> String {
    if piece.role == Role::Header { header(path) } else { dotted(&path[piece.held..]) + " = " }
}

/// A short form that grows into a table keeps its lines and comments, as that table's first value.
fn in_place_of(old: &str, value: &Value) -> String {
    match value.as_table().and_then(|table| table.values().next()) {
        Some(first) if old.parse::<Value>().as_ref() == Ok(first) => {
            value.to_string().replacen(&format!("= {first}"), &format!("= {old}"), 1)
        }
        _ => value.to_string(),
    }
}

fn dotted(path: &[PathStep]) -> String {
    let keys = path.iter().filter_map(|step| {
        if let PathStep::Key(key) = step { Some(Key::new(key).to_string()) } else { None }
    });
    keys.collect::<Vec<_>>().join(".")
}

fn header(path: &[PathStep]) -> String {
    match path.last() {
        Some(PathStep::Index(_)) => format!("[[{}]]", dotted(path)),
        _ => format!("[{}]", dotted(path)),
    }
}

fn block(path: &[PathStep], keys: &Table) -> String {
    keys.iter().fold(header(path) + "\n", |block, (key, value)| {
        format!("{block}{} = {}\n", Key::new(key), written(value))
    })
}

fn written(value: &Value) -> String {
    match (value.to_string(), value) {
        (line, Value::Array(rows)) if line.len() > WIDTH && rows.iter().any(Value::is_table) => {
            rows.iter().fold("[\n".to_owned(), |list, row| format!("{list}  {row},\n")) + "]"
        }
        (line, _) => line,
    }
}
