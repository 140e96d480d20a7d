//! Renaming, held against a whole game: the starter has nearly every kind of definition and of reference.

#[expect(dead_code, reason = "each test file uses a part of it")]
mod common;

use std::collections::HashSet;

use common::{Desk, Outcome};
use zoa_content::Section;
use zoa_content::editor::PackEditor;

/// The kinds that the starter lacks.
const MORE: &str = "
always.calm.modifiers = [{ stat = 'haste', flat = '0 * grit' }]
sets.garb.bonuses = [{ pieces = 1, grants = ['sip'] }]
items.hood = { slot = 'coat', set = 'garb' }";

/// The rules know the resource by its id, and the stat is named after it.
const FIXED: [(Section, &str); 2] =
    [(Section::Stats, "max_health"), (Section::Resources, "health")];

#[test]
fn with_every_definition_renamed_the_pack_has_no_fault_and_its_scenarios_still_pass() -> Outcome {
    let desk = Desk::new()?;
    desk.write("game/more.toml", MORE)?;
    let open = || PackEditor::open(desk.0.path().join("game"));
    let all: Vec<_> = open().definitions().map(|it| (it.section, it.id.clone())).collect();
    let sections: HashSet<_> = all.iter().map(|(section, _)| *section).collect();
    assert_eq!(sections.len(), Section::all().count());

    for (section, id) in all {
        let editor = open();
        let definition = editor.definition(section, &id).ok_or("it has gone")?;
        // With a suffix, so that what goes by the order of ids stays as it is.
        let new = format!("{id}_2");
        let draft = editor.rename(definition, &new);
        if FIXED.contains(&(section, &id)) {
            assert!(draft.is_err(), "{id}");
        } else if (section, &*id) == (Section::Attributes, "max_health") {
            assert_eq!(draft?.notes(), ["It will no longer set the stat `max_health`."]);
        } else {
            draft.and_then(|draft| draft.save()).map_err(|why| format!("{id}: {why}"))?;
            let after = open();
            let was = &after.definition(section, &new).ok_or("it is not renamed")?.keys["was"];
            assert_eq!((was[0].as_str(), after.faults().len()), (Some(&*id), 0));
        }
    }
    let tested = desk.zoa("test game")?;
    assert_eq!(tested.status, Some(0), "{}{}", tested.out, tested.err);
    Ok(())
}
