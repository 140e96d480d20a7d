//! Chooses each column's type.

use std::collections::{BTreeMap, HashMap, HashSet};

use zoa_world::RulesBuilder;
use zoa_world::stats::StatId;
use zoa_world::units::{AttributeId, DataType};

use super::cell::Cell;
use super::grid::numbers;
use super::header::normalised;
use super::number::{self, Marks};
use super::table::{Table, Unit};
use super::value;
use crate::Diagnostic;
use crate::suggest::did_you_mean;

/// How many times a header may be compared with an attribute, in search of slips.
const MAX_COMPARED: usize = 1_000_000;

const DECLARE: &str = "declare the attribute, with the type that is meant";

/// What the pack says about the names of columns.
pub(super) struct Schema {
    /// By each [`normalised`] name that means it.
    attributes: HashMap<String, (AttributeId, DataType)>,
    /// By their [`letters_of`].
    stats: HashMap<String, Vec<StatId>>,
}

/// An undeclared column of one sheet.
struct Column<'a> {
    table: &'a Table,
    position: usize,
    cells: Vec<TypedCell<'a>>,
}

struct TypedCell<'a> {
    unit: &'a Unit,
    cell: &'a Cell,
    /// The type that it would have in a column of its own.
    data_type: DataType,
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
        let mut stats = HashMap::<_, Vec<_>>::new();
        for id in rules.stat_ids() {
            stats.entry(letters_of(id.as_str())).or_default().push(id);
        }
        Self { attributes: attributes.collect(), stats }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&(AttributeId, DataType)> {
        self.attributes.get(name)
    }

    pub(super) fn is_stat(&self, name: &str) -> bool {
        self.stats.contains_key(&letters_of(name))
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
            let data_type = narrowest_type(&columns);
            if data_type == DataType::Text {
                found.extend(why_text(&columns));
            }
            let Column { table, position: column, .. } = columns[0];
            let id = AttributeId::new(name);
            self.attributes.insert(name.clone(), (id.clone(), data_type));
            inferred.push(Inferred { id, data_type, table, column });
        }
        inferred
    }

    fn undeclared_columns<'a>(&self, table: &'a Table) -> Vec<Column<'a>> {
        let mut columns = BTreeMap::new();
        for (&position, name) in &table.columns {
            if self.attribute(name).is_none() {
                let is_stat = self.is_stat(name);
                columns.insert(position, (Column { table, position, cells: Vec::new() }, is_stat));
            }
        }
        for unit in &table.units {
            for (position, cell) in &unit.row.cells {
                if let Some((column, is_stat)) = columns.get_mut(position)
                    && let Some(data_type) = own_type(cell, table.marks, *is_stat)
                {
                    column.cells.push(TypedCell { unit, cell, data_type });
                }
            }
        }
        columns.into_values().map(|(column, _)| column).collect()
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
        let alike = self.stats.get(&letters_of(header))?;
        let stat = alike.first().filter(|_| alike.iter().all(|stat| *stat != header.as_str()))?;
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

/// The narrowest type that holds every cell.
fn narrowest_type(columns: &[Column<'_>]) -> DataType {
    let holds_all =
        |candidate: &DataType| cells_of(columns).all(|cell| holds(*candidate, cell.data_type));
    [DataType::Int, DataType::Float, DataType::Bool]
        .into_iter()
        .find(holds_all)
        .unwrap_or(DataType::Text)
}

fn cells_of<'a>(columns: &'a [Column<'a>]) -> impl Iterator<Item = &'a TypedCell<'a>> {
    columns.iter().flat_map(|column| &column.cells)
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

/// Points out the cells that make an attribute text, where it seems meant to be something else.
fn why_text(columns: &[Column<'_>]) -> Vec<Diagnostic> {
    let is_mostly_of = |wanted| is_mostly(cells_of(columns), |cell| holds(wanted, cell.data_type));
    if is_mostly_of(DataType::Float) {
        columns.iter().filter_map(|column| strays(column, DataType::Float, "numbers")).collect()
    } else if is_mostly_of(DataType::Bool) {
        let kind = "true and false";
        columns.iter().filter_map(|column| strays(column, DataType::Bool, kind)).collect()
    } else {
        columns.iter().filter_map(numbers_as_text).collect()
    }
}

/// Whether at least half of the cells fit. A word that is repeated counts once, since `-` or `n/a`
/// may fill most of a column of numbers.
fn is_mostly<'a>(
    cells: impl Iterator<Item = &'a TypedCell<'a>>,
    fits: impl Fn(&TypedCell<'_>) -> bool,
) -> bool {
    let (fitting, others): (Vec<_>, Vec<_>) = cells.partition(|cell| fits(cell));
    let words: HashSet<_> = others.iter().map(|other| other.cell.as_text()).collect();
    fitting.len() >= words.len()
}

/// The cells of a column that are not of the type that most of it has.
fn strays(column: &Column<'_>, wanted: DataType, kind: &str) -> Option<Diagnostic> {
    let is_stray = |it: &&TypedCell<'_>| !holds(wanted, it.data_type) && !it.unit.is_text_row;
    let strays: Vec<_> = column.cells.iter().filter(is_stray).collect();
    let TypedCell { cell, data_type, .. } = strays.first()?;
    let (why, help) = match cell {
        Cell::Text(_) if cell.is_number() => (", which is stored as text,", DECLARE),
        _ if cell.is_number() && *data_type == DataType::Text => {
            (", which reads as a code,", DECLARE)
        }
        _ => (
            "",
            "change it, leave it blank, declare the attribute as text, or list the row under `skip_rows`",
        ),
    };
    let what = format!("`{cell}`{why} makes this column text, and not {kind}");
    let rows = numbers(strays.iter().map(|stray| &stray.unit.row));
    Some(column.warning("mixed-column", &rows, &what, help))
}

/// A workbook's column of numbers that are stored as text, as an import may leave all or most of them.
fn numbers_as_text(column: &Column<'_>) -> Option<Diagnostic> {
    let is_stored_as_text =
        |it: &&TypedCell<'_>| matches!(it.cell, Cell::Text(_)) && it.cell.is_number();
    let stored: Vec<_> = column.cells.iter().filter(is_stored_as_text).collect();
    let first = stored.first()?.cell;
    // Zeros at either end, as in `007` and `1.10`, show that text is meant.
    let mut texts = stored.iter().filter_map(|it| it.cell.as_text());
    let is_meant = texts.any(|text| number::is_code(text) || number::ends_in_spare_zero(text));
    if is_meant || !is_mostly(column.cells.iter(), |it| it.cell.is_number()) {
        return None;
    }
    let what = format!("`{first}` is stored as text, so this column stays text");
    let rows = numbers(stored.iter().map(|it| &it.unit.row));
    Some(column.warning("number-as-text", &rows, &what, DECLARE))
}

impl Column<'_> {
    fn warning(&self, code: &'static str, rows: &[usize], what: &str, help: &str) -> Diagnostic {
        let warning = self.table.at_cells(rows, self.position, what).with_help(help);
        self.table.origin.warning(code, warning)
    }
}
