//! Actors' ids. The low half of one is a *place*, and the high half counts how often that was reused.

use std::sync::Arc;

use zoa_stats::ActorId;

const REUSE: u64 = 1 << 32;

/// How many places, or free ids, are kept in one allocation.
const PAGE: usize = 256;

const VACANT: u32 = u32::MAX;

#[inline]
pub(crate) fn place_of(id: ActorId) -> usize {
    (id.0 % REUSE) as usize
}

/// The next id of the same place. A place whose count is used up is never used again.
pub(super) fn successor(id: ActorId) -> Option<ActorId> {
    id.0.checked_add(REUSE).map(ActorId)
}

/// The `number`th of the ids that no world ever hands out.
pub(super) fn never_spawned(number: u64) -> ActorId {
    ActorId(number * REUSE + (REUSE - 1))
}

/// The index of the actor in each place. A page with no actor takes no memory.
#[derive(Debug, Default)]
pub(super) struct Places {
    pages: Vec<Option<Box<[u32; PAGE]>>>,
}

zoa_stats::clone_reusing_buffers!(Places { pages });

impl Places {
    #[inline]
    pub(super) fn get(&self, place: usize) -> Option<usize> {
        let index = self.pages.get(place / PAGE)?.as_ref()?[place % PAGE];
        (index != VACANT).then_some(index as usize)
    }

    pub(super) fn set(&mut self, place: usize, index: usize) {
        if self.pages.len() <= place / PAGE {
            self.pages.resize(place / PAGE + 1, None);
        }
        let page = self.pages[place / PAGE].get_or_insert_with(|| Box::new([VACANT; PAGE]));
        page[place % PAGE] = index as u32;
    }

    pub(super) fn clear(&mut self, place: usize) {
        let Some(page) = &mut self.pages[place / PAGE] else { return };
        page[place % PAGE] = VACANT;
        if **page == [VACANT; PAGE] {
            self.pages[place / PAGE] = None;
        }
    }

    /// In the order of their places.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        let all = self.pages.iter().flatten().flat_map(|page| page.iter());
        all.filter(|index| **index != VACANT).map(|index| *index as usize)
    }
}

/// A stack of the ids that the next actors will get. Clones share its pages until they change one.
#[derive(Debug, Default)]
pub(super) struct FreeIds {
    /// None is empty.
    pages: Vec<Arc<Vec<ActorId>>>,
}

zoa_stats::clone_reusing_buffers!(FreeIds { pages });

impl FreeIds {
    pub(super) fn last(&self) -> Option<ActorId> {
        self.pages.last()?.last().copied()
    }

    pub(super) fn push(&mut self, id: ActorId) {
        match self.pages.last_mut() {
            Some(page) if page.len() < PAGE => Arc::make_mut(page).push(id),
            _ => self.pages.push(Arc::new(vec![id])),
        }
    }

    pub(super) fn pop(&mut self) -> Option<ActorId> {
        let page = Arc::make_mut(self.pages.last_mut()?);
        let id = page.pop();
        if page.is_empty() {
            self.pages.pop();
        }
        id
    }

    /// From the bottom.
    pub(super) fn iter(&self) -> impl Iterator<Item = ActorId> {
        self.pages.iter().flat_map(|page| page.iter().copied())
    }
}

impl FromIterator<ActorId> for FreeIds {
    fn from_iter<I: IntoIterator<Item = ActorId>>(ids: I) -> Self {
        let mut free = Self::default();
        for id in ids {
            free.push(id);
        }
        free
    }
}
