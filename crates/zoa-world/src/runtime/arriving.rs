//! A hit, or word of one, arrives at an actor.

use zoa_stats::ActorId;

use super::blows::Blow;
use super::doing::{Pace, Run};
use super::hearing::{Happening, hear_at_once};
use super::parcel::{Contents, Parcel, Rows};
use super::scope::{Facts, Kept, This};
use super::working::Working;
use crate::mechanics::On;
use crate::plans::{NameSet, Plans};
use crate::turn::Turn;
use crate::{Actor, ActorRng, Hit};

impl Actor {
    /// `pace` is `EachPart`, unless the game is making several calls together.
    pub(crate) fn land_parcel(
        &mut self,
        parcel: &mut Parcel,
        pace: Pace,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let Parcel { hit, contents, line } = parcel;
        let sender = hit.attacker;
        let pending = turn.pending();
        pending.causes.line = *line;
        let mut tell = |on, facts: &Facts| pending.hear(on, facts, Some(sender), self, plans);
        match contents {
            Contents::Rows(rows) => self.land_hit(hit, rows, pace, plans, turn),
            Contents::Dealt { facts, is_kill } => {
                tell(On::Dealt, facts);
                if *is_kill {
                    tell(On::Kill, facts);
                }
            }
            Contents::Landed(names) => tell(On::Landed, &Facts::new(names.clone(), 0.0)),
            Contents::Missed(names) => tell(On::Missed, &Facts::new(names.clone(), 0.0)),
            Contents::Cast(cast) => {
                let pace = if pace == Pace::Batch { pace } else { Pace::EachRow };
                self.cast(&hit.ability, sender, cast, pace, turn);
            }
        }
        if pace == Pace::EachPart {
            self.rest_and_answer(plans, turn);
        }
    }

    fn land_hit(
        &mut self,
        hit: &mut Hit,
        rows: &Rows,
        pace: Pace,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let attacker = hit.attacker;
        let is_heard = [On::Incoming, On::Landed].into_iter().any(|on| plans.hears(on));
        let names = (is_heard && attacker != self.id()).then(|| names_of(hit, rows, plans));
        if let Some(names) = &names
            && self.is_prevented(names, attacker, plans, turn)
        {
            if plans.hears(On::Missed) {
                turn.pending().send_word(self.id(), attacker, hit.ability.clone(), || {
                    Contents::Missed(names.clone())
                });
            }
            return;
        }

        let maker = &rows.maker;
        let this = This { power: maker.power, ..This::at_rank(maker.rank) };
        let mut run = Run {
            credit: attacker,
            target: Some(self.id()),
            is_triggered: maker.is_triggered,
            pace,
            rng: Some(ActorRng::of_hit(maker.seed, self.id())),
            ..Run::new(maker.owner, &maker.cause, &rows.names, this, plans)
        };
        let mut kept = rows.kept.as_slice();
        for position in &rows.rows {
            let row = rows.row(*position, &plans.rows);
            self.land_rolled(hit, row.after_rolled, rows, &run, turn);
            let values = kept.split_off(..row.keeps.len()).unwrap_or_default();
            run.kept = Some(Kept { values, team: maker.team.as_ref() });
            run.make_room_for_lets(row.lets);
            self.do_row(&row.body, &mut run, turn);
        }
        self.land_rolled(hit, 3, rows, &run, turn);

        if let Some(names) = names.filter(|_| plans.hears(On::Landed)) {
            // A hit whose every `if` failed has had no part to answer `incoming` after.
            self.after_part(pace, plans, turn);
            turn.pending()
                .send_word(self.id(), attacker, hit.ability.clone(), || Contents::Landed(names));
        }
    }

    fn is_prevented(
        &mut self,
        names: &NameSet,
        attacker: ActorId,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) -> bool {
        let (sight, chances) = self.sight_and_chances(turn.others, plans);
        if !sight.listens_for(On::Incoming) {
            return false;
        }
        let listeners = sight.listeners(On::Incoming, names, None);
        let happening = Happening::new(On::Incoming, Facts::new(names.clone(), 0.0), attacker);
        hear_at_once(happening, listeners, &sight, chances, turn).is_some()
    }

    /// Lands what is left of the first so many of its damage, its restoring and its conditions.
    #[inline(always)]
    fn land_rolled(
        &mut self,
        hit: &mut Hit,
        parts: u8,
        rows: &Rows,
        run: &Run<'_>,
        turn: &mut Turn<'_>,
    ) {
        if hit.damage.is_some() || !hit.restore.is_empty() || !hit.conditions.is_empty() {
            self.land_rolled_parts(hit, parts, rows, run, turn);
        }
    }

    fn land_rolled_parts(
        &mut self,
        hit: &mut Hit,
        parts: u8,
        rows: &Rows,
        run: &Run<'_>,
        turn: &mut Turn<'_>,
    ) {
        let plans = run.plans;
        if let Some(mut damage) = hit.damage.take() {
            let mut blow = Blow::new(&damage, run.names.clone(), plans);
            blow.facts.numbers.is_triggered = run.is_triggered;
            let mut working = Working::new(self.rules.is_explaining());
            if let Some(crit) = rows.maker.crit {
                self.judge_crit_again(&mut damage, crit, &mut blow, &mut working, turn);
            }
            self.take_planned_blow(&mut damage, &mut blow, &mut working, turn);
            self.after_part(run.pace, plans, turn);
        }
        if parts >= 2 && !hit.restore.is_empty() {
            for (resource, amount) in hit.restore.drain(..) {
                self.restore_from(Some(run.credit), run.names, &resource, amount, run.cause, turn);
            }
            self.after_part(run.pace, plans, turn);
        }
        if parts >= 3 && !hit.conditions.is_empty() {
            self.apply_each(&hit.conditions, turn);
            hit.conditions.clear();
            self.after_part(run.pace, plans, turn);
        }
    }
}

/// A hit answers to its maker's names, and to the tags and the types of all its rows.
fn names_of(hit: &Hit, rows: &Rows, plans: &Plans) -> NameSet {
    let mut names = rows.names.clone();
    let damage_type = hit.damage.as_ref().and_then(|damage| damage.damage_type.as_ref());
    if let Some(of_type) = damage_type.and_then(|id| plans.damage_types.get(id)) {
        names.add(of_type);
    }
    for position in &rows.rows {
        names.add(&rows.row(*position, &plans.rows).hit_names);
    }
    names
}
