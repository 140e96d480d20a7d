use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{IdMap, MAX_RANKS, StatId, StatModifier};

use crate::{AbilityName, CurrencyId, Curve, kind};

/// Something that has levels: a character, a skill, a reputation.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Track {
    /// The total experience for level 1, 2, 3 and so on: from 0, each above the last.
    pub xp: Option<Vec<u64>>,
    /// A formula, in place of `xp`.
    pub curve: Option<Curve>,
    /// The points that each level after the first gives, by currency.
    pub points: IdMap<kind::Currency, u64>,
    /// What each level after the first gives.
    pub modifiers: Vec<StatModifier>,
    /// What single levels give.
    pub rewards: Vec<Reward>,
    /// A stat that multiplies the experience gained.
    pub xp_stat: Option<StatId>,
    /// What becomes of experience past the last level.
    pub at_cap: AtCap,
}

/// What becomes of experience past the last level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum AtCap {
    /// It is lost.
    #[default]
    Discard,
    /// It is counted, for when a patch adds levels.
    Keep,
}

/// What is held from one level on.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Reward {
    /// The level that gives it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().rank()))]
    pub level: u32,
    /// Points, by currency.
    #[cfg_attr(feature = "serde", serde(default))]
    pub points: IdMap<kind::Currency, u64>,
    /// Modifiers, once.
    #[cfg_attr(feature = "serde", serde(default))]
    pub modifiers: Vec<StatModifier>,
    /// Abilities, at rank 1.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants")))]
    pub grants: Vec<AbilityName>,
}

impl Track {
    /// A track with these totals, from level 1's, which is 0.
    pub fn new(xp: impl Into<Vec<u64>>) -> Self {
        Self { xp: Some(xp.into()), ..Self::default() }
    }

    /// A track whose totals follow a formula.
    pub fn from_curve(curve: Curve) -> Self {
        Self { curve: Some(curve), ..Self::default() }
    }

    /// A track whose total for each level from 2 is what a function says.
    pub fn from_fn(levels: u32, total: impl Fn(u32) -> u64) -> Self {
        // One past the limit is enough to be refused.
        let totals =
            (1..=levels.min(MAX_RANKS + 1)).map(|level| if level == 1 { 0 } else { total(level) });
        Self::new(totals.collect::<Vec<_>>())
    }

    /// Adds to [`points`](Self::points).
    pub fn with_points(mut self, currency: impl Into<CurrencyId>, each_level: u64) -> Self {
        self.points.insert(currency, each_level);
        self
    }

    /// Adds to [`modifiers`](Self::modifiers).
    pub fn with_modifier(mut self, each_level: StatModifier) -> Self {
        self.modifiers.push(each_level);
        self
    }

    /// Adds to [`rewards`](Self::rewards).
    pub fn with_reward(mut self, reward: Reward) -> Self {
        self.rewards.push(reward);
        self
    }

    /// Sets [`xp_stat`](Self::xp_stat).
    pub fn with_xp_stat(self, stat: impl Into<StatId>) -> Self {
        Self { xp_stat: Some(stat.into()), ..self }
    }

    /// Sets [`at_cap`](Self::at_cap).
    pub fn with_at_cap(self, at_cap: AtCap) -> Self {
        Self { at_cap, ..self }
    }

    /// Records its faults, and gives the total for each level if it has sound ones.
    pub(crate) fn review(&self, review: &Review<'_>) -> Option<Vec<u64>> {
        let totals = self.totals(review);
        review_gifts(&self.points, &self.modifiers, review);
        self.xp_stat.iter().for_each(|stat| review.key("xp_stat").id(stat));
        review.each("rewards", &self.rewards, |at, reward| {
            let last = totals.as_ref().map_or(MAX_RANKS as usize, Vec::len);
            let is_level = (1..=last).contains(&(reward.level as usize));
            at.key("level").require(
                is_level,
                &format!("a level from 1 to {last}"),
                reward.level.into(),
            );
            review_gifts(&reward.points, &reward.modifiers, at);
            at.each("grants", &reward.grants, |at, ability| at.id(ability));
        });
        totals
    }

    fn totals(&self, review: &Review<'_>) -> Option<Vec<u64>> {
        let (at, totals) = match (&self.xp, &self.curve) {
            (Some(xp), None) => (review.key("xp"), xp.clone()),
            (None, Some(curve)) => (review.key("curve"), curve.totals(&review.key("curve"))?),
            _ => {
                review.resting_on(&["xp", "curve"]).error("needs exactly one of `xp` and `curve`");
                return None;
            }
        };
        if totals.len() > MAX_RANKS as usize {
            at.error("lists more levels than the limit of 10,000");
        } else if totals.first() != Some(&0) {
            at.error("must start with 0, the total for level 1");
        } else if let Some(index) = totals.windows(2).position(|pair| pair[0] >= pair[1]) {
            let (level, total, before) = (index + 2, totals[index + 1], totals[index]);
            at.index(index + 1)
                .error(format!("the total for level {level} must be above {before}, not {total}"));
        } else {
            return Some(totals);
        }
        None
    }
}

fn review_gifts(
    points: &IdMap<kind::Currency, u64>,
    modifiers: &[StatModifier],
    review: &Review<'_>,
) {
    points.keys().for_each(|currency| review.key("points").key(currency).id(currency));
    review.each("modifiers", modifiers, |at, modifier| modifier.review_as_lent("level", at));
}

impl Reward {
    /// A reward at this level, with nothing in it yet.
    pub fn at(level: u32) -> Self {
        Self { level, points: IdMap::new(), modifiers: Vec::new(), grants: Vec::new() }
    }

    /// Adds to [`points`](Self::points).
    pub fn with_points(mut self, currency: impl Into<CurrencyId>, amount: u64) -> Self {
        self.points.insert(currency, amount);
        self
    }

    /// Adds to [`modifiers`](Self::modifiers).
    pub fn with_modifier(mut self, modifier: StatModifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Adds to [`grants`](Self::grants).
    pub fn granting(mut self, ability: impl Into<AbilityName>) -> Self {
        self.grants.push(ability.into());
        self
    }
}
