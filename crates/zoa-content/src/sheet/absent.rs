//! In place of the readers of sheets, in a build that leaves them out.

use zoa_world::RulesBuilder;
use zoa_world::stats::Fault;

use super::Sheets;
use crate::Diagnostic;

/// No unit comes from a sheet.
#[derive(Debug, Default)]
pub(crate) struct Rows {}

impl Rows {
    pub(crate) fn of(&self, _unit: &str) -> Option<(&str, usize)> {
        None
    }

    pub(crate) fn place(&self, _fault: &Fault) -> Option<Diagnostic> {
        None
    }
}

impl Sheets {
    /// Refuses each, since a pack without its units would be another pack.
    pub(crate) fn read(
        mut self,
        _room: usize,
        _rules: &mut RulesBuilder,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Rows> {
        for request in self.take_requests() {
            let file = request.path.display().to_string();
            let error = Diagnostic::of_file(file, "this build cannot read spreadsheets");
            found.push(error.with_help("turn on the feature `sheets` of `zoa-content`"));
        }
        Some(Rows::default())
    }
}
