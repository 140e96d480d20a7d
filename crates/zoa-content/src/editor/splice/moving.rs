//! Copying and moving what is written, with its comments.

use std::ops::Range;

use zoa_world::stats::fault::PathStep;

use super::{Outcome, Splices, Text, header};
use crate::editor::outline::{Outline, Piece, Role};

/// A line or a member of a definition, as its copy is to have it.
struct Copied {
    path: Vec<PathStep>,
    value: String,
    above: String,
    after: String,
}

impl Text {
    pub(in crate::editor) fn duplicate(&mut self, path: &[PathStep], id: &str) -> Outcome {
        let (values, blocks) = self.read(|outline| outline.copies(path, id))?;
        for copied in values {
            self.add_copy(&copied)?;
        }
        if blocks.is_empty() {
            return Ok(());
        }
        self.splice(|outline| {
            let last = outline.spelling(path).rfind(|piece| piece.role == Role::Header);
            let end = last.map(|last| outline.lines_of(last).end);
            end.map(|end| outline.new_block(end, &blocks.join("\n"))).into_iter().collect()
        })
    }

    fn add_copy(&mut self, Copied { path, value, above, after }: &Copied) -> Outcome {
        self.splice(|outline| outline.insertion(path, value, None))?;
        if above.is_empty() && after.is_empty() {
            return Ok(());
        }
        self.splice(|outline| {
            let added = outline.spelling(path).filter(|piece| outline.has_comments(piece));
            let comments = added.flat_map(|piece| {
                let start = outline.line_start(piece.start);
                [(start..start, above.clone()), (outline.comment_after(piece), after.clone())]
            });
            comments.collect()
        })
    }

    /// `other` lies beside the end of `path`. Nothing moves if the two are spelled in ways that cannot
    /// stand in for each other.
    pub(in crate::editor) fn swap(&mut self, path: &[PathStep], other: &PathStep) -> Outcome {
        let other = [&path[..path.len() - 1], std::slice::from_ref(other)].concat();
        self.splice(|outline| {
            let first: Vec<_> = outline.spelling(path).collect();
            let second: Vec<_> = outline.spelling(&other).collect();
            let are_headers = first.iter().chain(&second).all(|piece| piece.role == Role::Header);
            match (&first[..], &second[..]) {
                _ if path == other => Vec::new(),
                ([_, ..], [_, ..]) if are_headers => outline.swap_blocks(&first, &second),
                ([first], [second]) if (&first.role, first.held) == (&second.role, second.held) => {
                    outline.swap_entries(first, second)
                }
                _ => Vec::new(),
            }
        })
    }
}

impl Outline<'_> {
    /// The lines and members of a definition under another id, and its blocks that have headers.
    fn copies(&self, path: &[PathStep], id: &str) -> (Vec<Copied>, Vec<String>) {
        let mut values = Vec::new();
        let mut blocks = Vec::new();
        for piece in self.spelling(path) {
            let mut copy = piece.path.clone();
            copy[path.len() - 1] = PathStep::Key(id.into());
            let lines = self.lines_of(piece);
            let above = &self.text[self.own_comments(piece)..lines.start];
            match piece.role {
                Role::Header => {
                    let keys = self.text[piece.value.end..lines.end].trim_end();
                    blocks.push(format!("{above}{}{keys}\n", header(&copy)));
                }
                _ => {
                    let has_lines = self.has_comments(piece);
                    let after = if has_lines { &self.text[self.comment_after(piece)] } else { "" };
                    values.push(Copied {
                        path: copy,
                        value: self.text[piece.value.clone()].into(),
                        above: if piece.role == Role::Line { above.into() } else { String::new() },
                        after: after.into(),
                    });
                }
            }
        }
        (values, blocks)
    }

    /// Whether the comments above it and after it can only be its own.
    fn has_comments(&self, piece: &Piece) -> bool {
        piece.role == Role::Line || self.has_own_lines(piece)
    }

    fn swap_entries(&self, first: &Piece, second: &Piece) -> Splices {
        let with_comments = self.has_comments(first) && self.has_comments(second);
        let parts = |piece: &Piece| {
            let mut parts = Vec::new();
            parts.push(piece.start..piece.value.end);
            if with_comments {
                let line = self.line_start(piece.start);
                parts.insert(0, self.comments_above(line)..line);
                parts.push(self.comment_after(piece));
            }
            parts
        };
        let text = |range: &Range<usize>| self.text[range.clone()].to_owned();
        let pairs = parts(first).into_iter().zip(parts(second));
        pairs.flat_map(|(a, b)| [(a.clone(), text(&b)), (b, text(&a))]).collect()
    }

    /// All the blocks of each go where the first of the other was.
    fn swap_blocks(&self, first: &[&Piece], second: &[&Piece]) -> Splices {
        let block = |piece: &&Piece| self.own_comments(piece)..self.lines_of(piece).end;
        let mut splices = Vec::new();
        for (own, other) in [(first, second), (second, first)] {
            let texts =
                other.iter().map(|piece| self.text[block(piece)].trim_end().to_owned() + "\n");
            splices.push((block(&own[0]), texts.collect()));
            splices.extend(own[1..].iter().map(|piece| (block(piece), String::new())));
        }
        splices
    }
}
