//! A first-in, first-out line of large things that come and go many times a frame.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

/// Each thing stays in its box from first to last, and the box is then used again. So nothing large
/// is moved, and nothing is allocated, not even the lists inside a thing.
#[derive(Debug)]
pub(crate) struct WaitingLine<T> {
    waiting: VecDeque<Box<T>>,
    spare: Vec<Box<T>>,
}

impl<T> Default for WaitingLine<T> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), spare: Vec::new() }
    }
}

impl<T> WaitingLine<T> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.waiting.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// A box to fill. It holds what was last recycled, or else what `blank` gives.
    #[inline(always)]
    pub(crate) fn spare(&mut self, blank: fn() -> T) -> Box<T> {
        self.spare.pop().unwrap_or_else(|| allocate(blank))
    }

    #[inline]
    pub(crate) fn push(&mut self, thing: Box<T>) {
        self.waiting.push_back(thing);
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Box<T>> {
        self.waiting.pop_front()
    }

    #[inline]
    pub(crate) fn newest(&mut self) -> Option<&mut T> {
        self.waiting.back_mut().map(Box::as_mut)
    }

    #[inline]
    pub(crate) fn recycle(&mut self, thing: Box<T>) {
        self.spare.push(thing);
    }
}

#[cold]
#[inline(never)]
fn allocate<T>(blank: fn() -> T) -> Box<T> {
    Box::new(blank())
}

impl<T> Index<usize> for WaitingLine<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: usize) -> &T {
        &self.waiting[position]
    }
}

impl<T> IndexMut<usize> for WaitingLine<T> {
    #[inline]
    fn index_mut(&mut self, position: usize) -> &mut T {
        &mut self.waiting[position]
    }
}
