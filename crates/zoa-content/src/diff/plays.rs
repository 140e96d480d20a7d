//! The new pack's scenarios and fights, played under both packs.

use std::ops::ControlFlow;
use std::path::Path;

use serde::Serialize;
use zoa_sim::Shift;

use super::Diff;
use super::version::{Loaded, Version};
use crate::{Diagnostic, Diagnostics, FightDefinition};

/// One of the two packs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Before the patch.
    Old,
    /// After it.
    New,
}

/// A fight that the patch has changed.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FightChange {
    /// The file that it stands in.
    pub file: String,
    /// Its name.
    pub name: String,
    /// Its figures that moved by more than chance, on the same seeds.
    pub shifts: Vec<Shift>,
    /// If it plays under only one pack: under which it does not, and its first fault there.
    pub fails: Option<(Side, Diagnostic)>,
}

/// A scenario that passes under only one pack.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScenarioChange {
    /// The file that it stands in.
    pub file: String,
    /// Its name.
    pub name: String,
    /// The pack under which it fails.
    pub fails: Side,
    /// Its first failure there.
    pub why: Diagnostic,
}

/// How far a fight has got.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Playing<'a> {
    /// Its name.
    pub fight: &'a str,
    /// The runs that have been played under both packs.
    pub done: u32,
    /// How many there are in all.
    pub runs: u32,
}

impl Diff {
    pub(super) fn add_plays(
        &mut self,
        path: &Path,
        old: &Version,
        new: &Version,
        watch: &mut dyn FnMut(Playing<'_>),
    ) {
        let Some(both) = new.load_under_both(path, old) else { return };
        let Some(loaded) = both.iter().flatten().next() else {
            return self.left_out.extend(both[1].as_ref().err().and_then(first_error));
        };
        let file = path.display().to_string();

        for (position, scenario) in loaded.scenarios.iter().enumerate() {
            let name = scenario.as_ref().map_or_else(|it| it.name.clone(), |it| it.name().into());
            match both.each_ref().map(|under| test(under, position).err()) {
                [Some(_), Some(under_new)] => self.left_out.extend(first_error(&under_new)),
                faults => {
                    let change =
                        |(fails, why)| ScenarioChange { file: file.clone(), name, fails, why };
                    self.scenarios.extend(only_failure(faults).map(change));
                }
            }
        }
        for (position, fight) in loaded.fights.iter().enumerate() {
            let name = fight.as_ref().map_or_else(|it| it.name.clone(), |it| it.name().into());
            let mut change =
                FightChange { file: file.clone(), name, shifts: Vec::new(), fails: None };
            match compare(both.each_ref().map(|under| fight_at(under, position)), watch) {
                Ok(shifts) => change.shifts = shifts,
                Err([Some(_), Some(under_new)]) => self.left_out.extend(first_error(&under_new)),
                Err(faults) => change.fails = only_failure(faults),
            }
            if !change.shifts.is_empty() || change.fails.is_some() {
                self.fights.push(change);
            }
        }
    }
}

fn test(under: &Loaded, position: usize) -> Result<(), Diagnostics> {
    let scenario = &under.as_ref().map_err(Clone::clone)?.scenarios[position];
    scenario.as_ref().map_err(|faulty| faulty.faults.clone())?.test()
}

fn fight_at(under: &Loaded, position: usize) -> Result<&FightDefinition, Diagnostics> {
    let fight = &under.as_ref().map_err(Clone::clone)?.fights[position];
    fight.as_ref().map_err(|faulty| faulty.faults.clone())
}

/// The figures that moved, or else what keeps it from playing under each pack.
fn compare(
    both: [Result<&FightDefinition, Diagnostics>; 2],
    watch: &mut dyn FnMut(Playing<'_>),
) -> Result<Vec<Shift>, [Option<Diagnostics>; 2]> {
    let [Ok(old), Ok(new)] = both else { return Err(both.map(Result::err)) };
    let compared = old.fight().compare(new.fight(), |done| {
        watch(Playing { fight: new.name(), done, runs: new.fight().runs() });
        ControlFlow::Continue(())
    });
    match compared {
        Ok(comparison) => {
            Ok(comparison.shifts.into_iter().filter(Shift::is_beyond_chance).collect())
        }
        Err(error) => Err([old, new].map(|under| {
            let own_error = under.fight().replay(error.run).finish().err()?;
            Some(under.locate(&own_error).into())
        })),
    }
}

fn only_failure(faults: [Option<Diagnostics>; 2]) -> Option<(Side, Diagnostic)> {
    match faults {
        [Some(old), None] => Some((Side::Old, first_error(&old)?)),
        [None, Some(new)] => Some((Side::New, first_error(&new)?)),
        _ => None,
    }
}

fn first_error(faults: &Diagnostics) -> Option<Diagnostic> {
    faults.iter().find(|fault| fault.is_error()).cloned()
}
