//! Edits a TOML text in place. Writing a parsed document out again would change its line ends, and
//! the order of its dotted keys.

use std::ops::Range;

use toml::{Table, Value};
use toml_edit::{Key, TomlError};
use zoa_world::stats::fault::PathStep;

use super::outline::{Outline, Piece, Role};

type Outcome = Result<(), TomlError>;
/// Stretches of a text that do not overlap, each with what takes its place.
type Splices = Vec<(Range<usize>, String)>;

/// Past this, a list of tables gets a line for each.
const WIDTH: usize = 90;

pub(super) struct Text(String);

impl Text {
    pub(super) fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub(super) fn into_string(self) -> String {
        self.0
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

    pub(super) fn rename(&mut self, path: &[PathStep], key: &str) -> Outcome {
        self.splice(|outline| {
            outline
                .spelling(path)
                .map(|piece| {
                    (piece.start..piece.value.start, spelled(piece, &renamed(piece, path, key)))
                })
                .collect()
        })
    }

    /// If that is all that is written of a definition, an empty one takes its place.
    pub(super) fn remove_key(&mut self, path: &[PathStep], definition: &[PathStep]) -> Outcome {
        if !Outline::of(&self.0)?.spelling(definition).all(|piece| piece.path.starts_with(path)) {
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

    pub(super) fn duplicate(&mut self, path: &[PathStep], id: &str) -> Outcome {
        let (outline, mut values, mut blocks) = (Outline::of(&self.0)?, Vec::new(), Vec::new());
        for piece in outline.spelling(path) {
            match piece.role {
                Role::Header => blocks.push(
                    header(&renamed(piece, path, id))
                        + self.0[piece.value.end..outline.lines_of(piece).end].trim_end()
                        + "\n",
                ),
                _ => {
                    values.push((renamed(piece, path, id), self.0[piece.value.clone()].to_owned()))
                }
            }
        }
        for (path, value) in values {
            self.splice(|outline| outline.insertion(&path, &value, None))?;
        }
        self.splice(|outline| {
            let last = outline.spelling(path).rfind(|piece| piece.role == Role::Header);
            Vec::from_iter(
                last.map(|last| outline.new_block(outline.lines_of(last).end, &blocks.join("\n"))),
            )
        })
    }

    fn splice(&mut self, plan: impl FnOnce(&Outline<'_>) -> Splices) -> Outcome {
        let mut splices = plan(&Outline::of(&self.0)?);
        splices.sort_by_key(|(range, _)| range.start);
        for (range, new) in splices.into_iter().rev() {
            let line_break = self.0[..range.start].rfind('\n').or_else(|| self.0.find('\n'));
            let is_crlf = line_break.is_some_and(|at| self.0[..at].ends_with('\r'));
            self.0.replace_range(
                range,
                &if is_crlf { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new },
            );
        }
        Ok(())
    }
}

impl Outline<'_> {
    /// Adds a key or an item after its nearest kin. A list of tables under `[[headers]]` needs `keys`.
    fn insertion(&self, path: &[PathStep], value: &str, keys: Option<&Table>) -> Splices {
        let shared =
            |piece: &Piece| piece.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        let is_holder = |piece: &Piece| shared(piece) == piece.path.len();
        let depth = self.pieces.iter().map(shared).max().unwrap_or(0);
        let mut kin = self.pieces.iter().filter(|piece| shared(piece) == depth);
        let entry = |held: usize| match &path[held..] {
            [PathStep::Index(_)] => value.to_owned(),
            steps => format!("{} = {value}", dotted(steps)),
        };
        let sibling =
            kin.clone().rfind(|it| it.role != Role::Header && it.held <= depth && !is_holder(it));
        match (sibling, kin.clone().find(|it| is_holder(it))) {
            (Some(sibling), _) if sibling.role == Role::Line => {
                vec![self.new_line(sibling, &entry(sibling.held))]
            }
            (Some(sibling), _) => self.new_member(sibling, &entry(sibling.held)),
            (None, Some(holder)) if holder.role == Role::Header => {
                vec![self.new_line(holder, &entry(depth))]
            }
            (None, Some(Piece { value: brackets, .. })) => {
                let inside = brackets.start + 1..brackets.end - 1;
                let end = if self.text[inside.clone()].trim().is_empty() {
                    inside.end
                } else {
                    inside.start
                };
                let gap = if self.text[brackets.start..].starts_with('{') { " " } else { "" };
                vec![(inside.start..end, format!("{gap}{}{gap}", entry(depth)))]
            }
            (None, None) => {
                let end = kin
                    .rfind(|it| it.role == Role::Header)
                    .map_or(self.text.len(), |last| self.lines_of(last).end);
                let above = path.len() - 1;
                let block = match (&path[above], keys) {
                    (PathStep::Index(_), keys) => block(path, keys.unwrap_or(&Table::new())),
                    _ => format!("{}\n{}\n", header(&path[..above]), entry(above)),
                };
                vec![self.new_block(end, &block)]
            }
        }
    }

    fn new_line(&self, after: &Piece, line: &str) -> (Range<usize>, String) {
        let (end, indent) =
            (self.line_end(after.value.end), &self.text[self.line_start(after.start)..after.start]);
        let is_ended = self.text[..end].ends_with('\n');
        (end..end, if is_ended { format!("{indent}{line}\n") } else { format!("\n{indent}{line}") })
    }

    fn new_block(&self, at: usize, block: &str) -> (Range<usize>, String) {
        let last_line = self.text[..at].lines().next_back().unwrap_or_default();
        let gap = match self.text[..at].ends_with('\n') {
            _ if at == 0 => "",
            true if last_line.trim().is_empty() => "",
            true => "\n",
            false => "\n\n",
        };
        (at..at, format!("{gap}{block}"))
    }

    fn new_member(&self, after: &Piece, entry: &str) -> Splices {
        let end = after.value.end;
        match (
            self.has_own_lines(after),
            self.text[end..].trim_start_matches([' ', '\t']).starts_with(','),
        ) {
            (true, true) => vec![self.new_line(after, &format!("{entry},"))],
            (true, false) => vec![(end..end, ",".into()), self.new_line(after, entry)],
            (false, _) => vec![(end..end, format!(", {entry}"))],
        }
    }

    fn has_own_lines(&self, member: &Piece) -> bool {
        let rest = self.text[member.value.end..self.line_end(member.value.end)]
            .trim_start_matches([' ', '\t', ',']);
        self.text[self.line_start(member.start)..member.start].trim().is_empty()
            && rest.starts_with(['#', '\r', '\n'])
    }

    /// The member, and one comma.
    fn cut_member(&self, member: &Piece) -> Vec<Range<usize>> {
        let is_comma = |at: &usize| self.text[*at..].starts_with(',');
        let previous =
            self.pieces.iter().rfind(|it| it.role == member.role && it.start < member.start);
        let comma = [Some(member), previous]
            .into_iter()
            .flatten()
            .map(|it| self.skip_blank(it.value.end))
            .find(is_comma);
        let cut = match comma {
            _ if self.has_own_lines(member) => self.lines_of(member),
            Some(comma) if comma == member.value.end => {
                member.start..self.text.len() - self.text[comma + 1..].trim_start_matches(' ').len()
            }
            _ => self.text[..member.start].trim_end_matches(' ').len()..member.value.end,
        };
        comma.filter(|at| !cut.contains(at)).map(|at| at..at + 1).into_iter().chain([cut]).collect()
    }

    /// A header takes one blank line and, if asked, the comments just above it.
    fn cut(&self, piece: &Piece, with_comments: bool) -> Vec<Range<usize>> {
        let Range { mut start, end } = self.lines_of(piece);
        match piece.role {
            Role::Member(_) => return self.cut_member(piece),
            Role::Line => {}
            Role::Header => {
                let top = if with_comments { self.comments_above(start) } else { start };
                // Those that open the file are about all of it.
                if top > self.line_start(0) {
                    let above = self.line_start(top - 1);
                    start = if self.text[above..top].trim().is_empty() { above } else { top };
                }
            }
        }
        std::iter::once(start..end).collect()
    }

    /// Where the run of comments that ends just above a line starts.
    fn comments_above(&self, line: usize) -> usize {
        // Not into a text of many lines.
        let earlier = &self.pieces[..self.pieces.partition_point(|it| it.start < line)];
        let last = earlier
            .last()
            .map(|it| if it.value.end <= line { it.value.end } else { it.value.start });
        let floor = last.map_or(self.line_start(0), |at| self.line_end(at));
        let above = |at: &usize| {
            (*at > floor)
                .then(|| self.line_start(at - 1))
                .filter(|line| self.text[*line..*at].trim_start().starts_with('#'))
        };
        std::iter::successors(Some(line), above).last().unwrap_or(line)
    }
}

/// A piece's path, with another key at the end of `path`.
fn renamed(piece: &Piece, path: &[PathStep], key: &str) -> Vec<PathStep> {
    [&path[..path.len() - 1], &[PathStep::Key(key.into())], &piece.path[path.len()..]].concat()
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
