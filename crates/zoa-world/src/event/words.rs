//! Events in the words of a combat log.

use std::fmt::{self, Display, Formatter};

use zoa_abilities::{AbilityEventKind, AbilityId, AbilityPhase};
use zoa_conditions::{ConditionEventKind, ConditionId};
use zoa_progression::ProgressionEvent;
use zoa_stats::amount::Plain;
use zoa_stats::{ActorId, Source};

use super::{Event, EventKind};
use crate::mechanics::On;
use crate::{Cause, DamageReport};

/// What an actor is called.
type Names<'a> = &'a dyn Fn(ActorId) -> String;

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "at {}, {} {}", self.at, self.actor, self.kind)
    }
}

impl Display for EventKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.describe(|actor| actor))
    }
}

impl EventKind {
    /// Says in English what its actor does, with the names that the game has for the others: "takes
    /// 12 fire damage from Mage's fireball". Amounts have two decimals at most.
    pub fn describe<N: Display>(&self, name_of: impl Fn(ActorId) -> N) -> String {
        let names: Names<'_> = &|actor| name_of(actor).to_string();
        match self {
            Self::Ability(id, kind) => ability(id, kind),
            Self::Condition(id, _, kind) => condition(id, kind, names),
            Self::Progression(event) => progression(event),
            Self::Damaged(report) => damage(report, names),
            Self::Restored { resource, amount, cause } => {
                let verb = if *amount > 0.0 { "regains" } else { "loses" };
                format!("{verb} {:.2} {resource}{}", Plain(amount.abs()), blame(None, cause))
            }
            Self::Emptied(resource) => format!("has no {resource} left"),
            Self::Hit(hit) if hit.is_word() => "hands the game word of a hit".into(),
            Self::Hit(hit) => format!("hands the game a hit of {}", hit.ability),
            Self::Triggered { carrier, on } => format!("triggers {carrier} (on {on})"),
            Self::Prevented { carrier, on: On::Incoming } => {
                format!("turns a hit away with {carrier}")
            }
            Self::Prevented { carrier, on: On::Gaining } => {
                format!("turns a condition away with {carrier}")
            }
            Self::Prevented { carrier, .. } => format!("is saved from death by {carrier}"),
            Self::Signalled { name, value, from } => {
                let value =
                    if *value == 0.0 { String::new() } else { format!(" ({:.2})", Plain(*value)) };
                let from =
                    from.map(|sender| format!(" from {}", names(sender))).unwrap_or_default();
                format!("gets the signal {name}{value}{from}")
            }
            Self::Runaway { carrier, on: Some(on) } => {
                format!("runs away: its chain of triggers is cut off at {carrier} (on {on})")
            }
            Self::Runaway { carrier, on: None } => {
                format!("runs away: its chain of effects is cut off at {carrier}")
            }
            Self::Why(why) => why.to_string(),
            Self::Credited { giver, .. } => format!("has that from {}", names(*giver)),
            Self::Equipped { item, place } => format!("puts on {item} ({place})"),
            Self::Unequipped { item, place } => format!("takes off {item} ({place})"),
        }
    }
}

fn ability(id: &AbilityId, kind: &AbilityEventKind) -> String {
    match kind {
        AbilityEventKind::Activated => format!("uses {id}"),
        AbilityEventKind::PhaseChanged { to, .. } => match to {
            AbilityPhase::Idle => format!("has {id} idle"),
            AbilityPhase::Casting => format!("winds up {id}"),
            AbilityPhase::Active => format!("has {id} active"),
            AbilityPhase::Recovery => format!("recovers from {id}"),
            AbilityPhase::Cooldown => format!("has {id} on cooldown"),
        },
        AbilityEventKind::Fired { power: 1.0 } => format!("fires {id}"),
        AbilityEventKind::Fired { power } => format!("fires {id} at {:.0}% power", power * 100.0),
        AbilityEventKind::Pulsed => format!("pulses {id}"),
        AbilityEventKind::Cancelled(cause) => format!("has {id} cancelled ({cause})"),
        AbilityEventKind::Completed => format!("completes {id}"),
        AbilityEventKind::CooldownReady => format!("has {id} ready"),
        AbilityEventKind::Recharged { charges } => {
            format!("regains a charge of {id}, and has {charges}")
        }
        other => format!("has {id} {}", other.name()),
    }
}

fn condition(id: &ConditionId, kind: &ConditionEventKind, names: Names<'_>) -> String {
    match kind {
        ConditionEventKind::Applied { source, stacks, time_left }
        | ConditionEventKind::Reapplied { source, stacks, time_left } => {
            let is_new = matches!(kind, ConditionEventKind::Applied { .. });
            let verb = if is_new { "gains" } else { "renews" };
            let times = if *stacks > 1 { format!(" ×{stacks}") } else { String::new() };
            let lasting = time_left.finite().map(|time| format!(" for {time}")).unwrap_or_default();
            let from = if *source == Source::GAME {
                String::new()
            } else {
                format!(" from {}", source.describe(names))
            };
            format!("{verb} {id}{times}{lasting}{from}")
        }
        ConditionEventKind::Ticked(_) => format!("has a tick of {id}"),
        ConditionEventKind::StackLost { stacks } => {
            format!("loses a stack of {id}, and has {stacks}")
        }
        ConditionEventKind::Suppressed => format!("has {id} suppressed"),
        ConditionEventKind::Resumed => format!("has {id} in force again"),
        ConditionEventKind::Removed(reason) => format!("loses {id} ({reason})"),
        other => format!("has {id} {}", other.name()),
    }
}

fn progression(event: &ProgressionEvent) -> String {
    match event {
        ProgressionEvent::LevelGained(track, level) => format!("reaches level {level} of {track}"),
        ProgressionEvent::LevelLost(track, level) => format!("loses level {level} of {track}"),
        ProgressionEvent::Bought(node, rank) => format!("buys rank {rank} of {node}"),
        ProgressionEvent::Refunded(node, rank) => format!("gives back rank {rank} of {node}"),
        other => format!("has {} {}", other.id(), other.name()),
    }
}

fn damage(report: &DamageReport, names: Names<'_>) -> String {
    let DamageReport { raw, absorbed, dealt, excess, .. } = report;
    let mut notes = Vec::new();
    if raw.is_crit {
        notes.push("crit".to_owned());
    }
    let resisted = raw.amount - absorbed - dealt - excess;
    for (amount, what) in [
        (resisted, "resisted"),
        (-resisted, "from weakness"),
        (*absorbed, "absorbed"),
        (*excess, "overkill"),
    ] {
        // Any less would show as 0.
        if amount >= 0.005 {
            notes.push(format!("{:.2} {what}", Plain(amount)));
        }
    }
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    let damage_type = raw.damage_type.as_ref().map(|it| format!("{it} ")).unwrap_or_default();
    let blame = blame(raw.attacker.map(names), &raw.cause);
    format!("takes {:.2} {damage_type}damage{blame}{notes}", Plain(*dealt))
}

fn blame(attacker: Option<String>, cause: &Cause) -> String {
    match (attacker, cause.id()) {
        (Some(attacker), Some(what)) => format!(" from {attacker}'s {what}"),
        (Some(attacker), None) => format!(" from {attacker}"),
        (None, Some(what)) => format!(" from {what}"),
        (None, None) => String::new(),
    }
}
