//! What a rename has to know of scenarios.

use std::path::Path;

use zoa_world::stats::IdKind;
use zoa_world::stats::fault::PathStep;

use crate::Section;
use crate::editor::PackEditor;
use crate::editor::definition::File;
use crate::editor::mentions::{Mention, Spot};
use crate::editor::target::Target;
use crate::files::SourceFile;
use crate::node::Value;

impl PackEditor {
    /// The files of scenarios whose `content` takes this file in. One that is broken before its
    /// `content` may well do so.
    pub(super) fn scenarios_playing(&self, file: &File) -> Vec<File> {
        let Ok(played) = file.path.canonicalize() else { return Vec::new() };
        let plays_it = |scenarios: &File| {
            let folder = scenarios.path.parent().unwrap_or(Path::new(""));
            let entries = match scenarios.root.get("content").map(|it| &it.value) {
                Some(Value::List(entries)) => entries,
                _ => return scenarios.source.text.parse::<toml::Table>().is_err(),
            };
            entries.iter().any(|entry| match &entry.value {
                Value::Text(path) => {
                    folder.join(path).canonicalize().is_ok_and(|it| played.starts_with(it))
                }
                _ => false,
            })
        };
        let paths = self.scenario_files().into_iter().filter(|path| path != self.root());
        let files =
            paths.filter_map(|path| Some(File::new(path.clone(), SourceFile::read(&path).ok()?)));
        files.filter(plays_it).collect()
    }
}

/// Settles the two keys of a step whose meaning no description can give.
pub(super) fn settle_steps(mentions: &mut [Mention], holds_table: impl Fn(&Mention) -> bool) {
    let is_source = |it: &&Mention| it.kind == zoa_world::stats::kind::Source::NAME;
    let is_removal = |it: &Mention| it.role.key.ends_with("steps.remove_source");
    let given = mentions.iter().filter(is_source).filter(|it| !is_removal(it));
    let given: Vec<_> = given.map(|it| it.name.clone()).collect();
    for mention in mentions {
        if is_removal(mention) && !given.contains(&mention.name) {
            let sections = vec![Section::Abilities, Section::Resources];
            mention.target = Target { sections, takes_tags: false, stops_at_first: true };
        }
        // In `"keen.bonus" = 5`, with its quotes or without, the key starts with an affix.
        if mention.role.key.ends_with("steps.rolls") {
            if let Some(PathStep::Key(key)) = mention.path.last()
                && let Some((affix, _)) = key.rsplit_once('.')
            {
                mention.name = affix.into();
                mention.spot = Spot::InKey(0..affix.len());
            }
            if mention.spot != Spot::Key || holds_table(mention) {
                mention.target = Target::of_kind(zoa_world::items::kind::Affix::NAME);
            }
        }
    }
}
