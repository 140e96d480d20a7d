mod experience;
mod gifts;
mod purchases;
mod record;
mod save;

pub use experience::Standing;
use experience::Xp;
pub use purchases::Cascade;
use record::LazyRecord;
pub use save::{LeftOver, ProgressionSave};
use zoa_stats::AsId;

use crate::build::{Build, Means, Purchase};
use crate::tables::find;
use crate::{NodeRank, ProgressionHolder, ProgressionRefusal, ProgressionRules, kind};

/// One entity's experience, points and purchases.
///
/// Its whole state is each track's experience, any points granted directly, and the ranks
/// that were bought. Levels, unspent points, modifiers and abilities are derived from those, so none
/// can be gained twice. Its build is always legal: some order of purchases reaches it.
#[derive(Debug, PartialEq)]
pub struct Progression {
    rules: ProgressionRules,
    record: LazyRecord,
}

zoa_stats::clone_reusing_buffers!(Progression { rules, record });

impl Progression {
    /// Level 1 in every track, with nothing bought. The holder gets the rewards of level 1.
    pub fn new(rules: &ProgressionRules, holder: &mut impl ProgressionHolder) -> Self {
        let progression = Self { rules: rules.clone(), record: LazyRecord::default() };
        progression.contribute_all(holder);
        progression
    }

    /// The tracks and trees that it lives by.
    pub fn rules(&self) -> &ProgressionRules {
        &self.rules
    }

    /// The rank of a node: 0 if it is not held.
    pub fn rank(&self, node: impl AsId<kind::Node>) -> u32 {
        self.rules.0.nodes.position(node).map_or(0, |node| self.rank_at(node))
    }

    /// The ranks that are held, in the order bought.
    pub fn purchases(&self) -> impl Iterator<Item = NodeRank> {
        self.record.purchases.iter().map(|purchase| self.rules.0.named(*purchase))
    }

    /// The unspent points of a currency: 0 if the rules lack it.
    pub fn points(&self, currency: impl AsId<kind::Currency>) -> u64 {
        let unspent = |currency| {
            Build::holding(&self.rules.0, &self.means(), &self.record.purchases).unspent(currency)
        };
        self.rules.0.currencies.position(currency).map_or(0, unspent)
    }

    /// The dry run of [`give_points`](Self::give_points).
    ///
    /// # Errors
    /// If the rules lack the currency, or more is taken than is unspent.
    pub fn check_give_points(
        &self,
        currency: impl AsId<kind::Currency>,
        amount: i64,
    ) -> Result<(), ProgressionRefusal> {
        let currency = self.rules.0.currencies.at(find(&self.rules.0.currencies, currency)?).0;
        let (need, have) = (amount.min(0).unsigned_abs(), self.points(currency));
        if have >= need {
            Ok(())
        } else {
            Err(ProgressionRefusal::Points { currency: currency.clone(), need, have })
        }
    }

    /// Gives points outright, as a quest does, or with a negative amount takes them.
    ///
    /// # Errors
    /// As [`check_give_points`](Self::check_give_points).
    pub fn give_points(
        &mut self,
        currency: impl AsId<kind::Currency>,
        amount: i64,
    ) -> Result<(), ProgressionRefusal> {
        self.check_give_points(&currency, amount)?;
        let given = self.record.given.entry(find(&self.rules.0.currencies, currency)?).or_default();
        *given = given.saturating_add(amount);
        self.record.given.retain(|_, given| *given != 0);
        Ok(())
    }

    fn rank_at(&self, node: usize) -> u32 {
        self.record.purchases.iter().rfind(|(other, _)| *other == node).map_or(0, |(_, rank)| *rank)
    }

    fn means(&self) -> Means {
        let tables = &self.rules.0;
        let levels: Vec<_> = (0..tables.tracks.len()).map(|track| self.level_at(track)).collect();
        let mut points = vec![0; tables.currencies.len()];
        self.record
            .given
            .iter()
            .for_each(|(currency, given)| points[*currency] += i128::from(*given));
        for (known, &level) in tables.tracks.values().zip(&levels) {
            let rewards =
                known.track.rewards.iter().filter(|it| it.level <= level).map(|it| (&it.points, 1));
            for (amounts, times) in rewards.chain([(&known.track.points, level - 1)]) {
                for (currency, amount) in amounts
                    .iter()
                    .filter_map(|(id, it)| Some((tables.currencies.position(id)?, *it)))
                {
                    points[currency] += i128::from(amount) * i128::from(times);
                }
            }
        }
        Means { levels: Some(levels), points: Some(points), heeds_excludes: true }
    }
}
