//! Formulas by themselves, and behind stats.

use std::hint::black_box;

use anyhow::{Context, Result};
use zoa_formulas::Formula;
use zoa_world::stats::StatId;
use zoa_world::{Actor, ActorId, Rules, Spawn};

use crate::work::{DERIVED, FORMULA, NAMES, Work, inputs, repeated};

pub fn evaluate() -> Result<Work> {
    let formula = Formula::compile(FORMULA, &mut &NAMES)?;
    repeated(move |turn| Ok(black_box(&formula).evaluate(&mut inputs(turn))))
}

pub fn change_and_read() -> Result<Work> {
    let mut rules = Rules::builder().stat("strength", 10.0).stat("agility", 7.0);
    for (stat, formula) in DERIVED {
        rules = rules.stat(stat, 0.0).stat_formula(stat, formula);
    }
    let mut events = Vec::new();
    let mut actor = Actor::spawn(&rules.build()?, ActorId(0), &Spawn::new(), &mut events)?;
    let (strength, derived) = (StatId::new("strength"), DERIVED.map(|(stat, _)| StatId::new(stat)));
    repeated(move |turn| {
        actor.act(&mut events).set_base(&strength, inputs(turn)[0])?;
        derived.iter().map(|stat| actor.stat(stat).context("no stat")).sum()
    })
}
