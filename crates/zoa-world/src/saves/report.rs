use std::fmt;

use zoa_items::Item;
use zoa_stats::{ActorId, Repair};

/// All that a load changed or dropped, actor by actor. Under the same rules, it is empty.
///
/// It displays as one line for each repair.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LoadReport {
    repairs: Vec<(ActorId, Repair)>,
    returned: Vec<(ActorId, Item)>,
}

impl LoadReport {
    /// The items that no longer fit where they were worn, each with who wore it. They are the game's
    /// now: put them in a bag.
    pub fn returned_items(&self) -> &[(ActorId, Item)] {
        &self.returned
    }

    /// The same, taken out of it.
    #[doc(hidden)]
    pub fn take_returned_items(&mut self) -> Vec<(ActorId, Item)> {
        std::mem::take(&mut self.returned)
    }

    pub(crate) fn add(
        &mut self,
        actor: ActorId,
        repairs: Vec<Repair>,
        returned: impl Iterator<Item = Item>,
    ) {
        self.returned.extend(returned.map(|item| (actor, item)));
        self.repairs.extend(repairs.into_iter().map(|repair| (actor, repair)));
    }
}

impl std::ops::Deref for LoadReport {
    type Target = [(ActorId, Repair)];

    fn deref(&self) -> &Self::Target {
        &self.repairs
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
        self.repairs.into_iter()
    }
}

impl<'a> IntoIterator for &'a LoadReport {
    type Item = &'a (ActorId, Repair);
    type IntoIter = std::slice::Iter<'a, (ActorId, Repair)>;

    fn into_iter(self) -> Self::IntoIter {
        self.repairs.iter()
    }
}
