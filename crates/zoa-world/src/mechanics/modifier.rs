use serde::{Deserialize, Serialize};
use zoa_formulas::Number;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{Change, GroupId, StatId, StatModifier};

use super::spelling;

/// A carrier's modifier of a stat. Its numbers may be formulas, which stay current.
///
/// A plain number counts once for each stack or rank, at the magnitude. A formula counts once.
///
/// ```
/// use zoa_world::mechanics::Modifier;
///
/// let desperate = Modifier::new("speed").with_percent(0.5).only_if("health < 35% * max_health");
/// let bulwark = Modifier::new("armor").with_flat("2 * strength");
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Modifier {
    /// The stat that it changes.
    pub stat: StatId,
    /// Added, before percents and mores.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).shown()))]
    pub flat: Option<Number>,
    /// Summed with the other percents: 0.2 is +20%.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).shown()))]
    pub percent: Option<Number>,
    /// Multiplies by 1 + this.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0)))]
    pub more: Option<Number>,
    /// Modifiers of one group do not add up: the best bonus and the worst penalty apply.
    pub group: Option<GroupId>,
    /// A step: added on its own, and then multiplied.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0)))]
    pub add: Option<Number>,
    /// A step: multiplies on its own. 0 counts as 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(1)))]
    pub multiply: Option<Number>,
    /// Replaces the value.
    pub set: Option<Number>,
    /// Lower orders are worked out first.
    #[serde(default)]
    pub order: i32,
    /// It counts only while this holds.
    #[serde(default, rename = "if", deserialize_with = "spelling::test")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<spelling::Test>"))]
    pub test: Option<Number>,
}

impl Modifier {
    /// One of this stat, that changes nothing yet.
    pub fn new(stat: impl Into<StatId>) -> Self {
        Self {
            stat: stat.into(),
            flat: None,
            percent: None,
            more: None,
            group: None,
            add: None,
            multiply: None,
            set: None,
            order: 0,
            test: None,
        }
    }

    /// Adds to the stat, before percents and mores.
    pub fn with_flat(self, flat: impl Into<Number>) -> Self {
        Self { flat: Some(flat.into()), ..self }
    }

    /// Sums with the stat's other percents: 0.2 is +20%.
    pub fn with_percent(self, percent: impl Into<Number>) -> Self {
        Self { percent: Some(percent.into()), ..self }
    }

    /// Multiplies the stat by `1 + more`.
    pub fn with_more(self, more: impl Into<Number>) -> Self {
        Self { more: Some(more.into()), ..self }
    }

    /// Adds and then multiplies, without pooling with anything.
    pub fn with_step(self, add: impl Into<Number>, multiply: impl Into<Number>) -> Self {
        Self { add: Some(add.into()), multiply: Some(multiply.into()), ..self }
    }

    /// Replaces the stat's value.
    pub fn set_to(self, value: impl Into<Number>) -> Self {
        Self { set: Some(value.into()), ..self }
    }

    /// Puts it in a group, of which only the best bonus and the worst penalty apply.
    pub fn in_group(self, group: impl Into<GroupId>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Lets it build on what the lower orders left. The default is 0.
    pub fn at_order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Lets it count only while a formula holds.
    pub fn only_if(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }
}

/// Its source and its seconds are left behind: a carrier gives both.
impl From<StatModifier> for Modifier {
    fn from(plain: StatModifier) -> Self {
        let modifier = Self::new(plain.stat).at_order(plain.order);
        match plain.change {
            Change::Pooled { flat, percent, more, group } => {
                Self { group, ..modifier.with_flat(flat).with_percent(percent).with_more(more) }
            }
            Change::Step { add, multiply } => modifier.with_step(add, multiply),
            Change::Override(value) => modifier.set_to(value),
            _ => modifier,
        }
    }
}
