//! Turns the rows of all sheets into units, and remembers where each was written.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use zoa_world::stats::Fault;
use zoa_world::stats::fault::PathStep;
use zoa_world::units::{
    Attribute, AttributeId, DataType, UnitCatalogBuilder, UnitDefinition, UnitId,
};

use super::guesses::Guesses;
use super::origin::{Grouped, Origin, letters};
use super::table::Table;
use super::types::Schema;
use super::value::{self, Cause};
use crate::Diagnostic;

/// Where the sheets' units and undeclared attributes were written.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    units: HashMap<UnitId, (Arc<Columns>, usize)>,
    /// The first header of each, by its row and column.
    attributes: HashMap<AttributeId, (Origin, usize, usize)>,
}

#[derive(Debug)]
struct Columns {
    origin: Origin,
    of: HashMap<AttributeId, usize>,
}

impl Rows {
    /// A unit's sheet, and its row there.
    pub(crate) fn of(&self, unit: &str) -> Option<(&str, usize)> {
        let (columns, row) = self.units.get(&UnitId::new(unit))?;
        Some((&columns.origin.file, *row))
    }

    /// Places a fault of the catalog, if it is in a sheet.
    pub(crate) fn place(&self, fault: &Fault) -> Option<Diagnostic> {
        let [PathStep::Key(section), PathStep::Key(id), rest @ ..] = fault.path.as_slice() else {
            return None;
        };
        let message = fault.to_string();
        let placed = match section.as_str() {
            "attributes" => {
                let (origin, row, column) = self.attributes.get(&AttributeId::new(id))?;
                origin.at_cells(&[*row], *column, &message)
            }
            "units" => {
                let (columns, row) = self.units.get(&UnitId::new(id))?;
                let column = match rest.last() {
                    Some(PathStep::Key(attribute)) => columns.of.get(&AttributeId::new(attribute)),
                    _ => None,
                };
                match column {
                    Some(column) => columns.origin.at_cells(&[*row], *column, &message),
                    None => columns.origin.at_rows(&[*row], &message),
                }
            }
            _ => return None,
        };
        Some(placed.with_severity_of(fault))
    }
}

pub(super) fn add(
    tables: &[Table],
    mut schema: Schema,
    catalog: &mut UnitCatalogBuilder,
    found: &mut Vec<Diagnostic>,
) -> Rows {
    let mut rows = Rows::default();
    for inferred in schema.infer(tables, found) {
        let header = (inferred.table.origin.clone(), inferred.table.header.row, inferred.column);
        rows.attributes.insert(inferred.id.clone(), header);
        catalog
            .attributes
            .push((inferred.id, Attribute::new(inferred.data_type, "A column of a sheet.")));
    }

    let in_toml: HashSet<_> = catalog.units.iter().map(|(id, _)| id.clone()).collect();
    for table in tables {
        let attributes: BTreeMap<_, _> = table
            .columns
            .iter()
            .filter_map(|(column, name)| Some((*column, schema.attribute(name)?)))
            .collect();
        let columns = Arc::new(columns(table, &attributes, found));
        let is_open = |column: &usize| {
            rows.attributes.contains_key(&attributes[column].0)
                && !schema.is_stat(&table.columns[column])
        };
        let guesses = Guesses::new(table, attributes.keys().copied().filter(is_open).collect());
        let definitions = definitions(table, &attributes, guesses, found);
        let mut taken = Grouped::default();
        for (unit, definition) in table.units.iter().zip(definitions) {
            let id = UnitId::new(&unit.id);
            let (other, place) = match rows.units.get(&id) {
                Some((first, row)) => {
                    (Some(first.origin.file.clone()), format!("in {}, row {row}", first.origin))
                }
                None if in_toml.contains(&id) => (None, "under `[units]`".into()),
                None => {
                    rows.units.insert(id.clone(), (Arc::clone(&columns), unit.row.number));
                    catalog.units.push((id, definition));
                    continue;
                }
            };
            taken.add(other, unit.row.number, format!("the unit `{}` is also {place}", unit.id));
        }
        for (message, numbers) in taken.0.into_values() {
            found.push(
                table.origin.at_rows(&numbers, &message).with_help("rename one, or remove it"),
            );
        }
    }
    rows
}

type Attributes<'a> = BTreeMap<usize, &'a (AttributeId, DataType)>;

/// One for each unit of the table, without the cells that are reported.
fn definitions(
    table: &Table,
    attributes: &Attributes<'_>,
    mut guesses: Guesses<'_>,
    found: &mut Vec<Diagnostic>,
) -> Vec<UnitDefinition> {
    let mut misfits = Grouped::default();
    let mut definitions = Vec::new();
    for row in table.units.iter().map(|unit| &unit.row) {
        let mut values = Vec::new();
        for (&column, cell) in &row.cells {
            let Some((attribute, data_type)) = attributes.get(&column) else { continue };
            match value::typed(cell, *data_type, table.marks) {
                Ok(value) => {
                    if let Some(text) = cell.as_text() {
                        guesses.review(row.number, column, text, &value);
                    }
                    values.push((attribute.clone(), value));
                }
                Err(misfit) => {
                    // One key settles that for the whole sheet.
                    let scope = (misfit.cause != Cause::Ambiguous).then_some(column);
                    misfits.add((scope, misfit.cause.clone()), row.number, (column, misfit));
                }
            }
        }
        // All at once, since each insertion would index the map again.
        let mut definition = UnitDefinition::new();
        definition.attributes = values.into_iter().collect();
        definitions.push(definition);
    }

    for ((column, misfit), rows) in misfits.0.into_values() {
        found.push(table.at_cells(&rows, column, &misfit.message).with_help(misfit.help));
    }
    guesses.report(found);
    definitions
}

fn columns(table: &Table, attributes: &Attributes<'_>, found: &mut Vec<Diagnostic>) -> Columns {
    let mut of = HashMap::new();
    for (column, (attribute, _)) in attributes {
        if let Some(first) = of.insert(attribute.clone(), *column) {
            let message = format!("`{attribute}` is also column {}: remove one", letters(first));
            found.push(table.origin.at_cells(&[table.header.row], *column, &message));
        }
    }
    Columns { origin: table.origin.clone(), of }
}
