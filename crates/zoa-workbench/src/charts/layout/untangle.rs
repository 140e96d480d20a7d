//! Combs a map out. It is first drawn far too large. Then links pull their ends together, and near nodes push
//! each other away, so that each branch shrinks into a room of its own.

use zoa_world::stats::amount::{max, min};

use super::{Point, distance};

const ENLARGEMENT: f64 = 3.0;
/// In steps, as are all lengths here. Nodes that are further apart do not push.
const REACH: f64 = 3.0;
/// A node is held against so many others at most, or a dense crowd would take too long.
const MAX_RIVALS: usize = 150;
const ROUNDS: u32 = 100;
/// How far a node may move in the first round. It is a little less in each.
const FIRST_MOVE: f64 = 2.0;
/// With all of its force, a node would swing past its place.
const DAMPING: f64 = 0.3;

pub(super) fn untangle(neighbours: &[Vec<usize>], points: &mut [Point]) {
    for point in points.iter_mut() {
        *point = point.map(|it| it * ENLARGEMENT);
    }
    let mut from_left: Vec<_> = (0..points.len()).collect();
    for round in 0..ROUNDS {
        from_left.sort_by(|a, b| points[*a][0].total_cmp(&points[*b][0]));
        let mut forces = pushes(points, &from_left);
        for (node, others) in neighbours.iter().enumerate() {
            for other in others {
                let (own, theirs) = (points[node], points[*other]);
                add(&mut forces[node], own, theirs, distance(own, theirs));
            }
        }
        let most = FIRST_MOVE * f64::from(ROUNDS - round) / f64::from(ROUNDS);
        for (point, force) in points.iter_mut().zip(forces) {
            add(point, [0.0; 2], force, min(DAMPING, most / max(distance([0.0; 2], force), 1e-9)));
        }
    }
}

fn pushes(points: &[Point], from_left: &[usize]) -> Vec<Point> {
    let mut forces = vec![[0.0; 2]; points.len()];
    for (position, &node) in from_left.iter().enumerate() {
        let own = points[node];
        let rivals = from_left[position + 1..].iter().take(MAX_RIVALS);
        for &other in rivals.take_while(|other| points[**other][0] - own[0] < REACH) {
            let theirs = points[other];
            let far = max(distance(own, theirs), 1e-3);
            if far < REACH {
                let strength = 1.0 / (far * far) - 1.0 / (REACH * REACH);
                add(&mut forces[node], theirs, own, strength);
                add(&mut forces[other], own, theirs, strength);
            }
        }
    }
    forces
}

/// Adds so many times the way from one point to another.
fn add(sum: &mut Point, from: Point, to: Point, times: f64) {
    *sum = [sum[0] + (to[0] - from[0]) * times, sum[1] + (to[1] - from[1]) * times];
}
