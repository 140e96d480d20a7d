//! Names as bits, so that matching a list against a blow is one `&`.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Name;

/// How many words of bits lie in place.
const NEAR: usize = 2;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct NameSet {
    near: [u64; NEAR],
    /// The further words, if any has a bit. Few games ask for so many names.
    far: Option<Arc<[u64]>>,
}

impl NameSet {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.near == [0; NEAR] && self.far.is_none()
    }

    /// Whether the two have a name in common.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        overlap(&self.near, &other.near) || overlap(self.far(), other.far())
    }

    /// As a filter: an empty one lets anything through.
    #[inline]
    pub(crate) fn admits(&self, names: &Self) -> bool {
        self.is_empty() || self.meets(names)
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        for (own, other) in self.near.iter_mut().zip(other.near) {
            *own |= other;
        }
        if let Some(far) = &other.far {
            self.add_far(far);
        }
    }

    #[inline(never)]
    fn add_far(&mut self, other: &Arc<[u64]>) {
        let Some(own) = &self.far else { return self.far = Some(Arc::clone(other)) };
        let word = |words: &[u64], position: usize| words.get(position).copied().unwrap_or(0);
        let positions = 0..own.len().max(other.len());
        self.far = Some(positions.map(|it| word(own, it) | word(other, it)).collect());
    }

    #[inline]
    pub(crate) fn with(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both.add(other);
        both
    }

    fn insert(&mut self, bit: usize) {
        let (position, word) = (bit / 64, 1 << (bit % 64));
        if position < NEAR {
            self.near[position] |= word;
        } else {
            self.add_far(
                &(NEAR..=position).map(|it| if it == position { word } else { 0 }).collect(),
            );
        }
    }

    fn contains(&self, bit: usize) -> bool {
        let mut words = self.near.iter().chain(self.far());
        words.nth(bit / 64).is_some_and(|word| word & (1 << (bit % 64)) != 0)
    }

    #[inline]
    fn far(&self) -> &[u64] {
        self.far.as_deref().unwrap_or_default()
    }
}

#[inline]
fn overlap(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

/// The names that have a bit. Most ids have none, since nothing asks for them.
#[derive(Debug, Clone, Default)]
pub(crate) struct NameTable {
    names: Vec<Name>,
    bits: HashMap<Name, usize>,
}

impl NameTable {
    /// Gives each name a bit, if it has none yet.
    pub(crate) fn add(&mut self, names: impl IntoIterator<Item = Name>) -> NameSet {
        let mut set = NameSet::default();
        for name in names {
            let bit = *self.bits.entry(name).or_insert_with_key(|name| {
                self.names.push(name.clone());
                self.names.len() - 1
            });
            set.insert(bit);
        }
        set
    }

    /// Those of the names that have a bit.
    pub(crate) fn find(&self, names: impl IntoIterator<Item = Name>) -> NameSet {
        let mut set = NameSet::default();
        for name in names {
            if let Some(bit) = self.bits.get(&name) {
                set.insert(*bit);
            }
        }
        set
    }

    pub(crate) fn spell(&self, set: &NameSet) -> Vec<Name> {
        let in_set = self.names.iter().enumerate().filter(|(bit, _)| set.contains(*bit));
        in_set.map(|(_, name)| name.clone()).collect()
    }
}

/// Each tag, and what comes before each of its dots.
pub(crate) fn with_parents<T: AsRef<str>>(tags: &[T]) -> Vec<Name> {
    tags.iter().map(AsRef::as_ref).flat_map(zoa_stats::tags::with_parents).map(Name::new).collect()
}
