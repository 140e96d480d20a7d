//! Where new text goes, and which text goes with a piece.

use std::ops::Range;

use toml::Table;
use zoa_world::stats::fault::PathStep;

use super::{Splices, block, dotted, header};
use crate::editor::outline::{Outline, Piece, Role};

impl Outline<'_> {
    /// Adds a key or an item after its nearest kin. A list of tables under `[[headers]]` needs `keys`.
    pub(super) fn insertion(
        &self,
        path: &[PathStep],
        value: &str,
        keys: Option<&Table>,
    ) -> Splices {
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
            (None, Some(holder)) if !self.text[holder.value.clone()].starts_with(['{', '[']) => {
                vec![(holder.value.clone(), bracketed(&path[depth], &entry(depth)))]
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

    pub(super) fn new_line(&self, after: &Piece, line: &str) -> (Range<usize>, String) {
        let (end, indent) =
            (self.line_end(after.value.end), &self.text[self.line_start(after.start)..after.start]);
        let is_ended = self.text[..end].ends_with('\n');
        (end..end, if is_ended { format!("{indent}{line}\n") } else { format!("\n{indent}{line}") })
    }

    pub(super) fn new_block(&self, at: usize, block: &str) -> (Range<usize>, String) {
        let last_line = self.text[..at].lines().next_back().unwrap_or_default();
        let gap = match self.text[..at].ends_with('\n') {
            _ if at == 0 => "",
            true if last_line.trim().is_empty() => "",
            true => "\n",
            false => "\n\n",
        };
        (at..at, format!("{gap}{block}"))
    }

    pub(super) fn new_member(&self, after: &Piece, entry: &str) -> Splices {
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

    pub(super) fn has_own_lines(&self, member: &Piece) -> bool {
        let rest = self.text[member.value.end..self.line_end(member.value.end)]
            .trim_start_matches([' ', '\t', ',']);
        self.text[self.line_start(member.start)..member.start].trim().is_empty()
            && rest.starts_with(['#', '\r', '\n'])
    }

    /// The member, and one comma.
    pub(super) fn cut_member(&self, member: &Piece) -> Vec<Range<usize>> {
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
    pub(super) fn cut(&self, piece: &Piece, with_comments: bool) -> Vec<Range<usize>> {
        let Range { mut start, end } = self.lines_of(piece);
        match piece.role {
            Role::Member(_) => return self.cut_member(piece),
            Role::Line if with_comments => start = self.own_comments(piece),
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

    /// Where the comments start that are about this line alone. Those over a run of lines head them all.
    pub(super) fn own_comments(&self, piece: &Piece) -> usize {
        let Range { start, end } = self.lines_of(piece);
        let next = self.text[end..self.line_end(end)].trim_start();
        let heads_a_run =
            piece.role != Role::Header && !next.is_empty() && !next.starts_with(['#', '[']);
        let top = self.comments_above(start);
        // Those that open the file are about all of it.
        if heads_a_run || top == self.line_start(0) { start } else { top }
    }

    /// The comment at the end of a piece's last line with the spaces before it, or where one would go.
    pub(super) fn comment_after(&self, piece: &Piece) -> Range<usize> {
        let rest = self.text[piece.value.end..self.line_end(piece.value.end)]
            .trim_end_matches(['\r', '\n']);
        let before = rest.split('#').next().unwrap_or_default().trim_end();
        piece.value.end + before.len()..piece.value.end + rest.len()
    }

    /// Where the run of comments that ends just above a line starts.
    pub(super) fn comments_above(&self, line: usize) -> usize {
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

/// A list or a table with one entry, in place of a value that can hold none.
fn bracketed(step: &PathStep, entry: &str) -> String {
    match step {
        PathStep::Index(_) => format!("[{entry}]"),
        PathStep::Key(_) => format!("{{ {entry} }}"),
    }
}
