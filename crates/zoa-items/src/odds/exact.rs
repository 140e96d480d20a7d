//! Exact odds, by pushing chance forward from pick to pick.
//!
//! A later pick depends only on which groups are taken and on how much room each kind has left. So
//! the affixes of a group that count alike are one [`Choice`], and groups that have the same choices
//! are one [`Bundle`], of which only the number taken matters. Nothing is ever subtracted, so small
//! chances keep their digits.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::{Case, Goal, Outcome};

/// What is left of a few seconds' work. Its unit is looking at one choice in one state.
pub(super) struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(1_000_000_000)
    }
}

/// What storing a state costs, in those units.
const COST_OF_STORING: u64 = 50;
/// About 200 MB.
const MAX_STATES: usize = 3_000_000;

/// First its counters: the room of each limited kind, and the need of each wanted name. Then the
/// bundle of each group that is taken, lowest first.
type State = SmallVec<[u16; 16]>;

/// The counters that picking an affix takes one off.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Effect {
    room: Option<usize>,
    needs: Vec<usize>,
}

struct Choice {
    bundle: usize,
    effect: Effect,
    /// Of its affixes in one group.
    weight: f64,
}

struct Bundle {
    groups: u32,
    first_choice: usize,
}

struct Model {
    start: State,
    /// How many of the counters are of kinds.
    rooms: usize,
    bundles: Vec<Bundle>,
    choices: Vec<Choice>,
    /// For each candidate of the pool.
    choice_of: Vec<usize>,
}

/// `None` if that would take too long.
pub(super) fn solve(case: &Case, goal: &Goal, budget: &mut Budget) -> Option<Outcome> {
    let model = Model::new(case, goal)?;
    let mut walk = Walk {
        exposure: vec![0.0; model.choices.len()],
        goal: 0.0,
        open_groups: Vec::new(),
        most_answers: model.choices.iter().map(|it| it.effect.needs.len()).max().unwrap_or(0),
        model: &model,
    };
    let mut states = IndexMap::from([(model.start.clone(), 1.0)]);
    for (done, goes_on) in case.goes_on.iter().enumerate() {
        let picks_after = case.goes_on.len() - done - 1;
        let cost_each = if picks_after > 0 { COST_OF_STORING } else { 1 };
        let cost = (states.len() as u64).saturating_mul(model.choices.len() as u64 * cost_each);
        budget.0 = budget.0.checked_sub(cost)?;

        let mut next = IndexMap::new();
        for (state, chance) in &states {
            walk.pick(state, *chance, *goes_on, picks_after, &mut next);
            if next.len() > MAX_STATES {
                return None;
            }
        }
        states = next;
    }
    let candidates = case.pool.candidates.iter().zip(&model.choice_of);
    let affixes = candidates.map(|(candidate, choice)| {
        let groups = model.bundles[model.choices[*choice].bundle].groups;
        candidate.weight * walk.exposure[*choice] / f64::from(groups)
    });
    Some(Outcome { affixes: affixes.collect(), goal: walk.goal, trials: None })
}

impl Model {
    /// `None` if there are more bundles than a state can tell apart.
    fn new(case: &Case, goal: &Goal) -> Option<Self> {
        let picks = case.goes_on.len() as u32;
        let mut start = State::new();
        let mut counter_of_kind = Vec::new();
        for room in &case.pool.room {
            let binding = room.filter(|room| *room < picks);
            counter_of_kind.push(binding.map(|_| start.len()));
            start.extend(binding.map(|room| room as u16));
        }
        let rooms = start.len();
        start.extend(goal.needs.iter().map(|need| (*need).min(picks + 1) as u16));

        let candidates = &case.pool.candidates;
        let mut groups = BTreeMap::<usize, BTreeMap<Effect, (f64, Vec<usize>)>>::new();
        for (position, candidate) in candidates.iter().enumerate() {
            let answers = goal.answers.get(candidate.affix).into_iter().flatten();
            let effect = Effect {
                room: candidate.kind.and_then(|kind| counter_of_kind[kind]),
                needs: answers.map(|name| rooms + name).collect(),
            };
            let (weight, members) =
                groups.entry(candidate.group).or_default().entry(effect).or_default();
            *weight += candidate.weight;
            members.push(position);
        }

        let choice_of = vec![0; candidates.len()];
        let mut model = Self { start, rooms, bundles: Vec::new(), choices: Vec::new(), choice_of };
        let mut known = IndexMap::new();
        for group in groups.values() {
            let shape: Vec<_> =
                group.iter().map(|(effect, (weight, _))| (effect, weight.to_bits())).collect();
            let bundle = *known.entry(shape).or_insert_with_key(|shape| model.add_bundle(shape));
            model.bundles[bundle].groups += 1;
            for (offset, (_, members)) in group.values().enumerate() {
                for member in members {
                    model.choice_of[*member] = model.bundles[bundle].first_choice + offset;
                }
            }
        }
        (model.bundles.len() <= u16::MAX.into()).then_some(model)
    }

    fn add_bundle(&mut self, shape: &[(&Effect, u64)]) -> usize {
        let bundle = self.bundles.len();
        self.bundles.push(Bundle { groups: 0, first_choice: self.choices.len() });
        for (effect, weight) in shape {
            self.choices.push(Choice {
                bundle,
                effect: (*effect).clone(),
                weight: f64::from_bits(*weight),
            });
        }
        bundle
    }
}

struct Walk<'a> {
    model: &'a Model,
    /// For each choice: the mean number of times that it is picked, for each unit of its weight.
    exposure: Vec<f64>,
    goal: f64,
    /// For each bundle, in the state at hand. Kept for its capacity.
    open_groups: Vec<f64>,
    /// The most names that one affix answers to.
    most_answers: usize,
}

impl Walk<'_> {
    /// Shares out the chance of a state among the next pick's choices. `goes_on` is the chance that the
    /// item has that pick at all.
    fn pick(
        &mut self,
        state: &State,
        chance: f64,
        goes_on: f64,
        picks_after: usize,
        next: &mut IndexMap<State, f64>,
    ) {
        let model = self.model;
        let (counters, taken) = state.split_at(model.start.len());
        self.open_groups.clear();
        self.open_groups.extend(model.bundles.iter().map(|bundle| f64::from(bundle.groups)));
        for bundle in taken {
            self.open_groups[usize::from(*bundle)] -= 1.0;
        }
        let open = |choice: &Choice| match choice.effect.room {
            Some(room) if counters[room] == 0 => 0.0,
            _ => self.open_groups[choice.bundle],
        };
        let total: f64 = model.choices.iter().map(|choice| open(choice) * choice.weight).sum();
        if total == 0.0 {
            return;
        }
        let needed: usize = counters[model.rooms..].iter().map(|need| usize::from(*need)).sum();
        let for_each_weight = chance / total;

        for (choice, exposure) in model.choices.iter().zip(&mut self.exposure) {
            let share = for_each_weight * open(choice);
            if share == 0.0 {
                continue;
            }
            *exposure += share * goes_on;
            let met = choice.effect.needs.iter().filter(|need| counters[**need] > 0).count();
            if needed > 0 && met == needed {
                // No later pick can undo that, so there is no need to follow it further.
                self.goal += share * choice.weight * goes_on;
            } else if picks_after > 0 && needed - met <= picks_after * self.most_answers {
                *next.entry(after(state, choice, counters.len())).or_default() +=
                    share * choice.weight;
            }
        }
    }
}

fn after(state: &State, choice: &Choice, counters: usize) -> State {
    let mut state = State::from_slice(state);
    for counter in choice.effect.room.iter().chain(&choice.effect.needs) {
        state[*counter] = state[*counter].saturating_sub(1);
    }
    let bundle = choice.bundle as u16;
    let position = counters + state[counters..].partition_point(|other| *other < bundle);
    state.insert(position, bundle);
    state
}
