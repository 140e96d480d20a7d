//! What a pack can say about how to read a sheet.

use serde::Deserialize;

/// How to read a sheet, as the keys of `[[sheets]]` say it. By default, all is found from the sheet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetOptions {
    /// The worksheet of a workbook to read, in place of the first visible one.
    pub worksheet: Option<String>,
    /// Rows to leave out, by the numbers that a spreadsheet shows, from 1.
    pub skip_rows: Vec<usize>,
    /// The columns whose filled cells, joined with a space, are a unit's id. If it is empty, the ids
    /// come from `name`, `id` or the leftmost column.
    pub id_column: Vec<String>,
    /// Settles numbers such as `1,200`, which the other cells may leave in doubt.
    pub decimal_mark: Option<DecimalMark>,
    /// Columns to leave out, by their headers or, if they have none, their letters.
    pub ignore: Vec<String>,
}

/// What comes before the fraction in a sheet's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub enum DecimalMark {
    /// As in `1,200.5`.
    #[serde(rename = ".")]
    Point,
    /// As in `1.200,5`.
    #[serde(rename = ",")]
    Comma,
}

#[cfg(feature = "sheets")]
impl DecimalMark {
    pub(super) fn as_char(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// One of `[[sheets]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct SheetKeys {
    /// A CSV, TSV or xlsx file, from this file's folder.
    pub(super) file: String,
    /// A workbook's worksheet. Left out, it is the first visible one.
    worksheet: Option<String>,
    /// Rows to leave out, by the numbers that a spreadsheet shows.
    #[serde(default)]
    skip_rows: Vec<usize>,
    /// The column of ids, or several to join. Left out, it is `name`, else `id`, else the first.
    id_column: Option<Columns>,
    /// Settles numbers such as 1,200.
    decimal_mark: Option<DecimalMark>,
    /// Columns that are no attributes.
    #[serde(default)]
    ignore: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "must be a column's name in quotes, or a list of them")]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
enum Columns {
    One(String),
    Several(Vec<String>),
}

impl SheetKeys {
    pub(super) fn into_options(self) -> SheetOptions {
        SheetOptions {
            worksheet: self.worksheet,
            skip_rows: self.skip_rows,
            id_column: match self.id_column {
                Some(Columns::One(name)) => vec![name],
                Some(Columns::Several(names)) => names,
                None => Vec::new(),
            },
            decimal_mark: self.decimal_mark,
            ignore: self.ignore,
        }
    }
}
