//! A play as a combat log: time, who, what, how much.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;
use zoa_content::{Action, Diagnostic, Entry, Play};
use zoa_world::abilities::{AbilityEventKind, AbilityPhase};
use zoa_world::conditions::ConditionEventKind;
use zoa_world::progression::ProgressionEvent;
use zoa_world::stats::amount::Plain;
use zoa_world::stats::{Source, SourceId};
use zoa_world::{ActorId, Event, EventKind, Time, Why};

use crate::failure::Outcome;
use crate::output::{BAD, BOLD, DIM, GOOD, NOTE, PLAIN, padded, plain, stdout};

pub(crate) struct Names(HashMap<ActorId, String>);

impl Names {
    pub(crate) fn of(play: &Play<'_>) -> Self {
        Self(play.actors().map(|(name, actor)| (actor.id(), name.into())).collect())
    }

    pub(crate) fn actor(&self, actor: ActorId) -> &str {
        self.0.get(&actor).map_or("someone", String::as_str)
    }

    fn source(&self, source: &Source) -> String {
        source.describe(|actor| self.actor(actor))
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
    let write_line = |out: &mut dyn Write, at: Time, actor, style: Style, text: &str| {
        let (at, who) = (at.as_secs(), padded(&plain(names.actor(actor)), width));
        writeln!(out, "{DIM}{at:>9.3}{DIM:#}  {who}  {style}{}{style:#}", plain(text))
    };
    let mut was_blow = false;
    for entry in play.by_ref() {
        let is_blow = matches!(entry, Entry::Event(Event { kind: EventKind::Damaged(_), .. }));
        let follows_blow = std::mem::replace(&mut was_blow, is_blow);
        let (at, actor, line) = match entry {
            Entry::Call { at, actor, refusal: Some(refusal), .. } => {
                (at, actor, Some((NOTE, format!("is refused: {refusal}"))))
            }
            Entry::Call { at, actor, action, .. } => {
                target = match action {
                    Action::Use(ability, Some(target)) => Some((actor, ability, target)),
                    _ => None,
                };
                (at, actor, call(action, &names).map(|text| (PLAIN, text)))
            }
            Entry::Event(Event { at, actor, kind: EventKind::Why(why), .. }) => {
                let Why::Blow(_) = *why else {
                    write_line(&mut out, at, actor, DIM, &format!("({why})"))?;
                    continue;
                };
                if !follows_blow {
                    write_line(&mut out, at, actor, DIM, "takes nothing from a blow")?;
                }
                for line in why.to_string().lines() {
                    writeln!(out, "{:9}  {:width$}    {DIM}{}{DIM:#}", "", "", plain(line))?;
                }
                continue;
            }
            Entry::Event(Event { at, actor, kind, .. }) if is_implied(&kind) => {
                (at, actor, every_event.then(|| (DIM, format!("({} {})", kind.id(), kind.name()))))
            }
            Entry::Event(Event { at, actor, kind, .. }) => {
                let mut text = kind.describe(|actor| names.actor(actor));
                if let EventKind::Ability(used, AbilityEventKind::Activated) = &kind
                    && let Some((_, _, target)) = target.take_if(|it| (it.0, it.1) == (actor, used))
                {
                    text += &format!(" on {target}");
                }
                (at, actor, Some((style_of(&kind), text)))
            }
            Entry::Failure(failure) => {
                writeln!(out, "{BAD}{:>9}  {}{BAD:#}", "FAILED", plain(&failure.message()))?;
                failures.push(failure);
                continue;
            }
            _ => continue,
        };
        if let Some((style, text)) = line {
            write_line(&mut out, at, actor, style, &text)?;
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

fn on(target: Option<&SourceId>) -> String {
    target.map(|target| format!(" on {target}")).unwrap_or_default()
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
        Action::SetBounds(all) => {
            let bounds = all.iter().map(|(stat, bounds)| match (bounds.min, bounds.max) {
                (Some(min), Some(max)) => format!("{stat} from {} to {}", Plain(min), Plain(max)),
                (Some(min), None) => format!("{stat} at least {}", Plain(min)),
                (None, Some(max)) => format!("{stat} at most {}", Plain(max)),
                (None, None) => format!("{stat} as the rules say"),
            });
            format!("now has bounds: {}", bounds.collect::<Vec<_>>().join(", "))
        }
        Action::Queue(ability, target, _) => format!("queues {ability}{}", on(target.as_ref())),
        Action::Repeat(ability, target) => format!("will repeat {ability}{}", on(target.as_ref())),
        Action::Stop(ability) => format!("stops repeating {ability}"),
        Action::Deliver(name, target) => format!("lands {name} on {target}"),
        Action::Xp(amounts) => format!("earns experience: {}", each(amounts)),
        Action::SetXp(totals) => format!("now has experience: {}", each(totals)),
        Action::GivePoints(amounts) => format!("is given points: {}", each(amounts)),
        _ => return None,
    })
}

fn each(amounts: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    amounts.into_iter().map(|(id, amount)| format!("{amount} {id}")).collect::<Vec<_>>().join(", ")
}

/// Whether the lines around an event already say as much.
fn is_implied(kind: &EventKind) -> bool {
    match kind {
        EventKind::Ability(_, AbilityEventKind::PhaseChanged { to, .. }) => {
            matches!(to, AbilityPhase::Idle | AbilityPhase::Active)
        }
        EventKind::Ability(_, AbilityEventKind::Completed) => true,
        EventKind::Condition(.., ConditionEventKind::Ticked(tick)) => {
            tick.damage() != 0.0 || tick.restore().next().is_some()
        }
        _ => false,
    }
}

fn style_of(kind: &EventKind) -> Style {
    match kind {
        EventKind::Ability(_, kind) => match kind {
            AbilityEventKind::Activated => BOLD,
            AbilityEventKind::Fired { .. } | AbilityEventKind::Pulsed => PLAIN,
            AbilityEventKind::Cancelled(_) => NOTE,
            _ => DIM,
        },
        EventKind::Progression(
            ProgressionEvent::LevelGained(..) | ProgressionEvent::Bought(..),
        ) => GOOD,
        EventKind::Restored { amount, .. } if *amount > 0.0 => GOOD,
        EventKind::Progression(_) | EventKind::Restored { .. } | EventKind::Emptied(_) => NOTE,
        EventKind::Prevented { .. } => NOTE,
        EventKind::Damaged(_) | EventKind::Runaway { .. } => BAD,
        _ => PLAIN,
    }
}
