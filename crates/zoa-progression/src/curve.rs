use zoa_stats::MAX_RANKS;
use zoa_stats::amount::{self, add, mul};
use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

/// A formula for a track's experience, in place of a list.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Curve {
    /// How many levels there are.
    #[cfg_attr(feature = "schemars", schemars(transform = key().rank()))]
    pub levels: u32,
    /// The total for level n is this polynomial in n, constant first, rounded down. Level 1 is at 0.
    pub polynomial: Option<Vec<f64>>,
    /// What the first level-up costs.
    pub first: Option<f64>,
    /// What each level-up costs more than the last, as a factor. Each cost is rounded down.
    pub growth: Option<f64>,
}

impl Curve {
    /// Totals that are a polynomial in the level, with the constant first.
    pub fn polynomial(levels: u32, coefficients: impl Into<Vec<f64>>) -> Self {
        Self { levels, polynomial: Some(coefficients.into()), first: None, growth: None }
    }

    /// Level-ups that cost `first`, and then `growth` times the one before.
    pub fn geometric(levels: u32, first: f64, growth: f64) -> Self {
        Self { levels, polynomial: None, first: Some(first), growth: Some(growth) }
    }

    /// The total for each level. It records why, and gives `None`, if there are none.
    pub(crate) fn totals(&self, review: &Review<'_>) -> Option<Vec<u64>> {
        if !(1..=MAX_RANKS).contains(&self.levels) {
            review.key("levels").require(
                false,
                "from 1 to the limit of 10,000",
                self.levels.into(),
            );
            return None;
        }
        let later = 2..=self.levels;
        let totals: Vec<f64> = match (&self.polynomial, self.first, self.growth) {
            (Some(coefficients), None, None) => {
                let at = |level: f64| {
                    coefficients.iter().rfold(0.0, |sum, it| add(mul(sum, level), *it))
                };
                later.map(|level| amount::floor(at(level.into()))).collect()
            }
            (None, Some(first), Some(growth)) => {
                let step = |(total, cost): &mut (f64, f64), _| {
                    (*total, *cost) = (add(*total, amount::floor(*cost)), mul(*cost, growth));
                    Some(*total)
                };
                later.scan((0.0, first), step).collect()
            }
            _ => {
                review
                    .resting_on(&["polynomial", "first", "growth"])
                    .error("needs either `polynomial`, or both `first` and `growth`");
                return None;
            }
        };
        // Above this, a float no longer counts every whole number.
        if let Some(index) = totals.iter().position(|total| !(..=9e15).contains(total)) {
            review.resting_on(&["levels"]).error(format!(
                "level {} passes the limit of 9e15 experience: use fewer `levels`",
                index + 2
            ));
            return None;
        }
        Some([0].into_iter().chain(totals.into_iter().map(|total| total as u64)).collect())
    }
}
