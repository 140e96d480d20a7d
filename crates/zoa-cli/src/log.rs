//! A play as a combat log: time, who, what, how much.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;
use zoa_content::{Action, Diagnostic, Entry, Play};
use zoa_sim::Replay;
use zoa_world::abilities::{AbilityEventKind, AbilityId, AbilityPhase};
use zoa_world::conditions::ConditionEventKind;
use zoa_world::progression::ProgressionEvent;
use zoa_world::stats::amount::Plain;
use zoa_world::stats::{Source, SourceId};
use zoa_world::{Actor, ActorId, Event, EventKind, Time, Why};

use crate::failure::Outcome;
use crate::output::{BAD, BOLD, DIM, GOOD, NOTE, PLAIN, padded, plain, stdout};

#[derive(Clone)]
pub(crate) struct Names(HashMap<ActorId, String>);

impl Names {
    pub(crate) fn of(play: &Play<'_>) -> Self {
        Self(play.actors().map(|(name, actor)| (actor.id(), name.into())).collect())
    }

    pub(crate) fn of_replay(replay: &Replay<'_>) -> Self {
        Self(replay.actors().map(|(name, actor)| (actor.id(), name)).collect())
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

/// Writes lines to standard output, each with its time and its actor.
pub(crate) struct Log {
    out: Box<dyn Write>,
    names: Names,
    /// Of the longest name.
    width: usize,
    /// Whether no event is left out as implied.
    every_event: bool,
    /// Who has just used what, and on whom. That is told as its `activated` event.
    aim: Option<(ActorId, AbilityId, String)>,
    was_blow: bool,
}

impl Log {
    pub(crate) fn begin(title: &str, names: Names, every_event: bool) -> Outcome<Self> {
        let mut out = Box::new(stdout());
        writeln!(out, "{BOLD}{}{BOLD:#}\n", plain(title))?;
        let width = names.0.values().map(|name| plain(name).width()).max().unwrap_or(0);
        Ok(Self { out, names, width, every_event, aim: None, was_blow: false })
    }

    /// Notes the target of an ability that is about to be activated.
    pub(crate) fn aim(&mut self, actor: ActorId, ability: &AbilityId, target: &str) {
        self.aim = Some((actor, ability.clone(), target.into()));
    }

    pub(crate) fn heading(&mut self, text: &str) -> Outcome {
        Ok(writeln!(self.out, "{BOLD}{}{BOLD:#}", plain(text))?)
    }

    fn line(&mut self, at: Time, actor: ActorId, style: Style, text: &str) -> Outcome {
        let (at, who) = (at.as_secs(), padded(&plain(self.names.actor(actor)), self.width));
        Ok(writeln!(self.out, "{DIM}{at:>9.3}{DIM:#}  {who}  {style}{}{style:#}", plain(text))?)
    }

    pub(crate) fn event(&mut self, Event { at, actor, kind, .. }: Event) -> Outcome {
        let follows_blow =
            std::mem::replace(&mut self.was_blow, matches!(kind, EventKind::Damaged(_)));
        match &kind {
            EventKind::Why(why) if matches!(**why, Why::Blow(_)) => {
                if !follows_blow {
                    self.line(at, actor, DIM, "takes nothing from a blow")?;
                }
                let width = self.width;
                for line in why.to_string().lines() {
                    writeln!(self.out, "{:9}  {:width$}    {DIM}{}{DIM:#}", "", "", plain(line))?;
                }
                Ok(())
            }
            EventKind::Why(why) => self.line(at, actor, DIM, &format!("({why})")),
            _ if is_implied(&kind) && self.every_event => {
                self.line(at, actor, DIM, &format!("({} {})", kind.id(), kind.name()))
            }
            _ if is_implied(&kind) => Ok(()),
            _ => {
                let mut text = kind.describe(|actor| self.names.actor(actor));
                if let EventKind::Ability(used, AbilityEventKind::Activated) = &kind
                    && let Some((.., target)) =
                        self.aim.take_if(|it| (it.0, &it.1) == (actor, used))
                {
                    text += &format!(" on {target}");
                }
                self.line(at, actor, style_of(&kind), &text)
            }
        }
    }

    /// Ends with each actor's pools, items and conditions.
    pub(crate) fn end<'a>(
        mut self,
        heading: &str,
        actors: impl Iterator<Item = &'a Actor>,
    ) -> Outcome {
        writeln!(self.out)?;
        self.heading(heading)?;
        for actor in actors {
            let pools = actor
                .stats()
                .resources()
                .map(|(id, it)| format!("{id} {}/{}", number(it.value), number(it.max)));
            let conditions = actor
                .conditions()
                .iter()
                .map(|it| format!("{}{}", it.condition(), times(it.stacks())));
            let items = actor.equipment().iter().map(|(_, item)| item.id().to_string());
            let state = pools.chain(items).chain(conditions).collect::<Vec<_>>().join(", ");
            let name = padded(&plain(self.names.actor(actor.id())), self.width);
            writeln!(self.out, "{}", format!("  {name}  {}", plain(&state)).trim_end())?;
        }
        Ok(self.out.flush()?)
    }
}

/// Prints a whole play, and collects its failures. With `every_event`, none is left out as implied.
pub(crate) fn print(
    title: &str,
    play: &mut Play<'_>,
    every_event: bool,
    failures: &mut Vec<Diagnostic>,
) -> Outcome {
    let mut log = Log::begin(title, Names::of(play), every_event)?;
    for entry in play.by_ref() {
        log.was_blow &= matches!(entry, Entry::Event(_));
        match entry {
            Entry::Call { at, actor, refusal: Some(refusal), .. } => {
                log.line(at, actor, NOTE, &format!("is refused: {refusal}"))?;
            }
            Entry::Call { at, actor, action, .. } => {
                log.aim = None;
                if let Action::Use(ability, Some(target)) = action {
                    log.aim(actor, ability, target.as_str());
                }
                if let Some(text) = call(action, &log.names) {
                    log.line(at, actor, PLAIN, &text)?;
                }
            }
            Entry::Event(event) => log.event(event)?,
            Entry::Failure(failure) => {
                writeln!(log.out, "{BAD}{:>9}  {}{BAD:#}", "FAILED", plain(&failure.message()))?;
                failures.push(failure);
            }
            _ => {}
        }
    }
    log.end(&format!("After {}", play.world().now()), play.actors().map(|(_, actor)| actor))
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
