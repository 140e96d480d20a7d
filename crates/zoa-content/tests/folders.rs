//! A pack's folder, with what else people keep in it.

use std::error::Error;
use std::fs;

use zoa_content::editor::PackEditor;
use zoa_content::{Diagnostics, Pack, scenario_files};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Files<'a> = [(&'a str, &'a str)];

const CARGO: &str = "[package]\nname = 'game'\n[dependencies]\nserde = '1'\n[features]";

fn folder(files: &Files<'_>) -> Outcome<tempfile::TempDir> {
    let root = tempfile::tempdir()?;
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        fs::write(path, text)?;
    }
    Ok(root)
}

/// The abilities' ids and then the warnings, or else the errors.
fn outline(loaded: Result<Pack, Diagnostics>) -> Vec<String> {
    match loaded {
        Ok(pack) => {
            let ids = pack.rules().abilities().keys().map(ToString::to_string);
            ids.chain(pack.warnings().iter().map(|it| it.message())).collect()
        }
        Err(faults) => faults.iter().map(|it| it.message()).collect(),
    }
}

/// From the disk, and the same from memory and in the editor.
fn load(files: &Files<'_>) -> Outcome<Vec<String>> {
    let root = folder(files)?;
    let loaded = outline(Pack::load(root.path()));
    let in_memory = files.iter().map(|(name, text)| (format!("assets/pack/{name}"), text));
    assert_eq!(outline(Pack::from_files(in_memory)), loaded);
    let editor = PackEditor::open(root.path());
    let faults: Vec<_> = editor.faults().iter().map(|it| it.diagnostic.message()).collect();
    assert_eq!(editor.pack().map_or(faults, |pack| outline(Ok(pack.clone()))), loaded);
    Ok(loaded)
}

#[test]
fn another_programs_file_gets_one_error_whose_advice_leaves_it_out() -> Outcome {
    for (name, text) in [
        ("Cargo.toml", CARGO),
        ("tools/config [old].toml", "volume = 3\n[stats]\nshow_fps = true"),
        ("config.toml", "[settings]\nfullscreen = true\nvolume = 3"),
    ] {
        let errors = load(&[("dash.toml", "abilities.dash = {}"), (name, text)])?;
        assert_eq!(errors.len(), 1, "{errors:?}");
        let advice =
            errors[0].split('`').find(|it| it.starts_with("ignore = ")).ok_or("no advice")?;
        let pack = format!("abilities.dash = {{}}\n[settings]\n{advice}");
        assert_eq!(load(&[("dash.toml", &pack), (name, text)])?, ["dash"]);
    }
    Ok(())
}

#[test]
fn patterns_count_from_the_top_folder_and_take_whole_folders() -> Outcome {
    for (patterns, kept) in [
        ("'old.toml'", &["deep", "nested"][..]),
        ("'./old.toml', '/drafts/'", &[]),
        ("'*/old.toml'", &["deep", "top"]),
        ("'**/old.toml'", &[]),
        (r"'drafts\more'", &["nested", "top"]),
        ("'o*'", &["deep", "nested"]),
    ] {
        let settings = format!("settings.ignore = [{patterns}]");
        let files = [
            ("z.toml", settings.as_str()),
            ("old.toml", "abilities.top = {}"),
            ("drafts/old.toml", "abilities.nested = {}"),
            ("drafts/more/old.toml", "abilities.deep = {}"),
        ];
        assert_eq!(load(&files)?, kept, "{patterns}");
    }
    Ok(())
}

#[test]
fn an_ignored_file_is_not_read_at_all() -> Outcome {
    let files = [
        ("pack.toml", "abilities.dash = {}\nsettings.ignore = ['config.toml', 'target']"),
        ("config.toml", "settings.ignore = ['d*']\nnot even TOML"),
        ("dodge.toml", "abilities.dodge = {}"),
        ("target/copy.scenario.toml", ""),
    ];
    assert_eq!(load(&files)?, ["dash", "dodge"]);
    assert!(scenario_files(folder(&files)?.path())?.is_empty());
    Ok(())
}

#[test]
fn a_list_that_cannot_work_is_pointed_out() -> Outcome {
    assert_eq!(
        load(&[("a.toml", ""), ("deep/b.toml", "settings.ignore = ['c.toml']")])?,
        ["settings.ignore: does nothing here: move it to a file of the pack's top folder"]
    );
    assert_eq!(
        load(&[("a.toml", "settings.ignore = ['[c.toml']")])?,
        ["settings.ignore: `[c.toml` is no pattern: invalid range pattern"]
    );
    Ok(())
}

#[test]
fn each_of_several_top_folders_has_its_own_list() {
    let files = [
        ("base/pack.toml", "settings.ignore = ['extra.toml']"),
        ("base/extra.toml", CARGO),
        ("mod/extra.toml", "abilities.dash = {}"),
    ];
    assert_eq!(outline(Pack::from_folders(["base", "mod"], files)), ["dash"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_nowhere_is_skipped_if_it_is_hidden_or_ignored_and_else_named() -> Outcome {
    let root = folder(&[("pack.toml", "abilities.dash = {}\nsettings.ignore = ['local.toml']")])?;
    let link = |name: &str| std::os::unix::fs::symlink("someone.4242", root.path().join(name));
    for name in [".#pack.toml", ".#fight.scenario.toml", "local.toml"] {
        link(name)?;
    }
    assert_eq!(outline(Pack::load(root.path())), ["dash"]);
    assert!(scenario_files(root.path())?.is_empty());

    link("lost.toml")?;
    assert!(outline(Pack::load(root.path()))[0].starts_with("cannot be read"));
    Ok(())
}
