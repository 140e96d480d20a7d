//! What makes two events the same sort of happening, whatever their times and amounts.

use zoa_abilities::{AbilityEventKind, AbilityPhase};

use crate::EventKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gist<'a> {
    name: &'static str,
    id: &'a str,
    phases: Option<(AbilityPhase, AbilityPhase)>,
    cause: Option<&'a str>,
}

impl<'a> Gist<'a> {
    pub(super) fn of(kind: &'a EventKind) -> Self {
        let mut gist = Self { name: kind.name(), id: kind.id(), phases: None, cause: None };
        match kind {
            EventKind::Ability(_, AbilityEventKind::PhaseChanged { from, to }) => {
                gist.phases = Some((*from, *to));
            }
            EventKind::Damaged(report) => gist.cause = report.raw.cause.id(),
            EventKind::Restored { cause, .. } => gist.cause = cause.id(),
            _ => {}
        }
        gist
    }
}
