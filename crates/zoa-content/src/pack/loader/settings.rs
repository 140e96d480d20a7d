//! Gathers the `[settings]` of many files.

use std::collections::btree_map::Entry;
use std::sync::Arc;

use zoa_world::stats::SourceId;
use zoa_world::stats::fault::PathStep;

use super::{Loader, Written};
use crate::files::is_scenario_file;
use crate::node::{Field, Node};
use crate::pack::Section;
use crate::pack::settings::Settings;
use crate::reader::Reader;

impl Loader {
    pub(super) fn add_settings(&mut self, mut field: Field, reader: &mut Reader<'_>) {
        let Some(settings) = reader.read::<Settings>("settings", &mut field.node) else { return };
        for allowance in settings.allow {
            self.allowed.add(allowance);
        }
        let is_deep = self.below_top_folder(reader.file).is_some_and(|it| it.iter().count() > 1);
        if !settings.ignore.is_empty() && (is_deep || is_scenario_file(&reader.file.path)) {
            let what = "does nothing here: move it to a file of the pack's top folder";
            reader.warn(&field.key_span, "unused-key", "settings.ignore", what);
        }
        if self.note_former_lists(&field.node, reader) {
            settings.was.add_to(&mut self.rules.former_ids);
        }
        if let Some(depth) = settings.loot_max_depth
            && self.is_first_to_set("loot_max_depth", &field, reader)
        {
            self.rules.loot.max_depth = depth;
        }
        if let Some(patched_rolls) = settings.item_rolls
            && self.is_first_to_set("item_rolls", &field, reader)
        {
            self.rules.items.patched_rolls = patched_rolls;
        }
        self.settings.push(Written { file: Arc::clone(reader.file), field });
    }

    /// Reports it if an earlier file has this setting.
    fn is_first_to_set(&self, key: &str, settings: &Field, reader: &mut Reader<'_>) -> bool {
        let first = self.settings.iter().find(|it| it.field.node.get(key).is_some());
        if let Some(first) = first {
            first.report_again(&format!("settings.{key}"), settings, reader);
        }
        first.is_none()
    }

    /// Notes where each list of former ids stands. `false` if an earlier file has one of them.
    fn note_former_lists(&mut self, settings: &Node, reader: &mut Reader<'_>) -> bool {
        let mut are_new = true;
        for kind in settings.get("was").map(Node::fields).unwrap_or_default() {
            for list in kind.node.fields() {
                match self.former_lists.entry((kind.key.clone(), SourceId::new(&list.key))) {
                    Entry::Occupied(first) => {
                        let name = format!("settings.was.{}.{}", kind.key, list.key);
                        first.get().report_again(&name, list, reader);
                        are_new = false;
                    }
                    Entry::Vacant(vacant) => {
                        vacant
                            .insert(Written { file: Arc::clone(reader.file), field: list.clone() });
                    }
                }
            }
        }
        are_new
    }

    /// Only a row of a sheet has nowhere else to list its former ids.
    pub(super) fn report_misplaced_former_lists(&mut self) {
        for ((kind, id), Written { file, field }) in &self.former_lists {
            let is_unit = kind == Section::Units.key();
            if is_unit && self.definitions.contains_key(&(Section::Units, id.clone())) {
                let name = format!("settings.was.units.{}", field.key);
                let what = format!("is no row of a sheet: write `was` under `[units.{id}]`");
                Reader { file, found: &mut self.found }.error(&field.key_span, &name, what);
            }
        }
    }

    /// The list under `settings.was` that a fault lies in, with its dotted keys and the rest of the path.
    pub(super) fn former_list<'a>(
        &self,
        path: &'a [PathStep],
    ) -> Option<(&Written, String, &'a [PathStep])> {
        use PathStep::Key;

        let (kind, id, rest) = match path {
            [Key(first), Key(was), Key(kind), Key(id), rest @ ..]
                if first == "settings" && was == "was" =>
            {
                (kind, id, rest)
            }
            // The rules do not know that a unit came from a sheet.
            [Key(kind), Key(id), Key(was), rest @ ..] if was == "was" => (kind, id, rest),
            _ => return None,
        };
        let written = self.former_lists.get(&(kind.clone(), SourceId::new(id)))?;
        Some((written, format!("settings.was.{kind}.{id}"), rest))
    }
}
