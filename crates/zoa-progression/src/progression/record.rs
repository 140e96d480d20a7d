//! What an entity has earned and bought.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use super::{Purchase, Xp};

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Record {
    /// By the track's position, for those that have any.
    pub(super) xp: BTreeMap<usize, Xp>,
    /// By the currency's position, for those that are not 0.
    pub(super) given: BTreeMap<usize, i64>,
    /// In the order bought.
    pub(super) purchases: Vec<Purchase>,
}

static EMPTY: Record =
    Record { xp: BTreeMap::new(), given: BTreeMap::new(), purchases: Vec::new() };

/// Only a pointer until it is first changed, since most actors never earn anything.
#[derive(Debug, Default)]
pub(super) struct LazyRecord(Option<Box<Record>>);

impl Deref for LazyRecord {
    type Target = Record;

    #[inline]
    fn deref(&self) -> &Record {
        self.0.as_deref().unwrap_or(&EMPTY)
    }
}

impl DerefMut for LazyRecord {
    fn deref_mut(&mut self) -> &mut Record {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for LazyRecord {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Clone for LazyRecord {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        // A tree's nodes cannot be reused, but a record seldom changes.
        if self != source {
            self.0.clone_from(&source.0);
        }
    }
}
