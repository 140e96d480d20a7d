use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::{LootEntryKind, LootId};

/// One player's bags, limits, pity and pseudo-random streaks. Keep it, pass it to each roll, and
/// save it.
///
/// A count is filed under its table and award, with repeats of an award in a table numbered, so
/// moving an entry past different ones loses nothing.
#[derive(Debug)]
pub struct LootMemory<I>(Option<Box<Remembered<I>>>);

impl<I: Clone> Clone for LootMemory<I> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Some(own), Some(source)) => own.counts.clone_from(&source.counts),
            _ => *self = source.clone(),
        }
    }
}

/// Boxed, because every actor has a memory and few ever use it.
#[derive(Debug, Clone)]
struct Remembered<I> {
    counts: IndexMap<Key<I>, Counts>,
    /// Room for the weights of one pick, which is no part of its state.
    weights: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key<I> {
    pub(crate) table: Arc<str>,
    pub(crate) award: LootEntryKind<I>,
    pub(crate) mention: u32,
}

/// What a [`LootMemory`] holds about one entry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How often it has won.
    pub wins: u64,
    /// Its failed tries since its last win.
    pub misses: u64,
    /// How many of it have left the bag since that was last filled.
    pub drawn: u64,
}

impl<I> LootMemory<I> {
    /// The memory of a player who has never rolled.
    #[inline]
    pub fn new() -> Self {
        Self(None)
    }

    /// Forgets everything.
    #[inline]
    pub fn clear(&mut self) {
        if let Some(remembered) = &mut self.0 {
            remembered.counts.clear();
        }
    }

    /// Forgets one table, as when a new banner starts.
    pub fn forget(&mut self, table: &str) {
        self.counts().retain(|key, _| &*key.table != table);
    }

    /// Each entry that it remembers, with the id of its table: for a pity counter on screen.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &LootEntryKind<I>, Counts)> {
        self.entries().map(|(key, counts)| (&*key.table, &key.award, *counts))
    }

    fn entries(&self) -> impl Iterator<Item = (&Key<I>, &Counts)> {
        self.0.iter().flat_map(|remembered| &remembered.counts)
    }

    fn counts(&mut self) -> &mut IndexMap<Key<I>, Counts> {
        &mut self.remembered().counts
    }

    pub(crate) fn weights(&mut self) -> &mut Vec<f64> {
        &mut self.remembered().weights
    }

    fn remembered(&mut self) -> &mut Remembered<I> {
        self.0.get_or_insert_with(|| {
            Box::new(Remembered { counts: IndexMap::new(), weights: Vec::new() })
        })
    }
}

impl<I: LootId> LootMemory<I> {
    /// Hashes what its save would hold, in the same order.
    #[doc(hidden)]
    pub fn add_to(&self, sum: &mut impl Hasher) {
        self.entries().count().hash(sum);
        for (key, Counts { wins, misses, drawn }) in self.entries() {
            (key, wins, misses, drawn).hash(sum);
        }
    }

    /// Lets counts follow tables and awards that have new ids. `rename` sees each entry's table and
    /// award, and may change them. Where two entries become one, the first one's counts stay.
    pub fn rename(&mut self, rename: impl FnMut(&mut Arc<str>, &mut LootEntryKind<I>)) {
        self.refile(rename, |_first, _later| {});
    }

    /// The same, but where two entries become one, their wins and draws add up and the longer run of
    /// misses stays. So no limit starts again, and no pity is lost.
    #[doc(hidden)]
    pub fn rename_adding_up(&mut self, rename: impl FnMut(&mut Arc<str>, &mut LootEntryKind<I>)) {
        self.refile(rename, |first, later| {
            first.wins = first.wins.saturating_add(later.wins);
            first.drawn = first.drawn.saturating_add(later.drawn);
            first.misses = first.misses.max(later.misses);
        });
    }

    fn refile(
        &mut self,
        mut rename: impl FnMut(&mut Arc<str>, &mut LootEntryKind<I>),
        merge: fn(&mut Counts, Counts),
    ) {
        let Some(remembered) = self.0.take() else { return };
        for (mut key, counts) in remembered.counts {
            rename(&mut key.table, &mut key.award);
            self.counts().entry(key).and_modify(|first| merge(first, counts)).or_insert(counts);
        }
    }

    /// An entry with no key has nothing to remember.
    pub(crate) fn get(&self, key: Option<&Key<I>>) -> Counts {
        key.and_then(|key| self.0.as_ref()?.counts.get(key)).copied().unwrap_or_default()
    }

    pub(crate) fn update(&mut self, key: Option<&Key<I>>, change: impl FnOnce(&mut Counts)) {
        let Some(key) = key else { return };
        // Looked up first, so that the key is cloned only once.
        match self.counts().get_mut(key) {
            Some(counts) => change(counts),
            None => change(self.counts().entry(key.clone()).or_default()),
        }
    }
}

impl<I> Default for LootMemory<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: LootId> PartialEq for LootMemory<I> {
    fn eq(&self, other: &Self) -> bool {
        self.entries().count() == other.entries().count()
            && self.entries().all(|(key, counts)| other.get(Some(key)) == *counts)
    }
}

/// A list of rows, because most formats want a map's keys to be text.
#[cfg(feature = "serde")]
mod serde_impls {
    use std::sync::Arc;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Counts, Key, LootEntryKind, LootId, LootMemory};

    const FORMAT: u32 = 1;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Save<A> {
        #[serde(deserialize_with = "known_format")]
        format: u32,
        entries: Vec<Row<A>>,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Row<A> {
        table: Arc<str>,
        award: A,
        mention: u32,
        wins: u64,
        misses: u64,
        drawn: u64,
    }

    fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
        match u32::deserialize(deserializer)? {
            FORMAT => Ok(FORMAT),
            other => {
                Err(D::Error::custom(format!("this version reads format {FORMAT}, not {other}")))
            }
        }
    }

    impl<I: Serialize> Serialize for LootMemory<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let rows = self.entries().map(
                |(Key { table, award, mention }, &Counts { wins, misses, drawn })| Row {
                    table: Arc::clone(table),
                    award,
                    mention: *mention,
                    wins,
                    misses,
                    drawn,
                },
            );
            Save { format: FORMAT, entries: rows.collect() }.serialize(serializer)
        }
    }

    impl<'de, I: LootId + Deserialize<'de>> Deserialize<'de> for LootMemory<I> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let mut memory = Self::new();
            let rows = Save::<LootEntryKind<I>>::deserialize(deserializer)?.entries;
            for (index, Row { table, award, mention, wins, misses, drawn }) in
                rows.into_iter().enumerate()
            {
                if memory
                    .counts()
                    .insert(Key { table, award, mention }, Counts { wins, misses, drawn })
                    .is_some()
                {
                    return Err(D::Error::custom(format!(
                        "entries[{index}]: this entry is listed twice"
                    )));
                }
            }
            Ok(memory)
        }
    }
}
