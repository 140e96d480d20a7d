//! From typed text to keys, and from faults back to fields.

use insta::assert_snapshot;
use zoa_content::Section::{Abilities, Loot, Tracks, Units};
use zoa_content::editor::{Form, Input, Typed};

use crate::{DASH, Desk, Outcome};

const PACK: &str = r#"resources = { mana.max = 9, health.max = 9 }
conditions."a, b" = {}
conditions.c = {}

[abilities.bolt]
about = """
Two
lines. """
category   = "Charged" # spelled so
cast_time = 1.0
cooldown = [
  3, # first
  2, # second
  1,
]
cancel = ["ON_MOVE", "during_cast"]
costs = [
  { resource = "mana", amount = 1 }, # one
  { resource = "mana", amount = 2 }, # two
]
applied_conditions = ["a, b"]
blocking_conditions = ["a, b"]
damage = [1, 2]
values = { range = 5 }
extra.icon = "bolt.png"
"#;

/// The lines that a save takes out of the file and puts in.
fn diff(typed: &[(&str, &str)]) -> Outcome<String> {
    let after = Desk::new(PACK)?.save(Abilities, "bolt", typed)?;
    let only = |sign, of: &str, not: &str| {
        of.lines()
            .filter(|line| !not.lines().any(|it| it == *line))
            .map(|line| format!("{sign} {line}\n"))
            .collect::<String>()
    };
    Ok(only('-', PACK, &after) + &only('+', &after, PACK))
}

fn faults(form: &Form) -> String {
    let all = form.root().all().into_iter();
    all.flat_map(|field| field.faults.iter().map(|(_, why)| format!("{}: {why}\n", field.name)))
        .collect()
}

#[test]
fn sending_every_field_back_as_a_browser_does_changes_nothing() -> Outcome {
    let desk = Desk::new(PACK)?;
    let shown = desk.form(Abilities, "bolt", &[])?;
    let values = shown.root().all().into_iter().filter(|it| matches!(it.input, Input::Value(..)));
    let mut typed: Typed = values.map(|it| (&it.name, it.text().replace('\n', "\r\n"))).collect();
    typed.set("cancel", "during_cast, on_move");
    assert!(!Form::editing(&desk.editor, desk.get(Abilities, "bolt")?, &typed).is_changed());
    Ok(())
}

#[test]
fn a_save_changes_only_the_lines_of_what_was_typed() -> Outcome {
    assert_snapshot!(diff(&[("category", "instant"), ("cooldown", "3, 1"), ("cast_time", "")])?, @r#"
    - category   = "Charged" # spelled so
    - cast_time = 1.0
    -   2, # second
    + category   = "instant" # spelled so
    "#);
    assert_snapshot!(diff(&[("costs", "1"), ("costs", "new"), ("costs", "blank"), ("costs.1.amount", "2.5"), ("costs.new.resource", "mana"), ("costs.new.amount", ".5, 1")])?, @r#"
    -   { resource = "mana", amount = 1 }, # one
    -   { resource = "mana", amount = 2 }, # two
    +   { resource = "mana", amount = 2.5 }, # two
    +   { resource = "mana", amount = [0.5, 1] },
    "#);
    assert_snapshot!(diff(&[("blocking_conditions", r#""a, b", "c""#), ("values.0.id", "reach"), ("lock", "hands")])?, @r#"
    - blocking_conditions = ["a, b"]
    - values = { range = 5 }
    + blocking_conditions = ["a, b", "c"]
    + values = { reach = 5 }
    + lock = "hands"
    "#);
    Ok(())
}

#[test]
fn a_short_form_stays_short_until_it_needs_a_second_key() -> Outcome {
    assert_snapshot!(diff(&[("damage.amount", "1, 3"), ("applied_conditions.0.id", "c")])?, @r#"
    - applied_conditions = ["a, b"]
    - damage = [1, 2]
    + applied_conditions = ["c"]
    + damage = [1, 3]
    "#);
    assert_snapshot!(diff(&[("damage.crit", "false"), ("applied_conditions.0.stacks", "2")])?, @r#"
    - applied_conditions = ["a, b"]
    - damage = [1, 2]
    + applied_conditions = [{ id = "a, b", stacks = 2 }]
    + damage = { amount = [1, 2], crit = false }
    "#);
    Ok(())
}

#[test]
fn a_number_that_could_be_misread_is_refused() -> Outcome {
    let desk = Desk::new(DASH)?;
    for text in ["1,5", "1,000", "1,5, 2", "2s", "1 000", "1e999", "2; 3", "9/8"] {
        let mut form = desk.form(Abilities, "dash", &[("cooldown", text)])?;
        assert!(form.draft(&desk.editor).is_err(), "{text}");
        let field = form.field("cooldown").ok_or("no field")?;
        assert_eq!((field.has_error(), field.text()), (true, text));
    }
    assert_eq!(
        desk.save(Abilities, "dash", &[("cooldown", " [3, +2.5, 1e0] ")])?,
        "[abilities.dash]\ncooldown = [3, 2.5, 1.0]\n"
    );
    Ok(())
}

#[test]
fn ranks_and_shares_can_be_typed_as_the_lists_show_them() -> Outcome {
    for (typed, written) in [("9 / 8 / 7", "[9, 8, 7]"), ("50%", "0.5")] {
        let text = Desk::new(DASH)?.save(Abilities, "dash", &[("cooldown", typed)])?;
        assert_eq!(text, format!("[abilities.dash]\ncooldown = {written}\n"));
    }
    Ok(())
}

#[test]
fn a_field_for_a_number_takes_a_formula_and_a_number_again() -> Outcome {
    let mut desk = Desk::new(DASH)?;
    for (typed, written) in [("6 / this.rank", "\"6 / this.rank\""), ("4", "4")] {
        let text = desk.save(Abilities, "dash", &[("cooldown", typed)])?;
        assert_eq!(text, format!("[abilities.dash]\ncooldown = {written}\n"));
        desk = Desk::new(&text)?;
        let form = desk.form(Abilities, "dash", &[])?;
        assert_eq!(form.field("cooldown").ok_or("no field")?.text(), typed);
    }
    Ok(())
}

#[test]
fn a_fault_inside_a_formula_lands_beside_its_field() -> Outcome {
    let desk = Desk::new(PACK)?;
    let mut form = desk.form(Abilities, "bolt", &[("cooldown", "1 + manna")])?;
    _ = form.draft(&desk.editor)?;
    let found = faults(&form);
    assert!(found.starts_with("cooldown: ") && found.contains("did you mean `mana`?"), "{found}");
    Ok(())
}

#[test]
fn each_fault_lands_beside_its_field_after_rows_have_moved() -> Outcome {
    let desk = Desk::new(PACK)?;
    let typed = [
        ("costs", "1"),
        ("costs", "blank"),
        ("costs", "new"),
        ("costs.new.resource", "manna"),
        ("costs.new.amount", "1"),
        ("cooldown", "3, -2"),
        ("damage.dice", "d"),
        ("cast_time", "very soon"),
    ];
    let mut form = desk.form(Abilities, "bolt", &typed)?;
    assert!(form.draft(&desk.editor).is_err());
    assert_snapshot!(faults(&form), @r"
    cast_time: `very` and `soon` have no operator: put one between them, or an id with a space in backticks
    cooldown: must be at least 0 seconds, not -2
    costs.new.resource: there is no resource `manna`; did you mean `mana`?
    damage.dice: dice are written like `2d6`, not `d`; a bonus goes in `amount`
    ");
    assert_eq!(desk.text()?, PACK);
    Ok(())
}

#[test]
fn an_attribute_is_typed_as_the_schema_says() -> Outcome {
    let schema = "attributes = { hp = { type = 'int', about = 'x' }, title = { type = 'text', about = 'x' } }\n";
    let desk = Desk::new(&format!("{schema}[units.orc.attributes]\nhp = 5\n"))?;
    let mut form = desk.form(
        Units,
        "orc",
        &[("attributes.0.value", "5.5"), ("attributes.n.id", "HP"), ("attributes.n.value", "1")],
    )?;
    assert!(form.draft(&desk.editor).is_err());
    assert_snapshot!(faults(&form), @r"
    attributes.0.value: `5.5` is not a whole number
    attributes.n.id: `HP` is given twice
    ");
    let typed = [
        ("attributes", "n"),
        ("attributes.n.id", "title"),
        ("attributes.n.value", "007"),
        ("abilities", ""),
    ];
    assert_eq!(
        desk.save(Units, "orc", &typed)?,
        format!("{schema}[units.orc.attributes]\ntitle = \"007\"\n")
    );
    Ok(())
}

#[test]
fn a_new_loot_entry_is_nothing_until_it_names_an_award() -> Outcome {
    let desk = Desk::new("loot.t.entries = [{ item = 'a' }]")?;
    assert!(!desk.form(Loot, "t", &[("entries.n.weight", "0")])?.is_changed());
    Ok(())
}

#[test]
fn comments_stay_with_what_they_are_about() -> Outcome {
    let text = "resources.health.max = 1\n[abilities.a]\ntags = [\n  # first\n  'a', # a\n  'b', # b\n]\ndamage = [\n  1, # low\n  2,\n]\n[abilities.a.values]\nrange = 5 # metres\nwidth = 1\n";
    let typed = [("tags", "[new], a, c, b"), ("damage.crit", "false"), ("values.0.id", "reach")];
    assert_snapshot!(Desk::new(text)?.save(Abilities, "a", &typed)?, @r#"
    resources.health.max = 1
    [abilities.a]
    tags = [
      "[new]",
      # first
      'a', # a
      "c",
      'b', # b
    ]
    damage = { amount = [
      1, # low
      2,
    ], crit = false }
    [abilities.a.values]
    reach = 5 # metres
    width = 1
    "#);
    let desk = Desk::new("# The boss.\n[units.q.attributes]\nhp = 1\n\n[units.r]\n")?;
    assert_eq!(
        desk.save(Units, "q", &[("attributes", "")])?,
        "# The boss.\n[units.q]\n\n[units.r]\n"
    );
    Ok(())
}

#[test]
fn names_that_are_typed_in_another_order_take_their_comments_along() -> Outcome {
    let file = |first, second| format!("[abilities.a]\ntags = [\n{first}{second}]\n");
    let [fire, frost] = ["  'fire', # hot\n", "  'frost', # cold\n"];
    let desk = Desk::new(&file(fire, frost))?;
    assert_eq!(desk.save(Abilities, "a", &[("tags", "frost, fire")])?, file(frost, fire));
    Ok(())
}

#[test]
fn any_list_of_ranks_can_be_typed_over_any_other() -> Outcome {
    let lists = ["1", "1, 1", "1, 2", "2, 1", "1, 2, 3", "3, 1, 1, 2", "2, 2, 3, 1, 4"];
    for (before, after) in lists.iter().flat_map(|before| lists.map(|after| (before, after))) {
        let desk = Desk::new(&format!("[tracks.t.curve]\nlevels = 1\npolynomial = [{before}]\n"))?;
        let draft = desk.form(Tracks, "t", &[("curve.polynomial", after)])?.draft(&desk.editor)?;
        assert_eq!(
            draft.text(),
            desk.text()?.replace(&format!("[{before}]"), &format!("[{after}]"))
        );
    }
    Ok(())
}
