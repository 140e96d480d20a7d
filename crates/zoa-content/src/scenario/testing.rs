//! Plays a scenario in several ways, which must all agree.

use std::ops::ControlFlow;

use super::{Entry, Pace, Scenario};
use crate::{Diagnostic, Diagnostics};

impl Scenario {
    /// Plays it at each of [`Pace::TESTED`].
    ///
    /// # Errors
    /// Its first failures, or the first way in which two plays differ.
    pub fn test(&self) -> Result<(), Diagnostics> {
        self.test_watched(|| ControlFlow::Continue(())).unwrap_or(Ok(()))
    }

    /// The same, with a way to stop. `watch` is asked at each entry, and if it breaks there is no verdict.
    pub fn test_watched(
        &self,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Option<Result<(), Diagnostics>> {
        let mut is_stopped = false;
        let verdict = self.test_while(|| {
            is_stopped = is_stopped || watch().is_break();
            !is_stopped
        });
        (!is_stopped).then_some(verdict)
    }

    fn test_while(&self, mut goes_on: impl FnMut() -> bool) -> Result<(), Diagnostics> {
        let entries = self.play(Pace::Jump).take_while(|_| goes_on());
        let entries = entries.skip_while(|entry| !matches!(entry, Entry::Failure(_)));
        let failures =
            entries.map_while(|entry| if let Entry::Failure(it) = entry { Some(it) } else { None });
        Diagnostics::verdict(failures.take(100).collect())?;

        // Side by side, so that millions of events need not be kept.
        let mut others: Vec<_> = Pace::TESTED.iter().map(|pace| self.play(*pace)).collect();
        let mut first = others.remove(0);
        while goes_on() {
            let expected = first.next();
            for other in &mut others {
                let found = other.next();
                if found != expected {
                    let say = |entry: &Option<Entry<'_>>| {
                        entry.as_ref().map_or("nothing more".into(), Entry::summary)
                    };
                    return Err(self.difference(
                        other.pace(),
                        &format!("{}, not {}", say(&found), say(&expected)),
                    ));
                }
            }
            if expected.is_none() {
                let differing = others.iter().find(|other| other.world() != first.world());
                return differing.map_or(Ok(()), |other| {
                    Err(self.difference(other.pace(), "another final state"))
                });
            }
        }
        Ok(())
    }

    fn difference(&self, pace: Pace, what: &str) -> Diagnostics {
        let diagnostic =
            Diagnostic::at(self.place.clone(), format!("playing it {pace} gives {what}"));
        diagnostic.with_help("a damage rule must keep no state, and draw only from the generator that it is given").into()
    }
}
