//! What a rename does to one file.

use std::ops::Range;

use toml_edit::TomlError;
use zoa_world::formulas::Formula;
use zoa_world::stats::SourceId;
use zoa_world::stats::fault::PathStep;

use super::{Rename, Renamed, scenarios};
use crate::Section;
use crate::editor::definition::{File, keys_path};
use crate::editor::mentions::{self, Mention, NamesRead, Spot};
use crate::editor::references::is_own_group;
use crate::editor::splice::{Respelled, Text};
use crate::editor::{Definition, Table, Value};
use crate::keys::Description;

pub(super) struct FileRename<'a> {
    pub(super) file: &'a File,
    top: Value,
    /// Lists to write. All paths are as the file has them now.
    lists: Vec<(Vec<PathStep>, Vec<Value>)>,
    /// Attributes to declare, by id.
    declared: Vec<(String, Table)>,
    keys: Respelled,
    /// For each text, the stretches to replace.
    texts: Vec<(Vec<PathStep>, Range<usize>, String)>,
    /// The places where the old id also means something else.
    pub(super) shared: Vec<Shared>,
    /// Those where the new id will.
    widened: Vec<Shared>,
}

#[derive(Clone)]
pub(super) struct Shared {
    place: String,
    takes_tags: bool,
}

impl Shared {
    fn at(mention: &Mention) -> Self {
        let keys = mention.path.iter().filter_map(|step| match step {
            PathStep::Key(key) => Some(key.as_str()),
            PathStep::Index(_) => None,
        });
        Self { place: keys.collect::<Vec<_>>().join("."), takes_tags: mention.target.takes_tags }
    }
}

fn places(all: &[&Shared]) -> String {
    let places: Vec<_> = all.iter().take(8).map(|it| format!("`{}`", it.place)).collect();
    let more = all.len() - places.len();
    places.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// What to tell, if a name that it changes will mean more than it did.
pub(super) fn widening(rename: &Rename<'_>, plans: &[FileRename<'_>]) -> Option<String> {
    let widened: Vec<_> = plans.iter().flat_map(|plan| &plan.widened).collect();
    let new = &rename.ids[0].new;
    (!widened.is_empty()).then(|| {
        format!(
            "Something else answers to `{new}` already, and {} will mean that too.",
            places(&widened)
        )
    })
}

impl<'a> FileRename<'a> {
    pub(super) fn plan(rename: &Rename<'_>, file: &'a File) -> Self {
        let mut plan = Self {
            file,
            top: file.root.to_toml(),
            lists: Vec::new(),
            declared: Vec::new(),
            keys: Respelled::new(),
            texts: Vec::new(),
            shared: Vec::new(),
            widened: Vec::new(),
        };
        let tables = plan.top.as_table().into_iter();
        let mut mentions: Vec<_> =
            tables.flat_map(|top| mentions::find(top, Description::of_file())).collect();
        scenarios::settle_steps(&mut mentions, |it| plan.at(&it.path).is_some_and(Value::is_table));
        for renamed in &rename.ids {
            let is_it = |it: &&Definition| it.section == renamed.section && renamed.old == it.id;
            for definition in file.definitions.iter().filter(is_it) {
                plan.keys.insert(definition.path.clone(), renamed.new.clone());
                if renamed.adds_was {
                    plan.add_was(&definition.path, renamed);
                }
            }
            if let Some(definition) = rename.definitions().find(is_it) {
                plan.follow_in_allowed(definition, renamed);
            }
            for mention in mentions.iter().filter(|it| it.name == renamed.old) {
                plan.follow(rename, renamed, mention);
            }
        }
        plan
    }

    fn follow(&mut self, rename: &Rename<'_>, renamed: &Renamed, mention: &Mention) {
        if mention.role.are_own_names
            || !rename.editor.can_mean(mention, renamed.section)
            || is_own_group(mention, rename.subject)
        {
            return;
        }
        if is_shared(rename, renamed, mention) {
            return self.shared.push(Shared::at(mention));
        }
        let afterwards = Mention { name: renamed.new.as_str().into(), ..mention.clone() };
        if renamed.old != renamed.new && means_another(rename, renamed, &afterwards) {
            self.widened.push(Shared::at(mention));
        }
        let (path, new) = (mention.path.clone(), renamed.new.clone());
        match (&mention.spot, path.last()) {
            (Spot::InKey(span), Some(PathStep::Key(key))) => {
                let mut key = key.clone();
                key.replace_range(span.clone(), &new);
                self.keys.insert(path, key);
            }
            (Spot::Key | Spot::InKey(_), _) => _ = self.keys.insert(path, new),
            (Spot::InText(span), _) => self.texts.push((path, span.clone(), new)),
            (Spot::InFormula(span), _) => self.texts.push((path, span.clone(), in_formula(&new))),
        }
        if mention.role.key == "loot.entries.item" {
            self.keep_memory(&mention.path, renamed);
        }
    }

    /// A player's pity, limits and bags go by the award, so its entry needs a `was` of its own.
    fn keep_memory(&mut self, item: &[PathStep], renamed: &Renamed) {
        let (table, entry) = (&item[..2], &item[..item.len() - 1]);
        let has = |path, key| self.at(path).and_then(|it| it.get(key));
        let mode = has(table, "mode").and_then(Value::as_str).unwrap_or_default();
        let remembers = mode.trim().eq_ignore_ascii_case("bag")
            || ["pity", "limit", "pseudo_random", "was"]
                .iter()
                .any(|key| has(entry, key).is_some());
        if remembers && !self.lists.iter().any(|(path, _)| path.starts_with(table)) {
            self.add_was(entry, renamed);
        }
    }

    fn add_was(&mut self, holder: &[PathStep], Renamed { old, new, .. }: &Renamed) {
        if old == new {
            return;
        }
        let path = [holder, &keys_path(["was"])].concat();
        let mut was = self.at(&path).and_then(Value::as_array).cloned().unwrap_or_default();
        was.retain(|former| former.as_str().is_none_or(|it| SourceId::new(it) != *new));
        was.push(old.as_str().into());
        self.lists.push((path, was));
    }

    /// A warning is allowed by the dotted keys of its place.
    fn follow_in_allowed(&mut self, definition: &Definition, renamed: &Renamed) {
        let above = match definition.tree() {
            Some(tree) => format!("trees.{tree}.nodes."),
            None => format!("{}.", definition.section),
        };
        let own = above.len()..above.len() + definition.id.len();
        let place = SourceId::new(format!("{above}{}", definition.id).as_str());
        let list = keys_path(["settings", "allow"]);
        let rows = self.at(&list).and_then(Value::as_array).cloned().unwrap_or_default();
        for (index, row) in rows.iter().enumerate() {
            let at = row.get("at").and_then(Value::as_str).unwrap_or_default();
            let Some((start, rest)) = at.split_at_checked(own.end) else { continue };
            let is_whole = rest.is_empty() || rest.starts_with('.');
            if is_whole && place == start && at.is_char_boundary(own.start) {
                let path = [&list[..], &[PathStep::Index(index)], &keys_path(["at"])].concat();
                self.texts.push((path, own.clone(), renamed.new.clone()));
            }
        }
    }

    /// In the definition's own file: lets it go on answering to the names that were left, if a tag
    /// can do that. Gives what to tell of it.
    pub(super) fn keep_old_name(&mut self, rename: &Rename<'_>, shared: &[Shared]) -> Vec<String> {
        let (subject, old) = (rename.subject, &rename.ids[0].old);
        let is_heir = |it: &Definition| {
            let like = it.keys.get("like").and_then(Value::as_str);
            it.section == subject.section && like.is_some_and(|like| old == like)
        };
        // Tags are inherited whole, so a new one could hide others or reach too far.
        let can_tag = Description::of(subject.section).has_key("tags")
            && (subject.keys.contains_key("tags") || !subject.keys.contains_key("like"))
            && !rename.definitions().any(is_heir);
        let (kept, lost): (Vec<_>, Vec<_>) = shared.iter().partition(|it| can_tag && it.takes_tags);
        let mut notes = Vec::new();
        if !kept.is_empty() {
            if !subject.tags().contains(old) {
                let path = [&subject.path[..], &keys_path(["tags"])].concat();
                let mut tags =
                    self.at(&path).and_then(Value::as_array).cloned().unwrap_or_default();
                tags.push(old.as_str().into());
                self.lists.push((path, tags));
            }
            notes.push(format!(
                "`{old}` also means something else in {}, and stays there. This keeps it as a tag, so all works as before.",
                places(&kept)
            ));
        }
        if !lost.is_empty() {
            notes.push(format!(
                "`{old}` also means something else in {}, and stays there. It will no longer mean this: change it if it should.",
                places(&lost)
            ));
        }
        notes
    }

    /// A sheet is never written, so a column that sets a renamed stat is read under its former name.
    pub(super) fn declare_columns(&mut self, rename: &Rename<'_>) {
        let attributes = rename.editor.attributes();
        for Renamed { section, old, new, .. } in &rename.ids {
            let is_column = *section == Section::Attributes
                && old != new
                && rename.editor.definition(*section, old.as_str()).is_none();
            if let Some(attribute) = attributes.get(old.as_str()).filter(|_| is_column) {
                let keys = [
                    ("type", Value::from(attribute.data_type.to_string())),
                    ("about", format!("Sets the stat {new}.").into()),
                    ("was", vec![old.as_str()].into()),
                ];
                self.declared.push((
                    new.clone(),
                    keys.into_iter().map(|(key, it)| (key.into(), it)).collect(),
                ));
            }
        }
    }

    /// A file with a slip in it may name the definition where nothing could be read.
    pub(super) fn may_change(&self, rename: &Rename<'_>) -> bool {
        let text = self.file.source.text.to_lowercase();
        !self.keys.is_empty()
            || !self.texts.is_empty()
            || rename.ids.iter().any(|it| text.contains(&it.old.as_str().to_lowercase()))
    }

    pub(super) fn apply(&self, text: &mut Text) -> Result<(), TomlError> {
        let mut texts = Respelled::new();
        let mut stretches: Vec<_> = self.texts.iter().collect();
        // From the end, so that each leaves the places of the others as they were.
        stretches.sort_by_key(|(_, span, _)| std::cmp::Reverse(span.start));
        for (path, span, new) in stretches {
            let old = self.at(path).and_then(Value::as_str).unwrap_or_default();
            texts.entry(path.clone()).or_insert(old.into()).replace_range(span.clone(), new);
        }
        for (path, list) in &self.lists {
            match (self.at(path).and_then(Value::as_array), list.split_last()) {
                // One more item leaves the others, and their comments, as they are.
                (Some(old), Some((last, others))) if old == others => {
                    text.set(&[&path[..], &[PathStep::Index(old.len())]].concat(), last)?;
                }
                _ => text.set(path, &list.clone().into())?,
            }
        }
        text.respell(&self.keys, &texts)?;
        for (id, keys) in &self.declared {
            text.create(&keys_path([Section::Attributes.key(), id]), keys)?;
        }
        Ok(())
    }

    fn at(&self, path: &[PathStep]) -> Option<&Value> {
        path.iter().try_fold(&self.top, |value, step| match step {
            PathStep::Key(key) => value.get(key),
            PathStep::Index(index) => value.get(index),
        })
    }
}

/// Whether something else answers to the name there too, or the definition does by a tag.
fn is_shared(rename: &Rename<'_>, renamed: &Renamed, mention: &Mention) -> bool {
    let is_own_tag = mention.target.takes_tags && rename.subject.tags().contains(&mention.name);
    renamed.old != renamed.new && (is_own_tag || means_another(rename, renamed, mention))
}

fn means_another(rename: &Rename<'_>, renamed: &Renamed, mention: &Mention) -> bool {
    let target = &mention.target;
    if target.stops_at_first && !target.takes_tags {
        return false;
    }
    let is_in_reach = |it: &&Definition| !target.stops_at_first || it.section == renamed.section;
    let mut others =
        rename.definitions().filter(is_in_reach).filter(|it| !it.is_at(rename.subject));
    others.any(|it| it.answers_to(mention))
        || (target.picks_hits() && rename.row_tags.contains(&mention.name))
}

/// In backticks, unless it reads as one name without them.
fn in_formula(id: &str) -> String {
    let mut read = NamesRead(Vec::new());
    let is_plain = Formula::compile(id, &mut read).is_ok()
        && matches!(&read.0[..], [(name, ..)] if name == id);
    if is_plain { id.into() } else { format!("`{id}`") }
}
