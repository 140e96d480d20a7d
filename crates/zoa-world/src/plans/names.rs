//! Names as bits, so that matching a list against a blow is one `&`.

use std::collections::HashMap;

use smallvec::SmallVec;

use crate::Name;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct NameSet(SmallVec<[u64; 2]>);

impl NameSet {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the two have a name in common.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    /// As a filter: an empty one lets anything through.
    #[inline]
    pub(crate) fn admits(&self, names: &Self) -> bool {
        self.is_empty() || self.meets(names)
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        for (position, word) in other.0.iter().enumerate() {
            match self.0.get_mut(position) {
                Some(own) => *own |= word,
                None => self.0.push(*word),
            }
        }
    }

    #[inline]
    pub(crate) fn with(&self, other: &Self) -> Self {
        let mut both = Self(SmallVec::from_slice(&self.0));
        both.add(other);
        both
    }

    fn insert(&mut self, bit: usize) {
        if self.0.len() <= bit / 64 {
            self.0.resize(bit / 64 + 1, 0);
        }
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn contains(&self, bit: usize) -> bool {
        self.0.get(bit / 64).is_some_and(|word| word & (1 << (bit % 64)) != 0)
    }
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
