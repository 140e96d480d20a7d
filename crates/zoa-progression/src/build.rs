//! The ranks that are held, and the one test of whether another can be bought.

use std::collections::HashMap;

use crate::ProgressionRefusal;
use crate::tables::Tables;

/// A node's position, and one of its ranks.
pub(crate) type Purchase = (usize, u32);

/// What a buyer has. What is `None` is not tested.
pub(crate) struct Means {
    /// By track.
    pub(crate) levels: Option<Vec<u32>>,
    /// By currency: all that was earned or given, spent or not.
    pub(crate) points: Option<Vec<i128>>,
    pub(crate) heeds_excludes: bool,
}

#[derive(Clone)]
pub(crate) struct Build<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) means: &'a Means,
    /// For each node that is held: its rank, and what that has cost.
    held: HashMap<usize, (u32, i128)>,
    spent_by_tree: Vec<i128>,
    spent_by_currency: Vec<i128>,
}

/// What a purchase lacks. It is small, because replaying a build meets many and reports few.
#[derive(Clone, Copy)]
pub(crate) enum Lack {
    Maxed,
    Excluded(usize),
    Level { track: usize, need: u32, have: u32 },
    Requires(Purchase),
    RequiresAny,
    Spent,
    Unlinked,
    Points,
}

impl<'a> Build<'a> {
    pub(crate) fn new(tables: &'a Tables, means: &'a Means) -> Self {
        let (spent_by_tree, spent_by_currency) =
            (vec![0; tables.trees.len()], vec![0; tables.currencies.len()]);
        Self { tables, means, held: HashMap::new(), spent_by_tree, spent_by_currency }
    }

    /// A build that holds these, whether or not they are legal.
    pub(crate) fn holding(tables: &'a Tables, means: &'a Means, purchases: &[Purchase]) -> Self {
        let mut build = Self::new(tables, means);
        purchases.iter().for_each(|(node, _)| build.buy(*node));
        build
    }

    /// Buys these in order, round after round for as long as any succeeds. Returns the
    /// positions of those that are left over.
    pub(crate) fn replay(&mut self, purchases: &[Purchase]) -> Vec<usize> {
        let mut left: Vec<_> = (0..purchases.len()).collect();
        loop {
            let before = left.len();
            left.retain(|&position| {
                let (node, rank) = purchases[position];
                let is_next = self.rank(node) + 1 == rank && self.check(node).is_ok();
                if is_next {
                    self.buy(node);
                }
                !is_next
            });
            if left.len() == before {
                return left;
            }
        }
    }

    pub(crate) fn rank(&self, node: usize) -> u32 {
        self.held.get(&node).map_or(0, |(rank, _)| *rank)
    }

    pub(crate) fn buy(&mut self, node: usize) {
        let (known, cost) = (self.tables.node(node), i128::from(self.next_cost(node)));
        let (rank, spent) = self.held.entry(node).or_default();
        (*rank, *spent) = (*rank + 1, *spent + cost);
        self.spent_by_tree[known.tree] += cost;
        self.spent_by_currency[known.currency] += cost;
    }

    pub(crate) fn next_cost(&self, node: usize) -> u64 {
        self.tables.node(node).node.cost.at(self.rank(node) + 1)
    }

    pub(crate) fn unspent(&self, currency: usize) -> u64 {
        self.means
            .points
            .as_ref()
            .map_or(u64::MAX, |points| clamped(points[currency] - self.spent_by_currency[currency]))
    }

    /// Whether the next rank of a node can be bought.
    pub(crate) fn check(&self, node: usize) -> Result<(), Lack> {
        let (known, rank) = (self.tables.node(node), self.rank(node) + 1);
        let has = |(node, rank): &Purchase| self.rank(*node) >= *rank;
        let require = |holds: bool, lack| if holds { Ok(()) } else { Err(lack) };

        require(rank <= known.node.ranks, Lack::Maxed)?;
        if let Some(by) =
            known.excludes.iter().find(|it| self.means.heeds_excludes && self.rank(**it) > 0)
        {
            return Err(Lack::Excluded(*by));
        }
        self.check_levels(node)?;
        known
            .requires
            .iter()
            .try_for_each(|required| require(has(required), Lack::Requires(*required)))?;
        require(
            known.requires_any.is_empty() || known.requires_any.iter().any(has),
            Lack::RequiresAny,
        )?;
        require(self.spent_beside(node) >= known.node.spent, Lack::Spent)?;
        require(
            !known.needs_neighbour() || known.links.iter().any(|it| self.rank(*it) > 0),
            Lack::Unlinked,
        )?;
        require(self.unspent(known.currency) >= self.next_cost(node), Lack::Points)
    }

    /// Whether every track is high enough for the next rank of a node.
    pub(crate) fn check_levels(&self, node: usize) -> Result<(), Lack> {
        let Some(levels) = &self.means.levels else { return Ok(()) };
        for (track, need) in &self.tables.node(node).node.levels {
            let Some(track) = self.tables.tracks.position(track) else { continue };
            let (need, have) = (need.at(self.rank(node) + 1), levels[track]);
            if have < need {
                return Err(Lack::Level { track, need, have });
            }
        }
        Ok(())
    }

    pub(crate) fn spent_on(&self, node: usize) -> i128 {
        self.held.get(&node).map_or(0, |(_, spent)| *spent)
    }

    pub(crate) fn spent_in(&self, tree: usize) -> i128 {
        self.spent_by_tree[tree]
    }

    fn spent_beside(&self, node: usize) -> u64 {
        clamped(self.spent_in(self.tables.node(node).tree) - self.spent_on(node))
    }
}

fn clamped(points: i128) -> u64 {
    points.clamp(0, u64::MAX.into()) as u64
}

impl Lack {
    pub(crate) fn explain(self, build: &Build<'_>, node: usize) -> ProgressionRefusal {
        let (tables, known) = (build.tables, build.tables.node(node));
        let any_of = |list: &[Purchase]| ProgressionRefusal::Requires {
            any_of: list.iter().map(|it| tables.named(*it)).collect(),
        };
        match self {
            Self::Maxed => ProgressionRefusal::Maxed { ranks: known.node.ranks },
            Self::Excluded(by) => {
                ProgressionRefusal::Excluded { by: tables.nodes.at(by).0.clone() }
            }
            Self::Level { track, need, have } => {
                ProgressionRefusal::Level { track: tables.tracks.at(track).0.clone(), need, have }
            }
            Self::Requires(required) => any_of(&[required]),
            Self::RequiresAny => any_of(&known.requires_any),
            Self::Spent => {
                ProgressionRefusal::Spent { need: known.node.spent, have: build.spent_beside(node) }
            }
            Self::Unlinked => ProgressionRefusal::Unlinked,
            Self::Points => ProgressionRefusal::Points {
                currency: tables.currencies.at(known.currency).0.clone(),
                need: build.next_cost(node),
                have: build.unspent(known.currency),
            },
        }
    }
}
