//! Odds by rolling, where the exact answer would take too long.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Case, Goal, Outcome};
use crate::pool::Candidate;

const MAX_TRIALS: u64 = 200_000;
const MIN_TRIALS: u64 = 200;
/// How many candidates the picks of all trials may look at, over all rarities.
const MAX_WORK: f64 = 150_000_000.0;

/// The generator is fixed, so the same catalog always gives the same figures.
pub(super) fn solve(case: &Case, goal: &Goal) -> Outcome {
    let candidates = &case.pool.candidates;
    let work_each = (candidates.len() * case.goes_on.len()).max(1) as u64;
    let trials = ((MAX_WORK * case.chance) as u64 / work_each).clamp(MIN_TRIALS, MAX_TRIALS);
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let mut affixes = vec![0.0; candidates.len()];
    let mut met = 0.0;
    for _ in 0..trials {
        let mut pool = case.pool.clone();
        let mut needs = goal.needs.clone();
        // Each pick counts by the chance that the item has it, in place of a draw for their number.
        for goes_on in &case.goes_on {
            let Some(Candidate { affix, .. }) = pool.pick(rng.next_u64()) else { break };
            affixes[candidates.partition_point(|candidate| candidate.affix < affix)] += goes_on;
            for name in goal.answers.get(affix).into_iter().flatten() {
                needs[*name] = needs[*name].saturating_sub(1);
            }
            if !needs.is_empty() && needs.iter().all(|need| *need == 0) {
                met += goes_on;
                break;
            }
        }
    }
    Outcome {
        affixes: affixes.into_iter().map(|hits| hits / trials as f64).collect(),
        goal: met / trials as f64,
        trials: Some(trials),
    }
}
