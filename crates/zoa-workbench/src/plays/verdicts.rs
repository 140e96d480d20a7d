//! What `zoa test` would say.

use std::ops::ControlFlow;
use std::time::Duration;

use zoa_content::{Diagnostics, FightDefinition};

use super::{PlayFile, Plays};
use crate::jobs::{Job, Worker};
use crate::site::lock;

#[derive(Clone)]
pub(crate) struct Verdict {
    pub(crate) name: String,
    pub(crate) tested: Tested,
    pub(crate) result: Result<(), Diagnostics>,
}

/// By its place in its file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tested {
    File,
    Scenario(usize),
    Fight(usize),
}

impl Plays {
    /// Has every scenario and fight tested, and says whether that is over within this time.
    pub(crate) fn test(&self, time: Duration) -> bool {
        let start = || {
            let files = self.files.clone();
            Job::while_wanted((), move |worker| {
                _ = files.iter().try_for_each(|file| file.test(worker))
            })
        };
        self.files.is_empty() || self.testing.get_or("", start).wait(time)
    }

    /// Those so far, each with its file.
    pub(crate) fn verdicts(&self) -> Vec<(&PlayFile, Verdict)> {
        let mut all = Vec::new();
        for file in &self.files {
            all.extend(lock(&file.verdicts).iter().map(|verdict| (&**file, verdict.clone())));
        }
        all
    }
}

impl PlayFile {
    /// Goes on from where an earlier try was stopped.
    fn test(&self, worker: &Worker<()>) -> ControlFlow<()> {
        worker.check()?;
        let file = match self.load() {
            Ok(file) => file,
            Err(faults) => {
                return self
                    .judge(Tested::File, "The file does not load", || Some(Err(faults.clone())));
            }
        };
        for (index, scenario) in file.scenarios.iter().enumerate() {
            let tested = Tested::Scenario(index);
            match scenario {
                Ok(it) => self.judge(tested, it.name(), || it.test_watched(|| worker.check()))?,
                Err(faulty) => {
                    self.judge(tested, &faulty.name, || Some(Err(faulty.faults.clone())))?
                }
            }
        }
        for (index, fight) in file.fights.iter().enumerate() {
            let tested = Tested::Fight(index);
            match fight {
                Ok(fight) if fight.expectations().is_empty() => {}
                Ok(fight) => self.judge(tested, fight.name(), || test_fight(fight, worker))?,
                Err(faulty) => {
                    self.judge(tested, &faulty.name, || Some(Err(faulty.faults.clone())))?
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn judge(
        &self,
        tested: Tested,
        name: &str,
        test: impl FnOnce() -> Option<Result<(), Diagnostics>>,
    ) -> ControlFlow<()> {
        let is_known = |verdicts: &[Verdict]| verdicts.iter().any(|it| it.tested == tested);
        if is_known(&lock(&self.verdicts)) {
            return ControlFlow::Continue(());
        }
        let Some(result) = test() else { return ControlFlow::Break(()) };
        // A try that was stopped may have got just as far.
        let mut verdicts = lock(&self.verdicts);
        if !is_known(&verdicts) {
            verdicts.push(Verdict { name: name.into(), tested, result });
        }
        ControlFlow::Continue(())
    }
}

fn test_fight(
    definition: &FightDefinition,
    worker: &Worker<()>,
) -> Option<Result<(), Diagnostics>> {
    let fight = definition.fight();
    match fight.simulate_watched(|_| worker.check()) {
        Ok(report) => (report.runs == fight.runs()).then(|| definition.check(&report)),
        Err(error) => Some(Err(definition.locate(&error).into())),
    }
}
