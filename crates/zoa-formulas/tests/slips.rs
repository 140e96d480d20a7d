//! What a formula with a mistake in it is told.

use zoa_formulas::Formula;

fn told(texts: &[&str]) -> String {
    let mut lines = Vec::new();
    for text in texts {
        lines.push((*text).to_owned());
        let compiled = Formula::compile(text, &mut &["a", "b", "c", "x", "health"]);
        for fault in compiled.expect_err(text) {
            let indent = " ".repeat(text[..fault.span.start].chars().count());
            let underline = "^".repeat(text[fault.span.clone()].chars().count());
            lines.push(format!("{indent}{underline} {fault}"));
        }
    }
    lines.join("\n")
}

#[test]
fn each_habit_from_elsewhere_gets_its_own_remedy() {
    insta::assert_snapshot!(told(&[
        "a = 1",
        "a && b",
        "a || b",
        "!a",
        "x ? a : b",
        "0,5 * a",
        "floor(0,5)",
        "1,000",
        "2x",
        "2 × a",
        "2 x a",
        "a < b < c",
        "d6 + 1",
        "self.health",
        "a ** 2",
        "a % 2",
        "7%2",
        "a => b",
        "a − b",
        "min(a; b)",
        "if a then b else c",
        "attack speed * 2",
    ]));
}

#[test]
fn a_fault_of_syntax_is_underlined_where_it_is() {
    insta::assert_snapshot!(told(&[
        " ",
        "a +",
        "* a",
        "(a + b",
        "[a, b)",
        "a + b)",
        "[]",
        "a.",
        "a.b.c",
        "`a",
        "1 + not a",
        "a $ b",
        "(a)(b)",
        "1e999",
        "1001d6",
        "2d0",
        "a, b",
        "f(, a)",
        "f(a",
    ]));
}

#[test]
fn every_unknown_name_and_wrong_call_is_reported_at_once() {
    insta::assert_snapshot!(told(&[
        "helth + flor(a * 2) + min(a) + clamp(a, b) + abs()",
        "2d6 + random(1, 2) + mana +",
    ]));
}
