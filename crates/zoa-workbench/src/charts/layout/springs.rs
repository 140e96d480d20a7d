//! A map, on which nodes are about as far apart as the steps between them.
//!
//! Pairs of nodes are pulled to their distance one at a time, ever more gently (stress, by stochastic
//! gradient descent). Each node has its near neighbours as partners, and a few landmarks for all the rest.

use std::collections::{HashSet, VecDeque};

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use zoa_world::stats::amount::{max, min};

use super::untangle::untangle;
use super::{Graph, Point, distance, steps_from};

/// The length of one step, in the drawing.
const STEP: f64 = 150.0;
/// Nodes with no position end up on a grid of these, so that none hides another.
const CELL: Point = [40.0, 22.0];
/// A node with its name takes so many cells each way.
const ROOM: i64 = 3;
const LANDMARKS: usize = 48;
const NEAR_NEIGHBOURS: usize = 16;
/// There are 2 to the power of this.
const ROUNDS_LOG: u32 = 5;
/// So many positions are measured to find their unit.
const SAMPLE: usize = 200;

/// Moves `node` towards its distance from `other`.
struct Spring {
    node: usize,
    other: usize,
    length: f64,
    stiffness: f64,
}

pub(super) fn lay_out(graph: &Graph) -> Vec<Point> {
    let neighbours = joined_up(graph.neighbours());
    let unit = unit_of_positions(graph, &neighbours);
    let fixed: Vec<_> = graph
        .positions
        .iter()
        .map(|it| it.map(|it| it.map(|x| (x / unit).clamp(-1e6, 1e6))))
        .collect();
    let mut rng = Pcg32::seed_from_u64(0);
    let mut random = || f64::from(rng.next_u32()) / f64::from(u32::MAX);
    let mut points: Vec<_> =
        fixed.iter().map(|it| it.unwrap_or_else(|| [random(), random()])).collect();

    let mut springs = springs(&neighbours, &fixed);
    for last in (1..springs.len()).rev() {
        springs.swap(last, (random() * last as f64) as usize);
    }
    relax(&springs, &mut points);
    if fixed.iter().all(Option::is_none) {
        untangle(&neighbours, &mut points);
    }
    snap(&fixed, points.into_iter().map(|point| point.map(|it| it * STEP)).collect())
}

/// With a link from each separate part to the next, so that there is a way between any two nodes.
fn joined_up(mut neighbours: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; neighbours.len()];
    let mut firsts = Vec::new();
    for first in 0..neighbours.len() {
        firsts.extend((!is_seen[first]).then_some(first));
        let mut waiting = vec![first];
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                waiting.extend(&neighbours[node]);
            }
        }
    }
    // As a bush, since a chain would stretch many small parts over the whole drawing.
    for (position, first) in firsts.iter().enumerate().skip(1) {
        let other = firsts[(position - 1) / 3];
        neighbours[*first].push(other);
        neighbours[other].push(*first);
    }
    neighbours
}

/// How far one step goes, in the unit that the file's positions are in.
fn unit_of_positions(graph: &Graph, neighbours: &[Vec<usize>]) -> f64 {
    let placed = graph.positions.iter().enumerate().filter_map(|(node, it)| Some((node, (*it)?)));
    let placed: Vec<_> = placed.collect();
    let are_all_placed = placed.len() == neighbours.len();
    let mut lengths = Vec::new();
    for (node, point) in placed.iter().step_by(placed.len().div_ceil(SAMPLE).max(1)) {
        let steps = (!are_all_placed).then(|| steps_from(neighbours, &[*node]));
        let steps_to = |other: usize| steps.as_ref().and_then(|steps| steps[other]).unwrap_or(1);
        let others = placed.iter().map(|(other, it)| (distance(*point, *it), *other));
        let nearest = others
            .filter(|(far, _)| *far > 0.0 && far.is_finite())
            .min_by(|a, b| a.0.total_cmp(&b.0));
        lengths.extend(nearest.map(|(far, other)| far / steps_to(other) as f64));
    }
    lengths.sort_by(f64::total_cmp);
    lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(1.0)
}

fn springs(neighbours: &[Vec<usize>], fixed: &[Option<Point>]) -> Vec<Spring> {
    let free = || (0..neighbours.len()).filter(|node| fixed[*node].is_none());
    let spring = |node, other, steps: usize, weight: f64| {
        let length = steps as f64;
        Spring { node, other, length, stiffness: weight / (length * length) }
    };
    let mut springs = Vec::new();
    for node in free() {
        springs.extend(
            near(neighbours, node)
                .into_iter()
                .map(|(other, steps)| spring(node, other, steps, 1.0)),
        );
    }
    // Each landmark is the node that is furthest from those before it, and stands for its share of all.
    let weight = max(neighbours.len() as f64 / LANDMARKS as f64 / 2.0, 1.0);
    let mut nearest = vec![usize::MAX; neighbours.len()];
    for _ in 0..LANDMARKS {
        let Some(landmark) =
            (0..nearest.len()).max_by_key(|it| nearest[*it]).filter(|it| nearest[*it] > 0)
        else {
            break;
        };
        let steps: Vec<_> = steps_from(neighbours, &[landmark])
            .into_iter()
            .map(Option::unwrap_or_default)
            .collect();
        for node in free().filter(|node| *node != landmark) {
            springs.push(spring(node, landmark, steps[node], min(weight, steps[node] as f64)));
        }
        for (nearest, steps) in nearest.iter_mut().zip(steps) {
            *nearest = steps.min(*nearest);
        }
    }
    springs
}

/// The nodes nearest to one, each with its steps.
fn near(neighbours: &[Vec<usize>], node: usize) -> Vec<(usize, usize)> {
    let mut found = vec![(node, 0)];
    let mut waiting = VecDeque::from([(node, 0)]);
    while let Some((next, steps)) = waiting.pop_front() {
        for other in &neighbours[next] {
            if found.len() > NEAR_NEIGHBOURS {
                return found.split_off(1);
            }
            if found.iter().all(|(seen, _)| seen != other) {
                found.push((*other, steps + 1));
                waiting.push_back((*other, steps + 1));
            }
        }
    }
    found.split_off(1)
}

fn relax(springs: &[Spring], points: &mut [Point]) {
    // At first even the softest spring goes all the way, and at last the stiffest goes a twentieth.
    let mut force = 1.0 / springs.iter().map(|spring| spring.stiffness).fold(1.0, min);
    let cooling = (0..ROUNDS_LOG).fold(0.05 / force, |ratio: f64, _| ratio.sqrt());
    for _ in 0..=1 << ROUNDS_LOG {
        for Spring { node, other, length, stiffness } in springs {
            let (own, theirs) = (points[*node], points[*other]);
            let far = max(distance(own, theirs), 1e-6);
            let pull = min(stiffness * force, 1.0) * (far - length) / far / 2.0;
            points[*node] =
                [own[0] - pull * (own[0] - theirs[0]), own[1] - pull * (own[1] - theirs[1])];
        }
        force *= cooling;
    }
}

/// Moves each node that has no position to the nearest cell that leaves it room.
fn snap(fixed: &[Option<Point>], mut points: Vec<Point>) -> Vec<Point> {
    let cell_of = |point: Point| [0, 1].map(|axis| (point[axis] / CELL[axis]).round() as i64);
    let middle = |[x, y]: [i64; 2]| [x as f64 * CELL[0], y as f64 * CELL[1]];
    let mut taken = HashSet::new();
    for (point, _) in points.iter().zip(fixed).filter(|(_, it)| it.is_some()) {
        // It lies between cells, and so takes one more each way.
        taken.extend((0..=ROOM).flat_map(|reach| ring(cell_of(*point), reach)));
    }
    for (point, _) in points.iter_mut().zip(fixed).filter(|(_, it)| it.is_none()) {
        let nearest_at = |reach: i64| {
            let far = |cell: &[i64; 2]| distance(middle(*cell), *point);
            let free = ring(cell_of(*point), reach).filter(|cell| !taken.contains(cell));
            free.min_by(|a, b| far(a).total_cmp(&far(b)))
        };
        let cell = (0..).find_map(nearest_at).unwrap_or_default();
        taken.extend((0..ROOM).flat_map(|reach| ring(cell, reach)));
        *point = middle(cell);
    }
    points
}

/// The cells that are so many from one, as a king moves.
fn ring([x, y]: [i64; 2], reach: i64) -> impl Iterator<Item = [i64; 2]> {
    (-reach..=reach).flat_map(move |along| {
        [
            [x + along, y - reach],
            [x + along, y + reach],
            [x - reach, y + along],
            [x + reach, y + along],
        ]
    })
}
