use std::fmt::Write;

use zoa_stats::amount::{Plain, round};

use crate::{Formula, FormulaFault, FormulaFaults, Names, Values};

/// Text with formulas in `{ }`, such as a tooltip. `{{` and `}}` are the braces themselves.
///
/// ```
/// use zoa_formulas::Template;
///
/// let tooltip = Template::compile("Burns for {might / 3} a second", &mut &["might"])?;
/// assert_eq!(tooltip.fill(&mut [10.0]), "Burns for 3.33 a second");
/// # Ok::<(), zoa_formulas::FormulaFaults>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Template<Bound> {
    /// Each formula, with the text before it.
    parts: Vec<(String, Formula<Bound>)>,
    end: String,
}

impl<Bound> Template<Bound> {
    /// Finds the formulas of a text, and compiles them.
    ///
    /// # Errors
    /// The faults of each, and any brace that has no partner.
    pub fn compile(
        text: &str,
        names: &mut impl Names<Bound = Bound>,
    ) -> Result<Self, FormulaFaults> {
        let mut parts = Vec::new();
        let mut faults = Vec::new();
        let mut words = String::new();
        let mut rest = text;
        while let Some(found) = rest.find(['{', '}']) {
            let at = text.len() - rest.len() + found;
            let brace = &rest[found..=found];
            words += &rest[..found];
            rest = &rest[found + 1..];
            if let Some(after) = rest.strip_prefix(brace) {
                words += brace;
                rest = after;
            } else if let Some((formula, after)) = rest.split_once('}').filter(|_| brace == "{") {
                match Formula::compile(formula, names) {
                    Ok(formula) => parts.push((std::mem::take(&mut words), formula)),
                    Err(more) => faults.extend(more.into_iter().map(|it| it.moved_to(at + 1))),
                }
                rest = after;
            } else {
                let message = format!("this `{brace}` has no partner: to show it, write it twice");
                faults.push(FormulaFault::new(at..at + 1, message));
            }
        }
        if !faults.is_empty() {
            return Err(FormulaFaults(faults));
        }
        Ok(Self { parts, end: words + rest })
    }

    /// The text, with each formula's value to two decimals at most.
    pub fn fill(&self, values: &mut impl Values<Bound>) -> String {
        let mut text = String::new();
        for (words, formula) in &self.parts {
            let mut value = formula.evaluate(values);
            // As stats round: formatting alone would make 0.12 of 0.125.
            if value.abs() < 1e9 {
                value = round(value * 100.0) / 100.0;
            }
            // Writing to a string cannot fail.
            _ = write!(text, "{words}{:.2}", Plain(value));
        }
        text + &self.end
    }

    /// Its formulas, from left to right.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula<Bound>> {
        self.parts.iter().map(|(_, formula)| formula)
    }
}
