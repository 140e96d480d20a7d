use std::sync::Arc;

use zoa_conditions::{ConditionId, ConditionName};
use zoa_stats::amount::Plain;
use zoa_stats::{ResourceId, Time};

use crate::{AbilityId, AbilityPhase, CancelCause, SharedCooldownId};

/// Why a call on an ability was refused, with what a HUD would show. Nothing has changed.
///
/// The gate tests its reasons in the order that they are listed here, but for `Unmet`, which comes
/// just before `Cost`. A time left is [`Time::FOREVER`] if no timer is running towards it.
// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum AbilityRefusal {
    /// The entity lacks the ability, or that source does not hold it.
    #[error("is not granted")]
    NotGranted,
    /// A passive is never activated.
    #[error("is passive")]
    Passive,
    /// It is Casting, Active or in Recovery.
    #[error("is busy ({phase}, {time_left} left)")]
    Busy {
        /// Which of them.
        phase: AbilityPhase,
        /// Until that phase ends.
        time_left: Time,
    },
    /// It is in Cooldown.
    #[error("is on cooldown {}", wait(*time_left))]
    Cooldown {
        /// Until that ends.
        time_left: Time,
    },
    /// Its charges are spent.
    #[error("has no charge {}", wait(*time_left))]
    NoCharges {
        /// Until the next one is back.
        time_left: Time,
    },
    /// A cooldown that it shares is running.
    #[error("waits on the shared cooldown {cooldown} {}", wait(*time_left))]
    SharedCooldown {
        /// Which one.
        cooldown: SharedCooldownId,
        /// Until it ends.
        time_left: Time,
    },
    /// Another ability is using its lock.
    #[error("is locked out by {by}")]
    Locked {
        /// That ability.
        by: AbilityId,
    },
    /// A blocking condition is in force on its user.
    #[error("is blocked by {by}")]
    Blocked {
        /// That condition.
        by: ConditionId,
    },
    /// A required condition is not in force on its user.
    #[error("needs {required}")]
    Missing {
        /// What it requires.
        required: ConditionName,
    },
    /// It needs a target and has none, or the one that it was given has gone.
    #[error("needs a target")]
    NoTarget,
    /// A blocking condition is in force on its target.
    #[error("is blocked by the target's {by}")]
    TargetBlocked {
        /// That condition.
        by: ConditionId,
    },
    /// A required condition is not in force on its target.
    #[error("needs a target that has {required}")]
    TargetMissing {
        /// What it requires.
        required: ConditionName,
    },
    /// Its user cannot pay.
    #[error("needs {} {resource}, has {}", Plain(*need), Plain(*have))]
    Cost {
        /// The first resource that falls short.
        resource: ResourceId,
        /// All that the ability asks of it.
        need: f64,
        /// What its user has.
        have: f64,
    },
    /// Only a charged ability that is Casting can be released.
    #[error("is not charging")]
    NotCharging,
    /// Its policy does not allow this cause in this phase.
    #[error("cannot be cancelled by {cause} in the phase {phase}")]
    NotCancellable {
        /// The cause that was given.
        cause: CancelCause,
        /// The phase that it is in.
        phase: AbilityPhase,
    },
    /// Its `if` does not hold.
    #[error("needs `{test}`")]
    Unmet {
        /// That formula.
        test: Arc<str>,
    },
}

fn wait(time_left: Time) -> String {
    time_left.finite().map_or_else(|| "until further notice".into(), |left| format!("for {left}"))
}

impl AbilityRefusal {
    /// Its reason in one word, as scenarios write it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::NotGranted => "not_granted",
            Self::Passive => "passive",
            Self::Busy { .. } => "busy",
            Self::Cooldown { .. } => "cooldown",
            Self::NoCharges { .. } => "no_charges",
            Self::SharedCooldown { .. } => "shared_cooldown",
            Self::Locked { .. } => "locked",
            Self::Blocked { .. } => "blocked",
            Self::Missing { .. } => "missing",
            Self::NoTarget => "no_target",
            Self::TargetBlocked { .. } => "target_blocked",
            Self::TargetMissing { .. } => "target_missing",
            Self::Unmet { .. } => "unmet",
            Self::Cost { .. } => "cost",
            Self::NotCharging => "not_charging",
            Self::NotCancellable { .. } => "not_cancellable",
        }
    }
}
