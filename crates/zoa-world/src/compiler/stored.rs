//! Compiles the rows of a hit that was stored, or made under other rules.

use serde::{Deserialize, Serialize};
use zoa_stats::Faults;

use super::binder::{Context, Keeping};
use super::rows::Maker;
use super::{Catalogs, Compiler, places};
use crate::mechanics::{Effect, Recipient};
use crate::plans::{Plans, Reading, Row};
use crate::{Delivery, Refusal, Rules};

/// A row with all that it read of its maker, so that it lands as it would have, whatever a patch does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredRow {
    /// As JSON, whose keys can grow and whose reader limits how deep rows nest.
    pub(crate) effect: String,
    pub(crate) is_of_ability: bool,
    pub(crate) after_rolled: u8,
    pub(crate) kept: Vec<(String, f64)>,
}

/// # Errors
/// If a row names something that these rules lack.
pub(crate) fn compile_stored(
    stored: &[StoredRow],
    rules: &Rules,
    plans: &Plans,
) -> Result<Vec<Row>, Refusal> {
    let catalogs = Catalogs::of(rules);
    let mut compiler = Compiler::new(rules.mechanics(), &catalogs);
    compiler.plans.names = plans.names.clone();
    compiler.plans.damage_types = plans.damage_types.clone();

    let mut rows = Vec::new();
    for row in stored {
        let effect: Effect = serde_json::from_str(&row.effect)
            .map_err(|error| Refusal::UnfitHit(error.to_string()))?;
        let keeps = row.kept.iter().map(|(key, _)| (key.clone(), Reading::KeptOnly)).collect();
        compiler.context = Context::at(places::ABILITY_EFFECT);
        compiler.context.hit = Some(Keeping { keeps, is_stored: true, ..Keeping::default() });
        let maker =
            if row.is_of_ability { Maker::Ability(Delivery::Direct) } else { Maker::Trigger };
        Faults::collect(|review| {
            let compiled = compiler.row(&effect, Recipient::Target, maker, &review.key("effect"));
            if let Some((name, _)) = compiled.keeps.get(row.kept.len()) {
                review.key("kept").error(format!("`{name}` is missing"));
            }
            rows.push(Row { after_rolled: row.after_rolled, ..compiled });
        })
        .map_err(|faults| Refusal::UnfitHit(faults.to_string()))?;
    }
    Ok(rows)
}
