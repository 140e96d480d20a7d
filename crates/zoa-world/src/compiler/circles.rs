//! What rests on what, among stats, pools and values: it finds circles, and the order to work in.

use std::collections::BTreeMap;

use zoa_stats::fault::{MAX_CHAIN, Review, chain_depths};
use zoa_stats::{Fault, Resource, ResourceId, StatId};

use super::Compiler;
use super::binder::CANNOT_FOLLOW;
use crate::plans::{Topic, ValueRef};

/// A value is worked out anew at each reading, so values that each read the last twice would never end.
const MAX_VALUES_READ: u64 = 1000;

/// Something with a formula that others may rest on, by its position among the plans.
#[derive(Clone, Copy)]
pub(super) enum Dependent {
    Lending(usize),
    Value(ValueRef),
    Adjustment(usize),
    /// Among the values of all items.
    ItemValue(usize),
}

pub(super) struct Read {
    pub(super) input: Input,
    pub(super) name: String,
    /// Where a fault would go.
    pub(super) place: Fault,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Input {
    Stat(StatId),
    Pool(ResourceId),
    Value(ValueRef),
    ItemValue(usize),
    /// Anything that changes by time alone, or with other actors.
    Restless,
}

#[derive(Default)]
struct Graph<'a> {
    positions: BTreeMap<Input, usize>,
    nodes: Vec<Input>,
    /// What each node rests on, with the formula's name that says so. A cap or a `from` has none.
    links: Vec<Vec<(usize, Option<&'a Read>)>>,
}

impl<'a> Graph<'a> {
    fn node(&mut self, input: &Input) -> usize {
        *self.positions.entry(input.clone()).or_insert_with(|| {
            self.nodes.push(input.clone());
            self.links.push(Vec::new());
            self.nodes.len() - 1
        })
    }

    fn link(&mut self, from: &Input, to: &Input, read: Option<&'a Read>) {
        let from = self.node(from);
        let to = self.node(to);
        self.links[from].push((to, read));
    }
}

/// What reading a node comes to, through any values.
#[derive(Clone, Default)]
struct Reach<'a> {
    pools: Vec<ResourceId>,
    restless: Option<&'a str>,
    values_read: u64,
}

impl Compiler<'_> {
    /// Compiles formulas, and notes what they read.
    pub(super) fn following<T>(
        &mut self,
        dependent: Dependent,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.context.reads = Some(Vec::new());
        let compiled = compile(self);
        let reads = self.context.reads.take().unwrap_or_default();
        self.dependents.push((dependent, reads));
        compiled
    }

    pub(super) fn order_by_dependence(&mut self, review: &Review<'_>) {
        let dependents = std::mem::take(&mut self.dependents);
        let graph = self.graph(&dependents);
        let Some(depths) = self.depths(&graph, review) else { return };
        let reaches = reaches(&graph, &depths, review);

        for (dependent, reads) in &dependents {
            let pools = match *dependent {
                Dependent::Lending(position) => {
                    let lending = &mut self.plans.lendings[position];
                    lending.depth = depths[graph.positions[&Input::Stat(lending.stat.clone())]];
                    self.watch(reads, &graph, &reaches, review)
                }
                Dependent::Adjustment(it)
                    if self.plans.adjustments[it].topic == Topic::MAX_CHARGES =>
                {
                    self.watch(reads, &graph, &reaches, review)
                }
                Dependent::Adjustment(_) | Dependent::Value(_) | Dependent::ItemValue(_) => {
                    continue;
                }
            };
            match *dependent {
                Dependent::Lending(position) => self.plans.lendings[position].pools |= pools,
                Dependent::Adjustment(position) => self.plans.adjustments[position].pools = pools,
                Dependent::Value(_) | Dependent::ItemValue(_) => {}
            }
        }
    }

    fn graph<'r>(&self, dependents: &'r [(Dependent, Vec<Read>)]) -> Graph<'r> {
        let mut graph = Graph::default();
        for (id, stat) in self.catalogs.stats.stats() {
            for input in stat.from.keys() {
                graph.link(&Input::Stat(id.clone()), &Input::Stat(input.clone()), None);
            }
        }
        for (id, _) in self.catalogs.stats.resources() {
            graph.link(&Input::Pool(id.clone()), &Input::Stat(Resource::max_stat(id)), None);
        }
        for (dependent, reads) in dependents {
            for read in reads {
                graph.node(&read.input);
            }
            for changed in self.changed_by(*dependent) {
                graph.node(&changed);
                for read in reads {
                    graph.link(&changed, &read.input, Some(read));
                }
            }
        }
        graph
    }

    fn changed_by(&self, dependent: Dependent) -> Vec<Input> {
        let adjustment = match dependent {
            Dependent::Lending(it) => {
                return vec![Input::Stat(self.plans.lendings[it].stat.clone())];
            }
            Dependent::Value(value) => return vec![Input::Value(value)],
            Dependent::ItemValue(value) => return vec![Input::ItemValue(value)],
            Dependent::Adjustment(position) => &self.plans.adjustments[position],
        };
        let mut changed = Vec::new();
        for (ability, plan) in self.plans.abilities.values().enumerate() {
            for (value, own) in plan.values.values().enumerate() {
                if own.topic == Some(adjustment.topic) && adjustment.of.admits(&plan.names) {
                    changed.push(Input::Value(ValueRef { ability, value }));
                }
            }
        }
        changed
    }

    /// `None` if there is a circle.
    fn depths(&self, graph: &Graph<'_>, review: &Review<'_>) -> Option<Vec<usize>> {
        let names: Vec<_> = graph.nodes.iter().map(|node| self.name_of(node)).collect();
        let links: Vec<Vec<_>> =
            graph.links.iter().map(|links| links.iter().map(|(to, _)| *to).collect()).collect();
        let mut faulty = Vec::new();
        let depths =
            chain_depths(&links, usize::MAX, |node| &names[node], |node, _| faulty.push(node));
        let mut reported = Vec::new();
        for node in &faulty {
            let circle = circle_through(*node, graph);
            // With no formula in it, it is a circle of `from`, and the stats have reported it.
            let Some(start) = circle.iter().position(|(_, read)| read.is_some()) else { continue };
            let (_, Some(read)) = circle[start] else { continue };
            if reported.contains(&&read.place) {
                continue;
            }
            reported.push(&read.place);
            let round = circle.iter().cycle().skip(start).take(circle.len().min(MAX_CHAIN) + 1);
            let round: Vec<_> = round.map(|(node, _)| names[*node].as_str()).collect();
            let remedy = match &read.input {
                Input::Stat(stat) => format!("read `base({stat})` instead"),
                Input::Pool(_) => {
                    "a pool rests on its cap, so read something else, or a `base()`".into()
                }
                Input::ItemValue(_) => "read something else, or use `percent`".into(),
                _ => "read something else, or in an adjustment `event.amount`".into(),
            };
            let message =
                format!("these feed each other in a circle ({}): {remedy}", round.join(" -> "));
            record(read, message, review);
        }
        faulty.is_empty().then_some(depths)
    }

    fn name_of(&self, node: &Input) -> String {
        match node {
            Input::Stat(id) => id.to_string(),
            Input::Pool(id) => id.to_string(),
            Input::Value(ValueRef { ability, value }) => {
                let (id, plan) = self.plans.abilities.at(*ability);
                format!("{id}.values.{}", plan.values.at(*value).0)
            }
            Input::ItemValue(value) => format!("this.{}", self.item_values.at(*value).0),
            Input::Restless => String::new(),
        }
    }

    /// Has the pools that a formula reaches watched, and gives them as bits.
    fn watch(
        &mut self,
        reads: &[Read],
        graph: &Graph<'_>,
        reaches: &[Reach<'_>],
        review: &Review<'_>,
    ) -> u64 {
        let mut bits = 0;
        for read in reads {
            let reach = &reaches[graph.positions[&read.input]];
            if let Some(restless) = reach.restless {
                let name = &read.name;
                let message = format!("`{name}` rests on `{restless}`, and this {CANNOT_FOLLOW}");
                record(read, message, review);
            }
            for pool in &reach.pools {
                let Some(plan) = self.plans.resources.get_mut(pool) else { continue };
                let position = *plan.watch.get_or_insert_with(|| {
                    self.plans.watched.push(pool.clone());
                    self.plans.watched.len() - 1
                });
                bits |= pool_bit(position);
            }
        }
        bits
    }
}

/// The last bit stands for all the pools that have none of their own.
pub(crate) fn pool_bit(position: usize) -> u64 {
    1 << position.min(63)
}

fn reaches<'a>(graph: &Graph<'a>, depths: &[usize], review: &Review<'_>) -> Vec<Reach<'a>> {
    let mut inputs_first: Vec<_> = (0..graph.nodes.len()).collect();
    inputs_first.sort_by_key(|node| depths[*node]);
    let mut reaches = vec![Reach::default(); graph.nodes.len()];
    let mut nesting = vec![0; graph.nodes.len()];
    for node in inputs_first {
        let mut reach = Reach::default();
        match &graph.nodes[node] {
            Input::Stat(_) | Input::Restless => {}
            Input::Pool(id) => reach.pools.push(id.clone()),
            Input::ItemValue(_) => {
                let inputs = graph.links[node].iter();
                reach.pools.extend(inputs.flat_map(|(input, _)| reaches[*input].pools.clone()));
                reach.pools.sort();
                reach.pools.dedup();
            }
            Input::Value(_) => {
                reach.values_read = 1;
                for (input, read) in &graph.links[node] {
                    let Some(read) = read else { continue };
                    let below = &reaches[*input];
                    let is_restless = read.input == Input::Restless;
                    reach.pools.extend(below.pools.iter().cloned());
                    reach.restless = reach.restless.or(below.restless);
                    reach.restless = reach.restless.or(is_restless.then_some(&read.name));
                    reach.values_read += below.values_read;
                    nesting[node] = usize::max(nesting[node], nesting[*input] + 1);
                    if reach.values_read > MAX_VALUES_READ || nesting[node] > MAX_NESTED_VALUES {
                        let message =
                            "this reads too many other values, at one remove or more: simplify it";
                        record(read, message.into(), review);
                        // So that whatever reads it is not reported too.
                        reach.values_read = 0;
                        nesting[node] = 0;
                        break;
                    }
                }
                reach.pools.sort();
                reach.pools.dedup();
            }
        }
        reaches[node] = reach;
    }
    reaches
}

/// Each takes room on the stack.
const MAX_NESTED_VALUES: usize = 16;

/// The shortest way from a node back to itself: each node on it, with the reading that leads on.
fn circle_through<'a>(start: usize, graph: &Graph<'a>) -> Vec<(usize, Option<&'a Read>)> {
    let mut came_from = BTreeMap::new();
    let mut waiting = std::collections::VecDeque::from([start]);
    while let Some(node) = waiting.pop_front().filter(|_| !came_from.contains_key(&start)) {
        for (next, read) in &graph.links[node] {
            came_from.entry(*next).or_insert_with(|| {
                waiting.push_back(*next);
                (node, *read)
            });
        }
    }
    let mut circle = Vec::new();
    let mut node = start;
    while let Some((before, read)) = came_from.remove(&node) {
        circle.push((before, read));
        node = before;
    }
    circle.reverse();
    circle
}

fn record(read: &Read, message: String, review: &Review<'_>) {
    let mut fault = read.place.clone();
    fault.message = message;
    review.record(fault);
}
