//! Plans as a file writes them.

use std::sync::Arc;

use zoa_sim::{Plan, PlanRow};
use zoa_world::units::UnitId;

use crate::diagnostic::Place;
use crate::files::SourceFile;
use crate::node::{Node, Value};

/// The units' plans, until there are rules to check them against.
pub(crate) type UncheckedPlans = Vec<(UnitId, Vec<PlanRow>)>;

/// A plan, and where each of its rows stands, to point at one that loops.
#[derive(Debug, Clone, Default)]
pub(crate) struct PlacedPlan {
    pub(crate) plan: Plan,
    pub(crate) rows: Arc<[Place]>,
}

impl PlacedPlan {
    /// `holder` is the table that has the key `plan`.
    pub(crate) fn new(plan: Plan, file: &Arc<SourceFile>, holder: &Node) -> Self {
        let rows = match holder.get("plan").map(|list| &list.value) {
            Some(Value::List(rows)) => &rows[..],
            _ => &[],
        };
        let place = |row: &Node| Place { file: Arc::clone(file), span: row.span.clone() };
        Self { plan, rows: rows.iter().map(place).collect() }
    }
}
