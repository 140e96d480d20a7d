//! Calls and events as the lines of a combat log.

use std::collections::HashMap;
use std::fmt::Display;

use zoa_content::sim::Replay;
use zoa_content::{Action, Play};
use zoa_world::abilities::{AbilityEventKind, AbilityId, AbilityPhase};
use zoa_world::conditions::ConditionEventKind;
use zoa_world::progression::ProgressionEvent;
use zoa_world::stats::amount::Plain;
use zoa_world::stats::{Source, SourceId};
use zoa_world::{ActorId, Event, EventKind, Refusal, Term, Time, Why};

/// What each actor is called.
#[derive(Debug, Clone, Default)]
pub struct Names(pub HashMap<ActorId, String>);

impl Names {
    /// Of a scenario's actors.
    pub fn of(play: &Play<'_>) -> Self {
        Self(play.actors().map(|(name, actor)| (actor.id(), name.into())).collect())
    }

    /// Of a fight's.
    pub fn of_replay(replay: &Replay<'_>) -> Self {
        Self(replay.actors().map(|(name, actor)| (actor.id(), name)).collect())
    }

    /// One that is not known is "someone".
    pub fn actor(&self, actor: ActorId) -> &str {
        self.0.get(&actor).map_or("someone", String::as_str)
    }

    /// With an actor by its name.
    pub fn source(&self, source: &Source) -> String {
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

/// How much a line matters, and whether it is good news for its actor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its own word")]
pub enum Tone {
    Faint,
    Plain,
    Strong,
    Note,
    Good,
    Bad,
}

/// What there is to say of one event.
#[derive(Debug)]
pub enum Said<'a> {
    /// What its actor does.
    Line(Tone, String),
    /// How the blow that was just told of came to its amount.
    Working(&'a [Term]),
    /// The same, for a blow that came to nothing, and so has no line but this.
    WorkingAlone(&'static str, &'a [Term]),
    /// Nothing, since the lines around it say as much.
    Implied,
}

/// Is shown all that happens, in order.
#[derive(Debug, Default)]
pub struct Narrator {
    /// Whom it speaks of.
    pub names: Names,
    /// Who has just used what, and on whom. That is told as its `activated` event.
    aim: Option<(ActorId, AbilityId, String)>,
    was_blow: bool,
}

impl Narrator {
    /// One that has been shown nothing yet.
    pub fn new(names: Names) -> Self {
        Self { names, ..Self::default() }
    }

    /// Notes the target of an ability that is about to be activated.
    pub fn aim(&mut self, actor: ActorId, ability: &AbilityId, target: &str) {
        self.aim = Some((actor, ability.clone(), target.into()));
    }

    /// A scenario's step, unless its events tell of it.
    pub fn call(
        &mut self,
        actor: ActorId,
        action: &Action,
        refusal: Option<&Refusal>,
    ) -> Option<(Tone, String)> {
        self.was_blow = false;
        if let Some(refusal) = refusal {
            return Some((Tone::Note, format!("is refused: {refusal}")));
        }
        self.aim = None;
        if let Action::Use(ability, Some(target)) = action {
            self.aim(actor, ability, target.as_str());
        }
        Some((Tone::Plain, call(action, &self.names)?))
    }

    /// An event.
    pub fn event<'a>(&mut self, Event { actor, kind, .. }: &'a Event) -> Said<'a> {
        let follows_blow =
            std::mem::replace(&mut self.was_blow, matches!(kind, EventKind::Damaged(_)));
        match kind {
            EventKind::Why(why) => match &**why {
                Why::Blow(terms) if follows_blow => Said::Working(terms),
                Why::Blow(terms) => Said::WorkingAlone("takes nothing from a blow", terms),
                _ => Said::Line(Tone::Faint, format!("({why})")),
            },
            _ if is_implied(kind) => Said::Implied,
            _ => {
                let mut text = kind.describe(|actor| self.names.actor(actor));
                if let EventKind::Ability(used, AbilityEventKind::Activated) = kind
                    && let Some((.., target)) =
                        self.aim.take_if(|it| (it.0, &it.1) == (*actor, used))
                {
                    text += &format!(" on {target}");
                }
                Said::Line(tone_of(kind), text)
            }
        }
    }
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

fn tone_of(kind: &EventKind) -> Tone {
    match kind {
        EventKind::Ability(_, kind) => match kind {
            AbilityEventKind::Activated => Tone::Strong,
            AbilityEventKind::Fired { .. } | AbilityEventKind::Pulsed => Tone::Plain,
            AbilityEventKind::Cancelled(_) => Tone::Note,
            _ => Tone::Faint,
        },
        EventKind::Progression(
            ProgressionEvent::LevelGained(..) | ProgressionEvent::Bought(..),
        ) => Tone::Good,
        EventKind::Restored { amount, .. } if *amount > 0.0 => Tone::Good,
        EventKind::Progression(_) | EventKind::Restored { .. } | EventKind::Emptied(_) => {
            Tone::Note
        }
        EventKind::Prevented { .. } => Tone::Note,
        EventKind::Damaged(_) | EventKind::Runaway { .. } => Tone::Bad,
        _ => Tone::Plain,
    }
}
