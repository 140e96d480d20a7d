//! The keys of mechanics that stand in a table whose own type has no field for them.

use serde::Deserialize;
use zoa_sim::PlanRow;
use zoa_world::abilities::AbilityId;
use zoa_world::conditions::ConditionId;
use zoa_world::mechanics::{Modifier, Number};
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;
use zoa_world::{Name, TeamId};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct StatFormula {
    /// A formula that adds to the base, and stays current.
    pub(super) formula: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct AbsorbIf {
    /// With `absorbs`: it takes only the blows for which this holds.
    pub(super) absorb_if: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct DamageTags {
    /// Further names that its blows answer to, such as `elemental`.
    #[cfg_attr(feature = "editor", schemars(transform = key().own_names()))]
    pub(super) tags: Vec<Name>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Conduct {
    /// The team that its actors start on. Left out, each is a team of its own.
    #[cfg_attr(feature = "editor", schemars(transform = key().folded_in("What it spawns with")))]
    pub(super) team: Option<TeamId>,
    /// What its actors do in a fight: the first row that finds a target is used.
    #[cfg_attr(feature = "editor", schemars(transform = key().folded_in("What it spawns with")))]
    pub(super) plan: Option<Vec<PlanRow>>,
}

/// The modifiers of a track, or of one of its rewards.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct LevelModifiers {
    pub(super) modifiers: Vec<Modifier>,
}

/// Only tools show these, so the rules do not keep them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Described {
    /// What designers call it.
    #[cfg_attr(feature = "editor", schemars(transform = key().shown_in("Identity")))]
    name: String,
    /// What it is for.
    #[cfg_attr(feature = "editor", schemars(transform = key().shown_in("Identity")))]
    about: String,
}

/// The loader follows this before it reads the other keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct LikeAbility {
    /// The ability that it starts from. A key that is written here replaces that one's whole.
    #[cfg_attr(feature = "editor", schemars(transform = key().relation("is_like").folded_in("Identity")))]
    like: Option<AbilityId>,
}

/// The loader follows this before it reads the other keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct LikeCondition {
    /// The condition that it starts from. A key that is written here replaces that one's whole.
    #[cfg_attr(feature = "editor", schemars(transform = key().relation("is_like").folded_in("Identity")))]
    like: Option<ConditionId>,
}
