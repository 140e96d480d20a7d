mod hash_index;

use std::fmt;

use hash_index::{FEW, HashIndex};

use super::id::TextRef;
use crate::{AsId, Id};

/// A table keyed by id. It iterates in the order of the folded ids, on every platform.
///
/// It is made for reading: a lookup takes constant time, and an insertion takes linear time. Collect
/// an iterator to build a large one.
pub struct IdMap<K, V> {
    entries: Vec<(Id<K>, V)>,
    index: HashIndex,
}

impl<K, V> IdMap<K, V> {
    /// An empty table, which allocates nothing.
    pub fn new() -> Self {
        Self { entries: Vec::new(), index: HashIndex::EMPTY }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The value under `id`.
    #[inline(always)]
    pub fn get(&self, id: impl AsId<K>) -> Option<&V> {
        self.get_key_value(id).map(|(_, value)| value)
    }

    /// The value under `id`, with the id as the table spells it.
    #[inline(always)]
    pub fn get_key_value(&self, id: impl AsId<K>) -> Option<(&Id<K>, &V)> {
        self.position(id).map(|index| self.at(index))
    }

    /// The value under `id`, to change.
    #[inline]
    pub fn get_mut(&mut self, id: impl AsId<K>) -> Option<&mut V> {
        self.position(id).map(|index| self.at_mut(index))
    }

    /// Whether `id` has a value.
    #[inline]
    pub fn contains(&self, id: impl AsId<K>) -> bool {
        self.position(id).is_some()
    }

    /// Sets the value under `id`, and returns the one that it replaces.
    pub fn insert(&mut self, id: impl Into<Id<K>>, value: V) -> Option<V> {
        let id = id.into();
        match self.get_mut(&id) {
            Some(old) => Some(std::mem::replace(old, value)),
            None => {
                self.insert_new(id, value);
                None
            }
        }
    }

    /// Takes the value under `id` out.
    pub fn remove(&mut self, id: impl AsId<K>) -> Option<V> {
        let (_, value) = self.entries.remove(self.position(id)?);
        self.reindex();
        Some(value)
    }

    /// The ids, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Id<K>> + Clone {
        self.iter().map(|(id, _)| id)
    }

    /// The values, in the order of their ids.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The entries, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Id<K>, &V)> + Clone {
        self.into_iter()
    }

    /// The entries, in order, to change their values.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&Id<K>, &mut V)> {
        self.entries.iter_mut().map(|(id, value)| (&*id, value))
    }

    /// A table with the same ids, and for each value what `change` makes of it, in order.
    pub fn map<U>(&self, mut change: impl FnMut(&V) -> U) -> IdMap<K, U> {
        let entries = self.entries.iter().map(|(id, value)| (id.clone(), change(value)));
        IdMap { entries: entries.collect(), index: self.index.clone() }
    }

    /// The entry at a position, which must be less than the length.
    #[inline]
    pub fn at(&self, index: usize) -> (&Id<K>, &V) {
        let (id, value) = &self.entries[index];
        (id, value)
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, index: usize) -> &mut V {
        &mut self.entries[index].1
    }

    /// Where `id` comes in the order.
    #[inline(always)]
    pub fn position(&self, id: impl AsId<K>) -> Option<usize> {
        let id = id.as_id();
        let (text, hash) = (id.text(), id.quick_hash());
        // An id that was made beforehand nearly always ends here. The rest would only swell each caller.
        if text.is_filled_up() {
            let first = self.index.first(hash)?;
            if self.entries.get(first).is_some_and(|(key, _)| key.is_short_copy_of(id)) {
                return Some(first);
            }
        }
        self.position_by_search(text, hash)
    }

    /// It takes the id in parts, which stay in registers.
    #[inline(never)]
    fn position_by_search(&self, text: TextRef<'_>, hash: u32) -> Option<usize> {
        self.search(hash, |key, _| key.has_text(text, hash))
    }

    /// Offers `wanted` at least every entry whose id has this hash.
    #[inline(always)]
    pub(crate) fn search(&self, hash: u32, wanted: impl Fn(&Id<K>, &V) -> bool) -> Option<usize> {
        self.index.search(hash, |position| {
            let (id, value) = self.at(position);
            wanted(id, value)
        })
    }

    /// Adds an id that is known to be absent, and returns its position.
    pub(crate) fn insert_new(&mut self, id: Id<K>, value: V) -> usize {
        let index = self.entries.partition_point(|(other, _)| *other < id);
        if self.entries.len() < FEW && size_of::<V>() > size_of::<Id<K>>() {
            // Every actor holds a few of these, and room for large values that never come adds up.
            self.entries.reserve_exact(1);
        }
        self.entries.insert(index, (id, value));
        self.reindex();
        index
    }

    fn reindex(&mut self) {
        self.index = HashIndex::new(self.entries.iter().map(|(id, _)| id.quick_hash()));
    }
}

/// Of entries with one id, the first spelling and the last value are kept, as with `insert`.
impl<K, V, I: Into<Id<K>>> FromIterator<(I, V)> for IdMap<K, V> {
    fn from_iter<T: IntoIterator<Item = (I, V)>>(entries: T) -> Self {
        let mut entries: Vec<_> = entries.into_iter().map(|(id, v)| (id.into(), v)).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                std::mem::swap(&mut later.1, &mut kept.1);
            }
            same
        });
        let mut map = Self { entries, index: HashIndex::EMPTY };
        map.reindex();
        map
    }
}

impl<'a, K, V> IntoIterator for &'a IdMap<K, V> {
    type Item = (&'a Id<K>, &'a V);
    type IntoIter =
        std::iter::Map<std::slice::Iter<'a, (Id<K>, V)>, fn(&'a (Id<K>, V)) -> Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.iter().map(|(id, value)| (id, value))
    }
}

impl<K, V> IntoIterator for IdMap<K, V> {
    type Item = (Id<K>, V);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<K, V, I: Into<Id<K>>> Extend<(I, V)> for IdMap<K, V> {
    fn extend<T: IntoIterator<Item = (I, V)>>(&mut self, more: T) {
        let more = more.into_iter().map(|(id, value)| (id.into(), value));
        *self = std::mem::take(self).into_iter().chain(more).collect();
    }
}

impl<K, V> Default for IdMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V: Clone> Clone for IdMap<K, V> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), index: self.index.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        // A tuple's own `clone_from` would drop the buffers of each value.
        self.entries.truncate(source.len());
        let (shared, more) = source.entries.split_at(self.len());
        for ((id, value), (source_id, source_value)) in self.entries.iter_mut().zip(shared) {
            id.clone_from(source_id);
            value.clone_from(source_value);
        }
        self.entries.extend_from_slice(more);
        self.index.clone_from(&source.index);
    }
}

impl<K, V: PartialEq> PartialEq for IdMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K, V: fmt::Debug> fmt::Debug for IdMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use std::collections::BTreeMap;
    use std::fmt;
    use std::marker::PhantomData;

    use serde::de::{Error, MapAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::{Id, IdMap};

    impl<K, V: Serialize> Serialize for IdMap<K, V> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self)
        }
    }

    impl<'de, K, V: Deserialize<'de>> Deserialize<'de> for IdMap<K, V> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_map(Entries(PhantomData))
        }
    }

    struct Entries<K, V>(PhantomData<IdMap<K, V>>);

    impl<'de, K, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = IdMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table keyed by id")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = BTreeMap::<Id<K>, V>::new();
            while let Some((id, value)) = map.next_entry()? {
                // The format sees two keys in `Mana` and `mana`, and one would silently win.
                if let Some((first, _)) = entries.get_key_value(&id) {
                    let message = format!("`{first}` and `{id}` are one id: keep only one");
                    return Err(A::Error::custom(message));
                }
                entries.insert(id, value);
            }
            Ok(entries.into_iter().collect())
        }
    }
}
