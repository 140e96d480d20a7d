//! The names that can be typed for each kind of id.

use std::collections::BTreeSet;

use zoa_world::stats::{Resource, SourceId};
use zoa_world::{CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN};

use super::PackEditor;
use super::target::Target;
use crate::Section;

impl PackEditor {
    /// Every id of a section, in order. That includes those that no table defines: the stats of
    /// resources and of the rules themselves, and the rows and columns of sheets.
    pub fn ids(&self, section: Section) -> BTreeSet<SourceId> {
        let written = self.definitions().filter(|it| it.section == section);
        let mut ids: BTreeSet<_> = written.map(|it| SourceId::new(&it.id)).collect();
        let units = self.pack().map(|pack| pack.rules().units());
        match (section, units) {
            (Section::Stats, _) => {
                ids.extend([CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN].map(|id| id.cast()));
                for resource in self.ids(Section::Resources) {
                    ids.insert(Resource::max_stat(&resource.cast()).cast());
                    ids.insert(Resource::regen_stat(&resource.cast()).cast());
                }
            }
            (Section::Units, Some(units)) => ids.extend(units.iter().map(|it| it.id().cast())),
            (Section::Attributes, Some(units)) => {
                ids.extend(units.attributes().keys().map(|id| id.cast()));
            }
            _ => {}
        }
        ids
    }

    /// What to suggest for a field's [kind of id](super::Field::kind_of_id), in order. For a kind that
    /// exists by being used, such as a team, those are the names in use.
    pub fn names(&self, kind: &str) -> BTreeSet<SourceId> {
        let target = Target::of_kind(kind);
        let mut names: BTreeSet<_> = target.sections.iter().flat_map(|it| self.ids(*it)).collect();
        if target.takes_tags {
            let tagged = self.definitions().filter(|it| target.sections.contains(&it.section));
            names.extend(tagged.flat_map(|it| it.tags()));
        }
        if Section::defining(kind).is_none() && target.sections.len() <= 1 && !target.takes_tags {
            let used = self.mentions().filter(|(_, mention)| mention.kind == kind);
            names.extend(used.map(|(_, mention)| mention.name.clone()));
        }
        names
    }

    pub(super) fn has_id(&self, section: Section, id: &str) -> bool {
        self.ids(section).contains(&SourceId::new(id))
    }
}
