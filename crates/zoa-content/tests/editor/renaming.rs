//! Names that a rename must leave alone, or tell of.

use std::fs;

use zoa_content::Section::{self, Abilities, Conditions, Stats};
use zoa_content::editor::Draft;

use super::{Desk, Outcome};

fn renamed(desk: &Desk, section: Section, old: &str, new: &str) -> Outcome<Draft> {
    Ok(desk.editor.rename(desk.get(section, old)?, new)?)
}

#[test]
fn a_name_that_is_also_the_tag_of_a_row_stays_and_the_definition_goes_on_answering_to_it() -> Outcome
{
    let desk = Desk::new(
        "resources.health.max = 9
         abilities.fire.damage = 1
         abilities.spark.effects = [{ damage = 10, tags = ['fire.small'] }]
         always.hot.adjusts = [{ what = 'damage_dealt', of = 'fire', more = 1 }]",
    )?;
    let draft = renamed(&desk, Abilities, "fire", "blaze")?;
    assert!(
        draft.text().contains("of = 'fire'") && draft.text().contains("blaze.tags = [\"fire\"]")
    );
    assert!(draft.notes()[0].contains("`always.hot.adjusts.of`"));
    Ok(())
}

#[test]
fn a_new_id_that_something_else_answers_to_is_told_of_where_it_will_mean_more() -> Outcome {
    let desk = Desk::new(
        "conditions = { dazed = {}, rooted.tags = ['cc'] }
         abilities.dash.blocking_conditions = ['dazed']",
    )?;
    assert_eq!(
        renamed(&desk, Conditions, "dazed", "cc")?.notes(),
        [
            "Something else answers to `cc` already, and `abilities.dash.blocking_conditions` will mean that too."
        ]
    );
    assert!(renamed(&desk, Conditions, "dazed", "dizzy")?.notes().is_empty());
    Ok(())
}

#[test]
fn the_definitions_in_a_file_of_scenarios_count_as_those_of_the_pack_do() -> Outcome {
    let desk = Desk::new("stats.grit.base = 3")?;
    let scenarios = "content = ['.']\nstats.wit = {}\nunits.orc.attributes.grit = 7\n[attributes.grit]\ntype = 'int'\n";
    fs::write(desk.path("pack/b.scenario.toml"), scenarios)?;
    assert!(
        renamed(&desk, Stats, "grit", "wit")
            .is_err_and(|why| why.to_string().contains("b.scenario.toml"))
    );

    renamed(&desk, Stats, "grit", "nerve")?.save()?;
    let expected = scenarios.replace("grit", "nerve") + "was = [\"grit\"]\n";
    assert_eq!(fs::read_to_string(desk.path("pack/b.scenario.toml"))?, expected);
    Ok(())
}

#[test]
fn a_name_in_doubled_braces_is_no_formula() -> Outcome {
    let desk = Desk::new(
        "stats.grit.base = 3\nabilities.brace.tooltip = '{{grit}} is {grit}, {{{grit}}}'",
    )?;
    assert!(
        renamed(&desk, Stats, "grit", "nerve")?.text().contains("{{grit}} is {nerve}, {{{nerve}}}")
    );
    Ok(())
}
