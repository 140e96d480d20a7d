//! Types the columns of all sheets together, and turns their rows into units.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use zoa_world::stats::Fault;
use zoa_world::stats::fault::{PathStep, Severity};
use zoa_world::units::{
    Attribute, AttributeId, DataType, UnitCatalogBuilder, UnitDefinition, UnitId, Value,
};

use super::cell::{Cell, Marks};
use super::grid::Row;
use super::place::{at_cell, at_row, letters};
use super::table::{Table, normalised};
use crate::Diagnostic;
use crate::suggest::did_you_mean;

/// An attribute's id and type, by the headers that mean it.
type Schema = HashMap<String, (AttributeId, DataType)>;

/// How many times a header may be compared with an attribute, in search of slips.
const MAX_COMPARED: usize = 1_000_000;

/// Where each unit of the sheets was written.
#[derive(Debug, Default)]
pub(crate) struct Rows(HashMap<UnitId, (Arc<Columns>, usize)>);

#[derive(Debug)]
struct Columns {
    file: String,
    of: HashMap<AttributeId, usize>,
}

impl Rows {
    /// A unit's sheet, and its row there.
    pub(crate) fn of(&self, unit: &str) -> Option<(&str, usize)> {
        self.0.get(&UnitId::new(unit)).map(|(columns, row)| (columns.file.as_str(), *row))
    }

    /// Places a fault of the catalog, if it is in a sheet.
    pub(crate) fn place(&self, fault: &Fault) -> Option<Diagnostic> {
        let [PathStep::Key(section), PathStep::Key(id), rest @ ..] = fault.path.as_slice() else {
            return None;
        };
        let (columns, row) = self.0.get(&UnitId::new(id)).filter(|_| section == "units")?;
        let column = match rest.last() {
            Some(PathStep::Key(attribute)) => columns.of.get(&AttributeId::new(attribute)),
            _ => None,
        };
        let message = fault.to_string();
        let placed = match column {
            Some(column) => at_cell(&columns.file, *row, *column, &message),
            None => at_row(&columns.file, *row, &message),
        };
        Some(placed.with_severity(fault.severity))
    }
}

pub(super) fn schema(catalog: &UnitCatalogBuilder) -> Schema {
    let declared = &catalog.attributes;
    let former = declared.iter().flat_map(|(id, it)| it.was.iter().map(move |was| (was, id, it)));
    former
        .chain(declared.iter().map(|(id, it)| (id, id, it)))
        .map(|(name, id, it)| (normalised(name.as_str()), (id.clone(), it.data_type)))
        .collect()
}

pub(super) fn add(
    tables: &[Table],
    catalog: &mut UnitCatalogBuilder,
    found: &mut Vec<Diagnostic>,
) -> Rows {
    let mut schema = schema(catalog);
    let tables: Vec<_> = tables.iter().map(|table| (table, marks(table, &schema))).collect();

    let mut undeclared = BTreeMap::<&String, Vec<_>>::new();
    let mut searches = 0..MAX_COMPARED / schema.len().max(1);
    for (table, marks) in &tables {
        for (column, header) in table.headers.iter().filter(|(_, it)| !schema.contains_key(*it)) {
            found.extend(searches.next().and_then(|_| slip(table, *column, &schema)));
            undeclared.entry(header).or_default();
        }
        for (_, row) in &table.rows {
            for (column, cell) in &row.cells {
                if let Some(cells) = table.headers.get(column).and_then(|it| undeclared.get_mut(it))
                {
                    // An ambiguous number is a number either way, and is reported when it is read.
                    let data_type =
                        cell.value(*marks).as_ref().map_or(DataType::Float, Value::data_type);
                    cells.push((data_type, *table, row.number, *column, cell));
                }
            }
        }
    }
    for (header, cells) in undeclared {
        let (id, data_type) = (AttributeId::new(header), infer(header, &cells, found));
        catalog.attributes.push((id.clone(), Attribute::new(data_type, "A column of a sheet.")));
        schema.insert(header.clone(), (id, data_type));
    }

    let in_toml: HashSet<_> = catalog.units.iter().map(|(id, _)| id.clone()).collect();
    let mut rows = Rows::default();
    for (table, marks) in tables {
        let (file, columns) = (&table.file, Arc::new(columns(table, &schema, found)));
        for (name, row) in &table.rows {
            let (id, unit) = (UnitId::new(name), definition(table, row, marks, &schema, found));
            let first = match rows.0.get(&id) {
                Some((first, number)) if first.file == *file => format!("in row {number}"),
                Some((first, number)) => format!("in {}, row {number}", first.file),
                None if in_toml.contains(&id) => "under `[units]`".into(),
                None => {
                    rows.0.insert(id.clone(), (Arc::clone(&columns), row.number));
                    catalog.units.push((id, unit));
                    continue;
                }
            };
            let message = format!("the unit `{name}` is also {first}");
            found.push(at_row(file, row.number, &message).with_help("rename one, or remove it"));
        }
    }
    rows
}

fn definition(
    table: &Table,
    row: &Row,
    marks: Marks,
    schema: &Schema,
    found: &mut Vec<Diagnostic>,
) -> UnitDefinition {
    let mut values = Vec::new();
    for (column, cell) in &row.cells {
        let Some(header) = table.headers.get(column) else { continue };
        let (attribute, data_type) = &schema[header];
        let here =
            |what: &str| at_cell(&table.file, row.number, *column, &format!("{header}: {what}"));
        match cell.value_as(*data_type, marks) {
            Ok(value) => {
                if *data_type != DataType::Text && marks.is_odd(cell) {
                    let what = format!(
                        "`{cell}` is read as {value}, though other cells have a decimal point"
                    );
                    let help = "write it with a point, or declare the attribute as text";
                    found.push(here(&what).with_help(help).with_severity(Severity::Warning));
                }
                values.push((attribute.clone(), value));
            }
            Err(why) => found.push(here(&why)),
        }
    }
    // All at once, since each insertion would index the map again.
    let mut unit = UnitDefinition::new();
    unit.attributes = values.into_iter().collect();
    unit
}

fn marks(table: &Table, schema: &Schema) -> Marks {
    let may_be_number =
        |header: &String| schema.get(header).is_none_or(|it| it.1 != DataType::Text);
    let cells = table.rows.iter().flat_map(|(_, row)| &row.cells);
    let cells = cells.filter(|(column, _)| table.headers.get(column).is_some_and(may_be_number));
    Marks::of(cells.map(|(_, cell)| cell), table.delimiter)
}

/// A header that just misses an attribute which the sheet lacks would make a second attribute.
fn slip(table: &Table, column: usize, schema: &Schema) -> Option<Diagnostic> {
    let header = &table.headers[&column];
    let is_meant = |name: &&String| {
        // Measuring is quadratic, and nobody mistypes a name that long.
        (4..200).contains(&name.len())
            && header.len() < 200
            && strsim::osa_distance(name, header) == 1
            && !table.headers.values().any(|other| other == *name)
    };
    let meant = schema.keys().filter(is_meant).min()?;
    let message = format!("`{header}` is not declared, so it becomes a new attribute");
    let warning = at_cell(&table.file, table.header_row, column, &message);
    Some(warning.with_help(did_you_mean(meant)).with_severity(Severity::Warning))
}

fn columns(table: &Table, schema: &Schema, found: &mut Vec<Diagnostic>) -> Columns {
    let mut of = HashMap::new();
    for (column, header) in &table.headers {
        let attribute = &schema[header].0;
        if let Some(first) = of.insert(attribute.clone(), *column) {
            let message = format!("`{attribute}` is also column {}: remove one", letters(first));
            found.push(at_cell(&table.file, table.header_row, *column, &message));
        }
    }
    Columns { file: table.file.clone(), of }
}

/// The narrowest type for every cell under one header.
fn infer(
    header: &str,
    cells: &[(DataType, &Table, usize, usize, &Cell)],
    found: &mut Vec<Diagnostic>,
) -> DataType {
    let fitting = |types: &[DataType]| cells.iter().filter(|it| types.contains(&it.0)).count();
    let (numbers, flags) = (&[DataType::Float, DataType::Int][..], &[DataType::Bool][..]);
    if let Some(types) =
        [&numbers[1..], numbers, flags].into_iter().find(|it| fitting(it) == cells.len())
    {
        return types[0];
    }
    let mostly = [(numbers, "numbers"), (flags, "true and false")]
        .into_iter()
        .find(|(types, _)| fitting(types) * 2 >= cells.len());
    if let Some((types, kind)) = mostly {
        for (_, table, row, column, cell) in
            cells.iter().filter(|it| !types.contains(&it.0)).take(20)
        {
            let message = format!("{header}: `{cell}` makes this column text, and not {kind}");
            let warning = at_cell(&table.file, *row, *column, &message)
                .with_help("change it, leave it blank, or declare the attribute as text");
            found.push(warning.with_severity(Severity::Warning));
        }
    }
    DataType::Text
}
