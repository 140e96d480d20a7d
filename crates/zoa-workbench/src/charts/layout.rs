//! Where the nodes of a graph go.

use indexmap::IndexMap;

/// At most so many of the nodes nearest to the starts, each with how many steps away it is.
pub(crate) fn nearest(
    neighbours: &[Vec<usize>],
    starts: impl IntoIterator<Item = usize>,
    most: usize,
) -> IndexMap<usize, usize> {
    let (mut steps, mut next): (IndexMap<_, _>, _) =
        (starts.into_iter().map(|start| (start, 0)).collect(), 0);
    while let Some((&node, &far)) = steps.get_index(next).filter(|_| steps.len() < most) {
        neighbours[node].iter().for_each(|other| _ = steps.entry(*other).or_insert(far + 1));
        next += 1;
    }
    steps.truncate(most);
    steps
}

/// A column and a row for each node. Edges lead to the right, and a node shares its row with its first child.
pub(crate) fn cells(nodes: &[usize], edges: &[(usize, usize)]) -> IndexMap<usize, (usize, usize)> {
    let mut columns = IndexMap::<usize, (usize, Option<usize>)>::new();
    while columns.len() < nodes.len() {
        let parents =
            |node: usize| edges.iter().filter(move |edge| edge.1 == node).map(|edge| edge.0);
        let mut waiting = nodes.iter().copied().filter(|node| !columns.contains_key(node));
        // In a cycle none is ready, and any will do.
        let ready =
            waiting.clone().find(|node| parents(*node).all(|parent| columns.contains_key(&parent)));
        let Some(node) = ready.or_else(|| waiting.next()) else { break };
        let parent = parents(node)
            .filter_map(|parent| Some((columns.get(&parent)?.0 + 1, Some(parent))))
            .max();
        columns.insert(node, parent.unwrap_or((0, None)));
    }
    let children = |parent| {
        columns.iter().rev().filter(move |(_, place)| place.1 == parent).map(|(node, _)| *node)
    };
    let (mut cells, mut waiting, mut row): (IndexMap<_, _>, Vec<_>, _) =
        (IndexMap::new(), children(None).collect(), 0);
    while let Some(node) = waiting.pop() {
        cells.insert(node, (columns[&node].0, row));
        row += usize::from(children(Some(node)).next().is_none());
        waiting.extend(children(Some(node)));
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_node_lies_right_of_all_that_it_needs_and_a_cycle_still_ends() {
        let cells = cells(&[3, 2, 1, 0, 8, 9], &[(0, 1), (0, 2), (0, 3), (1, 3), (8, 9), (9, 8)]);
        let places = [0, 1, 2, 3, 8, 9].map(|node| cells[&node]);
        assert_eq!(places, [(0, 0), (1, 1), (1, 0), (2, 1), (0, 2), (1, 2)]);
    }
}
