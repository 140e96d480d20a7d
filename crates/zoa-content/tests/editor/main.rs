//! Editing a pack's files, with no server.

mod forms;
mod layouts;
mod renaming;
mod round_trip;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use zoa_content::Section::{self, Abilities, Conditions};
use zoa_content::editor::{Definition, EditError, Form, PackEditor, Table, Typed};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A folder whose pack is `pack/a.toml`.
struct Desk {
    folder: tempfile::TempDir,
    editor: PackEditor,
}

impl Desk {
    fn new(text: &str) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("pack"))?;
        fs::write(folder.path().join("pack/a.toml"), text)?;
        Ok(Self { editor: PackEditor::open(folder.path().join("pack")), folder })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn text(&self) -> Outcome<String> {
        Ok(fs::read_to_string(self.path("pack/a.toml"))?)
    }

    fn reopen(&mut self) {
        self.editor = PackEditor::open(self.editor.root());
    }

    fn get(&self, section: Section, id: &str) -> Outcome<&Definition> {
        Ok(self.editor.definition(section, id).ok_or("it is not defined")?)
    }

    fn form(&self, section: Section, id: &str, typed: &[(&str, &str)]) -> Outcome<Form> {
        Ok(Form::editing(
            &self.editor,
            self.get(section, id)?,
            &Typed::from_iter(typed.iter().copied()),
        ))
    }

    fn save(&self, section: Section, id: &str, typed: &[(&str, &str)]) -> Outcome<String> {
        self.form(section, id, typed)?.draft(&self.editor)?.save()?;
        self.text()
    }
}

const DASH: &str = "[abilities.dash]\ncooldown = 2\n";

#[test]
fn a_file_that_changed_underneath_is_not_written() -> Outcome {
    let mut desk = Desk::new(DASH)?;
    let (dash, theirs) = (desk.get(Abilities, "dash")?.clone(), format!("{DASH}# mine\n"));
    let draft = desk.form(Abilities, "dash", &[("cooldown", "3")])?.draft(&desk.editor)?;
    assert!(!desk.editor.is_stale());
    fs::write(desk.path("pack/a.toml"), &theirs)?;
    assert!(desk.editor.is_stale());
    assert!(matches!(draft.save(), Err(EditError::Changed(_))));
    desk.reopen();
    assert!(matches!(desk.editor.delete(&dash), Err(EditError::Changed(_))));
    assert_eq!(desk.text()?, theirs);
    Ok(())
}

#[test]
fn a_new_file_and_a_changed_sheet_make_it_stale() -> Outcome {
    let mut desk = Desk::new("[[sheets]]\nfile = 'u.csv'")?;
    for (name, text) in [("u.csv", "name,hp\norc,1"), ("u.csv", "name,hp\norc,2"), ("b.toml", "")] {
        fs::write(desk.path("pack").join(name), text)?;
        assert!(desk.editor.is_stale(), "{name}");
        desk.reopen();
        assert!(!desk.editor.is_stale());
    }
    assert_eq!(
        desk.editor.pack().and_then(|pack| pack.sheet_of("ORC")).map(|(_, row)| row),
        Some(2)
    );
    Ok(())
}

#[test]
fn an_edit_that_breaks_another_definition_is_refused() -> Outcome {
    let text =
        format!("{DASH}blocking_conditions = ['cc']\n[conditions.stun]\ntags = ['cc.stun']\n");
    let desk = Desk::new(&text)?;
    let refused =
        desk.editor.delete(desk.get(Conditions, "stun")?)?.save().unwrap_err().to_string();
    assert!(refused.starts_with("abilities.dash.blocking_conditions: "), "{refused}");
    let mut form = desk.form(Conditions, "stun", &[("tags", "")])?;
    assert!(form.draft(&desk.editor)?.save().is_err());
    assert_eq!((form.root().faults[0].1.as_str(), desk.text()?), (refused.as_str(), text));
    Ok(())
}

#[test]
fn a_pack_with_errors_opens_and_can_be_mended_one_error_at_a_time() -> Outcome {
    let mut desk = Desk::new(
        "[abilities.a]\ncooldwon = 1\n[abilities.b]\ncosts = 5\n[trees.t]\ncurrency = 'p'\nnodes.n.ranks = 0\n",
    )?;
    let places = desk.editor.faults().iter().map(|it| format!("{:?} {:?}", it.definition, it.path));
    insta::assert_snapshot!(places.collect::<Vec<_>>().join("\n"), @r#"
    Some((Abilities, "a")) [Key("cooldwon")]
    Some((Abilities, "b")) [Key("costs")]
    Some((Nodes, "n")) [Key("ranks")]
    "#);
    desk.save(Abilities, "a", &[("?cooldwon", ""), ("cooldown", "1")])?;
    desk.reopen();
    desk.save(Abilities, "b", &[("costs", "")])?;
    desk.reopen();
    desk.save(Section::Nodes, "n", &[("ranks", "")])?;
    desk.reopen();
    assert!(desk.editor.pack().is_some());
    assert_eq!(
        desk.text()?,
        "[abilities.a]\ncooldown = 1\n[abilities.b]\n[trees.t]\ncurrency = 'p'\nnodes.n = {}\n"
    );
    Ok(())
}

#[test]
fn a_file_that_is_not_toml_shows_its_definitions_and_is_left_alone() -> Outcome {
    let desk = Desk::new(&format!("{DASH}name = oops\n"))?;
    assert!(matches!(desk.editor.delete(desk.get(Abilities, "dash")?), Err(EditError::NotToml(_))));
    Ok(())
}

#[test]
fn an_id_is_never_a_path() -> Outcome {
    let desk = Desk::new("[stats.x]\n")?;
    desk.editor.create(Abilities, "../x", &Table::new())?.save()?;
    assert_eq!(fs::read_to_string(desk.path("pack/abilities.toml"))?, "[abilities.\"../x\"]\n");
    assert_eq!(fs::read_dir(&desk.folder)?.count(), 1);
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_pack_is_not_written_through() -> Outcome {
    let mut desk = Desk::new("")?;
    fs::write(desk.path("outside.toml"), DASH)?;
    std::os::unix::fs::symlink(desk.path("outside.toml"), desk.path("pack/b.toml"))?;
    desk.reopen();
    assert!(matches!(
        desk.editor.delete(desk.get(Abilities, "dash")?)?.save(),
        Err(EditError::Outside(_))
    ));
    let draft = desk.editor.create(Conditions, "c", &Table::new())?;
    std::os::unix::fs::symlink(desk.path("new.toml"), desk.path("pack/conditions.toml"))?;
    assert!(matches!(draft.save(), Err(EditError::Changed(_))));
    assert_eq!(
        (fs::read_to_string(desk.path("outside.toml"))?.as_str(), desk.path("new.toml").exists()),
        (DASH, false)
    );
    Ok(())
}

#[test]
fn a_file_that_is_marked_read_only_is_not_replaced() -> Outcome {
    let desk = Desk::new(DASH)?;
    let mut permissions = desk.path("pack/a.toml").metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("pack/a.toml"), permissions)?;
    assert!(matches!(
        desk.editor.delete(desk.get(Abilities, "dash")?)?.save(),
        Err(EditError::ReadOnly(_))
    ));
    Ok(())
}

#[test]
fn an_empty_folder_takes_a_first_definition_and_a_taken_id_is_refused() -> Outcome {
    let folder = tempfile::tempdir()?;
    PackEditor::open(folder.path()).create(Abilities, " dash ", &Table::new())?.save()?;
    let again = PackEditor::open(folder.path()).create(Abilities, "DASH", &Table::new());
    assert!(again.unwrap_err().to_string().starts_with("`dash` is already in "));
    Ok(())
}

#[test]
fn a_new_definition_cannot_take_a_former_id() -> Outcome {
    let desk = Desk::new("abilities.blaze.was = ['flare']")?;
    let refused = desk.editor.create(Abilities, "Flare", &Table::new()).unwrap_err();
    assert_eq!(refused.to_string(), "old saves know `blaze` as `Flare`: choose another id");
    assert!(desk.editor.create(Conditions, "flare", &Table::new()).is_ok());
    Ok(())
}

#[test]
fn references_follow_ids_tags_and_the_parents_of_tags() -> Outcome {
    let desk = Desk::new(
        "conditions.stun = { tags = ['cc.stun'], suppressed_by = ['calm'] }
         conditions.calm = { immune_to = ['CC'], removes = ['cc.stun'] }
         conditions.slow.tags = ['cc.slow']
         abilities.bash = { target_conditions = [{ id = 'Stun' }], blocking_conditions = ['cc.slow'] }",
    )?;
    let found = desk.editor.references(desk.get(Conditions, "stun")?);
    let found: Vec<_> =
        found.iter().map(|it| format!("{} {:?} {}", it.from.id, it.relation, it.name)).collect();
    assert_eq!(
        found,
        ["bash Applies Stun", "calm Blocks CC", "calm Blocks calm", "calm Removes cc.stun"]
    );
    Ok(())
}

#[test]
fn an_item_is_named_by_the_tables_that_drop_it_and_by_its_tags() -> Outcome {
    let desk = Desk::new(
        "slots.arm = {}
         items = { buckler = { slot = 'arm', tags = ['shield.small'] }, bow.blocks = ['shield', 'arm'] }
         affixes.stout.weights.shield = 1
         loot.imp.entries = [{ item = 'Buckler' }, { currency = 'bow' }]",
    )?;
    let told = |section, id| -> Outcome<Vec<_>> {
        let found = desk.editor.references(desk.get(section, id)?);
        Ok(found.iter().map(|it| format!("{} {}", it.from.id, it.key)).collect())
    };
    assert_eq!(
        told(Section::Items, "buckler")?,
        ["stout weights", "bow blocks", "imp entries.item"]
    );
    assert_eq!(told(Section::Items, "bow")?, [""; 0]);
    assert_eq!(told(Section::Slots, "arm")?, ["buckler slot", "bow blocks"]);
    Ok(())
}

#[test]
fn references_reach_every_kind_of_definition_in_any_spelling_and_at_any_depth() -> Outcome {
    let desk = Desk::new(
        "stats = { might = {}, carry.from.might = 2 }
         abilities.bash.damage = { from.might = 1, scale_by = 'might' }
         tracks.fame = { xp = [0], rewards = [{ level = 1, modifiers = [{ stat = 'Might', flat = 1 }] }] }
         trees.arms.currency = 'marks'
         trees.arms.nodes = { grip.was = ['hold'], a.requires = ['grip'], b.requires.grip = 1 }",
    )?;
    let told = |section, id| -> Outcome<Vec<_>> {
        let found = desk.editor.references(desk.get(section, id)?);
        Ok(found.iter().map(|it| format!("{} {:?} {}", it.from.id, it.relation, it.key)).collect())
    };
    assert_eq!(
        told(Section::Stats, "might")?,
        [
            "bash Names damage.from",
            "bash Names damage.scale_by",
            "carry Names from",
            "fame Names rewards.modifiers.stat"
        ]
    );
    assert_eq!(told(Section::Nodes, "grip")?, ["a Needs requires", "b Needs requires"]);
    Ok(())
}

#[test]
fn a_new_file_points_at_the_nearest_schema_if_there_is_one() -> Outcome {
    let desk = Desk::new("stats.might = {}")?;
    let first_line = |folder: &str| -> Outcome<String> {
        fs::create_dir_all(desk.path(folder))?;
        let draft = PackEditor::open(desk.path(folder)).create(Abilities, "dash", &Table::new())?;
        draft.save()?;
        let text = fs::read_to_string(draft.file())?;
        fs::remove_file(draft.file())?;
        Ok(text.lines().next().unwrap_or_default().into())
    };
    assert_eq!(first_line("pack")?, "[abilities.dash]");

    fs::write(desk.path("pack/zoa.schema.json"), zoa_content::json_schema())?;
    assert_eq!(first_line("pack")?, "#:schema zoa.schema.json");
    assert_eq!(first_line("pack/magic/fire")?, "#:schema ../../zoa.schema.json");
    Ok(())
}

#[test]
fn a_fault_beside_its_field_loses_only_its_place_whatever_the_id_is() -> Outcome {
    // The first is part of the section's own name, and the second has the separator in it.
    for id in ["a", "a: b"] {
        let desk = Desk::new(&format!("abilities.'{id}'.cooldown = 1"))?;
        let mut form = desk.form(Abilities, id, &[("cooldown", "-1")])?;
        _ = form.draft(&desk.editor)?;
        let faults = &form.field("cooldown").ok_or("no field")?.faults;
        assert_eq!(faults[0].1, "must be at least 0 seconds, not -1");
    }
    Ok(())
}

#[test]
fn each_draft_starts_from_the_file_and_not_from_an_earlier_draft() -> Outcome {
    let desk = Desk::new(DASH)?;
    for cooldown in ["2", "1000", "3", "2"] {
        let mut form = desk.form(Abilities, "dash", &[("cooldown", cooldown)])?;
        let draft = form.draft(&desk.editor)?;
        let expected = format!("[abilities.dash]\ncooldown = {cooldown}");
        assert_eq!(draft.text().trim(), expected);
        assert_eq!(form.definition_in(&draft).and_then(Definition::text), Some(expected));
    }
    Ok(())
}
