//! Giving a definition another id, in the pack and in the scenarios that play it.

mod file;
mod scenarios;

use std::collections::HashSet;
use std::sync::Arc;

use file::FileRename;
use zoa_world::stats::tags::with_parents;
use zoa_world::stats::{Resource, SourceId};
use zoa_world::{CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN, HEALTH};

use super::definition::File;
use super::draft::edited;
use super::{Definition, Draft, EditError, PackEditor};
use crate::Section;

/// One id that changes.
struct Renamed {
    section: Section,
    old: SourceId,
    new: String,
    /// Whether its definition is to list the old id. A resource's stats follow it without that.
    adds_was: bool,
}

/// All that one rename has to know.
struct Rename<'a> {
    editor: &'a PackEditor,
    subject: &'a Definition,
    /// The subject's own id first, and then those that are made from it.
    ids: Vec<Renamed>,
    scenarios: &'a [File],
    /// The names that rows of effects give to their hits.
    row_tags: HashSet<SourceId>,
}

impl PackEditor {
    /// Gives a definition another id, changes each reference to it, in formulas and scenarios too, and
    /// lists the old id under `was`.
    ///
    /// A resource takes its two stats along, and a stat the attribute that sets it. A name that also
    /// means something else, as a tag may, stays, and the definition gets it as a tag. The draft's
    /// [notes](Draft::notes) tell of that.
    ///
    /// # Errors
    /// If the id is empty or taken, the rules know the old one by name, or a file that may name it is not
    /// valid TOML.
    pub fn rename(&self, definition: &Definition, id: &str) -> Result<Draft, EditError> {
        let own_file = self.file_of(definition)?;
        let id = id.trim();
        let scenarios = self.scenarios_playing(own_file);
        let ids = self.ids_renamed(definition, id, &scenarios);
        self.check_rename(definition, &ids, &scenarios)?;
        let row_tags = self.row_tags(&scenarios);
        let rename =
            Rename { editor: self, subject: definition, ids, scenarios: &scenarios, row_tags };

        let others = self.files.iter().map(Arc::as_ref).filter(|it| it.path != own_file.path);
        let files = [own_file].into_iter().chain(others).chain(&scenarios);
        let mut plans: Vec<_> = files.map(|file| FileRename::plan(&rename, file)).collect();
        let mut notes = rename.notes();
        let shared: Vec<_> = plans.iter().flat_map(|plan| plan.shared.clone()).collect();
        notes.extend(plans[0].keep_old_name(&rename, &shared));
        notes.extend(file::widening(&rename, &plans));
        plans[0].declare_columns(&rename);

        let mut edits = Vec::new();
        for plan in plans.iter().filter(|plan| plan.may_change(&rename)) {
            let edit = edited(&plan.file.path, Some(plan.file), |text| plan.apply(text))?;
            if edits.is_empty() || edit.before() != Some(edit.after()) {
                edits.push(edit);
            }
        }
        // A fault that it had before now has the new id in its message.
        let mut draft = self.draft_of(edits, |message| {
            let (longer, shorter) = match id.len() > definition.id.len() {
                true => (id, definition.id.as_str()),
                false => (definition.id.as_str(), id),
            };
            message.replace(longer, "").replace(shorter, "")
        });
        draft.notes = notes;
        Ok(draft)
    }

    fn row_tags(&self, scenarios: &[File]) -> HashSet<SourceId> {
        let mentions = self.mentions().chain(scenarios.iter().flat_map(File::mentions));
        let tags =
            mentions.filter(|(_, it)| it.role.are_own_names && it.role.key.ends_with(".tags"));
        tags.flat_map(|(_, it)| with_parents(it.name.as_str()).map(SourceId::new)).collect()
    }

    fn ids_renamed(&self, definition: &Definition, id: &str, scenarios: &[File]) -> Vec<Renamed> {
        let (section, old) = (definition.section, SourceId::new(&definition.id));
        let mut ids = vec![Renamed { section, old: old.clone(), new: id.into(), adds_was: true }];
        if section == Section::Resources {
            for stat in [Resource::max_stat, Resource::regen_stat] {
                let (old, new) = (stat(&old.cast()).cast(), stat(&id.into()).to_string());
                ids.push(Renamed { section: Section::Stats, old, new, adds_was: false });
            }
        }
        let stats = ids.iter().filter(|it| it.section == Section::Stats);
        let setters = stats.filter(|it| {
            self.has_id(Section::Attributes, it.old.as_str())
                || defined_in(scenarios, Section::Attributes, it.old.as_str()).is_some()
        });
        let setters: Vec<_> = setters.map(|it| (it.old.clone(), it.new.clone())).collect();
        for (old, new) in setters {
            ids.push(Renamed { section: Section::Attributes, old, new, adds_was: true });
        }
        ids
    }

    fn check_rename(
        &self,
        definition: &Definition,
        ids: &[Renamed],
        scenarios: &[File],
    ) -> Result<(), EditError> {
        let refused = |why: String| Err(EditError::Faulty(vec![why]));
        let Renamed { section, old, new, .. } = &ids[0];
        if *new == definition.id {
            return refused("that is its id already".into());
        }
        if definition.stray.is_some() {
            return refused(format!("`{old}` is not written as a table: mend that first"));
        }
        if self.definitions().filter(|it| it.section == *section && *old == it.id).count() > 1 {
            return refused(format!("`{old}` is defined twice: delete one of them first"));
        }
        if old == new {
            return Ok(());
        }
        if let Some(why) =
            self.why_fixed(*section, old).or_else(|| self.why_fixed(*section, &new.as_str().into()))
        {
            return refused(why);
        }
        // It may go back to an id that it had itself.
        if !self.once_called(*section, new).is_some_and(|it| it.is_at(definition)) {
            self.new_id(*section, new)?;
        }
        for Renamed { section, new, .. } in ids {
            if let Some(taken) = defined_in(scenarios, *section, new) {
                return refused(format!(
                    "`{new}` is already in {}: choose another id",
                    taken.file()
                ));
            }
            let is_read_alike = [Section::Stats, Section::Resources, Section::Attributes];
            let rivals =
                if is_read_alike.contains(section) { &is_read_alike[..] } else { &[*section] };
            // An attribute may take a stat's id, and then sets that.
            let is_rival =
                |it: &&Section| (*section, **it) != (Section::Attributes, Section::Stats);
            if let Some(taken) = rivals.iter().filter(is_rival).find(|it| self.has_id(**it, new)) {
                return refused(format!("`{new}` is already among the {taken}: choose another id"));
            }
        }
        Ok(())
    }

    /// Why an id means something by its very spelling, if it does.
    fn why_fixed(&self, section: Section, id: &SourceId) -> Option<String> {
        let is_built_in = match section {
            Section::Resources => HEALTH == id.as_str(),
            Section::Stats => [CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN].contains(&id.cast()),
            _ => false,
        };
        if is_built_in {
            return Some(format!("the rules themselves know `{id}` by that id"));
        }
        let resources = self.ids(Section::Resources).into_iter().map(|it| it.cast());
        let mut owners = resources.filter(|_| section == Section::Stats);
        let owner = owners
            .find(|it| [Resource::max_stat(it), Resource::regen_stat(it)].contains(&id.cast()))?;
        Some(format!("`{id}` is named after the resource `{owner}`: rename that"))
    }
}

fn defined_in<'a>(files: &'a [File], section: Section, id: &str) -> Option<&'a Definition> {
    let id = SourceId::new(id);
    files.iter().flat_map(|file| &file.definitions).find(|it| it.section == section && id == it.id)
}

impl Rename<'_> {
    /// In the pack, and in its files of scenarios.
    fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.editor.definitions().chain(self.scenarios.iter().flat_map(|file| &file.definitions))
    }

    /// What will work otherwise, with no fault to say so.
    fn notes(&self) -> Vec<String> {
        let Renamed { section, old, new, .. } = &self.ids[0];
        let mut notes = Vec::new();
        if old == new {
            return notes;
        }
        if *section == Section::Attributes {
            if self.editor.has_id(Section::Stats, old.as_str()) {
                notes.push(format!("It will no longer set the stat `{old}`."));
            }
            if self.editor.has_id(Section::Stats, new) {
                notes.push(format!("It will set the stat `{new}`."));
            }
        }
        let captured = self.editor.mentions().find(|(_, it)| {
            it.name == *new && !it.role.are_own_names && it.target.sections.contains(section)
        });
        if let Some((from, mention)) = captured {
            let (id, key) = (&from.id, mention.role.key);
            notes.push(format!("`{id}` has `{new}` under `{key}`, and that will mean this too."));
        }
        notes
    }
}
