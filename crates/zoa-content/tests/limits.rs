//! Content on a limit, past it, or far larger than anyone writes by hand.

use std::error::Error;
use std::fs::File;
use std::io::Write;

use rust_xlsxwriter::Workbook;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;
use zoa_content::{Diagnostic, Diagnostics, Pack, ScenarioFile};

type Outcome = Result<(), Box<dyn Error>>;

fn load(toml: &str) -> Result<Pack, Diagnostics> {
    Pack::from_strings([("pack.toml", toml)])
}

fn errors(result: Result<Pack, Diagnostics>) -> Vec<String> {
    let all = result.err().map(|faults| faults.to_vec()).unwrap_or_default();
    all.iter().filter(|it| it.is_error()).map(Diagnostic::message).collect()
}

fn many(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[track_caller]
fn assert_refused(result: Result<Pack, Diagnostics>, words: &str) {
    let errors = errors(result);
    assert!(matches!(&errors[..], [only] if only.contains(words)), "{errors:?}");
}

#[test]
fn a_number_loads_on_its_limit_and_is_told_the_limit_past_it() {
    for (toml, limit, words) in [
        ("conditions.a.max_stacks = N", 1_000_000, "limit of 1,000,000"),
        (
            "abilities.a = { max_charges = N, charge_regen_time = 1 }",
            1_000_000,
            "limit of 1,000,000",
        ),
        ("tracks.a.curve = { levels = N, polynomial = [0, 9] }", 10_000, "limit of 10,000"),
        ("trees.a = { currency = 'c', nodes.n.ranks = N }", 10_000, "limit of 10,000"),
        ("conditions.a.duration = N", 3_155_760_000_u64, "limit of 100 years"),
    ] {
        let with = |number: u64| load(&toml.replace('N', &number.to_string()));
        assert!(with(limit).is_ok(), "{toml}");
        assert_refused(with(limit + 1), words);
        assert_refused(with(99_999_999_999), words);
        assert_refused(load(&toml.replace('N', "1e30")), words);
    }
}

#[test]
fn a_chain_may_be_64_deep_and_no_deeper() {
    for (table, link) in [
        ("stats", "from.NEXT = 1"),
        ("units", "like = 'NEXT'"),
        ("conditions", "max_stacks = 2, overflow = 'NEXT'"),
    ] {
        let chain = |depth| {
            let line =
                |it| format!("a{it} = {{ {} }}\n", link.replace("NEXT", &format!("a{}", it + 1)));
            load(&format!("[{table}]\n{}a{depth} = {{}}", many(depth, line)))
        };
        assert!(chain(64).is_ok(), "{table}");
        assert_refused(chain(65), "limit of 64");
    }
}

#[test]
fn a_sheet_with_too_many_columns_is_past_the_limit_of_definitions() {
    let sheet = "name".to_owned() + &",a".repeat(1_000_001);
    assert_refused(Pack::from_strings([("wide.csv", sheet)]), "limit of 1,000,000 definitions");
}

#[test]
fn a_workbook_is_held_to_the_limit_on_disk() -> Outcome {
    let file = tempfile::Builder::new().suffix(".xlsx").tempfile()?;
    file.as_file().set_len((64 << 20) + 1)?;
    assert_refused(Pack::load(file.path()), "limit of 64 MiB");
    Ok(())
}

#[test]
fn a_small_workbook_that_unpacks_past_the_limit_is_refused() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("units.xlsx");
    let mut zip = ZipWriter::new(File::create(&path)?);
    zip.start_file("0", SimpleFileOptions::default())?;
    zip.write_all(&vec![b' '; 1 << 20])?;
    let mut zip = ZipWriter::new_append(
        File::options().read(true).write(true).open(zip.finish().map(|_| &path)?)?,
    )?;
    (1..65).try_for_each(|copy| zip.deep_copy_file("0", &copy.to_string()))?;
    zip.finish()?;
    assert_refused(Pack::load(&path), "unpacked, the file is past the limit of 64 MiB");
    Ok(())
}

#[test]
fn a_text_that_a_workbook_stores_once_counts_for_each_cell() -> Outcome {
    let file = tempfile::Builder::new().suffix(".xlsx").tempfile()?;
    let (mut workbook, text) = (Workbook::new(), "a".repeat(32_000));
    workbook.add_worksheet().write_column(0, 0, vec![text.as_str(); 2100])?;
    workbook.save(file.path())?;
    assert_refused(Pack::load(file.path()), "limit of 64 MiB");
    Ok(())
}

#[test]
fn a_wide_and_sparse_sheet_costs_only_its_filled_cells() -> Outcome {
    let (header, row) = (many(10_000, |it| format!(",c{it}")), ",1".repeat(10_000));
    let sheet = format!("name{header}\nfull{row}\n{}", many(10_000, |it| format!("u{it},1\n")));
    assert_eq!(Pack::from_strings([("wide.csv", sheet)])?.rules().units().iter().len(), 10_001);
    Ok(())
}

#[test]
fn brackets_and_dotted_keys_together_cannot_overflow_the_stack() {
    let opening = format!("{{ {}a = ", "a.".repeat(78));
    let toml = format!("stats.a.extra = {}1{}", opening.repeat(79), "}".repeat(79));
    assert_refused(load(&toml), "not valid TOML");
    assert!(load(&format!("{toml}\nbroken")).is_err());
}

#[test]
fn a_definition_with_thousands_of_faults_shows_some_and_says_so() {
    let undefined = format!("[stats.a.from]\n{}", many(3000, |it| format!("b{it} = 1\n")));
    let found = errors(load(&undefined));
    assert_eq!(found.len(), 1001);
    assert!(found.contains(&"stats.a: has more faults than the 1000 shown".into()));

    let mistyped = format!("conditions.a.tags = [{}]", "1,".repeat(50_000));
    let found = errors(load(&mistyped));
    assert!(found.len() < 100 && found.iter().any(|it| it.contains("has more faults")));
}

#[test]
fn a_fault_quotes_only_the_near_part_of_a_long_line_or_id() {
    let toml = format!("\nstats.{} = {{ bsae = 1 }}", "a".repeat(100_000));
    let shown = load(&toml).unwrap_err().to_string();
    assert!(shown.len() < 2000, "{} bytes", shown.len());
    for part in ["unknown key `bsae`", "pack.toml:2\n", "{ bsae = 1 }", "^^^^"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn a_huge_unknown_attribute_gets_its_warning_without_a_search() -> Outcome {
    let [known, unknown] = ["a", "b"].map(|letter| letter.repeat(100_000));
    let schema = format!("attributes.{known} = {{ type = 'int', about = '.' }}");
    let pack = load(&format!("{schema}\nunits.u.attributes.{unknown} = 1"))?;
    assert!(pack.warnings()[0].message().contains("no such attribute, so"));
    Ok(())
}

#[test]
fn an_unknown_actor_among_thousands_is_not_offered_them_all() -> Outcome {
    let actors = many(2000, |it| format!("actors.a{it} = {{}}\n"));
    let text =
        format!("[[scenario]]\n{actors}steps = [{{ actor = 'A1999' }}, {{ actor = 'nobody' }}]");
    let file = ScenarioFile::from_strings(("crowd.scenario.toml", &text), [])?;
    let faults = &file.scenarios[0].as_ref().unwrap_err().faults;
    assert!(matches!(&faults[..], [only] if only.message().ends_with("`a99`, ...")), "{faults}");
    Ok(())
}

#[test]
fn repeats_that_add_up_past_the_limit_of_events_are_refused_before_any_is_played() -> Outcome {
    for (steps, is_refused) in [(10, false), (11, true)] {
        let steps = many(steps, |_| "{ set_base.a = 1, times = 1_000_000 },".into());
        let file = ScenarioFile::from_strings(
            ("s.toml", &format!("stats.a = {{}}\n[[scenario]]\nsteps = [{steps}]")),
            [],
        )?;
        let faults = file.scenarios[0].as_ref().err().map(|it| it.faults.to_string());
        assert_eq!(
            faults.is_some_and(|it| it.contains("the limit of 10,000,000 events")),
            is_refused
        );
    }
    Ok(())
}

#[test]
fn a_tag_may_have_16_dots_and_no_more() {
    let tagged = |dots| load(&format!("conditions.c.tags = ['{}x']", "x.".repeat(dots)));
    assert!(tagged(16).is_ok());
    [17, 50_000].into_iter().for_each(|dots| assert_refused(tagged(dots), "the limit of 16"));
}
