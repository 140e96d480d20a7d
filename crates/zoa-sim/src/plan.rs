mod decider;
mod row;
mod waiting;

use std::sync::Arc;

pub(crate) use decider::{Decider, Obstacle};
pub use row::{Group, PlanRow};
pub(crate) use waiting::Waiting;
use zoa_world::abilities::AbilityId;
use zoa_world::mechanics::Number;
use zoa_world::stats::Faults;
use zoa_world::stats::fault::Review;
use zoa_world::{
    Actor, ActorFormula, ActorId, ActorLookup, FormulaCompiler, FormulaPlace, Rules, Time,
};

const IN_A_ROW: FormulaPlace =
    FormulaPlace { what: "a plan", has_target: true, own_names: &["fight.time", "fight.left"] };

/// What an actor does, as rows in order of priority. It is checked once, and a clone is cheap.
///
/// A [`Fight`](crate::Fight) follows plans by itself. A game can ask one too, as a simple opponent:
///
/// ```
/// use zoa_sim::world::abilities::AbilityDefinition;
/// use zoa_sim::world::{Rules, Spawn, World};
/// use zoa_sim::{Plan, PlanRow};
///
/// let rules = Rules::builder().ability(AbilityDefinition::builder("taunt").with_cooldown(5.0)).build()?;
/// let plan = Plan::new(&rules, [PlanRow::new("taunt").when("fight.time >= 2")])?;
///
/// let (mut world, mut events) = (World::new(&rules, 7), Vec::new());
/// let imp = world.spawn(&Spawn::new().with_ability("taunt"), &mut events)?;
/// let hero = world.spawn(&Spawn::new(), &mut events)?;
/// assert_eq!(plan.choose(world.actor(imp)?, &world), None);
///
/// world.advance(std::time::Duration::from_secs(2), &mut events);
/// if let Some(choice) = plan.choose(world.actor(imp)?, &world) {
///     world.act(imp, &mut events).activate_on(choice.ability, choice.target)?;
/// }
/// assert_eq!(events[0].to_string(), "at 2 s, actor 0 uses taunt");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Plan {
    rows: Arc<[CheckedRow]>,
}

#[derive(Debug)]
pub(crate) struct CheckedRow {
    pub(crate) ability: AbilityId,
    pub(crate) to: Group,
    pub(crate) test: Option<ActorFormula>,
    pub(crate) lowest: Option<ActorFormula>,
}

/// What a plan would do now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<'a> {
    /// The ability to use. Its gate will pass.
    pub ability: &'a AbilityId,
    /// On whom.
    pub target: ActorId,
    /// The row that says so, from 0.
    pub row: usize,
}

/// What a plan knows of the fight that it is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Bout {
    /// `fight.time` counts from this moment.
    pub starts: Time,
    /// `fight.left` counts down to this one. With no end, it reads as 100 years.
    pub ends: Time,
    /// Seeds the dice in the plan's formulas.
    pub seed: u64,
}

impl Bout {
    /// A fight that began at this moment, and has no end.
    pub const fn since(starts: Time) -> Self {
        Self { starts, ends: Time::FOREVER, seed: 0 }
    }

    /// Gives it an end, such as the moment of a boss's enrage.
    pub const fn until(self, ends: Time) -> Self {
        Self { ends, ..self }
    }

    /// Gives the plan's dice other rolls.
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Plan {
    /// Checks rows against the rules.
    ///
    /// # Errors
    /// Each ability that the rules lack, and every fault of the formulas.
    pub fn new(rules: &Rules, rows: impl IntoIterator<Item = PlanRow>) -> Result<Self, Faults> {
        let rows: Vec<_> = rows.into_iter().collect();
        let mut plan = Self::default();
        Faults::collect(|review| {
            let at = review.key("plan");
            plan = FormulaCompiler::with(rules, |compiler| Self::review(&rows, compiler, &at));
        })?;
        Ok(plan)
    }

    /// Records the faults of rows. The plan is sound only if none is an error.
    #[doc(hidden)]
    pub fn review(rows: &[PlanRow], compiler: &FormulaCompiler<'_>, at: &Review<'_>) -> Self {
        let check = |(position, row): (usize, &PlanRow)| {
            let at = at.index(position);
            let defined = compiler.rules().abilities().get(&row.ability);
            at.key("use").known(&row.ability, defined.is_some());
            let compile = |key, formula: &Option<Number>| {
                compiler.compile(formula.as_ref()?, IN_A_ROW, &at.key(key))
            };
            let lowest = compile("lowest", &row.lowest);
            if lowest.as_ref().is_some_and(|it| !it.tells_targets_apart()) {
                let what = "is the same for every target: read theirs, as in `target.health`";
                at.key("lowest").warn("unused-key", what);
            }
            CheckedRow {
                // As the rules spell it, which is how a report shows it.
                ability: defined.map_or(&row.ability, |ability| &ability.id).clone(),
                to: row.to,
                test: compile("if", &row.test),
                lowest,
            }
        };
        Self { rows: rows.iter().enumerate().map(check).collect() }
    }

    /// The first row that finds a target, in a fight that began when the actor's clock did. The dead
    /// choose nothing.
    ///
    /// It changes nothing, and gives the same answer until time passes or an actor changes. To
    /// *decide* as a fight does, carry the choice out and ask again, until there is none.
    pub fn choose(&self, actor: &Actor, others: &impl ActorLookup) -> Option<Choice<'_>> {
        self.choose_in(Bout::since(Time::ZERO), actor, others)
    }

    /// The same, in a fight with a start, an end or a seed of its own.
    pub fn choose_in(
        &self,
        bout: Bout,
        actor: &Actor,
        others: &impl ActorLookup,
    ) -> Option<Choice<'_>> {
        Decider::new(actor, others, bout).choose(self, &mut Waiting::default())
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn rows(&self) -> &[CheckedRow] {
        &self.rows
    }
}
