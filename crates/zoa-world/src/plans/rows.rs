//! Compiled rows of effects.

use std::ops::Range;

use zoa_abilities::AbilityId;
use zoa_conditions::{ConditionId, ConditionName};
use zoa_progression::TrackId;
use zoa_stats::ResourceId;

use super::{NameSet, Num, Reading, Var};
use crate::mechanics::{Effect, Recipient};
use crate::{DamageTypeId, Dice, SignalId};

/// The rows of an ability or a trigger.
#[derive(Debug, Clone, Default)]
pub(crate) struct List {
    /// Among the plans' rows.
    pub(crate) rows: Range<usize>,
    /// How many `let`s it has, at any depth.
    pub(crate) lets: usize,
}

/// A row at the top of a list: whom it is for, and what it keeps if it becomes a hit.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) to: Recipient,
    pub(crate) is_manual: bool,
    pub(crate) first: Option<Num>,
    pub(crate) lowest: Option<Num>,
    pub(crate) repeat: Option<Num>,
    pub(crate) body: Body,
    /// The tags and damage types of all its rows.
    pub(crate) hit_names: NameSet,
    /// What it reads of all but its recipient, each with the name that a stored hit has it under.
    pub(crate) keeps: Vec<(String, Reading)>,
    pub(crate) reads_teams: bool,
    /// One more than the last position of a `let` that it sets.
    pub(crate) lets: usize,
    /// How many of the three parts that were rolled with the hit land before it. An ability's
    /// `damage` comes before its `restore`, whichever of them is the formula.
    pub(crate) after_rolled: u8,
    /// These two let a hit be stored whole.
    pub(crate) written: Effect,
    pub(crate) is_of_ability: bool,
}

/// What a row at any depth does to one recipient.
#[derive(Debug, Default)]
pub(crate) struct Body {
    /// Each with its position among its list's.
    pub(crate) lets: Vec<(usize, Num)>,
    pub(crate) test: Option<Num>,
    pub(crate) chance: Option<Num>,
    pub(crate) parts: Vec<Part>,
    pub(crate) effects: Vec<Body>,
    pub(crate) otherwise: Vec<Body>,
    /// Its tags, and those of the rows that it is nested in.
    pub(crate) names: NameSet,
}

impl Body {
    /// Whether it does anything, at any depth, that makes no sense on its own user.
    pub(crate) fn needs_target(&self) -> bool {
        let is_aimed = |part: &Part| {
            !matches!(
                part,
                Part::Restore(_) | Part::ReduceCooldown { .. } | Part::Xp(_) | Part::Signal { .. }
            )
        };
        self.parts.iter().any(is_aimed)
            || self.effects.iter().chain(&self.otherwise).any(Self::needs_target)
    }
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "most parts are damage, which is read at each hit")]
pub(crate) enum Part {
    Damage {
        amount: Sum,
        damage_type: Option<DamageTypeId>,
        crit: Option<CritPlan>,
    },
    Restore(Vec<(ResourceId, Sum)>),
    /// Each with its stacks, and whether it keeps to the owner's.
    Remove(Vec<(ConditionName, Option<Num>, bool)>),
    Apply(Vec<ApplyPlan>),
    Extend {
        name: ConditionName,
        by: Num,
    },
    ReduceCooldown {
        abilities: Vec<AbilityId>,
        by: Option<Num>,
    },
    /// With no list, any ability.
    Interrupt(Option<Vec<AbilityId>>),
    Xp(Vec<(TrackId, Num)>),
    Cast(AbilityId),
    Signal {
        name: SignalId,
        value: Num,
    },
}

/// `(amount + dice + Σ from) × scale_by`.
#[derive(Debug)]
pub(crate) struct Sum {
    pub(crate) amount: Num,
    pub(crate) up_to: Option<Num>,
    pub(crate) dice: Option<Dice>,
    pub(crate) from: Vec<(f64, Var)>,
    pub(crate) scale_by: Option<Var>,
}

#[derive(Debug)]
pub(crate) struct CritPlan {
    /// Decides in place of a roll.
    pub(crate) test: Option<Num>,
    pub(crate) chance: Var,
    pub(crate) multiplier: Var,
}

#[derive(Debug)]
pub(crate) struct ApplyPlan {
    pub(crate) condition: ConditionId,
    pub(crate) duration: Option<Num>,
    pub(crate) stacks: Option<Num>,
    pub(crate) magnitude: Option<Num>,
    pub(crate) scale_by: Option<Var>,
    pub(crate) chance: Option<Num>,
}
