//! The manual is held against the loader.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde_json::Value;
use zoa_content::ScenarioFile;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn pages() -> Outcome<Vec<(String, String)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs"))?.map(|entry| entry.map(|it| it.path()));
    let read = |path: std::io::Result<std::path::PathBuf>| -> Outcome<_> {
        let path = path?;
        Ok((path.display().to_string(), fs::read_to_string(path)?))
    };
    docs.filter(|path| !path.as_ref().is_ok_and(|it| it.extension() == Some("png".as_ref())))
        .chain([Ok(root.join("README.md"))])
        .map(read)
        .collect()
}

#[test]
fn each_toml_example_loads_without_a_warning_and_its_scenarios_pass() -> Outcome {
    let mut examples = 0;
    for (name, page) in pages()? {
        let blocks = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        // Those that name their file make a pack together, which the command's tests write and run.
        for text in blocks.filter(|text| !text.starts_with("# arena/")) {
            let file = ScenarioFile::from_strings((&name, text), [])?;
            assert_eq!(file.pack.warnings(), []);
            file.scenarios
                .into_iter()
                .try_for_each(|it| it.map_err(|faulty| faulty.faults)?.test())?;
            file.fights
                .into_iter()
                .try_for_each(|it| it.map_err(|faulty| faulty.faults)?.test())?;
            examples += 1;
        }
    }
    assert!(examples > 5);
    Ok(())
}

#[test]
fn each_page_with_a_program_is_run_and_each_link_leads_somewhere() -> Outcome {
    for (name, page) in pages()? {
        let (folder, file) = (
            Path::new(&name).parent().ok_or("no folder")?,
            Path::new(&name).file_name().ok_or("no name")?,
        );
        let is_run = include_str!("../src/lib.rs").contains(&format!("/{}\")]", file.display()));
        assert!(is_run || file == "tutorial.md" || !page.contains("```rust"), "{name}");
        for link in page.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            assert!(folder.join(path).exists(), "{name}: {link}");
            if !anchor.is_empty() {
                let target = if path.is_empty() {
                    page.clone()
                } else {
                    fs::read_to_string(folder.join(path))?
                };
                let slug = |line: &str| {
                    line.trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace([',', '\'', '`'], "")
                };
                assert!(
                    target.lines().any(|line| line.starts_with('#') && slug(line) == anchor),
                    "{name}: {link}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn the_manual_lists_exactly_the_codes_of_warnings() -> Outcome {
    let schema: Value = serde_json::from_str(&zoa_content::json_schema())?;
    let allowance = &schema["properties"]["settings"]["properties"]["allow"]["items"];
    let codes: Vec<String> =
        serde_json::from_value(allowance["properties"]["code"]["anyOf"][0]["enum"].clone())?;

    let manual: String = pages()?.into_iter().map(|(_, page)| page).collect();
    let table = manual.split("| Code | Is given for |").nth(1).ok_or("no table of codes")?;
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    let mut listed: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    listed.sort_unstable();
    assert_eq!(listed, codes);
    Ok(())
}
