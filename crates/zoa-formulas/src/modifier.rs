use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{Change, GroupId, StatId, StatModifier};

use crate::Number;

/// A modifier of a stat whose numbers may be formulas, as a definition gives it.
///
/// A plain number counts once for each stack or rank, at the magnitude. A formula counts once.
///
/// ```
/// use zoa_formulas::Modifier;
///
/// let desperate = Modifier::new("speed").with_percent(0.5).only_if("health < 35% * max_health");
/// let bulwark = Modifier::new("armor").with_flat("2 * strength");
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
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
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).shown().share()))]
    pub percent: Option<Number>,
    /// Multiplies by 1 + this.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).share()))]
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
    #[cfg_attr(feature = "serde", serde(default))]
    pub order: i32,
    /// It counts only while this holds.
    #[cfg_attr(feature = "serde", serde(default, rename = "if", deserialize_with = "crate::test"))]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<crate::Test>"))]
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

    /// Requires its keys to make one kind of change.
    #[doc(hidden)]
    pub fn review_kind(&self, at: &Review<'_>) {
        let is_pooled = self.flat.is_some() || self.percent.is_some() || self.more.is_some();
        let is_step = self.add.is_some() || self.multiply.is_some();
        let kinds = [is_pooled, is_step, self.set.is_some()];
        if kinds.into_iter().filter(|is_kind| *is_kind).count() != 1 {
            at.resting_on(&["flat", "percent", "more", "add", "multiply", "set"]).error(
                "a modifier makes exactly one kind of change: \
                 any of `flat`, `percent` and `more`; any of `add` and `multiply`; or `set`",
            );
        } else if let Some(group) = &self.group {
            at.key("group").id(group);
            if !is_pooled {
                at.error("only `flat`, `percent` and `more` take a `group`");
            }
        }
        if self.multiply == Some(0.0.into()) {
            let message = "0 counts as 1: to zero the stat, write `set = 0`";
            at.key("multiply").warn("zero-counts-as-one", message);
        }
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
