//! Compiles the input as a formula and as a tooltip. What compiles must come to a finite number.

#![no_main]

use std::hint::black_box;

use zoa_formulas::{Formula, FormulaFault, FormulaFaults, Name, Names, Template, Values};

/// Each name stands for the number of its bytes, but for one that is unknown.
struct AnyName;

impl Names for AnyName {
    type Bound = usize;

    fn bind(&mut self, name: &Name<'_>) -> Result<usize, FormulaFault> {
        match name.word.is("x") {
            true => Err(FormulaFault::unknown("name", &name.word, ["y", "xx"])),
            false => Ok(name.to_string().len()),
        }
    }

    fn check_dice(&self) -> Result<(), String> {
        Ok(())
    }
}

impl Values<usize> for AnyName {
    fn value(&mut self, length: &usize) -> f64 {
        [0.0, 1.0, -2.5, f64::MAX, f64::NAN, 1e-300, f64::NEG_INFINITY][length % 7]
    }
}

fn check_faults(text: &str, faults: FormulaFaults) {
    black_box(faults.to_string());
    for fault in faults {
        assert!(text.get(fault.span.clone()).is_some(), "{:?} is no part of the text", fault.span);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Formula::compile(text, &mut AnyName) {
        Ok(formula) => {
            assert!(formula.evaluate(&mut AnyName).is_finite());
            black_box(formula.with_values(&mut AnyName));
        }
        Err(faults) => check_faults(text, faults),
    }
    match Template::compile(text, &mut AnyName) {
        Ok(template) => drop(black_box(template.fill(&mut AnyName))),
        Err(faults) => check_faults(text, faults),
    }
});
