//! A pack that has loaded.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use zoa_sim::Plan;
use zoa_world::Rules;
use zoa_world::progression::NodeId;
use zoa_world::stats::{AsId, SourceId};
use zoa_world::units::UnitId;
use zoa_world::units::kind::Unit;

use super::{PlacedPlan, Section};
use crate::files::SourceFile;
use crate::node::Node;
use crate::reader::Reader;
use crate::sheet::Rows;
use crate::warning::Allowed;
use crate::{Diagnostic, Diagnostics};

/// A definition's section and id.
pub(crate) type Key = (Section, SourceId);

/// A bonus has no id, so its `extra` is kept under its set's id and its position.
pub(super) fn bonus_key(set: &SourceId, position: usize) -> Key {
    (Section::Sets, format!("{set}.bonuses[{position}]").into())
}

/// Content that has loaded without an error.
#[derive(Debug, Clone)]
pub struct Pack {
    pub(super) rules: Rules,
    pub(super) plans: HashMap<UnitId, PlacedPlan>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) extras: HashMap<Key, (Arc<SourceFile>, Node)>,
    pub(super) positions: HashMap<NodeId, [f64; 2]>,
    pub(super) files: Vec<PathBuf>,
    pub(super) rows: Arc<Rows>,
    pub(crate) allowed: Allowed,
}

impl Pack {
    /// The rules that it defines.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A unit's `plan`, or that of the nearest unit that it is like. A game can ask it what to do.
    pub fn plan(&self, unit: impl AsId<Unit>) -> Option<&Plan> {
        self.placed_plan(unit).map(|placed| &placed.plan)
    }

    pub(crate) fn placed_plan(&self, unit: impl AsId<Unit>) -> Option<&PlacedPlan> {
        self.rules.units().line_of(unit).find_map(|unit| self.plans.get(unit.id()))
    }

    /// Where a node is to be drawn, if it has a `position`.
    pub fn position(&self, node: impl Into<NodeId>) -> Option<[f64; 2]> {
        self.positions.get(&node.into()).copied()
    }

    /// What is allowed in it, but is probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files on the disk that it was loaded from, sheets included.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The sheet that a unit comes from, and its row there.
    pub fn sheet_of(&self, unit: impl AsRef<str>) -> Option<(&str, usize)> {
        self.rows.of(unit.as_ref())
    }

    /// Reads a definition's `extra` table into a type of the game's own, if it has one.
    ///
    /// ```
    /// use zoa_content::{Pack, Section};
    ///
    /// #[derive(serde::Deserialize)]
    /// struct Look {
    ///     icon: String,
    /// }
    ///
    /// let pack = Pack::from_strings([("dash.toml", "abilities.dash.extra.icon = 'boot.png'")])?;
    /// let look: Option<Look> = pack.extra(Section::Abilities, "dash")?;
    /// assert_eq!(look.map(|look| look.icon).as_deref(), Some("boot.png"));
    /// # Ok::<(), zoa_content::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    /// Every way in which the table does not fit the type, each with its file and line.
    pub fn extra<T: DeserializeOwned>(
        &self,
        section: Section,
        id: impl AsRef<str>,
    ) -> Result<Option<T>, Diagnostics> {
        self.read_extra(&(section, SourceId::new(id.as_ref())))
    }

    /// The same for the bonus at this position of a set's list, from 0.
    ///
    /// # Errors
    /// As [`extra`](Self::extra).
    pub fn bonus_extra<T: DeserializeOwned>(
        &self,
        set: impl AsRef<str>,
        bonus: usize,
    ) -> Result<Option<T>, Diagnostics> {
        self.read_extra(&bonus_key(&SourceId::new(set.as_ref()), bonus))
    }

    fn read_extra<T: DeserializeOwned>(&self, key: &Key) -> Result<Option<T>, Diagnostics> {
        let name = format!("{}.{}.extra", key.0, key.1);
        let Some((file, node)) = self.extras.get(key) else { return Ok(None) };
        let mut found = Vec::new();
        let value = Reader { file, found: &mut found }.read(&name, &mut node.clone());
        Diagnostics::verdict(found).map(|_| value)
    }
}
