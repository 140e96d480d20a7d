use std::fmt;

use crate::Count;

/// One thing that is wrong with the tables, and where.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LootFault {
    /// The id of its table, or `None` for the roller's own setting.
    pub table: Option<String>,
    /// The position of its entry, from 0.
    pub entry: Option<usize>,
    /// The key, as a file would write it.
    pub key: Option<&'static str>,
    /// What is wrong.
    pub problem: LootProblem,
}

/// How bad a [`LootProblem`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LootSeverity {
    /// The tables cannot be built.
    Fatal,
    /// They can, but a roll that gets there warns and gives less than was meant.
    Error,
    /// They roll as written, which may not be as meant.
    Warning,
}

/// What is wrong in a [`LootFault`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LootProblem {
    /// A number is out of range.
    #[error("must be {range}, not {value}")]
    OutOfRange {
        /// What it may be, in words.
        range: &'static str,
        /// What it is.
        value: f64,
    },
    /// A range starts above its end.
    #[error("must be `[min, max]` with the smaller first, not {0}")]
    Backwards(Count),
    /// Two tables have one id.
    #[error("this table is defined twice: keep one")]
    DefinedTwice,
    /// An entry names a table that is not there.
    #[error("there is no loot table `{0}`")]
    UnknownTable(String),
    /// An id has no text.
    #[error("the id is empty: give it one, or write `nothing = true` for no drop")]
    EmptyId,
    /// A table reaches itself, by way of these.
    #[error("leads back to itself ({}): break the cycle", .0.join(" -> "))]
    Cycle(Vec<String>),
    /// Tables lie deeper below this one than the roller's `max_depth`, which is given.
    #[error("nests tables past the limit of {0} deep: flatten them, or raise the limit")]
    TooDeep(usize),
    /// One roll can take more than [`MAX_STEPS`](crate::MAX_STEPS) picks and tests.
    #[error(
        "one roll can pass the limit of 1,000,000 picks and tests: lower its rolls or quantities"
    )]
    TooLong,
    /// An entry has both pity and a pseudo-random chance.
    #[error("`pity` and `pseudo_random` each decide the chance of a try: keep one")]
    TwoStreaks,
    /// An entry can never win, for the reason given.
    #[error("can never win, because {0}: mend that, or remove the entry")]
    NeverWins(&'static str),
    /// No roll of a table can give anything.
    #[error("can never award anything: give it `rolls` and `entries` that can")]
    NeverAwards,
    /// A quantity is a plain 0.
    #[error("0 gives 1: write 1, or `[0, 1]` for sometimes none")]
    ZeroQuantity,
    /// A key is set that the table's mode does not read; the one that it does read is given.
    #[error(
        "this table's `mode` goes by `{0}`, and does not read it: remove it, or change the mode"
    )]
    Unused(&'static str),
    /// A quantity is the range from 0 to 0.
    #[error("`[0, 0]` never gives anything: write `[0, 1]` for sometimes, or `nothing = true`")]
    EmptyQuantity,
    /// A table has [`PityRules`](crate::PityRules) for an entry with no pity, or for no entry.
    #[error("`reset_by` and `per_visit` go only with an entry's pity: give it one")]
    NoPity,
    /// What stands at this position of an entry's `reset_by` is nothing that its table gives.
    #[error("`reset_by[{0}]` is no award of this table, or of one below it")]
    NotAwarded(usize),
    /// A pity starts again with each visit, and a visit has only so many rolls.
    #[error(
        "never raises the chance, since `per_visit` starts it again and a visit has at most {0} of `rolls`: raise those"
    )]
    PityOutOfReach(u64),
}

impl LootProblem {
    /// How bad it is.
    pub fn severity(&self) -> LootSeverity {
        match self {
            Self::OutOfRange { .. }
            | Self::Backwards(_)
            | Self::TwoStreaks
            | Self::DefinedTwice
            | Self::NoPity
            | Self::NotAwarded(_)
            | Self::UnknownTable(_) => LootSeverity::Fatal,
            Self::EmptyId | Self::Cycle(_) | Self::TooDeep(_) | Self::TooLong => {
                LootSeverity::Error
            }
            Self::NeverWins(_)
            | Self::NeverAwards
            | Self::ZeroQuantity
            | Self::Unused(_)
            | Self::PityOutOfReach(_)
            | Self::EmptyQuantity => LootSeverity::Warning,
        }
    }
}

impl fmt::Display for LootFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = self.entry.map(|index| format!("entries[{index}]"));
        let parts: Vec<_> =
            [self.table.as_deref(), entry.as_deref(), self.key].into_iter().flatten().collect();
        write!(f, "{}: {}", parts.join("."), self.problem)
    }
}

/// Every fault that stopped a roller from being built.
#[derive(Clone, PartialEq, thiserror::Error)]
#[error("{}", .0.iter().map(LootFault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LootFaults(pub(crate) Vec<LootFault>);

impl std::error::Error for LootFault {}

impl std::ops::Deref for LootFaults {
    type Target = [LootFault];

    fn deref(&self) -> &[LootFault] {
        &self.0
    }
}

/// The same as `Display`, because `?` in `main` shows this.
impl fmt::Debug for LootFaults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl IntoIterator for LootFaults {
    type Item = LootFault;
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a LootFaults {
    type Item = &'a LootFault;
    type IntoIter = std::slice::Iter<'a, LootFault>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
