//! Chooses each column's type.

use std::collections::{BTreeMap, HashMap};

use zoa_world::RulesBuilder;
use zoa_world::stats::StatId;
use zoa_world::units::{AttributeId, DataType};

use super::cell::Cell;
use super::header::normalised;
use super::number::{self, Marks};
use super::table::{Table, Unit};
use super::value;
use crate::Diagnostic;
use crate::suggest::did_you_mean;

/// How many times a header may be compared with an attribute, in search of slips.
const MAX_COMPARED: usize = 1_000_000;

/// What the pack says about the names of columns.
pub(super) struct Schema {
    /// By each [`normalised`] name that means it.
    attributes: HashMap<String, (AttributeId, DataType)>,
    /// By their [`letters_of`].
    stats: HashMap<String, StatId>,
}

/// One column of one sheet, with its filled cells.
struct Column<'a> {
    table: &'a Table,
    position: usize,
    cells: Vec<(&'a Unit, &'a Cell)>,
}

/// An attribute that sheets bring in without a declaration, and the first column that has it.
pub(super) struct Inferred<'a> {
    pub(super) id: AttributeId,
    pub(super) data_type: DataType,
    pub(super) table: &'a Table,
    pub(super) column: usize,
}

impl Schema {
    pub(super) fn of(rules: &RulesBuilder) -> Self {
        let declared = &rules.units.attributes;
        let former =
            declared.iter().flat_map(|(id, it)| it.was.iter().map(move |was| (was, id, it)));
        let attributes = former
            .chain(declared.iter().map(|(id, it)| (id, id, it)))
            .map(|(name, id, it)| (normalised(name.as_str()), (id.clone(), it.data_type)));
        let stats = rules.stat_ids().into_iter().map(|id| (letters_of(id.as_str()), id));
        Self { attributes: attributes.collect(), stats: stats.collect() }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&(AttributeId, DataType)> {
        self.attributes.get(name)
    }

    pub(super) fn is_declared_text(&self, name: &str) -> bool {
        self.attribute(name).is_some_and(|(_, data_type)| *data_type == DataType::Text)
    }

    /// Gives each undeclared column a type, after which every column is an attribute of the schema.
    pub(super) fn infer<'a>(
        &mut self,
        tables: &'a [Table],
        found: &mut Vec<Diagnostic>,
    ) -> Vec<Inferred<'a>> {
        let mut undeclared = BTreeMap::<&String, Vec<Column<'_>>>::new();
        let mut searches_left = MAX_COMPARED / self.attributes.len().max(1);
        for table in tables {
            for column in self.undeclared_columns(table) {
                found.extend(self.missed_stat(table, column.position));
                if searches_left > 0 {
                    searches_left -= 1;
                    found.extend(self.missed_attribute(table, column.position));
                }
                undeclared.entry(&table.columns[&column.position]).or_default().push(column);
            }
        }
        let mut inferred = Vec::new();
        for (name, columns) in undeclared {
            let is_stat = self.stats.contains_key(&letters_of(name));
            let data_type = narrowest_type(name, &columns, is_stat, found);
            let Column { table, position: column, .. } = columns[0];
            let id = AttributeId::new(name);
            self.attributes.insert(name.clone(), (id.clone(), data_type));
            inferred.push(Inferred { id, data_type, table, column });
        }
        inferred
    }

    fn undeclared_columns<'a>(&self, table: &'a Table) -> Vec<Column<'a>> {
        let undeclared = table.columns.iter().filter(|(_, name)| self.attribute(name).is_none());
        let mut columns: BTreeMap<_, _> = undeclared
            .map(|(&position, _)| (position, Column { table, position, cells: Vec::new() }))
            .collect();
        for unit in &table.units {
            for (position, cell) in &unit.row.cells {
                if let Some(column) = columns.get_mut(position) {
                    column.cells.push((unit, cell));
                }
            }
        }
        columns.into_values().collect()
    }

    /// A header that just misses an attribute which the sheet lacks would make a second attribute.
    fn missed_attribute(&self, table: &Table, column: usize) -> Option<Diagnostic> {
        let header = &table.columns[&column];
        let is_meant = |name: &&String| {
            // Measuring is quadratic, and nobody mistypes a name that long.
            (4..200).contains(&name.len())
                && header.len() < 200
                && strsim::osa_distance(name, header) == 1
                && !table.columns.values().any(|other| other == *name)
        };
        let meant = self.attributes.keys().filter(is_meant).min()?;
        let message = format!("`{header}` is not declared, so it becomes a new attribute");
        let warning = table.origin.at_cells(&[table.header.row], column, &message);
        Some(table.origin.warning("unknown-attribute", warning.with_help(did_you_mean(meant))))
    }

    /// `MoveSpeed` looks as if it set the stat `move_speed`, but is another id.
    fn missed_stat(&self, table: &Table, column: usize) -> Option<Diagnostic> {
        let header = &table.columns[&column];
        let stat = self.stats.get(&letters_of(header)).filter(|stat| **stat != header.as_str())?;
        let message = format!("`{header}` is not quite the stat `{stat}`, so it does not set it");
        let help = format!("declare an attribute `{stat}`, with `was = [\"{header}\"]`");
        let warning = table.origin.at_cells(&[table.header.row], column, &message);
        Some(table.origin.warning("stat-not-set", warning.with_help(help)))
    }
}

/// A name without its case, or what separates its words.
fn letters_of(name: &str) -> String {
    normalised(name).replace('_', "")
}

/// The narrowest type that holds every cell. If a few cells are all that make it text, it says so.
fn narrowest_type(
    name: &str,
    columns: &[Column<'_>],
    is_stat: bool,
    found: &mut Vec<Diagnostic>,
) -> DataType {
    let types_in = |column: &Column<'_>| -> Vec<_> {
        column.cells.iter().map(|(_, cell)| own_type(cell, column.table.marks, is_stat)).collect()
    };
    let types: Vec<_> = columns.iter().map(types_in).collect();
    let known = || types.iter().flatten().flatten();
    let holding = |wanted: DataType| known().filter(|own| holds(wanted, **own)).count();
    let total = known().count();
    for candidate in [DataType::Int, DataType::Float, DataType::Bool] {
        if holding(candidate) == total {
            return candidate;
        }
    }

    let mostly = [(DataType::Float, "numbers"), (DataType::Bool, "true and false")]
        .into_iter()
        .find(|(wanted, _)| holding(*wanted) * 2 >= total);
    if let Some((wanted, kind)) = mostly {
        for (column, types) in columns.iter().zip(&types) {
            let is_stray = |own: &Option<DataType>| own.is_some_and(|own| !holds(wanted, own));
            let cells = column.cells.iter().zip(types).filter(|(_, own)| is_stray(own));
            let strays: Vec<_> =
                cells.map(|(cell, _)| *cell).filter(|(unit, _)| !unit.is_text_row).collect();
            found.extend(stray_warning(name, kind, column, &strays));
        }
    }
    DataType::Text
}

fn holds(column: DataType, cell: DataType) -> bool {
    column == cell || (column, cell) == (DataType::Float, DataType::Int)
}

/// The type that a cell asks for. An unusable one asks for none, and is reported when it is read.
fn own_type(cell: &Cell, marks: Marks, is_stat: bool) -> Option<DataType> {
    let is_kept_as_text = match cell {
        Cell::Unusable { .. } => return None,
        Cell::Number(_) => false,
        Cell::Text(text) => number::is_number(text),
        Cell::Written(text) => number::is_code(text),
    };
    if is_kept_as_text && !is_stat {
        return Some(DataType::Text);
    }
    // An ambiguous number is a number either way.
    Some(value::narrowest(cell, marks).map_or(DataType::Float, |value| value.data_type()))
}

fn stray_warning(
    name: &str,
    kind: &str,
    column: &Column<'_>,
    strays: &[(&Unit, &Cell)],
) -> Option<Diagnostic> {
    let (_, first) = strays.first()?;
    let (why, help) = match first {
        Cell::Text(_) if first.is_number() => {
            (", which is stored as text,", "declare the attribute's type")
        }
        Cell::Written(text) if number::is_code(text) => {
            (", which reads as a code,", "declare the attribute's type")
        }
        _ => (
            "",
            "change it, leave it blank, declare the attribute as text, or list the row under `skip_rows`",
        ),
    };
    let message = format!("{name}: `{first}`{why} makes this column text, and not {kind}");
    let rows: Vec<_> = strays.iter().map(|(unit, _)| unit.row.number).collect();
    let origin = &column.table.origin;
    Some(
        origin.warning(
            "mixed-column",
            origin.at_cells(&rows, column.position, &message).with_help(help),
        ),
    )
}
