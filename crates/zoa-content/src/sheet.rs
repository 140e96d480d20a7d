//! Units from spreadsheets, one to a row, with the attributes along the top.

#[cfg(not(feature = "sheets"))]
mod absent;
mod options;
#[cfg(feature = "sheets")]
mod reading;
mod requests;

#[cfg(not(feature = "sheets"))]
pub(crate) use absent::Rows;
#[cfg(feature = "editor")]
pub(crate) use options::SheetKeys;
pub use options::{DecimalMark, SheetOptions};
#[cfg(feature = "sheets")]
pub(crate) use reading::Rows;
pub(crate) use requests::Sheets;
