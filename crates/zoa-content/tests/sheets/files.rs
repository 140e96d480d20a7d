//! The forms in which a sheet is saved.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zoa_content::Pack;
use zoa_content::world::units::Value;

use crate::{CLEAN, Outcome, load, only_message, said, units};

#[test]
fn each_column_takes_its_narrowest_type_and_a_blank_stays_absent() -> Outcome {
    let cell = |unit: &str, attribute: &str, value| (unit.into(), attribute.into(), value);
    let mut found = units(&load(CLEAN, "")?);
    found.sort_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));
    let expected = [
        cell("bog imp", "flies", Value::Bool(false)),
        cell("bog imp", "max_health", Value::Int(1200)),
        cell("bog imp", "speed", Value::Float(1.5)),
        cell("wisp", "flies", Value::Bool(true)),
        cell("wisp", "max_health", Value::Int(15)),
    ];
    assert_eq!(found, expected);
    Ok(())
}

#[test]
fn every_way_of_saving_gives_the_units_of_the_clean_file() -> Outcome {
    let semicolons = CLEAN.replace(',', ";").replace("1.5", "1,5");
    let forms = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().into(),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " ,\u{a0}"),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace("1.5", "\"1,5\""),
        CLEAN.replace("1.5", " \"1.5\""),
        CLEAN.replace("1200", "\"1,200.00\""),
        CLEAN.replace("1200", "1.2E+03"),
        CLEAN.replace("1.5", "１．５"),
        CLEAN.replace("true", "YES").replace("false", "No"),
        CLEAN.replace("name,max_health", "Name,Max - Health"),
        CLEAN.replace("name", "beast"),
        format!("Beasts of the marsh,,,\n\n{CLEAN}"),
        format!("Beasts\n{}", CLEAN.replace("name", "beast")),
        format!("sep=;\n{semicolons}"),
        format!("\"Beasts, second draft\"\n{semicolons}"),
        semicolons.replace("1200", "1\u{202f}200"),
        semicolons,
    ];
    for form in forms {
        let pack = load(&form, "")?;
        assert_eq!(units(&pack), units(&load(CLEAN, "")?), "{form:?}");
        assert!(pack.warnings().is_empty(), "{form:?}");
    }
    Ok(())
}

#[test]
fn what_cannot_be_read_for_sure_is_an_error_with_its_place() {
    let schema = "attributes.hp = { type = 'int', min = 1, was = ['life'], about = 'Health.' }";
    for (sheet, message) in [
        ("name,hp\nimp,\"1,234\"", "row 2, column B: hp: `1,234` is ambiguous"),
        ("name,hp,x\nimp,\"1,234\",0.5", "`1,234` is ambiguous"),
        ("name,x,y\nimp,\"1,500\",\"1,2\"", "`1,500` is ambiguous"),
        ("Beasts,v2\nbeast,hp\nimp,1", "row 1: this row or row 2 may be the header"),
        ("name;x\nimp;1.234", "`1.234` is ambiguous"),
        ("name;x;y\nimp;1.234;0,5", "`1.234` is ambiguous"),
        ("name,hp\n\n\nimp,lots", "row 4, column B: hp: `lots` does not fit the type int"),
        ("name,hp\nimp,2.5", "`2.5` does not fit"),
        ("name,x,hp\nimp,1,0", "row 2, column C: units.imp.attributes.hp"),
        ("name,x\nimp,#REF!", "row 2, column B: x: holds the error #REF!"),
        ("name,hp\nimp,1\nwisp,2\nImp,3", "row 4: the unit `Imp` is also in row 2"),
        ("name,hp\n,1", "row 2, column A: the row has no id"),
        ("name,hp,Life\nimp,1,2", "row 1, column C: `hp` is also column B"),
        ("name,hp\nimp,1,5", "row 2, column C: `5` has no header"),
        ("name,hp\nimp,1\nname,hp", "row 3, column A: repeats the header"),
        ("name,hp\n\"imp,1\nwisp,2", "row 2, column A: a quote is never closed"),
        ("name,hp\n\"imp,1\n\"wisp\",2", "a quote is never closed"),
        ("imp,1\nwisp,2", "row 1: has numbers, and there is no header above it"),
        ("", "has no header"),
        ("n\0a\0m\0e\0", "not UTF-8"),
    ] {
        let (loads, text) = said(load(sheet, schema));
        assert!(!loads && text.contains(message), "{sheet:?}: {text}");
    }
}

#[test]
fn what_is_read_but_looks_wrong_gets_a_warning() {
    for (sheet, message) in [
        ("name,x\na,1\nb,2\nc,3O", "row 4, column B: x: `3O` makes this column text"),
        ("name,x,y\na,1,2\nb,1", "row 3: `b` has fewer cells"),
        ("Body,Body,Mind\nname,x,y\na,1,2", "row 1: is skipped"),
        ("name,x\na,1\nTotal,1", "row 3: `Total` is read as a unit"),
        ("name,x,y\na,1.5,\"1,2\"", "column C: y: `1,2` is read as 1.2"),
        ("name,sped\na,1", "did you mean `speed`?"),
        ("name,x", "no unit follows"),
    ] {
        let (loads, text) =
            said(load(sheet, "attributes.speed = { type = 'int', about = 'Pace.' }"));
        assert!(loads && text.contains(message), "{sheet:?}: {text}");
    }
}

#[test]
fn a_sheet_of_decimal_commas_settles_three_decimals() -> Outcome {
    let pack = load("name;x\na;1,125\nb;0,5", "")?;
    assert_eq!(units(&pack)[0].2, Value::Float(1.125));
    Ok(())
}

#[test]
fn a_pack_chooses_columns_and_builds_on_the_rows() -> Outcome {
    let toml = "sheets = [{ file = './beasts.csv', id_column = 'Key', ignore = ['Name'] }]
        attributes.code = { type = 'text', about = 'For the art team.' }
        units.elder.like = 'imp'";
    let pack = load("name,key,code\nBog Imp,imp,007", toml)?;
    let code = |unit: &str| (unit.into(), "code".into(), Value::from("007"));
    assert_eq!(units(&pack), [code("elder"), code("imp")]);

    let twice = "sheets = [{ file = 'beasts.csv' }, { file = './beasts.csv' }]";
    assert_eq!(said(load(CLEAN, twice)).1, "sheets: this file is listed twice: remove one\n");
    assert!(said(load(CLEAN, "units.wisp = {}")).1.contains("also under `[units]`"));
    assert!(said(load(CLEAN, "sheets = [{ file = 'x.csv' }]")).1.contains("no file `x.csv`"));
    Ok(())
}

#[test]
fn a_workbook_gives_the_units_of_the_clean_file_and_refuses_a_date() -> Outcome {
    let (folder, mut workbook) = (tempfile::tempdir()?, Workbook::new());
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Beasts")?.write_row(2, 1, ["Name", "Max Health", "Speed", "Flies"])?;
    sheet.write(3, 1, "bog imp")?.write_row(3, 2, [1200.0, 1.5])?.write(3, 4, false)?;
    sheet.write(4, 1, "wisp")?.write(4, 2, 15)?.write(4, 4, true)?;
    let path = folder.path().join("beasts.xlsx");
    workbook.save(&path)?;
    std::fs::write(folder.path().join("pack.toml"), "[[sheets]]\nfile = 'beasts.xlsx'")?;
    assert_eq!(units(&Pack::load(folder.path())?), units(&load(CLEAN, "")?));

    let list = b"[[sheets]]\nfile = 'beasts.xlsx'".to_vec();
    let in_memory = [("pack.toml", list), ("beasts.xlsx", workbook.save_to_buffer()?)];
    assert_eq!(units(&Pack::from_files(in_memory)?), units(&load(CLEAN, "")?));

    let (date, format) =
        (ExcelDateTime::from_ymd(2020, 5, 1)?, Format::new().set_num_format("d.m"));
    workbook.worksheet_from_index(0)?.write_with_format(3, 3, date, &format)?;
    workbook.save(&path)?;
    assert!(said(Pack::load(&path)).1.contains("row 4, column D: speed: holds a date"));

    std::fs::write(&path, CLEAN)?;
    assert!(said(Pack::load(&path)).1.contains("cannot be read as xlsx"));
    Ok(())
}

#[test]
fn unicode_text_is_read_by_its_byte_order_mark() -> Outcome {
    let text = format!("\u{feff}{}", CLEAN.replace(',', "\t").replace("wisp", "Irrlicht ñ"));
    let expected = units(&load(&text, "")?);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        let list = b"sheets = [{ file = 'beasts.txt' }]".to_vec();
        let pack = Pack::from_files([("beasts.txt", bytes.clone()), ("pack.toml", list.clone())])?;
        assert_eq!(units(&pack), expected);

        let cut = bytes[..bytes.len() - 1].to_vec();
        let faulty = Pack::from_files([("beasts.txt", cut), ("pack.toml", list)]);
        assert_eq!(only_message(faulty), "the file is not UTF-8 text; save it as CSV UTF-8");
    }
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn a_sheet_is_found_in_a_folder_whose_name_is_not_utf_8() -> Outcome {
    use std::os::unix::ffi::OsStrExt;

    let root = tempfile::tempdir()?;
    let folder = root.path().join(std::ffi::OsStr::from_bytes(b"b\xeates"));
    std::fs::create_dir(&folder)?;
    std::fs::write(folder.join("beasts.csv"), CLEAN)?;
    std::fs::write(folder.join("pack.toml"), "sheets = [{ file = 'beasts.csv' }]")?;
    assert_eq!(units(&Pack::load(root.path())?), units(&load(CLEAN, "")?));
    Ok(())
}
