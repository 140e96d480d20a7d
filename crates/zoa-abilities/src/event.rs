use zoa_stats::Time;

use crate::{AbilityId, AbilityPhase, CancelCause};

/// Something that happened to an ability.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AbilityEvent {
    /// Exactly when.
    pub at: Time,
    /// Which ability.
    pub ability: AbilityId,
    /// What happened.
    pub kind: AbilityEventKind,
}

/// What happened in an [`AbilityEvent`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum AbilityEventKind {
    /// It passed the gate.
    Activated,
    /// It entered a phase: the event for a cast bar or a cooldown sweep.
    PhaseChanged {
        /// The phase that it left.
        from: AbilityPhase,
        /// The phase that it entered.
        to: AbilityPhase,
    },
    /// Its effect happens now. An instant ability leaves Active within the call, so react to this.
    Fired {
        /// From 0 to 1: how far a charged ability was charged. 1 for any other.
        power: f64,
    },
    /// It ticked while Active, and paid its per-tick costs.
    Pulsed,
    /// It was cancelled.
    Cancelled(CancelCause),
    /// It is back in Idle, other than straight from a cancel.
    Completed,
    /// Follows each `Completed`: the event that lights a button up again.
    CooldownReady,
    /// A timer brought a charge back.
    Recharged {
        /// Its charges now.
        charges: u32,
    },
}

impl AbilityEventKind {
    /// Its name, as scenarios write it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Activated => "activated",
            Self::PhaseChanged { .. } => "phase_changed",
            Self::Fired { .. } => "fired",
            Self::Pulsed => "pulsed",
            Self::Cancelled(_) => "cancelled",
            Self::Completed => "completed",
            Self::CooldownReady => "cooldown_ready",
            Self::Recharged { .. } => "recharged",
        }
    }
}
