//! What is sent of an actor, and the actor that a replica makes of it.

use serde::{Deserialize, Serialize};
use zoa_abilities::AbilitySave;
use zoa_abilities::kind::Ability;
use zoa_conditions::ConditionSave;
use zoa_progression::{Progression, ProgressionSave};
use zoa_stats::saving::{Format, check, review_sections};
use zoa_stats::{ActorId, Anchoring, IdMap, StatSave, StatSheet, Time};
use zoa_units::UnitId;

use super::Detail;
use super::wire::{Unreadable, Value};
use super::worked_out::WorkedOut;
use crate::saves::PublicState;
use crate::saves::sections::{self, ActorSection};
use crate::{Actor, Rules};

/// It holds no generator and no loot memory. What changes most comes first, which takes the fewest bits.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    abilities: AbilitySave,
    stats: StatSave,
    conditions: ConditionSave,
    sections: Vec<ActorSection>,
    /// Only for its owner.
    targets: IdMap<Ability, ActorId>,
    /// Only if something is held back.
    worked_out: Option<WorkedOut>,
    progression: ProgressionSave,
    unit: Option<UnitId>,
}

/// Who an actor is sent to.
#[derive(Debug, Clone, Copy)]
pub(super) enum Viewer<'a> {
    Owner,
    Onlooker { held_back: &'a [Detail] },
}

pub(super) fn write(actor: &Actor, viewer: Viewer<'_>) -> Value {
    let held_back = match viewer {
        Viewer::Owner => &[],
        Viewer::Onlooker { held_back } => held_back,
    };
    let shows = |detail| !held_back.contains(&detail);
    let abilities = if held_back.is_empty() {
        actor.abilities.save()
    } else {
        actor.abilities.save_for_onlooker(shows(Detail::IdleAbilities), shows(Detail::Cooldowns))
    };
    let progression = if shows(Detail::Progression) {
        actor.progression.save()
    } else {
        Progression::new(actor.rules.progression(), &mut StatSheet::new()).save()
    };
    let mut snapshot = Snapshot {
        abilities,
        stats: actor.stats.save().unresolved(),
        conditions: actor.conditions.save(),
        sections: actor.sections(),
        targets: IdMap::new(),
        worked_out: None,
        progression,
        unit: actor.unit.clone(),
    };
    snapshot.sections.retain(|section| !matches!(section, ActorSection::Rng(_)));
    match viewer {
        Viewer::Owner => snapshot.targets = actor.targets.clone(),
        Viewer::Onlooker { held_back: [] } => {}
        Viewer::Onlooker { held_back } => snapshot.hold_back(held_back, actor),
    }
    snapshot.anchor(Anchoring::ToMoments(actor.now()));
    actor.rules.dictionary().write(&snapshot)
}

pub(super) fn read(
    value: &Value,
    id: ActorId,
    at: Time,
    rules: &Rules,
) -> Result<Actor, Unreadable> {
    let mut snapshot: Snapshot = rules.dictionary().read(value)?;
    snapshot.anchor(Anchoring::ToSpans(at));
    let Snapshot { abilities, stats, conditions, sections, targets, worked_out, progression, unit } =
        snapshot;
    let verdict = check::<serde::de::value::Error>(|review| {
        let format = Format::<{ sections::FORMAT }>::holding([sections::FORMAT]);
        review_sections(format, Some(&sections), review);
        ActorSection::review_all(&sections, review);
    });
    verdict.map_err(|_| Unreadable)?;

    let state = PublicState { id, unit, stats, conditions, abilities, progression };
    let mut actor = match worked_out {
        None => Actor::from_replicated(&state, &sections, rules, at),
        Some(worked_out) => Actor::from_outline(&state, &sections, rules, at, |stats| {
            worked_out.lend_to(stats);
        }),
    };
    actor.targets = targets;
    Ok(actor)
}

impl Snapshot {
    fn anchor(&mut self, anchoring: Anchoring) {
        self.abilities.anchor(anchoring);
        self.stats.anchor(anchoring);
        self.conditions.anchor(anchoring);
        for section in &mut self.sections {
            section.anchor(anchoring);
        }
    }

    fn hold_back(&mut self, held_back: &[Detail], actor: &Actor) {
        self.worked_out = Some(WorkedOut::of(&actor.stats, held_back));
        // Its orders and what its mechanics remember would give the rest away.
        self.sections.retain_mut(|section| match section {
            ActorSection::Team(_) => true,
            ActorSection::Equipment(worn) => {
                if held_back.contains(&Detail::ItemRolls) {
                    *worn = worn.clone().without_rolls();
                }
                true
            }
            _ => false,
        });
    }
}
