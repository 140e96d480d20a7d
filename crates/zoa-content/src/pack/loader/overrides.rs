//! Puts overrides into the definitions as they are read.

use zoa_world::stats::kind::Stat;
use zoa_world::stats::{IdKind, SourceId};
use zoa_world::units::kind::Unit;
use zoa_world::units::{UnitDefinition, UnitId};

use super::Loader;
use crate::files::SourceFile;
use crate::node::{Field, Node};
use crate::overrides::Holder;
use crate::pack::loaded::Key;
use crate::pack::{Names, Section};
use crate::reader::Reader;
use crate::suggest::did_you_mean;
use crate::{Diagnostic, Override};

impl Loader {
    pub(crate) fn with_overrides(overrides: &[Override]) -> Self {
        let own = overrides.iter().filter_map(|it| match &it.holder {
            Holder::Definition(section, id) => Some(((*section, SourceId::new(id)), it.clone())),
            Holder::Actor(_) | Holder::Fight => None,
        });
        Self { overrides: own.collect(), ..Self::default() }
    }

    /// Applies those of a definition's overrides that are `due`, and forgets them.
    pub(super) fn apply_overrides(
        &mut self,
        key: &Key,
        field: &mut Field,
        reader: &mut Reader<'_>,
        is_due: impl Fn(&Override) -> bool,
    ) {
        for (_, due) in self.overrides.extract_if(.., |(other, it)| other == key && is_due(it)) {
            if let Err(why) = due.apply(&mut field.node) {
                reader.error(&field.key_span, due.key(), why);
            }
        }
    }

    /// Applies the overrides of what has no table: a stat that needs no declaring, or a row of a sheet.
    pub(super) fn apply_other_overrides(&mut self) {
        let mut found = Vec::new();
        while let Some((key, first)) = self.overrides.first().cloned() {
            let (section, id) = &key;
            let file = &SourceFile::empty(first.to_string());
            let reader = &mut Reader { file, found: &mut found };
            let table = match section {
                Section::Stats if self.rules.stat_ids().contains(&id.cast()) => {
                    Some(Node::empty_table())
                }
                Section::Units => self.take_row(id.as_str().into()),
                _ => None,
            };
            match table {
                Some(table) => {
                    self.read_definition(key.clone(), Field::unplaced(id.as_str(), table), reader);
                }
                None => {
                    found.push(self.unknown_holder(&key, &first));
                    self.overrides.remove(0);
                }
            }
        }
        self.found.extend(found);
    }

    /// Takes a unit of a sheet out of the rules, as the table that would define it.
    fn take_row(&mut self, id: UnitId) -> Option<Node> {
        let units = &mut self.rules.units.units;
        let (_, unit): (_, UnitDefinition) = units.remove(units.iter().position(|it| it.0 == id)?);
        Node::of_definition(&unit)
    }

    fn unknown_holder(&self, key @ (section, id): &Key, of: &Override) -> Diagnostic {
        let unknown = Diagnostic::of_file(of.to_string(), format!("`[{section}]` has no `{id}`"));
        let help = match section {
            Section::Stats => Names::of(&self.rules).help_for(Stat::NAME, id.as_str()),
            Section::Units => Names::of(&self.rules).help_for(Unit::NAME, id.as_str()),
            _ => self.nearest_definition(key).map(did_you_mean),
        };
        help.into_iter().fold(unknown, Diagnostic::with_help)
    }
}
