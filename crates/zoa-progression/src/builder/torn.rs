//! Finds the nodes that require both sides of an exclusion.
//!
//! A node's *followers* are itself and all that require it, directly or not. A node is *torn* if it
//! follows two rivals.

use std::collections::BTreeSet;

use crate::tables::{Need, Tables};

/// How many pairs of rivals one sweep follows: a bit for each.
const BATCH: usize = u128::BITS as usize;

/// A node, in a list that puts it after its other followers.
struct Place {
    node: usize,
    /// The places of the nodes that require it directly.
    required_by: Vec<usize>,
    /// No follower comes before this place.
    first_follower: usize,
}

/// The nodes that cannot be held without both sides of an exclusion. `requires` must have no cycle.
pub(super) fn torn(tables: &Tables) -> BTreeSet<usize> {
    let (places, place_of) = arrange(tables);
    let mut pairs = Vec::new();
    for (later, place) in places.iter().enumerate() {
        for &rival in &tables.node(place.node).excludes {
            // The followers of most rivals lie apart, so there is nothing to look for.
            if (place.first_follower..later).contains(&place_of[rival]) {
                pairs.push((place_of[rival], later));
            }
        }
    }

    let mut is_torn = vec![false; places.len()];
    for batch in pairs.chunks(BATCH) {
        sweep(&places, batch, &mut is_torn);
    }
    places.iter().zip(is_torn).filter(|(_, is_torn)| *is_torn).map(|(it, _)| it.node).collect()
}

/// Lists the nodes depth first, which keeps the followers of each close together. It also gives
/// each node's place. The stack is our own, because a chain may be very deep.
fn arrange(tables: &Tables) -> (Vec<Place>, Vec<usize>) {
    let required_by = |node: usize| {
        let dependents = tables.node(node).dependents.iter();
        dependents.filter(|it| it.need == Need::Requires).map(|it| it.node)
    };
    let mut places = Vec::<Place>::new();
    let mut place_of = vec![0; tables.nodes.len()];
    let mut is_seen = vec![false; tables.nodes.len()];
    let roots = (0..tables.nodes.len()).filter(|node| tables.node(*node).requires.is_empty());
    let mut stack: Vec<_> = roots.map(|root| (root, required_by(root))).collect();
    while let Some((node, rest)) = stack.last_mut() {
        if let Some(next) = rest.find(|next| !is_seen[*next]) {
            is_seen[next] = true;
            stack.push((next, required_by(next)));
            continue;
        }
        let required_by: Vec<_> = required_by(*node).map(|other| place_of[other]).collect();
        let first_follower =
            required_by.iter().map(|at| places[*at].first_follower).fold(places.len(), usize::min);
        place_of[*node] = places.len();
        places.push(Place { node: *node, required_by, first_follower });
        stack.pop();
    }
    (places, place_of)
}

/// Marks the places that follow both of any of these pairs, each of an earlier place and a later one.
fn sweep(places: &[Place], pairs: &[(usize, usize)], is_torn: &mut [bool]) {
    let (mut first, mut last) = (usize::MAX, 0);
    for &(earlier, later) in pairs {
        first = first.min(places[earlier].first_follower);
        last = last.max(later);
    }
    // For each place from `first`: the pairs whose earlier side it follows, and whose later side.
    let mut follows = vec![(0_u128, 0_u128); last + 1 - first];
    for (bit, &(earlier, later)) in pairs.iter().enumerate() {
        follows[earlier - first].0 |= 1 << bit;
        follows[later - first].1 |= 1 << bit;
    }
    for at in (first..=last).rev() {
        let (earlier, later) = follows[at - first];
        if earlier | later == 0 {
            continue;
        }
        is_torn[at] |= earlier & later != 0;
        for &next in places[at].required_by.iter().filter(|next| **next >= first) {
            follows[next - first].0 |= earlier;
            follows[next - first].1 |= later;
        }
    }
}
