//! Chooses the columns that hold the ids, and gives each row its own.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};

use zoa_world::units::UnitId;

use super::cell::Cell;
use super::grid::Row;
use super::header::{Header, normalised};
use super::origin::{Origin, some_of};
use crate::Diagnostic;
use crate::sheet::options::SheetOptions;

/// How many columns a suggestion may add to the ids.
const MAX_ADDED: usize = 3;
/// How many ids may be made in search of each of them.
const MAX_TRIED: usize = 1_000_000;

/// The headers that may stand above the ids.
pub(super) fn names(options: &SheetOptions) -> Vec<String> {
    if options.id_column.is_empty() {
        vec!["name".into(), "id".into()]
    } else {
        options.id_column.iter().map(|name| normalised(name)).collect()
    }
}

/// The rows of a sheet, while it is still open which columns name them.
pub(super) struct Unnamed<'a> {
    pub(super) origin: &'a Origin,
    pub(super) header: &'a Header,
    /// Those that are not ignored.
    pub(super) columns: &'a BTreeMap<usize, String>,
    pub(super) rows: Vec<Row>,
}

/// Rows, by their positions, that a choice of columns does not name.
#[derive(Default)]
struct Faults {
    blank: Vec<usize>,
    /// Each with the number of the first row that has its id.
    repeated: Vec<(usize, usize)>,
}

impl Faults {
    fn count(&self) -> usize {
        self.blank.len() + self.repeated.len()
    }
}

impl Unnamed<'_> {
    /// Those given; or the first of `name` and `id` that names every row; or the leftmost.
    pub(super) fn id_columns(&self, options: &SheetOptions) -> Result<Vec<usize>, Diagnostic> {
        if !options.id_column.is_empty() {
            let find = |name: &String| {
                self.header
                    .column(name)
                    .ok_or_else(|| self.header.lacks(name, "id_column", self.origin))
            };
            return options.id_column.iter().map(find).collect();
        }
        let usual: Vec<_> =
            names(options).iter().filter_map(|name| self.header.column(name)).collect();
        let serving = usual.iter().find(|column| self.faults(&[**column]).count() == 0);
        let firsts = self.rows.iter().filter_map(|row| row.cells.keys().next());
        let leftmost = firsts.chain(self.header.names.keys()).min();
        Ok(Vec::from_iter(serving.or(usual.first()).or(leftmost).copied()))
    }

    /// The rows that have an id of their own, each with it. The others are reported.
    pub(super) fn named(self, key: &[usize], found: &mut Vec<Diagnostic>) -> Vec<(String, Row)> {
        let faults = self.faults(key);
        self.report(key, &faults, found);
        self.report_unusable(key, found);
        let repeated: HashSet<_> = faults.repeated.iter().map(|(position, _)| *position).collect();
        let rows =
            self.rows.into_iter().enumerate().filter(|(position, _)| !repeated.contains(position));
        rows.filter_map(|(_, row)| Some((id(&row, key)?, row))).collect()
    }

    fn faults(&self, key: &[usize]) -> Faults {
        let mut faults = Faults::default();
        let mut first_rows = HashMap::new();
        for (position, row) in self.rows.iter().enumerate() {
            if let Some(id) = id(row, key) {
                match first_rows.entry(UnitId::new(&id)) {
                    Entry::Occupied(first) => faults.repeated.push((position, *first.get())),
                    Entry::Vacant(vacant) => _ = vacant.insert(row.number),
                }
            } else if key.iter().all(|column| !row.cells.contains_key(column))
                // A row with nothing but ignored cells is as good as empty.
                && row.cells.keys().any(|column| self.columns.contains_key(column))
            {
                faults.blank.push(position);
            }
        }
        faults
    }

    fn report(&self, key: &[usize], faults: &Faults, found: &mut Vec<Diagnostic>) {
        if faults.count() == 0 {
            return;
        }
        let other_way = match self.suggestion(key, faults) {
            Some(names) => {
                format!("give `id_column = {names}`, which joins those cells with a space")
            }
            None => "give `id_column`, if other columns tell the rows apart".into(),
        };
        if !faults.blank.is_empty() {
            let rows: Vec<_> =
                faults.blank.iter().map(|position| self.rows[*position].number).collect();
            let help = format!("give it one, or list it under `skip_rows`, or {other_way}");
            found.push(self.origin.at_cells(&rows, key[0], "the row has no id").with_help(help));
        }
        if let [(position, first), rest @ ..] = faults.repeated.as_slice() {
            let id_at = |position: &usize| {
                format!("`{}`", id(&self.rows[*position], key).unwrap_or_default())
            };
            let mut message = format!("the unit {} is also in row {first}", id_at(position));
            if !rest.is_empty() {
                let others = rest.iter().map(|(position, first)| {
                    format!(
                        "{} in rows {first} and {}",
                        id_at(position),
                        self.rows[*position].number
                    )
                });
                message += &format!(" (likewise {})", some_of(&others.collect::<Vec<_>>()));
            }
            let error = self.origin.at_rows(&[self.rows[*position].number], &message);
            found.push(error.with_help(format!("rename or remove one, or {other_way}")));
        }
    }

    fn report_unusable(&self, key: &[usize], found: &mut Vec<Diagnostic>) {
        for column in key {
            let unusable = self.rows.iter().filter_map(|row| match row.cells.get(column)? {
                Cell::Unusable { what, advice } => Some((row.number, (what, *advice))),
                _ => None,
            });
            let (rows, causes): (Vec<_>, Vec<_>) = unusable.unzip();
            if let Some((what, advice)) = causes.first() {
                let error = self.origin.at_cells(&rows, *column, &format!("the id is {what}"));
                found.push(error.with_help(*advice));
            }
        }
    }

    /// `key` with the columns added that make it name every row, as a TOML list. Columns of words are
    /// tried alone first, since numbers often differ by chance, and make no name by themselves.
    fn suggestion(&self, key: &[usize], faults: &Faults) -> Option<toml::Value> {
        let cells = |column: usize| self.rows.iter().filter_map(move |row| row.cells.get(&column));
        let others = self.columns.keys().copied().filter(|column| !key.contains(column));
        let others: Vec<_> = others.take(MAX_TRIED / self.rows.len().max(1)).collect();
        let mut words: Vec<_> =
            others.iter().copied().filter(|it| cells(*it).any(Cell::is_words)).collect();
        // Of two that serve, the shorter is the form or the tier, and the longer a description.
        words.sort_by_cached_key(|column| {
            cells(*column).map(|cell| cell.to_string().len()).sum::<usize>()
        });

        let key = match self.extended(key, &words) {
            None if faults.blank.is_empty() => self.extended(key, &others),
            with_words => with_words,
        }?;
        let names = key.iter().map(|column| self.header.names.get(column).cloned());
        Some(names.collect::<Option<Vec<_>>>()?.into())
    }

    /// Adds whichever candidate leaves the fewest faults, until none is left.
    fn extended(&self, key: &[usize], candidates: &[usize]) -> Option<Vec<usize>> {
        let given = key.len();
        let mut key = key.to_vec();
        for _ in 0..MAX_ADDED {
            let unused = candidates.iter().filter(|column| !key.contains(column));
            let tries = unused
                .map(|column| (self.faults(&[&key[..], &[*column]].concat()).count(), *column));
            let (left, best) = tries.min_by_key(|(left, _)| *left)?;
            key.push(best);
            if left == 0 {
                key[given..].sort_unstable();
                return Some(key);
            }
        }
        None
    }
}

/// The filled cells of `key`, joined with a space, if there are any and all can be used.
fn id(row: &Row, key: &[usize]) -> Option<String> {
    let cells: Vec<_> = key.iter().filter_map(|column| row.cells.get(column)).collect();
    if cells.is_empty() || cells.iter().any(|cell| matches!(cell, Cell::Unusable { .. })) {
        return None;
    }
    Some(cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}
