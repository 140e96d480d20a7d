//! All that a roll remembers as it goes, and the chance of each way that it may stand.

use indexmap::IndexMap;

use crate::Counts;

#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// These four are of a table, and a position in it.
    Misses(usize, usize),
    Wins(usize, usize),
    Drawn(usize, usize),
    /// It has won in this visit to a table without duplicates.
    Taken(usize, usize),
    /// This item has been won in this visit to a unique table.
    Won(usize),
    /// The walk's target has been won in this roll.
    Got,
}

impl Mark {
    /// Marks of one kind and table lie together.
    fn code(self) -> u64 {
        let (kind, table, position) = match self {
            Self::Misses(table, entry) => (0, table, entry),
            Self::Wins(table, entry) => (1, table, entry),
            Self::Drawn(table, entry) => (2, table, entry),
            Self::Taken(table, entry) => (3, table, entry),
            Self::Won(award) => (4, 0, award),
            Self::Got => (5, 0, 0),
        };
        kind << 60 | (table as u64) << 32 | position as u64
    }
}

/// The code and the count of each mark that is not 0, by code.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct State(Vec<[u64; 2]>);

impl State {
    fn find(&self, mark: Mark) -> Result<usize, usize> {
        self.0.binary_search_by_key(&mark.code(), |[code, _]| *code)
    }

    pub(super) fn get(&self, mark: Mark) -> u64 {
        self.find(mark).map_or(0, |found| self.0[found][1])
    }

    pub(super) fn has(&self, mark: Mark) -> bool {
        self.find(mark).is_ok()
    }

    pub(super) fn set(&mut self, mark: Mark, count: u64) {
        match (self.find(mark), count) {
            (Ok(found), 0) => _ = self.0.remove(found),
            (Ok(found), _) => self.0[found][1] = count,
            (Err(_), 0) => {}
            (Err(place), _) => self.0.insert(place, [mark.code(), count]),
        }
    }

    pub(super) fn add_one(&mut self, mark: Mark) {
        self.set(mark, self.get(mark) + 1);
    }

    /// Clears each mark of this one's kind and table, whatever its position.
    pub(super) fn clear_all(&mut self, like: Mark) {
        self.0.retain(|[code, _]| code >> 32 != like.code() >> 32);
    }

    pub(super) fn counts(&self, table: usize, entry: usize) -> Counts {
        Counts {
            wins: self.get(Mark::Wins(table, entry)),
            misses: self.get(Mark::Misses(table, entry)),
            drawn: self.get(Mark::Drawn(table, entry)),
        }
    }

    /// What copying and hashing it costs, beside looking at one entry.
    pub(super) fn cost(&self) -> u64 {
        20 + 2 * self.0.len() as u64
    }
}

/// In the order that they were reached, so that sums come out the same everywhere.
#[derive(Clone, Default)]
pub(super) struct States(IndexMap<State, f64>);

impl States {
    pub(super) fn certain(state: State) -> Self {
        Self([(state, 1.0)].into())
    }

    pub(super) fn add(&mut self, state: State, chance: f64) {
        if chance > 0.0 {
            *self.0.entry(state).or_default() += chance;
        }
    }

    pub(super) fn add_share(&mut self, others: Self, share: f64) {
        if self.0.is_empty() && share == 1.0 {
            *self = others;
            return;
        }
        for (state, chance) in others {
            self.add(state, chance * share);
        }
    }

    pub(super) fn changed(self, change: impl Fn(&mut State)) -> Self {
        let mut changed = Self::default();
        for (mut state, chance) in self {
            change(&mut state);
            changed.add(state, chance);
        }
        changed
    }

    pub(super) fn cost(&self) -> u64 {
        1 + self.0.keys().map(State::cost).sum::<u64>()
    }
}

impl IntoIterator for States {
    type Item = (State, f64);
    type IntoIter = indexmap::map::IntoIter<State, f64>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
