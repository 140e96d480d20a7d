//! Loads the input as a sheet of units: as a workbook if it starts like a zip, as a workbook's
//! worksheet if it starts like XML, and otherwise as CSV or TSV.

#![no_main]

use std::hint::black_box;
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;
use zoa_content::{Diagnostics, Pack};

/// So that some columns have a declared type, and the rest are inferred.
const SCHEMA: &str = "[attributes]
health = { type = 'int', about = '.', min = 1, was = ['hp'] }
speed = { type = 'float', about = '.' }
flies = { type = 'bool', about = '.' }
title = { type = 'text', about = '.' }";

/// The least that a workbook holds besides its worksheet.
const PARTS: [(&str, &str); 5] = [
    (
        "_rels/.rels",
        "<Relationships><Relationship Id='r' Target='xl/workbook.xml' Type='http://schemas.\
         openxmlformats.org/officeDocument/2006/relationships/officeDocument'/></Relationships>",
    ),
    ("xl/workbook.xml", "<workbook><sheets><sheet name='Units' r:id='r'/></sheets></workbook>"),
    (
        "xl/_rels/workbook.xml.rels",
        "<Relationships><Relationship Id='r' Target='worksheets/sheet1.xml' Type='http://schemas.\
         openxmlformats.org/officeDocument/2006/relationships/worksheet'/></Relationships>",
    ),
    ("xl/sharedStrings.xml", "<sst><si><t>name</t></si><si><t>health</t></si></sst>"),
    (
        "xl/styles.xml",
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>",
    ),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loaded = match bytes {
        [b'P', b'K', ..] => load_workbook(bytes),
        // Changing a zip's bytes mostly just breaks its checksums.
        [b'<', ..] => workbook_around(bytes).and_then(|workbook| load_workbook(&workbook)),
        _ => {
            let text = String::from_utf8_lossy(bytes);
            Ok(Pack::from_strings([("schema.toml", SCHEMA), ("units.csv", &text)]))
        }
    };
    match loaded.expect("a temporary file can be written") {
        Ok(pack) => pack.warnings().iter().for_each(|it| drop(black_box(it.to_string()))),
        Err(faults) => drop(black_box(faults.to_string())),
    }
});

fn load_workbook(bytes: &[u8]) -> io::Result<Result<Pack, Diagnostics>> {
    let mut file = tempfile::Builder::new().suffix(".xlsx").tempfile()?;
    file.write_all(bytes)?;
    Ok(Pack::load(file.path()))
}

fn workbook_around(worksheet: &[u8]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let parts = PARTS.map(|(name, xml)| (name, xml.as_bytes()));
    for (name, xml) in parts.into_iter().chain([("xl/worksheets/sheet1.xml", worksheet)]) {
        zip.start_file(name, options)?;
        zip.write_all(xml)?;
    }
    Ok(zip.finish()?.into_inner())
}
