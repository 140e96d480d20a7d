//! Columns, in which each node lies right of all that it needs.

use zoa_world::stats::amount::max;

use super::{Graph, Point, steps_from};

const CELL: Point = [190.0, 72.0];
/// Nodes that nothing joins to any other stand in rows, of at least so many.
const LONE_ROW: usize = 3;

pub(super) fn lay_out(graph: &Graph) -> Vec<Point> {
    let neighbours = graph.neighbours();
    let parents = parents(graph, &neighbours);
    let depths = depths(&parents);
    let mut columns = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    let (lone, joined): (Vec<_>, Vec<_>) =
        (0..depths.len()).partition(|node| neighbours[*node].is_empty());
    for node in joined {
        columns[depths[node]].push(node);
    }

    // Rightwards each follows its parents, and then leftwards its neighbours, so that few lines cross.
    let mut rows = vec![0.0; depths.len()];
    for column in &columns {
        stack(column, &parents, &mut rows);
    }
    for column in columns.iter().rev().chain(&columns) {
        stack(column, &neighbours, &mut rows);
    }

    let mut points: Vec<_> = depths
        .iter()
        .zip(&rows)
        .map(|(depth, row)| [*depth as f64 * CELL[0], row * CELL[1]])
        .collect();
    let lowest = columns.iter().flatten().map(|node| rows[*node]).fold(-1.0, max);
    let width = columns.len().max(LONE_ROW).max(lone.len().isqrt());
    for (position, node) in lone.into_iter().enumerate() {
        let (column, row) = (position % width, position / width + 1);
        points[node] = [column as f64 * CELL[0], (lowest + row as f64 + 0.25) * CELL[1]];
    }
    points
}

/// A link has no direction of its own, so it leads away from the start.
fn parents(graph: &Graph, neighbours: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let steps = steps_from(neighbours, &graph.starts);
    let mut parents = vec![Vec::new(); neighbours.len()];
    for &(from, to) in &graph.needs {
        parents[to].push(from);
    }
    for &(a, b) in &graph.links {
        let (near, far) = if (steps[a], a) < (steps[b], b) { (a, b) } else { (b, a) };
        if steps[a] != steps[b] || steps[a].is_none() {
            parents[far].push(near);
        }
    }
    parents
}

/// By the longest way there. A cycle is cut where it is first come upon.
fn depths(parents: &[Vec<usize>]) -> Vec<usize> {
    let mut depths = vec![0; parents.len()];
    let mut is_seen = vec![false; parents.len()];
    for first in 0..parents.len() {
        let mut waiting = vec![(first, false)];
        while let Some((node, has_parents_done)) = waiting.pop() {
            if has_parents_done {
                depths[node] =
                    parents[node].iter().map(|parent| depths[*parent] + 1).max().unwrap_or(0);
            } else if !std::mem::replace(&mut is_seen[node], true) {
                waiting.push((node, true));
                waiting.extend(parents[node].iter().map(|parent| (*parent, false)));
            }
        }
    }
    depths
}

/// Puts each node of a column as near as it can be to the middle of its guides, a row or more from the next.
fn stack(column: &[usize], guides: &[Vec<usize>], rows: &mut [f64]) {
    let wish = |node: &usize| match guides[*node].len() {
        0 => rows[*node],
        count => guides[*node].iter().map(|guide| rows[*guide]).sum::<f64>() / count as f64,
    };
    let mut wishes: Vec<_> = column.iter().map(|node| (wish(node), *node)).collect();
    wishes.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Runs of nodes that touch, each as the row of its first and its length.
    let mut runs: Vec<(f64, f64)> = Vec::new();
    for (wish, _) in &wishes {
        let mut run = (*wish, 1.0);
        while let Some((top, length)) = runs.pop_if(|(top, length)| *top + *length > run.0) {
            run = ((top * length + (run.0 - length) * run.1) / (length + run.1), length + run.1);
        }
        runs.push(run);
    }
    let places = runs
        .into_iter()
        .flat_map(|(top, length)| (0..length as u32).map(move |it| top + f64::from(it)));
    for ((_, node), row) in wishes.into_iter().zip(places) {
        rows[node] = row;
    }
}
