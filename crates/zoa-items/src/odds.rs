//! How likely a rolled item is to have an affix, or several together.

mod estimate;
mod exact;

use std::collections::BTreeMap;

use zoa_stats::{AsId, IdMap};

use crate::pool::Pool;
use crate::{
    AffixGroupId, AffixId, AffixName, Item, ItemCatalog, ItemContext, ItemRefusal, Rarity, kind,
};

/// A chance from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Chance {
    /// The chance itself.
    pub value: f64,
    /// `None` if it is exact. Otherwise it is a seeded estimate, and this is its standard error.
    pub error: Option<f64>,
}

/// What one rolled item may have. Each list has all that can be on it, the likeliest first.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AffixOdds {
    /// The chance of each affix.
    pub affixes: Vec<(AffixId, Chance)>,
    /// The chance of any affix of each group.
    pub groups: Vec<(AffixGroupId, Chance)>,
}

impl AffixOdds {
    /// The chance of one affix: 0 if it cannot be on the item.
    pub fn of(&self, affix: impl AsId<kind::Affix>) -> f64 {
        self.affixes.iter().find(|(id, _)| *id == affix).map_or(0.0, |(_, chance)| chance.value)
    }

    /// Whether no figure is an estimate.
    pub fn is_exact(&self) -> bool {
        self.affixes.iter().all(|(_, chance)| chance.error.is_none())
    }
}

/// Affixes that an item should have: `"life"` for one with that id, group or tag, or
/// `("resistance", 2)` for two.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wanted {
    /// What they answer to.
    pub name: AffixName,
    /// At least so many.
    pub count: u32,
}

impl From<&str> for Wanted {
    fn from(name: &str) -> Self {
        (name, 1).into()
    }
}

impl<N: Into<AffixName>> From<(N, u32)> for Wanted {
    fn from((name, count): (N, u32)) -> Self {
        Self { name: name.into(), count }
    }
}

/// One rarity that an item may turn out to have, or its having none.
struct Case {
    chance: f64,
    pool: Pool,
    /// For each number of picks from 0, the chance that there are more than that.
    goes_on: Vec<f64>,
}

/// What is still wanted of the picks.
#[derive(Default)]
struct Goal {
    /// For each name, how many more affixes must answer to it. None is 0.
    needs: Vec<u32>,
    /// For each affix of the catalog, the positions of the names that it answers to.
    answers: Vec<Vec<usize>>,
}

/// What the picks of one case come to.
struct Outcome {
    /// For each candidate of the pool.
    affixes: Vec<f64>,
    goal: f64,
    /// Of an estimate.
    trials: Option<u64>,
}

impl ItemCatalog {
    /// The chance of each affix and each group on one rolled item. With no rarity in the context,
    /// it spans them all.
    ///
    /// The figures are exact unless that would take more than a few seconds.
    ///
    /// # Errors
    /// As [`roll`](Self::roll).
    pub fn affix_odds(
        &self,
        item: impl AsId<kind::Item>,
        context: &ItemContext,
    ) -> Result<AffixOdds, ItemRefusal> {
        let plain = self.make(item, context)?;
        let mut affixes = BTreeMap::<usize, Sum>::new();
        let mut groups = BTreeMap::<usize, Sum>::new();
        let mut budget = exact::Budget::default();
        for case in self.cases(&plain, context)? {
            let outcome = solve(&case, &Goal::default(), &mut budget);
            let mut of_groups = BTreeMap::<usize, f64>::new();
            for (candidate, chance) in case.pool.candidates.iter().zip(outcome.affixes) {
                affixes.entry(candidate.affix).or_default().add(
                    case.chance,
                    chance,
                    outcome.trials,
                );
                *of_groups.entry(candidate.group).or_default() += chance;
            }
            for (group, chance) in of_groups {
                groups.entry(group).or_default().add(case.chance, chance, outcome.trials);
            }
        }
        for position in plain.affixes().iter().filter_map(|it| self.0.affixes.position(it.id())) {
            affixes.insert(position, Sum::CERTAIN);
            groups.insert(self.0.affixes.at(position).1.group, Sum::CERTAIN);
        }
        Ok(AffixOdds {
            affixes: listed(affixes, &self.0.affixes),
            groups: listed(groups, &self.0.groups),
        })
    }

    /// The chance that one rolled item [has all](Self::has_all) that is wanted.
    ///
    /// # Errors
    /// As [`roll`](Self::roll), or if no affix answers to one of the names.
    pub fn chance_of_all(
        &self,
        item: impl AsId<kind::Item>,
        context: &ItemContext,
        wanted: &[Wanted],
    ) -> Result<Chance, ItemRefusal> {
        let plain = self.make(item, context)?;
        let goal = self.goal(&plain, wanted)?;
        if goal.needs.is_empty() {
            return Ok(Sum::CERTAIN.chance());
        }
        let mut sum = Sum::default();
        let mut budget = exact::Budget::default();
        for case in self.cases(&plain, context)? {
            let outcome = solve(&case, &goal, &mut budget);
            sum.add(case.chance, outcome.goal, outcome.trials);
        }
        Ok(sum.chance())
    }

    /// Whether an item has all that is wanted. One affix may answer to several of the names.
    pub fn has_all(&self, item: &Item, wanted: &[Wanted]) -> bool {
        wanted.iter().all(|wanted| self.answering(item, &wanted.name) >= wanted.count)
    }

    fn answering(&self, item: &Item, name: &AffixName) -> u32 {
        let affixes = item.affixes().iter().filter_map(|affix| self.0.affixes.get(affix.id()));
        affixes.filter(|affix| affix.names.contains(name)).count() as u32
    }

    fn goal(&self, plain: &Item, wanted: &[Wanted]) -> Result<Goal, ItemRefusal> {
        let mut open = Vec::new();
        for Wanted { name, count } in wanted {
            if !self.affix_names().any(|known| known == name) {
                return Err(ItemRefusal::unknown::<kind::AffixOrTag>(name));
            }
            let need = count.saturating_sub(self.answering(plain, name));
            if need > 0 {
                open.push((name, need));
            }
        }
        let answers = self.0.affixes.values().map(|affix| {
            (0..open.len()).filter(|position| affix.names.contains(open[*position].0)).collect()
        });
        Ok(Goal { answers: answers.collect(), needs: open.iter().map(|(_, need)| *need).collect() })
    }

    /// Those in which anything is picked.
    fn cases(&self, plain: &Item, context: &ItemContext) -> Result<Vec<Case>, ItemRefusal> {
        let (_, compiled) = self.find_item(plain.id())?;
        let rarities: Vec<(&Rarity, f64)> = match plain.rarity() {
            Some(settled) => vec![(self.find_rarity(settled)?.1, 1.0)],
            None => {
                let weights = self.rarity_weights(compiled, context).unwrap_or_default();
                self.rarities().values().zip(shares(&weights)).collect()
            }
        };
        let fixed = self.positions_of(&compiled.definition.affixes);
        let cases = rarities.into_iter().map(|(rarity, chance)| Case {
            chance,
            pool: self.pool(compiled, plain.level(), Some(rarity), &fixed),
            goes_on: chances_of_more(rarity, plain.affixes().len() as u32),
        });
        Ok(cases.filter(|case| case.chance > 0.0 && !case.goes_on.is_empty()).collect())
    }
}

fn solve(case: &Case, goal: &Goal, budget: &mut exact::Budget) -> Outcome {
    exact::solve(case, goal, budget).unwrap_or_else(|| estimate::solve(case, goal))
}

fn chances_of_more(rarity: &Rarity, fixed: u32) -> Vec<f64> {
    let (counts, weights) = rarity.affixes.weights();
    let chances = shares(&weights);
    let above = |present: u32| {
        let higher = counts.iter().zip(&chances).filter(|(count, _)| **count > present);
        higher.map(|(_, chance)| chance).sum()
    };
    (fixed..rarity.affixes.most()).map(above).collect()
}

/// Each weight's share of them all.
fn shares(weights: &[f64]) -> Vec<f64> {
    // As parts of the largest, so that the sum cannot overflow.
    let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, zoa_stats::amount::max);
    let total: f64 = weights.iter().map(|weight| weight / largest).sum();
    weights
        .iter()
        .map(|weight| if *weight > 0.0 { weight / largest / total } else { 0.0 })
        .collect()
}

/// A chance over the cases so far.
#[derive(Clone, Copy, Default)]
struct Sum {
    value: f64,
    /// `None` while each case is exact.
    variance: Option<f64>,
}

impl Sum {
    const CERTAIN: Self = Self { value: 1.0, variance: None };

    fn add(&mut self, of_case: f64, within_case: f64, trials: Option<u64>) {
        self.value += of_case * within_case;
        if let Some(trials) = trials.map(|trials| trials as f64) {
            // Never 0, since what was never seen is not known to be impossible.
            let spread = (within_case * (1.0 - within_case)).clamp(1.0 / trials, 1.0);
            *self.variance.get_or_insert(0.0) += of_case * of_case * spread / trials;
        }
    }

    fn chance(self) -> Chance {
        Chance { value: self.value.clamp(0.0, 1.0), error: self.variance.map(f64::sqrt) }
    }
}

fn listed<K, V>(
    sums: BTreeMap<usize, Sum>,
    table: &IdMap<K, V>,
) -> Vec<(zoa_stats::Id<K>, Chance)> {
    let chances =
        sums.into_iter().map(|(position, sum)| (table.at(position).0.clone(), sum.chance()));
    let mut list: Vec<_> = chances.collect();
    list.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
    list
}
