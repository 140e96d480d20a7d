//! Runs a number through an actor's adjustments, by the formula of stats.

use zoa_stats::amount::Plain;
use zoa_stats::{ActorId, Change, ModifierTotals};

use super::carried::Entry;
use super::scope::{Facts, Scope, This};
use super::sight::Sight;
use super::working::Working;
use crate::ActorRng;
use crate::plans::{AdjustmentPlan, Num, Topic};

/// Which number is to be adjusted.
pub(crate) struct Asked<'a> {
    /// Whose adjustments count.
    pub(crate) owner: ActorId,
    pub(crate) topic: Topic,
    /// With the names of what the number belongs to.
    pub(crate) facts: &'a Facts,
    pub(crate) other: Option<ActorId>,
    pub(crate) sees_pools_late: bool,
}

impl<'a> Asked<'a> {
    #[inline]
    pub(crate) fn new(owner: ActorId, topic: Topic, facts: &'a Facts) -> Self {
        Self { owner, topic, facts, other: None, sees_pools_late: false }
    }

    #[inline]
    pub(crate) fn against(self, other: Option<ActorId>) -> Self {
        Self { other, ..self }
    }
}

impl Sight<'_> {
    /// An actor that has gone, or is out of sight, adjusts nothing.
    #[inline]
    pub(crate) fn adjust(
        &self,
        asked: &Asked<'_>,
        value: f64,
        rng: Option<&mut ActorRng>,
        working: &mut Working,
    ) -> f64 {
        let standing = self.read(asked.owner, |owner| owner.frame.standing);
        match standing.map(|it| it.carried.adjustments.under(asked.topic.0)) {
            None | Some([]) => value,
            Some(entries) => self.adjust_by(entries, asked, value, rng, working),
        }
    }

    /// If not, that actor leaves all these numbers as they are.
    #[inline]
    pub(super) fn may_adjust(&self, owner: ActorId, topics: &[Topic]) -> bool {
        let adjustments = self.read(owner, |owner| &owner.frame.standing.carried.adjustments);
        adjustments.is_some_and(|adjustments| topics.iter().any(|topic| adjustments.has(topic.0)))
    }

    #[inline(never)]
    fn adjust_by(
        &self,
        entries: &[Entry],
        asked: &Asked<'_>,
        mut value: f64,
        rng: Option<&mut ActorRng>,
        working: &mut Working,
    ) -> f64 {
        let mut scope = Scope {
            owner: asked.owner,
            target: asked.other,
            facts: Some(asked.facts),
            rng,
            sees_pools_late: asked.sees_pools_late,
            ..Scope::new(self, This::at_rank(1))
        };
        for order in entries.chunk_by(|a, b| a.order == b.order) {
            scope.adjusted = Some(value);
            let mut totals = ModifierTotals::new();
            let mut set = None;
            for entry in order {
                let plan = &self.plans.adjustments[entry.plan];
                scope.this = This::of(&entry.holding);
                if !plan.of.admits(&asked.facts.names)
                    || scope.cannot_foresee(|scope| scope.rolls_for_adjustment(plan))
                {
                    continue;
                }
                if plan.test.as_ref().is_some_and(|test| !test.holds(&mut scope)) {
                    let so_far = set.unwrap_or(totals.apply(value));
                    working.note(so_far, || ("not counted".into(), unmet(plan, entry, &mut scope)));
                    continue;
                }
                let change = match &plan.set {
                    Some(number) => Done::Set(*set.insert(number.value(&mut scope))),
                    None => pool(plan, entry, &mut totals, &mut scope),
                };
                if working.is_on() {
                    let so_far = set.unwrap_or(totals.apply(value));
                    working.note(so_far, || (change.in_words(), origin(plan, entry, &mut scope)));
                }
            }
            value = set.unwrap_or_else(|| totals.apply(value));
        }
        value
    }
}

/// Adds an adjustment to the totals of its order.
#[inline]
fn pool(
    plan: &AdjustmentPlan,
    entry: &Entry,
    totals: &mut ModifierTotals,
    scope: &mut Scope<'_>,
) -> Done {
    let (scale, copies) = scope.scale_of(&entry.holding);
    let mut plain = [0.0; 3];
    let mut once = [0.0; 3];
    for (part, number) in plan.pooled.iter().enumerate() {
        match number {
            Some(number) if number.is_formula() => once[part] = number.value(scope),
            Some(number) => plain[part] = number.value(scope),
            None => {}
        }
    }
    totals.join(plain, scale, copies);
    totals.join(once, 1.0, 1);
    Done::Pooled { plain, scale, once }
}

/// What one adjustment has done.
#[derive(Clone, Copy)]
enum Done {
    Set(f64),
    Pooled { plain: [f64; 3], scale: f64, once: [f64; 3] },
}

impl Done {
    /// Of one copy.
    fn in_words(self) -> String {
        match self {
            Self::Set(value) => Change::Override(value).to_string(),
            Self::Pooled { plain, scale, once } => {
                let [flat, percent, more] = [0, 1, 2].map(|part| plain[part] * scale + once[part]);
                Change::Pooled { flat, percent, more, group: None }.to_string()
            }
        }
    }
}

fn origin(plan: &AdjustmentPlan, entry: &Entry, scope: &mut Scope<'_>) -> String {
    let mut origin = scope.giver(&entry.holding).to_string();
    let numbers = || plan.pooled.iter().chain([&plan.set]).flatten();
    let (scale, copies) = scope.scale_of(&entry.holding);
    if plan.set.is_none() && !numbers().all(Num::is_formula) {
        if scale != 1.0 {
            origin += &format!(", at magnitude {}", Plain(scale));
        }
        if copies > 1 {
            origin += &format!(", counted {copies} times");
        }
    }
    if plan.order != 0 {
        origin += &format!(", order {}", plan.order);
    }
    let formulas: Vec<_> = numbers().filter_map(|number| number.explained(scope)).collect();
    if !formulas.is_empty() {
        origin += &format!(": {}", formulas.join("; "));
    }
    origin
}

fn unmet(plan: &AdjustmentPlan, entry: &Entry, scope: &mut Scope<'_>) -> String {
    let source = scope.giver(&entry.holding);
    let test = plan.test.as_ref().and_then(|test| test.explained(scope));
    format!("{source}: its `if` is false{}", test.map(|it| format!(": {it}")).unwrap_or_default())
}
