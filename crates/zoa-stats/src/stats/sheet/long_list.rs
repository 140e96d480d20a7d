//! The modifiers of a stat that has many. It gives the very bits that a short list would.
//!
//! A sum of floats depends on its order, so a change sums all the numbers after it again. Those lie side
//! by side, apart from the modifiers. Adding one at the end changes no others, unless it outdoes one in
//! its group.

mod group;
mod order;

use order::Order;

use super::{Held, Owner};
use crate::{StatModifier, Time};

#[derive(Debug, Default)]
pub(super) struct LongList {
    /// Lowest first.
    orders: Vec<Order>,
}

crate::clone_reusing_buffers!(LongList { orders });

impl LongList {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Held> + Clone {
        self.orders.iter().flat_map(Order::iter)
    }

    pub(super) fn of_owner(&self, owner: Owner) -> impl Iterator<Item = &Held> {
        self.orders.iter().flat_map(move |order| order.of_owner(owner))
    }

    pub(super) fn insert(&mut self, held: Held) {
        let number = held.modifier.order;
        let found = self.orders.binary_search_by_key(&number, Order::number);
        let position = found.unwrap_or_else(|_| self.add_order(number));
        self.orders[position].insert(held);
    }

    fn add_order(&mut self, number: i32) -> usize {
        // Only now, so that a modifier which comes and goes finds its order's buffers again.
        self.orders.retain(|order| order.iter().next().is_some());
        let position = self.orders.partition_point(|order| order.number() < number);
        self.orders.insert(position, Order::new(number));
        position
    }

    /// Takes out the last modifier of an owner, and gives it with its end.
    pub(super) fn take(&mut self, owner: Owner) -> Option<(StatModifier, Time)> {
        self.orders.iter_mut().rev().find_map(|order| order.take(owner))
    }

    /// Says how many went.
    pub(super) fn remove_where(&mut self, goes: impl Fn(&Held) -> bool) -> usize {
        self.orders.iter_mut().map(|order| order.remove_where(&goes)).sum()
    }

    pub(super) fn apply(&self, start: f64) -> f64 {
        self.orders.iter().fold(start, |value, order| order.apply(value)) + 0.0
    }
}

impl FromIterator<Held> for LongList {
    fn from_iter<T: IntoIterator<Item = Held>>(modifiers: T) -> Self {
        let mut list = Self::default();
        for held in modifiers {
            list.insert(held);
        }
        list
    }
}
