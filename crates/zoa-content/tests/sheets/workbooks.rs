//! What only a workbook can hold.

use std::error::Error;
use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook};
use zoa_content::{Diagnostics, Pack};

use crate::{Outcome, advised, clean, only_message, summary};

fn open_bytes(bytes: Vec<u8>, keys: &str) -> Result<Pack, Diagnostics> {
    let list = format!("[[sheets]]\nfile = 'sea.xlsx'\n{keys}");
    Pack::from_files([("sea.xlsx", bytes), ("pack.toml", list.into())])
}

fn open(workbook: &mut Workbook, keys: &str) -> Result<Result<Pack, Diagnostics>, Box<dyn Error>> {
    Ok(open_bytes(workbook.save_to_buffer()?, keys))
}

#[test]
fn a_text_cell_stays_text_unless_a_number_is_expected() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["name", "patch", "swims"])?.write_row(1, 0, ["eel", "2.10", "yes"])?;
    assert_eq!(clean(open(&mut workbook, "")?), ["eel: patch=\"2.10\" swims=true"]);
    for keys in ["[stats.patch]", "[attributes.patch]\ntype = 'float'\nabout = '.'"] {
        assert_eq!(clean(open(&mut workbook, keys)?), ["eel: patch=2.1 swims=true"]);
    }

    workbook.worksheet_from_index(0)?.write(2, 0, "ray")?.write(2, 1, 3)?;
    let warning = only_message(open(&mut workbook, "")?);
    assert!(
        warning.contains("`2.10`, which is stored as text, makes this column text"),
        "{warning}"
    );
    Ok(())
}

#[test]
fn a_column_of_plain_numbers_that_are_all_stored_as_text_is_pointed_out() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 0, ["name", "crab", "eel"])?.write_column(0, 1, ["life", "30", "1,5"])?;
    assert_eq!(
        only_message(open(&mut workbook, "")?),
        "row 2, column B: life: `30` is stored as text, so this column stays text \
         (likewise row 3); declare the attribute, with the type that is meant"
    );
    Ok(())
}

#[test]
fn numbers_stored_as_text_are_pointed_out_beside_a_true_number_or_a_word() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 0, ["name", "crab", "eel", "ray"])?;
    sheet.write_column(0, 1, ["pace", "0,5", "1,25"])?;

    sheet.write(3, 1, 2)?;
    let warning = only_message(open(&mut workbook, "")?);
    assert!(warning.contains("pace: `0,5` is stored as text"), "{warning}");

    workbook.worksheet_from_index(0)?.write(3, 1, "n/a")?;
    let warning = only_message(open(&mut workbook, "")?);
    assert!(warning.contains("pace: `0,5` is stored as text"), "{warning}");
    Ok(())
}

#[test]
fn a_number_among_many_words_is_a_word() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 0, ["name", "crab", "eel", "ray"])?;
    sheet.write_column(0, 1, ["home", "reef", "52", "wreck"])?;
    assert_eq!(
        clean(open(&mut workbook, "")?),
        ["crab: home=\"reef\"", "eel: home=\"52\"", "ray: home=\"wreck\""]
    );
    Ok(())
}

#[test]
fn a_merged_cell_gives_its_value_to_each_unit_and_attribute_that_it_covers() -> Outcome {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 0, 4, "Beasts of the sea", &plain)?;
    sheet.write_row(1, 0, ["beast", "bite", "claw"])?.merge_range(1, 3, 1, 4, "home", &plain)?;
    sheet.write(2, 0, "crab")?.write(3, 0, "eel")?.merge_range(4, 0, 5, 0, "ray", &plain)?;
    sheet.merge_range(2, 1, 3, 2, "", &plain)?.write(2, 1, 4)?.write_row(4, 1, [1, 2])?;
    sheet.merge_range(2, 3, 50, 4, "reef", &plain)?;
    assert_eq!(
        clean(open(&mut workbook, "")?),
        [
            "crab: bite=4 claw=4 home=\"reef\"",
            "eel: bite=4 claw=4 home=\"reef\"",
            "ray: bite=1 claw=2 home=\"reef\""
        ]
    );
    Ok(())
}

#[test]
fn a_merged_header_of_two_rows_gets_one_error_whose_advice_mends_it() -> Outcome {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 1, 0, "name", &plain)?.merge_range(0, 1, 0, 2, "Attacks", &plain)?;
    sheet.write_row(1, 1, ["bite", "claw"])?.write(2, 0, "crab")?.write_row(2, 1, [1, 6])?;
    let error = only_message(open(&mut workbook, "")?);
    assert_eq!(clean(open(&mut workbook, advised(&error, "skip_rows"))?), ["crab: bite=1 claw=6"]);
    Ok(())
}

#[test]
fn the_first_visible_worksheet_is_read_unless_others_are_named() -> Outcome {
    let mut workbook = Workbook::new();
    for (name, unit) in [("Draft", "blob"), ("Reef", "crab"), ("Deep", "eel")] {
        workbook.add_worksheet().set_name(name)?.write_column(0, 0, ["name", unit])?;
    }
    workbook.worksheet_from_index(1)?.set_active(true);
    workbook.worksheet_from_index(0)?.set_hidden(true);
    assert_eq!(summary(&open(&mut workbook, "")??), ["crab:"]);
    let warning = only_message(open(&mut workbook, "")?);
    assert!(
        warning.starts_with("only the worksheet `Reef` is read, and not `Deep`; give `worksheet`")
    );

    let two = "worksheet = 'deep'\n[[sheets]]\nfile = 'sea.xlsx'\nworksheet = 'Draft'";
    assert_eq!(clean(open(&mut workbook, two)?), ["blob:", "eel:"]);
    assert_eq!(
        only_message(open(&mut workbook, "worksheet = 'Reefs'")?),
        "there is no worksheet `Reefs`; did you mean `Reef`?"
    );
    assert!(
        only_message(crate::load_with("name\neel", "worksheet = 'Reef'")).contains("only an xlsx")
    );
    Ok(())
}

#[test]
fn a_formula_is_worth_what_the_spreadsheet_shows() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["name", "a", "b", "c", "d"])?.write(1, 0, "eel")?;
    for (column, result) in (1..).zip([100.0 * 1.15, 0.1 + 0.2, 1.0 / 3.0, 1e15 + 1.0]) {
        sheet.write(1, column, Formula::new("=X1").set_result(f64::to_string(&result)))?;
    }
    assert_eq!(
        clean(open(&mut workbook, "")?),
        ["eel: a=115 b=0.3 c=0.3333333333333333 d=1000000000000001"]
    );
    Ok(())
}

/// The workbook as a spreadsheet saves it, which no longer asks to be calculated.
fn recalculated(zipped: Vec<u8>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(zipped))?;
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in [
        "_rels/.rels",
        "xl/_rels/workbook.xml.rels",
        "xl/workbook.xml",
        "xl/sharedStrings.xml",
        "xl/worksheets/sheet1.xml",
    ] {
        let xml = std::io::read_to_string(archive.by_name(name)?)?;
        copy.start_file(name, zip::write::SimpleFileOptions::default())?;
        copy.write_all(xml.replace(" fullCalcOnLoad=\"1\"", "").as_bytes())?;
    }
    Ok(copy.finish()?.into_inner())
}

#[test]
fn a_formula_that_was_never_worked_out_is_an_error_and_one_that_came_to_0_is_0() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["name", "life"])?.write_column(1, 0, ["crab", "eel", "ray"])?;
    sheet.write(1, 1, 0)?.write(2, 1, Formula::new("=B2*3"))?.write(3, 1, Formula::new("=B2*4"))?;
    assert_eq!(
        only_message(open(&mut workbook, "")?),
        "row 3, column B: life: holds a formula that was never worked out (likewise row 4); \
         open the workbook in a spreadsheet, recalculate it, and save it"
    );
    let saved_again = recalculated(workbook.save_to_buffer()?)?;
    assert_eq!(clean(open_bytes(saved_again, "")), ["crab: life=0", "eel: life=0", "ray: life=0"]);
    Ok(())
}

#[test]
fn a_workbook_with_a_password_is_named_as_one() -> Outcome {
    let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    container.create_stream("EncryptedPackage")?.write_all(&[7; 64])?;
    container.flush()?;
    assert_eq!(
        only_message(open_bytes(container.into_inner().into_inner(), "")),
        "the workbook has a password; save it without one"
    );
    Ok(())
}

#[test]
fn a_workbook_that_may_hold_macros_is_read_like_any_other() -> Outcome {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .write_row(0, 0, ["name", "life"])?
        .write(1, 0, "eel")?
        .write(1, 1, 12)?;
    let list = "sheets = [{ file = 'sea.xlsm' }]";
    let files = [("sea.xlsm", workbook.save_to_buffer()?), ("pack.toml", list.into())];
    assert_eq!(clean(Pack::from_files(files)), ["eel: life=12"]);
    Ok(())
}

#[test]
fn a_formula_that_shows_0_beside_real_results_is_read_and_pointed_out() -> Outcome {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["name", "life"])?.write_column(1, 0, ["crab", "eel"])?;
    sheet.write(1, 1, Formula::new("=1-1"))?.write(2, 1, Formula::new("=1+1").set_result("2"))?;
    assert_eq!(summary(&open(&mut workbook, "")??), ["crab: life=0", "eel: life=2"]);
    let warning = only_message(open(&mut workbook, "")?);
    assert!(warning.starts_with("row 2, column B: a formula is read as 0"), "{warning}");
    Ok(())
}
