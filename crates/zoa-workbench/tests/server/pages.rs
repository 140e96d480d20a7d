//! The main job of each page.

use super::{Outcome, Served, assert_says, value};

#[test]
fn renaming_changes_formulas_and_scenarios_and_one_undo_takes_it_all_back() -> Outcome {
    let pack = "[stats.might]\nbase = 1\n\n[abilities.hit]\ncooldown = \"2 * might\" # slow\n";
    let scenario = "content = ['.']\n[[scenario]]\nsteps = [{ expect.stats.might = 1 }]\n";
    let served = Served::new(pack)?;
    served.write("b.scenario.toml", scenario)?;

    let page = served.save("/rename/stats?id=might", &[("original", "might"), ("id", "brawn")])?.1;
    let renamed = pack.replace("might", "brawn").replace("= 1\n", "= 1\nwas = [\"might\"]\n");
    assert_eq!(served.read("a.toml")?, renamed);
    assert_eq!(served.read("b.scenario.toml")?, scenario.replace("might", "brawn"));

    served.post("/undo", &[], &[("number", value(&page, "number")?), ("do", "undo")])?;
    assert_eq!([served.read("a.toml")?, served.read("b.scenario.toml")?], [pack, scenario]);
    Ok(())
}

#[test]
fn units_open_from_an_xlsx_and_from_a_tsv() -> Outcome {
    let served = Served::new("sheets = [{ file = 'u.xlsx' }, { file = 'v.tsv' }]")?;
    served.write("v.tsv", "name\thp\nrat\t3\n")?;
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row(0, 0, ["name", "hp"])?.write(1, 0, "orc")?.write(1, 1, 100)?;
    book.save(served.folder.path().join("pack/u.xlsx"))?;
    for (unit, sheet, health) in [("orc", "u.xlsx", "hp 100"), ("rat", "v.tsv", "hp 3")] {
        let page = served.get(&format!("/edit/units?id={unit}"))?.1;
        assert_says(&page, sheet);
        assert_says(&page, health);
    }
    Ok(())
}

#[test]
fn a_flag_changes_the_odds_of_a_loot_table() -> Outcome {
    let served =
        Served::new("loot.chest.entries = [{ item = 'coin' }, { item = 'gem', when = 'night' }]")?;
    assert_says(&served.get("/edit/loot?id=chest")?.1, "coin 100%");
    assert_says(&served.get("/edit/loot?id=chest&flag=night")?.1, "coin 50%");
    Ok(())
}
