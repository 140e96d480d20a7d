//! Changing keys and texts where they stand, so that all around them stays as it was typed.

use std::collections::HashMap;
use std::ops::Range;

use toml::Value;
use toml_edit::Key;
use zoa_world::stats::fault::PathStep;

use super::{Outcome, Text};
use crate::editor::outline::Piece;

/// What is to be written anew, by its path.
pub(in crate::editor) type Respelled = HashMap<Vec<PathStep>, String>;

impl Text {
    pub(in crate::editor) fn rename(&mut self, path: &[PathStep], key: &str) -> Outcome {
        self.respell(&Respelled::from([(path.into(), key.into())]), &Respelled::new())
    }

    /// All at once, since a large file may have thousands.
    pub(in crate::editor) fn respell(&mut self, keys: &Respelled, texts: &Respelled) -> Outcome {
        self.splice(|outline| {
            let mut splices = Vec::new();
            for piece in outline.pieces {
                for (depth, span) in keys_of(piece, outline.text) {
                    if let Some(key) = keys.get(&piece.path[..=depth]) {
                        splices.push((span, Key::new(key).to_string()));
                    }
                }
                if let Some(text) = texts.get(&piece.path) {
                    let quoted = in_same_quotes(&outline.text[piece.value.clone()], text);
                    splices.push((piece.value.clone(), quoted));
                }
            }
            splices
        })
    }
}

/// Each key that a piece spells, with its place in the piece's path.
fn keys_of(piece: &Piece, text: &str) -> Vec<(usize, Range<usize>)> {
    let is_key = |depth: &usize| matches!(piece.path[*depth], PathStep::Key(_));
    let mut at = piece.start;
    let mut keys = Vec::new();
    for depth in (piece.held..piece.path.len()).filter(is_key) {
        let start = text.len() - text[at..].trim_start_matches(['[', '.', ' ', '\t']).len();
        at = start + key_length(&text[start..]);
        keys.push((depth, start..at));
    }
    keys
}

/// Of the one key, bare or in quotes, that a text starts with.
fn key_length(text: &str) -> usize {
    let mut is_escaped = false;
    let ends_basic = |letter: char| {
        let is_end = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    };
    let length = match text.chars().next() {
        Some('"') => text[1..].find(ends_basic).map(|end| end + 2),
        Some('\'') => text[1..].find('\'').map(|end| end + 2),
        _ => text.find(['.', ' ', '\t', '=', ']']),
    };
    length.unwrap_or(text.len())
}

fn in_same_quotes(old: &str, text: &str) -> String {
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| old.starts_with(quotes));
    let quotes = quotes.unwrap_or("\"");
    let opens_line = old.strip_prefix(quotes).is_some_and(|it| it.starts_with(['\r', '\n']));
    let same = format!("{quotes}{}{text}{quotes}", if opens_line { "\n" } else { "" });
    let value = Value::from(text);
    if same.parse::<Value>().as_ref() == Ok(&value) { same } else { value.to_string() }
}
