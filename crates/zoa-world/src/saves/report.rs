use std::fmt;

use zoa_stats::{ActorId, Repair};

/// All that a load changed or dropped, actor by actor. Under the same rules, it is empty.
///
/// It displays as one line for each repair.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LoadReport(Vec<(ActorId, Repair)>);

impl LoadReport {
    pub(crate) fn add(&mut self, actor: ActorId, repairs: Vec<Repair>) {
        self.0.extend(repairs.into_iter().map(|repair| (actor, repair)));
    }
}

impl std::ops::Deref for LoadReport {
    type Target = [(ActorId, Repair)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl fmt::Display for LoadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> =
            self.iter().map(|(actor, repair)| format!("{actor}: {repair}")).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl IntoIterator for LoadReport {
    type Item = (ActorId, Repair);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a LoadReport {
    type Item = &'a (ActorId, Repair);
    type IntoIter = std::slice::Iter<'a, (ActorId, Repair)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
