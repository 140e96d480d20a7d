//! A play as a combat log: time, who, what, how much.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;
use zoa_content::{Action, Diagnostic, Entry, Play};
use zoa_world::abilities::{AbilityEventKind, AbilityId, AbilityPhase};
use zoa_world::conditions::{ConditionEventKind, ConditionId};
use zoa_world::progression::ProgressionEvent;
use zoa_world::stats::Source;
use zoa_world::stats::amount::Plain;
use zoa_world::{ActorId, Cause, DamageReport, EventKind, Time};

use crate::failure::Outcome;
use crate::output::{BAD, BOLD, DIM, GOOD, NOTE, PLAIN, padded, plain, stdout};

type Line = Option<(Style, String)>;

pub(crate) struct Names(HashMap<ActorId, String>);

impl Names {
    pub(crate) fn of(play: &Play<'_>) -> Self {
        Self(play.actors().map(|(name, actor)| (actor.id(), name.into())).collect())
    }

    pub(crate) fn actor(&self, actor: ActorId) -> &str {
        self.0.get(&actor).map_or("someone", String::as_str)
    }

    fn source(&self, source: &Source) -> String {
        match source {
            Source::Actor(actor) => self.actor(*actor).into(),
            Source::Ability(id) | Source::Condition(id) => id.to_string(),
            Source::Resource(id) => format!("empty {id}"),
            other => other.to_string(),
        }
    }

    fn from(&self, source: &Source) -> String {
        if *source == Source::GAME {
            String::new()
        } else {
            format!(" from {}", self.source(source))
        }
    }
}

/// Prints a whole play, and collects its failures. With `every_event`, none is left out as implied.
pub(crate) fn print(
    title: &str,
    play: &mut Play<'_>,
    every_event: bool,
    failures: &mut Vec<Diagnostic>,
) -> Outcome {
    let names = Names::of(play);
    let mut out = stdout();
    let width = play.actors().map(|(name, _)| plain(name).width()).max().unwrap_or(0);
    writeln!(out, "{BOLD}{}{BOLD:#}\n", plain(title))?;
    // A use names its target, and is told as its `activated` event.
    let mut target = None;
    for entry in play.by_ref() {
        let (at, actor, line) = match entry {
            Entry::Call { at, actor, refusal: Some(refusal), .. } => {
                (at, actor, Some((NOTE, format!("is refused: {refusal}"))))
            }
            Entry::Call { at, actor, action, .. } => {
                target = if let Action::Use(_, target) = action { target.as_ref() } else { None };
                (at, actor, call(action, &names).map(|text| (PLAIN, text)))
            }
            Entry::Event(event) => {
                let line = match &event.kind {
                    EventKind::Ability(id, AbilityEventKind::Activated) => Some((
                        BOLD,
                        format!(
                            "uses {id}{}",
                            target.map(|it| format!(" on {it}")).unwrap_or_default()
                        ),
                    )),
                    kind => told(kind, &names),
                };
                let implied = || (DIM, format!("({} {})", event.kind.id(), event.kind.name()));
                (event.at, event.actor, line.or_else(|| every_event.then(implied)))
            }
            Entry::Failure(failure) => {
                writeln!(out, "{BAD}{:>9}  {}{BAD:#}", "FAILED", plain(&failure.message()))?;
                failures.push(failure);
                continue;
            }
            _ => continue,
        };
        if let Some((style, text)) = line {
            let who = padded(&plain(names.actor(actor)), width);
            writeln!(
                out,
                "{DIM}{:>9.3}{DIM:#}  {who}  {style}{}{style:#}",
                at.as_secs(),
                plain(&text)
            )?;
        }
    }

    writeln!(out, "\n{BOLD}After {}{BOLD:#}", play.world().now())?;
    for (name, actor) in play.actors() {
        let pools = actor
            .stats()
            .resources()
            .map(|(id, it)| format!("{id} {}/{}", number(it.value), number(it.max)));
        let conditions =
            actor.conditions().iter().map(|it| format!("{}{}", it.condition(), times(it.stacks())));
        let state = pools.chain(conditions).collect::<Vec<_>>().join(", ");
        writeln!(
            out,
            "{}",
            format!("  {}  {}", padded(&plain(name), width), plain(&state)).trim_end()
        )?;
    }
    Ok(out.flush()?)
}

fn number(amount: f64) -> String {
    format!("{:.2}", Plain(amount))
}

fn times(stacks: u32) -> String {
    if stacks > 1 { format!(" ×{stacks}") } else { String::new() }
}

fn lasting(time: Time) -> String {
    time.finite().map(|time| format!(" for {time}")).unwrap_or_default()
}

/// The calls that no event of their own tells of.
fn call(action: &Action, names: &Names) -> Option<String> {
    Some(match action {
        Action::Grant(ability, source, rank) => {
            let rank = rank.map(|rank| format!(" at rank {rank}")).unwrap_or_default();
            format!("is granted {ability}{rank}{}", names.from(source))
        }
        Action::Revoke(ability, source) => {
            format!("loses its grant of {ability}{}", names.from(source))
        }
        Action::ReduceCooldown(ability, Some(by)) => format!("takes {by} off {ability}"),
        Action::ReduceCooldown(ability, None) => format!("resets {ability}"),
        Action::Dispel(name, _) => format!("is dispelled of {name}"),
        Action::Modify(modifier) => {
            let time = lasting(modifier.seconds.map_or(Time::FOREVER, Time::saturating_from_secs));
            format!(
                "gets {} {}{time}{}",
                modifier.stat,
                modifier.change,
                names.from(&modifier.source)
            )
        }
        Action::RemoveSource(source) => {
            format!("loses all that came from {}", names.source(source))
        }
        Action::SetBase(bases) => {
            let bases = bases.iter().map(|(stat, base)| format!("{stat} {}", Plain(*base)));
            format!("now has base {}", bases.collect::<Vec<_>>().join(", "))
        }
        Action::Xp(amounts) => format!("earns experience: {}", each(amounts)),
        Action::SetXp(totals) => format!("now has experience: {}", each(totals)),
        Action::GivePoints(amounts) => format!("is given points: {}", each(amounts)),
        _ => return None,
    })
}

fn each(amounts: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    amounts.into_iter().map(|(id, amount)| format!("{amount} {id}")).collect::<Vec<_>>().join(", ")
}

fn progress(event: &ProgressionEvent) -> Line {
    Some(match event {
        ProgressionEvent::LevelGained(track, level) => {
            (GOOD, format!("reaches level {level} of {track}"))
        }
        ProgressionEvent::LevelLost(track, level) => {
            (NOTE, format!("loses level {level} of {track}"))
        }
        ProgressionEvent::Bought(node, rank) => (GOOD, format!("buys rank {rank} of {node}")),
        ProgressionEvent::Refunded(node, rank) => {
            (NOTE, format!("gives back rank {rank} of {node}"))
        }
        _ => return None,
    })
}

/// An event in words, unless the lines around it already say as much.
fn told(kind: &EventKind, names: &Names) -> Line {
    match kind {
        EventKind::Ability(id, kind) => ability(id, kind),
        EventKind::Condition(id, _, kind) => condition(id, kind, names),
        EventKind::Damaged(report) => Some((BAD, damage(report, names))),
        EventKind::Restored { resource, amount, cause } => {
            let (style, verb) = if *amount > 0.0 { (GOOD, "regains") } else { (NOTE, "loses") };
            Some((
                style,
                format!("{verb} {} {resource}{}", number(amount.abs()), blame(None, cause)),
            ))
        }
        EventKind::Progression(event) => progress(event),
        EventKind::Emptied(resource) => Some((NOTE, format!("has no {resource} left"))),
        EventKind::Hit(hit) => Some((PLAIN, format!("hands the game a hit of {}", hit.ability))),
        _ => None,
    }
}

fn ability(id: &AbilityId, kind: &AbilityEventKind) -> Line {
    Some(match kind {
        AbilityEventKind::PhaseChanged { to: AbilityPhase::Casting, .. } => {
            (DIM, format!("winds up {id}"))
        }
        AbilityEventKind::PhaseChanged { to: AbilityPhase::Recovery, .. } => {
            (DIM, format!("recovers from {id}"))
        }
        AbilityEventKind::PhaseChanged { to: AbilityPhase::Cooldown, .. } => {
            (DIM, format!("has {id} on cooldown"))
        }
        AbilityEventKind::Fired { power: 1.0 } => (PLAIN, format!("fires {id}")),
        AbilityEventKind::Fired { power } => {
            (PLAIN, format!("fires {id} at {:.0}% power", power * 100.0))
        }
        AbilityEventKind::Pulsed => (PLAIN, format!("pulses {id}")),
        AbilityEventKind::Cancelled(cause) => (NOTE, format!("has {id} cancelled ({cause})")),
        AbilityEventKind::CooldownReady => (DIM, format!("has {id} ready")),
        AbilityEventKind::Recharged { charges } => {
            (DIM, format!("regains a charge of {id}, and has {charges}"))
        }
        _ => return None,
    })
}

fn condition(id: &ConditionId, kind: &ConditionEventKind, names: &Names) -> Line {
    let text = match kind {
        ConditionEventKind::Applied { source, stacks, time_left } => {
            format!("gains {id}{}{}{}", times(*stacks), lasting(*time_left), names.from(source))
        }
        ConditionEventKind::Reapplied { source, stacks, time_left } => {
            format!("renews {id}{}{}{}", times(*stacks), lasting(*time_left), names.from(source))
        }
        ConditionEventKind::Ticked(tick)
            if tick.damage() == 0.0 && tick.restore().next().is_none() =>
        {
            format!("has a tick of {id}")
        }
        ConditionEventKind::StackLost { stacks } => {
            format!("loses a stack of {id}, and has {stacks}")
        }
        ConditionEventKind::Suppressed => format!("has {id} suppressed"),
        ConditionEventKind::Resumed => format!("has {id} in force again"),
        ConditionEventKind::Removed(reason) => format!("loses {id} ({reason})"),
        _ => return None,
    };
    Some((PLAIN, text))
}

fn damage(report: &DamageReport, names: &Names) -> String {
    let DamageReport { raw, absorbed, dealt, excess, .. } = report;
    let resisted = raw.amount - absorbed - dealt - excess;
    let parts = [
        (resisted, "resisted"),
        (-resisted, "from weakness"),
        (*absorbed, "absorbed"),
        (*excess, "overkill"),
    ];
    let parts = parts
        .into_iter()
        .filter(|(amount, _)| *amount >= 0.005)
        .map(|(amount, what)| format!("{} {what}", number(amount)));
    let notes =
        raw.is_crit.then(|| "crit".into()).into_iter().chain(parts).collect::<Vec<_>>().join(", ");
    format!(
        "takes {} {}damage{}{}",
        number(*dealt),
        raw.damage_type.as_ref().map(|it| format!("{it} ")).unwrap_or_default(),
        blame(raw.attacker.map(|it| names.actor(it)), &raw.cause),
        if notes.is_empty() { notes } else { format!(" ({notes})") },
    )
}

fn blame(attacker: Option<&str>, cause: &Cause) -> String {
    let what = match cause {
        Cause::Ability(id) => id.as_str(),
        Cause::Condition(id) => id.as_str(),
        _ => return attacker.map(|name| format!(" from {name}")).unwrap_or_default(),
    };
    format!(" from {}{what}", attacker.map(|name| format!("{name}'s ")).unwrap_or_default())
}
