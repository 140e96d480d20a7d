//! What a patch did: the differences between two packs, and what follows from them.
//!
//! ```
//! use zoa_content::diff::Diff;
//!
//! # let folder = tempfile::tempdir()?;
//! # let (old, new) = (folder.path().join("old.toml"), folder.path().join("new.toml"));
//! std::fs::write(&old, "loot.chest.entries = [{ item = 'gem', weight = 1 }, { item = 'rag', weight = 1 }]")?;
//! std::fs::write(&new, "loot.chest.entries = [{ item = 'gem', weight = 1.0 }, { item = 'rag', weight = 3 }]")?;
//!
//! let diff = Diff::between(&old, &new)?;
//! assert_eq!(diff.definitions[0].keys[0].key, "entries.1.weight");
//! assert_eq!((diff.odds[0].id.as_str(), diff.odds[0].old, diff.odds[0].new), ("gem", 0.5, 0.25));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod definitions;
mod keys;
mod odds;
mod plays;
mod spelling;
mod streaks;
mod units;
mod version;

use std::path::Path;

pub use definitions::{Change, DefinitionChange, KeyChange};
pub use odds::OddsChange;
pub use plays::{FightChange, Playing, ScenarioChange, Side};
pub use streaks::RateChange;
pub use units::{LevelChange, StatChange};
use version::Version;

use crate::{Diagnostic, Diagnostics};

/// All that differs between an old pack and a new one. It compares by value, so the way in which
/// definitions are spelt, ordered and shared out among files makes no difference.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Diff {
    /// What came, went or changed, by section and id.
    pub definitions: Vec<DefinitionChange>,
    /// The drop chances that moved, in the tables that both have.
    pub odds: Vec<OddsChange>,
    /// The long-run rates that moved, of the entries that have pity or a pseudo-random chance in either.
    pub rates: Vec<RateChange>,
    /// The numbers that moved, of the units that both have.
    pub stats: Vec<StatChange>,
    /// The levels that moved, on the tracks that both have.
    pub levels: Vec<LevelChange>,
    /// The new pack's fights that moved by more than chance, or that play under only one.
    pub fights: Vec<FightChange>,
    /// The new pack's scenarios that pass under only one.
    pub scenarios: Vec<ScenarioChange>,
    /// The files of scenarios that both have, with other values. They are no part of a pack, and so
    /// do not count as a difference.
    pub edited_tests: Vec<String>,
    /// Why something could be compared under neither: the first fault of each.
    pub left_out: Vec<Diagnostic>,
}

impl Diff {
    /// Each is a folder, a TOML file, a sheet, or a file of scenarios with its content.
    ///
    /// The new pack's scenarios and fights are those in its folder, or beside its file.
    ///
    /// # Errors
    /// Every fault of the first pack that does not load.
    pub fn between(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::between_watched(old, new, |_| {})
    }

    /// The same, for a progress bar. `watch` is told now and then how far a fight has got.
    ///
    /// # Errors
    /// As [`between`](Self::between).
    pub fn between_watched(
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
        mut watch: impl FnMut(Playing<'_>),
    ) -> Result<Self, Diagnostics> {
        let (old, new) = (Version::load(old.as_ref())?, Version::load(new.as_ref())?);
        let definitions = definitions::changes(&old.tables, &new.tables);
        let mut diff = Self { definitions, ..Self::default() };
        let files = new.scenario_files()?;
        let edited = files.iter().filter(|file| new.has_edited(file, &old));
        diff.edited_tests = edited.map(|file| file.display().to_string()).collect();
        // All else follows from the definitions.
        if diff.definitions.is_empty() {
            return Ok(diff);
        }
        let (old_rules, new_rules) = (old.pack.rules(), new.pack.rules());
        if diff.definitions.iter().any(|it| ["loot", "settings"].contains(&it.section)) {
            diff.add_odds(old_rules, new_rules);
            diff.rates = streaks::rate_changes(old_rules, new_rules);
        }
        diff.stats = units::stat_changes(old_rules, new_rules);
        diff.levels = units::level_changes(old_rules, new_rules);
        for file in files {
            diff.add_plays(&file, &old, &new, &mut watch);
        }
        Ok(diff)
    }

    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        self.definitions.is_empty()
    }
}
