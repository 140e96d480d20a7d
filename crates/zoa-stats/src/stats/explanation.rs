use std::fmt;

use crate::amount::Plain;
use crate::{Change, GroupId, Rounding, ScaledModifier, Source, StatId, Time};

/// How a stat's value came about. It prints as a tooltip's breakdown.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The stat.
    pub stat: StatId,
    /// Its value, which is also that of the last line, bit for bit.
    pub value: f64,
    /// The steps, in the order that the formula takes them.
    pub lines: Vec<ExplanationLine>,
}

/// One step of an [`Explanation`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ExplanationLine {
    /// What happens here.
    pub reason: Reason,
    /// The running value after it.
    pub value: f64,
}

/// What one line of an [`Explanation`] is about.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The base.
    Base,
    /// A part that comes from another stat.
    Derived {
        /// That stat.
        stat: StatId,
        /// What each of its points gives.
        coefficient: f64,
        /// Its value.
        input: f64,
    },
    /// A modifier.
    #[non_exhaustive]
    Modifier {
        /// What one copy does, at its magnitude.
        change: Change,
        /// How many copies there are.
        count: u32,
        /// Its order.
        order: i32,
        /// What gave it.
        source: Source,
        /// [`Time::FOREVER`] if it has no end.
        time_left: Time,
        /// Why some or all of it did not count.
        ignored: Option<Ignored>,
        /// The formulas that its numbers came from, with the values put in.
        formula: Option<String>,
    },
    /// The rounding.
    Rounded(Rounding),
    /// The value was raised to the stat's `min`.
    Min,
    /// The value was cut to the stat's `max`.
    Max,
    /// The value was raised to a `min` that the game gave this entity alone.
    OwnMin,
    /// The value was cut to a `max` that the game gave this entity alone.
    OwnMax,
    /// A part that comes from the stat's `formula`.
    #[non_exhaustive]
    Formula {
        /// What it adds.
        amount: f64,
        /// The formula, with the values put in.
        formula: Option<String>,
    },
}

/// Why a modifier did not count.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Ignored {
    /// Another of its group is at least as large.
    Outdone {
        /// The group.
        group: GroupId,
        /// Whether another of its parts still counts.
        partly: bool,
    },
    /// Its order has a newer override.
    OlderOverride,
    /// Its `multiply` is 0, which counts as 1.
    ZeroMultiply,
    /// The condition that gives it is suppressed.
    Suppressed,
    /// Its `if` does not hold.
    Unmet,
}

impl Reason {
    /// The line for a modifier.
    #[doc(hidden)]
    pub fn modifier(scaled: ScaledModifier<'_>, time_left: Time, ignored: Option<Ignored>) -> Self {
        Self::Modifier {
            change: scaled.modifier.change.scaled(scaled.scale),
            count: scaled.count,
            order: scaled.modifier.order,
            source: scaled.modifier.source.clone(),
            time_left,
            ignored,
            formula: None,
        }
    }
}

impl ExplanationLine {
    #[doc(hidden)]
    pub fn new(reason: Reason, value: f64) -> Self {
        Self { reason, value }
    }

    /// The line in words: what changes, and where that comes from.
    pub fn describe(&self) -> (String, String) {
        match &self.reason {
            Reason::Base => ("base".into(), String::new()),
            Reason::Derived { stat, coefficient, input } => (
                format!("{:+}", Plain(coefficient * input)),
                format!("{} × {stat} {}", Plain(*coefficient), Plain(*input)),
            ),
            Reason::Formula { amount, formula } => {
                (format!("{:+}", Plain(*amount)), formula.clone().unwrap_or_default())
            }
            Reason::Modifier { change, count, order, source, time_left, ignored, formula } => {
                let mut origin = source.to_string();
                if *count > 1 {
                    let copies = match source {
                        Source::Track(_) => "gained",
                        Source::Node(_) => "ranks",
                        _ => "stacks",
                    };
                    origin += &format!(", {count} {copies}");
                }
                if *order != 0 {
                    origin += &format!(", order {order}");
                }
                if let Some(left) = time_left.finite() {
                    origin += &format!(", {left} left");
                }
                if let Some(ignored) = ignored {
                    origin += &format!(" ({ignored})");
                }
                if let Some(formula) = formula {
                    origin += &format!(": {formula}");
                }
                let each = if *count > 1 { " each" } else { "" };
                (format!("{change}{each}"), origin)
            }
            Reason::Rounded(Rounding::Nearest) => ("rounded".into(), String::new()),
            Reason::Rounded(way) => (format!("rounded {way}"), String::new()),
            Reason::Min => ("raised to min".into(), String::new()),
            Reason::Max => ("cut to max".into(), String::new()),
            Reason::OwnMin => ("raised to min".into(), "its own bounds".into()),
            Reason::OwnMax => ("cut to max".into(), "its own bounds".into()),
        }
    }
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outdone { group, partly: true } => write!(f, "partly outdone in group {group}"),
            Self::Outdone { group, .. } => write!(f, "not counted: outdone in group {group}"),
            Self::OlderOverride => f.write_str("not counted: a newer override wins"),
            Self::ZeroMultiply => f.write_str("a multiply of 0 counts as 1"),
            Self::Suppressed => f.write_str("not counted: suppressed"),
            Self::Unmet => f.write_str("not counted: its `if` is false"),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self
            .lines
            .iter()
            .map(|line| (line.describe(), Plain(line.value).to_string()))
            .collect();
        let changes = rows.iter().map(|((change, _), _)| change.chars().count()).max().unwrap_or(0);
        let values = rows.iter().map(|(_, value)| value.len()).max().unwrap_or(0);
        write!(f, "{} = {}", self.stat, Plain(self.value))?;
        for ((change, origin), value) in rows {
            let row = format!("\n  {change:<changes$}  {value:>values$}  {origin}");
            f.write_str(row.trim_end())?;
        }
        Ok(())
    }
}
