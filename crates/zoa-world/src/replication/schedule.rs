//! When a command is carried out. The server and a prediction decide that alike.

use zoa_stats::Time;

use super::client_packet::Given;
use crate::{Actor, ActorLookup, Command};

#[derive(Debug, Clone)]
pub(super) struct Scheduled {
    /// Its time moves on as it waits for its gate.
    pub(super) given: Given,
    /// Once it has been tried: the end of that wait.
    latest: Option<Time>,
}

impl Scheduled {
    pub(super) fn new(given: Given) -> Self {
        Self { given, latest: None }
    }

    /// Puts a use off until its gate opens, if that is within `hold`, and says whether it did.
    ///
    /// A use that came late has started its cooldown late. The next, which comes on time, would else be
    /// refused, and its player would lose a round trip.
    pub(super) fn wait_for_gate(
        &mut self,
        actor: &Actor,
        others: &impl ActorLookup,
        hold: Time,
    ) -> bool {
        let Command::Activate { ability, target } = &self.given.command else { return false };
        let now = actor.now();
        let latest = self.latest.map_or(now + hold, |latest| latest.min(now + hold));
        self.latest = Some(latest);
        let opens = actor.gate_opens(ability, *target, others);
        let Some(opens) = opens.filter(|opens| now < *opens && *opens <= latest) else {
            return false;
        };
        if actor.check(&self.given.command, others).is_ok() {
            return false;
        }
        self.given.at = opens;
        true
    }
}
