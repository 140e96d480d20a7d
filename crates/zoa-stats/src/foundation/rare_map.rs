use std::fmt;

use crate::{AsId, Id, IdMap};

/// An [`IdMap`] that every actor has and few ever use. While it is empty, it takes the room of a pointer.
pub struct RareMap<K, V>(Option<Box<IdMap<K, V>>>);

#[expect(missing_docs, reason = "each is as that of an `IdMap`")]
impl<K, V> RareMap<K, V> {
    #[inline]
    pub fn get(&self, id: impl AsId<K>) -> Option<&V> {
        self.0.as_ref()?.get(id)
    }

    pub fn get_mut(&mut self, id: impl AsId<K>) -> Option<&mut V> {
        self.0.as_mut()?.get_mut(id)
    }

    pub fn insert(&mut self, id: impl Into<Id<K>>, value: V) {
        self.0.get_or_insert_default().insert(id, value);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&Id<K>, &V)> {
        self.0.as_deref().map(IdMap::iter).into_iter().flatten()
    }

    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Id<K>, &mut V)> {
        self.0.iter_mut().flat_map(|map| map.iter_mut())
    }
}

// By hand, since a kind of id is only a marker, and need not be any of these.
impl<K, V: Clone> Clone for RareMap<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<K, V: fmt::Debug> fmt::Debug for RareMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<K, V> Default for RareMap<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K, V, I: Into<Id<K>>> FromIterator<(I, V)> for RareMap<K, V> {
    fn from_iter<T: IntoIterator<Item = (I, V)>>(entries: T) -> Self {
        let map: IdMap<K, V> = entries.into_iter().collect();
        Self((!map.is_empty()).then(|| Box::new(map)))
    }
}
