use serde::{Deserialize, Serialize};
use zoa_world::abilities::AbilityId;
use zoa_world::mechanics::Number;

/// One row of a [`Plan`](crate::Plan): what to use, on whom, and when.
///
/// ```
/// use zoa_sim::{Group, PlanRow};
///
/// let triage = PlanRow::new("mend").to(Group::Allies).when("target.health < 40").lowest("target.health");
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct PlanRow {
    /// The ability to use.
    #[serde(rename = "use")]
    pub ability: AbilityId,
    /// Among whom it looks for a target.
    #[serde(default)]
    pub to: Group,
    /// It takes only a target for whom this holds.
    #[serde(rename = "if", default, deserialize_with = "zoa_world::mechanics::test")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<zoa_world::mechanics::Test>"))]
    pub test: Option<Number>,
    /// It takes the target for whom this is lowest. Left out, the earliest spawned.
    #[serde(default)]
    pub lowest: Option<Number>,
}

/// Among whom a row of a plan looks for a target. Only the living count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Group {
    /// Those that are not on the actor's team.
    #[default]
    Enemies,
    /// Those on its team, and itself.
    Allies,
    /// Itself alone. A file writes `self`.
    #[serde(rename = "self")]
    Itself,
}

impl PlanRow {
    /// Uses an ability on the earliest spawned enemy, whenever the gate allows.
    pub fn new(ability: impl Into<AbilityId>) -> Self {
        Self { ability: ability.into(), to: Group::Enemies, test: None, lowest: None }
    }

    /// Looks for a target in this group, in place of the enemies.
    pub fn to(self, to: Group) -> Self {
        Self { to, ..self }
    }

    /// Takes only a target for whom this formula holds. In it, `target.` is the candidate.
    pub fn when(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Takes the target for whom this formula is lowest. A tie goes to the earliest spawned.
    pub fn lowest(self, score: impl Into<Number>) -> Self {
        Self { lowest: Some(score.into()), ..self }
    }
}
