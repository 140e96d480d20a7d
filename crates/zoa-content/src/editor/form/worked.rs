//! What the formulas of a form come to for a chosen unit.

use std::collections::HashMap;

use rand_core::{Rng, SeedableRng};
use serde::Deserialize;
use zoa_world::formulas::{Formula, FormulaFault, Name, Names, Number, Template, Values};
use zoa_world::items::RollRange;
use zoa_world::stats::amount::{max, min};
use zoa_world::stats::{Faults, SourceId};
use zoa_world::{Actor, ActorId, Asking, FormulaCompiler, FormulaPlace, Rules, Spawn, World};

use super::kind::as_number;
use super::{Field, Form, Formulas};
use crate::editor::{PackEditor, Table, Value};
use crate::node::Node;

const MAX_RANKS: u32 = 10;
/// How far one of a definition's own numbers is followed to the next.
const MAX_DEPTH: usize = 16;
const ROLLS: u32 = 1000;
const PLACE: FormulaPlace = FormulaPlace { what: "a formula", has_target: false, own_names: &[] };

/// What one formula comes to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Worked {
    /// For each rank, or only one if all are alike. Of a tooltip, there is none.
    pub by_rank: Vec<Outcome>,
    /// Its text at rank 1, with each name's value in its place.
    pub working: String,
    /// The names that only a moment of play can give, each with what was taken for it.
    pub assumed: Vec<(String, f64)>,
}

/// One number or, where dice are rolled, what a thousand seeded rolls and the two extreme ones gave.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// The mean.
    pub mean: f64,
}

impl Form {
    /// Works out each formula, by the name of its field, for an owner and a target that have just
    /// spawned. `editor` must have no errors. A formula that has faults is left out.
    pub fn work_out(
        &self,
        editor: &PackEditor,
        owner: &Spawn,
        target: &Spawn,
    ) -> HashMap<String, Worked> {
        let mut fields = self.root().all();
        fields.retain(|field| field.formula().is_some());
        let Some(rules) = editor.pack().map(|pack| pack.rules()).filter(|_| !fields.is_empty())
        else {
            return HashMap::new();
        };
        let Some((world, actors)) = spawn(rules, [owner, target]) else { return HashMap::new() };
        let line = self.line_of_likes(editor);
        FormulaCompiler::with(rules, |compiler| {
            let ranks = ranks_of(&line);
            let mut setting =
                Setting { compiler, world: &world, actors, line, ranks, known: HashMap::new() };
            let work = |field: &Field| Some((field.name.clone(), setting.work_out(field)?));
            fields.into_iter().filter_map(work).collect()
        })
    }

    /// Its own keys, and then those of each definition that it is like.
    fn line_of_likes<'a>(&'a self, editor: &'a PackEditor) -> Vec<&'a Table> {
        let parent = |keys: &&Table| {
            Some(&editor.definition(self.section, keys.get("like")?.as_str()?)?.keys)
        };
        std::iter::successors(Some(&self.keys), parent).take(MAX_DEPTH).collect()
    }
}

fn spawn(rules: &Rules, spawns: [&Spawn; 2]) -> Option<(World, [ActorId; 2])> {
    let mut world = World::new(rules, 0);
    let [owner, target] = spawns.map(|spawn| world.spawn(spawn, &mut Vec::new()).ok());
    Some((world, [owner?, target?]))
}

/// A node says how many it has, and an ability has as many as its longest list of numbers.
fn ranks_of(line: &[&Table]) -> u32 {
    let of_key = |(key, value): (&String, &Value)| match value {
        Value::Integer(ranks) if key == "ranks" => u32::try_from(*ranks).unwrap_or(1),
        Value::Array(items)
            if key != "position" && items.iter().all(|it| as_number(it).is_some()) =>
        {
            items.len() as u32
        }
        _ => 1,
    };
    line.iter().flat_map(|keys| keys.iter().map(of_key)).max().unwrap_or(1).clamp(1, MAX_RANKS)
}

/// A name's value at each rank. Ranks past the end take the last.
type ByRank = Vec<f64>;

struct Setting<'a> {
    compiler: &'a FormulaCompiler<'a>,
    world: &'a World,
    /// The owner, and the target.
    actors: [ActorId; 2],
    line: Vec<&'a Table>,
    ranks: u32,
    /// The definition's own numbers, so that none is worked out twice.
    known: HashMap<SourceId, Option<ByRank>>,
}

impl Setting<'_> {
    fn work_out(&mut self, field: &Field) -> Option<Worked> {
        let text = field.formula()?;
        let mut binder = Binder { setting: self, depth: 0, ranks: 1, assumed: Vec::new() };
        let mut first = Rolled { rank: 1, die: Die::Fixed(0.5) };
        if field.formulas == Formulas::InBraces {
            let working = Template::compile(text, &mut binder).ok()?.fill(&mut first);
            return Some(Worked { by_rank: Vec::new(), working, assumed: binder.assumed });
        }
        let formula = Formula::compile(text, &mut binder).ok()?;
        let mut by_rank = outcomes(&formula, binder.ranks);
        if by_rank.iter().all(|outcome| *outcome == by_rank[0]) {
            by_rank.truncate(1);
        }
        Some(Worked { by_rank, working: formula.with_values(&mut first), assumed: binder.assumed })
    }

    fn read_actor(&self, actor: &Actor, name: &Name<'_>) -> Option<f64> {
        let arguments = name.arguments.as_ref().map(|words| {
            let words: Vec<_> = words.iter().map(|word| format!("`{}`", word.text)).collect();
            words.join(", ")
        });
        let text = match arguments {
            Some(arguments) => format!("{}({arguments})", name.word.text),
            None => format!("`{}`", name.word.text),
        };
        let mut formula = None;
        _ = Faults::collect(|at| formula = self.compiler.compile(&Number::from(text), PLACE, at));
        let asking = Asking { owner: actor, target: None, others: self.world, own: &[], seed: 0 };
        Some(formula?.evaluate(asking))
    }

    /// One of its `values`, a `let` or the middle of a roll.
    fn own_number(&mut self, name: &str, depth: usize) -> Option<ByRank> {
        let id = SourceId::new(name);
        if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        // So that a circle ends.
        self.known.insert(id.clone(), None);
        let (key, value) = self.line.iter().find_map(|keys| find_own(keys, &id))?;
        let node = Node::from_toml(value);
        let numbers = match key {
            "rolls" => vec![RollRange::deserialize(&node).ok()?.middle()],
            _ if depth > MAX_DEPTH => return None,
            _ => {
                let text = Number::deserialize(&node).ok()?.to_string();
                let mut binder =
                    Binder { setting: self, depth: depth + 1, ranks: 1, assumed: Vec::new() };
                let formula = Formula::compile(&text, &mut binder).ok()?;
                outcomes(&formula, binder.ranks).iter().map(|outcome| outcome.mean).collect()
            }
        };
        self.known.insert(id, Some(numbers.clone()));
        Some(numbers)
    }
}

/// With the key that it stands under, at any depth.
fn find_own<'a>(keys: &'a Table, id: &SourceId) -> Option<(&'a str, &'a Value)> {
    keys.iter().find_map(|(key, value)| match value {
        Value::Table(numbers) if ["values", "rolls", "let"].contains(&key.as_str()) => {
            numbers.iter().find(|(name, _)| id == *name).map(|(_, number)| (key.as_str(), number))
        }
        Value::Array(rows) => {
            rows.iter().filter_map(Value::as_table).find_map(|row| find_own(row, id))
        }
        _ => None,
    })
}

struct Binder<'s, 'a> {
    setting: &'s mut Setting<'a>,
    depth: usize,
    /// The most that any name has.
    ranks: u32,
    assumed: Vec<(String, f64)>,
}

impl Binder<'_, '_> {
    fn assume(&mut self, name: &Name<'_>, value: f64) -> ByRank {
        let assumed = (name.to_string(), value);
        if !self.assumed.contains(&assumed) {
            self.assumed.push(assumed);
        }
        vec![value]
    }
}

impl Names for Binder<'_, '_> {
    type Bound = ByRank;

    fn bind(&mut self, name: &Name<'_>) -> Result<ByRank, FormulaFault> {
        let is_under = |prefix| name.prefix.as_ref().is_some_and(|word| word.is(prefix));
        let is_any = |words: &[&str]| words.iter().any(|word| name.word.is(word));
        let numbers = if is_under("this") && name.word.is("rank") {
            (1..=self.setting.ranks).map(f64::from).collect()
        } else if is_under("this") {
            let own = self.setting.own_number(name.word.text, self.depth);
            own.unwrap_or_else(|| self.assume(name, 1.0))
        } else if is_under("event") && is_any(&["amount", "raw", "dealt"]) {
            self.assume(name, 100.0)
        } else if is_under("event") || is_under("fight") {
            self.assume(name, if is_any(&["absorbed", "excess", "time"]) { 0.0 } else { 1.0 })
        } else {
            let actor =
                self.setting.world.actor(self.setting.actors[usize::from(is_under("target"))]);
            let value = actor.ok().and_then(|actor| self.setting.read_actor(actor, name));
            vec![value.ok_or_else(|| FormulaFault::new(name.span.clone(), "cannot be read"))?]
        };
        self.ranks = self.ranks.max(numbers.len() as u32);
        Ok(numbers)
    }

    fn check_dice(&self) -> Result<(), String> {
        Ok(())
    }
}

fn outcomes(formula: &Formula<ByRank>, ranks: u32) -> Vec<Outcome> {
    (1..=ranks.max(formula.ranks()).min(MAX_RANKS)).map(|rank| outcome(formula, rank)).collect()
}

fn outcome(formula: &Formula<ByRank>, rank: u32) -> Outcome {
    let mut seeded = Rolled { rank, die: Die::Seeded(rand_pcg::Pcg32::seed_from_u64(0), false) };
    let first = formula.evaluate(&mut seeded);
    let mut outcome = Outcome { low: first, high: first, mean: first };
    if !matches!(seeded.die, Die::Seeded(_, true)) {
        return outcome;
    }
    let rolls: Vec<_> = (0..ROLLS).map(|_| formula.evaluate(&mut seeded)).collect();
    outcome.mean = rolls.iter().map(|roll| roll / f64::from(ROLLS)).sum();
    let extremes = [0.0, 1.0 - f64::EPSILON]
        .map(|it| formula.evaluate(&mut Rolled { rank, die: Die::Fixed(it) }));
    for roll in rolls.into_iter().chain(extremes) {
        outcome.low = min(outcome.low, roll);
        outcome.high = max(outcome.high, roll);
    }
    outcome
}

struct Rolled {
    rank: u32,
    die: Die,
}

enum Die {
    Fixed(f64),
    /// With whether it has been rolled.
    Seeded(rand_pcg::Pcg32, bool),
}

impl Values<ByRank> for Rolled {
    fn value(&mut self, numbers: &ByRank) -> f64 {
        numbers.get(self.rank as usize - 1).or(numbers.last()).copied().unwrap_or_default()
    }

    fn rank(&self) -> u32 {
        self.rank
    }

    fn random(&mut self) -> f64 {
        match &mut self.die {
            Die::Fixed(number) => *number,
            Die::Seeded(rng, is_rolled) => {
                *is_rolled = true;
                f64::from(rng.next_u32()) / (f64::from(u32::MAX) + 1.0)
            }
        }
    }
}
