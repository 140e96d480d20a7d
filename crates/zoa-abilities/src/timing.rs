/// An ability's schedule at one rank, in seconds. Give 0 to skip a phase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AbilityTiming {
    /// The wind-up before it fires, or the longest charge-up.
    pub cast_time: f64,
    /// How long its effect goes on.
    pub active_duration: f64,
    /// How long its user stays committed afterwards.
    pub recovery_time: f64,
    /// How long it then stays unavailable.
    pub cooldown: f64,
    /// How many uses it can bank. Less than 1 counts as 1.
    pub max_charges: u32,
    /// The time to regain one charge. At 0, all of them return on entering Idle.
    pub charge_regen_time: f64,
}

impl AbilityTiming {
    /// Fires at once, and goes straight to its cooldown.
    pub const fn instant(cooldown: f64) -> Self {
        Self::channeled(0.0, 0.0, cooldown)
    }

    /// Winds up, fires, and stays Active for a while.
    pub const fn channeled(cast_time: f64, active_duration: f64, cooldown: f64) -> Self {
        Self {
            cast_time,
            active_duration,
            recovery_time: 0.0,
            cooldown,
            max_charges: 1,
            charge_regen_time: 0.0,
        }
    }

    /// Charges up for at most this long.
    pub const fn charged(max_charge_time: f64, cooldown: f64) -> Self {
        Self::channeled(max_charge_time, 0.0, cooldown)
    }
}

impl Default for AbilityTiming {
    fn default() -> Self {
        Self::instant(0.0)
    }
}
