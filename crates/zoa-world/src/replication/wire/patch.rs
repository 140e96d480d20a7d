use serde::{Deserialize, Serialize};

use super::{Unreadable, Value};

/// What turns one [`Value`] into another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Patch {
    /// Needs nothing of the old value.
    Set(Value),
    /// Of a list.
    Edit {
        /// Each with how many items to pass over before it.
        changes: Vec<(u64, Patch)>,
        splice: Option<Splice>,
    },
}

/// Changes the length of a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Splice {
    pub(super) at: u64,
    pub(super) removed: u64,
    pub(super) inserted: Vec<Value>,
}

impl Patch {
    /// It takes time in proportion to the values. A list that has grown or shrunk is taken to have
    /// done so in one place, as a list of conditions mostly has.
    pub(crate) fn between(old: &Value, new: &Value) -> Self {
        let (Value::List(old), Value::List(new)) = (old, new) else {
            return Self::Set(new.clone());
        };
        let mut kept_at_end = 0;
        if old.len() != new.len() {
            let from_end = old.iter().rev().zip(new.iter().rev());
            kept_at_end = from_end.take_while(|(old, new)| old == new).count();
        }
        let old = &old[..old.len() - kept_at_end];
        let new = &new[..new.len() - kept_at_end];

        let mut changes = Vec::new();
        let mut passed_over = 0;
        for (old, new) in old.iter().zip(new) {
            if old == new {
                passed_over += 1;
            } else {
                changes.push((passed_over, Self::between(old, new)));
                passed_over = 0;
            }
        }
        let paired = old.len().min(new.len());
        let splice = (old.len() != new.len()).then(|| Splice {
            at: paired as u64,
            removed: (old.len() - paired) as u64,
            inserted: new[paired..].to_vec(),
        });
        Self::Edit { changes, splice }
    }

    pub(crate) fn apply(self, value: &mut Value) -> Result<(), Unreadable> {
        let (changes, splice) = match self {
            Self::Set(new) => {
                *value = new;
                return Ok(());
            }
            Self::Edit { changes, splice } => (changes, splice),
        };
        let Value::List(items) = value else { return Err(Unreadable) };
        let mut rest = items.iter_mut();
        for (passed_over, change) in changes {
            change.apply(rest.nth(index(passed_over)?).ok_or(Unreadable)?)?;
        }
        if let Some(Splice { at, removed, inserted }) = splice {
            let gone = index(at)?..index(at.saturating_add(removed))?;
            items.get(gone.clone()).ok_or(Unreadable)?;
            items.splice(gone, inserted);
        }
        Ok(())
    }
}

fn index(number: u64) -> Result<usize, Unreadable> {
    usize::try_from(number).map_err(|_| Unreadable)
}
