//! The part of a hit that its public fields do not hold, while the game carries or stores it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use zoa_stats::{ActorId, StatError};

use super::blows::names_of;
use super::causes::{Causes, Line, Trail};
use super::parcel::{Cast, Contents, Maker, Parcel, Rows};
use super::scope::{Facts, Numbers};
use crate::compiler::{StoredRow, compile_stored};
use crate::mechanics::{CarrierId, written};
use crate::plans::Plans;
use crate::{Cause, Hit, Name, Refusal, Rules};

#[derive(Clone)]
pub(crate) enum Rest {
    /// As it was made, which under the same rules lands with nothing to look up.
    Live {
        number: u32,
        trail: Trail<usize>,
        contents: Contents,
        plans: Arc<Plans>,
    },
    Stored(StoredRest),
}

/// By name, and with its rows written out, so that it lands under any rules that have what it names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredRest {
    number: u32,
    trail: Trail<StoredTrigger>,
    names: Vec<Name>,
    contents: StoredContents,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTrigger {
    carrier: CarrierId,
    /// In its carrier's list. It counts only if no trigger there has the stamp.
    position: u32,
    stamp: u32,
}

// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredContents {
    Rows { maker: Maker, rows: Vec<StoredRow> },
    Dealt { numbers: Numbers, is_kill: bool },
    Landed,
    Missed,
    Cast { credit: ActorId, is_triggered: bool },
}

impl Rest {
    pub(crate) fn number(&self) -> u32 {
        match self {
            Self::Live { number, .. } => *number,
            Self::Stored(stored) => stored.number,
        }
    }

    pub(crate) fn is_word(&self) -> bool {
        match self {
            Self::Live { contents, .. } => !matches!(contents, Contents::Rows(_)),
            Self::Stored(stored) => !matches!(stored.contents, StoredContents::Rows { .. }),
        }
    }

    pub(crate) fn stored(&self) -> StoredRest {
        let (number, trail, contents, plans) = match self {
            Self::Live { number, trail, contents, plans } => (*number, trail, contents, plans),
            Self::Stored(stored) => return stored.clone(),
        };
        let (names, contents) = match contents {
            Contents::Rows(rows) => (
                &rows.names,
                StoredContents::Rows { maker: rows.maker.clone(), rows: store_rows(rows, plans) },
            ),
            Contents::Dealt { facts, is_kill } => {
                (&facts.names, StoredContents::Dealt { numbers: facts.numbers, is_kill: *is_kill })
            }
            Contents::Landed(names) => (names, StoredContents::Landed),
            Contents::Missed(names) => (names, StoredContents::Missed),
            Contents::Cast(Cast { names, credit, is_triggered }) => {
                (names, StoredContents::Cast { credit: *credit, is_triggered: *is_triggered })
            }
        };
        let triggers = trail.triggers.iter().filter_map(|trigger| {
            let plan = &plans.triggers[*trigger];
            let position = (trigger - plans.carrier(&plan.carrier)?.triggers.start) as u32;
            Some(StoredTrigger { carrier: plan.carrier.clone(), position, stamp: plan.stamp })
        });
        let trail = Trail { triggers: triggers.collect(), depth: trail.depth, made: trail.made };
        StoredRest { number, trail, names: plans.names.spell(names), contents }
    }
}

impl PartialEq for Rest {
    fn eq(&self, other: &Self) -> bool {
        self.stored() == other.stored()
    }
}

impl std::fmt::Debug for Rest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.stored().fmt(f)
    }
}

fn store_rows(rows: &Rows, plans: &Plans) -> Vec<StoredRow> {
    let mut values = rows.kept.iter().copied();
    let store = |position: &usize| {
        let row = rows.row(*position, &plans.rows);
        StoredRow {
            effect: written(&row.written),
            is_of_ability: row.is_of_ability,
            after_rolled: row.after_rolled,
            kept: row.keeps.iter().map(|(name, _)| name.clone()).zip(&mut values).collect(),
        }
    };
    rows.rows.iter().map(store).collect()
}

impl StoredRest {
    fn contents(&self, hit: &Hit, rules: &Rules, plans: &Plans) -> Result<Contents, Refusal> {
        let mut names = plans.names.find(self.names.iter().cloned());
        Ok(match &self.contents {
            StoredContents::Rows { maker, rows } => {
                let kept: SmallVec<_> =
                    rows.iter().flat_map(|row| &row.kept).map(|it| it.1).collect();
                let crit =
                    maker.crit.iter().flat_map(|it| [it.draw, it.chance, it.multiplier, it.plain]);
                check_finite(kept.iter().copied().chain([maker.power]).chain(crit))?;
                // A patch may ask for names that nothing asked for when it was made.
                names.add(&names_of(&maker.cause, plans));
                let own = Some(compile_stored(rows, rules, plans)?.into());
                Contents::Rows(Rows {
                    maker: maker.clone(),
                    names,
                    rows: (0..rows.len()).collect(),
                    kept,
                    own,
                })
            }
            StoredContents::Dealt { numbers, is_kill } => {
                check_finite([
                    numbers.amount,
                    numbers.raw,
                    numbers.absorbed,
                    numbers.dealt,
                    numbers.excess,
                ])?;
                Contents::Dealt { facts: Facts { names, numbers: *numbers }, is_kill: *is_kill }
            }
            StoredContents::Landed => Contents::Landed(names),
            StoredContents::Missed => Contents::Missed(names),
            StoredContents::Cast { credit, is_triggered } => {
                rules.ability(&hit.ability)?;
                Contents::Cast(Cast { names, credit: *credit, is_triggered: *is_triggered })
            }
        })
    }

    fn trail(&self, plans: &Plans) -> Trail<usize> {
        let triggers = self.trail.triggers.iter().filter_map(|stored| {
            let own = plans.carrier(&stored.carrier)?.triggers.clone();
            let in_place = own.clone().nth(stored.position as usize);
            let mut candidates = in_place.into_iter().chain(own);
            candidates.find(|it| plans.triggers[*it].stamp == stored.stamp).or(in_place)
        });
        Trail { triggers: triggers.collect(), depth: self.trail.depth, made: self.trail.made }
    }
}

fn check_finite(numbers: impl IntoIterator<Item = f64>) -> Result<(), StatError> {
    numbers.into_iter().try_for_each(|number| StatError::check_finite(number).map(drop))
}

impl Parcel {
    /// A hit that its public fields tell all of has no rest, and is stored as it always was.
    pub(crate) fn into_hit(self, number: u32, rules: &Rules, causes: &Causes) -> Hit {
        let Self { mut hit, contents, line } = self;
        let trail = causes.trail(line);
        let is_plain = matches!(&contents, Contents::Rows(it) if it.rows.is_empty() && it.maker.crit.is_none())
            && trail.depth == 0
            && number == 0;
        if let Some(plans) = rules.shared_plans().filter(|_| !is_plain) {
            hit.rest = Some(Box::new(Rest::Live { number, trail, contents, plans }));
        }
        hit
    }

    /// What a hit that the game delivers comes to under these rules, with its trail. `None` if they
    /// have no mechanics, and it needs none.
    ///
    /// # Errors
    /// If its rows name something that they lack.
    pub(crate) fn of_hit(
        hit: &Hit,
        rules: &Rules,
    ) -> Result<Option<(Self, Trail<usize>)>, Refusal> {
        let Some(plans) = rules.plans() else {
            let has_rows = hit.rest.as_ref().is_some_and(|rest| {
                matches!(rest.stored().contents, StoredContents::Rows { rows, .. } if !rows.is_empty())
            });
            if has_rows {
                return Err(Refusal::UnfitHit("it has effects, and these rules have none".into()));
            }
            return Ok(None);
        };
        let (contents, trail) = match hit.rest.as_deref() {
            None => (Contents::Rows(plain_rows(hit, plans)), Trail::default()),
            Some(Rest::Live { trail, contents, plans: own, .. }) if std::ptr::eq(&**own, plans) => {
                (contents.clone(), trail.clone())
            }
            Some(rest) => {
                let stored = rest.stored();
                (stored.contents(hit, rules, plans)?, stored.trail(plans))
            }
        };
        let hit = Hit {
            damage: hit.damage.clone(),
            restore: hit.restore.clone(),
            conditions: hit.conditions.clone(),
            ..Hit::bare(hit.attacker, hit.ability.clone(), hit.target, hit.delivery)
        };
        Ok(Some((Self { hit, contents, line: Line::default() }, trail)))
    }
}

fn plain_rows(hit: &Hit, plans: &Plans) -> Rows {
    let cause = Cause::Ability(hit.ability.clone());
    let names = names_of(&cause, plans);
    let maker = Maker {
        owner: hit.attacker,
        team: None,
        cause,
        rank: 1,
        power: 1.0,
        is_triggered: false,
        seed: [0; 2],
        crit: None,
    };
    Rows { maker, names, rows: SmallVec::new(), kept: SmallVec::new(), own: None }
}
