//! A fight over many seeds. A piece of work is all its runs, and gives the mean damage of one.

use anyhow::{Context, Result, anyhow};
use rayon::ThreadPoolBuilder;
use zoa_content::ScenarioFile;
use zoa_sim::{Entry, Fight};
use zoa_world::abilities::AbilityId;
use zoa_world::{ActorId, EventKind, Time, World};

use crate::work::{Work, repeated};

pub fn caster() -> Result<Fight> {
    let file =
        ScenarioFile::from_strings(("caster.scenario.toml", include_str!("caster.toml")), []);
    let fight = file.map_err(|faults| anyhow!("{faults}"))?.fights.pop().context("no fight")?;
    Ok(fight.map_err(|faulty| anyhow!("{}", faulty.faults))?.fight().clone())
}

/// What `zoa sim` does between loading and printing.
pub fn simulated(threads: usize) -> Result<Work> {
    let (fight, pool) = (caster()?, ThreadPoolBuilder::new().num_threads(threads).build()?);
    repeated(move |_| {
        let report = pool.install(|| fight.simulate())?;
        Ok(report.actor("caster").context("no caster")?.dealt.mean)
    })
}

/// One run, with its decisions already made.
struct Script {
    start: World,
    uses: Vec<(Time, ActorId, AbilityId, ActorId)>,
    end: Time,
}

impl Script {
    fn of(fight: &Fight, run: u32) -> Self {
        let mut replay = fight.replay(run);
        let (start, mut uses) = (replay.world().clone(), Vec::new());
        for entry in &mut replay {
            if let Entry::Use { at, actor, ability, target, .. } = entry {
                uses.push((at, actor, ability, target));
            }
        }
        Self { start, uses, end: replay.world().now() }
    }

    /// Gives the damage.
    fn play(&self) -> Result<f64> {
        let (mut world, mut events, mut dealt) = (self.start.clone(), Vec::new(), 0.0);
        let mut advance = |world: &mut World, events: &mut Vec<_>, to: Time| {
            world.advance(to - world.now(), events);
            for event in events.iter() {
                if let EventKind::Damaged(blow) = &event.kind {
                    dealt += blow.dealt;
                }
            }
            events.clear();
        };
        for (at, actor, ability, target) in &self.uses {
            advance(&mut world, &mut events, *at);
            world.act(*actor, &mut events).activate_on(ability, *target)?;
        }
        advance(&mut world, &mut events, self.end);
        Ok(dealt)
    }
}

/// The same events in a `World`, with no plan and no report.
pub fn bare() -> Result<Work> {
    let fight = caster()?;
    let scripts: Vec<_> = (1..=fight.runs()).map(|run| Script::of(&fight, run)).collect();
    repeated(move |_| {
        Ok(scripts.iter().map(Script::play).sum::<Result<f64>>()? / scripts.len() as f64)
    })
}
