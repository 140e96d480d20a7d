//! Reads the parts of one file, and goes on past each fault so that all are reported at once.

use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use zoa_world::stats::Fault;
use zoa_world::stats::fault::PathStep;

use crate::deserializer::{Problem, TABLE};
use crate::diagnostic::Place;
use crate::files::SourceFile;
use crate::node::{Field, Located, Node, Value, path_below};
use crate::suggest::{choose_from, did_you_mean, listed, nearest};
use crate::{Diagnostic, syntax};

/// Each fault costs one more reading of its definition.
pub(crate) const MAX_FAULTS_EACH: usize = 1000;
/// How many values those readings may take in all, so that a huge definition gets fewer.
const MAX_REREAD: usize = 2_000_000;

pub(crate) struct Reader<'a> {
    pub(crate) file: &'a Arc<SourceFile>,
    pub(crate) found: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    pub(crate) fn place(&self, span: &Range<usize>) -> Place {
        Place { file: Arc::clone(self.file), span: span.clone() }
    }

    /// `name` is the dotted keys of what it is about.
    pub(crate) fn error(&mut self, span: &Range<usize>, name: &str, what: impl Into<String>) {
        self.found.push(Diagnostic::about(self.place(span), name, what));
    }

    pub(crate) fn warn(&mut self, span: &Range<usize>, code: &'static str, name: &str, what: &str) {
        self.found.push(Diagnostic::about(self.place(span), name, what).into_warning(code, name));
    }

    pub(crate) fn error_with_help(
        &mut self,
        span: &Range<usize>,
        name: &str,
        what: impl Into<String>,
        help: String,
    ) {
        self.found.push(Diagnostic::about(self.place(span), name, what).with_help(help));
    }

    /// Reads a value, cutting each faulty part out of it. It gives `None` if nothing usable is left.
    pub(crate) fn read<T: DeserializeOwned>(&mut self, name: &str, node: &mut Node) -> Option<T> {
        let most = (MAX_REREAD / node.size()).clamp(10, MAX_FAULTS_EACH);
        for _ in 0..most {
            let error = match T::deserialize(&*node) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let name = path_below(name, &error.path);
            let is_new = node.locate(&error.path, &[]).is_some();
            let at = error.path.iter().try_fold(&mut *node, Node::child_mut)?;
            match &error.problem {
                Problem::UnknownKey(keys) => {
                    self.check_keys(&name, at, keys);
                    continue;
                }
                Problem::MissingKey(key) if at.cut.iter().filter(|cut| cut == key).count() < 2 => {
                    if !at.cut.iter().any(|cut| cut == key) {
                        self.error(&at.span, &name, error.to_string());
                    }
                    at.stand_in(key);
                    continue;
                }
                // About a stand-in, or about a whole table that has just lost a part.
                _ if !is_new || !at.cut.is_empty() => {}
                Problem::UnknownWord(word, words) => {
                    self.error_with_help(
                        &at.span,
                        &name,
                        error.to_string(),
                        choose_from(word, words),
                    );
                }
                _ => self.error(&at.span, &name, error.to_string()),
            }
            let (last, above) = error.path.split_last()?;
            above.iter().try_fold(&mut *node, Node::child_mut)?.cut_out(last);
        }
        self.error(&node.span, name, format!("has more faults than the {most} shown"));
        None
    }

    /// Reports each key of a table that is not one of `keys`, and reads it as the nearest or not at all.
    pub(crate) fn check_keys(&mut self, name: &str, node: &mut Node, keys: &[&str]) {
        let Value::Table(fields) = &mut node.value else { return };
        if fields.iter().all(|field| keys.contains(&field.key.as_str())) {
            return;
        }
        let firsts = keys.iter().enumerate().filter(|(place, key)| !keys[..*place].contains(key));
        let keys: Vec<_> = firsts.map(|(_, key)| *key).collect();
        let mut present: Vec<_> =
            keys.iter().copied().filter(|key| fields.iter().any(|it| it.key == *key)).collect();
        fields.retain_mut(|field| {
            if keys.contains(&field.key.as_str()) {
                return true;
            }
            // By its letters, `min_level` is nearest to its opposite.
            let least_of = keys.iter().find(|key| field.key.strip_prefix("min_") == Some(key));
            let near = least_of.copied().or_else(|| nearest(&field.key, keys.iter().copied()));
            let help =
                near.map_or_else(|| format!("the keys here are {}", listed(&keys)), did_you_mean);
            self.error_with_help(
                &field.key_span,
                name,
                format!("unknown key `{}`", field.key),
                help,
            );
            // Only a slip of a letter or two is sure enough to check what lies below it.
            let is_slip = |near: &&str| strsim::osa_distance(&field.key.to_lowercase(), near) <= 2;
            let meant = near.filter(is_slip).filter(|near| !present.contains(near));
            match meant {
                Some(meant) => field.key = meant.into(),
                None => node
                    .cut
                    .push(near.filter(|it| !present.contains(it)).unwrap_or(&field.key).into()),
            }
            present.extend(meant);
            meant.is_some()
        });
    }

    /// Whether a node is a table. It is reported if it is not.
    pub(crate) fn is_table(&mut self, name: &str, node: &Node) -> bool {
        let is_table = matches!(node.value, Value::Table(_));
        if !is_table {
            self.error(&node.span, name, node.mismatch(TABLE).to_string());
        }
        is_table
    }

    /// The fields of a table, or none if it is something else.
    pub(crate) fn table(&mut self, name: &str, node: Node) -> Vec<Field> {
        match (self.is_table(name, &node), node.value) {
            (true, Value::Table(fields)) => fields,
            _ => Vec::new(),
        }
    }

    /// The items of a list, or none if it is something else.
    pub(crate) fn list(&mut self, name: &str, expected: &str, node: Node) -> Vec<Node> {
        if let Value::List(items) = node.value {
            return items;
        }
        self.error(&node.span, name, node.mismatch(expected).to_string());
        Vec::new()
    }

    /// Places a fault that a review found at `path` below `node`, whose own key is at `key_span`.
    pub(crate) fn fault(
        &mut self,
        name: &str,
        fault: &Fault,
        path: &[PathStep],
        node: &Node,
        key_span: &Range<usize>,
        help: Option<String>,
    ) {
        let Some(Located { node: at, key_span: own_key }) = node.locate(path, &fault.rests_on)
        else {
            return;
        };
        let names_its_key = matches!((&fault.undefined, path.last()), (Some((_, id)), Some(PathStep::Key(key))) if id == key);
        let span = match own_key {
            Some(key_span) if names_its_key && !matches!(at.value, Value::Text(_)) => key_span,
            None if std::ptr::eq(at, node) => key_span.clone(),
            _ => match (&fault.within, &at.value) {
                (Some(within), Value::Text(text)) => {
                    syntax::part_of_string(&self.file.text, &at.span, text, within)
                }
                _ => at.span.clone(),
            },
        };
        let name = path_below(name, path);
        let mut diagnostic =
            Diagnostic::about(self.place(&span), &name, &fault.message).with_details_of(fault);
        if let Some(code) = fault.code {
            diagnostic = diagnostic.into_warning(code, name);
        }
        self.found.push(help.into_iter().fold(diagnostic, Diagnostic::with_help));
    }
}
