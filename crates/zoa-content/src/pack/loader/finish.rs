//! Builds the rules from all that was gathered, and finds the line of each fault.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use zoa_sim::Plan;
use zoa_world::stats::fault::{MAX_COUNT, PathStep, Severity};
use zoa_world::stats::{Fault, Faults, IdKind, SourceId};
use zoa_world::units::UnitId;
use zoa_world::units::kind::{Attribute, Unit};
use zoa_world::{FormulaCompiler, Rules};

use super::{Loader, Written};
use crate::node::path_below;
use crate::pack::{Names, Pack, PlacedPlan, Section};
use crate::reader::{MAX_FAULTS_EACH, Reader};
use crate::{Diagnostic, Diagnostics};

impl Loader {
    pub(crate) fn finish(self) -> Result<Pack, Diagnostics> {
        self.finish_with_names().map(|(pack, _)| pack)
    }

    pub(crate) fn finish_with_names(mut self) -> Result<(Pack, Names), Diagnostics> {
        let files = self.read_the_rest()?;
        self.build(files)
    }

    /// Reads what had to wait for the last file, and returns all the files.
    pub(super) fn read_the_rest(&mut self) -> Result<Vec<PathBuf>, Diagnostics> {
        let Some(room) = (MAX_COUNT as usize).checked_sub(self.count) else {
            return Err(Diagnostics::sorted(std::mem::take(&mut self.found)));
        };
        self.read_heirs();
        self.report_misplaced_former_lists();
        let files = self.files();
        let reported = self.found.len();
        let sheets = std::mem::take(&mut self.sheets);
        match sheets.read(room, &mut self.rules, &mut self.found) {
            Some(rows) => self.rows = rows,
            None => return Err(Diagnostics::sorted(std::mem::take(&mut self.found))),
        }
        self.has_faulty_sheet = self.found[reported..].iter().any(Diagnostic::is_error);
        self.apply_other_overrides();
        Ok(files)
    }

    pub(super) fn build(mut self, files: Vec<PathBuf>) -> Result<(Pack, Names), Diagnostics> {
        let names = Names::of(&self.rules);
        let built = std::mem::take(&mut self.rules).build();
        let faults = match &built {
            Ok(rules) => rules.warnings(),
            Err(faults) => faults,
        };
        let (plans, of_plans) = built.as_ref().map(|it| self.check_plans(it)).unwrap_or_default();
        let faults = faults.iter().chain(&of_plans);
        let mut found = std::mem::take(&mut self.found);
        // Finding a fault's line searches its definition. Errors go first, so that no warning hides one.
        let mut faults: Vec<_> = faults.filter(|it| !self.follows_from_a_loss(it)).collect();
        self.heirs.drop_repeats(&mut faults);
        faults.sort_by_key(|fault| fault.severity != Severity::Error);
        let mut counts = HashMap::<String, usize>::new();
        for fault in faults {
            let definition = &fault.path[..fault.path.len().min(2)];
            let count = counts.entry(path_below("", definition)).or_default();
            *count += 1;
            if *count <= MAX_FAULTS_EACH {
                self.place(fault, &names, &mut found);
            } else if *count == MAX_FAULTS_EACH + 1 {
                let mut rest = fault.clone();
                rest.path = definition.into();
                rest.undefined = None;
                rest.message = format!("has more faults than the {MAX_FAULTS_EACH} shown");
                self.place(&rest, &names, &mut found);
            }
        }
        found.retain(|diagnostic| !diagnostic.is_allowed(&self.allowed));
        let warnings = Diagnostics::verdict(found)?;
        // Faults are held back only behind one that is reported, so this cannot fail.
        let rules =
            built.map_err(|faults| Diagnostic::of_file("the pack".into(), faults.to_string()))?;
        let rows = Arc::new(self.rows);
        let Self { extras, positions, allowed, .. } = self;
        Ok((Pack { rules, plans, warnings, extras, positions, files, rows, allowed }, names))
    }

    fn check_plans(&self, rules: &Rules) -> (HashMap<UnitId, PlacedPlan>, Vec<Fault>) {
        let mut plans = HashMap::new();
        if self.plans.is_empty() {
            return (plans, Vec::new());
        }
        let faults = Faults::collect(|at| {
            FormulaCompiler::with(rules, |compiler| {
                for (unit, rows) in &self.plans {
                    let plan = Plan::review(rows, compiler, &at.key("units").key(unit).key("plan"));
                    let written = self.definitions.get(&(Section::Units, unit.cast()));
                    let placed = written.map(|it| PlacedPlan::new(plan, &it.file, &it.field.node));
                    plans.extend(placed.map(|placed| (unit.clone(), placed)));
                }
            });
        });
        (plans, faults.unwrap_or_else(Vec::from))
    }

    fn follows_from_a_loss(&self, fault: &Fault) -> bool {
        match &fault.undefined {
            Some((kind, _))
                if self.has_faulty_sheet && [Unit::NAME, Attribute::NAME].contains(kind) =>
            {
                true
            }
            Some((_, id)) => self.is_incomplete || self.is_lost(id),
            None => fault.rests_on.iter().any(|name| self.is_lost(name)),
        }
    }

    fn place(&self, fault: &Fault, names: &Names, found: &mut Vec<Diagnostic>) {
        let holder = self.former_list(&fault.path).or_else(|| self.holder(&fault.path));
        let Some((Written { file, field }, name, path)) = holder else {
            return found.push(self.rows.place(fault).unwrap_or_else(|| {
                Diagnostic::of_file("the pack".into(), fault.to_string()).with_severity_of(fault)
            }));
        };
        let help = names.help(fault);
        Reader { file, found }.fault(&name, fault, path, &field.node, &field.key_span, help);
    }

    /// The table that a fault lies in, with its dotted keys and the rest of the path.
    fn holder<'a>(&self, path: &'a [PathStep]) -> Option<(&Written, String, &'a [PathStep])> {
        let (written, depth) = match path {
            [PathStep::Key(table), PathStep::Key(key), ..] if table == "settings" => {
                (self.settings.iter().find(|it| it.field.node.get(key).is_some())?, 1)
            }
            [PathStep::Key(section), PathStep::Key(id), ..] => {
                (self.definitions.get(&(Section::from_key(section)?, SourceId::new(id)))?, 2)
            }
            _ => return None,
        };
        let (name, rest) = path.split_at(depth);
        Some((written, path_below("", name), rest))
    }
}
