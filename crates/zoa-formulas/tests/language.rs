//! What formulas are worth.

use zoa_formulas::{Formula, FormulaFaults, Template};

type Outcome = Result<(), FormulaFaults>;

fn worth(text: &str) -> Result<f64, FormulaFaults> {
    let names = ["x", "Übung", "attack speed", "min", "target.health", "has(cc.stun, mine)"];
    Ok(Formula::compile(text, &mut &names)?.evaluate(&mut [3.0, 5.0, 7.0, 11.0, 13.0, 17.0]))
}

fn all_are_worth(cases: &[(&str, f64)]) -> Outcome {
    for (text, expected) in cases {
        assert_eq!(worth(text)?.to_bits(), expected.to_bits(), "{text} is {}", worth(text)?);
    }
    Ok(())
}

#[test]
fn operators_bind_as_they_do_on_paper() -> Outcome {
    all_are_worth(&[
        ("1 + x * 2 - 8 / 4 / 2", 6.0),
        ("-x ^ 2", -9.0),
        ("2 ^ -x", 0.125),
        ("2 ^ x ^ 2", 512.0),
        ("- - x", 3.0),
        ("+5 - -x", 8.0),
        ("x or 0 and 0", 1.0),
        ("not x == 4", 1.0),
        ("not not x", 1.0),
    ])
}

#[test]
fn numbers_may_be_percentages_flags_or_have_an_exponent() -> Outcome {
    all_are_worth(&[("12.5%", 0.125), ("2E+2", 200.0), ("5e-1", 0.5), (".5", 0.5), ("True", 1.0)])
}

#[test]
fn names_ignore_case_and_may_stand_in_backticks() -> Outcome {
    all_are_worth(&[
        ("ÜBUNG", 5.0),
        ("` Attack Speed `", 7.0),
        ("MIN(min, 20)", 11.0),
        ("Target . `health`", 13.0),
        ("has( cc.stun,`mine` )", 17.0),
        ("x\n\t+\u{a0}1", 4.0),
    ])
}

#[test]
fn what_has_no_value_is_0_and_what_is_too_large_saturates() -> Outcome {
    all_are_worth(&[
        ("x / 0", 0.0),
        ("sqrt(-x)", 0.0),
        ("(-x) ^ 0.5", 0.0),
        ("0 ^ -1", 0.0),
        ("0 ^ 0", 1.0),
        ("mod(x, 0)", 0.0),
        ("-0 * x", 0.0),
        ("x ^ 9999", f64::MAX),
        ("(-x) ^ 9999", f64::MIN),
        ("x ^ -9999", 0.0),
        ("0.5 ^ -1e300", f64::MAX),
        ("1e308 * x * 0", 0.0),
    ])
}

#[test]
fn truth_rounding_and_remainders_forgive_the_error_of_floats() -> Outcome {
    all_are_worth(&[
        ("if(0.1 * x - 0.3, 1, 2)", 2.0),
        ("0.1 * x <= 0.3", 1.0),
        ("mod(0.3, 0.1)", 0.0),
        ("mod(-0.3, 0.1)", 0.0),
        ("mod(-7, x)", 2.0),
        ("mod(7, -x)", -2.0),
        ("ceil(100 * 1.1)", 110.0),
        ("(-2) ^ (0.1 * x * 10)", -8.0),
        ("clamp(x, 9, 1)", 9.0),
    ])
}

#[test]
fn a_value_of_the_game_that_is_not_finite_cannot_spread() -> Outcome {
    let formula = Formula::compile("a + 1 + b * 0", &mut &["a", "b"])?;
    assert_eq!(formula.evaluate(&mut [f64::NAN, f64::INFINITY]), 1.0);
    Ok(())
}

#[test]
fn the_longest_list_gives_the_ranks_and_only_a_fixed_formula_is_constant() -> Outcome {
    let ranked = Formula::compile("[1, 2] * [1, [2, 3, 4, 5], 6]", &mut &[])?;
    assert_eq!((ranked.ranks(), ranked.constant()), (4, None));
    assert_eq!(Formula::compile("max(2, 3) * 50%", &mut &[])?.constant(), Some(1.5));
    Ok(())
}

#[test]
fn the_limits_of_length_and_depth_are_reached_and_not_passed() -> Outcome {
    let nested = |depth| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    let long = format!("{}x ", "x+".repeat(2047));
    all_are_worth(&[(&nested(64), 3.0), (&long, 6144.0)])?;
    for text in [nested(65), long + " ", "-".repeat(4000), "x^".repeat(2000), "[".repeat(4000)] {
        assert!(worth(&text).unwrap_err()[0].message.contains("past the limit"));
    }
    Ok(())
}

#[test]
fn working_a_formula_out_allocates_nothing() -> Outcome {
    let formula = Formula::compile("if(a > 1, max(a, 2) ^ 1.5, [1, 2]) + mod(a, 2)", &mut &["a"])?;
    let counted = allocation_counter::measure(|| assert_eq!(formula.evaluate(&mut [4.0]), 8.0));
    assert_eq!(counted.count_total, 0);
    Ok(())
}

#[test]
fn a_template_rounds_as_stats_do_and_keeps_doubled_braces() -> Outcome {
    let template = Template::compile("{{{a}}} é {a * 8} {-a / 100} {1.005}", &mut &["a"])?;
    assert_eq!(template.fill(&mut [0.125]), "{0.13} é 1 0 1.01");
    Ok(())
}

#[test]
fn a_fault_of_a_template_is_placed_in_its_whole_text() {
    let faults = Template::compile("é {b} } {a", &mut &["a"]).unwrap_err();
    let spans: Vec<_> = faults.iter().map(|fault| fault.span.clone()).collect();
    assert_eq!(spans, [4..5, 7..8, 9..10]);
}
