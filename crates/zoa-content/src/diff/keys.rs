//! Compares two tables, key by key.

use std::collections::HashMap;

use zoa_world::stats::SourceId;

use crate::node::{Field, Node, Value};

/// `None` stands for a key or a row that one of them lacks.
pub(super) struct Difference<'a> {
    pub(super) path: Vec<String>,
    pub(super) old: Option<&'a Node>,
    pub(super) new: Option<&'a Node>,
}

pub(super) fn differences<'a>(old: &'a Node, new: &'a Node) -> Vec<Difference<'a>> {
    let mut walk = Walk { path: Vec::new(), found: Vec::new() };
    walk.fields(old.fields(), new.fields());
    walk.found
}

impl Difference<'_> {
    /// The old table with just this one change, unless that adds or drops a row.
    pub(super) fn applied_to(&self, old: &Node) -> Option<Node> {
        let mut changed = old.clone();
        let (last, above) = self.path.split_last()?;
        let holder = above.iter().try_fold(&mut changed, |node, step| node.entry(step))?;
        match (self.old, self.new, &holder.value) {
            (None, _, Value::List(_)) => return None,
            (_, Some(new), _) => holder.entry(last)?.replace_with(new),
            (_, None, _) => _ = holder.take(last)?,
        }
        Some(changed)
    }
}

struct Walk<'a> {
    path: Vec<String>,
    found: Vec<Difference<'a>>,
}

impl<'a> Walk<'a> {
    fn below(&mut self, step: String, old: Option<&'a Node>, new: Option<&'a Node>) {
        self.path.push(step);
        self.compare(old, new);
        self.path.pop();
    }

    fn compare(&mut self, old: Option<&'a Node>, new: Option<&'a Node>) {
        match (old.map(|it| &it.value), new.map(|it| &it.value)) {
            (Some(Value::Table(before)), Some(Value::Table(after)))
                if !self.is_reordered(before, after) =>
            {
                self.fields(before, after);
            }
            (Some(Value::Table(before)), None) if self.opens(before) => self.fields(before, &[]),
            (None, Some(Value::Table(after))) if self.opens(after) => self.fields(&[], after),
            (Some(Value::List(before)), Some(Value::List(after))) => {
                let are_rows =
                    before.iter().chain(after).any(|it| matches!(it.value, Value::Table(_)));
                if are_rows {
                    self.rows(before, after);
                } else if before.len() != after.len() || !before.iter().zip(after).all(is_same) {
                    self.note(old, new);
                }
            }
            (Some(before), Some(after)) if is_same_scalar(before, after) => {}
            _ => self.note(old, new),
        }
    }

    fn note(&mut self, old: Option<&'a Node>, new: Option<&'a Node>) {
        self.found.push(Difference { path: self.path.clone(), old, new });
    }

    /// Whether a table that only one of them has is told key by key. A node of a tree is told whole.
    fn opens(&self, fields: &[Field]) -> bool {
        !fields.is_empty() && !matches!(&self.path[..], [nodes, _] if nodes == "nodes")
    }

    /// Order matters in two tables: a `let` may read those before it, and the first of `weights` counts.
    fn is_reordered(&self, old: &[Field], new: &[Field]) -> bool {
        let shared = |own: &[Field], other: &[Field]| -> Vec<SourceId> {
            let ids = own.iter().map(|field| SourceId::new(&field.key));
            ids.filter(|id| other.iter().any(|field| *id == field.key.as_str())).collect()
        };
        self.path.last().is_some_and(|key| key == "let" || key == "weights")
            && shared(old, new) != shared(new, old)
    }

    fn fields(&mut self, old: &'a [Field], new: &'a [Field]) {
        // A game reads `extra` itself, where case matters. Any other key is an id, or a word of ours.
        let is_exact = self.path.iter().any(|key| key == "extra");
        let identity = |field: &'a Field| {
            (SourceId::new(&field.key), if is_exact { field.key.as_str() } else { "" })
        };
        let mut unmatched: HashMap<_, _> = old.iter().map(|it| (identity(it), &it.node)).collect();
        for field in new {
            self.below(field.key.clone(), unmatched.remove(&identity(field)), Some(&field.node));
        }
        for field in old.iter().filter(|field| unmatched.contains_key(&identity(field))) {
            self.below(field.key.clone(), Some(&field.node), None);
        }
    }

    /// The rows at the end that are the same are set aside, so that one that is put in or taken out does
    /// not seem to change all after it.
    fn rows(&mut self, old: &'a [Node], new: &'a [Node]) {
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|it| is_same(*it)).count();
        let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
        for number in 0..old.len().max(new.len()) {
            self.path.push(number.to_string());
            match (old.get(number), new.get(number)) {
                (Some(before), Some(after)) => self.compare(Some(before), Some(after)),
                (before, after) => self.note(before, after),
            }
            self.path.pop();
        }
    }
}

fn is_same((old, new): (&Node, &Node)) -> bool {
    let mut walk = Walk { path: Vec::new(), found: Vec::new() };
    walk.compare(Some(old), Some(new));
    walk.found.is_empty()
}

fn is_same_scalar(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Text(old), Value::Text(new)) => old == new,
        (Value::Flag(old), Value::Flag(new)) => old == new,
        (Value::Integer(old), Value::Integer(new)) => old == new,
        (Value::Float(old), Value::Float(new)) => old == new || (old.is_nan() && new.is_nan()),
        (Value::Integer(whole), Value::Float(float))
        | (Value::Float(float), Value::Integer(whole)) => *whole as f64 == *float,
        _ => false,
    }
}
