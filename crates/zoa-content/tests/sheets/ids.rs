//! Which columns name the units.

use crate::{advised, clean, load, load_with, only_message};

#[test]
fn id_serves_when_name_cannot() {
    for second in ["Crab", ""] {
        let units =
            clean(load(&format!("name,id,life\nCrab,crab_red,30\n{second},crab_blue,35"), ""));
        assert_eq!(units[1], "crab_red: life=30 name=\"Crab\"");
        assert!(units[0].starts_with("crab_blue: life=35"));
    }
    assert_eq!(clean(load("name,id\ncrab,1\neel,2", "")), ["crab: id=1", "eel: id=2"]);
}

#[test]
fn a_key_of_several_columns_is_suggested_once_and_joins_the_filled_cells() {
    let sheet = "dex,name,about,stage,life\n4,Newt,Small and wet,,10\n4,Newt,Grown and dry,Adult,25\n\
                 9,Toad,Warty,,12\n9,Toad,Very warty,Adult,30";
    let error = only_message(load(sheet, ""));
    assert_eq!(
        error,
        "row 3: the unit `Newt` is also in row 2 (likewise `Toad` in rows 4 and 5); rename or remove \
         one, or give `id_column = [\"name\", \"stage\"]`, which joins those cells with a space"
    );
    let keys = format!("{}\nignore = ['about', 'dex']", advised(&error, "id_column"));
    assert_eq!(
        clean(load_with(sheet, &keys)),
        ["Newt: life=10", "Newt Adult: life=25", "Toad: life=12", "Toad Adult: life=30"]
    );
}

#[test]
fn a_suggested_key_may_need_three_columns_or_one_of_numbers() {
    for (sheet, advice) in [
        ("name,age,coat\nelk,young,red\nelk,old,red\nelk,old,grey", r#"["name", "age", "coat"]"#),
        ("name,level,life\nelk,1,10\nelk,2,20", r#"["name", "level"]"#),
        ("name,key,life\nelk,a,10\n,b,10", r#"["name", "key"]"#),
    ] {
        let error = only_message(load(sheet, ""));
        assert_eq!(advised(&error, "id_column"), format!("id_column = {advice}"));
        assert_eq!(
            clean(load_with(sheet, advised(&error, "id_column"))).len(),
            sheet.lines().count() - 1
        );
    }
}

#[test]
fn the_leftmost_column_needs_no_header_to_hold_the_ids() {
    assert_eq!(clean(load(",life,armor\ncrab,30,9", "")), ["crab: armor=9 life=30"]);
}

#[test]
fn a_key_that_names_no_column_or_is_no_name_is_an_error() {
    let sheet = "name,stage\nnewt,adult";
    assert_eq!(
        only_message(load_with(sheet, "id_column = ['name', 'stag']")),
        "row 1: there is no column `stag`, for `id_column`; did you mean `stage`?"
    );
    assert_eq!(
        only_message(load_with(sheet, "id_column = 2")),
        "sheets.id_column: must be a column's name in quotes, or a list of them"
    );
}
