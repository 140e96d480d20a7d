//! Where the nodes of a tree go.

mod layers;
mod springs;
mod untangle;

use std::collections::VecDeque;

/// In the drawing's own units, in which a node with its name takes about 100 by 60.
pub(crate) type Point = [f64; 2];

/// A map of more nodes than this does not fit in columns.
const MAX_IN_LAYERS: usize = 30;

/// Nodes go by their places in a list.
#[derive(Default)]
pub(crate) struct Graph {
    /// For each node, where its file puts it.
    pub(crate) positions: Vec<Option<Point>>,
    /// From what is needed to what needs it.
    pub(crate) needs: Vec<(usize, usize)>,
    /// These go both ways.
    pub(crate) links: Vec<(usize, usize)>,
    pub(crate) starts: Vec<usize>,
}

impl Graph {
    /// The same graph always gives the same places.
    pub(crate) fn lay_out(&self) -> Vec<Point> {
        let is_map = self.positions.len() > MAX_IN_LAYERS && self.links.len() > self.needs.len();
        if is_map || self.positions.iter().any(Option::is_some) {
            springs::lay_out(self)
        } else {
            layers::lay_out(self)
        }
    }

    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.positions.len()];
        for &(from, to) in self.needs.iter().chain(&self.links) {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        neighbours
    }
}

/// How many steps each node is from the nearest of the starts, if there is any way.
fn steps_from(neighbours: &[Vec<usize>], starts: &[usize]) -> Vec<Option<usize>> {
    let mut steps = vec![None; neighbours.len()];
    let mut waiting: VecDeque<_> = starts.iter().map(|start| (*start, 0)).collect();
    while let Some((node, far)) = waiting.pop_front() {
        if steps[node].is_none() {
            steps[node] = Some(far);
            waiting.extend(neighbours[node].iter().map(|next| (*next, far + 1)));
        }
    }
    steps
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nearest_two(points: &[Point]) -> f64 {
        let pairs = points
            .iter()
            .enumerate()
            .flat_map(|(at, a)| points[..at].iter().map(move |b| distance(*a, *b)));
        pairs.fold(f64::MAX, zoa_world::stats::amount::min)
    }

    #[test]
    fn each_node_lies_right_of_all_that_it_needs_and_a_cycle_still_ends() {
        let needs = vec![(0, 1), (0, 2), (0, 3), (1, 3), (4, 5), (5, 4)];
        let points =
            Graph { positions: vec![None; 7], needs: needs.clone(), ..Graph::default() }.lay_out();
        assert!(
            needs[..4].iter().all(|(from, to)| points[*from][0] < points[*to][0]),
            "{points:?}"
        );
        assert!(nearest_two(&points) >= 60.0);
    }

    /// Twenty by twenty, each linked to the next across and down.
    fn lattice() -> Graph {
        let across = (0..400).filter(|it| it % 20 < 19).map(|it| (it, it + 1));
        let links = across.chain((0..380).map(|it| (it, it + 20))).collect();
        Graph { positions: vec![None; 400], links, ..Graph::default() }
    }

    #[test]
    fn a_map_is_spread_out_with_its_neighbours_close_and_no_two_nodes_on_each_other() {
        let graph = lattice();
        let points = graph.lay_out();
        let longest =
            graph.links.iter().map(|(a, b)| distance(points[*a], points[*b]) as u32).max();
        assert!(nearest_two(&points) >= 60.0 && longest < Some(600), "{longest:?}");
        assert!(distance(points[0], points[399]) > 3000.0);
        assert_eq!(points, graph.lay_out());
    }

    #[test]
    fn the_branches_along_a_ring_seldom_cross() {
        // Each of 40 nodes in a ring has four branches of three.
        let mut links: Vec<_> = (0..40).map(|it| (it, (it + 1) % 40)).collect();
        links.extend((0..480).map(|it| (if it % 3 == 0 { it / 12 } else { 39 + it }, 40 + it)));
        let points = Graph { positions: vec![None; 520], links: links.clone(), ..Graph::default() }
            .lay_out();
        let parts = |(from, to): (usize, usize), (one, other): (usize, usize)| {
            let ([x, y], [to_x, to_y]) = (points[from], points[to]);
            let side = |[at_x, at_y]: Point| (to_x - x) * (at_y - y) - (to_y - y) * (at_x - x);
            side(points[one]) * side(points[other]) < 0.0
        };
        let pairs = links.iter().flat_map(|a| links.iter().map(move |b| (*a, *b)));
        let crossings = pairs.filter(|(a, b)| a < b && parts(*a, *b) && parts(*b, *a)).count();
        assert!(crossings < 30, "{crossings}");
    }

    #[test]
    fn positions_keep_their_shape_in_any_unit_and_the_other_nodes_go_near_their_neighbours() {
        for unit in [0.01, 1.0, 5000.0] {
            let positions =
                vec![Some([0.0, 0.0]), Some([unit, 0.0]), Some([0.0, 2.0 * unit]), None];
            let points =
                Graph { positions, links: vec![(0, 1), (0, 2), (2, 3)], ..Graph::default() }
                    .lay_out();
            let [origin, right, down, free] = points[..] else { unreachable!() };
            assert_eq!((right[1], down[0]), (origin[1], origin[0]));
            assert!(
                (down[1] - origin[1] - 2.0 * (right[0] - origin[0])).abs() < 1e-6,
                "{points:?}"
            );
            assert!(
                nearest_two(&points) >= 60.0 && distance(free, down) < distance(free, right),
                "{points:?}"
            );
        }
    }
}
