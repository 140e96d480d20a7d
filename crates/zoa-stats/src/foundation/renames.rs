//! Ids that a patch has changed, so that an old save still finds what it names.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::{AsId, Id, IdKind, IdMap, Source, SourceId, kind};

/// What each old id is now called. Pass it to a save's `renamed` before loading that.
///
/// ```
/// use zoa_stats::{Renames, StatId, StatSheet};
///
/// let mut sheet = StatSheet::new();
/// sheet.set_base("str", 14.0)?;
/// let save = sheet.save();
///
/// let mut renames = Renames::new();
/// renames.insert("str", StatId::new("strength"));
/// let mut patched = StatSheet::new();
/// patched.load(&save.renamed(&renames));
/// assert_eq!(patched.value("strength"), Some(14.0));
/// # Ok::<(), zoa_stats::StatError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Renames {
    /// By the name of the kind, since this crate does not know most kinds.
    by_kind: BTreeMap<&'static str, IdMap<kind::Source, SourceId>>,
}

impl Renames {
    /// No id has changed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether no id has changed.
    pub fn is_empty(&self) -> bool {
        self.by_kind.is_empty()
    }

    /// Notes that what was called `old` is now `new`. The type of `new` says what kind of thing it is.
    pub fn insert<K: IdKind>(&mut self, old: impl AsId<K>, new: Id<K>) {
        self.by_kind.entry(K::NAME).or_default().insert(old.as_id().as_str(), new.cast());
    }

    /// What an id is now called, if it has changed.
    pub fn get<K: IdKind>(&self, old: &Id<K>) -> Option<Id<K>> {
        self.find(K::NAME, old.as_str()).map(Id::cast)
    }

    /// Each old id of a kind, with what it is now called.
    #[doc(hidden)]
    pub fn of_kind<K: IdKind>(&self) -> impl Iterator<Item = (Id<K>, Id<K>)> {
        self.by_kind.get(K::NAME).into_iter().flatten().map(|(old, new)| (old.cast(), new.cast()))
    }

    /// Gives an id its new text, if it has one.
    #[doc(hidden)]
    pub fn rename<K: IdKind>(&self, id: &mut Id<K>) {
        if let Some(new) = self.get(id) {
            *id = new;
        }
    }

    /// Renames a table's keys. Where two would become one, the one that has the id already, or else
    /// the first, gets it. The other keeps its old id, and so loading reports it.
    #[doc(hidden)]
    pub fn rename_keys<K: IdKind, V>(&self, table: &mut IdMap<K, V>) {
        let changes: Vec<_> =
            table.keys().filter_map(|old| Some((old.clone(), self.get(old)?))).collect();
        for (old, new) in changes {
            if !table.contains(&new)
                && let Some(value) = table.remove(old)
            {
                table.insert(new, value);
            }
        }
    }

    /// The same renames, without those that would make two of `ids` one. They are chosen as
    /// [`rename_keys`](Self::rename_keys) does.
    #[doc(hidden)]
    #[must_use]
    pub fn keeping_apart<'a, K: IdKind>(
        &self,
        ids: impl Iterator<Item = &'a Id<K>> + Clone,
    ) -> Cow<'_, Self> {
        let mut taken: HashSet<Id<K>> = ids.clone().cloned().collect();
        let mut kept = Cow::Borrowed(self);
        for old in ids {
            if self.get(old).is_some_and(|new| !taken.insert(new))
                && let Some(of_kind) = kept.to_mut().by_kind.get_mut(K::NAME)
            {
                of_kind.remove(old.as_str());
            }
        }
        kept
    }

    /// Renames the definition that a source stands for. The game's own names stay.
    #[doc(hidden)]
    pub fn rename_source(&self, source: &mut Source) {
        // The crates above define these kinds, so this one has only their names.
        let (kind, id) = match source {
            Source::Ability(id) => ("ability", id),
            Source::Condition(id) => ("condition", id),
            Source::Resource(id) => ("resource", id),
            Source::Track(id) | Source::Level(id, _) => ("track", id),
            Source::Node(id) => ("node", id),
            Source::Always(id) => ("always rule", id),
            Source::Item(id) => ("item", id),
            Source::Set(id, _) => ("set", id),
            Source::Affix(both) => {
                let both = Arc::make_mut(both);
                self.rename_as("item", &mut both.item);
                ("affix", &mut both.affix)
            }
            Source::Game(_) | Source::Actor(_) => return,
        };
        self.rename_as(kind, id);
    }

    fn rename_as(&self, kind: &str, id: &mut SourceId) {
        if let Some(new) = self.find(kind, id.as_str()) {
            *id = new.clone();
        }
    }

    fn find(&self, kind: &str, old: &str) -> Option<&SourceId> {
        self.by_kind.get(kind)?.get(old)
    }
}
