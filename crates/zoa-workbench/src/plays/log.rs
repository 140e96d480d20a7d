//! A combat log, with what lies behind each line.

use zoa_content::Action;
use zoa_world::mechanics::{CarrierId, On};
use zoa_world::{ActorId, Event, EventKind, Refusal, Term, Time, Why};

use crate::words::log::{Names, Narrator, Said, Tone};

pub(crate) struct Line {
    pub(crate) at: Time,
    /// `None` for what is about nobody, as a new round is.
    pub(crate) actor: Option<ActorId>,
    /// Who else has a part in it.
    pub(crate) other: Option<ActorId>,
    pub(crate) tone: Tone,
    pub(crate) text: String,
    pub(crate) detail: Option<Detail>,
}

pub(crate) enum Detail {
    Working(Vec<Term>),
    /// A trigger has heard an event. If it has not run, this says why.
    Trigger {
        carrier: CarrierId,
        on: On,
        stopped_by: Option<String>,
    },
}

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) lines: Vec<Line>,
    pub(crate) narrator: Narrator,
}

impl Log {
    pub(crate) fn new(names: Names) -> Self {
        Self { lines: Vec::new(), narrator: Narrator::new(names) }
    }

    pub(crate) fn note(&mut self, at: Time, tone: Tone, text: String) {
        self.lines.push(Line { at, actor: None, other: None, tone, text, detail: None });
    }

    pub(crate) fn call(
        &mut self,
        at: Time,
        actor: ActorId,
        action: &Action,
        refusal: Option<&Refusal>,
    ) {
        if let Some((tone, text)) = self.narrator.call(actor, action, refusal) {
            self.lines.push(Line { at, actor: Some(actor), other: None, tone, text, detail: None });
        }
    }

    pub(crate) fn event(&mut self, event: &Event) {
        let (tone, mut text, mut detail) = match self.narrator.event(event) {
            Said::Line(tone, text) => (tone, text, None),
            Said::WorkingAlone(text, terms) => {
                (Tone::Faint, text.into(), Some(Detail::Working(terms.into())))
            }
            Said::Working(terms) => {
                if let Some(blow) = self.lines.last_mut() {
                    blow.detail = Some(Detail::Working(terms.into()));
                }
                return;
            }
            Said::Implied => return,
        };
        match &event.kind {
            EventKind::Triggered { carrier, on, .. } => {
                detail =
                    Some(Detail::Trigger { carrier: carrier.clone(), on: *on, stopped_by: None });
            }
            EventKind::Why(why) => {
                if let Why::Passed { carrier, on, reason, .. } = &**why {
                    text = format!("does not trigger {carrier} (on {on})");
                    let stopped_by = Some(reason.clone());
                    detail =
                        Some(Detail::Trigger { carrier: carrier.clone(), on: *on, stopped_by });
                }
            }
            _ => {}
        }
        let other = event.kind.other_actor();
        self.lines.push(Line { at: event.at, actor: Some(event.actor), other, tone, text, detail });
    }
}
