//! Which row is the header, and which rows are units.

use crate::{Outcome, advised, clean, load, load_with, only_message, summary};

const UNITS: [&str; 2] = ["crab: armor=9 life=30", "eel: armor=1 life=12"];

#[test]
fn comments_are_left_out_and_one_warning_lists_them() -> Outcome {
    let sheet = "name,life,armor\n# Reef\ncrab,30,9\n,#too strong,\n#shark,900,5\neel,12,1";
    assert_eq!(summary(&load(sheet, "")?), UNITS);
    assert_eq!(
        only_message(load(sheet, "")),
        "row 2: starts with `#`, so it is left out as a comment (likewise rows 4, 5); \
         if it is a unit, remove the `#`"
    );
    assert_eq!(
        clean(load(sheet, "settings.allow = [{ code = 'comment-row', at = 'beasts.csv' }]")),
        UNITS
    );
    Ok(())
}

#[test]
fn a_hash_is_no_comment_in_the_header_in_a_later_cell_or_as_an_error_value() {
    assert_eq!(clean(load("#,name,tint\n7,crab,#ff0000", "")), ["crab: #=7 tint=\"#ff0000\""]);
    assert_eq!(
        only_message(load("name,life\ncrab,30\n#N/A,12", "")),
        "row 3, column A: the id is the error #N/A; replace it"
    );
}

#[test]
fn a_row_of_type_words_is_passed_over_but_a_unit_may_be_called_like_one() {
    for types in [
        "string,int,int",
        "String,INT32,float?",
        ",u16,f32",
        "str,map<int>,Skill[]",
        "varchar(9),Single,Vector3",
    ] {
        assert_eq!(
            clean(load(&format!("name,life,armor\n{types}\ncrab,30,9\neel,12,1"), "")),
            UNITS
        );
        assert_eq!(
            clean(load(&format!("beast,life,armor\n{types}\ncrab,30,9\neel,12,1"), "")),
            UNITS
        );
    }
    assert_eq!(clean(load("name,slot\nF1,U2", "")), ["F1: slot=\"U2\""]);
    assert_eq!(clean(load("name,life\nByte,8", "")), ["Byte: life=8"]);
    assert_eq!(clean(load("name,life,rank\nLong,3,F", "")), ["Long: life=3 rank=\"F\""]);
}

#[test]
fn any_other_row_of_text_gets_one_message_whose_advice_mends_it() {
    let sheet = "name,life,armor\nKennung,Leben,Panzer\ncrab,30,9\nkey,points,percent\neel,12,1";
    let warning = only_message(load(sheet, ""));
    assert_eq!(
        warning,
        "row 2: has text wherever the other rows have numbers, so those columns become text \
         (likewise row 4); if it is no unit, give `skip_rows = [2, 4]`"
    );
    assert_eq!(clean(load_with(sheet, advised(&warning, "skip_rows"))), UNITS);

    let declared = "attributes = { life = { type = 'int', about = '.' }, armor = { type = 'int', about = '.' } }";
    assert!(load(sheet, declared).is_err());
    assert_eq!(advised(&only_message(load(sheet, declared)), "skip_rows"), "skip_rows = [2, 4]");
}

#[test]
fn a_header_of_several_rows_gets_one_error_whose_advice_mends_it() {
    for (header, advice) in [
        ("name,Defence,\n,Life,Armor", "skip_rows = [1]"),
        ("name,Body,\n,Defence,\n,Life,Armor", "skip_rows = [1, 2]"),
        ("name,Defence,\nName,Life,Armor", "skip_rows = [1]"),
        ("name,Life,Armor\n,points,percent", "skip_rows = [2]"),
        ("Beasts,of the,reef\nbeast,life,armor", "skip_rows = [1]"),
    ] {
        let sheet = format!("{header}\ncrab,30,9\neel,12,1");
        let error = only_message(load(&sheet, ""));
        assert!(error.starts_with("row 1: this row or row"), "{error}");
        assert_eq!(advised(&error, "skip_rows"), advice);
        assert_eq!(clean(load_with(&sheet, advice)), UNITS);
    }
    let either = only_message(load("beast,life\nIts key,Its health\ncrab,30", ""));
    assert!(either.ends_with("`skip_rows = [1]`; from row 1, give `skip_rows = [2]`"), "{either}");
    let neither = only_message(load("name,Bite,,Claw,\n,min,max,min,max\ncrab,1,2,3,4", ""));
    assert!(
        neither.ends_with("write each column's whole name in row 1, and give `skip_rows = [2]`")
    );
}

#[test]
fn a_skipped_row_that_is_not_there_is_pointed_out() {
    let warning = only_message(load_with("name,life\n\ncrab,30", "skip_rows = [2]"));
    assert!(warning.starts_with("row 2: is listed under `skip_rows`, but is empty"), "{warning}");
}

#[test]
fn a_heading_among_the_units_is_pointed_out() {
    let warning = only_message(load("name,life\nReef,\ncrab,30\nDeep\neel,12", ""));
    assert!(
        warning.starts_with("row 2: `Reef` is read as a unit with no attributes (likewise row 4)")
    );
}

#[test]
fn a_fault_that_a_hundred_rows_share_is_said_once() {
    for row in [
        "u@,\"1,200\",1",
        "u@,#REF!,1",
        "u@,1",
        "u@,1,1,5",
        ",1,1",
        "u0,1,1",
        "#u@,1,1",
        "u@,,",
        "u@,1,@ ft",
    ] {
        let rows: String = (1..=100).map(|it| row.replace('@', &it.to_string()) + "\n").collect();
        let declared = "attributes.armor = { type = 'int', about = '.' }";
        let message = only_message(load(&format!("name,life,armor\nu0,1,1\n{rows}"), declared));
        assert!(message.contains("and 79 more"), "{message}");
    }
}

#[test]
fn a_first_column_of_numbers_or_colours_with_a_hash_is_not_a_sheet_of_comments() -> Outcome {
    assert_eq!(
        clean(load("tint,name\n#ff0000,crab\n#00FF7F,eel", "")),
        ["crab: tint=\"#ff0000\"", "eel: tint=\"#00FF7F\""]
    );
    assert_eq!(
        summary(&load("tint,name\n#ff0000,crab\n,eel", "")?),
        ["crab: tint=\"#ff0000\"", "eel:"]
    );
    let dex = load("no,life\n# Reef\n#001,30\n#002,12", "")?;
    assert_eq!(summary(&dex), ["#001: life=30", "#002: life=12"]);
    assert_eq!(summary(&load("id,life\n1,30\n#2,12", "")?), ["1: life=30"]);
    Ok(())
}

#[test]
fn type_words_that_may_be_a_unit_are_kept_and_pointed_out() -> Outcome {
    for (sheet, id) in [
        ("name,range\nSniper,Far\nDouble,Long", "Double"),
        ("name,class,race\nstring,UnitClass,Race\ncrab,tank,shell", "string"),
    ] {
        assert_eq!(summary(&load(sheet, "")?).len(), 2);
        let warning = only_message(load(sheet, ""));
        assert!(
            warning.contains(&format!("`{id}` is read as a unit; if the row gives")),
            "{warning}"
        );
    }
    assert_eq!(clean(load("name,class\nstring,string\ncrab,tank", "")), ["crab: class=\"tank\""]);
    assert_eq!(clean(load("name,life,armor\ncrab,30,9\nstring,int,int\neel,12,1", "")), UNITS);
    Ok(())
}

#[test]
fn a_second_table_with_its_columns_in_another_order_is_refused() {
    let error = only_message(load("name,life,armor\ncrab,30,9\nName,Armor,Life\neel,1,12", ""));
    assert!(error.starts_with("row 3, column A: repeats the header"), "{error}");
}

#[test]
fn a_header_with_numbers_is_found_by_the_key_that_the_error_names() {
    let sheet = "beast,1,2\ncrab,30,40";
    let error = only_message(load(sheet, ""));
    assert!(error.starts_with("row 1: has numbers") && error.contains("`id_column`"), "{error}");
    assert_eq!(clean(load_with(sheet, "id_column = 'beast'")), ["crab: 1=30 2=40"]);
}

#[test]
fn a_column_with_no_header_can_be_ignored_by_its_letter() {
    for sheet in [
        ",name,life,armor\n0,crab,30,9\n1,eel,12,1",
        "name,life,armor\ncrab,30,9,,too slow?\neel,12,1\n,,,,ask design",
    ] {
        let messages = crate::said(load(sheet, "")).1;
        assert_eq!(clean(load_with(sheet, advised(&messages, "ignore"))), UNITS, "{messages}");
    }
    let named = only_message(load_with("name,life\ncrab,30", "ignore = ['B']"));
    assert!(named.contains("there is no column `B`"), "{named}");
}

#[test]
fn a_row_of_sums_with_no_name_is_not_offered_its_numbers_as_an_id() {
    let error = only_message(load("name,life,armor\ncrab,30,9\neel,12,1\n,42,10", ""));
    assert_eq!(advised(&error, "id_column"), "no advice", "{error}");
}

#[test]
fn a_space_before_quotes_cannot_move_cells_to_other_columns() {
    assert_eq!(
        only_message(load("name, title, note\ncrab, \"big, bad\"", "")),
        "row 2, column B: a quote after a space does not count; remove the space before it"
    );
}

#[test]
fn whatever_a_comment_says_changes_nothing_else() -> Outcome {
    for comment in [
        "# a, b\n# c, d\n# e, f\n# g, h",
        "# a; b; c; d; e; f; g; h",
        "# reef; deep; id",
        "# the; \"big; bad\" ones",
        "#TODO!",
    ] {
        for id in ["name", "beast"] {
            let sheet = format!("{id};life;armor\n{comment}\ncrab;30;9\neel;12;1");
            assert_eq!(summary(&load(&sheet, "")?), UNITS, "{sheet}");
            assert!(only_message(load(&sheet, "")).contains("left out as a comment"), "{sheet}");
        }
    }
    Ok(())
}

#[test]
fn a_row_of_types_with_one_that_is_not_known_gets_one_warning() {
    let warning = only_message(load("name,life,tribe\nstring,int,Tribe\ncrab,30,shell", ""));
    assert_eq!(advised(&warning, "skip_rows"), "skip_rows = [2]");
}
