use std::path::PathBuf;

use serde_json::{Map, json};
use zoa_content::{DecimalMark, Pack, SheetOptions, is_sheet_file};
use zoa_world::units::UnitData;

use crate::failure::{Failure, Outcome};
use crate::output::{plain, say, say_json, say_table, show_diagnostics};
use crate::selection;

/// How many fit a terminal.
const SIDE_BY_SIDE: usize = 6;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, a folder of them, or a CSV, TSV or xlsx sheet
    pack: PathBuf,
    /// Show this unit, and not all
    #[arg(long)]
    unit: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sheet: SheetKeys,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For a sheet, as the keys of [[sheets]]")]
struct SheetKeys {
    /// The worksheet to read [default: the first visible one]
    #[arg(long, value_name = "NAME")]
    worksheet: Option<String>,
    /// Leave out these rows, by the numbers that a spreadsheet shows, as in 2 or 1,3
    #[arg(long, value_name = "ROWS", value_delimiter = ',')]
    skip_rows: Vec<usize>,
    /// The column of ids, or several to join, as in name,form [default: name, id, or the first]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    id_column: Vec<String>,
    /// The mark that comes before a fraction, which settles numbers such as 1,200
    #[arg(long, value_name = "MARK", value_parser = [".", ","])]
    decimal_mark: Option<String>,
    /// Leave out these columns, by their headers or, if they have none, their letters
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    ignore: Vec<String>,
}

impl SheetKeys {
    fn options(&self) -> SheetOptions {
        let mut options = SheetOptions::default();
        options.worksheet = self.worksheet.clone();
        options.skip_rows = self.skip_rows.clone();
        options.id_column = self.id_column.clone();
        options.decimal_mark = self.decimal_mark.as_deref().map(|mark| match mark {
            "," => DecimalMark::Comma,
            _ => DecimalMark::Point,
        });
        options.ignore = self.ignore.clone();
        options
    }
}

fn load(args: &Args) -> Outcome<Pack> {
    let path = selection::existing(&args.pack)?;
    let options = args.sheet.options();
    // Excel gives its Unicode Text this ending, but a pack of one file may have any.
    let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    if is_sheet_file(path) || (is_text && Pack::load(path).is_err()) {
        let pack = Pack::load_sheet(path, options)?;
        show_diagnostics(pack.warnings());
        Ok(pack)
    } else if options == SheetOptions::default() {
        selection::pack(path)
    } else {
        Err(Failure::WrongCall(format!(
            "`{}` is no sheet: in a pack, write those flags as keys under `[[sheets]]`",
            path.display()
        )))
    }
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = load(args)?;
    let catalog = pack.rules().units();
    let named = args.unit.iter().map(|id| {
        let ids = catalog.iter().map(|unit| unit.id().as_str());
        catalog.get(id.as_str()).ok_or_else(|| Failure::unknown("unit", id, ids))
    });
    let units: Vec<&UnitData> = match args.unit.is_empty() {
        true => catalog.iter().collect(),
        false => named.collect::<Outcome<_>>()?,
    };
    if args.json {
        let entry = |unit: &UnitData| {
            let values = unit.attributes().map(|it| (it.id.to_string(), json!(it.value)));
            (unit.id().to_string(), values.collect::<Map<_, _>>().into())
        };
        return say_json(&units.into_iter().map(entry).collect::<Map<_, _>>());
    }
    if units.is_empty() {
        return say("The pack has no units.");
    }
    for (index, units) in units.chunks(SIDE_BY_SIDE).enumerate() {
        let titles: Vec<_> = units.iter().map(|it| plain(&format!(">{}", it.id()))).collect();
        let heading: Vec<_> = [""].into_iter().chain(titles.iter().map(String::as_str)).collect();
        let rows = catalog.attributes().iter().filter_map(|(id, _)| {
            let cells = units.iter().map(|it| it.get(id).map_or("-".into(), ToString::to_string));
            let is_used = units.iter().any(|unit| unit.get(id).is_some());
            is_used.then(|| [id.to_string()].into_iter().chain(cells).collect())
        });
        if index > 0 {
            say("")?;
        }
        say_table(&heading, rows)?;
    }
    Ok(())
}
