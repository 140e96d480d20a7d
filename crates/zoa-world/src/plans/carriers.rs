//! Compiled triggers, adjustments and modifiers.

use std::ops::Range;

use zoa_formulas::Template;
use zoa_stats::{GroupId, Source, StatId};

use super::{List, NameSet, Num, Var};
use crate::mechanics::{CarrierId, On};

#[derive(Debug)]
pub(crate) struct CarrierPlan {
    /// `None` for what is worn.
    pub(crate) source: Option<Source>,
    pub(crate) names: NameSet,
    pub(crate) triggers: Range<usize>,
    pub(crate) adjustments: Range<usize>,
    pub(crate) lendings: Range<usize>,
    pub(crate) tooltip: Option<Template<Var>>,
}

#[derive(Debug)]
pub(crate) struct TriggerPlan {
    pub(crate) carrier: CarrierId,
    pub(crate) on: On,
    pub(crate) with: NameSet,
    pub(crate) test: Option<Num>,
    pub(crate) cooldown: Option<Num>,
    pub(crate) every: Option<Num>,
    pub(crate) chance: Option<Num>,
    pub(crate) is_pseudo_random: bool,
    /// What each miss adds, for a pseudo-random chance that never changes. It is slow to work out.
    pub(crate) step: Option<f64>,
    pub(crate) prevents: bool,
    pub(crate) consume: Option<Num>,
    pub(crate) chains: Option<Num>,
    pub(crate) order: i32,
    pub(crate) credits_source: bool,
    pub(crate) effects: List,
    /// A hash of all its keys, by which a save knows it again wherever it has moved.
    pub(crate) stamp: u32,
    /// A hash of its `on` and `with`, which a patch of its numbers keeps.
    pub(crate) subject: u32,
}

/// What an adjustment changes, as a number to sort by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Topic(pub(crate) u32);

/// In the order of `Adjusted::SIMPLE`. Those that name a resource or a value follow.
impl Topic {
    pub(crate) const CAST_TIME: Self = Self(0);
    pub(crate) const ACTIVE_DURATION: Self = Self(1);
    pub(crate) const RECOVERY_TIME: Self = Self(2);
    pub(crate) const COOLDOWN: Self = Self(3);
    pub(crate) const CHARGE_REGEN_TIME: Self = Self(4);
    pub(crate) const SHARED_COOLDOWN: Self = Self(5);
    pub(crate) const PULSE_EVERY: Self = Self(6);
    pub(crate) const MAX_CHARGES: Self = Self(7);
    pub(crate) const DURATION: Self = Self(8);
    pub(crate) const MAGNITUDE: Self = Self(9);
    pub(crate) const TICK_EVERY: Self = Self(10);
    pub(crate) const DURATION_TAKEN: Self = Self(11);
    pub(crate) const CRIT_CHANCE: Self = Self(12);
    pub(crate) const CRIT_DAMAGE: Self = Self(13);
    pub(crate) const DAMAGE_DEALT: Self = Self(14);
    pub(crate) const DAMAGE_TAKEN: Self = Self(15);
}

#[derive(Debug)]
pub(crate) struct AdjustmentPlan {
    pub(crate) topic: Topic,
    pub(crate) of: NameSet,
    pub(crate) test: Option<Num>,
    pub(crate) order: i32,
    /// Its flat, percent and more.
    pub(crate) pooled: [Option<Num>; 3],
    pub(crate) set: Option<Num>,
    /// The watched pools that it follows, as bits. Only one of `max_charges` follows any.
    pub(crate) pools: u64,
}

/// All that one carrier gives one stat, or that stat's own `formula`.
#[derive(Debug)]
pub(crate) struct Lending {
    pub(crate) stat: StatId,
    pub(crate) lent: Lent,
    /// Above that of all that it reads, so that one pass in this order brings all up to date.
    pub(crate) depth: usize,
    /// The watched pools that it follows, as bits.
    pub(crate) pools: u64,
    /// Whether it is of something worn and reads only that, and so need not be worked out again.
    pub(crate) is_settled: bool,
}

#[derive(Debug)]
pub(crate) enum Lent {
    Base(Num),
    Modifiers(Vec<Piece>),
}

/// A modifier, or half of one whose plain numbers count for each stack while its formulas count once.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) test: Option<Num>,
    pub(crate) order: i32,
    pub(crate) change: PieceChange,
    pub(crate) counts_once: bool,
}

#[derive(Debug)]
pub(crate) enum PieceChange {
    /// Its flat, percent and more.
    Pooled([Option<Num>; 3], Option<GroupId>),
    /// Its add and multiply.
    Step([Option<Num>; 2]),
    Set(Num),
}

impl PieceChange {
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &Num> {
        let (optional, set): (&[Option<Num>], _) = match self {
            Self::Pooled(numbers, _) => (numbers, None),
            Self::Step(numbers) => (numbers, None),
            Self::Set(number) => (&[], Some(number)),
        };
        optional.iter().flatten().chain(set)
    }
}
