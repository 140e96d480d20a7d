//! What type a column takes, and what its cells are worth.

use crate::{Outcome, advised, clean, load, load_with, only_message, summary};

#[test]
fn a_percentage_is_its_fraction_unless_the_column_is_declared_text() {
    for (cell, value) in [
        ("7%", "0.07"),
        ("12.5 %", "0.125"),
        ("12,5\u{a0}%", "0.125"),
        ("-30%", "-0.3"),
        ("200%", "2"),
        ("５％", "0.05"),
        ("%15", "0.15"),
    ] {
        assert_eq!(
            clean(load(&format!("name\tdodge\neel\t{cell}"), "")),
            [format!("eel: dodge={value}")]
        );
    }
    let declared = "attributes.dodge = { type = 'text', about = '.' }";
    assert_eq!(clean(load("name,dodge\neel,7%", declared)), ["eel: dodge=\"7%\""]);
}

#[test]
fn text_under_a_stats_id_is_pointed_out_wherever_it_is_written() {
    assert_eq!(
        only_message(load("name,Speed\neel,fast", "stats.speed = {}")),
        "row 1, column B: attributes.speed: is text, so it does not set the stat `speed`: \
         make it a number, or rename it"
    );
    let declared = "attributes.crit_chance = { type = 'text', about = '.' }";
    assert!(
        only_message(load("name\neel", declared)).contains("does not set the stat `crit_chance`")
    );
}

#[test]
fn a_header_that_only_looks_like_a_stat_is_pointed_out() {
    let (sheet, stat) = ("name,SwimSpeed\neel,4", "stats.swim_speed = {}\n");
    let warning = only_message(load(sheet, stat));
    assert!(warning.contains("`swimspeed` is not quite the stat `swim_speed`"), "{warning}");
    let attribute = format!(
        "attributes.swim_speed = {{ type = 'int', about = '.', {} }}",
        advised(&warning, "was")
    );
    assert_eq!(clean(load(sheet, &format!("{stat}{attribute}"))), ["eel: swim_speed=4"]);
}

#[test]
fn digits_that_a_number_would_lose_stay_text_unless_a_number_is_expected() {
    let sheet = "name,icon\ncrab,007\neel,0042\nray,7";
    assert_eq!(
        clean(load(sheet, "")),
        ["crab: icon=\"007\"", "eel: icon=\"0042\"", "ray: icon=\"7\""]
    );
    for pack in ["stats.icon = {}", "attributes.icon = { type = 'int', about = '.' }"] {
        assert_eq!(clean(load(sheet, pack)), ["crab: icon=7", "eel: icon=42", "ray: icon=7"]);
    }
    assert_eq!(clean(load("name,max_air\neel,09", "resources.air.max = 1")), ["eel: max_air=9"]);
    assert_eq!(
        clean(load("name,guid\neel,12345678901234567890123", "")),
        ["eel: guid=\"12345678901234567890123\""]
    );
    assert_eq!(clean(load("name,a,b,c\neel,1.10,0,0.50", "")), ["eel: a=1.1 b=0 c=0.5"]);
}

#[test]
fn a_rounding_error_does_not_keep_a_number_from_a_column_of_whole_ones() {
    let declared = "attributes.life = { type = 'int', about = '.' }";
    assert_eq!(clean(load("name,life\neel,114.99999999999999", declared)), ["eel: life=115"]);
    assert!(only_message(load("name,life\neel,114.999", declared)).contains("does not fit"));
}

#[test]
fn the_error_values_of_other_programs_and_languages_are_errors() {
    for value in [
        "#SPILL!",
        "#CALC!",
        "#ERROR!",
        "Err:522",
        "#WERT!",
        "#¿NOMBRE?",
        "#N/D",
        "#NV",
        "#ДЕЛ/0!",
        "#YOK",
    ] {
        assert_eq!(
            only_message(load(&format!("name,life\neel,{value}"), "")),
            format!("row 2, column B: life: holds the error {value}; replace it")
        );
    }
    for text in ["#FF00AA", "#1!", "#WIN!", "Err:a"] {
        assert_eq!(
            clean(load(&format!("name,note\neel,{text}"), "")),
            [format!("eel: note={text:?}")]
        );
    }
}

#[test]
fn each_way_out_of_an_ambiguous_number_gives_what_it_promises() -> Outcome {
    for (sheet, cell, large, small) in [
        ("name,x\neel,\"@\"", "3,400", "3400", "3.4"),
        ("name,x\neel,\"@\"", "3,456", "3456", "3.456"),
        ("name;x\neel;@", "3.456", "3456", "3.456"),
        ("name;x\neel;@\nray;0,5", "3.456", "3456", "3.456"),
        ("name,x\neel,\"@\"", "1,250%", "12.5", "0.0125"),
    ] {
        let error = only_message(load(&sheet.replace('@', cell), ""));
        let spellings = error.split(" for the ").filter_map(|part| part.rsplit(' ').next());
        for (spelling, value) in spellings.zip([large, small]) {
            assert_eq!(
                clean(load(&sheet.replace('@', spelling), ""))[0],
                format!("eel: x={value}"),
                "{error}"
            );
        }
        let for_large = advised(&error, "decimal_mark");
        let for_small =
            if for_large.contains('.') { "decimal_mark = ','" } else { "decimal_mark = '.'" };
        for (key, value) in [(for_large, large), (for_small, small)] {
            assert_eq!(
                summary(&load_with(&sheet.replace('@', cell), key)?)[0],
                format!("eel: x={value}")
            );
        }
    }
    Ok(())
}

#[test]
fn a_number_that_may_be_a_list_is_pointed_out_until_the_pack_says_which() {
    for (cell, list, number) in [("\"1,2\"", "1,2", "1.2"), ("101 102", "101 102", "101102")] {
        let sheet = format!("name,skills,zones\neel,{cell},\"1,2,3\"");
        let warning = only_message(load(&sheet, ""));
        assert!(
            warning.contains(&format!("read as {number}, though it may be a list")),
            "{warning}"
        );

        let as_text = "attributes.skills = { type = 'text', about = '.' }";
        assert_eq!(clean(load(&sheet, as_text)), [format!("eel: skills={list:?} zones=\"1,2,3\"")]);
        for result in [load_with(&sheet, "decimal_mark = ','"), load(&sheet, "stats.skills = {}")] {
            assert_eq!(clean(result), [format!("eel: skills={number} zones=\"1,2,3\"")]);
        }
    }
}

#[test]
fn a_point_between_tabs_that_may_group_thousands_is_pointed_out_once() {
    let sheet = "name\tlife\tgold\ncrab\t1.200\t2.500\neel\t950\t0";
    assert_eq!(
        only_message(load(sheet, "")),
        "row 2, column B: life: `1.200` is read as 1.2, though its point may group thousands; \
         give `decimal_mark`"
    );
    assert_eq!(clean(load_with(sheet, "decimal_mark = ','"))[0], "crab: gold=2500 life=1200");
    assert_eq!(clean(load(&format!("{sheet}.5"), ""))[0], "crab: gold=2.5 life=1.2");
}

#[test]
fn ambiguous_numbers_in_several_columns_get_one_error() {
    let error = only_message(load("name,life,gold\ncrab,\"1,200\",\"2,500\"\neel,1,\"1,000\"", ""));
    assert!(error.starts_with("row 2, column B") && error.contains("(likewise row 3)"), "{error}");
}

#[test]
fn a_bare_number_among_percentages_is_pointed_out_unless_it_is_a_fraction() {
    assert_eq!(
        only_message(load("name,dodge\ncrab,25%\neel,10\nray,0\ncod,0.5", "")),
        "row 3, column B: dodge: `10` is read as 10, though other cells here are percentages; \
         write it with `%` too"
    );
}

#[test]
fn a_placeholder_that_fills_most_of_a_column_of_numbers_is_pointed_out() {
    let warning = only_message(load("name,range\ncrab,-\neel,-\nray,4\ncod,-", ""));
    assert!(warning.contains("`-` makes this column text, and not numbers"), "{warning}");
    assert_eq!(clean(load("name,note\ncrab,slow\neel,wet\nray,4", "")).len(), 3);
}

#[test]
fn flags_are_read_as_spreadsheets_of_other_languages_export_them() {
    for (yes, no) in [("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("ИСТИНА", "ЛОЖЬ")] {
        let sheet = format!("name;swims\ncrab;{no}\neel;{yes}");
        assert_eq!(clean(load(&sheet, "")), ["crab: swims=false", "eel: swims=true"]);
    }
    assert_eq!(clean(load("name;fur\nseal;faux", "")), ["seal: fur=\"faux\""]);
}

#[test]
fn a_header_that_is_a_stats_id_is_not_taken_for_a_slip_of_another() {
    let stats = "stats = { swim_speed = {}, swimspeed = {} }";
    assert_eq!(clean(load("name,swim_speed,swimspeed\neel,1,2", stats)).len(), 1);
}
