use std::fmt;

use crate::amount::{self, Plain};
use crate::fault::Review;
use crate::{GroupId, Source, StatError, StatId, Time};

/// What one source does to one stat.
///
/// ```
/// use zoa_stats::StatModifier;
///
/// let boots = StatModifier::percent("move_speed", 0.2).with_source("boots");
/// let sprint = StatModifier::more("move_speed", 0.5).lasting(3.0);
/// let root = StatModifier::set("move_speed", 0.0).at_order(100);
/// ```
///
/// The default changes nothing. It names no stat yet, so a sheet refuses it until it does.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct StatModifier {
    /// The stat that it changes.
    pub stat: StatId,
    /// What it does.
    pub change: Change,
    /// Lower orders are worked out first, and later ones build on the result.
    pub order: i32,
    /// What gave it.
    pub source: Source,
    /// How long a [`StatSheet`](crate::StatSheet) keeps it. Without, until it is removed.
    pub seconds: Option<f64>,
}

/// What a modifier does. Within one order, pooled changes come first, then steps, then an override.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Joins the others of its order in `(value + Σflat) × (1 + Σpercent) × Π(1 + more)`.
    Pooled {
        /// Adds to the value.
        flat: f64,
        /// Sums with the other percents: 0.2 is +20%.
        percent: f64,
        /// Multiplies with the other mores: two of 0.5 make ×2.25.
        more: f64,
        /// Modifiers of one group do not add up: the best bonus and the worst penalty apply.
        group: Option<GroupId>,
    },
    /// Adds and then multiplies, on its own, in the order that steps were added.
    Step {
        /// Added first.
        add: f64,
        /// Exactly 0 counts as 1, so that a zeroed modifier is harmless.
        multiply: f64,
    },
    /// Replaces the value. The newest of an order wins.
    Override(f64),
}

impl StatModifier {
    /// A lasting modifier at order 0, from [`Source::GAME`].
    #[inline]
    pub fn new(stat: impl Into<StatId>, change: Change) -> Self {
        Self { stat: stat.into(), change, order: 0, source: Source::GAME, seconds: None }
    }

    /// Adds to the stat, before percents and mores.
    #[inline]
    pub fn flat(stat: impl Into<StatId>, flat: f64) -> Self {
        Self::new(stat, Change::Pooled { flat, percent: 0.0, more: 0.0, group: None })
    }

    /// Sums with the stat's other percents: 0.2 is +20%.
    #[inline]
    pub fn percent(stat: impl Into<StatId>, percent: f64) -> Self {
        Self::new(stat, Change::Pooled { flat: 0.0, percent, more: 0.0, group: None })
    }

    /// Multiplies the stat by `1 + more`.
    #[inline]
    pub fn more(stat: impl Into<StatId>, more: f64) -> Self {
        Self::new(stat, Change::Pooled { flat: 0.0, percent: 0.0, more, group: None })
    }

    /// Adds and then multiplies, without pooling with anything.
    #[inline]
    pub fn step(stat: impl Into<StatId>, add: f64, multiply: f64) -> Self {
        Self::new(stat, Change::Step { add, multiply })
    }

    /// Replaces the stat's value.
    #[inline]
    pub fn set(stat: impl Into<StatId>, value: f64) -> Self {
        Self::new(stat, Change::Override(value))
    }

    /// Names what gave it.
    pub fn with_source(mut self, source: impl Into<Source>) -> Self {
        self.source = source.into();
        self
    }

    /// Moves it to another order.
    pub fn at_order(mut self, order: i32) -> Self {
        self.order = order;
        self
    }

    /// Makes it end after this many seconds.
    pub fn lasting(mut self, seconds: f64) -> Self {
        self.seconds = Some(seconds);
        self
    }

    /// Puts a pooled modifier in a group. Steps and overrides have none, and stay as they are.
    pub fn in_group(mut self, name: impl Into<GroupId>) -> Self {
        if let Change::Pooled { group, .. } = &mut self.change {
            *group = Some(name.into());
        }
        self
    }

    /// The dry run of adding it to a sheet.
    ///
    /// # Errors
    /// If it names no stat, a number is not finite, or its seconds are not a time.
    #[inline]
    pub fn check(&self) -> Result<(), StatError> {
        if self.stat.is_empty() {
            return Err(StatError::EmptyId);
        }
        if !self.change.is_finite() {
            self.change
                .numbers()
                .try_for_each(|(_, number)| StatError::check_finite(number).map(drop))?;
        }
        self.seconds.map(Time::try_from_secs).transpose().map_err(StatError::InvalidTime)?;
        Ok(())
    }

    /// Records its faults, as one that an `owner` such as a condition lends, and takes back itself.
    #[doc(hidden)]
    pub fn review_as_lent(&self, owner: &str, review: &Review<'_>) {
        self.review(review);
        if self.seconds.is_some() {
            review
                .key("seconds")
                .error(format!("a {owner}'s modifier lasts as long as the {owner}: remove this"));
        }
        if self.source != Source::GAME {
            review
                .key("source")
                .error(format!("a {owner} is the source of its modifiers: remove this"));
        }
    }

    /// Records its faults, as part of a definition.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>) {
        review.key("stat").id(&self.stat);
        for (key, number) in self.change.numbers() {
            review.key(key).finite(number);
        }
        if let Some(seconds) = self.seconds {
            review.key("seconds").seconds(seconds, Time::ZERO);
        }
        match &self.change {
            Change::Pooled { group: Some(group), .. } => review.key("group").id(group),
            Change::Step { multiply: 0.0, .. } => {
                review
                    .key("multiply")
                    .warn("zero-counts-as-one", "0 counts as 1: to zero the stat, write `set = 0`");
            }
            _ => {}
        }
    }
}

/// Changes nothing.
impl Default for Change {
    fn default() -> Self {
        Self::Pooled { flat: 0.0, percent: 0.0, more: 0.0, group: None }
    }
}

impl Change {
    /// This change at a magnitude, which multiplies `flat`, `percent`, `more` and `add`.
    #[must_use]
    pub fn scaled(&self, scale: f64) -> Self {
        let mut scaled = self.clone();
        match &mut scaled {
            Self::Pooled { flat, percent, more, .. } => {
                for part in [flat, percent, more] {
                    *part = amount::mul(*part, scale);
                }
            }
            Self::Step { add, .. } => *add = amount::mul(*add, scale),
            Self::Override(_) => {}
        }
        scaled
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        match *self {
            Self::Pooled { flat, percent, more, .. } => {
                flat.is_finite() && percent.is_finite() && more.is_finite()
            }
            Self::Step { add, multiply } => add.is_finite() && multiply.is_finite(),
            Self::Override(value) => value.is_finite(),
        }
    }

    fn numbers(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let numbers = match *self {
            Self::Pooled { flat, percent, more, .. } => {
                [Some(("flat", flat)), Some(("percent", percent)), Some(("more", more))]
            }
            Self::Step { add, multiply } => {
                [Some(("add", add)), Some(("multiply", multiply)), None]
            }
            Self::Override(value) => [Some(("set", value)), None, None],
        };
        numbers.into_iter().flatten()
    }
}

/// As a tooltip would say it: `+5, +20%`, `50% more`, `×0.85` or `set to 0`.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.numbers().filter_map(|(key, number)| match key {
            "set" => Some(format!("set to {}", Plain(number))),
            _ if number == 0.0 => None,
            "multiply" => (number != 1.0).then(|| format!("×{}", Plain(number))),
            "percent" => Some(format!("{:+}%", Plain(number * 100.0))),
            "more" if number < 0.0 => Some(format!("{}% less", Plain(number * -100.0))),
            "more" => Some(format!("{}% more", Plain(number * 100.0))),
            _ => Some(format!("{:+}", Plain(number))),
        });
        let text = parts.collect::<Vec<_>>().join(", ");
        f.pad(if text.is_empty() { "+0" } else { &text })
    }
}
